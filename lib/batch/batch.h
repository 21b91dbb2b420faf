/* A batch inside the library. */
#ifndef SPGI_BATCH_H
#define SPGI_BATCH_H

#include "matrix/matrix.h"

/* In the order of spg_make_batch_in_. All but the first are i32, and count from 0. */
enum {
    SPGI_BATCH_OPERATIONS, /* this and the next: see analysis/tapes.h */
    SPGI_BATCH_STEPS,
    SPGI_BATCH_STARTS, /* this and the next: A as CSR, however it is stored */
    SPGI_BATCH_COLUMNS,
    SPGI_BATCH_SOURCES,    /* where each of those entries is stored */
    SPGI_BATCH_DIAGONAL,   /* likewise for each row's diagonal, or -1 */
    SPGI_BATCH_PLACES,     /* where the factor has each stored entry */
    SPGI_BATCH_PIVOT_COLS, /* of each row */
    SPGI_BATCH_ARRAYS
};

struct spg_batch {
    spgi_object object;
    spg_type value_type;
    spg_batch_options options; /* with the defaults filled in */
    spg_batch_info info;
    int32_t words; /* this and the next: see analysis/tapes.h */
    int64_t mean_step;
    spg_buffer *arrays[SPGI_BATCH_ARRAYS];
};

/* analyse.c: fills the arrays and the sizes. */
spg_status spgi_batch_analyse(spg_batch *batch, const spg_matrix *A);

/* solve.c */
int32_t spgi_batch_group_size(const spg_batch *batch);

#endif

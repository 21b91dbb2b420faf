/* A table of functions, with its arrays on the device. */
#ifndef SPGI_TABLE_H
#define SPGI_TABLE_H

#include "functions/inner_shared.h"
#include "functions/terms.h"
#include "matrix/matrix.h"

/* In the order that spg_make_functions_in takes them, and then the bulk kernel's. */
enum {
    SPGI_RECORDS,
    SPGI_SHAPE_AT,
    SPGI_STARTS,
    SPGI_PLACES,
    SPGI_CODE,
    SPGI_INDICES,
    SPGI_CONSTANTS,
    SPGI_TARGETS,
    SPGI_TABLE_ARRAYS
};

struct spg_functions {
    spgi_object object;
    spgi_store *store;
    spgi_sums *sums;
    int64_t shape_count, compiled_count;
    spg_buffer *arrays[SPGI_TABLE_ARRAYS]; /* no starts unless some function is split */
    spg_matrix *adder;                     /* sums the terms of the split functions */
    spg_vector *terms, *lowered_terms;
    spg_buffer *doubted; /* the stamp of the last evaluation that left a value in doubt */
    uint32_t stamp;
    spgi_needs careful;
    spgi_text body;           /* the source generated for it */
    int64_t fingerprint;      /* of the body */
    spg_program *programs[2]; /* for i32 and i64 lists; the second is made when it is needed */

    /* These are NULL unless the functions use inner sums. */
    spg_functions *inner;   /* a table of those, level by level */
    spgi_text level_ends;   /* int32_t, as in spgi_schedule */
    spg_buffer *point;      /* a copy of x, and then their values */
    spg_buffer *kept;       /* their values from the careful pass: see inner_shared.h */
    spg_functions *inlined; /* what a user's kernel calls, made when it is needed */
};

/* The scope owns the table. */
spg_status spgi_functions_new(const spgi_store *store, const spgi_sums *sums,
                              spg_functions **functions);

/* Starts the longest compile that a table with the store's shapes will likely need. */
void spgi_compile_ahead(const spgi_store *store);

/* The table itself, or its form without inner sums. */
spg_status spgi_functions_callable(const spg_functions *functions, const spg_functions **callable);

/* weights.c: what terms load as parameters, and bringing the weights among them up to date. */
const spg_buffer *spgi_parameters_of(const spgi_store *store);
spg_status spgi_read_weights(const spgi_store *store);

/* The sides from which a table's inner sums are approached, for limits at kinks. */
static inline int32_t spgi_sides_of(const spg_functions *functions)
{
    return functions->sums->order > 0 ? SPG_SIDES_ : 0;
}

/* evaluate.c: spg_functions_eval, in a scope of the caller's. */
spg_status spgi_functions_eval(const spg_functions *functions, const spg_vector *x, spg_vector *y);

/* For SPGI_PREPARE. A table of no functions compiles the careful pass alone. */
spg_status spgi_rehearse_evaluation(const spg_functions *functions);

#endif

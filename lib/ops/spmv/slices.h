/* The storage that the layouts "sliced" and "cached" share; kernels/ops/spmv/slices.h describes it.
 */
#ifndef SPGI_SLICES_H
#define SPGI_SLICES_H

#include "jit/launch.h"
#include "ops/spmv/layout.h"

typedef struct spgi_slices {
    spgi_object object;
    spg_buffer *rows, *run_starts, *ids;
    int64_t short_rows, whole_rows, split_rows, count;
    spg_buffer *value_starts, *code_starts, *bases;
    int64_t columns; /* the sum of the widths */
    spg_buffer *codes, *values, *partials;
    double scattered_share; /* of the entries, those far from any window of x; 0 until measured */
} spgi_slices;

/* The first member of a part that is stored as slices. */
typedef struct spgi_sliced_part {
    spgi_part base;
    spgi_slices *slices;
} spgi_sliced_part;

/* Slices of the rows that are left, made once for each tuning. NULL if they would be too large,
 * or, unless forced, hold too much padding. */
spg_status spgi_slices_get(spgi_tuning *tuning, spgi_slices **slices);

/* The `load` of both layouts. */
spg_status spgi_slices_load(spgi_part *part, const spgi_value_source *source);

/* A slice_plan and a slice_table. */
spg_arg spgi_in_plan(const spgi_slices *slices);
spg_arg spgi_in_table(const spgi_slices *slices);

/* Runs `kernel` of slices_multiply.cl, of which the caller sets the function, the group size and
 * CHUNK, with `extra` after the arguments that all of them take. */
spg_status spgi_slices_multiply(const spgi_slices *slices, spgi_kernel kernel, int64_t groups,
                                const spgi_product *product, const spg_arg *extra,
                                int32_t extra_count);

/* Writes the split rows, once their runs are summed. */
spg_status spgi_slices_finish(const spgi_slices *slices, const spgi_product *product);

#endif

/* The storage that several layouts share; kernels/ops/spmv/slices.h describes it. */
#ifndef SPGI_SLICES_H
#define SPGI_SLICES_H

#include "ops/spmv/layout.h"

/* Which rows go into slices, and as what. */
typedef struct spgi_arrangement {
    int32_t block;             /* the side of the dense blocks, or 1 */
    int64_t rows;              /* of blocks */
    const spg_buffer *order;   /* of those rows; NULL for all, as they come */
    const spg_buffer *numbers; /* new ones for the columns; NULL to leave them */
} spgi_arrangement;

typedef struct spgi_slices {
    spgi_object object;
    int32_t block, depth, pack;
    bool stays_cached;
    int64_t count;
    int64_t columns; /* the sum of the widths */
    spg_buffer *records, *targets, *runs, *ids, *codes;
    spgi_value_store store;
    spg_buffer *pieces, *counters; /* like `runs`, NULL if no row is split */
    /* Of the entries, those far from any window of x, and those in its hot columns; 0 until
     * measured. */
    double scattered_share, hot_share;
} spgi_slices;

/* The first member of a part that is stored as slices. */
typedef struct spgi_sliced_part {
    spgi_part base;
    spgi_slices *slices;
} spgi_sliced_part;

/* NULL if they would be too large or, unless forced, hold too much padding. */
spg_status spgi_slices_new(const spgi_tuning *tuning, spgi_arrangement arrangement,
                           spgi_slices **made);

/* The same for the rows that are left, entry by entry; made once for each tuning. */
spg_status spgi_slices_get(spgi_tuning *tuning, spgi_slices **slices);

/* How many times x exceeds what the last cache can keep of it, rounded up. */
int64_t spgi_panels_of_x(const spgi_tuning *tuning);

/* The `load` of the layouts. */
spg_status spgi_slices_load(spgi_part *part, const spgi_value_source *source);

/* A slice_plan. */
spg_arg spgi_in_plan(const spgi_slices *slices);

/* Runs `kernel` of slices_multiply.cl, of which the caller sets the function, the group size and
 * PASSES, with `extra` after the arguments that all of them take. */
spg_status spgi_slices_launch(const spgi_slices *slices, spgi_kernel kernel, int64_t groups,
                              const spgi_product *product, const spg_arg *extra,
                              int32_t extra_count);

/* The product with a team to each slice, which takes a share of each row in each pass. */
spg_status spgi_slices_multiply(const spgi_slices *slices, int32_t passes,
                                const spgi_product *product);

/* sliced.c: gives the rows that are left to a part of `layout` that holds nothing but slices. */
spg_status spgi_sliced_part_new(spgi_tuning *tuning, spgi_slices *slices, const spgi_layout *layout,
                                spgi_part **part);
spg_status spgi_sliced_part_multiply(const spgi_part *part, const spgi_product *product);

#endif

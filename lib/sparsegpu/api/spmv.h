/* The sparse matrix-vector product and its tuning. Part of <sparsegpu.h>. */
#ifndef SPARSEGPU_API_SPMV_H
#define SPARSEGPU_API_SPMV_H

#include "base.h"

/* y = alpha·op(A)·x + beta·y. Where beta is 0, y is not read. y overlaps no input.
 *
 * Results repeat bit for bit, with one exception: an untuned product that runs against the
 * storage (op(A) transposes a CSR matrix, or leaves a CSC matrix as it is) adds with atomics.
 * Tuning for that `op` makes it repeatable too. */
SPG_API spg_status spg_spmv(spg_op op, spg_scalar alpha, const spg_matrix *A, const spg_vector *x,
                            spg_scalar beta, spg_vector *y);

typedef struct spg_tune_options {
    size_t size;
    /* NULL, the default, chooses from the matrix's structure. A name from spg_layout_name forces
     * that layout on every row that it can hold. */
    const char *layout;
    spg_op op; /* the product to speed up; transpose and adjoint share a layout */
    int32_t reserved;
    /* How many products will follow, if known. From 500 on, tuning may spend as many on regrouping
     * the rows of a badly numbered matrix. */
    int64_t products;
    /* Nonzero, where no layout is named, times every layout and keeps the fastest. Results may then
     * differ in their last bits from one tuning to the next. */
    int32_t timed;
    int32_t reserved2;
} spg_tune_options;

typedef struct spg_tune_info {
    char layout[64]; /* "csr" if untuned; names joined by '+' where rows differ, largest first */
    int64_t extra_bytes;
    int32_t tuned;
    int32_t stale; /* the values have changed since, so products use the stored arrays */
    /* What tuning found in the values: their number if the layout stores codes for them, or else 0;
     * and whether it reads most of them from one triangle. */
    int32_t distinct_values;
    int32_t one_triangle;
} spg_tune_info;

SPG_API spg_status spg_tune_options_init(spg_tune_options *options, size_t size);

/* Lays the matrix out so that spg_spmv is fastest, which mostly means a private copy, in place of
 * any earlier layout for that product. Transpose views share it. */
SPG_API spg_status spg_matrix_tune(spg_matrix *A, const spg_tune_options *options);

/* Copies changed values into the tuned layouts. Does nothing if none is stale. */
SPG_API spg_status spg_matrix_refresh(spg_matrix *A);

/* Frees the tuned layouts. */
SPG_API spg_status spg_matrix_untune(spg_matrix *A);
SPG_API spg_status spg_matrix_get_tune_info(const spg_matrix *A, spg_op op, spg_tune_info *info,
                                            size_t size);

/* The layouts of this release, from index 0; NULL past the last. Later releases may add some. */
SPG_API const char *spg_layout_name(int32_t index);

#endif

/* Taking parts of a sparse matrix, scaling it and measuring it. Part of <sparsegpu.h>. A new matrix
 * has the format and the types of A, values of its own, and indices from base 0. */
#ifndef SPARSEGPU_API_TRANSFORM_H
#define SPARSEGPU_API_TRANSFORM_H

#include "base.h"

/* result(i, j) = A(rows[i], cols[j]). The lists have the index type of A, count from `base`, and
 * may repeat indices in any order. NULL stands for all of them in order. */
SPG_API spg_status spg_matrix_submatrix(const spg_matrix *A, int32_t base, const spg_buffer *rows,
                                        const spg_buffer *cols, spg_matrix **result);

/* The same, but each list must name every index once. */
SPG_API spg_status spg_matrix_permute(const spg_matrix *A, int32_t base, const spg_buffer *rows,
                                      const spg_buffer *cols, spg_matrix **result);

/* A copy of the rows × cols block whose first element is (row, col), from 0. */
SPG_API spg_status spg_matrix_block(const spg_matrix *A, int64_t row, int64_t col, int64_t rows,
                                    int64_t cols, spg_matrix **result);

/* Diagonal d holds the elements (i, i + d). These keep the entries on and below it, and on and
 * above it: 0 gives a triangle, and −1 or 1 a strict one. */
SPG_API spg_status spg_matrix_tril(const spg_matrix *A, int64_t d, spg_matrix **result);
SPG_API spg_status spg_matrix_triu(const spg_matrix *A, int64_t d, spg_matrix **result);

/* Copies diagonal d into a vector of its length, with 0 where nothing is stored. */
SPG_API spg_status spg_matrix_diagonal(const spg_matrix *A, int64_t d, spg_vector *diagonal);

/* Leaves out the entries whose absolute value is at most `tolerance`. NaNs stay. */
SPG_API spg_status spg_matrix_drop(const spg_matrix *A, double tolerance, spg_matrix **result);

/* A(i, j) *= rows[i]·cols[j], in place. NULL stands for ones. */
SPG_API spg_status spg_matrix_scale(const spg_vector *rows, const spg_vector *cols, spg_matrix *A);

typedef enum spg_norm {
    SPG_NORM_FROBENIUS = 0,
    SPG_NORM_ONE = 1,      /* the largest sum of absolute values in a column */
    SPG_NORM_INFINITY = 2, /* and in a row */
    SPG_NORM_MAX = 3       /* the largest absolute value */
} spg_norm;

/* NaN if any entry is. */
SPG_API spg_status spg_matrix_norm(spg_norm kind, const spg_matrix *A, double *result);

#endif

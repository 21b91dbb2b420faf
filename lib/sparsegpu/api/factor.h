/* Triangular solves, and incomplete and direct factors. Part of <sparsegpu.h>.
 *
 * A factor is analysed once, on the host. Refactoring and solving then run on the device, and move
 * no matrix or vector to the host. A factor is a snapshot of the values that it was given, and
 * serves one thread at a time. */
#ifndef SPARSEGPU_API_FACTOR_H
#define SPARSEGPU_API_FACTOR_H

#include "solve.h"

typedef struct spg_factor spg_factor;

/* The two Cholesky kinds take a Hermitian matrix, or its lower triangle alone. */
typedef enum spg_factor_kind {
    SPG_FACTOR_LOWER = 1,    /* that triangle of A as it is; the other is ignored */
    SPG_FACTOR_UPPER = 2,    /* likewise */
    SPG_FACTOR_ILU0 = 3,     /* A ≈ L·U on the pattern of A and the diagonal */
    SPG_FACTOR_IC0 = 4,      /* A ≈ L·Lᴴ, likewise */
    SPG_FACTOR_CHOLESKY = 5, /* P·A·Pᵀ = L·Lᴴ */
    SPG_FACTOR_LU = 6        /* P·A·Q = L·U; needs a build with SuiteSparse */
} spg_factor_kind;

typedef enum spg_ordering {
    SPG_ORDERING_AUTO = 0,    /* AMD in this release */
    SPG_ORDERING_NATURAL = 1, /* the rows as they come */
    SPG_ORDERING_AMD = 2,     /* needs a build with SuiteSparse */
    SPG_ORDERING_METIS = 3    /* needs a build with METIS */
} spg_ordering;

/* Setting a field that the kind has no use for is an error. */
typedef struct spg_factor_options {
    size_t size;
    int32_t unit_diagonal; /* triangles: take the diagonal as ones, whatever is stored */
    spg_ordering ordering; /* Cholesky */
    double shift;          /* ILU(0) and IC(0) factor A + shift·I + relative_shift·diag(A) */
    double relative_shift;
    int32_t refinement_steps; /* LU: corrections in each solve; default -1: two */
    int32_t reserved;
} spg_factor_options;

typedef struct spg_factor_info {
    spg_factor_kind kind;
    spg_type value_type;
    int64_t rows;
    int64_t nnz;    /* entries of the factors, with the diagonal counted once */
    int64_t levels; /* steps of the first triangular solve that must follow one another */
} spg_factor_info;

SPG_API spg_status spg_factor_options_init(spg_factor_options *options, size_t size);

/* Analyses and factors a square matrix. SPG_ERROR_SINGULAR, SPG_ERROR_NOT_POSITIVE_DEFINITE and
 * SPG_ERROR_NOT_FINITE come with a message that names the row of A. */
SPG_API spg_status spg_factor_create(const spg_matrix *A, spg_factor_kind kind,
                                     const spg_factor_options *options, spg_factor **factor);

/* Factors new values: A has the pattern, format and types of the first matrix. The call waits for
 * the verdict on the pivots, and on failure the factor stays that of the old values. LU keeps its
 * pivot order; where that no longer suits, the status is SPG_ERROR_SINGULAR, and the remedy is a
 * new factor. */
SPG_API spg_status spg_factor_refactor(spg_factor *factor, const spg_matrix *A);

/* X = op(F)⁻¹·B, where F is the matrix that the factor stands for. B and X have any number of
 * columns and any order, and do not overlap. The call does not wait, so it does not judge X: a NaN
 * in B gives NaNs in X. The first transposed solve analyses the transpose. */
SPG_API spg_status spg_factor_solve(spg_factor *factor, spg_op op, const spg_dense *B,
                                    spg_dense *X);

/* An operator that solves with the factor as it is at the time: a preconditioner. */
SPG_API spg_status spg_operator_from_factor(spg_factor *factor, spg_operator **result);

/* Copies of the two triangles, made by way of the host. Entry (i, j) of L·U stands for entry
 * (row_order[i], col_order[j]) of A; the orders are host arrays. Pass NULL for any not wanted. */
SPG_API spg_status spg_factor_export(const spg_factor *factor, spg_matrix **L, spg_matrix **U,
                                     int64_t *row_order, int64_t *col_order);
SPG_API spg_status spg_factor_get_info(const spg_factor *factor, spg_factor_info *info,
                                       size_t size);
SPG_API spg_status spg_factor_retain(spg_factor *factor);
SPG_API spg_status spg_factor_destroy(spg_factor *factor);

#endif

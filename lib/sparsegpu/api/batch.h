/* Many small systems with one pattern, each solved by one group. Part of <sparsegpu.h>;
 * <sparsegpu/batch.h> has the same solvers for your own kernels. */
#ifndef SPARSEGPU_API_BATCH_H
#define SPARSEGPU_API_BATCH_H

#include "program.h"
#include "solve.h"

/* A pattern and its analysis. It holds no values, and never changes. */
typedef struct spg_batch spg_batch;

/* Setting a field that the method has no use for is an error. */
typedef struct spg_batch_options {
    size_t size;
    spg_method method;     /* LU, which is the default; CG; or BICGSTAB */
    spg_ordering ordering; /* LU */
    double tolerance; /* on ‖b − A·x‖ / ‖b‖; default 0: 1e-8, or 1e-4 in f32 and c32 */
    int32_t diagonal_pivots; /* LU: pivot on the diagonal, whatever values A has */
    spg_precond precond;     /* CG and BiCGStab: JACOBI, which is the default, or NONE */
    int32_t max_iterations;  /* likewise; default 0: ten times the rows, and at least 1000 */
    int32_t use_guess;       /* likewise: start from X as it is; default 0: start from zero */
} spg_batch_options;

typedef struct spg_batch_info {
    spg_method method;
    int32_t group_size; /* that spg_batch_solve uses, and that suits a kernel of your own */
    int64_t rows;
    int64_t nnz;
    int64_t factor_entries; /* the values that spg_group_refactor writes; 0 unless LU */
    int64_t bytes;          /* that the batch holds on the device */
} spg_batch_info;

typedef struct spg_batch_report {
    spg_status status;
    int32_t iterations; /* for LU, the solves with the factor */
    double residual;    /* ‖b − A·x‖ / ‖b‖, computed anew from the x returned */
} spg_batch_report;

SPG_API spg_status spg_batch_options_init(spg_batch_options *options, size_t size);

/* Analyses a square matrix. LU chooses its pivots from the values of A, once for all systems, so
 * those should be typical. SPG_ERROR_OVERFLOW means that A is too large for one group. */
SPG_API spg_status spg_batch_create(const spg_matrix *A, const spg_batch_options *options,
                                    spg_batch **batch);

/* Column s of `values` has the entries of system s, in the order and the type that A stores;
 * columns s of B and X are its right-hand side and its solution. `reports` may be NULL, or is a
 * host array with an element of `size` bytes for each system.
 *
 * The call waits. It returns SPG_OK if every residual meets the tolerance, and otherwise the status
 * of the first system that failed; the others are solved all the same. A failed system's x is its
 * last iterate, or NaN if it has no factor. */
SPG_API spg_status spg_batch_solve(const spg_batch *batch, const spg_dense *values,
                                   const spg_dense *B, spg_dense *X, spg_batch_report *reports,
                                   size_t size);

/* For a program of any types, whose source includes <sparsegpu/batch.h>. */
SPG_API spg_arg spg_in_batch(const spg_batch *batch); /* spg_batch_in */

SPG_API spg_status spg_batch_get_info(const spg_batch *batch, spg_batch_info *info, size_t size);
SPG_API spg_status spg_batch_retain(spg_batch *batch);
SPG_API spg_status spg_batch_destroy(spg_batch *batch);

#endif

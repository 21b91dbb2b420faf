/* Sparse matrices whose rows are split among ranks. Part of <sparsegpu.h>; see comm.h for what a
 * collective call is.
 *
 * Each rank owns a run of the rows and a run of the columns, in the order of the ranks, and either
 * may be empty. It holds those parts of a vector in an ordinary spg_vector. Where a message names a
 * rank and a row, the row counts from that rank's first. */
#ifndef SPARSEGPU_API_DISTRIBUTED_H
#define SPARSEGPU_API_DISTRIBUTED_H

#include "amg.h"
#include "comm.h"
#include "factor.h"

typedef struct spg_distributed spg_distributed;

typedef struct spg_distributed_info {
    spg_type value_type;
    int32_t neighbours;      /* the ranks that own this rank's ghosts */
    int64_t rows, cols, nnz; /* over all the ranks */
    int64_t first_row, own_rows;
    int64_t first_col, own_cols;
    int64_t ghosts; /* the columns of other ranks in which this rank's rows have entries */
} spg_distributed_info;

/* Collective. Copies this rank's rows from host arrays, as spg_matrix_from_csr does; the columns
 * are those of the whole matrix. For a square system `own_cols` is `own_rows`. */
SPG_API spg_status spg_distributed_from_csr(spg_comm *comm, spg_type value_type, int32_t base,
                                            int64_t own_rows, int64_t own_cols, int64_t nnz,
                                            const int64_t *row_starts, const int64_t *col_indices,
                                            const void *values, spg_distributed **A);

/* Collective. The same from the device: `rows` is a CSR matrix as wide as the whole. */
SPG_API spg_status spg_distributed_from_matrix(spg_comm *comm, const spg_matrix *rows,
                                               int64_t own_cols, spg_distributed **A);
SPG_API spg_status spg_distributed_get_info(const spg_distributed *A, spg_distributed_info *info,
                                            size_t size);

/* New handles on this rank's rows, as two CSR matrices of one index type: `local` has its own
 * columns, and `ghost` the ghosts in ascending order. Writing their values changes A, and tuning
 * `local` speeds its products. Pass NULL for either that is not wanted. */
SPG_API spg_status spg_distributed_get_blocks(const spg_distributed *A, spg_matrix **local,
                                              spg_matrix **ghost);

/* The column of the whole matrix that each ghost is, from 0, into a host array. */
SPG_API spg_status spg_distributed_get_ghost_columns(const spg_distributed *A, int64_t *columns);

/* Collective. Fetches x at the ghosts, so that this rank's part of A·x is local·x + ghost·ghosts.
 */
SPG_API spg_status spg_distributed_exchange(const spg_distributed *A, const spg_vector *x,
                                            spg_vector *ghosts);
SPG_API spg_status spg_distributed_retain(spg_distributed *A);
SPG_API spg_status spg_distributed_destroy(spg_distributed *A);

/* Collective. Multiplies by A as it is at the time. On this operator, the next, and multigrid
 * across ranks, these are collective too: spg_operator_apply, spg_operator_chebyshev,
 * spg_solver_create and spg_solver_solve. A solver's options must agree among the ranks, but for
 * the callbacks. Its preconditioner may also be any operator on the rank's own rows. */
SPG_API spg_status spg_distributed_operator(const spg_distributed *A, spg_operator **result);

/* Collective. As spg_operator_from_callback, for an operator with the type of `like` whose vectors
 * are split as its are. All ranks call `apply` together, and it may make collective calls. The
 * plain form will not do for a system: a solver would take each rank's part for the whole. */
SPG_API spg_status spg_distributed_operator_from_callback(const spg_distributed *like,
                                                          spg_apply_callback apply,
                                                          spg_release_callback release, void *user,
                                                          spg_operator **result);

/* Collective. Block Jacobi: an operator on this rank's rows alone, which solves with a factor of
 * the local block. To refactor, make such a factor yourself, and pass its status to spg_comm_agree.
 */
SPG_API spg_status spg_distributed_block_jacobi(const spg_distributed *A, spg_factor_kind kind,
                                                const spg_factor_options *options,
                                                spg_operator **result);

/* Collective. As spg_operator_amg, with this rank's rows of the options' arrays; a rank with no
 * rows need not give them. The rows of a node lie on one rank. spg_amg_get_info and
 * spg_amg_get_level describe the whole, but `bytes` is this rank's. On several ranks it cannot be
 * refreshed. */
SPG_API spg_status spg_distributed_amg(const spg_distributed *A, const spg_amg_options *options,
                                       spg_operator **result);

#endif

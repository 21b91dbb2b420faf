/* Sparse matrices made of blocks and diagonals, such as [H + D, Jᵀ; J, −δ·I]. Part of
 * <sparsegpu.h>. */
#ifndef SPARSEGPU_API_BLOCKS_H
#define SPARSEGPU_API_BLOCKS_H

#include "matrix.h"

/* One term of such a matrix. Make it with the functions below: its fields are private. It holds no
 * reference, so what it names must live until the call that takes it returns. */
typedef struct spg_block {
    int32_t kind;
    int32_t op;
    int64_t row;
    int64_t col;
    int64_t length;
    const void *object;
    spg_scalar alpha;
    int64_t reserved[2];
} spg_block;

/* alpha·op(A), alpha·diag(d), and alpha·I, each with its first element at (row, col), from 0. */
SPG_API spg_block spg_block_matrix(int64_t row, int64_t col, spg_op op, spg_scalar alpha,
                                   const spg_matrix *A);
SPG_API spg_block spg_block_diagonal(int64_t row, int64_t col, spg_scalar alpha,
                                     const spg_vector *d);
SPG_API spg_block spg_block_identity(int64_t row, int64_t col, spg_scalar alpha, int64_t order);

/* C is the sum of the blocks, which may overlap, and have its types. It is CSR or CSC, and stores
 * every place that a block stores, even where the value is 0. */
SPG_API spg_status spg_matrix_from_blocks(spg_context *context, spg_type value_type,
                                          spg_type index_type, spg_format format, int64_t rows,
                                          int64_t cols, const spg_block *blocks,
                                          int32_t block_count, spg_matrix **C);

/* Overwrites the values of C by such a sum, without waiting. C may have any pattern: what falls
 * outside it is left out, and entries that get nothing become 0. C shares no values with a block.
 * Results repeat bit for bit. */
SPG_API spg_status spg_matrix_from_blocks_numeric(const spg_block *blocks, int32_t block_count,
                                                  spg_matrix *C);

#endif

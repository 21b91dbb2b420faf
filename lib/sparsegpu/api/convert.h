/* Converting sparse matrices on the device. Part of <sparsegpu.h>. A new matrix has values of its
 * own, and indices from base 0. */
#ifndef SPARSEGPU_API_CONVERT_H
#define SPARSEGPU_API_CONVERT_H

#include "dense.h"
#include "matrix.h"

/* op(A), stored in the format of A. See also spg_matrix_transpose_view. */
SPG_API spg_status spg_matrix_transpose(spg_op op, const spg_matrix *A, spg_matrix **result);

/* A as SPG_CSR or SPG_CSC with the given types; SPG_AUTO keeps a type. Complex values do not
 * convert to real ones. */
SPG_API spg_status spg_matrix_convert(const spg_matrix *A, spg_format format, spg_type value_type,
                                      spg_type index_type, spg_matrix **result);

/* A new buffer with the elements of one of any type, as values; but no complex ones as real. */
SPG_API spg_status spg_buffer_convert(const spg_buffer *buffer, spg_type value_type,
                                      spg_buffer **result);

/* The elements that are not 0, as SPG_CSR or SPG_CSC. */
SPG_API spg_status spg_matrix_from_dense(const spg_dense *dense, spg_format format,
                                         spg_type index_type, spg_matrix **matrix);

/* Overwrites an array of the size and value type of A. */
SPG_API spg_status spg_matrix_to_dense(const spg_matrix *A, spg_dense *dense);

/* What follows reads and makes device arrays laid out as cuSPARSE's are, whose indices and starts
 * count from `base`, 0 or 1. Imports check the arrays, copy them, and give CSR. */

/* The entries in row order. Pass NULL for any array that is not wanted. */
SPG_API spg_status spg_matrix_export_coo(const spg_matrix *A, int32_t base,
                                         spg_buffer **row_indices, spg_buffer **col_indices,
                                         spg_buffer **values);

/* BSR is CSR whose entries are square blocks, each packed in `order`. Blocks that reach past the
 * edge of the matrix are padded with zeros, which an import ignores; it keeps all other zeros. */
SPG_API spg_status spg_matrix_export_bsr(const spg_matrix *A, int32_t base, int32_t block_size,
                                         spg_order order, spg_buffer **starts, spg_buffer **indices,
                                         spg_buffer **values);
SPG_API spg_status spg_matrix_import_bsr(int32_t base, int64_t rows, int64_t cols,
                                         int32_t block_size, spg_order order,
                                         const spg_buffer *starts, const spg_buffer *indices,
                                         const spg_buffer *values, spg_matrix **matrix);

/* Sliced ELL stores each slice of `slice_size` rows column-major, padded to its longest row with
 * the index −1 in either base. `starts` has the place where each slice begins, and where the last
 * ends. */
SPG_API spg_status spg_matrix_export_sell(const spg_matrix *A, int32_t base, int32_t slice_size,
                                          spg_buffer **starts, spg_buffer **indices,
                                          spg_buffer **values);
SPG_API spg_status spg_matrix_import_sell(int32_t base, int64_t rows, int64_t cols,
                                          int32_t slice_size, const spg_buffer *starts,
                                          const spg_buffer *indices, const spg_buffer *values,
                                          spg_matrix **matrix);

#endif

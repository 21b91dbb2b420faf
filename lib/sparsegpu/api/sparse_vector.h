/* Sparse vectors: sorted, unique indices that never change, and a value for each. Part of
 * <sparsegpu.h>. */
#ifndef SPARSEGPU_API_SPARSE_VECTOR_H
#define SPARSEGPU_API_SPARSE_VECTOR_H

#include "base.h"

typedef struct spg_sparse_vector spg_sparse_vector;

typedef struct spg_sparse_vector_info {
    spg_type value_type;
    spg_type index_type;
    int32_t base; /* of the stored indices: 0, unless they were borrowed with base 1 */
    int32_t reserved;
    int64_t length;
    int64_t nnz;
} spg_sparse_vector_info;

/* Copies host arrays whose indices count from `base`, 0 or 1. Entries may come in any order, and
 * duplicates are summed. */
SPG_API spg_status spg_sparse_vector_create(spg_context *context, spg_type value_type,
                                            spg_type index_type, int32_t base, int64_t length,
                                            int64_t nnz, const void *indices, const void *values,
                                            spg_sparse_vector **vector);

/* Uses device arrays in place, under the rules and with the flags of spg_matrix_borrow. */
SPG_API spg_status spg_sparse_vector_borrow(int32_t base, int64_t length, const spg_buffer *indices,
                                            const spg_buffer *values, uint32_t flags,
                                            spg_sparse_vector **vector);

/* New handles on the stored arrays; pass NULL for one that is not wanted. `indices` is read-only.
 */
SPG_API spg_status spg_sparse_vector_get_buffers(const spg_sparse_vector *vector,
                                                 spg_buffer **indices, spg_buffer **values);
SPG_API spg_status spg_sparse_vector_get_info(const spg_sparse_vector *vector,
                                              spg_sparse_vector_info *info, size_t size);
SPG_API spg_status spg_sparse_vector_retain(spg_sparse_vector *vector);
SPG_API spg_status spg_sparse_vector_destroy(spg_sparse_vector *vector);

/* In what follows y has the context, value type and length of x and does not overlap its values.
 * Only the elements of y at the indices of x are read or written. */

/* x[i] = y[i]; y[i] = x[i]; y[i] += alpha·x[i]. */
SPG_API spg_status spg_sparse_vector_gather(const spg_vector *y, spg_sparse_vector *x);
SPG_API spg_status spg_sparse_vector_scatter(const spg_sparse_vector *x, spg_vector *y);
SPG_API spg_status spg_sparse_vector_axpy(spg_scalar alpha, const spg_sparse_vector *x,
                                          spg_vector *y);

/* As spg_dot and spg_dot_to_device. */
SPG_API spg_status spg_sparse_vector_dot(spg_op op, const spg_sparse_vector *x, const spg_vector *y,
                                         spg_scalar *result);
SPG_API spg_status spg_sparse_vector_dot_to_device(spg_op op, const spg_sparse_vector *x,
                                                   const spg_vector *y, spg_buffer *result,
                                                   int64_t index);

#endif

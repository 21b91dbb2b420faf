/* Sparse matrices: making them, looking at them, and getting them back. Part of <sparsegpu.h>.
 *
 * A matrix is a pattern, which never changes, and one value per entry of it. The indices within
 * each stored row (CSR) or column (CSC) are sorted and unique. */
#ifndef SPARSEGPU_API_MATRIX_H
#define SPARSEGPU_API_MATRIX_H

#include "base.h"

typedef enum spg_format { SPG_CSR = 1, SPG_CSC = 2, SPG_COO = 3 } spg_format;

typedef struct spg_matrix_info {
    spg_format format; /* SPG_CSR or SPG_CSC */
    spg_type value_type;
    spg_type index_type;
    int32_t base; /* of the stored arrays: 0, unless they were borrowed with base 1 */
    int64_t rows;
    int64_t cols;
    int64_t nnz; /* stored entries, explicit zeros among them */
} spg_matrix_info;

/* Copy host arrays whose indices count from `base`, 0 or 1. Entries may come in any order, and
 * duplicates are summed. A `starts` array has one element more than there are rows or columns, and
 * the others have `nnz`; one with nothing to say may be NULL. CSC stays CSC; the others are stored
 * as CSR. */
SPG_API spg_status spg_matrix_from_csr(spg_context *context, spg_type value_type,
                                       spg_type index_type, int32_t base, int64_t rows,
                                       int64_t cols, int64_t nnz, const void *row_starts,
                                       const void *col_indices, const void *values,
                                       spg_matrix **matrix);
SPG_API spg_status spg_matrix_from_csc(spg_context *context, spg_type value_type,
                                       spg_type index_type, int32_t base, int64_t rows,
                                       int64_t cols, int64_t nnz, const void *col_starts,
                                       const void *row_indices, const void *values,
                                       spg_matrix **matrix);
SPG_API spg_status spg_matrix_from_coo(spg_context *context, spg_type value_type,
                                       spg_type index_type, int32_t base, int64_t rows,
                                       int64_t cols, int64_t nnz, const void *row_indices,
                                       const void *col_indices, const void *values,
                                       spg_matrix **matrix);

/* Copy to host arrays, whatever the stored format: sorted, with COO in row order. Values have the
 * matrix's type. Size the arrays from spg_matrix_get_info; a NULL one is left out. */
SPG_API spg_status spg_matrix_to_csr(const spg_matrix *matrix, spg_type index_type, int32_t base,
                                     void *row_starts, void *col_indices, void *values);
SPG_API spg_status spg_matrix_to_csc(const spg_matrix *matrix, spg_type index_type, int32_t base,
                                     void *col_starts, void *row_indices, void *values);
SPG_API spg_status spg_matrix_to_coo(const spg_matrix *matrix, spg_type index_type, int32_t base,
                                     void *row_indices, void *col_indices, void *values);

typedef enum spg_borrow_flags {
    SPG_BORROW_CHECKED = 0,
    SPG_BORROW_UNCHECKED = 1 /* the caller vouches for the indices, and the call does not wait */
} spg_borrow_flags;

/* Uses device arrays in place, as CSR or CSC. The buffers give the types, and the count of
 * `indices` is the number of entries. Indices must be sorted and unique, and neither index array
 * may change while the matrix lives. */
SPG_API spg_status spg_matrix_borrow(spg_format format, int32_t base, int64_t rows, int64_t cols,
                                     const spg_buffer *starts, const spg_buffer *indices,
                                     const spg_buffer *values, uint32_t flags, spg_matrix **matrix);

/* A matrix that shares the pattern of `like` and uses `values`, of any value type, in place. NULL
 * gives it zeros of its own, of the type of `like`. */
SPG_API spg_status spg_matrix_with_values(const spg_matrix *like, const spg_buffer *values,
                                          spg_matrix **matrix);

/* The transpose at no cost: the same arrays, read as CSC if they were CSR and the reverse. */
SPG_API spg_status spg_matrix_transpose_view(const spg_matrix *matrix, spg_matrix **transpose);

/* New handles on the stored arrays; pass NULL for any that is not wanted. Writing to `values`
 * changes the matrix. The other two are read-only. */
SPG_API spg_status spg_matrix_get_buffers(const spg_matrix *matrix, spg_buffer **starts,
                                          spg_buffer **indices, spg_buffer **values);
SPG_API spg_status spg_matrix_get_info(const spg_matrix *matrix, spg_matrix_info *info,
                                       size_t size);
SPG_API spg_status spg_matrix_retain(spg_matrix *matrix);
SPG_API spg_status spg_matrix_destroy(spg_matrix *matrix);

#endif

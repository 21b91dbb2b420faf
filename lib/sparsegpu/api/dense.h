/* Dense vectors and matrices, and the BLAS on them. Part of <sparsegpu.h>. */
#ifndef SPARSEGPU_API_DENSE_H
#define SPARSEGPU_API_DENSE_H

#include "base.h"

typedef enum spg_order { SPG_COLUMN_MAJOR = 0, SPG_ROW_MAJOR = 1 } spg_order;

typedef struct spg_dense_info {
    spg_type type;
    spg_order order;
    int64_t rows;
    int64_t cols;
    int64_t ld; /* elements from one column to the next; from row to row if row-major */
} spg_dense_info;

/* `host` is packed in the given order; NULL gives zeros. */
SPG_API spg_status spg_dense_create(spg_context *context, spg_type type, int64_t rows, int64_t cols,
                                    spg_order order, const void *host, spg_dense **dense);

/* The same with undefined elements, which spares a pass over an array that is to be overwritten. */
SPG_API spg_status spg_dense_allocate(spg_context *context, spg_type type, int64_t rows,
                                      int64_t cols, spg_order order, spg_dense **dense);

/* A dense array of `length` rows and one column. The spg_dense_ functions serve it too. */
SPG_API spg_status spg_vector_create(spg_context *context, spg_type type, int64_t length,
                                     const void *host, spg_vector **vector);

/* Lays an array over a buffer, starting `offset` elements in. */
SPG_API spg_status spg_dense_from_buffer(const spg_buffer *buffer, int64_t offset, int64_t rows,
                                         int64_t cols, spg_order order, int64_t ld,
                                         spg_dense **dense);
SPG_API spg_status spg_vector_from_buffer(const spg_buffer *buffer, int64_t offset, int64_t length,
                                          spg_vector **vector);

/* A view of the rows × cols block whose first element is (row, col). */
SPG_API spg_status spg_dense_block(const spg_dense *dense, int64_t row, int64_t col, int64_t rows,
                                   int64_t cols, spg_dense **block);
SPG_API spg_status spg_dense_retain(spg_dense *dense);
SPG_API spg_status spg_dense_destroy(spg_dense *dense);
SPG_API spg_status spg_vector_destroy(spg_vector *vector);
SPG_API spg_status spg_dense_get_info(const spg_dense *dense, spg_dense_info *info, size_t size);

/* A new handle on the memory from the array's first element to its last. */
SPG_API spg_status spg_dense_get_buffer(const spg_dense *dense, spg_buffer **buffer);

/* `host` is packed, in the array's own order. */
SPG_API spg_status spg_dense_upload(spg_dense *dense, const void *host);
SPG_API spg_status spg_dense_download(const spg_dense *dense, void *host);

/* In what follows the operands share one context and one value type, and an output overlaps no
 * input. Where beta is 0 the output's old contents are not read, so a NaN there does no harm. */

/* These four take arrays of any shape and order: y = value, y = x, y = alpha·y, y += alpha·x. */
SPG_API spg_status spg_fill(spg_scalar value, spg_dense *y);
SPG_API spg_status spg_copy(const spg_dense *x, spg_dense *y);
SPG_API spg_status spg_scal(spg_scalar alpha, spg_dense *y);
SPG_API spg_status spg_axpy(spg_scalar alpha, const spg_dense *x, spg_dense *y);

/* The sum of x[i]·y[i], with x conjugated if `op` is SPG_OP_ADJOINT. */
SPG_API spg_status spg_dot(spg_op op, const spg_vector *x, const spg_vector *y, spg_scalar *result);

/* The 2-norm, free of overflow and underflow on the way. */
SPG_API spg_status spg_nrm2(const spg_vector *x, double *result);

/* The same without waiting: the result goes to result[index], which has the type of x. */
SPG_API spg_status spg_dot_to_device(spg_op op, const spg_vector *x, const spg_vector *y,
                                     spg_buffer *result, int64_t index);
SPG_API spg_status spg_nrm2_to_device(const spg_vector *x, spg_buffer *result, int64_t index);

/* y = alpha·op(A)·x + beta·y */
SPG_API spg_status spg_gemv(spg_op op, spg_scalar alpha, const spg_dense *A, const spg_vector *x,
                            spg_scalar beta, spg_vector *y);

/* C = alpha·op_a(A)·op_b(B) + beta·C, in any mix of orders. */
SPG_API spg_status spg_gemm(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_dense *A,
                            const spg_dense *B, spg_scalar beta, spg_dense *C);

#endif

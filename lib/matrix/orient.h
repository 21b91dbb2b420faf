/* Getting a matrix stored the way that an algorithm needs it. */
#ifndef SPGI_ORIENT_H
#define SPGI_ORIENT_H

#include "matrix/matrix.h"

/* The other storage of the same matrix, in new arrays from base 0: CSC for CSR, and the reverse. */
spg_status spgi_matrix_reorient(const spg_matrix *A, spg_matrix **other);

/* op(A), not conjugated, as a CSR matrix: the stored arrays if they serve, and otherwise a copy.
 * It is a view by value, good until the scope ends. */
spg_status spgi_as_csr(const spg_matrix *A, spg_op op, spg_matrix *csr);

/* The operation that gives the transpose of op(A), conjugation aside. */
static inline spg_op spgi_flipped(spg_op op)
{
    return op == SPG_OP_NONE ? SPG_OP_TRANSPOSE : SPG_OP_NONE;
}

/* Hands a new matrix to the caller of a public function. */
spg_status spgi_matrix_publish(const spgi_pattern *pattern, const spg_buffer *values,
                               bool by_columns, spg_matrix **matrix);

#endif

/* The sparse matrix-vector product inside the library. */
#ifndef SPGI_SPMV_H
#define SPGI_SPMV_H

#include "matrix/matrix.h"

/* y = alpha·M·x + beta·y for some matrix M, whose entries are conjugated first if asked. */
typedef struct spgi_product {
    spg_scalar alpha;
    spg_scalar beta;
    const spg_vector *x;
    spg_vector *y;
    bool conjugate;
} spgi_product;

/* spg_spmv without the checks, in a scope of the caller's. */
spg_status spgi_spmv(spg_op op, spg_scalar alpha, const spg_matrix *A, const spg_vector *x,
                     spg_scalar beta, spg_vector *y);

/* tune.c: false, with nothing done, unless there is a fresh tuned layout for this direction. */
bool spgi_tuned_multiply(const spg_matrix *A, bool against_storage, const spgi_product *product,
                         spg_status *status);

/* csr.c: on the stored arrays, with M the stored matrix or its transpose. */
spg_status spgi_csr_multiply(const spg_matrix *A, const spgi_product *product);
spg_status spgi_csr_scatter(const spg_matrix *A, const spgi_product *product);

#endif

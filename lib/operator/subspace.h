/* A subspace of the vectors that an operator takes, by an orthonormal basis Q on the device. */
#ifndef SPGI_SUBSPACE_H
#define SPGI_SUBSPACE_H

#include "operator/operator.h"

typedef struct spgi_subspace {
    spgi_object object;
    const spg_operator *A; /* for its ranks */
    spg_dense *Q;          /* packed by columns, of which the first `count` are the basis */
    int32_t count;
    int64_t groups;
    spg_buffer *partials;
    spg_buffer *totals; /* Qᴴx, of the last x that was projected */
} spgi_subspace;

/* Those of A and of Aᴴ, which may be one object. Either is NULL if it is not known. The range of A
 * is what is orthogonal to the left one. */
typedef struct spgi_null_spaces {
    const spgi_subspace *right, *left;
} spgi_null_spaces;

/* With room for `most` vectors, and none yet. The scope owns it. */
spg_status spgi_subspace_new(const spg_operator *A, int32_t most, spgi_subspace **result);

/* A handle, which the scope owns, on column j of Q. */
spg_status spgi_subspace_vector(const spgi_subspace *subspace, int32_t j, spg_vector **vector);

/* Makes column `count` of Q orthonormal to the basis, for the caller to count in. `share` is the
 * part of its norm that lay outside the subspace: 0 for zeros, and NaN unless it was finite. */
spg_status spgi_orthonormalise_next(const spgi_subspace *subspace, double *share);

/* x −= Q·Qᴴx, with no wait on one device. A NULL subspace leaves x alone. */
spg_status spgi_remove_span(const spgi_subspace *subspace, spg_vector *x);

/* Leaves in `partials` a run of `groups` terms for the inner product of x with each of `count`
 * vectors, which lie `stride` apart. */
spg_status spgi_basis_products(const spg_buffer *basis, int64_t stride, int32_t count,
                               const spg_vector *x, int64_t groups, spg_buffer *partials);

#endif

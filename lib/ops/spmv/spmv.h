/* The sparse matrix-vector product inside the library. */
#ifndef SPGI_SPMV_H
#define SPGI_SPMV_H

#include "matrix/matrix.h"

/* That repay the regrouping of rows. */
enum { SPGI_MANY_PRODUCTS = 500 };

/* y = alpha·M·x + beta·y for some matrix M, whose entries are conjugated first if asked. */
typedef struct spgi_product {
    spg_scalar alpha;
    spg_scalar beta;
    const spg_vector *x;
    spg_vector *y;
    bool conjugate;
} spgi_product;

/* The size of the last cache, or of a large GPU's: some runtimes report the first in its place. */
static inline int64_t spgi_last_cache_bytes(const spg_context *context)
{
    return spgi_max(60 << 20, context->info.cache_bytes);
}

/* Whether a product that reads this much leaves it in the cache for the next. */
static inline bool spgi_stays_cached(const spg_context *context, int64_t bytes)
{
    return bytes <= spgi_last_cache_bytes(context) / 5 * 3;
}

/* spg_spmv without the checks, in a scope of the caller's. */
spg_status spgi_spmv(spg_op op, spg_scalar alpha, const spg_matrix *A, const spg_vector *x,
                     spg_scalar beta, spg_vector *y);

/* tune.c: false, with nothing done, unless there is a fresh tuned layout for this direction. */
bool spgi_tuned_multiply(const spg_matrix *A, bool against_storage, const spgi_product *product,
                         spg_status *status);

/* tune.c: whether there is such a layout, with values of its own. */
bool spgi_has_tuned_copy(const spg_matrix *A, bool against_storage);

/* csr.c: on the stored arrays, with M the stored matrix or its transpose. */
spg_status spgi_csr_multiply(const spg_matrix *A, const spgi_product *product);
spg_status spgi_csr_scatter(const spg_matrix *A, const spgi_product *product);

#endif

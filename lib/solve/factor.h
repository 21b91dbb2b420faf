/* Factors inside the library. Every function runs in a scope, which owns what it makes. */
#ifndef SPGI_FACTOR_H
#define SPGI_FACTOR_H

#include "matrix/host.h"
#include "solve/graph.h"

/* One way of storing factors. None is called for a matrix of no rows. */
typedef struct spgi_factor_class {
    /* Sets `state`, `nnz` and the orders. It may change `graph`, the rows of A. */
    spg_status (*analyse)(spg_factor *factor, const spg_matrix *A, spgi_graph *graph);
    /* Sets `levels`. On a failure that the values cause, the old factors stay. */
    spg_status (*compute)(spg_factor *factor, const spg_matrix *A);
    spg_status (*solve)(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X);
    /* L or U, with i64 indices. U is not asked of a Hermitian kind. */
    spg_status (*fetch)(const spg_factor *factor, bool lower, spgi_host_csr *triangle);
} spgi_factor_class;

extern const spgi_factor_class spgi_row_factors;
extern const spgi_factor_class spgi_supernodal_factors;

struct spg_factor {
    spgi_object object;
    const spgi_factor_class *class;
    spg_factor_info info;
    spg_factor_options options;
    double flop_limit; /* if set, an LU factor whose analysis would cost more is refused */
    const spgi_pattern *pattern; /* of A */
    bool by_columns;
    bool stores_upper;    /* A has entries above its diagonal */
    spg_matrix *snapshot; /* of A, if solves are refined */
    void *state;          /* an object of the class */
    int64_t *row_order;   /* both lie in `orders` */
    int64_t *col_order;
    int64_t orders[];
};

static inline bool spgi_is_hermitian_kind(spg_factor_kind kind)
{
    return kind == SPG_FACTOR_IC0 || kind == SPG_FACTOR_CHOLESKY;
}

spg_status spgi_factor_new(const spg_matrix *A, spg_factor_kind kind,
                           const spg_factor_options *options, double flop_limit,
                           spg_factor **factor);

/* ordering.c: a fill-reducing order of a symmetric graph. */
spg_status spgi_order(spg_ordering ordering, const spgi_graph *graph, int64_t *order);

/* pivoting.c: chooses the orders of an LU factor, and turns `graph` into the pattern of L + U. The
 * pivots are large in their rows once column j of the result is multiplied by col_scales[j]. */
spg_status spgi_choose_pivots(spg_factor *factor, const spg_matrix *A, spgi_graph *graph,
                              double *col_scales);

#endif

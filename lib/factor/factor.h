/* Factors inside the library. Every function runs in a scope, which owns what it makes. */
#ifndef SPGI_FACTOR_H
#define SPGI_FACTOR_H

#include "factor/pattern.h"
#include "matrix/host.h"
#include "operator/operator.h"

/* The options that a kind has a use for. */
enum {
    SPGI_TAKES_UNIT_DIAGONAL = 1,
    SPGI_TAKES_ORDERING = 2,
    SPGI_TAKES_SHIFT = 4,
    SPGI_TAKES_REFINEMENT = 8
};

/* One kind of factor. No function is called for a matrix of no rows. */
typedef struct spgi_factor_class {
    const char *name;
    spg_method method; /* if it is a direct method of spg_solve */
    uint32_t takes;
    int32_t refinement_steps; /* by default */
    bool hermitian;           /* U is Lᴴ, and the lower triangle of A is enough */
    /* Sets `state`, `nnz` and the orders. It may change `graph`, the rows of A. */
    spg_status (*analyse)(spg_factor *factor, const spg_matrix *A, spgi_graph *graph);
    /* Sets `levels`. On a failure that the values cause, the old factors stay. */
    spg_status (*compute)(spg_factor *factor, const spg_matrix *A);
    spg_status (*solve)(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X);
    /* L or U, with i64 indices. U is not asked of a Hermitian kind. */
    spg_status (*fetch)(const spg_factor *factor, bool lower, spgi_host_csr *triangle);
} spgi_factor_class;

extern const spgi_factor_class spgi_lower_triangle, spgi_upper_triangle, spgi_ilu0, spgi_ic0,
    spgi_cholesky, spgi_klu;

/* kinds.c: NULL if there is no such kind; 0 if the method is not a direct one. */
const spgi_factor_class *spgi_factor_class_of(spg_factor_kind kind);
spg_factor_kind spgi_direct_kind(spg_method method);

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

spg_status spgi_factor_new(const spg_matrix *A, spg_factor_kind kind,
                           const spg_factor_options *options, double flop_limit,
                           spg_factor **factor);
spg_status spgi_operator_from_factor(spg_factor *factor, spg_operator **result);

#endif

/* The whole analysis of a multifrontal factor. */
#ifndef SPGI_DIRECT_H
#define SPGI_DIRECT_H

#include "analysis/matching.h"
#include "analysis/steps.h"

typedef struct spgi_analysis_request {
    spgi_host_rows rows;
    const void *values; /* NULL if the pivots are to be the diagonal, unscaled */
    spg_type value_type;
    bool symmetric;
    bool follows_rows; /* a permutation lists the stored rows, and not the columns */
    spg_ordering ordering;
    const int64_t *permutation, *last; /* these two may be NULL */
    int32_t last_count;
    spgi_front_shape shape;
    int64_t least_budget; /* values that the updates may always take */
} spgi_analysis_request;

typedef struct spgi_analysis {
    spgi_front_tree tree;
    spgi_front_plan plan;
    int64_t update_count;
    int32_t unfactored; /* the front of the last rows, or -1 */
    /* For the rows and then, unless the matrix is symmetric, for the columns. */
    int32_t *orders, *turns;
    int32_t *exponents; /* NULL without values */
    int64_t nnz;        /* of L */
    double flops, symmetry;
    spg_ordering ordering;
    int32_t unmatched_row; /* if it is not -1, the matrix is singular, and nothing else is set */
} spgi_analysis;

/* It starts and stops the job's threads. */
spg_status spgi_analyse_fronts(spgi_job *job, const spgi_analysis_request *request,
                               spgi_analysis *result);

#endif

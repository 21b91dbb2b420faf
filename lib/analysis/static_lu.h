/* The pivots and the pattern of an LU factor that never pivots again. */
#ifndef SPGI_STATIC_LU_H
#define SPGI_STATIC_LU_H

#include "analysis/rows.h"

typedef struct spgi_static_request {
    spgi_host_rows rows;
    const float *logs; /* as for spgi_match; NULL to pivot on the diagonal */
    spg_ordering ordering;
    int64_t most_entries, most_operations;
} spgi_static_request;

/* Pivot p is entry (row_order[p], col_order[p]) of A. */
typedef struct spgi_static_lu {
    int32_t *row_order, *col_order;
    int32_t *turn_of_col;
    spgi_host_rows factor; /* L + U in the pivots' order, without the diagonal */
    int64_t *upper;        /* where each row's part of U starts */
} spgi_static_lu;

/* SPG_ERROR_OVERFLOW if the factor would pass one of the request's limits. */
spg_status spgi_analyse_static_lu(spgi_job *job, const spgi_static_request *request,
                                  spgi_static_lu *lu);

#endif

/* The solve with one triangle, from a private copy whose rows are in level order. */
#ifndef SPGI_TRSV_H
#define SPGI_TRSV_H

#include "factor/pattern.h"

typedef struct spgi_trsv spgi_trsv;

typedef struct spgi_triangle {
    const spgi_graph *graph; /* sorted, with the whole diagonal; the other triangle is ignored */
    bool lower;
    bool unit;
    const int64_t *reads;  /* the row of B for each row; NULL for its own number */
    const int64_t *writes; /* and of X */
} spgi_triangle;

/* Analyses the triangle and loads `values`, in which the graph's sources count. */
spg_status spgi_trsv_new(const spgi_triangle *triangle, spg_type index_type,
                         const spg_buffer *values, spgi_trsv **result);
spg_status spgi_trsv_load(spgi_trsv *trsv, const spg_buffer *values);

/* X = T⁻¹·B, with T conjugated if asked. */
spg_status spgi_trsv_solve(const spgi_trsv *trsv, bool conjugate, const spg_dense *B, spg_dense *X);
int64_t spgi_trsv_levels(const spgi_trsv *trsv);

#endif

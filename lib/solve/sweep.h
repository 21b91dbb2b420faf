/* A sweep: the solve with one triangle, from a private copy whose rows are in level order. */
#ifndef SPGI_SWEEP_H
#define SPGI_SWEEP_H

#include "solve/graph.h"

typedef struct spgi_sweep spgi_sweep;

typedef struct spgi_triangle {
    const spgi_graph *graph; /* sorted, with the whole diagonal; the other triangle is ignored */
    bool lower;
    bool unit;
    const int64_t *reads;  /* the row of B for each row; NULL for its own number */
    const int64_t *writes; /* and of X */
} spgi_triangle;

/* Analyses the triangle and loads `values`, in which the graph's sources count. The caller drops
 * the sweep. */
spg_status spgi_sweep_keep_new(const spgi_triangle *triangle, spg_type index_type,
                               const spg_buffer *values, spgi_sweep **kept);
spg_status spgi_sweep_load(spgi_sweep *sweep, const spg_buffer *values);

/* X = T⁻¹·B, with T conjugated if asked. */
spg_status spgi_sweep_solve(const spgi_sweep *sweep, bool conjugate, const spg_dense *B,
                            spg_dense *X);
int64_t spgi_sweep_levels(const spgi_sweep *sweep);

#endif

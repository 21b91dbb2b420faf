/* The stored rows of a matrix on the host, and the undirected graph that they make. */
#ifndef SPGI_ROWS_H
#define SPGI_ROWS_H

#include "analysis/adjacency.h"

/* Square CSR from 0, sorted. */
typedef struct spgi_host_rows {
    int32_t count;
    const int64_t *starts;
    const int32_t *cols;
} spgi_host_rows;

/* The place of an entry, or -1. */
int64_t spgi_find_entry(const spgi_host_rows *rows, int32_t row, int64_t col);

/* Entry (i, j) joins vertex i to vertex_of_col[j], or to j if that is NULL. `symmetry` receives the
 * share of the edges that the matrix has both ways. The caller frees the graph. */
spg_status spgi_symmetrise(spgi_job *job, const spgi_host_rows *rows, const int32_t *vertex_of_col,
                           spgi_adjacency *graph, double *symmetry);

#endif

/* Elimination trees. The roots have the parent n, so that the forest is one tree. */
#ifndef SPGI_ETREE_H
#define SPGI_ETREE_H

#include "analysis/adjacency.h"

/* Columns are numbered in the order of elimination. */
typedef struct spgi_etree {
    const int32_t *order; /* the vertex of each column */
    int32_t *parents;
    int32_t *counts; /* the entries in each column of L */
    int64_t nnz;
    double flops; /* of a Cholesky factorisation */
    int32_t height;
} spgi_etree;

spg_status spgi_elimination_tree(const spgi_job *job, const spgi_adjacency *graph,
                                 const int32_t *order, spgi_etree *tree);

/* For any such tree whose parents come after their children. */
spg_status spgi_postorder(const spgi_job *job, const int32_t *parents, int32_t n,
                          int32_t *postorder);

#endif

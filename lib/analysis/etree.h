/* Elimination trees. The roots have the parent n, so that the forest is one tree. */
#ifndef SPGI_ETREE_H
#define SPGI_ETREE_H

#include "analysis/graph.h"

/* `graph` is symmetric and sorted, with its whole diagonal. */
spg_status spgi_elimination_tree(const spgi_graph *graph, int64_t *parent);
spg_status spgi_postorder(spgi_arena *arena, const int64_t *parent, int64_t n, int64_t *postorder);

/* The entries in each column of L. `counts` is n + 1 zeros. */
spg_status spgi_column_counts(const spgi_graph *graph, const int64_t *parent, int64_t *counts);

#endif

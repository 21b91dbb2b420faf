/* Undirected graphs, as the orderings and the symbolic factorisation read them. */
#ifndef SPGI_ADJACENCY_H
#define SPGI_ADJACENCY_H

#include "analysis/job.h"

/* No vertex is its own neighbour. Lists are in no order, and may have gaps between them. */
typedef struct spgi_adjacency {
    int32_t count;
    int64_t *starts; /* it heads the one allocation */
    int32_t *degrees;
    int32_t *weights; /* the rows that each vertex stands for */
    int32_t *neighbours;
    int32_t *edge_weights; /* NULL for ones */
} spgi_adjacency;

/* NOLINTBEGIN(bugprone-macro-parentheses): `k` is a name to declare. */
#define SPGI_FOR_EDGES(graph, v, k) \
    for (int64_t k = (graph)->starts[v], end_##k = k + (graph)->degrees[v]; k < end_##k; k++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Uninitialised, with room for `edges` neighbours. The caller frees each graph made here. */
spg_status spgi_adjacency_new(int32_t count, int64_t edges, bool has_edge_weights,
                              spgi_adjacency *graph);
void spgi_adjacency_free(spgi_adjacency *graph);

int64_t spgi_total_degree(const spgi_adjacency *graph);
int64_t spgi_total_weight(const spgi_adjacency *graph);

/* Vertex v becomes part of vertex map[v], of `count`, or goes if that is -1. Weights add up. */
spg_status spgi_contract(spgi_job *job, const spgi_adjacency *graph, const int32_t *map,
                         int32_t count, spgi_adjacency *quotient);

#endif

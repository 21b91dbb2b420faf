/* Fill-reducing orders. */
#ifndef SPGI_ORDERING_H
#define SPGI_ORDERING_H

#include "analysis/etree.h"

typedef struct spgi_order_request {
    spg_ordering ordering;
    const int32_t *given;    /* if set, this order stands for the natural one */
    const int32_t *partners; /* if set, each vertex is eliminated right beside its partner */
    const int32_t *last;     /* these come last, as they are listed */
    int32_t last_count;
} spgi_order_request;

/* Gives the tree of the order, and the ordering that was used. */
spg_status spgi_order(spgi_job *job, const spgi_adjacency *graph, const spgi_order_request *request,
                      spgi_etree *tree, spg_ordering *used);

/* libraries.c: order[i] is the vertex to eliminate i-th. */
spg_status spgi_order_by_amd(spgi_job *job, const spgi_adjacency *graph, int32_t *order);
spg_status spgi_order_by_metis(spgi_job *job, const spgi_adjacency *graph, int32_t *order);

#endif

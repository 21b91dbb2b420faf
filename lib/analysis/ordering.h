/* Fill-reducing orders. */
#ifndef SPGI_ORDERING_H
#define SPGI_ORDERING_H

#include "analysis/graph.h"

/* `graph` is symmetric. Row order[i] is to be eliminated i-th. */
spg_status spgi_order(spg_ordering ordering, const spgi_graph *graph, int64_t *order);

#endif

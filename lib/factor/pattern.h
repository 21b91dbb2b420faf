/* Patterns between the device, where matrices live, and the host, where they are analysed. */
#ifndef SPGI_PATTERN_H
#define SPGI_PATTERN_H

#include "analysis/graph.h"
#include "matrix/matrix.h"

/* The stored rows of a square pattern, or their transpose, in a new arena. */
spg_status spgi_graph_fetch(const spgi_pattern *pattern, bool transposed, spgi_graph *graph);

spg_status spgi_graph_upload(spg_context *context, spg_type index_type, const spgi_graph *graph,
                             spgi_pattern **pattern);

#endif

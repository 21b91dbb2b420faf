/* The symbolic analysis of a Cholesky factor, on the host. */
#ifndef SPGI_SUPERNODES_H
#define SPGI_SUPERNODES_H

#include "analysis/graph.h"

/* Consecutive columns of L that are stored as one dense panel, of `size` rows: their own, and those
 * below. Children come before their parents. */
typedef struct spgi_supernode {
    int64_t first; /* column */
    int64_t width;
    int64_t size;
    int64_t nnz;     /* in the panel's lower part, less the zeros that merging added */
    int64_t parent;  /* the number of supernodes, for a root */
    int64_t rows_at; /* where its rows start in `rows` */
} spgi_supernode;

typedef struct spgi_supernodes {
    int64_t count;
    spgi_supernode *nodes;
    spgi_buckets children;
    int64_t *rows; /* ascending within each supernode */
    int64_t row_count;
} spgi_supernodes;

/* `graph` is symmetric, with its whole diagonal. `order` is refined to a postorder of the
 * elimination tree, and the graph is permuted by it. */
spg_status spgi_find_supernodes(spgi_graph *graph, int64_t *order, spgi_supernodes *supernodes);

#endif

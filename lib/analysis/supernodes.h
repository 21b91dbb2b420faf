/* Sets of columns of L that are stored as one dense panel. */
#ifndef SPGI_SUPERNODES_H
#define SPGI_SUPERNODES_H

#include "analysis/ordering.h"

typedef struct spgi_supernode {
    int32_t first, width;
    int32_t most_border; /* at least its rows below its own */
    int32_t parent;      /* the number of supernodes, for a root */
} spgi_supernode;

/* They are numbered in a postorder, and so are the columns, anew. Partners lead a supernode, so
 * that none straddle an even boundary in it. The request's last vertices are the last supernode. */
typedef struct spgi_supernodes {
    int32_t count;
    spgi_supernode *nodes;
    int32_t *order; /* the vertex of each column */
} spgi_supernodes;

spg_status spgi_find_supernodes(const spgi_job *job, int32_t n, const spgi_etree *tree,
                                const spgi_order_request *request, spgi_supernodes *supernodes);

#endif

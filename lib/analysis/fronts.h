/* The symbolic factorisation: the fronts, and the rows of each. */
#ifndef SPGI_FRONTS_H
#define SPGI_FRONTS_H

#include "analysis/supernodes.h"

#include "analysis/fronts_shared.h"

/* Fronts are numbered breadth first from the roots, so the children of a run of fronts are a run.
 * In a solve, a front's own row j has slot j, and border row i has slot n + i. */
typedef struct spgi_front_tree {
    int32_t n, count, levels;
    spgi_front *fronts;
    int32_t *child_starts;
    int32_t *level_starts;
    int64_t panel_count;      /* on one side */
    int32_t *order, *columns; /* the vertex of each column, and the reverse */
    int32_t *front_of;        /* each column */
    int32_t border_count;
    int32_t *border_rows;   /* ascending in each front */
    int32_t *border_places; /* in the parent's front */
    int32_t *first_terms;   /* for each slot: the list of children's slots that add to it, */
    int32_t *next_terms;    /* which ends with -1 */
} spgi_front_tree;

spg_status spgi_build_fronts(const spgi_job *job, const spgi_adjacency *graph,
                             const spgi_supernodes *supernodes, spgi_front_tree *tree);

static inline int64_t spgi_triangle_count(int64_t order) { return order * (order + 1) / 2; }

#endif

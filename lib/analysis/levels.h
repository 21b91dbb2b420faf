/* Levels: sets of rows, or of pivots, that need only those of earlier sets. */
#ifndef SPGI_LEVELS_H
#define SPGI_LEVELS_H

#include "analysis/graph.h"

/* A triangle whose rows are renumbered as slots, level by level. */
typedef struct spgi_triangle_levels {
    int64_t count;
    spgi_buckets slots; /* each level's slots, and each slot's row */
    spgi_graph entries; /* those off the diagonal, in the order they become known; sources from 0 */
    int64_t *pivots;    /* the source of each diagonal entry, from 0 */
} spgi_triangle_levels;

/* `graph` is sorted, with its whole diagonal. The other triangle is ignored. */
spg_status spgi_level_triangle(const spgi_graph *graph, bool lower, spgi_triangle_levels *levels);

/* The tasks of an elimination. Each applies, to one row, that row's pivots of one level. */
typedef struct spgi_pivot_levels {
    int64_t count;
    int64_t *starts; /* the first task of each level */
    int64_t *work;   /* the multiplications of each level */
    int64_t *task_rows;
    int64_t *task_starts;
    int64_t *multipliers; /* the places of the entries of L, task by task */
} spgi_pivot_levels;

/* `pivots` holds the place of each row's diagonal entry. */
spg_status spgi_level_pivots(const spgi_graph *graph, const int64_t *pivots,
                             spgi_pivot_levels *levels);

#endif

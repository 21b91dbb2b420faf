/* The parts of nested dissection. What each gives depends on its arguments alone, never on threads.
 */
#ifndef SPGI_DISSECTION_H
#define SPGI_DISSECTION_H

#include "analysis/adjacency.h"

/* dissection.c: order[i] is the vertex to eliminate i-th. */
spg_status spgi_dissect(spgi_job *job, const spgi_adjacency *graph, int32_t *order);

/* No edge joins side 0 to side 1. */
enum { SPGI_SEPARATOR = 2 };

typedef struct spgi_cut {
    uint8_t *sides;
    int64_t weights[3];
} spgi_cut;

/* separator.c: fills `cut`, whose sides have room for twice the vertices. `tries` independent
 * searches are made. */
spg_status spgi_find_separator(spgi_job *job, const spgi_adjacency *graph, int32_t tries,
                               spgi_cut *cut);

/* refine.c */
typedef struct spgi_refiner spgi_refiner;
spgi_refiner *spgi_refiner_new(int32_t most_vertices); /* for free(); NULL without memory */
void spgi_refine_separator(spgi_refiner *refiner, const spgi_adjacency *graph, spgi_cut *cut);
double spgi_cut_cost(const int64_t weights[3]);

/* coarsen.c: groups neighbours, up to a weight of `heaviest`. Returns the number of groups. */
int32_t spgi_match_neighbours(const spgi_adjacency *graph, int64_t heaviest, uint64_t *seed,
                              int32_t *map);

/* leaves.c: reorders `count` vertices of the graph, whose other neighbours all come later. */
enum { SPGI_LEAF_SIZE = 128 };
void spgi_order_leaf(const spgi_adjacency *graph, int32_t *vertices, int32_t count);

/* A number below `limit`, from the high bits of a linear congruential generator. */
static inline int32_t spgi_draw(uint64_t *seed, int32_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((*seed >> 32) * (uint64_t)limit >> 32);
}

#endif

/* A small vertex separator, by the multilevel method: coarsen the graph, cut the coarsest, and
 * refine the cut on each finer graph in turn. Hendrickson and Rothberg (1998); Karypis and Kumar
 * (1998). */
#include "analysis/dissection/dissection.h"

#include <math.h>
#include <stdlib.h>

enum { COARSEST = 40, SEEDS = 3, MOST_TRIES = 16 };

/* Tries share the graphs until those are this many times smaller. */
enum { SHARED_COARSENING = 8 };

/* The two kinds of search go side by side on a graph of more vertices. */
enum { LARGE_GRAPH = 8192 };

typedef struct search {
    spgi_job *job;
    spgi_refiner *refiner;
    int64_t weight;
    uint64_t seed;
    int32_t tries;   /* that are still to part ways */
    int32_t fork_at; /* on a graph with at most this many vertices */
} search;

static spg_status cut_graph(search *s, const spgi_adjacency *graph, spgi_cut *cut);

/* Side 0 grows breadth first from `root` until it outweighs side 1 by `lead`, and what waits in the
 * queue separates the two. Returns the last vertex that was reached. */
static int32_t grow(const search *s, const spgi_adjacency *graph, int32_t root, int64_t lead,
                    int32_t *queue, spgi_cut *cut)
{
    const spgi_adjacency g = *graph;
    uint8_t *const sides = memset(cut->sides, 1, (size_t)g.count);
    int64_t grown = 0;
    int64_t reached = 0;
    int32_t tail = 0;
    for (int32_t head = 0; grown < s->weight - reached + lead; head++) {
        if (head == tail) {
            while (sides[root] != 1)
                root = (root + 1) % g.count;
            queue[tail++] = root;
            reached += g.weights[root];
        }
        const int32_t v = queue[head];
        sides[v] = 0;
        grown += g.weights[v];
        SPGI_FOR_EDGES (&g, v, k)
            if (sides[g.neighbours[k]] == 1) {
                sides[queue[tail++] = g.neighbours[k]] = SPGI_SEPARATOR;
                reached += g.weights[g.neighbours[k]];
            }
    }
    *cut = (spgi_cut){sides, {grown, s->weight - reached, reached - grown}};
    return tail > 0 ? queue[tail - 1] : root;
}

static void keep_better(const spgi_cut *tried, int32_t count, bool is_first, spgi_cut *best)
{
    if (!is_first && spgi_cut_cost(tried->weights) >= spgi_cut_cost(best->weights))
        return;
    memcpy(best->sides, tried->sides, (size_t)count);
    memcpy(best->weights, tried->weights, sizeof best->weights);
}

static spg_status cut_coarsest(search *s, const spgi_adjacency *graph, spgi_cut *cut)
{
    int32_t *const queue = malloc((size_t)graph->count * (sizeof *queue + 1));
    if (!queue)
        return SPGI_NO_HOST_MEMORY();
    spgi_cut tried = {.sides = (uint8_t *)(queue + graph->count)};
    for (int32_t i = 0; i < SEEDS; i++) {
        grow(s, graph, spgi_draw(&s->seed, graph->count), 0, queue, &tried);
        spgi_refine_separator(s->refiner, graph, &tried);
        keep_better(&tried, graph->count, i == 0, cut);
    }
    free(queue);
    return SPG_OK;
}

typedef struct attempts {
    const search *parent;
    const spgi_adjacency *graph;
    spgi_cut cuts[MOST_TRIES];
} attempts;

static spg_status attempt(void *user, int64_t i, int64_t end)
{
    attempts *const all = user;
    search s = {all->parent->job, spgi_refiner_new(all->graph->count), all->parent->weight,
                .seed = all->parent->seed * (uint64_t)(2 * end + 1)};
    const spg_status status =
        s.refiner ? cut_graph(&s, all->graph, &all->cuts[i]) : SPGI_NO_HOST_MEMORY();
    free(s.refiner);
    return status;
}

static spg_status cut_several_ways(const search *s, const spgi_adjacency *graph, spgi_cut *cut)
{
    uint8_t *const sides = malloc((size_t)s->tries * (size_t)graph->count);
    if (!sides)
        return SPGI_NO_HOST_MEMORY();
    attempts all = {.parent = s, .graph = graph};
    for (int64_t i = 0; i < s->tries; i++)
        all.cuts[i].sides = sides + i * graph->count;
    const spg_status status = spgi_for_ranges(s->job, s->tries, 1, attempt, &all);
    for (int32_t i = 0; i < s->tries && status == SPG_OK; i++)
        keep_better(&all.cuts[i], graph->count, i == 0, cut);
    free(sides);
    return status;
}

/* The coarse cut is made in the fine one's own array: no vertex maps to a higher number. */
static spg_status cut_through_coarser(search *s, const spgi_adjacency *graph, int32_t *map,
                                      spgi_cut *cut)
{
    const int32_t count = spgi_match_neighbours(graph, 2 + 3 * s->weight / COARSEST, &s->seed, map);
    if (count > graph->count - graph->count / 16)
        return cut_coarsest(s, graph, cut);
    spgi_adjacency coarse;
    SPGI_TRY(spgi_contract(s->job, graph, map, count, &coarse));
    const spg_status status = cut_graph(s, &coarse, cut);
    spgi_adjacency_free(&coarse);
    SPGI_TRY(status);
    for (int32_t v = graph->count - 1; v >= 0; v--)
        cut->sides[v] = cut->sides[map[v]];
    spgi_refine_separator(s->refiner, graph, cut);
    return SPG_OK;
}

static spg_status cut_graph(search *s, const spgi_adjacency *graph, spgi_cut *cut)
{
    if (graph->count <= COARSEST)
        return cut_coarsest(s, graph, cut);
    if (s->tries > 1 && graph->count <= s->fork_at)
        return cut_several_ways(s, graph, cut);
    int32_t *const map = malloc((2 * (size_t)graph->count + 1) * sizeof *map);
    const spg_status status = map ? cut_through_coarser(s, graph, map, cut) : SPGI_NO_HOST_MEMORY();
    free(map);
    return status;
}

/* A wavefront from a peripheral vertex, after George and Liu (1978). On a stencil it runs along a
 * diagonal, which is shorter than any cut that the coarse graphs suggest. */
static spg_status cut_along_wavefront(search *s, const spgi_adjacency *graph, spgi_cut *cut)
{
    int32_t *const queue = malloc((size_t)graph->count * sizeof *queue);
    if (!queue)
        return SPGI_NO_HOST_MEMORY();
    const int32_t far = grow(s, graph, spgi_draw(&s->seed, graph->count), s->weight, queue, cut);
    grow(s, graph, far, 0, queue, cut);
    spgi_refine_separator(s->refiner, graph, cut);
    free(queue);
    return SPG_OK;
}

static spg_status search_one_way(void *user, int64_t begin, int64_t end)
{
    attempts *const both = user;
    search s = *both->parent;
    s.refiner = spgi_refiner_new(both->graph->count);
    spg_status status = s.refiner ? SPG_OK : SPGI_NO_HOST_MEMORY();
    for (int64_t i = begin; i < end && status == SPG_OK; i++)
        status = (i == 0 ? cut_graph : cut_along_wavefront)(&s, both->graph, &both->cuts[i]);
    free(s.refiner);
    return status;
}

spg_status spgi_find_separator(spgi_job *job, const spgi_adjacency *graph, int32_t tries,
                               spgi_cut *cut)
{
    const search s = {job,
                      NULL,
                      spgi_total_weight(graph),
                      (uint64_t)graph->count,
                      (int32_t)spgi_min(tries, MOST_TRIES),
                      graph->count / SHARED_COARSENING};
    attempts both = {&s, graph, {*cut, {.sides = cut->sides + graph->count}}};
    SPGI_TRY(spgi_for_ranges(job, 2, graph->count > LARGE_GRAPH ? 1 : 2, search_one_way, &both));
    *cut = both.cuts[0];
    keep_better(&both.cuts[1], graph->count, false, cut);
    return SPG_OK;
}

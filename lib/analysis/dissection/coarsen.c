/* Heavy-edge matching: each vertex pairs with the free neighbour to which it is most strongly tied,
 * so that light edges are left for the cut. Karypis and Kumar (1998). */
#include "analysis/dissection/dissection.h"

/* Vertices are visited at random, but a window at a time, which stays in the cache. */
enum { WINDOW = 1024, FREE = -1 };

static int32_t best_partner(const spgi_adjacency *graph, int32_t v, int64_t heaviest,
                            const int32_t *leaders, uint64_t *seed)
{
    const int32_t *const neighbours = graph->neighbours + graph->starts[v];
    const int32_t degree = graph->degrees[v];
    const int64_t room = heaviest - graph->weights[v];
    int32_t best = v;
    if (!graph->edge_weights) {
        for (int32_t i = 0, k = spgi_draw(seed, degree); i < degree;
             i++, k = k + 1 < degree ? k + 1 : 0)
            if (leaders[neighbours[k]] == FREE && graph->weights[neighbours[k]] <= room)
                return neighbours[k];
        return v;
    }
    const int32_t *const ties = graph->edge_weights + graph->starts[v];
    float strongest = 0;
    for (int32_t k = 0; k < degree; k++) {
        const int32_t u = neighbours[k];
        const float tie = (float)ties[k] / (float)(graph->weights[u] + graph->weights[v]);
        const float rating = leaders[u] == FREE && graph->weights[u] <= room ? tie : 0;
        best = rating > strongest ? u : best;
        strongest = rating > strongest ? rating : strongest;
    }
    return best;
}

/* Round a hub few vertices find a partner, so those that share their first neighbour pair up, and
 * so do those that have none. */
static void pair_leftovers(const spgi_adjacency *graph, int64_t heaviest, int32_t *leaders,
                           int32_t *waiting)
{
    memset(waiting, 0xFF, ((size_t)graph->count + 1) * sizeof *waiting);
    for (int32_t v = 0; v < graph->count; v++) {
        if (leaders[v] != FREE || 2LL * graph->weights[v] > heaviest)
            continue;
        int32_t *const other =
            &waiting[graph->degrees[v] ? graph->neighbours[graph->starts[v]] : graph->count];
        if (*other != FREE)
            leaders[v] = leaders[*other] = *other;
        *other = *other == FREE ? v : FREE;
    }
}

/* `map` first holds each pair's lower vertex, and has room for a second array behind it. */
int32_t spgi_match_neighbours(const spgi_adjacency *graph, int64_t heaviest, uint64_t *seed,
                              int32_t *map)
{
    memset(map, 0xFF, (size_t)graph->count * sizeof *map);
    int32_t pairs = 0;
    for (int32_t first = 0; first < graph->count; first += WINDOW) {
        const int32_t size = (int32_t)spgi_min(WINDOW, graph->count - first);
        int32_t visits[WINDOW];
        for (int32_t i = 0; i < size; i++) {
            const int32_t j = spgi_draw(seed, i + 1);
            visits[i] = i;
            visits[i] = visits[j];
            visits[j] = first + i;
        }
        for (int32_t i = 0; i < size; i++) {
            const int32_t v = visits[i];
            const int32_t u = map[v] == FREE ? best_partner(graph, v, heaviest, map, seed) : v;
            if (u != v)
                map[u] = map[v] = u < v ? u : v;
            pairs += u != v;
        }
    }
    if (pairs < graph->count / 3)
        pair_leftovers(graph, heaviest, map, map + graph->count);
    int32_t count = 0;
    for (int32_t v = 0; v < graph->count; v++)
        map[v] = map[v] == FREE || map[v] == v ? count++ : map[map[v]];
    return count;
}

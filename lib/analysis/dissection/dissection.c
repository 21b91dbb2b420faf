/* Nested dissection: order both sides of a separator, each in the same way, and then the separator.
 * No fill joins the sides, so they are also eliminated side by side. George (1973). */
#include "analysis/dissection/dissection.h"

#include <stdlib.h>

enum { COPIED_AT_ONCE = 16384, SMALLEST_FORK = 1024 };

typedef struct dissection {
    spgi_job *job;
    const spgi_adjacency *whole;
    atomic_int_least64_t placed;
} dissection;

/* A part's vertices, by their numbers in the whole, lie in the run of the order that it will get.
 */
typedef struct part {
    dissection *all;
    spgi_adjacency graph; /* none for a leaf */
    int32_t *vertices;
    int32_t count;
} part;

typedef struct split {
    const spgi_adjacency *graph;
    const uint8_t *sides;
    const int32_t *places; /* of each vertex in its side */
    part halves[2];
} split;

static spg_status copy_lists(void *user, int64_t begin, int64_t end)
{
    const split *const s = user;
    const spgi_adjacency graph = *s->graph;
    for (int64_t v = begin; v < end; v++) {
        if (s->sides[v] == SPGI_SEPARATOR || !s->halves[s->sides[v]].graph.starts)
            continue;
        const spgi_adjacency *const half = &s->halves[s->sides[v]].graph;
        int32_t *const list = half->neighbours + half->starts[s->places[v]];
        int32_t degree = 0;
        SPGI_FOR_EDGES (&graph, v, k) {
            list[degree] = s->places[graph.neighbours[k]];
            degree += list[degree] >= 0;
        }
        half->degrees[s->places[v]] = degree;
        half->weights[s->places[v]] = graph.weights[v];
    }
    return SPG_OK;
}

/* `places` has room for a second array. A cut that leaves a side empty, as in a clique, is dropped,
 * and the part keeps its order. */
static spg_status divide(const part *whole, const uint8_t *sides, int32_t *places, split *s)
{
    const spgi_adjacency *const graph = &whole->graph;
    int32_t counts[3] = {0};
    int64_t edges[3] = {0};
    for (int32_t v = 0; v < graph->count; v++) {
        counts[sides[v]]++;
        edges[sides[v]] += graph->degrees[v];
    }
    if (counts[0] == 0 || counts[1] == 0)
        return SPG_OK;
    int32_t *const runs[3] = {whole->vertices, whole->vertices + counts[0],
                              whole->vertices + counts[0] + counts[1]};
    for (int32_t side = 0; side < 2; side++) {
        s->halves[side] = (part){whole->all, .vertices = runs[side], .count = counts[side]};
        if (counts[side] > SPGI_LEAF_SIZE)
            SPGI_TRY(spgi_adjacency_new(counts[side], edges[side], false, &s->halves[side].graph));
    }
    const int32_t *const names =
        memcpy(places + graph->count, whole->vertices, (size_t)graph->count * sizeof *names);
    memset(counts, 0, sizeof counts);
    memset(edges, 0, sizeof edges);
    for (int32_t v = 0; v < graph->count; v++) {
        const uint8_t side = sides[v];
        if (side != SPGI_SEPARATOR && s->halves[side].graph.starts)
            s->halves[side].graph.starts[counts[side]] = edges[side];
        places[v] = side == SPGI_SEPARATOR ? -1 : counts[side];
        runs[side][counts[side]++] = names[v];
        edges[side] += graph->degrees[v];
    }
    s->sides = sides;
    s->places = places;
    return spgi_for_ranges(whole->all->job, graph->count, COPIED_AT_ONCE, copy_lists, s);
}

/* The largest separators decide the work, and while they are sought most cores are idle. */
static int32_t tries_for(const part *p)
{
    const int32_t share = p->all->whole->count / p->count;
    return p->count < SMALLEST_FORK ? 1 : share < 3 ? 8 : share < 12 ? 4 : share < 48 ? 2 : 1;
}

static spg_status bisect(const part *p, split *s)
{
    spgi_job *const job = p->all->job;
    SPGI_TRY(spgi_job_report(job, "ordering", (double)p->all->placed / p->all->whole->count));
    int32_t *const places = malloc((size_t)p->count * (2 * sizeof *places + 2));
    if (!places)
        return SPGI_NO_HOST_MEMORY();
    spgi_cut cut = {.sides = (uint8_t *)(places + 2LL * p->count)};
    spg_status status = spgi_find_separator(job, &p->graph, tries_for(p), &cut);
    if (status == SPG_OK)
        status = divide(p, cut.sides, places, s);
    free(places);
    return status;
}

/* It frees each graph but the whole as soon as the halves have theirs. */
static void order_part(void *user, int64_t which)
{
    part *const p = (part *)user + which;
    if (p->count <= SPGI_LEAF_SIZE) {
        spgi_order_leaf(p->all->whole, p->vertices, p->count);
        p->all->placed += p->count;
        return;
    }
    split s = {.graph = &p->graph};
    const spg_status status = bisect(p, &s);
    spgi_job_note(p->all->job, status);
    if (p->graph.starts != p->all->whole->starts)
        spgi_adjacency_free(&p->graph);
    p->all->placed += p->count - s.halves[0].count - s.halves[1].count;
    if (status == SPG_OK && s.halves[0].count > 0)
        spgi_fork_join(p->count < SMALLEST_FORK ? NULL : p->all->job->workers, 2, order_part,
                       s.halves);
    spgi_adjacency_free(&s.halves[0].graph);
    spgi_adjacency_free(&s.halves[1].graph);
}

spg_status spgi_dissect(spgi_job *job, const spgi_adjacency *graph, int32_t *order)
{
    for (int32_t v = 0; v < graph->count; v++)
        order[v] = v;
    order_part(&(part){&(dissection){.job = job, .whole = graph}, *graph, order, graph->count}, 0);
    return spgi_job_check(job);
}

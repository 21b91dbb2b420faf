/* An order P that keeps the factor of P·A·Pᵀ sparse. The graph is made smaller first: a vertex with
 * one neighbour goes first and a dense one last, and partners become one vertex, as do rows of
 * equal pattern (Ashcraft, 1995). */
#include "analysis/ordering.h"

#include "analysis/dissection/dissection.h"

#include <math.h>

/* What becomes of a vertex that the ordering does not see. */
enum { UNDECIDED = -1, PENDANT = -2, DENSE = -3, LAST = -4 };

enum { HASHED_AT_ONCE = 8192 };

/* Minimum degree runs on one core, so it is tried only on small graphs, and on those with hubs,
 * which have no small separators. */
enum { SMALL_EDGES = 300000, HUB_RATIO = 20 };

typedef struct reduction {
    spgi_job *job;
    const spgi_adjacency *graph;
    const spgi_order_request *request;
    uint64_t *hashes;
    int32_t *map;  /* to the quotient, or one of the above */
    int32_t *next; /* of the vertices that share a number there; −1 after the last */
    int32_t *first;
    spgi_adjacency quotient;
} reduction;

static int32_t partner_of(const spgi_order_request *request, int32_t v)
{
    return request->partners ? request->partners[v] : v;
}

static uint64_t mixed(int64_t v)
{
    const uint64_t product = (uint64_t)(v + 1) * 0x9E3779B97F4A7C15U;
    return product ^ product >> 29;
}

/* Two rows that collide by chance would only be ordered together. */
static spg_status hash_rows(void *user, int64_t begin, int64_t end)
{
    const reduction *const r = user;
    for (int64_t v = begin; v < end; v++) {
        uint64_t hash = mixed(v);
        SPGI_FOR_EDGES (r->graph, v, k)
            hash += mixed(r->graph->neighbours[k]);
        r->hashes[v] = hash;
    }
    return SPG_OK;
}

static int32_t classify(const reduction *r, int32_t v, int32_t dense, int32_t fresh)
{
    const spgi_adjacency *const graph = r->graph;
    const int32_t partner = partner_of(r->request, v);
    if (spgi_max(graph->degrees[v], graph->degrees[partner]) > dense)
        return DENSE;
    if (partner != v)
        return partner < v ? r->map[partner] : fresh;
    if (graph->degrees[v] <= 1)
        return PENDANT;
    SPGI_FOR_EDGES (graph, v, k) {
        const int32_t u = graph->neighbours[k];
        if (u < v && r->hashes[u] == r->hashes[v] && r->map[u] >= 0)
            return r->map[u];
    }
    return fresh;
}

static spg_status reduce(reduction *r)
{
    const int32_t n = r->graph->count;
    r->hashes = spgi_arena_take(r->job->arena, n, sizeof *r->hashes);
    r->map = spgi_job_ints(r->job, 3LL * n);
    if (!r->hashes || !r->map)
        return SPG_ERROR_OUT_OF_MEMORY;
    memset(r->map, 0xFF, 3 * (size_t)n * sizeof *r->map);
    r->first = r->map + n;
    r->next = r->first + n;
    SPGI_TRY(spgi_for_ranges(r->job, n, HASHED_AT_ONCE, hash_rows, r));
    for (int32_t i = 0; i < r->request->last_count; i++)
        r->map[r->request->last[i]] = LAST;
    const int32_t dense = (int32_t)(16 + 10 * sqrt(n));
    int32_t count = 0;
    for (int32_t v = 0; v < n; v++) {
        r->map[v] = r->map[v] == LAST ? LAST : classify(r, v, dense, count);
        count += r->map[v] == count;
    }
    spgi_arena_give(r->job->arena, r->hashes);
    for (int32_t v = n - 1; v >= 0; v--)
        if (r->map[v] >= 0) {
            r->next[v] = r->first[r->map[v]];
            r->first[r->map[v]] = v;
        }
    r->quotient = *r->graph;
    return count == n ? SPG_OK : spgi_contract(r->job, r->graph, r->map, count, &r->quotient);
}

/* Moves the earlier of two partners up to the later, and the last vertices to the end. */
static spg_status finish(spgi_job *job, const spgi_adjacency *graph,
                         const spgi_order_request *request, const int32_t *draft, spgi_etree *tree)
{
    enum { WAITING = 1, PLACED };
    int32_t *const order = spgi_job_ints(job, graph->count);
    uint8_t *const states = spgi_arena_take(job->arena, graph->count, 1);
    if (!order || !states)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t i = 0; i < request->last_count; i++)
        states[order[graph->count - request->last_count + i] = request->last[i]] = PLACED;
    for (int32_t i = 0, count = 0; i < graph->count; i++) {
        const int32_t v = draft ? draft[i] : i;
        const int32_t partner = partner_of(request, v);
        if (states[v] == PLACED)
            continue;
        states[v] = WAITING;
        if (partner != v && states[partner] == WAITING)
            order[count++] = partner;
        if (states[partner] == WAITING)
            order[count++] = v;
    }
    return spgi_elimination_tree(job, graph, order, tree);
}

static spg_status order_reduced(const reduction *r, spg_ordering ordering, spgi_etree *tree)
{
    const int32_t n = r->graph->count;
    int32_t *const draft = spgi_job_ints(r->job, n + (int64_t)r->quotient.count);
    if (!draft)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY((ordering == SPG_ORDERING_AMD     ? spgi_order_by_amd
              : ordering == SPG_ORDERING_METIS ? spgi_order_by_metis
                                               : spgi_dissect)(r->job, &r->quotient, draft + n));
    int32_t count = 0;
    for (int32_t v = 0; v < n; v++)
        if (r->map[v] == PENDANT)
            draft[count++] = v;
    for (int32_t i = 0; i < r->quotient.count; i++)
        for (int32_t v = r->first[draft[n + i]]; v >= 0; v = r->next[v])
            draft[count++] = v;
    for (int32_t v = 0; v < n; v++)
        if (r->map[v] <= DENSE)
            draft[count++] = v;
    return finish(r->job, r->graph, r->request, draft, tree);
}

static bool is_worth_trying_amd(const spgi_adjacency *graph)
{
#if HAVE_SUITESPARSE
    const int64_t edges = spgi_total_degree(graph);
    int64_t largest = 0;
    for (int32_t v = 0; v < graph->count; v++)
        largest = spgi_max(largest, graph->degrees[v]);
    return edges <= SMALL_EDGES || largest * graph->count > HUB_RATIO * edges;
#else
    (void)graph;
    return false;
#endif
}

/* In flops of a GPU: an entry's traffic costs about 500, and the wait for a column a million. */
static double predicted_work(const spgi_etree *tree)
{
    return tree->flops + 500 * (double)tree->nnz + 1e6 * tree->height;
}

typedef struct contest {
    const reduction *reduced;
    spgi_etree trees[2];
} contest;

static const spg_ordering contenders[2] = {SPG_ORDERING_DISSECTION, SPG_ORDERING_AMD};

static spg_status contend(void *user, int64_t i, int64_t end)
{
    (void)end;
    contest *const both = user;
    return order_reduced(both->reduced, contenders[i], &both->trees[i]);
}

static spg_status choose(const reduction *r, spgi_etree *tree, spg_ordering *used)
{
    contest both = {.reduced = r};
    const int64_t count = 1 + is_worth_trying_amd(&r->quotient);
    SPGI_TRY(spgi_for_ranges(r->job, count, 1, contend, &both));
    const bool amd = count == 2 && predicted_work(&both.trees[1]) <= predicted_work(&both.trees[0]);
    *tree = both.trees[amd];
    *used = contenders[amd];
    return SPG_OK;
}

spg_status spgi_order(spgi_job *job, const spgi_adjacency *graph, const spgi_order_request *request,
                      spgi_etree *tree, spg_ordering *used)
{
    SPGI_TRY(spgi_job_report(job, "ordering", 0));
    *used = request->given ? SPG_ORDERING_NATURAL : request->ordering;
    if (*used == SPG_ORDERING_NATURAL)
        return finish(job, graph, request, request->given, tree);
    reduction r = {job, graph, .request = request};
    SPGI_TRY(reduce(&r));
    const spg_status status =
        *used == SPG_ORDERING_AUTO ? choose(&r, tree, used) : order_reduced(&r, *used, tree);
    if (r.quotient.starts != graph->starts)
        spgi_adjacency_free(&r.quotient);
    return status;
}

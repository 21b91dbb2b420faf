#include "analysis/adjacency.h"

#include "os/os.h"

#include <stdlib.h>

enum { CONTRACTED_AT_ONCE = 4096 };

spg_status spgi_adjacency_new(int32_t count, int64_t edges, bool has_edge_weights,
                              spgi_adjacency *graph)
{
    const size_t bytes =
        (size_t)(4LL * count + (1 + has_edge_weights) * edges + 2) * sizeof(int32_t);
    int64_t *const starts = malloc(bytes);
    if (!starts)
        return SPGI_NO_HOST_MEMORY();
    spgi_prefer_large_pages(starts, bytes);
    int32_t *const ints = (int32_t *)(starts + count);
    *graph = (spgi_adjacency){count,
                              starts,
                              ints,
                              ints + count,
                              ints + 2LL * count,
                              has_edge_weights ? ints + 2LL * count + edges : NULL};
    return SPG_OK;
}

void spgi_adjacency_free(spgi_adjacency *graph)
{
    free(graph->starts);
    graph->starts = NULL;
}

static int64_t sum_of(const int32_t *numbers, int32_t count)
{
    int64_t sum = 0;
    for (int32_t i = 0; i < count; i++)
        sum += numbers[i];
    return sum;
}

int64_t spgi_total_degree(const spgi_adjacency *graph)
{
    return sum_of(graph->degrees, graph->count);
}

int64_t spgi_total_weight(const spgi_adjacency *graph)
{
    return sum_of(graph->weights, graph->count);
}

typedef struct contraction {
    const spgi_adjacency *graph;
    const int32_t *map;
    const int32_t *first, *next; /* the members of each new vertex, as lists that end with -1 */
    spgi_adjacency quotient;     /* its degrees are upper bounds, until its lists are made */
} contraction;

/* `table` is a hash set of places in the list, and an entry below `begin` is a free one. That needs
 * no clearing between lists. Returns where the list ends. */
static int64_t merge_lists(const contraction *job, int32_t vertex, int64_t begin, int64_t *table,
                           uint32_t mask)
{
    const spgi_adjacency graph = *job->graph;
    const int32_t *const map = job->map;
    int32_t *restrict const neighbours = job->quotient.neighbours;
    int32_t *restrict const weights = job->quotient.edge_weights;
    int64_t end = begin;
    for (int32_t v = job->first[vertex]; v >= 0; v = job->next[v])
        SPGI_FOR_EDGES (&graph, v, k) {
            const int32_t u = map[graph.neighbours[k]];
            const int32_t weight = graph.edge_weights ? graph.edge_weights[k] : 1;
            if (u == vertex || u < 0)
                continue;
            uint32_t slot = (uint32_t)u & mask;
            while (table[slot] >= begin && neighbours[table[slot]] != u)
                slot = (slot + 40503) & mask;
            if (table[slot] >= begin) {
                weights[table[slot]] =
                    (int32_t)spgi_min(INT32_MAX, (int64_t)weights[table[slot]] + weight);
            } else {
                table[slot] = end;
                neighbours[end] = u;
                weights[end++] = weight;
            }
        }
    return end;
}

static spg_status contract_range(void *user, int64_t begin, int64_t end)
{
    const contraction *const job = user;
    const spgi_adjacency *const quotient = &job->quotient;
    int64_t longest = 1024;
    for (int64_t c = begin; c < end; c++)
        longest = spgi_max(longest, quotient->degrees[c]);
    const int32_t bits = spgi_bits_below(spgi_min(2 * longest, quotient->count));
    int64_t *const table = malloc(sizeof *table << bits);
    if (!table)
        return SPGI_NO_HOST_MEMORY();
    memset(table, 0xFF, sizeof *table << bits);
    for (int64_t c = begin, at = quotient->starts[begin]; c < end; c++) {
        quotient->starts[c] = at;
        at = merge_lists(job, (int32_t)c, at, table, (1U << bits) - 1);
        quotient->degrees[c] = (int32_t)(at - quotient->starts[c]);
    }
    free(table);
    return SPG_OK;
}

static spg_status fill_quotient(spgi_job *job, contraction *work, int32_t *first, int32_t *next)
{
    const spgi_adjacency *const graph = work->graph;
    const spgi_adjacency *const quotient = &work->quotient;
    memset(first, 0xFF, (size_t)quotient->count * sizeof *first);
    memset(quotient->starts, 0, (size_t)quotient->count * sizeof *quotient->starts);
    memset(quotient->weights, 0, (size_t)quotient->count * sizeof *quotient->weights);
    for (int32_t v = graph->count - 1; v >= 0; v--) {
        const int32_t c = work->map[v];
        if (c < 0)
            continue;
        next[v] = first[c];
        first[c] = v;
        quotient->starts[c] += graph->degrees[v];
        quotient->weights[c] += graph->weights[v];
    }
    for (int64_t c = 0, at = 0; c < quotient->count; c++) {
        quotient->degrees[c] = (int32_t)spgi_min(quotient->starts[c], quotient->count);
        quotient->starts[c] = at;
        at += quotient->degrees[c];
    }
    return spgi_for_ranges(job, quotient->count, CONTRACTED_AT_ONCE, contract_range, work);
}

spg_status spgi_contract(spgi_job *job, const spgi_adjacency *graph, const int32_t *map,
                         int32_t count, spgi_adjacency *quotient)
{
    int32_t *const lists = malloc(((size_t)count + (size_t)graph->count + 1) * sizeof *lists);
    if (!lists)
        return SPGI_NO_HOST_MEMORY();
    contraction work = {graph, map, lists, .next = lists + count};
    spg_status status = spgi_adjacency_new(count, spgi_total_degree(graph), true, &work.quotient);
    if (status == SPG_OK)
        status = fill_quotient(job, &work, lists, lists + count);
    free(lists);
    if (status == SPG_OK)
        *quotient = work.quotient;
    else
        spgi_adjacency_free(&work.quotient);
    return status;
}

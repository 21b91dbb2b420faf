/* Orders from the libraries that the build has: approximate minimum degree, by Amestoy, Davis and
 * Duff (1996), and the nested dissection of METIS, by Karypis and Kumar (1998). */
#include "analysis/ordering.h"

#include "os/os.h"

#if HAVE_SUITESPARSE

#include <suitesparse/amd.h>

spg_status spgi_order_by_amd(spgi_job *job, const spgi_adjacency *graph, int32_t *order)
{
    const int64_t n = graph->count;
    int64_t *const starts = spgi_arena_indices(job->arena, 2 * n + 1 + spgi_total_degree(graph));
    if (!starts)
        return SPG_ERROR_OUT_OF_MEMORY;
    int64_t *const found = starts + n + 1;
    int64_t *const neighbours = found + n;
    for (int64_t v = 0, count = 0; v < n; starts[++v] = count)
        SPGI_FOR_EDGES (graph, v, k)
            neighbours[count++] = graph->neighbours[k];
    /* The graph is valid, so only memory can fail. */
    if (amd_l_order(n, starts, neighbours, found, NULL, NULL) < AMD_OK)
        return SPGI_NO_HOST_MEMORY();
    for (int64_t i = 0; i < n; i++)
        order[i] = (int32_t)found[i];
    spgi_arena_give(job->arena, starts);
    return SPG_OK;
}

#else

spg_status spgi_order_by_amd(spgi_job *job, const spgi_adjacency *graph, int32_t *order)
{
    (void)job, (void)graph, (void)order;
    return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                     "the AMD ordering needs SuiteSparse, which this build lacks: install "
                     "libsuitesparse-dev and configure --with-suitesparse");
}

#endif

#if HAVE_METIS

#include <metis.h>

/* METIS changes signal handlers and the state of rand(), so calls take turns. */
static spgi_mutex metis_lock = SPGI_MUTEX_INIT;

spg_status spgi_order_by_metis(spgi_job *job, const spgi_adjacency *graph, int32_t *order)
{
    const int64_t edges = spgi_total_degree(graph);
    if (edges > IDX_MAX)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "the matrix is too large for this build of METIS");
    idx_t n = graph->count;
    idx_t *const starts = spgi_arena_take(job->arena, 4LL * n + 1 + edges, sizeof *starts);
    if (!starts)
        return SPG_ERROR_OUT_OF_MEMORY;
    idx_t *const weights = starts + n + 1;
    idx_t *const found = weights + n;
    idx_t *const neighbours = found + 2LL * n;
    for (idx_t v = 0, count = 0; v < n; starts[++v] = count) {
        weights[v] = graph->weights[v];
        SPGI_FOR_EDGES (graph, v, k)
            neighbours[count++] = graph->neighbours[k];
    }
    spgi_mutex_lock(&metis_lock);
    const int result =
        n ? METIS_NodeND(&n, starts, neighbours, weights, NULL, found, found + n) : METIS_OK;
    spgi_mutex_unlock(&metis_lock);
    if (result != METIS_OK)
        return result == METIS_ERROR_MEMORY
                   ? SPGI_NO_HOST_MEMORY()
                   : SPGI_FAIL(SPG_ERROR_BACKEND, "METIS failed with status %d", result);
    for (idx_t i = 0; i < n; i++)
        order[i] = (int32_t)found[i];
    return SPG_OK;
}

#else

spg_status spgi_order_by_metis(spgi_job *job, const spgi_adjacency *graph, int32_t *order)
{
    (void)job, (void)graph, (void)order;
    return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "this build lacks METIS: install libmetis-dev and "
                                            "configure --with-metis");
}

#endif

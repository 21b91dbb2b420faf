/* Orders P that keep the Cholesky factor of P·A·Pᵀ sparse, from the libraries that the build has:
 * approximate minimum degree, by Amestoy, Davis and Duff (1996), and multilevel nested dissection,
 * by Karypis and Kumar (1998). */
#include "analysis/ordering.h"

#include "os/os.h"

#if HAVE_SUITESPARSE

#include <suitesparse/amd.h>

static spg_status order_by_amd(const spgi_graph *graph, int64_t *order)
{
    /* The graph is valid, so only memory can fail. */
    return amd_l_order(graph->rows, graph->starts, graph->cols, order, NULL, NULL) >= AMD_OK
               ? SPG_OK
               : SPGI_NO_HOST_MEMORY();
}

#endif

#if HAVE_METIS

#include <metis.h>

/* METIS changes signal handlers and the state of rand(), so calls take turns. */
static spgi_mutex metis_lock = SPGI_MUTEX_INIT;

static spg_status order_by_metis(const spgi_graph *graph, int64_t *order)
{
    if (spgi_graph_nnz(graph) > IDX_MAX)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "the matrix is too large for this build of METIS");
    idx_t rows = (idx_t)graph->rows;
    idx_t *const starts = spgi_arena_take(graph->arena, graph->rows + 1, sizeof *starts);
    idx_t *const neighbours =
        spgi_arena_take(graph->arena, spgi_graph_nnz(graph), sizeof *neighbours);
    idx_t *const orders = spgi_arena_take(graph->arena, 2 * graph->rows, sizeof *orders);
    if (!starts || !neighbours || !orders)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (idx_t row = 0, count = 0; row < rows; row++) {
        for (int64_t k = graph->starts[row]; k < graph->starts[row + 1]; k++)
            if (graph->cols[k] != row)
                neighbours[count++] = (idx_t)graph->cols[k];
        starts[row + 1] = count;
    }
    spgi_mutex_lock(&metis_lock);
    const int result = METIS_NodeND(&rows, starts, neighbours, NULL, NULL, orders, orders + rows);
    spgi_mutex_unlock(&metis_lock);
    if (result != METIS_OK)
        return result == METIS_ERROR_MEMORY
                   ? SPGI_NO_HOST_MEMORY()
                   : SPGI_FAIL(SPG_ERROR_BACKEND, "METIS failed with status %d", result);
    for (int64_t i = 0; i < rows; i++)
        order[i] = orders[i];
    return SPG_OK;
}

#endif

spg_status spgi_order(spg_ordering ordering, const spgi_graph *graph, int64_t *order)
{
    if (ordering == SPG_ORDERING_NATURAL) {
        for (int64_t i = 0; i < graph->rows; i++)
            order[i] = i;
        return SPG_OK;
    }
    if (ordering == SPG_ORDERING_METIS)
#if HAVE_METIS
        return order_by_metis(graph, order);
#else
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "this build lacks METIS: install libmetis-dev and "
                                                "configure --with-metis");
#endif
#if HAVE_SUITESPARSE
    return order_by_amd(graph, order);
#else
    return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                     "the AMD ordering needs SuiteSparse, which this build lacks: install "
                     "libsuitesparse-dev and configure --with-suitesparse");
#endif
}

#include "analysis/rows.h"

enum { ROWS_AT_ONCE = 4096 };

typedef struct copy {
    const spgi_host_rows *rows;
    const spgi_adjacency *graph;
    atomic_bool lopsided;
} copy;

int64_t spgi_find_entry(const spgi_host_rows *rows, int32_t row, int64_t col)
{
    int64_t at = rows->starts[row];
    int64_t count = rows->starts[row + 1] - at;
    for (; count > 1; count -= count / 2)
        at += rows->cols[at + count / 2] <= col ? count / 2 : 0;
    return count == 1 && rows->cols[at] == col ? at : -1;
}

static spg_status copy_if_mirrored(void *user, int64_t begin, int64_t end)
{
    copy *const job = user;
    const spgi_host_rows *const rows = job->rows;
    for (int64_t row = begin; row < end && !job->lopsided; row++) {
        int64_t at = job->graph->starts[row] = rows->starts[row];
        for (int64_t k = at; k < rows->starts[row + 1]; k++) {
            if (rows->cols[k] == row)
                continue;
            job->graph->neighbours[at++] = rows->cols[k];
            if (spgi_find_entry(rows, rows->cols[k], row) < 0)
                job->lopsided = true;
        }
        job->graph->degrees[row] = (int32_t)(at - rows->starts[row]);
        job->graph->weights[row] = 1;
    }
    return SPG_OK;
}

/* Lists each entry under both of its ends, so an edge may come twice. */
static void list_both_ways(const spgi_host_rows *rows, const int32_t *vertex_of_col,
                           const spgi_adjacency *graph)
{
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int64_t v = 0, at = 0; v < rows->count; v++) {
            graph->starts[v] = at;
            at += pass ? graph->degrees[v] : 0;
            graph->degrees[v] = 0;
            graph->weights[v] = 1;
        }
        for (int32_t v = 0; v < rows->count; v++)
            for (int64_t k = rows->starts[v]; k < rows->starts[v + 1]; k++) {
                const int32_t u = vertex_of_col ? vertex_of_col[rows->cols[k]] : rows->cols[k];
                if (u != v && pass) {
                    graph->neighbours[graph->starts[v] + graph->degrees[v]] = u;
                    graph->neighbours[graph->starts[u] + graph->degrees[u]] = v;
                }
                graph->degrees[v] += u != v;
                graph->degrees[u] += u != v;
            }
    }
}

static spg_status merge_both_ways(spgi_job *job, const spgi_host_rows *rows,
                                  const int32_t *vertex_of_col, spgi_adjacency *graph,
                                  double *symmetry)
{
    int32_t *const same = spgi_job_ints(job, rows->count);
    if (!same)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t v = 0; v < rows->count; v++)
        same[v] = v;
    spgi_adjacency doubled;
    SPGI_TRY(spgi_adjacency_new(rows->count, 2 * rows->starts[rows->count], false, &doubled));
    list_both_ways(rows, vertex_of_col, &doubled);
    const int64_t listed = spgi_total_degree(&doubled);
    const spg_status status = spgi_contract(job, &doubled, same, rows->count, graph);
    spgi_adjacency_free(&doubled);
    SPGI_TRY(status);
    graph->edge_weights = NULL;
    *symmetry = listed ? (double)listed / (double)spgi_total_degree(graph) - 1 : 1;
    return SPG_OK;
}

spg_status spgi_symmetrise(spgi_job *job, const spgi_host_rows *rows, const int32_t *vertex_of_col,
                           spgi_adjacency *graph, double *symmetry)
{
    copy work = {rows, graph, false};
    for (int32_t col = 0; vertex_of_col && col < rows->count && !work.lopsided; col++)
        work.lopsided = vertex_of_col[col] != col;
    SPGI_TRY(spgi_adjacency_new(rows->count, rows->starts[rows->count], false, graph));
    SPGI_TRY(spgi_for_ranges(job, rows->count, ROWS_AT_ONCE, copy_if_mirrored, &work));
    *symmetry = 1;
    if (!work.lopsided)
        return SPG_OK;
    spgi_adjacency_free(graph);
    return merge_both_ways(job, rows, vertex_of_col, graph, symmetry);
}

/* Matching, ordering, supernodes, fronts and steps, in turn. A vertex is a stored row, together
 * with the column that is its pivot. */
#include "analysis/direct.h"

#include <math.h>

enum { LOGS_AT_ONCE = 65536 };

/* The updates may take this share of the panels' memory. */
#define UPDATE_SHARE 0.45

typedef struct work {
    spgi_job *job;
    const spgi_analysis_request *request;
    spgi_analysis *result;
    float *logs;
    spgi_matching matching; /* all NULL unless it permutes the columns */
    int32_t *partners;
    spgi_adjacency graph;
} work;

static spg_status take_logs(void *user, int64_t begin, int64_t end)
{
    const work *const w = user;
    for (int64_t k = begin; k < end; k++) {
        const spgi_complex entry = spgi_get_value(w->request->values, w->request->value_type, k);
        w->logs[k] = (float)log2(fmax(fabs(entry.real), fabs(entry.imag)));
    }
    return SPG_OK;
}

static spg_status choose_pivots(work *w)
{
    const spgi_host_rows *const rows = &w->request->rows;
    const int64_t n = rows->count;
    w->logs = spgi_arena_take(w->job->arena, rows->starts[n], sizeof *w->logs);
    bool *const left_out = spgi_arena_take(w->job->arena, n, sizeof *left_out);
    int32_t *const exponents = w->result->exponents = spgi_job_ints(w->job, 2 * n);
    if (!w->logs || !left_out || !exponents)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t i = 0; i < w->request->last_count; i++)
        left_out[w->request->last[i]] = true;
    spgi_matching matching;
    SPGI_TRY(spgi_for_ranges(w->job, rows->starts[n], LOGS_AT_ONCE, take_logs, w));
    SPGI_TRY(
        spgi_match(w->job, rows, w->logs, w->request->last_count ? left_out : NULL, &matching));
    w->result->unmatched_row = matching.unmatched_row;
    if (matching.unmatched_row >= 0)
        return SPG_OK;
    /* Pairs serve LU too, and unlike a permutation of the columns they keep the pattern symmetric.
     */
    if (w->request->symmetric || spgi_sizes_are_symmetric(rows, w->logs))
        SPGI_TRY(spgi_pair_rows(w->job, rows, w->logs, &matching, &w->partners));
    else
        w->matching = matching;
    for (int64_t i = 0; i < n; i++) {
        exponents[i] = (int32_t)floor(matching.row_logs[i] + 0.5);
        exponents[n + i] = (int32_t)floor(matching.col_logs[i] + 0.5);
    }
    return SPG_OK;
}

/* NULL for no list, and without memory. */
static int32_t *vertices_of(const work *w, const int64_t *list, int64_t count)
{
    const int32_t *const row_of_col = w->request->follows_rows ? NULL : w->matching.row_of_col;
    int32_t *const vertices = list ? spgi_job_ints(w->job, count) : NULL;
    for (int64_t i = 0; vertices && i < count; i++)
        vertices[i] = row_of_col ? row_of_col[list[i]] : (int32_t)list[i];
    return vertices;
}

static spg_status find_fronts(work *w)
{
    const spgi_analysis_request *const request = w->request;
    spgi_analysis *const result = w->result;
    const int32_t n = request->rows.count;
    const spgi_order_request order = {
        request->ordering, vertices_of(w, request->permutation, n), w->partners,
        vertices_of(w, request->last, request->last_count), request->last_count};
    if ((request->permutation && !order.given) || (request->last && !order.last))
        return SPG_ERROR_OUT_OF_MEMORY;
    spgi_etree tree;
    spgi_supernodes supernodes;
    SPGI_TRY(spgi_symmetrise(w->job, &request->rows, w->matching.row_of_col, &w->graph,
                             &result->symmetry));
    SPGI_TRY(spgi_order(w->job, &w->graph, &order, &tree, &result->ordering));
    result->nnz = tree.nnz;
    result->flops = tree.flops;
    SPGI_TRY(spgi_job_report(w->job, "symbolic factorisation", 0));
    SPGI_TRY(spgi_find_supernodes(w->job, n, &tree, &order, &supernodes));
    return spgi_build_fronts(w->job, &w->graph, &supernodes, &result->tree);
}

static spg_status list_orders(const work *w)
{
    spgi_analysis *const result = w->result;
    const int64_t n = result->tree.n;
    result->orders = result->tree.order;
    result->turns = result->tree.columns;
    if (w->request->symmetric)
        return SPG_OK;
    result->orders = spgi_job_ints(w->job, 4 * n);
    if (!result->orders)
        return SPG_ERROR_OUT_OF_MEMORY;
    result->turns = result->orders + 2 * n;
    for (int32_t turn = 0; turn < n; turn++) {
        const int32_t row = result->orders[turn] = result->tree.order[turn];
        const int32_t col = result->orders[n + turn] =
            w->partners ? row : w->matching.col_of_row[row];
        result->turns[row] = result->turns[n + col] = turn;
    }
    return SPG_OK;
}

static spg_status analyse(work *w)
{
    const spgi_analysis_request *const request = w->request;
    spgi_analysis *const result = w->result;
    const spgi_front_tree *const tree = &result->tree;
    SPGI_TRY(request->values ? choose_pivots(w) : SPG_OK);
    if (result->unmatched_row >= 0)
        return SPG_OK;
    SPGI_TRY(find_fronts(w));
    SPGI_TRY(list_orders(w));
    SPGI_TRY(spgi_job_report(w->job, "symbolic factorisation", 0.5));
    const int32_t sides = request->symmetric ? 1 : 2;
    const int64_t budget = spgi_max(request->least_budget,
                                    (int64_t)(UPDATE_SHARE * sides * (double)tree->panel_count));
    spgi_batches batches;
    SPGI_TRY(spgi_make_batches(w->job, tree, sides, budget, &batches));
    result->update_count = batches.update_count;
    result->unfactored = request->last_count ? tree->front_of[tree->n - 1] : -1;
    SPGI_TRY(spgi_plan_factorisation(w->job, tree, &batches, request->shape, result->unfactored,
                                     &result->plan));
    return spgi_plan_solve(w->job, tree, request->shape, result->unfactored, &result->plan);
}

spg_status spgi_analyse_fronts(spgi_job *job, const spgi_analysis_request *request,
                               spgi_analysis *result)
{
    *result = (spgi_analysis){.unmatched_row = -1};
    work w = {job, request, .result = result};
    spgi_job_start(job, request->rows.starts[request->rows.count]);
    const spg_status status = analyse(&w);
    spgi_job_stop(job);
    spgi_adjacency_free(&w.graph);
    return status;
}

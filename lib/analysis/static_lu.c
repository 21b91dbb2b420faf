/* Static pivoting (Li and Demmel, 1998): a matching puts large entries on the diagonal, and an
 * ordering of that matrix's graph keeps the fill low. Row i of the factor then has the columns that
 * row i of A reaches through the earlier rows of U (Rose and Tarjan, 1978). */
#include "analysis/static_lu.h"

#include "analysis/matching.h"
#include "analysis/ordering.h"

#include <stdlib.h>

/* Sorts the columns by their height in the tree, which changes no fill. A tape keeps the order of
 * the updates of an entry, and in this one they come as they are ready. */
static spg_status order_by_height(const spgi_job *job, const spgi_etree *tree, int32_t n,
                                  int32_t *order)
{
    int32_t *const heights = spgi_job_ints(job, n + 1LL);
    int32_t *const starts = spgi_job_ints(job, n + 1LL);
    if (!heights || !starts)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t j = 0; j < n; j++) {
        heights[tree->parents[j]] = (int32_t)spgi_max(heights[tree->parents[j]], heights[j] + 1);
        starts[heights[j] + 1]++;
    }
    for (int32_t height = 0; height < n; height++)
        starts[height + 1] += starts[height];
    for (int32_t j = 0; j < n; j++)
        order[starts[heights[j]]++] = tree->order[j];
    return SPG_OK;
}

static spg_status choose_pivots(spgi_job *job, const spgi_static_request *request,
                                spgi_static_lu *lu)
{
    const int32_t n = request->rows.count;
    spgi_matching matching = {.unmatched_row = -1};
    SPGI_TRY(request->logs ? spgi_match(job, &request->rows, request->logs, NULL, &matching)
                           : SPG_OK);
    if (matching.unmatched_row >= 0)
        return SPGI_FAIL(SPG_ERROR_SINGULAR,
                         "row %d: the matrix is singular, since its nonzeros leave this one no "
                         "pivot; give typical values, or set diagonal_pivots",
                         (int)matching.unmatched_row);
    spgi_adjacency graph = {0};
    spgi_etree tree;
    spg_ordering used;
    double symmetry;
    spg_status status =
        spgi_symmetrise(job, &request->rows, matching.row_of_col, &graph, &symmetry);
    if (status == SPG_OK)
        status = spgi_order(job, &graph, &(spgi_order_request){.ordering = request->ordering},
                            &tree, &used);
    spgi_adjacency_free(&graph);
    SPGI_TRY(status);
    SPGI_TRY(order_by_height(job, &tree, n, lu->row_order));
    for (int32_t p = 0; p < n; p++) {
        lu->col_order[p] = request->logs ? matching.col_of_row[lu->row_order[p]] : lu->row_order[p];
        lu->turn_of_col[lu->col_order[p]] = p;
    }
    return SPG_OK;
}

typedef struct filling {
    int64_t *starts, *upper;
    int32_t *cols;
    int32_t *seen_in; /* one more than the last row that had each column */
    int64_t count, operations;
} filling;

static void reach(filling *f, int32_t row, int32_t col)
{
    if (col != row && f->seen_in[col] != row + 1)
        f->cols[f->count++] = col;
    f->seen_in[col] = row + 1;
}

static int ascending(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void fill_row(filling *f, const spgi_host_rows *A, const spgi_static_lu *lu, int32_t i)
{
    for (int64_t k = A->starts[lu->row_order[i]]; k < A->starts[lu->row_order[i] + 1]; k++)
        reach(f, i, lu->turn_of_col[A->cols[k]]);
    f->upper[i] = f->starts[i];
    for (int64_t k = f->starts[i]; k < f->count; k++) {
        const int32_t pivot = f->cols[k];
        if (pivot > i)
            continue;
        for (int64_t u = f->upper[pivot]; u < f->starts[pivot + 1]; u++)
            reach(f, i, f->cols[u]);
        f->operations += f->starts[pivot + 1] - f->upper[pivot];
        f->upper[i]++;
    }
    qsort(f->cols + f->starts[i], (size_t)(f->count - f->starts[i]), sizeof *f->cols, ascending);
    f->starts[i + 1] = f->count;
}

static spg_status find_fill(const spgi_job *job, const spgi_static_request *request,
                            spgi_static_lu *lu)
{
    const int32_t n = request->rows.count;
    filling f = {spgi_arena_indices(job->arena, n + 1LL), spgi_arena_indices(job->arena, n),
                 spgi_job_ints(job, spgi_min((int64_t)n * n, request->most_entries + n)),
                 .seen_in = spgi_job_ints(job, n)};
    if (!f.starts || !f.upper || !f.cols || !f.seen_in)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t i = 0; i < n; i++) {
        fill_row(&f, &request->rows, lu, i);
        if (f.count + n > request->most_entries || f.operations > request->most_operations)
            return SPGI_FAIL(SPG_ERROR_OVERFLOW,
                             "the factor is too large for one group, with over %" PRId64
                             " entries or %" PRId64 " operations: use spg_factor_create",
                             request->most_entries, request->most_operations);
    }
    lu->factor = (spgi_host_rows){n, f.starts, f.cols};
    lu->upper = f.upper;
    return SPG_OK;
}

spg_status spgi_analyse_static_lu(spgi_job *job, const spgi_static_request *request,
                                  spgi_static_lu *lu)
{
    const int64_t n = request->rows.count;
    int32_t *const orders = spgi_job_ints(job, 3 * n);
    if (!orders)
        return SPG_ERROR_OUT_OF_MEMORY;
    *lu = (spgi_static_lu){orders, orders + n, .turn_of_col = orders + 2 * n};
    SPGI_TRY(choose_pivots(job, request, lu));
    return find_fill(job, request, lu);
}

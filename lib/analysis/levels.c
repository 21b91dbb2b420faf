/* Level scheduling: level(i) = 1 + max {level(j) : i needs j}. Anderson and Saad (1989). */
#include "analysis/levels.h"

/* A row's entries are walked from its far end to the diagonal: in the order they become known. */
static int64_t far_end(const spgi_graph *graph, bool lower, int64_t row)
{
    return lower ? graph->starts[row] : graph->starts[row + 1] - 1;
}

static spg_status copy_in_order(const spgi_graph *graph, bool lower, spgi_triangle_levels *levels)
{
    spgi_graph *const copy = &levels->entries;
    int64_t *const slot_of = spgi_arena_indices(graph->arena, graph->rows);
    levels->pivots = spgi_arena_indices(graph->arena, graph->rows);
    if (!slot_of || !levels->pivots)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t slot = 0, count = 0; slot < graph->rows; slot++) {
        const int64_t row = levels->slots.order[slot];
        int64_t k = far_end(graph, lower, row);
        for (; graph->cols[k] != row; k += lower ? 1 : -1) {
            copy->cols[count] = slot_of[graph->cols[k]];
            copy->sources[count++] = graph->sources[k] - 1;
        }
        slot_of[row] = slot;
        levels->pivots[slot] = graph->sources[k] - 1;
        copy->starts[slot + 1] = count;
    }
    return SPG_OK;
}

spg_status spgi_level_triangle(const spgi_graph *graph, bool lower, spgi_triangle_levels *levels)
{
    int64_t *const level_of = spgi_arena_indices(graph->arena, graph->rows);
    if (!level_of)
        return SPG_ERROR_OUT_OF_MEMORY;
    int64_t nnz = 0;
    levels->count = 0;
    for (int64_t i = 0; i < graph->rows; i++) {
        const int64_t row = lower ? i : graph->rows - 1 - i;
        for (int64_t k = far_end(graph, lower, row); graph->cols[k] != row;
             k += lower ? 1 : -1, nnz++)
            level_of[row] = spgi_max(level_of[row], level_of[graph->cols[k]] + 1);
        levels->count = spgi_max(levels->count, level_of[row] + 1);
    }
    SPGI_TRY(spgi_bucket_sort(graph->arena, level_of, graph->rows, levels->count, &levels->slots));
    SPGI_TRY(spgi_graph_new(graph->arena, graph->rows, nnz, &levels->entries));
    return copy_in_order(graph, lower, levels);
}

/* Pivot k follows an earlier j if (k, j) is an entry, since row k must be complete, and also if
 * (j, k) is, since column k must be. Returns the number of levels. */
static int64_t find_levels(const spgi_graph *graph, const int64_t *pivots, int64_t *level_of)
{
    int64_t levels = 0;
    for (int64_t row = 0; row < graph->rows; row++) {
        for (int64_t k = graph->starts[row]; k < pivots[row]; k++)
            level_of[row] = spgi_max(level_of[row], level_of[graph->cols[k]] + 1);
        for (int64_t k = pivots[row] + 1; k < graph->starts[row + 1]; k++)
            level_of[graph->cols[k]] = spgi_max(level_of[graph->cols[k]], level_of[row] + 1);
        levels = spgi_max(levels, level_of[row] + 1);
    }
    return levels;
}

/* The entries of L as a graph with a row for each level: columns are their rows, sources their
 * places. */
static spg_status group_multipliers(const spgi_graph *graph, const int64_t *pivots,
                                    spgi_graph *by_level, int64_t *levels)
{
    int64_t *const level_of = spgi_arena_indices(graph->arena, graph->rows);
    if (!level_of)
        return SPG_ERROR_OUT_OF_MEMORY;
    *levels = find_levels(graph, pivots, level_of);
    spgi_graph lower;
    SPGI_TRY(spgi_graph_new(graph->arena, graph->rows, spgi_graph_nnz(graph), &lower));
    for (int64_t row = 0, count = 0; row < graph->rows; row++) {
        for (int64_t k = graph->starts[row]; k < pivots[row]; k++) {
            lower.cols[count] = level_of[graph->cols[k]];
            lower.sources[count++] = k;
        }
        lower.starts[row + 1] = count;
    }
    return spgi_graph_transpose(&lower, by_level);
}

spg_status spgi_level_pivots(const spgi_graph *graph, const int64_t *pivots,
                             spgi_pivot_levels *levels)
{
    spgi_graph by_level;
    int64_t count;
    SPGI_TRY(group_multipliers(graph, pivots, &by_level, &count));
    int64_t *const task_rows = spgi_arena_indices(graph->arena, spgi_graph_nnz(&by_level));
    int64_t *const task_starts = spgi_arena_indices(graph->arena, spgi_graph_nnz(&by_level) + 1);
    int64_t *const starts = spgi_arena_indices(graph->arena, count + 1);
    int64_t *const work = spgi_arena_indices(graph->arena, count);
    if (!task_rows || !task_starts || !starts || !work)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t level = 0, tasks = 0; level < count; level++) {
        for (int64_t k = by_level.starts[level]; k < by_level.starts[level + 1]; k++) {
            const int64_t pivot = graph->cols[by_level.sources[k]];
            if (k == by_level.starts[level] || by_level.cols[k] != by_level.cols[k - 1])
                task_rows[tasks++] = by_level.cols[k];
            task_starts[tasks] = k + 1;
            work[level] += graph->starts[pivot + 1] - pivots[pivot];
        }
        starts[level + 1] = tasks;
    }
    *levels = (spgi_pivot_levels){count, starts, work, task_rows, task_starts, by_level.sources};
    return SPG_OK;
}

/* Right-looking, by levels of pivots. A task applies, to one row, that row's pivots of one level,
 * so no two tasks of a level write the same entry and the order of every sum is fixed. */
#include "solve/elimination.h"

#include "solve/schedule.h"

struct spgi_elimination {
    spgi_object object;
    spgi_schedule *schedule;
    spg_buffer *task_rows;
    spg_buffer *task_starts;
    spg_buffer *multipliers; /* the places of the entries of L, task by task */
};

static void dispose_plan(void *self)
{
    const spgi_elimination *const plan = self;
    spgi_drop(plan->schedule);
    spgi_drop(plan->task_rows);
    spgi_drop(plan->task_starts);
    spgi_drop(plan->multipliers);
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
    SPGI_SCRATCH(int64_t, level_of, graph->rows);
    *levels = find_levels(graph, pivots, level_of);
    spgi_graph lower;
    SPGI_TRY(spgi_graph_new(graph->rows, spgi_graph_nnz(graph), &lower));
    for (int64_t row = 0, count = 0; row < graph->rows; row++) {
        for (int64_t k = graph->starts[row]; k < pivots[row]; k++) {
            lower.cols[count] = level_of[graph->cols[k]];
            lower.sources[count++] = k;
        }
        lower.starts[row + 1] = count;
    }
    return spgi_graph_transpose(&lower, by_level);
}

static spg_status analyse(spg_context *context, spg_type type, const spgi_graph *graph,
                          const int64_t *pivots, spgi_elimination **kept)
{
    spgi_graph by_level;
    int64_t levels;
    SPGI_TRY(group_multipliers(graph, pivots, &by_level, &levels));
    const int64_t count = spgi_graph_nnz(&by_level);
    SPGI_SCRATCH(int64_t, task_rows, count);
    SPGI_SCRATCH(int64_t, task_starts, count + 1);
    SPGI_SCRATCH(int64_t, level_starts, levels + 1);
    SPGI_SCRATCH(int64_t, work, levels);
    int64_t tasks = 0;
    for (int64_t level = 0; level < levels; level++) {
        for (int64_t k = by_level.starts[level]; k < by_level.starts[level + 1]; k++) {
            const int64_t pivot = graph->cols[by_level.sources[k]];
            if (k == by_level.starts[level] || by_level.cols[k] != by_level.cols[k - 1])
                task_rows[tasks++] = by_level.cols[k];
            task_starts[tasks] = k + 1;
            work[level] += graph->starts[pivot + 1] - pivots[pivot];
        }
        level_starts[level + 1] = tasks;
    }
    SPGI_NEW(spgi_elimination, plan, context, dispose_plan);
    SPGI_TRY(spgi_keep_indices(context, type, tasks, task_rows, &plan->task_rows));
    SPGI_TRY(spgi_keep_indices(context, type, tasks + 1, task_starts, &plan->task_starts));
    SPGI_TRY(spgi_keep_indices(context, type, count, by_level.sources, &plan->multipliers));
    SPGI_TRY(spgi_schedule_keep_new(context, type, levels, level_starts, work, &plan->schedule));
    *kept = spgi_keep(plan);
    return SPG_OK;
}

spg_status spgi_elimination_keep_new(spg_context *context, spg_type index_type,
                                     const spgi_graph *graph, const int64_t *pivots,
                                     spgi_elimination **kept)
{
    return SPGI_SCOPED(context, analyse(context, index_type, graph, pivots, kept));
}

spg_status spgi_eliminate(const spgi_elimination *plan, const spgi_pattern *pattern,
                          const spg_buffer *pivots, spg_buffer *values, spg_buffer *magnitudes)
{
    spg_context *const context = plan->object.context;
    const spgi_schedule *const schedule = plan->schedule;
    const spgi_kernel kernel = spgi_task_kernel(context, "solve/elimination.cl", "eliminate",
                                                values->type, pattern->index_type);
    for (int64_t i = 0; i < schedule->stage_count; i++) {
        const spgi_stage stage = schedule->stages[i];
        SPGI_TRY(SPGI_LAUNCH_GROUPS(
            context, &kernel, stage.groups, spg_arg_team(), spg_in_buffer(schedule->level_starts),
            spg_arg_index(stage.first_level), spg_arg_index(stage.end_level),
            spg_in_buffer(plan->task_rows), spg_in_buffer(plan->task_starts),
            spg_in_buffer(plan->multipliers), spg_in_buffer(pattern->starts),
            spg_in_buffer(pattern->indices), spg_in_buffer(pivots), spg_inout_buffer(values),
            spg_inout_buffer(magnitudes)));
    }
    return SPG_OK;
}

/* Right-looking elimination on a pattern S: for each pivot k, and each (i, k) in S below it,
 *     l(i, k) = a(i, k) / a(k, k),   a(i, j) −= l(i, k)·a(k, j) for (i, j) and (k, j) in S.
 * Meijerink and van der Vorst (1977).
 *
 * It goes by levels of pivots. No two tasks of a level write the same entry, so the order of every
 * sum is fixed. */
#include "factor/elimination.h"

#include "analysis/levels.h"
#include "factor/schedule.h"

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

spg_status spgi_elimination_new(spg_context *context, spg_type index_type, const spgi_graph *graph,
                                const int64_t *pivots, spgi_elimination **result)
{
    spgi_pivot_levels levels;
    spgi_scope *const scope = spgi_suspend();
    const spg_status status = spgi_level_pivots(graph, pivots, &levels);
    spgi_resume(scope);
    SPGI_TRY(status);
    const int64_t tasks = levels.starts[levels.count];
    spgi_elimination *const plan = SPGI_NEW(spgi_elimination, context, dispose_plan);
    if (!plan)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(
        spgi_buffer_from_indices(context, index_type, tasks, levels.task_rows, &plan->task_rows));
    spgi_keep(plan->task_rows);
    SPGI_TRY(spgi_buffer_from_indices(context, index_type, tasks + 1, levels.task_starts,
                                      &plan->task_starts));
    spgi_keep(plan->task_starts);
    SPGI_TRY(spgi_buffer_from_indices(context, index_type, levels.task_starts[tasks],
                                      levels.multipliers, &plan->multipliers));
    spgi_keep(plan->multipliers);
    SPGI_TRY(spgi_schedule_new(context, index_type, levels.count, levels.starts, levels.work,
                               &plan->schedule));
    spgi_keep(plan->schedule);
    *result = plan;
    return SPG_OK;
}

spg_status spgi_eliminate(const spgi_elimination *plan, const spgi_pattern *pattern,
                          const spg_buffer *pivots, spg_buffer *values, spg_buffer *magnitudes)
{
    spg_context *const context = plan->object.context;
    const spgi_schedule *const schedule = plan->schedule;
    const spgi_kernel kernel = spgi_task_kernel(context, "factor/elimination.cl", "eliminate",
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

#include "factor/schedule.h"

/* What one group gets through in the time of a launch. */
enum { NARROW_ROUNDS = 2, NARROW_CPU_WORK = 30000 };

static int64_t groups_for(const spg_context *context, int64_t tasks, int64_t work)
{
    if (spgi_wants_cpu_shape(context))
        return work <= NARROW_CPU_WORK ? 1 : spgi_filling_groups(context, tasks, 1);
    const int64_t groups = spgi_ceil_div(tasks, context->group_size / SPGI_TASK_WIDTH);
    return groups <= NARROW_ROUNDS ? 1 : groups;
}

static void dispose_schedule(void *self) { spgi_drop(((spgi_schedule *)self)->level_starts); }

spg_status spgi_schedule_new(spg_context *context, spg_type index_type, int64_t levels,
                             const int64_t *level_starts, const int64_t *work,
                             spgi_schedule **result)
{
    spgi_schedule *const schedule =
        spgi_object_new(context, sizeof *schedule + (size_t)levels * sizeof(spgi_stage),
                        SPGI_NO_KIND, dispose_schedule);
    if (!schedule)
        return SPG_ERROR_OUT_OF_MEMORY;
    schedule->levels = levels;
    schedule->tasks = level_starts[levels];
    spgi_stage *last = NULL;
    for (int64_t level = 0; level < levels; level++) {
        const int64_t groups =
            groups_for(context, level_starts[level + 1] - level_starts[level], work[level]);
        if (!last || last->groups > 1 || groups > 1) {
            last = &schedule->stages[schedule->stage_count++];
            *last = (spgi_stage){.first_level = level, .groups = groups};
        }
        last->end_level = level + 1;
    }
    SPGI_TRY(spgi_buffer_from_indices(context, index_type, levels + 1, level_starts,
                                      &schedule->level_starts));
    spgi_keep(schedule->level_starts);
    *result = schedule;
    return SPG_OK;
}

spgi_kernel spgi_task_kernel(const spg_context *context, const char *file, const char *function,
                             spg_type value_type, spg_type index_type)
{
    return (spgi_kernel){file,
                         function,
                         value_type,
                         index_type,
                         spgi_cooperative_size(context),
                         .team_width = spgi_wants_cpu_shape(context) ? 1 : SPGI_TASK_WIDTH};
}

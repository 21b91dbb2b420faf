/* Substitution: x(i) = (b(i) − Σ t(i, j)·x(j)) / t(i, i), over the j that come before i.
 *
 * It goes level by level, after Anderson and Saad (1989), or where groups are sure to make progress
 * without synchronisation, each row waiting for its own inputs: Liu et al. (2016). A task is a run
 * of slots of one level, few enough that each row gets lanes in proportion to its length. */
#include "factor/trsv.h"

#include "analysis/levels.h"
#include "factor/schedule.h"
#include "factor/trsv_shared.h"

#define SOURCE "factor/trsv.cl"

enum { SYNC_FREE_GROUP_SIZE = 128, LEVELS_AHEAD = 8, LEAST_SYNC_FREE_GROUPS = 32 };

struct spgi_trsv {
    spgi_object object;
    spgi_schedule *schedule;
    spg_buffer *task_starts;
    spg_buffer *starts; /* of the entries off the diagonal */
    spg_buffer *cols;   /* as slots */
    spg_buffer *sources;
    spg_buffer *values;
    spg_buffer *pivot_sources; /* NULL for a unit diagonal */
    spg_buffer *inverse_pivots;
    spg_buffer *reads;
    spg_buffer *writes;
};

static void dispose_trsv(void *self)
{
    const spgi_trsv *const trsv = self;
    const void *const held[] = {
        trsv->schedule, trsv->task_starts,   trsv->starts,         trsv->cols,  trsv->sources,
        trsv->values,   trsv->pivot_sources, trsv->inverse_pivots, trsv->reads, trsv->writes};
    for (int32_t i = 0; i < SPGI_COUNT(held); i++)
        spgi_drop(held[i]);
}

static int64_t end_of_task(const spgi_graph *copy, int64_t first, int64_t end_of_level)
{
    int64_t lanes = 1;
    for (int64_t slot = first; slot < end_of_level; slot++) {
        const int64_t length = copy->starts[slot + 1] - copy->starts[slot];
        while (lanes < SPGI_TASK_WIDTH && lanes * ENTRIES_PER_LANE < length)
            lanes *= 2;
        if ((slot - first + 1) * lanes > SPGI_TASK_WIDTH)
            return slot;
    }
    return end_of_level;
}

static spg_status schedule_tasks(spgi_trsv *trsv, spg_type index_type, const spgi_graph *copy,
                                 int64_t level_count, const int64_t *level_slots)
{
    spg_context *const context = trsv->object.context;
    int64_t *const task_starts = spgi_scratch(copy->rows + 1, sizeof *task_starts);
    int64_t *const level_starts = spgi_scratch(level_count + 1, sizeof *level_starts);
    int64_t *const work = spgi_scratch(level_count, sizeof *work);
    if (!task_starts || !level_starts || !work)
        return SPG_ERROR_OUT_OF_MEMORY;
    int64_t tasks = 0;
    for (int64_t level = 0; level < level_count; level++) {
        const int64_t first = level_slots[level];
        const int64_t end = level_slots[level + 1];
        for (; task_starts[tasks] < end; tasks++)
            task_starts[tasks + 1] = end_of_task(copy, task_starts[tasks], end);
        level_starts[level + 1] = tasks;
        work[level] = copy->starts[end] - copy->starts[first] + end - first;
    }
    SPGI_TRY(
        spgi_buffer_from_indices(context, index_type, tasks + 1, task_starts, &trsv->task_starts));
    spgi_keep(trsv->task_starts);
    SPGI_TRY(
        spgi_schedule_new(context, index_type, level_count, level_starts, work, &trsv->schedule));
    spgi_keep(trsv->schedule);
    return SPG_OK;
}

static spg_status upload_rows(spg_context *context, spg_type index_type, int64_t rows,
                              const int64_t *order, const int64_t *names, spg_buffer **buffer)
{
    int64_t *const named = spgi_scratch(names ? rows : 0, sizeof *named);
    if (!named)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t slot = 0; names && slot < rows; slot++)
        named[slot] = names[order[slot]];
    return spgi_buffer_from_indices(context, index_type, rows, names ? named : order, buffer);
}

static spg_status upload(spgi_trsv *trsv, spg_type type, const spgi_triangle *triangle,
                         const spgi_triangle_levels *levels)
{
    spg_context *const context = trsv->object.context;
    const spgi_graph *const copy = &levels->entries;
    const int64_t rows = copy->rows;
    SPGI_TRY(schedule_tasks(trsv, type, copy, levels->count, levels->slots.starts));
    SPGI_TRY(spgi_buffer_from_indices(context, type, rows + 1, copy->starts, &trsv->starts));
    spgi_keep(trsv->starts);
    SPGI_TRY(
        spgi_buffer_from_indices(context, type, spgi_graph_nnz(copy), copy->cols, &trsv->cols));
    spgi_keep(trsv->cols);
    SPGI_TRY(spgi_buffer_from_indices(context, type, spgi_graph_nnz(copy), copy->sources,
                                      &trsv->sources));
    spgi_keep(trsv->sources);
    SPGI_TRY(upload_rows(context, type, rows, levels->slots.order, triangle->reads, &trsv->reads));
    spgi_keep(trsv->reads);
    SPGI_TRY(
        upload_rows(context, type, rows, levels->slots.order, triangle->writes, &trsv->writes));
    spgi_keep(trsv->writes);
    if (!triangle->unit) {
        SPGI_TRY(
            spgi_buffer_from_indices(context, type, rows, levels->pivots, &trsv->pivot_sources));
        spgi_keep(trsv->pivot_sources);
    }
    return SPG_OK;
}

spg_status spgi_trsv_new(const spgi_triangle *triangle, spg_type index_type,
                         const spg_buffer *values, spgi_trsv **result)
{
    spg_context *const context = values->object.context;
    spgi_graph graph = *triangle->graph;
    graph.arena = spgi_arena_new();
    spgi_trsv *const trsv = SPGI_NEW(spgi_trsv, context, dispose_trsv);
    if (!graph.arena || !trsv)
        return SPG_ERROR_OUT_OF_MEMORY;
    spgi_triangle_levels levels;
    spgi_scope *const scope = spgi_suspend();
    const spg_status status = spgi_level_triangle(&graph, triangle->lower, &levels);
    spgi_resume(scope);
    SPGI_TRY(status);
    SPGI_TRY(SPGI_SCOPED(context, upload(trsv, index_type, triangle, &levels)));
    spgi_discard(graph.arena);
    SPGI_TRY(spgi_buffer_new(context, values->type, trsv->sources->count, &trsv->values));
    spgi_keep(trsv->values);
    if (!triangle->unit) {
        SPGI_TRY(spgi_buffer_new(context, values->type, graph.rows, &trsv->inverse_pivots));
        spgi_keep(trsv->inverse_pivots);
    }
    SPGI_TRY(spgi_trsv_load(trsv, values));
    *result = trsv;
    return SPG_OK;
}

spg_status spgi_trsv_load(spgi_trsv *trsv, const spg_buffer *values)
{
    const spg_type index_type = trsv->starts->type;
    const spgi_kernel kernel = {SOURCE, "load_triangle", values->type, .index_type = index_type};
    const int64_t pivots = trsv->pivot_sources ? trsv->pivot_sources->count : 0;
    return SPGI_LAUNCH(trsv->object.context, &kernel, spgi_max(pivots, trsv->values->count),
                       spg_in_buffer(values), spg_in_buffer(trsv->sources),
                       spg_arg_i64(trsv->values->count), spg_inout_buffer(trsv->values),
                       spgi_in_optional(trsv->pivot_sources, index_type), spg_arg_i64(pivots),
                       spgi_inout_optional(trsv->inverse_pivots, values->type));
}

int64_t spgi_trsv_levels(const spgi_trsv *trsv) { return trsv->schedule->levels; }

/* The parameters that TRSV_PARAMETERS declares in the kernels. */
#define TRSV_ARGUMENTS \
    spg_in_buffer(trsv->task_starts), spg_in_buffer(trsv->starts), spg_in_buffer(trsv->cols), \
        spg_in_buffer(trsv->values), spgi_in_optional(trsv->inverse_pivots, type), \
        spg_in_buffer(trsv->reads), spg_in_buffer(trsv->writes), spg_arg_i32(conjugate), \
        spg_in_dense(B), spg_inout_dense(X), spg_inout_buffer(known)

static spg_status solve_by_levels(const spgi_trsv *trsv, bool conjugate, const spg_dense *B,
                                  spg_dense *X)
{
    spg_context *const context = trsv->object.context;
    const spgi_schedule *const schedule = trsv->schedule;
    const spg_type type = trsv->values->type;
    const spgi_kernel kernel =
        spgi_task_kernel(context, SOURCE, "solve_levels", type, trsv->starts->type);
    spg_buffer *known;
    SPGI_TRY(spgi_buffer_new(context, type, B->rows * B->cols, &known));
    for (int64_t i = 0; i < schedule->stage_count; i++) {
        const spgi_stage stage = schedule->stages[i];
        SPGI_TRY(SPGI_LAUNCH_GROUPS(
            context, &kernel, stage.groups * B->cols, spg_arg_local(type, kernel.group_size),
            spg_in_buffer(schedule->level_starts), spg_arg_index(stage.first_level),
            spg_arg_index(stage.end_level), spg_arg_i32((int32_t)stage.groups), TRSV_ARGUMENTS));
    }
    return SPG_OK;
}

/* One launch, in which a row waits for the values that it needs. Enough groups run to fetch the
 * rows of some levels ahead; more would only crowd the memory system with their waiting. */
static spg_status solve_sync_free(const spgi_trsv *trsv, bool conjugate, const spg_dense *B,
                                  spg_dense *X)
{
    spg_context *const context = trsv->object.context;
    const spgi_schedule *const schedule = trsv->schedule;
    const spg_type type = trsv->values->type;
    spgi_kernel kernel =
        spgi_task_kernel(context, SOURCE, "solve_sync_free", type, trsv->starts->type);
    kernel.group_size = SYNC_FREE_GROUP_SIZE;
    const int64_t turns = spgi_ceil_div(schedule->tasks, SYNC_FREE_GROUP_SIZE / SPGI_TASK_WIDTH);
    const int64_t wanted =
        spgi_min(turns, LEAST_SYNC_FREE_GROUPS + LEVELS_AHEAD * turns / schedule->levels) * B->cols;
    spg_buffer *memory;
    SPGI_TRY(spgi_buffer_new(context, type, 2 + B->rows * B->cols, &memory));
    SPGI_TRY(spgi_buffer_fill(memory, 0xFF));
    spg_buffer ticket = spgi_buffer_part(memory, 0, 1);
    spg_buffer values = spgi_buffer_part(memory, 2, B->rows * B->cols);
    spg_buffer *const known = &values;
    ticket.type = SPG_I64;
    return SPGI_LAUNCH_GROUPS(context, &kernel, spgi_min(wanted, 16L * context->info.compute_units),
                              spg_arg_local(SPG_I64, 2), spg_inout_buffer(&ticket),
                              spg_arg_index(schedule->tasks), TRSV_ARGUMENTS);
}

spg_status spgi_trsv_solve(const spgi_trsv *trsv, bool conjugate, const spg_dense *B, spg_dense *X)
{
    spg_context *const context = trsv->object.context;
    return SPGI_SCOPED(context, spgi_groups_may_wait(context)
                                    ? solve_sync_free(trsv, conjugate, B, X)
                                    : solve_by_levels(trsv, conjugate, B, X));
}

/* Rows are renumbered as slots, level by level. A task is a run of slots of one level, few enough
 * that each row gets lanes of the team in proportion to its length. */
#include "solve/sweep.h"

#include "solve/schedule.h"

#define SOURCE "solve/sweep.cl"

enum {
    ENTRIES_PER_LANE = 4 /* as in the kernel */,
    WAITING_GROUP_SIZE = 128,
    LEVELS_AHEAD = 8,
    LEAST_WAITING_GROUPS = 32
};

struct spgi_sweep {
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

static void dispose_sweep(void *self)
{
    const spgi_sweep *const sweep = self;
    const void *const held[] = {
        sweep->schedule, sweep->task_starts,   sweep->starts,         sweep->cols,  sweep->sources,
        sweep->values,   sweep->pivot_sources, sweep->inverse_pivots, sweep->reads, sweep->writes};
    for (int32_t i = 0; i < SPGI_COUNT(held); i++)
        spgi_drop(held[i]);
}

/* A row's entries are walked from its far end to the diagonal: in the order they become known. */
static int64_t far_end(const spgi_triangle *triangle, int64_t row)
{
    return triangle->lower ? triangle->graph->starts[row] : triangle->graph->starts[row + 1] - 1;
}

static spg_status sort_by_level(const spgi_triangle *triangle, spgi_buckets *levels,
                                int64_t *level_count, int64_t *nnz)
{
    const spgi_graph *const graph = triangle->graph;
    const int64_t step = triangle->lower ? 1 : -1;
    SPGI_SCRATCH(int64_t, level_of, graph->rows);
    *level_count = *nnz = 0;
    for (int64_t i = 0; i < graph->rows; i++) {
        const int64_t row = triangle->lower ? i : graph->rows - 1 - i;
        for (int64_t k = far_end(triangle, row); graph->cols[k] != row; k += step, ++*nnz)
            level_of[row] = spgi_max(level_of[row], level_of[graph->cols[k]] + 1);
        *level_count = spgi_max(*level_count, level_of[row] + 1);
    }
    return spgi_bucket_sort(level_of, graph->rows, *level_count, levels);
}

/* Fills `copy`, and `pivots` with the places of the diagonal entries. */
static spg_status copy_in_order(const spgi_triangle *triangle, const int64_t *order,
                                spgi_graph *copy, int64_t *pivots)
{
    const spgi_graph *const graph = triangle->graph;
    SPGI_SCRATCH(int64_t, slot_of, graph->rows);
    for (int64_t slot = 0, count = 0; slot < graph->rows; slot++) {
        const int64_t row = order[slot];
        int64_t k = far_end(triangle, row);
        for (; graph->cols[k] != row; k += triangle->lower ? 1 : -1) {
            copy->cols[count] = slot_of[graph->cols[k]];
            copy->sources[count++] = graph->sources[k] - 1;
        }
        slot_of[row] = slot;
        pivots[slot] = graph->sources[k] - 1;
        copy->starts[slot + 1] = count;
    }
    return SPG_OK;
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

static spg_status schedule_tasks(spgi_sweep *sweep, spg_type index_type, const spgi_graph *copy,
                                 int64_t level_count, const int64_t *level_slots)
{
    spg_context *const context = sweep->object.context;
    SPGI_SCRATCH(int64_t, task_starts, copy->rows + 1);
    SPGI_SCRATCH(int64_t, level_starts, level_count + 1);
    SPGI_SCRATCH(int64_t, work, level_count);
    int64_t tasks = 0;
    for (int64_t level = 0; level < level_count; level++) {
        const int64_t first = level_slots[level];
        const int64_t end = level_slots[level + 1];
        for (; task_starts[tasks] < end; tasks++)
            task_starts[tasks + 1] = end_of_task(copy, task_starts[tasks], end);
        level_starts[level + 1] = tasks;
        work[level] = copy->starts[end] - copy->starts[first] + end - first;
    }
    SPGI_TRY(spgi_keep_indices(context, index_type, tasks + 1, task_starts, &sweep->task_starts));
    return spgi_schedule_keep_new(context, index_type, level_count, level_starts, work,
                                  &sweep->schedule);
}

static spg_status keep_rows(spg_context *context, spg_type index_type, int64_t rows,
                            const int64_t *order, const int64_t *names, spg_buffer **kept)
{
    SPGI_SCRATCH(int64_t, named, names ? rows : 0);
    for (int64_t slot = 0; names && slot < rows; slot++)
        named[slot] = names[order[slot]];
    return spgi_keep_indices(context, index_type, rows, names ? named : order, kept);
}

static spg_status analyse(const spgi_triangle *triangle, spg_type type, const spg_buffer *values,
                          spgi_sweep **kept)
{
    spg_context *const context = values->object.context;
    const int64_t rows = triangle->graph->rows;
    SPGI_NEW(spgi_sweep, sweep, context, dispose_sweep);
    SPGI_SCRATCH(int64_t, pivots, rows);
    spgi_buckets levels;
    spgi_graph copy;
    int64_t level_count;
    int64_t nnz;
    SPGI_TRY(sort_by_level(triangle, &levels, &level_count, &nnz));
    SPGI_TRY(spgi_graph_new(rows, nnz, &copy));
    SPGI_TRY(copy_in_order(triangle, levels.order, &copy, pivots));
    SPGI_TRY(schedule_tasks(sweep, type, &copy, level_count, levels.starts));
    SPGI_TRY(spgi_keep_indices(context, type, rows + 1, copy.starts, &sweep->starts));
    SPGI_TRY(spgi_keep_indices(context, type, nnz, copy.cols, &sweep->cols));
    SPGI_TRY(spgi_keep_indices(context, type, nnz, copy.sources, &sweep->sources));
    SPGI_TRY(keep_rows(context, type, rows, levels.order, triangle->reads, &sweep->reads));
    SPGI_TRY(keep_rows(context, type, rows, levels.order, triangle->writes, &sweep->writes));
    SPGI_TRY(spgi_keep_buffer(context, values->type, nnz, &sweep->values));
    if (!triangle->unit) {
        SPGI_TRY(spgi_keep_indices(context, type, rows, pivots, &sweep->pivot_sources));
        SPGI_TRY(spgi_keep_buffer(context, values->type, rows, &sweep->inverse_pivots));
    }
    SPGI_TRY(spgi_sweep_load(sweep, values));
    *kept = spgi_keep(sweep);
    return SPG_OK;
}

spg_status spgi_sweep_keep_new(const spgi_triangle *triangle, spg_type index_type,
                               const spg_buffer *values, spgi_sweep **kept)
{
    return SPGI_SCOPED(values->object.context, analyse(triangle, index_type, values, kept));
}

spg_status spgi_sweep_load(spgi_sweep *sweep, const spg_buffer *values)
{
    const spg_type index_type = sweep->starts->type;
    const spgi_kernel kernel = {SOURCE, "load_sweep", values->type, .index_type = index_type};
    const int64_t pivots = sweep->pivot_sources ? sweep->pivot_sources->count : 0;
    return SPGI_LAUNCH(sweep->object.context, &kernel, spgi_max(pivots, sweep->values->count),
                       spg_in_buffer(values), spg_in_buffer(sweep->sources),
                       spg_arg_i64(sweep->values->count), spg_inout_buffer(sweep->values),
                       spgi_in_optional(sweep->pivot_sources, index_type), spg_arg_i64(pivots),
                       spgi_inout_optional(sweep->inverse_pivots, values->type));
}

int64_t spgi_sweep_levels(const spgi_sweep *sweep) { return sweep->schedule->levels; }

/* The parameters that SWEEP_PARAMETERS declares in the kernels. */
#define SWEEP_ARGUMENTS \
    spg_in_buffer(sweep->task_starts), spg_in_buffer(sweep->starts), spg_in_buffer(sweep->cols), \
        spg_in_buffer(sweep->values), spgi_in_optional(sweep->inverse_pivots, type), \
        spg_in_buffer(sweep->reads), spg_in_buffer(sweep->writes), spg_arg_i32(conjugate), \
        spg_in_dense(B), spg_inout_dense(X), spg_inout_buffer(known)

static spg_status solve_by_levels(const spgi_sweep *sweep, bool conjugate, const spg_dense *B,
                                  spg_dense *X)
{
    spg_context *const context = sweep->object.context;
    const spgi_schedule *const schedule = sweep->schedule;
    const spg_type type = sweep->values->type;
    const spgi_kernel kernel =
        spgi_task_kernel(context, SOURCE, "solve_levels", type, sweep->starts->type);
    spg_buffer *known;
    SPGI_TRY(spgi_buffer_new(context, type, B->rows * B->cols, &known));
    for (int64_t i = 0; i < schedule->stage_count; i++) {
        const spgi_stage stage = schedule->stages[i];
        SPGI_TRY(SPGI_LAUNCH_GROUPS(
            context, &kernel, stage.groups * B->cols, spg_arg_local(type, kernel.group_size),
            spg_in_buffer(schedule->level_starts), spg_arg_index(stage.first_level),
            spg_arg_index(stage.end_level), spg_arg_i32((int32_t)stage.groups), SWEEP_ARGUMENTS));
    }
    return SPG_OK;
}

/* One launch, in which a row waits for the values that it needs. Enough groups run to fetch the
 * rows of some levels ahead; more would only crowd the memory system with their waiting. */
static spg_status solve_by_waiting(const spgi_sweep *sweep, bool conjugate, const spg_dense *B,
                                   spg_dense *X)
{
    spg_context *const context = sweep->object.context;
    const spgi_schedule *const schedule = sweep->schedule;
    const spg_type type = sweep->values->type;
    spgi_kernel kernel =
        spgi_task_kernel(context, SOURCE, "solve_waiting", type, sweep->starts->type);
    kernel.group_size = WAITING_GROUP_SIZE;
    const int64_t turns = spgi_ceil_div(schedule->tasks, WAITING_GROUP_SIZE / SPGI_TASK_WIDTH);
    const int64_t wanted =
        spgi_min(turns, LEAST_WAITING_GROUPS + LEVELS_AHEAD * turns / schedule->levels) * B->cols;
    spg_buffer *memory;
    SPGI_TRY(spgi_buffer_new(context, type, 2 + B->rows * B->cols, &memory));
    SPGI_TRY(spgi_buffer_fill(memory, 0xFF));
    spg_buffer ticket = spgi_buffer_part(memory, 0, 1);
    spg_buffer values = spgi_buffer_part(memory, 2, B->rows * B->cols);
    spg_buffer *const known = &values;
    ticket.type = SPG_I64;
    return SPGI_LAUNCH_GROUPS(context, &kernel, spgi_min(wanted, 16L * context->info.compute_units),
                              spg_arg_local(SPG_I64, 2), spg_inout_buffer(&ticket),
                              spg_arg_index(schedule->tasks), SWEEP_ARGUMENTS);
}

spg_status spgi_sweep_solve(const spgi_sweep *sweep, bool conjugate, const spg_dense *B,
                            spg_dense *X)
{
    spg_context *const context = sweep->object.context;
    const bool may_wait = context->capabilities.group_progress &&
                          context->info.shuffle_width == SPGI_TASK_WIDTH &&
                          context->team_width == SPGI_TASK_WIDTH;
    return SPGI_SCOPED(context, may_wait ? solve_by_waiting(sweep, conjugate, B, X)
                                         : solve_by_levels(sweep, conjugate, B, X));
}

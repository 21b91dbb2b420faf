/* The supernodal Cholesky factor: running the plan of fronts.h, and solving with the panels. */
#include "solve/factor.h"
#include "solve/faults.h"
#include "solve/fronts.h"
#include "solve/schedule.h"

#define SOURCE "solve/cholesky.cl"

enum { TILE_DEPTH = 16 /* as in the kernel */, BLOCK_ROOM = SPGI_BLOCK * (SPGI_BLOCK + 1) };

/* The columns of a large front that a solve takes at a time. */
enum { SPAN = 4 * SPGI_BLOCK };

typedef struct cholesky {
    spgi_object object;
    spgi_front_plan *plan;
    spg_buffer *panels;
} cholesky;

static void dispose_cholesky(void *self)
{
    spgi_drop(((cholesky *)self)->plan);
    spgi_drop(((cholesky *)self)->panels);
}

static spg_status analyse(spg_factor *factor, const spg_matrix *A, spgi_graph *graph)
{
    if (graph->rows > INT32_MAX / 2)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "a Cholesky factor has at most %d rows",
                         INT32_MAX / 2);
    SPGI_NEW(cholesky, state, A->object.context, dispose_cholesky);
    factor->state = spgi_keep(state);
    spgi_supernodes supernodes;
    SPGI_TRY(spgi_graph_mirror(graph));
    SPGI_TRY(spgi_order(factor->options.ordering, graph, factor->row_order));
    SPGI_TRY(spgi_find_supernodes(graph, factor->row_order, &supernodes));
    SPGI_TRY(spgi_front_plan_keep_new(A->object.context, graph, factor->row_order, &supernodes,
                                      &state->plan));
    factor->col_order = factor->row_order;
    factor->info.nnz = state->plan->nnz;
    factor->info.levels = state->plan->level_count;
    return SPG_OK;
}

/* What one factorisation works in. */
typedef struct workspace {
    const spgi_front_plan *plan;
    spg_buffer *panels;
    spg_buffer *updates[2];
    spg_buffer *diagonal; /* of A, in the order of L, to tell a pivot from rounding noise */
    spg_buffer *notes;
} workspace;

static spg_status run_step(const workspace *work, const spgi_front_step *step, int64_t depth)
{
    const spgi_front_plan *const plan = work->plan;
    spg_context *const context = plan->object.context;
    const spg_type type = work->panels->type;
    const spg_buffer group_starts =
        spgi_buffer_part(plan->group_starts, step->group_starts_at, step->fronts);
    spgi_kernel kernel = {SOURCE,
                          "assemble",
                          type,
                          SPG_I32,
                          plan->side * plan->side,
                          .constants = {{"SIDE", plan->side}, {"TILE", plan->tile}}};
#define LAUNCH_STEP(...) \
    SPGI_LAUNCH_GROUPS(context, &kernel, step->groups, spg_in_buffer(plan->fronts), \
                       spg_in_buffer(&group_starts), spg_arg_index(step->first_front), \
                       spg_arg_index(step->fronts), spg_inout_buffer(work->panels), __VA_ARGS__)
    switch (step->job) {
    case SPGI_ASSEMBLE:
        return LAUNCH_STEP(spg_in_buffer(plan->children), spg_in_buffer(plan->rows),
                           spg_in_buffer(work->updates[1 - depth % 2]),
                           spg_inout_buffer(work->updates[depth % 2]));
    case SPGI_FACTOR_BLOCK:
        kernel.function = "factor_block";
        return LAUNCH_STEP(spg_arg_index(step->column), spg_arg_local(type, BLOCK_ROOM),
                           spg_in_buffer(work->diagonal), spg_inout_buffer(work->notes));
    case SPGI_DIVIDE_BLOCK:
        kernel.function = "divide_block";
        kernel.group_size = plan->side == 1 ? 1 : (int32_t)plan->tile;
        return LAUNCH_STEP(spg_arg_index(step->column), spg_arg_local(type, BLOCK_ROOM));
    default:
        kernel.function = "update_tile";
        return LAUNCH_STEP(spg_arg_index(step->job == SPGI_UPDATE_PANEL ? step->column : -1),
                           spg_arg_local(type, 2L * TILE_DEPTH * plan->tile),
                           spg_inout_buffer(work->updates[depth % 2]));
    }
#undef LAUNCH_STEP
}

static spg_status place_entries(const workspace *work, const spg_matrix *A)
{
    const spgi_front_plan *const plan = work->plan;
    spg_context *const context = plan->object.context;
    spgi_kernel kernel = {SOURCE, "scatter_entries", work->panels->type, .index_type = SPG_I32};
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, plan->sources->count, spg_in_buffer(spgi_values_of(A)),
                         spg_in_buffer(plan->sources), spg_in_buffer(plan->places),
                         spg_arg_i64(plan->sources->count), spg_inout_buffer(work->panels)));
    kernel.function = "copy_diagonal";
    return SPGI_LAUNCH(context, &kernel, plan->children->count, spg_in_buffer(plan->fronts),
                       spg_arg_index(plan->children->count), spg_in_buffer(work->panels),
                       spg_inout_buffer(work->diagonal), spg_inout_buffer(work->notes));
}

static spg_status compute(spg_factor *factor, const spg_matrix *A)
{
    spg_context *const context = factor->object.context;
    cholesky *const state = factor->state;
    const spgi_front_plan *const plan = state->plan;
    const spg_type type = factor->info.value_type;
    workspace work = {.plan = plan};
    SPGI_TRY(spgi_buffer_zeros(context, type, plan->panel_count, &work.panels));
    SPGI_TRY(spgi_buffer_new(context, type, plan->update_counts[0], &work.updates[0]));
    SPGI_TRY(spgi_buffer_new(context, type, plan->update_counts[1], &work.updates[1]));
    SPGI_TRY(spgi_buffer_new(context, spgi_real_type(type), factor->info.rows, &work.diagonal));
    SPGI_TRY(spgi_faults_new(context, SPG_I32, &work.notes));
    SPGI_TRY(place_entries(&work, A));
    for (int64_t depth = plan->level_count - 1; depth >= 0; depth--) {
        const spgi_front_level *const level = &plan->levels[depth];
        spg_buffer updates = spgi_buffer_part(work.updates[depth % 2], 0, level->update_count);
        SPGI_TRY(spgi_buffer_fill(&updates, 0));
        for (int64_t i = level->first_step; i < level->end_step; i++)
            SPGI_TRY(run_step(&work, &plan->steps[i], depth));
    }
    SPGI_TRY(spgi_faults_check(work.notes, factor->row_order));
    spgi_drop(state->panels);
    state->panels = spgi_keep(work.panels);
    return SPG_OK;
}

typedef struct solve_job {
    const cholesky *state;
    bool conjugate;
    const spg_dense *B;
    spg_dense *X;
    spg_buffer *vectors;
} solve_job;

/* The columns of `fronts` fronts from `begin` on, on the way up or down. */
static spg_status solve_span(const solve_job *job, bool up, const spgi_front_level *level,
                             int64_t fronts, int64_t begin, int64_t span)
{
    const spgi_front_plan *const plan = job->state->plan;
    spg_context *const context = plan->object.context;
    const spg_type type = job->vectors->type;
    const spg_arg block = spg_arg_local(type, BLOCK_ROOM + 2 * SPGI_BLOCK);
    const spg_arg conjugate = spg_arg_i32(job->conjugate);
    const int64_t parts = span == 0 ? 0 : up ? (level->largest - begin) / SPGI_BLOCK + 1 : span;
    spgi_kernel kernel = spgi_task_kernel(context, "solve/cholesky_solve.cl", NULL, type, SPG_I32);
#define LAUNCH_SPAN(name, per_front, ...) \
    SPGI_LAUNCH_GROUPS(context, (kernel.function = (name), &kernel), \
                       (per_front)*fronts * job->B->cols, spg_arg_team(), \
                       spg_in_buffer(plan->fronts), spg_arg_index(level->first_front), \
                       spg_arg_index(begin), spg_arg_index(span), spg_in_buffer(plan->rows), \
                       spg_in_buffer(job->state->panels), spg_inout_buffer(job->vectors), \
                       spg_arg_i64(plan->row_count), spg_arg_index(job->B->cols), __VA_ARGS__)
    if (up) {
        SPGI_TRY(LAUNCH_SPAN("solve_up", 1, block, conjugate, spg_in_dense(job->B),
                             spg_in_buffer(plan->children)));
        return LAUNCH_SPAN("push_below", parts, spg_arg_index(parts), block);
    }
    SPGI_TRY(LAUNCH_SPAN("pull_from_below", parts, spg_arg_index(parts)));
    return LAUNCH_SPAN("solve_down", 1, block, conjugate, spg_inout_dense(job->X));
#undef LAUNCH_SPAN
}

/* The factorisation's steps tell how many of the level's fronts reach each span. Every front gets
 * the groups that the largest needs, which would be wasted on a crowd of small ones. */
static spg_status solve_level(const solve_job *job, bool up, const spgi_front_level *level)
{
    const spgi_front_plan *const plan = job->state->plan;
    if (plan->side == 1 || level->largest <= 2L * SPAN || level->fronts > level->largest)
        return solve_span(job, up, level, level->fronts, 0, 0);
    for (int64_t i = 0; i < level->end_step - level->first_step; i++) {
        const spgi_front_step step =
            plan->steps[up ? level->first_step + i : level->end_step - 1 - i];
        if (step.job == SPGI_FACTOR_BLOCK && step.column % SPAN == 0)
            SPGI_TRY(solve_span(job, up, level, step.fronts, step.column, SPAN));
    }
    return SPG_OK;
}

/* Up the tree with L and down with Lᴴ. A is its own adjoint, and its transpose is its conjugate. */
static spg_status solve(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    solve_job job = {factor->state, op == SPG_OP_TRANSPOSE, B, X, NULL};
    const spgi_front_plan *const plan = job.state->plan;
    SPGI_TRY(spgi_buffer_new(factor->object.context, factor->info.value_type,
                             plan->row_count * B->cols, &job.vectors));
    for (int64_t depth = plan->level_count - 1; depth >= 0; depth--)
        SPGI_TRY(solve_level(&job, true, &plan->levels[depth]));
    for (int64_t depth = 0; depth < plan->level_count; depth++)
        SPGI_TRY(solve_level(&job, false, &plan->levels[depth]));
    return SPG_OK;
}

/* Parents come first among the fronts, so their rows are known when a child looks them up. */
static void name_rows(const spgi_front *fronts, int64_t count, int32_t *rows)
{
    for (const spgi_front *front = fronts; front < fronts + count; front++)
        for (int64_t i = 0, at = front->rows_at; i < front->size; i++, at++)
            rows[at] = i < front->width ? (int32_t)(front->first + i)
                                        : rows[front->parent_rows_at + rows[at]];
}

/* The zeros that pad the panels are left out. */
static spg_status fetch(const spg_factor *factor, bool lower, spgi_host_csr *triangle)
{
    const cholesky *const state = factor->state;
    const spgi_front_plan *const plan = state->plan;
    const spg_type type = factor->info.value_type;
    void *fronts;
    void *rows;
    void *panels;
    SPGI_TRY(spgi_buffer_fetch(plan->fronts, &fronts));
    SPGI_TRY(spgi_buffer_fetch(plan->rows, &rows));
    SPGI_TRY(spgi_buffer_fetch(state->panels, &panels));
    name_rows(fronts, plan->children->count, rows);
    SPGI_SCRATCH(int64_t, entry_rows, plan->panel_count);
    SPGI_SCRATCH(int64_t, entry_cols, plan->panel_count);
    int64_t count = 0;
    for (int64_t f = 0; f < plan->children->count; f++) {
        const spgi_front front = ((const spgi_front *)fronts)[f];
        for (int64_t j = 0; j < front.width; j++)
            for (int64_t i = j; i < front.size; i++) {
                const spgi_complex entry =
                    spgi_get_value(panels, type, front.panel_at + j * front.size + i);
                entry_rows[count] = ((const int32_t *)rows)[front.rows_at + i];
                entry_cols[count] = front.first + j;
                spgi_set_value(panels, type, count, entry);
                count += entry.real != 0 || entry.imag != 0;
            }
    }
    (void)lower;
    const spgi_host_entries entries = {
        type,  SPG_I64,    0,          false, factor->info.rows, factor->info.rows,
        count, entry_rows, entry_cols, panels};
    return spgi_host_compress(&entries, triangle);
}

const spgi_factor_class spgi_supernodal_factors = {analyse, compute, solve, fetch};

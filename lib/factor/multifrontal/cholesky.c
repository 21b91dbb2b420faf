/* P·A·Pᵀ = L·Lᴴ by the multifrontal method: Duff and Reid (1983), and Liu (1992). A front F is its
 * columns of A, extended and added to by its children's updates, and then
 *     L₁₁·L₁₁ᴴ = F₁₁ (potrf),   L₂₁ = F₂₁·L₁₁⁻ᴴ (trsm),   update = F₂₂ − L₂₁·L₂₁ᴴ. */
#include "analysis/fronts.h"
#include "analysis/ordering.h"
#include "factor/factor.h"
#include "factor/schedule.h"
#include "operator/properties.h"

#define SOURCE "factor/multifrontal/cholesky.cl"

enum { BLOCK_ROOM = SPGI_BLOCK * (SPGI_BLOCK + 1), SERIAL_TILE = 64 };

/* The columns of a large front that a solve takes at a time. */
enum { SPAN = 4 * SPGI_BLOCK };

/* The plan, with its long arrays moved to the device, and the panels of L. */
typedef struct cholesky {
    spgi_object object;
    int32_t side; /* a square group of side² work-items updates a tile; 1 in CPU shape */
    spgi_front_plan plan;
    spgi_arena *arena; /* holds the plan's levels and steps */
    spg_buffer *fronts, *children, *group_starts, *rows, *sources, *places;
    spg_buffer *panels;
} cholesky;

static void dispose_cholesky(void *self)
{
    const cholesky *const state = self;
    const void *const held[] = {state->arena, state->fronts,  state->children, state->group_starts,
                                state->rows,  state->sources, state->places,   state->panels};
    for (int32_t i = 0; i < SPGI_COUNT(held); i++)
        spgi_drop(held[i]);
}

static spg_status make_plan(spg_factor *factor, spgi_graph *graph, int64_t tile,
                            spgi_front_plan *plan)
{
    spgi_supernodes supernodes;
    SPGI_TRY(spgi_graph_mirror(graph));
    SPGI_TRY(spgi_order(factor->options.ordering, graph, factor->row_order));
    SPGI_TRY(spgi_find_supernodes(graph, factor->row_order, &supernodes));
    return spgi_plan_fronts(graph, factor->row_order, &supernodes, tile, plan);
}

static spg_status upload(cholesky *state, const spgi_front_plan *plan)
{
    spg_context *const context = state->object.context;
    const int64_t words = plan->front_count * (int64_t)(sizeof(spgi_front) / sizeof(int64_t));
    SPGI_TRY(spgi_buffer_from_host(context, SPG_I64, words, plan->fronts, &state->fronts));
    spgi_keep(state->fronts);
    SPGI_TRY(spgi_buffer_from_indices(context, SPG_I32, plan->front_count, plan->children,
                                      &state->children));
    spgi_keep(state->children);
    SPGI_TRY(spgi_buffer_from_indices(context, SPG_I64, plan->group_start_count, plan->group_starts,
                                      &state->group_starts));
    spgi_keep(state->group_starts);
    SPGI_TRY(spgi_buffer_from_indices(context, SPG_I32, plan->row_count, plan->rows, &state->rows));
    spgi_keep(state->rows);
    SPGI_TRY(spgi_buffer_from_indices(context, SPG_I64, plan->entry_count, plan->sources,
                                      &state->sources));
    spgi_keep(state->sources);
    SPGI_TRY(spgi_buffer_from_indices(context, SPG_I64, plan->entry_count, plan->places,
                                      &state->places));
    spgi_keep(state->places);
    state->arena = spgi_keep(spgi_arena_new());
    if (!state->arena)
        return SPG_ERROR_OUT_OF_MEMORY;
    spgi_front_level *const levels =
        spgi_arena_take(state->arena, plan->level_count, sizeof *levels);
    spgi_front_step *const steps = spgi_arena_take(state->arena, plan->step_count, sizeof *steps);
    if (!levels || !steps)
        return SPG_ERROR_OUT_OF_MEMORY;
    state->plan = (spgi_front_plan){
        plan->tile,
        plan->nnz,
        plan->panel_count,
        {plan->update_counts[0], plan->update_counts[1]},
        plan->level_count,
        .levels = memcpy(levels, plan->levels, (size_t)plan->level_count * sizeof *levels),
        .steps = memcpy(steps, plan->steps, (size_t)plan->step_count * sizeof *steps),
        .front_count = plan->front_count,
        .row_count = plan->row_count};
    return SPG_OK;
}

static spg_status analyse(spg_factor *factor, const spg_matrix *A, spgi_graph *graph)
{
    if (graph->rows > INT32_MAX / 2)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "a Cholesky factor has at most %d rows",
                         INT32_MAX / 2);
    cholesky *const state = SPGI_NEW(cholesky, A->object.context, dispose_cholesky);
    if (!state)
        return SPG_ERROR_OUT_OF_MEMORY;
    factor->state = spgi_keep(state);
    state->side = 1;
    while (4 * state->side * state->side <= spgi_cooperative_size(A->object.context))
        state->side *= 2;
    spgi_front_plan plan;
    spgi_scope *const scope = spgi_suspend();
    const spg_status status =
        make_plan(factor, graph, state->side == 1 ? SERIAL_TILE : 4 * state->side, &plan);
    spgi_resume(scope);
    SPGI_TRY(status);
    factor->col_order = factor->row_order;
    factor->info.nnz = plan.nnz;
    factor->info.levels = plan.level_count;
    return upload(state, &plan);
}

/* What one factorisation works in. */
typedef struct workspace {
    const cholesky *state;
    spg_buffer *panels;
    spg_buffer *updates[2];
    spg_buffer *diagonal; /* of A, in the order of L, to tell a pivot from rounding noise */
    spg_buffer *notes;
} workspace;

static spg_status run_step(const workspace *work, const spgi_front_step *step, int64_t depth)
{
    const cholesky *const state = work->state;
    const spgi_front_plan *const plan = &state->plan;
    spg_context *const context = state->object.context;
    const spg_type type = work->panels->type;
    const spg_buffer group_starts =
        spgi_buffer_part(state->group_starts, step->group_starts_at, step->fronts);
    spgi_kernel kernel = {SOURCE,
                          "extend_add",
                          type,
                          SPG_I32,
                          state->side * state->side,
                          .constants = {{"SIDE", state->side}, {"TILE", plan->tile}}};
#define LAUNCH_STEP(...) \
    SPGI_LAUNCH_GROUPS(context, &kernel, step->groups, spg_in_buffer(state->fronts), \
                       spg_in_buffer(&group_starts), spg_arg_index(step->first_front), \
                       spg_arg_index(step->fronts), spg_inout_buffer(work->panels), __VA_ARGS__)
    switch (step->job) {
    case SPGI_EXTEND_ADD:
        return LAUNCH_STEP(spg_in_buffer(state->children), spg_in_buffer(state->rows),
                           spg_in_buffer(work->updates[1 - depth % 2]),
                           spg_inout_buffer(work->updates[depth % 2]));
    case SPGI_POTRF:
        kernel.function = "potrf";
        return LAUNCH_STEP(spg_arg_index(step->column), spg_arg_local(type, BLOCK_ROOM),
                           spg_in_buffer(work->diagonal), spg_inout_buffer(work->notes));
    case SPGI_TRSM:
        kernel.function = "trsm";
        kernel.group_size = state->side == 1 ? 1 : (int32_t)plan->tile;
        return LAUNCH_STEP(spg_arg_index(step->column), spg_arg_local(type, BLOCK_ROOM));
    default:
        kernel.function = "update_tile";
        return LAUNCH_STEP(spg_arg_index(step->job == SPGI_UPDATE_PANEL ? step->column : -1),
                           spg_arg_local(type, 2L * SPGI_TILE_DEPTH * plan->tile),
                           spg_inout_buffer(work->updates[depth % 2]));
    }
#undef LAUNCH_STEP
}

static spg_status place_entries(const workspace *work, const spg_matrix *A)
{
    const cholesky *const state = work->state;
    spg_context *const context = state->object.context;
    spgi_kernel kernel = {SOURCE, "scatter_entries", work->panels->type, .index_type = SPG_I32};
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, state->sources->count, spg_in_buffer(spgi_values_of(A)),
                         spg_in_buffer(state->sources), spg_in_buffer(state->places),
                         spg_arg_i64(state->sources->count), spg_inout_buffer(work->panels)));
    kernel.function = "copy_diagonal";
    return SPGI_LAUNCH(context, &kernel, state->children->count, spg_in_buffer(state->fronts),
                       spg_arg_index(state->children->count), spg_in_buffer(work->panels),
                       spg_inout_buffer(work->diagonal), spg_inout_buffer(work->notes));
}

static spg_status compute(spg_factor *factor, const spg_matrix *A)
{
    spg_context *const context = factor->object.context;
    cholesky *const state = factor->state;
    const spgi_front_plan *const plan = &state->plan;
    const spg_type type = factor->info.value_type;
    workspace work = {.state = state};
    SPGI_TRY(spgi_buffer_zeros(context, type, plan->panel_count, &work.panels));
    SPGI_TRY(spgi_buffer_new(context, type, plan->update_counts[0], &work.updates[0]));
    SPGI_TRY(spgi_buffer_new(context, type, plan->update_counts[1], &work.updates[1]));
    SPGI_TRY(spgi_buffer_new(context, spgi_real_type(type), factor->info.rows, &work.diagonal));
    SPGI_TRY(spgi_defects_new(context, SPG_I32, &work.notes));
    SPGI_TRY(place_entries(&work, A));
    for (int64_t depth = plan->level_count - 1; depth >= 0; depth--) {
        const spgi_front_level *const level = &plan->levels[depth];
        spg_buffer updates = spgi_buffer_part(work.updates[depth % 2], 0, level->update_count);
        SPGI_TRY(spgi_buffer_fill(&updates, 0));
        for (int64_t i = level->first_step; i < level->end_step; i++)
            SPGI_TRY(run_step(&work, &plan->steps[i], depth));
    }
    SPGI_TRY(spgi_defects_check(work.notes, factor->row_order));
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
    const cholesky *const state = job->state;
    const spgi_front_plan *const plan = &state->plan;
    spg_context *const context = state->object.context;
    const spg_type type = job->vectors->type;
    const spg_arg block = spg_arg_local(type, BLOCK_ROOM + 2 * SPGI_BLOCK);
    const spg_arg conjugate = spg_arg_i32(job->conjugate);
    const int64_t parts = span == 0 ? 0 : up ? (level->largest - begin) / SPGI_BLOCK + 1 : span;
    spgi_kernel kernel =
        spgi_task_kernel(context, "factor/multifrontal/solve.cl", NULL, type, SPG_I32);
#define LAUNCH_SPAN(name, per_front, ...) \
    SPGI_LAUNCH_GROUPS(context, (kernel.function = (name), &kernel), \
                       (per_front)*fronts * job->B->cols, spg_arg_team(), \
                       spg_in_buffer(state->fronts), spg_arg_index(level->first_front), \
                       spg_arg_index(begin), spg_arg_index(span), spg_in_buffer(state->rows), \
                       spg_in_buffer(state->panels), spg_inout_buffer(job->vectors), \
                       spg_arg_i64(plan->row_count), spg_arg_index(job->B->cols), __VA_ARGS__)
    if (up) {
        SPGI_TRY(LAUNCH_SPAN("solve_up", 1, block, conjugate, spg_in_dense(job->B),
                             spg_in_buffer(state->children)));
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
    const cholesky *const state = job->state;
    const spgi_front_plan *const plan = &state->plan;
    if (state->side == 1 || level->largest <= 2L * SPAN || level->fronts > level->largest)
        return solve_span(job, up, level, level->fronts, 0, 0);
    for (int64_t i = 0; i < level->end_step - level->first_step; i++) {
        const spgi_front_step step =
            plan->steps[up ? level->first_step + i : level->end_step - 1 - i];
        if (step.job == SPGI_POTRF && step.column % SPAN == 0)
            SPGI_TRY(solve_span(job, up, level, step.fronts, step.column, SPAN));
    }
    return SPG_OK;
}

/* Up the tree with L and down with Lᴴ. A is its own adjoint, and its transpose is its conjugate. */
static spg_status solve(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    solve_job job = {factor->state, op == SPG_OP_TRANSPOSE, B, X, NULL};
    const spgi_front_plan *const plan = &job.state->plan;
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
    const spgi_front_plan *const plan = &state->plan;
    const spg_type type = factor->info.value_type;
    void *fronts;
    void *rows;
    void *panels;
    SPGI_TRY(spgi_buffer_fetch(state->fronts, &fronts));
    SPGI_TRY(spgi_buffer_fetch(state->rows, &rows));
    SPGI_TRY(spgi_buffer_fetch(state->panels, &panels));
    name_rows(fronts, state->children->count, rows);
    int64_t *const entry_rows = spgi_scratch(plan->panel_count, sizeof *entry_rows);
    int64_t *const entry_cols = spgi_scratch(plan->panel_count, sizeof *entry_cols);
    if (!entry_rows || !entry_cols)
        return SPG_ERROR_OUT_OF_MEMORY;
    int64_t count = 0;
    for (int64_t f = 0; f < state->children->count; f++) {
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

const spgi_factor_class spgi_cholesky = {"cholesky",
                                         SPG_METHOD_CHOLESKY,
                                         SPGI_TAKES_ORDERING,
                                         .hermitian = true,
                                         analyse,
                                         compute,
                                         solve,
                                         fetch};

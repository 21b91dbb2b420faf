/* One factorisation on the device: scaling, placing the entries, and the plan's steps. */
#include "factor/multifrontal/multifrontal.h"

#include "matrix/entries.h"

#include <math.h>

#define FOLDER "factor/multifrontal/"

/* Enough to follow values that have moved by many orders of magnitude since the analysis. */
enum { SCALING_SWEEPS = 3 };

enum { PROGRESS_REPORTS = 50 };

static void dispose_numeric(void *self)
{
    const spgi_numeric *const numeric = self;
    spgi_drop(numeric->exponents);
    spgi_drop(numeric->panels);
    spgi_drop(numeric->pivots);
    spgi_drop(numeric->signs);
    spgi_drop(numeric->pivot_rows);
}

spg_status spgi_numeric_new(const spgi_multifrontal *state, spgi_numeric **numeric)
{
    spg_context *const context = state->object.context;
    spgi_numeric *const made = SPGI_NEW(spgi_numeric, context, dispose_numeric);
    if (!made)
        return SPG_ERROR_OUT_OF_MEMORY;
    const struct {
        spg_buffer **buffer;
        spg_type type;
        int64_t count;
    } parts[] = {{&made->panels, state->panel_type, state->panel_count},
                 {&made->exponents, SPG_I32, state->n + (int64_t)state->cols_at},
                 {&made->pivots, state->panel_type, state->n},
                 {&made->signs, state->panel_type, state->n},
                 {&made->pivot_rows, SPG_I32, state->n}};
    for (int32_t i = 0; i < (state->pivoting == SPGI_NO_PIVOTING ? 3 : SPGI_COUNT(parts)); i++) {
        SPGI_TRY(spgi_buffer_new(context, parts[i].type, parts[i].count, parts[i].buffer));
        spgi_keep(*parts[i].buffer);
    }
    *numeric = made;
    return SPG_OK;
}

typedef struct workspace {
    const spgi_multifrontal *state;
    spgi_numeric *numeric;
    double tiny, least;
    const spg_buffer *old_rows;
    spg_buffer *updates, *tallies;
} workspace;

static spg_status scale_by_diagonal(const workspace *work, const spg_matrix *stored)
{
    const spgi_kernel kernel = {FOLDER "entries.cl", "scale_by_diagonal", work->state->value_type,
                                .index_type = spgi_index_type(stored)};
    return SPGI_LAUNCH(stored->object.context, &kernel, work->state->n, spg_in_matrix(stored),
                       spg_inout_buffer(work->numeric->exponents));
}

static spg_status equilibrate(const workspace *work, const spg_matrix *stored)
{
    const spgi_multifrontal *const state = work->state;
    spg_context *const context = state->object.context;
    spg_buffer *const exponents = work->numeric->exponents;
    const spg_buffer row_turns = spgi_side_of(state, state->arrays[SPGI_TURNS], false);
    const spg_buffer col_turns = spgi_side_of(state, state->arrays[SPGI_TURNS], true);
    const spgi_kernel find = {FOLDER "entries.cl", "find_largest", .value_type = state->value_type};
    const spgi_kernel divide = {FOLDER "entries.cl", .function = "divide_by_roots"};
    spg_buffer *largest;
    SPGI_TRY(spgi_buffer_copy(state->arrays[SPGI_EXPONENTS], exponents));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, exponents->count, &largest));
    SPGI_TRY(spgi_buffer_fill(largest, SPGI_NO_EXPONENT_BYTE));
    for (int32_t sweep = 0; sweep < SCALING_SWEEPS; sweep++) {
        SPGI_TRY(SPGI_LAUNCH_ENTRIES(spgi_pattern_of(stored), find, spg_in_matrix(stored),
                                     spg_in_buffer(&row_turns), spg_in_buffer(&col_turns),
                                     spg_arg_i32(state->interior), spg_arg_i32(state->cols_at),
                                     spg_in_buffer(exponents), spg_inout_buffer(largest)));
        SPGI_TRY(SPGI_LAUNCH(context, &divide, exponents->count, spg_arg_i64(exponents->count),
                             spg_inout_buffer(exponents), spg_inout_buffer(largest)));
    }
    return SPG_OK;
}

static spg_status place_entries(const workspace *work, const spg_matrix *stored)
{
    const spgi_multifrontal *const state = work->state;
    spg_buffer *const *const arrays = state->arrays;
    const spg_buffer row_turns = spgi_side_of(state, arrays[SPGI_TURNS], false);
    const spg_buffer col_turns = spgi_side_of(state, arrays[SPGI_TURNS], true);
    const int32_t lower_triangle = state->by_columns ? -1 : 1;
    const spgi_kernel kernel = {
        FOLDER "entries.cl", "place_entries", state->value_type,
        .constants = {{"NARROWED", state->panel_type != state->value_type}}};
    SPGI_TRY(spgi_buffer_fill(work->numeric->panels, 0));
    return SPGI_LAUNCH_ENTRIES(
        spgi_pattern_of(stored), kernel, spg_in_matrix(stored), spg_in_buffer(&row_turns),
        spg_in_buffer(&col_turns), spg_arg_i32(state->cols_at),
        spg_in_buffer(work->numeric->exponents), spg_arg_i32(state->cols_at ? 0 : lower_triangle),
        spg_arg_i32(state->hermitian), spg_in_buffer(arrays[SPGI_FRONTS]),
        spg_in_buffer(arrays[SPGI_FRONT_OF]), spg_in_buffer(arrays[SPGI_BORDER_ROWS]),
        spg_inout_buffer(work->numeric->panels), spg_arg_i64(state->side_stride));
}

/* The arguments that FRONT_PARAMETERS declares. */
#define FRONT_ARGUMENTS(work, tasks) \
    spg_in_buffer((work)->state->arrays[SPGI_FRONTS]), spg_in_buffer(tasks), \
        spg_inout_buffer((work)->numeric->panels), spg_arg_i64((work)->state->side_stride)

static int64_t groups_of(const spgi_multifrontal *state, const spgi_front_step *step)
{
    return (state->side_stride ? 2 : 1) * (step->task_count << step->shift);
}

static spg_status extend_add(const workspace *work, const spgi_front_step *step,
                             const spg_buffer *tasks)
{
    const spgi_multifrontal *const state = work->state;
    spg_context *const context = state->object.context;
    const int32_t group_size =
        (int32_t)spgi_min(spgi_cooperative_size(context), step->large ? 128 : 32);
    const spgi_kernel kernel = {
        FOLDER "extend_add.cl",
        "extend_add",
        state->panel_type,
        SPG_I32,
        group_size,
        .constants = {
            {"SPG_RESIDENT_GROUPS", spgi_resident_groups(state->panel_type, group_size, 768)}}};
    return SPGI_LAUNCH_GROUPS(
        context, &kernel, groups_of(state, step), FRONT_ARGUMENTS(work, tasks),
        spg_in_buffer(state->arrays[SPGI_STRIPS]), spg_in_buffer(state->arrays[SPGI_PIECES]),
        spg_in_buffer(state->arrays[SPGI_BORDER_PLACES]), spg_inout_buffer(work->updates));
}

static spg_status factor_blocks(const workspace *work, const spgi_front_step *step,
                                const spg_buffer *tasks)
{
    const spgi_multifrontal *const state = work->state;
    const spgi_numeric *const numeric = work->numeric;
    spg_context *const context = state->object.context;
    const int64_t block = step->large || state->shape.serial ? state->shape.block : SPGI_NARROW;
    const spgi_kernel kernel = {
        FOLDER "pivot.cl",
        "factor_block",
        state->panel_type,
        SPG_I32,
        (int32_t)spgi_min(spgi_cooperative_size(context), block * block / 16),
        .constants = {{"BLOCK", block}, {"PIVOTING", state->pivoting}}};
    return SPGI_LAUNCH_GROUPS(
        context, &kernel, step->task_count, FRONT_ARGUMENTS(work, tasks), spg_arg_i32(step->column),
        spg_arg_i32(state->hermitian), spg_arg_real(work->tiny), spg_arg_real(work->least),
        spg_arg_i32(work->numeric->substitutes), spgi_in_optional(work->old_rows, SPG_I32),
        spg_arg_local(state->panel_type, block * (block + 4)), spg_arg_local(SPG_I32, block),
        spg_inout_buffer(numeric->pivots), spgi_inout_optional(numeric->signs, state->panel_type),
        spgi_inout_optional(numeric->pivot_rows, SPG_I32), spg_inout_buffer(work->tallies));
}

static spg_status multiply(const workspace *work, const spgi_front_step *step,
                           const spg_buffer *tasks)
{
    const spgi_multifrontal *const state = work->state;
    spg_context *const context = state->object.context;
    const spg_type type = state->panel_type;
    const int32_t block = state->shape.block;
    const int32_t rows = state->shape.tile_rows[step->large];
    const int32_t group_size = state->shape.serial ? 1 : rows * block / 32;
    const int64_t room =
        SPGI_SLAB_REALS / (1 + spgi_is_complex(type)) * (rows + block + 2LL * SPGI_SLAB_PADDING);
    const spgi_kernel kernel = {
        FOLDER "products.cl",
        "multiply",
        type,
        SPG_I32,
        group_size,
        .constants = {{"BLOCK", block},
                      {"TILE", rows},
                      {"MMA_ROWS", context->capabilities.mma_rows},
                      {"SPG_RESIDENT_GROUPS",
                       spgi_resident_groups(type, group_size, step->large ? 512 : 384)}}};
    return SPGI_LAUNCH_GROUPS(context, &kernel, groups_of(state, step),
                              FRONT_ARGUMENTS(work, tasks), spg_arg_i32(step->shift),
                              spg_arg_i32((int32_t)step->job), spg_arg_i32(step->column),
                              spg_arg_i32(step->span), spg_arg_i32(state->hermitian),
                              spgi_in_optional(work->numeric->signs, type),
                              spg_inout_buffer(work->updates), spg_arg_local(type, room));
}

/* It waits for the device, so that the fraction is true. */
static spg_status report_progress(const spg_factor *factor, double fraction)
{
    spg_context *const context = factor->object.context;
    SPGI_TRY(context->backend->finish(context->device));
    spgi_scope *const scope = spgi_suspend();
    const int32_t cancel =
        factor->options.progress(factor->options.progress_user, "factorisation", fraction);
    spgi_resume(scope);
    return cancel ? SPGI_FAIL(SPG_ERROR_CANCELLED, "cancelled during the factorisation") : SPG_OK;
}

static spg_status run_steps(const spg_factor *factor, const workspace *work)
{
    const spgi_multifrontal *const state = work->state;
    const double period = fmax(state->flops / PROGRESS_REPORTS, state->shape.serial ? 1e8 : 1e11);
    double due = 0;
    for (const spgi_front_step *step = state->steps; step < state->steps + state->factor_steps;
         step++) {
        if (factor->options.progress && step->flops_before >= due) {
            SPGI_TRY(report_progress(factor, due > 0 ? step->flops_before / state->flops : 0));
            due = step->flops_before + period;
        }
        if (step->job == SPGI_TRSM && work->numeric->substitutes)
            continue;
        const spg_buffer tasks =
            spgi_buffer_part(state->arrays[SPGI_TASKS], 2 * step->first_task, 2 * step->task_count);
        SPGI_TRY((step->job == SPGI_EXTEND_ADD ? extend_add
                  : step->job == SPGI_PIVOT    ? factor_blocks
                                               : multiply)(work, step, &tasks));
    }
    return SPG_OK;
}

/* At first only pivots that are rounding noise are perturbed, since a true small one is best left
 * alone. With care, all below √ε are: Li and Demmel (2003). */
spg_status spgi_factor_fronts(const spg_factor *factor, const spg_matrix *stored,
                              spgi_manner manner, spgi_numeric *numeric)
{
    const spgi_multifrontal *const state = factor->state;
    spg_context *const context = state->object.context;
    const bool definite = state->pivoting == SPGI_NO_PIVOTING;
    const bool care = manner == SPGI_CAREFUL;
    const double epsilon = spgi_epsilon(state->panel_type);
    /* A Cholesky pivot is suspect if its block's inverse loses digits, or if it may be the noise of
     * a singular matrix, which grows with the rows that led to it. */
    workspace work = {state, numeric,
                      definite ? 4 * epsilon
                      : care   ? sqrt(epsilon)
                               : 16 * epsilon,
                      .least =
                          definite ? fmin(0.05, 1e-4 + 64 * epsilon * state->n) : sqrt(epsilon)};
    work.old_rows = manner == SPGI_OLD_PIVOTS ? state->numeric->pivot_rows : NULL;
    numeric->substitutes = definite && care;
    SPGI_TRY(spgi_buffer_new(context, state->panel_type, state->update_count, &work.updates));
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, SPGI_TALLIES, &work.tallies));
    SPGI_TRY(definite ? scale_by_diagonal(&work, stored) : equilibrate(&work, stored));
    SPGI_TRY(place_entries(&work, stored));
    SPGI_TRY(run_steps(factor, &work));
    SPGI_TRY(spgi_buffer_read(work.tallies, numeric->tallies));
    const int32_t failed = numeric->tallies[SPGI_FAILED];
    return failed ? SPGI_FAIL(SPG_ERROR_NOT_POSITIVE_DEFINITE,
                              "row %" PRId64 ": the pivot is not positive",
                              factor->row_order[INT32_MAX - failed])
                  : SPG_OK;
}

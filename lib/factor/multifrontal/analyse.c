/* Fetching a matrix for the analysis, and moving its results to the device. */
#include "factor/multifrontal/multifrontal.h"

#include "analysis/direct.h"

#include <stdlib.h>

/* Updates of up to this many bytes are not worth more launches to save. */
enum { SMALL_UPDATES = 256 << 20 };

static void dispose_state(void *self)
{
    const spgi_multifrontal *const state = self;
    free(state->steps);
    spgi_drop(state->numeric);
    for (int32_t i = 0; i < SPGI_FRONT_ARRAYS; i++)
        spgi_drop(state->arrays[i]);
}

/* A diagonal block must fit in local memory, and each 32 work-items take 32 × 32 of a tile. */
static spgi_front_shape shape_for(const spg_context *context, spg_type type)
{
    const bool serial = spgi_wants_cpu_shape(context);
    const bool wide = (serial || context->group_size >= 256) && type != SPG_C64 &&
                      68LL * 68 * spg_type_size(type) <= context->info.local_memory_bytes;
    const int32_t block = wide ? 64 : SPGI_NARROW;
    const int32_t most_rows = serial ? 64 : context->group_size * 32 / block;
    return (spgi_front_shape){block,
                              {(int32_t)spgi_min(64, most_rows), (int32_t)spgi_min(128, most_rows)},
                              context->info.compute_units,
                              serial};
}

static spg_status new_state(const spg_factor *factor, spgi_multifrontal **result)
{
    const spgi_factor_class *const class = factor->class;
    const spg_type type = factor->info.value_type;
    if (factor->info.rows > INT32_MAX / 2)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "a direct factor has at most %d rows", INT32_MAX / 2);
    spgi_multifrontal *const state =
        SPGI_NEW(spgi_multifrontal, factor->object.context, dispose_state);
    if (!state)
        return SPG_ERROR_OUT_OF_MEMORY;
    state->pivoting = class->definite    ? SPGI_NO_PIVOTING
                      : class->symmetric ? SPGI_ROOK_PIVOTING
                                         : SPGI_ROW_PIVOTING;
    state->hermitian = class->hermitian || (class->symmetric && !spgi_is_complex(type));
    state->by_columns = factor->by_columns;
    state->value_type = type;
    state->panel_type = !factor->options.single_precision ? type
                        : spgi_is_complex(type)           ? SPG_C32
                                                          : SPG_F32;
    state->shape = shape_for(factor->object.context, state->panel_type);
    state->n = (int32_t)factor->info.rows;
    state->interior = state->n - (int32_t)factor->options.schur_size;
    state->cols_at = class->symmetric ? 0 : state->n;
    *result = state;
    return SPG_OK;
}

/* The columns are narrowed where they lie. */
static spg_status fetch_rows(const spgi_pattern *pattern, spgi_host_rows *rows)
{
    int64_t *const starts = spgi_scratch(pattern->major + 1, sizeof *starts);
    if (!starts)
        return SPG_ERROR_OUT_OF_MEMORY;
    void *stored;
    SPGI_TRY(spgi_buffer_fetch(pattern->starts, &stored));
    for (int64_t i = 0; i <= pattern->major; i++)
        starts[i] = spgi_get_index(stored, pattern->index_type, i) - pattern->base;
    SPGI_TRY(spgi_buffer_fetch(pattern->indices, &stored));
    for (int64_t k = 0; k < pattern->nnz && (pattern->base || pattern->index_type != SPG_I32);
         k++) {
        const int32_t col =
            (int32_t)(spgi_get_index(stored, pattern->index_type, k) - pattern->base);
        memcpy((int32_t *)stored + k, &col, sizeof col);
    }
    *rows = (spgi_host_rows){(int32_t)pattern->major, starts, stored};
    return SPG_OK;
}

static spg_status run_analysis(const spg_factor *factor, const spgi_multifrontal *state,
                               const spg_matrix *A, spgi_analysis *found)
{
    const spg_factor_options *const options = &factor->options;
    spgi_analysis_request request = {.value_type = state->value_type,
                                     .symmetric = factor->class->symmetric,
                                     .follows_rows = A->by_columns,
                                     .ordering = options->ordering,
                                     .permutation = options->permutation,
                                     .last = options->schur_size ? options->schur_rows : NULL,
                                     .last_count = (int32_t)options->schur_size,
                                     .shape = state->shape,
                                     .least_budget =
                                         SMALL_UPDATES / spg_type_size(state->panel_type)};
    spgi_job job = {spgi_arena_new(), .progress = options->progress,
                    .progress_user = options->progress_user};
    if (!job.arena)
        return SPG_ERROR_OUT_OF_MEMORY;
    void *values = NULL;
    SPGI_TRY(fetch_rows(spgi_pattern_of(A), &request.rows));
    SPGI_TRY(state->pivoting == SPGI_NO_PIVOTING ? SPG_OK
                                                 : spgi_buffer_fetch(spgi_values_of(A), &values));
    request.values = values;
    spgi_scope *const scope = spgi_suspend();
    const spg_status status = spgi_analyse_fronts(&job, &request, found);
    spgi_resume(scope);
    SPGI_TRY(status);
    if (found->unmatched_row >= 0)
        return SPGI_FAIL(
            SPG_ERROR_SINGULAR,
            "%s %d: the matrix is singular, since its nonzeros leave this one no pivot",
            A->by_columns && !request.symmetric ? "column" : "row", (int)found->unmatched_row);
    return SPG_OK;
}

static spg_status upload(spgi_multifrontal *state, const spgi_analysis *found)
{
    const spgi_front_tree *const tree = &found->tree;
    const spgi_front_plan *const plan = &found->plan;
    const int64_t both = state->n + (int64_t)state->cols_at;
    const struct {
        const void *host;
        int64_t count;
        size_t size;
    } arrays[SPGI_FRONT_ARRAYS] = {
        [SPGI_FRONTS] = {tree->fronts, tree->count, sizeof(spgi_front)},
        [SPGI_TASKS] = {plan->tasks.items, plan->tasks.count, sizeof(spgi_front_task)},
        [SPGI_STRIPS] = {plan->strips.items, plan->strips.count, sizeof(spgi_strip)},
        [SPGI_PIECES] = {plan->pieces.items, plan->pieces.count, sizeof(spgi_front_task)},
        [SPGI_FRONT_OF] = {tree->front_of, tree->n, sizeof(int32_t)},
        [SPGI_BORDER_ROWS] = {tree->border_rows, tree->border_count, sizeof(int32_t)},
        [SPGI_BORDER_PLACES] = {tree->border_places, tree->border_count, sizeof(int32_t)},
        [SPGI_FIRST_TERMS] = {tree->first_terms, tree->n + tree->border_count, sizeof(int32_t)},
        [SPGI_NEXT_TERMS] = {tree->next_terms, tree->border_count, sizeof(int32_t)},
        [SPGI_ORDERS] = {found->orders, both, sizeof(int32_t)},
        [SPGI_TURNS] = {found->turns, both, sizeof(int32_t)},
        [SPGI_EXPONENTS] = {found->exponents, found->exponents ? both : 0, sizeof(int32_t)}};
    for (int32_t i = 0; i < SPGI_FRONT_ARRAYS; i++) {
        const spg_type type = i == SPGI_FRONTS ? SPG_I64 : SPG_I32;
        const int64_t count = arrays[i].count * (int64_t)arrays[i].size / spg_type_size(type);
        SPGI_TRY(spgi_buffer_from_host(state->object.context, type, count, arrays[i].host,
                                       &state->arrays[i]));
        spgi_keep(state->arrays[i]);
    }
    state->steps = calloc((size_t)plan->steps.count + 1, sizeof *state->steps);
    if (!state->steps)
        return SPGI_NO_HOST_MEMORY();
    for (int64_t i = 0; i < plan->steps.count; i++)
        state->steps[i] = ((const spgi_front_step *)plan->steps.items)[i];
    return SPG_OK;
}

static void describe(spg_factor *factor, const spgi_multifrontal *state, const spgi_analysis *found)
{
    spg_factor_info *const info = &factor->info;
    const int64_t size = spg_type_size(state->panel_type);
    const int64_t n = state->n;
    info->nnz = state->cols_at ? 2 * found->nnz - n : found->nnz;
    info->levels = found->tree.levels;
    info->flops = state->cols_at ? 2 * found->flops : found->flops;
    info->ordering = found->ordering;
    info->bytes = (state->panel_count + n) * size + 4 * (n + state->cols_at) +
                  (state->pivoting == SPGI_NO_PIVOTING ? 0 : n * (size + 4));
    for (int32_t i = 0; i < SPGI_FRONT_ARRAYS; i++)
        info->bytes += spgi_buffer_bytes(state->arrays[i]);
    /* The probe comes after the updates have gone, and solves for two columns. */
    const int64_t probe =
        2 * (state->arrays[SPGI_FIRST_TERMS]->count + 6 * n) * spg_type_size(state->value_type);
    info->work_bytes = spgi_max(state->update_count * size + 8 * n, probe);
    for (int64_t i = 0; i < n; i++) {
        factor->row_order[i] = found->orders[(state->by_columns ? state->cols_at : 0) + i];
        factor->col_order[i] = found->orders[(state->by_columns ? 0 : state->cols_at) + i];
    }
}

spg_status spgi_multifrontal_analyse(spg_factor *factor, const spg_matrix *A)
{
    spgi_multifrontal *state;
    spgi_analysis found;
    SPGI_TRY(new_state(factor, &state));
    SPGI_TRY(run_analysis(factor, state, A, &found));
    state->side_stride = state->cols_at ? found.tree.panel_count : 0;
    state->panel_count = found.tree.panel_count + state->side_stride;
    state->update_count = found.update_count;
    state->schur_at = found.unfactored < 0 ? 0 : found.tree.fronts[found.unfactored].panel_at;
    state->symmetry = found.symmetry;
    state->flops = found.plan.flops;
    state->factor_steps = found.plan.factor_steps;
    state->step_count = found.plan.steps.count;
    SPGI_TRY(upload(state, &found));
    describe(factor, state, &found);
    factor->state = spgi_keep(state);
    return SPG_OK;
}

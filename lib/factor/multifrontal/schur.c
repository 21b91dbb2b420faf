/* The Schur complement is the front of the rows that were left unfactored. Where the factor needs
 * refinement that front is as rough as the rest, and S comes from refined solves instead. */
#include "factor/multifrontal/multifrontal.h"

#define SOURCE "factor/multifrontal/entries.cl"

/* With E the chosen columns of −I: Y = −A·E, and S is the chosen rows of Y − A·solve(Y). */
static spg_status solve_for_columns(spg_factor *factor, const spg_buffer *rows, int64_t first,
                                    spg_dense *S)
{
    spg_context *const context = factor->object.context;
    const spg_type type = factor->info.value_type;
    const spg_buffer cols = spgi_buffer_part(rows, first, S->cols);
    spgi_kernel kernel = {SOURCE, "set_unit_columns", .value_type = type};
    spg_dense *X;
    spg_dense *Y;
    SPGI_TRY(spgi_dense_new(context, type, factor->info.rows, S->cols, SPG_COLUMN_MAJOR, &X));
    SPGI_TRY(spgi_dense_new(context, type, factor->info.rows, S->cols, SPG_COLUMN_MAJOR, &Y));
    SPGI_TRY(spgi_buffer_fill(&X->data, 0));
    SPGI_TRY(spgi_buffer_fill(&Y->data, 0));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, S->cols, spg_in_buffer(&cols), spg_inout_dense(X)));
    SPGI_TRY(spgi_subtract_product(factor, SPG_OP_NONE, X, Y));
    SPGI_TRY(spgi_factor_solve(factor, SPG_OP_NONE, factor->needed_steps + 1, Y, X));
    SPGI_TRY(spgi_subtract_product(factor, SPG_OP_NONE, X, Y));
    kernel.function = "take_rows";
    return SPGI_LAUNCH(context, &kernel, S->rows, spg_in_buffer(rows), spg_in_dense(Y),
                       spg_inout_dense(S));
}

static spg_status solve_for_schur(spg_factor *factor, const spg_buffer *rows, spg_dense *S)
{
    for (int64_t first = 0; first < S->cols; first += SPGI_COLUMNS_AT_ONCE) {
        spg_dense part =
            spgi_dense_part(S, 0, first, S->rows, spgi_min(SPGI_COLUMNS_AT_ONCE, S->cols - first));
        SPGI_TRY(
            SPGI_SCOPED(factor->object.context, solve_for_columns(factor, rows, first, &part)));
    }
    return SPG_OK;
}

static spg_status get_schur(spg_factor *factor, spg_dense *S)
{
    spg_context *const context = factor->object.context;
    const int64_t size = factor->options.schur_size;
    if (size == 0)
        return SPGI_INVALID("the factor was made without schur_rows");
    SPGI_TRY(spgi_check_has_values(factor));
    SPGI_TRY(spgi_check_dense(context, S, "S", factor->info.value_type, size, size));
    const spgi_multifrontal *const state = factor->state;
    const spgi_kernel kernel = {
        SOURCE, "copy_schur", state->value_type,
        .constants = {{"NARROWED", state->panel_type != state->value_type}}};
    const spg_buffer panel = spgi_buffer_part(state->numeric->panels, state->schur_at,
                                              state->panel_count - state->schur_at);
    const spg_buffer rows = spgi_buffer_part(state->arrays[SPGI_ORDERS], state->interior, size);
    if (factor->needed_steps > 0)
        return solve_for_schur(factor, &rows, S);
    spg_dense transposed = spgi_dense_transposed(S);
    return SPGI_LAUNCH(context, &kernel, size * size, spg_in_buffer(&panel),
                       spg_arg_i64(state->side_stride), spg_arg_i32(state->hermitian),
                       spg_in_buffer(&rows), spg_arg_i32(state->cols_at),
                       spg_in_buffer(state->numeric->exponents),
                       spg_inout_dense(state->by_columns ? &transposed : S));
}

spg_status spg_factor_get_schur(spg_factor *factor, spg_dense *S)
{
    SPGI_REQUIRE(factor);
    return SPGI_SCOPED(factor->object.context, get_schur(factor, S));
}

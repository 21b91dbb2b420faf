/* The Schur complement is the front of the rows that were left unfactored. */
#include "factor/multifrontal/multifrontal.h"

static spg_status get_schur(const spg_factor *factor, spg_dense *S)
{
    spg_context *const context = factor->object.context;
    const int64_t size = factor->options.schur_size;
    if (size == 0)
        return SPGI_INVALID("the factor was made without schur_rows");
    SPGI_TRY(spgi_check_has_values(factor));
    SPGI_TRY(spgi_check_dense(context, S, "S", factor->info.value_type, size, size));
    const spgi_multifrontal *const state = factor->state;
    const spgi_kernel kernel = {
        "factor/multifrontal/entries.cl", "copy_schur", state->value_type,
        .constants = {{"NARROWED", state->panel_type != state->value_type}}};
    const spg_buffer panel = spgi_buffer_part(state->numeric->panels, state->schur_at,
                                              state->panel_count - state->schur_at);
    const spg_buffer rows = spgi_buffer_part(state->arrays[SPGI_ORDERS], state->interior, size);
    spg_dense transposed = spgi_dense_transposed(S);
    return SPGI_LAUNCH(context, &kernel, size * size, spg_in_buffer(&panel),
                       spg_arg_i64(state->side_stride), spg_arg_i32(state->hermitian),
                       spg_in_buffer(&rows), spg_arg_i32(state->cols_at),
                       spg_in_buffer(state->numeric->exponents),
                       spg_inout_dense(state->by_columns ? &transposed : S));
}

spg_status spg_factor_get_schur(const spg_factor *factor, spg_dense *S)
{
    SPGI_REQUIRE(factor);
    return SPGI_SCOPED(factor->object.context, get_schur(factor, S));
}

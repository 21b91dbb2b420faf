/* Slices as launch arguments, and the launches of their product. */
#include "jit/binding.h"
#include "ops/spmv/slices.h"

#define SOURCE "ops/spmv/slices_multiply.cl"

static spg_status bind_arrays(spgi_binding *binding, const char *constructor,
                              const spg_buffer *const arrays[3])
{
    spgi_bind_view_begin(binding, constructor);
    for (int32_t i = 0; i < 3; i++)
        if (arrays[i])
            SPGI_TRY(spgi_bind_buffer(binding, arrays[i], false));
        else
            spgi_bind_null(binding, SPG_I32, false);
    return SPG_OK;
}

static spg_status bind_plan(spgi_binding *binding, const spg_arg *arg)
{
    const spgi_slices *const slices = arg->object;
    const spg_buffer *const arrays[] = {slices->rows, slices->run_starts, slices->ids};
    const int64_t counts[] = {slices->short_rows, slices->whole_rows, slices->split_rows,
                              slices->count};
    SPGI_TRY(bind_arrays(binding, "make_slice_plan", arrays));
    for (int32_t i = 0; i < SPGI_COUNT(counts); i++)
        spgi_bind_integer(binding, SPG_I32, counts[i]);
    spgi_bind_view_end(binding);
    return SPG_OK;
}

static spg_status bind_table(spgi_binding *binding, const spg_arg *arg)
{
    const spgi_slices *const slices = arg->object;
    const spg_buffer *const arrays[] = {slices->value_starts, slices->code_starts, slices->bases};
    SPGI_TRY(bind_arrays(binding, "make_slice_table", arrays));
    spgi_bind_view_end(binding);
    return SPG_OK;
}

spg_arg spgi_in_plan(const spgi_slices *slices)
{
    static const spgi_arg_kind kind = {bind_plan};
    return (spg_arg){.tag = &kind, .object = slices};
}

spg_arg spgi_in_table(const spgi_slices *slices)
{
    static const spgi_arg_kind kind = {bind_table};
    return (spg_arg){.tag = &kind, .object = slices};
}

spg_status spgi_slices_multiply(const spgi_slices *slices, spgi_kernel kernel, int64_t groups,
                                const spgi_product *product, const spg_arg *extra,
                                int32_t extra_count)
{
    enum { COMMON_ARGS = 10, MOST_EXTRA_ARGS = 6 };
    spg_arg args[COMMON_ARGS + MOST_EXTRA_ARGS] = {spg_arg_team(),
                                                   spgi_in_plan(slices),
                                                   spgi_in_table(slices),
                                                   spg_in_buffer(slices->codes),
                                                   spg_in_buffer(slices->values),
                                                   spg_inout_buffer(slices->partials),
                                                   spg_arg_value(product->alpha),
                                                   spg_in_vector(product->x),
                                                   spg_arg_value(product->beta),
                                                   spg_inout_vector(product->y)};
    for (int32_t i = 0; i < extra_count; i++)
        args[COMMON_ARGS + i] = extra[i];
    kernel.file = SOURCE;
    kernel.value_type = slices->values->type;
    kernel.index_type = SPG_I32;
    kernel.team_width = SPGI_SLICE_ROWS;
    kernel.constants[1] = (spgi_constant){"CONJUGATE", product->conjugate};
    return spgi_launch(slices->object.context, &kernel, SPGI_GROUPS, groups, args,
                       COMMON_ARGS + extra_count);
}

spg_status spgi_slices_finish(const spgi_slices *slices, const spgi_product *product)
{
    const spgi_kernel finish = {SOURCE, "add_partials", slices->values->type, SPG_I32,
                                .team_width = SPGI_SLICE_ROWS};
    return SPGI_LAUNCH(slices->object.context, &finish, slices->split_rows, spg_arg_team(),
                       spgi_in_plan(slices), spg_in_buffer(slices->partials),
                       spg_arg_value(product->alpha), spg_arg_value(product->beta),
                       spg_inout_vector(product->y));
}

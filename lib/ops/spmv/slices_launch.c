/* Slices as a launch argument, and the launches of their product. */
#include "jit/binding.h"
#include "ops/spmv/slices.h"

enum { GROUP_SIZE = 128 };

static spg_status bind_plan(spgi_binding *binding, const spg_arg *arg)
{
    const spgi_slices *const slices = arg->object;
    spgi_bind_view_begin(binding, "make_slice_plan");
    const spg_buffer *const arrays[] = {slices->records, slices->targets, slices->runs,
                                        slices->ids};
    for (int32_t i = 0; i < SPGI_COUNT(arrays); i++)
        if (arrays[i])
            SPGI_TRY(spgi_bind_buffer(binding, arrays[i], false));
        else
            spgi_bind_null(binding, SPG_I32, false);
    spgi_bind_integer(binding, SPG_I32, slices->count);
    spgi_bind_integer(binding, SPG_I32, slices->pack);
    spgi_bind_view_end(binding);
    return SPG_OK;
}

spg_arg spgi_in_plan(const spgi_slices *slices)
{
    static const spgi_arg_kind kind = {bind_plan};
    return (spg_arg){.tag = &kind, .object = slices};
}

spg_status spgi_slices_launch(const spgi_slices *slices, spgi_kernel kernel, int64_t groups,
                              const spgi_product *product, const spg_arg *extra,
                              int32_t extra_count)
{
    enum { COMMON_ARGS = 11, MOST_EXTRA_ARGS = 6 };
    spg_context *const context = slices->object.context;
    const spg_type type = slices->store.values->type;
    const bool shuffles = context->info.shuffle_width >= SPGI_SLICE_ROWS;
    spg_arg args[COMMON_ARGS + MOST_EXTRA_ARGS] = {
        spg_arg_team(),
        spg_arg_local(type, shuffles ? 1 : kernel.group_size),
        spgi_in_plan(slices),
        spg_in_buffer(slices->codes),
        spgi_in_store(&slices->store),
        spgi_inout_optional(slices->pieces, type),
        spgi_inout_optional(slices->counters, SPG_I32),
        spg_arg_value(product->alpha),
        spg_in_vector(product->x),
        spg_arg_value(product->beta),
        spg_inout_vector(product->y)};
    for (int32_t i = 0; i < extra_count; i++)
        args[COMMON_ARGS + i] = extra[i];
    kernel.file = "ops/spmv/slices_multiply.cl";
    kernel.value_type = type;
    kernel.index_type = SPG_I32;
    kernel.team_width = SPGI_SLICE_ROWS;
    kernel.constants[1] = (spgi_constant){"CONJUGATE", product->conjugate};
    kernel.constants[2] = (spgi_constant){"BLOCK", slices->block};
    kernel.constants[3] = (spgi_constant){"CODED", slices->store.codes != NULL};
    kernel.constants[4] = (spgi_constant){"STAYS_CACHED", slices->stays_cached};
    kernel.constants[5] = (spgi_constant){"PACK", slices->pack};
    return spgi_launch(context, &kernel, SPGI_GROUPS, groups, args, COMMON_ARGS + extra_count);
}

spg_status spgi_slices_multiply(const spgi_slices *slices, int32_t passes,
                                const spgi_product *product)
{
    const int32_t group_size =
        (int32_t)spgi_min(GROUP_SIZE, slices->object.context->info.max_group_size);
    const spgi_kernel kernel = {
        .function = "multiply_slices", .group_size = group_size, .constants = {{"PASSES", passes}}};
    const int64_t groups = spgi_ceil_div(slices->count, group_size / SPGI_SLICE_ROWS);
    spgi_product next = *product;
    for (int32_t pass = 0; pass < passes; pass++) {
        SPGI_TRY(spgi_slices_launch(slices, kernel, groups, &next, SPGI_ARGS(spg_arg_i32(pass))));
        next.beta = spg_scalar_real(1);
    }
    return SPG_OK;
}

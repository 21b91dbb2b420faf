/* Shuffles and native atomics on OpenCL rest on what a driver claims, and most drivers have never
 * been tried. So a new context runs one small kernel on them, and gives up whichever fails. */
#include "jit/launch.h"

enum { GROUPS = 4, LARGEST_GROUP = 128, NARROWEST_SHUFFLE = 4 };

static bool has_native_atomics(const spgi_capabilities *has)
{
    return has->adds_f32 || has->adds_f64 || has->loads_atomically;
}

static spg_status run_proof(spg_context *context, bool *holds)
{
    const spg_device_info *const info = &context->info;
    const spg_type real = info->has_f64 && info->has_atomics64 ? SPG_F64 : SPG_F32;
    const int32_t group_size =
        (int32_t)spgi_min(LARGEST_GROUP, spgi_power_of_two_within(info->max_group_size));
    const int64_t count = (int64_t)GROUPS * group_size;
    const spgi_kernel kernel = {"jit/proof.cl", "prove_paths", real, .group_size = group_size,
                                .team_width = (int32_t)spgi_min(32, info->shuffle_width)};
    spg_buffer *results[3];
    void *fetched[3];
    for (int32_t i = 0; i < 3; i++)
        SPGI_TRY(spgi_buffer_zeros(context, (spg_type[]){SPG_F32, real, SPG_I32}[i],
                                   i < 2 ? 1 : count, &results[i]));
    SPGI_TRY(SPGI_LAUNCH_GROUPS(context, &kernel, GROUPS, spg_arg_team(),
                                spg_arg_local(SPG_I32, group_size), spg_inout_buffer(results[0]),
                                spg_inout_buffer(results[1]), spg_inout_buffer(results[2])));
    for (int32_t i = 0; i < 3; i++)
        SPGI_TRY(spgi_buffer_fetch(results[i], &fetched[i]));
    *holds = spgi_get_value(fetched[0], SPG_F32, 0).real == (double)count &&
             spgi_get_value(fetched[1], real, 0).real == (double)count;
    for (int64_t i = 0; i < count; i++)
        *holds &= spgi_get_index(fetched[2], SPG_I32, i) == 1;
    return SPG_OK;
}

/* A kernel that does not build or start is a failed proof. A passing shortage is not. */
static spg_status try_paths(spg_context *context, bool *holds)
{
    *holds = false;
    const spg_status status = SPGI_SCOPED(context, run_proof(context, holds));
    return status == SPG_ERROR_OUT_OF_MEMORY || status == SPG_ERROR_DEVICE_LOST ? status : SPG_OK;
}

/* Where the width cannot be asked for, the widest that works is the hardware's. */
static spg_status prove_shuffles(spg_context *context, spgi_sub_groups claimed, int32_t width)
{
    spgi_capabilities *const has = &context->capabilities;
    bool holds = false;
    for (; !holds && width >= NARROWEST_SHUFFLE; width = has->fixes_width ? 0 : width / 2) {
        has->sub_groups = claimed;
        context->info.shuffle_width = width;
        SPGI_TRY(try_paths(context, &holds));
    }
    has->sub_groups = holds ? claimed : SPGI_NO_SUB_GROUPS;
    context->info.shuffle_width = holds ? context->info.shuffle_width : 1;
    return SPG_OK;
}

static spg_status prove(spg_context *context)
{
    spgi_capabilities *const has = &context->capabilities;
    const spgi_sub_groups claimed = has->sub_groups;
    const int32_t width = context->info.shuffle_width;
    bool holds;
    SPGI_TRY(try_paths(context, &holds));
    if (!holds) {
        has->sub_groups = SPGI_NO_SUB_GROUPS;
        context->info.shuffle_width = 1;
        if (claimed && has_native_atomics(has))
            SPGI_TRY(try_paths(context, &holds));
        if (!holds)
            has->adds_f32 = has->adds_f64 = has->loads_atomically = false;
        SPGI_TRY(claimed ? prove_shuffles(context, claimed, width) : SPG_OK);
    }
    /* The counters are the caller's. */
    spgi_pool_trim(context);
    context->counters = (spg_context_info){.bytes_in_use = context->counters.bytes_in_use};
    return SPG_OK;
}

spg_status spgi_prove_paths(spg_context *context)
{
    const spgi_capabilities *const has = &context->capabilities;
    return has->sub_groups || has_native_atomics(has) ? SPGI_SCOPED(context, prove(context))
                                                      : SPG_OK;
}

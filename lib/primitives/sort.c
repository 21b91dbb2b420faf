/* A least-significant-digit radix sort: each pass counts the digits of every share, scans the
 * counts, and scatters stably. Satish, Harris and Garland (2009). */
#include "jit/launch.h"
#include "primitives/primitives.h"

enum { DIGITS = 1 << SPGI_DIGIT_BITS, RANKING_WIDTH = 32, ROOMY_LOCAL_BYTES = 48 << 10 };

typedef struct sort_plan {
    spg_context *context;
    spgi_kernel kernel;
    int64_t count;
    int64_t groups;
    int64_t tile;
    spg_type staged_type;
    spg_buffer *places;
} sort_plan;

static spg_buffer as_unsigned(const spg_buffer *buffer)
{
    return spgi_as_words(buffer, spg_type_size(buffer->type) == 8);
}

static spg_status make_plan(const spg_buffer *keys, spg_type payload_type, sort_plan *plan)
{
    spg_context *const context = keys->object.context;
    const int64_t key_bits = 8 * spg_type_size(keys->type);
    const int64_t payload_bits = 8 * spg_type_size(payload_type);
    const bool wide = key_bits == 64 || payload_bits == 64;
    const bool cpu = context->info.kind == SPG_DEVICE_CPU;
    /* Large tiles write long runs. Unrolled barriers are slow to compile for a CPU. */
    const bool roomy = context->info.local_memory_bytes >= ROOMY_LOCAL_BYTES;
    const int64_t items = cpu ? 2 : (wide ? 8 : 12) * (roomy ? 2 : 1);
    const int32_t group_size = spgi_cooperative_size(context);
    const int64_t tile = items * group_size;
    /* With a tile to a group, groups that run together write next to each other, and a GPU's cache
     * joins their short runs into whole lines. */
    const int64_t groups = cpu || group_size == 1
                               ? spgi_filling_groups(context, keys->count, 4096)
                               : spgi_ceil_div(keys->count, spgi_max(tile, 2048));
    *plan = (sort_plan){
        .context = context,
        .kernel = {"primitives/sort.cl", .index_type = keys->count < INT32_MAX ? SPG_I32 : SPG_I64,
                   .group_size = group_size,
                   .team_width = (int32_t)spgi_min(group_size, RANKING_WIDTH),
                   .constants = {{"KEY_BITS", key_bits},
                                 {"ITEMS", items},
                                 {"PAYLOAD_BITS", payload_bits}}},
        .count = keys->count,
        .groups = groups,
        .tile = tile,
        .staged_type = wide ? SPG_U64 : SPG_U32,
    };
    return spgi_buffer_new(context, plan->kernel.index_type, DIGITS * plan->groups + 1,
                           &plan->places);
}

static spg_status find_places(const sort_plan *plan, const spg_buffer *keys, int32_t shift)
{
    spgi_kernel kernel = plan->kernel;
    kernel.function = "count_digits";
    kernel.constants[2].value = 32; /* the payload plays no part */
    SPGI_TRY(SPGI_LAUNCH_GROUPS(
        plan->context, &kernel, plan->groups, spg_arg_local(SPG_I32, DIGITS), spg_in_buffer(keys),
        spg_arg_i64(plan->count), spg_arg_i32(shift), spg_inout_buffer(plan->places)));
    return spgi_scan(plan->places, NULL);
}

static spg_status sort_by_digit(const sort_plan *plan, const spg_buffer *from_keys,
                                const spg_buffer *from_payload, int32_t shift, spgi_sorted to)
{
    const spg_buffer keys = as_unsigned(from_keys);
    const spg_buffer payload = as_unsigned(from_payload ? from_payload : to.payload);
    spg_buffer moved_keys = as_unsigned(to.keys);
    spg_buffer moved_payload = as_unsigned(to.payload);
    SPGI_TRY(find_places(plan, &keys, shift));

    const int64_t tables = (int64_t)DIGITS * plan->kernel.group_size / plan->kernel.team_width;
    const spg_arg args[] = {spg_arg_team(),
                            spg_arg_local(SPG_U32, tables),
                            spg_arg_local(SPG_U16, tables),
                            spg_arg_local(plan->kernel.index_type, DIGITS),
                            spg_arg_local(plan->staged_type, plan->tile),
                            spg_in_buffer(&keys),
                            spgi_in_optional(from_payload ? &payload : NULL, payload.type),
                            spg_arg_i64(plan->count),
                            spg_arg_i32(shift),
                            spg_in_buffer(plan->places),
                            spg_inout_buffer(&moved_keys),
                            spg_inout_buffer(&moved_payload)};
    const bool serial = plan->kernel.group_size == 1;
    const int32_t skipped = serial ? 5 : 0; /* the team and the local memory */
    spgi_kernel kernel = plan->kernel;
    kernel.function = serial ? "move_serially" : "move_tiles";
    return spgi_launch(plan->context, &kernel, SPGI_GROUPS, plan->groups, args + skipped,
                       SPGI_COUNT(args) - skipped);
}

static spg_status allocate(const spg_buffer *keys, spg_type payload_type, spgi_sorted *arrays)
{
    spg_context *const context = keys->object.context;
    SPGI_TRY(spgi_buffer_new(context, keys->type, keys->count, &arrays->keys));
    return spgi_buffer_new(context, payload_type, keys->count, &arrays->payload);
}

static spg_status sort_into(const spg_buffer *keys, int32_t bits, const spg_buffer *payload,
                            spgi_sorted result)
{
    if (keys->count == 0)
        return SPG_OK;
    const int32_t passes = (int32_t)spgi_max(1, spgi_ceil_div(bits, SPGI_DIGIT_BITS));
    sort_plan plan;
    SPGI_TRY(make_plan(keys, result.payload->type, &plan));
    spgi_sorted spare = result;
    if (passes > 1)
        SPGI_TRY(allocate(keys, result.payload->type, &spare));
    for (int32_t pass = 0; pass < passes; pass++) {
        const spgi_sorted to = (passes - pass) % 2 ? result : spare;
        SPGI_TRY(sort_by_digit(&plan, keys, payload, pass * SPGI_DIGIT_BITS, to));
        keys = to.keys;
        payload = to.payload;
    }
    return SPG_OK;
}

spg_status spgi_sort(const spg_buffer *keys, int32_t bits, const spg_buffer *payload,
                     spg_type payload_type, spgi_sorted *sorted)
{
    SPGI_TRY(allocate(keys, payload ? payload->type : payload_type, sorted));
    return SPGI_SCOPED(keys->object.context, sort_into(keys, bits, payload, *sorted));
}

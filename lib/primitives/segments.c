#include "primitives/segments.h"

#include "jit/launch.h"

enum { CHUNK = 1024, NARROW_TEAM = 8 };

static int32_t team_width_for(const spg_context *context, int64_t mean_length)
{
    const int64_t wanted = mean_length < 12 ? 1 : mean_length < 96 ? NARROW_TEAM : INT32_MAX;
    return (int32_t)spgi_min(wanted, context->team_width);
}

static spg_status reduce(const spgi_segments *segments, const spg_buffer *values,
                         spg_buffer *results)
{
    spg_context *const context = values->object.context;
    const spg_type index_type = segments->starts->type;
    const int64_t count = results->count;
    spgi_kernel kernel = {"primitives/segments.cl", "reduce_chunks", values->type, index_type,
                          .constants = {{"CHUNK", CHUNK}, {"SPG_LARGEST_", segments->largest}}};
    spg_buffer *chunks = NULL;
    if (values->count / CHUNK > 8)
        SPGI_TRY(spgi_buffer_new(context, values->type, values->count / CHUNK, &chunks));
    spg_arg args[] = {spg_arg_team(),
                      spg_in_buffer(segments->starts),
                      spg_arg_index(segments->base),
                      spg_arg_index(count),
                      spgi_in_optional(segments->order, index_type),
                      spg_in_buffer(values),
                      spg_arg_i32((int32_t)segments->term),
                      spgi_inout_optional(chunks, values->type),
                      spg_arg_i64(segments->padded_to),
                      spg_inout_buffer(results)};
    if (chunks)
        SPGI_TRY(
            spgi_launch(context, &kernel, SPGI_TEAMS, chunks->count, args, SPGI_COUNT(args) - 2));
    kernel.function = "reduce_segments";
    kernel.team_width = team_width_for(context, values->count / count);
    return spgi_launch(context, &kernel, SPGI_TEAMS, count, args, SPGI_COUNT(args));
}

spg_status spgi_reduce_segments(const spgi_segments *segments, const spg_buffer *values,
                                spg_buffer *results)
{
    if (results->count == 0)
        return SPG_OK;
    return SPGI_SCOPED(values->object.context, reduce(segments, values, results));
}

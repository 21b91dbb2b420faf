#include "matrix/merge.h"

#include "matrix/entries.h"
#include "primitives/primitives.h"

#define SOURCE "matrix/merge.cl"

static spg_status allocate(const spgi_pattern *like, int64_t nnz, spg_buffer **starts,
                           spg_buffer **indices, spgi_merged *merged)
{
    spg_context *const context = like->object.context;
    const spg_type type = like->index_type;
    SPGI_TRY(spgi_check_sizes(type, 0, like->major, like->minor, nnz));
    SPGI_TRY(spgi_buffer_new(context, type, like->major + 1, starts));
    SPGI_TRY(spgi_buffer_new(context, type, nnz, indices));
    SPGI_TRY(spgi_buffer_new(context, type, nnz, &merged->from_a));
    SPGI_TRY(spgi_buffer_new(context, type, nnz, &merged->from_b));
    return spgi_pattern_new(like->minor, 0, *starts, *indices, &merged->pattern);
}

spg_status spgi_pattern_merge(spgi_merge_kind kind, const spgi_pattern *a, const spgi_pattern *b,
                              spgi_merged *merged)
{
    const bool is_union = kind == SPGI_UNION;
    spg_context *const context = a->object.context;
    spgi_kernel kernel = {SOURCE, "match_b", .index_type = a->index_type};
    spg_buffer *places_in_a;
    spg_buffer *taken;
    int64_t taken_count;
    SPGI_TRY(spgi_buffer_new(context, a->index_type, b->nnz, &places_in_a));
    SPGI_TRY(spgi_buffer_new(context, a->index_type, b->nnz + 1, &taken));
    SPGI_TRY(SPGI_LAUNCH_ENTRIES(b, kernel, spgi_in_pattern(a), spgi_in_pattern(b),
                                 spg_arg_i32(is_union), spg_inout_buffer(places_in_a),
                                 spg_inout_buffer(taken)));
    SPGI_TRY(spgi_scan(taken, &taken_count));

    spg_buffer *starts;
    spg_buffer *indices;
    SPGI_TRY(allocate(a, taken_count + (is_union ? a->nnz : 0), &starts, &indices, merged));
    kernel.function = "place_b";
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, spgi_max(b->major + 1, b->nnz), spgi_in_pattern(a),
                         spgi_in_pattern(b), spg_arg_i32(is_union), spg_in_buffer(places_in_a),
                         spg_in_buffer(taken), spg_inout_buffer(starts), spg_inout_buffer(indices),
                         spg_inout_buffer(merged->from_a), spg_inout_buffer(merged->from_b)));
    kernel.function = "place_a";
    if (is_union)
        SPGI_TRY(SPGI_LAUNCH_ENTRIES(a, kernel, spgi_in_pattern(a), spgi_in_pattern(b),
                                     spg_in_buffer(taken), spg_inout_buffer(indices),
                                     spg_inout_buffer(merged->from_a),
                                     spg_inout_buffer(merged->from_b)));
    spgi_discard(places_in_a);
    spgi_discard(taken);
    spgi_discard(starts);
    spgi_discard(indices);
    return SPG_OK;
}

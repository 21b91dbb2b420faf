/* Measuring the rows of a product, and sorting them into tiers. */
#include "ops/spgemm/spgemm.h"
#include "primitives/primitives.h"

#define SOURCE "ops/spgemm/tiers.cl"

spg_status spgi_spgemm_measure(spgi_spgemm *product)
{
    const spgi_pattern *const a = product->a;
    const spgi_kernel kernel = {SOURCE, "count_products", .index_type = a->index_type};
    SPGI_TRY(spgi_buffer_new(product->context, SPG_I64, a->nnz + 1, &product->offsets));
    SPGI_TRY(SPGI_LAUNCH(product->context, &kernel, a->nnz, spgi_in_pattern(a),
                         spgi_in_pattern(product->b), spg_inout_buffer(product->offsets)));
    return spgi_scan(product->offsets, NULL);
}

spg_status spgi_spgemm_sort_rows(const spgi_spgemm *product, spgi_pass pass,
                                 spg_buffer rows[SPGI_TIERS])
{
    spg_context *const context = product->context;
    const spgi_pattern *const a = product->a;
    const spgi_kernel kernel = {SOURCE, "choose_tiers", .index_type = a->index_type};
    const bool counting = pass == SPGI_COUNTING;
    spg_buffer *tiers;
    SPGI_TRY(spgi_buffer_new(context, a->index_type, a->major, &tiers));
    SPGI_TRY(SPGI_LAUNCH(
        context, &kernel, a->major, spgi_in_pattern(a), spgi_in_pattern(product->b),
        spg_in_buffer(product->offsets), spg_arg_i32((int32_t)pass),
        spg_arg_i64(pass == SPGI_SUMMING ? spgi_segment_size(context) : spgi_wide_words(context)),
        spg_arg_i32(context->info.compute_units),
        spgi_in_optional(counting ? NULL : product->starts, a->index_type),
        spgi_inout_optional(counting ? product->starts : NULL, a->index_type),
        spg_inout_buffer(tiers)));

    spgi_sorted sorted;
    spg_buffer *bounds;
    void *fetched;
    SPGI_TRY(spgi_sort(tiers, spgi_bits_below(SPGI_TIERS + 1), NULL, a->index_type, &sorted));
    SPGI_TRY(spgi_compress_rows(sorted.keys, 0, SPGI_TIERS, &bounds));
    SPGI_TRY(spgi_buffer_fetch(bounds, &fetched));
    spgi_discard(tiers);
    spgi_discard(sorted.keys);
    for (int32_t tier = 0; tier < SPGI_TIERS; tier++) {
        const int64_t first = spgi_get_index(fetched, a->index_type, tier);
        rows[tier] = spgi_buffer_part(sorted.payload, first,
                                      spgi_get_index(fetched, a->index_type, tier + 1) - first);
    }
    return SPG_OK;
}

/* Teams loop for as long as their own row needs, so those that hold barriers get a group each. */
spgi_kernel spgi_spgemm_kernel(const spgi_spgemm *product, const char *file, const char *function,
                               int32_t width)
{
    const spg_context *const context = product->context;
    const bool shuffles = context->info.shuffle_width >= context->team_width;
    if (spgi_wants_cpu_shape(context))
        width = 1;
    else if (!shuffles)
        width = (int32_t)spgi_max(width, context->team_width);
    width = (int32_t)spgi_min(width, context->group_size);
    const bool shared = width > 1 && width <= context->info.shuffle_width;
    return (spgi_kernel){file, function, .index_type = product->a->index_type,
                         .group_size = shared ? (int32_t)spgi_min(64, context->group_size) : width,
                         .team_width = width};
}

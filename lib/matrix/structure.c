/* Operations on patterns that others are built from. */
#include "matrix/entries.h"

spg_status spgi_expand_starts(const spgi_pattern *pattern, spg_buffer **rows)
{
    const spgi_kernel kernel = {"matrix/structure.cl", .function = "expand_starts"};
    SPGI_TRY(spgi_buffer_new(pattern->object.context, pattern->index_type, pattern->nnz, rows));
    return SPGI_LAUNCH_ENTRIES(
        pattern, kernel,
        spg_arg_local(pattern->index_type, (SPGI_ENTRIES_PER_ITEM + 1LL) *
                                               spgi_cooperative_size(pattern->object.context)),
        spgi_in_pattern(pattern), spg_inout_buffer(*rows));
}

spg_status spgi_compress_rows(const spg_buffer *sorted_rows, int32_t base, int64_t major,
                              spg_buffer **starts)
{
    spg_context *const context = sorted_rows->object.context;
    const spgi_kernel kernel = {"matrix/structure.cl", "compress_rows",
                                .index_type = sorted_rows->type};
    SPGI_TRY(spgi_buffer_new(context, sorted_rows->type, major + 1, starts));
    return SPGI_LAUNCH(context, &kernel, major + 1, spg_in_buffer(sorted_rows),
                       spg_arg_index(sorted_rows->count), spg_arg_index(base), spg_arg_index(major),
                       spg_inout_buffer(*starts));
}

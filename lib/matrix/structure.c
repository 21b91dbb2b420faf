/* Operations on patterns that others are built from. */
#include "matrix/entries.h"
#include "primitives/primitives.h"

spg_status spgi_expand_starts(const spgi_pattern *pattern, spg_buffer **rows)
{
    const spgi_kernel kernel = {"matrix/structure.cl", .function = "expand_starts"};
    SPGI_TRY(spgi_buffer_new(pattern->object.context, pattern->index_type, pattern->nnz, rows));
    return SPGI_LAUNCH_ENTRIES(
        pattern, kernel,
        spg_arg_local(pattern->index_type, 17L * spgi_cooperative_size(pattern->object.context)),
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

/* A stable sort by column leaves each column's rows in order. */
static spg_status transpose(const spgi_pattern *pattern, spgi_pattern **transposed,
                            spg_buffer **sources)
{
    spgi_sorted by_column;
    spg_buffer *starts;
    spg_buffer *rows;
    SPGI_TRY(spgi_sort(pattern->indices, spgi_bits_below(pattern->minor + pattern->base), NULL,
                       pattern->index_type, &by_column));
    SPGI_TRY(spgi_compress_rows(by_column.keys, pattern->base, pattern->minor, &starts));
    SPGI_TRY(spgi_expand_starts(pattern, &rows));
    spg_buffer *const indices = by_column.keys;
    SPGI_TRY(spgi_gather(rows, by_column.payload, indices));
    SPGI_TRY(spgi_pattern_new(pattern->major, 0, starts, indices, transposed));
    *sources = by_column.payload;
    spgi_promote(*transposed);
    spgi_promote(*sources);
    return SPG_OK;
}

spg_status spgi_pattern_transpose(const spgi_pattern *pattern, spgi_pattern **transposed,
                                  spg_buffer **sources)
{
    return SPGI_SCOPED(pattern->object.context, transpose(pattern, transposed, sources));
}

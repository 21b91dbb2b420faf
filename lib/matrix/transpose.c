/* Transposing a pattern: by mirroring it if it is symmetric, and otherwise by sorting. */
#include "matrix/entries.h"
#include "primitives/primitives.h"

/* Below this a sort is over before the wait for the mirror's verdict would be. */
enum { LEAST_MIRRORED_ENTRIES = 1 << 18 };

/* The pattern has handles of its own, so that the memory goes when it does. */
static spg_status make_transposed(const spgi_pattern *pattern, const spg_buffer *starts,
                                  const spg_buffer *indices, spgi_pattern **transposed)
{
    SPGI_TRY(spgi_pattern_new(pattern->major, 0, starts, indices, transposed));
    spgi_discard(starts);
    spgi_discard(indices);
    return SPG_OK;
}

static spg_status mirror(const spgi_pattern *pattern, spgi_pattern **transposed,
                         spg_buffer **sources)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {"matrix/transpose.cl", .function = "mirror"};
    spg_buffer *starts;
    spg_buffer *indices;
    spg_buffer *flag;
    int64_t failed;
    SPGI_TRY(spgi_buffer_new(context, pattern->index_type, pattern->minor + 1, &starts));
    SPGI_TRY(spgi_buffer_new(context, pattern->index_type, pattern->nnz, &indices));
    SPGI_TRY(spgi_buffer_new(context, pattern->index_type, pattern->nnz, sources));
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, 1, &flag));
    SPGI_TRY(SPGI_LAUNCH_ENTRIES(pattern, kernel, spg_arg_local(SPG_I32, 2), spg_inout_buffer(flag),
                                 spgi_in_pattern(pattern), spg_inout_buffer(starts),
                                 spg_inout_buffer(indices), spg_inout_buffer(*sources)));
    SPGI_TRY(spgi_buffer_read_index(flag, 0, &failed));
    spgi_discard(flag);
    if (!failed)
        return make_transposed(pattern, starts, indices, transposed);
    spgi_discard(starts);
    spgi_discard(indices);
    spgi_discard(*sources);
    return SPG_OK;
}

spg_status spgi_pattern_mirror(const spgi_pattern *pattern, spgi_pattern **transposed,
                               spg_buffer **sources)
{
    *transposed = NULL;
    if (pattern->major != pattern->minor || pattern->nnz == 0)
        return SPG_OK;
    return mirror(pattern, transposed, sources);
}

/* A stable sort by column leaves each column's rows in order. */
static spg_status sort_by_column(const spgi_pattern *pattern, spgi_pattern **transposed,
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
    *sources = by_column.payload;
    SPGI_TRY(spgi_gather(rows, *sources, indices));
    spgi_discard(rows);
    return make_transposed(pattern, starts, indices, transposed);
}

spg_status spgi_pattern_transpose(const spgi_pattern *pattern, spgi_pattern **transposed,
                                  spg_buffer **sources)
{
    *transposed = NULL;
    if (pattern->nnz >= LEAST_MIRRORED_ENTRIES && !spgi_current_capture(pattern->object.context))
        SPGI_TRY(spgi_pattern_mirror(pattern, transposed, sources));
    if (*transposed)
        return SPG_OK;
    return sort_by_column(pattern, transposed, sources);
}

/* The layout "blocked": slices with one column to each dense block, as in a mesh with several
 * unknowns to a node. Every block must be full, since a zero that filled a gap would turn an
 * infinite x into NaN. */
#include "ops/spmv/slices.h"

enum { SAMPLE = 509 };

/* Takes from the mask `sizes` those that one of `rows` evenly spaced rows refutes. */
static spg_status refute(const spgi_pattern *pattern, int64_t rows, int32_t *sizes)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {"ops/spmv/blocked.cl", "refute_blocks",
                                .index_type = pattern->index_type, .team_width = SPGI_SLICE_ROWS};
    spg_buffer *flags;
    int32_t refuted[SPGI_LARGEST_BLOCK + 1];
    if (*sizes == 0)
        return SPG_OK;
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, SPGI_COUNT(refuted), &flags));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, rows, spgi_in_pattern(pattern),
                         spg_arg_index(pattern->major / rows), spg_arg_i32(*sizes),
                         spg_inout_buffer(flags)));
    SPGI_TRY(spgi_buffer_read(flags, refuted));
    for (int32_t size = 2; size <= SPGI_LARGEST_BLOCK; size++)
        *sizes &= ~(refuted[size] << size);
    return SPG_OK;
}

static spg_status build(spgi_tuning *tuning, spgi_part **part)
{
    const spgi_pattern *const pattern = tuning->source.pattern;
    int32_t sizes = 0;
    for (int32_t size = 2; size <= SPGI_LARGEST_BLOCK && !tuning->taken; size++)
        if (pattern->major % size == 0 && pattern->nnz % ((int64_t)size * size) == 0)
            sizes |= 1 << size;
    SPGI_TRY(refute(pattern, spgi_min(SAMPLE, pattern->major), &sizes));
    SPGI_TRY(refute(pattern, pattern->major, &sizes));
    if (sizes == 0)
        return SPG_OK;
    const int32_t block = spgi_bits_below(sizes + 1) - 1;
    spgi_slices *slices;
    SPGI_TRY(spgi_slices_new(tuning, (spgi_arrangement){block, .rows = pattern->major / block},
                             &slices));
    return spgi_sliced_part_new(tuning, slices, &spgi_blocked_layout, part);
}

const spgi_layout spgi_blocked_layout = {"blocked", build, spgi_slices_load,
                                         spgi_sliced_part_multiply};

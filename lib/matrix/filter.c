#include "matrix/filter.h"

#include "jit/launch.h"
#include "primitives/primitives.h"

spg_status spgi_filter_flags(const spg_matrix *A, spg_buffer **flags)
{
    return spgi_buffer_new(A->object.context, spgi_index_type(A), spgi_pattern_of(A)->nnz + 1,
                           flags);
}

spg_status spgi_matrix_filter(const spg_matrix *A, spg_buffer *flags, spg_matrix **kept)
{
    spg_context *const context = A->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    int64_t nnz;
    spg_buffer *starts;
    spg_buffer *indices;
    spg_buffer *values;
    SPGI_TRY(spgi_scan(flags, &nnz));
    SPGI_TRY(spgi_buffer_new(context, pattern->index_type, pattern->major + 1, &starts));
    SPGI_TRY(spgi_buffer_new(context, pattern->index_type, nnz, &indices));
    SPGI_TRY(spgi_buffer_new(context, spgi_value_type(A), nnz, &values));

    const spg_matrix stored = spgi_stored(A);
    const spgi_kernel kernel = {"matrix/filter.cl", "keep_flagged", spgi_value_type(A),
                                .index_type = pattern->index_type};
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, spgi_max(pattern->major + 1, pattern->nnz),
                         spg_in_matrix(&stored), spg_in_buffer(flags), spg_inout_buffer(starts),
                         spg_inout_buffer(indices), spg_inout_buffer(values)));
    spgi_pattern *filtered;
    SPGI_TRY(spgi_pattern_new(pattern->minor, 0, starts, indices, &filtered));
    return spgi_matrix_new(filtered, values, A->by_columns, kept);
}

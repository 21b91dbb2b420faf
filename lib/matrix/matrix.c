/* Matrix handles, and the patterns and values that they share. */
#include "matrix/matrix.h"

spg_status spgi_check_sizes(spg_type index_type, int32_t base, int64_t rows, int64_t cols,
                            int64_t nnz)
{
    SPGI_TRY(spgi_check_index_type(index_type));
    if (base != 0 && base != 1)
        return SPGI_INVALID("the base is 0 or 1, not %d", base);
    if (rows < 0 || cols < 0 || nnz < 0)
        return SPGI_INVALID("a size is negative: %" PRId64 " x %" PRId64 " with %" PRId64
                            " entries",
                            rows, cols, nnz);
    /* One is held back, for base 1 and for the start after the last row. */
    if (spgi_max(spgi_max(rows, cols), nnz) >= spgi_index_limit(index_type))
        return SPGI_FAIL(SPG_ERROR_OVERFLOW,
                         "%" PRId64 " x %" PRId64 " with %" PRId64
                         " entries is too large for %s indices",
                         rows, cols, nnz, spg_type_name(index_type));
    return SPG_OK;
}

static void dispose_pattern(void *self)
{
    const spgi_pattern *const pattern = self;
    spgi_drop(pattern->starts);
    spgi_drop(pattern->indices);
    spgi_drop(pattern->tiles);
    spgi_drop(pattern->pieces);
}

static spg_status keep_own_handle(const spg_buffer *buffer, bool read_only, spg_buffer **kept)
{
    spg_buffer *handle;
    SPGI_TRY(spgi_buffer_share(buffer, &handle));
    handle->read_only |= read_only;
    *kept = spgi_keep(handle);
    spgi_discard(handle);
    return SPG_OK;
}

spg_status spgi_pattern_new(int64_t minor, int32_t base, const spg_buffer *starts,
                            const spg_buffer *indices, spgi_pattern **pattern)
{
    spgi_pattern *const created = SPGI_NEW(spgi_pattern, starts->object.context, dispose_pattern);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->major = starts->count - 1;
    created->minor = minor;
    created->nnz = indices->count;
    created->base = base;
    created->index_type = starts->type;
    SPGI_TRY(keep_own_handle(starts, true, &created->starts));
    SPGI_TRY(keep_own_handle(indices, true, &created->indices));
    *pattern = created;
    return SPG_OK;
}

static void dispose_entries(void *self)
{
    const spgi_entries *const entries = self;
    spgi_drop(entries->tuned[0]);
    spgi_drop(entries->tuned[1]);
    spgi_drop(entries->pattern);
    spgi_drop(entries->values);
}

static void dispose_matrix(void *self) { spgi_drop(((spg_matrix *)self)->entries); }

static spg_status new_handle(const spgi_entries *entries, bool by_columns, spg_matrix **matrix)
{
    spg_matrix *const created = SPGI_NEW(spg_matrix, entries->object.context, dispose_matrix);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->entries = spgi_keep(entries);
    created->by_columns = by_columns;
    *matrix = created;
    return SPG_OK;
}

spg_status spgi_matrix_new(const spgi_pattern *pattern, const spg_buffer *values, bool by_columns,
                           spg_matrix **matrix)
{
    spgi_entries *const entries = SPGI_NEW(spgi_entries, pattern->object.context, dispose_entries);
    if (!entries)
        return SPG_ERROR_OUT_OF_MEMORY;
    entries->pattern = spgi_keep(pattern);
    SPGI_TRY(keep_own_handle(values, false, &entries->values));
    SPGI_TRY(new_handle(entries, by_columns, matrix));
    spgi_discard(entries);
    return SPG_OK;
}

static spg_status view_transpose(const spg_matrix *matrix, spg_matrix **transpose)
{
    SPGI_REQUIRE(transpose);
    SPGI_TRY(new_handle(matrix->entries, !matrix->by_columns, transpose));
    spgi_keep(*transpose);
    return SPG_OK;
}

spg_status spg_matrix_transpose_view(const spg_matrix *matrix, spg_matrix **transpose)
{
    SPGI_REQUIRE(matrix);
    return SPGI_SCOPED(matrix->object.context, view_transpose(matrix, transpose));
}

static spg_status share_pattern(const spg_matrix *like, const spg_buffer *values,
                                spg_matrix **matrix)
{
    SPGI_REQUIRE(matrix);
    spg_context *const context = like->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(like);
    if (!values) {
        spg_buffer *zeros;
        SPGI_TRY(spgi_buffer_zeros(context, spgi_value_type(like), pattern->nnz, &zeros));
        values = zeros;
    }
    SPGI_TRY(spgi_check_member(context, values, "values"));
    SPGI_TRY(spgi_check_value_type(context, values->type));
    if (values->count != pattern->nnz)
        return SPGI_INVALID("there are %" PRId64 " values for %" PRId64 " entries", values->count,
                            pattern->nnz);
    SPGI_TRY(spgi_matrix_new(pattern, values, like->by_columns, matrix));
    spgi_keep(*matrix);
    return SPG_OK;
}

spg_status spg_matrix_with_values(const spg_matrix *like, const spg_buffer *values,
                                  spg_matrix **matrix)
{
    SPGI_REQUIRE(like);
    return SPGI_SCOPED(like->object.context, share_pattern(like, values, matrix));
}

spg_status spg_matrix_get_buffers(const spg_matrix *matrix, spg_buffer **starts,
                                  spg_buffer **indices, spg_buffer **values)
{
    SPGI_REQUIRE(matrix);
    if (starts)
        *starts = spgi_keep(spgi_pattern_of(matrix)->starts);
    if (indices)
        *indices = spgi_keep(spgi_pattern_of(matrix)->indices);
    if (values)
        *values = spgi_keep(spgi_values_of(matrix));
    return SPG_OK;
}

spg_status spg_matrix_get_info(const spg_matrix *matrix, spg_matrix_info *info, size_t size)
{
    SPGI_REQUIRE(matrix);
    const spg_matrix_info facts = {.format = matrix->by_columns ? SPG_CSC : SPG_CSR,
                                   .value_type = spgi_value_type(matrix),
                                   .index_type = spgi_index_type(matrix),
                                   .base = spgi_pattern_of(matrix)->base,
                                   .rows = spgi_rows(matrix, SPG_OP_NONE),
                                   .cols = spgi_cols(matrix, SPG_OP_NONE),
                                   .nnz = spgi_pattern_of(matrix)->nnz};
    return spgi_write_struct(info, size, &facts, sizeof facts);
}

spg_status spg_matrix_retain(spg_matrix *matrix) { return spgi_retain(matrix); }

spg_status spg_matrix_destroy(spg_matrix *matrix) { return spgi_destroy(matrix); }

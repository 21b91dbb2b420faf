/* Sparse vector handles. Each is checked and sorted as a matrix of one row. */
#include "matrix/sparse_vector.h"

#include "matrix/host.h"

static void dispose_vector(void *self)
{
    spgi_drop(((spg_sparse_vector *)self)->indices);
    spgi_drop(((spg_sparse_vector *)self)->values);
}

static spg_status from_row(const spg_matrix *row, spg_sparse_vector **vector)
{
    const spgi_pattern *const pattern = spgi_pattern_of(row);
    spg_sparse_vector *const created =
        SPGI_NEW(spg_sparse_vector, row->object.context, dispose_vector);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->length = pattern->minor;
    created->base = pattern->base;
    created->indices = spgi_keep(pattern->indices);
    created->values = spgi_keep(spgi_values_of(row));
    *vector = spgi_keep(created);
    return SPG_OK;
}

/* `starts` has room for two indices of either type. */
static spg_status describe_row(spg_type type, int32_t base, int64_t length, int64_t nnz,
                               void *starts)
{
    SPGI_TRY(spgi_check_sizes(type, base, 1, length, nnz));
    spgi_set_index(starts, type, 0, base);
    spgi_set_index(starts, type, 1, base + nnz);
    return SPG_OK;
}

static spg_status create(spg_context *context, spgi_host_entries entries,
                         spg_sparse_vector **vector)
{
    SPGI_REQUIRE(vector);
    int64_t *const starts = spgi_scratch(2, sizeof *starts);
    if (!starts)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(describe_row(entries.index_type, entries.base, entries.minor, entries.nnz, starts));
    entries.majors = starts;
    spg_matrix *row;
    SPGI_TRY(spgi_matrix_import(context, &entries, false, &row));
    return from_row(row, vector);
}

spg_status spg_sparse_vector_create(spg_context *context, spg_type value_type, spg_type index_type,
                                    int32_t base, int64_t length, int64_t nnz, const void *indices,
                                    const void *values, spg_sparse_vector **vector)
{
    SPGI_REQUIRE(context);
    const spgi_host_entries entries = {value_type, index_type, base, true,    1,
                                       length,     nnz,        NULL, indices, values};
    return SPGI_SCOPED(context, create(context, entries, vector));
}

static spg_status borrow(int32_t base, int64_t length, const spg_buffer *indices,
                         const spg_buffer *values, uint32_t flags, spg_sparse_vector **vector)
{
    SPGI_REQUIRE(vector);
    int64_t *const ends = spgi_scratch(2, sizeof *ends);
    if (!ends)
        return SPG_ERROR_OUT_OF_MEMORY;
    spg_buffer *starts;
    spg_matrix *row;
    SPGI_TRY(describe_row(indices->type, base, length, indices->count, ends));
    /* Only the check reads the starts, and uploading them would wait. */
    SPGI_TRY(spgi_buffer_new(indices->object.context, indices->type, 2, &starts));
    if (!(flags & SPG_BORROW_UNCHECKED))
        SPGI_TRY(spgi_buffer_write(starts, ends));
    SPGI_TRY(spg_matrix_borrow(SPG_CSR, base, 1, length, starts, indices, values, flags, &row));
    const spg_status status = from_row(row, vector);
    spgi_drop(row);
    return status;
}

spg_status spg_sparse_vector_borrow(int32_t base, int64_t length, const spg_buffer *indices,
                                    const spg_buffer *values, uint32_t flags,
                                    spg_sparse_vector **vector)
{
    SPGI_REQUIRE(indices);
    return SPGI_SCOPED(indices->object.context,
                       borrow(base, length, indices, values, flags, vector));
}

spg_status spg_sparse_vector_get_buffers(const spg_sparse_vector *vector, spg_buffer **indices,
                                         spg_buffer **values)
{
    SPGI_REQUIRE(vector);
    if (indices)
        *indices = spgi_keep(vector->indices);
    if (values)
        *values = spgi_keep(vector->values);
    return SPG_OK;
}

spg_status spg_sparse_vector_get_info(const spg_sparse_vector *vector, spg_sparse_vector_info *info,
                                      size_t size)
{
    SPGI_REQUIRE(vector);
    const spg_sparse_vector_info facts = {.value_type = vector->values->type,
                                          .index_type = vector->indices->type,
                                          .base = vector->base,
                                          .length = vector->length,
                                          .nnz = vector->indices->count};
    return spgi_write_struct(info, size, &facts, sizeof facts);
}

spg_status spg_sparse_vector_retain(spg_sparse_vector *vector) { return spgi_retain(vector); }

spg_status spg_sparse_vector_destroy(spg_sparse_vector *vector) { return spgi_destroy(vector); }

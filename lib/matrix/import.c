/* Making matrices from the caller's arrays, on the host or on the device. */
#include "jit/launch.h"
#include "matrix/host.h"

static spg_status upload(spg_context *context, const spgi_host_entries *sorted, bool by_columns,
                         spg_matrix **matrix)
{
    spg_buffer *starts;
    spg_buffer *indices;
    spg_buffer *values;
    spgi_pattern *pattern;
    SPGI_TRY(spgi_buffer_from_host(context, sorted->index_type, sorted->major + 1, sorted->majors,
                                   &starts));
    SPGI_TRY(
        spgi_buffer_from_host(context, sorted->index_type, sorted->nnz, sorted->minors, &indices));
    SPGI_TRY(
        spgi_buffer_from_host(context, sorted->value_type, sorted->nnz, sorted->values, &values));
    SPGI_TRY(spgi_pattern_new(sorted->minor, 0, starts, indices, &pattern));
    return spgi_matrix_new(pattern, values, by_columns, matrix);
}

spg_status spgi_matrix_upload(spg_context *context, const spgi_host_csr *csr, bool by_columns,
                              spg_matrix **matrix)
{
    const spgi_host_entries sorted = {csr->value_type, csr->index_type, 0,        true,
                                      csr->major,      csr->minor,      csr->nnz, csr->starts,
                                      csr->indices,    csr->values};
    return upload(context, &sorted, by_columns, matrix);
}

spg_status spgi_matrix_import(spg_context *context, const spgi_host_entries *entries,
                              bool by_columns, spg_matrix **matrix)
{
    SPGI_TRY(spgi_check_value_type(context, entries->value_type));
    SPGI_TRY(spgi_check_sizes(entries->index_type, entries->base,
                              by_columns ? entries->minor : entries->major,
                              by_columns ? entries->major : entries->minor, entries->nnz));
    if (entries->nnz > 0 && !entries->values)
        return SPGI_INVALID("values is NULL");
    if (entries->major >= context->info.max_allocation_bytes / spg_type_size(entries->index_type))
        return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY, "%s has no room for %" PRId64 " %s",
                         context->info.name, entries->major, by_columns ? "columns" : "rows");
    bool canonical;
    SPGI_TRY(spgi_host_check(entries, by_columns, &canonical));
    if (canonical && entries->base == 0)
        return upload(context, entries, by_columns, matrix);
    spgi_host_csr csr;
    SPGI_TRY(spgi_host_compress(entries, &csr));
    return spgi_matrix_upload(context, &csr, by_columns, matrix);
}

static spg_status import_and_keep(spg_context *context, const spgi_host_entries *entries,
                                  bool by_columns, spg_matrix **matrix)
{
    SPGI_REQUIRE(matrix);
    SPGI_TRY(spgi_matrix_import(context, entries, by_columns, matrix));
    spgi_keep(*matrix);
    return SPG_OK;
}

static spg_status import(spg_context *context, spgi_host_entries entries, bool by_columns,
                         spg_matrix **matrix)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, import_and_keep(context, &entries, by_columns, matrix));
}

spg_status spg_matrix_from_csr(spg_context *context, spg_type value_type, spg_type index_type,
                               int32_t base, int64_t rows, int64_t cols, int64_t nnz,
                               const void *row_starts, const void *col_indices, const void *values,
                               spg_matrix **matrix)
{
    return import(context,
                  (spgi_host_entries){value_type, index_type, base, true, rows, cols, nnz,
                                      row_starts, col_indices, values},
                  false, matrix);
}

spg_status spg_matrix_from_csc(spg_context *context, spg_type value_type, spg_type index_type,
                               int32_t base, int64_t rows, int64_t cols, int64_t nnz,
                               const void *col_starts, const void *row_indices, const void *values,
                               spg_matrix **matrix)
{
    return import(context,
                  (spgi_host_entries){value_type, index_type, base, true, cols, rows, nnz,
                                      col_starts, row_indices, values},
                  true, matrix);
}

spg_status spg_matrix_from_coo(spg_context *context, spg_type value_type, spg_type index_type,
                               int32_t base, int64_t rows, int64_t cols, int64_t nnz,
                               const void *row_indices, const void *col_indices, const void *values,
                               spg_matrix **matrix)
{
    return import(context,
                  (spgi_host_entries){value_type, index_type, base, false, rows, cols, nnz,
                                      row_indices, col_indices, values},
                  false, matrix);
}

/* Once the device has found a fault, the host's checks put it into words. */
static spg_status explain_fault(const spgi_pattern *pattern, bool by_columns)
{
    void *starts;
    void *indices;
    SPGI_TRY(spgi_buffer_fetch(pattern->starts, &starts));
    SPGI_TRY(spgi_buffer_fetch(pattern->indices, &indices));
    const spg_type type = pattern->index_type;
    const spgi_host_entries entries = {
        SPG_F32,        type,         pattern->base, true,    pattern->major,
        pattern->minor, pattern->nnz, starts,        indices, NULL};
    bool canonical;
    SPGI_TRY(spgi_host_check(&entries, by_columns, &canonical));
    for (int64_t row = 0; row < pattern->major; row++)
        for (int64_t k = spgi_get_index(starts, type, row) - pattern->base + 1;
             k < spgi_get_index(starts, type, row + 1) - pattern->base; k++)
            if (spgi_get_index(indices, type, k) <= spgi_get_index(indices, type, k - 1))
                return SPGI_INVALID("%s %" PRId64 ": index %" PRId64 " follows %" PRId64
                                    ", but borrowed indices must be sorted and unique",
                                    by_columns ? "column" : "row", row + pattern->base,
                                    spgi_get_index(indices, type, k),
                                    spgi_get_index(indices, type, k - 1));
    return SPGI_INVALID("the index arrays changed while they were being checked");
}

static spg_status validate(const spgi_pattern *pattern, bool by_columns)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {"matrix/validate.cl", "validate",
                                .index_type = pattern->index_type};
    spg_buffer *faulty;
    int64_t found;
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, 1, &faulty));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, spgi_max(pattern->major + 1, pattern->nnz),
                         spgi_in_pattern(pattern), spg_inout_buffer(faulty)));
    SPGI_TRY(spgi_buffer_read_index(faulty, 0, &found));
    return found ? explain_fault(pattern, by_columns) : SPG_OK;
}

static spg_status check_buffers(const spg_buffer *starts, const spg_buffer *indices,
                                const spg_buffer *values, int64_t major)
{
    const spg_context *const context = starts->object.context;
    SPGI_TRY(spgi_check_member(context, values, "values"));
    SPGI_TRY(spgi_check_value_type(context, values->type));
    if (indices->type != starts->type)
        return SPGI_INVALID("starts holds %s and indices holds %s", spg_type_name(starts->type),
                            spg_type_name(indices->type));
    if (starts->count != major + 1)
        return SPGI_INVALID("starts has %" PRId64 " elements, where %" PRId64 " are needed",
                            starts->count, major + 1);
    if (values->count != indices->count)
        return SPGI_INVALID("there are %" PRId64 " values for %" PRId64 " indices", values->count,
                            indices->count);
    return SPG_OK;
}

static spg_status borrow(spg_format format, int32_t base, int64_t rows, int64_t cols,
                         const spg_buffer *starts, const spg_buffer *indices,
                         const spg_buffer *values, uint32_t flags, spg_matrix **matrix)
{
    SPGI_REQUIRE(matrix);
    if (format != SPG_CSR && format != SPG_CSC)
        return SPGI_INVALID("only CSR and CSC arrays can be borrowed");
    if (flags & ~(uint32_t)SPG_BORROW_UNCHECKED)
        return SPGI_INVALID("%#x is not a set of spg_borrow_flags", flags);
    const bool by_columns = format == SPG_CSC;
    SPGI_TRY(spgi_check_member(starts->object.context, indices, "indices"));
    SPGI_TRY(spgi_check_sizes(starts->type, base, rows, cols, indices->count));
    SPGI_TRY(check_buffers(starts, indices, values, by_columns ? cols : rows));
    spgi_pattern *pattern;
    SPGI_TRY(spgi_pattern_new(by_columns ? rows : cols, base, starts, indices, &pattern));
    if (!(flags & SPG_BORROW_UNCHECKED))
        SPGI_TRY(validate(pattern, by_columns));
    SPGI_TRY(spgi_matrix_new(pattern, values, by_columns, matrix));
    spgi_keep(*matrix);
    return SPG_OK;
}

spg_status spg_matrix_borrow(spg_format format, int32_t base, int64_t rows, int64_t cols,
                             const spg_buffer *starts, const spg_buffer *indices,
                             const spg_buffer *values, uint32_t flags, spg_matrix **matrix)
{
    SPGI_REQUIRE(starts);
    return SPGI_SCOPED(starts->object.context,
                       borrow(format, base, rows, cols, starts, indices, values, flags, matrix));
}

/* Copying matrices to host arrays. */
#include "matrix/host.h"

#include <string.h>

static void copy_indices(const void *from, spg_type from_type, int64_t count, int64_t shift,
                         void *to, spg_type to_type)
{
    for (int64_t i = 0; to && i < count; i++)
        spgi_set_index(to, to_type, i, spgi_get_index(from, from_type, i) + shift);
}

spg_status spgi_matrix_fetch(const spg_matrix *A, spg_op op, spgi_host_csr *csr)
{
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    const spg_type type = pattern->index_type;
    spgi_host_csr stored = {spgi_value_type(A), type, .major = pattern->major,
                            .minor = pattern->minor, .nnz = pattern->nnz};
    SPGI_TRY(spgi_buffer_fetch(pattern->starts, &stored.starts));
    SPGI_TRY(spgi_buffer_fetch(pattern->indices, &stored.indices));
    SPGI_TRY(spgi_buffer_fetch(spgi_values_of(A), &stored.values));
    if (pattern->base != 0) {
        copy_indices(stored.starts, type, stored.major + 1, -pattern->base, stored.starts, type);
        copy_indices(stored.indices, type, stored.nnz, -pattern->base, stored.indices, type);
    }
    if (spgi_is_against_storage(A, op))
        return spgi_host_transpose(&stored, csr);
    *csr = stored;
    return SPG_OK;
}

static void expand_rows(const spgi_host_csr *csr, int32_t base, void *rows, spg_type type)
{
    for (int64_t row = 0, k = 0; rows && row < csr->major; row++)
        for (; k < spgi_get_index(csr->starts, csr->index_type, row + 1); k++)
            spgi_set_index(rows, type, k, row + base);
}

static spg_status copy_out(const spg_matrix *A, spg_format format, spg_type index_type,
                           int32_t base, void *majors, void *minors, void *values)
{
    SPGI_TRY(spgi_check_sizes(index_type, base, spgi_rows(A, SPG_OP_NONE),
                              spgi_cols(A, SPG_OP_NONE), spgi_pattern_of(A)->nnz));
    spgi_host_csr csr;
    SPGI_TRY(spgi_matrix_fetch(A, format == SPG_CSC ? SPG_OP_TRANSPOSE : SPG_OP_NONE, &csr));
    if (format == SPG_COO)
        expand_rows(&csr, base, majors, index_type);
    else
        copy_indices(csr.starts, csr.index_type, csr.major + 1, base, majors, index_type);
    copy_indices(csr.indices, csr.index_type, csr.nnz, base, minors, index_type);
    if (values)
        memcpy(values, csr.values, (size_t)spgi_buffer_bytes(spgi_values_of(A)));
    return SPG_OK;
}

static spg_status export_as(spg_format format, const spg_matrix *matrix, spg_type index_type,
                            int32_t base, void *majors, void *minors, void *values)
{
    SPGI_REQUIRE(matrix);
    return SPGI_SCOPED(matrix->object.context,
                       copy_out(matrix, format, index_type, base, majors, minors, values));
}

spg_status spg_matrix_to_csr(const spg_matrix *matrix, spg_type index_type, int32_t base,
                             void *row_starts, void *col_indices, void *values)
{
    return export_as(SPG_CSR, matrix, index_type, base, row_starts, col_indices, values);
}

spg_status spg_matrix_to_csc(const spg_matrix *matrix, spg_type index_type, int32_t base,
                             void *col_starts, void *row_indices, void *values)
{
    return export_as(SPG_CSC, matrix, index_type, base, col_starts, row_indices, values);
}

spg_status spg_matrix_to_coo(const spg_matrix *matrix, spg_type index_type, int32_t base,
                             void *row_indices, void *col_indices, void *values)
{
    return export_as(SPG_COO, matrix, index_type, base, row_indices, col_indices, values);
}

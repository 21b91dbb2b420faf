/* Exporting to the formats with padding: block CSR and sliced ELL. */
#include "matrix/assemble.h"
#include "matrix/convert.h"
#include "matrix/entries.h"
#include "primitives/primitives.h"

#define SOURCE "matrix/padded.cl"

typedef struct exported {
    spg_buffer *starts, *indices, *values;
} exported;

static spg_status write_blocks(const spg_matrix *csr, int32_t base, int32_t size, spg_order order,
                               exported *arrays)
{
    spg_context *const context = csr->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(csr);
    const spg_type type = pattern->index_type;
    spgi_kernel kernel = {SOURCE, .function = "find_blocks"};
    spg_buffer *block_rows;
    spg_buffer *block_cols;
    spg_matrix *blocks;
    SPGI_TRY(spgi_buffer_new(context, type, pattern->nnz, &block_rows));
    SPGI_TRY(spgi_buffer_new(context, type, pattern->nnz, &block_cols));
    SPGI_TRY(SPGI_LAUNCH_ENTRIES(pattern, kernel, spgi_in_pattern(pattern), spg_arg_i32(size),
                                 spg_inout_buffer(block_rows), spg_inout_buffer(block_cols)));
    const spgi_triplets triplets = {0,
                                    spgi_ceil_div(pattern->major, size),
                                    spgi_ceil_div(pattern->minor, size),
                                    block_rows,
                                    block_cols,
                                    spgi_values_of(csr)};
    SPGI_TRY(spgi_assemble(&triplets, SPG_CSR, &blocks, NULL));

    const spgi_pattern *const units = spgi_pattern_of(blocks);
    int64_t count;
    if (__builtin_mul_overflow(units->nnz, (int64_t)size * size, &count))
        return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY, "no device holds blocks of size %d", size);
    SPGI_TRY(spgi_convert_indices(units->starts, type, base, &arrays->starts));
    SPGI_TRY(spgi_convert_indices(units->indices, type, base, &arrays->indices));
    SPGI_TRY(spgi_buffer_zeros(context, spgi_value_type(csr), count, &arrays->values));
    kernel = (spgi_kernel){SOURCE, "fill_blocks", .value_type = spgi_value_type(csr)};
    return SPGI_LAUNCH_ENTRIES(pattern, kernel, spg_in_matrix(csr), spg_arg_i32(size),
                               spg_arg_i32(order == SPG_ROW_MAJOR), spgi_in_pattern(units),
                               spg_inout_buffer(arrays->values));
}

static spg_status write_slices(const spg_matrix *csr, int32_t base, int32_t size, exported *arrays)
{
    spg_context *const context = csr->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(csr);
    const spg_type type = pattern->index_type;
    const int64_t slices = spgi_ceil_div(pattern->major, size);
    spgi_kernel kernel = {SOURCE, "measure_slices", .index_type = type};
    spg_buffer *starts;
    int64_t slots;
    SPGI_TRY(spgi_buffer_new(context, SPG_I64, slices + 1, &starts));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, slices, spgi_in_pattern(pattern), spg_arg_i32(size),
                         spg_inout_buffer(starts)));
    SPGI_TRY(spgi_scan(starts, &slots));
    SPGI_TRY(spgi_check_sizes(type, base, pattern->major, pattern->minor, slots));
    SPGI_TRY(spgi_convert_indices(starts, type, base, &arrays->starts));
    SPGI_TRY(spgi_buffer_new(context, type, slots, &arrays->indices));
    SPGI_TRY(spgi_buffer_fill(arrays->indices, 0xFF));
    SPGI_TRY(spgi_buffer_zeros(context, spgi_value_type(csr), slots, &arrays->values));
    kernel = (spgi_kernel){SOURCE, "fill_slices", .value_type = spgi_value_type(csr)};
    return SPGI_LAUNCH_ENTRIES(pattern, kernel, spg_in_matrix(csr), spg_arg_i32(size),
                               spg_arg_i32(base), spg_in_buffer(starts),
                               spg_inout_buffer(arrays->indices), spg_inout_buffer(arrays->values));
}

static spg_status export_padded(const spg_matrix *A, spgi_padded_format format, spg_buffer **starts,
                                spg_buffer **indices, spg_buffer **values)
{
    SPGI_REQUIRE(starts);
    SPGI_REQUIRE(indices);
    SPGI_REQUIRE(values);
    SPGI_TRY(spgi_check_padded_format(format));
    spg_matrix csr;
    exported arrays;
    SPGI_TRY(spgi_as_csr(A, SPG_OP_NONE, &csr));
    SPGI_TRY(format.sliced ? write_slices(&csr, format.base, format.size, &arrays)
                           : write_blocks(&csr, format.base, format.size, format.order, &arrays));
    *starts = spgi_keep(arrays.starts);
    *indices = spgi_keep(arrays.indices);
    *values = spgi_keep(arrays.values);
    return SPG_OK;
}

spg_status spg_matrix_export_bsr(const spg_matrix *A, int32_t base, int32_t block_size,
                                 spg_order order, spg_buffer **starts, spg_buffer **indices,
                                 spg_buffer **values)
{
    SPGI_REQUIRE(A);
    const spgi_padded_format format = {false, base, block_size, order};
    return SPGI_SCOPED(A->object.context, export_padded(A, format, starts, indices, values));
}

spg_status spg_matrix_export_sell(const spg_matrix *A, int32_t base, int32_t slice_size,
                                  spg_buffer **starts, spg_buffer **indices, spg_buffer **values)
{
    SPGI_REQUIRE(A);
    const spgi_padded_format format = {true, base, slice_size, SPG_COLUMN_MAJOR};
    return SPGI_SCOPED(A->object.context, export_padded(A, format, starts, indices, values));
}

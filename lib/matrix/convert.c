/* Transposing, and converting among CSR, CSC, COO and dense storage and between types. */
#include "matrix/convert.h"

#include "matrix/entries.h"
#include "matrix/formats_shared.h"
#include "primitives/primitives.h"

#define SOURCE "matrix/convert.cl"

spg_status spgi_convert_indices(const spg_buffer *from, spg_type type, int32_t shift,
                                spg_buffer **to)
{
    SPGI_TRY(spgi_buffer_new(from->object.context, type, from->count, to));
    if (from->type == type && shift == 0)
        return spgi_buffer_copy(from, *to);
    const spgi_kernel kernel = {SOURCE, "convert_indices", .index_type = type,
                                .constants = {{"FROM_BITS", 8 * spg_type_size(from->type)}}};
    return SPGI_LAUNCH(from->object.context, &kernel, from->count, spg_in_buffer(from),
                       spg_arg_i64(from->count), spg_arg_i32(shift), spg_inout_buffer(*to));
}

static spg_status convert_values(const spg_buffer *from, spg_type type, spg_buffer **to)
{
    SPGI_TRY(spgi_buffer_new(from->object.context, type, from->count, to));
    if (from->type == type)
        return spgi_buffer_copy(from, *to);
    const int32_t parts = spgi_is_complex(from->type) ? 2 : 1;
    spg_buffer reals = spgi_buffer_part(from, 0, parts * from->count);
    reals.type = parts == 2 ? spgi_real_type(from->type) : from->type;
    const bool is_signed = reals.type == SPG_I8 || reals.type == SPG_I16 || reals.type == SPG_I32 ||
                           reals.type == SPG_I64;
    const spgi_kernel kernel = {SOURCE, "convert_values", type,
                                .constants = {{"PART_BITS", 8 * spg_type_size(reals.type)},
                                              {"IS_INTEGER", reals.type > SPG_C64},
                                              {"IS_SIGNED", is_signed}}};
    return SPGI_LAUNCH(from->object.context, &kernel, from->count, spg_in_buffer(&reals),
                       spg_arg_i32(parts), spg_arg_i64(from->count), spg_inout_buffer(*to));
}

static spg_status convert_buffer(const spg_buffer *from, spg_type type, spg_buffer **result)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(spgi_check_value_type(from->object.context, type));
    if (spgi_is_double(from->type))
        SPGI_TRY(spgi_check_value_type(from->object.context, from->type));
    if (spgi_is_complex(from->type) && !spgi_is_complex(type))
        return SPGI_INVALID("%s values do not convert to %s", spg_type_name(from->type),
                            spg_type_name(type));
    if (spg_type_size(from->type) == 1 && from->object.context->capabilities.confuses_bytes)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "kernels on %s cannot index bytes",
                         from->object.context->info.name);
    spg_buffer *converted;
    SPGI_TRY(convert_values(from, type, &converted));
    *result = spgi_keep(converted);
    return SPG_OK;
}

spg_status spg_buffer_convert(const spg_buffer *buffer, spg_type value_type, spg_buffer **result)
{
    SPGI_REQUIRE(buffer);
    return SPGI_SCOPED(buffer->object.context, convert_buffer(buffer, value_type, result));
}

static spg_status check_stored_format(spg_format format)
{
    if (format != SPG_CSR && format != SPG_CSC)
        return SPGI_INVALID("a matrix is stored as SPG_CSR or SPG_CSC, not as %d", (int)format);
    return SPG_OK;
}

/* The pattern itself, if it has that type and base 0. */
static spg_status convert_pattern(spgi_pattern *from, spg_type type, spgi_pattern **to)
{
    *to = from;
    if (from->index_type == type && from->base == 0)
        return SPG_OK;
    spg_buffer *starts;
    spg_buffer *indices;
    SPGI_TRY(spgi_convert_indices(from->starts, type, -from->base, &starts));
    SPGI_TRY(spgi_convert_indices(from->indices, type, -from->base, &indices));
    return spgi_pattern_new(from->minor, 0, starts, indices, to);
}

/* The rows of op(A), unconjugated, as a pattern from base 0 and values that nothing else holds. */
static spg_status copy_rows(const spg_matrix *A, spg_op op, spg_type value_type,
                            spg_type index_type, spgi_pattern **pattern, spg_buffer **values)
{
    spg_matrix csr;
    SPGI_TRY(spgi_as_csr(A, op, &csr));
    *values = spgi_values_of(&csr);
    if (csr.entries == A->entries || value_type != spgi_value_type(A))
        SPGI_TRY(convert_values(spgi_values_of(&csr), value_type, values));
    return convert_pattern(spgi_pattern_of(&csr), index_type, pattern);
}

static spg_status transpose(spg_op op, const spg_matrix *A, spg_matrix **result)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(spgi_check_op(op));
    spgi_pattern *pattern;
    spg_buffer *values;
    SPGI_TRY(copy_rows(A, A->by_columns ? spgi_flipped(op) : op, spgi_value_type(A),
                       spgi_index_type(A), &pattern, &values));
    spg_vector all = spgi_vector_over(values);
    if (op == SPG_OP_ADJOINT && spgi_is_complex(values->type))
        SPGI_TRY(spgi_update(SPGI_CONJUGATE, spg_scalar_real(1), &all, &all));
    return spgi_matrix_publish(pattern, values, A->by_columns, result);
}

spg_status spg_matrix_transpose(spg_op op, const spg_matrix *A, spg_matrix **result)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, transpose(op, A, result));
}

static spg_status convert(const spg_matrix *A, spg_format format, spg_type value_type,
                          spg_type index_type, spg_matrix **result)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(check_stored_format(format));
    SPGI_TRY(spgi_check_value_type(A->object.context, value_type));
    SPGI_TRY(spgi_check_sizes(index_type, 0, spgi_rows(A, SPG_OP_NONE), spgi_cols(A, SPG_OP_NONE),
                              spgi_pattern_of(A)->nnz));
    if (spgi_is_complex(spgi_value_type(A)) && !spgi_is_complex(value_type))
        return SPGI_INVALID("%s values would lose their imaginary parts as %s",
                            spg_type_name(spgi_value_type(A)), spg_type_name(value_type));
    spgi_pattern *pattern;
    spg_buffer *values;
    SPGI_TRY(copy_rows(A, format == SPG_CSC ? SPG_OP_TRANSPOSE : SPG_OP_NONE, value_type,
                       index_type, &pattern, &values));
    return spgi_matrix_publish(pattern, values, format == SPG_CSC, result);
}

spg_status spg_matrix_convert(const spg_matrix *A, spg_format format, spg_type value_type,
                              spg_type index_type, spg_matrix **result)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context,
                       convert(A, format, value_type == SPG_AUTO ? spgi_value_type(A) : value_type,
                               index_type == SPG_AUTO ? spgi_index_type(A) : index_type, result));
}

static spg_status export_coo(const spg_matrix *A, int32_t base, spg_buffer **const wanted[3])
{
    const spg_type type = spgi_index_type(A);
    SPGI_TRY(spgi_check_sizes(type, base, 0, 0, 0));
    spg_matrix csr;
    spg_buffer *arrays[3];
    SPGI_TRY(spgi_as_csr(A, SPG_OP_NONE, &csr));
    const spgi_pattern *const pattern = spgi_pattern_of(&csr);
    SPGI_TRY(spgi_expand_starts(pattern, &arrays[0]));
    if (base != 0)
        SPGI_TRY(spgi_convert_indices(arrays[0], type, base, &arrays[0]));
    SPGI_TRY(spgi_convert_indices(pattern->indices, type, base - pattern->base, &arrays[1]));
    SPGI_TRY(convert_values(spgi_values_of(&csr), spgi_value_type(A), &arrays[2]));
    for (int32_t i = 0; i < SPGI_COUNT(arrays); i++)
        if (wanted[i])
            *wanted[i] = spgi_keep(arrays[i]);
    return SPG_OK;
}

spg_status spg_matrix_export_coo(const spg_matrix *A, int32_t base, spg_buffer **row_indices,
                                 spg_buffer **col_indices, spg_buffer **values)
{
    SPGI_REQUIRE(A);
    spg_buffer **const wanted[] = {row_indices, col_indices, values};
    return SPGI_SCOPED(A->object.context, export_coo(A, base, wanted));
}

static spg_dense turned_if(bool transpose, const spg_dense *dense)
{
    return transpose ? spgi_dense_transposed(dense)
                     : spgi_dense_part(dense, 0, 0, dense->rows, dense->cols);
}

static spg_status to_dense(const spg_matrix *A, spg_dense *dense)
{
    SPGI_TRY(spgi_check_dense(A->object.context, dense, "dense", spgi_value_type(A),
                              spgi_rows(A, SPG_OP_NONE), spgi_cols(A, SPG_OP_NONE)));
    if (spgi_buffers_overlap(spgi_values_of(A), &dense->data))
        return SPGI_INVALID("dense overlaps the values of A");
    const spg_matrix stored = spgi_stored(A);
    spg_dense target = turned_if(A->by_columns, dense);
    const spgi_kernel kernel = {SOURCE, "scatter_entries", .value_type = spgi_value_type(A)};
    SPGI_TRY(spgi_update(SPGI_FILL, spg_scalar_real(0), NULL, dense));
    return SPGI_LAUNCH_ENTRIES(spgi_pattern_of(A), kernel, spg_in_matrix(&stored),
                               spg_inout_dense(&target));
}

spg_status spg_matrix_to_dense(const spg_matrix *A, spg_dense *dense)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, to_dense(A, dense));
}

static spg_status gather_elements(const spg_dense *dense, spg_buffer *places, spg_buffer *starts,
                                  spg_buffer *indices, spg_buffer *values)
{
    const spgi_kernel kernel = {SOURCE, "gather_elements", dense->data.type,
                                .index_type = places->type};
    return SPGI_LAUNCH(dense->object.context, &kernel, places->count - 1, spg_in_dense(dense),
                       spg_arg_i64(spgi_ceil_div(dense->cols, STRETCH)), spg_inout_buffer(places),
                       spgi_inout_optional(starts, places->type),
                       spgi_inout_optional(indices, places->type),
                       spgi_inout_optional(values, dense->data.type));
}

static spg_status from_dense(const spg_dense *dense, spg_format format, spg_type index_type,
                             spg_matrix **matrix)
{
    SPGI_REQUIRE(matrix);
    SPGI_TRY(check_stored_format(format));
    SPGI_TRY(spgi_check_sizes(index_type, 0, dense->rows, dense->cols, 0));
    spg_context *const context = dense->object.context;
    const spg_dense source = turned_if(format == SPG_CSC, dense);
    spg_buffer *places;
    int64_t nnz;
    SPGI_TRY(spgi_buffer_new(context, index_type,
                             source.rows * spgi_ceil_div(source.cols, STRETCH) + 1, &places));
    SPGI_TRY(gather_elements(&source, places, NULL, NULL, NULL));
    SPGI_TRY(spgi_scan(places, &nnz));
    SPGI_TRY(spgi_check_sizes(index_type, 0, dense->rows, dense->cols, nnz));

    spg_buffer *starts;
    spg_buffer *indices;
    spg_buffer *values;
    spgi_pattern *pattern;
    SPGI_TRY(spgi_buffer_zeros(context, index_type, source.rows + 1, &starts));
    SPGI_TRY(spgi_buffer_new(context, index_type, nnz, &indices));
    SPGI_TRY(spgi_buffer_new(context, dense->data.type, nnz, &values));
    SPGI_TRY(gather_elements(&source, places, starts, indices, values));
    SPGI_TRY(spgi_pattern_new(source.cols, 0, starts, indices, &pattern));
    return spgi_matrix_publish(pattern, values, format == SPG_CSC, matrix);
}

spg_status spg_matrix_from_dense(const spg_dense *dense, spg_format format, spg_type index_type,
                                 spg_matrix **matrix)
{
    SPGI_REQUIRE(dense);
    return SPGI_SCOPED(dense->object.context, from_dense(dense, format, index_type, matrix));
}

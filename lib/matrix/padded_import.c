/* Importing block CSR and sliced ELL: check the arrays, list all but the padding, and assemble. */
#include "jit/launch.h"
#include "matrix/assemble.h"
#include "matrix/convert.h"
#include "matrix/formats_shared.h"
#include "primitives/primitives.h"

#define SOURCE "matrix/padded.cl"

typedef struct padded_matrix {
    spgi_padded_format format;
    int64_t rows, cols;
    const spg_buffer *starts, *indices, *values;
} padded_matrix;

spg_status spgi_check_padded_format(spgi_padded_format format)
{
    if (format.size < 1)
        return SPGI_INVALID("the %s size %d is not positive", format.sliced ? "slice" : "block",
                            format.size);
    if (format.order != SPG_COLUMN_MAJOR && format.order != SPG_ROW_MAJOR)
        return SPGI_INVALID("%d is not an spg_order", (int)format.order);
    return spgi_check_sizes(SPG_I64, format.base, 0, 0, 0);
}

static spg_status check_counts(const padded_matrix *given)
{
    const spg_context *const context = given->starts->object.context;
    const int64_t size = given->format.size;
    SPGI_TRY(spgi_check_padded_format(given->format));
    SPGI_TRY(spgi_check_member(context, given->indices, "indices"));
    SPGI_TRY(spgi_check_member(context, given->values, "values"));
    SPGI_TRY(spgi_check_value_type(context, given->values->type));
    SPGI_TRY(
        spgi_check_sizes(given->starts->type, 0, given->rows, given->cols, given->indices->count));
    if (given->indices->type != given->starts->type)
        return SPGI_INVALID("starts and indices differ in type");
    if (given->starts->count != spgi_ceil_div(given->rows, size) + 1)
        return SPGI_INVALID("starts has %" PRId64 " elements, where %" PRId64 " are needed",
                            given->starts->count, spgi_ceil_div(given->rows, size) + 1);
    const int64_t each = given->format.sliced ? 1 : size * size;
    if (given->values->count % each != 0 || given->values->count / each != given->indices->count)
        return SPGI_INVALID("there are %" PRId64 " values, where each of %" PRId64
                            " indices needs %" PRId64,
                            given->values->count, given->indices->count, each);
    return SPG_OK;
}

static spg_status check_arrays(spgi_padded_format format, const spgi_pattern *units)
{
    spg_context *const context = units->object.context;
    const spgi_kernel kernel = {SOURCE, "check_units", .index_type = units->index_type};
    spg_buffer *faults;
    uint32_t found;
    SPGI_TRY(spgi_buffer_zeros(context, SPG_U32, 1, &faults));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, spgi_max(units->major + 1, units->nnz),
                         spgi_in_pattern(units), spg_arg_i32(format.sliced ? format.size : 1),
                         spg_arg_i32(format.sliced), spg_inout_buffer(faults)));
    SPGI_TRY(spgi_buffer_read(faults, &found));
    if (found & BAD_STARTS)
        return SPGI_INVALID("starts must rise from %d to %" PRId64 "%s", format.base,
                            units->nnz + format.base,
                            format.sliced ? ", by multiples of the slice size" : "");
    if (!found)
        return SPG_OK;
    void *indices;
    SPGI_TRY(spgi_buffer_fetch(units->indices, &indices));
    const int64_t last = units->minor - 1 + format.base;
    int64_t k = 0;
    for (; k < units->nnz - 1; k++) {
        const int64_t index = spgi_get_index(indices, units->index_type, k);
        if ((index < format.base || index > last) && !(format.sliced && index == -1))
            break;
    }
    return SPGI_FAIL(SPG_ERROR_OUT_OF_RANGE,
                     "indices[%" PRId64 "] is %" PRId64 ", outside %d..%" PRId64, k,
                     spgi_get_index(indices, units->index_type, k), format.base, last);
}

/* `lists` are the rows, columns and values, or NULLs to flag in `places` what they will hold. */
static spg_status list_triplets(const padded_matrix *given, const spgi_pattern *units,
                                spg_buffer *places, spg_buffer *lists[3])
{
    const spgi_kernel kernel = {SOURCE, "list_triplets", given->values->type,
                                .index_type = units->index_type};
    return SPGI_LAUNCH(units->object.context, &kernel, given->values->count, spgi_in_pattern(units),
                       spg_arg_i32(given->format.sliced                   ? SLICES
                                   : given->format.order == SPG_ROW_MAJOR ? ROW_MAJOR_BLOCKS
                                                                          : COLUMN_MAJOR_BLOCKS),
                       spg_arg_i32(given->format.size), spg_arg_index(given->rows),
                       spg_arg_index(given->cols), spg_in_buffer(given->values),
                       spg_arg_i64(given->values->count), spg_inout_buffer(places),
                       spgi_inout_optional(lists[0], kernel.index_type),
                       spgi_inout_optional(lists[1], kernel.index_type),
                       spgi_inout_optional(lists[2], kernel.value_type));
}

static spg_status import_padded(const padded_matrix *given, spg_matrix **matrix)
{
    SPGI_REQUIRE(matrix);
    SPGI_TRY(check_counts(given));
    spg_context *const context = given->starts->object.context;
    const spg_type type = given->starts->type;
    const spgi_padded_format format = given->format;
    spgi_pattern *units;
    SPGI_TRY(spgi_pattern_new(format.sliced ? given->cols : spgi_ceil_div(given->cols, format.size),
                              format.base, given->starts, given->indices, &units));
    SPGI_TRY(check_arrays(format, units));

    spg_buffer *places;
    spg_buffer *lists[3] = {NULL};
    int64_t nnz;
    SPGI_TRY(spgi_buffer_new(context, type, given->values->count + 1, &places));
    SPGI_TRY(list_triplets(given, units, places, lists));
    SPGI_TRY(spgi_scan(places, &nnz));
    SPGI_TRY(spgi_check_sizes(type, 0, given->rows, given->cols, nnz));
    for (int32_t i = 0; i < SPGI_COUNT(lists); i++)
        SPGI_TRY(spgi_buffer_new(context, i < 2 ? type : given->values->type, nnz, &lists[i]));
    SPGI_TRY(list_triplets(given, units, places, lists));
    const spgi_triplets triplets = {0, given->rows, given->cols, lists[0], lists[1], lists[2]};
    SPGI_TRY(spgi_assemble(&triplets, SPG_CSR, matrix, NULL));
    spgi_keep(*matrix);
    return SPG_OK;
}

spg_status spg_matrix_import_bsr(int32_t base, int64_t rows, int64_t cols, int32_t block_size,
                                 spg_order order, const spg_buffer *starts,
                                 const spg_buffer *indices, const spg_buffer *values,
                                 spg_matrix **matrix)
{
    SPGI_REQUIRE(starts);
    const padded_matrix given = {
        {false, base, block_size, order}, rows, cols, starts, indices, values};
    return SPGI_SCOPED(starts->object.context, import_padded(&given, matrix));
}

spg_status spg_matrix_import_sell(int32_t base, int64_t rows, int64_t cols, int32_t slice_size,
                                  const spg_buffer *starts, const spg_buffer *indices,
                                  const spg_buffer *values, spg_matrix **matrix)
{
    SPGI_REQUIRE(starts);
    const padded_matrix given = {
        {true, base, slice_size, SPG_COLUMN_MAJOR}, rows, cols, starts, indices, values};
    return SPGI_SCOPED(starts->object.context, import_padded(&given, matrix));
}

/* Scaling the rows and columns of a sparse matrix. */
#include "matrix/entries.h"

static spg_status check_factors(const spg_matrix *A, const spg_vector *factors, const char *name,
                                int64_t length)
{
    if (!factors)
        return SPG_OK;
    SPGI_TRY(spgi_check_vector(A->object.context, factors, name, spgi_value_type(A), length));
    if (spgi_buffers_overlap(spgi_values_of(A), &factors->data))
        return SPGI_INVALID("%s overlaps the values of A", name);
    return SPG_OK;
}

static spg_status scale(const spg_vector *rows, const spg_vector *cols, spg_matrix *A)
{
    SPGI_TRY(check_factors(A, rows, "rows", spgi_rows(A, SPG_OP_NONE)));
    SPGI_TRY(check_factors(A, cols, "cols", spgi_cols(A, SPG_OP_NONE)));
    const spg_vector *const major = A->by_columns ? cols : rows;
    const spg_vector *const minor = A->by_columns ? rows : cols;
    const spgi_kernel kernel = {"ops/scale.cl", "scale_entries", .value_type = spgi_value_type(A)};
    return SPGI_LAUNCH_ENTRIES(spgi_pattern_of(A), kernel, spgi_in_pattern(spgi_pattern_of(A)),
                               spgi_in_optional(major ? &major->data : NULL, kernel.value_type),
                               spgi_in_optional(minor ? &minor->data : NULL, kernel.value_type),
                               spg_inout_buffer(spgi_values_of(A)));
}

spg_status spg_matrix_scale(const spg_vector *rows, const spg_vector *cols, spg_matrix *A)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, scale(rows, cols, A));
}

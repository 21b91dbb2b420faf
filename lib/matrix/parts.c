/* Triangles, diagonals, and dropping small entries. */
#include "matrix/entries.h"
#include "matrix/filter.h"

#include <math.h>

#define SOURCE "matrix/parts.cl"

static spg_status publish_flagged(const spg_matrix *A, spg_buffer *flags, spg_matrix **result)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(spgi_matrix_filter(A, flags, result));
    spgi_keep(*result);
    return SPG_OK;
}

/* The number, in the storage, of diagonal d. */
static int64_t stored_diagonal(const spg_matrix *A, int64_t d)
{
    d = spgi_max(d, -INT64_MAX);
    return A->by_columns ? -d : d;
}

static spg_status keep_triangle(const spg_matrix *A, bool lower, int64_t d, spg_matrix **result)
{
    const bool stored_lower = lower != A->by_columns;
    const spgi_kernel kernel = {SOURCE, .function = "flag_band"};
    spg_buffer *flags;
    SPGI_TRY(spgi_filter_flags(A, &flags));
    SPGI_TRY(SPGI_LAUNCH_ENTRIES(spgi_pattern_of(A), kernel, spgi_in_pattern(spgi_pattern_of(A)),
                                 spg_arg_i64(stored_lower ? INT64_MIN : stored_diagonal(A, d)),
                                 spg_arg_i64(stored_lower ? stored_diagonal(A, d) : INT64_MAX),
                                 spg_inout_buffer(flags)));
    return publish_flagged(A, flags, result);
}

spg_status spg_matrix_tril(const spg_matrix *A, int64_t d, spg_matrix **result)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, keep_triangle(A, true, d, result));
}

spg_status spg_matrix_triu(const spg_matrix *A, int64_t d, spg_matrix **result)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, keep_triangle(A, false, d, result));
}

static spg_status drop(const spg_matrix *A, double tolerance, spg_matrix **result)
{
    if (!(tolerance >= 0))
        return SPGI_INVALID("the tolerance is negative or NaN");
    const spg_buffer *const values = spgi_values_of(A);
    /* Rounding it up would drop an entry that is just above it. */
    if (!spgi_is_double(values->type) && (float)tolerance > tolerance)
        tolerance = nextafterf((float)tolerance, 0);
    const spgi_kernel kernel = {SOURCE, "flag_large", values->type,
                                .index_type = spgi_index_type(A)};
    spg_buffer *flags;
    SPGI_TRY(spgi_filter_flags(A, &flags));
    SPGI_TRY(SPGI_LAUNCH(A->object.context, &kernel, values->count, spg_in_buffer(values),
                         spg_arg_index(values->count), spg_arg_real(tolerance),
                         spg_inout_buffer(flags)));
    return publish_flagged(A, flags, result);
}

spg_status spg_matrix_drop(const spg_matrix *A, double tolerance, spg_matrix **result)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, drop(A, tolerance, result));
}

static spg_status read_diagonal(const spg_matrix *A, int64_t d, spg_vector *diagonal)
{
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    const int64_t row = spgi_max(0, -stored_diagonal(A, d));
    const int64_t col = spgi_max(0, stored_diagonal(A, d));
    const int64_t length = spgi_max(0, spgi_min(pattern->major - row, pattern->minor - col));
    SPGI_TRY(
        spgi_check_vector(A->object.context, diagonal, "diagonal", spgi_value_type(A), length));
    if (spgi_buffers_overlap(spgi_values_of(A), &diagonal->data))
        return SPGI_INVALID("diagonal overlaps the values of A");
    const spg_matrix stored = spgi_stored(A);
    const spgi_kernel kernel = {SOURCE, "read_diagonal", spgi_value_type(A),
                                .index_type = pattern->index_type};
    return SPGI_LAUNCH(A->object.context, &kernel, length, spg_in_matrix(&stored),
                       spg_arg_index(row), spg_arg_index(col), spg_inout_vector(diagonal));
}

spg_status spg_matrix_diagonal(const spg_matrix *A, int64_t d, spg_vector *diagonal)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, read_diagonal(A, d, diagonal));
}

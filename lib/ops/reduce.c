/* Reductions of a matrix by row, by column and whole. */
#include "ops/reduce.h"

#include "matrix/matrix.h"

spg_status spgi_describe_reduction(spg_reduction reduction, spg_type type, int64_t length,
                                   spgi_segments *segments)
{
    const spgi_segments recipes[] = {
        [SPG_REDUCE_SUM] = {.term = SPGI_AS_IS},
        [SPG_REDUCE_SUM_ABS] = {.term = SPGI_ABS},
        [SPG_REDUCE_SUM_ABS2] = {.term = SPGI_ABS2},
        [SPG_REDUCE_MAX_ABS] = {.term = SPGI_ABS, .largest = true, .padded_to = INT64_MAX},
        [SPG_REDUCE_MIN] = {.term = SPGI_NEGATED, .largest = true, .padded_to = length},
        [SPG_REDUCE_MAX] = {.largest = true, .padded_to = length},
        [SPG_REDUCE_MIN_STORED] = {.term = SPGI_NEGATED, .largest = true},
        [SPG_REDUCE_MAX_STORED] = {.largest = true},
    };
    if ((uint32_t)reduction >= (uint32_t)SPGI_COUNT(recipes))
        return SPGI_INVALID("%d is not an spg_reduction", (int)reduction);
    if (reduction >= SPG_REDUCE_MIN && spgi_is_complex(type))
        return SPGI_INVALID("complex numbers have no minimum or maximum");
    *segments = recipes[reduction];
    return SPG_OK;
}

spg_status spgi_fetch_scalar(const spg_buffer *buffer, spg_scalar *result)
{
    void *host;
    SPGI_TRY(spgi_buffer_fetch(buffer, &host));
    const spgi_complex value = spgi_get_value(host, buffer->type, 0);
    *result = spg_scalar_complex(value.real, value.imag);
    return SPG_OK;
}

/* Reduces each row of op(A). */
static spg_status reduce_lines(spg_reduction reduction, const spg_matrix *A, spg_op op,
                               spg_vector *results)
{
    spgi_segments lines;
    SPGI_TRY(spgi_describe_reduction(reduction, spgi_value_type(A), spgi_cols(A, op), &lines));
    SPGI_TRY(spgi_check_vector(A->object.context, results, "results", spgi_value_type(A),
                               spgi_rows(A, op)));
    if (spgi_buffers_overlap(&results->data, spgi_values_of(A)))
        return SPGI_INVALID("results overlaps the values of A");
    spgi_pattern *pattern = spgi_pattern_of(A);
    spg_buffer *order = NULL;
    if (spgi_is_against_storage(A, op))
        SPGI_TRY(spgi_pattern_transpose(spgi_pattern_of(A), &pattern, &order));
    lines.starts = pattern->starts;
    lines.base = pattern->base;
    lines.order = order;
    return spgi_reduce_segments(&lines, spgi_values_of(A), &results->data);
}

spg_status spg_matrix_reduce_rows(spg_reduction reduction, const spg_matrix *A, spg_vector *results)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, reduce_lines(reduction, A, SPG_OP_NONE, results));
}

spg_status spg_matrix_reduce_cols(spg_reduction reduction, const spg_matrix *A, spg_vector *results)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, reduce_lines(reduction, A, SPG_OP_TRANSPOSE, results));
}

static spg_status reduce_whole(spg_reduction reduction, const spg_matrix *A, spg_scalar *result)
{
    SPGI_REQUIRE(result);
    spg_context *const context = A->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    int64_t places;
    if (__builtin_mul_overflow(pattern->major, pattern->minor, &places))
        places = INT64_MAX;
    spgi_segments whole;
    SPGI_TRY(spgi_describe_reduction(reduction, spgi_value_type(A), places, &whole));
    int64_t *const ends = spgi_scratch(2, sizeof *ends);
    if (!ends)
        return SPG_ERROR_OUT_OF_MEMORY;
    spgi_set_index(ends, pattern->index_type, 1, pattern->nnz);
    spg_buffer *starts;
    spg_buffer *reduced;
    SPGI_TRY(spgi_buffer_from_host(context, pattern->index_type, 2, ends, &starts));
    SPGI_TRY(spgi_buffer_new(context, spgi_value_type(A), 1, &reduced));
    whole.starts = starts;
    SPGI_TRY(spgi_reduce_segments(&whole, spgi_values_of(A), reduced));
    return spgi_fetch_scalar(reduced, result);
}

spg_status spg_matrix_reduce(spg_reduction reduction, const spg_matrix *A, spg_scalar *result)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, reduce_whole(reduction, A, result));
}

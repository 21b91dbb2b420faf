/* Norms of a sparse matrix. */
#include "jit/launch.h"
#include "matrix/orient.h"
#include "ops/spmv/spmv.h"
#include "primitives/primitives.h"

#define SOURCE "ops/norm.cl"

/* The rows of op(A) are made the stored ones first, so that the sums repeat bit for bit. */
static spg_status sum_rows(const spg_matrix *A, spg_op op, const spg_buffer *sizes,
                           spg_buffer **sums)
{
    spg_context *const context = A->object.context;
    spg_matrix *absolute;
    spg_matrix csr;
    spg_vector *ones;
    SPGI_TRY(spgi_matrix_new(spgi_pattern_of(A), sizes, A->by_columns, &absolute));
    SPGI_TRY(spgi_as_csr(absolute, op, &csr));
    SPGI_TRY(spgi_vector_new(context, sizes->type, spgi_cols(A, op), &ones));
    SPGI_TRY(spgi_update(SPGI_FILL, spg_scalar_real(1), NULL, ones));
    SPGI_TRY(spgi_buffer_new(context, sizes->type, spgi_rows(A, op), sums));
    spg_vector result = spgi_vector_over(*sums);
    return spgi_spmv(SPG_OP_NONE, spg_scalar_real(1), &csr, ones, spg_scalar_real(0), &result);
}

static spg_status find_largest(const spg_buffer *sizes, double *result)
{
    spg_context *const context = sizes->object.context;
    const spgi_kernel kernel = {SOURCE, "find_largest", sizes->type,
                                .group_size = spgi_cooperative_size(context)};
    do {
        spg_buffer *largest;
        SPGI_TRY(spgi_buffer_new(context, sizes->type,
                                 spgi_filling_groups(context, sizes->count, 4096), &largest));
        SPGI_TRY(SPGI_LAUNCH_GROUPS(context, &kernel, largest->count, spg_arg_team(),
                                    spg_in_buffer(sizes), spg_arg_i64(sizes->count),
                                    spg_inout_buffer(largest)));
        sizes = largest;
    } while (sizes->count > 1);
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(sizes, &fetched));
    *result = spgi_get_value(fetched, sizes->type, 0).real;
    return SPG_OK;
}

static spg_status norm(spg_norm kind, const spg_matrix *A, double *result)
{
    SPGI_REQUIRE(result);
    if ((uint32_t)kind > SPG_NORM_MAX)
        return SPGI_INVALID("%d is not an spg_norm", (int)kind);
    const spg_vector values = spgi_vector_over(spgi_values_of(A));
    if (kind == SPG_NORM_FROBENIUS)
        return spgi_nrm2_to_host(&values, result);
    const spgi_kernel kernel = {SOURCE, "take_sizes", .value_type = values.data.type};
    spg_buffer *sizes;
    SPGI_TRY(
        spgi_buffer_new(A->object.context, spgi_real_type(values.data.type), values.rows, &sizes));
    SPGI_TRY(SPGI_LAUNCH(A->object.context, &kernel, sizes->count, spg_in_buffer(&values.data),
                         spg_arg_i64(sizes->count), spg_inout_buffer(sizes)));
    if (kind != SPG_NORM_MAX)
        SPGI_TRY(sum_rows(A, kind == SPG_NORM_ONE ? SPG_OP_TRANSPOSE : SPG_OP_NONE, sizes, &sizes));
    return find_largest(sizes, result);
}

spg_status spg_matrix_norm(spg_norm kind, const spg_matrix *A, double *result)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, norm(kind, A, result));
}

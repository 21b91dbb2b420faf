/* Checks a product's operands, and chooses between the tuned layout and the stored arrays. */
#include "ops/spmv/spmv.h"

#include "primitives/primitives.h"

spg_status spgi_spmv(spg_op op, spg_scalar alpha, const spg_matrix *A, const spg_vector *x,
                     spg_scalar beta, spg_vector *y)
{
    if (spgi_pattern_of(A)->nnz == 0)
        return spgi_update(SPGI_SCALE_OR_CLEAR, beta, NULL, y);
    const spgi_product product = {alpha, beta, x, y,
                                  op == SPG_OP_ADJOINT && spgi_is_complex(spgi_value_type(A))};
    const bool against = spgi_is_against_storage(A, op);
    spg_status status;
    if (spgi_tuned_multiply(A, against, &product, &status))
        return status;
    return against ? spgi_csr_scatter(A, &product) : spgi_csr_multiply(A, &product);
}

static spg_status checked_spmv(spg_op op, spg_scalar alpha, const spg_matrix *A,
                               const spg_vector *x, spg_scalar beta, spg_vector *y)
{
    const spg_context *const context = A->object.context;
    SPGI_TRY(spgi_check_op(op));
    SPGI_TRY(spgi_check_vector(context, x, "x", spgi_value_type(A), spgi_cols(A, op)));
    SPGI_TRY(spgi_check_vector(context, y, "y", spgi_value_type(A), spgi_rows(A, op)));
    SPGI_TRY(spgi_check_scalars(context, alpha, beta, y));
    SPGI_TRY(spgi_check_apart(x, "x", y, "y"));
    if (spgi_buffers_overlap(spgi_values_of(A), &y->data))
        return SPGI_INVALID("y overlaps the values of A");
    return spgi_spmv(op, alpha, A, x, beta, y);
}

spg_status spg_spmv(spg_op op, spg_scalar alpha, const spg_matrix *A, const spg_vector *x,
                    spg_scalar beta, spg_vector *y)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, checked_spmv(op, alpha, A, x, beta, y));
}

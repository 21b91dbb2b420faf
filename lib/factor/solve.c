/* Solving with a factor of any kind, with as many steps of iterative refinement as it needs. */
#include "factor/factor.h"

#include "ops/spmv/spmv.h"
#include "primitives/primitives.h"

spg_status spgi_subtract_product(const spg_factor *factor, spg_op op, const spg_dense *X,
                                 spg_dense *Y)
{
    SPGI_TRY(spgi_make_repeatable(factor->snapshot, op));
    for (int64_t col = 0; col < X->cols; col++) {
        const spg_vector x = spgi_dense_part(X, 0, col, X->rows, 1);
        spg_vector r = spgi_dense_part(Y, 0, col, X->rows, 1);
        SPGI_TRY(spgi_spmv(op, spg_scalar_real(-1), factor->snapshot, &x, spg_scalar_real(1), &r));
    }
    return SPG_OK;
}

/* X += op(F)⁻¹·(B − op(A)·X), on packed copies, since products take contiguous vectors. */
static spg_status refine(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    spg_context *const context = factor->object.context;
    const spg_scalar one = spg_scalar_real(1);
    spg_dense *residual;
    spg_dense *step;
    SPGI_TRY(spgi_dense_new(context, B->data.type, B->rows, B->cols, SPG_COLUMN_MAJOR, &residual));
    SPGI_TRY(spgi_dense_new(context, B->data.type, B->rows, B->cols, SPG_COLUMN_MAJOR, &step));
    SPGI_TRY(spgi_update(SPGI_COPY, one, B, residual));
    SPGI_TRY(spgi_update(SPGI_COPY, one, X, step));
    SPGI_TRY(spgi_subtract_product(factor, op, step, residual));
    SPGI_TRY(factor->class->solve(factor, op, residual, step));
    return spgi_update(SPGI_ADD_SCALED, one, step, X);
}

spg_status spgi_factor_solve(spg_factor *factor, spg_op op, int32_t steps, const spg_dense *B,
                             spg_dense *X)
{
    spg_context *const context = factor->object.context;
    SPGI_TRY(spgi_check_has_values(factor));
    for (int64_t col = 0; col < B->cols && B->rows > 0; col += SPGI_COLUMNS_AT_ONCE) {
        const int64_t cols = spgi_min(SPGI_COLUMNS_AT_ONCE, B->cols - col);
        const spg_dense from = spgi_dense_part(B, 0, col, B->rows, cols);
        spg_dense to = spgi_dense_part(X, 0, col, B->rows, cols);
        SPGI_TRY(SPGI_SCOPED(context, factor->class->solve(factor, op, &from, &to)));
        for (int32_t step = 0; step < steps; step++)
            SPGI_TRY(SPGI_SCOPED(context, refine(factor, op, &from, &to)));
    }
    return SPG_OK;
}

static spg_status solve(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    return spgi_factor_solve(factor, op, factor->info.refinement_steps, B, X);
}

static spg_status checked_solve(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    const spg_context *const context = factor->object.context;
    SPGI_TRY(spgi_check_op(op));
    SPGI_TRY(spgi_check_dense(context, B, "B", factor->info.value_type, factor->info.rows, -1));
    SPGI_TRY(spgi_check_dense(context, X, "X", factor->info.value_type, B->rows, B->cols));
    SPGI_TRY(spgi_check_apart(B, "B", X, "X"));
    return solve(factor, op, B, X);
}

spg_status spg_factor_solve(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    SPGI_REQUIRE(factor);
    return SPGI_SCOPED(factor->object.context, checked_solve(factor, op, B, X));
}

static spg_status apply_factor(const spg_operator *self, spg_op op, const spg_dense *X,
                               spg_dense *Y)
{
    if (!spgi_takes_vectors(self, op, X, Y))
        return solve(self->state, op, X, Y);
    const spg_vector from = spgi_vector_over(&X->data);
    spg_vector to = spgi_vector_over(&Y->data);
    return solve(self->state, op, &from, &to);
}

spg_status spgi_operator_from_factor(spg_factor *factor, spg_operator **result)
{
    return spgi_operator_on_blocks(factor, factor->info.value_type, factor->info.rows, apply_factor,
                                   result);
}

static spg_status make_operator(spg_factor *factor, spg_operator **result)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(spgi_operator_from_factor(factor, result));
    spgi_keep(*result);
    return SPG_OK;
}

spg_status spg_operator_from_factor(spg_factor *factor, spg_operator **result)
{
    SPGI_REQUIRE(factor);
    return SPGI_SCOPED(factor->object.context, make_operator(factor, result));
}

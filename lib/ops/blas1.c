/* The public level-1 BLAS. These are our own kernels, because the vendors' either take no scalars
 * from the device, or lose norms to overflow, or allocate on each call. */
#include "primitives/primitives.h"

static spg_status update(spgi_update_kind kind, spg_scalar alpha, const spg_dense *x, spg_dense *y)
{
    const spg_context *const context = y->object.context;
    SPGI_TRY(spgi_check_scalar(context, alpha, "the scalar", y->data.type, y));
    if (kind == SPGI_COPY || kind == SPGI_ADD_SCALED) {
        SPGI_TRY(spgi_check_dense(context, x, "x", y->data.type, y->rows, y->cols));
        SPGI_TRY(spgi_check_apart(x, "x", y, "y"));
    }
    return spgi_update(kind, alpha, x, y);
}

static spg_status locked_update(spgi_update_kind kind, spg_scalar alpha, const spg_dense *x,
                                spg_dense *y)
{
    SPGI_REQUIRE(y);
    return SPGI_SCOPED(y->object.context, update(kind, alpha, x, y));
}

spg_status spg_fill(spg_scalar value, spg_dense *y)
{
    return locked_update(SPGI_FILL, value, NULL, y);
}

spg_status spg_copy(const spg_dense *x, spg_dense *y)
{
    return locked_update(SPGI_COPY, spg_scalar_real(1), x, y);
}

spg_status spg_scal(spg_scalar alpha, spg_dense *y)
{
    return locked_update(SPGI_SCALE, alpha, NULL, y);
}

spg_status spg_axpy(spg_scalar alpha, const spg_dense *x, spg_dense *y)
{
    return locked_update(SPGI_ADD_SCALED, alpha, x, y);
}

static spg_status check_pair(spg_op op, const spg_vector *x, const spg_vector *y)
{
    SPGI_TRY(spgi_check_op(op));
    SPGI_TRY(spgi_check_vector(x->object.context, x, "x", x->data.type, -1));
    return spgi_check_vector(x->object.context, y, "y", x->data.type, x->data.count);
}

static spg_status dot(spg_op op, const spg_vector *x, const spg_vector *y, spg_scalar *result)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(check_pair(op, x, y));
    spgi_complex sum = {0};
    SPGI_TRY(spgi_dot_to_host(op == SPG_OP_ADJOINT, x, y, &sum));
    *result = spg_scalar_complex(sum.real, sum.imag);
    return SPG_OK;
}

spg_status spg_dot(spg_op op, const spg_vector *x, const spg_vector *y, spg_scalar *result)
{
    SPGI_REQUIRE(x);
    return SPGI_SCOPED(x->object.context, dot(op, x, y, result));
}

static spg_status norm(const spg_vector *x, double *result)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(check_pair(SPG_OP_NONE, x, x));
    return spgi_nrm2_to_host(x, result);
}

spg_status spg_nrm2(const spg_vector *x, double *result)
{
    SPGI_REQUIRE(x);
    return SPGI_SCOPED(x->object.context, norm(x, result));
}

static spg_status reduce_to_device(bool is_norm, spg_op op, const spg_vector *x,
                                   const spg_vector *y, spg_buffer *result, int64_t index)
{
    SPGI_TRY(check_pair(op, x, y));
    SPGI_TRY(spgi_check_scalar(x->object.context, spg_scalar_device(result, index), "result",
                               x->data.type, NULL));
    spg_buffer element = spgi_buffer_part(result, index, 1);
    return is_norm ? spgi_nrm2(x, &element) : spgi_dot(op == SPG_OP_ADJOINT, x, y, &element);
}

spg_status spg_dot_to_device(spg_op op, const spg_vector *x, const spg_vector *y,
                             spg_buffer *result, int64_t index)
{
    SPGI_REQUIRE(x);
    return SPGI_SCOPED(x->object.context, reduce_to_device(false, op, x, y, result, index));
}

spg_status spg_nrm2_to_device(const spg_vector *x, spg_buffer *result, int64_t index)
{
    SPGI_REQUIRE(x);
    return SPGI_SCOPED(x->object.context, reduce_to_device(true, SPG_OP_NONE, x, x, result, index));
}

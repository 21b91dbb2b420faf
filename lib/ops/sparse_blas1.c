/* Operations between a sparse vector and a dense one. */
#include "ops/sparse_blas1.h"

#include "jit/launch.h"
#include "matrix/sparse_vector.h"
#include "ops/sparse_blas1_shared.h"
#include "primitives/primitives.h"

/* Moves `from` to `to`, one of which lies as the indices do and the other as a dense vector. */
static spg_status exchange(exchange_kind kind, spg_scalar alpha, const spg_buffer *indices,
                           int32_t base, const spg_buffer *from, spg_buffer *to)
{
    const spgi_kernel kernel = {"ops/sparse_blas1.cl", "exchange", to->type,
                                .index_type = indices->type};
    return SPGI_LAUNCH(to->object.context, &kernel, indices->count, spg_arg_i32((int32_t)kind),
                       spg_arg_value(alpha), spg_in_buffer(indices), spg_arg_index(indices->count),
                       spg_arg_index(base), spg_in_buffer(from), spg_inout_buffer(to));
}

spg_status spgi_scatter_add(spg_scalar alpha, const spg_buffer *values, const spg_buffer *places,
                            spg_buffer *to)
{
    return exchange(ADD_SCALED, alpha, places, 0, values, to);
}

static spg_status checked_exchange(exchange_kind kind, spg_scalar alpha, const spg_sparse_vector *x,
                                   const spg_vector *y)
{
    SPGI_TRY(spgi_check_vector(x->object.context, y, "y", x->values->type, x->length));
    SPGI_TRY(spgi_check_scalar(x->object.context, alpha, "alpha", x->values->type, y));
    if (spgi_buffers_overlap(x->values, &y->data))
        return SPGI_INVALID("y overlaps the values of x");
    spg_buffer dense = spgi_buffer_part(&y->data, 0, x->length);
    return kind == GATHER ? exchange(kind, alpha, x->indices, x->base, &dense, x->values)
                          : exchange(kind, alpha, x->indices, x->base, x->values, &dense);
}

static spg_status locked_exchange(exchange_kind kind, spg_scalar alpha, const spg_sparse_vector *x,
                                  const spg_vector *y)
{
    SPGI_REQUIRE(x);
    return SPGI_SCOPED(x->object.context, checked_exchange(kind, alpha, x, y));
}

spg_status spg_sparse_vector_gather(const spg_vector *y, spg_sparse_vector *x)
{
    return locked_exchange(GATHER, spg_scalar_real(1), x, y);
}

spg_status spg_sparse_vector_scatter(const spg_sparse_vector *x, spg_vector *y)
{
    return locked_exchange(SCATTER, spg_scalar_real(1), x, y);
}

spg_status spg_sparse_vector_axpy(spg_scalar alpha, const spg_sparse_vector *x, spg_vector *y)
{
    return locked_exchange(ADD_SCALED, alpha, x, y);
}

/* To the host if `on_host` is given, and otherwise to on_device[index]. */
static spg_status dot(spg_op op, const spg_sparse_vector *x, const spg_vector *y,
                      spg_scalar *on_host, spg_buffer *on_device, int64_t index)
{
    spg_vector *gathered;
    SPGI_TRY(spgi_check_vector(x->object.context, y, "y", x->values->type, x->length));
    SPGI_TRY(spgi_vector_new(x->object.context, x->values->type, x->values->count, &gathered));
    SPGI_TRY(exchange(GATHER, spg_scalar_real(1), x->indices, x->base, &y->data, &gathered->data));
    const spg_vector values = spgi_vector_over(x->values);
    return on_host ? spg_dot(op, &values, gathered, on_host)
                   : spg_dot_to_device(op, &values, gathered, on_device, index);
}

spg_status spg_sparse_vector_dot(spg_op op, const spg_sparse_vector *x, const spg_vector *y,
                                 spg_scalar *result)
{
    SPGI_REQUIRE(x);
    SPGI_REQUIRE(result);
    return SPGI_SCOPED(x->object.context, dot(op, x, y, result, NULL, 0));
}

spg_status spg_sparse_vector_dot_to_device(spg_op op, const spg_sparse_vector *x,
                                           const spg_vector *y, spg_buffer *result, int64_t index)
{
    SPGI_REQUIRE(x);
    return SPGI_SCOPED(x->object.context, dot(op, x, y, NULL, result, index));
}

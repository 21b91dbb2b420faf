/* Element-wise updates of dense arrays, and the transfers that need one to close gaps. */
#include "jit/launch.h"
#include "primitives/primitives.h"

static bool lie_alike(const spg_dense *x, const spg_dense *y)
{
    return spgi_is_packed(x) && spgi_is_packed(y) &&
           (x->order == y->order || y->rows == 1 || y->cols == 1);
}

static spg_dense as_column_major(const spg_dense *dense, const spg_dense *y, bool flat)
{
    if (flat)
        return spgi_vector_over(&dense->data);
    return y->order == SPG_ROW_MAJOR ? spgi_dense_transposed(dense)
                                     : spgi_dense_part(dense, 0, 0, dense->rows, dense->cols);
}

spg_status spgi_update(spgi_update_kind kind, spg_scalar alpha, const spg_dense *x, spg_dense *y)
{
    const bool flat = lie_alike(x ? x : y, y);
    const spg_dense from = x ? as_column_major(x, y, flat) : spgi_dense_part(y, 0, 0, 0, 0);
    spg_dense to = as_column_major(y, y, flat);
    if (kind == SPGI_COPY && flat)
        return spgi_buffer_copy(&from.data, &to.data);
    const spgi_kernel kernel = {"primitives/elementwise.cl", "update", .value_type = y->data.type};
    return SPGI_LAUNCH_GROUPS(y->object.context, &kernel,
                              spgi_ceil_div(y->rows * y->cols, (int64_t)SPGI_UPDATED_ITEMS *
                                                                   y->object.context->group_size),
                              spg_arg_i32((int32_t)kind), spg_arg_value(alpha), spg_in_dense(&from),
                              spg_inout_dense(&to));
}

static spg_status new_packed_like(const spg_dense *dense, spg_dense **packed)
{
    return spgi_dense_new(dense->object.context, dense->data.type, dense->rows, dense->cols,
                          dense->order, packed);
}

static spg_status upload(spg_dense *dense, const void *host)
{
    if (spgi_is_packed(dense))
        return spgi_buffer_write(&dense->data, host);
    spg_dense *packed;
    SPGI_TRY(new_packed_like(dense, &packed));
    SPGI_TRY(spgi_buffer_write(&packed->data, host));
    return spgi_update(SPGI_COPY, spg_scalar_real(1), packed, dense);
}

spg_status spg_dense_upload(spg_dense *dense, const void *host)
{
    SPGI_REQUIRE(dense);
    return SPGI_SCOPED(dense->object.context, upload(dense, host));
}

static spg_status download(const spg_dense *dense, void *host)
{
    if (spgi_is_packed(dense))
        return spgi_buffer_read(&dense->data, host);
    spg_dense *packed;
    SPGI_TRY(new_packed_like(dense, &packed));
    SPGI_TRY(spgi_update(SPGI_COPY, spg_scalar_real(1), dense, packed));
    return spgi_buffer_read(&packed->data, host);
}

spg_status spg_dense_download(const spg_dense *dense, void *host)
{
    SPGI_REQUIRE(dense);
    return SPGI_SCOPED(dense->object.context, download(dense, host));
}

spg_status spgi_dense_fetch(const spg_dense *dense, void **host)
{
    *host = spgi_scratch(dense->rows * dense->cols, (size_t)spg_type_size(dense->data.type));
    return *host ? spg_dense_download(dense, *host) : SPG_ERROR_OUT_OF_MEMORY;
}

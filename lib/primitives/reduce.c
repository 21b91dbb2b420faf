/* xᴴy, and ‖x‖ without overflow or underflow: Blue (1978). */
#include "jit/launch.h"
#include "primitives/primitives.h"

static spgi_kernel kernel_for(const spg_vector *x, const char *function)
{
    return (spgi_kernel){"primitives/reduce.cl", function, x->data.type,
                         .group_size = spgi_cooperative_size(x->object.context)};
}

static int64_t shares_of(const spg_vector *x)
{
    return spgi_filling_groups(x->object.context, x->data.count, 2048);
}

static spg_status dot(bool conjugate, const spg_vector *x, const spg_vector *y, spg_buffer *result)
{
    spg_context *const context = x->object.context;
    const spgi_kernel shares = kernel_for(x, "dot_shares");
    const spgi_kernel total = kernel_for(x, "dot_total");
    spg_vector *partials;
    SPGI_TRY(spgi_vector_new(context, x->data.type, shares_of(x), &partials));
    SPGI_TRY(SPGI_LAUNCH_GROUPS(context, &shares, shares_of(x), spg_arg_team(), spg_in_vector(x),
                                spg_in_vector(y), spg_arg_i32(conjugate),
                                spg_inout_vector(partials)));
    return SPGI_LAUNCH_GROUPS(context, &total, 1, spg_arg_team(), spg_in_vector(partials),
                              spg_inout_buffer(result));
}

spg_status spgi_dot(bool conjugate, const spg_vector *x, const spg_vector *y, spg_buffer *result)
{
    return SPGI_SCOPED(x->object.context, dot(conjugate, x, y, result));
}

static spg_status norm(const spg_vector *x, spg_buffer *result)
{
    spg_context *const context = x->object.context;
    const spgi_kernel shares = kernel_for(x, "norm_shares");
    const spgi_kernel total = kernel_for(x, "norm_total");
    spg_buffer *partials;
    SPGI_TRY(spgi_buffer_new(context, spgi_real_type(x->data.type), 3 * shares_of(x), &partials));
    SPGI_TRY(SPGI_LAUNCH_GROUPS(context, &shares, shares_of(x), spg_arg_team(), spg_in_vector(x),
                                spg_inout_buffer(partials)));
    return SPGI_LAUNCH_GROUPS(context, &total, 1, spg_arg_team(), spg_in_buffer(partials),
                              spg_arg_index(shares_of(x)), spg_inout_buffer(result));
}

spg_status spgi_nrm2(const spg_vector *x, spg_buffer *result)
{
    return SPGI_SCOPED(x->object.context, norm(x, result));
}

/* The norm of x if y is NULL. */
static spg_status reduce_to_host(bool conjugate, const spg_vector *x, const spg_vector *y,
                                 spgi_complex *result)
{
    spg_buffer *on_device;
    void *fetched;
    SPGI_TRY(spgi_buffer_new(x->object.context, x->data.type, 1, &on_device));
    SPGI_TRY(y ? dot(conjugate, x, y, on_device) : norm(x, on_device));
    SPGI_TRY(spgi_buffer_fetch(on_device, &fetched));
    *result = spgi_get_value(fetched, x->data.type, 0);
    return SPG_OK;
}

spg_status spgi_dot_to_host(bool conjugate, const spg_vector *x, const spg_vector *y,
                            spgi_complex *result)
{
    return SPGI_SCOPED(x->object.context, reduce_to_host(conjugate, x, y, result));
}

spg_status spgi_nrm2_to_host(const spg_vector *x, double *result)
{
    spgi_complex value = {0};
    SPGI_TRY(SPGI_SCOPED(x->object.context, reduce_to_host(false, x, NULL, &value)));
    *result = value.real;
    return SPG_OK;
}

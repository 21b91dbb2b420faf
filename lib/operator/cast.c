/* y = u·M·(D·x / u), where u is a power of two near the largest element of D·x. It scales without
 * rounding, and leaves M the whole range of its type. u never leaves the device. */
#include "operator/cast.h"

#include "jit/launch.h"
#include "operator/reduction.h"

enum { CPU_SHARE = 16384, GPU_ITEMS = 4 };

typedef struct cast {
    spgi_object object;
    const spg_operator *M;
    const spg_vector *diagonal;
    spg_vector *input, *output; /* of M */
    spg_buffer *scales;         /* a maximum for each group, and then u */
} cast;

static void dispose_cast(void *self)
{
    const cast *const c = self;
    spgi_drop(c->M);
    spgi_drop(c->diagonal);
    spgi_drop(c->input);
    spgi_drop(c->output);
    spgi_drop(c->scales);
}

static spg_status make_scales(spg_context *context, spg_type type, int64_t length,
                              spg_buffer **scales)
{
    const int64_t share =
        spgi_wants_cpu_shape(context) ? CPU_SHARE : GPU_ITEMS * context->group_size;
    return spgi_buffer_new(context, spgi_real_type(type),
                           spgi_filling_groups(context, length, share) + 1, scales);
}

static spgi_kernel kernel_for(const char *function, const spg_vector *wide, spg_type narrow_type)
{
    return (spgi_kernel){"operator/cast.cl", function, wide->data.type,
                         .group_size = spgi_cooperative_size(wide->object.context),
                         .constants = {{"NARROWS", narrow_type != wide->data.type}}};
}

/* y = D·x / u. The ranks of M, if it is given, take one u. */
static spg_status narrow(const spg_operator *M, const spg_vector *D, const spg_vector *x,
                         const spg_buffer *scales, spg_buffer *y)
{
    spg_context *const context = x->object.context;
    const int64_t groups = scales->count - 1;
    spg_buffer maxima = spgi_buffer_part(scales, 0, groups);
    spg_buffer unit = spgi_buffer_part(scales, groups, 1);
    const spg_arg diagonal = spgi_in_optional(D ? &D->data : NULL, x->data.type);
    spgi_kernel kernel = kernel_for("partial_maxima", x, y->type);
    SPGI_TRY(SPGI_LAUNCH_GROUPS(context, &kernel, groups, spg_arg_team(), diagonal,
                                spg_in_vector(x), spg_inout_buffer(&maxima)));
    SPGI_TRY(M ? spgi_reduce_maxima(M, &maxima) : SPG_OK);
    kernel.function = "narrow_vector";
    return SPGI_LAUNCH_GROUPS(context, &kernel, groups, spg_arg_team(), spg_in_buffer(&maxima),
                              diagonal, spg_in_vector(x), spg_inout_buffer(y),
                              spg_inout_buffer(&unit));
}

spg_status spgi_narrow(const spg_buffer *values, spg_buffer **narrowed)
{
    spg_context *const context = values->object.context;
    const spg_vector x = spgi_vector_over(values);
    spg_buffer *scales;
    SPGI_TRY(make_scales(context, values->type, values->count, &scales));
    SPGI_TRY(spgi_buffer_new(context, spgi_single_type(values->type), values->count, narrowed));
    return narrow(NULL, NULL, &x, scales, *narrowed);
}

static spg_status apply_cast(const spg_operator *self, spg_op op, const spg_vector *x,
                             spg_vector *y)
{
    const cast *const c = self->state;
    const int64_t groups = c->scales->count - 1;
    const spg_buffer unit = spgi_buffer_part(c->scales, groups, 1);
    const spgi_kernel kernel = kernel_for("widen_vector", y, c->M->value_type);
    SPGI_TRY(narrow(c->M, c->diagonal, x, c->scales, &c->input->data));
    SPGI_TRY(c->M->apply(c->M, op, c->input, c->output));
    return SPGI_LAUNCH_GROUPS(self->object.context, &kernel, groups, spg_in_buffer(&unit),
                              spg_in_buffer(&c->output->data), spg_inout_vector(y));
}

static spg_status make_room(cast *c, spg_type type)
{
    spg_context *const context = c->object.context;
    SPGI_TRY(spgi_vector_new(context, c->M->value_type, c->M->rows, &c->input));
    spgi_keep(c->input);
    SPGI_TRY(spgi_vector_new(context, c->M->value_type, c->M->rows, &c->output));
    spgi_keep(c->output);
    SPGI_TRY(make_scales(context, type, c->M->rows, &c->scales));
    spgi_keep(c->scales);
    return SPG_OK;
}

spg_status spgi_operator_cast(const spg_operator *M, const spg_vector *diagonal, spg_type type,
                              spg_operator **result)
{
    if (M->rows != M->cols || (M->value_type != type && M->value_type != spgi_single_type(type)))
        return SPGI_INVALID("only a square operator can be cast, and only to a wider type");
    if (diagonal)
        SPGI_TRY(spgi_check_vector(M->object.context, diagonal, "the diagonal", type, M->rows));
    cast *const c = SPGI_NEW(cast, M->object.context, dispose_cast);
    if (!c)
        return SPG_ERROR_OUT_OF_MEMORY;
    c->M = spgi_keep(M);
    c->diagonal = spgi_keep(diagonal);
    SPGI_TRY(make_room(c, type));
    SPGI_TRY(spgi_operator_on_vectors(c, type, M->rows, apply_cast, result));
    (*result)->spread = M->spread;
    return SPG_OK;
}

spg_status spgi_fit_preconditioner(const spg_operator *A, const spg_operator **M)
{
    const spg_operator *const given = *M;
    if (!given)
        return SPG_OK;
    SPGI_TRY(spgi_check_member(A->object.context, given, "the preconditioner"));
    const bool narrower = given->value_type != A->value_type;
    if ((narrower && given->value_type != spgi_single_type(A->value_type)) ||
        given->rows != A->rows || given->cols != A->cols)
        return SPGI_INVALID("the preconditioner differs from A in type or size");
    if (given->spread &&
        !(A->spread && spgi_partitions_match(A->spread->rows, given->spread->rows)))
        return SPGI_INVALID("the preconditioner's rows are not split among the ranks as A's are");
    if (!narrower)
        return SPG_OK;
    spg_operator *widened;
    SPGI_TRY(spgi_operator_cast(given, NULL, A->value_type, &widened));
    *M = widened;
    return SPG_OK;
}

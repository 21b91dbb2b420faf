#include "operator/scaled.h"

#include "jit/launch.h"

#include <math.h>

/* factor·A·factor·W. It lasts no longer than its scope, and so holds nothing. */
typedef struct scaling {
    spgi_object object;
    const spg_operator *A;
    double factor;
    const spg_buffer *weights;
    spg_vector *input;
} scaling;

spg_status spgi_weigh(double factor, const spg_buffer *weights, const spg_vector *x, spg_vector *y)
{
    const spgi_kernel kernel = {"operator/scaled.cl", "weigh", .value_type = y->data.type};
    return SPGI_LAUNCH(y->object.context, &kernel, y->data.count, spg_arg_real(factor),
                       spgi_in_optional(weights, spgi_real_type(y->data.type)), spg_in_vector(x),
                       spg_inout_vector(y));
}

/* Two steps keep the factor in range. */
spg_status spgi_normalise(const spg_vector *x, double norm, spg_vector *y)
{
    SPGI_TRY(spgi_weigh(1 / sqrt(norm), NULL, x, y));
    return spgi_weigh(1 / sqrt(norm), NULL, y, y);
}

static spg_status apply_scaled(const spg_operator *self, spg_op op, const spg_vector *x,
                               spg_vector *y)
{
    const scaling *const s = self->state;
    const bool plain = op == SPG_OP_NONE;
    const spg_buffer *const before = plain ? s->weights : NULL;
    const spg_buffer *const after = plain ? NULL : s->weights;
    if (before || s->factor != 1) {
        SPGI_TRY(spgi_weigh(s->factor, before, x, s->input));
        x = s->input;
    }
    SPGI_TRY(s->A->apply(s->A, op, x, y));
    return after || s->factor != 1 ? spgi_weigh(s->factor, after, y, y) : SPG_OK;
}

static spg_status make(const spg_operator *A, double factor, const spg_buffer *weights,
                       const spg_operator **result)
{
    scaling *const s = SPGI_NEW(scaling, A->object.context, NULL);
    if (!s)
        return SPG_ERROR_OUT_OF_MEMORY;
    s->A = A;
    s->factor = factor;
    s->weights = weights;
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->cols, &s->input));
    spg_operator *made;
    SPGI_TRY(spgi_operator_on_vectors(s, A->value_type, A->rows, apply_scaled, &made));
    made->cols = A->cols;
    made->spread = A->spread;
    *result = made;
    return SPG_OK;
}

spg_status spgi_operator_scaled(const spg_operator *A, int32_t exponent,
                                const spg_operator **result)
{
    return make(A, ldexp(1, exponent), NULL, result);
}

spg_status spgi_operator_weighted(const spg_operator *A, const spg_buffer *weights,
                                  const spg_operator **result)
{
    return make(A, 1, weights, result);
}

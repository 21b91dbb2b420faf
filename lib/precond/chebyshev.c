/* The Chebyshev preconditioner y = p(M·A)·M·x: Saad (2003), algorithm 12.1. On the interval θ ± δ,
 * 1 − λ·p(λ) is the least that a polynomial can be: T((θ − λ) / δ) / T(θ / δ), where T is
 * Chebyshev's of one degree more than p. With ρ = δ / θ and y = d = M·x / θ at first,
 *
 *     ρ₊ = 1 / (2θ / δ − ρ),  d = ρ₊·ρ·d + (2ρ₊ / δ)·M·(x − A·y),  y += d.
 *
 * A p of even degree is positive for every λ > 0, so even a bound that is too low leaves the
 * preconditioner definite. */
#include "jit/launch.h"
#include "operator/cast.h"
#include "operator/properties.h"
#include "operator/tuned.h"
#include "precond/precond.h"
#include "precond/spectrum.h"

#include <math.h>

#define SOURCE "precond/chebyshev.cl"

/* A Ritz value falls short of the largest eigenvalue. */
#define MARGIN 1.1

enum { HIGHEST_DEGREE = 1000 };

static const spg_chebyshev_options default_options = {.degree = 4};

typedef struct chebyshev {
    spgi_object object;
    const spg_operator *A, *M;
    int32_t degree;
    double centre, radius; /* θ and δ */
    spg_vector *d, *product;
    spg_vector *z; /* NULL unless M is applied apart; a diagonal one is fused into the step */
} chebyshev;

static void dispose_chebyshev(void *self)
{
    const chebyshev *const c = self;
    spgi_drop(c->A);
    spgi_drop(c->M);
    spgi_drop(c->d);
    spgi_drop(c->product);
    spgi_drop(c->z);
}

/* d = a·d + b·M·(x − w),  y += d. A NULL w stands for zeros; any other may be overwritten. */
static spg_status advance(const chebyshev *c, spg_op op, double a, double b, const spg_vector *x,
                          spg_vector *w, spg_vector *y)
{
    spg_context *const context = c->object.context;
    const spg_type type = c->A->value_type;
    spgi_kernel kernel = {SOURCE, "subtract_from", .value_type = type};
    if (c->z) {
        if (w)
            SPGI_TRY(
                SPGI_LAUNCH(context, &kernel, c->A->rows, spg_in_vector(x), spg_inout_vector(w)));
        SPGI_TRY(c->M->apply(c->M, op, w ? w : x, c->z));
        x = c->z;
        w = NULL;
    }
    kernel.function = "chebyshev_step";
    return SPGI_LAUNCH(context, &kernel, c->A->rows, spg_arg_real(a), spg_arg_real(b),
                       spgi_in_optional(c->M && !c->z ? &c->M->diagonal->data : NULL, type),
                       spg_arg_i32(op == SPG_OP_ADJOINT), spg_in_vector(x),
                       spgi_in_optional(w ? &w->data : NULL, type), spg_inout_vector(c->d),
                       spg_inout_vector(y));
}

static spg_status apply_chebyshev(const spg_operator *self, spg_op op, const spg_vector *x,
                                  spg_vector *y)
{
    const chebyshev *const c = self->state;
    double rho = c->radius / c->centre;
    SPGI_TRY(advance(c, op, 0, 1 / c->centre, x, NULL, y));
    for (int32_t k = 0; k < c->degree; k++) {
        const double next = 1 / (2 * (c->centre / c->radius) - rho);
        SPGI_TRY(c->A->apply(c->A, op, y, c->product));
        SPGI_TRY(advance(c, op, next * rho, 2 * next / c->radius, x, c->product, y));
        rho = next;
    }
    return SPG_OK;
}

static spg_status check_hermitian(const spg_operator *A)
{
    spgi_properties properties;
    SPGI_TRY(spgi_properties_of(A, &properties));
    SPGI_TRY(spgi_rule_out(&properties, SPGI_NOT_FINITE));
    return spgi_rule_out(&properties, SPGI_NOT_HERMITIAN);
}

/* A polynomial of low degree cannot reach the small eigenvalues, and trying would leave ripples of
 * nearly 1 over all the rest. So the interval is only as wide as the degree can damp fourfold. */
static spg_status find_interval(chebyshev *c, const spg_chebyshev_options *options)
{
    spgi_interval ritz = {0, 0};
    if (options->upper == 0) {
        SPGI_TRY(spgi_has_entries(c->A) ? check_hermitian(c->A) : SPG_OK);
        SPGI_TRY(spgi_estimate_spectrum(c->A, c->M, &ritz));
    }
    const double upper = options->upper > 0 ? options->upper : MARGIN * ritz.upper;
    const double reach = upper / ((c->degree + 1.0) * (c->degree + 1.0) + 1);
    const double lower = options->lower > 0 ? options->lower : fmax(ritz.lower, reach);
    if (lower >= upper)
        return SPGI_INVALID("the lower bound, %g, is not below the upper, %g", lower, upper);
    c->centre = upper / 2 + lower / 2;
    c->radius = upper / 2 - lower / 2;
    return SPG_OK;
}

static spg_status make_vectors(chebyshev *c)
{
    spg_vector **const vectors[] = {&c->d, &c->product, &c->z};
    for (int32_t i = 0; i < (c->M && !c->M->diagonal ? 3 : 2); i++) {
        SPGI_TRY(spgi_vector_new(c->object.context, c->A->value_type, c->A->rows, vectors[i]));
        spgi_keep(*vectors[i]);
    }
    return SPG_OK;
}

static spg_status make(const spg_operator *A, const spg_operator *M,
                       const spg_chebyshev_options *options, spg_operator **result)
{
    chebyshev *const c = SPGI_NEW(chebyshev, A->object.context, dispose_chebyshev);
    if (!c)
        return SPG_ERROR_OUT_OF_MEMORY;
    c->A = spgi_keep(A);
    c->M = spgi_keep(M);
    c->degree = options->degree;
    SPGI_TRY(find_interval(c, options));
    SPGI_TRY(make_vectors(c));
    SPGI_TRY(spgi_operator_on_vectors(c, A->value_type, A->rows, apply_chebyshev, result));
    (*result)->spread = A->spread;
    return SPG_OK;
}

spg_status spgi_chebyshev_precond(const spg_matrix *A, const spg_solve_options *options,
                                  spg_operator **result)
{
    spg_operator *jacobi;
    spg_operator *product;
    SPGI_TRY(spgi_jacobi_precond(A, options, &jacobi));
    SPGI_TRY(spgi_operator_for_iterating(A, false, &product));
    return make(product, jacobi, &default_options, result);
}

spg_status spg_chebyshev_options_init(spg_chebyshev_options *options, size_t size)
{
    return spgi_options_init(options, size, &default_options, sizeof default_options);
}

static spg_status create(const spg_operator *A, const spg_operator *inner,
                         const spg_chebyshev_options *given, spg_operator **result,
                         spg_operator **made)
{
    SPGI_REQUIRE(result);
    spg_chebyshev_options options = default_options;
    SPGI_TRY(spgi_options_read(given, &options, sizeof options));
    SPGI_TRY(spgi_check_reserved(options.reserved));
    if (options.degree < 0 || options.degree > HIGHEST_DEGREE)
        return SPGI_INVALID("the degree must be from 0 to %d", HIGHEST_DEGREE);
    if (!(options.lower >= 0 && options.upper >= 0 && isfinite(options.lower + options.upper)))
        return SPGI_INVALID("the bounds of the spectrum must be finite, and 0 or more");
    SPGI_TRY(spgi_fit_preconditioner(A, &inner));
    spgi_setting settings[] = {
        {"the degree", options.degree},
        {"the lower bound", options.lower},
        {"the upper bound", options.upper},
        {"having an inner preconditioner across ranks", inner && inner->spread}};
    SPGI_TRY(spgi_check_settings(spgi_comm_for(A), settings, SPGI_COUNT(settings)));
    SPGI_TRY(spgi_check_square_operator(A, "Chebyshev"));
    SPGI_TRY(make(A, inner, &options, made));
    spgi_keep(*made);
    return SPG_OK;
}

spg_status spg_operator_chebyshev(const spg_operator *A, const spg_operator *inner,
                                  const spg_chebyshev_options *options, spg_operator **result)
{
    SPGI_REQUIRE(A);
    spg_operator *made = NULL;
    const spg_status status = SPGI_SCOPED_ON_ALL(spgi_comm_for(A), A->object.context,
                                                 create(A, inner, options, result, &made));
    return spgi_hand_out(status, made, result);
}

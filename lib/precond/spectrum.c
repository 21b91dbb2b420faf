/* Lanczos' process in the inner product of M makes M·A tridiagonal, with α on the diagonal and β
 * beside it:
 *
 *     z = M·v,  α = zᴴA·z,  β₊·v₊ = A·z − α·v − β·v₋,  with vᴴM·v = 1.
 *
 * From a random start, the largest Ritz value after k steps is short by a part ε of the largest
 * eigenvalue with probability under 1.65·√n·exp(−√ε·(2k − 1)): Kuczyński and Woźniakowski (1992).
 */
#include "precond/spectrum.h"

#include "jit/launch.h"
#include "operator/reduction.h"
#include "operator/scaled.h"
#include "primitives/primitives.h"

#include <math.h>

enum { STEPS = 30, BISECTIONS = 60 };

typedef struct lanczos {
    const spg_operator *A, *M;
    spg_vector *previous, *v, *next, *z;
    int32_t count;
    double alpha[STEPS], beta[STEPS + 1]; /* beta[j] lies before alpha[j] */
    double largest;                       /* of the alphas' sizes */
} lanczos;

static spg_status fail_indefinite(void)
{
    return SPGI_FAIL(SPG_ERROR_NOT_POSITIVE_DEFINITE,
                     "the matrix or the inner preconditioner is not positive definite");
}

static spg_status check_finite(double number)
{
    return isfinite(number) ? SPG_OK
                            : SPGI_FAIL(SPG_ERROR_NOT_FINITE,
                                        "a NaN or an infinity appeared in estimating the spectrum");
}

static spg_status real_product(const lanczos *l, const spg_vector *x, const spg_vector *y,
                               double *result)
{
    spgi_complex product;
    SPGI_TRY(spgi_dot_to_host(true, x, y, &product));
    *result = product.real;
    SPGI_TRY(spgi_allreduce(spgi_comm_for(l->A), SPGI_ALL_SUM, result, 1));
    return check_finite(*result);
}

/* Makes `next` the new v, with its z, and gives its norm in M. The plain norm goes first, so that
 * the square stays in range. */
static spg_status take_next(lanczos *l, double *beta)
{
    spg_vector *const v = l->next;
    l->next = l->previous;
    l->previous = l->v;
    l->v = v;
    SPGI_TRY(spgi_reduce_norm(l->A, v, beta));
    if (*beta == 0 || !isfinite(*beta))
        return check_finite(*beta);
    double square;
    SPGI_TRY(spgi_normalise(v, *beta, v));
    SPGI_TRY(l->M ? l->M->apply(l->M, SPG_OP_NONE, v, l->z)
                  : spgi_buffer_copy(&v->data, &l->z->data));
    SPGI_TRY(real_product(l, v, l->z, &square));
    if (square <= 0)
        return fail_indefinite();
    *beta *= sqrt(square);
    SPGI_TRY(spgi_weigh(1 / sqrt(square), NULL, v, v));
    return spgi_weigh(1 / sqrt(square), NULL, l->z, l->z);
}

static spg_status step(lanczos *l)
{
    const int32_t j = l->count++;
    SPGI_TRY(l->A->apply(l->A, SPG_OP_NONE, l->z, l->next));
    if (j > 0)
        SPGI_TRY(spgi_update(SPGI_ADD_SCALED, spg_scalar_real(-l->beta[j]), l->previous, l->next));
    SPGI_TRY(real_product(l, l->z, l->next, &l->alpha[j]));
    l->largest = fmax(l->largest, fabs(l->alpha[j]));
    SPGI_TRY(spgi_update(SPGI_ADD_SCALED, spg_scalar_real(-l->alpha[j]), l->v, l->next));
    return take_next(l, &l->beta[j + 1]);
}

/* With a diagonal M, the noise is even in its norm, whatever the scales of the rows. */
static spg_status start(lanczos *l)
{
    const spg_operator *const A = l->A;
    spg_vector **const vectors[] = {&l->previous, &l->v, &l->next, &l->z};
    for (int32_t i = 0; i < SPGI_COUNT(vectors); i++)
        SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->rows, vectors[i]));
    const spgi_kernel kernel = {"precond/chebyshev.cl", "fill_with_noise",
                                .value_type = A->value_type};
    const spg_buffer *const diagonal = l->M && l->M->diagonal ? &l->M->diagonal->data : NULL;
    SPGI_TRY(SPGI_LAUNCH(A->object.context, &kernel, A->rows,
                         spg_arg_i64(A->spread ? A->spread->rows->first : 0),
                         spgi_in_optional(diagonal, A->value_type), spg_inout_vector(l->next)));
    return take_next(l, &l->beta[0]);
}

/* Sturm's count of the Ritz values below `shift`, which is in units of the largest α. */
static int32_t count_below(const lanczos *l, double shift)
{
    int32_t count = 0;
    double pivot = 1;
    for (int32_t j = 0; j < l->count; j++) {
        const double beta = j > 0 ? l->beta[j] / l->largest : 0;
        pivot = l->alpha[j] / l->largest - shift - beta * beta / pivot;
        count += pivot < 0;
    }
    return count;
}

/* Those of a semidefinite matrix are at most three times the largest α. */
static double ritz_value(const lanczos *l, int32_t rank)
{
    spgi_interval bracket = {-4, 4};
    for (int32_t i = 0; i < BISECTIONS; i++) {
        const double middle = (bracket.lower + bracket.upper) / 2;
        *(count_below(l, middle) > rank ? &bracket.upper : &bracket.lower) = middle;
    }
    return bracket.upper * l->largest;
}

static spg_status estimate(const spg_operator *A, const spg_operator *M, spgi_interval *ritz)
{
    /* Below this, β marks an invariant subspace, and a negative Ritz value is rounding. */
    const double noise = spgi_is_double(A->value_type) ? 1e-6 : 1e-4;
    lanczos l = {A, .M = M};
    SPGI_TRY(start(&l));
    *ritz = (spgi_interval){1, 1};
    if (l.beta[0] == 0)
        return SPG_OK; /* there are no rows */
    while (l.count < STEPS && l.beta[l.count] > noise * l.largest)
        SPGI_TRY(SPGI_SCOPED(A->object.context, step(&l)));
    if (l.largest == 0)
        return fail_indefinite();
    *ritz = (spgi_interval){ritz_value(&l, 0), ritz_value(&l, l.count - 1)};
    return ritz->lower < -noise * ritz->upper ? fail_indefinite() : SPG_OK;
}

spg_status spgi_estimate_spectrum(const spg_operator *A, const spg_operator *M, spgi_interval *ritz)
{
    return SPGI_SCOPED(A->object.context, estimate(A, M, ritz));
}

/* A solve does not judge its result, so a factor whose pivots were chosen within blocks proves
 * itself first. Everything here is in terms of the scaled matrix Â, whose largest entries are
 * near 1.
 *
 * Two systems are solved: one whose solution is noise, which shows the backward error ‖r‖ / ‖x‖,
 * and one whose right-hand side is, which shows how small Â can make a vector. They are refined
 * until that error is at rounding level and x has settled, and every later solve makes as many
 * steps. */
#include "factor/multifrontal/multifrontal.h"

#include "ops/spmv/spmv.h"
#include "primitives/primitives.h"

#include <math.h>

#define SOURCE "factor/multifrontal/probe.cl"

/* Backward errors, in units of ε: one that needs no refinement; refinement's aim, which is lower
 * since other right-hand sides may converge more slowly; and the worst to stop at. */
enum { GOOD_ERROR = 64, REFINED_ERROR = 8, WORST_ERROR = 4096 };

enum { MOST_STEPS = 20 };

typedef struct probe {
    const spgi_multifrontal *state;
    const spgi_numeric *numeric;
    const spg_matrix *stored;
    spg_dense *B, *X, *R, *T; /* two columns each */
    spg_buffer *norms;
} probe;

static spg_vector column_of(const spg_dense *X, int64_t col)
{
    return spgi_dense_part(X, 0, col, X->rows, 1);
}

static spg_status fill_with_noise(const probe *p, bool cols, spg_dense *X)
{
    const spgi_kernel kernel = {SOURCE, "fill_with_noise", X->data.type, .index_type = SPG_I32};
    const spg_buffer turns = spgi_side_of(p->state, p->state->arrays[SPGI_TURNS], cols);
    return SPGI_LAUNCH(X->object.context, &kernel, X->rows, spg_in_buffer(&turns),
                       spg_arg_i32(p->state->interior), spg_inout_dense(X));
}

static spg_status scale_rows(const probe *p, bool cols, const spg_dense *X,
                             const spg_dense *minuend, spg_dense *Y)
{
    const spgi_kernel kernel = {SOURCE, "scale_rows", X->data.type, .index_type = SPG_I32};
    const spg_buffer turns = spgi_side_of(p->state, p->state->arrays[SPGI_TURNS], cols);
    const spg_buffer exponents = spgi_side_of(p->state, p->numeric->exponents, cols);
    return SPGI_LAUNCH(X->object.context, &kernel, X->rows, spg_in_buffer(&turns),
                       spg_arg_i32(p->state->interior), spg_in_buffer(&exponents), spg_in_dense(X),
                       spgi_in_optional(minuend ? &minuend->data : NULL, X->data.type),
                       spg_inout_dense(Y));
}

/* Y = Â·X, or `minuend` less that. */
static spg_status multiply(const probe *p, const spg_dense *X, const spg_dense *minuend,
                           spg_dense *Y)
{
    spg_dense product = spgi_dense_part(p->T, 0, 0, X->rows, X->cols);
    SPGI_TRY(scale_rows(p, true, X, NULL, Y));
    for (int64_t col = 0; col < X->cols; col++) {
        const spg_vector x = column_of(Y, col);
        spg_vector y = column_of(p->T, col);
        SPGI_TRY(spgi_spmv(SPG_OP_NONE, spg_scalar_real(1), p->stored, &x, spg_scalar_real(0), &y));
    }
    return scale_rows(p, false, &product, minuend, Y);
}

static spg_status solve(const probe *p, bool adjoint, const spg_dense *B, spg_dense *X)
{
    return SPGI_SCOPED(
        X->object.context,
        spgi_solve_fronts(p->state, p->numeric, (spgi_solve_form){adjoint, adjoint, true}, B, X));
}

/* Leaves the residuals in R, and gives the larger backward error and the size of the second x. */
static spg_status measure(const probe *p, double *error, double *size)
{
    spgi_complex fetched[4];
    SPGI_TRY(multiply(p, p->X, p->B, p->R));
    for (int64_t i = 0; i < 4; i++) {
        const spg_vector column = column_of(i < 2 ? p->R : p->X, i % 2);
        spg_buffer norm = spgi_buffer_part(p->norms, i, 1);
        SPGI_TRY(spgi_nrm2(&column, &norm));
    }
    SPGI_TRY(spgi_buffer_read(p->norms, fetched));
    double norms[4];
    for (int64_t i = 0; i < 4; i++)
        norms[i] = spgi_get_value(fetched, p->norms->type, i).real;
    *size = norms[3];
    *error = isfinite(norms[0] + norms[1] + norms[2] + norms[3])
                 ? fmax(norms[0] / norms[2], norms[1] / norms[3])
                 : INFINITY;
    return SPG_OK;
}

/* Where a perturbed factor stands for a singular matrix, x grows by as much at every step. */
static spg_status refine(const probe *p, double *size, spgi_verdict *verdict)
{
    const double epsilon = spgi_epsilon(p->state->value_type);
    const bool exact =
        p->numeric->tallies[SPGI_PERTURBED] == 0 && p->state->panel_type == p->state->value_type;
    double error = INFINITY;
    for (int32_t step = 0;; step++) {
        const double old_error = error;
        const double old_size = *size;
        SPGI_TRY(measure(p, &error, size));
        const bool settled = exact || fabs(*size - old_size) <= 1e-3 * *size;
        const bool stalled = !(error < old_error / 2);
        verdict->refinement_steps = step;
        verdict->first_error = step == 0 ? error : verdict->first_error;
        const int32_t aim = step == 0 ? GOOD_ERROR : REFINED_ERROR;
        if (settled && error <= (stalled || step == MOST_STEPS ? WORST_ERROR : aim) * epsilon)
            return SPG_OK;
        if ((settled && !(error < old_error)) || !isfinite(error) || step == MOST_STEPS) {
            verdict->singular = !settled && error <= sqrt(spgi_epsilon(p->state->panel_type));
            verdict->unstable = !verdict->singular;
            return SPG_OK;
        }
        SPGI_TRY(solve(p, false, p->R, p->T));
        SPGI_TRY(spgi_update(SPGI_ADD_SCALED, spg_scalar_real(1), p->T, p->X));
    }
}

/* The size of the largest element of the second x, and its row. */
static spg_status find_peak(const probe *p, double *peak, spgi_verdict *verdict)
{
    const spg_vector x = column_of(p->X, 1);
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(&x.data, &fetched));
    double largest = 0;
    for (int64_t i = 0; i < x.rows && isfinite(largest); i++) {
        const spgi_complex element = spgi_get_value(fetched, x.data.type, i);
        if (!(hypot(element.real, element.imag) <= largest)) {
            largest = hypot(element.real, element.imag);
            verdict->row = i;
        }
    }
    *peak = largest;
    return SPG_OK;
}

/* Noise has a share of about 1/√n along any one vector, so x may understate 1/σ by that much; a
 * step of inverse iteration from it does not. In single precision, ordinary large systems have a σ
 * of under 2ε. They pass if x has a digit, and σ is well above the rounding errors, which average
 * out over the rows that x spreads across. */
static spg_status test_singularity(const probe *p, double size, spgi_verdict *verdict)
{
    const double epsilon = spgi_epsilon(p->state->value_type);
    if (1000 * size * epsilon < 1)
        return SPG_OK;
    const spg_vector x = column_of(p->X, 1);
    const spg_vector residual = column_of(p->R, 1);
    spg_vector z = column_of(p->T, 0);
    double grown;
    double correction;
    double peak;
    SPGI_TRY(solve(p, true, &x, &z));
    SPGI_TRY(spgi_nrm2_to_host(&z, &grown));
    const double sigma = size / grown;
    verdict->singular = !(sigma > 2 * epsilon);
    if (!verdict->singular || spgi_is_double(p->state->value_type))
        return SPG_OK;
    SPGI_TRY(solve(p, false, &residual, &z));
    SPGI_TRY(spgi_nrm2_to_host(&z, &correction));
    SPGI_TRY(find_peak(p, &peak, verdict));
    verdict->singular = !(sigma * size / peak > 8 * epsilon && correction < size / 4);
    return SPG_OK;
}

static spg_status run_probe(const probe *p, spgi_verdict *verdict)
{
    spg_vector noise = column_of(p->X, 0);
    spg_vector first = column_of(p->B, 0);
    double size = 0;
    SPGI_TRY(fill_with_noise(p, false, p->B));
    SPGI_TRY(fill_with_noise(p, true, &noise));
    SPGI_TRY(multiply(p, &noise, NULL, &first));
    SPGI_TRY(solve(p, false, p->B, p->X));
    SPGI_TRY(refine(p, &size, verdict));
    if (!verdict->singular && !verdict->unstable)
        SPGI_TRY(test_singularity(p, size, verdict));
    return verdict->singular || verdict->unstable ? find_peak(p, &size, verdict) : SPG_OK;
}

spg_status spgi_probe(const spgi_multifrontal *state, const spgi_numeric *numeric,
                      const spg_matrix *stored, spgi_verdict *verdict)
{
    spg_context *const context = state->object.context;
    probe p = {state, numeric, .stored = stored};
    spg_dense **const blocks[] = {&p.B, &p.X, &p.R, &p.T};
    for (int32_t i = 0; i < SPGI_COUNT(blocks); i++)
        SPGI_TRY(
            spgi_dense_new(context, state->value_type, state->n, 2, SPG_COLUMN_MAJOR, blocks[i]));
    SPGI_TRY(spgi_buffer_new(context, state->value_type, 4, &p.norms));
    return run_probe(&p, verdict);
}

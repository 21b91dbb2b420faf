/* ‖r‖ / ‖b‖ alone misleads in both directions. One heavy row, such as a penalty, hides all the
 * others, so the rows are also judged equilibrated. And rounding x moves r by ε·|A|·|x|, which may
 * exceed the tolerance. Such an x is known by its backward error, after Oettli and Prager (1964),
 * and by a last correction that is small: Demmel et al. (2006).
 *
 * Least squares is judged by the cosines between r and the columns, whatever their scale. */
#include "solve/judge.h"

#include "operator/reduction.h"

#include <math.h>
#include <stdio.h>

spgi_quality spgi_unknown_quality(void)
{
    return (spgi_quality){NAN,        NAN, NAN, NAN, NAN, NAN, NAN, NAN, .correction = INFINITY,
                          .norm = NAN};
}

spgi_quality spgi_exact_quality(void)
{
    return (spgi_quality){.normal = NAN, .normal_backward = NAN};
}

spgi_quality spgi_quality_of_zero(double b_norm)
{
    return (spgi_quality){1, 1, 1, NAN, NAN, NAN, .correction = INFINITY, .norm = b_norm};
}

static double ratio(double a, double b) { return a == 0 ? 0 : isfinite(b) ? a / b : NAN; }

/* The norms of a block's columns, which may be NULL, and then of r. */
static spg_status norms_of(const spg_operator *A, const spg_dense *block, const spg_vector *r,
                           double *norms)
{
    spg_vector vectors[SPGI_SIZE_COLUMNS + 1];
    int32_t count = 0;
    for (; block && count < block->cols; count++)
        vectors[count] = spgi_dense_part(block, 0, count, block->rows, 1);
    if (r)
        vectors[count++] = *r;
    return spgi_reduce_norms(A, vectors, count, norms);
}

static spg_status measure_columns(const spgi_judge *judge, const spg_vector *r,
                                  const spg_dense *sizes, spgi_quality *q)
{
    spg_dense *normal;
    double norms[2] = {NAN, NAN};
    SPGI_TRY(spgi_normal_residual(judge->lines, judge->weights, r, sizes, &normal));
    SPGI_TRY(norms_of(judge->A, normal, NULL, norms));
    q->normal = ratio(norms[0], q->norm);
    q->normal_backward = ratio(norms[0], norms[1]);
    return SPG_OK;
}

static bool solves_the_system(const spgi_judge *judge, const spgi_quality *q)
{
    const double tolerance = judge->options->tolerance;
    return q->residual <= tolerance &&
           (judge->row_test == SPGI_NO_ROW_TEST || q->equilibrated <= tolerance ||
            (judge->row_test == SPGI_HALF_THE_DIGITS && q->equilibrated <= sqrt(tolerance)));
}

spg_status spgi_measure(const spgi_judge *judge, spgi_column *column, spg_vector *r)
{
    const double epsilon = spgi_epsilon(judge->A->value_type);
    spg_vector *x;
    spg_dense *sizes;
    double norms[SPGI_SIZE_COLUMNS + 1];
    SPGI_TRY(spgi_dense_share(&column->x, &x));
    SPGI_TRY(spgi_residual(judge->lines, SPGI_RESIDUAL, &column->b, x, r, &sizes));
    SPGI_TRY(norms_of(judge->A, sizes, r, norms));
    spgi_quality q = spgi_unknown_quality();
    q.correction = column->quality.correction;
    q.norm = norms[sizes ? SPGI_SIZE_COLUMNS : 0];
    q.residual = q.equilibrated = q.norm / column->b_norm;
    if (sizes) {
        const double plain = ratio(q.norm, norms[SPGI_TERMS]);
        const double even = ratio(norms[SPGI_EVEN_RESIDUAL], norms[SPGI_EVEN_TERMS]);
        q.equilibrated = ratio(norms[SPGI_EVEN_RESIDUAL], norms[SPGI_EVEN_RHS]);
        q.backward = isnan(plain) || plain > even ? plain : even;
        q.componentwise = norms[SPGI_COMPONENTWISE];
        q.noise = epsilon * norms[SPGI_TERMS] / column->b_norm;
        q.even_noise = epsilon * ratio(norms[SPGI_EVEN_TERMS], norms[SPGI_EVEN_RHS]);
        q.hides_rows = plain < sqrt(epsilon) * even;
    }
    if (judge->weights && isfinite(q.norm) && !solves_the_system(judge, &q))
        SPGI_TRY(measure_columns(judge, r, sizes, &q));
    column->quality = q;
    return SPG_OK;
}

double spgi_miss(spgi_row_test row_test, const spgi_quality *quality)
{
    if (isnan(quality->residual))
        return INFINITY;
    return row_test == SPGI_NO_ROW_TEST ? quality->residual
                                        : fmax(quality->residual, quality->equilibrated);
}

/* A run aims at the tolerance, but not far below the noise in r. With scaled columns and a null
 * space it aims at rounding level: what r leaves open in a small column can outweigh all of x. */
double spgi_goal(const spgi_judge *judge, const spgi_column *column, bool has_null_space)
{
    const spgi_quality *const q = &column->quality;
    const double epsilon = spgi_epsilon(judge->A->value_type);
    const double tolerance = judge->options->tolerance;
    const double aim = (has_null_space ? fmin(tolerance, 32 * epsilon) : tolerance) *
                       (column->steps > 0 ? 0.25 : 0.95);
    const double below_noise = fmin(0.05, 0.01 * epsilon / (q->backward > 0 ? q->backward : 1));
    const double floor = epsilon * (judge->options->accept_precision_limit ? 100 : 0.05);
    return fmax(aim / spgi_miss(judge->row_test, q), fmax(below_noise, floor));
}

/* Columns at an angle θ leave a normal residual of θ while x is still wrong, so a run goes further
 * than the tolerance, but not so far as to take rounding errors for rank. */
double spgi_normal_goal(const spgi_judge *judge)
{
    const double aim = 0.5 * judge->options->tolerance;
    return fmin(aim, fmax(aim * sqrt(aim), pow(spgi_epsilon(judge->A->value_type), 0.75)));
}

static bool meets_the_tolerance(const spgi_judge *judge, const spgi_column *column)
{
    const spgi_quality *const q = &column->quality;
    const double normal = column->steps > 0 ? judge->options->tolerance : spgi_normal_goal(judge);
    return solves_the_system(judge, q) || (q->normal <= normal && !q->hides_rows);
}

static bool is_at_rounding_level(const spgi_judge *judge, const spgi_quality *q)
{
    const double level = 2 * spgi_epsilon(judge->A->value_type);
    return q->backward <= level || (q->normal_backward <= level && !q->hides_rows);
}

/* With more noise than this, rounding A alone would change x in its first digits. Single precision
 * gets there on ordinary meshes, whose noise spreads over the rows and so mostly cancels in x.
 * Noise in the heavy or the light rows alone may be harmless or not, which only a factor can tell.
 */
static bool is_determined(const spgi_judge *judge, const spgi_column *column)
{
    const double most =
        spgi_is_double(judge->A->value_type) ? 1e-2 : fmin(2, 1e-2 * sqrt(judge->rows));
    const bool plain = column->quality.noise <= most;
    const bool even = column->quality.even_noise <= most;
    return judge->weights ? plain : column->well_conditioned ? plain || even : plain && even;
}

/* Also notes the new bests. */
static bool has_gained(const spgi_judge *judge, spgi_column *column)
{
    const spgi_quality *const q = &column->quality;
    spgi_quality *const best = &column->best;
    const bool gained =
        column->steps == 0 || q->residual <= 0.9 * best->residual ||
        (judge->row_test != SPGI_NO_ROW_TEST && q->equilibrated <= 0.9 * best->equilibrated) ||
        q->normal <= 0.5 * best->normal ||
        (q->correction < 0.5 * best->correction &&
         best->correction > spgi_epsilon(judge->A->value_type) && !isnan(q->backward));
    best->residual = fmin(best->residual, q->residual);
    best->equilibrated = fmin(best->equilibrated, q->equilibrated);
    best->normal = fmin(best->normal, q->normal);
    best->correction = fmin(best->correction, q->correction);
    return gained;
}

static const char *cause_of_stall(const spgi_judge *judge, const spgi_column *column)
{
    if (!spgi_is_double(judge->A->value_type) && judge->options->tolerance < FLT_EPSILON &&
        !judge->options->accept_precision_limit)
        return ", finer than single precision";
    if (column->at_limit)
        return ", finer than the precision allows for this system";
    return is_at_rounding_level(judge, &column->quality) && !is_determined(judge, column)
               ? "; A is too nearly singular for the precision"
               : "";
}

static void fail_to_converge(const spgi_judge *judge, spgi_column *column, bool exhausted)
{
    const spgi_quality *const q = &column->quality;
    const double tolerance = judge->options->tolerance;
    const bool by_rows = q->residual <= tolerance;
    column->status = SPG_ERROR_NOT_CONVERGED;
    snprintf(column->message, sizeof column->message,
             "%sthe relative residual %s %.3g after %" PRId64 " iterations, and the tolerance is "
             "%.3g%s",
             by_rows ? "with the rows equilibrated, " : "", exhausted ? "is" : "stalls at",
             by_rows ? q->equilibrated : q->residual, column->iterations, tolerance,
             cause_of_stall(judge, column));
}

/* Where both rows and columns are scaled, some rows are light in every norm. But r / s may stay
 * large where x is 0, so this decides no verdict. Near the noise, a step could lose the one there
 * is. */
static bool is_worth_polishing(const spgi_judge *judge, const spgi_column *column)
{
    const spgi_quality *const q = &column->quality;
    const double tolerance = judge->options->tolerance;
    return judge->polishes && q->componentwise > tolerance && q->noise <= tolerance &&
           !(q->componentwise > 0.5 * column->best.componentwise) &&
           column->iterations < judge->options->max_iterations;
}

void spgi_decide(const spgi_judge *judge, spgi_column *column)
{
    const spg_solve_options *const options = judge->options;
    const spgi_quality *const q = &column->quality;
    const double epsilon = spgi_epsilon(judge->A->value_type);
    column->done = true;
    if (meets_the_tolerance(judge, column)) {
        column->done = !is_worth_polishing(judge, column);
        column->best.componentwise = q->componentwise;
        column->status = SPG_OK;
        return;
    }
    if (column->status != SPG_OK)
        return;
    if (!isfinite(q->residual)) {
        column->status = SPG_ERROR_NOT_FINITE;
        strcpy(column->message, "A·x is not finite: A or x holds a NaN or an infinity");
        return;
    }
    const bool exhausted = column->iterations >= options->max_iterations;
    const bool stops = !has_gained(judge, column) || exhausted || column->gave_up;
    const bool settled = is_at_rounding_level(judge, q) && is_determined(judge, column) &&
                         q->correction <= (stops ? sqrt(epsilon) : 4 * epsilon);
    column->done = stops || settled;
    column->at_limit = settled && !(q->residual <= options->tolerance);
    if (column->at_limit ? !options->accept_precision_limit : stops && !settled)
        fail_to_converge(judge, column, exhausted);
}

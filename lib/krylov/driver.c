/* Runs any Krylov method, in batches of iterations. */
#include "core/backlog.h"
#include "krylov/method.h"
#include "operator/scaled.h"
#include "primitives/primitives.h"

#include <math.h>

enum { FIRST_BATCH = 4, LARGEST_BATCH = 64, DIGITS_ON_CREDIT = 2 };

spg_status spgi_report_progress(const spgi_run *run, double residual_norm)
{
    const spg_solve_options *const options = run->options;
    if (!options->progress)
        return SPG_OK;
    spgi_scope *const scope = spgi_suspend();
    const int32_t cancel =
        options->progress(options->progress_user, run->iterations, residual_norm * run->relative);
    spgi_resume(scope);
    return cancel ? SPGI_FAIL(SPG_ERROR_CANCELLED, "cancelled after %" PRId64 " iterations",
                              run->iterations)
                  : SPG_OK;
}

/* What the host knows of a run. */
typedef struct watch {
    int64_t queued;
    int64_t counter;
    int32_t verdict;
    double residual;
    double least;     /* of the residuals */
    double rate;      /* by which it fell in each iteration of the last batch, as a logarithm */
    double milestone; /* the residual when it last fell tenfold, and the iteration then */
    int64_t milestone_at;
} watch;

static spg_status run_batch(spgi_run *run, int64_t iterations, watch *seen)
{
    const spgi_krylov *const krylov = run->krylov;
    for (int64_t i = 0; i < iterations; i++)
        SPGI_TRY(SPGI_SCOPED(krylov->object.context, krylov->method->iterate(run, seen->queued++)));
    const spg_buffer state = spgi_buffer_part(krylov->scalars, krylov->state_at, COEFFICIENTS);
    spgi_complex fetched[COEFFICIENTS];
    SPGI_TRY(spgi_buffer_read(&state, fetched));
    /* Unlike devices may round to different verdicts, and the ranks must act on one. */
    double watched[COEFFICIENTS];
    for (int32_t i = 0; i < COEFFICIENTS; i++)
        watched[i] = spgi_get_value(fetched, state.type, i).real;
    SPGI_TRY(spgi_allreduce(spgi_comm_for(krylov->system.A), SPGI_ALL_MAX, watched, COEFFICIENTS));
    const int64_t counter = (int64_t)watched[ITERATIONS];
    run->iterations += (counter - seen->counter + COUNTER_PERIOD) % COUNTER_PERIOD;
    seen->counter = counter;
    seen->verdict = (int32_t)watched[VERDICT];
    const double residual = sqrt(watched[RESIDUAL_SQUARED]);
    seen->rate = log(seen->residual / residual) / (double)iterations;
    seen->residual = residual;
    seen->least = fmin(seen->least, residual);
    return SPG_OK;
}

/* The iterations still needed at the rate of the last batch; infinite if it gained nothing. */
static double needed_at_this_rate(const spgi_run *run, const watch *seen)
{
    return seen->rate > 0 ? log(seen->residual / run->goal) / seen->rate : INFINITY;
}

/* Batches grow with the count, and shrink near the goal, so that few are queued past the end. Where
 * an iteration costs far more than a read, the first is alone, to learn the rate. */
static int64_t next_batch(const spgi_run *run, const watch *seen)
{
    const spg_operator *const M = run->krylov->system.M;
    if (seen->queued == 0 && M && !M->diagonal)
        return 1;
    const int64_t batch = spgi_min(spgi_min(FIRST_BATCH + seen->queued / 8, LARGEST_BATCH),
                                   run->options->max_iterations - run->iterations);
    const double needed = ceil(needed_at_this_rate(run, seen));
    return needed >= 1 && needed < (double)batch ? (int64_t)needed : batch;
}

/* The iterations still needed, at the better of the last rate and the mean. A Krylov method
 * gathers speed, so it is credited with some digits even while it shows none. */
static double forecast(const spgi_run *run, const watch *seen)
{
    const double gained = fmax(-log10(seen->least), DIGITS_ON_CREDIT);
    return fmin(needed_at_this_rate(run, seen),
                (double)seen->queued * log10(seen->least / run->goal) / gained);
}

static spg_status show_iterate(const spgi_run *run)
{
    if (!run->start)
        return SPG_OK;
    SPGI_TRY(spgi_buffer_copy(&run->start->data, &run->iterate->data));
    return spgi_update(SPGI_ADD_SCALED, spg_scalar_real(1), run->x, run->iterate);
}

static spg_status run_batches(spgi_run *run, watch *seen)
{
    spg_comm *const comm = spgi_comm_for(run->krylov->system.A);
    while (seen->verdict == RUNNING && run->iterations < run->options->max_iterations &&
           !run->gave_up) {
        SPGI_TRY(run_batch(run, run->options->every_iteration ? 1 : next_batch(run, seen), seen));
        SPGI_TRY(show_iterate(run));
        SPGI_TRY(SPGI_COLLECTIVE(comm, spgi_report_progress(run, seen->residual)));
        if (seen->residual <= 0.1 * seen->milestone) {
            seen->milestone = seen->residual;
            seen->milestone_at = seen->queued;
        }
        const bool stalls = run->patience > 0 && seen->queued - seen->milestone_at > run->patience;
        const bool too_slow = run->budget > 0 && forecast(run, seen) > run->budget;
        run->gave_up = seen->verdict == RUNNING && (stalls || too_slow);
        run->forecast = run->gave_up && run->budget > 0 ? forecast(run, seen) : 0;
    }
    return SPG_OK;
}

/* A start takes no product with A. It goes without M, which may be a callback, unless that is a
 * diagonal: the method's own kernels are the same. */
static spg_status rehearse_start(const spgi_run *run)
{
    spgi_krylov *const krylov = run->krylov;
    const spg_vector *const r = krylov->system.residual;
    const spg_operator *const M = krylov->system.M;
    SPGI_TRY(spgi_inner_products(krylov, r, r, krylov->partials));
    krylov->system.M = M && M->diagonal ? M : NULL;
    const spg_status status = krylov->method->start(run);
    krylov->system.M = M;
    return status;
}

static spg_status run_scaled(spgi_run *run)
{
    spgi_krylov *const krylov = run->krylov;
    watch seen = {.residual = 1, .least = 1, .milestone = 1};
    if (run->weights)
        SPGI_TRY(spgi_operator_weighted(krylov->system.A, run->weights, &krylov->system.A));
    if (!krylov->method->least_squares) {
        SPGI_PREPARE(krylov->object.context, rehearse_start(run));
        SPGI_TRY(spgi_bring_into_range(run));
    }
    krylov->state_at = 0;
    SPGI_TRY(spgi_buffer_fill(krylov->scalars, 0));
    SPGI_TRY(spgi_buffer_fill(krylov->partials, 0));
    SPGI_TRY(krylov->method->start(run));
    const spg_status status =
        SPGI_COLLECTIVE(spgi_comm_for(krylov->system.A), run_batches(run, &seen));
    if (krylov->method->finish && (status == SPG_OK || status == SPG_ERROR_CANCELLED))
        SPGI_TRY(krylov->method->finish(run));
    SPGI_TRY(status);
    run->reached = seen.residual;
    run->converged = seen.verdict == CONVERGED;
    if (seen.verdict == NOT_POSITIVE)
        return SPGI_FAIL(SPG_ERROR_NOT_POSITIVE_DEFINITE,
                         "iteration %" PRId64 ": %sthe preconditioner is not positive definite",
                         run->iterations + 1, krylov->method->definite ? "the matrix or " : "");
    if (seen.verdict == NOT_FINITE)
        return SPGI_FAIL(SPG_ERROR_NOT_FINITE,
                         "iteration %" PRId64 ": a NaN or an infinity appeared",
                         run->iterations + 1);
    return SPG_OK;
}

spg_status spgi_krylov_run(spgi_run *run)
{
    spgi_krylov *const krylov = run->krylov;
    const spgi_krylov_system system = krylov->system;
    const int32_t row_lanes = krylov->row_lanes;
    const spg_status status =
        SPGI_SCOPED_ON_ALL(spgi_comm_for(system.A), krylov->object.context, run_scaled(run));
    krylov->system = system;
    krylov->row_lanes = row_lanes;
    return status;
}

/* The driver of iterative solves. A method's own residual drifts from the true one, so the driver
 * computes b − A·x after each run, and starts another from there while that helps. */
#include "solve/solver.h"

#include "primitives/primitives.h"

#include <math.h>

static const spg_solve_options default_options = {.tolerance = 1e-8, .max_iterations = -1};

spg_status spg_solve_options_init(spg_solve_options *options, size_t size)
{
    return spgi_options_init(options, size, &default_options, sizeof default_options);
}

static void dispose_solver(void *self)
{
    const spg_solver *const solver = self;
    spgi_drop(solver->A);
    spgi_drop(solver->preconditioner);
    spgi_drop(solver->residual);
    spgi_drop(solver->work);
}

static spg_status read_options(const spg_solve_options *given, int64_t rows,
                               spg_solve_options *options)
{
    *options = default_options;
    SPGI_TRY(spgi_options_read(given, options, sizeof *options));
    if (options->method != SPG_METHOD_AUTO && options->method != SPG_METHOD_CG)
        return SPGI_INVALID("%d is not an spg_method", (int)options->method);
    if (!(options->tolerance >= 0))
        return SPGI_INVALID("the tolerance must be 0 or more");
    options->method = SPG_METHOD_CG;
    if (options->max_iterations < 0)
        options->max_iterations = spgi_max(1000, 10 * spgi_min(rows, INT64_MAX / 10));
    return SPG_OK;
}

static spg_status check_operators(const spg_operator *A, const spg_operator *preconditioner)
{
    if (A->rows != A->cols)
        return SPGI_INVALID("conjugate gradients needs a square system, not %" PRId64 " x %" PRId64,
                            A->rows, A->cols);
    if (!preconditioner)
        return SPG_OK;
    SPGI_TRY(spgi_check_member(A->object.context, preconditioner, "the preconditioner"));
    if (preconditioner->value_type != A->value_type || preconditioner->rows != A->rows ||
        preconditioner->cols != A->cols)
        return SPGI_INVALID("the preconditioner differs from A in type or size");
    return SPG_OK;
}

static spg_status create(const spg_operator *A, const spg_operator *preconditioner,
                         const spg_solve_options *options, spg_solver **solver)
{
    SPGI_REQUIRE(solver);
    SPGI_TRY(check_operators(A, preconditioner));
    SPGI_NEW(spg_solver, created, A->object.context, dispose_solver);
    created->A = spgi_keep(A);
    created->preconditioner = spgi_keep(preconditioner);
    SPGI_TRY(read_options(options, A->rows, &created->options));
    spg_vector *residual;
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->rows, &residual));
    created->residual = spgi_keep(residual);
    SPGI_TRY(spgi_cg_prepare(created));
    *solver = spgi_keep(created);
    return SPG_OK;
}

spg_status spg_solver_create(const spg_operator *A, const spg_operator *preconditioner,
                             const spg_solve_options *options, spg_solver **solver)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, create(A, preconditioner, options, solver));
}

spg_status spg_solver_destroy(spg_solver *solver) { return spgi_destroy(solver); }

spg_status spgi_report_progress(const spgi_run *run, double residual_norm)
{
    const spg_solve_options *const options = &run->solver->options;
    if (!options->progress)
        return SPG_OK;
    spgi_scope *const scope = spgi_suspend();
    const int32_t cancel = options->progress(options->progress_user, run->iterations,
                                             residual_norm * run->scale / run->b_norm);
    spgi_resume(scope);
    return cancel ? SPGI_FAIL(SPG_ERROR_CANCELLED, "cancelled after %" PRId64 " iterations",
                              run->iterations)
                  : SPG_OK;
}

/* Leaves A·x − b in the solver's residual vector, and its norm in run->scale. */
static spg_status measure_residual(spgi_run *run, const spg_vector *b)
{
    const spg_solver *const solver = run->solver;
    SPGI_TRY(solver->A->apply(solver->A, SPG_OP_NONE, run->x, solver->residual));
    const spg_vector column = spgi_vector_over(&b->data);
    SPGI_TRY(spgi_update(SPGI_ADD_SCALED, spg_scalar_real(-1), &column, solver->residual));
    return spgi_nrm2_to_host(solver->residual, &run->scale);
}

static spg_status run_method(spgi_run *run, bool is_restart)
{
    const spg_solver *const solver = run->solver;
    /* Working on a residual of norm 1 keeps squares in range. Two steps keep the factor in range.
     */
    const double root = 1 / sqrt(run->scale);
    SPGI_TRY(spgi_update(SPGI_SCALE, spg_scalar_real(-root), NULL, solver->residual));
    SPGI_TRY(spgi_update(SPGI_SCALE, spg_scalar_real(root), NULL, solver->residual));
    const double floor = spgi_is_double(solver->A->value_type) ? 1e-17 : 1e-8;
    const double needed = solver->options.tolerance * run->b_norm / run->scale;
    run->goal = fmax(floor, needed * (is_restart ? 0.25 : 0.95));
    return spgi_cg_run(run);
}

static bool is_verdict(spg_status status)
{
    return status == SPG_OK || status == SPG_ERROR_NOT_POSITIVE_DEFINITE ||
           status == SPG_ERROR_NOT_FINITE || status == SPG_ERROR_CANCELLED;
}

static spg_status iterate(spgi_run *run, const spg_vector *b, double *residual)
{
    const spg_solve_options *const options = &run->solver->options;
    spg_status outcome = SPG_OK;
    for (double previous = INFINITY;; previous = *residual) {
        SPGI_TRY(measure_residual(run, b));
        *residual = run->scale / run->b_norm;
        if (*residual <= options->tolerance)
            return SPG_OK;
        SPGI_TRY(outcome);
        if (!isfinite(*residual))
            return SPGI_FAIL(SPG_ERROR_NOT_FINITE,
                             "A·x is not finite: A or x holds a NaN or an infinity");
        const bool exhausted = run->iterations >= options->max_iterations;
        if (exhausted || *residual > 0.9 * previous)
            return SPGI_FAIL(SPG_ERROR_NOT_CONVERGED,
                             "the relative residual %s %.3g after %" PRId64 " iterations, and the "
                             "tolerance is %.3g",
                             exhausted ? "is" : "stalls at", *residual, run->iterations,
                             options->tolerance);
        outcome = run_method(run, isfinite(previous));
        if (!is_verdict(outcome))
            return outcome;
    }
}

static spg_status solve(spg_solver *solver, const spg_vector *b, spg_vector *x,
                        spg_solve_report *report)
{
    const spg_operator *const A = solver->A;
    SPGI_TRY(spgi_check_vector(A->object.context, b, "b", A->value_type, A->rows));
    SPGI_TRY(spgi_check_vector(A->object.context, x, "x", A->value_type, A->cols));
    SPGI_TRY(spgi_check_apart(b, "b", x, "x"));
    spgi_run run = {.solver = solver, .x = x};
    SPGI_TRY(spgi_nrm2_to_host(b, &run.b_norm));
    if (!isfinite(run.b_norm))
        return SPGI_FAIL(SPG_ERROR_NOT_FINITE, "b holds a NaN or an infinity");
    if (run.b_norm == 0 || !solver->options.use_guess)
        SPGI_TRY(spgi_buffer_fill(&x->data, 0));
    report->residual = 0;
    const spg_status status = run.b_norm == 0 ? SPG_OK : iterate(&run, b, &report->residual);
    report->iterations = run.iterations;
    return status;
}

spg_status spg_solver_solve(spg_solver *solver, const spg_vector *b, spg_vector *x,
                            spg_solve_report *report, size_t size)
{
    SPGI_REQUIRE(solver);
    spg_solve_report outcome = {.method = solver->options.method, .residual = NAN};
    outcome.status = SPGI_SCOPED(solver->object.context, solve(solver, b, x, &outcome));
    if (report)
        spgi_write_struct(report, size, &outcome, sizeof outcome);
    return outcome.status;
}

/* Solvers. A method's own residual drifts from the true one, so a solver computes b − A·x after
 * each run, and starts another from there while that helps. With a direct factor for a method, that
 * is iterative refinement: Wilkinson (1963). */
#include "solve/solver.h"

#include "operator/reduction.h"
#include "primitives/primitives.h"

#include <float.h>
#include <math.h>

enum { LONGEST_RESTART = 1000, MOST_REFINEMENTS = 30 };

static const spg_solve_options default_options = {
    .tolerance = 1e-8, .max_iterations = -1, .restart = 50};

spg_status spg_solve_options_init(spg_solve_options *options, size_t size)
{
    return spgi_options_init(options, size, &default_options, sizeof default_options);
}

const char *spg_method_name(spg_method method)
{
    if (spgi_krylov_method_of(method))
        return spgi_krylov_method_of(method)->name;
    if (spgi_is_direct(method))
        return spgi_factor_class_of(spgi_direct_kind(method))->name;
    return method == SPG_METHOD_AUTO ? "auto" : NULL;
}

spg_status spgi_read_solve_options(const spg_solve_options *given, spg_solve_options *options)
{
    *options = default_options;
    SPGI_TRY(spgi_options_read(given, options, sizeof *options));
    if (!spg_method_name(options->method))
        return SPGI_INVALID("%d is not an spg_method", (int)options->method);
    if (!spg_precond_name(options->precond) || options->precond == SPG_PRECOND_GIVEN)
        return SPGI_INVALID("%d is not an spg_precond to ask for", (int)options->precond);
    if (!(options->tolerance >= 0))
        return SPGI_INVALID("the tolerance must be 0 or more");
    if (options->restart < 1 || options->restart > LONGEST_RESTART)
        return SPGI_INVALID("the restart must be from 1 to %d", LONGEST_RESTART);
    return SPG_OK;
}

static void dispose_solver(void *self)
{
    const spg_solver *const solver = self;
    spgi_drop(solver->A);
    spgi_drop(solver->preconditioner);
    spgi_drop(solver->residual);
    spgi_drop(solver->krylov);
}

static spg_status check_operators(const spg_operator *A, const spg_operator *preconditioner,
                                  spg_method method)
{
    if (A->rows != A->cols && !spgi_is_least_squares(method))
        return SPGI_INVALID("%s needs a square system, not %" PRId64 " x %" PRId64,
                            spg_method_name(method), A->rows, A->cols);
    if (!preconditioner)
        return SPG_OK;
    if (spgi_is_least_squares(method))
        return SPGI_INVALID("%s takes no preconditioner", spg_method_name(method));
    SPGI_TRY(spgi_check_member(A->object.context, preconditioner, "the preconditioner"));
    if (preconditioner->value_type != A->value_type || preconditioner->rows != A->rows ||
        preconditioner->cols != A->cols)
        return SPGI_INVALID("the preconditioner differs from A in type or size");
    return SPG_OK;
}

spg_status spgi_solver_new(const spg_operator *A, const spg_operator *preconditioner,
                           const spg_solve_options *options, spg_solver **solver)
{
    SPGI_TRY(check_operators(A, preconditioner, options->method));
    spg_solver *const created = SPGI_NEW(spg_solver, A->object.context, dispose_solver);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->A = spgi_keep(A);
    created->preconditioner = spgi_keep(preconditioner);
    created->options = *options;
    if (spgi_is_direct(options->method))
        created->options.max_iterations = MOST_REFINEMENTS;
    else if (options->max_iterations < 0)
        created->options.max_iterations =
            spgi_max(1000, 10 * spgi_min(spgi_max(A->rows, A->cols), INT64_MAX / 10));
    spg_vector *residual;
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->rows, &residual));
    created->residual = spgi_keep(residual);
    const spgi_krylov_method *const method = spgi_krylov_method_of(options->method);
    const spgi_krylov_system system = {A, preconditioner, residual, options->restart};
    if (method)
        SPGI_TRY(spgi_krylov_new(method, &system, &created->krylov));
    spgi_keep(created->krylov);
    *solver = created;
    return SPG_OK;
}

spg_method spgi_method_for(const spgi_properties *properties, bool preconditioned)
{
    if (spgi_has_defect(properties, SPGI_NOT_HERMITIAN))
        return SPG_METHOD_GMRES;
    if (!spgi_has_defect(properties, SPGI_NOT_POSITIVE))
        return SPG_METHOD_CG;
    return preconditioned ? SPG_METHOD_GMRES : SPG_METHOD_MINRES;
}

static spg_status create(const spg_operator *A, const spg_operator *preconditioner,
                         const spg_solve_options *given, spg_solver **solver)
{
    SPGI_REQUIRE(solver);
    spg_solve_options options;
    SPGI_TRY(spgi_read_solve_options(given, &options));
    if (spgi_is_direct(options.method) || options.precond != SPG_PRECOND_AUTO)
        return SPGI_INVALID("a direct method and the option `precond` are for spg_solve: give a "
                            "solver a factor or a preconditioner as an operator");
    if (options.method == SPG_METHOD_AUTO && A->rows == A->cols && A->matrix) {
        spgi_properties properties;
        SPGI_TRY(spgi_find_properties(A->matrix, &properties));
        options.method = spgi_method_for(&properties, preconditioner);
    } else if (options.method == SPG_METHOD_AUTO) {
        options.method = A->rows == A->cols ? SPG_METHOD_GMRES : SPG_METHOD_LSQR;
    }
    SPGI_TRY(spgi_solver_new(A, preconditioner, &options, solver));
    spgi_keep(*solver);
    return SPG_OK;
}

spg_status spg_solver_create(const spg_operator *A, const spg_operator *preconditioner,
                             const spg_solve_options *options, spg_solver **solver)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, create(A, preconditioner, options, solver));
}

spg_status spg_solver_destroy(spg_solver *solver) { return spgi_destroy(solver); }

/* Leaves b − A·x, scaled to norm 1, in the solver's residual vector, and its norm in run->scale.
 * Working on that keeps squares in range, and scaling in two steps keeps the factor in range. */
static spg_status measure(const spg_solver *solver, spgi_run *run, const spg_vector *b,
                          spg_solve_report *report)
{
    SPGI_TRY(solver->A->apply(solver->A, SPG_OP_NONE, run->x, solver->residual));
    const spg_vector column = spgi_vector_over(&b->data);
    SPGI_TRY(spgi_update(SPGI_ADD_SCALED, spg_scalar_real(-1), &column, solver->residual));
    SPGI_TRY(spgi_reduce_norm(solver->A, solver->residual, &run->scale));
    report->residual = run->scale / run->b_norm;
    report->normal_residual = NAN;
    if (report->residual <= solver->options.tolerance || !isfinite(run->scale))
        return SPG_OK;
    const double root = 1 / sqrt(run->scale);
    SPGI_TRY(spgi_update(SPGI_SCALE, spg_scalar_real(-root), NULL, solver->residual));
    SPGI_TRY(spgi_update(SPGI_SCALE, spg_scalar_real(root), NULL, solver->residual));
    return spgi_is_least_squares(solver->options.method)
               ? spgi_krylov_method_of(solver->options.method)
                     ->normal_residual(run, &report->normal_residual)
               : SPG_OK;
}

static spg_status correct_by_factor(const spg_solver *solver, spgi_run *run)
{
    const spg_operator *const factor = solver->preconditioner;
    spg_vector x = spgi_vector_over(&run->x->data);
    spg_vector *correction;
    SPGI_TRY(spgi_report_progress(run, 1));
    SPGI_TRY(
        spgi_vector_new(solver->object.context, factor->value_type, factor->rows, &correction));
    SPGI_TRY(factor->apply(factor, SPG_OP_NONE, solver->residual, correction));
    run->iterations++;
    return spgi_update(SPGI_ADD_SCALED, spg_scalar_real(run->scale), correction, &x);
}

static spg_status run_method(const spg_solver *solver, spgi_run *run, bool is_restart)
{
    const double floor = spgi_is_double(solver->A->value_type) ? 1e-17 : 1e-8;
    const double aim = solver->options.tolerance * (is_restart ? 0.25 : 0.95);
    run->goal = fmax(floor, aim * run->b_norm / run->scale);
    run->normal_goal = fmax(floor, aim);
    return SPGI_SCOPED(solver->object.context,
                       solver->krylov ? spgi_krylov_run(run) : correct_by_factor(solver, run));
}

static bool is_verdict(spg_status status)
{
    return status == SPG_OK || status == SPG_ERROR_NOT_POSITIVE_DEFINITE ||
           status == SPG_ERROR_NOT_FINITE || status == SPG_ERROR_CANCELLED;
}

static spg_status iterate(const spg_solver *solver, spgi_run *run, const spg_vector *b,
                          spg_solve_report *report)
{
    const spg_solve_options *const options = &solver->options;
    spg_status outcome = SPG_OK;
    for (spg_solve_report previous = {.residual = INFINITY};; previous = *report) {
        SPGI_TRY(measure(solver, run, b, report));
        if (report->residual <= options->tolerance || report->normal_residual <= options->tolerance)
            return SPG_OK;
        SPGI_TRY(outcome);
        if (!isfinite(report->residual))
            return SPGI_FAIL(SPG_ERROR_NOT_FINITE,
                             "A·x is not finite: A or x holds a NaN or an infinity");
        const bool exhausted = run->iterations >= options->max_iterations;
        const bool gained = report->residual <= 0.9 * previous.residual ||
                            report->normal_residual <= 0.5 * previous.normal_residual;
        const bool too_fine = !spgi_is_double(b->data.type) && options->tolerance < FLT_EPSILON;
        if (exhausted || !gained || run->gave_up)
            return SPGI_FAIL(SPG_ERROR_NOT_CONVERGED,
                             "the relative residual %s %.3g after %" PRId64 " iterations, and the "
                             "tolerance is %.3g%s",
                             exhausted ? "is" : "stalls at", report->residual, run->iterations,
                             options->tolerance, too_fine ? ", finer than single precision" : "");
        outcome = run_method(solver, run, isfinite(previous.residual));
        if (!is_verdict(outcome)) {
            report->residual = report->normal_residual = NAN;
            return outcome;
        }
    }
}

spg_status spgi_check_system(const spg_operator *A, const spg_vector *b, const spg_vector *x,
                             double *b_norm)
{
    SPGI_TRY(spgi_check_vector(A->object.context, b, "b", A->value_type, A->rows));
    SPGI_TRY(spgi_check_vector(A->object.context, x, "x", A->value_type, A->cols));
    SPGI_TRY(spgi_check_apart(b, "b", x, "x"));
    if (A->matrix && spgi_buffers_overlap(spgi_values_of(A->matrix), &x->data))
        return SPGI_INVALID("x overlaps the values of A");
    SPGI_TRY(spgi_reduce_norm(A, b, b_norm));
    if (isfinite(*b_norm))
        return SPG_OK;
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(&b->data, &fetched));
    for (int64_t row = 0; row < A->rows; row++) {
        const spgi_complex element = spgi_get_value(fetched, A->value_type, row);
        if (!isfinite(element.real) || !isfinite(element.imag))
            return SPGI_FAIL(SPG_ERROR_NOT_FINITE, "row %" PRId64 ": b holds a NaN or an infinity",
                             row);
    }
    return SPGI_FAIL(SPG_ERROR_NOT_FINITE, "the norm of b overflows");
}

spg_status spgi_solver_run(const spg_solver *solver, const spg_vector *b, double b_norm,
                           spg_vector *x, spg_solve_report *report)
{
    spgi_run run = {solver->krylov, &solver->options, x, .b_norm = b_norm,
                    .patience = solver->patience};
    if (b_norm == 0 || !solver->options.use_guess)
        SPGI_TRY(spgi_buffer_fill(&x->data, 0));
    report->residual = 0;
    const spg_status status = b_norm == 0 ? SPG_OK : iterate(solver, &run, b, report);
    report->iterations = run.iterations;
    return status;
}

static spg_status solve(const spg_solver *solver, const spg_vector *b, spg_vector *x,
                        spg_solve_report *report)
{
    double b_norm;
    SPGI_TRY(spgi_check_system(solver->A, b, x, &b_norm));
    const spg_status status = spgi_solver_run(solver, b, b_norm, x, report);
    if (status == SPG_ERROR_NOT_FINITE && solver->A->matrix) {
        spgi_properties properties;
        SPGI_TRY(spgi_find_properties(solver->A->matrix, &properties));
        SPGI_TRY(spgi_rule_out(&properties, SPGI_NOT_FINITE));
    }
    return status;
}

spg_status spg_solver_solve(spg_solver *solver, const spg_vector *b, spg_vector *x,
                            spg_solve_report *report, size_t size)
{
    SPGI_REQUIRE(solver);
    SPGI_TRY(spgi_check_struct_size(report ? size : 0));
    spg_solve_report outcome = {.method = solver->options.method,
                                .residual = NAN,
                                .normal_residual = NAN,
                                .precond =
                                    solver->preconditioner ? SPG_PRECOND_GIVEN : SPG_PRECOND_NONE,
                                .attempts = 1};
    outcome.status = SPGI_SCOPED(solver->object.context, solve(solver, b, x, &outcome));
    if (report)
        spgi_write_struct(report, size, &outcome, sizeof outcome);
    return outcome.status;
}

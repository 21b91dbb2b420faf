/* Iterative refinement: Wilkinson (1963). A method's own residual drifts from the true one, so each
 * step computes r = b − A·x, has the method solve A·δx = r, and adds δx to x, until the judge is
 * content or sees no gain. A factor corrects a block of columns at once, a Krylov method one. */
#include "operator/reduction.h"
#include "operator/scaled.h"
#include "primitives/primitives.h"
#include "solve/least_squares.h"
#include "solve/singular.h"
#include "solve/solver.h"

#include <math.h>
#include <stdio.h>

enum { WIDEST_BLOCK = 64, LEAST_SINGULAR_PATIENCE = 800 };

/* The first correction of a factor's solution is about ε times the condition number. */
#define SMALL_CORRECTION 1e-3

typedef struct refinement {
    const spg_solver *solver;
    spgi_judge judge;
    spgi_column_scaling scaling;
    spg_dense *residuals; /* a column for each of the active ones, in their order */
    spg_dense *corrections;
    spgi_column *active[WIDEST_BLOCK];
    int64_t active_count;
    bool cancelled;
} refinement;

static spg_status announce(const spg_solver *solver, const spgi_column *column,
                           spg_solve_phase phase)
{
    spg_solve_event event = solver->event;
    event.column = column->number;
    event.iteration = column->iterations;
    event.residual = column->quality.residual;
    return spgi_announce(&solver->options, event, phase, NULL);
}

/* Twice, since a guess may lie almost wholly in the null space. */
static spg_status project_guess(const spg_solver *solver, spgi_column *column)
{
    SPGI_TRY(spgi_remove_span(solver->null_spaces.right, &column->x));
    return spgi_remove_span(solver->null_spaces.right, &column->x);
}

/* Judges the column, and makes it active if it needs another step. */
static spg_status review(refinement *work, spgi_column *column)
{
    const spg_dense *const R = work->residuals;
    const spg_vector view = spgi_dense_part(R, 0, work->active_count, R->rows, 1);
    spg_vector *r;
    SPGI_TRY(spgi_dense_share(&view, &r));
    const bool from_zero = column->steps == 0 && !work->solver->options.use_guess;
    if (from_zero || column->b_norm == 0)
        SPGI_TRY(spgi_buffer_fill(&column->x.data, 0));
    else if (column->steps == 0)
        SPGI_TRY(project_guess(work->solver, column));
    if (column->b_norm == 0) {
        column->quality = spgi_exact_quality();
    } else if (from_zero && !work->judge.weights) {
        column->quality = spgi_quality_of_zero(column->b_norm);
        SPGI_TRY(spgi_buffer_copy(&column->b.data, &r->data));
    } else {
        SPGI_TRY(spgi_measure(&work->judge, column, r));
    }
    spgi_decide(&work->judge, column);
    if (!column->done)
        work->active[work->active_count++] = column;
    return announce(work->solver, column, SPG_PHASE_JUDGE);
}

/* x += δx. The size of δx matters only from the second step on, and only if it is `trusted`. */
static spg_status add_correction(const spg_solver *solver, spg_vector *correction, bool trusted,
                                 spgi_column *column)
{
    const bool at_start = column->steps++ == 0;
    column->quality = spgi_unknown_quality();
    SPGI_TRY(spgi_remove_span(solver->null_spaces.right, correction));
    SPGI_TRY(spgi_update(SPGI_ADD_SCALED, spg_scalar_real(1), correction, &column->x));
    double norms[2] = {1, 1};
    if (trusted && !at_start)
        SPGI_TRY(spgi_reduce_norms(solver->A, (spg_vector[]){*correction, column->x}, 2, norms));
    column->quality.correction = trusted ? norms[0] / norms[1] : INFINITY;
    return SPG_OK;
}

static spg_status correct_by_factor(refinement *work)
{
    const spg_operator *const factor = work->solver->preconditioner;
    const spg_dense R = spgi_dense_part(work->residuals, 0, 0, factor->rows, work->active_count);
    spg_dense D = spgi_dense_part(work->corrections, 0, 0, factor->rows, work->active_count);
    const spgi_run run = {.options = &work->solver->options,
                          .relative = work->active[0]->quality.residual,
                          .iterations = work->active[0]->iterations};
    SPGI_TRY(spgi_report_progress(&run, 1));
    for (int64_t j = 0; j < work->active_count; j++) {
        spg_vector r = spgi_dense_part(&R, 0, j, R.rows, 1);
        SPGI_TRY(spgi_remove_span(work->solver->null_spaces.left, &r));
    }
    SPGI_TRY(factor->apply(factor, SPG_OP_NONE, &R, &D));
    for (int64_t j = 0; j < work->active_count; j++) {
        spg_vector correction = spgi_dense_part(&D, 0, j, D.rows, 1);
        spgi_column *const column = work->active[j];
        column->iterations++;
        SPGI_TRY(add_correction(work->solver, &correction, true, column));
        if (column->steps == 2)
            column->well_conditioned = column->quality.correction <= SMALL_CORRECTION;
    }
    return SPG_OK;
}

/* Where light rows are what is left to solve, the rounding in the heavy ones would drown them. */
static spg_status drop_noise(const refinement *work, const spgi_column *column, double *norm)
{
    const spg_solver *const solver = work->solver;
    const spgi_quality *const q = &column->quality;
    if (solver->row_test == SPGI_NO_ROW_TEST || !(q->equilibrated > 100 * q->residual) ||
        !(q->backward > 2 * spgi_epsilon(solver->A->value_type)))
        return SPG_OK;
    spg_dense *sizes;
    SPGI_TRY(spgi_residual(solver->lines, SPGI_RESIDUAL_ABOVE_NOISE, &column->b, &column->x,
                           solver->residual, &sizes));
    return spgi_reduce_norm(solver->A, solver->residual, norm);
}

static spg_status keep_to_range(const spg_solver *solver, double *norm)
{
    if (!solver->null_spaces.left)
        return SPG_OK;
    SPGI_TRY(spgi_remove_span(solver->null_spaces.left, solver->residual));
    return spgi_reduce_norm(solver->A, solver->residual, norm);
}

/* True where A is singular, and nothing tells whether b is in its range. */
static bool may_be_inconsistent(const spg_solver *solver)
{
    return solver->null_spaces.right && !solver->null_spaces.left && !solver->least_squares;
}

/* On an inconsistent system the other methods stall, but BiCGStab wanders for ever. */
static int64_t patience_of(const spg_solver *solver, double rows)
{
    const bool wanders =
        solver->options.method == SPG_METHOD_BICGSTAB && may_be_inconsistent(solver);
    return wanders && solver->patience == 0
               ? spgi_max(LEAST_SINGULAR_PATIENCE, (int64_t)(8 * sqrt(rows)))
               : solver->patience;
}

/* Lends x to the run, for its iterates, and restores it. */
static spg_status run_in_view(spgi_run *run, spg_vector *x)
{
    spg_vector *start;
    SPGI_TRY(spgi_vector_new(x->object.context, x->data.type, x->data.count, &start));
    SPGI_TRY(spgi_buffer_copy(&x->data, &start->data));
    run->start = start;
    run->iterate = x;
    const spg_status status = spgi_krylov_run(run);
    SPGI_TRY(spgi_buffer_copy(&start->data, &x->data));
    return status;
}

static spg_status correct_by_krylov(refinement *work)
{
    const spg_solver *const solver = work->solver;
    spgi_column *const column = work->active[0];
    double norm = column->quality.norm;
    SPGI_TRY(SPGI_SCOPED(solver->object.context, drop_noise(work, column, &norm)));
    SPGI_TRY(keep_to_range(solver, &norm));
    spgi_run run = {solver->krylov,
                    &solver->options,
                    solver->correction,
                    work->scaling.weights,
                    .scale = norm,
                    .relative = norm / column->b_norm,
                    .goal = spgi_goal(&work->judge, column, work->scaling.null_space.count > 0),
                    .normal_goal = spgi_normal_goal(&work->judge) * work->scaling.least_norm,
                    .patience = patience_of(solver, work->judge.rows),
                    .budget = solver->budget,
                    .iterations = column->iterations};
    SPGI_TRY(spgi_buffer_fill(&solver->correction->data, 0));
    if (norm == 0)
        return add_correction(solver, solver->correction, true, column);
    SPGI_TRY(spgi_normalise(solver->residual, norm, solver->residual));
    const spg_status status = solver->options.every_iteration && !run.weights
                                  ? run_in_view(&run, &column->x)
                                  : spgi_krylov_run(&run);
    column->iterations = run.iterations;
    column->gave_up = run.gave_up;
    work->cancelled = status == SPG_ERROR_CANCELLED;
    /* After these there is still an iterate to judge. */
    if (work->cancelled || status == SPG_ERROR_NOT_POSITIVE_DEFINITE ||
        status == SPG_ERROR_NOT_FINITE) {
        column->status = status;
        snprintf(column->message, sizeof column->message, "%s", spg_last_error());
    } else {
        SPGI_TRY(status);
    }
    if (run.forecast > 0 && !work->cancelled) {
        column->forecast = (double)run.iterations + run.forecast;
        column->status = SPG_ERROR_NOT_CONVERGED;
        snprintf(column->message, sizeof column->message,
                 "the relative residual is about %.3g after %" PRId64
                 " iterations, and would need %.0f more",
                 run.reached * run.relative, run.iterations, run.forecast);
    }
    SPGI_TRY(spgi_unscale(&work->scaling, solver->correction));
    return add_correction(solver, solver->correction, run.converged, column);
}

static spg_status refine(refinement *work, spgi_column *columns, int64_t count)
{
    spg_context *const context = work->solver->object.context;
    SPGI_TRY(announce(work->solver, columns, SPG_PHASE_ITERATE));
    for (;;) {
        work->active_count = 0;
        for (int64_t j = 0; j < count; j++)
            if (!columns[j].done)
                SPGI_TRY(SPGI_SCOPED(context, review(work, &columns[j])));
        if (work->active_count == 0)
            return SPG_OK;
        SPGI_TRY(SPGI_SCOPED(context, work->solver->krylov ? correct_by_krylov(work)
                                                           : correct_by_factor(work)));
    }
}

/* Refines for the parts of the right-hand sides in the range of A, and judges for the whole. */
static spg_status refine_in_range(refinement *work, spgi_column *columns, int64_t count)
{
    const spg_solver *const solver = work->solver;
    spgi_whole_rhs *const wholes = spgi_scratch(count, sizeof *wholes);
    if (!wholes)
        return SPG_ERROR_OUT_OF_MEMORY;
    spg_solve_options for_parts = solver->options;
    for (int64_t j = 0; j < count; j++) {
        SPGI_TRY(spgi_project_rhs(solver->null_spaces.left, &columns[j], &wholes[j]));
        for_parts.tolerance = fmin(for_parts.tolerance,
                                   spgi_tolerance_for_part(solver->options.tolerance, &wholes[j]));
    }
    work->judge.options = &for_parts;
    const spg_status status =
        SPGI_COLLECTIVE(spgi_comm_for(solver->A), refine(work, columns, count));
    work->judge.options = &solver->options;
    const spg_vector view = spgi_dense_part(work->residuals, 0, 0, solver->A->rows, 1);
    spg_vector *r;
    SPGI_TRY(spgi_dense_share(&view, &r));
    for (int64_t j = 0; j < count && (status == SPG_OK || status == SPG_ERROR_CANCELLED); j++)
        SPGI_TRY(
            SPGI_SCOPED(solver->object.context, spgi_judge_whole(&work->judge, &solver->null_spaces,
                                                                 &wholes[j], &columns[j], r)));
    return status;
}

static spg_status refine_block(refinement *work, spgi_column *columns, int64_t count)
{
    if (work->solver->null_spaces.left)
        return SPGI_SCOPED(work->solver->object.context, refine_in_range(work, columns, count));
    SPGI_TRY(refine(work, columns, count));
    for (int64_t j = 0; j < count && may_be_inconsistent(work->solver); j++) {
        const size_t length = strlen(columns[j].message);
        if (columns[j].status == SPG_ERROR_NOT_CONVERGED && !columns[j].at_limit)
            snprintf(columns[j].message + length, sizeof columns[j].message - length,
                     "; b may lie outside the range of A");
    }
    return SPG_OK;
}

static spg_status prepare(const spg_solver *solver, int64_t width, refinement *work)
{
    const spg_operator *const A = solver->A;
    *work = (refinement){solver,
                         {A, solver->lines, &solver->options, solver->row_test,
                          .polishes = !solver->krylov, .rows = (double)spgi_all_rows(A)},
                         .residuals = solver->residual};
    if (spgi_is_least_squares(solver->options.method)) {
        const spgi_least_squares problem = {A, solver->lines, solver->krylov, solver->residual,
                                            &solver->options};
        SPGI_TRY(spgi_announce(&solver->options, solver->event, SPG_PHASE_PRECONDITION, NULL));
        SPGI_TRY(spgi_scale_columns(&problem, &work->scaling));
        work->judge.weights = solver->least_squares ? work->scaling.inverse_norms : NULL;
    }
    if (solver->krylov)
        return SPG_OK;
    SPGI_TRY(spgi_dense_new(A->object.context, A->value_type, A->rows, width, SPG_COLUMN_MAJOR,
                            &work->residuals));
    return spgi_dense_new(A->object.context, A->value_type, A->rows, width, SPG_COLUMN_MAJOR,
                          &work->corrections);
}

spg_status spgi_solver_run(const spg_solver *solver, spgi_column *columns, int64_t count)
{
    const int64_t width = solver->krylov ? 1 : spgi_min(count, WIDEST_BLOCK);
    refinement work;
    SPGI_TRY(prepare(solver, width, &work));
    for (int64_t first = 0; first < count; first += width) {
        SPGI_TRY(refine_block(&work, columns + first, spgi_min(width, count - first)));
        if (work.cancelled && (columns[first].status != SPG_OK || first + 1 < count))
            return SPGI_FAIL(SPG_ERROR_CANCELLED, "%s", columns[first].message);
        if (solver->stops_early && columns[first].status != SPG_OK && !columns[first].inconsistent)
            break;
    }
    return SPG_OK;
}

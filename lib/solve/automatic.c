/* spg_solve: tries the methods that suit a matrix in turn, each on the columns still unsolved. */
#include "core/backlog.h"
#include "operator/tuned.h"
#include "precond/precond.h"
#include "solve/attempts.h"
#include "solve/direct.h"
#include "solve/race.h"
#include "solve/singular.h"
#include "solve/solver.h"

#include <math.h>
#include <stdio.h>

enum { LEAST_PATIENCE = 200, LONGEST_PLATEAU_OF_CG = 1000 };

typedef struct search {
    spg_solve_options options;
    spg_operator *A;
    spgi_attempts attempts;
    spgi_race race;
    spgi_null_spaces null_spaces;
    spgi_columns columns; /* each with the best x so far */
    spgi_column *trials;  /* of an attempt */
    spg_dense *room;      /* for their x */
    spg_dense *guesses;   /* NULL if there are none */
    spg_solve_report *report;
    spg_factor_info factor; /* of the attempt; zeros if it is not direct */
    spg_amg_info multigrid; /* likewise */
    bool improved;          /* the last attempt bettered a column */
    bool exhausted;         /* it ran out of iterations */
    bool factor_stalled;    /* there was a direct factor, and refining it did not converge */
    spg_status status;      /* the most telling failure so far, and its message */
    char message[256];
} search;

static bool is_hermitian(const search *s)
{
    return !spgi_has_defect(&s->attempts.properties, SPGI_NOT_HERMITIAN);
}

/* A method that a direct one can replace is given up early, and so is one that a nearly singular
 * system may keep from converging. LSQR is slow but sure, and all there is for a singular system
 * that is not Hermitian. */
static int64_t patience_for(const search *s, int32_t index)
{
    const int64_t patience = spgi_max(LEAST_PATIENCE, (int64_t)(2 * sqrt((double)s->A->rows)));
    const bool singular = s->status == SPG_ERROR_SINGULAR && s->options.method == SPG_METHOD_AUTO;
    if (index > 0 && spgi_is_least_squares(s->attempts.list[index].method))
        return singular && !is_hermitian(s) ? 0 : 4 * patience;
    if (singular || s->factor_stalled || s->attempts.list[index].may_stall)
        return 4 * patience;
    if (!isfinite(spgi_best_alternative(&s->race, index)))
        return 0;
    /* On a structure, CG's residual stays level for half its run, however small the mesh. */
    const spgi_attempt chosen = s->attempts.list[index];
    return chosen.method == SPG_METHOD_CG && chosen.precond == SPG_PRECOND_JACOBI
               ? spgi_max(patience, LONGEST_PLATEAU_OF_CG)
               : patience;
}

static spg_solve_event event_of(const search *s, int32_t index)
{
    const spgi_attempt chosen = s->attempts.list[index];
    return (spg_solve_event){.attempt = s->report->attempts,
                             .method = chosen.method,
                             .precond = chosen.precond,
                             .residual = NAN};
}

static spg_status make_direct(search *s, int32_t index, spgi_null_spaces *null_spaces,
                              spg_operator **inverse)
{
    const spgi_factoring job = {s->A->matrix,
                                is_hermitian(s),
                                &s->options,
                                event_of(s, index),
                                spgi_most_factor_seconds(&s->race, index),
                                &s->factor};
    return null_spaces->right ? spgi_pinned_inverse(&job, null_spaces, inverse)
                              : spgi_direct_inverse(&job, inverse);
}

static spg_status make_solver(search *s, int32_t index, spg_solver **solver)
{
    const spgi_attempt chosen = s->attempts.list[index];
    const bool automatic = s->options.method == SPG_METHOD_AUTO;
    spg_solve_options options = s->options;
    options.method = chosen.method;
    spg_operator *inverse = NULL;
    spgi_null_spaces null_spaces = s->null_spaces;
    s->factor = (spg_factor_info){0};
    s->multigrid = (spg_amg_info){0};
    if (chosen.precond != SPG_PRECOND_NONE)
        SPGI_TRY(spgi_announce(&options, event_of(s, index), SPG_PHASE_PRECONDITION, NULL));
    spg_operator *A = s->A;
    if (index > 0 && spgi_is_least_squares(chosen.method))
        SPGI_TRY(spgi_operator_for_iterating(s->A->matrix, true, &A));
    if (spgi_is_direct(chosen.method))
        SPGI_TRY(make_direct(s, index, &null_spaces, &inverse));
    else
        SPGI_TRY(spgi_precond_new(chosen.precond, s->A->matrix, &s->attempts.properties, &options,
                                  &inverse));
    if (chosen.precond == SPG_PRECOND_AMG)
        SPGI_TRY(spg_amg_get_info(inverse, &s->multigrid, sizeof s->multigrid));
    SPGI_TRY(spgi_solver_new(A, inverse, &options, null_spaces, solver));
    (*solver)->event = event_of(s, index);
    (*solver)->row_test = automatic ? SPGI_ALL_THE_DIGITS : SPGI_HALF_THE_DIGITS;
    (*solver)->least_squares &= !automatic || s->A->rows != s->A->cols;
    const double alternative = spgi_best_alternative(&s->race, index);
    (*solver)->stops_early = isfinite(alternative);
    if (isfinite(alternative))
        (*solver)->budget = alternative / ((double)s->columns.count * chosen.cost.iteration);
    spgi_tune_after(A, spgi_untuned_products(chosen, (*solver)->budget));
    (*solver)->patience = patience_for(s, index);
    return SPG_OK;
}

static bool is_solved(const spgi_column *column)
{
    return column->done && column->status == SPG_OK;
}

/* No other method could do better. */
static bool is_final(const spgi_column *column)
{
    return is_solved(column) || column->inconsistent;
}

/* Starts a trial for each column that is not solved. */
static spg_status start_trials(search *s, int64_t *count)
{
    for (int64_t j = 0; j < s->columns.count; j++) {
        const spgi_column *const column = &s->columns.each[j];
        if (is_solved(column))
            continue;
        spgi_column *const trial = &s->trials[(*count)++];
        *trial = (spgi_column){column->b,
                               spgi_dense_part(s->room, 0, j, s->A->cols, 1),
                               j,
                               column->b_norm,
                               .quality = spgi_unknown_quality(),
                               .best = spgi_unknown_quality()};
    }
    return s->guesses ? spgi_buffer_copy(&s->guesses->data, &s->room->data) : SPG_OK;
}

static spg_status keep_if_better(search *s, const spg_solver *solver, const spgi_column *trial)
{
    spgi_column *const column = &s->columns.each[trial->number];
    const bool closer = spgi_miss(solver->row_test, &trial->quality) <
                        spgi_miss(solver->row_test, &column->quality);
    s->exhausted |= trial->iterations >= solver->options.max_iterations;
    if (!is_final(trial) &&
        (column->inconsistent || (!trial->at_limit && (!closer || column->at_limit))))
        return SPG_OK;
    spg_vector x = column->x;
    SPGI_TRY(spgi_buffer_copy(&trial->x.data, &x.data));
    *column = *trial;
    column->x = x;
    s->improved = true;
    s->report->method = solver->event.method;
    s->report->precond = solver->event.precond;
    s->report->factor_entries = s->factor.nnz;
    s->report->positive = s->factor.positive;
    s->report->negative = s->factor.negative;
    s->report->levels = s->multigrid.levels;
    s->report->operator_complexity = s->multigrid.operator_complexity;
    return SPG_OK;
}

static spg_status try_attempt(search *s, int32_t index)
{
    spg_solver *solver;
    int64_t count = 0;
    SPGI_TRY(make_solver(s, index, &solver));
    SPGI_TRY(start_trials(s, &count));
    const spg_status status = spgi_solver_run(solver, s->trials, count);
    for (int64_t j = 0; j < count && (status == SPG_OK || status == SPG_ERROR_CANCELLED); j++)
        SPGI_TRY(keep_if_better(s, solver, &s->trials[j]));
    SPGI_TRY(status);
    for (int64_t j = 0; j < count; j++)
        spgi_note_forecast(&s->race, index, s->trials[j].forecast, s->improved);
    return spgi_first_failure(s->trials, count, s->columns.count > 1);
}

/* The monitor may call the library, so the message is put back after it. */
static spg_status try_and_tell(search *s, int32_t index)
{
    s->report->attempts++;
    s->improved = s->exhausted = false;
    spg_solve_event event = event_of(s, index);
    SPGI_TRY(spgi_announce(&s->options, event, SPG_PHASE_BEGIN, s->attempts.list[index].reason));
    event.status = SPGI_SCOPED(s->A->object.context, try_attempt(s, index));
    char message[SPGI_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s", event.status == SPG_OK ? "" : spg_last_error());
    const spg_status told = spgi_announce(&s->options, event, SPG_PHASE_END, message);
    if (event.status == SPG_OK)
        return SPG_OK;
    SPGI_TRY(told);
    return SPGI_FAIL(event.status, "%s", message);
}

/* How much a failure says about the system. 0 is for those that another method cannot get round. */
static int32_t weight_of(spg_status status, spg_method method)
{
    switch (status) {
    case SPG_ERROR_SINGULAR:
        return spgi_is_direct(method) ? 4 : 1;
    case SPG_ERROR_NOT_CONVERGED:
        return 3;
    case SPG_ERROR_NOT_POSITIVE_DEFINITE:
    case SPG_ERROR_NOT_FINITE:
        return 2;
    case SPG_ERROR_UNSUPPORTED:
    case SPG_ERROR_OUT_OF_MEMORY:
    case SPG_ERROR_OVERFLOW:
        return 1;
    default:
        return 0;
    }
}

/* What refining a factor cannot reach is beyond the precision. */
static bool all_at_limit(const search *s)
{
    for (int64_t j = 0; j < s->columns.count; j++)
        if (!is_final(&s->columns.each[j]) && !s->columns.each[j].at_limit)
            return false;
    return true;
}

static bool all_final(const search *s)
{
    for (int64_t j = 0; j < s->columns.count; j++)
        if (!is_final(&s->columns.each[j]))
            return false;
    return true;
}

static spg_status try_all(search *s)
{
    char hint[256] = "";
    for (int32_t i = 0, heaviest = 0; i < s->attempts.count; i++) {
        const spg_method method = s->attempts.list[i].method;
        /* On a regular system, LSQR needs more iterations than those that had too few. */
        if (spgi_is_least_squares(method) && s->exhausted && s->status != SPG_ERROR_SINGULAR)
            continue;
        const spg_status status = try_and_tell(s, i);
        const int32_t weight = weight_of(status, method);
        if (weight == 0 || s->attempts.count == 1)
            return status;
        if (status == SPG_ERROR_NOT_CONVERGED && all_final(s))
            return spgi_first_failure(s->columns.each, s->columns.count, s->columns.count > 1);
        if (spgi_is_direct(method)) {
            hint[0] = '\0';
            if (weight == 1)
                snprintf(hint, sizeof hint, " (%.200s)", spg_last_error());
            spgi_after_factor(&s->race, i, weight == 1, s->factor.flops);
        }
        const bool tells_more = spgi_is_direct(method) || (s->improved && !s->factor_stalled);
        if (weight > heaviest || (weight == heaviest && tells_more)) {
            heaviest = weight;
            s->status = status;
            snprintf(s->message, sizeof s->message, "%s: %.230s", spg_method_name(method),
                     spg_last_error());
        }
        s->factor_stalled |= spgi_is_direct(method) && status == SPG_ERROR_NOT_CONVERGED;
        if (spgi_is_direct(method) && all_at_limit(s))
            break;
    }
    return SPGI_FAIL(s->status, "%s%s", s->message, hint);
}

static spg_status make_room(search *s)
{
    const spg_operator *const A = s->A;
    const int64_t count = s->columns.count;
    s->trials = spgi_scratch(count, sizeof *s->trials);
    if (!s->trials)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spgi_dense_new(A->object.context, A->value_type, A->cols, count, SPG_COLUMN_MAJOR,
                            &s->room));
    if (!s->options.use_guess)
        return SPG_OK;
    SPGI_TRY(spgi_dense_new(A->object.context, A->value_type, A->cols, count, SPG_COLUMN_MAJOR,
                            &s->guesses));
    for (int64_t j = 0; j < count; j++) {
        spg_vector guess = spgi_dense_part(s->guesses, 0, j, A->cols, 1);
        SPGI_TRY(spgi_buffer_copy(&s->columns.each[j].x.data, &guess.data));
    }
    return SPG_OK;
}

static spg_status solve(const spg_matrix *A, const spg_vector *b, spg_vector *x,
                        const spg_solve_options *options, spg_solve_report *report)
{
    search s = {.report = report};
    SPGI_TRY(spgi_read_solve_options(options, spgi_value_type(A), &s.options));
    const bool least_squares = spgi_is_least_squares(s.options.method) ||
                               spgi_rows(A, SPG_OP_NONE) != spgi_cols(A, SPG_OP_NONE);
    SPGI_TRY(spgi_operator_for_iterating(A, least_squares, &s.A));
    spgi_prepare_first_steps(s.A);
    SPGI_TRY(spgi_split_columns(s.A, b, x, &s.columns));
    SPGI_TRY(spgi_list_attempts(s.A->matrix, &s.options, &s.attempts));
    SPGI_TRY(spgi_read_null_spaces(s.A, s.options.null_space,
                                   is_hermitian(&s) && s.A->rows == s.A->cols, &s.null_spaces));
    report->method = s.attempts.list[0].method;
    report->precond = s.attempts.list[0].precond;
    s.race = (spgi_race){A->object.context, &s.attempts, .columns = s.columns.count};
    SPGI_TRY(make_room(&s));
    const spg_status status = try_all(&s);
    SPGI_TRY(spgi_join_columns(&s.columns, report));
    return status;
}

spg_status spg_solve(const spg_matrix *A, const spg_vector *b, spg_vector *x,
                     const spg_solve_options *options, spg_solve_report *report, size_t size)
{
    SPGI_REQUIRE(A);
    SPGI_TRY(spgi_check_struct_size(report ? size : 0));
    spg_context *const context = A->object.context;
    spg_solve_report outcome = spgi_blank_report();
    outcome.status =
        SPGI_SCOPED(context, SPGI_DEFERRED(context, solve(A, b, x, options, &outcome)));
    if (report)
        spgi_write_struct(report, size, &outcome, sizeof outcome);
    return outcome.status;
}

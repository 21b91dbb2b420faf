/* Solvers: a method on an operator, with its work vectors. */
#include "solve/solver.h"

#include "core/backlog.h"
#include "operator/cast.h"
#include "solve/attempts.h"
#include "solve/singular.h"

#include <math.h>

enum { MOST_REFINEMENTS = 30 };

static void dispose_solver(void *self)
{
    const spg_solver *const solver = self;
    spgi_drop(solver->A);
    spgi_drop(solver->preconditioner);
    spgi_drop(solver->lines);
    spgi_drop(solver->null_spaces.right);
    spgi_drop(solver->null_spaces.left);
    spgi_drop(solver->residual);
    spgi_drop(solver->correction);
    spgi_drop(solver->krylov);
}

static spg_status check_operators(const spg_operator *A, const spg_operator *preconditioner,
                                  spg_method method)
{
    if (!spgi_is_least_squares(method))
        SPGI_TRY(spgi_check_square_operator(A, spg_method_name(method)));
    if (preconditioner && spgi_is_least_squares(method))
        return SPGI_INVALID("%s takes no preconditioner", spg_method_name(method));
    return SPG_OK;
}

static spg_status make_workspace(spg_solver *solver)
{
    const spg_operator *const A = solver->A;
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->rows, &solver->residual));
    spgi_keep(solver->residual);
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->cols, &solver->correction));
    spgi_keep(solver->correction);
    const spgi_krylov_system system = {A, solver->preconditioner, solver->residual,
                                       solver->options.restart, solver->null_spaces};
    SPGI_TRY(
        spgi_krylov_new(spgi_krylov_method_of(solver->options.method), &system, &solver->krylov));
    spgi_keep(solver->krylov);
    return SPG_OK;
}

spg_status spgi_solver_new(const spg_operator *A, const spg_operator *preconditioner,
                           const spg_solve_options *options, spgi_null_spaces null_spaces,
                           spg_solver **solver)
{
    SPGI_TRY(check_operators(A, preconditioner, options->method));
    SPGI_TRY(spgi_fit_preconditioner(A, &preconditioner));
    spg_solver *const created = SPGI_NEW(spg_solver, A->object.context, dispose_solver);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->A = spgi_keep(A);
    created->preconditioner = spgi_keep(preconditioner);
    created->options = *options;
    if (spgi_is_direct(options->method))
        created->options.max_iterations = MOST_REFINEMENTS;
    else if (options->max_iterations < 0)
        created->options.max_iterations = spgi_max(
            1000, 10 * spgi_min(spgi_max(spgi_all_rows(A), spgi_all_cols(A)), INT64_MAX / 10));
    created->least_squares = spgi_is_least_squares(options->method);
    created->options.null_space = NULL; /* the caller's, which may not last */
    created->null_spaces.right = spgi_keep(null_spaces.right);
    created->null_spaces.left = created->least_squares ? NULL : spgi_keep(null_spaces.left);
    SPGI_TRY(spgi_lines_new(A, created->least_squares, &created->lines));
    spgi_keep(created->lines);
    if (!spgi_is_direct(options->method))
        SPGI_TRY(make_workspace(created));
    *solver = created;
    return SPG_OK;
}

/* Whatever decides the steps of a solve must be the same on all ranks. */
static spg_status check_agreement(const spg_operator *A, const spg_operator *preconditioner,
                                  const spg_solve_options *options)
{
    if (!A->spread)
        return SPG_OK;
    if (preconditioner)
        SPGI_TRY(spgi_check_member(A->object.context, preconditioner, "the preconditioner"));
    if (options->null_space)
        SPGI_TRY(spgi_check_member(A->object.context, options->null_space, "the null space"));
    spgi_setting settings[] = {
        {"the number of the method", options->method},
        {"the tolerance", options->tolerance},
        {"`max_iterations`", (double)options->max_iterations},
        {"`restart`", options->restart},
        {"`use_guess`", options->use_guess != 0},
        {"`every_iteration`", options->every_iteration != 0},
        {"`accept_precision_limit`", options->accept_precision_limit != 0},
        {"the columns of the null space",
         options->null_space ? (double)options->null_space->cols : 0},
        {"having a preconditioner", preconditioner != NULL},
        {"having a preconditioner across ranks", preconditioner && preconditioner->spread}};
    return spgi_check_settings(spgi_comm_for(A), settings, SPGI_COUNT(settings));
}

static spg_status create(const spg_operator *A, const spg_operator *preconditioner,
                         const spg_solve_options *given, spg_solver **result, spg_solver **solver)
{
    if (!result)
        return SPGI_INVALID("solver is NULL");
    spg_solve_options options;
    SPGI_TRY(spgi_read_solve_options(given, A->value_type, &options));
    if (spgi_is_direct(options.method) || options.precond != SPG_PRECOND_AUTO)
        return SPGI_INVALID("a direct method and the option `precond` are for spg_solve: give a "
                            "solver a factor or a preconditioner as an operator");
    if (options.precond_type || options.block_size || options.near_null_space ||
        options.coordinates)
        return SPGI_INVALID("the options of a preconditioner are for spg_solve: give them to the "
                            "function that makes the operator");
    SPGI_TRY(check_agreement(A, preconditioner, &options));
    const bool automatic = options.method == SPG_METHOD_AUTO;
    const bool square = spgi_is_square(A);
    if (automatic && square && spgi_has_entries(A)) {
        spgi_properties properties;
        SPGI_TRY(spgi_properties_of(A, &properties));
        options.method = spgi_method_for(&properties, preconditioner);
    } else if (automatic) {
        options.method = square ? SPG_METHOD_GMRES : SPG_METHOD_LSQR;
    }
    spgi_null_spaces null_spaces;
    const bool hermitian = spgi_krylov_method_of(options.method)->hermitian && square;
    SPGI_TRY(spgi_read_null_spaces(A, options.null_space, hermitian, &null_spaces));
    SPGI_TRY(spgi_solver_new(A, preconditioner, &options, null_spaces, solver));
    (*solver)->row_test = automatic ? SPGI_ALL_THE_DIGITS : SPGI_NO_ROW_TEST;
    (*solver)->event =
        (spg_solve_event){.attempt = 1,
                          .method = options.method,
                          .precond = preconditioner ? SPG_PRECOND_GIVEN : SPG_PRECOND_NONE,
                          .residual = NAN};
    spgi_keep(*solver);
    return SPG_OK;
}

spg_status spg_solver_create(const spg_operator *A, const spg_operator *preconditioner,
                             const spg_solve_options *options, spg_solver **solver)
{
    SPGI_REQUIRE(A);
    spg_solver *made = NULL;
    const spg_status status = SPGI_SCOPED_ON_ALL(spgi_comm_for(A), A->object.context,
                                                 create(A, preconditioner, options, solver, &made));
    return spgi_hand_out(status, made, solver);
}

spg_status spg_solver_destroy(spg_solver *solver) { return spgi_destroy(solver); }

static spg_status check_finite(const spg_matrix *A)
{
    spgi_properties properties;
    SPGI_TRY(spgi_find_properties(A, &properties));
    return spgi_rule_out(&properties, SPGI_NOT_FINITE);
}

static spg_status check_entries(const spg_operator *A)
{
    if (!A->distributed)
        return A->matrix ? check_finite(A->matrix) : SPG_OK;
    SPGI_TRY(check_finite(A->distributed->local));
    return check_finite(A->distributed->ghost);
}

static spg_status solve(const spg_solver *solver, const spg_vector *b, spg_vector *x,
                        spg_solve_report *report, size_t size)
{
    spg_comm *const comm = spgi_comm_for(solver->A);
    spgi_columns columns;
    SPGI_TRY(spgi_check_struct_size(size));
    SPGI_TRY(spgi_split_columns(solver->A, b, x, &columns));
    spg_status status = SPGI_COLLECTIVE(comm, spgi_solver_run(solver, columns.each, columns.count));
    if (status == SPG_OK)
        status = spgi_first_failure(columns.each, columns.count, columns.count > 1);
    SPGI_TRY(spgi_join_columns(&columns, report));
    if (status == SPG_ERROR_NOT_FINITE)
        SPGI_TRY(SPGI_COLLECTIVE(comm, check_entries(solver->A)));
    return status;
}

spg_status spg_solver_solve(spg_solver *solver, const spg_vector *b, spg_vector *x,
                            spg_solve_report *report, size_t size)
{
    SPGI_REQUIRE(solver);
    size = report ? size : 0;
    spg_context *const context = solver->object.context;
    spg_solve_report outcome = spgi_blank_report();
    outcome.method = solver->event.method;
    outcome.precond = solver->event.precond;
    outcome.attempts = 1;
    outcome.status =
        SPGI_SCOPED_ON_ALL(spgi_comm_for(solver->A), context,
                           SPGI_DEFERRED(context, solve(solver, b, x, &outcome, size)));
    if (report)
        spgi_write_struct(report, size, &outcome, sizeof outcome);
    return outcome.status;
}

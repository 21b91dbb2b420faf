/* spg_solve: lists the methods that suit a matrix, and tries them in turn. */
#include "precond/precond.h"
#include "solve/solver.h"

#include <math.h>
#include <stdio.h>

/* Up to this many entries a direct factor is cheap whatever the fill, and so comes first. */
enum { SMALL_NNZ = 50000 };

/* From this many on, the iterations repay a tuned layout. */
enum { TUNING_NNZ = 2000000 };

/* Minutes of KLU, in which no progress is shown and nothing can be cancelled. */
#define MOST_UNASKED_FLOPS 2e11

enum { MOST_ATTEMPTS = 6, LEAST_PATIENCE = 200 };

typedef struct attempt {
    spg_method method;
    spg_precond precond;
} attempt;

typedef struct search {
    spg_solve_options options;
    spg_operator *A;
    const spg_vector *b;
    double b_norm;
    spg_vector *x;
    spg_vector *trial; /* becomes x if it is the best so far */
    spg_vector *guess; /* NULL if there is none */
    attempt attempts[MOST_ATTEMPTS];
    int32_t count;
    spg_solve_report *report; /* of x */
    spg_status status;        /* the most telling failure so far, and its message */
    char message[256];
} search;

static void add(search *s, spg_method method, spg_precond precond)
{
    s->attempts[s->count++] = (attempt){method, precond};
}

static void list_freely(search *s, const spgi_properties *properties)
{
    const spg_method krylov = spgi_method_for(properties, false);
    const bool whole_diagonal = !spgi_has_defect(properties, SPGI_ZERO_PIVOT);
    const bool large = spgi_pattern_of(s->A->matrix)->nnz > SMALL_NNZ;
    if (large && krylov == SPG_METHOD_CG)
        add(s, SPG_METHOD_CG, SPG_PRECOND_JACOBI);
    else if (large && krylov == SPG_METHOD_MINRES)
        add(s, SPG_METHOD_MINRES, SPG_PRECOND_NONE);
    else if (large && whole_diagonal)
        add(s, SPG_METHOD_BICGSTAB, SPG_PRECOND_ILU0);
    if (krylov == SPG_METHOD_CG)
        add(s, SPG_METHOD_CHOLESKY, SPG_PRECOND_NONE);
    add(s, SPG_METHOD_LU, SPG_PRECOND_NONE);

    /* The rest serve where no factor can be had, and for singular systems that have solutions. */
    if (krylov == SPG_METHOD_CG)
        add(s, SPG_METHOD_CG, SPG_PRECOND_IC0);
    else
        add(s, SPG_METHOD_GMRES, SPG_PRECOND_ILU0);
    add(s, krylov == SPG_METHOD_GMRES ? krylov : SPG_METHOD_MINRES, SPG_PRECOND_NONE);
}

static spg_status list_attempts(search *s)
{
    const spg_method method = s->options.method;
    const spg_precond precond = s->options.precond;
    const bool square = s->A->rows == s->A->cols;
    spgi_properties properties;
    SPGI_TRY(spgi_find_properties(s->A->matrix, &properties));
    SPGI_TRY(spgi_rule_out(&properties, SPGI_NOT_FINITE));
    const spgi_krylov_method *const krylov = spgi_krylov_method_of(method);
    const spgi_factor_class *const direct = spgi_factor_class_of(spgi_direct_kind(method));
    if (method != SPG_METHOD_AUTO && !spgi_is_least_squares(method))
        SPGI_TRY(spgi_check_square(s->A->matrix, spg_method_name(method)));
    if ((krylov && krylov->hermitian) || (direct && direct->hermitian))
        SPGI_TRY(spgi_rule_out(&properties, SPGI_NOT_HERMITIAN));
    if (krylov && krylov->definite)
        SPGI_TRY(spgi_rule_out(&properties, SPGI_NOT_POSITIVE));

    if (!square || spgi_is_least_squares(method) || direct) {
        add(s, square ? method : SPG_METHOD_LSQR, SPG_PRECOND_NONE);
        if (precond > SPG_PRECOND_NONE)
            return SPGI_INVALID("%s takes no preconditioner",
                                spg_method_name(s->attempts[0].method));
    } else if (method == SPG_METHOD_AUTO && precond == SPG_PRECOND_AUTO) {
        list_freely(s, &properties);
    } else if (method == SPG_METHOD_AUTO) {
        add(s, spgi_method_for(&properties, precond != SPG_PRECOND_NONE), precond);
        add(s, s->attempts[0].method == SPG_METHOD_GMRES ? SPG_METHOD_BICGSTAB : SPG_METHOD_GMRES,
            precond);
    } else if (precond != SPG_PRECOND_AUTO) {
        add(s, method, precond);
    } else if (krylov && krylov->hermitian) {
        add(s, method,
            !spgi_has_defect(&properties, SPGI_NOT_POSITIVE) ? SPG_PRECOND_JACOBI
                                                             : SPG_PRECOND_NONE);
    } else {
        add(s, method, SPG_PRECOND_ILU0);
        add(s, method, SPG_PRECOND_NONE);
    }
    return SPG_OK;
}

/* The preconditioner, or for a direct method the factor. */
static spg_status make_inverse(const search *s, attempt chosen, spg_operator **inverse)
{
    if (!spgi_is_direct(chosen.method))
        return spgi_precond_new(chosen.precond, s->A->matrix, inverse);
    const double flop_limit = s->options.method == SPG_METHOD_AUTO ? MOST_UNASKED_FLOPS : 0;
    const spg_factor_options unrefined = {.size = sizeof unrefined};
    spg_factor *factor;
    SPGI_TRY(spgi_factor_new(s->A->matrix, spgi_direct_kind(chosen.method), &unrefined, flop_limit,
                             &factor));
    return spgi_operator_from_factor(factor, inverse);
}

/* A method that a direct one can replace is given up early. */
static int64_t patience_for(const search *s, int32_t index)
{
    const int64_t patience = spgi_max(LEAST_PATIENCE, (int64_t)(2 * sqrt((double)s->A->rows)));
    if (s->status == SPG_ERROR_SINGULAR && s->options.method == SPG_METHOD_AUTO)
        return 4 * patience;
    return index + 1 < s->count && spgi_is_direct(s->attempts[index + 1].method) ? patience : 0;
}

static spg_status try_attempt(search *s, int32_t index)
{
    const attempt chosen = s->attempts[index];
    spg_solve_options options = s->options;
    options.method = chosen.method;
    spg_operator *preconditioner = NULL;
    spg_solver *solver;
    SPGI_TRY(make_inverse(s, chosen, &preconditioner));
    SPGI_TRY(spgi_solver_new(s->A, preconditioner, &options, &solver));
    solver->patience = patience_for(s, index);
    if (s->guess)
        SPGI_TRY(spgi_buffer_copy(&s->guess->data, &s->trial->data));
    spg_solve_report report = {.method = chosen.method,
                               .residual = NAN,
                               .normal_residual = NAN,
                               .precond = chosen.precond};
    const spg_status status = spgi_solver_run(solver, s->b, s->b_norm, s->trial, &report);
    if (status == SPG_OK ||
        (isfinite(report.residual) && !(s->report->residual <= report.residual))) {
        *s->report = report;
        SPGI_TRY(spgi_buffer_copy(&s->trial->data, &s->x->data));
    }
    return status;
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

static spg_status try_all(search *s)
{
    char hint[256] = "";
    for (int32_t i = 0, heaviest = 0; i < s->count; i++) {
        const spg_method method = s->attempts[i].method;
        const spg_status status = SPGI_SCOPED(s->A->object.context, try_attempt(s, i));
        const int32_t weight = weight_of(status, method);
        s->report->attempts = i + 1;
        if (weight == 0 || s->count == 1)
            return status;
        if (spgi_is_direct(method) && weight == 1)
            snprintf(hint, sizeof hint, " (%.200s)", spg_last_error());
        if (weight >= heaviest) {
            heaviest = weight;
            s->status = status;
            snprintf(s->message, sizeof s->message, "%s: %.200s", spg_method_name(method),
                     spg_last_error());
        }
        /* What refining a factor cannot reach is beyond the precision. */
        if (spgi_is_direct(method) && status == SPG_ERROR_NOT_CONVERGED &&
            s->report->residual < 1e-3)
            break;
    }
    return SPGI_FAIL(s->status, "%s%s", s->message, hint);
}

static spg_status solve_with(search *s)
{
    spg_context *const context = s->A->object.context;
    SPGI_TRY(spgi_check_system(s->A, s->b, s->x, &s->b_norm));
    SPGI_TRY(list_attempts(s));
    s->report->method = s->attempts[0].method;
    s->report->precond = s->attempts[0].precond;
    SPGI_TRY(spgi_vector_new(context, s->A->value_type, s->A->cols, &s->trial));
    if (s->options.use_guess) {
        SPGI_TRY(spgi_vector_new(context, s->A->value_type, s->A->cols, &s->guess));
        SPGI_TRY(spgi_buffer_copy(&s->x->data, &s->guess->data));
    }
    return try_all(s);
}

/* A itself if its products are fine as they are, and otherwise a twin that is tuned for them, which
 * leaves the caller's layouts alone. */
static spg_status make_operator(const spg_matrix *A, bool with_adjoint, spg_operator **result)
{
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    spg_tune_info info;
    SPGI_TRY(spg_matrix_get_tune_info(A, SPG_OP_NONE, &info, sizeof info));
    const bool wants_layout = A->by_columns || pattern->nnz >= TUNING_NNZ;
    if (!with_adjoint && (!wants_layout || (info.tuned && !info.stale)))
        return spgi_operator_from_matrix(A, result);
    spg_matrix *twin;
    SPGI_TRY(spgi_matrix_new(pattern, spgi_values_of(A), A->by_columns, &twin));
    spg_status status = wants_layout ? spg_matrix_tune(twin, NULL) : SPG_OK;
    if (status == SPG_OK && with_adjoint)
        status = spgi_make_repeatable(twin, SPG_OP_ADJOINT);
    /* Layouts are a luxury. */
    SPGI_TRY(status == SPG_ERROR_OUT_OF_MEMORY ? spg_matrix_untune(twin) : status);
    return spgi_operator_from_matrix(twin, result);
}

static spg_status solve(const spg_matrix *A, const spg_vector *b, spg_vector *x,
                        const spg_solve_options *options, spg_solve_report *report)
{
    search s = {.b = b, .x = x, .report = report};
    SPGI_TRY(spgi_read_solve_options(options, &s.options));
    const bool least_squares = spgi_is_least_squares(s.options.method) ||
                               spgi_rows(A, SPG_OP_NONE) != spgi_cols(A, SPG_OP_NONE);
    SPGI_TRY(make_operator(A, least_squares, &s.A));
    return solve_with(&s);
}

spg_status spg_solve(const spg_matrix *A, const spg_vector *b, spg_vector *x,
                     const spg_solve_options *options, spg_solve_report *report, size_t size)
{
    SPGI_REQUIRE(A);
    SPGI_TRY(spgi_check_struct_size(report ? size : 0));
    spg_solve_report outcome = {.residual = NAN, .normal_residual = NAN};
    outcome.status = SPGI_SCOPED(A->object.context, solve(A, b, x, options, &outcome));
    if (report)
        spgi_write_struct(report, size, &outcome, sizeof outcome);
    return outcome.status;
}

/* Operators, Jacobi and the Krylov methods. */
#include "support/systems.h"

#include <math.h>

typedef struct problem {
    reference host;
    spg_type type;
    spg_matrix *matrix;
    spg_operator *A;
    number *rhs;
    spg_vector *b;
    spg_vector *x;
    spg_solve_options options;
    spg_solve_report report;
} problem;

static problem make_problem(spg_context *context, reference host, type_pair types)
{
    problem p = {.host = host, .type = types.value = usable(context, types.value)};
    p.matrix = to_device(context, &host, types, SPG_CSR, 0);
    OK(spg_operator_from_matrix(p.matrix, &p.A));
    own(p.A);
    p.rhs = random_numbers(p.type, host.rows);
    p.b = make_vector(context, p.type, host.rows, p.rhs);
    p.x = make_vector(context, p.type, host.cols, repeated(NAN, host.cols));
    OK(spg_solve_options_init(&p.options, sizeof p.options));
    p.options.method = SPG_METHOD_CG;
    p.options.tolerance = epsilon_of(p.type) < 1e-10 ? 1e-10 : 1e-4;
    return p;
}

static spg_status solve(problem *p, const spg_operator *preconditioner)
{
    spg_solver *solver;
    OK(spg_solver_create(p->A, preconditioner, &p->options, &solver));
    return spg_solver_solve(own(solver), p->b, p->x, &p->report, sizeof p->report);
}

static spg_operator *jacobi_of(const problem *p)
{
    spg_operator *jacobi;
    OK(spg_operator_jacobi(p->matrix, &jacobi));
    return own(jacobi);
}

static double true_residual(const problem *p)
{
    return relative_residual(&p->host, SPG_OP_NONE, p->rhs, download(p->x));
}

static void check_solved(const problem *p)
{
    CHECK(p->report.status == SPG_OK && p->report.residual <= p->options.tolerance);
    CHECK(fabs(true_residual(p) - p->report.residual) <= 0.1 * p->options.tolerance);
}

static void for_each_method(spg_context *context, void (*run)(spg_context *, spg_method))
{
    for (spg_method method = SPG_METHOD_CG; method <= SPG_METHOD_LSQR; method++) {
        note("%s", spg_method_name(method));
        run(context, method);
    }
}

/* Real double, and at the device's own width complex single too. */
static int type_count(spg_context *context) { return has_natural_width(context) ? 2 : 1; }

static void unsymmetric_systems_are_solved(spg_context *context)
{
    for (int t = 0; t < type_count(context); t++)
        for (spg_method method = SPG_METHOD_BICGSTAB; method <= SPG_METHOD_GMRES; method++) {
            problem p = make_problem(
                context, dominant_matrix(type_pairs[t].value, sized(300, 70), 12), type_pairs[t]);
            p.options.method = method;
            p.options.restart = 9;
            OK(solve(&p, NULL));
            check_solved(&p);
            const int64_t plain = p.report.iterations;
            OK(solve(&p, operator_of(make_factor(p.matrix, SPG_FACTOR_ILU0, NULL))));
            check_solved(&p);
            CHECK(plain > 9 && p.report.iterations < plain / 2);
        }
}

static void minres_solves_indefinite_systems(spg_context *context)
{
    for (int t = 0; t < type_count(context); t++) {
        const reference A = scaled_laplacian(type_pairs[t].value, 9);
        const problem definite = make_problem(context, A, type_pairs[t]);
        for (int64_t k = 0; k < A.nnz; k++)
            A.values[k] *= k == A.starts[A.rows] - 1 || k == 0 ? -1 : 1;
        problem p = make_problem(context, A, type_pairs[t]);
        p.options.method = SPG_METHOD_AUTO;
        OK(solve(&p, NULL));
        check_solved(&p);
        CHECK(p.report.method == SPG_METHOD_MINRES);
        const int64_t plain = p.report.iterations;
        p.options.method = SPG_METHOD_MINRES;
        OK(solve(&p, jacobi_of(&definite)));
        check_solved(&p);
        CHECK(p.report.iterations < plain / 2);
    }
}

static void lsqr_makes_the_residual_orthogonal(spg_context *context)
{
    const int64_t rows = sized(300, 130);
    const int64_t cols = sized(70, 30);
    for (int t = 0; t < type_count(context); t++) {
        problem p =
            make_problem(context, random_matrix(type_pairs[t].value, rows, cols, 9), type_pairs[t]);
        p.options.method = SPG_METHOD_AUTO;
        OK(solve(&p, NULL));
        number *const r = reference_multiply(&p.host, SPG_OP_NONE, download(p.x), NULL);
        for (int64_t i = 0; i < rows; i++)
            r[i] -= p.rhs[i];
        const double normal = norm_of(reference_multiply(&p.host, SPG_OP_ADJOINT, r, NULL), cols);
        CHECK(normal <=
              p.options.tolerance * norm_of(p.host.values, p.host.nnz) * norm_of(r, rows));
        CHECK(p.report.residual > 0.5 && p.report.normal_residual <= p.options.tolerance);
        CHECK(p.report.iterations < cols);
    }
}

static void an_exact_preconditioner_takes_one_step(spg_context *context)
{
    const reference grid = laplacian(10);
    problem p = make_problem(context, band_of(&grid, -1, 1), type_pairs[0]);
    const spg_operator *const ilu = operator_of(make_factor(p.matrix, SPG_FACTOR_ILU0, NULL));
    for (p.options.method = SPG_METHOD_CG; p.options.method < SPG_METHOD_LSQR; p.options.method++) {
        note("%s", spg_method_name(p.options.method));
        OK(solve(&p, ilu));
        check_solved(&p);
        CHECK(p.report.iterations == 1);
    }
}

static void breakdowns_end_with_a_finite_x(spg_context *context)
{
    problem p = make_problem(context, from_table(2, 2, (double[]){1, 0, 0, 0}), type_pairs[0]);
    for (p.options.method = SPG_METHOD_BICGSTAB; p.options.method < SPG_METHOD_LSQR;
         p.options.method++) {
        note("%s", spg_method_name(p.options.method));
        REFUSED(solve(&p, NULL), SPG_ERROR_NOT_CONVERGED, "stalls");
        CHECK(fabs(p.report.residual / true_residual(&p) - 1) < 1e-3);
    }
}

static void jacobi_speeds_up_cg(spg_context *context)
{
    for (int t = 0; t < type_count(context); t++) {
        problem p = make_problem(
            context, scaled_laplacian(type_pairs[t].value, t ? sized(12, 8) : sized(50, 9)),
            type_pairs[t]);
        OK(solve(&p, NULL));
        check_solved(&p);
        const int64_t plain = p.report.iterations;
        OK(solve(&p, jacobi_of(&p)));
        check_solved(&p);
        CHECK(p.report.iterations > 10 && p.report.iterations < plain / 2);
    }
}

static void an_exact_guess_and_a_zero_b_take_no_iterations_with(spg_context *context,
                                                                spg_method method)
{
    problem p = make_problem(context, laplacian(5), type_pairs[0]);
    p.options.method = method;
    p.x = make_vector(context, p.type, 25, repeated(3, 25));
    p.b = make_vector(context, p.type, 25,
                      reference_multiply(&p.host, SPG_OP_NONE, repeated(3, 25), NULL));
    p.options.use_guess = 1;
    OK(solve(&p, NULL));
    CHECK(p.report.iterations == 0 && p.report.residual == 0);
    CHECK_EQUAL(download(p.x), repeated(3, 25), 25);
    p.b = make_vector(context, p.type, 25, NULL);
    OK(solve(&p, NULL));
    CHECK(p.report.iterations == 0 && p.report.residual == 0);
    CHECK_EQUAL(download(p.x), repeated(0, 25), 25);
}

static void an_exact_guess_and_a_zero_b_take_no_iterations(spg_context *context)
{
    for_each_method(context, an_exact_guess_and_a_zero_b_take_no_iterations_with);
}

static void extreme_right_hand_sides_are_solved_with(spg_context *context, spg_method method)
{
    need_f64(context);
    problem p = make_problem(context, laplacian(6), type_pairs[0]);
    p.options.method = method;
    for (int sign = -1; sign <= 1; sign += 2) {
        p.rhs = repeated(pow(10, 200 * sign), 36);
        p.b = make_vector(context, p.type, 36, p.rhs);
        OK(solve(&p, NULL));
        check_solved(&p);
    }
}

static void extreme_right_hand_sides_are_solved(spg_context *context)
{
    for_each_method(context, extreme_right_hand_sides_are_solved_with);
}

static void failures_name_their_cause(spg_context *context)
{
    problem p = make_problem(context, laplacian(sized(20, 6)), type_pairs[0]);
    p.options.max_iterations = 7;
    REFUSED(solve(&p, NULL), SPG_ERROR_NOT_CONVERGED, "after 7 iterations");
    CHECK(p.report.iterations == 7 && fabs(p.report.residual / true_residual(&p) - 1) < 1e-3);
    p.options.max_iterations = -1;
    p.options.tolerance = 1e-30;
    REFUSED(solve(&p, NULL), SPG_ERROR_NOT_CONVERGED, "stalls");
    p.b = make_vector(context, p.type, p.host.rows, repeated(NAN, p.host.rows));
    REFUSED(solve(&p, NULL), SPG_ERROR_NOT_FINITE, "b holds");

    p = make_problem(context, from_table(2, 2, (double[]){-1, 0, 0, -2}), type_pairs[0]);
    REFUSED(solve(&p, NULL), SPG_ERROR_NOT_POSITIVE_DEFINITE, "not positive definite");
    p = make_problem(context, from_table(2, 2, (double[]){1, NAN, NAN, 2}), type_pairs[0]);
    REFUSED(solve(&p, NULL), SPG_ERROR_NOT_FINITE, "NaN");
    p = make_problem(context, from_table(3, 3, (double[]){1, 0, 0, 0, 0, 1, 0, 1, 0}),
                     type_pairs[0]);
    spg_operator *jacobi = NULL;
    REFUSED(spg_operator_jacobi(p.matrix, &jacobi), SPG_ERROR_SINGULAR, "row 1");
    CHECK(!jacobi);
}

typedef struct forwarder {
    const spg_operator *to;
    int calls;
    int releases;
} forwarder;

static spg_status forward(void *user, spg_op op, const spg_vector *x, spg_vector *y)
{
    forwarder *const self = user;
    self->calls++;
    return spg_operator_apply(self->to, op, x, y);
}

static void count_release(void *user) { ((forwarder *)user)->releases++; }

static void callbacks_serve_as_matrix_and_preconditioner(spg_context *context)
{
    problem p = make_problem(context, scaled_laplacian(SPG_F64, sized(15, 5)), type_pairs[0]);
    forwarder matrix = {.to = p.A};
    forwarder jacobi = {.to = jacobi_of(&p)};
    OK(solve(&p, jacobi.to));
    const int64_t fused = p.report.iterations;

    spg_operator *preconditioner;
    spg_solver *solver;
    OK(spg_operator_from_callback(context, p.type, p.host.rows, p.host.rows, forward, count_release,
                                  &matrix, &p.A));
    OK(spg_operator_from_callback(context, p.type, p.host.rows, p.host.rows, forward, NULL, &jacobi,
                                  &preconditioner));
    OK(spg_solver_create(p.A, own(preconditioner), &p.options, &solver));
    OK(spg_operator_destroy(p.A));
    OK(spg_solver_solve(solver, p.b, p.x, &p.report, sizeof p.report));
    CHECK(matrix.releases == 0);
    OK(spg_solver_destroy(solver));
    check_solved(&p);
    CHECK(matrix.releases == 1 && matrix.calls > fused && jacobi.calls >= fused);
    CHECK(p.report.iterations >= fused - 2 && p.report.iterations <= fused + 2);
}

static int32_t cancel_after_ten(void *user, int64_t iteration, double residual)
{
    *(double *)user = residual;
    return iteration >= 10;
}

static void progress_can_cancel_with(spg_context *context, spg_method method)
{
    problem p = make_problem(context, laplacian(sized(30, 12)), type_pairs[0]);
    p.options.method = method;
    double estimate = 0;
    p.options.progress = cancel_after_ten;
    p.options.progress_user = &estimate;
    REFUSED(solve(&p, NULL), SPG_ERROR_CANCELLED, "cancelled");
    CHECK(p.report.iterations >= 10 && p.report.iterations < 20);
    CHECK(fabs(estimate / true_residual(&p) - 1) < 1e-3);
}

static void progress_can_cancel(spg_context *context)
{
    for_each_method(context, progress_can_cancel_with);
}

typedef struct watcher {
    const problem *p;
    int64_t calls;
    double worst; /* of the estimates, against the residual of x */
} watcher;

static int32_t watch_iterate(void *user, int64_t iteration, double residual)
{
    watcher *const w = user;
    if (iteration == ++w->calls && residual > 1e-3)
        w->worst = fmax(w->worst, fabs(residual / true_residual(w->p) - 1));
    return 0;
}

static void every_iterate_can_be_watched_with(spg_context *context, spg_method method)
{
    problem p = make_problem(context, laplacian(sized(12, 4)), type_pairs[0]);
    watcher w = {&p, 0, -1};
    p.options.method = method;
    p.options.every_iteration = 1;
    p.options.progress = watch_iterate;
    p.options.progress_user = &w;
    OK(solve(&p, NULL));
    check_solved(&p);
    CHECK(w.calls == p.report.iterations && w.worst >= 0);
    CHECK(w.worst < 1e-2 || method == SPG_METHOD_GMRES || method == SPG_METHOD_FGMRES ||
          method == SPG_METHOD_LSQR);
}

static void every_iterate_can_be_watched(spg_context *context)
{
    for_each_method(context, every_iterate_can_be_watched_with);
}

static void solving_again_allocates_nothing_and_repeats_with(spg_context *context,
                                                             spg_method method)
{
    context = with_pool(context);
    problem p = make_problem(context, laplacian(sized(20, 4)), type_pairs[0]);
    p.options.method = method;
    spg_solver *solver;
    if (method == SPG_METHOD_LSQR) {
        const spg_tune_options adjoint = {sizeof adjoint, .op = SPG_OP_ADJOINT};
        OK(spg_matrix_tune(p.matrix, &adjoint));
    }
    OK(spg_solver_create(p.A, method == SPG_METHOD_LSQR ? NULL : jacobi_of(&p), &p.options,
                         &solver));
    /* The first product makes a plan, which may keep a block that the first solve had pooled. */
    OK(spg_operator_apply(p.A, SPG_OP_NONE, p.b, p.x));
    OK(spg_operator_apply(p.A, SPG_OP_ADJOINT, p.b, p.x));
    OK(spg_solver_solve(own(solver), p.b, p.x, NULL, 0));
    const number *const first = download(p.x);
    const int64_t allocations = info_of(context).allocations;
    OK(spg_solver_solve(solver, p.b, p.x, NULL, 0));
    CHECK(info_of(context).allocations == allocations);
    CHECK_EQUAL(download(p.x), first, p.host.rows);
}

static void solving_again_allocates_nothing_and_repeats(spg_context *context)
{
    for_each_method(context, solving_again_allocates_nothing_and_repeats_with);
}

const test_case test_cases[] = {
    CASE(unsymmetric_systems_are_solved, BOTH_SHAPES),
    CASE(minres_solves_indefinite_systems, 0),
    CASE(lsqr_makes_the_residual_orthogonal, 0),
    CASE(an_exact_preconditioner_takes_one_step, 0),
    CASE(breakdowns_end_with_a_finite_x, 0),
    CASE(jacobi_speeds_up_cg, BOTH_SHAPES),
    CASE(an_exact_guess_and_a_zero_b_take_no_iterations, 0),
    CASE(extreme_right_hand_sides_are_solved, 0),
    CASE(failures_name_their_cause, 0),
    CASE(callbacks_serve_as_matrix_and_preconditioner, BOTH_SHAPES),
    CASE(progress_can_cancel, 0),
    CASE(every_iterate_can_be_watched, 0),
    CASE(solving_again_allocates_nothing_and_repeats, 0),
    {0},
};

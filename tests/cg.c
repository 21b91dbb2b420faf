/* Operators, Jacobi and conjugate gradients. */
#include "support/reference.h"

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
    p.x = make_vector(context, p.type, host.rows, repeated(NAN, host.rows));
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
    const number *const product = reference_multiply(&p->host, SPG_OP_NONE, download(p->x), NULL);
    double error = 0;
    double size = 0;
    for (int64_t i = 0; i < p->host.rows; i++) {
        error = hypot(error, cabs(p->rhs[i] - product[i]));
        size = hypot(size, cabs(p->rhs[i]));
    }
    return error / size;
}

static void check_solved(const problem *p)
{
    CHECK(p->report.status == SPG_OK && p->report.residual <= p->options.tolerance);
    CHECK(fabs(true_residual(p) - p->report.residual) <= 0.1 * p->options.tolerance);
}

/* D·L·Dᴴ for a diagonal D of uneven sizes, and of uneven phases if the type is complex. */
static reference scaled_laplacian(spg_type type, int64_t side)
{
    const reference A = laplacian(side);
    number *const scales = allocate(A.rows, sizeof *scales);
    for (int64_t i = 0; i < A.rows; i++)
        scales[i] = (double)(1 << random_below(4)) * (is_complex(type) && i % 3 == 0 ? I : 1);
    for (int64_t i = 0; i < A.rows; i++)
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            A.values[k] *= scales[i] * conj(scales[A.indices[k]]);
    return A;
}

static void jacobi_speeds_up_cg(spg_context *context)
{
    for (int t = 0; t < (has_natural_width(context) ? 2 : 1); t++) {
        problem p = make_problem(context, scaled_laplacian(type_pairs[t].value, t ? 12 : 50),
                                 type_pairs[t]);
        OK(solve(&p, NULL));
        check_solved(&p);
        const int64_t plain = p.report.iterations;
        OK(solve(&p, jacobi_of(&p)));
        check_solved(&p);
        CHECK(p.report.iterations > 10 && p.report.iterations < plain / 2);
    }
}

static void an_exact_guess_and_a_zero_b_take_no_iterations(spg_context *context)
{
    problem p = make_problem(context, laplacian(5), type_pairs[0]);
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

static void extreme_right_hand_sides_are_solved(spg_context *context)
{
    need_f64(context);
    problem p = make_problem(context, laplacian(6), type_pairs[0]);
    for (int sign = -1; sign <= 1; sign += 2) {
        p.rhs = repeated(pow(10, 200 * sign), 36);
        p.b = make_vector(context, p.type, 36, p.rhs);
        OK(solve(&p, NULL));
        check_solved(&p);
    }
}

static void failures_name_their_cause(spg_context *context)
{
    problem p = make_problem(context, laplacian(20), type_pairs[0]);
    p.options.max_iterations = 7;
    REFUSED(solve(&p, NULL), SPG_ERROR_NOT_CONVERGED, "after 7 iterations");
    CHECK(p.report.iterations == 7 && fabs(p.report.residual / true_residual(&p) - 1) < 1e-3);
    p.options.max_iterations = -1;
    p.options.tolerance = 1e-30;
    REFUSED(solve(&p, NULL), SPG_ERROR_NOT_CONVERGED, "stalls");
    p.b = make_vector(context, p.type, 400, repeated(NAN, 400));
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
    problem p = make_problem(context, scaled_laplacian(SPG_F64, 15), type_pairs[0]);
    forwarder matrix = {.to = p.A};
    forwarder jacobi = {.to = jacobi_of(&p)};
    OK(solve(&p, jacobi.to));
    const int64_t fused = p.report.iterations;

    spg_operator *preconditioner;
    spg_solver *solver;
    OK(spg_operator_from_callback(context, p.type, 225, 225, forward, count_release, &matrix,
                                  &p.A));
    OK(spg_operator_from_callback(context, p.type, 225, 225, forward, NULL, &jacobi,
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

static void progress_can_cancel(spg_context *context)
{
    problem p = make_problem(context, laplacian(30), type_pairs[0]);
    double estimate = 0;
    p.options.progress = cancel_after_ten;
    p.options.progress_user = &estimate;
    REFUSED(solve(&p, NULL), SPG_ERROR_CANCELLED, "cancelled");
    CHECK(p.report.iterations >= 10 && p.report.iterations < 20);
    CHECK(fabs(estimate / true_residual(&p) - 1) < 1e-3);
}

static void solving_again_allocates_nothing_and_repeats(spg_context *context)
{
    problem p = make_problem(context, laplacian(20), type_pairs[0]);
    spg_solver *solver;
    OK(spg_solver_create(p.A, jacobi_of(&p), &p.options, &solver));
    OK(spg_solver_solve(own(solver), p.b, p.x, NULL, 0));
    const number *const first = download(p.x);
    const int64_t allocations = info_of(context).allocations;
    OK(spg_solver_solve(solver, p.b, p.x, NULL, 0));
    CHECK(info_of(context).allocations == allocations);
    CHECK_EQUAL(download(p.x), first, 400);
}

const test_case test_cases[] = {
    CASE(jacobi_speeds_up_cg, BOTH_SHAPES),
    CASE(an_exact_guess_and_a_zero_b_take_no_iterations, 0),
    CASE(extreme_right_hand_sides_are_solved, 0),
    CASE(failures_name_their_cause, 0),
    CASE(callbacks_serve_as_matrix_and_preconditioner, 0),
    CASE(progress_can_cancel, 0),
    CASE(solving_again_allocates_nothing_and_repeats, 0),
    {0},
};

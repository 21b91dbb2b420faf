/* sparsegpu solve */
#include "command.h"

#include <inttypes.h>

enum { PRECONDITIONER_AUTO, PRECONDITIONER_NONE, PRECONDITIONER_JACOBI };

static int32_t show_iteration(void *user, int64_t iteration, double residual)
{
    (void)user;
    show_progress("iteration %" PRId64 ", residual %.2e", iteration, residual);
    return 0;
}

static spg_solve_options read_options(void)
{
    spg_solve_options options;
    check(spg_solve_options_init(&options, sizeof options));
    options.tolerance = option_real("--tol", options.tolerance, 0);
    options.max_iterations = option_integer("--max-iterations", options.max_iterations, 0);
    options.progress = show_iteration;
    return options;
}

static spg_vector *times_ones(spg_context *context, const spg_matrix *A,
                              const spg_matrix_info *info)
{
    spg_vector *ones;
    spg_vector *b;
    check(spg_vector_create(context, info->value_type, info->cols, NULL, &ones));
    check(spg_vector_create(context, info->value_type, info->rows, NULL, &b));
    check(spg_fill(spg_scalar_real(1), ones));
    check(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), A, ones, spg_scalar_real(0), b));
    spg_vector_destroy(ones);
    return b;
}

static spg_solver *make_solver(spg_matrix *A, bool with_jacobi, const spg_solve_options *options)
{
    spg_operator *system;
    spg_operator *jacobi = NULL;
    spg_solver *solver;
    check(spg_matrix_tune(A, NULL));
    check(spg_operator_from_matrix(A, &system));
    if (with_jacobi)
        check(spg_operator_jacobi(A, &jacobi));
    check(spg_solver_create(system, jacobi, options, &solver));
    spg_operator_destroy(system);
    spg_operator_destroy(jacobi);
    return solver;
}

static void run(void)
{
    const spg_solve_options options = read_options();
    spg_market_info left;
    spg_market_info right = {0};
    spg_market *const left_file = open_market(operand(0), &left);
    spg_market *const right_file = operand(1) ? open_market(operand(1), &right) : NULL;
    if (right_file && (right.rows != left.rows || right.cols != 1))
        fail("%s is %" PRId64 " x %" PRId64 ", where %" PRId64 " x 1 is needed", operand(1),
             right.rows, right.cols, left.rows);

    const spg_type type =
        value_type(left.field == SPG_FIELD_COMPLEX || right.field == SPG_FIELD_COMPLEX);
    spg_context *const context = open_context();
    spg_matrix_info info;
    spg_matrix *const A = read_matrix(left_file, context, type, &info);
    spg_vector *const b =
        right_file ? read_dense(right_file, context, type) : times_ones(context, A, &info);
    spg_vector *x;
    check(spg_vector_create(context, type, info.cols, NULL, &x));

    const bool with_jacobi = option_choice("--precond") != PRECONDITIONER_NONE;
    const double start = seconds_now();
    spg_solver *const solver = make_solver(A, with_jacobi, &options);
    spg_solve_report report;
    check(spg_solver_solve(solver, b, x, &report, sizeof report));
    const double seconds = seconds_now() - start;
    check(spg_dense_save(x, option_text("-o")));

    report_device(context);
    report_matrix(&info);
    report_text("method", "cg");
    report_text("precond", with_jacobi ? "jacobi" : "none");
    report_integer("iterations", report.iterations);
    report_real("residual", report.residual);
    report_real("seconds", seconds);
    report_end();
    spg_solver_destroy(solver);
    spg_vector_destroy(x);
    spg_vector_destroy(b);
    spg_matrix_destroy(A);
    spg_context_destroy(context);
}

static const option options[] = {
    {"--method", "auto|cg", "how to solve (default auto)"},
    {"--precond", "auto|none|jacobi", "the preconditioner (default auto)"},
    {"--tol", "NUMBER", "the relative residual to reach (default 1e-8)"},
    {"--max-iterations", "N", "give up after this many (default: ten times the rows)"},
    {0},
};

const subcommand solve_command = {.name = "solve",
                                  .operands = "A.mtx [b.mtx]",
                                  .summary = "Solve A x = b; without b.mtx, b is A times ones",
                                  .least_operands = 1,
                                  .most_operands = 2,
                                  .writes_output = true,
                                  .options = options,
                                  .run = run};

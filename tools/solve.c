/* sparsegpu solve */
#include "command.h"

#include <inttypes.h>
#include <math.h>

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
    options.method = (spg_method)option_choice("--method");
    options.precond = (spg_precond)option_choice("--precond");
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

    const double start = seconds_now();
    spg_solve_report report;
    check(spg_solve(A, b, x, &options, &report, sizeof report));
    const double seconds = seconds_now() - start;
    check(spg_dense_save(x, option_text("-o")));

    report_device(context);
    report_matrix(&info);
    report_text("method", spg_method_name(report.method));
    report_text("precond", spg_precond_name(report.precond));
    report_integer("attempts", report.attempts);
    report_integer("iterations", report.iterations);
    report_real("residual", report.residual);
    if (!isnan(report.normal_residual))
        report_real("normal_residual", report.normal_residual);
    report_real("seconds", seconds);
    report_end();
    spg_vector_destroy(x);
    spg_vector_destroy(b);
    spg_matrix_destroy(A);
    spg_context_destroy(context);
}

/* Choices are in the order of their enumerators. */
static const option options[] = {
    {"--method", "auto|cg|bicgstab|gmres|minres|lsqr|cholesky|lu", "how to solve (default auto)"},
    {"--precond", "auto|none|jacobi|ic0|ilu0", "the preconditioner (default auto)"},
    {"--tol", "NUMBER", "the relative residual to reach (default 1e-8)"},
    {"--max-iterations", "N", "give up after this many (default: ten times the longer side)"},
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

/* Solving in one call. */
#include "support/systems.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static spg_solve_options default_options(void)
{
    spg_solve_options options;
    OK(spg_solve_options_init(&options, sizeof options));
    return options;
}

typedef struct outcome {
    spg_solve_report report;
    number *x;
    double residual; /* by the reference */
} outcome;

/* A NULL `b` stands for A·ones. */
static outcome solve(spg_context *context, const spg_matrix *matrix, const number *b,
                     const spg_solve_options *options)
{
    spg_matrix_info info;
    OK(spg_matrix_get_info(matrix, &info, sizeof info));
    const reference A = from_device(matrix);
    if (!b)
        b = reference_multiply(&A, SPG_OP_NONE, repeated(1, A.cols), NULL);
    spg_vector *const x = make_vector(context, info.value_type, A.cols, repeated(NAN, A.cols));
    outcome result;
    const spg_status status = spg_solve(matrix, make_vector(context, info.value_type, A.rows, b), x,
                                        options, &result.report, sizeof result.report);
    CHECK(status == result.report.status);
    result.x = download(x);
    result.residual = relative_residual(&A, SPG_OP_NONE, b, result.x);
    return result;
}

static void real_matrices_are_solved_with_no_options(spg_context *context)
{
    need_suitesparse();
    need_f64(context);
    char *cursor = read_file(data_path("matrices/EXPECTED.tsv"));
    char *fields[9];
    int solved = 0;
    next_row(&cursor, fields, COUNT(fields));
    while (next_row(&cursor, fields, COUNT(fields)) == COUNT(fields)) {
        if (strcmp(fields[6], "graph") == 0)
            continue;
        note("%s", fields[0]);
        spg_matrix *A;
        OK(spg_matrix_load(context, data_path(format_text("matrices/%s.mtx.gz", fields[0])),
                           SPG_AUTO, SPG_AUTO, &A));
        const outcome result = solve(context, own(A), NULL, NULL);
        printf("# %s: %s, %s, attempt %d, %d iterations, residual %.1e\n", fields[0],
               spg_method_name(result.report.method), spg_precond_name(result.report.precond),
               result.report.attempts, (int)result.report.iterations, result.residual);
        OK(result.report.status);
        CHECK(result.residual <= 1e-8);
        solved++;
    }
    CHECK(solved > 0);
}

static spg_matrix *upload(spg_context *context, reference A)
{
    return to_device(context, &A, type_pairs[0], SPG_CSR, 0);
}

static void every_named_choice_is_used(spg_context *context)
{
    need_suitesparse();
    need_f64(context);
    const spg_matrix *const A = upload(context, laplacian(sized(12, 4)));
    spg_solve_options options = default_options();
    for (options.method = SPG_METHOD_CG; options.method <= SPG_METHOD_LU; options.method++)
        for (options.precond = SPG_PRECOND_NONE; options.precond <= SPG_PRECOND_ILU0;
             options.precond++) {
            note("%s, %s", spg_method_name(options.method), spg_precond_name(options.precond));
            const outcome result = solve(context, A, NULL, &options);
            if (options.method >= SPG_METHOD_LSQR && options.precond != SPG_PRECOND_NONE) {
                REFUSED(result.report.status, SPG_ERROR_INVALID_ARGUMENT, "no preconditioner");
                continue;
            }
            OK(result.report.status);
            CHECK(result.residual <= 1e-8 && result.report.attempts == 1);
            CHECK(result.report.method == options.method &&
                  result.report.precond == options.precond);
        }
}

static void a_method_that_fails_is_replaced(spg_context *context)
{
    need_suitesparse();
    need_f64(context);
    need_full_size();
    const spg_matrix *const large = upload(context, laplacian(110));
    spg_solve_options options = default_options();
    outcome result = solve(context, large, NULL, &options);
    CHECK(result.residual <= 1e-8 && result.report.method == SPG_METHOD_CG);
    options.max_iterations = 3;
    result = solve(context, large, NULL, &options);
    CHECK(result.residual <= 1e-8 && result.report.method == SPG_METHOD_CHOLESKY);
    CHECK(result.report.attempts == 2);
    result = solve(context, table_matrix(context, 2, 2, (double[]){1, 2, 2, 1}), NULL, NULL);
    CHECK(result.residual <= 1e-8 && result.report.method == SPG_METHOD_LU);
}

static void a_ruinous_lu_is_left_out(spg_context *context)
{
    need_full_size();
    need_suitesparse();
    need_f64(context);
    spg_solve_options options = default_options();
    options.max_iterations = 1;
    const outcome result =
        solve(context, upload(context, dominant_matrix(SPG_F64, 20000, 16)), NULL, &options);
    REFUSED(result.report.status, SPG_ERROR_NOT_CONVERGED, "only if named");
    CHECK(result.report.attempts == 4 && result.residual < 1);
}

static void singular_systems_succeed_only_with_a_solution(spg_context *context)
{
    need_suitesparse();
    need_f64(context);
    const double tables[][4] = {{1, 1, 1, 1}, {1, 2, 3, 6}};
    for (int i = 0; i < COUNT(tables); i++) {
        const spg_matrix *const A = table_matrix(context, 2, 2, tables[i]);
        outcome result = solve(context, A, NULL, NULL);
        CHECK(result.report.status == SPG_OK && result.residual <= 1e-8);
        result = solve(context, A, (number[]){1, 0}, NULL);
        REFUSED(result.report.status, SPG_ERROR_SINGULAR, "row ");
        CHECK(result.residual <= 1 && fabs(result.report.residual - result.residual) < 1e-8);
    }
}

static void rectangular_systems_get_least_squares(spg_context *context)
{
    need_f64(context);
    outcome result = solve(context, table_matrix(context, 3, 2, (double[]){1, 0, 1, 1, 1, 2}),
                           (number[]){6, 0, 0}, NULL);
    OK(result.report.status);
    CHECK(result.report.method == SPG_METHOD_LSQR && result.report.normal_residual <= 1e-8);
    CHECK_CLOSE(result.x, ((number[]){5, -3}), 2, NULL, 1e-12);
    result = solve(context, table_matrix(context, 1, 2, (double[]){3, 4}), (number[]){25}, NULL);
    CHECK_CLOSE(result.x, ((number[]){3, 4}), 2, NULL, 1e-12);
}

static void failures_name_their_cause(spg_context *context)
{
    need_f64(context);
    const spg_matrix *const A = table_matrix(context, 2, 2, (double[]){1, 2, 3, 4});
    REFUSED(solve(context, A, (number[]){1, NAN}, NULL).report.status, SPG_ERROR_NOT_FINITE,
            "row 1: b");
    REFUSED(solve(context, table_matrix(context, 2, 2, (double[]){1, 0, NAN, 1}), (number[]){1, 1},
                  NULL)
                .report.status,
            SPG_ERROR_NOT_FINITE, "row 1");
    spg_solve_options options = default_options();
    options.method = SPG_METHOD_CG;
    REFUSED(solve(context, A, NULL, &options).report.status, SPG_ERROR_NOT_POSITIVE_DEFINITE,
            "not symmetric");
    options.method = SPG_METHOD_AUTO;
    options.tolerance = 1e-30;
    const outcome result =
        solve(context, upload(context, laplacian(8)), random_numbers(SPG_F64, 64), &options);
    REFUSED(result.report.status, SPG_ERROR_NOT_CONVERGED, "stalls");
    CHECK(result.residual < 1e-13);
}

const test_case test_cases[] = {
    CASE(real_matrices_are_solved_with_no_options, 0),
    CASE(every_named_choice_is_used, 0),
    CASE(a_method_that_fails_is_replaced, 0),
    CASE(a_ruinous_lu_is_left_out, 0),
    CASE(singular_systems_succeed_only_with_a_solution, 0),
    CASE(rectangular_systems_get_least_squares, 0),
    CASE(failures_name_their_cause, 0),
    {0},
};

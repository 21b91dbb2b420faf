/* Least squares with columns of any scale, and the solution of least norm. */
#include "support/solving.h"

#include <math.h>

static void uneven_columns_are_fitted(spg_context *context)
{
    const reference host = from_table(3, 2, (double[]){1, 1e9, 1, 2e9, 1, 3e9});
    const spg_solve_options options = lenient_options(SPG_METHOD_AUTO, SPG_PRECOND_AUTO);
    const number b[] = {3, 2, 1};
    const double sizes[] = {4, 1e-9};
    const spg_type types[] = {usable(context, SPG_F64), SPG_F32};
    for (int t = 0; t < COUNT(types); t++) {
        const double tolerance = types[t] == SPG_F64 ? 1e-7 : 1e-5;
        spg_matrix *const A = upload_as(context, host, types[t]);
        const outcome result = solve(context, A, b, types[t] == SPG_F64 ? NULL : &options);
        OK(result.report.status);
        CHECK_CLOSE(result.x, ((number[]){4, -1e-9}), 2, sizes, tolerance);

        spg_solve_options loose = default_options();
        loose.tolerance = tolerance / 10;
        spg_solver *solver;
        spg_vector *const x = make_vector(context, types[t], 2, NULL);
        OK(spg_solver_create(matrix_free(context, A), NULL, &loose, &solver));
        OK(spg_solver_solve(own(solver), make_vector(context, types[t], 3, b), x, NULL, 0));
        CHECK_CLOSE(download(x), ((number[]){4, -1e-9}), 2, sizes, tolerance);
    }
}

/* Columns of 1, and of the times by each of `factors`. */
static reference unix_times(int64_t rows, double step, int64_t cols, const double *factors)
{
    double *const table = allocate(rows * cols, sizeof *table);
    for (int64_t i = 0; i < rows; i++)
        for (int64_t j = 0; j < cols; j++)
            table[i * cols + j] = j == 0 ? 1 : factors[j - 1] * (1.7e9 + step * (double)i);
    return from_table(rows, cols, table);
}

/* The wobble 1, −1, −1, 1 is orthogonal to every line. */
static number *line_with(int64_t rows, double wobble)
{
    number *const b = allocate(rows, sizeof *b);
    for (int64_t i = 0; i < rows; i++)
        b[i] = (double)i + (i % 4 % 3 == 0 ? wobble : -wobble);
    return b;
}

static void a_line_is_fitted_to_unix_times(spg_context *context)
{
    need_f64(context);
    const double steps[] = {86400, 60, 1, 0.125};
    const int64_t rows = sized(300, 100);
    const spg_solve_options options = lenient_options(SPG_METHOD_AUTO, SPG_PRECOND_AUTO);
    for (int i = 0; i < sized(COUNT(steps), 1); i++)
        for (int wobble = 0; wobble <= 1; wobble++) {
            note("a step of %g, a wobble of %d", steps[i], wobble);
            const outcome result =
                solve(context, upload(context, unix_times(rows, steps[i], 2, (double[]){1})),
                      line_with(rows, wobble), i == 0 ? NULL : &options);
            OK(result.report.status);
            CHECK(cabs(result.x[1] * steps[i] - 1) < 1e-6);
            CHECK(cabs(result.x[0] * steps[i] / -1.7e9 - 1) < 1e-6);
        }
}

/* Copies of a column share its coefficient in proportion to their sizes. */
static void dependent_columns_get_the_least_norm(spg_context *context)
{
    need_f64(context);
    const double factors[][3] = {{1, 2, 0}, {1, 0x1p-20, -3}, {0x1p-70, 0x1p-69, 0x1p-100}};
    for (int i = 0; i < COUNT(factors); i++) {
        note("factors %d", i);
        const double *const f = factors[i];
        const double slope = 1 / (86400 * (f[0] * f[0] + f[1] * f[1] + f[2] * f[2]));
        const outcome result =
            solve(context, upload(context, unix_times(20, 86400, 4, f)), line_with(20, 1), NULL);
        OK(result.report.status);
        CHECK(cabs(result.x[0] * 86400 / -1.7e9 - 1) < 1e-6);
        CHECK(relative_error(result.x + 1, (number[]){slope * f[0], slope * f[1], slope * f[2]},
                             3) < 1e-6);
    }
}

/* An x of the form Aᴴy is the solution of least norm. */
static void wide_systems_get_the_least_norm(spg_context *context)
{
    need_f64(context);
    const outcome small =
        solve(context, table_matrix(context, 2, 3, (double[]){1e12, 1, 0, 0, 1, 2}),
              (number[]){1e12, 5}, NULL);
    OK(small.report.status);
    CHECK_CLOSE(small.x, ((number[]){1, 1, 2}), 3, NULL, 1e-7);
    for (int seed = 0; seed < sized(80, 2); seed++) {
        note("seed %d", seed);
        seed_random((uint64_t)seed);
        const int i = seed % 2;
        const spg_type type = i == 0 ? SPG_C64 : SPG_F64;
        const reference A = random_matrix(type, 8, i == 0 ? 12 : 90, i == 0 ? 12 : 90);
        double *const scales = allocate(A.cols, sizeof *scales);
        for (int64_t j = 0; j < A.cols; j++)
            scales[j] = j % 6 == 0 ? 0x1p-30 : j % 6 == 1 ? 8 : 1;
        scale_matrix(&A, NULL, scales);
        const number *const x =
            reference_multiply(&A, SPG_OP_ADJOINT, random_numbers(type, A.rows), NULL);
        const outcome result = solve(
            context, to_device(context, &A, (type_pair){type, i ? SPG_I32 : SPG_I64}, SPG_CSR, 0),
            reference_multiply(&A, SPG_OP_NONE, x, NULL), NULL);
        OK(result.report.status);
        CHECK(relative_error(result.x, x, A.cols) < 1e-5);
    }
}

/* x₀ + x₁ = 1 is enforced by a weight, and the light rows decide x₀ − x₁. */
static void a_heavy_row_hides_no_other(spg_context *context)
{
    need_f64(context);
    const spg_solve_options options = lenient_options(SPG_METHOD_AUTO, SPG_PRECOND_AUTO);
    for (int power = 4; power <= 28; power += 4) {
        note("a weight of 1e%d", power);
        const double weight = pow(10, power);
        const outcome result =
            solve(context, table_matrix(context, 3, 2, (double[]){weight, weight, 1, 0, 0, 1}),
                  (number[]){weight, 3, 1}, &options);
        CHECK(result.report.status == SPG_OK || power > 4);
        if (result.report.status == SPG_OK)
            CHECK_CLOSE(result.x, ((number[]){1.5, -0.5}), 2, NULL, 1e-6);
    }
}

const test_case test_cases[] = {
    CASE(uneven_columns_are_fitted, 0),
    CASE(a_line_is_fitted_to_unix_times, BOTH_SHAPES),
    CASE(dependent_columns_get_the_least_norm, 0),
    CASE(wide_systems_get_the_least_norm, 0),
    CASE(a_heavy_row_hides_no_other, 0),
    {0},
};

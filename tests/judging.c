/* No wrong solution passes, and no right one is refused. */
#include "support/solving.h"

#include <math.h>

static reference tridiagonal(int64_t n)
{
    reference A = with_room(n, n, 3 * n);
    for (int64_t i = 0; i < n; i++) {
        for (int64_t j = i - (i > 0); j <= i + 1 && j < n; j++) {
            A.indices[A.nnz] = j;
            A.values[A.nnz++] = i == j ? 2 : -1;
        }
        A.starts[i + 1] = A.nnz;
    }
    return A;
}

/* x falls from 1 to 0 in a straight line. */
static spg_matrix *pinned_string(spg_context *context, int64_t n, number **b)
{
    const reference A = tridiagonal(n);
    *b = repeated(0, n);
    A.values[0] = (*b)[0] = 1e30;
    return upload(context, A);
}

static void a_penalty_row_hides_no_other(spg_context *context)
{
    need_suitesparse();
    need_f64(context);
    number *b;
    int64_t n = sized(17000, 10);
    spg_matrix *A = pinned_string(context, n, &b);
    outcome result = solve(context, A, b, NULL);
    CHECK(result.report.status == SPG_OK && cabs(result.x[n / 2] - 0.5) < 1e-6);

    n = 10;
    A = pinned_string(context, n, &b);
    spg_solve_options options = default_options();
    for (options.method = SPG_METHOD_CG; options.method <= SPG_METHOD_LU; options.method++) {
        note("%s", spg_method_name(options.method));
        result = solve(context, A, b, &options);
        CHECK(result.report.status == SPG_OK && cabs(result.x[n / 2] - 0.5) < 1e-6);
    }
    spg_operator *system;
    spg_operator *jacobi;
    spg_solver *solver;
    spg_vector *const x = make_vector(context, SPG_F64, n, NULL);
    OK(spg_operator_from_matrix(A, &system));
    OK(spg_operator_jacobi(A, &jacobi));
    OK(spg_solver_create(own(system), own(jacobi), NULL, &solver));
    OK(spg_solver_solve(own(solver), make_vector(context, SPG_F64, n, b), x, NULL, 0));
    CHECK(cabs(download(x)[n / 2] - 0.5) < 1e-6);
}

/* The rounding of a long double is about a thousandth of a double's. */
static double precise_residual(const reference *A, const number *b, const number *x)
{
    double norm = 0;
    for (int64_t i = 0; i < A->rows; i++) {
        long double complex r = b[i];
        for (int64_t k = A->starts[i]; k < A->starts[i + 1]; k++)
            r -= (long double complex)A->values[k] * x[A->indices[k]];
        norm = hypot(norm, (double)cabsl(r));
    }
    return norm / norm_of(b, A->rows);
}

static void a_residual_lost_in_rounding_is_no_success(spg_context *context)
{
    const spg_type types[] = {usable(context, SPG_F64), SPG_F32};
    for (int t = 0; t < COUNT(types); t++) {
        const double gap = types[t] == SPG_F64 ? 7e-16 : 3.75e-7;
        const spg_matrix *const A = upload_as(
            context, from_table(2, 2, (double[]){-0.7, 0.1, 0.7 + gap, -0.1 - gap}), types[t]);
        const reference stored = from_device(A);
        const spg_solve_options options = lenient_options(SPG_METHOD_AUTO, SPG_PRECOND_AUTO);
        const outcome result = solve(context, A, repeated(1, 2), &options);
        const double truth = precise_residual(&stored, repeated(1, 2), result.x);
        CHECK(result.report.status != SPG_OK && !result.report.at_precision_limit);
        CHECK(result.report.residual > 0 && fabs(result.report.residual - truth) < 1e-4);
    }
}

static number *rounded(spg_type type, const number *values, int64_t count)
{
    return unpack_values(type, count, pack_values(type, count, values));
}

/* Some rows are short, and some long enough for a whole group. */
static int64_t fill_mixed(int64_t row, int64_t cols, int64_t *columns)
{
    const int64_t count = row % 131 < 2 ? cols : 3;
    for (int64_t k = 0; k < count; k++)
        columns[k] = (row + k) % cols;
    return count;
}

/* b is A·x rounded, so plain arithmetic would report nothing but its own errors. */
static void check_residual(spg_context *context, type_pair types, spg_format format)
{
    const int64_t n = 270;
    seed_random(1);
    const reference host = generate(types.value, n, n, n, fill_mixed);
    number *x = random_numbers(types.value, n);
    for (int64_t k = 0; k < host.nnz; k++)
        host.values[k] /= 3;
    for (int64_t i = 0; i < n; i++)
        x[i] /= 7;
    x = rounded(types.value, x, n);
    const spg_matrix *const A = to_device(context, &host, types, format, format == SPG_CSC);
    const reference stored = from_device(A);
    const number *const b =
        rounded(types.value, reference_multiply(&stored, SPG_OP_NONE, x, NULL), n);
    const spg_solve_options options = {sizeof options, SPG_METHOD_GMRES, .use_guess = 1,
                                       .restart = 1};
    spg_operator *system;
    spg_solver *solver;
    OK(spg_operator_from_matrix(A, &system));
    OK(spg_solver_create(own(system), NULL, &options, &solver));
    own(solver);
    spg_solve_report reports[2];
    for (int i = 0; i < COUNT(reports); i++)
        REFUSED(spg_solver_solve(solver, make_vector(context, types.value, n, b),
                                 make_vector(context, types.value, n, x), &reports[i],
                                 sizeof *reports),
                SPG_ERROR_NOT_CONVERGED, "after 0 iterations");
    CHECK(fabs(reports[0].residual / precise_residual(&stored, b, x) - 1) < 0.01);
    CHECK(reports[0].backward_error > 0 && reports[0].backward_error < epsilon_of(types.value));
    CHECK(reports[0].residual == reports[1].residual);
}

static void the_residual_is_compensated(spg_context *context)
{
    for (int t = 0; t < (has_natural_width(context) ? sized(COUNT(type_pairs), 2) : 2); t++) {
        const type_pair types = {usable(context, type_pairs[t].value), type_pairs[t].index};
        note("%s", spg_type_name(types.value));
        check_residual(context, types, SPG_CSR);
        if (t == 0)
            check_residual(context, types, SPG_CSC);
    }
}

/* Diffusion with a coefficient of `jump` on the edges of a central block, and of 1 elsewhere. */
static reference with_jump(int64_t side, double jump)
{
    const reference A = laplacian(side);
    for (int64_t i = 0; i < A.rows; i++) {
        int64_t diagonal = 0;
        double added = 0;
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++) {
            const int64_t j = A.indices[k];
            const int64_t across = (i % side + j % side) * 2 / side;
            const int64_t down = (i / side + j / side) * 2 / side;
            if (j == i) {
                diagonal = k;
            } else if (across % 3 != 0 && down % 3 != 0) {
                A.values[k] = -jump;
                added += jump - 1;
            }
        }
        A.values[diagonal] += added;
    }
    return A;
}

static void a_solution_at_the_limit_passes_only_if_asked(spg_context *context)
{
    need_suitesparse();
    need_f64(context);
    const int64_t side = sized(70, 8);
    const spg_matrix *const A = upload(context, with_jump(side, side > 8 ? 1e7 : 1e10));
    const number *const b = repeated(1, side * side);
    const outcome strict = solve(context, A, b, NULL);
    REFUSED(strict.report.status, SPG_ERROR_NOT_CONVERGED, "finer than the precision allows");
    CHECK(strict.report.at_precision_limit && strict.report.residual > 1e-8);
    const spg_method methods[] = {SPG_METHOD_AUTO, SPG_METHOD_CG};
    for (int i = 0; i < COUNT(methods); i++) {
        const spg_solve_options options = lenient_options(methods[i], SPG_PRECOND_AUTO);
        const outcome result = solve(context, A, b, &options);
        OK(result.report.status);
        CHECK(result.report.at_precision_limit && result.report.backward_error < 0x1p-52);
        CHECK(relative_error(result.x, strict.x, side * side) < 1e-8);
    }
}

/* A heavy row makes the residual noise. That harms x only where it stands for a stiff coupling. */
static void noise_in_heavy_rows_passes_only_if_harmless(spg_context *context)
{
    need_suitesparse();
    const spg_solve_options options = lenient_options(SPG_METHOD_AUTO, SPG_PRECOND_AUTO);
    const spg_matrix *const stiff = upload_as(context, with_jump(8, 4e6), SPG_F32);
    CHECK(solve(context, stiff, repeated(1, 64), &options).report.status != SPG_OK);
    const spg_matrix *const heavy =
        upload_as(context, from_table(2, 2, (double[]){0x3p40, -0x7p40, 1, 1}), SPG_F32);
    const outcome result = solve(context, heavy, (number[]){0, 1}, &options);
    OK(result.report.status);
    CHECK_CLOSE(result.x, ((number[]){0.7, 0.3}), 2, NULL, 1e-7);
    CHECK(result.report.at_precision_limit && result.report.residual > 1);
}

/* tridiag(−1, 2, −1)·x = 1/3 has a parabola for its solution. */
static void single_precision_gets_what_it_can(spg_context *context)
{
    need_suitesparse();
    const int64_t n = sized(60, 6);
    const spg_matrix *const A = upload_as(context, tridiagonal(n), SPG_F32);
    const number *const b = repeated(1.0F / 3, n);
    number *const x = allocate(n, sizeof *x);
    for (int64_t i = 0; i < n; i++)
        x[i] = b[0] * (double)((i + 1) * (n - i)) / 2;
    for (spg_method method = SPG_METHOD_AUTO; method <= SPG_METHOD_LU; method++) {
        note("%s", spg_method_name(method));
        const spg_solve_options options = lenient_options(method, SPG_PRECOND_AUTO);
        const outcome result = solve(context, A, b, &options);
        OK(result.report.status);
        CHECK(result.report.at_precision_limit && relative_error(result.x, x, n) < 1e-5);
    }
    spg_solve_options options = lenient_options(SPG_METHOD_CG, SPG_PRECOND_NONE);
    options.max_iterations = 2;
    REFUSED(solve(context, A, b, &options).report.status, SPG_ERROR_NOT_CONVERGED, "2 iterations");
}

static void check_scale(spg_context *context, spg_type type, double scale)
{
    const reference host = laplacian(3);
    scale_matrix(&host, (double[]){scale, scale, scale, scale, scale, scale, scale, scale, scale},
                 NULL);
    spg_matrix *const A = upload_as(context, host, type);
    const number *const x = random_numbers(type, 9);
    const number *const b = reference_multiply(&host, SPG_OP_NONE, x, NULL);
    spg_solve_options options = default_options();
    options.tolerance = 1e-5;
    for (options.method = SPG_METHOD_CG; options.method <= SPG_METHOD_LSQR; options.method++) {
        note("%s, %s, %g", spg_method_name(options.method), spg_type_name(type), scale);
        const spg_precond last =
            options.method == SPG_METHOD_LSQR ? SPG_PRECOND_NONE : SPG_PRECOND_JACOBI;
        for (options.precond = SPG_PRECOND_NONE; options.precond <= last; options.precond++) {
            const outcome result = solve(context, A, b, &options);
            OK(result.report.status);
            CHECK(relative_error(result.x, x, 9) < 1e-4);
        }
        options.precond = SPG_PRECOND_AUTO;
        spg_solver *solver;
        spg_vector *const found = make_vector(context, type, 9, NULL);
        OK(spg_solver_create(matrix_free(context, A), NULL, &options, &solver));
        OK(spg_solver_solve(own(solver), make_vector(context, type, 9, b), found, NULL, 0));
        CHECK(relative_error(download(found), x, 9) < 1e-4);
    }
}

static void a_matrix_of_any_scale_is_solved(spg_context *context)
{
    const double scales[] = {1e20, 1e-25, 1e35, 1e160, 1e-170, 1e300};
    for (int i = 0; i < (usable(context, SPG_F64) == SPG_F64 ? sized(6, 1) : 3); i++)
        check_scale(context, i < 3 ? SPG_F32 : SPG_F64, scales[i]);
}

const test_case test_cases[] = {
    CASE(a_penalty_row_hides_no_other, 0),
    CASE(a_residual_lost_in_rounding_is_no_success, 0),
    CASE(the_residual_is_compensated, BOTH_SHAPES),
    CASE(a_solution_at_the_limit_passes_only_if_asked, 0),
    CASE(noise_in_heavy_rows_passes_only_if_harmless, 0),
    CASE(single_precision_gets_what_it_can, 0),
    CASE(a_matrix_of_any_scale_is_solved, 0),
    {0},
};

/* Singular systems with a null space given, against solutions that are known by construction. */
#include "support/solving.h"

#include <math.h>
#include <string.h>

enum { PARTS = 2, GIVEN = 4 };

typedef enum variety { HERMITIAN, INDEFINITE, CIRCULATING, UNSYMMETRIC } variety;

/* R·L·C for the Laplacian L of two separate grids, and diagonal R and C. On each grid, the null
 * vector is 1 / C, and that of the adjoint 1 / conj(R). */
typedef struct problem {
    reference A;
    spg_type type;
    spg_matrix *matrix;
    spg_dense *null_space; /* four columns that span two dimensions */
    number *right, *left;
    number *x; /* orthogonal to the null space */
    number *b;
} problem;

static reference two_grids(int64_t side, variety kind, const number *R, const number *C)
{
    const int64_t n = PARTS * side * side;
    triplet *const entries = allocate(8 * n, sizeof *entries);
    int64_t count = 0;
    for (int64_t i = 0; i < n; i++) {
        const int64_t col = i % side;
        const int64_t ends[2] = {i - col + (col + 1) % side,
                                 i / side % side + 1 < side ? i + side : i};
        const double sign = kind == INDEFINITE && i < n / 2 ? -1 : 1;
        for (int e = 0; e < 2; e++) {
            /* The rows of a grid are rings, so a drift along them keeps the sums of the columns. */
            const double forth = sign * (kind == CIRCULATING && e == 0 ? 1.5 : 1);
            const int64_t j = ends[e];
            if (j == i)
                continue;
            entries[count++] = (triplet){i, i, forth * R[i] * C[i]};
            entries[count++] = (triplet){i, j, -forth * R[i] * C[j]};
            entries[count++] = (triplet){j, j, sign * R[j] * C[j]};
            entries[count++] = (triplet){j, i, -sign * R[j] * C[i]};
        }
    }
    return from_triplets(n, entries, count);
}

/* Takes each grid's part of `span` out of x. */
static void orthogonalise(const number *span, int64_t n, number *x)
{
    for (int64_t first = 0; first < n; first += n / PARTS) {
        number product = 0;
        for (int64_t i = first; i < first + n / PARTS; i++)
            product += conj(span[i]) * x[i];
        const double norm = norm_of(span + first, n / PARTS);
        for (int64_t i = first; i < first + n / PARTS; i++)
            x[i] -= product / (norm * norm) * span[i];
    }
}

static number exact_factor(spg_type type)
{
    return (double)(1 + random_below(2)) * (is_complex(type) && random_below(2) ? I : 1);
}

static problem pose(spg_context *context, spg_type type, spg_format format, int64_t side,
                    variety kind)
{
    const int64_t n = PARTS * side * side;
    problem p = {.type = usable(context, type), .right = repeated(0, n), .left = repeated(0, n)};
    number *const R = repeated(0, n);
    number *const C = repeated(0, n);
    number *const columns = repeated(0, GIVEN * n);
    for (int64_t i = 0; i < n; i++) {
        C[i] = exact_factor(type);
        R[i] = kind == UNSYMMETRIC ? conj(C[i]) * (double)(1 + i % 3) : conj(C[i]);
        p.right[i] = 1 / C[i];
        p.left[i] = 1 / conj(R[i]);
        columns[i] = 1e6 * p.right[i];
        columns[2 * n + i] = -p.right[i];
        columns[3 * n + i] = (i < n / 2 ? 1 : 3) * p.right[i];
    }
    p.A = two_grids(side, kind, R, C);
    p.matrix = to_device(context, &p.A, (type_pair){p.type, SPG_I32}, format, 0);
    p.null_space = make_dense(context, p.type, n, GIVEN,
                              format == SPG_CSR ? SPG_COLUMN_MAJOR : SPG_ROW_MAJOR, 1, columns);
    p.x = random_numbers(type, n);
    orthogonalise(p.right, n, p.x);
    p.b = reference_multiply(&p.A, SPG_OP_NONE, p.x, NULL);
    return p;
}

/* b with a part outside the range of A, which is that share of its norm. */
static number *spoiled(const problem *p, double share)
{
    const int64_t n = p->A.rows;
    const double factor = share / sqrt(1 - share * share) * norm_of(p->b, n) / norm_of(p->left, n);
    number *const b = repeated(0, n);
    for (int64_t i = 0; i < n; i++)
        b[i] = p->b[i] + factor * p->left[i];
    return b;
}

static spg_solve_options options_for(const problem *p, spg_method method, spg_precond precond)
{
    spg_solve_options options = default_options();
    options.method = method;
    options.precond = precond;
    options.tolerance = 1e-10;
    options.null_space = p->null_space;
    note("%s with %s", spg_method_name(method), spg_precond_name(precond));
    return options;
}

static void check_x(const problem *p, const number *x)
{
    number *const within = repeated(0, p->A.rows);
    memcpy(within, x, (size_t)p->A.rows * sizeof *x);
    orthogonalise(p->right, p->A.rows, within);
    CHECK(relative_error(within, x, p->A.rows) <= 1e-14);
    CHECK(relative_error(x, p->x, p->A.rows) <= 1e-7);
}

static outcome check_consistent(spg_context *context, const problem *p,
                                const spg_solve_options *options)
{
    const outcome result = solve(context, p->matrix, p->b, options);
    OK(result.report.status);
    CHECK(result.residual <= options->tolerance);
    check_x(p, result.x);
    return result;
}

/* An inconsistent b takes no longer, and gives the same x. */
static void check_method(spg_context *context, const problem *p, spg_method method,
                         spg_precond precond)
{
    const spg_solve_options options = options_for(p, method, precond);
    const outcome plain = check_consistent(context, p, &options);
    const outcome result = solve(context, p->matrix, spoiled(p, 0.25), &options);
    REFUSED(result.report.status, SPG_ERROR_NOT_CONVERGED, "component of 0.25 of its norm");
    CHECK(fabs(result.report.residual - 0.25) <= 1e-9 && !result.report.at_precision_limit);
    CHECK(result.report.iterations <= 2 + plain.report.iterations * 5 / 4);
    CHECK(result.report.attempts == 1 && plain.report.attempts == 1);
    check_x(p, result.x);
}

static void every_method_finds_the_solution_of_least_norm(spg_context *context)
{
    need_f64(context);
    const bool natural = has_natural_width(context);
    const problem p = pose(context, natural ? SPG_C64 : SPG_F64, natural ? SPG_CSC : SPG_CSR,
                           sized(12, 3), HERMITIAN);
    for (spg_method method = SPG_METHOD_CG; method <= SPG_METHOD_MINRES; method++) {
        check_method(context, &p, method, SPG_PRECOND_NONE);
        check_method(context, &p, method, SPG_PRECOND_JACOBI);
    }
    check_method(context, &p, SPG_METHOD_FGMRES, SPG_PRECOND_ILU0);
    check_method(context, &p, SPG_METHOD_CG, SPG_PRECOND_IC0);
    check_method(context, &p, SPG_METHOD_CG, SPG_PRECOND_CHEBYSHEV);
    const spg_solve_options options = options_for(&p, SPG_METHOD_LSQR, SPG_PRECOND_AUTO);
    check_consistent(context, &p, &options);
}

static void direct_methods_pin_the_null_space(spg_context *context)
{
    need_f64(context);
    const problem p = pose(context, SPG_F64, SPG_CSR, sized(12, 3), HERMITIAN);
    check_method(context, &p, SPG_METHOD_AUTO, SPG_PRECOND_AUTO);
    for (spg_method method = SPG_METHOD_CHOLESKY; method <= SPG_METHOD_LDLT; method++)
        check_method(context, &p, method, SPG_PRECOND_AUTO);
    const problem q = pose(context, SPG_F64, SPG_CSC, sized(12, 3), INDEFINITE);
    const spg_solve_options options = options_for(&q, SPG_METHOD_LDLT, SPG_PRECOND_AUTO);
    const spg_solve_report report = check_consistent(context, &q, &options).report;
    CHECK(report.positive == q.A.rows / 2 - 1 && report.negative == q.A.rows / 2 - 1);
}

static void unsymmetric_systems_have_a_left_null_space(spg_context *context)
{
    need_f64(context);
    const problem same = pose(context, SPG_F64, SPG_CSR, sized(12, 3), CIRCULATING);
    const problem p = pose(context, SPG_C64, SPG_CSC, sized(12, 3), UNSYMMETRIC);
    check_method(context, &p, SPG_METHOD_AUTO, SPG_PRECOND_AUTO);
    for (spg_method method = SPG_METHOD_BICGSTAB; method <= SPG_METHOD_GMRES; method++) {
        check_method(context, &same, method, SPG_PRECOND_ILU0);
        spg_solve_options options = options_for(&p, method, SPG_PRECOND_ILU0);
        options.max_iterations = 100000;
        check_consistent(context, &p, &options);
        const outcome result = solve(context, p.matrix, spoiled(&p, 0.25), &options);
        REFUSED(result.report.status, SPG_ERROR_NOT_CONVERGED, "outside the range");
        CHECK(result.report.iterations < 2000);
    }
}

/* Along a path, the left null vector is driftⁱ, so the first rows could not hold a pin. */
static void check_drift(spg_context *context, double drift)
{
    enum { N = 60 };
    triplet entries[4 * N];
    int64_t count = 0;
    for (int64_t i = 0; i + 1 < N; i++) {
        entries[count++] = (triplet){i, i, drift};
        entries[count++] = (triplet){i, i + 1, -drift};
        entries[count++] = (triplet){i + 1, i + 1, 1};
        entries[count++] = (triplet){i + 1, i, -1};
    }
    problem p = {from_triplets(N, entries, count), SPG_F64, .left = repeated(0, N),
                 .x = repeated(0, N)};
    for (int32_t i = 0; i < N; i++) {
        p.left[i] = pow(drift, i - N);
        p.x[i] = i % 3 - 1;
    }
    p.b = reference_multiply(&p.A, SPG_OP_NONE, p.x, NULL);
    p.null_space = make_vector(context, SPG_F64, N, repeated(1, N));
    const spg_solve_options options = options_for(&p, SPG_METHOD_LU, SPG_PRECOND_AUTO);
    const outcome result = solve(context, upload(context, p.A), spoiled(&p, 0.25), &options);
    REFUSED(result.report.status, SPG_ERROR_NOT_CONVERGED, "component of 0.25 of its norm");
    CHECK(relative_error(result.x, p.x, N) <= 1e-10);
}

/* The first drift is factored without rounding, so no pivot shows that its pin is weak. */
static void strong_convection_is_pinned_downstream(spg_context *context)
{
    need_f64(context);
    check_drift(context, 4);
    check_drift(context, 3.3);
}

static void the_tolerance_holds_for_the_whole_of_b(spg_context *context)
{
    need_f64(context);
    const problem p = pose(context, SPG_F64, SPG_CSR, sized(20, 3), HERMITIAN);
    spg_solve_options options = options_for(&p, SPG_METHOD_CG, SPG_PRECOND_JACOBI);
    options.accept_precision_limit = 1;
    outcome result = solve(context, p.matrix, spoiled(&p, 0.99e-10), &options);
    OK(result.report.status);
    CHECK(result.residual <= 1e-10);
    result = solve(context, p.matrix, spoiled(&p, 1.01e-10), &options);
    REFUSED(result.report.status, SPG_ERROR_NOT_CONVERGED, "component of 1.01e-10");
    result = solve(context, p.matrix, p.left, &options);
    REFUSED(result.report.status, SPG_ERROR_NOT_CONVERGED, "component of 1 of");
    CHECK(norm_of(result.x, p.A.rows) <= 1e-12);
    result = solve(context, p.matrix, repeated(0, p.A.rows), &options);
    OK(result.report.status);
    CHECK(norm_of(result.x, p.A.rows) == 0);
}

static void single_precision_reaches_its_limit(spg_context *context)
{
    const problem p = pose(context, SPG_F32, SPG_CSR, sized(40, 3), HERMITIAN);
    for (spg_method method = SPG_METHOD_AUTO; method <= SPG_METHOD_MINRES; method++) {
        spg_solve_options options = options_for(&p, method, SPG_PRECOND_AUTO);
        options.accept_precision_limit = 1;
        const outcome result = solve(context, p.matrix, p.b, &options);
        OK(result.report.status);
        CHECK(result.report.at_precision_limit && result.report.iterations < 2000);
        CHECK(relative_error(result.x, p.x, p.A.rows) <= 1e-4);
    }
}

/* The second column has no solution, and the guess lies far along the null space. */
static void a_solver_keeps_its_own_basis(spg_context *context)
{
    need_f64(context);
    const problem p = pose(context, SPG_F64, SPG_CSR, sized(12, 3), HERMITIAN);
    const int64_t n = p.A.rows;
    spg_solve_options options = options_for(&p, SPG_METHOD_CG, SPG_PRECOND_AUTO);
    options.use_guess = 1;
    spg_solver *solver;
    OK(spg_solver_create(matrix_free(context, p.matrix), NULL, &options, &solver));
    own(solver);
    OK(spg_fill(spg_scalar_real(NAN), p.null_space));
    number *const b = repeated(0, 3 * n);
    number *const guess = repeated(0, 3 * n);
    const number *const other = spoiled(&p, 0.5);
    for (int64_t i = 0; i < 3 * n; i++) {
        b[i] = i / n == 1 ? other[i % n] : p.b[i % n];
        guess[i] = 1e6 * p.right[i % n] + random_number(SPG_F64);
    }
    spg_dense *const X = make_dense(context, SPG_F64, n, 3, SPG_ROW_MAJOR, 0, guess);
    REFUSED(spg_solver_solve(solver, make_dense(context, SPG_F64, n, 3, SPG_COLUMN_MAJOR, 0, b), X,
                             NULL, 0),
            SPG_ERROR_NOT_CONVERGED, "column 1: b has a component of 0.5");
    for (int64_t j = 0; j < 3; j++)
        check_x(&p, download(X) + j * n);
}

static void other_vectors_are_refused(spg_context *context)
{
    const problem p = pose(context, SPG_F64, SPG_CSR, 4, HERMITIAN);
    const int64_t n = p.A.rows;
    spg_solve_options options = options_for(&p, SPG_METHOD_AUTO, SPG_PRECOND_AUTO);
    number *const columns = repeated(0, 2 * n);
    for (int64_t i = 0; i < 2 * n; i++)
        columns[i] = p.right[i % n] * (i == n ? 1.01 : 1);
    options.null_space = make_dense(context, p.type, n, 2, SPG_COLUMN_MAJOR, 0, columns);
    const outcome result = solve(context, p.matrix, p.b, &options);
    REFUSED(result.report.status, SPG_ERROR_INVALID_ARGUMENT, "column 1 of the null space is no");
    CHECK(isnan(creal(result.x[0])));
    spg_solver *solver;
    REFUSED(spg_solver_create(matrix_free(context, p.matrix), NULL, &options, &solver),
            SPG_ERROR_INVALID_ARGUMENT, "column 1 of the null space is no");
    options.method = SPG_METHOD_LU;
    number *const half = repeated(0, n);
    memcpy(half, p.right, (size_t)n / 2 * sizeof *half);
    options.null_space = make_vector(context, p.type, n, half);
    REFUSED(solve(context, p.matrix, p.b, &options).report.status, SPG_ERROR_SINGULAR,
            "even without the given null space");
    options.null_space = make_vector(context, p.type, n, repeated(NAN, n));
    REFUSED(solve(context, p.matrix, p.b, &options).report.status, SPG_ERROR_NOT_FINITE,
            "column 0 of the null space");
    options.null_space = make_vector(context, p.type, n - 1, p.right);
    REFUSED(solve(context, p.matrix, p.b, &options).report.status, SPG_ERROR_INVALID_ARGUMENT,
            "the null space");
}

const test_case test_cases[] = {CASE(every_method_finds_the_solution_of_least_norm, BOTH_SHAPES),
                                CASE(direct_methods_pin_the_null_space, 0),
                                CASE(unsymmetric_systems_have_a_left_null_space, 0),
                                CASE(strong_convection_is_pinned_downstream, 0),
                                CASE(the_tolerance_holds_for_the_whole_of_b, 0),
                                CASE(single_precision_reaches_its_limit, 0),
                                CASE(a_solver_keeps_its_own_basis, 0),
                                CASE(other_vectors_are_refused, 0),
                                {0}};

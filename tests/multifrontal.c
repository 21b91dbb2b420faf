/* LDL and multifrontal LU factors, and what every direct factor offers, against dense arithmetic.
 */
#include "support/dense_algebra.h"
#include "support/programs.h"
#include "support/systems.h"

#include <math.h>
#include <string.h>

static spg_factor_options dissected(void)
{
    spg_factor_options options = factor_options();
    options.ordering = SPG_ORDERING_DISSECTION;
    return options;
}

/* [H Jᴴ; J 0], or with Jᵀ. H is indefinite, and J has full rank and `per_row` more entries a row.
 */
static reference saddle_point(spg_type type, int64_t n, int64_t m, int64_t per_row, bool hermitian)
{
    triplet *const all = allocate(2 * (n + m) * (per_row + 1), sizeof *all);
    int64_t count = 0;
    for (int64_t i = 0; i < n + m; i++)
        for (int64_t k = 0; k <= per_row; k++) {
            const int64_t j = k > 0 ? random_below(n) : i < n ? i : i - n;
            const number value = random_number(type) + (k > 0 ? 0 : i % 3 ? 4 : -4);
            all[count++] = (triplet){i, j, value};
            all[count++] = (triplet){j, i, hermitian ? conj(value) : value};
        }
    return from_triplets(n + m, all, count);
}

static void check_determinant(const spg_factor *factor, number log_expected)
{
    const spg_factor_info info = factor_info(factor);
    const double tolerance = 100 * (double)info.rows * epsilon_of(info.value_type);
    double log_abs;
    double sign[2];
    OK(spg_factor_get_log_determinant(factor, &log_abs, sign));
    CHECK(fabs(log_abs - creal(log_expected)) < tolerance);
    CHECK(cabs(sign[0] + sign[1] * I - cexp(cimag(log_expected) * I)) < tolerance);
}

/* A pivot within a block is stable in the norm, not for each equation. */
static void check_solves(spg_context *context, spg_factor *factor, const reference *A, spg_op op,
                         int64_t cols)
{
    const spg_type type = factor_info(factor).value_type;
    const int64_t n = A->rows;
    const number *const b = random_numbers(type, n * cols);
    spg_dense *const X =
        make_dense(context, type, n, cols, SPG_COLUMN_MAJOR, 2, repeated(NAN, n * cols));
    OK(spg_factor_solve(factor, op, make_dense(context, type, n, cols, SPG_ROW_MAJOR, 1, b), X));
    const number *const x = download(X);
    for (int64_t j = 0; j < cols; j++) {
        double *bound;
        const number *const product = reference_multiply(A, op, x + j * n, &bound);
        double largest = 0;
        for (int64_t i = 0; i < n; i++)
            largest = fmax(largest, bound[i]);
        CHECK_CLOSE(product, b + j * n, n, NULL, 32 * epsilon_of(type) * largest);
    }
}

static void check_factor(spg_context *context, spg_factor *factor, const reference *A)
{
    for (spg_op op = SPG_OP_NONE; op <= SPG_OP_ADJOINT; op++)
        check_solves(context, factor, A, op,
                     op == SPG_OP_NONE && has_natural_width(context) ? 5 : 1);
    check_export(factor, A, factor_info(factor).value_type);
    check_determinant(factor, eliminate_densely(table_of(A), A->rows, A->rows));
}

static void ldl_takes_a_zero_block_and_either_triangle(spg_context *context)
{
    for (int t = 0; t < (has_natural_width(context) ? 4 : 1); t++) {
        const type_pair types = {usable(context, t < 2 ? SPG_F64 : SPG_C64), SPG_I32};
        const spg_factor_kind kind = t % 2 ? SPG_FACTOR_LDLH : SPG_FACTOR_LDLT;
        const reference A = saddle_point(types.value, sized(260, 40), sized(110, 20), 2, t % 2);
        const reference given = band_of(&A, t == 1 ? 0 : -A.rows, t >= 2 ? 0 : A.rows);
        note("case %d", t);
        check_factor(
            context,
            make_factor(to_device(context, &given, types, t == 3 ? SPG_CSC : SPG_CSR, t == 3), kind,
                        NULL),
            &A);
    }
}

static void inertia_agrees_with_the_eigenvalues(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    for (uint64_t seed = 1; seed <= (uint64_t)sized(24, 2); seed++) {
        seed_random(seed);
        note("seed %d", (int)seed);
        const int64_t n = 5 + random_below(sized(60, 20));
        const int64_t per_row = 1 + random_below(12);
        const reference A = saddle_point(types.value, n, 1 + random_below(n), per_row, true);
        spg_factor *const factor =
            make_factor(to_device(context, &A, types, SPG_CSR, 0), SPG_FACTOR_LDLT, NULL);
        const spg_factor_info info = factor_info(factor);
        CHECK(info.negative == negative_eigenvalues(table_of(&A), A.rows));
        CHECK(info.positive == A.rows - info.negative);
        check_solves(context, factor, &A, SPG_OP_NONE, 1);
    }
}

/* Ones beside a zero diagonal have no 1 × 1 pivot at all, and an odd order makes them singular. */
static void a_zero_diagonal_takes_two_by_two_pivots(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    for (int64_t n = 70; n <= 71; n++) {
        triplet *const all = allocate(n, sizeof *all);
        for (int64_t i = 1; i < n; i++)
            all[i - 1] = (triplet){i, i - 1, 1};
        const reference lower = from_triplets(n, all, n - 1);
        const spg_matrix *const A = to_device(context, &lower, types, SPG_CSR, 0);
        spg_factor *factor;
        if (n % 2) {
            REFUSED(spg_factor_create(A, SPG_FACTOR_LDLT, NULL, &factor), SPG_ERROR_SINGULAR,
                    "row ");
            continue;
        }
        const spg_factor_info info = factor_info(make_factor(A, SPG_FACTOR_LDLT, NULL));
        CHECK(info.positive == n / 2 && info.negative == n / 2 && info.perturbed == 0);
    }
}

static void lu_takes_rows_in_any_order(spg_context *context)
{
    const spg_factor_options options = dissected();
    for (int t = 0; t < (has_natural_width(context) ? 2 : 1); t++) {
        const type_pair types = {usable(context, t ? SPG_C64 : SPG_F64), SPG_I32};
        const reference dominant = dominant_matrix(types.value, sized(330, 100), sized(8, 3));
        const reference A = reversed_rows(&dominant);
        check_factor(context,
                     make_factor(to_device(context, &A, types, t ? SPG_CSC : SPG_CSR, 0),
                                 SPG_FACTOR_LU, &options),
                     &A);
    }
}

/* Its blocks need real pivoting, and the entries grow enough to need refinement. */
static void a_dense_matrix_is_factored(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const int64_t n = sized(203, 35);
    const spg_factor_options options = dissected();
    for (spg_factor_kind kind = SPG_FACTOR_LU; kind <= SPG_FACTOR_LDLT; kind++) {
        double *const table = allocate(n * n, sizeof *table);
        for (int64_t k = 0; k < n * n; k++)
            table[k] = kind == SPG_FACTOR_LDLT && k % n < k / n ? table[k % n * n + k / n]
                                                                : creal(random_number(types.value));
        const reference A = from_table(n, n, table);
        spg_factor *const factor =
            make_factor(to_device(context, &A, types, SPG_CSR, 0), kind, &options);
        check_solves(context, factor, &A, SPG_OP_NONE, 1);
        check_solves(context, factor, &A, SPG_OP_TRANSPOSE, 1);
    }
}

/* Tiles and blocks are as wide as the group allows, so take a size that the device would not
 * choose. */
static void pivoting_works_with_other_tiles(spg_context *context)
{
    const spg_context_options options = {sizeof options, .pool_limit = -1, .team_width = 32,
                                         .group_size =
                                             info_of(context).group_size == 256 ? 32 : 256};
    if (device_of(context).max_group_size < options.group_size)
        skip("the device's groups are too small");
    a_dense_matrix_is_factored(another_context(context, &options));
}

static void the_regularisation_is_read_at_each_refactorisation(spg_context *context)
{
    enum { N = 30, M = 10 };
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference A = saddle_point(types.value, N, M, 2, true);
    const spg_matrix *const matrix = to_device(context, &A, types, SPG_CSR, 0);
    spg_vector *const shifts = make_vector(context, types.value, A.rows, repeated(0, A.rows));
    spg_factor_options options = factor_options();
    options.regularisation = shifts;
    spg_factor *const factor = make_factor(matrix, SPG_FACTOR_LDLT, &options);
    CHECK(factor_info(factor).negative > M);
    number *const diagonal = repeated(-0.5, A.rows);
    triplet *const all = allocate(A.nnz + A.rows, sizeof *all);
    for (int64_t i = 0; i < A.rows; i++) {
        diagonal[i] = i < N ? 64 : diagonal[i];
        all[A.nnz + i] = (triplet){i, i, diagonal[i]};
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            all[k] = (triplet){i, A.indices[k], A.values[k]};
    }
    OK(spg_dense_upload(shifts, pack_values(types.value, A.rows, diagonal)));
    OK(spg_factor_refactor(factor, matrix));
    CHECK(factor_info(factor).negative == M);
    const reference shifted = from_triplets(A.rows, all, A.nnz + A.rows);
    check_solves(context, factor, &shifted, SPG_OP_NONE, 1);
}

/* An interior-point method's diagonal, long after the analysis. */
static void values_may_move_far_between_refactorisations(spg_context *context)
{
    need_f64(context);
    const type_pair types = {SPG_F64, SPG_I32};
    const reference A = saddle_point(SPG_F64, 60, 20, 2, true);
    spg_factor *const factor =
        make_factor(to_device(context, &A, types, SPG_CSR, 0), SPG_FACTOR_LDLT, NULL);
    for (int64_t i = 20; i < 60; i++)
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            A.values[k] *= A.indices[k] == i && i % 2 ? 1e18 : 1;
    OK(spg_factor_refactor(factor, to_device(context, &A, types, SPG_CSR, 0)));
    CHECK(factor_info(factor).perturbed == 0);
    check_solves(context, factor, &A, SPG_OP_NONE, 1);
}

static reference system_for(spg_factor_kind kind, spg_type type)
{
    if (kind == SPG_FACTOR_CHOLESKY)
        return scaled_laplacian(type, sized(14, 6));
    return kind == SPG_FACTOR_LU
               ? dominant_matrix(type, sized(150, 40), 4)
               : saddle_point(type, sized(110, 30), sized(30, 8), 2, kind == SPG_FACTOR_LDLH);
}

static void single_precision_factors_serve_double_systems(spg_context *context)
{
    need_f64(context);
    spg_factor_options options = factor_options();
    options.single_precision = 1;
    for (spg_factor_kind kind = SPG_FACTOR_CHOLESKY; kind <= SPG_FACTOR_LDLT; kind++) {
        const reference A = system_for(kind, SPG_F64);
        for (int64_t k = 0; k < A.nnz; k++)
            A.values[k] *= 1e60 / 3;
        spg_factor *const factor = make_factor(
            to_device(context, &A, (type_pair){SPG_F64, SPG_I32}, SPG_CSR, 0), kind, &options);
        CHECK(factor_info(factor).refinement_steps > 0);
        check_solves(context, factor, &A, SPG_OP_NONE, 1);
    }
    spg_factor *factor;
    REFUSED(spg_factor_create(table_matrix(context, 2, 2, (double[]){1, 1, 1, 1 + 1e-10}),
                              SPG_FACTOR_LDLT, &options, &factor),
            SPG_ERROR_SINGULAR, "single precision");
}

static void check_schur(spg_context *context, spg_factor_kind kind, spg_type type,
                        spg_format format)
{
    enum { SIZE = 5 };
    const reference A = system_for(kind, type);
    const int64_t n = A.rows;
    const int64_t chosen[SIZE] = {n - 1, 17, 25, n - 3, 12};
    int64_t *const order = allocate(n, sizeof *order);
    for (int64_t i = 0, count = 0; i < n; i++) {
        int place = 0;
        while (place < SIZE && chosen[place] != i)
            place++;
        order[place < SIZE ? n - SIZE + place : count++] = i;
    }
    const number *const table = table_of(&A);
    number *const permuted = allocate(n * n, sizeof *permuted);
    for (int64_t k = 0; k < n * n; k++)
        permuted[k] = table[order[k % n] + order[k / n] * n];
    spg_factor_options options = factor_options();
    options.schur_rows = chosen;
    options.schur_size = SIZE;
    spg_factor *const factor =
        make_factor(to_device(context, &A, (type_pair){type, SPG_I32}, format, 0), kind, &options);
    check_determinant(factor, eliminate_densely(permuted, n, n - SIZE));
    spg_dense *const S = make_dense(context, type, SIZE, SIZE, SPG_ROW_MAJOR, 1,
                                    repeated(NAN, (int64_t)SIZE * SIZE));
    OK(spg_factor_get_schur(factor, S));
    for (int64_t j = 0; j < SIZE; j++)
        CHECK_CLOSE(download(S) + j * SIZE, permuted + (n - SIZE + j) * n + n - SIZE, SIZE, NULL,
                    1e4 * epsilon_of(type));
    number *const b = random_numbers(type, n);
    spg_vector *const x = make_vector(context, type, n, b);
    OK(spg_factor_solve(factor, SPG_OP_NONE, make_vector(context, type, n, b), x));
    const number *const product = reference_multiply(&A, SPG_OP_NONE, download(x), NULL);
    for (int i = 0; i < SIZE; i++) {
        CHECK(download(x)[chosen[i]] == 0);
        b[chosen[i]] = product[chosen[i]];
    }
    CHECK_CLOSE(product, b, n, NULL, 1e4 * epsilon_of(type));
}

static void chosen_rows_give_their_schur_complement(spg_context *context)
{
    check_schur(context, SPG_FACTOR_CHOLESKY, usable(context, SPG_F64), SPG_CSR);
    check_schur(context, SPG_FACTOR_LU, usable(context, SPG_F64), SPG_CSC);
    if (has_natural_width(context))
        check_schur(context, SPG_FACTOR_LDLH, usable(context, SPG_C64), SPG_CSC);
}

/* The factor of A₁₁ is rough, and the chosen rows are beyond the range of its type. */
static void a_rough_factor_gives_an_exact_complement(spg_context *context)
{
    need_f64(context);
    const double s = 1e-50 / 3;
    spg_factor_options options = factor_options();
    options.schur_rows = &(const int64_t){2};
    options.schur_size = options.single_precision = 1;
    options.refinement_steps = 0;
    spg_factor *const factor = make_factor(
        table_matrix(context, 3, 3, (double[]){2 * s, s, 0, s, 2 * s, s, 0, 3 * s, 4 * s}),
        SPG_FACTOR_LU, &options);
    spg_vector *const S = make_vector(context, SPG_F64, 1, NULL);
    OK(spg_factor_get_schur(factor, S));
    CHECK(cabs(download(S)[0] / s - 2) < 1e-14);
}

static void lu_keeps_its_pivots_while_they_suit(spg_context *context)
{
    const spg_factor_options options = dissected();
    spg_factor *const factor =
        make_factor(table_matrix(context, 2, 2, (double[]){2, 1, 0.5, 2}), SPG_FACTOR_LU, &options);
    for (int i = 0; i < 2; i++) {
        const reference A = from_table(2, 2, (double[]){1, 2, 2, 1});
        A.values[0] = 1 - i;
        int64_t order[2];
        OK(spg_factor_refactor(
            factor,
            to_device(context, &A, (type_pair){usable(context, SPG_F64), SPG_I32}, SPG_CSR, 0)));
        OK(spg_factor_export(factor, NULL, NULL, order, NULL));
        CHECK(order[0] == i);
        check_solves(context, factor, &A, SPG_OP_NONE, 1);
    }
}

/* In single precision a long second difference has a condition beyond 1/ε, yet gives two digits. */
static void an_ill_conditioned_matrix_is_not_called_singular(spg_context *context)
{
    need_full_size();
    enum { N = 6000 };
    triplet *const all = allocate(3LL * N, sizeof *all);
    for (int64_t k = 1; k < 3LL * N - 1; k++)
        all[k - 1] = (triplet){k / 3, k / 3 + k % 3 - 1, k % 3 == 1 ? 2 : -1};
    const reference A = from_triplets(N, all, 3LL * N - 2);
    for (spg_factor_kind kind = SPG_FACTOR_CHOLESKY; kind <= SPG_FACTOR_LU; kind++)
        check_solves(context,
                     make_factor(to_device(context, &A, small_types, SPG_CSR, 0), kind, NULL), &A,
                     SPG_OP_NONE, 1);
}

static void every_kind_takes_every_ordering(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    for (spg_factor_kind kind = SPG_FACTOR_CHOLESKY; kind <= SPG_FACTOR_LDLT; kind++) {
        const reference A = system_for(kind, types.value);
        const spg_matrix *const matrix = to_device(context, &A, types, SPG_CSR, 0);
        int64_t *const backwards = allocate(A.rows, sizeof *backwards);
        for (int64_t i = 0; i < A.rows; i++)
            backwards[i] = A.rows - 1 - i;
        for (spg_ordering ordering = SPG_ORDERING_AUTO; ordering <= SPG_ORDERING_DISSECTION;
             ordering++) {
            const spg_factor_options options = {sizeof options, .ordering = ordering,
                                                .refinement_steps = -1,
                                                .permutation = ordering ? NULL : backwards};
            spg_factor *factor;
            const spg_status status = spg_factor_create(matrix, kind, &options, &factor);
            if (status == SPG_ERROR_UNSUPPORTED &&
                (ordering == SPG_ORDERING_AMD || ordering == SPG_ORDERING_METIS))
                continue;
            OK(status);
            CHECK(factor_info(own(factor)).ordering ==
                  (ordering ? ordering : SPG_ORDERING_NATURAL));
            check_solves(context, factor, &A, SPG_OP_NONE, 1);
        }
        backwards[0] = 0;
        spg_factor *factor;
        REFUSED(spg_factor_create(
                    matrix, kind,
                    &(spg_factor_options){sizeof(spg_factor_options), .permutation = backwards},
                    &factor),
                SPG_ERROR_INVALID_ARGUMENT, "twice");
    }
}

static void the_analysis_predicts_the_memory(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference host = laplacian(sized(60, 8));
    context =
        another_context(context, &(spg_context_options){sizeof(spg_context_options),
                                                        .team_width = info_of(context).team_width});
    const spg_matrix *const A = to_device(context, &host, types, SPG_CSR, 0);
    spg_vector *const b = make_vector(context, types.value, host.rows, NULL);
    spg_vector *const x = make_vector(context, types.value, host.rows, NULL);
    const spg_factor_options options = {sizeof options, .in_place = 1};
    spg_factor *factor;
    const int64_t before = info_of(context).bytes_in_use;
    OK(spg_factor_analyse(A, SPG_FACTOR_CHOLESKY, &options, &factor));
    const spg_factor_info info = factor_info(own(factor));
    REFUSED(spg_factor_solve(factor, SPG_OP_NONE, b, x), SPG_ERROR_INVALID_ARGUMENT, "no values");
    OK(spg_factor_refactor(factor, A));
    OK(spg_factor_refactor(factor, A));
    CHECK(info.flops > (double)info.nnz && info_of(context).bytes_in_use - before == info.bytes);
    CHECK(info_of(context).peak_bytes - before <= info.bytes + info.work_bytes);
    host.values[0] = -1;
    REFUSED(spg_factor_refactor(factor, to_device(context, &host, types, SPG_CSR, 0)),
            SPG_ERROR_NOT_POSITIVE_DEFINITE, "row 0");
    REFUSED(spg_factor_solve(factor, SPG_OP_NONE, b, x), SPG_ERROR_INVALID_ARGUMENT, "no values");
}

static int32_t cancel_in(void *user, const char *phase, double fraction)
{
    return fraction >= 0 && fraction <= 1 && strcmp(phase, user) == 0;
}

static void each_phase_can_be_cancelled(spg_context *context)
{
    static const char *const phases[] = {"matching", "ordering", "symbolic factorisation",
                                         "factorisation"};
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference A = saddle_point(types.value, 40, 20, 2, true);
    for (int i = 0; i < COUNT(phases); i++) {
        const spg_factor_options options = {sizeof options, .progress = cancel_in,
                                            .progress_user = (void *)phases[i]};
        spg_factor *factor;
        note("%s", phases[i]);
        REFUSED(spg_factor_create(to_device(context, &A, types, SPG_CSR, 0), SPG_FACTOR_LDLT,
                                  &options, &factor),
                SPG_ERROR_CANCELLED, "cancelled");
    }
}

/* The Laplacian of a grid with no boundary, whose rounding errors all lean one way if its side is
 * odd, but for `anchor` on its first row. */
static reference neumann(int64_t side, double anchor)
{
    triplet *const all = allocate(8 * side * side + 1, sizeof *all);
    int64_t count = 0;
    all[count++] = (triplet){0, 0, anchor};
    for (int64_t e = 0; e < 2 * side * side; e++) {
        const int64_t i = e / 2;
        const int64_t j = e % 2 ? i + side : i + 1;
        const double weight = side % 2 ? 0.7 : (double)(10 + random_below(20)) / 7;
        for (int corner = 0; corner < 4 && j < side * side && (e % 2 || j % side); corner++)
            all[count++] =
                (triplet){corner % 2 ? i : j, corner / 2 ? i : j, corner % 3 ? -weight : weight};
    }
    return from_triplets(side * side, all, count);
}

static void a_singular_matrix_has_one_verdict_at_every_size(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const spg_factor_options options = dissected();
    for (int64_t side = 3; side < sized(300, 8); side = side * 3 / 2 + 1)
        for (spg_factor_kind kind = SPG_FACTOR_CHOLESKY;
             kind <= (side < 100 ? SPG_FACTOR_LDLT : SPG_FACTOR_CHOLESKY); kind++) {
            const reference singular = neumann(side, 0);
            const reference anchored = neumann(side, types.value == SPG_F64 ? 1e-7 : 1);
            spg_factor *factor;
            note("side %d, kind %d", (int)side, (int)kind);
            REFUSED(spg_factor_create(to_device(context, &singular, types, SPG_CSR, 0), kind,
                                      &options, &factor),
                    kind == SPG_FACTOR_CHOLESKY ? SPG_ERROR_NOT_POSITIVE_DEFINITE
                                                : SPG_ERROR_SINGULAR,
                    "row ");
            check_solves(
                context,
                make_factor(to_device(context, &anchored, types, SPG_CSR, 0), kind, &options),
                &anchored, SPG_OP_NONE, 1);
        }
}

/* A Gaussian kernel's blocks are as ill-conditioned as the whole, which their inverses must
 * survive. */
static void an_ill_conditioned_cholesky_factor_stays_stable(spg_context *context)
{
    need_f64(context);
    const int64_t n = sized(300, 70);
    double *const table = allocate(n * n, sizeof *table);
    for (int digits = 6; digits <= 12; digits += 3) {
        for (int64_t k = 0; k < n * n; k++) {
            const int64_t gap = k / n - k % n;
            table[k] = exp(-(double)(gap * gap) / 200) + (gap == 0 ? pow(10, -digits) : 0) + 1e-300;
        }
        note("a nugget of 1e-%d", digits);
        const reference A = from_table(n, n, table);
        const reference lower = band_of(&A, -n, 0);
        check_factor_solves(
            context,
            make_factor(to_device(context, &lower, (type_pair){SPG_F64, SPG_I32}, SPG_CSR, 0),
                        SPG_FACTOR_CHOLESKY, NULL),
            &A, SPG_OP_NONE, 1);
    }
}

/* Each by the kind that suits it, to a backward error at rounding level. */
static void real_matrices_are_solved_directly(spg_context *context)
{
    static const struct {
        const char *name;
        spg_factor_kind kind;
        int64_t most_entries;
    } files[] = {{"matrices/bcsstk38", SPG_FACTOR_CHOLESKY, 1000000},
                 {"matrices/mhd1280b", SPG_FACTOR_CHOLESKY, 20000},
                 {"matrices/OPF_6000", SPG_FACTOR_LDLT, 400000},
                 {"matrices/hangGlider_2", SPG_FACTOR_LDLT, 30000},
                 {"matrices/dwg961b", SPG_FACTOR_LDLT, 30000},
                 {"matrices/sqd_cvxqp3_m_2x2_K10", SPG_FACTOR_LDLT, 300000},
                 {"matrices/rajat19", SPG_FACTOR_LU, 20000},
                 {"matrices/cavity14", SPG_FACTOR_LU, 300000},
                 {"large/rocket_kkt", SPG_FACTOR_LU, 150000},
                 {"large/boyd1_kkt", SPG_FACTOR_LDLT, 1000000},
                 {"large/cont-300_kkt", SPG_FACTOR_LDLT, 10000000}};
    need_f64(context);
    for (int i = 0; i < COUNT(files); i++) {
        const bool is_complex_file = strstr(files[i].name, "0b") || strstr(files[i].name, "1b");
        spg_matrix *matrix;
        note("%s", files[i].name);
        OK(spg_matrix_load(context, data_path(format_text("%s.mtx.gz", files[i].name)),
                           is_complex_file ? SPG_C64 : SPG_F64, SPG_I32, &matrix));
        const reference A = from_device(own(matrix));
        spg_factor *const factor = make_factor(matrix, files[i].kind, NULL);
        CHECK(factor_info(factor).nnz < files[i].most_entries);
        check_solves(context, factor, &A, SPG_OP_NONE, 1);
    }
}

/* Velocities on the edges of a grid, and a pressure in each cell. */
static void a_stokes_system_is_solved_with_little_fill(spg_context *context)
{
    need_f64(context);
    const int64_t side = sized(55, 5);
    const reference L = laplacian(side);
    triplet *const all = allocate(2 * L.nnz + 8 * L.rows, sizeof *all);
    int64_t count = 0;
    for (int64_t v = 0; v < 2 * L.rows; v++) {
        const int64_t i = v % L.rows;
        const int64_t cells[2] = {i, v < L.rows ? i + side : (i + 1) % side ? i + 1 : L.rows};
        for (int64_t k = L.starts[i]; k < L.starts[i + 1]; k++)
            all[count++] = (triplet){v, v - i + L.indices[k], L.values[k]};
        for (int c = 0; c < 2 && cells[c] < L.rows; c++) {
            all[count++] = (triplet){v, 2 * L.rows + cells[c], c ? -1 : 1};
            all[count++] = (triplet){2 * L.rows + cells[c], v, c ? -1 : 1};
        }
    }
    const reference A = from_triplets(3 * L.rows, all, count);
    spg_vector *const b = make_vector(context, SPG_F64, A.rows, random_numbers(SPG_F64, A.rows));
    spg_solve_report report;
    const spg_matrix *const matrix =
        to_device(context, &A, (type_pair){SPG_F64, SPG_I32}, SPG_CSR, 0);
    spg_vector *const x = make_vector(context, SPG_F64, A.rows, NULL);
    spg_solve_options options;
    OK(spg_solve_options_init(&options, sizeof options));
    options.max_iterations = 3; /* so that MINRES gives way */
    OK(spg_solve(matrix, b, x, &options, &report, sizeof report));
    CHECK(report.method == SPG_METHOD_LDLT && report.factor_entries < 80 * A.rows);
    CHECK(report.positive == 2 * L.rows && report.negative == L.rows);
}

static void a_lopsided_matrix_is_not_taken_for_symmetric(spg_context *context)
{
    spg_factor *factor;
    REFUSED(spg_factor_create(table_matrix(context, 2, 2, (double[]){1, 2, 3, 4}), SPG_FACTOR_LDLT,
                              NULL, &factor),
            SPG_ERROR_INVALID_ARGUMENT, "not symmetric");
    const type_pair types = {usable(context, SPG_C64), SPG_I32};
    for (int hermitian = 0; hermitian < 2; hermitian++) {
        const reference A = saddle_point(types.value, 6, 2, 2, hermitian);
        REFUSED(spg_factor_create(to_device(context, &A, types, SPG_CSR, 0),
                                  hermitian ? SPG_FACTOR_LDLT : SPG_FACTOR_LDLH, NULL, &factor),
                SPG_ERROR_INVALID_ARGUMENT, "not symmetric");
    }
}

const test_case test_cases[] = {
    CASE(ldl_takes_a_zero_block_and_either_triangle, BOTH_SHAPES),
    CASE(inertia_agrees_with_the_eigenvalues, BOTH_SHAPES),
    CASE(a_zero_diagonal_takes_two_by_two_pivots, BOTH_SHAPES),
    CASE(lu_takes_rows_in_any_order, BOTH_SHAPES),
    CASE(a_dense_matrix_is_factored, BOTH_SHAPES),
    CASE(pivoting_works_with_other_tiles, 0),
    CASE(the_regularisation_is_read_at_each_refactorisation, 0),
    CASE(values_may_move_far_between_refactorisations, 0),
    CASE(single_precision_factors_serve_double_systems, 0),
    CASE(chosen_rows_give_their_schur_complement, BOTH_SHAPES),
    CASE(a_rough_factor_gives_an_exact_complement, 0),
    CASE(lu_keeps_its_pivots_while_they_suit, BOTH_SHAPES),
    CASE(an_ill_conditioned_matrix_is_not_called_singular, 0),
    CASE(every_kind_takes_every_ordering, 0),
    CASE(the_analysis_predicts_the_memory, 0),
    CASE(each_phase_can_be_cancelled, 0),
    CASE(a_singular_matrix_has_one_verdict_at_every_size, 0),
    CASE(an_ill_conditioned_cholesky_factor_stays_stable, BOTH_SHAPES),
    CASE(real_matrices_are_solved_directly, 0),
    CASE(a_stokes_system_is_solved_with_little_fill, 0),
    CASE(a_lopsided_matrix_is_not_taken_for_symmetric, 0),
    {0},
};

/* spg_batch_solve, against dense elimination on the host. */
#include "support/batches.h"
#include "support/solving.h"

#include "batch/batch.h"

#include <math.h>
#include <string.h>

static const spg_method methods[] = {SPG_METHOD_LU, SPG_METHOD_CG, SPG_METHOD_BICGSTAB};

/* Systems on the host, a column to each, and what the last solve gave. */
typedef struct family {
    spg_context *context;
    type_pair types;
    spg_format format;
    reference A;
    int64_t count;
    number *values, *B, *X;
    spg_batch_report *reports;
} family;

static reference member(const family *f, int64_t s)
{
    reference A = f->A;
    A.values = f->values + s * A.nnz;
    return A;
}

/* Each system is D·A·D for a diagonal of its own, which keeps A's symmetry and definiteness. */
static family family_of(spg_context *context, spg_type type, reference A, int64_t count)
{
    const family f = {context,
                      {usable(context, type), SPG_I32},
                      SPG_CSR,
                      A,
                      count,
                      allocate(A.nnz * count, sizeof(number)),
                      random_numbers(type, A.rows * count),
                      repeated(NAN, A.rows * count),
                      allocate(count, sizeof(spg_batch_report))};
    double *const scales = allocate(A.rows, sizeof *scales);
    for (int64_t s = 0; s < count; s++) {
        const reference one = member(&f, s);
        memcpy(one.values, A.values, (size_t)A.nnz * sizeof(number));
        for (int64_t i = 0; i < A.rows; i++)
            scales[i] = (double)(1 << random_below(2));
        scale_matrix(&one, scales, scales);
    }
    return f;
}

/* CSC goes with arrays by rows, and CSR with padded columns. */
static spg_status solve_family(family *f, spg_batch_options options)
{
    const bool by_columns = f->format == SPG_CSC;
    const spg_order order = by_columns ? SPG_ROW_MAJOR : SPG_COLUMN_MAJOR;
    const spg_type type = f->types.value;
    number *const stored = allocate(f->A.nnz * f->count, sizeof *stored);
    for (int64_t s = 0; s < f->count; s++) {
        const reference A = member(f, s);
        memcpy(stored + s * A.nnz, by_columns ? transposed(&A).values : A.values,
               (size_t)A.nnz * sizeof *stored);
    }
    const spg_batch *const batch =
        make_batch(to_device(f->context, &f->A, f->types, f->format, by_columns), options);
    const spg_dense *const values =
        make_dense(f->context, type, f->A.nnz, f->count, order, 3, stored);
    const spg_dense *const B = make_dense(f->context, type, f->A.rows, f->count, order, 1, f->B);
    spg_dense *const X = make_dense(f->context, type, f->A.rows, f->count, order, 2, f->X);
    const spg_status status = spg_batch_solve(batch, values, B, X, f->reports, sizeof *f->reports);
    f->X = download(X);
    return status;
}

static double default_tolerance(const family *f)
{
    return epsilon_of(f->types.value) < 1e-10 ? 1e-8 : 1e-4;
}

/* No matrix here has a condition number over 1000. */
static void check_member(const family *f, int64_t s, double tolerance)
{
    const reference A = member(f, s);
    const number *const b = f->B + s * A.rows;
    const number *const x = f->X + s * A.rows;
    const double residual = relative_residual(&A, SPG_OP_NONE, b, x);
    note("system %d", (int)s);
    CHECK(f->reports[s].status == SPG_OK && f->reports[s].residual <= tolerance);
    CHECK(fabs(f->reports[s].residual - residual) <= 1e-3 * residual + 1e-14);
    CHECK(relative_error(x, dense_solution(&A, b), A.rows) <= 1000 * tolerance);
}

static void check_family(family *f, spg_batch_options options)
{
    OK(solve_family(f, options));
    for (int64_t s = 0; s < f->count; s++)
        check_member(f, s, options.tolerance > 0 ? options.tolerance : default_tolerance(f));
}

/* One solve with the factor must be enough, since refinement would hide a poor one. */
static void check_factors(family f, spg_batch_options options)
{
    options.tolerance = 100 * epsilon_of(f.types.value);
    check_family(&f, options);
    for (int64_t s = 0; s < f.count; s++)
        CHECK(f.reports[s].iterations == 1);
}

static void lu_solves_with_any_ordering(spg_context *context)
{
    const reference A = dominant_matrix(SPG_F64, sized(120, 40), 4);
    const reference reversed = reversed_rows(&A);
    check_factors(family_of(context, SPG_F64, reversed, sized(40, 3)), (spg_batch_options){0});
    check_factors(family_of(context, SPG_F64, A, 2),
                  (spg_batch_options){.ordering = SPG_ORDERING_NATURAL, .diagonal_pivots = 1});
    family by_columns = family_of(context, SPG_F64, reversed, 2);
    by_columns.format = SPG_CSC;
    check_factors(by_columns, (spg_batch_options){.ordering = SPG_ORDERING_DISSECTION});
}

static const spg_batch *batch_for(spg_context *context, reference A)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    return make_batch(to_device(context, &A, types, SPG_CSR, 0), (spg_batch_options){0});
}

static void updates_are_chained_where_there_are_many(spg_context *context)
{
    const reference full = full_matrix(11);
    const reference thin = band_of(&full, -1, 1);
    CHECK(batch_for(context, full)->words > 1 && batch_for(context, thin)->words == 1);
    check_factors(family_of(context, SPG_F64, full, 2), (spg_batch_options){0});
    check_factors(family_of(context, SPG_F64, thin, 2), (spg_batch_options){0});
}

static void krylov_methods_solve_with_and_without_jacobi(spg_context *context)
{
    for (int32_t i = 1; i < COUNT(methods); i++) {
        const reference A = methods[i] == SPG_METHOD_CG
                                ? scaled_laplacian(SPG_F64, sized(6, 4))
                                : dominant_matrix(SPG_F64, sized(90, 20), 6);
        family f = family_of(context, SPG_F64, A, sized(20, 2));
        check_family(&f, (spg_batch_options){.method = methods[i], .precond = SPG_PRECOND_NONE});
        const int32_t plain = f.reports[0].iterations;
        f.format = SPG_CSC;
        check_family(&f, (spg_batch_options){.method = methods[i]});
        CHECK(f.reports[0].iterations > 1 && f.reports[0].iterations < plain);
        CHECK(f.reports[0].iterations <= A.rows);
        check_family(&f, (spg_batch_options){.method = methods[i], .use_guess = 1});
        CHECK(f.reports[0].iterations == 0);
    }
}

static void complex_systems_are_solved(spg_context *context)
{
    for (int32_t i = 0; i < COUNT(methods); i++) {
        const reference A = methods[i] == SPG_METHOD_CG ? scaled_laplacian(SPG_C32, 4)
                                                        : dominant_matrix(SPG_C32, 30, 5);
        family f = family_of(context, SPG_C32, A, 3);
        f.types.index = SPG_I64;
        f.format = SPG_CSC;
        check_family(&f, (spg_batch_options){.method = methods[i]});
    }
}

enum { ZEROS = 1, HAS_NAN, INFINITE_B, NEGATED, SPOILED_FAMILY = 6 };

static void one_bad_system_spoils_no_other(spg_context *context)
{
    static const spg_status for_zeros[] = {SPG_ERROR_SINGULAR, SPG_ERROR_NOT_POSITIVE_DEFINITE,
                                           SPG_ERROR_NOT_CONVERGED};
    for (int32_t i = 0; i < COUNT(methods); i++) {
        family f = family_of(context, SPG_F64, laplacian(3), SPOILED_FAMILY);
        for (int64_t k = 0; k < f.A.nnz; k++) {
            member(&f, ZEROS).values[k] = 0;
            member(&f, NEGATED).values[k] *= -1;
        }
        member(&f, HAS_NAN).values[7] = NAN;
        f.B[INFINITE_B * f.A.rows + 2] = INFINITY;
        CHECK(solve_family(&f, (spg_batch_options){.method = methods[i]}) == for_zeros[i]);
        CHECK(strstr(spg_last_error(), "system 1: ") && strstr(spg_last_error(), "of 6 failed"));
        CHECK(f.reports[ZEROS].status == for_zeros[i]);
        CHECK(methods[i] != SPG_METHOD_LU || isnan(creal(f.X[ZEROS * f.A.rows])));
        CHECK(f.reports[HAS_NAN].status == SPG_ERROR_NOT_FINITE);
        CHECK(f.reports[INFINITE_B].status == SPG_ERROR_NOT_FINITE);
        if (methods[i] == SPG_METHOD_CG)
            CHECK(f.reports[NEGATED].status == SPG_ERROR_NOT_POSITIVE_DEFINITE);
        else
            check_member(&f, NEGATED, default_tolerance(&f));
        check_member(&f, 0, default_tolerance(&f));
        check_member(&f, SPOILED_FAMILY - 1, default_tolerance(&f));
    }
}

/* Rounding leaves the last pivot tiny but not 0, and b is outside the range. */
static void a_singular_system_never_passes(spg_context *context)
{
    for (int32_t i = 0; i < COUNT(methods); i++) {
        const reference typical = laplacian(3);
        family f = family_of(context, SPG_F64, typical, sized(50, 2));
        for (int64_t s = 0; s < f.count; s++)
            for (int64_t row = 0; row < typical.rows; row++) {
                const double neighbours = (double)(f.A.starts[row + 1] - f.A.starts[row] - 1);
                for (int64_t k = f.A.starts[row]; k < f.A.starts[row + 1]; k++)
                    member(&f, s).values[k] =
                        (double)(3 + s) * (f.A.indices[k] == row ? neighbours : -1);
                f.B[s * typical.rows + row] += 3;
            }
        const int32_t most = methods[i] == SPG_METHOD_LU ? 0 : (int32_t)sized(1000, 20);
        CHECK(solve_family(&f, (spg_batch_options){.method = methods[i], .max_iterations = most}) !=
              SPG_OK);
        for (int64_t s = 0; s < f.count; s++)
            CHECK(f.reports[s].status != SPG_OK);
    }
}

static void unsuitable_pivots_are_refined_or_reported(spg_context *context)
{
    need_f64(context);
    family f = family_of(context, SPG_F64, from_table(2, 2, (double[]){4, 1, 1, 4}), 3);
    const double pivots[] = {1e-11, 0, 4};
    for (int64_t s = 0; s < f.count; s++)
        memcpy(member(&f, s).values, (number[]){pivots[s], 0.7, 0.9, pivots[s]}, sizeof(number[4]));
    CHECK(solve_family(&f, (spg_batch_options){.tolerance = 1e-14}) == SPG_ERROR_SINGULAR);
    CHECK(strstr(spg_last_error(), "does not suit the batch's pivots (1 of 3 failed)"));
    CHECK(f.reports[0].iterations > 1);
    check_member(&f, 0, 1e-14);
    check_member(&f, 2, 1e-14);
}

static void limits_on_effort_hold(spg_context *context)
{
    for (int32_t i = 0; i < COUNT(methods); i++) {
        family f = family_of(context, SPG_F64, laplacian(4), 2);
        spg_batch_options options = {.method = methods[i], .tolerance = 1e-30};
        CHECK(solve_family(&f, options) == SPG_ERROR_NOT_CONVERGED);
        CHECK(f.reports[1].iterations < 200 && f.reports[1].residual < default_tolerance(&f));
        if (methods[i] == SPG_METHOD_LU)
            continue;
        options = (spg_batch_options){.method = methods[i], .max_iterations = 2};
        CHECK(solve_family(&f, options) == SPG_ERROR_NOT_CONVERGED);
        CHECK(f.reports[1].iterations == 2);
    }
}

/* The squares of these would vanish or overflow. */
static void right_hand_sides_have_any_scale(spg_context *context)
{
    for (int32_t i = 0; i < COUNT(methods); i++) {
        family f = family_of(context, SPG_F64, laplacian(3), 3);
        const int32_t exponent = f.types.value == SPG_F64 ? 900 : 80;
        for (int64_t row = 0; row < f.A.rows; row++) {
            f.B[row] *= ldexp(1, exponent);
            f.B[f.A.rows + row] *= ldexp(1, -exponent);
            f.B[2 * f.A.rows + row] = 0;
        }
        OK(solve_family(&f, (spg_batch_options){.method = methods[i]}));
        check_member(&f, 0, default_tolerance(&f));
        check_member(&f, 1, default_tolerance(&f));
        CHECK_EQUAL(f.X + 2 * f.A.rows, repeated(0, f.A.rows), f.A.rows);
    }
}

/* Three vectors and the factor's diagonal already fill the local memory, which teams of 1 never
 * use. */
static void systems_may_exceed_local_memory(spg_context *context)
{
    const int64_t local =
        device_of(context).local_memory_bytes / spg_type_size(usable(context, SPG_F64));
    const reference wide =
        dominant_matrix(SPG_F64, info_of(context).team_width > 1 ? local / 4 + 1 : 999, 1);
    family f = family_of(context, SPG_F64, band_of(&wide, -100, 100), 3);
    OK(solve_family(&f, (spg_batch_options){0}));
    for (int64_t s = 0; s < f.count; s++) {
        const reference A = member(&f, s);
        CHECK(relative_residual(&A, SPG_OP_NONE, f.B + s * A.rows, f.X + s * A.rows) < 1e-6);
    }
}

/* Both factors are large enough to want the larger group, and both miss this local memory. */
static void short_steps_halve_the_groups_in_global_memory(spg_context *like)
{
    need_full_size();
    need_f64(like);
    const spg_context_options options = {sizeof options, .team_width = 32, .group_size = 64};
    spg_context *const context = another_context(like, &options);
    const reference full = full_matrix(150);
    const reference matrices[] = {band_of(&full, -5, 5), band_of(&full, -40, 40)};
    context->info.local_memory_bytes = 8192;
    for (int32_t i = 0; i < COUNT(matrices); i++) {
        CHECK(batch_info(batch_for(context, matrices[i])).group_size == 32 << i);
        check_factors(family_of(context, SPG_F64, matrices[i], 3), (spg_batch_options){0});
    }
}

static void empty_batches_and_systems_are_solved(spg_context *context)
{
    family none = family_of(context, SPG_F64, laplacian(2), 0);
    OK(solve_family(&none, (spg_batch_options){0}));
    for (int32_t i = 0; i < COUNT(methods); i++) {
        family f = family_of(context, SPG_F64, with_room(0, 0, 0), 2);
        f.reports[1].status = SPG_ERROR_CANCELLED;
        OK(solve_family(&f, (spg_batch_options){.method = methods[i]}));
        CHECK(f.reports[1].status == SPG_OK && f.reports[1].residual == 0);
    }
}

static void what_cannot_be_analysed_is_refused(spg_context *context)
{
    const spg_matrix *const A = table_matrix(context, 2, 2, (double[]){1, 2, 3, 4});
    const struct {
        spg_batch_options options;
        const char *words;
    } cases[] = {{{.method = SPG_METHOD_GMRES}, "LU, CG or BiCGStab"},
                 {{.method = SPG_METHOD_CG, .precond = SPG_PRECOND_ILU0}, "Jacobi or none"},
                 {{.method = SPG_METHOD_CG, .diagonal_pivots = 1}, "only LU"},
                 {{.use_guess = 1}, "LU takes no"}};
    spg_batch *batch;
    for (int32_t i = 0; i < COUNT(cases); i++) {
        spg_batch_options options = cases[i].options;
        options.size = sizeof options;
        REFUSED(spg_batch_create(A, &options, &batch), SPG_ERROR_INVALID_ARGUMENT, cases[i].words);
    }
    REFUSED(spg_batch_create(table_matrix(context, 1, 2, (double[]){1, 2}), NULL, &batch),
            SPG_ERROR_INVALID_ARGUMENT, "square");
    REFUSED(spg_batch_create(table_matrix(context, 2, 2, (double[]){1, 0, 2, 0}), NULL, &batch),
            SPG_ERROR_SINGULAR, "give typical values");
    REFUSED(spg_batch_create(table_matrix(context, 1, 1, (double[]){NAN}), NULL, &batch),
            SPG_ERROR_NOT_FINITE, "row 0");
}

static void a_large_factor_is_refused(spg_context *context)
{
    need_full_size();
    spg_batch *batch;
    REFUSED(spg_batch_create(upload(context, laplacian(300)), NULL, &batch), SPG_ERROR_OVERFLOW,
            "use spg_factor_create");
}

const test_case test_cases[] = {
    CASE(lu_solves_with_any_ordering, 0),
    CASE(updates_are_chained_where_there_are_many, 0),
    CASE(krylov_methods_solve_with_and_without_jacobi, 0),
    CASE(complex_systems_are_solved, 0),
    CASE(one_bad_system_spoils_no_other, 0),
    CASE(a_singular_system_never_passes, 0),
    CASE(unsuitable_pivots_are_refined_or_reported, 0),
    CASE(limits_on_effort_hold, 0),
    CASE(right_hand_sides_have_any_scale, 0),
    CASE(systems_may_exceed_local_memory, 0),
    CASE(short_steps_halve_the_groups_in_global_memory, 0),
    CASE(empty_batches_and_systems_are_solved, 0),
    CASE(what_cannot_be_analysed_is_refused, 0),
    CASE(a_large_factor_is_refused, 0),
    {0},
};

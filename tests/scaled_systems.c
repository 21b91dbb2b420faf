/* Well-conditioned systems whose rows or columns are scaled at random, or that gain penalty rows,
 * get the right x or an error from every automatic choice. $SPARSEGPU_TEST_SEEDS runs more. */
#include "support/solving.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum kind { DEFINITE, INDEFINITE, UNSYMMETRIC, TALL, KINDS } kind;
typedef enum change { ROWS, COLUMNS, BOTH_ALIKE, PENALTIES, CHANGES } change;

static const char *const kind_names[] = {"definite", "indefinite", "unsymmetric", "tall"};
static const char *const change_names[] = {"rows", "columns", "both", "penalties"};

/* Tridiagonal with a dominant diagonal. A tall one starts again after n rows. */
static reference make_matrix(kind of, int64_t n)
{
    const int64_t rows = of == TALL ? n + n / 2 : n;
    const number *const couplings = random_numbers(SPG_F32, n);
    reference A = with_room(rows, n, 3 * rows);
    for (int64_t row = 0; row < rows; row++) {
        const int64_t i = row % n;
        for (int64_t j = i - (i > 0); j <= i + 1 && j < n; j++) {
            const number beside =
                of < UNSYMMETRIC ? couplings[i < j ? i : j] : random_number(SPG_F32);
            A.indices[A.nnz] = j;
            A.values[A.nnz++] = j != i ? beside : of == INDEFINITE && i % 3 == 0 ? -5 : 5;
        }
        A.starts[row + 1] = A.nnz;
    }
    return A;
}

/* From 1e-12 to 1e12: each its own, or in two blocks, or for a few alone. */
static double *random_scales(int64_t count, uint64_t seed)
{
    double *const scales = allocate(count, sizeof *scales);
    const double common = pow(10, (double)((6 + random_below(7)) * (random_below(2) ? 1 : -1)));
    for (int64_t i = 0; i < count; i++)
        scales[i] = seed % 3 == 0   ? pow(10, (double)(random_below(25) - 12))
                    : seed % 3 == 1 ? (i < count / 3 ? common : 1 / common)
                                    : (i % 17 == 3 ? common : 1);
    return scales;
}

static void add_penalties(const reference *A)
{
    const double penalty = pow(10, (double)(8 + random_below(23)));
    for (int64_t i = random_below(5); i < A->cols; i += 1 + random_below(A->cols / 2))
        A->values[A->starts[i] + (i > 0)] = penalty;
}

/* True if it was solved. The error is taken in the unknowns as they were before scaling. */
static bool try_system(spg_context *context, spg_type type, kind of, change how, int64_t n,
                       uint64_t seed)
{
    note("%s, %s, %s, %d rows, seed %d", spg_type_name(type), kind_names[of], change_names[how],
         (int)n, (int)seed);
    seed_random(seed * 100 + (uint64_t)of * 10 + how);
    const reference A = make_matrix(of, n);
    const double *const scales = random_scales(A.rows, seed);
    const double *const cols = how == COLUMNS || how == BOTH_ALIKE ? scales : NULL;
    scale_matrix(&A, how == ROWS || how == BOTH_ALIKE ? scales : NULL, cols);
    if (how == PENALTIES)
        add_penalties(&A);
    const number *const wanted = random_numbers(SPG_F32, n);
    number *const x = allocate(n, sizeof *x);
    for (int64_t j = 0; j < n; j++)
        x[j] = wanted[j] / (cols ? cols[j] : 1);
    spg_solve_options options = default_options();
    options.accept_precision_limit = type == SPG_F32 || seed % 2;
    options.max_iterations = 200;
    const outcome result = solve(context, upload_as(context, A, type),
                                 reference_multiply(&A, SPG_OP_NONE, x, NULL), &options);
    for (int64_t j = 0; j < n; j++)
        x[j] = result.x[j] * (cols ? cols[j] : 1);
    const double error = relative_error(x, wanted, n);
    if (result.report.status == SPG_OK && !(error < (type == SPG_F32 ? 1e-4 : 1e-6)))
        FAIL("%s succeeded with an error of %g", spg_method_name(result.report.method), error);
    return result.report.status == SPG_OK;
}

/* Weights on the rows of a tall system are a part of the problem, and may put it out of reach. */
static void try_all(spg_context *context, spg_type type, int64_t n, uint64_t seeds)
{
    need_suitesparse();
    const char *const asked = getenv("SPARSEGPU_TEST_SEEDS");
    seeds = asked ? strtoull(asked, NULL, 10) : seeds;
    int solved = 0;
    for (uint64_t seed = 0; seed < seeds; seed++)
        for (kind of = DEFINITE; of < KINDS; of++)
            for (change how = ROWS; how < CHANGES; how++) {
                const bool ok = try_system(context, type, of, how, n, seed);
                CHECK(ok || (of == TALL && how != COLUMNS));
                solved += ok;
            }
    printf("# %d of %d solved\n", solved, (int)seeds * KINDS * CHANGES);
}

static void small_systems_are_right_or_refused(spg_context *context)
{
    need_f64(context);
    try_all(context, SPG_F64, 40, (uint64_t)sized(6, 1));
}

static void large_systems_are_right_or_refused(spg_context *context)
{
    need_f64(context);
    need_full_size();
    try_all(context, SPG_F64, 17000, 3);
}

static void single_precision_is_right_or_refused(spg_context *context)
{
    try_all(context, SPG_F32, 40, (uint64_t)sized(3, 1));
}

const test_case test_cases[] = {
    CASE(small_systems_are_right_or_refused, 0),
    CASE(large_systems_are_right_or_refused, 0),
    CASE(single_precision_is_right_or_refused, 0),
    {0},
};

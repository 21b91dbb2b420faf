/* Cholesky and LU factors. */
#include "support/systems.h"

#include <math.h>

static spg_factor_options ordered_by(spg_ordering ordering)
{
    spg_factor_options options = factor_options();
    options.ordering = ordering;
    return options;
}

static void cholesky_of_a_small_matrix(spg_context *context)
{
    const spg_factor_options options = ordered_by(SPG_ORDERING_NATURAL);
    spg_factor *const factor = make_factor(table_matrix(context, 2, 2, (double[]){4, 2, 2, 5}),
                                           SPG_FACTOR_CHOLESKY, &options);
    const reference expected = from_table(2, 2, (double[]){2, 0, 1, 2});
    spg_matrix *L;
    OK(spg_factor_export(factor, &L, NULL, NULL, NULL));
    CHECK_MATRIX(own(L), &expected, 0);
}

/* A grid with some far couplings, which make fronts of several tiles. */
static int64_t fill_coupled(int64_t row, int64_t cols, int64_t *columns)
{
    const int64_t far = cols / 3;
    const int64_t offsets[] = {0, 1, -1, 23, -23, far, -far, 2 * far + 7, -2 * far - 7, 101, -101};
    for (int i = 0; i < COUNT(offsets); i++)
        columns[i] = row + offsets[i];
    return COUNT(offsets);
}

static reference hermitian_matrix(spg_type type, int64_t rows)
{
    const reference A = generate(type, rows, rows, 16, fill_coupled);
    const reference mirror = transposed(&A);
    for (int64_t i = 0; i < rows; i++)
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            A.values[k] = A.indices[k] == i  ? 30
                          : A.indices[k] < i ? A.values[k]
                                             : conj(mirror.values[k]);
    return A;
}

static void cholesky_solves(spg_context *context)
{
    for (int t = 0; t < (has_natural_width(context) ? 2 : 1); t++) {
        const type_pair types = {usable(context, type_pairs[t].value), type_pairs[t].index};
        const reference A = hermitian_matrix(types.value, sized(1300, 110));
        const reference lower = band_of(&A, -A.rows, 0);
        spg_factor *const factor =
            make_factor(to_device(context, t ? &lower : &A, types, t ? SPG_CSC : SPG_CSR, t),
                        SPG_FACTOR_CHOLESKY, NULL);
        check_export(factor, &A, types.value);
        for (spg_op op = SPG_OP_NONE; op <= SPG_OP_ADJOINT; op++)
            check_factor_solves(context, factor, &A, op, op == SPG_OP_ADJOINT ? sized(33, 3) : 1);
    }
}

/* Every row is coupled to the first, which fills the factor and makes one front of it. */
static int64_t fill_arrow(int64_t row, int64_t cols, int64_t *columns)
{
    columns[0] = row;
    columns[1] = 0;
    for (int64_t j = 0; row == 0 && j < cols; j++)
        columns[j] = j;
    return row == 0 ? cols : 2;
}

/* A front of over 256 rows is solved in parts, by many groups. */
static void a_large_front_is_solved(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference A = generate(types.value, 260, 260, 260, fill_arrow);
    for (int64_t i = 0; i < A.rows; i++)
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            A.values[k] = A.indices[k] == i ? 30 : 1;
    const spg_factor_options options = ordered_by(SPG_ORDERING_NATURAL);
    check_factor_solves(
        context,
        make_factor(to_device(context, &A, types, SPG_CSR, 0), SPG_FACTOR_CHOLESKY, &options), &A,
        SPG_OP_NONE, 1);
}

/* Tiles are as wide as the group allows, so take the size that the device would not choose. */
static void cholesky_solves_with_other_tiles(spg_context *context)
{
    spg_context_options options;
    OK(spg_context_options_init(&options, sizeof options));
    options.team_width = 32;
    options.group_size = info_of(context).group_size == 256 ? 32 : 256;
    if (device_of(context).max_group_size < options.group_size)
        skip("the device's groups are too small");
    cholesky_solves(another_context(context, &options));
}

static int64_t fill_of(spg_context *context, const reference *A, spg_ordering ordering)
{
    const spg_factor_options options = ordered_by(ordering);
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    spg_factor *const factor =
        make_factor(to_device(context, A, types, SPG_CSR, 0), SPG_FACTOR_CHOLESKY, &options);
    spg_factor_info info;
    check_factor_solves(context, factor, A, SPG_OP_NONE, 1);
    OK(spg_factor_get_info(factor, &info, sizeof info));
    return info.nnz;
}

static void orderings_cut_fill_or_say_what_is_missing(spg_context *context)
{
    const int64_t side = sized(40, 10);
    /* In its own order a grid fills its band, but for the first line. */
    const reference A = laplacian(side);
    const int64_t natural = fill_of(context, &A, SPG_ORDERING_NATURAL);
    CHECK(natural == 2 * side - 1 + (A.rows - side) * (side + 1));
    const reference diagonal = band_of(&A, 0, 0);
    CHECK(fill_of(context, &diagonal, SPG_ORDERING_NATURAL) == A.rows);
    CHECK(fill_of(context, &A, SPG_ORDERING_DISSECTION) < natural / sized(2, 1));
    CHECK(fill_of(context, &diagonal, SPG_ORDERING_DISSECTION) == A.rows);
    const spg_matrix *const one = table_matrix(context, 1, 1, (double[]){1});
    const spg_factor_options metis = ordered_by(SPG_ORDERING_METIS);
    spg_factor *factor;
#if HAVE_SUITESPARSE
    CHECK(fill_of(context, &A, SPG_ORDERING_AMD) < natural / sized(2, 1));
#else
    const spg_factor_options amd = ordered_by(SPG_ORDERING_AMD);
    REFUSED(spg_factor_create(one, SPG_FACTOR_CHOLESKY, &amd, &factor), SPG_ERROR_UNSUPPORTED,
            "SuiteSparse");
#endif
#if HAVE_METIS
    CHECK(fill_of(context, &A, SPG_ORDERING_METIS) < natural / sized(2, 1));
    CHECK(fill_of(context, &diagonal, SPG_ORDERING_METIS) == A.rows);
    OK(spg_factor_create(one, SPG_FACTOR_CHOLESKY, &metis, &factor));
    own(factor);
#else
    REFUSED(spg_factor_create(one, SPG_FACTOR_CHOLESKY, &metis, &factor), SPG_ERROR_UNSUPPORTED,
            "METIS");
#endif
}

static void lu_solves(spg_context *context)
{
    need_suitesparse();
    for (int t = 0; t < (has_natural_width(context) ? 2 : 1); t++) {
        const type_pair types = {usable(context, type_pairs[t].value), type_pairs[t].index};
        const reference dominant = dominant_matrix(types.value, sized(300, 100), sized(8, 3));
        const reference A = reversed_rows(&dominant);
        spg_factor *const factor = make_factor(
            to_device(context, &A, types, t ? SPG_CSC : SPG_CSR, 0), SPG_FACTOR_LU, NULL);
        for (spg_op op = SPG_OP_NONE; op <= (has_natural_width(context) ? SPG_OP_ADJOINT : 0); op++)
            check_factor_solves(context, factor, &A, op, 2);
        check_export(factor, &A, types.value);
    }
}

static void lu_pivots_round_a_tiny_entry(spg_context *context)
{
    need_suitesparse();
    const spg_type type = usable(context, SPG_F64);
    spg_factor *const factor =
        make_factor(table_matrix(context, 2, 2, (double[]){1e-20, 1, 1, 1}), SPG_FACTOR_LU, NULL);
    spg_vector *const x = make_vector(context, type, 2, NULL);
    OK(spg_factor_solve(factor, SPG_OP_NONE, make_vector(context, type, 2, (number[]){1, 2}), x));
    CHECK_CLOSE(download(x), repeated(1, 2), 2, NULL, 2 * epsilon_of(type));
}

static void a_pivot_gone_bad_is_reported_or_refined_away(spg_context *context)
{
    need_suitesparse();
    need_f64(context);
    spg_factor *const factor =
        make_factor(table_matrix(context, 2, 2, (double[]){4, 1, 1, 4}), SPG_FACTOR_LU, NULL);
    const double poor[] = {1e-7, 1, 1, 1e-7};
    const reference A = from_table(2, 2, poor);
    OK(spg_factor_refactor(factor, table_matrix(context, 2, 2, poor)));
    check_factor_solves(context, factor, &A, SPG_OP_NONE, 9);
    REFUSED(
        spg_factor_refactor(factor, table_matrix(context, 2, 2, (double[]){1e-20, 1, 1, 1e-20})),
        SPG_ERROR_SINGULAR, "pivot order");
    check_factor_solves(context, factor, &A, SPG_OP_NONE, 1);
}

static void refactoring_stays_on_the_device(spg_context *context)
{
    need_suitesparse();
    context = with_pool(context);
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    for (spg_factor_kind kind = SPG_FACTOR_CHOLESKY; kind <= SPG_FACTOR_LU; kind++) {
        const reference first = laplacian(sized(15, 5));
        const reference second = scaled_laplacian(types.value, sized(15, 5));
        const spg_matrix *const A = to_device(context, &first, types, SPG_CSR, 0);
        spg_factor *const factor = make_factor(A, kind, NULL);
        check_factor_solves(context, factor, &first, SPG_OP_TRANSPOSE, 1);
        spg_buffer *values;
        OK(spg_matrix_get_buffers(A, NULL, NULL, &values));
        OK(spg_buffer_upload(own(values), 0, second.nnz,
                             pack_values(types.value, second.nnz, second.values)));
        check_factor_solves(context, factor, &first, SPG_OP_NONE, 1);
        OK(spg_factor_refactor(factor, A));
        const spg_context_info before = info_of(context);
        OK(spg_factor_refactor(factor, A));
        const spg_context_info after = info_of(context);
        CHECK(after.allocations == before.allocations &&
              after.bytes_uploaded == before.bytes_uploaded &&
              after.bytes_downloaded - before.bytes_downloaded <= 64);
        check_factor_solves(context, factor, &second, SPG_OP_NONE, 1);
        check_factor_solves(context, factor, &second, SPG_OP_TRANSPOSE, 1);
    }
}

static void failures_name_the_row(spg_context *context)
{
    need_suitesparse();
    static const struct {
        spg_factor_kind kind;
        spg_status status;
        const char *words;
        double table[9];
    } cases[] = {
        {SPG_FACTOR_CHOLESKY,
         SPG_ERROR_NOT_POSITIVE_DEFINITE,
         "row 1",
         {4, 1, 0, 1, -4, 1, 0, 1, 4}},
        {SPG_FACTOR_CHOLESKY,
         SPG_ERROR_NOT_POSITIVE_DEFINITE,
         "row 2",
         {4, 1, 0, 1, 4, 0, 0, 0, 0}},
        {SPG_FACTOR_CHOLESKY,
         SPG_ERROR_NOT_POSITIVE_DEFINITE,
         "symmetric",
         {4, 1, 0, 0, 4, 0, 0, 0, 4}},
        {SPG_FACTOR_CHOLESKY, SPG_ERROR_NOT_FINITE, "row 1", {4, 1, 0, 1, NAN, 1, 0, 1, 4}},
        {SPG_FACTOR_LU, SPG_ERROR_NOT_FINITE, "row 2", {4, 1, 0, 1, 4, 1, INFINITY, 1, 4}},
        {SPG_FACTOR_LU, SPG_ERROR_SINGULAR, "row 1", {4, 1, 0, 0, 0, 0, 0, 1, 4}},
        {SPG_FACTOR_LU, SPG_ERROR_SINGULAR, "row ", {.1, .2, .3, .4, .5, .6, .7, .8, .9}},
        {SPG_FACTOR_LU, SPG_ERROR_SINGULAR, "row ", {0}},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        spg_factor *factor;
        note("case %d", i);
        REFUSED(spg_factor_create(table_matrix(context, 3, 3, cases[i].table), cases[i].kind, NULL,
                                  &factor),
                cases[i].status, cases[i].words);
    }
}

const test_case test_cases[] = {
    CASE(cholesky_of_a_small_matrix, BOTH_SHAPES),
    CASE(cholesky_solves, BOTH_SHAPES),
    CASE(a_large_front_is_solved, BOTH_SHAPES),
    CASE(cholesky_solves_with_other_tiles, 0),
    CASE(orderings_cut_fill_or_say_what_is_missing, 0),
    CASE(lu_solves, BOTH_SHAPES),
    CASE(lu_pivots_round_a_tiny_entry, 0),
    CASE(a_pivot_gone_bad_is_reported_or_refined_away, 0),
    CASE(refactoring_stays_on_the_device, 0),
    CASE(failures_name_the_row, 0),
    {0},
};

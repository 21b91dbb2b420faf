/* Element-wise maps, selections and reductions, against dense tables on the host. */
#include "support/programs.h"

#include <math.h>

/* The entries of a column-major table at which `kept` is not 0. */
static reference masked(int64_t rows, int64_t cols, const number *table, const number *kept)
{
    reference A = {rows,
                   cols,
                   0,
                   allocate(rows + 1, sizeof(int64_t)),
                   allocate(rows * cols, sizeof(int64_t)),
                   allocate(rows * cols, sizeof(number))};
    for (int64_t i = 0; i < rows; A.starts[++i] = A.nnz)
        for (int64_t j = 0; j < cols; j++)
            if (kept[i + j * rows] != 0) {
                A.indices[A.nnz] = j;
                A.values[A.nnz++] = table[i + j * rows];
            }
    return A;
}

enum { ROWS = 130, COLS = 90, PLACES = ROWS * COLS };

static void check_map(spg_context *context, type_pair types, spg_format format, int base)
{
    reference A = random_matrix(types.value, ROWS, COLS, 80);
    const number *const left = random_numbers(types.value, ROWS);
    const number *const right = random_numbers(types.value, COLS);
    const spg_map_operand operands[] = {
        spg_map_per_row("r", make_vector(context, types.value, ROWS, left)),
        spg_map_scalar("count", spg_scalar_real(0.25)),
        spg_map_per_col("c", make_vector(context, types.value, COLS, right))};
    spg_matrix *C;
    OK(spg_matrix_map("spg_scale(i < j ? 1 : -1, spg_mul(spg_mul(r, a), spg_add(c, count)))",
                      to_device(context, &A, types, format, base), operands, 3, SPG_ZEROS_CHECK,
                      &C));
    for (int64_t i = 0; i < ROWS; i++)
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            A.values[k] *= (i < A.indices[k] ? 1 : -1) * left[i] * (right[A.indices[k]] + 0.25);
    CHECK_MATRIX(own(C), &A, 100 * epsilon_of(types.value));
}

static void operands_are_broadcast(spg_context *context)
{
    check_map(context, usable_pair(context, 0), SPG_CSR, 0);
    if (has_natural_width(context))
        check_map(context, usable_pair(context, 3), SPG_CSC, 1);
}

static void two_matrices_are_mapped_together(spg_context *context)
{
    const type_pair types = usable_pair(context, 0);
    const reference A = random_matrix(types.value, ROWS, COLS, 50);
    const reference B = random_matrix(types.value, ROWS, COLS, 50);
    number *const a = table_of(&A);
    const number *const b = table_of(&B);
    number *const either = repeated(0, PLACES);
    number *const both = repeated(0, PLACES);
    for (int at = 0; at < PLACES; at++) {
        either[at] = a[at] != 0 || b[at] != 0;
        both[at] = a[at] != 0 && b[at] != 0;
        a[at] -= 2 * b[at];
    }
    const reference expected[] = {masked(ROWS, COLS, a, either), masked(ROWS, COLS, a, both),
                                  masked(ROWS, COLS, a, repeated(1, PLACES))};
    for (int i = 0; i < 4; i++) {
        const spg_matrix *const left = to_device(context, &A, types, i / 2 ? SPG_CSC : SPG_CSR, 0);
        const spg_matrix *const right = to_device(context, &B, types, i % 2 ? SPG_CSC : SPG_CSR, 0);
        spg_matrix *C[3];
        OK(spg_matrix_map_union("a - 2 * b", left, right, NULL, 0, SPG_ZEROS_CHECK, &C[0]));
        OK(spg_matrix_map_intersection("a - 2 * b", left, right, NULL, 0, &C[1]));
        OK(spg_matrix_map_union("a - 2 * b", left, right, NULL, 0, SPG_ZEROS_FILL, &C[2]));
        for (int k = 0; k < COUNT(C); k++)
            CHECK_MATRIX(own(C[k]), &expected[k], 8 * epsilon_of(types.value));
    }
}

static void a_function_that_moves_zeros_needs_a_choice(spg_context *context)
{
    const reference host = from_table(2, 3, (double[]){1, 0, 2, 0, 3, 0});
    const spg_matrix *const A = to_device(context, &host, small_types, SPG_CSC, 0);
    const char *const expression = "a + (i == 1 && j == 2)";
    spg_matrix *C = NULL;
    REFUSED(spg_matrix_map(expression, A, NULL, 0, SPG_ZEROS_CHECK, &C), SPG_ERROR_INVALID_ARGUMENT,
            "does not keep zeros, as at (1, 2)");
    CHECK(!C);
    OK(spg_matrix_map(expression, A, NULL, 0, SPG_ZEROS_SKIP, &C));
    CHECK_MATRIX(own(C), &host, 0);
    OK(spg_matrix_map(expression, A, NULL, 0, SPG_ZEROS_FILL, &C));
    const reference full = masked(2, 3, (number[]){1, 0, 0, 3, 2, 1}, repeated(1, 6));
    CHECK_MATRIX(own(C), &full, 0);
    REFUSED(spg_matrix_map("a / a", A, NULL, 0, SPG_ZEROS_CHECK, &C), SPG_ERROR_INVALID_ARGUMENT,
            "does not keep zeros");
}

static void a_large_matrix_is_probed_in_every_line(spg_context *context)
{
    need_full_size();
    const reference host = random_matrix(SPG_F32, 50000, 70001, 0);
    const spg_matrix *const A = to_device(context, &host, small_types, SPG_CSR, 0);
    spg_matrix *C;
    for (int i = 0; i < 2; i++) {
        const spg_map_operand operands[] = {spg_map_scalar("r", spg_scalar_real(i ? 49999 : -1)),
                                            spg_map_scalar("c", spg_scalar_real(i ? -1 : 70000))};
        REFUSED(spg_matrix_map("i == r || j == c", A, operands, 2, SPG_ZEROS_CHECK, &C),
                SPG_ERROR_INVALID_ARGUMENT, i ? "(49999, " : ", 70000)");
    }
    REFUSED(spg_matrix_map("a", A, NULL, 0, SPG_ZEROS_FILL, &C), SPG_ERROR_OVERFLOW, "i32");
}

static void bad_maps_are_refused(spg_context *context)
{
    const reference host = from_table(2, 3, (double[]){1, 0, 2, 0, 3, 0});
    const reference turned = transposed(&host);
    const spg_matrix *const A = to_device(context, &host, small_types, SPG_CSR, 0);
    const spg_map_operand wrong[] = {spg_map_per_col("x", make_vector(context, SPG_F32, 2, NULL)),
                                     spg_map_scalar("i", spg_scalar_real(1)),
                                     spg_map_scalar("s", spg_scalar_real(1)),
                                     spg_map_scalar("s", spg_scalar_real(2))};
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    spg_matrix *C;
    REFUSED(spg_matrix_select("a", A, wrong, 1, &C), invalid, "x has 2 elements, where 3");
    REFUSED(spg_matrix_select("a", A, wrong + 1, 1, &C), invalid, "other than a, b, i, j");
    REFUSED(spg_matrix_select("a", A, wrong + 2, 2, &C), invalid, "two operands are named s");
    REFUSED(spg_matrix_select("a > typo", A, NULL, 0, &C), SPG_ERROR_COMPILE, "typo");
    REFUSED(spg_matrix_map("b", A, NULL, 0, SPG_ZEROS_SKIP, &C), SPG_ERROR_COMPILE, "generated.h");
    REFUSED(spg_matrix_map("a", A, NULL, 0, (spg_zeros)7, &C), invalid, "spg_zeros");
    REFUSED(spg_matrix_map_intersection(
                "a", A, to_device(context, &turned, small_types, SPG_CSR, 0), NULL, 0, &C),
            invalid, "B is 3 x 2");
    REFUSED(spg_matrix_map_intersection("a", A, NULL, NULL, 0, &C), invalid, "B is NULL");
}

static void a_predicate_selects_entries(spg_context *context)
{
    const type_pair types = usable_pair(context, 1);
    const reference A = random_matrix(types.value, ROWS, COLS, 80);
    const number *const a = table_of(&A);
    number *const kept = repeated(0, PLACES);
    for (int at = 0; at < PLACES; at++)
        kept[at] = at % ROWS >= at / ROWS && creal(a[at]) > 0.5;
    const reference expected = masked(ROWS, COLS, a, kept);
    const spg_map_operand least = spg_map_scalar("least", spg_scalar_real(0.5));
    for (spg_format format = SPG_CSR; format <= SPG_CSC; format++) {
        spg_matrix *C;
        OK(spg_matrix_select("i >= j && spg_re(a) > spg_re(least)",
                             to_device(context, &A, types, format, 0), &least, 1, &C));
        CHECK_MATRIX(own(C), &expected, 0);
    }
}

/* The entries from `begin` to `end`, among `length` places. */
static number reduced(spg_reduction how, const reference *A, int64_t begin, int64_t end,
                      int64_t length)
{
    const bool padded = end - begin < length && how <= SPG_REDUCE_MAX;
    number sums[3] = {0};
    double largest_size = 0;
    double least = padded ? 0 : INFINITY;
    double most = -least;
    for (int64_t k = begin; k < end; k++) {
        const number value = A->values[k];
        sums[SPG_REDUCE_SUM] += value;
        sums[SPG_REDUCE_SUM_ABS] += cabs(value);
        sums[SPG_REDUCE_SUM_ABS2] += value * conj(value);
        largest_size = fmax(largest_size, cabs(value));
        least = fmin(least, creal(value));
        most = fmax(most, creal(value));
    }
    if (how <= SPG_REDUCE_MAX_ABS)
        return how == SPG_REDUCE_MAX_ABS ? largest_size : sums[how];
    return how == SPG_REDUCE_MIN || how == SPG_REDUCE_MIN_STORED ? least : most;
}

static void check_reduced(number actual, number expected, int64_t terms, spg_type type)
{
    const double bound = 8 * epsilon_of(type) * (double)terms * sqrt((double)terms);
    if (actual != expected && !(cabs(actual - expected) <= bound))
        FAIL("%g%+gi, expected %g%+gi", creal(actual), cimag(actual), creal(expected),
             cimag(expected));
}

static void check_reductions(spg_context *context, const reference *host, type_pair types,
                             spg_format format, int base)
{
    const spg_matrix *const A = to_device(context, host, types, format, base);
    const reference turned = transposed(host);
    const int last = is_complex(types.value) ? SPG_REDUCE_MAX_ABS : SPG_REDUCE_MAX_STORED;
    for (spg_reduction how = 0; (int)how <= last; how++) {
        note("reduction %d of %d rows", how, (int)host->rows);
        for (int by_col = 0; by_col < 2; by_col++) {
            const reference *const lines = by_col ? &turned : host;
            spg_vector *const y =
                make_vector(context, types.value, lines->rows, repeated(NAN, lines->rows));
            OK((by_col ? spg_matrix_reduce_cols : spg_matrix_reduce_rows)(how, A, y));
            const number *const got = download(y);
            for (const int64_t *at = lines->starts; at < lines->starts + lines->rows; at++)
                check_reduced(got[at - lines->starts],
                              reduced(how, lines, at[0], at[1], lines->cols), at[1] - at[0],
                              types.value);
        }
        spg_scalar whole;
        OK(spg_matrix_reduce(how, A, &whole));
        check_reduced(whole.real + I * whole.imag,
                      reduced(how, host, 0, host->nnz, host->rows * host->cols), host->nnz,
                      types.value);
    }
}

static void rows_columns_and_all_are_reduced(spg_context *context)
{
    const type_pair types = usable_pair(context, 0);
    const reference hosts[] = {random_matrix(types.value, 9, sized(9000, 900), sized(9000, 900)),
                               from_table(2, 3, (double[]){1, 2, 3, -4, 0, 0}),
                               random_matrix(types.value, 0, 3, 0)};
    for (int i = 0; i < COUNT(hosts); i++)
        check_reductions(context, &hosts[i], types, SPG_CSR, i % 2);
    if (has_natural_width(context)) {
        const reference host = random_matrix(SPG_C64, sized(200, 20), 60, 60);
        check_reductions(context, &host, usable_pair(context, 3), SPG_CSC, 1);
    }
}

/* Many entries are first reduced in chunks. */
static void one_long_row_is_reduced(spg_context *context)
{
    const number *const ones = repeated(1, 10000);
    const reference full = masked(1, 10000, ones, ones);
    spg_vector *const y = make_vector(context, usable(context, SPG_F64), 1, NULL);
    OK(spg_matrix_reduce_rows(SPG_REDUCE_SUM,
                              to_device(context, &full, usable_pair(context, 0), SPG_CSR, 0), y));
    CHECK_EQUAL(download(y), (number[]){10000}, 1);
}

static void reductions_keep_a_nan_and_refuse_nonsense(spg_context *context)
{
    const type_pair types = usable_pair(context, 0);
    const reference host = random_matrix(types.value, 9, sized(9000, 900), sized(9000, 900));
    host.values[host.nnz / 2] = NAN;
    const spg_matrix *A = to_device(context, &host, types, SPG_CSR, 0);
    spg_scalar whole;
    for (spg_reduction how = 0; how <= SPG_REDUCE_MAX_STORED; how++) {
        OK(spg_matrix_reduce(how, A, &whole));
        CHECK(isnan(whole.real));
    }
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    REFUSED(spg_matrix_reduce((spg_reduction)8, A, &whole), invalid, "spg_reduction");
    REFUSED(spg_matrix_reduce_cols(SPG_REDUCE_SUM, A, make_vector(context, types.value, 9, NULL)),
            invalid, format_text("9 elements, where %d", (int)host.cols));
    A = to_device(context, &host, type_pairs[1], SPG_CSR, 0);
    REFUSED(spg_matrix_reduce(SPG_REDUCE_MIN, A, &whole), invalid, "complex");
}

const test_case test_cases[] = {
    CASE(operands_are_broadcast, BOTH_SHAPES),
    CASE(two_matrices_are_mapped_together, 0),
    CASE(a_function_that_moves_zeros_needs_a_choice, 0),
    CASE(a_large_matrix_is_probed_in_every_line, 0),
    CASE(bad_maps_are_refused, 0),
    CASE(a_predicate_selects_entries, 0),
    CASE(rows_columns_and_all_are_reduced, BOTH_SHAPES),
    CASE(one_long_row_is_reduced, BOTH_SHAPES),
    CASE(reductions_keep_a_nan_and_refuse_nonsense, BOTH_SHAPES),
    {0},
};

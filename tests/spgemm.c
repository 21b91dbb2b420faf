/* The product of two sparse matrices. */
#include "ops/spgemm/spgemm.h"
#include "support/algebra.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static reference reference_product(number alpha, const reference *A, const reference *B)
{
    int64_t most = 0;
    for (int64_t k = 0; k < A->nnz; k++)
        most += B->starts[A->indices[k] + 1] - B->starts[A->indices[k]];
    most = most < A->rows * B->cols ? most : A->rows * B->cols;
    reference C = with_room(A->rows, B->cols, most);
    number *const sums = allocate(B->cols, sizeof *sums);
    int64_t *const seen_in = allocate(B->cols, sizeof *seen_in);
    for (int64_t i = 0; i < A->rows; i++) {
        for (int64_t a = A->starts[i]; a < A->starts[i + 1]; a++)
            for (int64_t b = B->starts[A->indices[a]]; b < B->starts[A->indices[a] + 1]; b++) {
                const int64_t j = B->indices[b];
                if (seen_in[j] != i + 1) {
                    seen_in[j] = i + 1;
                    sums[j] = 0;
                    C.indices[C.nnz++] = j;
                }
                sums[j] += A->values[a] * B->values[b];
            }
        qsort(C.indices + C.starts[i], (size_t)(C.nnz - C.starts[i]), sizeof(int64_t), by_value);
        for (int64_t k = C.starts[i]; k < C.nnz; k++)
            C.values[k] = alpha * sums[C.indices[k]];
        C.starts[i + 1] = C.nnz;
    }
    return C;
}

static spg_matrix *multiplied(spg_op op_a, spg_op op_b, number alpha, const spg_matrix *A,
                              const spg_matrix *B)
{
    spg_matrix *C;
    OK(spg_spgemm(op_a, op_b, scalar_of(alpha), A, B, &C));
    return own(C);
}

static void check_product(spg_context *context, type_pair types, reference A, reference B)
{
    A = with_whole_values(A, types.value);
    B = with_whole_values(B, types.value);
    const reference expected = reference_product(-2, &A, &B);
    CHECK_MATRIX(multiplied(SPG_OP_NONE, SPG_OP_NONE, -2, to_device(context, &A, types, SPG_CSR, 0),
                            to_device(context, &B, types, SPG_CSR, 0)),
                 &expected, 0);
}

static spg_status keep_inner_product(const spg_matrix *A, const spg_matrix *B, spg_matrix **C)
{
    SPGI_TRY(spgi_sparse_product(A, B, NULL, INT64_MAX, C));
    spgi_keep(*C);
    return SPG_OK;
}

static void check_light_product(spg_context *context, reference A, reference B)
{
    const type_pair types = {SPG_F32, SPG_I32};
    CHECK(spgi_max(A.rows, B.cols) <= SPGI_LIGHT_SIDE &&
          spgi_max(A.nnz, B.nnz) <= SPGI_LIGHT_ENTRIES);
    A = with_whole_values(A, types.value);
    B = with_whole_values(B, types.value);
    const reference expected = reference_product(1, &A, &B);
    const spg_matrix *const left = to_device(context, &A, types, SPG_CSR, 0);
    const spg_matrix *const right = to_device(context, &B, types, SPG_CSR, 0);
    spg_matrix *C = NULL;
    OK(SPGI_SCOPED(context, keep_inner_product(left, right, &C)));
    CHECK_MATRIX(own(C), &expected, 0);
}

/* Rows of every length from 0 to thousands, so that their products reach every method. */
static int64_t graded_row(int64_t row, int64_t cols, int64_t *columns)
{
    const int64_t length = row < 8 ? row : (int64_t)pow((double)sized(116, 150) / 100, (double)row);
    for (int64_t k = 0; k < length; k++)
        columns[k] = random_below(cols);
    return length;
}

static reference graded_matrix(spg_type type)
{
    return generate(type, sized(70, 15), sized(30000, 300), 30000, graded_row);
}

static void check_row_lengths(spg_context *context, type_pair types)
{
    static const struct {
        int64_t cols, longest;
    } rights[] = {{40, 30}, {3000, 40}, {100000, 12}, {700000, 50}, {5000000, 2}};
    types.value = usable(context, types.value);
    for (int i = 0; i < COUNT(rights); i++) {
        note("%s, %d columns", spg_type_name(types.value), (int)rights[i].cols);
        seed_random(7 + (uint64_t)i);
        const reference A = graded_matrix(types.value);
        check_product(
            context, types, A,
            random_matrix(types.value, A.cols, rights[i].cols, rights[i].longest / sized(1, 2)));
    }
}

static void rows_of_any_length(spg_context *context)
{
    check_row_lengths(context, type_pairs[0]);
    if (has_natural_width(context) && sized(true, false))
        check_row_lengths(context, type_pairs[3]);
}

/* Rows of C that are empty, fit one segment, or take several. */
static void light_products_take_rows_of_any_length(spg_context *context)
{
    const reference A = graded_matrix(SPG_F32);
    check_light_product(context, A, random_matrix(SPG_F32, A.cols, 40, 8));
    check_light_product(context, A, random_matrix(SPG_F32, A.cols, sized(SPGI_LIGHT_SIDE, 600), 8));
    check_light_product(context, random_matrix(SPG_F32, 5, 0, 0), random_matrix(SPG_F32, 0, 4, 0));
}

static void structured_matrices(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    for (int which = 0; which < STRUCTURE_COUNT; which++) {
        note("structure %d", which);
        const reference A = structured_matrix(types.value, which);
        check_product(context, types, A, A.rows == A.cols ? A : transposed(&A));
    }
    check_product(context, types, random_matrix(types.value, 5, 0, 0),
                  random_matrix(types.value, 0, 4, 0));
    check_product(context, types, random_matrix(types.value, 0, 3, 0),
                  random_matrix(types.value, 3, 0, 0));
}

static void any_mix_of_storage(spg_context *context)
{
    const type_pair types = {SPG_C32, SPG_I32};
    const reference A = with_whole_values(random_matrix(SPG_C32, 37, 51, 9), SPG_C32);
    const reference B = with_whole_values(random_matrix(SPG_C32, 51, 29, 6), SPG_C32);
    const reference expected = reference_product(1 + 2 * I, &A, &B);
    for (int mix = 0; mix < 36; mix += (int)sized(1, 7)) {
        note("mix %d", mix);
        const spg_op op_a = (spg_op)(mix % 3);
        const spg_op op_b = (spg_op)(mix / 3 % 3);
        const spg_format format_a = mix / 9 % 2 ? SPG_CSC : SPG_CSR;
        const spg_format format_b = mix / 18 ? SPG_CSC : SPG_CSR;
        CHECK_MATRIX(multiplied(op_a, op_b, 1 + 2 * I,
                                to_device_under(context, &A, op_a, types, format_a, mix == 0),
                                to_device_under(context, &B, op_b, types, format_b, mix == 0)),
                     &expected, 0);
    }
}

static void the_numeric_phase_repeats_on_any_pattern(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference A = with_whole_values(graded_matrix(SPG_F32), SPG_F32);
    reference B = with_whole_values(random_matrix(SPG_F32, A.cols, 9000, 5), SPG_F32);
    const spg_matrix *const left = to_device(context, &A, types, SPG_CSR, 0);
    spg_matrix *C;
    OK(spg_spgemm_symbolic(SPG_OP_NONE, SPG_OP_NONE, left,
                           to_device(context, &B, types, SPG_CSR, 0), &C));
    reference expected = reference_product(0, &A, &B);
    CHECK_MATRIX(own(C), &expected, 0);

    B = with_whole_values(B, SPG_F32);
    const spg_matrix *const right = to_device(context, &B, types, SPG_CSR, 0);
    expected = reference_product(3, &A, &B);
    OK(spg_spgemm_numeric(SPG_OP_NONE, SPG_OP_NONE, scalar_of(3), left, right, C));
    CHECK_MATRIX(C, &expected, 0);

    for (int base = 0; base < 2; base++) {
        const reference mask = random_matrix(SPG_F32, A.rows, 9000, sized(3000, 900));
        C = to_device(context, &mask, types, base ? SPG_CSR : SPG_CSC, base);
        OK(spg_spgemm_numeric(SPG_OP_NONE, SPG_OP_NONE, scalar_of(3), left, right, C));
        for (int64_t i = 0; i < mask.rows; i++)
            for (int64_t k = mask.starts[i]; k < mask.starts[i + 1]; k++)
                mask.values[k] = value_at(&expected, i, mask.indices[k], NULL);
        CHECK_MATRIX(C, &mask, 0);
    }
}

static void results_repeat_bit_for_bit(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference A = graded_matrix(types.value);
    const reference B = random_matrix(types.value, A.cols, 900, sized(30, 4));
    const spg_matrix *const left = to_device(context, &A, types, SPG_CSR, 0);
    for (int64_t k = 0; k < B.nnz; k++)
        B.values[k] /= 7;
    const spg_matrix *const right = to_device(context, &B, types, SPG_CSR, 0);
    const reference first = from_device(multiplied(SPG_OP_NONE, SPG_OP_NONE, 1, left, right));
    for (int run = 0; run < 3; run++)
        CHECK_MATRIX(multiplied(SPG_OP_NONE, SPG_OP_NONE, 1, left, right), &first, 0);
}

/* (A·Aᴴ)·x = A·(Aᴴ·x), to within the sizes of the terms. */
static void check_associates(spg_context *context, spg_matrix *A)
{
    const reference host = from_device(A);
    reference sizes = applied(&host, SPG_OP_NONE);
    for (int64_t k = 0; k < host.nnz; k++)
        sizes.values[k] = cabs(host.values[k]);
    const number *const x = random_numbers(SPG_F64, host.rows);
    double *bound;
    reference_multiply(&sizes, SPG_OP_NONE,
                       reference_multiply(&sizes, SPG_OP_TRANSPOSE, repeated(2, host.rows), NULL),
                       &bound);
    const spg_matrix *const C = multiplied(SPG_OP_NONE, SPG_OP_ADJOINT, 1, A, A);
    CHECK_CLOSE(product_of(context, C, SPG_OP_NONE, x),
                reference_multiply(&host, SPG_OP_NONE,
                                   reference_multiply(&host, SPG_OP_ADJOINT, x, NULL), NULL),
                host.rows, bound, 8 * epsilon_of(SPG_F64));
}

static void real_matrices_associate(spg_context *context)
{
    for_real_matrices(context, check_associates);
}

static void unsorted_input_gives_the_same_product(spg_context *context)
{
    const spg_type type = usable(context, SPG_F64);
    spg_matrix *A;
    OK(spg_matrix_from_csr(context, type, SPG_I32, 0, 3, 3, 5, (int32_t[]){0, 3, 4, 5},
                           (int32_t[]){2, 0, 1, 1, 0},
                           pack_values(type, 5, (number[]){3, 1, 2, 4, 5}), &A));
    const reference expected = from_table(3, 3, (double[]){16, 10, 3, 0, 16, 0, 5, 10, 15});
    CHECK_MATRIX(multiplied(SPG_OP_NONE, SPG_OP_NONE, 1, own(A), A), &expected, 0);
}

static reference all_of(double value, int64_t rows, int64_t cols)
{
    double *const table = allocate(rows * cols, sizeof *table);
    for (int64_t i = 0; i < rows * cols; i++)
        table[i] = value;
    return from_table(rows, cols, table);
}

static int64_t mostly_empty_row(int64_t row, int64_t cols, int64_t *columns)
{
    columns[0] = random_below(50) * (cols / 50);
    return row % 20 == 0;
}

/* Its few products lie so far apart that their values are summed by sorting. */
static void a_long_row_meets_short_ones(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference row = all_of(1, 1, 4200);
    check_product(context, types, row,
                  generate(types.value, row.cols, 5000000, 1, mostly_empty_row));
}

static void too_many_entries_overflow(spg_context *context)
{
    need_full_size();
    const reference column = all_of(1, 46341, 1);
    const spg_matrix *const A =
        to_device(context, &column, (type_pair){SPG_F32, SPG_I32}, SPG_CSR, 0);
    spg_matrix *C = NULL;
    REFUSED(spg_spgemm(SPG_OP_NONE, SPG_OP_TRANSPOSE, scalar_of(1), A, A, &C), SPG_ERROR_OVERFLOW,
            "2147488281 entries is too large for i32");
    CHECK(!C);
    CHECK_MATRIX(A, &column, 0);
}

static void too_large_a_result_runs_out_of_memory(spg_context *context)
{
    need_full_size();
    const reference column = all_of(1, 1 << 19, 1);
    const spg_matrix *const A =
        to_device(context, &column, (type_pair){SPG_F32, SPG_I64}, SPG_CSR, 0);
    const int64_t in_use = info_of(context).bytes_in_use;
    spg_matrix *C = NULL;
    REFUSED(spg_spgemm(SPG_OP_NONE, SPG_OP_TRANSPOSE, scalar_of(1), A, A, &C),
            SPG_ERROR_OUT_OF_MEMORY, "out of device memory");
    CHECK(!C && info_of(context).bytes_in_use == in_use);
}

static void a_dense_square_needs_little_memory(spg_context *context)
{
    need_full_size();
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference ones = all_of(1, 600, 600);
    const reference expected = all_of(600, 600, 600);
    const spg_matrix *const A = to_device(context, &ones, types, SPG_CSR, 0);
    OK(spg_context_trim(context));
    const int64_t before = info_of(context).bytes_in_use;
    CHECK_MATRIX(multiplied(SPG_OP_NONE, SPG_OP_NONE, 1, A, A), &expected, 0);
    const spg_context_info after = info_of(context);
    CHECK(after.peak_bytes - after.bytes_in_use < 2 * (after.bytes_in_use - before));
}

static void columns_may_pass_32_bits(spg_context *context)
{
    const type_pair types = {usable(context, SPG_C64), SPG_I64};
    const int64_t far = (int64_t)1 << 61;
    const reference A = from_table(3, 2, (double[]){1, 2, 0, 3, 1, 0});
    const reference B = {2,
                         2 * far,
                         4,
                         (int64_t[]){0, 2, 4},
                         (int64_t[]){far, far + 9, 5, far},
                         (number[]){1, 2, 3, 4}};
    const reference expected = {3,
                                2 * far,
                                7,
                                (int64_t[]){0, 3, 5, 7},
                                (int64_t[]){5, far, far + 9, 5, far, far, far + 9},
                                (number[]){6, 9, 2, 9, 12, 1, 2}};
    CHECK_MATRIX(multiplied(SPG_OP_NONE, SPG_OP_NONE, 1, to_device(context, &A, types, SPG_CSR, 0),
                            to_device(context, &B, types, SPG_CSR, 0)),
                 &expected, 0);
}

/* Too many rows of B to merge, and columns too large for a table, leave only sorting. */
static void wide_columns_are_sorted(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I64};
    const int64_t far = (int64_t)1 << 40;
    const reference A = all_of(1, 1, 9);
    reference B = all_of(2, 9, 1);
    B.cols = 3 * far;
    for (int64_t k = 0; k < B.nnz; k++)
        B.indices[k] = k % 3 * far;
    const reference expected = {1, B.cols, 3, (int64_t[]){0, 3}, B.indices, repeated(6, 3)};
    CHECK_MATRIX(multiplied(SPG_OP_NONE, SPG_OP_NONE, 1, to_device(context, &A, types, SPG_CSR, 0),
                            to_device(context, &B, types, SPG_CSR, 0)),
                 &expected, 0);
}

static void bad_operands_are_refused(spg_context *context)
{
    const type_pair types = {SPG_F32, SPG_I32};
    const reference wide = random_matrix(SPG_F32, 3, 5, 4);
    const reference square = all_of(2, 3, 3);
    spg_matrix *const A = to_device(context, &wide, types, SPG_CSR, 0);
    spg_matrix *const S = to_device(context, &square, types, SPG_CSR, 0);
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    const spg_scalar one = scalar_of(1);
    const spg_op none = SPG_OP_NONE;
    spg_matrix *C = NULL;
    REFUSED(spg_spgemm(none, none, one, A, A, &C), invalid, "multiply a 3 x 5 and a 3 x 5");
    REFUSED(spg_spgemm(none, none, one, S, NULL, &C), invalid, "B is NULL");
    REFUSED(spg_spgemm(none, none, one, S,
                       to_device(context, &wide, (type_pair){SPG_F32, SPG_I64}, SPG_CSR, 0), &C),
            invalid, "B holds f32 with i64");
    REFUSED(spg_spgemm(none, none, one, S,
                       to_device(another_context(context, NULL), &wide, types, SPG_CSR, 0), &C),
            invalid, "another context");
    REFUSED(spg_spgemm(none, none, scalar_of(I), S, A, &C), invalid, "alpha is complex");
    REFUSED(spg_spgemm_numeric(none, none, one, S, S, S), invalid, "overlap");
    REFUSED(spg_spgemm_numeric(none, none, one, S, S, A), invalid, "C is 3 x 5, where 3 x 3");
    CHECK(!C);
    CHECK_MATRIX(S, &square, 0);
}

const test_case test_cases[] = {
    CASE(rows_of_any_length, BOTH_SHAPES),
    CASE(light_products_take_rows_of_any_length, BOTH_SHAPES),
    CASE(structured_matrices, BOTH_SHAPES),
    CASE(any_mix_of_storage, 0),
    CASE(the_numeric_phase_repeats_on_any_pattern, 0),
    CASE(results_repeat_bit_for_bit, BOTH_SHAPES),
    CASE(real_matrices_associate, 0),
    CASE(unsorted_input_gives_the_same_product, 0),
    CASE(a_long_row_meets_short_ones, BOTH_SHAPES),
    CASE(too_many_entries_overflow, 0),
    CASE(too_large_a_result_runs_out_of_memory, 0),
    CASE(a_dense_square_needs_little_memory, 0),
    CASE(columns_may_pass_32_bits, 0),
    CASE(wide_columns_are_sorted, 0),
    CASE(bad_operands_are_refused, 0),
    {0},
};

/* Products of sparse and dense matrices: SpMM and SDDMM. */
#include "support/algebra.h"

#include <math.h>

typedef struct layout {
    int64_t cols, gap;
    spg_order b, c;
} layout;

static void check_spmm(spg_context *context, const spg_matrix *matrix, const reference *A,
                       spg_op op, layout dense, number beta)
{
    const spg_type type = matrix_info(matrix).value_type;
    const number alpha = random_number(type);
    const number *const b = random_numbers(type, A->cols * dense.cols);
    const number *const c = beta == 0 ? repeated(NAN, A->rows * dense.cols)
                                      : random_numbers(type, A->rows * dense.cols);
    spg_dense *const C = make_dense(context, type, A->rows, dense.cols, dense.c, dense.gap, c);
    OK(spg_spmm(op, scalar_of(alpha), matrix,
                make_dense(context, type, A->cols, dense.cols, dense.b, dense.gap, b),
                scalar_of(beta), C));
    const number *const actual = download(C);
    for (int64_t j = 0; j < dense.cols; j++) {
        double *bound;
        number *const expected = reference_multiply(A, SPG_OP_NONE, b + j * A->cols, &bound);
        for (int64_t i = 0; i < A->rows; i++) {
            const number kept = beta == 0 ? 0 : beta * c[j * A->rows + i];
            expected[i] = alpha * expected[i] + kept;
            bound[i] = cabs(alpha) * bound[i] + cabs(kept);
        }
        CHECK_CLOSE(actual + j * A->rows, expected, A->rows, bound, 4 * epsilon_of(type));
    }
}

static void check_structures(spg_context *context, type_pair types, spg_op op, spg_format format,
                             int base)
{
    types.value = usable(context, types.value);
    for (int which = 0; which < STRUCTURE_COUNT; which++) {
        note("structure %d, %s", which, spg_type_name(types.value));
        const reference A = structured_matrix(types.value, which);
        check_spmm(context, to_device_under(context, &A, op, types, format, base), &A, op,
                   (layout){4, 0, SPG_ROW_MAJOR, SPG_ROW_MAJOR}, which % 2 ? 0 : -0.5);
    }
}

static void structures_and_types(spg_context *context)
{
    check_structures(context, type_pairs[0], SPG_OP_NONE, SPG_CSR, 0);
    if (has_natural_width(context) && sized(true, false)) {
        check_structures(context, type_pairs[1], SPG_OP_ADJOINT, SPG_CSR, 0);
        check_structures(context, type_pairs[2], SPG_OP_TRANSPOSE, SPG_CSC, 1);
        check_structures(context, type_pairs[3], SPG_OP_NONE, SPG_CSC, 0);
    }
}

static void orders_widths_and_gaps(spg_context *context)
{
    static const int64_t widths[] = {0, 1, 3, 8, 33, 300};
    const reference A = random_matrix(SPG_F32, sized(60, 5), sized(700, 150), sized(500, 130));
    const spg_matrix *const matrix =
        to_device(context, &A, (type_pair){SPG_F32, SPG_I32}, SPG_CSR, 0);
    for (int w = 0; w < COUNT(widths); w++)
        for (int mix = 0; mix < 12; mix += (int)sized(1, 5)) {
            const layout dense = {widths[w], (int64_t[]){0, 1, 4}[mix / 4], (spg_order)(mix % 2),
                                  (spg_order)(mix / 2 % 2)};
            note("%d columns, mix %d", (int)dense.cols, mix);
            check_spmm(context, matrix, &A, SPG_OP_NONE, dense, (w + mix) % 3);
        }
}

static void check_real_matrix(spg_context *context, spg_matrix *A)
{
    const reference host = from_device(A);
    check_spmm(context, A, &host, SPG_OP_NONE, (layout){5, 0, SPG_COLUMN_MAJOR, SPG_ROW_MAJOR}, 2);
}

static void real_matrices(spg_context *context) { for_real_matrices(context, check_real_matrix); }

static void infinities_stay_in_their_rows(spg_context *context)
{
    const type_pair types = {SPG_F32, SPG_I32};
    const reference A = from_table(3, 2, (double[]){1, 0, 0, 2, 0, 0});
    const reference empty = random_matrix(SPG_F32, 3, 0, 0);
    spg_dense *const C = make_dense(context, SPG_F32, 3, 1, SPG_ROW_MAJOR, 0, repeated(NAN, 3));
    OK(spg_spmm(SPG_OP_NONE, scalar_of(1), to_device(context, &A, types, SPG_CSR, 0),
                make_vector(context, SPG_F32, 2, (number[]){INFINITY, 3}), scalar_of(0), C));
    CHECK_EQUAL(download(C), ((number[]){INFINITY, 6, 0}), 3);
    OK(spg_spmm(SPG_OP_NONE, scalar_of(1), to_device(context, &empty, types, SPG_CSR, 0),
                make_vector(context, SPG_F32, 0, NULL), scalar_of(0), C));
    CHECK_EQUAL(download(C), repeated(0, 3), 3);
}

/* An array whose op() is the column-major `values`. */
static spg_dense *dense_under(spg_context *context, spg_type type, spg_op op, int64_t rows,
                              int64_t cols, spg_order order, const number *values)
{
    if (op == SPG_OP_NONE)
        return make_dense(context, type, rows, cols, order, 1, values);
    number *const turned = allocate(rows * cols, sizeof *turned);
    for (int64_t k = 0; k < rows * cols; k++)
        turned[k % rows * cols + k / rows] = op == SPG_OP_ADJOINT ? conj(values[k]) : values[k];
    return make_dense(context, type, cols, rows, order, 1, turned);
}

static void check_sddmm(spg_context *context, type_pair types, int64_t depth, int mix)
{
    const spg_type type = types.value = usable(context, types.value);
    const spg_op op_a = (spg_op)(mix % 3);
    const spg_op op_b = (spg_op)(mix / 3 % 3);
    const number beta = mix % 2 ? 0 : 3;
    reference C = with_whole_values(random_matrix(type, sized(41, 7), 67, 20), type);
    const number *const a = with_whole_values((reference){.nnz = C.rows * depth}, type).values;
    const number *const b = with_whole_values((reference){.nnz = C.cols * depth}, type).values;
    if (beta == 0)
        C.values = repeated(NAN, C.nnz);
    spg_matrix *const sampled = to_device(context, &C, types, mix % 4 < 2 ? SPG_CSR : SPG_CSC, 1);
    OK(spg_sddmm(op_a, op_b, scalar_of(2),
                 dense_under(context, type, op_a, C.rows, depth, (spg_order)(mix % 2), a),
                 dense_under(context, type, op_b, depth, C.cols, (spg_order)(mix / 2 % 2), b),
                 scalar_of(beta), sampled));
    for (int64_t i = 0; i < C.rows; i++)
        for (int64_t k = C.starts[i]; k < C.starts[i + 1]; k++) {
            C.values[k] = beta == 0 ? 0 : beta * C.values[k];
            for (int64_t d = 0; d < depth; d++)
                C.values[k] += 2 * a[d * C.rows + i] * b[C.indices[k] * depth + d];
        }
    CHECK_MATRIX(sampled, &C, 0);
}

static void sampled_products(spg_context *context)
{
    for (int mix = 0; mix < 18; mix++) {
        note("mix %d", mix);
        check_sddmm(context, type_pairs[1], (int64_t[]){37, 0, 1, 300, 45}[mix % 5], mix);
    }
    if (has_natural_width(context))
        check_sddmm(context, type_pairs[0], 9, 0);
}

static void bad_operands_are_refused(spg_context *context)
{
    const reference host = random_matrix(SPG_F32, 3, 3, 4);
    spg_matrix *const A = to_device(context, &host, (type_pair){SPG_F32, SPG_I32}, SPG_CSR, 0);
    spg_dense *const B = make_dense(context, SPG_F32, 3, 2, SPG_ROW_MAJOR, 0, repeated(7, 6));
    spg_dense *const other = make_dense(context, SPG_F32, 3, 4, SPG_ROW_MAJOR, 0, NULL);
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    const spg_scalar one = scalar_of(1);
    REFUSED(spg_spmm(SPG_OP_NONE, one, A, B, one, B), invalid, "C overlaps B");
    REFUSED(spg_spmm(SPG_OP_NONE, one, A, other, one, B), invalid, "C is 3 x 2, where 3 x 4");
    REFUSED(spg_spmm(SPG_OP_NONE, one, A,
                     make_dense(context, SPG_C32, 3, 2, SPG_ROW_MAJOR, 0, NULL), one, B),
            invalid, "B holds c32");
    REFUSED(spg_sddmm(SPG_OP_NONE, SPG_OP_TRANSPOSE, one, B, other, one, A), invalid,
            "B is 3 x 4, where 3 x 2");
    CHECK_EQUAL(download(B), repeated(7, 6), 6);
    CHECK_MATRIX(A, &host, 0);
}

const test_case test_cases[] = {
    CASE(structures_and_types, BOTH_SHAPES),
    CASE(orders_widths_and_gaps, BOTH_SHAPES),
    CASE(real_matrices, 0),
    CASE(infinities_stay_in_their_rows, BOTH_SHAPES),
    CASE(sampled_products, BOTH_SHAPES),
    CASE(bad_operands_are_refused, 0),
    {0},
};

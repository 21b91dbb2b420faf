/* Dense arrays and the BLAS front. */
#include "support/reference.h"

#include <math.h>

static spg_scalar scalar_of(number value) { return spg_scalar_complex(creal(value), cimag(value)); }

static void check_updates(spg_context *context, spg_type type, int64_t rows, int64_t cols,
                          int64_t gap)
{
    const int64_t count = rows * cols;
    const number *const xs = random_numbers(type, count);
    const number alpha = random_number(type);
    const spg_dense *const x = make_dense(context, type, rows, cols, SPG_COLUMN_MAJOR, 0, xs);
    spg_dense *const y =
        make_dense(context, type, rows, cols, gap % 2 ? SPG_ROW_MAJOR : SPG_COLUMN_MAJOR, gap,
                   repeated(NAN, count));
    OK(spg_fill(scalar_of(alpha), y));
    CHECK_EQUAL(download(y), repeated(alpha, count), count);
    OK(spg_copy(x, y));
    CHECK_EQUAL(download(y), xs, count);
    OK(spg_scal(scalar_of(alpha), y));
    OK(spg_axpy(spg_scalar_real(-0.5), x, y));
    number *const expected = allocate(count, sizeof *expected);
    for (int64_t i = 0; i < count; i++)
        expected[i] = (alpha - 0.5) * xs[i];
    CHECK_CLOSE(download(y), expected, count, NULL, 16 * epsilon_of(type));
}

static void updates_take_any_layout(spg_context *context)
{
    for (int t = 0; t < COUNT(type_pairs); t++)
        for (int64_t gap = 0; gap < 3; gap++) {
            note("type %d, gap %d", t, (int)gap);
            check_updates(context, usable(context, type_pairs[t].value), sized(67, 11),
                          sized(19, 7), gap);
            check_updates(context, usable(context, type_pairs[t].value), 1, 5, gap);
            check_updates(context, usable(context, type_pairs[t].value), 0, 5, gap);
        }
}

static void blocks_are_views(spg_context *context)
{
    spg_dense *const whole = make_dense(context, SPG_F32, 3, 3, SPG_COLUMN_MAJOR, 1,
                                        (number[]){1, 2, 3, 4, 5, 6, 7, 8, 9});
    spg_dense *top;
    spg_dense *bottom;
    spg_dense *corner;
    float packed[4];
    OK(spg_dense_block(whole, 0, 0, 1, 3, &top));
    OK(spg_dense_block(whole, 2, 0, 1, 3, &bottom));
    OK(spg_dense_block(whole, 1, 1, 2, 2, &corner));
    OK(spg_axpy(spg_scalar_real(10), own(top), own(bottom)));
    OK(spg_dense_download(own(corner), packed));
    CHECK(packed[0] == 5 && packed[1] == 46 && packed[2] == 8 && packed[3] == 79);
    OK(spg_dense_upload(corner, (float[]){-1, -2, -3, -4}));
    CHECK_EQUAL(download(whole), ((number[]){1, 2, 13, 4, -1, -2, 7, -3, -4}), 9);
    double norm;
    REFUSED(spg_nrm2(top, &norm), SPG_ERROR_INVALID_ARGUMENT, "gaps");
    REFUSED(spg_copy(top, top), SPG_ERROR_INVALID_ARGUMENT, "overlaps");
    REFUSED(spg_copy(top, corner), SPG_ERROR_INVALID_ARGUMENT, "x is 1 x 3, where 2 x 2");
    REFUSED(spg_dense_block(whole, 2, 0, 2, 1, &corner), SPG_ERROR_OUT_OF_RANGE, "3 x 3");
}

static void check_reductions(spg_context *context, spg_type type, int64_t length)
{
    const number *const xs = random_numbers(type, length);
    const number *const ys = random_numbers(type, length);
    const spg_vector *const x = make_vector(context, type, length, xs);
    const spg_vector *const y = make_vector(context, type, length, ys);
    number expected[3] = {0};
    for (int64_t i = 0; i < length; i++) {
        expected[0] += xs[i] * ys[i];
        expected[1] += conj(xs[i]) * ys[i];
        expected[2] += conj(xs[i]) * xs[i];
    }
    expected[2] = sqrt(creal(expected[2]));
    spg_buffer *const results = make_buffer(context, type, 3, NULL);
    OK(spg_dot_to_device(SPG_OP_TRANSPOSE, x, y, results, 0));
    OK(spg_dot_to_device(SPG_OP_ADJOINT, x, y, results, 1));
    OK(spg_nrm2_to_device(x, results, 2));
    const number *const actual = unpack_values(type, 3, download_buffer(results));
    CHECK_CLOSE(actual, expected, 3, NULL, 4 * (double)length * epsilon_of(type));
    spg_scalar dot;
    double norm;
    OK(spg_dot(SPG_OP_ADJOINT, x, y, &dot));
    OK(spg_nrm2(x, &norm));
    CHECK(dot.real + I * dot.imag == actual[1] && norm == actual[2]);
}

static void dots_and_norms_agree_with_the_reference(spg_context *context)
{
    const int64_t lengths[] = {0, 1, 1023, sized(20011, 2111)};
    for (int t = 0; t < (has_natural_width(context) ? 2 : 1); t++)
        for (int i = 0; i < COUNT(lengths); i++)
            check_reductions(context, usable(context, type_pairs[t].value), lengths[i]);
}

static double norm_of(spg_context *context, spg_type type, number first, number second)
{
    double norm;
    OK(spg_nrm2(make_vector(context, type, 2, (number[]){first, second}), &norm));
    return norm;
}

static void norms_neither_overflow_nor_underflow(spg_context *context)
{
    const double narrow[] = {1e37, 1e12, 1, 1e-17, 1e-30, 1e-37};
    for (int i = 0; i < COUNT(narrow); i++)
        CHECK(fabs(norm_of(context, SPG_C32, 3 * narrow[i], 4 * I * narrow[i]) / (5 * narrow[i]) -
                   1) < 4e-7);
    CHECK(isnan(norm_of(context, SPG_C32, NAN, INFINITY)) &&
          isinf(norm_of(context, SPG_C32, 1, INFINITY)));
    need_f64(context);
    const double wide[] = {1e200, 1e144, 1e-151, 1e-200, 1e-307};
    for (int i = 0; i < COUNT(wide); i++)
        CHECK(fabs(norm_of(context, SPG_F64, 3 * wide[i], 4 * wide[i]) / (5 * wide[i]) - 1) <
              1e-15);
}

/* An m × n operand of a product: op of it is `values`, column-major. */
static spg_dense *operand(spg_context *context, spg_type type, spg_op op, int64_t m, int64_t n,
                          spg_order order, const number *values)
{
    if (op == SPG_OP_NONE)
        return make_dense(context, type, m, n, order, 2, values);
    number *const flipped = allocate(m * n, sizeof *flipped);
    for (int64_t i = 0; i < m * n; i++)
        flipped[i % m * n + i / m] = op == SPG_OP_ADJOINT ? conj(values[i]) : values[i];
    return make_dense(context, type, n, m, order, 2, flipped);
}

/* `form` picks the two ops, the three orders, and whether beta is 0. */
static void check_product(spg_context *context, spg_type type, int64_t m, int64_t n, int64_t k,
                          int form, bool device_alpha)
{
    note("%s, %d x %d x %d, form %d", spg_type_name(type), (int)m, (int)n, (int)k, form);
    const spg_op op_a = (spg_op)(form % 3);
    const spg_op op_b = (spg_op)(form / 3 % 3);
    const int bits = form / 9;
    const number *const as = random_numbers(type, m * k);
    const number *const bs = random_numbers(type, k * n);
    const number alpha = random_number(type);
    const number beta = form % 2 ? 0 : random_number(type);
    const number *const cs = beta == 0 ? repeated(NAN, m * n) : random_numbers(type, m * n);
    number *const expected = allocate(m * n, sizeof *expected);
    for (int64_t i = 0; i < m * n; i++) {
        for (int64_t l = 0; l < k; l++)
            expected[i] += alpha * as[l * m + i % m] * bs[i / m * k + l];
        expected[i] += beta == 0 ? 0 : beta * cs[i];
    }
    const spg_scalar factor =
        device_alpha
            ? spg_scalar_device(make_buffer(context, type, 1, pack_values(type, 1, &alpha)), 0)
            : scalar_of(alpha);
    const spg_dense *const A = operand(context, type, op_a, m, k, (spg_order)(bits & 1), as);
    spg_dense *const C = n == 1 ? make_vector(context, type, m, cs)
                                : make_dense(context, type, m, n, (spg_order)(bits >> 2), 1, cs);
    if (n == 1)
        OK(spg_gemv(op_a, factor, A, make_vector(context, type, k, bs), scalar_of(beta), C));
    else
        OK(spg_gemm(op_a, op_b, factor, A,
                    operand(context, type, op_b, k, n, (spg_order)(bits >> 1 & 1), bs),
                    scalar_of(beta), C));
    CHECK_CLOSE(download(C), expected, m * n, NULL, 32 * (double)(k + 1) * epsilon_of(type));
}

/* CLBlast takes seconds to compile each routine for a CPU, which therefore gets fewer. */
static bool is_thorough(spg_context *context) { return device_of(context).kind == SPG_DEVICE_GPU; }

static void gemv_agrees_with_the_reference(spg_context *context)
{
    for (int t = 0; t < (is_thorough(context) ? 4 : 2); t++)
        for (int form = 0; form < 18; form++)
            check_product(context, usable(context, type_pairs[t].value), 37, 1, 21, form, false);
}

static void gemm_agrees_with_the_reference(spg_context *context)
{
    for (int t = is_thorough(context) ? 0 : 1; t < (is_thorough(context) ? 4 : 2); t++)
        for (int form = 0; form < 72; form++)
            check_product(context, usable(context, type_pairs[t].value), 13, 7, 9, form, false);
}

static void products_take_device_scalars_and_empty_sizes(spg_context *context)
{
    for (int form = 0; form < 72; form += (int)sized(5, 23)) {
        check_product(context, SPG_C32, sized(13, 5), sized(7, 3), 70, form, true);
        check_product(context, SPG_C32, 4, 3, 0, form, false);
        check_product(context, SPG_C32, 10, 0, 10, form, false);
        check_product(context, SPG_C32, 1, 1, 0, form, false);
    }
}

const test_case test_cases[] = {
    CASE(updates_take_any_layout, 0),
    CASE(blocks_are_views, 0),
    CASE(dots_and_norms_agree_with_the_reference, EVERY_WIDTH),
    CASE(norms_neither_overflow_nor_underflow, 0),
    CASE(gemv_agrees_with_the_reference, 0),
    CASE(gemm_agrees_with_the_reference, 0),
    CASE(products_take_device_scalars_and_empty_sizes, BOTH_SHAPES),
    {0},
};

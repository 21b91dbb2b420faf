/* Maps and reductions on dense arrays, against loops on the host. */
#include "support/reference.h"

#include <math.h>

static void check_map(spg_context *context, spg_type type, spg_order order)
{
    const int64_t rows = sized(301, 9);
    const int64_t cols = 7;
    const number *const a = random_numbers(type, rows * cols);
    const number *const e = random_numbers(type, rows * cols);
    const number *const r = random_numbers(type, rows);
    const number *const c = random_numbers(type, cols);
    number *const wanted = allocate(rows * cols, sizeof *wanted);
    for (int64_t j = 0, k = 0; j < cols; j++)
        for (int64_t i = 0; i < rows; i++, k++)
            wanted[k] = i > j ? a[k] * e[k] + r[i] : c[j] * 3;
    const char *const text = "i > j ? spg_mul_add(a, e, r) : spg_mul(c, s)";
    spg_dense *const A = make_dense(context, type, rows, cols, SPG_COLUMN_MAJOR, 2, a);
    spg_dense *const E = make_dense(context, type, rows, cols, SPG_ROW_MAJOR, 1, e);
    const spg_map_operand operands[] = {spg_map_per_element("e", E),
                                        spg_map_per_row("r", make_vector(context, type, rows, r)),
                                        spg_map_per_col("c", make_vector(context, type, cols, c)),
                                        spg_map_scalar("s", spg_scalar_real(3))};
    spg_dense *const results[] = {make_dense(context, type, rows, cols, order, 3, a),
                                  order == SPG_ROW_MAJOR ? E : A};
    for (int32_t k = 0; k < COUNT(results); k++) {
        OK(spg_dense_map(text, A, operands, COUNT(operands), results[k]));
        CHECK_CLOSE(download(results[k]), wanted, rows * cols, NULL, 32 * epsilon_of(type));
    }
}

static void maps_take_any_order_and_work_in_place(spg_context *context)
{
    check_map(context, usable(context, SPG_F64), SPG_COLUMN_MAJOR);
    check_map(context, SPG_C32, SPG_ROW_MAJOR);
}

static void sparse_maps_take_a_dense_operand(spg_context *context)
{
    const reference A = from_table(2, 2, (double[]){0, 2, 3, 0});
    const reference wanted = from_table(2, 2, (double[]){0, 14, 18, 0});
    const spg_map_operand mask = spg_map_per_element(
        "m", make_dense(context, SPG_F32, 2, 2, SPG_ROW_MAJOR, 0, (number[]){0, 6, 7, 8}));
    const spg_matrix *const sparse =
        to_device(context, &A, (type_pair){SPG_F32, SPG_I32}, SPG_CSC, 0);
    spg_matrix *C;
    OK(spg_matrix_map("a * m", sparse, &mask, 1, SPG_ZEROS_SKIP, &C));
    CHECK_MATRIX(own(C), &wanted, 0);
    REFUSED(spg_matrix_map("a + m", sparse, &mask, 1, SPG_ZEROS_CHECK, &C),
            SPG_ERROR_INVALID_ARGUMENT, "does not keep zeros");
}

static number reduced(spg_reduction reduction, const spg_dense *A, const spg_dense *E)
{
    const spg_map_operand operand = spg_map_per_element("e", E);
    spg_scalar result;
    OK(spg_dense_reduce(reduction, "spg_sub(a, e)", A, &operand, 1, &result));
    return result.real + I * result.imag;
}

/* Every difference is negative, so that a stray 0 would show in the maximum. */
static void check_reductions(spg_context *context, spg_type type, int64_t rows, int64_t cols)
{
    const int64_t count = rows * cols;
    number *const a = random_numbers(type, count);
    const number *const e = repeated(2, count);
    number wanted[] = {0, 0, 0, 0, INFINITY, -INFINITY};
    for (int64_t k = 0; k < count; k++) {
        const number term = a[k] - e[k];
        wanted[SPG_REDUCE_SUM] += term;
        wanted[SPG_REDUCE_SUM_ABS] += cabs(term);
        wanted[SPG_REDUCE_SUM_ABS2] += term * conj(term);
        wanted[SPG_REDUCE_MAX_ABS] = fmax(creal(wanted[SPG_REDUCE_MAX_ABS]), cabs(term));
        wanted[SPG_REDUCE_MIN] = fmin(creal(wanted[SPG_REDUCE_MIN]), creal(term));
        wanted[SPG_REDUCE_MAX] = fmax(creal(wanted[SPG_REDUCE_MAX]), creal(term));
    }
    const spg_dense *const A = make_dense(context, type, rows, cols, SPG_ROW_MAJOR, 1, a);
    const spg_dense *const E = make_dense(context, type, rows, cols, SPG_COLUMN_MAJOR, 0, e);
    const int32_t kinds = is_complex(type) ? SPG_REDUCE_MAX_ABS : COUNT(wanted);
    for (int32_t kind = 0; kind < kinds; kind++) {
        note("%s, %lld elements, reduction %d", spg_type_name(type), (long long)count, kind);
        const number result = reduced((spg_reduction)kind, A, E);
        if (kind < SPG_REDUCE_MAX_ABS)
            CHECK_CLOSE(&result, wanted + kind, 1, NULL,
                        sqrt((double)count + 16) * epsilon_of(type) * cabs(wanted[kind]));
        else
            CHECK(result == wanted[kind]);
    }
    if (count == 0)
        return;
    a[count / 2] = NAN;
    const spg_dense *const spoiled = make_dense(context, type, rows, cols, SPG_ROW_MAJOR, 1, a);
    for (int32_t kind = 0; kind < kinds; kind++)
        CHECK(isnan(creal(reduced((spg_reduction)kind, spoiled, E))));
}

static void reductions_match_loops(spg_context *context)
{
    const int64_t shapes[][2] = {{0, 3}, {1, 1}, {sized(20011, 70), 5}};
    for (int32_t i = 0; i < COUNT(shapes); i++)
        check_reductions(context, usable(context, SPG_F64), shapes[i][0], shapes[i][1]);
    if (has_natural_width(context))
        check_reductions(context, SPG_C32, 33, 3);
}

static void a_result_on_the_device_feeds_the_next_map(spg_context *context)
{
    spg_vector *const x = make_vector(context, SPG_F32, 3, (number[]){1, -8, 2});
    spg_buffer *const scalars = make_buffer(context, SPG_F32, 3, (float[]){5, 6, 7});
    OK(spg_dense_reduce_to_device(SPG_REDUCE_MAX_ABS, "a", x, NULL, 0, scalars, 1));
    const spg_map_operand largest = spg_map_scalar("largest", spg_scalar_device(scalars, 1));
    OK(spg_dense_map("a / largest", x, &largest, 1, x));
    CHECK_EQUAL(download(x), ((number[]){0.125, -1, 0.25}), 3);
    CHECK_EQUAL(unpack_values(SPG_F32, 3, download_buffer(scalars)), ((number[]){5, 8, 7}), 3);
}

static void a_result_that_overlaps_in_part_is_refused(spg_context *context)
{
    spg_buffer *const memory = make_buffer(context, SPG_F32, 5, NULL);
    spg_dense *views[3];
    OK(spg_dense_from_buffer(memory, 0, 2, 2, SPG_COLUMN_MAJOR, 2, &views[0]));
    OK(spg_dense_from_buffer(memory, 0, 2, 2, SPG_ROW_MAJOR, 2, &views[1]));
    OK(spg_dense_from_buffer(memory, 1, 2, 2, SPG_COLUMN_MAJOR, 2, &views[2]));
    spg_dense *const C = own(views[0]);
    const spg_map_operand operands[] = {spg_map_per_element("e", own(views[1])),
                                        spg_map_per_element("e", own(views[2])),
                                        spg_map_scalar("e", spg_scalar_device(memory, 3))};
    for (int32_t i = 0; i < COUNT(operands); i++)
        REFUSED(spg_dense_map("a + e", C, &operands[i], 1, C), SPG_ERROR_INVALID_ARGUMENT,
                "overlaps e");
    REFUSED(spg_dense_map("a", views[1], NULL, 0, C), SPG_ERROR_INVALID_ARGUMENT, "overlaps A");
}

const test_case test_cases[] = {
    CASE(maps_take_any_order_and_work_in_place, 0),
    CASE(sparse_maps_take_a_dense_operand, 0),
    CASE(reductions_match_loops, BOTH_SHAPES),
    CASE(a_result_on_the_device_feeds_the_next_map, 0),
    CASE(a_result_that_overlaps_in_part_is_refused, 0),
    {0},
};

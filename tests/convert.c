/* Transposing, and converting between formats and types. */
#include "matrix/matrix.h"
#include "primitives/primitives.h"
#include "support/algebra.h"

#include <string.h>

#include <math.h>

static void check_transposes(spg_matrix *A, const reference *host)
{
    const reference adjoint = applied(host, SPG_OP_ADJOINT);
    spg_matrix *once;
    spg_matrix *twice;
    OK(spg_matrix_transpose(SPG_OP_ADJOINT, A, &once));
    CHECK_MATRIX(own(once), &adjoint, 0);
    CHECK(matrix_info(once).format == matrix_info(A).format);
    OK(spg_matrix_transpose(SPG_OP_ADJOINT, once, &twice));
    CHECK_MATRIX(own(twice), host, 0);
}

static void transposing_twice_changes_nothing(spg_context *context)
{
    for (int which = 0; which < STRUCTURE_COUNT; which++) {
        const int pair = has_natural_width(context) ? which % 4 : which % 2 * 3;
        const type_pair types = {usable(context, type_pairs[pair].value), type_pairs[pair].index};
        note("structure %d", which);
        const reference A = structured_matrix(types.value, which);
        check_transposes(to_device(context, &A, types, pair == 3 ? SPG_CSC : SPG_CSR, pair == 1),
                         &A);
    }
}

/* Leaves `transpose` alone unless the pattern is symmetric. */
static spg_status mirror(const spg_matrix *A, spg_matrix **transpose)
{
    spgi_pattern *pattern;
    spg_buffer *sources;
    spg_buffer *values;
    spg_matrix *result;
    SPGI_TRY(spgi_pattern_mirror(spgi_pattern_of(A), &pattern, &sources));
    if (!pattern)
        return SPG_OK;
    SPGI_TRY(spgi_buffer_new(A->object.context, spgi_value_type(A), sources->count, &values));
    SPGI_TRY(spgi_gather(spgi_values_of(A), sources, values));
    SPGI_TRY(spgi_matrix_new(pattern, values, false, &result));
    *transpose = spgi_keep(result);
    return SPG_OK;
}

/* Irregular but symmetric, with one full row and some empty ones. */
static int64_t symmetric_row(int64_t row, int64_t cols, int64_t *columns)
{
    int64_t count = 0;
    for (int64_t col = 0; col < cols; col++)
        if (row % 11 != 5 && col % 11 != 5 &&
            (row == 3 || col == 3 || (row * col + row + col) % 7 == 0))
            columns[count++] = col;
    return count;
}

static void symmetric_patterns_are_mirrored(spg_context *context)
{
    const int64_t side = sized(400, 60);
    const reference A = generate(SPG_F32, side, side, side, symmetric_row);
    const reference expected = transposed(&A);
    const type_pair types = {SPG_F32, SPG_I32};
    spg_matrix *found = NULL;
    OK(SPGI_SCOPED(context, mirror(to_device(context, &A, types, SPG_CSR, 1), &found)));
    CHECK(found);
    CHECK_MATRIX(own(found), &expected, 0);

    /* Row 3 trades each of its columns 4 to 0 in turn for column 5, whose row is empty. */
    for (int64_t k = 4; k >= 0; k--) {
        A.indices[A.starts[3] + k] = k + 1;
        found = NULL;
        OK(SPGI_SCOPED(context, mirror(to_device(context, &A, types, SPG_CSR, 1), &found)));
        CHECK(!found);
    }
}

static void large_grids_transpose(spg_context *context)
{
    need_full_size();
    const type_pair types = {SPG_F32, SPG_I32};
    const reference A = laplacian(240);
    for (int64_t k = 0; k < A.nnz; k++)
        A.values[k] = (double)k;
    check_transposes(to_device(context, &A, types, SPG_CSR, 1), &A);
    A.indices[A.starts[A.rows - 1]]--;
    check_transposes(to_device(context, &A, types, SPG_CSR, 1), &A);
}

static void types_and_formats_convert(spg_context *context)
{
    const reference host = random_matrix(SPG_F32, 70, 45, 9);
    spg_matrix *A = to_device(context, &host, (type_pair){SPG_F32, SPG_I32}, SPG_CSR, 1);
    const type_pair steps[] = {{SPG_F64, SPG_I64}, {SPG_C64, SPG_I64}, {SPG_C32, SPG_I32}};
    for (int i = 0; i < COUNT(steps); i++) {
        const spg_format format = i == 0 ? SPG_CSR : SPG_CSC;
        OK(spg_matrix_convert(A, format, usable(context, steps[i].value), steps[i].index, &A));
        const spg_matrix_info info = matrix_info(own(A));
        CHECK(info.format == format && info.index_type == steps[i].index && info.base == 0);
        CHECK(info.value_type == usable(context, steps[i].value));
        CHECK_MATRIX(A, &host, 0);
    }
    spg_matrix *copy;
    spg_buffer *values;
    REFUSED(spg_matrix_convert(A, SPG_CSR, SPG_F32, SPG_AUTO, &copy), SPG_ERROR_INVALID_ARGUMENT,
            "imaginary");
    OK(spg_matrix_convert(A, SPG_CSC, SPG_AUTO, SPG_AUTO, &copy));
    OK(spg_matrix_get_buffers(own(copy), NULL, NULL, &values));
    OK(spg_buffer_zero(own(values)));
    CHECK_MATRIX(A, &host, 0);

    const reference wide = {1, 1LL << 31, 0, (int64_t[]){0, 0}, NULL, NULL};
    REFUSED(spg_matrix_convert(to_device(context, &wide, type_pairs[2], SPG_CSR, 0), SPG_CSR,
                               SPG_AUTO, SPG_I32, &copy),
            SPG_ERROR_OVERFLOW, "too large for i32");
}

static void dense_round_trips(spg_context *context)
{
    const type_pair types = {SPG_C32, SPG_I32};
    for (int mix = 0; mix < 8; mix++) {
        const reference host =
            random_matrix(SPG_C32, mix == 6 ? 0 : sized(45, 13), mix == 7 ? 0 : 97, 30);
        const int64_t count = host.rows * host.cols;
        spg_dense *const dense = make_dense(context, SPG_C32, host.rows, host.cols,
                                            (spg_order)(mix % 2), 2, repeated(NAN, count));
        number *const expected = allocate(count, sizeof *expected);
        for (int64_t k = 0; k < count; k++)
            expected[k] = value_at(&host, k % host.rows, k / host.rows, NULL);
        OK(spg_matrix_to_dense(to_device(context, &host, types, mix & 2 ? SPG_CSC : SPG_CSR, 0),
                               dense));
        CHECK_EQUAL(download(dense), expected, count);
        spg_matrix *back;
        OK(spg_matrix_from_dense(dense, mix & 4 ? SPG_CSC : SPG_CSR, SPG_I32, &back));
        CHECK_MATRIX(own(back), &host, 0);
    }
}

typedef struct arrays {
    spg_buffer *first, *indices, *values;
} arrays;

static void check_round_trips(spg_matrix *A, int base, int size)
{
    const reference host = from_device(A);
    const spg_order order = (spg_order)(size % 2);
    arrays out;
    spg_matrix *back;
    OK(spg_matrix_export_coo(A, base, &out.first, &out.indices, &out.values));
    OK(spg_matrix_assemble(SPG_CSR, base, host.rows, host.cols, own(out.first), own(out.indices),
                           own(out.values), &back, NULL));
    CHECK_MATRIX(own(back), &host, 0);

    OK(spg_matrix_export_sell(A, base, size, &out.first, &out.indices, &out.values));
    OK(spg_matrix_import_sell(base, host.rows, host.cols, size, own(out.first), own(out.indices),
                              own(out.values), &back));
    CHECK_MATRIX(own(back), &host, 0);

    /* Blocks bring zeros of their own. */
    OK(spg_matrix_export_bsr(A, base, size, order, &out.first, &out.indices, &out.values));
    OK(spg_matrix_import_bsr(base, host.rows, host.cols, size, order, own(out.first),
                             own(out.indices), own(out.values), &back));
    OK(spg_matrix_drop(own(back), 0, &back));
    OK(spg_matrix_drop(A, 0, &A));
    const reference nonzeros = from_device(own(A));
    CHECK_MATRIX(own(back), &nonzeros, 0);
}

static void exports_round_trip(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    for (int which = 0; which <= STRUCTURE_COUNT; which++) {
        if (sized(false, which < 6))
            continue;
        note("structure %d", which);
        const reference A = which < STRUCTURE_COUNT ? structured_matrix(types.value, which)
                                                    : random_matrix(types.value, 0, 0, 0);
        check_round_trips(to_device(context, &A, types, which % 3 ? SPG_CSR : SPG_CSC, 0),
                          which % 2, 1 + which % 4);
    }
}

static void check_real_matrix(spg_context *context, spg_matrix *A)
{
    (void)context;
    const reference host = from_device(A);
    check_transposes(A, &host);
    if (matrix_info(A).value_type == SPG_F64)
        check_round_trips(A, 0, 2);
}

static void real_matrices(spg_context *context) { for_real_matrices(context, check_real_matrix); }

static void check_array(spg_buffer *buffer, const number *expected, int64_t count)
{
    spg_buffer_info info;
    OK(spg_buffer_get_info(own(buffer), &info, sizeof info));
    CHECK(info.count == count);
    const void *const host = download_buffer(buffer);
    if (info.type != SPG_I32)
        CHECK_EQUAL(unpack_values(info.type, count, host), expected, count);
    for (int64_t i = 0; info.type == SPG_I32 && i < count; i++)
        CHECK(((const int32_t *)host)[i] == expected[i]);
}

#define CHECK_ARRAY(buffer, ...) \
    check_array(buffer, (number[]){__VA_ARGS__}, COUNT(((number[]){__VA_ARGS__})))

static void layouts_are_as_documented(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference host = from_table(3, 4, (double[]){1, 2, 0, 0, 0, 3, 0, 0, 4, 0, 0, 5});
    spg_matrix *A = to_device(context, &host, types, SPG_CSC, 0);
    arrays out;
    OK(spg_matrix_export_coo(A, 1, &out.first, &out.indices, NULL));
    CHECK_ARRAY(out.first, 1, 1, 2, 3, 3);
    CHECK_ARRAY(out.indices, 1, 2, 2, 1, 4);
    OK(spg_matrix_export_bsr(A, 1, 2, SPG_ROW_MAJOR, &out.first, &out.indices, &out.values));
    CHECK_ARRAY(out.first, 1, 2, 4);
    CHECK_ARRAY(out.indices, 1, 1, 2);
    CHECK_ARRAY(out.values, 1, 2, 0, 3, 4, 0, 0, 0, 0, 5, 0, 0);
    OK(spg_matrix_export_sell(A, 0, 2, &out.first, &out.indices, &out.values));
    CHECK_ARRAY(out.first, 0, 4, 8);
    CHECK_ARRAY(out.indices, 0, 1, 1, -1, 0, -1, 3, -1);
    CHECK_ARRAY(out.values, 1, 3, 2, 0, 4, 0, 5, 0);
    /* cuSPARSE takes a 0 in base 1 for a column, and reads before the start of x. */
    OK(spg_matrix_export_sell(A, 1, 2, &out.first, &out.indices, &out.values));
    CHECK_ARRAY(out.first, 1, 5, 9);
    CHECK_ARRAY(out.indices, 1, 2, 2, -1, 1, -1, 4, -1);
    own(out.values);

    const reference nothing = random_matrix(types.value, 0, 0, 0);
    int32_t start = 0;
    OK(spg_matrix_convert(to_device(context, &nothing, types, SPG_CSC, 1), SPG_CSR, SPG_AUTO,
                          SPG_AUTO, &A));
    OK(spg_matrix_to_csr(own(A), SPG_I32, 1, &start, NULL, NULL));
    CHECK(start == 1);
}

static void buffers_of_any_type_become_values(spg_context *context)
{
    const struct {
        spg_type type;
        const void *host;
        number expected[2];
    } cases[] = {{SPG_I8, (int8_t[]){-128, 5}, {-128, 5}},
                 {SPG_U16, (uint16_t[]){65535, 5}, {65535, 5}},
                 {SPG_I32, (int32_t[]){-70000, 5}, {-70000, 5}},
                 {SPG_U64, (uint64_t[]){1ULL << 63, 5}, {0x1p63, 5}},
                 {SPG_F32, (float[]){-0.5F, 5}, {-0.5, 5}}};
    spg_buffer *result = NULL;
    const bool no_bytes = strstr(device_of(context).name, "llvmpipe") != NULL;
    if (no_bytes)
        REFUSED(spg_buffer_convert(make_buffer(context, SPG_I8, 2, NULL), SPG_F32, &result),
                SPG_ERROR_UNSUPPORTED, "bytes");
    for (int i = no_bytes; i < COUNT(cases); i++) {
        OK(spg_buffer_convert(make_buffer(context, cases[i].type, 2, cases[i].host), SPG_C32,
                              &result));
        CHECK_EQUAL(unpack_values(SPG_C32, 2, download_buffer(own(result))), cases[i].expected, 2);
    }
    REFUSED(spg_buffer_convert(result, SPG_F32, &result), SPG_ERROR_INVALID_ARGUMENT,
            "c32 values do not convert to f32");
}

static void bad_arrays_are_refused(spg_context *context)
{
    const spg_buffer *const starts = make_buffer(context, SPG_I32, 2, (int32_t[]){0, 2});
    const spg_buffer *const odd = make_buffer(context, SPG_I32, 3, (int32_t[]){0, 1, 2});
    const spg_buffer *const indices = make_buffer(context, SPG_I32, 2, (int32_t[]){0, 7});
    const spg_buffer *const two = make_buffer(context, SPG_F32, 2, NULL);
    const spg_buffer *const eight = make_buffer(context, SPG_F32, 8, NULL);
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    spg_matrix *A = NULL;
    REFUSED(spg_matrix_import_bsr(0, 2, 4, 2, SPG_ROW_MAJOR, starts, indices, eight, &A),
            SPG_ERROR_OUT_OF_RANGE, "indices[1] is 7, outside 0..1");
    REFUSED(spg_matrix_import_bsr(1, 2, 40, 2, SPG_ROW_MAJOR, starts, indices, eight, &A), invalid,
            "starts must rise from 1 to 3");
    REFUSED(spg_matrix_import_bsr(0, 2, 40, 2, SPG_ROW_MAJOR, starts, indices, two, &A), invalid,
            "each of 2 indices needs 4");
    REFUSED(spg_matrix_import_sell(0, 4, 9, 2, odd, indices, two, &A), invalid, "multiples");
    REFUSED(spg_matrix_import_sell(0, 4, 9, 2, starts, indices, two, &A), invalid, "where 3");
    REFUSED(spg_matrix_import_sell(0, 2, 9, 0, starts, indices, two, &A), invalid, "slice size 0");
    REFUSED(spg_matrix_import_sell(1, 2, 9, 2, make_buffer(context, SPG_I32, 2, (int32_t[]){1, 3}),
                                   indices, two, &A),
            SPG_ERROR_OUT_OF_RANGE, "indices[0] is 0, outside 1..9");
    CHECK(!A);
}

const test_case test_cases[] = {
    CASE(transposing_twice_changes_nothing, BOTH_SHAPES),
    CASE(symmetric_patterns_are_mirrored, BOTH_SHAPES),
    CASE(large_grids_transpose, 0),
    CASE(types_and_formats_convert, 0),
    CASE(buffers_of_any_type_become_values, 0),
    CASE(dense_round_trips, 0),
    CASE(exports_round_trip, 0),
    CASE(real_matrices, 0),
    CASE(layouts_are_as_documented, 0),
    CASE(bad_arrays_are_refused, 0),
    {0},
};

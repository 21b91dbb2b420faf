/* Matrix Market files, and numbers as text. */
#include "io/numbers.h"
#include "support/reference.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BANNER "%%MatrixMarket matrix "
#define GENERAL BANNER "coordinate real general\n"

static spg_matrix *load(spg_context *context, const char *path, spg_type type)
{
    spg_matrix *matrix;
    OK(spg_matrix_load(context, path, type, SPG_AUTO, &matrix));
    return own(matrix);
}

static void files_read_as_people_save_them(spg_context *context)
{
    const char *const files[] = {
        GENERAL "2 3 3\n1 1 1.5\n1 3 -200\n2 2 0.25\n",
        "\xEF\xBB\xBF%%MATRIXMARKET Matrix COORDINATE Real General\r\n%\r\n\r\n2 3 3\r\n2 2 "
        ".25\r\n1 1 1.5\r\n1 3 -2e2",
        "\n  " BANNER "coordinate double general \r\t2\t3\t3\t\r+1 +1 +1.5D0\r% note\r1 3 -2.0d+02 "
        "% note\r2.0 2e0 25E-2\r\r",
        GENERAL "2 3 4\n1 1 1\n1 3 -200\n2 2 0.250000000000000000000000000000\n1 1 0.5\n",
    };
    const reference expected = from_table(2, 3, (double[]){1.5, 0, -200, 0, 0.25, 0});
    for (int i = 0; i < COUNT(files); i++) {
        note("file %d", i);
        const char *const path = scratch_file("a.mtx", files[i]);
        CHECK_MATRIX(load(context, path, SPG_F32), &expected, 0);
        spg_dense *dense;
        OK(spg_dense_load(context, path, SPG_C32, &dense));
        CHECK_EQUAL(download(own(dense)), ((number[]){1.5, 0, 0, 0.25, -200, 0}), 6);
    }
}

static void symmetries_are_mirrored_and_written_back(spg_context *context)
{
    const struct {
        const char *text;
        number values[4];
    } files[] = {
        {BANNER "coordinate integer symmetric\n2 2 2\n1 1 7\n2 1 -3\n", {7, -3, -3, 0}},
        {BANNER "coordinate real skew-symmetric\n2 2 1\n2 1 0.1\n", {0, 0.1F, -0.1F, 0}},
        {BANNER "coordinate complex hermitian\n2 2 2\n2 1 1 2\n2 2 5 0\n",
         {0, 1 + 2 * I, 1 - 2 * I, 5}},
        {BANNER "coordinate pattern symmetric\n2 2 1\n2 1\n", {0, 1, 1, 0}},
        {BANNER "array real symmetric\n2 2\n1\n2\n3\n", {1, 2, 2, 3}},
        {BANNER "array complex skew-symmetric\n2 2\n1 -2\n", {0, 1 - 2 * I, -1 + 2 * I, 0}},
        {BANNER "array integer general\n2 2\n1\n2\n3\n4\n", {1, 2, 3, 4}},
    };
    for (int i = 0; i < COUNT(files); i++) {
        note("file %d", i);
        const char *const path = scratch_file("a.mtx", files[i].text);
        const char *const copy = scratch_path("copy.mtx");
        spg_market *file;
        spg_market_info info;
        spg_dense *dense;
        OK(spg_market_open(path, &file));
        OK(spg_market_get_info(own(file), &info, sizeof info));
        OK(spg_market_read_dense(file, context, SPG_C32, &dense));
        CHECK_EQUAL(download(own(dense)), files[i].values, 4);
        REFUSED(spg_market_read_dense(file, context, SPG_C32, &dense), SPG_ERROR_INVALID_ARGUMENT,
                "already");
        OK(info.is_array
               ? spg_dense_save_as(dense, copy, info.field, info.symmetry)
               : spg_matrix_save_as(load(context, path, SPG_C32), copy, info.field, info.symmetry));
        CHECK(strcmp(read_file(copy), files[i].text) == 0);
    }
}

static void bad_files_are_refused_with_their_line(spg_context *context)
{
    const char *const files[][2] = {
        {"", "bad.mtx:1: the file is empty"},
        {"2 2 1\n1 1 1\n", "bad.mtx:1: the banner is missing"},
        {"Title\n  4 1 1 2\nRSA     2 2 1\n", "Harwell-Boeing"},
        {"\n  4 1 1 2\nrua     2 2 1\n", "Harwell-Boeing"},
        {"BZh91AY", "bzip2"},
        {"%%MatrixMarket\xC2\xA0matrix array real general\n", "bad.mtx:1: a no-break space"},
        {GENERAL "2 2 1\n1\xC2\xA0"
                 "1 1\n",
         "bad.mtx:3: a no-break space"},
        {BANNER "coordinate reel general\n", "bad.mtx:1: \"reel\" is not a field"},
        {BANNER "array pattern general\n", "cannot be a pattern"},
        {GENERAL "%\n", "bad.mtx:2: the file ends before its size line"},
        {GENERAL "2 2\n", "bad.mtx:2: the line ends where a number of entries should be"},
        {GENERAL "2 2 999999999999\n1 1 1\n", "bad.mtx:2: the header claims 999999999999 entries"},
        {BANNER "coordinate real symmetric\n2 3 0\n", "must be square"},
        {GENERAL "2 2 2\n1 1 1\n", "bad.mtx:3: the file ends after 1 of its 2 entries"},
        {GENERAL "2 2 1\n1 1 1\n\n2 2 1\n", "bad.mtx:5: there are more entries"},
        {GENERAL "2 2 1\n1 1 1,5\n", "bad.mtx:3: \"1,5\" is not a number; write a decimal point"},
        {GENERAL "2 2 1\n1 1 1 5\n", "bad.mtx:3: \"5\" is one number too many"},
        {GENERAL "2 2 1\n1 1.5 1\n", "bad.mtx:3: \"1.5\" is not a column number"},
        {GENERAL "2 2 1\n18446744073709551617 1 1\n", "\"18446744073709551617\" is not a row"},
        {GENERAL "2 2 1\n0 1 1\n", "bad.mtx:3: row 0 is outside 1..2"},
        {BANNER "coordinate real skew-symmetric\n2 2 1\n1 1 1\n", "bad.mtx:3: a skew-symmetric"},
    };
    spg_matrix *A = NULL;
    for (int i = 0; i < COUNT(files); i++)
        REFUSED(
            spg_matrix_load(context, scratch_file("bad.mtx", files[i][0]), SPG_F32, SPG_AUTO, &A),
            SPG_ERROR_PARSE, files[i][1]);
    const char *const path = scratch_file("bad.mtx", GENERAL "9000000000000000 1 0\n");
    REFUSED(spg_matrix_load(context, path, SPG_F32, SPG_AUTO, &A), SPG_ERROR_OUT_OF_MEMORY,
            "bad.mtx:2");
    REFUSED(spg_matrix_load(context, path, SPG_F32, SPG_I32, &A), SPG_ERROR_OVERFLOW, "bad.mtx:2");
    scratch_file("bad.mtx", GENERAL "1 1 1\n1 1 1e300\n");
    REFUSED(spg_matrix_load(context, path, SPG_F32, SPG_I32, &A), SPG_ERROR_OVERFLOW,
            "bad.mtx:3: 1e300 is too large for f32");
    REFUSED(spg_matrix_load(context, scratch_path(""), SPG_F32, SPG_I32, &A), SPG_ERROR_IO,
            "directory");
    CHECK(!A);
}

static void a_symmetric_file_lists_each_pair_once(spg_context *context)
{
    const char *const path =
        scratch_file("a.mtx", BANNER "coordinate real symmetric\n3 3 2\n2 1 5\n2 3 7\n");
    const reference expected = from_table(3, 3, (double[]){0, 5, 0, 5, 0, 7, 0, 7, 0});
    CHECK_MATRIX(load(context, path, SPG_F32), &expected, 0);
    scratch_file("a.mtx", BANNER "coordinate real symmetric\n3 3 2\n2 1 5\n1 2 5\n");
    spg_matrix *A;
    spg_dense *dense;
    REFUSED(spg_matrix_load(context, path, SPG_F32, SPG_I32, &A), SPG_ERROR_PARSE,
            "both triangles");
    REFUSED(spg_dense_load(context, path, SPG_F32, &dense), SPG_ERROR_PARSE, "both triangles");
}

/* Nothing tells a pipe's length, so memory is the only bound. What follows the header is no entry,
 * and would give another error if it were read. */
static void a_header_larger_than_memory_is_refused_at_once(spg_context *context)
{
    const char *const texts[] = {GENERAL "9 9 4000000000000000\n?\n",
                                 BANNER "array real general\n90000000 90000000\n?\n"};
    for (int i = 0; i < 3; i++) {
        const char *const path = pipe_holding(texts[i > 0]);
        spg_matrix *A;
        spg_dense *dense;
        const spg_status status = i == 2 ? spg_dense_load(context, path, SPG_F32, &dense)
                                         : spg_matrix_load(context, path, SPG_F32, SPG_AUTO, &A);
        REFUSED(status, SPG_ERROR_OUT_OF_MEMORY, ":2: a matrix of this size needs");
    }
}

static void saved_matrices_read_back_exactly(spg_context *context)
{
    for (int t = 0; t < COUNT(type_pairs); t++) {
        const type_pair types = {usable(context, type_pairs[t].value), type_pairs[t].index};
        reference A = random_matrix(types.value, 3000, 50, 12);
        for (int64_t k = 0; k < A.nnz; k++)
            A.values[k] *= pow(1.1, (double)random_below(1000) - 500);
        const spg_matrix *const matrix =
            to_device(context, &A, types, t < 2 ? SPG_CSR : SPG_CSC, t % 2);
        const char *const path = scratch_path(t % 2 ? "saved.mtx.gz" : "saved.mtx");
        OK(spg_matrix_save(matrix, path));
        CHECK((read_file(path)[0] == '%') == (t % 2 == 0));
        A = from_device(matrix);
        CHECK_MATRIX(load(context, path, types.value), &A, 0);
    }
    spg_matrix *none;
    CHECK(truncate(scratch_path("saved.mtx.gz"), 100000) == 0);
    REFUSED(spg_matrix_load(context, scratch_path("saved.mtx.gz"), SPG_C32, SPG_AUTO, &none),
            SPG_ERROR_PARSE, "cut short");
}

static void a_refused_save_keeps_the_old_file(spg_context *context)
{
    const reference A = from_table(2, 2, (double[]){1, 2, 2.5, 1});
    const spg_matrix *const matrix =
        to_device(context, &A, (type_pair){SPG_F32, SPG_I32}, SPG_CSR, 0);
    const char *const path = scratch_file("kept.mtx", "precious");
    REFUSED(spg_matrix_save_as(matrix, path, SPG_FIELD_REAL, SPG_SYMMETRIC),
            SPG_ERROR_INVALID_ARGUMENT, "not symmetric");
    REFUSED(spg_matrix_save_as(matrix, path, SPG_FIELD_INTEGER, SPG_GENERAL),
            SPG_ERROR_INVALID_ARGUMENT, "row 1, column 0: the matrix is not integer");
    if (!ON_WINDOWS)
        REFUSED(spg_matrix_save(matrix, "/dev/full"), SPG_ERROR_IO, "/dev/full");
    CHECK(files_matching(scratch_path("kept*")).count == 1 &&
          strcmp(read_file(path), "precious") == 0);
}

static void check_parse(const char *text)
{
    double value = 0;
    const char *const end = spgi_parse_real(text, &value);
    if (!end || *end || value != strtod(text, NULL))
        FAIL("%s was read as %.17g", text, value);
}

static void reals_are_rounded_correctly(spg_context *context)
{
    (void)context;
    const char *const hard[] = {"9007199254740993",
                                "9007199254740993.000000000000000000001",
                                "1e23",
                                "4.9e-324",
                                "1e999",
                                "2.2250738585072011e-308",
                                "-0.0e99999999999999999999",
                                "-Infinity",
                                "18446744073709551616",
                                "0.00000000000000000000000000000000000000000000000123",
                                "1234567890.1234567890",
                                "5."};
    for (int i = 0; i < COUNT(hard); i++)
        check_parse(hard[i]);
    check_parse(format_text("9007199254740993.%0900d", 1));
    for (int i = 0; i < 300000; i++) {
        char text[64];
        snprintf(text, sizeof text, "%lld.%09llde%d",
                 (long long)random_below((int64_t)1 << random_below(37)),
                 (long long)random_below(1000000000), (int)random_below(60) - 25);
        check_parse(text);
    }
}

/* Nineteen digits of the point halfway between two doubles lie within a thousandth of their gap
 * from it, on either side. */
static void reals_near_a_tie_are_rounded_correctly(spg_context *context)
{
    (void)context;
    for (int i = 0; i < 100000; i++) {
        const double below =
            ldexp((double)((1LL << 52) + random_below(1LL << 52)), (int)random_below(2000) - 1050);
        char text[64];
        snprintf(text, sizeof text, "%.18Le",
                 ((long double)below + nextafter(below, INFINITY)) / 2);
        check_parse(text);
    }
}

/* Every power in the tables, with digits of every length, and both ends of the range. */
static void reals_of_every_size_are_rounded_correctly(spg_context *context)
{
    (void)context;
    char text[64];
    for (int exponent = -345; exponent <= 310; exponent++)
        for (int bits = 0; bits < 63; bits++) {
            const int64_t least = (int64_t)1 << bits;
            const int64_t digits[] = {least - 1, least, least + random_below(least)};
            for (int i = 0; i < COUNT(digits); i++) {
                snprintf(text, sizeof text, "%" PRId64 "e%d", digits[i], exponent);
                check_parse(text);
            }
        }
    for (int step = -2000; step <= 2000; step++) {
        check_parse(format_text("%" PRId64 "e290", INT64_C(1797693134862315807) + step));
        check_parse(format_text("%" PRId64 "e-326", INT64_C(2225073858507201136) + step));
    }
}

/* Halves between the doubles from 2^52 to 2^53, and multiples and fractions of them, are exact. */
static void ties_go_to_the_even_double(spg_context *context)
{
    (void)context;
    for (int i = 0; i < 20000; i++) {
        const int64_t below = (1LL << 52) + random_below(1LL << 52);
        const int shift = i % 10;
        const double even = (double)(below + below % 2);
        double value = 0;
        spgi_parse_real(format_text("%" PRId64 ".5", below), &value);
        CHECK(value == even);
        spgi_parse_real(format_text("%" PRId64, (2 * below + 1) << shift), &value);
        CHECK(value == ldexp(even, shift + 1));
        spgi_parse_real(format_text("%" PRId64 "e-3", (2 * below + 1) * 125), &value);
        CHECK(value == even / 4);
    }
}

static void integers_fit_or_are_none(spg_context *context)
{
    (void)context;
    int64_t value = 0;
    CHECK(spgi_parse_integer("-9223372036854775807", &value) && value == -INT64_MAX);
    CHECK(spgi_parse_integer("+0000000000000000000000012", &value) && value == 12);
    CHECK(!spgi_parse_integer("9223372036854775808", &value));
    CHECK(!spgi_parse_integer("18446744073709551617", &value));
    CHECK(!spgi_parse_integer("-", &value));
}

const test_case test_cases[] = {
    CASE(reals_are_rounded_correctly, NO_DEVICE),
    CASE(reals_near_a_tie_are_rounded_correctly, NO_DEVICE),
    CASE(reals_of_every_size_are_rounded_correctly, NO_DEVICE),
    CASE(ties_go_to_the_even_double, NO_DEVICE),
    CASE(integers_fit_or_are_none, NO_DEVICE),
    CASE(files_read_as_people_save_them, 0),
    CASE(symmetries_are_mirrored_and_written_back, 0),
    CASE(bad_files_are_refused_with_their_line, 0),
    CASE(a_symmetric_file_lists_each_pair_once, 0),
    CASE(a_header_larger_than_memory_is_refused_at_once, 0),
    CASE(saved_matrices_read_back_exactly, 0),
    CASE(a_refused_save_keeps_the_old_file, 0),
    {0},
};

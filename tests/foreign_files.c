/* Files that other programs write beyond the letter of their formats. */
#include "support/reference.h"

#include <string.h>

#define SKEW "%%MatrixMarket matrix array complex skew-symmetric\n%\n3 3\n"
#define AMGX(words) "%%MatrixMarket matrix coordinate real general\n%%AMGX " words "\n2 2 2\n"

static spg_status load_matrix(spg_context *context, const char *text, spg_matrix **A)
{
    return spg_matrix_load(context, scratch_file("a.mtx", text), SPG_C32, SPG_AUTO, A);
}

static void a_skew_array_may_list_its_zero_diagonal(spg_context *context)
{
    const char *const files[] = {SKEW "0 0\n0 0\n-0.0 -3\n0 0\n-4 1\n0 0\n",
                                 SKEW "0 0\n0 -3\n-4 1\n"};
    const number columns[] = {0, 0, -3 * I, 0, 0, -4 + I, 3 * I, 4 - I, 0};
    spg_matrix *A;
    for (int i = 0; i < COUNT(files); i++) {
        spg_dense *dense;
        OK(spg_dense_load(context, scratch_file("a.mtx", files[i]), SPG_C32, &dense));
        CHECK_EQUAL(download(own(dense)), columns, 9);
        OK(load_matrix(context, files[i], &A));
        const reference read = from_device(own(A));
        CHECK(read.nnz == 9);
        for (int k = 0; k < 9; k++)
            CHECK(read.values[k] == -columns[k]);
    }
    REFUSED(load_matrix(context, SKEW "0 0\n1 0\n2 0\n0 7\n3 0\n0 0\n", &A), SPG_ERROR_PARSE,
            "more entries than the 3");
    REFUSED(load_matrix(context, SKEW "0 0\n1 0\n2 0\n0 0\n3 0\n", &A), SPG_ERROR_PARSE,
            "more entries than the 3");
}

static void amgx_files_are_named(spg_context *context)
{
    spg_matrix *A;
    REFUSED(load_matrix(context, AMGX("1 1 rhs") "1 1 4\n2 2 5\n1\n2\n", &A), SPG_ERROR_PARSE,
            "AmgX's format");
    REFUSED(load_matrix(context, AMGX("base0") "0 0 4\n1 1 5\n", &A), SPG_ERROR_PARSE,
            "AmgX's format");
    OK(load_matrix(context, AMGX("sorted") "1 1 4\n2 2 5\n", &A));
    CHECK_EQUAL(from_device(own(A)).values, ((number[]){4, 5}), 2);
}

static spg_status load_samples(spg_context *context, const char *text, spg_matrix **X)
{
    const spg_libsvm_options options = {sizeof options, SPG_F32, .base = -1, .features = -1};
    spg_vector *labels = NULL;
    const spg_status status =
        spg_libsvm_load(context, scratch_file("samples", text), &options, X, &labels, NULL, 0);
    spg_vector_destroy(labels);
    return status;
}

static void blanks_may_follow_a_colon(spg_context *context)
{
    spg_matrix *X;
    OK(load_samples(context, "0   1:1.00   3: .50\n2 qid: 7  2:\t-4\n1 qid: 1:  8\n", &X));
    const reference expected = from_table(3, 3, (double[]){1, 0, 0.5, 0, -4, 0, 8, 0, 0});
    CHECK_MATRIX(own(X), &expected, 0);
    REFUSED(load_samples(context, "1 1: 2:3\n", &X), SPG_ERROR_PARSE, "\"1:\" is not INDEX:VALUE");
    REFUSED(load_samples(context, "1 1: \n", &X), SPG_ERROR_PARSE, "\"1:\" is not INDEX:VALUE");
}

static void the_published_protein_file_is_read(spg_context *context)
{
    spg_matrix *X;
    spg_vector *labels;
    spg_matrix_info info;
    need_f64(context);
    OK(spg_libsvm_load(context, data_path("libsvm/protein.gz"), NULL, &X, &labels, NULL, 0));
    own(labels);
    OK(spg_matrix_get_info(own(X), &info, sizeof info));
    CHECK(info.rows == 17766 && info.cols == 357 && info.nnz == 1839250);
}

static void several_labels_are_named(spg_context *context)
{
    const char *const files[] = {"1 1:1\n0,2 1:1\n", "1 1:1\n3,17,40\n", "1 1:1\n0, 2 1:1\n"};
    spg_matrix *X;
    for (int i = 0; i < COUNT(files); i++) {
        REFUSED(load_samples(context, files[i], &X), SPG_ERROR_PARSE, "several labels");
        CHECK(strstr(spg_last_error(), "samples:2:") && !strstr(spg_last_error(), "comma"));
    }
}

const test_case test_cases[] = {
    CASE(a_skew_array_may_list_its_zero_diagonal, 0),
    CASE(amgx_files_are_named, 0),
    CASE(blanks_may_follow_a_colon, 0),
    CASE(the_published_protein_file_is_read, 0),
    CASE(several_labels_are_named, 0),
    {0},
};

/* Every kind of text file, as people and their programs save it: each reads like the clean one, or
 * is refused with the cause. */
#include "support/tables.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum { VALUES = 4 };

/* Reads a file, and gives the numbers that it stands for. */
typedef spg_status file_reader(spg_context *context, const char *path, number **values);

static spg_status read_market(spg_context *context, const char *path, number **values)
{
    spg_matrix *A;
    const spg_status status = spg_matrix_load(context, path, SPG_F32, SPG_I32, &A);
    if (status == SPG_OK) {
        const reference read = from_device(own(A));
        CHECK(read.nnz == VALUES);
        *values = read.values;
    }
    return status;
}

static spg_status read_expressions(spg_context *context, const char *path, number **values)
{
    const spg_type type = usable(context, SPG_F64);
    spg_functions *table;
    const spg_status status = spg_functions_load(context, path, type, NULL, &table);
    if (status == SPG_OK) {
        CHECK(table_info(own(table)).count == VALUES);
        *values = values_at(context, table, make_vector(context, type, 2, (number[]){1, 4}));
    }
    return status;
}

static spg_status read_samples(spg_context *context, const char *path, number **values)
{
    const spg_libsvm_options options = {sizeof options, SPG_F32, .base = -1, .features = -1};
    spg_matrix *X;
    spg_vector *labels;
    const spg_status status = spg_libsvm_load(context, path, &options, &X, &labels, NULL, 0);
    if (status == SPG_OK) {
        const reference read = from_device(own(X));
        CHECK_EQUAL(download(own(labels)), ((number[]){1, -1}), 2);
        CHECK(read.nnz == VALUES);
        *values = read.values;
    }
    return status;
}

static spg_status read_model(spg_context *context, const char *path, number **values)
{
    spg_model *model;
    spg_dense *weights;
    const spg_status status = spg_model_load(context, path, SPG_F32, &model);
    if (status == SPG_OK) {
        OK(spg_model_get_weights(own(model), &weights));
        *values = download(own(weights));
    }
    return status;
}

/* Each holds "1.5" and "-2e2" once, before a space or the end of a line. */
static const struct {
    const char *name;
    file_reader *read;
    const char *text;
} kinds[] = {
    {"Matrix Market", read_market,
     "%%MatrixMarket matrix coordinate real general\n% A note\n2 3 4\n1 1 1.5\n1 3 -2e2\n"
     "2 1 0.25\n2 2 4\n"},
    {"expressions", read_expressions,
     "# A note\nx0 * 1.5\nMin(x0,\n -2e2\n)\nPiecewise((x0 / x1, True))\nAbs(sqrt(x_1 * x[1]))\n"},
    {"LIBSVM", read_samples, "1 qid:3 1:1.5 3:-2e2\n-1 1:0.25 2:4\n"},
    {"a model", read_model,
     "solver_type L2R_LR\nnr_class 2\nlabel 1 -1\nnr_feature 4\nbias -1\nw\n1.5\n-2e2\n0.25\n4\n"},
};

static const number expected[VALUES] = {1.5, -200, 0.25, 4};

static char *replaced(const char *text, const char *old, const char *new)
{
    const char *const found = strstr(text, old);
    CHECK(found);
    const char *const rest = found + strlen(old);
    return format_text("%.*s%s%s", (int)(found - text), text, new,
                       strstr(rest, old) ? replaced(rest, old, new) : rest);
}

static char *in_case(const char *text, int (*convert)(int))
{
    char *const copy = format_text("%s", text);
    for (char *c = copy; *c; c++)
        *c = (char)convert(*c);
    return copy;
}

static const char *write_bytes(const void *bytes, size_t size, bool compressed)
{
    const char *const path = scratch_path("saved");
    gzFile file = gzopen(path, compressed ? "wb" : "wbT");
    CHECK(file);
    const int written = gzwrite(file, bytes, (unsigned)size);
    CHECK(gzclose(file) == Z_OK && written == (int)size);
    return path;
}

static void files_read_like_clean_ones(spg_context *context)
{
    for (int k = 0; k < COUNT(kinds); k++) {
        const char *const clean = kinds[k].text;
        const char *const forms[][2] = {
            {"clean", clean},
            {"a BOM", format_text("\xEF\xBB\xBF%s", clean)},
            {"CRLF", replaced(clean, "\n", "\r\n")},
            {"CR", replaced(clean, "\n", "\r")},
            {"tabs", replaced(clean, " ", "\t")},
            {"blanks round the lines", replaced(clean, "\n", " \t\n  ")},
            {"blank lines", format_text("\n%s", replaced(clean, "\n", "\n\n \n"))},
            {"upper case", in_case(clean, toupper)},
            {"lower case", in_case(clean, tolower)},
            {"plus signs", replaced(replaced(clean, "1.5", "+1.5"), "e2", "e+2")},
            {"D exponents", replaced(replaced(clean, "1.5", ".15D+01"), "e2", "d2")},
            {"no final newline", format_text("%.*s", (int)strlen(clean) - 1, clean)},
            {"a line of a megabyte", replaced(clean, "1.5", format_text("1.5%1000000s", ""))},
        };
        for (int f = 0; f < 2 * COUNT(forms); f++) {
            const char *const text = forms[f / 2][1];
            number *values = NULL;
            note("%s, %s%s", kinds[k].name, forms[f / 2][0], f % 2 ? ", gzip'd" : "");
            OK(kinds[k].read(context, write_bytes(text, strlen(text), f % 2), &values));
            CHECK_CLOSE(values, expected, VALUES, NULL, 1e-6);
        }
    }
}

/* The fields of a tar header that tell one from text, and then the file. */
static const char *write_archive(const char *text, bool compressed)
{
    enum { BLOCK = 512 };
    char archive[4 * BLOCK] = "folder/file";
    snprintf(archive + 257, BLOCK, "ustar");
    snprintf(archive + BLOCK, BLOCK, "%s", text);
    return write_bytes(archive, sizeof archive, compressed);
}

static void other_files_are_refused_with_the_cause(spg_context *context)
{
    for (int k = 0; k < COUNT(kinds); k++) {
        const char *const clean = kinds[k].text;
        const char *const forms[][2] = {
            {replaced(clean, "1.5", "1,5"), "decimal comma"},
            {replaced(clean, "1.5", "1.5\xC2\xA0"), "no-break space"},
            {replaced(clean, "-2e2",
                      "\xE2\x88\x92"
                      "2e2"),
             "typographic minus"},
            {format_text("\x1B[32m%s", clean), "colour codes"},
            {format_text("\xFF\xFE%s", clean), "UTF-16"},
            {format_text("PK\3\4%s", clean), "zip archive"},
        };
        number *values;
        note("%s", kinds[k].name);
        for (int f = 0; f < COUNT(forms); f++)
            REFUSED(kinds[k].read(context, scratch_file("saved", forms[f][0]), &values),
                    SPG_ERROR_PARSE, forms[f][1]);
        for (int compressed = 0; compressed < 2; compressed++)
            REFUSED(kinds[k].read(context, write_archive(clean, compressed), &values),
                    SPG_ERROR_PARSE, "tar archive");
    }
}

/* A LIBSVM file may hold no samples. */
static void an_empty_file_is_refused(spg_context *context)
{
    const char *const path = scratch_file("saved", "\n");
    number *values;
    REFUSED(read_market(context, path, &values), SPG_ERROR_PARSE, "empty");
    REFUSED(read_expressions(context, path, &values), SPG_ERROR_PARSE, "empty");
    REFUSED(read_model(context, path, &values), SPG_ERROR_PARSE, "the file ends");
}

static void text_is_not_taken_for_an_archive(spg_context *context)
{
    const char *const text =
        format_text("%-255s\n%%ustar\n1 4 4\n1 1 1.5\n1 2 -200\n1 3 .25\n1 4 4\n",
                    "%%MatrixMarket matrix coordinate real general");
    number *values = NULL;
    CHECK(strstr(text, "ustar") == text + 257);
    OK(read_market(context, scratch_file("saved", text), &values));
    CHECK_EQUAL(values, expected, VALUES);
}

static void names_that_would_change_their_meaning_keep_their_case(spg_context *context)
{
    number *values;
    REFUSED(read_expressions(context, scratch_file("saved", "MOD(x0, 2)"), &values),
            SPG_ERROR_PARSE, "MOD is not a function");
    REFUSED(read_expressions(context, scratch_file("saved", "2*e"), &values), SPG_ERROR_PARSE,
            "e is not a variable");
}

const test_case test_cases[] = {
    CASE(files_read_like_clean_ones, 0),
    CASE(other_files_are_refused_with_the_cause, 0),
    CASE(an_empty_file_is_refused, 0),
    CASE(text_is_not_taken_for_an_archive, 0),
    CASE(names_that_would_change_their_meaning_keep_their_case, 0),
    {0},
};

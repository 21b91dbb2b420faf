/* Collections of real files under $SPARSEGPU_TEST_DATA, against the figures in their EXPECTED.tsv:
 * the size, the count of entries, and ‖A·x‖ for x[j] = 1 + (j mod 7)/8. */
#include "support/products.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double norm_of_product(spg_context *context, const spg_matrix *A,
                              const spg_matrix_info *info)
{
    number *const x = allocate(info->cols, sizeof *x);
    for (int64_t j = 0; j < info->cols; j++)
        x[j] = 1 + (double)(j % 7) / 8;
    const number *const y = product_of(context, A, SPG_OP_NONE, x);
    double norm = 0;
    for (int64_t i = 0; i < info->rows; i++)
        norm = hypot(norm, cabs(y[i]));
    return norm;
}

/* `sizes` are the rows, the columns and the entries, as text. */
static void check_file(spg_context *context, const char *path, char **sizes, const char *norm_text)
{
    spg_matrix *A;
    spg_matrix_info info;
    note("%s", path);
    OK(spg_matrix_load(context, path, SPG_AUTO, SPG_AUTO, &A));
    OK(spg_matrix_get_info(own(A), &info, sizeof info));
    CHECK(info.rows == strtoll(sizes[0], NULL, 10) && info.cols == strtoll(sizes[1], NULL, 10) &&
          info.nnz == strtoll(sizes[2], NULL, 10));
    const double expected = strtod(norm_text, NULL);
    spg_tune_options options;
    OK(spg_tune_options_init(&options, sizeof options));
    /* "stencil" compiles a kernel for each width, which takes too long for a CPU. */
    int next = device_of(context).kind == SPG_DEVICE_GPU ? 0 : 2;
    do {
        const double norm = norm_of_product(context, A, &info);
        if (norm != expected && !(fabs(norm - expected) <= 1e-11 * expected))
            FAIL("the norm is %.17g in the layout %s, expected %s", norm,
                 options.layout ? options.layout : "as stored", norm_text);
        options.layout = spg_layout_name(next++);
        OK(spg_matrix_tune(A, &options));
    } while (options.layout && info.value_type == SPG_F64);
}

static char *rows_of(const char *table)
{
    char *const text = read_file(data_path(table));
    return text + strcspn(text, "\n") + 1;
}

static void real_matrices_give_their_figures(spg_context *context)
{
    need_f64(context);
    char *cursor = rows_of("matrices/EXPECTED.tsv");
    char *fields[8];
    int count = 0;
    for (; next_row(&cursor, fields, COUNT(fields)) == COUNT(fields); count++)
        check_file(context, data_path(format_text("matrices/%s.mtx.gz", fields[0])), fields + 1,
                   fields[7]);
    CHECK(count > 0 && !*cursor);
}

static void check_invalid(spg_context *context, const char *path)
{
    spg_matrix *A = NULL;
    const spg_status status = spg_matrix_load(context, path, SPG_AUTO, SPG_AUTO, &A);
    note("%s: %s", path, spg_last_error());
    const char *const place = strstr(spg_last_error(), ".mtx:");
    CHECK(status == SPG_ERROR_PARSE && !A && place && strtol(place + 5, NULL, 10) > 0);
}

static void format_samples_are_read_or_refused(spg_context *context)
{
    need_f64(context);
    char *cursor = rows_of("formats/EXPECTED.tsv");
    char *fields[6];
    int count = 0;
    for (; next_row(&cursor, fields, COUNT(fields)) == COUNT(fields); count++) {
        const char *const path = data_path(format_text("formats/%s", fields[0]));
        if (strncmp(fields[1], "invalid", strlen("invalid")) == 0)
            check_invalid(context, path);
        else
            check_file(context, path, fields + 2, fields[5]);
    }
    CHECK(count > 0 && !*cursor);
}

const test_case test_cases[] = {
    CASE(real_matrices_give_their_figures, 0),
    CASE(format_samples_are_read_or_refused, 0),
    {0},
};

/* sparsegpu info */
#include "command.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PLOT_WIDTH = 64 };

/* CSR on the host, with the values as pairs of doubles. */
typedef struct host_matrix {
    spg_matrix_info info;
    int64_t *starts;
    int64_t *indices;
    double (*values)[2];
} host_matrix;

static host_matrix download(const spg_matrix *matrix, const spg_matrix_info *info)
{
    const spg_type type = info->value_type;
    const host_matrix host = {*info, allocate(info->rows + 1, sizeof(int64_t)),
                              allocate(info->nnz, sizeof(int64_t)),
                              allocate(info->nnz, 2 * sizeof(double))};
    void *const packed = allocate(info->nnz, (size_t)spg_type_size(type));
    check(spg_matrix_to_csr(matrix, SPG_I64, 0, host.starts, host.indices, packed));
    const int64_t parts = type == SPG_C32 || type == SPG_C64 ? 2 : 1;
    for (int64_t i = 0; i < parts * info->nnz; i++)
        host.values[i / parts][i % parts] =
            type == SPG_F32 || type == SPG_C32 ? ((float *)packed)[i] : ((double *)packed)[i];
    free(packed);
    return host;
}

static int compare_indices(const void *left, const void *right)
{
    const int64_t a = *(const int64_t *)left;
    const int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static const double zero[2] = {0, 0};

static const double *find_entry(const host_matrix *A, int64_t row, int64_t col)
{
    const int64_t *const found =
        bsearch(&col, A->indices + A->starts[row], (size_t)(A->starts[row + 1] - A->starts[row]),
                sizeof col, compare_indices);
    return found ? A->values[found - A->indices] : zero;
}

static double size_of(const double value[2]) { return hypot(value[0], value[1]); }

/* How far an entry may be from its mirror, by the solvers' rule: an entry may be what cancellation
 * left, so it is also measured against the diagonal. */
static double allowance(const host_matrix *A, int64_t row, int64_t k)
{
    const bool single = A->info.value_type == SPG_F32 || A->info.value_type == SPG_C32;
    const int64_t col = A->indices[k];
    const double diagonal =
        sqrt(size_of(find_entry(A, row, row))) * sqrt(size_of(find_entry(A, col, col)));
    return 1024 * (single ? FLT_EPSILON : DBL_EPSILON) * fmax(size_of(A->values[k]), diagonal);
}

/* What the values show, to rounding, whatever the file declares. */
static const char *symmetry_of(const host_matrix *A)
{
    bool symmetric = A->info.rows == A->info.cols;
    bool hermitian = symmetric;
    bool skew = symmetric;
    for (int64_t row = 0; row < A->info.rows && (symmetric || hermitian || skew); row++)
        for (int64_t k = A->starts[row]; k < A->starts[row + 1]; k++) {
            const double value[2] = {A->values[k][0], A->values[k][1]};
            const double *const mirror = find_entry(A, A->indices[k], row);
            const double allowed = allowance(A, row, k);
            symmetric &= hypot(value[0] - mirror[0], value[1] - mirror[1]) <= allowed;
            hermitian &= hypot(value[0] - mirror[0], value[1] + mirror[1]) <= allowed;
            skew &= hypot(value[0] + mirror[0], value[1] + mirror[1]) <= allowed;
        }
    return symmetric ? "symmetric" : hermitian ? "hermitian" : skew ? "skew-symmetric" : "general";
}

static void report_row_lengths(const host_matrix *A)
{
    const int64_t rows = A->info.rows;
    const double mean = rows > 0 ? (double)A->info.nnz / (double)rows : 0;
    int64_t shortest = rows > 0 ? INT64_MAX : 0;
    int64_t longest = 0;
    double squares = 0;
    for (int64_t row = 0; row < rows; row++) {
        const int64_t length = A->starts[row + 1] - A->starts[row];
        shortest = length < shortest ? length : shortest;
        longest = length > longest ? length : longest;
        squares += pow((double)length - mean, 2);
    }
    report_integer("row_length_min", shortest);
    report_real("row_length_mean", mean);
    report_integer("row_length_max", longest);
    report_real("row_length_stddev", rows > 0 ? sqrt(squares / (double)rows) : 0);
}

/* A character is about twice as high as wide, so it covers twice as many rows as columns. */
static void plot(const host_matrix *A)
{
    static const char shades[] = " .:+*#";
    const int64_t longer = A->info.rows > A->info.cols ? A->info.rows : A->info.cols;
    const int64_t cell_cols = (longer + PLOT_WIDTH - 1) / PLOT_WIDTH;
    const int64_t cell_rows = longer <= PLOT_WIDTH / 2 ? 1 : 2 * cell_cols;
    int64_t counts[PLOT_WIDTH / 2][PLOT_WIDTH] = {{0}};
    int64_t most = 1;
    for (int64_t row = 0; row < A->info.rows; row++)
        for (int64_t k = A->starts[row]; k < A->starts[row + 1]; k++) {
            const int64_t count = ++counts[row / cell_rows][A->indices[k] / cell_cols];
            most = count > most ? count : most;
        }
    putchar('\n');
    for (int64_t line = 0; line * cell_rows < A->info.rows; line++) {
        putchar('|');
        for (int64_t cell = 0; cell * cell_cols < A->info.cols; cell++)
            putchar(shades[(int32_t)ceil(5 * sqrt((double)counts[line][cell] / (double)most))]);
        puts("|");
    }
}

static void run(void)
{
    spg_market_info header;
    spg_market *const file = open_market(operand(0), &header);
    spg_context *const context = open_context();
    spg_matrix_info info;
    spg_matrix *const matrix =
        read_matrix(file, context, value_type(header.field == SPG_FIELD_COMPLEX), &info);
    spg_tune_info tuned;
    check(spg_matrix_tune(matrix, NULL));
    check(spg_matrix_get_tune_info(matrix, SPG_OP_NONE, &tuned, sizeof tuned));
    const host_matrix host = download(matrix, &info);

    report_matrix(&info);
    report_text("symmetry", symmetry_of(&host));
    report_row_lengths(&host);
    report_device(context);
    report_text("layout", tuned.layout);
    report_end();
    if (!option_text("--json"))
        plot(&host);

    free(host.starts);
    free(host.indices);
    free(host.values);
    spg_matrix_destroy(matrix);
    spg_context_destroy(context);
}

const subcommand info_command = {
    .name = "info",
    .operands = "A.mtx",
    .summary = "Show a matrix's size, symmetry, row lengths, tuned layout and shape",
    .least_operands = 1,
    .most_operands = 1,
    .run = run};

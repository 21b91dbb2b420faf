/* Operations whose result is sparse, in f64. Our times include allocating it. */
#include "algebra_parts/algebra.h"

#include <math.h>
#include <stdlib.h>

/* For the suite's matrices: what leaves each product under 10⁹ multiplications. */
static const double product_scales[SUITE_SIZE] = {1,        1.0 / 4, 1.0 / 8, 1.0 / 4,
                                                  1.0 / 64, 1.0 / 2, 1,       1.0 / 64};

typedef struct operands {
    spg_matrix *A, *B, *C;
} operands;

static operands *without_result(void *user)
{
    operands *const of = user;
    spg_matrix_destroy(of->C);
    of->C = NULL;
    return of;
}

static void multiply(void *user)
{
    operands *const of = without_result(user);
    CHECK(spg_spgemm(SPG_OP_NONE, SPG_OP_NONE, spg_scalar_real(1), of->A, of->B, &of->C));
}

static void multiply_again(void *user)
{
    const operands *const of = user;
    CHECK(spg_spgemm_numeric(SPG_OP_NONE, SPG_OP_NONE, spg_scalar_real(1), of->A, of->B, of->C));
}

static void transpose(void *user)
{
    operands *const of = without_result(user);
    CHECK(spg_matrix_transpose(SPG_OP_TRANSPOSE, of->A, &of->C));
}

static void add(void *user)
{
    operands *const of = without_result(user);
    const spg_scalar one = spg_scalar_real(1);
    CHECK(spg_matrix_add(SPG_OP_NONE, SPG_OP_NONE, one, of->A, one, of->B, &of->C));
}

static double checked_time(const char *what, spg_context *context, void (*call)(void *user),
                           operands *of, probe with)
{
    call(of);
    check_probe(what, context, of->C, with);
    return time_on_device(context, call, of);
}

static void release(spg_context *context, operands *of)
{
    spg_matrix_destroy(of->A);
    spg_matrix_destroy(of->B);
    spg_matrix_destroy(of->C);
    CHECK(spg_context_trim(context));
}

static probe new_probe(int64_t rows, int64_t cols)
{
    return (probe){random_values(cols, 2), allocate(rows, sizeof(double)), rows, cols};
}

static void free_probe(probe used)
{
    free(used.x);
    free(used.expected);
}

/* A second operand: the transpose of A where that fits, and otherwise A. */
static spg_matrix *partner_of(spg_matrix *A, bool transposed)
{
    spg_matrix *B = A;
    CHECK(transposed ? spg_matrix_transpose(SPG_OP_TRANSPOSE, A, &B) : spg_matrix_retain(A));
    return B;
}

static void add_transposed_product(const host_csr *A, const double *x, double *y)
{
    for (int32_t row = 0; row < A->rows; row++)
        for (int32_t k = A->starts[row]; k < A->starts[row + 1]; k++)
            y[A->indices[k]] += A->values[k] * x[row];
}

static double bytes_of(const spg_matrix *A)
{
    spg_matrix_info info;
    CHECK(spg_matrix_get_info(A, &info, sizeof info));
    return 12 * (double)info.nnz + 4 * (double)info.rows;
}

static double temporary_bytes(spg_context *context, operands *of)
{
    spg_context_info info;
    without_result(of);
    CHECK(spg_context_trim(context));
    multiply(of);
    CHECK(spg_context_get_info(context, &info, sizeof info));
    return (double)(info.peak_bytes - info.bytes_in_use);
}

static void time_product(const char *name, const host_csr *A)
{
    const bool square = A->rows == A->cols;
    const probe with = new_probe(A->rows, A->rows);
    double *const between = allocate(A->cols, sizeof *between);
    (square ? host_multiply : add_transposed_product)(A, with.x, between);
    host_multiply(A, between, with.expected);
    table_text(name);
    double peer = NAN;
    double second = NAN;
    for (int32_t c = 0; c < bench.context_count; c++) {
        spg_context *const context = bench.contexts[c];
        operands of = {.A = upload_csr(context, A, SPG_F64)};
        of.B = partner_of(of.A, !square);
        const double temporary = temporary_bytes(context, &of);
        const double ours = checked_time("SpGEMM", context, multiply, &of, with);
        if (c == 0) {
            const double allowed =
                2 * bytes_of(of.C) + bytes_of(of.A) + (square ? 0 : bytes_of(of.B));
            double peer_bytes;
            table_number(bytes_of(of.C) / 1e6);
            table_number(1e3 * ours);
            table_number(1e3 *
                         checked_time("its numeric phase", context, multiply_again, &of, with));
            table_number(temporary / allowed);
            peer = peer_spgemm(of.A, of.B, with, &peer_bytes);
            table_number(1e3 * peer);
            table_number(peer_bytes / allowed);
            table_number(peer / ours);
        } else {
            second = ours;
        }
        release(context, &of);
    }
    table_number(peer / second);
    free(between);
    free_probe(with);
}

void time_spgemm(void)
{
    static const char *const columns[] = {"matrix",      "result MB",  "ms", "numeric ms", "memory",
                                          "cuSPARSE ms", "its memory", "×",  "OpenCL ×"};
    table_begin(
        "A·A, or A·Aᵀ if A is not square; temporary memory as a part of 2·result + operands",
        columns, COUNT(columns));
    for (int32_t i = 0; i < SUITE_SIZE; i++)
        if (wants_case(suite_names[i])) {
            host_csr A = suite_matrix(suite_names[i], bench.scale * product_scales[i]);
            time_product(suite_names[i], &A);
            free_csr(&A);
        }
    table_end();
}

static void time_transpose_and_sum(const host_csr *A)
{
    const bool square = A->rows == A->cols;
    const probe turned = new_probe(A->cols, A->rows);
    const probe summed = new_probe(A->rows, A->cols);
    add_transposed_product(A, turned.x, turned.expected);
    host_multiply(A, summed.x, summed.expected);
    for (int32_t row = 0; row < A->rows; row++)
        summed.expected[row] += square ? turned.expected[row] : summed.expected[row];
    double ours[2][2] = {{0}, {NAN, NAN}};
    double peer[2] = {0};
    for (int32_t c = 0; c < bench.context_count; c++) {
        spg_context *const context = bench.contexts[c];
        operands of = {.A = upload_csr(context, A, SPG_F64)};
        of.B = partner_of(of.A, square);
        ours[c][0] = checked_time("the transpose", context, transpose, &of, turned);
        ours[c][1] = checked_time("the sum", context, add, &of, summed);
        if (c == 0) {
            peer[0] = peer_transpose(of.A, turned);
            peer[1] = peer_add(of.A, of.B, summed);
        }
        release(context, &of);
    }
    for (int32_t i = 0; i < 2; i++) {
        table_number(1e3 * ours[0][i]);
        table_number(peer[i] / ours[0][i]);
        table_number(peer[i] / ours[1][i]);
    }
    free_probe(turned);
    free_probe(summed);
}

void time_transposes_and_sums(void)
{
    static const char *const columns[] = {"matrix",  "Aᵀ: ms", "Aᵀ: ×",        "Aᵀ: OpenCL ×",
                                          "sum: ms", "sum: ×", "sum: OpenCL ×"};
    table_begin("Aᵀ, and A + Aᵀ or A + A if A is not square: time, and speed over cuSPARSE",
                columns, COUNT(columns));
    for (int32_t i = 0; i < SUITE_SIZE; i++)
        if (wants_case(suite_names[i])) {
            table_text(suite_names[i]);
            time_transpose_and_sum(suite_case(i));
        }
    table_end();
}

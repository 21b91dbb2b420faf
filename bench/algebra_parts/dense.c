/* SpMM with row-major operands. B takes gigabytes, so it repeats a random block of prime length,
 * and the check takes a sample of rows. */
#include "algebra_parts/algebra.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PERIOD = 1000003, SAMPLES = 64 };

static const int64_t widths[] = {8, 32, 128};
static double *block;

static spg_buffer *repeating_buffer(spg_context *context, spg_type type, int64_t count)
{
    spg_buffer *buffer;
    void *const first = values_as(type, block, PERIOD);
    count = count > PERIOD ? count : PERIOD;
    CHECK(spg_buffer_create(context, type, count, NULL, &buffer));
    CHECK(spg_buffer_upload(buffer, 0, PERIOD, first));
    for (int64_t done = PERIOD; done < count; done *= 2) {
        const int64_t length = count - done < done ? count - done : done;
        spg_buffer *halves[2];
        CHECK(spg_buffer_slice(buffer, 0, length, &halves[0]));
        CHECK(spg_buffer_slice(buffer, done, length, &halves[1]));
        CHECK(spg_buffer_copy(halves[0], halves[1]));
        spg_buffer_destroy(halves[0]);
        spg_buffer_destroy(halves[1]);
    }
    free(first);
    return buffer;
}

static int32_t longest_row(const host_csr *A)
{
    int32_t longest = 0;
    for (int32_t row = 0; row < A->rows; row++)
        if (A->starts[row + 1] - A->starts[row] > A->starts[longest + 1] - A->starts[longest])
            longest = row;
    return longest;
}

typedef struct sample {
    int32_t rows[SAMPLES];
    double expected[SAMPLES][128];
} sample;

static void compute_sample(const host_csr *A, int64_t width, int32_t longest, sample *chosen)
{
    for (int32_t i = 0; i < SAMPLES; i++)
        chosen->rows[i] = i ? (int32_t)((A->rows - 1L) * (i - 1) / (SAMPLES - 2)) : longest;
#pragma omp parallel for collapse(2) schedule(static, 8)
    for (int32_t i = 0; i < SAMPLES; i++)
        for (int64_t j = 0; j < width; j++) {
            double sum = 0;
            for (int32_t k = A->starts[chosen->rows[i]]; k < A->starts[chosen->rows[i] + 1]; k++)
                sum += A->values[k] * block[(A->indices[k] * width + j) % PERIOD];
            chosen->expected[i][j] = sum;
        }
}

static void check_sample(const char *what, const spg_dense *C, const sample *chosen)
{
    spg_dense_info info;
    CHECK(spg_dense_get_info(C, &info, sizeof info));
    for (int32_t i = 0; i < SAMPLES; i++) {
        spg_dense *row;
        CHECK(spg_dense_block(C, chosen->rows[i], 0, 1, info.cols, &row));
        double *const actual = download_values(row);
        check_result(what, actual, chosen->expected[i], info.cols, info.type);
        free(actual);
        spg_dense_destroy(row);
    }
}

static void multiply(void *user)
{
    const dense_operands *const of = user;
    CHECK(spg_spmm(SPG_OP_NONE, spg_scalar_real(1), of->A, of->B, spg_scalar_real(0), of->C));
}

/* Sets the seconds of each width, and those of the peer if `peer` is given. */
static void time_widths(spg_context *context, const host_csr *host, spg_type type,
                        const sample *samples, double *ours, double *peer)
{
    const int64_t widest = widths[COUNT(widths) - 1];
    spg_matrix *const A = upload_csr(context, host, type);
    spg_buffer *const input = repeating_buffer(context, type, host->cols * widest);
    spg_buffer *output;
    CHECK(spg_buffer_create(context, type, host->rows * widest, NULL, &output));
    for (int32_t w = 0; w < COUNT(widths); w++) {
        spg_dense *B;
        spg_dense *C;
        CHECK(spg_dense_from_buffer(input, 0, host->cols, widths[w], SPG_ROW_MAJOR, widths[w], &B));
        CHECK(
            spg_dense_from_buffer(output, 0, host->rows, widths[w], SPG_ROW_MAJOR, widths[w], &C));
        dense_operands operands = {A, B, C};
        multiply(&operands);
        check_sample("SpMM", C, &samples[w]);
        ours[w] = time_on_device(context, multiply, &operands);
        if (peer) {
            CHECK(spg_fill(spg_scalar_real(0), C));
            peer[w] = peer_spmm(operands);
            if (!isnan(peer[w]))
                check_sample("cuSPARSE's SpMM", C, &samples[w]);
        }
        spg_dense_destroy(B);
        spg_dense_destroy(C);
    }
    spg_buffer_destroy(input);
    spg_buffer_destroy(output);
    spg_matrix_destroy(A);
    CHECK(spg_context_trim(context));
}

static void time_case(int32_t index)
{
    static sample samples[COUNT(widths)];
    const host_csr *const A = suite_case(index);
    const int32_t longest = longest_row(A);
    for (int32_t w = 0; w < COUNT(widths); w++)
        compute_sample(A, widths[w], longest, &samples[w]);
    for (spg_type type = SPG_F32; type <= SPG_F64; type++) {
        double ours[2][COUNT(widths)] = {{0}, {NAN, NAN, NAN}};
        double peer[COUNT(widths)] = {0};
        for (int32_t c = 0; c < bench.context_count; c++)
            time_widths(bench.contexts[c], A, type, samples, ours[c], c == 0 ? peer : NULL);
        char name[64];
        snprintf(name, sizeof name, "%s %s", suite_names[index], spg_type_name(type));
        table_text(name);
        for (int32_t w = 0; w < COUNT(widths); w++) {
            table_number(1e3 * ours[0][w]);
            table_number(peer[w] / ours[0][w]);
            table_number(peer[w] / ours[1][w]);
        }
    }
}

void time_spmm(void)
{
    static const char *const columns[] = {"matrix", "8: ms",        "8: ×",         "8: OpenCL ×",
                                          "32: ms", "32: ×",        "32: OpenCL ×", "128: ms",
                                          "128: ×", "128: OpenCL ×"};
    block = random_values(PERIOD, 1);
    table_begin("SpMM by columns: time, and speed over cuSPARSE", columns, COUNT(columns));
    for (int32_t i = 0; i < SUITE_SIZE; i++)
        if (wants_case(suite_names[i]))
            time_case(i);
    table_end();
    free(block);
}

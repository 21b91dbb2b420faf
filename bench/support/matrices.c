/* Host matrices and vectors, the way to the device and back, and the reference product. */
#include "support/bench.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void free_csr(host_csr *A)
{
    free(A->starts);
    free(A->indices);
    free(A->values);
    *A = (host_csr){0};
}

static host_csr new_csr(int64_t rows, int64_t cols, int64_t nnz)
{
    return (host_csr){(int32_t)rows,
                      (int32_t)cols,
                      (int32_t)nnz,
                      allocate(rows + 1, sizeof(int32_t)),
                      allocate(nnz, sizeof(int32_t)),
                      allocate(nnz, sizeof(double))};
}

host_csr transposed_csr(const host_csr *A)
{
    const host_csr T = new_csr(A->cols, A->rows, A->nnz);
    for (int32_t k = 0; k < A->nnz; k++)
        T.starts[A->indices[k]]++;
    for (int32_t col = 0; col < A->cols; col++)
        T.starts[col + 1] += T.starts[col];
    for (int32_t row = A->rows - 1; row >= 0; row--)
        for (int32_t k = A->starts[row]; k < A->starts[row + 1]; k++) {
            const int32_t at = --T.starts[A->indices[k]];
            T.indices[at] = row;
            T.values[at] = A->values[k];
        }
    return T;
}

/* Turns the floats at the start of the array into doubles, in place. */
static void widen(double *values, int64_t count)
{
    float *const narrow = allocate(count, sizeof *narrow);
    memcpy(narrow, values, (size_t)count * sizeof *narrow);
#pragma omp parallel for
    for (int64_t i = 0; i < count; i++)
        values[i] = narrow[i];
    free(narrow);
}

host_csr download_csr(const spg_matrix *A)
{
    spg_matrix_info info;
    CHECK(spg_matrix_get_info(A, &info, sizeof info));
    const host_csr host = new_csr(info.rows, info.cols, info.nnz);
    CHECK(spg_matrix_to_csr(A, SPG_I32, 0, host.starts, host.indices, host.values));
    if (info.value_type == SPG_F32)
        widen(host.values, host.nnz);
    return host;
}

char **data_files(void)
{
    static glob_t found;
    static char *none[] = {NULL};
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/*.mtx*", bench.data ? bench.data : "");
    if (found.gl_pathc > 0 || (bench.data && glob(pattern, 0, NULL, &found) == 0))
        return found.gl_pathv;
    fputs("Skipping the real matrices: name a folder of Matrix Market files with --data.\n",
          stderr);
    return none;
}

bool load_csr(const char *path, host_csr *A)
{
    spg_market *file;
    spg_market_info info;
    spg_matrix *matrix = NULL;
    CHECK(spg_market_open(path, &file));
    CHECK(spg_market_get_info(file, &info, sizeof info));
    if (info.field != SPG_FIELD_COMPLEX) {
        CHECK(spg_market_read_matrix(file, bench.contexts[0], SPG_F64, SPG_I32, &matrix));
        *A = download_csr(matrix);
    }
    spg_matrix_destroy(matrix);
    spg_market_destroy(file);
    return info.field != SPG_FIELD_COMPLEX;
}

void *values_as(spg_type type, const double *values, int64_t count)
{
    void *const converted = allocate(count, (size_t)spg_type_size(type));
#pragma omp parallel for
    for (int64_t i = 0; i < count; i++)
        if (type == SPG_F32)
            ((float *)converted)[i] = (float)values[i];
        else
            ((double *)converted)[i] = values[i];
    return converted;
}

spg_matrix *upload_csr(spg_context *context, const host_csr *A, spg_type type)
{
    void *const converted = type == SPG_F64 ? NULL : values_as(type, A->values, A->nnz);
    spg_buffer *arrays[3];
    spg_matrix *matrix;
    CHECK(spg_buffer_create(context, SPG_I32, A->rows + 1L, A->starts, &arrays[0]));
    CHECK(spg_buffer_create(context, SPG_I32, A->nnz, A->indices, &arrays[1]));
    CHECK(spg_buffer_create(context, type, A->nnz, converted ? converted : A->values, &arrays[2]));
    CHECK(spg_matrix_borrow(SPG_CSR, 0, A->rows, A->cols, arrays[0], arrays[1], arrays[2],
                            SPG_BORROW_CHECKED, &matrix));
    for (int32_t i = 0; i < COUNT(arrays); i++)
        spg_buffer_destroy(arrays[i]);
    free(converted);
    return matrix;
}

spg_vector *upload_vector(spg_context *context, const double *values, int64_t count, spg_type type)
{
    void *const converted = values && type != SPG_F64 ? values_as(type, values, count) : NULL;
    spg_vector *vector;
    CHECK(spg_vector_create(context, type, count, converted ? converted : values, &vector));
    free(converted);
    return vector;
}

double *download_values(const spg_dense *dense)
{
    spg_dense_info info;
    CHECK(spg_dense_get_info(dense, &info, sizeof info));
    double *const values = allocate(info.rows * info.cols, sizeof *values);
    CHECK(spg_dense_download(dense, values));
    if (info.type == SPG_F32)
        widen(values, info.rows * info.cols);
    return values;
}

void host_multiply(const host_csr *A, const double *x, double *y)
{
#pragma omp parallel for schedule(dynamic, 1024)
    for (int32_t row = 0; row < A->rows; row++) {
        double sum = 0;
        for (int32_t k = A->starts[row]; k < A->starts[row + 1]; k++)
            sum += A->values[k] * x[A->indices[k]];
        y[row] = sum;
    }
}

void check_result(const char *what, const double *actual, const double *expected, int64_t count,
                  spg_type type)
{
    double error = 0;
    double size = 0;
#pragma omp parallel for reduction(+ : error, size)
    for (int64_t i = 0; i < count; i++) {
        error += (actual[i] - expected[i]) * (actual[i] - expected[i]);
        size += expected[i] * expected[i];
    }
    if (!(sqrt(error) <= (type == SPG_F32 ? 2e-5 : 1e-12) * sqrt(size)))
        fail("%s is wrong: its relative error is %g", what, sqrt(error / size));
}

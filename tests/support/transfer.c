/* Moving the reference's matrices and vectors to and from the device. */
#include "core/types.h"
#include "support/reference.h"

#include <string.h>

void *pack_values(spg_type type, int64_t count, const number *values)
{
    void *const packed = allocate(count, (size_t)spg_type_size(type));
    for (int64_t i = 0; i < count; i++)
        spgi_set_value(packed, type, i, (spgi_complex){creal(values[i]), cimag(values[i])});
    return packed;
}

number *unpack_values(spg_type type, int64_t count, const void *packed)
{
    number *const values = allocate(count, sizeof *values);
    for (int64_t i = 0; i < count; i++) {
        const spgi_complex value = spgi_get_value(packed, type, i);
        memcpy(&values[i], &value, sizeof value);
    }
    return values;
}

void *pack_indices(spg_type type, int64_t count, const int64_t *indices, int base)
{
    void *const packed = allocate(count, (size_t)spg_type_size(type));
    for (int64_t i = 0; i < count; i++)
        spgi_set_index(packed, type, i, indices[i] + base);
    return packed;
}

int64_t *unpack_indices(spg_type type, int64_t count, const void *packed, int base)
{
    int64_t *const indices = allocate(count, sizeof *indices);
    for (int64_t i = 0; i < count; i++)
        indices[i] = spgi_get_index(packed, type, i) - base;
    return indices;
}

spg_buffer *make_buffer(spg_context *context, spg_type type, int64_t count, const void *host)
{
    spg_buffer *buffer;
    OK(spg_buffer_create(context, type, count, host, &buffer));
    return own(buffer);
}

void *download_buffer(const spg_buffer *buffer)
{
    spg_buffer_info info;
    OK(spg_buffer_get_info(buffer, &info, sizeof info));
    void *const host = allocate(info.count, (size_t)spg_type_size(info.type));
    OK(spg_buffer_download(buffer, 0, info.count, host));
    return host;
}

spg_matrix *to_device(spg_context *context, const reference *A, type_pair types, spg_format format,
                      int base)
{
    const reference stored = format == SPG_CSC ? transposed(A) : *A;
    const void *const starts = pack_indices(types.index, stored.rows + 1, stored.starts, base);
    const void *const indices = pack_indices(types.index, stored.nnz, stored.indices, base);
    const void *const values = pack_values(types.value, stored.nnz, stored.values);
    spg_matrix *matrix;
    if (base == 0)
        OK((format == SPG_CSC ? spg_matrix_from_csc : spg_matrix_from_csr)(
            context, types.value, types.index, 0, A->rows, A->cols, A->nnz, starts, indices, values,
            &matrix));
    else
        OK(spg_matrix_borrow(format, base, A->rows, A->cols,
                             make_buffer(context, types.index, stored.rows + 1, starts),
                             make_buffer(context, types.index, stored.nnz, indices),
                             make_buffer(context, types.value, stored.nnz, values),
                             SPG_BORROW_UNCHECKED, &matrix));
    return own(matrix);
}

reference from_device(const spg_matrix *A)
{
    spg_matrix_info info;
    OK(spg_matrix_get_info(A, &info, sizeof info));
    reference host = {info.rows,
                      info.cols,
                      info.nnz,
                      allocate(info.rows + 1, sizeof(int64_t)),
                      allocate(info.nnz, sizeof(int64_t)),
                      NULL};
    void *const values = allocate(info.nnz, (size_t)spg_type_size(info.value_type));
    OK(spg_matrix_to_csr(A, SPG_I64, 0, host.starts, host.indices, values));
    host.values = unpack_values(info.value_type, info.nnz, values);
    return host;
}

spg_vector *make_vector(spg_context *context, spg_type type, int64_t length, const number *values)
{
    spg_vector *vector;
    OK(spg_vector_create(context, type, length, values ? pack_values(type, length, values) : NULL,
                         &vector));
    return own(vector);
}

spg_dense *make_dense(spg_context *context, spg_type type, int64_t rows, int64_t cols,
                      spg_order order, int64_t gap, const number *values)
{
    const bool by_rows = order == SPG_ROW_MAJOR;
    const int64_t ld = (by_rows ? cols : rows) + gap;
    const int64_t count = gap + ld * (by_rows ? rows : cols);
    /* A NaN in the gaps shows any read of them. */
    number *const laid_out = repeated(__builtin_nan(""), count);
    for (int64_t j = 0; j < cols; j++)
        for (int64_t i = 0; i < rows; i++)
            laid_out[gap + (by_rows ? i * ld + j : j * ld + i)] = values ? values[j * rows + i] : 0;
    spg_dense *dense;
    OK(spg_dense_from_buffer(make_buffer(context, type, count, pack_values(type, count, laid_out)),
                             gap, rows, cols, order, ld, &dense));
    return own(dense);
}

number *download(const spg_dense *dense)
{
    spg_dense_info info;
    spg_buffer *buffer;
    OK(spg_dense_get_info(dense, &info, sizeof info));
    OK(spg_dense_get_buffer(dense, &buffer));
    const void *const span = download_buffer(own(buffer));
    number *const values = allocate(info.rows * info.cols, sizeof *values);
    for (int64_t j = 0; j < info.cols; j++)
        for (int64_t i = 0; i < info.rows; i++) {
            const spgi_complex value = spgi_get_value(
                span, info.type, info.order == SPG_ROW_MAJOR ? i * info.ld + j : j * info.ld + i);
            memcpy(&values[j * info.rows + i], &value, sizeof value);
        }
    return values;
}

void check_matrix(const char *file, int line, const spg_matrix *actual, const reference *expected,
                  double tolerance)
{
    const reference got = from_device(actual);
    if (got.rows != expected->rows || got.cols != expected->cols || got.nnz != expected->nnz)
        fail_at(file, line,
                "the matrix is %lld x %lld with %lld entries, expected %lld x %lld with %lld",
                (long long)got.rows, (long long)got.cols, (long long)got.nnz,
                (long long)expected->rows, (long long)expected->cols, (long long)expected->nnz);
    for (int64_t i = 0; i < got.rows; i++) {
        const int64_t begin = got.starts[i];
        if (got.starts[i + 1] != expected->starts[i + 1] ||
            (got.starts[i + 1] > begin &&
             memcmp(got.indices + begin, expected->indices + begin,
                    (size_t)(got.starts[i + 1] - begin) * sizeof(int64_t)) != 0))
            fail_at(file, line, "the pattern differs in row %lld", (long long)i);
    }
    check_close(file, line, got.values, expected->values, got.nnz, NULL, tolerance);
}

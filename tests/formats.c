/* Matrices from and to CSR, CSC and COO, and borrowed arrays. */
#include "support/products.h"

#include <string.h>

/* The entries in a random order, each split into two that sum to it. */
static spg_matrix *import_shuffled(spg_context *context, const reference *A, type_pair types,
                                   int base)
{
    const int64_t count = 2 * A->nnz;
    int64_t *const rows = allocate(count, sizeof *rows);
    int64_t *const cols = allocate(count, sizeof *cols);
    number *const values = allocate(count, sizeof *values);
    for (int64_t i = 0, row = 0; i < count; i++) {
        while (i / 2 >= A->starts[row + 1])
            row++;
        const int64_t at = random_below(i + 1);
        rows[i] = rows[at], cols[i] = cols[at], values[i] = values[at];
        rows[at] = row, cols[at] = A->indices[i / 2],
        values[at] = A->values[i / 2] * (i % 2 ? 0.25 : 0.75);
    }
    spg_matrix *matrix;
    OK(spg_matrix_from_coo(context, types.value, types.index, base, A->rows, A->cols, count,
                           pack_indices(types.index, count, rows, base),
                           pack_indices(types.index, count, cols, base),
                           pack_values(types.value, count, values), &matrix));
    return own(matrix);
}

typedef spg_status (*exporter)(const spg_matrix *, spg_type, int32_t, void *, void *, void *);
typedef spg_status (*importer)(spg_context *, spg_type, spg_type, int32_t, int64_t, int64_t,
                               int64_t, const void *, const void *, const void *, spg_matrix **);

static void formats_round_trip(spg_context *context)
{
    const exporter exporters[] = {spg_matrix_to_csr, spg_matrix_to_csc, spg_matrix_to_coo};
    const importer importers[] = {spg_matrix_from_csr, spg_matrix_from_csc, spg_matrix_from_coo};
    for (int t = 0; t < COUNT(type_pairs); t++) {
        const type_pair types = {usable(context, type_pairs[t].value), type_pairs[t].index};
        const reference A = random_matrix(types.value, 61, 47, 12);
        const spg_matrix *matrix = t % 2 ? import_shuffled(context, &A, types, t / 2)
                                         : to_device(context, &A, types, SPG_CSC, t / 2);
        for (int step = 0; step < 6; step++) {
            note("type %d, step %d", t, step);
            const spg_type index_type = (step + t) / 2 % 2 ? SPG_I64 : SPG_I32;
            void *const arrays[] = {allocate(A.nnz + 62, 8), allocate(A.nnz, 8),
                                    allocate(A.nnz, 16)};
            spg_matrix *next;
            OK(exporters[step % 3](matrix, index_type, step % 2, arrays[0], arrays[1], arrays[2]));
            OK(importers[step % 3](context, types.value, index_type, step % 2, A.rows, A.cols,
                                   A.nnz, arrays[0], arrays[1], arrays[2], &next));
            matrix = own(next);
            CHECK_MATRIX(matrix, &A, 0);
        }
    }
}

static void an_empty_matrix_has_one_start(spg_context *context)
{
    spg_matrix *A;
    int32_t starts[2] = {-5, -5};
    OK(spg_matrix_from_csc(context, SPG_F32, SPG_I32, 1, 0, 0, 0, (int32_t[]){1}, NULL, NULL, &A));
    OK(spg_matrix_to_csr(own(A), SPG_I32, 1, starts, NULL, NULL));
    CHECK(starts[0] == 1 && starts[1] == -5);
}

static void duplicates_are_summed_and_rows_sorted(spg_context *context)
{
    spg_matrix *A;
    OK(spg_matrix_from_coo(context, SPG_F32, SPG_I32, 0, 4, 3, 2, (int32_t[]){3, 3},
                           (int32_t[]){2, 2}, (float[]){3, 10}, &A));
    const reference summed = from_table(4, 3, (double[12]){[11] = 13});
    CHECK_MATRIX(own(A), &summed, 0);
    OK(spg_matrix_from_csr(context, SPG_F32, SPG_I32, 0, 2, 3, 5, (int32_t[]){0, 4, 5},
                           (int32_t[]){2, 0, 1, 0, 1}, (float[]){1, 2, 3, 4, 5}, &A));
    const reference sorted = from_table(2, 3, (double[]){6, 3, 1, 0, 5, 0});
    CHECK_MATRIX(own(A), &sorted, 0);
}

static void triplets_may_come_in_column_order(spg_context *context)
{
    const spg_type type = usable(context, SPG_F64);
    spg_matrix *A;
    OK(spg_matrix_from_coo(context, type, SPG_I32, 0, 3, 3, 6, (int32_t[]){0, 1, 2, 1, 2, 2},
                           (int32_t[]){0, 0, 0, 1, 1, 2}, pack_values(type, 6, repeated(1, 6)),
                           &A));
    CHECK_EQUAL(product_of(context, own(A), SPG_OP_NONE, repeated(1, 3)), ((number[]){1, 2, 3}), 3);
}

/* A 3 × 5 matrix with three entries, imported and borrowed. */
static void expect_refusal(spg_context *context, const int32_t *starts, const int32_t *indices,
                           spg_status status, const char *words)
{
    spg_matrix *A = NULL;
    if (!strstr(words, "sorted"))
        REFUSED(spg_matrix_from_csr(context, SPG_F32, SPG_I32, 0, 3, 5, 3, starts, indices,
                                    (float[3]){0}, &A),
                status, words);
    REFUSED(spg_matrix_borrow(SPG_CSR, 0, 3, 5, make_buffer(context, SPG_I32, 4, starts),
                              make_buffer(context, SPG_I32, 3, indices),
                              make_buffer(context, SPG_F32, 3, NULL), SPG_BORROW_CHECKED, &A),
            status, words);
    CHECK(!A);
}

static void bad_indices_are_named(spg_context *context)
{
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    const int32_t starts[] = {0, 1, 1, 3};
    const int32_t indices[] = {4, 1, 2};
    expect_refusal(context, starts, (int32_t[]){0, 1, 99}, SPG_ERROR_OUT_OF_RANGE,
                   "row 2: column 99 is outside 0..4");
    expect_refusal(context, starts, (int32_t[]){-1, 1, 2}, SPG_ERROR_OUT_OF_RANGE,
                   "row 0: column -1");
    expect_refusal(context, starts, (int32_t[]){0, 2, 2}, invalid,
                   "row 2: index 2 follows 2, but borrowed indices must be sorted");
    expect_refusal(context, (int32_t[]){0, 900, 1, 3}, indices, invalid,
                   "row 1 starts at 900 but ends at 1");
    expect_refusal(context, (int32_t[]){1, 1, 1, 3}, indices, invalid, "first row starts at 1");
    expect_refusal(context, (int32_t[]){0, 1, 1, 2}, indices, invalid, "hold 2 entries, not 3");

    spg_matrix *A;
    OK(spg_matrix_borrow(SPG_CSR, 0, 3, 5, make_buffer(context, SPG_I32, 4, starts),
                         make_buffer(context, SPG_I32, 3, indices),
                         make_buffer(context, SPG_F32, 3, NULL), SPG_BORROW_CHECKED, &A));
    own(A);
    REFUSED(spg_matrix_from_coo(context, SPG_F32, SPG_I32, 1, 3, 5, 1, (int32_t[]){0},
                                (int32_t[]){1}, (float[]){1}, &A),
            SPG_ERROR_OUT_OF_RANGE, "entry 1: row 0 is outside 1..3");
    REFUSED(
        spg_matrix_from_coo(context, SPG_F32, SPG_I32, 0, 1, 1LL << 31, 0, NULL, NULL, NULL, &A),
        SPG_ERROR_OVERFLOW, "i32");
    REFUSED(
        spg_matrix_from_coo(context, SPG_F32, SPG_I64, 0, 1LL << 50, 1, 0, NULL, NULL, NULL, &A),
        SPG_ERROR_OUT_OF_MEMORY, "no room");
    REFUSED(spg_matrix_from_coo(context, SPG_F32, SPG_I32, 2, 1, 1, 0, NULL, NULL, NULL, &A),
            invalid, "base");
}

static void views_share_arrays(spg_context *context)
{
    reference A = random_matrix(SPG_F32, 9, 14, 5);
    const spg_matrix *const matrix =
        to_device(context, &A, (type_pair){SPG_F32, SPG_I32}, SPG_CSR, 0);
    spg_matrix *view;
    spg_matrix *twin;
    spg_buffer *indices;
    spg_buffer *values;
    const int64_t bytes = info_of(context).bytes_in_use;
    OK(spg_matrix_transpose_view(matrix, &view));
    OK(spg_matrix_get_buffers(own(view), NULL, &indices, &values));
    CHECK(info_of(context).bytes_in_use == bytes);
    REFUSED(spg_buffer_zero(own(indices)), SPG_ERROR_INVALID_ARGUMENT, "read-only");
    A.values = random_numbers(SPG_F32, A.nnz);
    OK(spg_buffer_upload(own(values), 0, A.nnz, pack_values(SPG_F32, A.nnz, A.values)));
    const reference T = transposed(&A);
    CHECK_MATRIX(matrix, &A, 0);
    CHECK_MATRIX(view, &T, 0);

    A.values = random_numbers(SPG_C32, A.nnz);
    OK(spg_matrix_with_values(
        matrix, make_buffer(context, SPG_C32, A.nnz, pack_values(SPG_C32, A.nnz, A.values)),
        &twin));
    CHECK_MATRIX(own(twin), &A, 0);
    REFUSED(spg_matrix_with_values(matrix, make_buffer(context, SPG_F32, 1, NULL), &twin),
            SPG_ERROR_INVALID_ARGUMENT, "1 values");
}

const test_case test_cases[] = {
    CASE(formats_round_trip, 0),
    CASE(an_empty_matrix_has_one_start, 0),
    CASE(duplicates_are_summed_and_rows_sorted, 0),
    CASE(triplets_may_come_in_column_order, 0),
    CASE(bad_indices_are_named, 0),
    CASE(views_share_arrays, 0),
    {0},
};

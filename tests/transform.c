/* Parts of matrices, scaling and norms. */
#include "support/algebra.h"

#include <math.h>

static const type_pair types = {SPG_C32, SPG_I32};

static int64_t *count_from(int64_t first, int64_t count)
{
    int64_t *const list = allocate(count, sizeof *list);
    for (int64_t i = 0; i < count; i++)
        list[i] = first + i;
    return list;
}

static int64_t *shuffled(int64_t count)
{
    int64_t *const list = allocate(count, sizeof *list);
    for (int64_t i = 0; i < count; i++) {
        const int64_t other = random_below(i + 1);
        list[i] = list[other];
        list[other] = i;
    }
    return list;
}

/* The entries A(rows[i], cols[j]) with j − i from `lowest` to `highest`, larger than `above`. */
static reference picked(const reference *A, const int64_t *rows, int64_t height,
                        const int64_t *cols, int64_t width, int64_t lowest, int64_t highest,
                        double above)
{
    reference part = with_room(height, width, height * width);
    for (int64_t i = 0; i < height; part.starts[++i] = part.nnz)
        for (int64_t j = 0; j < width; j++) {
            const number value = value_at(A, rows ? rows[i] : i, cols ? cols[j] : j, NULL);
            if (cabs(value) > above && j - i >= lowest && j - i <= highest) {
                part.indices[part.nnz] = j;
                part.values[part.nnz++] = value;
            }
        }
    return part;
}

static void check_listed(spg_matrix *actual, const reference *A, const int64_t *rows,
                         int64_t height, const int64_t *cols, int64_t width)
{
    const reference expected = picked(A, rows, height, cols, width, INT64_MIN, INT64_MAX, 0);
    CHECK_MATRIX(own(actual), &expected, 0);
}

static spg_buffer *listed(spg_context *context, const int64_t *list, int64_t count, int base)
{
    return list ? make_buffer(context, SPG_I32, count, pack_indices(SPG_I32, count, list, base))
                : NULL;
}

static void submatrices_and_permutations(spg_context *context)
{
    const reference host = random_matrix(types.value, 230, 170, sized(60, 6));
    for (int mix = 0; mix < 8; mix++) {
        note("mix %d", mix);
        const int base = mix % 3 == 0;
        const spg_matrix *const A =
            to_device(context, &host, types, mix & 4 ? SPG_CSC : SPG_CSR, base);
        int64_t *const rows = mix & 1 ? shuffled(host.rows) : NULL;
        int64_t *const cols = mix & 2 ? shuffled(host.cols) : NULL;
        spg_matrix *part;
        OK(spg_matrix_permute(A, base, listed(context, rows, host.rows, base),
                              listed(context, cols, host.cols, base), &part));
        check_listed(part, &host, rows, host.rows, cols, host.cols);
        if (rows && cols) {
            rows[5] = rows[0];
            cols[1] = cols[7];
            OK(spg_matrix_submatrix(A, 0, listed(context, rows, 40, 0),
                                    listed(context, cols, 90, 0), &part));
            check_listed(part, &host, rows, 40, cols, 90);
        }
        OK(spg_matrix_block(A, 30, mix, 200, 20LL * mix, &part));
        check_listed(part, &host, count_from(30, 200), 200, count_from(mix, 20LL * mix),
                     20LL * mix);
    }
}

static void triangles_diagonals_and_drops(spg_context *context)
{
    static const int64_t diagonals[] = {0, -1, 1, 33, -60, 500, INT64_MIN, INT64_MAX};
    const reference host = random_matrix(types.value, 70, 50, sized(40, 10));
    for (int mix = 0; mix < 2 * COUNT(diagonals); mix++) {
        const int64_t d = diagonals[mix / 2];
        note("mix %d", mix);
        const spg_matrix *const A =
            to_device(context, &host, types, mix % 2 ? SPG_CSC : SPG_CSR, 1);
        const reference expected[] = {picked(&host, NULL, 70, NULL, 50, INT64_MIN, d, 0),
                                      picked(&host, NULL, 70, NULL, 50, d, INT64_MAX, 0),
                                      picked(&host, NULL, 70, NULL, 50, -70, 50, mix / 4.0)};
        spg_matrix *parts[3];
        OK(spg_matrix_tril(A, d, &parts[0]));
        OK(spg_matrix_triu(A, d, &parts[1]));
        OK(spg_matrix_drop(A, mix / 4.0, &parts[2]));
        for (int i = 0; i < COUNT(parts); i++)
            CHECK_MATRIX(own(parts[i]), &expected[i], 0);

        number along[50];
        int64_t length = 0;
        for (int64_t j = 0; j < 50; j++)
            if (d <= j && d > j - 70)
                along[length++] = value_at(&host, j - d, j, NULL);
        spg_vector *const diagonal =
            make_vector(context, types.value, length, repeated(NAN, length));
        OK(spg_matrix_diagonal(A, d, diagonal));
        CHECK_EQUAL(download(diagonal), along, length);
    }
}

static void rows_and_columns_scale(spg_context *context)
{
    for (int mix = 0; mix < 8; mix++) {
        const reference host =
            with_whole_values(random_matrix(types.value, 70, 50, 20), types.value);
        const number *const factors =
            with_whole_values((reference){.nnz = 120}, types.value).values;
        spg_matrix *const A = to_device(context, &host, types, mix & 4 ? SPG_CSC : SPG_CSR, 1);
        OK(spg_matrix_scale(mix & 1 ? make_vector(context, types.value, 70, factors) : NULL,
                            mix & 2 ? make_vector(context, types.value, 50, factors + 70) : NULL,
                            A));
        for (int64_t i = 0; i < host.rows; i++)
            for (int64_t k = host.starts[i]; k < host.starts[i + 1]; k++)
                host.values[k] *=
                    (mix & 1 ? factors[i] : 1) * (mix & 2 ? factors[70 + host.indices[k]] : 1);
        CHECK_MATRIX(A, &host, 0);
    }
}

static void check_norms(spg_context *context, spg_matrix *A)
{
    (void)context;
    const reference host = from_device(A);
    double *const col_sums = allocate(host.cols, sizeof *col_sums);
    double expected[4] = {0};
    long double squares = 0;
    for (int64_t i = 0; i < host.rows; i++) {
        double row_sum = 0;
        for (int64_t k = host.starts[i]; k < host.starts[i + 1]; k++) {
            const double size = cabs(host.values[k]);
            squares += size * size;
            expected[SPG_NORM_ONE] =
                fmax(expected[SPG_NORM_ONE], col_sums[host.indices[k]] += size);
            expected[SPG_NORM_INFINITY] = fmax(expected[SPG_NORM_INFINITY], row_sum += size);
            expected[SPG_NORM_MAX] = fmax(expected[SPG_NORM_MAX], size);
        }
    }
    expected[SPG_NORM_FROBENIUS] = (double)sqrtl(squares);
    for (int kind = 0; kind < COUNT(expected); kind++) {
        double actual;
        OK(spg_matrix_norm((spg_norm)kind, A, &actual));
        CHECK_CLOSE((number[]){actual}, (number[]){expected[kind]}, 1, &expected[kind],
                    (4 + sqrt((double)host.nnz)) * epsilon_of(matrix_info(A).value_type));
    }
}

static void norms_match_the_reference(spg_context *context)
{
    for (int mix = 0; mix < 3; mix++) {
        const reference host = random_matrix(types.value, sized(900, 90), mix == 2 ? 0 : 400, 50);
        check_norms(context, to_device(context, &host, types, mix ? SPG_CSC : SPG_CSR, 0));
    }
    const reference host = from_table(2, 2, (double[]){1, NAN, 0, 3});
    spg_matrix *A = to_device(context, &host, types, SPG_CSR, 0);
    for (int kind = 0; kind < 4; kind++) {
        double norm = 0;
        OK(spg_matrix_norm((spg_norm)kind, A, &norm));
        CHECK(isnan(norm));
    }
    OK(spg_matrix_drop(A, INFINITY, &A));
    CHECK(matrix_info(own(A)).nnz == 1);
}

static void norms_of_real_matrices(spg_context *context)
{
    for_real_matrices(context, check_norms);
}

static void bad_input_is_refused(spg_context *context)
{
    const reference host = random_matrix(types.value, 3, 5, 4);
    spg_matrix *const A = to_device(context, &host, types, SPG_CSR, 0);
    const spg_buffer *const twice = listed(context, (int64_t[]){2, 0, 2}, 3, 0);
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    spg_matrix *part = NULL;
    REFUSED(spg_matrix_permute(A, 0, twice, NULL, &part), invalid, "rows names 2 twice");
    REFUSED(spg_matrix_permute(A, 0, NULL, twice, &part), invalid, "cols has 3 elements, where 5");
    REFUSED(spg_matrix_submatrix(A, 1, NULL, twice, &part), SPG_ERROR_OUT_OF_RANGE,
            "cols[1] is 0, outside 1..5");
    REFUSED(spg_matrix_block(A, 1, 0, 3, 5, &part), SPG_ERROR_OUT_OF_RANGE, "3 x 5 matrix");
    REFUSED(spg_matrix_drop(A, NAN, &part), invalid, "tolerance");
    REFUSED(spg_matrix_scale(make_vector(context, types.value, 5, NULL), NULL, A), invalid,
            "rows has 5 elements, where 3");
    CHECK(!part);
    CHECK_MATRIX(A, &host, 0);
}

const test_case test_cases[] = {
    CASE(submatrices_and_permutations, 0),
    CASE(triangles_diagonals_and_drops, 0),
    CASE(rows_and_columns_scale, 0),
    CASE(norms_match_the_reference, 0),
    CASE(norms_of_real_matrices, 0),
    CASE(bad_input_is_refused, 0),
    {0},
};

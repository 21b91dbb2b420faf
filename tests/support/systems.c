#include "support/systems.h"

#include <math.h>
#include <stdlib.h>

reference scaled_laplacian(spg_type type, int64_t side)
{
    const reference A = laplacian(side);
    number *const scales = allocate(A.rows, sizeof *scales);
    for (int64_t i = 0; i < A.rows; i++)
        scales[i] = (double)(1 << random_below(4)) * (is_complex(type) && i % 3 == 0 ? I : 1);
    for (int64_t i = 0; i < A.rows; i++)
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            A.values[k] *= scales[i] * conj(scales[A.indices[k]]);
    return A;
}

enum { LONG_ROW = 300 };

static int64_t usual_length;

static int64_t fill_with_diagonal(int64_t row, int64_t cols, int64_t *columns)
{
    const int64_t count = row % 97 == 96 ? LONG_ROW : 1 + random_below(usual_length);
    columns[0] = row;
    for (int64_t k = 1; k < count; k++)
        columns[k] = random_below(cols);
    return count;
}

reference dominant_matrix(spg_type type, int64_t rows, int64_t longest)
{
    usual_length = longest;
    const reference A = generate(type, rows, rows, LONG_ROW + longest, fill_with_diagonal);
    for (int64_t i = 0; i < rows; i++)
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            if (A.indices[k] == i)
                A.values[k] += 3 * (double)(A.starts[i + 1] - A.starts[i]);
    return A;
}

reference band_of(const reference *A, int64_t low, int64_t high)
{
    reference band = {A->rows,
                      A->cols,
                      0,
                      allocate(A->rows + 1, sizeof(int64_t)),
                      allocate(A->nnz, sizeof(int64_t)),
                      allocate(A->nnz, sizeof(number))};
    for (int64_t i = 0; i < A->rows; i++) {
        band.starts[i] = band.nnz;
        for (int64_t k = A->starts[i]; k < A->starts[i + 1]; k++)
            if (A->indices[k] - i >= low && A->indices[k] - i <= high) {
                band.indices[band.nnz] = A->indices[k];
                band.values[band.nnz++] = A->values[k];
            }
    }
    band.starts[A->rows] = band.nnz;
    return band;
}

spg_matrix *table_matrix(spg_context *context, int64_t rows, int64_t cols, const double *table)
{
    const reference A = from_table(rows, cols, table);
    return to_device(context, &A, (type_pair){usable(context, SPG_F64), SPG_I32}, SPG_CSR, 0);
}

double norm_of(const number *x, int64_t count)
{
    double norm = 0;
    for (int64_t i = 0; i < count; i++)
        norm = hypot(norm, cabs(x[i]));
    return norm;
}

double relative_residual(const reference *A, spg_op op, const number *b, const number *x)
{
    const int64_t rows = op == SPG_OP_NONE ? A->rows : A->cols;
    number *const difference = reference_multiply(A, op, x, NULL);
    for (int64_t i = 0; i < rows; i++)
        difference[i] -= b[i];
    return norm_of(difference, rows) / norm_of(b, rows);
}

spg_factor_options factor_options(void)
{
    spg_factor_options options;
    OK(spg_factor_options_init(&options, sizeof options));
    return options;
}

spg_factor *make_factor(const spg_matrix *A, spg_factor_kind kind,
                        const spg_factor_options *options)
{
    spg_factor *factor;
    OK(spg_factor_create(A, kind, options, &factor));
    return own(factor);
}

spg_operator *operator_of(spg_factor *factor)
{
    spg_operator *result;
    OK(spg_operator_from_factor(factor, &result));
    return own(result);
}

void check_factor_solves(spg_context *context, spg_factor *factor, const reference *A, spg_op op,
                         int64_t cols)
{
    spg_factor_info info;
    OK(spg_factor_get_info(factor, &info, sizeof info));
    const spg_type type = info.value_type;
    const int64_t n = A->rows;
    const number *const rhs = random_numbers(type, n * cols);
    const spg_order order = cols == 1 ? SPG_COLUMN_MAJOR : SPG_ROW_MAJOR;
    spg_dense *const X =
        make_dense(context, type, n, cols, SPG_COLUMN_MAJOR, 3, repeated(NAN, n * cols));
    OK(spg_factor_solve(factor, op, make_dense(context, type, n, cols, order, 1, rhs), X));
    const number *const x = download(X);
    for (int64_t j = 0; j < cols; j++) {
        double *bound;
        const number *const product = reference_multiply(A, op, x + j * n, &bound);
        CHECK_CLOSE(product, rhs + j * n, n, bound, 64 * epsilon_of(type));
    }
}

void need_suitesparse(void)
{
#if !HAVE_SUITESPARSE
    skip("this build lacks SuiteSparse");
#endif
}

void check_export(spg_factor *factor, const reference *A, spg_type type)
{
    const int64_t n = A->rows;
    int64_t *const orders = allocate(2 * n, sizeof *orders);
    spg_matrix *triangles[2];
    OK(spg_factor_export(factor, &triangles[0], &triangles[1], orders, orders + n));
    const reference L = from_device(own(triangles[0]));
    const reference U = from_device(own(triangles[1]));
    const int64_t first_zero = factor_info(factor).kind >= SPG_FACTOR_LDLT ? 2 : 1;
    CHECK(band_of(&L, first_zero, n).nnz == 0 && band_of(&U, -n, -first_zero).nnz == 0);
    const number *const x = random_numbers(type, n);
    const number *const b = reference_multiply(A, SPG_OP_NONE, x, NULL);
    number *const permuted = allocate(2 * n, sizeof *permuted);
    for (int64_t i = 0; i < n; i++) {
        permuted[i] = b[orders[i]];
        permuted[n + i] = x[orders[n + i]];
    }
    /* Elimination errs in proportion to |L|·|U|, which pivoting by a threshold lets exceed |A|. */
    double *sizes;
    double *bound;
    number *const halfway = reference_multiply(&U, SPG_OP_NONE, permuted + n, &sizes);
    const number *const product = reference_multiply(&L, SPG_OP_NONE, halfway, NULL);
    for (int64_t i = 0; i < n; i++)
        halfway[i] = sizes[i];
    reference_multiply(&L, SPG_OP_NONE, halfway, &bound);
    CHECK_CLOSE(product, permuted, n, bound, 4 * epsilon_of(type));
}

reference reversed_rows(const reference *A)
{
    const reference B = band_of(A, -A->rows, A->rows);
    for (int64_t i = 0, count = 0; i < A->rows; i++) {
        for (int64_t k = A->starts[A->rows - 1 - i]; k < A->starts[A->rows - i]; k++) {
            B.indices[count] = A->indices[k];
            B.values[count++] = A->values[k];
        }
        B.starts[i + 1] = count;
    }
    return B;
}

spg_factor_info factor_info(const spg_factor *factor)
{
    spg_factor_info info;
    OK(spg_factor_get_info(factor, &info, sizeof info));
    return info;
}

static int compare_triplets(const void *a, const void *b)
{
    const triplet *const s = a;
    const triplet *const t = b;
    return s->row != t->row ? (s->row < t->row ? -1 : 1) : (s->col > t->col) - (s->col < t->col);
}

reference from_triplets(int64_t rows, triplet *triplets, int64_t count)
{
    reference A = with_room(rows, rows, count);
    qsort(triplets, (size_t)count, sizeof *triplets, compare_triplets);
    A.nnz = 0;
    for (int64_t row = 0, k = 0; row < rows; A.starts[++row] = A.nnz)
        for (; k < count && triplets[k].row == row; k++) {
            A.nnz += k == 0 || compare_triplets(&triplets[k - 1], &triplets[k]) != 0;
            A.indices[A.nnz - 1] = triplets[k].col;
            A.values[A.nnz - 1] += triplets[k].value;
        }
    return A;
}

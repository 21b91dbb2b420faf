/* Host-side matrices: random data, generators and the reference product. */
#include "support/reference.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const type_pair type_pairs[4] = {
    {SPG_F64, SPG_I32}, {SPG_C32, SPG_I32}, {SPG_F32, SPG_I64}, {SPG_C64, SPG_I64}};

bool is_complex(spg_type type) { return type == SPG_C32 || type == SPG_C64; }

double epsilon_of(spg_type type)
{
    return type == SPG_F64 || type == SPG_C64 ? DBL_EPSILON : FLT_EPSILON;
}

static uint64_t random_state = 1;

void seed_random(uint64_t seed) { random_state = seed; }

int64_t random_below(int64_t limit)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)((random_state ^ random_state >> 31) >> 8) % limit;
}

static double random_part(void) { return (double)(2 * random_below(1 << 16) + 1) / (1 << 15) - 2; }

number random_number(spg_type type)
{
    const double real = random_part();
    return is_complex(type) ? real + I * random_part() : real;
}

number *random_numbers(spg_type type, int64_t count)
{
    number *const values = allocate(count, sizeof *values);
    for (int64_t i = 0; i < count; i++)
        values[i] = random_number(type);
    return values;
}

number *repeated(number value, int64_t count)
{
    number *const values = allocate(count, sizeof *values);
    for (int64_t i = 0; i < count; i++)
        values[i] = value;
    return values;
}

static int ascending(const void *left, const void *right)
{
    const int64_t a = *(const int64_t *)left;
    const int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

reference generate(spg_type type, int64_t rows, int64_t cols, int64_t longest, row_filler fill_row)
{
    reference A = {rows, cols, 0, allocate(rows + 1, sizeof(int64_t)), NULL, NULL};
    int64_t *const row = allocate(longest, sizeof *row);
    int64_t capacity = 0;
    for (int64_t i = 0; i < rows; i++) {
        const int64_t length = fill_row(i, cols, row);
        qsort(row, (size_t)length, sizeof *row, ascending);
        if (!A.indices || A.nnz + length > capacity) {
            capacity = 2 * (A.nnz + length);
            int64_t *const grown = allocate(capacity, sizeof *grown);
            A.indices = A.indices ? memcpy(grown, A.indices, (size_t)A.nnz * sizeof *grown) : grown;
        }
        for (int64_t k = 0; k < length; k++)
            if (row[k] >= 0 && row[k] < cols && (k == 0 || row[k] != row[k - 1]))
                A.indices[A.nnz++] = row[k];
        A.starts[i + 1] = A.nnz;
    }
    A.values = random_numbers(type, A.nnz);
    return A;
}

/* The longest row of random_row, or the side of grid_row's grid. */
static int64_t filler_size;

static int64_t random_row(int64_t row, int64_t cols, int64_t *columns)
{
    (void)row;
    const int64_t length = cols > 0 ? random_below(filler_size + 1) : 0;
    for (int64_t k = 0; k < length; k++)
        columns[k] = random_below(cols);
    return length;
}

reference random_matrix(spg_type type, int64_t rows, int64_t cols, int64_t longest)
{
    filler_size = longest;
    return generate(type, rows, cols, longest, random_row);
}

static int64_t grid_row(int64_t row, int64_t cols, int64_t *columns)
{
    (void)cols;
    columns[0] = row;
    columns[1] = row % filler_size > 0 ? row - 1 : -1;
    columns[2] = row % filler_size < filler_size - 1 ? row + 1 : -1;
    columns[3] = row - filler_size;
    columns[4] = row + filler_size;
    return 5;
}

reference laplacian(int64_t side)
{
    filler_size = side;
    const reference A = generate(SPG_F64, side * side, side * side, 5, grid_row);
    for (int64_t i = 0; i < A.rows; i++)
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            A.values[k] = A.indices[k] == i ? 4 : -1;
    return A;
}

reference with_room(int64_t rows, int64_t cols, int64_t nnz)
{
    return (reference){rows,
                       cols,
                       0,
                       allocate(rows + 1, sizeof(int64_t)),
                       allocate(nnz, sizeof(int64_t)),
                       allocate(nnz, sizeof(number))};
}

reference from_table(int64_t rows, int64_t cols, const double *table)
{
    reference A = with_room(rows, cols, rows * cols);
    for (int64_t i = 0; i < rows; i++) {
        for (int64_t j = 0; j < cols; j++)
            if (table[i * cols + j] != 0) {
                A.indices[A.nnz] = j;
                A.values[A.nnz++] = table[i * cols + j];
            }
        A.starts[i + 1] = A.nnz;
    }
    return A;
}

reference transposed(const reference *A)
{
    reference T = with_room(A->cols, A->rows, A->nnz);
    T.nnz = A->nnz;
    for (int64_t k = 0; k < A->nnz; k++)
        T.starts[A->indices[k] + 1]++;
    for (int64_t j = 0; j < A->cols; j++)
        T.starts[j + 1] += T.starts[j];
    int64_t *const filled = allocate(A->cols, sizeof *filled);
    for (int64_t i = 0; i < A->rows; i++)
        for (int64_t k = A->starts[i]; k < A->starts[i + 1]; k++) {
            const int64_t at = T.starts[A->indices[k]] + filled[A->indices[k]]++;
            T.indices[at] = i;
            T.values[at] = A->values[k];
        }
    return T;
}

number *reference_multiply(const reference *A, spg_op op, const number *x, double **bound)
{
    const reference M = op == SPG_OP_NONE ? *A : transposed(A);
    number *const y = allocate(M.rows, sizeof *y);
    double *const sizes = allocate(M.rows, sizeof *sizes);
    for (int64_t i = 0; i < M.rows; i++) {
        for (int64_t k = M.starts[i]; k < M.starts[i + 1]; k++) {
            const number term =
                (op == SPG_OP_ADJOINT ? conj(M.values[k]) : M.values[k]) * x[M.indices[k]];
            y[i] += term;
            sizes[i] += cabs(term);
        }
        sizes[i] *= sqrt((double)(M.starts[i + 1] - M.starts[i]));
    }
    if (bound)
        *bound = sizes;
    return y;
}

void check_close(const char *file, int line, const number *actual, const number *expected,
                 int64_t count, const double *bound, double tolerance)
{
    for (int64_t i = 0; i < count; i++)
        if (actual[i] != expected[i] &&
            !(cabs(actual[i] - expected[i]) <= tolerance * (bound ? bound[i] : 1)))
            fail_at(file, line, "element %lld is %.17g%+.17gi, expected %.17g%+.17gi", (long long)i,
                    creal(actual[i]), cimag(actual[i]), creal(expected[i]), cimag(expected[i]));
}

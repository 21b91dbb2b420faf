/* Matrices of blocks, against dense tables that are summed on the host. */
#include "support/reference.h"

typedef struct table {
    int64_t rows, cols;
    number *values; /* row-major */
    bool *stored;
} table;

static table empty_table(int64_t rows, int64_t cols)
{
    return (table){rows, cols, allocate(rows * cols, sizeof(number)), allocate(rows * cols, 1)};
}

static void add_at(const table *sum, int64_t row, int64_t col, number term)
{
    sum->values[row * sum->cols + col] += term;
    sum->stored[row * sum->cols + col] = true;
}

static void add_matrix(const table *sum, int64_t row, int64_t col, spg_op op, number alpha,
                       const reference *A)
{
    for (int64_t i = 0; i < A->rows; i++)
        for (int64_t k = A->starts[i]; k < A->starts[i + 1]; k++)
            add_at(sum, row + (op == SPG_OP_NONE ? i : A->indices[k]),
                   col + (op == SPG_OP_NONE ? A->indices[k] : i),
                   alpha * (op == SPG_OP_ADJOINT ? conj(A->values[k]) : A->values[k]));
}

static void check_table(const spg_matrix *C, const table *sum, spg_type type)
{
    reference wanted = with_room(sum->rows, sum->cols, sum->rows * sum->cols);
    wanted.nnz = 0;
    for (int64_t k = 0; k < sum->rows * sum->cols; k++) {
        if (sum->stored[k]) {
            wanted.indices[wanted.nnz] = k % sum->cols;
            wanted.values[wanted.nnz++] = sum->values[k];
        }
        wanted.starts[k / sum->cols + 1] = wanted.nnz;
    }
    CHECK_MATRIX(C, &wanted, 32 * epsilon_of(type));
}

/* [2H + D, Jᴴ; J, −δI], with a spare column; the second round refills the first's matrix. */
static void check_saddle(spg_context *context, type_pair types, spg_format format)
{
    const int64_t n = sized(300, 20);
    const int64_t m = sized(130, 9);
    const reference H = random_matrix(types.value, n, n, 12);
    const reference J = random_matrix(types.value, m, n, n);
    spg_matrix *C = NULL;
    for (int32_t round = 0; round < 2; round++) {
        const number *const d = random_numbers(types.value, n);
        const number delta = round * random_number(types.value);
        const spg_buffer *const scalars = make_buffer(
            context, types.value, 2, pack_values(types.value, 2, (number[]){9, -delta}));
        const spg_matrix *const constraints =
            to_device(context, &J, types, round ? SPG_CSC : SPG_CSR, round);
        const spg_block blocks[] = {
            spg_block_matrix(0, 0, SPG_OP_NONE, spg_scalar_real(2),
                             to_device(context, &H, types, SPG_CSR, 1)),
            spg_block_diagonal(0, 0, spg_scalar_real(1), make_vector(context, types.value, n, d)),
            spg_block_matrix(0, n, SPG_OP_ADJOINT, spg_scalar_real(1), constraints),
            spg_block_matrix(n, 0, SPG_OP_NONE, spg_scalar_real(1), constraints),
            spg_block_identity(n, n, spg_scalar_device(scalars, 1), m)};
        const table sum = empty_table(n + m, n + m + 1);
        add_matrix(&sum, 0, 0, SPG_OP_NONE, 2, &H);
        add_matrix(&sum, 0, n, SPG_OP_ADJOINT, 1, &J);
        add_matrix(&sum, n, 0, SPG_OP_NONE, 1, &J);
        for (int64_t i = 0; i < n + m; i++)
            add_at(&sum, i, i, i < n ? d[i] : -delta);
        if (C) {
            OK(spg_matrix_from_blocks_numeric(blocks, COUNT(blocks), C));
        } else {
            OK(spg_matrix_from_blocks(context, types.value, types.index, format, sum.rows, sum.cols,
                                      blocks, COUNT(blocks), &C));
            own(C);
        }
        check_table(C, &sum, types.value);
    }
}

static void a_saddle_point_matrix_is_made_and_refilled(spg_context *context)
{
    check_saddle(context, (type_pair){usable(context, SPG_F64), SPG_I32}, SPG_CSR);
    check_saddle(context, (type_pair){usable(context, SPG_F64), SPG_I32}, SPG_CSC);
    if (has_natural_width(context))
        check_saddle(context, (type_pair){SPG_C32, SPG_I64}, SPG_CSC);
}

static void a_refill_keeps_to_the_pattern(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference old = from_table(3, 3, (double[]){1, 0, 1, 0, 1, 1, 1, 0, 0});
    const reference full = from_table(2, 2, (double[]){2, 3, 4, 5});
    spg_matrix *const C = to_device(context, &old, types, SPG_CSR, 1);
    const spg_block block = spg_block_matrix(0, 1, SPG_OP_TRANSPOSE, spg_scalar_real(1),
                                             to_device(context, &full, types, SPG_CSR, 0));
    OK(spg_matrix_from_blocks_numeric(&block, 1, C));
    CHECK_EQUAL(from_device(C).values, ((number[]){0, 4, 3, 5, 0}), 5);

    spg_matrix *empty;
    OK(spg_matrix_from_blocks(context, types.value, types.index, SPG_CSR, 3, 3, NULL, 0, &empty));
    OK(spg_matrix_from_blocks_numeric(&block, 1, own(empty)));
    CHECK(from_device(empty).nnz == 0);
}

static void blocks_that_do_not_fit_are_refused(spg_context *context)
{
    const type_pair types = {SPG_F32, SPG_I32};
    const reference host = from_table(2, 3, (double[]){1, 2, 3, 4, 5, 6});
    spg_matrix *const C = to_device(context, &host, types, SPG_CSR, 0);
    const spg_scalar one = spg_scalar_real(1);
    const struct {
        spg_block block;
        const char *words;
    } cases[] = {
        {spg_block_matrix(0, 0, SPG_OP_TRANSPOSE, one,
                          to_device(context, &host, types, SPG_CSR, 0)),
         "block 1: 3 x 2 at (0, 0) does not lie within 2 x 3"},
        {spg_block_identity(0, 2, one, 2), "2 x 2 at (0, 2)"},
        {spg_block_identity(INT64_MAX, 0, one, 2), "does not lie within"},
        {spg_block_matrix(0, 0, SPG_OP_NONE, one, C), "overlap"},
        {{0}, "was not made by"},
    };
    for (int32_t i = 0; i < COUNT(cases); i++)
        REFUSED(spg_matrix_from_blocks_numeric(&cases[i].block, 1, C), SPG_ERROR_INVALID_ARGUMENT,
                cases[i].words);
    CHECK_MATRIX(C, &host, 0);
}

const test_case test_cases[] = {
    CASE(a_saddle_point_matrix_is_made_and_refilled, BOTH_SHAPES),
    CASE(a_refill_keeps_to_the_pattern, 0),
    CASE(blocks_that_do_not_fit_are_refused, 0),
    {0},
};

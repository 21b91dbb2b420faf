#include "support/products.h"

#include <math.h>

/* The small structures keep the features of the large: rows longer than a group's tile, empty
 * rows, and stencils. */
static int64_t longest(int64_t cols) { return sized(40000, cols / 3); }

static int64_t block_side(void) { return sized(23, 7); }

/* Three unknowns at each node of a 2D grid, coupled to those of nine nodes. */
static int64_t block_stencil_row(int64_t row, int64_t cols, int64_t *columns)
{
    (void)cols;
    const int64_t side = block_side();
    const int64_t node = row / 3;
    int64_t count = 0;
    for (int64_t k = 0; k < 27; k++) {
        const int64_t step = k / 3 % 3 - 1;
        if (node % side + step >= 0 && node % side + step < side)
            columns[count++] = 3 * (node + step + (k / 9 - 1) * side) + k % 3;
    }
    return count;
}

static int64_t band_row(int64_t row, int64_t cols, int64_t *columns)
{
    const int64_t length = 5 + random_below(20);
    for (int64_t k = 0; k < length; k++)
        columns[k] = random_below(50) ? row + random_below(601) - 300 : random_below(cols);
    return length;
}

/* Row lengths and columns both follow power laws, and the popular columns lie anywhere. */
static int64_t skewed_row(int64_t row, int64_t cols, int64_t *columns)
{
    (void)row;
    const int64_t length = random_below(3) ? random_below((int64_t)1 << random_below(10)) : 0;
    for (int64_t k = 0; k < length; k++)
        columns[k] = random_below((int64_t)2 << random_below(17)) * 7919 % cols;
    return length;
}

static int64_t long_row(int64_t row, int64_t cols, int64_t *columns)
{
    const int64_t length = row % 97 == 0 || row == sized(1, 0) ? longest(cols) - row
                           : row % 7 == 0                      ? sized(300, 70)
                                                               : 2;
    for (int64_t k = 0; k < length; k++)
        columns[k] = random_below(cols);
    return length;
}

static int64_t mixed_row(int64_t row, int64_t cols, int64_t *columns)
{
    if (row % sized(1999, 199) == sized(1000, 100))
        return long_row(0, cols, columns);
    if (row >= sized(4000, 110) || row % 211 == 0)
        return row < sized(5000, 125) ? band_row(row, cols, columns)
                                      : skewed_row(row, cols, columns);
    return block_stencil_row(row, cols, columns);
}

static int64_t rare_row(int64_t row, int64_t cols, int64_t *columns)
{
    columns[0] = random_below(cols);
    return row % sized(9001, 901) == 17;
}

reference structured_matrix(spg_type type, int which)
{
    const int64_t unknowns = 3 * block_side() * block_side();
    seed_random(100 + (uint64_t)which);
    switch (which) {
    case 0:
        return laplacian(sized(45, 13));
    case 1:
        return generate(type, unknowns, unknowns, 27, block_stencil_row);
    case 2:
        return generate(type, sized(5003, 103), sized(5003, 103), 25, band_row);
    case 3:
        return generate(type, sized(3001, 71), sized(150001, 3001), 512, skewed_row);
    case 4:
        return generate(type, sized(195, 20), sized(90000, 7800), longest(90000), long_row);
    case 5:
        return generate(type, sized(6500, 140), sized(70001, 1501), longest(70001), mixed_row);
    case 6:
        return generate(type, sized(40000, 1000), 7, 1, rare_row);
    case 7:
        return random_matrix(type, 1, 50, 40);
    default:
        return random_matrix(type, sized(777, 77), sized(333, 33), sized(70, 40));
    }
}

static spg_matrix_info info_of_matrix(const spg_matrix *matrix)
{
    spg_matrix_info info;
    OK(spg_matrix_get_info(matrix, &info, sizeof info));
    return info;
}

static number *multiply(spg_context *context, const spg_matrix *matrix, spg_op op, number alpha,
                        const number *x, number beta, const number *y)
{
    const spg_matrix_info info = info_of_matrix(matrix);
    const int64_t rows = op == SPG_OP_NONE ? info.rows : info.cols;
    const int64_t cols = op == SPG_OP_NONE ? info.cols : info.rows;
    spg_vector *const result =
        make_vector(context, info.value_type, rows, y ? y : repeated(NAN, rows));
    OK(spg_spmv(op, spg_scalar_complex(creal(alpha), cimag(alpha)), matrix,
                make_vector(context, info.value_type, cols, x),
                spg_scalar_complex(creal(beta), cimag(beta)), result));
    return download(result);
}

number *product_of(spg_context *context, const spg_matrix *matrix, spg_op op, const number *x)
{
    return multiply(context, matrix, op, 1, x, 0, NULL);
}

void check_products(spg_context *context, const spg_matrix *matrix, const reference *A, spg_op op)
{
    const spg_type type = info_of_matrix(matrix).value_type;
    const int64_t rows = op == SPG_OP_NONE ? A->rows : A->cols;
    const number *const x = random_numbers(type, op == SPG_OP_NONE ? A->cols : A->rows);
    double *bound;
    number *const expected = reference_multiply(A, op, x, &bound);
    CHECK_CLOSE(product_of(context, matrix, op, x), expected, rows, bound, 4 * epsilon_of(type));

    const number alpha = random_number(type);
    const number beta = random_number(type);
    const number *const y = random_numbers(type, rows);
    for (int64_t i = 0; i < rows; i++) {
        expected[i] = alpha * expected[i] + beta * y[i];
        bound[i] = cabs(alpha) * bound[i] + cabs(beta * y[i]);
    }
    CHECK_CLOSE(multiply(context, matrix, op, alpha, x, beta, y), expected, rows, bound,
                4 * epsilon_of(type));
}

spg_tune_info tune_with(spg_matrix *A, spg_tune_options options)
{
    spg_tune_info info;
    options.size = sizeof options;
    OK(spg_matrix_tune(A, &options));
    OK(spg_matrix_get_tune_info(A, options.op, &info, sizeof info));
    CHECK(info.tuned && !info.stale);
    return info;
}

spg_tune_info tune(spg_matrix *A, const char *layout, spg_op op)
{
    return tune_with(A, (spg_tune_options){.layout = layout, .op = op});
}

type_pair main_types(spg_context *context)
{
    return (type_pair){usable(context, SPG_F64), SPG_I32};
}

void overwrite_values(spg_matrix *matrix, const reference *A)
{
    const spg_type type = info_of_matrix(matrix).value_type;
    spg_buffer *values;
    OK(spg_matrix_get_buffers(matrix, NULL, NULL, &values));
    OK(spg_buffer_upload(own(values), 0, A->nnz, pack_values(type, A->nnz, A->values)));
}

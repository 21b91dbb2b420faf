/* Tuning: every layout on every structure, the known hard cases, and staleness. */
#include "support/products.h"

#include <math.h>
#include <string.h>

static bool holds_whole(const char *layout, int structure, const reference *A)
{
    if (strcmp(layout, "stencil") == 0)
        return structure <= 1;
    if (strcmp(layout, "blocked") == 0)
        return structure == 1;
    return strcmp(layout, "regrouped") != 0 || A->rows == A->cols;
}

static void check_layouts(spg_context *context, type_pair types, spg_format format, int base,
                          spg_op op, unsigned structures)
{
    types.value = usable(context, types.value);
    for (int which = 0; which < STRUCTURE_COUNT; which++) {
        if (!(structures >> which & 1))
            continue;
        const reference A = structured_matrix(types.value, which);
        spg_matrix *const matrix = to_device(context, &A, types, format, base);
        const number *const x = random_numbers(types.value, op == SPG_OP_NONE ? A.cols : A.rows);
        for (int i = 0; spg_layout_name(i); i++) {
            note("%s, structure %d, %s", spg_layout_name(i), which, spg_type_name(types.value));
            const spg_tune_info info = tune(matrix, spg_layout_name(i), op);
            CHECK(strcmp(info.layout, spg_layout_name(i)) == 0 ||
                  !holds_whole(spg_layout_name(i), which, &A));
            check_products(context, matrix, &A, op);
            const number *const first = product_of(context, matrix, op, x);
            if (sized(true, false))
                tune(matrix, spg_layout_name(i), op);
            CHECK_EQUAL(product_of(context, matrix, op, x), first,
                        op == SPG_OP_NONE ? A.rows : A.cols);
        }
    }
}

static void layouts_agree_with_the_reference(spg_context *context)
{
    check_layouts(context, type_pairs[0], SPG_CSR, 0, SPG_OP_NONE, ~0U);
}

static void layouts_serve_transposes(spg_context *context)
{
    check_layouts(context, type_pairs[0], SPG_CSR, 0, SPG_OP_TRANSPOSE,
                  1 << 1 | 1 << 3 | 1 << 4 | 1 << 6);
}

static void layouts_take_every_type(spg_context *context)
{
    check_layouts(context, type_pairs[3], SPG_CSC, 1, SPG_OP_ADJOINT, 1 << 5);
    check_layouts(context, type_pairs[2], SPG_CSC, 1, SPG_OP_TRANSPOSE, 1 << 5);
    if (device_of(context).kind == SPG_DEVICE_GPU)
        check_layouts(context, type_pairs[1], SPG_CSR, 0, SPG_OP_ADJOINT, 1 << 1 | 1 << 5);
}

/* Expects op(A)·x exactly: untuned, and then in each layout. */
static void expect_everywhere(spg_context *context, const reference *A, const number *x,
                              const number *expected)
{
    const reference T = transposed(A);
    for (int transpose = 0; transpose < 2; transpose++) {
        const spg_op op = transpose ? SPG_OP_TRANSPOSE : SPG_OP_NONE;
        spg_matrix *const matrix =
            to_device(context, transpose ? &T : A, main_types(context), SPG_CSR, 0);
        CHECK_EQUAL(product_of(context, matrix, op, x), expected, A->rows);
        for (int i = 0; spg_layout_name(i); i++) {
            note("%s, op %d", spg_layout_name(i), (int)op);
            tune(matrix, spg_layout_name(i), op);
            CHECK_EQUAL(product_of(context, matrix, op, x), expected, A->rows);
        }
    }
}

static int64_t diagonal_row(int64_t row, int64_t cols, int64_t *columns)
{
    (void)cols;
    columns[0] = row;
    return 1;
}

static reference identity(int64_t size)
{
    reference A = generate(SPG_F32, size, size, 1, diagonal_row);
    A.values = repeated(1, size);
    return A;
}

/* With no pool every buffer has its exact size, so a checker sees any read past an end. */
static void identities_overwrite_nans(spg_context *context)
{
    spg_context_options options;
    OK(spg_context_options_init(&options, sizeof options));
    options.pool_limit = 0;
    context = another_context(context, &options);
    const number x[] = {1, 2, 3, 4, 5};
    for (int64_t size = 2; size <= 5; size += 3) {
        const reference A = identity(size);
        expect_everywhere(context, &A, x, x);
    }
}

static void one_entry_among_many_empty_rows(spg_context *context)
{
    reference A = identity(sized(5000, 300));
    for (int64_t i = 1; i <= A.rows; i++)
        A.starts[i] = A.nnz = 1;
    A.values[0] = 2;
    number *const expected = repeated(0, A.rows);
    expected[0] = 2;
    expect_everywhere(context, &A, repeated(1, A.rows), expected);
}

static void a_matrix_without_columns_clears_y(spg_context *context)
{
    const spg_type type = main_types(context).value;
    spg_matrix *A;
    OK(spg_matrix_from_csr(context, type, SPG_I32, 0, 1, 0, 0, NULL, NULL, NULL, &A));
    own(A);
    for (int i = -1; i < 0 || spg_layout_name(i); i++) {
        spg_vector *const y = make_vector(context, type, 1, (number[]){7});
        tune(A, spg_layout_name(i), SPG_OP_NONE);
        OK(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), A, make_vector(context, type, 0, NULL),
                    spg_scalar_real(0), y));
        CHECK_EQUAL(download(y), (number[]){0}, 1);
    }
}

static int64_t ragged_row(int64_t row, int64_t cols, int64_t *columns)
{
    (void)cols;
    for (int64_t k = 0; k < 3; k++)
        columns[k] = row + k;
    return row % 9 == 4 ? 1 : 3;
}

static void padding_never_touches_x(spg_context *context)
{
    reference A = generate(SPG_F32, 70, 70, 3, ragged_row);
    A.values = repeated(1, A.nnz);
    number *const x = repeated(1, 70);
    number *const expected = reference_multiply(&A, SPG_OP_NONE, x, NULL);
    x[0] = expected[0] = INFINITY;
    expect_everywhere(context, &A, x, expected);
}

static spg_vector *offset_vector(spg_context *context, spg_type type, int64_t length,
                                 const number *values)
{
    const int64_t skipped = 8 / spg_type_size(type);
    spg_vector *vector;
    OK(spg_vector_from_buffer(make_buffer(context, type, skipped + length, NULL), skipped, length,
                              &vector));
    OK(spg_dense_upload(vector, pack_values(type, length, values)));
    return own(vector);
}

static void vectors_need_no_special_alignment(spg_context *context)
{
    const type_pair types = main_types(context);
    const reference A = structured_matrix(types.value, 5);
    spg_matrix *const matrix = to_device(context, &A, types, SPG_CSR, 0);
    const number *const x = random_numbers(types.value, A.cols);
    for (int i = 0; spg_layout_name(i); i++) {
        tune(matrix, spg_layout_name(i), SPG_OP_NONE);
        spg_vector *const y = offset_vector(context, types.value, A.rows, repeated(NAN, A.rows));
        OK(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), matrix,
                    offset_vector(context, types.value, A.cols, x), spg_scalar_real(0), y));
        CHECK_EQUAL(download(y), product_of(context, matrix, SPG_OP_NONE, x), A.rows);
    }
}

static bool is_stale(const spg_matrix *A, spg_op op)
{
    spg_tune_info info;
    OK(spg_matrix_get_tune_info(A, op, &info, sizeof info));
    return info.stale;
}

static void a_stale_layout_is_never_used(spg_context *context)
{
    const type_pair types = main_types(context);
    reference A = structured_matrix(types.value, 5);
    spg_matrix *const matrix = to_device(context, &A, types, SPG_CSR, 0);
    spg_buffer *values;
    OK(spg_matrix_get_buffers(matrix, NULL, NULL, &values));
    own(values);
    const int64_t untuned_bytes = info_of(context).bytes_in_use;
    CHECK(tune(matrix, "stencil", SPG_OP_NONE).extra_bytes ==
          info_of(context).bytes_in_use - untuned_bytes);
    tune(matrix, "sliced", SPG_OP_TRANSPOSE);

    A.values = random_numbers(types.value, A.nnz);
    overwrite_values(matrix, &A);
    for (int refreshed = 0; refreshed < 2; refreshed++) {
        for (spg_op op = SPG_OP_NONE; op <= SPG_OP_TRANSPOSE; op++) {
            CHECK(is_stale(matrix, op) == !refreshed);
            check_products(context, matrix, &A, op);
        }
        OK(spg_matrix_refresh(matrix));
    }
    OK(spg_buffer_mark_written(values));
    CHECK(is_stale(matrix, SPG_OP_NONE));
    const int64_t tuned_bytes = info_of(context).bytes_in_use;
    OK(spg_matrix_untune(matrix));
    CHECK(!is_stale(matrix, SPG_OP_NONE) &&
          info_of(context).bytes_in_use < tuned_bytes - 2 * A.nnz * 4);
}

static void a_few_odd_rows_do_not_spoil_a_stencil(spg_context *context)
{
    const reference A = structured_matrix(SPG_F32, 5);
    spg_matrix *const matrix = to_device(context, &A, main_types(context), SPG_CSR, 0);
    const spg_tune_info info = tune(matrix, "stencil", SPG_OP_NONE);
    CHECK(strstr(info.layout, "stencil") && strchr(info.layout, '+'));
    spg_tune_options options;
    OK(spg_tune_options_init(&options, sizeof options));
    options.layout = "origami";
    REFUSED(spg_matrix_tune(matrix, &options), SPG_ERROR_INVALID_ARGUMENT, "origami");
    options.reserved = 1;
    REFUSED(spg_matrix_tune(matrix, &options), SPG_ERROR_INVALID_ARGUMENT, "reserved");
    options.reserved = 0;
    options.products = -1;
    REFUSED(spg_matrix_tune(matrix, &options), SPG_ERROR_INVALID_ARGUMENT, "negative");
}

/* Three bands, too far apart for one base. */
static int64_t banded_row(int64_t row, int64_t cols, int64_t *columns)
{
    for (int64_t k = 0; k < 9; k++)
        columns[k] = k % 3 * (cols / 3) + row + random_below(50);
    return 9;
}

/* The first few are cut into runs. */
static int64_t sometimes_long_row(int64_t row, int64_t cols, int64_t *columns)
{
    const int64_t length = row < 3 ? 700 : 1 + random_below(4);
    for (int64_t k = 0; k < length; k++)
        columns[k] = random_below(cols);
    return length;
}

static void columns_may_lie_far_apart(spg_context *context)
{
    const type_pair types = main_types(context);
    const reference bands = generate(SPG_F32, sized(3000, 40), 105000, 9, banded_row);
    const reference runs = generate(SPG_F32, 40, 6000000, 700, sometimes_long_row);
    spg_matrix *matrix = to_device(context, &bands, types, SPG_CSR, 0);
    CHECK(strcmp(tune(matrix, "sliced", SPG_OP_NONE).layout, "sliced") == 0);
    check_products(context, matrix, &bands, SPG_OP_NONE);
    matrix = to_device(context, &runs, types, SPG_CSR, 0);
    CHECK(strcmp(tune(matrix, "sliced", SPG_OP_NONE).layout, "sliced") == 0);
    /* A race detector keeps a record for each byte of x. */
    if (sized(true, false))
        check_products(context, matrix, &runs, SPG_OP_NONE);
}

static reference with_blocks(const reference *nodes, int64_t side)
{
    reference A = with_room(nodes->rows * side, nodes->cols * side, nodes->nnz * side * side);
    for (int64_t row = 0; row < A.rows; row++) {
        for (int64_t k = nodes->starts[row / side] * side; k < nodes->starts[row / side + 1] * side;
             k++)
            A.indices[A.nnz++] = nodes->indices[k / side] * side + k % side;
        A.starts[row + 1] = A.nnz;
    }
    A.values = random_numbers(SPG_F32, A.nnz);
    return A;
}

static void only_full_blocks_share_a_column(spg_context *context)
{
    const reference nodes =
        generate(SPG_F32, sized(1100, 6), sized(30000, 90), 700, sometimes_long_row);
    for (int64_t side = 2; side <= sized(6, 2); side++) {
        note("blocks of %d", (int)side);
        reference A = with_blocks(&nodes, side);
        spg_matrix *matrix = to_device(context, &A, main_types(context), SPG_CSR, 0);
        CHECK(strcmp(tune(matrix, "blocked", SPG_OP_NONE).layout, "blocked") == 0);
        check_products(context, matrix, &A, SPG_OP_NONE);

        /* One entry leaves its block, in a row that a sample would miss. */
        A.indices[A.nnz - 1] = A.cols++;
        matrix = to_device(context, &A, main_types(context), SPG_CSR, 0);
        CHECK(strcmp(tune(matrix, "blocked", SPG_OP_NONE).layout, "blocked") != 0);
        check_products(context, matrix, &A, SPG_OP_NONE);
    }
}

static void timing_keeps_a_layout_that_is_right(spg_context *context)
{
    need_full_size();
    const reference A = structured_matrix(SPG_F32, 1);
    spg_matrix *const matrix = to_device(context, &A, main_types(context), SPG_CSR, 0);
    tune_with(matrix, (spg_tune_options){.timed = 1});
    check_products(context, matrix, &A, SPG_OP_NONE);
    OK(spg_matrix_untune(matrix));
    const int64_t bytes = info_of(context).bytes_in_use;
    tune_with(matrix, (spg_tune_options){.timed = 1});
    OK(spg_matrix_untune(matrix));
    CHECK(info_of(context).bytes_in_use == bytes);
    CHECK(strcmp(tune_with(matrix, (spg_tune_options){.layout = "sliced", .timed = 1}).layout,
                 "sliced") == 0);
}

static void few_dense_columns_take_the_layout(spg_context *context)
{
    const type_pair types = main_types(context);
    const reference A = structured_matrix(types.value, 4);
    spg_matrix *const matrix = to_device(context, &A, types, SPG_CSR, 0);
    number *const x = random_numbers(types.value, A.cols);
    /* Thirds round, so another order of the sums would show. */
    for (int64_t i = 0; i < A.cols; i++)
        x[i] /= 3;
    tune(matrix, "sliced", SPG_OP_NONE);
    const number *const y = product_of(context, matrix, SPG_OP_NONE, x);
    for (int64_t cols = 1; cols <= 2; cols++) {
        number *const given = allocate(A.cols * cols, sizeof *given);
        number *const expected = allocate(A.rows * cols, sizeof *expected);
        for (int64_t i = 0; i < A.cols * cols; i++)
            given[i] = x[i % A.cols] * (i < A.cols ? 1 : 2);
        for (int64_t i = 0; i < A.rows * cols; i++)
            expected[i] = y[i % A.rows] * (i < A.rows ? 1 : 2);
        spg_dense *const C = make_dense(context, types.value, A.rows, cols, SPG_COLUMN_MAJOR, 2,
                                        repeated(NAN, A.rows * cols));
        OK(spg_spmm(SPG_OP_NONE, spg_scalar_real(1), matrix,
                    make_dense(context, types.value, A.cols, cols, SPG_COLUMN_MAJOR, 1, given),
                    spg_scalar_real(0), C));
        CHECK_EQUAL(download(C), expected, A.rows * cols);
    }
}

static int64_t favoured_row(int64_t row, int64_t cols, int64_t *columns)
{
    (void)row;
    for (int64_t k = 0; k < 16; k++)
        columns[k] = random_below(k % 2 ? cols : 8) * (k % 2 ? 1 : cols / 8);
    return 16;
}

/* No window holds them, and no 16 bits do. */
static void popular_columns_are_cached(spg_context *context)
{
    const reference A =
        generate(SPG_F32, sized(120000, 1400), sized(5000000, 66000), 16, favoured_row);
    spg_matrix *const matrix = to_device(context, &A, main_types(context), SPG_CSR, 0);
    CHECK(strcmp(tune(matrix, "cached", SPG_OP_NONE).layout, "cached") == 0);
    check_products(context, matrix, &A, SPG_OP_NONE);
}

static int64_t narrow_band_row(int64_t row, int64_t cols, int64_t *columns)
{
    for (int64_t k = 0; k < 16; k++)
        columns[k] = (row + 4 * k + random_below(4)) % cols;
    return 16;
}

static void a_good_numbering_is_kept(spg_context *context)
{
    const int64_t rows = 1050 * (int64_t)device_of(context).compute_units;
    const reference A = generate(SPG_F32, rows, rows, 16, narrow_band_row);
    spg_matrix *const matrix = to_device(context, &A, main_types(context), SPG_CSR, 0);
    CHECK(strcmp(tune_with(matrix, (spg_tune_options){.products = 500}).layout, "regrouped") != 0);
}

static int64_t wide_band_row(int64_t row, int64_t cols, int64_t *columns)
{
    (void)cols;
    for (int64_t k = 0; k < 30; k++)
        columns[k] = row + random_below(6000);
    return 30;
}

static void the_choice_follows_the_structure(spg_context *context)
{
    need_full_size();
    const int64_t entries = 30000 * (int64_t)device_of(context).compute_units;
    const int64_t side = (int64_t)sqrt((double)entries / 5);
    const reference matrices[] = {
        laplacian(side), generate(SPG_F32, entries / 30, entries / 30 + 6000, 30, wide_band_row),
        random_matrix(SPG_F32, entries / 30, 6000000, 60), laplacian(10)};
    const char *const expected[] = {"stencil", "cached", "sliced", "csr"};
    for (int i = 0; i < COUNT(matrices); i++) {
        spg_matrix *const matrix =
            to_device(context, &matrices[i], main_types(context), SPG_CSR, 0);
        const spg_tune_info info = tune(matrix, NULL, SPG_OP_NONE);
        note("matrix %d got %s", i, info.layout);
        CHECK(strcmp(info.layout, info_of(context).team_width == 1 ? "csr" : expected[i]) == 0);
        check_products(context, matrix, &matrices[i], SPG_OP_NONE);
    }
}

static int64_t *numbering; /* the node of each row, then the row of each node */

static int64_t scattered_grid_row(int64_t row, int64_t cols, int64_t *columns)
{
    const int64_t side = (int64_t)sqrt((double)cols);
    const int64_t *const node_of = numbering;
    const int64_t *const row_of = numbering + cols;
    const int64_t steps[] = {0, -1, 1, -side, side};
    int64_t count = 0;
    for (int k = 0; k < COUNT(steps); k++)
        if (node_of[row] + steps[k] >= 0 && node_of[row] + steps[k] < cols)
            columns[count++] = row_of[node_of[row] + steps[k]];
    return count;
}

static reference shuffled_grid(int64_t side)
{
    const int64_t size = side * side;
    numbering = allocate(2 * size, sizeof *numbering);
    for (int64_t i = 0; i < size; i++) {
        const int64_t other = random_below(i + 1);
        numbering[i] = numbering[other];
        numbering[other] = i;
    }
    for (int64_t i = 0; i < size; i++)
        numbering[size + numbering[i]] = i;
    reference A = generate(SPG_F32, size, size, 5, scattered_grid_row);
    for (int64_t row = 0; row < size; row++)
        for (int64_t k = A.starts[row]; k < A.starts[row + 1]; k++)
            A.values[k] = A.indices[k] == row ? 4 : -1;
    return A;
}

static void rows_are_regrouped_only_for_many_products(spg_context *context)
{
    need_full_size();
    const reference A = shuffled_grid(700);
    spg_matrix *const matrix = to_device(context, &A, main_types(context), SPG_CSR, 0);
    const bool repays =
        info_of(context).team_width > 1 && A.nnz >= 16384LL * device_of(context).compute_units;
    for (int64_t products = 499; products <= 500; products++) {
        const spg_tune_info info = tune_with(matrix, (spg_tune_options){.products = products});
        CHECK((strcmp(info.layout, "regrouped") == 0) == (repays && products == 500));
        check_products(context, matrix, &A, SPG_OP_NONE);
    }
}

/* The solver changes its layout on the way. */
static void a_long_solve_outlasts_its_layout(spg_context *context)
{
    need_full_size();
    const type_pair types = main_types(context);
    reference A = shuffled_grid(700);
    for (int64_t k = 0; k < A.nnz; k++)
        A.values[k] += creal(A.values[k]) > 0 ? 0x1p-11 : 0;
    const number *const solution = random_numbers(types.value, A.rows);
    spg_vector *const x = make_vector(context, types.value, A.rows, NULL);
    spg_solve_options options;
    spg_solve_report report;
    OK(spg_solve_options_init(&options, sizeof options));
    options.method = SPG_METHOD_CG;
    options.precond = SPG_PRECOND_JACOBI;
    OK(spg_solve(to_device(context, &A, types, SPG_CSR, 0),
                 make_vector(context, types.value, A.rows,
                             reference_multiply(&A, SPG_OP_NONE, solution, NULL)),
                 x, &options, &report, sizeof report));
    CHECK(report.iterations > 500 || types.value == SPG_F32);
    CHECK_CLOSE(download(x), solution, A.rows, NULL, types.value == SPG_F32 ? 0.1 : 1e-4);
}

const test_case test_cases[] = {
    CASE(layouts_agree_with_the_reference, 0),
    CASE(layouts_serve_transposes, 0),
    CASE(layouts_take_every_type, 0),
    CASE(identities_overwrite_nans, 0),
    CASE(one_entry_among_many_empty_rows, 0),
    CASE(a_matrix_without_columns_clears_y, 0),
    CASE(padding_never_touches_x, 0),
    CASE(vectors_need_no_special_alignment, 0),
    CASE(a_stale_layout_is_never_used, 0),
    CASE(a_few_odd_rows_do_not_spoil_a_stencil, 0),
    CASE(columns_may_lie_far_apart, 0),
    CASE(only_full_blocks_share_a_column, 0),
    CASE(popular_columns_are_cached, 0),
    CASE(timing_keeps_a_layout_that_is_right, 0),
    CASE(few_dense_columns_take_the_layout, 0),
    CASE(rows_are_regrouped_only_for_many_products, BOTH_SHAPES),
    CASE(a_good_numbering_is_kept, BOTH_SHAPES),
    CASE(a_long_solve_outlasts_its_layout, 0),
    CASE(the_choice_follows_the_structure, BOTH_SHAPES),
    {0},
};

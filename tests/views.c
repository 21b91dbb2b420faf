/* The views as users' kernels see them, checked and not. */
#include "support/programs.h"

#include "matrix/matrix.h"

static const char reading_source[] =
    "SPG_FUNCTION void read_all(MATRIX A, spg_dense_inout looked_up, spg_dense_inout visited) {\n"
    "    const spg_i64 row = spg_global_id();\n"
    "    for (spg_index j = 0; row < spg_rows(A) && j < spg_cols(A); j++)\n"
    "        SPG_AT2(looked_up, row, j) = spg_get(A, row, j);\n"
    "    SPG_FOR_NONZEROS(A, i, j, k)\n"
    "        spg_atomic_add(&SPG_AT2(visited, i, j), spg_entry(A, k));\n"
    "}";

/* Makes a case of a check that takes types and a base. */
#define IN_TWO_SETTINGS(name, check) \
    static void name(spg_context *context) \
    { \
        check(context, usable_pair(context, 0), 0); \
        if (has_natural_width(context)) \
            check(context, usable_pair(context, 3), 1); \
    }

/* The setting with base 1 is also the checked one. */
static spg_program *program_for(spg_context *context, type_pair types, int base, const char *source)
{
    spg_program *const program = make_program(context, types, source);
    OK(spg_program_set_checked(program, base));
    return program;
}

static void check_reading(spg_context *context, type_pair types, int base)
{
    spg_program *const program = program_for(context, types, base, reading_source);
    const int64_t sizes[][3] = {
        {sized(300, 70), sized(70, 20), 9}, {2, sized(900, 200), sized(800, 180)}, {5, 4, 0}};
    for (int i = 0; i < 2 * COUNT(sizes); i++) {
        const int64_t *const size = sizes[i / 2];
        const reference A = random_matrix(types.value, size[0], size[1], size[2]);
        spg_dense *const looked_up = make_dense(context, types.value, A.rows, A.cols, SPG_ROW_MAJOR,
                                                2, repeated(9, A.rows * A.cols));
        spg_dense *const visited = make_dense(context, types.value, A.rows, A.cols,
                                              SPG_COLUMN_MAJOR, 1, repeated(0, A.rows * A.cols));
        OK(spg_program_define_text(program, "MATRIX", i % 2 ? "spg_csc_in" : "spg_csr_in"));
        OK(LAUNCH(program, "read_all", A.rows,
                  spg_in_matrix(to_device(context, &A, types, i % 2 ? SPG_CSC : SPG_CSR, base)),
                  spg_inout_dense(looked_up), spg_inout_dense(visited)));
        CHECK_EQUAL(download(looked_up), table_of(&A), A.rows * A.cols);
        CHECK_EQUAL(download(visited), table_of(&A), A.rows * A.cols);
    }
}
IN_TWO_SETTINGS(entries_are_looked_up_and_visited, check_reading)

static const char products_source[] =
    "SPG_FUNCTION void products(spg_team team, spg_csr_in A, spg_csc_in T, spg_vector_in x,\n"
    "    spg_vector_in u, spg_vector_inout y, spg_vector_inout v) {\n"
    "    const spg_i64 i = spg_team_id();\n"
    "    const bool mine = i < spg_rows(A);\n"
    "    const spg_line row = spg_row_line_if(A, i, mine);\n"
    "    spg_value sum = spg_zero();\n"
    "    SPG_TEAM_FOR_LINE(row, k)\n"
    "        sum = spg_mul_add(spg_entry(A, k), SPG_AT(x, spg_col(A, k)), sum);\n"
    "    sum = spg_team_sum(team, sum);\n"
    "    sum = spg_add(sum, spg_team_line_dot(team, row, x));\n"
    "    spg_team_line_axpy(mine ? SPG_AT(u, i) : spg_zero(), row, v);\n"
    "    if (mine && spg_team_lane() == 0) {\n"
    "        SPG_AT(y, i) = spg_add(sum, spg_line_dot(spg_col_line(T, i), x));\n"
    "        spg_line_axpy(spg_scale(2, SPG_AT(u, i)), spg_col_line(T, i), v);\n"
    "    }\n"
    "}";

static void check_thrice(const spg_vector *actual, const reference *A, spg_op op, const number *x,
                         spg_type type)
{
    double *bound;
    number *const expected = reference_multiply(A, op, x, &bound);
    const int64_t length = op == SPG_OP_NONE ? A->rows : A->cols;
    for (int64_t i = 0; i < length; i++)
        expected[i] *= 3;
    CHECK_CLOSE(download(actual), expected, length, bound, 12 * epsilon_of(type));
}

static void check_products(spg_context *context, type_pair types, int base)
{
    const reference A = random_matrix(types.value, sized(77, 13), 300, 200);
    const number *const x = random_numbers(types.value, A.cols);
    const number *const u = random_numbers(types.value, A.rows);
    const spg_matrix *const matrix = to_device(context, &A, types, SPG_CSR, base);
    spg_matrix *transpose;
    OK(spg_matrix_transpose_view(matrix, &transpose));
    spg_vector *const y = make_vector(context, types.value, A.rows, NULL);
    spg_vector *const v = make_vector(context, types.value, A.cols, NULL);
    OK(LAUNCH(program_for(context, types, base, products_source), "products", A.rows,
              spg_arg_team(), spg_in_matrix(matrix), spg_in_matrix(own(transpose)),
              spg_in_vector(make_vector(context, types.value, A.cols, x)),
              spg_in_vector(make_vector(context, types.value, A.rows, u)), spg_inout_vector(y),
              spg_inout_vector(v)));
    check_thrice(y, &A, SPG_OP_NONE, x, types.value);
    check_thrice(v, &A, SPG_OP_TRANSPOSE, u, types.value);
}
IN_TWO_SETTINGS(lines_multiply_by_thread_and_by_team, check_products)

static const char walking_source[] =
    "SPG_FUNCTION void walk(spg_csr_in A, spg_csr_in B, spg_dense_inout either,\n"
    "    spg_dense_inout first_of_both) {\n"
    "    const spg_i64 i = spg_global_id();\n"
    "    if (i >= spg_rows(A)) return;\n"
    "    SPG_FOR_UNION(spg_row_line(A, i), spg_row_line(B, i), j, ka, kb)\n"
    "        SPG_AT2(either, i, j) = spg_sub(spg_entry_or_zero(A, ka), spg_entry_or_zero(B, kb));\n"
    "    int seen = 0;\n"
    "    SPG_FOR_INTERSECTION(spg_row_line(A, i), spg_row_line(B, i), j, ka, kb) {\n"
    "        SPG_AT2(first_of_both, i, j) = spg_add(spg_entry(A, ka), spg_entry(B, kb));\n"
    "        if (++seen == 3) break;\n"
    "    }\n"
    "}";

static void check_walking(spg_context *context, type_pair types, int base)
{
    enum { ROWS = 90, COLS = 20, CELLS = ROWS * COLS };
    const reference A = random_matrix(types.value, ROWS, COLS, 16);
    const reference B = random_matrix(types.value, ROWS, COLS, 16);
    const number *const a = table_of(&A);
    const number *const b = table_of(&B);
    number *const difference = repeated(9, CELLS);
    number *const sum = repeated(9, CELLS);
    spg_dense *const either = make_dense(context, types.value, ROWS, COLS, SPG_ROW_MAJOR, 0, sum);
    spg_dense *const both = make_dense(context, types.value, ROWS, COLS, SPG_ROW_MAJOR, 0, sum);
    for (int i = 0; i < ROWS; i++)
        for (int at = i, seen = 0; at < CELLS; at += ROWS) {
            if (a[at] != 0 || b[at] != 0)
                difference[at] = a[at] - b[at];
            if (a[at] != 0 && b[at] != 0 && seen++ < 3)
                sum[at] = a[at] + b[at];
        }
    OK(LAUNCH(program_for(context, types, base, walking_source), "walk", ROWS,
              spg_in_matrix(to_device(context, &A, types, SPG_CSR, base)),
              spg_in_matrix(to_device(context, &B, types, SPG_CSR, 0)), spg_inout_dense(either),
              spg_inout_dense(both)));
    CHECK_CLOSE(download(either), difference, CELLS, NULL, 4 * epsilon_of(types.value));
    CHECK_CLOSE(download(both), sum, CELLS, NULL, 4 * epsilon_of(types.value));
}
IN_TWO_SETTINGS(two_rows_are_walked_together, check_walking)

static const char writing_source[] =
    "SPG_FUNCTION void change(MATRIX A, spg_i32 set, spg_i64 i, spg_i64 j) {\n"
    "    if (!set && spg_global_id() < 100) spg_accumulate(A, i, j, spg_one());\n"
    "    if (set && spg_global_id() == 0) spg_set(A, i, j, spg_from_real(7));\n"
    "}";

static spg_status change(spg_program *program, spg_matrix *A, bool set, int64_t i, int64_t j)
{
    return LAUNCH(program, "change", 100, spg_inout_matrix(A), spg_arg_i32(set), spg_arg_i64(i),
                  spg_arg_i64(j));
}

static void check_writing(spg_context *context, type_pair types, spg_format format, int base)
{
    const reference before = from_table(2, 3, (double[]){1, 0, 2, 0, 3, 0});
    const reference after = from_table(2, 3, (double[]){1, 0, 7, 0, 103, 0});
    spg_matrix *const A = to_device(context, &before, types, format, base);
    spg_program *const program = make_program(context, types, writing_source);
    OK(spg_program_define_text(program, "MATRIX",
                               format == SPG_CSR ? "spg_csr_inout" : "spg_csc_inout"));
    OK(change(program, A, true, 0, 2));
    OK(change(program, A, false, 1, 1));
    CHECK_MATRIX(A, &after, 0);

    const spg_status absent = SPG_ERROR_OUT_OF_RANGE;
    OK(change(program, A, true, 1, 2));
    OK(change(program, A, true, 0, 1));
    REFUSED(spg_context_finish(context), absent, "change: the matrix stores no entry at (1, 2)");
    OK(change(program, A, false, -5, 1LL << 32));
    REFUSED(spg_matrix_to_csr(A, SPG_I32, 0, NULL, NULL, allocate(3, 16)), absent,
            "(-5, 4294967296)");
    CHECK_MATRIX(A, &after, 0);
}

static void an_absent_entry_is_reported(spg_context *context)
{
    check_writing(context, usable_pair(context, 1), SPG_CSR, 0);
    check_writing(context, usable_pair(context, 2), SPG_CSC, 1);
}

static spg_sparse_vector *sparse_of_five(spg_context *context)
{
    spg_sparse_vector *x;
    OK(spg_sparse_vector_borrow(1, 5, make_buffer(context, SPG_I32, 3, (int32_t[]){1, 3, 4}),
                                make_buffer(context, SPG_F32, 3, (float[]){2, 3, 4}), 0, &x));
    return own(x);
}

static void sparse_vectors_are_read_and_written(spg_context *context)
{
    spg_program *const program = make_program(
        context, small_types,
        "SPG_FUNCTION void change(spg_sparse_vector_inout x, spg_index i) {\n"
        "    if (spg_global_id() == 0) spg_set_at(x, 0, 5);\n"
        "    if (spg_global_id() < 10) spg_accumulate_at(x, i, 1); }\n"
        "SPG_FUNCTION void spread(spg_sparse_vector_in x, spg_vector_in d, spg_vector_inout y) {\n"
        "    const spg_i64 id = spg_global_id();\n"
        "    if (id < spg_length(x)) SPG_AT(y, id) = spg_get_at(x, id);\n"
        "    SPG_FOR_NONZEROS_AT(x, i, k) SPG_AT(y, 5 + i) = -spg_entry(x, k);\n"
        "    if (id == 0) SPG_AT(y, 10) = spg_line_dot(spg_vector_line(x), d); }");
    spg_sparse_vector *const x = sparse_of_five(context);
    OK(LAUNCH(program, "change", 10, spg_inout_sparse_vector(x), spg_arg_index(2)));
    OK(LAUNCH(program, "change", 10, spg_inout_sparse_vector(x), spg_arg_index(4)));
    REFUSED(spg_context_finish(context), SPG_ERROR_OUT_OF_RANGE, "stores no entry at 4");
    spg_vector *const y = make_vector(context, SPG_F32, 11, NULL);
    OK(LAUNCH(program, "spread", 5, spg_in_sparse_vector(x),
              spg_in_vector(make_vector(context, SPG_F32, 5, (number[]){1, 2, 3, 4, 5})),
              spg_inout_vector(y)));
    CHECK_EQUAL(download(y), ((number[]){5, 0, 13, 4, 0, -5, 0, -13, -4, 0, 60}), 11);
}

/* A is 2 × 3 with 4 entries, T is its transpose, x has 2 elements and X is 2 × 3. */
static const struct {
    const char *statement;
    const char *noun;
    int limit;
} accesses[] = {
    {"r = SPG_AT(x, n)", "index", 2},
    {"SPG_AT(x, n) = 1", "index", 2},
    {"spg_atomic_add(&SPG_AT(x, n), 1)", "index", 2},
    {"SPG_AT2(X, n, 0) = 1", "row", 2},
    {"r = SPG_AT2(X, 0, n)", "column", 3},
    {"spg_entry(A, n) = 1", "entry", 4},
    {"r = spg_entry_or_zero(A, n)", "entry", 4},
    {"r = spg_col(A, n)", "entry", 4},
    {"r = spg_row(T, n)", "entry", 4},
    {"SPG_FOR_ROW(A, n, k) r += spg_entry(A, k)", "row", 2},
    {"SPG_FOR_COL(T, n, k) r += spg_entry(T, k)", "column", 2},
    {"r = spg_get(A, n, 0)", "row", 2},
    {"r = spg_get(T, n, 0)", "row", 3},
    {"spg_set(A, 0, n, 1)", "column", 3},
    {"SPG_FOR_LINE(spg_row_line(A, n), k) r += k", "row", 2},
    {"SPG_FOR_LINE(spg_col_line(T, n), k) r += k", "column", 2},
    {"r = spg_position(s, n)", "entry", 3},
    {"r = spg_get_at(s, n)", "index", 5},
    {"r = spg_check_index(report, n, 7)", "index", 7},
    /* These go wrong at column 2, whatever n is. */
    {"r = spg_line_dot(spg_row_line(A, 1), x)", "index", 0},
    {"spg_line_axpy(0, spg_row_line(A, 1), x)", "index", 0},
};

static spg_program *probing_program(spg_context *context)
{
    const char *cases = "";
    for (int i = 0; i < COUNT(accesses); i++)
        cases = format_text("%sif (which == %d) { %s; }\n", cases, i, accesses[i].statement);
    const char *const source = format_text(
        "SPG_FUNCTION void probe(spg_report report, spg_csr_inout A, spg_csc_in T,\n"
        "    spg_vector_inout x, spg_dense_inout X, spg_sparse_vector_in s, spg_i32 which,\n"
        "    spg_i64 n, SPG_GLOBAL float *result) { float r = 0; if (spg_global_id()) return;\n"
        "%s *result = r; }",
        cases);
    return program_for(context, small_types, 1, source);
}

static void checked_accessors_report_bad_indices(spg_context *context)
{
    spg_program *const program = probing_program(context);
    const reference host = from_table(2, 3, (double[]){1, 2, 0, 0, 3, 4});
    spg_matrix *const A = to_device(context, &host, small_types, SPG_CSR, 0);
    spg_matrix *T;
    OK(spg_matrix_transpose_view(A, &T));
    own(T);
    spg_vector *const x = make_vector(context, SPG_F32, 2, repeated(5, 2));
    spg_dense *const X = make_dense(context, SPG_F32, 2, 3, SPG_ROW_MAJOR, 0, repeated(5, 6));
    for (int i = 0; i < 3 * COUNT(accesses); i++) {
        const int limit = accesses[i / 3].limit;
        const long long n = i % 3 == 0 ? limit : i % 3 == 1 ? -2 : 1LL << 40;
        note("%s", accesses[i / 3].statement);
        REFUSED(LAUNCH(program, "probe", 1, spg_arg_report(), spg_inout_matrix(A), spg_in_matrix(T),
                       spg_inout_vector(x), spg_inout_dense(X),
                       spg_in_sparse_vector(sparse_of_five(context)), spg_arg_i32(i / 3),
                       spg_arg_i64(n), spg_inout_buffer(make_buffer(context, SPG_F32, 1, NULL))),
                SPG_ERROR_OUT_OF_RANGE,
                format_text("probe: %s %lld is outside 0..%d", accesses[i / 3].noun, limit ? n : 2,
                            limit ? limit - 1 : 1));
    }
    CHECK_MATRIX(A, &host, 0);
    CHECK_EQUAL(download(x), repeated(5, 2), 2);
    CHECK_EQUAL(download(X), repeated(5, 6), 6);
}

static void checking_an_empty_vector_touches_no_null_pointer(spg_context *context)
{
    spg_program *const program = program_for(context, small_types, 1,
                                             "SPG_FUNCTION void poke(spg_vector_inout x)\n"
                                             "{ if (spg_global_id() == 0) SPG_AT(x, 0) = 1; }");
    REFUSED(LAUNCH(program, "poke", 1, spg_inout_vector(make_vector(context, SPG_F32, 0, NULL))),
            SPG_ERROR_OUT_OF_RANGE, "poke: index 0 is outside an empty range");
}

static void a_checked_error_names_the_argument_and_the_work_item(spg_context *context)
{
    spg_program *const program = program_for(
        context, small_types, 1,
        "SPG_FUNCTION void copy(spg_vector_in x, spg_i32 shift, spg_vector_inout y)\n"
        "{ const spg_i64 i = spg_global_id();\n"
        "  if (i < spg_length(x)) SPG_AT(y, i) = SPG_AT(x, i == 77 ? i + shift : i); }");
    spg_vector *const x = make_vector(context, SPG_F32, 300, NULL);
    REFUSED(LAUNCH(program, "copy", 300, spg_in_vector(x), spg_arg_i32(0),
                   spg_inout_vector(make_vector(context, SPG_F32, 299, NULL))),
            SPG_ERROR_OUT_OF_RANGE,
            "copy: index 299 is outside 0..298 (argument 3, work-item 299)");
    REFUSED(LAUNCH(program, "copy", 300, spg_in_vector(x), spg_arg_i32(-78),
                   spg_inout_vector(make_vector(context, SPG_F32, 300, NULL))),
            SPG_ERROR_OUT_OF_RANGE, "copy: index -1 is outside 0..299 (argument 1, work-item 77)");
}

/* The matrix only claims to be large, and a launch of no teams runs nothing. */
static void teams_need_room_past_the_last_entry(spg_context *context)
{
    const reference host = from_table(1, 1, (double[]){1});
    const spg_matrix *const A = to_device(context, &host, small_types, SPG_CSR, 0);
    spg_program *const program =
        make_program(context, small_types, "SPG_FUNCTION void f(spg_team team, spg_csr_in A) {}");
    spg_launch_options options;
    OK(spg_launch_options_init(&options, sizeof options));
    options.team_width = 32;
    spgi_pattern_of(A)->nnz = INT32_MAX - 31;
    OK(spg_launch(program, "f", 0, ARGS(spg_arg_team(), spg_in_matrix(A)), &options));
    spgi_pattern_of(A)->nnz++;
    REFUSED(spg_launch(program, "f", 0, ARGS(spg_arg_team(), spg_in_matrix(A)), &options),
            SPG_ERROR_OVERFLOW, "use i64");
}

const test_case test_cases[] = {
    CASE(entries_are_looked_up_and_visited, 0),
    CASE(lines_multiply_by_thread_and_by_team, EVERY_WIDTH),
    CASE(two_rows_are_walked_together, 0),
    CASE(an_absent_entry_is_reported, 0),
    CASE(sparse_vectors_are_read_and_written, 0),
    CASE(checked_accessors_report_bad_indices, 0),
    CASE(a_checked_error_names_the_argument_and_the_work_item, 0),
    CASE(checking_an_empty_vector_touches_no_null_pointer, 0),
    CASE(teams_need_room_past_the_last_entry, 0),
    {0},
};

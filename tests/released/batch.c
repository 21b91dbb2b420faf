/* Runs the kernels of batch.cl, against the host's products and dense elimination. */
#include "support/batches.h"
#include "support/solving.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define GOAL 1e-5

enum { ROOM = 1000 }; /* values, in each of the two memories */

typedef struct setting {
    spg_context *context;
    type_pair types;
    spg_program *program;
    spg_batch *batch;
    reference A;
    number *b;
} setting;

typedef struct answer {
    number *x;
    int32_t status, iterations;
} answer;

/* The header's own variables have the names of the last constants. */
static spg_program *load_program(spg_context *context, type_pair types, bool other_memories)
{
    static const char *const clashing[] = {"S", "n", "tolerance", "values"};
    const char *const top = getenv("srcdir");
    if (!top)
        skip("srcdir does not name the top folder of the sources");
    spg_program *const program =
        make_program(context, types, read_file(format_text("%s/tests/released/batch.cl", top)));
    OK(spg_program_define_integer(program, "WANTS_OTHER_MEMORIES", other_memories));
    OK(spg_program_define_real(program, "GOAL", GOAL));
    for (int32_t i = 0; i < COUNT(clashing); i++)
        OK(spg_program_define_integer(program, clashing[i], i));
    return program;
}

/* `other` takes the other memories, and complex values. */
static setting set_up(spg_context *context, spg_method method, bool hermitian, bool other)
{
    const type_pair types = {other ? SPG_C32 : usable(context, SPG_F64), SPG_I32};
    const reference A =
        hermitian ? scaled_laplacian(types.value, 4) : dominant_matrix(types.value, 40, 5);
    spg_batch *const batch = make_batch(to_device(context, &A, types, SPG_CSR, 0),
                                        (spg_batch_options){.method = method});
    CHECK(batch_info(batch).factor_entries + 9 * A.rows <= ROOM && A.nnz <= ROOM);
    return (setting){context, types, load_program(context, types, other),
                     batch,   A,     random_numbers(types.value, A.rows)};
}

static answer call(const setting *s, const char *kernel, int32_t which)
{
    const spg_type type = s->types.value;
    spg_vector *const out = make_vector(s->context, type, s->A.rows, repeated(NAN, s->A.rows));
    spg_buffer *const told = make_buffer(s->context, SPG_I32, 2, (int32_t[]){-1, -1});
    const spg_launch_options options = {sizeof options, batch_info(s->batch).group_size, 0};
    note("%s %d", kernel, (int)which);
    OK(spg_launch_groups(s->program, kernel, 1,
                         ARGS(spg_arg_team(), spg_in_batch(s->batch), spg_arg_i32(which),
                              spg_in_vector(make_vector(s->context, type, s->A.nnz, s->A.values)),
                              spg_in_vector(make_vector(s->context, type, s->A.rows, s->b)),
                              spg_arg_local(type, ROOM),
                              spg_inout_buffer(make_buffer(s->context, type, ROOM, NULL)),
                              spg_inout_vector(out), spg_inout_buffer(told)),
                         &options));
    const int32_t *const numbers = download_buffer(told);
    return (answer){download(out), numbers[0], numbers[1]};
}

static void check_answer(const setting *s, answer got, const number *expected)
{
    CHECK(got.status == SPG_OK);
    CHECK(relative_error(got.x, expected, s->A.rows) <= 20 * epsilon_of(s->types.value));
}

static void set_diagonal(const reference *A, int64_t rows, number value)
{
    for (int64_t i = 0; i < rows; i++)
        for (int64_t k = A->starts[i]; k < A->starts[i + 1]; k++)
            A->values[k] = A->indices[k] == i ? value : A->values[k];
}

static void a_group_multiplies_and_substitutes(spg_context *context)
{
    const setting s = set_up(context, SPG_METHOD_BICGSTAB, false, false);
    check_answer(&s, call(&s, "product", 0), reference_multiply(&s.A, SPG_OP_NONE, s.b, NULL));
    for (int32_t unit = 0; unit < 2; unit++) {
        const reference L = band_of(&s.A, -s.A.rows, 0);
        const reference U = band_of(&s.A, 0, s.A.rows);
        set_diagonal(&L, unit ? L.rows : 0, 1);
        set_diagonal(&U, unit ? U.rows : 0, 1);
        check_answer(&s, call(&s, "lower", unit), dense_solution(&L, s.b));
        check_answer(&s, call(&s, "upper", unit), dense_solution(&U, s.b));
    }
    set_diagonal(&s.A, 1, 0);
    CHECK(call(&s, "lower", 0).status == SPG_ERROR_SINGULAR);
    CHECK(call(&s, "lower", 1).status == SPG_OK);
    s.b[3] = NAN;
    CHECK(call(&s, "upper", 1).status == SPG_ERROR_NOT_FINITE);
}

static void a_group_substitutes_in_long_rows(spg_context *context)
{
    setting s = set_up(context, SPG_METHOD_BICGSTAB, false, false);
    s.A = full_matrix(14);
    s.batch = make_batch(to_device(context, &s.A, s.types, SPG_CSR, 0),
                         (spg_batch_options){.method = SPG_METHOD_BICGSTAB});
    const reference L = band_of(&s.A, -s.A.rows, 0);
    const reference U = band_of(&s.A, 0, s.A.rows);
    check_answer(&s, call(&s, "lower", 0), dense_solution(&L, s.b));
    check_answer(&s, call(&s, "upper", 0), dense_solution(&U, s.b));
}

static void a_group_refactors_and_solves(spg_context *context)
{
    setting s = set_up(context, SPG_METHOD_LU, false, true);
    const number *const expected = dense_solution(&s.A, s.b);
    check_answer(&s, call(&s, "direct", 0), expected);
    const answer refined = call(&s, "refined", 0);
    CHECK(refined.status == SPG_OK && refined.iterations == 5); /* each gains 16 times */
    for (int64_t i = 0; i < s.A.rows; i++)
        refined.x[i] *= 17.0 / 16;
    CHECK(relative_residual(&s.A, SPG_OP_NONE, s.b, refined.x) <= GOAL);
    memset(s.A.values, 0, (size_t)s.A.starts[1] * sizeof *s.A.values);
    CHECK(call(&s, "direct", 0).status == SPG_ERROR_SINGULAR);
    s.A.values[0] = INFINITY;
    CHECK(call(&s, "direct", 0).status == SPG_ERROR_NOT_FINITE);

    s = set_up(context, SPG_METHOD_BICGSTAB, false, true);
    const answer without_factor = call(&s, "direct", 0);
    CHECK(without_factor.status == SPG_ERROR_INVALID_ARGUMENT && isnan(creal(*without_factor.x)));
}

static void a_group_iterates(spg_context *context)
{
    for (int32_t is_cg = 0; is_cg < 2; is_cg++) {
        const setting s = set_up(context, SPG_METHOD_LU, is_cg, is_cg);
        const answer got = call(&s, is_cg ? "cg" : "bicgstab", 0);
        CHECK(got.status == SPG_OK && got.iterations > 1);
        CHECK(relative_residual(&s.A, SPG_OP_NONE, s.b, got.x) <= GOAL);
    }
}

static void numbers_are_as_released(spg_context *context)
{
    const int32_t expected[] = {SPG_OK,
                                SPG_ERROR_INVALID_ARGUMENT,
                                SPG_ERROR_NOT_CONVERGED,
                                SPG_ERROR_SINGULAR,
                                SPG_ERROR_NOT_POSITIVE_DEFINITE,
                                SPG_ERROR_NOT_FINITE,
                                1,
                                4,
                                7};
    spg_buffer *const told = make_buffer(context, SPG_I32, COUNT(expected), NULL);
    OK(LAUNCH(load_program(context, small_types, false), "numbers", COUNT(expected),
              spg_inout_buffer(told)));
    CHECK(memcmp(download_buffer(told), expected, sizeof expected) == 0);
}

const test_case test_cases[] = {
    CASE(a_group_multiplies_and_substitutes, 0),
    CASE(a_group_substitutes_in_long_rows, 0),
    CASE(a_group_refactors_and_solves, 0),
    CASE(a_group_iterates, 0),
    CASE(numbers_are_as_released, 0),
    {0},
};

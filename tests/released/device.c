/* Runs the kernels that hold the device headers to what was released. */
#include "support/programs.h"

#include <stdlib.h>

typedef struct operands {
    spg_program *program;
    spg_buffer *failed;
    spg_matrix *A, *C;
    spg_dense *X;
    spg_vector *x;
    spg_sparse_vector *s;
} operands;

static operands make_operands(spg_context *context, type_pair types, bool checked)
{
    const char *const top = getenv("srcdir");
    if (!top)
        skip("srcdir does not name the top folder of the sources");
    const reference host = from_table(2, 2, (const double[]){2, 4, 0, 6});
    operands o = {
        make_program(context, types, read_file(format_text("%s/tests/released/device.cl", top))),
        make_buffer(context, SPG_I32, 1, &(int32_t){0}),
        to_device(context, &host, types, SPG_CSR, 0),
        to_device(context, &host, types, SPG_CSC, 1),
        make_dense(context, types.value, 2, 2, SPG_ROW_MAJOR, 1, table_of(&host)),
        make_vector(context, types.value, 2, (const number[]){1, 10}),
        NULL};
    OK(spg_sparse_vector_create(context, types.value, types.index, 0, 2, 1,
                                pack_indices(types.index, 1, &(int64_t){1}, 0),
                                pack_values(types.value, 1, &(number){3}), &o.s));
    own(o.s);
    OK(spg_program_set_checked(o.program, checked));
    OK(spg_program_define_integer(o.program, "WANTS_CHECKS", checked));
    return o;
}

static void check_expectations(const operands *o)
{
    const int32_t line = *(const int32_t *)download_buffer(o->failed);
    if (line)
        FAIL("line %d of device.cl does not hold", line);
}

static void check_writing(spg_context *context, type_pair types, const operands *o)
{
    const reference written = from_table(2, 2, (const double[]){1, 4, 0, 6});
    spg_builder *builder;
    spg_matrix *built;
    OK(spg_builder_create(context, types.value, types.index, 2, 2, 3, &builder));
    OK(LAUNCH(o->program, "writing", 1, spg_inout_matrix(o->A), spg_inout_matrix(o->C),
              spg_inout_dense(o->X), spg_inout_vector(o->x), spg_inout_sparse_vector(o->s),
              spg_inout_builder(own(builder))));
    OK(spg_builder_finish(builder, SPG_CSR, &built));
    CHECK_MATRIX(own(built), &written, 0);
    CHECK_MATRIX(o->C, &written, 0);
    CHECK_EQUAL(download(o->X), table_of(&written), 4);
    CHECK_EQUAL(download(o->x), ((const number[]){1, 20}), 2);
}

static void check_views(spg_context *context, type_pair types, bool checked)
{
    const operands o = make_operands(context, types, checked);
    const spg_arg failed = spg_inout_buffer(o.failed);
    OK(LAUNCH(o.program, "settings", 1, failed));
    OK(LAUNCH(o.program, "reading", 3, failed, spg_arg_report(), spg_in_matrix(o.A),
              spg_in_matrix(o.C), spg_in_dense(o.X), spg_in_vector(o.x),
              spg_in_sparse_vector(o.s)));
    OK(LAUNCH(o.program, "atomics", 1, failed,
              spg_inout_buffer(make_buffer(context, SPG_I64, 14, (const int64_t[14]){0})),
              spg_arg_local(SPG_I32, 1)));
    const void *const zero_one = pack_indices(types.index, 2, (const int64_t[]){0, 1}, 0);
    const void *const seven = pack_values(types.value, 1, &(number){7});
    OK(LAUNCH(o.program, "makers", 1, failed,
              spg_in_buffer(make_buffer(context, types.index, 2, zero_one)),
              spg_inout_buffer(make_buffer(context, types.value, 1, seven))));
    check_expectations(&o);
    check_writing(context, types, &o);
}

static void views_and_atomics_are_as_released(spg_context *context)
{
    check_views(context, small_types, false);
    check_views(context, (type_pair){usable(context, SPG_C64), SPG_I64}, true);
}

static void teams_are_as_released(spg_context *context)
{
    const operands o = make_operands(context, small_types, false);
    const spg_arg failed = spg_inout_buffer(o.failed);
    spg_vector *const y = make_vector(context, SPG_F32, 2, repeated(0, 2));
    OK(LAUNCH(o.program, "teams", 1, failed, spg_arg_team(), spg_in_matrix(o.A), spg_in_vector(o.x),
              spg_inout_vector(y)));
    OK(LAUNCH(o.program, "typed_teams", 1, failed, spg_arg_team()));
    OK(LAUNCH(o.program, "typed_groups", 1, failed, spg_arg_team()));
    check_expectations(&o);
    CHECK_EQUAL(download(y), ((const number[]){2, 4}), 2);
}

const test_case test_cases[] = {
    CASE(views_and_atomics_are_as_released, 0), CASE(teams_are_as_released, BOTH_SHAPES), {0}};

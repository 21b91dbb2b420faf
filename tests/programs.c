/* Users' programs: constants, files, arguments, errors, dispatchers and tuning. */
#include "support/programs.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int64_t variants_built(spg_context *context)
{
    return info_of(context).kernels_compiled + info_of(context).kernels_loaded;
}

static void complex_product(spg_context *context)
{
    spg_program *const program =
        make_program(context, (type_pair){SPG_C32, SPG_I32},
                     "SPG_FUNCTION void times(spg_value a, spg_vector_inout y)\n"
                     "{ if (spg_global_id() == 0) SPG_AT(y, 0) = spg_mul(a, SPG_AT(y, 0)); }");
    spg_vector *const y = make_vector(context, SPG_C32, 1, (number[]){3 + 4 * I});
    OK(LAUNCH(program, "times", 1, spg_arg_value(spg_scalar_complex(1, 2)), spg_inout_vector(y)));
    CHECK_EQUAL(download(y), ((number[]){-5 + 10 * I}), 1);
}

static void check_real_constants(spg_context *context, spg_type type, const double *reals)
{
    spg_program *const program = make_program(
        context, (type_pair){type, SPG_I32},
        "SPG_FUNCTION void put(SPG_GLOBAL spg_real *y) { if (spg_global_id() > 0) return;\n"
        "y[0] = R0; y[1] = R1; y[2] = R2; y[3] = R3; y[4] = R4; y[5] = R5; y[6] = R6; y[7] = R7; "
        "}");
    number expected[7];
    for (int i = 0; i < COUNT(expected); i++) {
        OK(spg_program_define_real(program, format_text("R%d", i), reals[i]));
        expected[i] = reals[i];
    }
    OK(spg_program_define_real(program, "R7", NAN));
    spg_buffer *const y = make_buffer(context, type, 8, NULL);
    OK(LAUNCH(program, "put", 1, spg_inout_buffer(y)));
    const void *const got = download_buffer(y);
    CHECK(memcmp(got, pack_values(type, 7, expected), 7 * (size_t)spg_type_size(type)) == 0);
    CHECK(isnan(creal(unpack_values(type, 8, got)[7])));
}

static void real_constants_are_exact(spg_context *context)
{
    check_real_constants(context, SPG_F32,
                         (double[]){0.1, -0.0, FLT_MAX, FLT_MIN, -1.0 / 3, 0, -INFINITY});
    need_f64(context);
    check_real_constants(context, SPG_F64,
                         (double[]){0.1, -0.0, DBL_MAX, DBL_TRUE_MIN, -1.0 / 3, 0, INFINITY});
}

/* These names are also those of parameters in the device headers, and of CUDA's attributes. */
static void constants_take_any_name(spg_context *context)
{
    spg_program *const program =
        make_program(context, small_types,
                     "SPG_FUNCTION void put(spg_csr_in A, SPG_GLOBAL spg_i64 *y) { if "
                     "(spg_global_id()) return;\n"
                     "y[0] = rows; y[1] = value * epsilon; y[2] = count; y[3] = line;\n"
                     "SPG_FOR_LINE(spg_row_line(A, 0), k) y[4] += spg_get(A, 0, spg_col(A, k)); }");
    OK(spg_program_define_integer(program, "rows", INT64_MIN));
    OK(spg_program_define_integer(program, "value", -6));
    OK(spg_program_define_real(program, "epsilon", 0.5));
    OK(spg_program_define_integer(program, "count", INT64_MAX));
    OK(spg_program_define_text(program, "line", "(3 +\n4)"));
    static const char *const attributes[] = {"device", "shared", "aligned", "always_inline", "x"};
    for (int i = 0; i < COUNT(attributes); i++)
        OK(spg_program_define_integer(program, attributes[i], i));
    const reference A = from_table(1, 2, (double[]){4, 5});
    spg_buffer *const y = make_buffer(context, SPG_I64, 5, NULL);
    OK(LAUNCH(program, "put", 1, spg_in_matrix(to_device(context, &A, small_types, SPG_CSR, 0)),
              spg_inout_buffer(y)));
    CHECK(memcmp(download_buffer(y), (int64_t[]){INT64_MIN, -3, INT64_MAX, 7, 9}, 40) == 0);
    REFUSED(spg_program_define_integer(program, "spg_rows", 1), SPG_ERROR_INVALID_ARGUMENT, "spg_");
    REFUSED(spg_program_define_text(program, "a b", "1"), SPG_ERROR_INVALID_ARGUMENT, "C name");
}

static const char put_source[] =
    "SPG_FUNCTION void put(SPG_GLOBAL spg_i32 *y) { if (spg_global_id() == 0) *y = ANSWER; }";

static int32_t answer_of(spg_context *context, spg_program *program)
{
    spg_buffer *const y = make_buffer(context, SPG_I32, 1, NULL);
    OK(LAUNCH(program, "put", 1, spg_inout_buffer(y)));
    return *(int32_t *)download_buffer(y);
}

static void redefining_gives_another_cached_variant(spg_context *context)
{
    spg_program *const program = make_program(context, small_types, put_source);
    const int64_t before = variants_built(context);
    for (int turn = 0; turn < 4; turn++) {
        OK(spg_program_define_integer(program, "ANSWER", 40 + turn % 2));
        CHECK(answer_of(context, program) == 40 + turn % 2);
    }
    CHECK(variants_built(context) == before + 2);
}

static void files_and_includes_form_one_program(spg_context *context)
{
    spg_program *const program = make_program(
        context, small_types,
        "#include <sparsegpu/device.h>\n#include \"common.h\"\n#define ANSWER twice(HALF)\n");
    OK(spg_program_add_source(program, "b.cl", "  #  include \"common.h\""));
    OK(spg_program_add_source(program, "c.cl", put_source));
    OK(spg_program_add_include(program, "common.h",
                               "#pragma once\n#include \"sub/half.h\"\n"
                               "SPG_FUNCTION int twice(int n) { return 2 * n; }"));
    for (int half = 21; half < 23; half++) {
        OK(spg_program_add_include(program, "sub/half.h", format_text("#define HALF %d", half)));
        CHECK(answer_of(context, program) == 2 * half);
    }
}

static void compile_errors_name_the_file_and_line(spg_context *context)
{
    spg_program *const program = make_program(context, small_types, "\n#include \"inner.h\"\n");
    OK(spg_program_add_source(program, "late.cl", "\n\nSPG_FUNCTION void f(void) { first(); }"));
    REFUSED(spg_launch(program, "f", 1, NULL, 0, NULL), SPG_ERROR_COMPILE, "test.cl:2");
    OK(spg_program_add_include(program, "inner.h",
                               "#pragma once\n\n\nSPG_FUNCTION int g(void) { return second; }"));
    REFUSED(spg_launch(program, "f", 1, NULL, 0, NULL), SPG_ERROR_COMPILE, "inner.h:4");
    CHECK(strstr(spg_last_error(), "late.cl:3"));
    REFUSED(spg_launch(make_program(context, small_types, "#include \"common.h\""), "f", 1, NULL, 0,
                       NULL),
            SPG_ERROR_COMPILE, "test.cl:1");
}

static void wrong_arguments_are_errors(spg_context *context)
{
    spg_program *const program =
        make_program(context, small_types,
                     "SPG_FUNCTION void take(SPG_GLOBAL spg_i64 *y, spg_i32 n) { *y = n; }\n"
                     "SPG_FUNCTION void rows(spg_csr_in A) {}");
    spg_buffer *const wide = make_buffer(context, SPG_I64, 1, NULL);
    const spg_arg y = spg_inout_buffer(wide);
    const spg_arg n = spg_arg_i32(1);
    const reference host = from_table(1, 1, (double[]){1});
    const spg_status compile = SPG_ERROR_COMPILE;
    REFUSED(LAUNCH(program, "take", 1, spg_in_buffer(wide), n), compile, "<argument>:1");
    REFUSED(LAUNCH(program, "take", 1, y, spg_arg_i64(1)), compile, "<argument>:2");
    REFUSED(LAUNCH(program, "take", 1, y, spg_arg_f32(1)), compile, "<argument>:2");
    REFUSED(LAUNCH(program, "take", 1, y), compile, "take");
    REFUSED(LAUNCH(program, "absent", 1, y), compile, "absent");
    REFUSED(LAUNCH(program, "rows", 1,
                   spg_in_matrix(to_device(context, &host, small_types, SPG_CSC, 0))),
            compile, "spg_csc_in");
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    REFUSED(
        LAUNCH(program, "rows", 1,
               spg_in_matrix(to_device(context, &host, (type_pair){SPG_C32, SPG_I32}, SPG_CSR, 0))),
        invalid, "the matrix holds c32");
    REFUSED(LAUNCH(program, "take", 1, y, (spg_arg){0}), invalid, "argument 2 of take");
    REFUSED(LAUNCH(program, "take", 1, y, spg_arg_index(1LL << 40)), SPG_ERROR_OVERFLOW, "i32");
    REFUSED(LAUNCH(program, "take", 1, spg_in_buffer(NULL), n), invalid, "NULL");
    CHECK(*(int64_t *)download_buffer(wide) == 0);

    need_f64(context);
    REFUSED(
        LAUNCH(make_program(context, small_types, "SPG_FUNCTION void f(SPG_GLOBAL double *y) {}"),
               "f", 1, spg_inout_buffer(make_buffer(context, SPG_F32, 2, NULL))),
        compile, "<argument>:1");
}

static void read_only_views_cannot_be_written(spg_context *context)
{
    static const char *const writes[] = {"SPG_AT(x, 0) = 1", "spg_entry(A, 0) = 1",
                                         "spg_set(A, 0, 0, 1)", "spg_atomic_add(&SPG_AT(x, 0), 1)",
                                         "spg_line_axpy(1, spg_row_line(A, 0), x)"};
    const reference host = from_table(1, 1, (double[]){1});
    const spg_matrix *const A = to_device(context, &host, small_types, SPG_CSR, 0);
    const spg_vector *const x = make_vector(context, SPG_F32, 1, NULL);
    for (int i = 0; i < 2 * COUNT(writes); i++) {
        note("%s", writes[i / 2]);
        spg_program *const program =
            make_program(context, small_types,
                         format_text("SPG_FUNCTION void f(spg_csr_in A, spg_vector_in x) {\n%s; }",
                                     writes[i / 2]));
        OK(spg_program_set_checked(program, i % 2));
        REFUSED(LAUNCH(program, "f", 1, spg_in_matrix(A), spg_in_vector(x)), SPG_ERROR_COMPILE,
                "test.cl:2");
    }
}

typedef struct particle {
    float mass;
    int32_t tag;
    int64_t steps;
} particle;

#define PARTICLE_SOURCE \
    "typedef struct particle { float mass; spg_i32 tag; spg_i64 steps; } particle;\n"

static void structs_pass_by_value_and_in_buffers(spg_context *context)
{
    spg_program *const program = make_program(
        context, small_types,
        PARTICLE_SOURCE "typedef struct other { spg_i64 a, b; } other;\n"
                        "SPG_FUNCTION void blend(particle by, SPG_GLOBAL const particle *from, "
                        "SPG_GLOBAL particle *to)"
                        "{ const spg_i64 i = spg_global_id(); if (i >= 2) return;\n"
                        "to[i] = from[1 - i]; to[i].mass *= by.mass; to[i].steps += by.steps; }");
    const particle by = {2, 0, 1LL << 40};
    const particle host[] = {{1, 7, 1}, {3, 8, 2}};
    spg_buffer *const buffer = make_buffer(context, SPG_U8, sizeof host, NULL);
    const spg_arg from = spg_in_structs("struct particle", sizeof by,
                                        make_buffer(context, SPG_U8, sizeof host, host));
    const spg_arg to = spg_inout_structs("particle", sizeof by, buffer);
    char name[16] = "particle";
    const spg_arg value = spg_arg_struct(name, sizeof by, &by);
    OK(LAUNCH(program, "blend", 2, value, from, to));
    const particle *const got = download_buffer(buffer);
    CHECK(got[0].mass == 6 && got[0].tag == 8 && got[1].steps == (1LL << 40) + 1);

    snprintf(name, sizeof name, "other"); /* at the same address */
    REFUSED(LAUNCH(program, "blend", 2, value, from, to), SPG_ERROR_COMPILE, "other");
    REFUSED(LAUNCH(program, "blend", 2, spg_arg_struct("particle", 8, &by), from, to),
            SPG_ERROR_COMPILE, "another size on the host");
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    REFUSED(LAUNCH(program, "blend", 2, spg_in_structs("particle", 24, buffer)), invalid, "whole");
    REFUSED(LAUNCH(program, "blend", 2, spg_arg_struct("a;b", 8, &by)), invalid, "C name");
    spg_buffer *shifted;
    OK(spg_buffer_slice(buffer, 4, 16, &shifted));
    REFUSED(LAUNCH(program, "blend", 2, spg_in_structs("particle", 16, own(shifted))), invalid,
            "aligned");
}

static spg_program *staged_program(spg_context *context)
{
    spg_program *const program = make_program(
        context, small_types,
        PARTICLE_SOURCE
        "#include \"weigh.h\"\n#include \"touch.h\"\n"
        "SPG_FUNCTION float heavy(particle p, float by[1]) { return p.mass * by[0]; }\n"
        "SPG_FUNCTION void run(spg_report report, SPG_GLOBAL const spg_i64 *which, particle p,\n"
        "    spg_vector_inout y) { const spg_i64 i = spg_global_id(); float by[1] = {10};\n"
        "    if (i >= spg_length(y)) return;\n"
        "    SPG_AT(y, i) = weigh(report, which[i], p, by); touch(report, 0, &SPG_AT(y, i)); }");
    OK(spg_program_add_source(
        program, "later.cl",
        "SPG_FUNCTION float light(particle p, float *by) { return p.mass - *by; }\n"
        "SPG_FUNCTION void bump(SPG_GLOBAL float *y) { *y += 1; }"));
    OK(spg_program_add_dispatcher(program, "float weigh(particle p, float by[1])",
                                  (const char *[]){"heavy", "light"}, 2));
    OK(spg_program_add_dispatcher(program, " void touch (SPG_GLOBAL float*y);",
                                  (const char *[]){"bump"}, 1));
    return program;
}

static void stages_are_picked_at_run_time(spg_context *context)
{
    spg_program *const program = staged_program(context);
    const particle p = {3, 0, 0};
    spg_vector *const y = make_vector(context, SPG_F32, 3, NULL);
    spg_buffer *const which = make_buffer(context, SPG_I64, 3, (int64_t[]){1, 0, 1});
    const spg_arg args[] = {spg_arg_report(), spg_in_buffer(which),
                            spg_arg_struct("particle", sizeof p, &p), spg_inout_vector(y)};
    OK(spg_launch(program, "run", 3, args, COUNT(args), NULL));
    CHECK_EQUAL(download(y), ((number[]){-6, 31, -6}), 3);
    static const int64_t bad[] = {2, -1, 1LL << 32};
    for (int i = 0; i < COUNT(bad); i++) {
        OK(spg_buffer_upload(which, 2, 1, &bad[i]));
        OK(spg_launch(program, "run", 3, args, COUNT(args), NULL));
        REFUSED(spg_context_finish(context), SPG_ERROR_OUT_OF_RANGE,
                format_text("run: stage %lld is outside 0..1", (long long)bad[i]));
        CHECK_EQUAL(download(y), ((number[]){-6, 31, 1}), 3);
    }
    OK(spg_program_add_dispatcher(program, "void touch(SPG_GLOBAL float *y)",
                                  (const char *[]){"undefined"}, 1));
    REFUSED(spg_launch(program, "run", 3, args, COUNT(args), NULL), SPG_ERROR_COMPILE, "undefined");
    REFUSED(spg_program_add_dispatcher(program, "f(int a)", NULL, 0), SPG_ERROR_PARSE, "form");
    REFUSED(spg_program_add_dispatcher(program, "int f(int)", NULL, 0), SPG_ERROR_PARSE, "name");
    REFUSED(spg_program_add_dispatcher(program, "int f(void)", (const char *[]){"1st"}, 1),
            SPG_ERROR_INVALID_ARGUMENT, "stage 0");
}

static void kernels_describe_themselves(spg_context *context)
{
    spg_program *const program =
        make_program(context, small_types,
                     "SPG_FUNCTION void reverse(SPG_LOCAL spg_i32 *held, SPG_GLOBAL spg_i32 *y) {\n"
                     "held[spg_local_id()] = y[spg_local_id()]; spg_barrier();\n"
                     "y[spg_local_id()] = held[SPG_GROUP_SIZE - 1 - spg_local_id()]; }");
    spg_buffer *const y = make_buffer(context, SPG_I32, 3, (int32_t[]){1, 2, 3});
    const spg_arg args[] = {spg_arg_local(SPG_I32, 3), spg_inout_buffer(y)};
    spg_launch_options options;
    OK(spg_launch_options_init(&options, sizeof options));
    options.group_size = 3;
    spg_kernel_info info;
    OK(spg_program_get_kernel_info(program, "reverse", args, 2, &options, &info, sizeof info));
    CHECK(info.group_size == 3 && info.team_width == 1 && info.local_bytes >= 12);
    CHECK(info.registers > 0 ||
          (info.registers == -1 && device_of(context).backend != SPG_BACKEND_CUDA));
    const int64_t before = variants_built(context);
    OK(spg_launch(program, "reverse", 3, args, 2, &options));
    CHECK(memcmp(download_buffer(y), (int32_t[]){3, 2, 1}, 12) == 0);
    CHECK(variants_built(context) == before);
}

static void tuning_keeps_the_variant_that_it_timed_as_fastest(spg_context *context)
{
    need_full_size();
    spg_program *const program = make_program(
        context, small_types,
        "SPG_FUNCTION void put(SPG_GLOBAL spg_i32 *y) { if (spg_global_id() > 0) return;\n"
        "for (int i = 0; i < TURNS; i++) spg_fetch_add_i32(y, STEP); }");
    OK(spg_program_define_integer(program, "STEP", 2));
    spg_buffer *const y = make_buffer(context, SPG_I32, 1, (int32_t[]){5});
    const spg_arg arg = spg_inout_buffer(y);
    spg_variant variants[] = {{"TURNS=300000; STEP = 1", .count = 1},
                              {"TURNS=(", .count = 1},
                              {"TURNS=3", .count = 1},
                              {"TURNS=3", .count = 1, .group_size = 1 << 20}};
    int32_t best = -1;
    OK(spg_program_tune(program, "put", &arg, 1, variants, COUNT(variants), &best));
    CHECK(isinf(variants[1].seconds) && isinf(variants[3].seconds));
    CHECK(best == (variants[2].seconds < variants[0].seconds ? 2 : 0));
    CHECK(*(int32_t *)download_buffer(y) == 5);
    const int32_t answer = best == 2 ? 6 : 300000;
    CHECK(answer_of(context, program) == answer);
    REFUSED(spg_program_tune(program, "put", &arg, 1, variants + 1, 1, &best), SPG_ERROR_COMPILE,
            "no variant runs");
    variants[0].constants = "STEP=9; TURNS";
    REFUSED(spg_program_tune(program, "put", &arg, 1, variants, 1, &best),
            SPG_ERROR_INVALID_ARGUMENT, "\"TURNS\" is not NAME=TEXT");
    CHECK(answer_of(context, program) == answer);
}

static void kernels_print(spg_context *context)
{
    if (ON_WINDOWS)
        skip("the driver prints through a C library of its own, which dup2 does not redirect");
    spg_program *const program =
        make_program(context, (type_pair){SPG_F32, SPG_I64},
                     "SPG_FUNCTION void say(spg_index i, float x) { if (spg_global_id() == 0)\n"
                     "printf(\"at %\" SPG_PRI_INDEX \": %.2f\\n\", i, x); }");
    const char *const path = scratch_path("printed");
    FILE *const file = open_file(path, "wb");
    CHECK(file);
    fflush(stdout);
    const int saved = dup(STDOUT_FILENO);
    dup2(fileno(file), STDOUT_FILENO);
    const spg_status launched =
        LAUNCH(program, "say", 1, spg_arg_index(5000000000), spg_arg_f32(1.5F));
    const spg_status finished = spg_context_finish(context);
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    close(saved);
    fclose(file);
    OK(launched);
    OK(finished);
    CHECK(strcmp(read_file(path), "at 5000000000: 1.50\n") == 0);
}

static void the_log_holds_the_compilers_warnings(spg_context *context)
{
    const char *const source = "SPG_FUNCTION spg_real twice(spg_real a)\n"
                               "{ if (a > 0) return 2 * a; %s }\n"
                               "SPG_FUNCTION void step(spg_vector_inout x)\n"
                               "{ SPG_AT(x, 0) = twice(SPG_AT(x, 0)); }\n";
    const spg_arg x = spg_inout_vector(make_vector(context, SPG_F32, 1, NULL));
    char log[4096];
    if (strstr(device_of(context).name, "llvmpipe"))
        skip("Mesa keeps no log of a program that compiles");
    /* By the second time, every cache has the variant. */
    for (int time = 0; time < 2; time++) {
        OK(spg_program_get_log(make_program(context, small_types, format_text(source, "")), "step",
                               &x, 1, NULL, log, sizeof log));
        note("%s", log);
        CHECK(strstr(log, "warning") && strstr(log, "test.cl:2"));
    }
    spg_program *const sound = make_program(context, small_types, format_text(source, "return 0;"));
    OK(spg_program_get_log(sound, "step", &x, 1, NULL, log, sizeof log));
    note("%s", log);
    CHECK(!strstr(log, "test.cl"));
    REFUSED(spg_program_get_log(sound, "leap", &x, 1, NULL, log, sizeof log), SPG_ERROR_COMPILE,
            "leap");
}

const test_case test_cases[] = {
    CASE(complex_product, 0),
    CASE(real_constants_are_exact, 0),
    CASE(constants_take_any_name, 0),
    CASE(redefining_gives_another_cached_variant, 0),
    CASE(files_and_includes_form_one_program, 0),
    CASE(compile_errors_name_the_file_and_line, 0),
    CASE(the_log_holds_the_compilers_warnings, 0),
    CASE(wrong_arguments_are_errors, 0),
    CASE(read_only_views_cannot_be_written, 0),
    CASE(structs_pass_by_value_and_in_buffers, 0),
    CASE(stages_are_picked_at_run_time, 0),
    CASE(kernels_describe_themselves, 0),
    CASE(tuning_keeps_the_variant_that_it_timed_as_fastest, 0),
    CASE(kernels_print, 0),
    {0},
};

/* A pipeline whose stages come from two files and are chosen by numbers in a buffer: what function
 * pointers would do, if they existed in OpenCL and crossed modules in CUDA.
 *   cc stages.c $(pkg-config --cflags --libs sparsegpu) -lm */
#include "example.h"

#include <string.h>

typedef struct settings {
    float gain, offset;
} settings;

static const char *const shared = "#pragma once\n"
                                  "typedef struct settings { float gain, offset; } settings;\n";

static const char *const pipeline =
    "#include \"settings.h\"\n"
    "#include \"apply.h\"\n"
    "SPG_FUNCTION void run(spg_report report, SPG_GLOBAL const spg_i32 *steps, spg_i32 count,\n"
    "                      settings with, spg_vector_inout x)\n"
    "{\n"
    "    const spg_i64 i = spg_global_id();\n"
    "    for (spg_i32 s = 0; s < count && i < spg_length(x); s++)\n"
    "        SPG_AT(x, i) = apply(report, steps[s], SPG_AT(x, i), with);\n"
    "}\n";

static const char *const linear =
    "#include \"settings.h\"\n"
    "SPG_FUNCTION float amplify(float x, settings with) { return with.gain * x; }\n"
    "SPG_FUNCTION float shift(float x, settings with) { return x + with.offset; }\n";

static const char *const nonlinear =
    "#include \"settings.h\"\n"
    "SPG_FUNCTION float rectify(float x, settings with) { return x > 0 ? x : 0; }\n";

int main(void)
{
    spg_context *context;
    spg_program *program;
    const char *const stages[] = {"amplify", "shift", "rectify"};
    CHECK(spg_context_create(NULL, NULL, &context));
    CHECK(spg_program_create(context, SPG_F32, SPG_I32, &program));
    CHECK(spg_program_add_include(program, "settings.h", shared));
    CHECK(spg_program_add_source(program, "pipeline.cl", pipeline));
    CHECK(spg_program_add_source(program, "linear.cl", linear));
    CHECK(spg_program_add_source(program, "nonlinear.cl", nonlinear));
    CHECK(spg_program_add_dispatcher(program, "float apply(float x, settings with)", stages, 3));

    const settings with = {.gain = 2, .offset = -3};
    const int32_t order[] = {0, 1, 2, 0};
    float samples[] = {1, 2, 3};
    spg_buffer *steps;
    spg_vector *x;
    CHECK(spg_buffer_create(context, SPG_I32, 4, order, &steps));
    CHECK(spg_vector_create(context, SPG_F32, 3, samples, &x));
    const spg_arg args[] = {spg_arg_report(), spg_in_buffer(steps), spg_arg_i32(4),
                            spg_arg_struct("settings", sizeof with, &with), spg_inout_vector(x)};
    CHECK(spg_launch(program, "run", 3, args, 5, NULL));
    CHECK(spg_dense_download(x, samples));
    print_device(context);
    printf("results   %g %g %g, expected 0 2 6\n", samples[0], samples[1], samples[2]);

    const int32_t stray = 7; /* no such stage: an error, not a crash */
    CHECK(spg_buffer_upload(steps, 1, 1, &stray));
    CHECK(spg_launch(program, "run", 3, args, 5, NULL));
    const int reported = spg_context_finish(context) == SPG_ERROR_OUT_OF_RANGE &&
                         strstr(spg_last_error(), "stage 7");
    printf("reported  %s\n", spg_last_error());

    spg_program_destroy(program), spg_buffer_destroy(steps), spg_vector_destroy(x);
    spg_context_destroy(context);
    return reported && samples[0] == 0 && samples[1] == 2 && samples[2] == 6 ? 0 : 1;
}

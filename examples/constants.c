/* Bakes a number that is known only at run time into a kernel, and shows what that saves.
 *   cc constants.c $(pkg-config --cflags --libs sparsegpu) -lm && ./a.out [WIDTH] */
#include "example.h"

/* A weighted mean that wraps around within blocks. WIDTH is the parameter, or a constant. */
static const char *const source =
    "SPG_FUNCTION void smooth(spg_i32 width, spg_vector_in x, spg_vector_inout y)\n"
    "{\n"
    "    const spg_i32 i = (spg_i32)spg_global_id();\n"
    "    if (i >= spg_length(y))\n"
    "        return;\n"
    "    const spg_i32 first = i - i % WIDTH;\n"
    "    spg_real sum = 0;\n"
    "    for (spg_i32 k = 0; k < WIDTH; k++)\n"
    "        sum += SPG_AT(x, first + (i + k) % WIDTH) * (k + 1);\n"
    "    SPG_AT(y, i) = sum * SCALE;\n"
    "}\n";

/* Prints what the kernel costs with these constants; true if its result is right. */
static int measure(spg_program *program, const char *constants, const spg_arg *args, spg_vector *y,
                   int64_t length)
{
    spg_variant variant = {.constants = constants, .count = length};
    spg_kernel_info info;
    int32_t best;
    CHECK(spg_program_tune(program, "smooth", args, 3, &variant, 1, &best));
    CHECK(spg_program_get_kernel_info(program, "smooth", args, 3, NULL, &info, sizeof info));
    printf("%-12s %8.1f us, %lld private bytes, ", constants, 1e6 * variant.seconds,
           (long long)info.private_bytes);
    if (info.registers < 0)
        printf("registers unknown\n");
    else
        printf("%d registers\n", (int)info.registers);

    double norm; /* the weights add up to 1, so y is 3 throughout, as x is */
    CHECK(spg_fill(spg_scalar_real(0), y));
    CHECK(spg_launch(program, "smooth", length, args, 3, NULL));
    CHECK(spg_nrm2(y, &norm));
    return fabs(norm / sqrt((double)length) - 3) < 1e-3;
}

int main(int argc, char **argv)
{
    const int32_t width = argc > 1 ? (int32_t)strtol(argv[1], NULL, 10) : 12;
    if (width < 1 || width > 100) {
        fprintf(stderr, "the width is from 1 to 100\n");
        return 2;
    }
    spg_context *context;
    spg_program *program;
    spg_vector *x, *y;
    CHECK(spg_context_create(NULL, NULL, &context));
    const int64_t length = (device_of(context).kind == SPG_DEVICE_GPU ? 1000000L : 20000L) * width;
    CHECK(spg_vector_create(context, SPG_F32, length, NULL, &x));
    CHECK(spg_vector_create(context, SPG_F32, length, NULL, &y));
    CHECK(spg_fill(spg_scalar_real(3), x));
    CHECK(spg_program_create(context, SPG_F32, SPG_I32, &program));
    CHECK(spg_program_add_source(program, "smooth.cl", source));
    CHECK(spg_program_define_real(program, "SCALE", 2.0 / (width * (width + 1))));

    char baked[32];
    snprintf(baked, sizeof baked, "WIDTH=%d", (int)width);
    const spg_arg args[] = {spg_arg_i32(width), spg_in_vector(x), spg_inout_vector(y)};
    print_device(context);
    const int right =
        measure(program, "WIDTH=width", args, y, length) + measure(program, baked, args, y, length);

    spg_program_destroy(program), spg_vector_destroy(x), spg_vector_destroy(y);
    spg_context_destroy(context);
    return right == 2 ? 0 : 1;
}

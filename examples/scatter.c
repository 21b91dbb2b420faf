#include <sparsegpu.h>
#include <stdio.h>

/* y += SCALE * transpose(A) * x, with SCALE baked in at run time */
static const char *const source =
    "SPG_FUNCTION void scatter(spg_csr_in A, spg_vector_in x, spg_vector_inout y) {\n"
    "    SPG_FOR_NONZEROS(A, i, j, k)\n"
    "        spg_atomic_add(&SPG_AT(y, j), SCALE * spg_entry(A, k) * SPG_AT(x, i));\n"
    "}\n";

static int fail(void) { return fprintf(stderr, "%s\n", spg_last_error()), 1; }

int main(void)
{
    const int32_t starts[] = {0, 2, 3}, cols[] = {0, 1, 1};
    const float values[] = {2, 4, 6}, ones[] = {1, 1};
    float result[2];
    spg_context *context;
    spg_matrix *A;
    spg_vector *x, *y;
    spg_program *program;
    if (spg_context_create(NULL, NULL, &context) ||
        spg_matrix_from_csr(context, SPG_F32, SPG_I32, 0, 2, 2, 3, starts, cols, values, &A) ||
        spg_vector_create(context, SPG_F32, 2, ones, &x) ||
        spg_vector_create(context, SPG_F32, 2, NULL, &y) ||
        spg_program_create(context, SPG_F32, SPG_I32, &program) ||
        spg_program_add_source(program, "scatter.cl", source) ||
        spg_program_define_real(program, "SCALE", 0.5))
        return fail();

    const spg_arg args[] = {spg_in_matrix(A), spg_in_vector(x), spg_inout_vector(y)};
    if (spg_launch(program, "scatter", 3, args, 3, NULL) || spg_dense_download(y, result))
        return fail();
    printf("%g %g\n", result[0], result[1]);

    spg_program_destroy(program), spg_vector_destroy(x), spg_vector_destroy(y);
    spg_matrix_destroy(A), spg_context_destroy(context);
    return result[0] == 1 && result[1] == 5 ? 0 : 1;
}

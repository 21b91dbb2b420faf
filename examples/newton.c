/* Newton's method for the Bratu problem −Δu = λ·eᵘ on the unit square. Each step assembles in a
 * kernel, refactors, solves and updates in a kernel; no matrix or vector leaves the device.
 * cc newton.c $(pkg-config --cflags --libs sparsegpu) -lm && ./a.out */
#include "example.h"

enum { SIDE = 40, N = SIDE * SIDE, MOST_STEPS = 10 };

static const char *const source =
    "SPG_FUNCTION void assemble(spg_vector_in u, spg_csr_inout J, spg_vector_inout f)\n"
    "{\n"
    "    const spg_i64 i = spg_global_id();\n"
    "    if (i >= spg_rows(J))\n"
    "        return;\n"
    "    const spg_real heat = LAMBDA_H2 * exp(SPG_AT(u, i));\n"
    "    spg_real sum = -heat;\n"
    "    SPG_FOR_ROW(J, i, k) {\n"
    "        const spg_index j = spg_col(J, k);\n"
    "        sum += (j == i ? 4 : -1) * SPG_AT(u, j);\n"
    "        spg_entry(J, k) = j == i ? 4 - heat : -1;\n"
    "    }\n"
    "    SPG_AT(f, i) = sum;\n"
    "}\n"
    "SPG_FUNCTION void update(spg_vector_in step, spg_vector_inout u)\n"
    "{\n"
    "    if (spg_global_id() < spg_length(u))\n"
    "        SPG_AT(u, spg_global_id()) -= SPG_AT(step, spg_global_id());\n"
    "}\n";

/* The 5-point pattern. Its values are zeros until a kernel writes them. */
static spg_matrix *grid_pattern(spg_context *context, spg_type type)
{
    static int32_t starts[N + 1], cols[5 * N];
    static double zeros[5 * N];
    for (int32_t i = 0, nnz = 0; i < N; starts[++i] = nnz) {
        const int32_t near[] = {i - SIDE, i % SIDE > 0 ? i - 1 : -1, i,
                                i % SIDE < SIDE - 1 ? i + 1 : -1, i + SIDE};
        for (int32_t k = 0; k < 5; k++)
            if (near[k] >= 0 && near[k] < N)
                cols[nnz++] = near[k];
    }
    spg_matrix *J;
    CHECK(spg_matrix_from_csr(context, type, SPG_I32, 0, N, N, starts[N], starts, cols, zeros, &J));
    return J;
}

int main(void)
{
    spg_context *context;
    spg_program *program;
    spg_vector *u, *f, *step;
    CHECK(spg_context_create(NULL, NULL, &context));
    print_device(context);
    const spg_type type = widest_real(context);
    spg_matrix *const J = grid_pattern(context, type);
    CHECK(spg_vector_create(context, type, N, NULL, &u));
    CHECK(spg_vector_create(context, type, N, NULL, &f));
    CHECK(spg_vector_create(context, type, N, NULL, &step));
    CHECK(spg_program_create(context, type, SPG_I32, &program));
    CHECK(spg_program_add_source(program, "bratu.cl", source));
    CHECK(spg_program_define_real(program, "LAMBDA_H2", 6.0 / ((SIDE + 1) * (SIDE + 1))));
    const spg_arg assemble[] = {spg_in_vector(u), spg_inout_matrix(J), spg_inout_vector(f)};
    const spg_arg update[] = {spg_in_vector(step), spg_inout_vector(u)};

    CHECK(spg_launch(program, "assemble", N, assemble, 3, NULL));
    spg_factor *factor;
    CHECK(spg_factor_create(J, SPG_FACTOR_CHOLESKY, NULL, &factor)); /* the only analysis */

    const double tolerance = type == SPG_F64 ? 1e-12 : 1e-4;
    spg_context_info before, after;
    double norm = INFINITY;
    CHECK(spg_context_get_info(context, &before, sizeof before));
    for (int32_t i = 1; i <= MOST_STEPS && norm > tolerance; i++) {
        CHECK(spg_factor_refactor(factor, J));
        CHECK(spg_factor_solve(factor, SPG_OP_NONE, f, step));
        CHECK(spg_launch(program, "update", N, update, 2, NULL));
        CHECK(spg_launch(program, "assemble", N, assemble, 3, NULL));
        CHECK(spg_nrm2(f, &norm));
        printf("step %d    residual %.2e\n", (int)i, norm);
    }
    CHECK(spg_context_get_info(context, &after, sizeof after));
    const int64_t moved = after.bytes_downloaded - before.bytes_downloaded + after.bytes_uploaded -
                          before.bytes_uploaded;
    printf("moved     %lld bytes between host and device in the loop\n", (long long)moved);

    spg_factor_destroy(factor), spg_program_destroy(program), spg_matrix_destroy(J);
    spg_vector_destroy(u), spg_vector_destroy(f), spg_vector_destroy(step);
    spg_context_destroy(context);
    return norm <= tolerance && moved < N ? 0 : 1;
}

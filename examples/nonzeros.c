/* Loops over a matrix's nonzeros in kernels of its own: scales it to a unit diagonal, then
 * multiplies by it with a team to each row.
 *   cc nonzeros.c $(pkg-config --cflags --libs sparsegpu) -lm */
#include "example.h"

static const char *const source =
    "SPG_FUNCTION void normalise(spg_csr_in A, spg_csr_inout B)\n"
    "{\n"
    "    SPG_FOR_NONZEROS(A, i, j, k)\n"
    "        spg_entry(B, k) = spg_entry(A, k) / sqrt(spg_get(A, i, i) * spg_get(A, j, j));\n"
    "}\n"
    "\n"
    "SPG_FUNCTION void multiply(spg_team team, spg_csr_in B, spg_vector_in x, spg_vector_inout y)\n"
    "{\n"
    "    const spg_i64 i = spg_team_id();\n"
    "    const spg_line row = spg_row_line_if(B, i, i < spg_rows(B));\n"
    "    const spg_value sum = spg_team_line_dot(team, row, x);\n"
    "    if (i < spg_rows(B) && spg_team_lane() == 0)\n"
    "        SPG_AT(y, i) = sum;\n"
    "}\n";

int main(void)
{
    spg_context *context;
    spg_matrix *A, *B;
    spg_matrix_info info;
    spg_vector *x, *y;
    CHECK(spg_context_create(NULL, NULL, &context));
    const spg_type type = widest_real(context);
    CHECK(heat_flow(context, type, &A));
    CHECK(spg_matrix_get_info(A, &info, sizeof info));
    CHECK(spg_matrix_with_values(A, NULL, &B));
    CHECK(spg_vector_create(context, type, info.rows, NULL, &x));
    CHECK(spg_vector_create(context, type, info.rows, NULL, &y));
    CHECK(spg_fill(spg_scalar_real(1), x));

    spg_program *program;
    const spg_arg matrices[] = {spg_in_matrix(A), spg_inout_matrix(B)};
    const spg_arg product[] = {spg_arg_team(), spg_in_matrix(B), spg_in_vector(x),
                               spg_inout_vector(y)};
    CHECK(spg_program_create(context, type, SPG_I32, &program));
    CHECK(spg_program_add_source(program, "nonzeros.cl", source));
    CHECK(spg_launch(program, "normalise", info.nnz, matrices, 2, NULL));
    CHECK(spg_launch(program, "multiply", info.rows, product, 4, NULL));

    double size, error; /* the diagonal of A is 4.01 throughout, so B is A / 4.01 */
    CHECK(spg_nrm2(y, &size));
    CHECK(spg_spmv(SPG_OP_NONE, spg_scalar_real(-1 / 4.01), A, x, spg_scalar_real(1), y));
    CHECK(spg_nrm2(y, &error));
    print_device(context);
    printf("scaled    %lld nonzeros\nerror     %.1e\n", (long long)info.nnz, error / size);

    spg_program_destroy(program), spg_matrix_destroy(A), spg_matrix_destroy(B);
    spg_vector_destroy(x), spg_vector_destroy(y), spg_context_destroy(context);
    return error / size < (type == SPG_F64 ? 1e-12 : 1e-4) ? 0 : 1;
}

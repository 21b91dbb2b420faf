/* Assembles the stiffness matrix of linear triangles on the unit square, on the device, and then
 * again into the same pattern for another conductivity.
 *   cc assemble.c $(pkg-config --cflags --libs sparsegpu) -lm */
#include "example.h"

enum { CELLS = 64, NODES = (CELLS + 1) * (CELLS + 1), TRIANGLES = 2 * CELLS * CELLS };

static const char *const source =
    "SPG_FUNCTION spg_real x_of(spg_i64 node) { return (spg_real)(node % (CELLS + 1)) / CELLS; }\n"
    "SPG_FUNCTION spg_real y_of(spg_i64 node) { return (spg_real)(node / (CELLS + 1)) / CELLS; }\n"
    "\n"
    "SPG_FUNCTION void triangle(spg_builder_inout K, spg_real conductivity)\n"
    "{\n"
    "    const spg_i64 t = spg_global_id();\n"
    "    if (t >= 2 * CELLS * CELLS)\n"
    "        return;\n"
    "    const spg_i64 corner = t / 2 + t / 2 / CELLS;\n"
    "    const spg_i64 node[3] = {corner, corner + (t % 2 ? 1 : CELLS + 1), corner + CELLS + 2};\n"
    "    spg_real dx[3], dy[3]; /* the edge that faces each node */\n"
    "    for (int a = 0; a < 3; a++) {\n"
    "        dx[a] = x_of(node[(a + 1) % 3]) - x_of(node[(a + 2) % 3]);\n"
    "        dy[a] = y_of(node[(a + 1) % 3]) - y_of(node[(a + 2) % 3]);\n"
    "    }\n"
    "    const spg_real weight = conductivity / (2 * fabs(dx[0] * dy[1] - dx[1] * dy[0]));\n"
    "    for (int a = 0; a < 3; a++)\n"
    "        for (int b = 0; b < 3; b++)\n"
    "            spg_append(K, node[a], node[b], weight * (dx[a] * dx[b] + dy[a] * dy[b]));\n"
    "}\n"
    "\n"
    "SPG_FUNCTION void ramp(spg_vector_inout u)\n"
    "{\n"
    "    const spg_i64 node = spg_global_id();\n"
    "    if (node < spg_length(u))\n"
    "        SPG_AT(u, node) = x_of(node) + 2 * y_of(node);\n"
    "}\n";

static void add_triangles(spg_program *program, spg_builder *builder, double conductivity)
{
    const spg_arg args[] = {spg_inout_builder(builder), spg_arg_real(conductivity)};
    CHECK(spg_launch(program, "triangle", TRIANGLES, args, 2, NULL));
}

/* uᵀ·K·u for u = x + 2y, which is 5 times the conductivity. */
static double energy_of(spg_context *context, spg_program *program, const spg_matrix *K)
{
    spg_vector *u, *force;
    spg_scalar energy;
    CHECK(spg_vector_create(context, widest_real(context), NODES, NULL, &u));
    CHECK(spg_vector_create(context, widest_real(context), NODES, NULL, &force));
    const spg_arg arg = spg_inout_vector(u);
    CHECK(spg_launch(program, "ramp", NODES, &arg, 1, NULL));
    CHECK(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), K, u, spg_scalar_real(0), force));
    CHECK(spg_dot(SPG_OP_NONE, u, force, &energy));
    spg_vector_destroy(u), spg_vector_destroy(force);
    return energy.real;
}

int main(void)
{
    spg_context *context;
    spg_program *program;
    spg_builder *builder;
    CHECK(spg_context_create(NULL, NULL, &context));
    CHECK(spg_program_create(context, widest_real(context), SPG_I32, &program));
    CHECK(spg_program_add_source(program, "assemble.cl", source));
    CHECK(spg_program_define_integer(program, "CELLS", CELLS));

    /* With no capacity, a first launch only counts. */
    spg_builder_info needed;
    CHECK(spg_builder_create(context, widest_real(context), SPG_I32, NODES, NODES, 0, &builder));
    add_triangles(program, builder, 1);
    CHECK(spg_builder_get_info(builder, &needed, sizeof needed));

    spg_matrix *K;
    spg_matrix_info info;
    CHECK(spg_builder_reset(builder, needed.count));
    add_triangles(program, builder, 1);
    CHECK(spg_builder_finish(builder, SPG_CSR, &K));
    CHECK(spg_matrix_get_info(K, &info, sizeof info));
    const double first = energy_of(context, program, K);

    CHECK(spg_builder_reset(builder, needed.count));
    add_triangles(program, builder, 3);
    CHECK(spg_builder_finish_into(builder, K));
    const double second = energy_of(context, program, K);

    print_device(context);
    printf("triplets  %lld, summed into %lld entries\n", (long long)needed.count,
           (long long)info.nnz);
    printf("energy    %.6f and %.6f, expected 5 and 15\n", first, second);
    spg_matrix_destroy(K), spg_builder_destroy(builder), spg_program_destroy(program);
    spg_context_destroy(context);
    return fabs(first - 5) < 1e-4 && fabs(second - 15) < 1e-4 ? 0 : 1;
}

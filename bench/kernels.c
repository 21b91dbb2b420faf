/* What users' kernels pay for the library: views, launches, the disk cache, and assembly.
 * Its tables, for --parts, are views, launch and assembly. */
#include "kernels.h"

#include <math.h>
#include <stdlib.h>

/* The same product twice, with a team to each row: on views, and on pointers. */
static const char source[] =
    "SPG_FUNCTION void on_views(spg_team team, spg_csr_in A, spg_vector_in x, spg_vector_inout y)\n"
    "{\n"
    "    const spg_i64 i = spg_team_id();\n"
    "    const spg_line row = spg_row_line_if(A, i, i < spg_rows(A));\n"
    "    const spg_value sum = spg_team_line_dot(team, row, x);\n"
    "    if (i < spg_rows(A) && spg_team_lane() == 0)\n"
    "        SPG_AT(y, i) = sum;\n"
    "}\n"
    "SPG_FUNCTION void on_pointers(spg_team team, SPG_GLOBAL const int *starts,\n"
    "    SPG_GLOBAL const int *cols, SPG_GLOBAL const spg_real *values, int rows,\n"
    "    SPG_GLOBAL const spg_real *x, SPG_GLOBAL spg_real *y)\n"
    "{\n"
    "    const spg_i64 i = spg_team_id();\n"
    "    spg_real sum = 0;\n"
    "    if (i < rows)\n"
    "        for (int k = starts[i] + spg_team_lane(), end = starts[i + 1]; k < end;\n"
    "             k += SPG_TEAM_WIDTH)\n"
    "            sum += values[k] * x[cols[k]];\n"
    "    sum = spg_team_sum(team, sum);\n"
    "    if (i < rows && spg_team_lane() == 0)\n"
    "        y[i] = sum;\n"
    "}\n"
    "SPG_FUNCTION void nothing(spg_csr_in A, spg_vector_in x, spg_vector_inout y) {}\n";

typedef struct product {
    spg_context *context;
    spg_type type;
    spg_program *program;
    spg_matrix *A;
    spg_vector *x, *y;
    spg_buffer *arrays[5]; /* of A, x and y */
    int32_t rows;
    spg_launch_options options;
} product;

static spg_program *new_program(const product *p)
{
    spg_program *program;
    CHECK(spg_program_create(p->context, p->type, SPG_I32, &program));
    CHECK(spg_program_add_source(program, "product.cl", source));
    return program;
}

static product open_product(spg_context *context, const host_csr *A, const double *x)
{
    product p = {context, device_of(context).has_f64 ? SPG_F64 : SPG_F32, .rows = A->rows};
    p.program = new_program(&p);
    p.A = upload_csr(context, A, p.type);
    p.x = upload_vector(context, x, A->cols, p.type);
    CHECK(spg_vector_create(context, p.type, A->rows, NULL, &p.y));
    CHECK(spg_matrix_get_buffers(p.A, &p.arrays[0], &p.arrays[1], &p.arrays[2]));
    CHECK(spg_dense_get_buffer(p.x, &p.arrays[3]));
    CHECK(spg_dense_get_buffer(p.y, &p.arrays[4]));
    CHECK(spg_launch_options_init(&p.options, sizeof p.options));
    return p;
}

static void close_product(product *p)
{
    for (int32_t i = 0; i < COUNT(p->arrays); i++)
        spg_buffer_destroy(p->arrays[i]);
    spg_program_destroy(p->program), spg_matrix_destroy(p->A);
    spg_vector_destroy(p->x), spg_vector_destroy(p->y);
}

static void on_views(void *user)
{
    const product *const p = user;
    const spg_arg args[] = {spg_arg_team(), spg_in_matrix(p->A), spg_in_vector(p->x),
                            spg_inout_vector(p->y)};
    CHECK(spg_launch(p->program, "on_views", p->rows, args, COUNT(args), &p->options));
}

static void on_pointers(void *user)
{
    const product *const p = user;
    const spg_arg args[] = {spg_arg_team(),
                            spg_in_buffer(p->arrays[0]),
                            spg_in_buffer(p->arrays[1]),
                            spg_in_buffer(p->arrays[2]),
                            spg_arg_i32(p->rows),
                            spg_in_buffer(p->arrays[3]),
                            spg_inout_buffer(p->arrays[4])};
    CHECK(spg_launch(p->program, "on_pointers", p->rows, args, COUNT(args), &p->options));
}

static double time_product(product *p, void (*multiply)(void *), const double *expected)
{
    CHECK(spg_fill(spg_scalar_real(NAN), p->y));
    multiply(p);
    double *const y = download_values(p->y);
    check_result("the product", y, expected, p->rows, p->type);
    free(y);
    return time_on_device(p->context, multiply, p);
}

static void compare_views(const char *name)
{
    host_csr A = suite_matrix(name, bench.scale);
    double *const x = random_values(A.cols, 1);
    double *const expected = allocate(A.rows, sizeof(double));
    host_multiply(&A, x, expected);
    for (int32_t c = 0; c < bench.context_count; c++) {
        const spg_device_info device = device_of(bench.contexts[c]);
        product p = open_product(bench.contexts[c], &A, x);
        for (int32_t width = 1; width <= (device.kind == SPG_DEVICE_CPU ? 1 : 8); width *= 8) {
            p.options.team_width = width;
            const double pointers = time_product(&p, on_pointers, expected);
            const double views = time_product(&p, on_views, expected);
            table_text(name), table_text(device.id), table_number(width);
            table_number(1e6 * pointers), table_number(1e6 * views), table_number(views / pointers);
        }
        close_product(&p);
    }
    free_csr(&A), free(x), free(expected);
}

static void launch_nothing(void *user)
{
    const product *const p = user;
    const spg_arg args[] = {spg_in_matrix(p->A), spg_in_vector(p->x), spg_inout_vector(p->y)};
    CHECK(spg_launch(p->program, "nothing", 1, args, COUNT(args), &p->options));
}

enum { ROUNDS = 101, BURST = 100 };

/* Short bursts into an empty queue, so that no call waits for room in it. */
static double time_burst(spg_context *context, void (*launch)(void *), void *user)
{
    CHECK(spg_context_finish(context));
    const double start = seconds_now();
    for (int32_t i = 0; i < BURST; i++)
        launch(user);
    return (seconds_now() - start) / BURST;
}

/* From no program to the end of its first launch; a NaN if it did not come from the disk cache. */
static double time_from_disk(product p)
{
    double times[21];
    spg_context_info before, after;
    on_views(&p);
    CHECK(spg_context_get_info(p.context, &before, sizeof before));
    for (int32_t i = 0; i < COUNT(times); i++) {
        const double start = seconds_now();
        p.program = new_program(&p);
        on_views(&p);
        CHECK(spg_context_finish(p.context));
        times[i] = seconds_now() - start;
        spg_program_destroy(p.program);
    }
    CHECK(spg_context_get_info(p.context, &after, sizeof after));
    return after.kernels_compiled == before.kernels_compiled ? median(times, COUNT(times)) : NAN;
}

static void compare_launches(spg_context *context)
{
    const host_csr A = {1, 1, 1, (int32_t[]){0, 1}, (int32_t[]){0}, (double[]){2}};
    product p = open_product(context, &A, A.values);
    raw_kernel *const raw = raw_open(context, p.arrays[4]);
    p.options.group_size = 32;
    double times[2][ROUNDS];
    for (int32_t i = 0; i < ROUNDS; i++) {
        times[0][i] = time_burst(context, raw_launch, raw);
        times[1][i] = time_burst(context, launch_nothing, &p);
    }
    const double bare = 1e6 * median(times[0], ROUNDS);
    const double ours = 1e6 * median(times[1], ROUNDS);
    const spg_device_info device = device_of(context);
    table_text(device.id), table_number(bare), table_number(ours), table_number(ours - bare);
    table_number(1e3 * time_from_disk(p));
    raw_close(raw);
    close_product(&p);
}

int main(int argc, char **argv)
{
    bench_start(argc, argv);
    if (wants_part("views")) {
        static const char *const names[] = {"grid2d", "mesh"};
        static const char *const columns[] = {"matrix",      "device",   "team",
                                              "pointers µs", "views µs", "× pointers"};
        table_begin("SpMV in a user's kernel", columns, COUNT(columns));
        for (int32_t i = 0; i < COUNT(names); i++)
            if (wants_case(names[i]))
                compare_views(names[i]);
        table_end();
    }
    if (wants_part("launch")) {
        static const char *const columns[] = {"device", "raw µs", "spg_launch µs", "added µs",
                                              "ready from disk ms"};
        table_begin("Launches", columns, COUNT(columns));
        for (int32_t c = 0; c < bench.context_count; c++)
            compare_launches(bench.contexts[c]);
        table_end();
    }
    if (wants_part("assembly"))
        bench_assembly();
    bench_end();
    return 0;
}

/* Many stiff systems of ODEs, integrated from start to end in one launch. A group takes one system,
 * keeps it in local memory, and refactors and solves there at each step of Newton's method.
 *
 * Each is Fisher's equation u' = u_xx + k·u·(1 - u) on a grid, with a rate k of its own. Its
 * travelling wave (Ablowitz and Zeppetella, 1979) gives the start, the boundary and the check.
 * A step of BDF2 solves  u - (2/3)·dt·f(u) = (4·u_now - u_before) / 3.
 *   cc solve_in_kernel.c $(pkg-config --cflags --libs sparsegpu) -lm */
#include "example.h"

enum { N = 100, ENTRIES = 3 * N - 2, STEPS = 100, VECTORS = 5 };

#define END_TIME 0.1
#define LEAST_RATE 10.0
#define RATE_RANGE 40.0

static const char *const source =
    "#define SPG_VALUES_MEMORY SPG_LOCAL\n"
    "#include <sparsegpu/batch.h>\n"
    "\n"
    "SPG_FUNCTION spg_real wave(spg_real k, spg_i32 i, spg_i32 step)\n"
    "{\n"
    "    const spg_real root = 1 + exp(sqrt(k / 6) * (i + 1) / (N + 1) - 5 * k * step * DT / 6);\n"
    "    return 1 / (root * root);\n"
    "}\n"
    "\n"
    "/* The residual r of a step, and its Jacobian J in the order of the pattern's entries. */\n"
    "SPG_FUNCTION void linearise(spg_real k, spg_i32 step, SPG_LOCAL const spg_real *u,\n"
    "                            SPG_LOCAL const spg_real *known, SPG_LOCAL spg_real *r,\n"
    "                            SPG_LOCAL spg_real *J)\n"
    "{\n"
    "    const spg_real h = 2 * DT / 3, diffusion = h * (N + 1) * (N + 1);\n"
    "    SPG_GROUP_FOR (i, N) {\n"
    "        const spg_real left = i > 0 ? u[i - 1] : wave(k, -1, step);\n"
    "        const spg_real right = i < N - 1 ? u[i + 1] : wave(k, N, step);\n"
    "        r[i] = u[i] - known[i] - diffusion * ((left - u[i]) + (right - u[i])) -\n"
    "               h * k * u[i] * (1 - u[i]);\n"
    "        J[3 * i] = 1 + 2 * diffusion - h * k * (1 - 2 * u[i]);\n"
    "        if (i > 0)\n"
    "            J[3 * i - 2] = J[3 * i - 1] = -diffusion;\n"
    "    }\n"
    "}\n"
    "\n"
    "SPG_FUNCTION void integrate(spg_team team, spg_batch_in S, SPG_LOCAL spg_real *u,\n"
    "                            SPG_GLOBAL float *ends, SPG_GLOBAL spg_i32 *statuses)\n"
    "{\n"
    "    SPG_LOCAL spg_real *const before = u + N, *const known = u + 2 * N, *const r = u + 3 * "
    "N;\n"
    "    SPG_LOCAL spg_real *const du = u + 4 * N, *const J = u + 5 * N;\n"
    "    SPG_LOCAL spg_real *const factor = J + spg_nnz(S);\n"
    "    const spg_real k = LEAST_RATE + RATE_RANGE * spg_group_id() / spg_group_count();\n"
    "    spg_i32 status = SPG_OK;\n"
    "    SPG_GROUP_FOR (i, N) {\n"
    "        before[i] = wave(k, i, -1);\n"
    "        u[i] = wave(k, i, 0);\n"
    "    }\n"
    "    for (spg_i32 step = 1; step <= STEPS && status == SPG_OK; step++) {\n"
    "        SPG_GROUP_FOR (i, N) {\n"
    "            known[i] = (4 * u[i] - before[i]) / 3;\n"
    "            before[i] = u[i];\n"
    "        }\n"
    "        status = SPG_ERROR_NOT_CONVERGED;\n"
    "        for (spg_i32 tries = 0; tries < 10 && status == SPG_ERROR_NOT_CONVERGED; tries++) {\n"
    "            spg_barrier();\n"
    "            linearise(k, step, u, known, r, J);\n"
    "            status = spg_group_refactor(team, S, J, factor);\n"
    "            spg_group_factor_solve(team, S, factor, r, du);\n"
    "            spg_real squares = 0;\n"
    "            SPG_GROUP_FOR (i, N) {\n"
    "                u[i] -= du[i];\n"
    "                squares += du[i] * du[i];\n"
    "            }\n"
    "            squares = spg_group_sum_real(team, squares);\n"
    "            if (status == SPG_OK && !(squares <= SPG_EPSILON))\n"
    "                status = SPG_ERROR_NOT_CONVERGED;\n"
    "        }\n"
    "    }\n"
    "    SPG_GROUP_FOR (i, N)\n"
    "        ends[spg_group_id() * N + i] = (float)u[i];\n"
    "    if (spg_local_id() == 0)\n"
    "        statuses[spg_group_id()] = status;\n"
    "}\n";

/* The Jacobian's diagonal dominates, so the analysis needs only its pattern. */
static spg_batch *analyse_jacobian(spg_context *context)
{
    int32_t starts[N + 1] = {0};
    int32_t cols[ENTRIES];
    const float unused[ENTRIES] = {0};
    for (int32_t i = 0, k = 0; i < N; starts[++i] = k)
        for (int32_t j = i > 0 ? i - 1 : 0; j <= i + 1 && j < N; j++)
            cols[k++] = j;
    spg_matrix *pattern;
    spg_batch_options options;
    spg_batch *batch;
    CHECK(spg_matrix_from_csr(context, SPG_F32, SPG_I32, 0, N, N, ENTRIES, starts, cols, unused,
                              &pattern));
    CHECK(spg_batch_options_init(&options, sizeof options));
    options.diagonal_pivots = 1;
    CHECK(spg_batch_create(pattern, &options, &batch));
    spg_matrix_destroy(pattern);
    return batch;
}

static spg_program *make_program(spg_context *context)
{
    spg_program *program;
    CHECK(spg_program_create(context, widest_real(context), SPG_I32, &program));
    CHECK(spg_program_add_source(program, "fisher.cl", source));
    CHECK(spg_program_define_integer(program, "N", N));
    CHECK(spg_program_define_integer(program, "STEPS", STEPS));
    CHECK(spg_program_define_real(program, "DT", END_TIME / STEPS));
    CHECK(spg_program_define_real(program, "LEAST_RATE", LEAST_RATE));
    CHECK(spg_program_define_real(program, "RATE_RANGE", RATE_RANGE));
    return program;
}

/* Returns the seconds that the launch takes. */
static double integrate(spg_context *context, int32_t systems, spg_buffer *ends,
                        spg_buffer *statuses)
{
    spg_batch *const batch = analyse_jacobian(context);
    spg_program *const program = make_program(context);
    spg_batch_info info;
    spg_launch_options options;
    spg_kernel_info compiled;
    spg_timer *timer;
    double seconds;
    CHECK(spg_batch_get_info(batch, &info, sizeof info));
    CHECK(spg_launch_options_init(&options, sizeof options));
    options.group_size = info.group_size;
    const spg_arg args[] = {
        spg_arg_team(), spg_in_batch(batch),
        spg_arg_local(widest_real(context), VECTORS * info.rows + info.nnz + info.factor_entries),
        spg_inout_buffer(ends), spg_inout_buffer(statuses)};
    CHECK(spg_program_get_kernel_info(program, "integrate", args, 5, &options, &compiled,
                                      sizeof compiled));
    printf("a group   %d work-items, %lld bytes of local memory\n", (int)compiled.group_size,
           (long long)compiled.local_bytes);
    CHECK(spg_timer_create(context, &timer));
    CHECK(spg_timer_start(timer));
    CHECK(spg_launch_groups(program, "integrate", systems, args, 5, &options));
    CHECK(spg_timer_stop(timer, &seconds));
    spg_timer_destroy(timer), spg_program_destroy(program), spg_batch_destroy(batch);
    return seconds;
}

/* The largest distance from the wave; infinite if Newton's method failed. */
static double error_of(int32_t system, int32_t systems, const float *end, int32_t status)
{
    const double k = LEAST_RATE + RATE_RANGE * system / systems;
    double error = 0;
    for (int32_t i = 0; i < N; i++) {
        const double root = 1 + exp(sqrt(k / 6) * (i + 1) / (N + 1) - 5 * k * END_TIME / 6);
        const double distance = fabs(end[i] - 1 / (root * root));
        error = status != SPG_OK || isnan(distance) ? INFINITY : fmax(error, distance);
    }
    return error;
}

int main(void)
{
    enum { MOST_SYSTEMS = 10000 };
    static float host_ends[MOST_SYSTEMS][N];
    static int32_t host_statuses[MOST_SYSTEMS];
    spg_context *context;
    spg_buffer *ends;
    spg_buffer *statuses;
    CHECK(spg_context_create(NULL, NULL, &context));
    print_device(context);
    const int32_t systems = device_of(context).kind == SPG_DEVICE_GPU ? MOST_SYSTEMS : 50;
    CHECK(spg_buffer_create(context, SPG_F32, (int64_t)systems * N, NULL, &ends));
    CHECK(spg_buffer_create(context, SPG_I32, systems, NULL, &statuses));
    const double seconds = integrate(context, systems, ends, statuses);
    CHECK(spg_buffer_download(ends, 0, (int64_t)systems * N, host_ends));
    CHECK(spg_buffer_download(statuses, 0, systems, host_statuses));
    double error = 0;
    for (int32_t s = 0; s < systems; s++)
        error = fmax(error, error_of(s, systems, host_ends[s], host_statuses[s]));
    printf("systems   %d of %d equations, %d steps, in %.1f ms\n", (int)systems, N, STEPS,
           1e3 * seconds);
    printf("error     %.1e at most, from the grid and the steps\n", error);
    spg_buffer_destroy(ends), spg_buffer_destroy(statuses), spg_context_destroy(context);
    return error < 2e-4 ? EXIT_SUCCESS : EXIT_FAILURE;
}

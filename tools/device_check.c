/* sparsegpu devices --check: one small test of each thing that drivers have got wrong. All of them
 * run on a matrix of whole numbers, so that most results are exact. */
#include "command.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 24, ROWS = SIDE * SIDE };

typedef struct bed {
    spg_context *context;
    spg_type type;
    spg_matrix *A;
    spg_vector *x, *b, *y; /* b = A·x, and y is for each test's result */
    double known_x[ROWS], known_b[ROWS];
} bed;

static spg_vector *upload(const bed *t, const double *values, int64_t count)
{
    float *const narrow = allocate(count, sizeof *narrow);
    spg_vector *vector;
    for (int64_t i = 0; i < count; i++)
        narrow[i] = (float)values[i];
    check(spg_vector_create(t->context, t->type, count,
                            t->type == SPG_F64 ? (const void *)values : narrow, &vector));
    free(narrow);
    return vector;
}

/* A shifted Laplacian, which is symmetric and well conditioned. */
static void prepare(bed *t)
{
    static int32_t starts[ROWS + 1], cols[5 * ROWS];
    static double values[5 * ROWS];
    static float narrow[5 * ROWS];
    int32_t nnz = 0;
    for (int32_t i = 0; i < ROWS; i++)
        t->known_x[i] = i * 7 % 11 - 5;
    for (int32_t i = 0; i < ROWS; starts[++i] = nnz) {
        const int32_t near[] = {i - SIDE, i % SIDE ? i - 1 : -1, i, (i + 1) % SIDE ? i + 1 : -1,
                                i + SIDE};
        for (int32_t k = 0; k < COUNT(near); k++) {
            if (near[k] < 0 || near[k] >= ROWS)
                continue;
            values[nnz] = narrow[nnz] = near[k] == i ? 5 : -1;
            t->known_b[i] += values[nnz] * t->known_x[near[k]];
            cols[nnz++] = near[k];
        }
    }
    check(spg_matrix_from_csr(t->context, t->type, SPG_I32, 0, ROWS, ROWS, nnz, starts, cols,
                              t->type == SPG_F64 ? (const void *)values : narrow, &t->A));
    t->x = upload(t, t->known_x, ROWS);
    t->b = upload(t, t->known_b, ROWS);
}

static const char team_source[] =
    "SPG_FUNCTION void multiply(spg_team team, spg_csr_in A, spg_vector_in x, spg_vector_inout y) "
    "{\n"
    "    const spg_i64 row = spg_team_id();\n"
    "    spg_value sum = 0;\n"
    "    if (row < spg_rows(A))\n"
    "        for (spg_index k = spg_row_begin(A, row) + spg_team_lane(); k < spg_row_end(A, row);\n"
    "             k += SPG_TEAM_WIDTH)\n"
    "            sum += spg_entry(A, k) * SPG_AT(x, spg_col(A, k));\n"
    "    sum = spg_team_sum(team, sum);\n"
    "    if (row < spg_rows(A) && spg_team_lane() == SPG_TEAM_WIDTH - 1) SPG_AT(y, row) = sum;\n"
    "}\n";

static spg_status by_teams(const bed *t)
{
    const spg_arg args[] = {spg_arg_team(), spg_in_matrix(t->A), spg_in_vector(t->x),
                            spg_inout_vector(t->y)};
    const spg_launch_options options = {sizeof options, .team_width = 32};
    spg_program *program = NULL;
    spg_status status = spg_program_create(t->context, t->type, SPG_I32, &program);
    if (status == SPG_OK)
        status = spg_program_add_source(program, "teams.cl", team_source);
    if (status == SPG_OK)
        status = spg_launch(program, "multiply", ROWS, args, COUNT(args), &options);
    spg_program_destroy(program);
    return status;
}

static spg_status by_product(const bed *t)
{
    return spg_spmv(SPG_OP_NONE, spg_scalar_real(1), t->A, t->x, spg_scalar_real(0), t->y);
}

static spg_status by_atomics(const bed *t)
{
    return spg_spmv(SPG_OP_TRANSPOSE, spg_scalar_real(1), t->A, t->x, spg_scalar_real(0), t->y);
}

static spg_status by_slices(const bed *t)
{
    const spg_tune_options options = {sizeof options, .layout = "sliced"};
    const spg_status status = spg_matrix_tune(t->A, &options);
    return status == SPG_OK ? by_product(t) : status;
}

static spg_status by_iterating(const bed *t)
{
    const spg_solve_options options = {sizeof options,
                                       SPG_METHOD_CG,
                                       .tolerance = 1e-5,
                                       .max_iterations = 100,
                                       .precond = SPG_PRECOND_JACOBI,
                                       .restart = 1};
    return spg_solve(t->A, t->b, t->y, &options, NULL, 0);
}

static spg_status by_factor(const bed *t)
{
    spg_factor *factor = NULL;
    spg_status status = spg_factor_create(t->A, SPG_FACTOR_CHOLESKY, NULL, &factor);
    if (status == SPG_OK)
        status = spg_factor_solve(factor, SPG_OP_NONE, t->b, t->y);
    spg_factor_destroy(factor);
    return status;
}

static const struct {
    const char *name;
    spg_status (*run)(const bed *t);
    bool solves;
} tests[] = {{"teams", by_teams, false},     {"product", by_product, false},
             {"atomics", by_atomics, false}, {"layout", by_slices, false},
             {"cg", by_iterating, true},     {"cholesky", by_factor, true}};

static bool passes(bed *t, int32_t which)
{
    static const double zeros[ROWS];
    const double *const expected = tests[which].solves ? t->known_x : t->known_b;
    double result[ROWS];
    char text[1024] = "ok";
    show_progress("testing %s", tests[which].name);
    t->y = upload(t, zeros, ROWS);
    bool good = tests[which].run(t) == SPG_OK && spg_dense_download(t->y, result) == SPG_OK;
    if (!good)
        snprintf(text, sizeof text, "FAILED: %s", spg_last_error());
    for (int32_t i = 0; i < ROWS && good; i++) {
        const double found = t->type == SPG_F64 ? result[i] : ((const float *)result)[i];
        good = fabs(found - expected[i]) <= (tests[which].solves ? 1e-2 : 0);
        if (!good)
            snprintf(text, sizeof text, "FAILED: element %d is %.9g, not %g", i + 1, found,
                     expected[i]);
    }
    spg_vector_destroy(t->y);
    report_text(tests[which].name, text);
    return good;
}

static void report_facts(spg_context *context)
{
    spg_device_info offered;
    spg_device_info device;
    spg_context_info info;
    check(spg_context_get_device(context, &device, sizeof device));
    check(spg_device_find(device.id, &offered, sizeof offered));
    check(spg_context_get_info(context, &info, sizeof info));
    report_text("version", spg_version());
    report_device(context);
    report_text("driver", device.driver);
    if (device.backend != SPG_BACKEND_CUDA &&
        spg_device_find("cuda", &(spg_device_info){.kind = 0}, sizeof device))
        report_text("cuda", spg_last_error());
    report_integer("compute_units", device.compute_units);
    report_integer("memory_mib", device.memory_bytes >> 20);
    report_integer("allocation_mib", device.max_allocation_bytes >> 20);
    report_integer("local_memory_kib", device.local_memory_bytes >> 10);
    report_flag("f64", device.has_f64);
    report_flag("atomics64", device.has_atomics64);
    report_integer("largest_group", device.max_group_size);
    report_integer("group_size", info.group_size);
    report_integer("team_width", info.team_width);
    report_integer("shuffles_offered", offered.shuffle_width);
    report_integer("shuffles_proven", device.shuffle_width);
}

void check_device(void)
{
    static bed t;
    spg_device_info device;
    t.context = open_context();
    check(spg_context_get_device(t.context, &device, sizeof device));
    t.type = device.has_f64 && device.has_atomics64 ? SPG_F64 : SPG_F32;
    report_facts(t.context);
    prepare(&t);
    int32_t failures = 0;
    for (int32_t i = 0; i < COUNT(tests); i++) {
        fflush(stdout); /* a driver may take the process with it */
        failures += !passes(&t, i);
    }
    spg_matrix_destroy(t.A), spg_vector_destroy(t.x), spg_vector_destroy(t.b);
    spg_context_destroy(t.context);
    if (failures > 0)
        fail("%d of %d tests failed on %s", failures, COUNT(tests), device.name);
    report_end();
}

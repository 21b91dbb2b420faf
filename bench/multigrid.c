/* The time to a checked solution: by spg_solve with no options, by CG with Jacobi, and by multigrid
 * with its parts; and what the first solve takes more, with no kernel cached. --data names a folder
 * of folders, each with A.mtx, b.mtx and perhaps coordinates.mtx, which only the parts are given.
 */
#include "support/bench.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct problem {
    host_csr A;
    double *b;
    const char *coordinates; /* a path, or NULL */
} problem;

typedef struct operands {
    spg_context *context;
    spg_matrix *A;
    spg_vector *b, *x;
    spg_solve_options options;
    spg_solve_report report;
    spg_amg_options amg_options;
    spg_operator *amg;
    spg_solver *solver;
} operands;

static operands upload(spg_context *context, const problem *p)
{
    operands o = {context, upload_csr(context, &p->A, SPG_F64),
                  upload_vector(context, p->b, p->A.rows, SPG_F64),
                  .x = upload_vector(context, NULL, p->A.rows, SPG_F64)};
    CHECK(spg_solve_options_init(&o.options, sizeof o.options));
    CHECK(spg_amg_options_init(&o.amg_options, sizeof o.amg_options));
    o.options.accept_precision_limit = 1;
    return o;
}

static void release(const operands *o)
{
    spg_matrix_destroy(o->A);
    spg_vector_destroy(o->b);
    spg_vector_destroy(o->x);
}

/* In ms. */
static double time_once(void (*call)(operands *o), operands *o)
{
    const double start = seconds_now();
    call(o);
    CHECK(spg_context_finish(o->context));
    return 1e3 * (seconds_now() - start);
}

/* The best run; on a CPU, the only one. The first compiles, and short ones vary with the
 * host's load, so there are more of those. */
static double time_of(void (*call)(operands *o), operands *o)
{
    const bool is_gpu = device_of(o->context).kind == SPG_DEVICE_GPU;
    double best = INFINITY;
    for (int32_t run = 0; run < (!is_gpu ? 1 : best < 20 ? 12 : 3); run++)
        best = fmin(best, time_once(call, o));
    return best;
}

static void solve_in_one_call(operands *o)
{
    spg_solve(o->A, o->b, o->x, &o->options, &o->report, sizeof o->report);
}

static void set_up(operands *o)
{
    spg_operator_destroy(o->amg);
    CHECK(spg_operator_amg(o->A, &o->amg_options, &o->amg));
}

static void refresh(operands *o) { CHECK(spg_amg_refresh(o->amg, o->A)); }

static void iterate(operands *o)
{
    spg_solver_solve(o->solver, o->b, o->x, &o->report, sizeof o->report);
}

/* The time, or NaN if the solve failed. A success must pass on the host too. */
static double checked(double time, const operands *o, const problem *p)
{
    if (o->report.status != SPG_OK)
        return NAN;
    double *const x = download_values(o->x);
    double *const product = allocate(p->A.rows, sizeof *product);
    double miss = 0;
    double size = 0;
    host_multiply(&p->A, x, product);
    for (int32_t i = 0; i < p->A.rows; i++) {
        miss += pow(p->b[i] - product[i], 2);
        size += pow(p->b[i], 2);
    }
    if (!(sqrt(miss / size) <= fmax(1.05e-8, 4 * o->report.residual)))
        fail("a solution is wrong: its residual is %g", sqrt(miss / size));
    free(x);
    free(product);
    return time;
}

static void add_solve_row(const char *name, const problem *p)
{
    operands o = upload(bench.contexts[0], p);
    const double time = checked(time_of(solve_in_one_call, &o), &o, p);
    char how[64];
    snprintf(how, sizeof how, "%s, %s", spg_method_name(o.report.method),
             spg_precond_name(o.report.precond));
    table_text(name);
    table_text(how);
    table_number((double)o.report.iterations);
    table_number(time);
    o.options.method = SPG_METHOD_CG;
    const double by_jacobi = checked(time_of(solve_in_one_call, &o), &o, p);
    table_number(by_jacobi);
    table_number((double)o.report.iterations);
    table_number(by_jacobi / time);
    release(&o);
    double other = NAN;
    if (bench.context_count > 1) {
        o = upload(bench.contexts[1], p);
        other = checked(time_of(solve_in_one_call, &o), &o, p);
        release(&o);
    }
    table_number(time / other);
}

static int64_t kernels_compiled(spg_context *context)
{
    spg_context_info info;
    CHECK(spg_context_get_info(context, &info, sizeof info));
    return info.kernels_compiled;
}

/* A new context has none of the library's kernels. */
static void add_first_row(const char *name, const problem *p)
{
    spg_context *context;
    CHECK(spg_context_create(device_of(bench.contexts[0]).id, NULL, &context));
    operands o = upload(context, p);
    const int64_t before = kernels_compiled(context);
    const double first = checked(time_once(solve_in_one_call, &o), &o, p);
    table_text(name);
    table_number((double)(kernels_compiled(context) - before));
    table_number(first);
    table_number(first - time_of(solve_in_one_call, &o));
    release(&o);
    spg_context_destroy(context);
}

static void add_parts_row(const char *name, const problem *p)
{
    operands o = upload(bench.contexts[0], p);
    spg_dense *coordinates = NULL;
    spg_operator *system;
    spg_amg_info info;
    if (p->coordinates)
        CHECK(spg_dense_load(o.context, p->coordinates, SPG_F64, &coordinates));
    o.amg_options.coordinates = coordinates;
    o.options.max_iterations = 300;
    table_text(name);
    table_number(time_of(set_up, &o));
    table_number(time_of(refresh, &o));
    CHECK(spg_amg_get_info(o.amg, &info, sizeof info));
    CHECK(spg_matrix_tune(o.A, NULL));
    CHECK(spg_operator_from_matrix(o.A, &system));
    CHECK(spg_solver_create(system, o.amg, &o.options, &o.solver));
    table_number(checked(time_of(iterate, &o), &o, p));
    table_number((double)o.report.iterations);
    table_number(info.levels);
    table_number(info.operator_complexity);
    table_number((double)info.bytes / (12.0 * p->A.nnz + 4.0 * p->A.rows));
    spg_solver_destroy(o.solver);
    spg_operator_destroy(system);
    spg_operator_destroy(o.amg);
    spg_dense_destroy(coordinates);
    release(&o);
}

typedef void row_maker(const char *name, const problem *p);

static void add_generated(row_maker *add_row)
{
    static const struct {
        const char *name;
        int32_t system; /* −1 for the jumps */
        double scale;
    } cases[] = {{"poisson3d-big", POISSON3D, 16.777},
                 {"poisson2d", POISSON2D, 1},
                 {"jumps", -1, 1},
                 {"elasticity", ELASTICITY, 1},
                 {"convection2d", CONVECTION2D, 1},
                 {"poisson3d", POISSON3D, 1},
                 {"convection3d", CONVECTION3D, 1}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        if (!wants_case(cases[i].name))
            continue;
        const double scale = cases[i].scale * bench.scale;
        problem p = {.A = cases[i].system < 0 ? jumping_system(scale)
                                              : make_system(cases[i].system, scale).A};
        p.b = random_values(p.A.rows, 1);
        for (int32_t row = 0; row < p.A.rows; row++)
            p.b[row] = (p.b[row] + 1) / 2;
        add_row(cases[i].name, &p);
        free_csr(&p.A);
        free(p.b);
    }
}

static void add_folder(row_maker *add_row, const char *folder)
{
    const char *const name = strrchr(folder, '/') + 1;
    char path[4096];
    problem p = {0};
    spg_vector *b;
    snprintf(path, sizeof path, "%s/A.mtx", folder);
    if (!wants_case(name) || access(path, R_OK) != 0 || !load_csr(path, &p.A))
        return;
    snprintf(path, sizeof path, "%s/b.mtx", folder);
    CHECK(spg_dense_load(bench.contexts[0], path, SPG_F64, &b));
    p.b = download_values(b);
    snprintf(path, sizeof path, "%s/coordinates.mtx", folder);
    p.coordinates = access(path, R_OK) == 0 ? path : NULL;
    add_row(name, &p);
    spg_vector_destroy(b);
    free_csr(&p.A);
    free(p.b);
}

static void add_table(const char *title, const char *const *columns, int32_t count,
                      row_maker *add_row)
{
    glob_t found = {0};
    char pattern[4096];
    table_begin(title, columns, count);
    add_generated(add_row);
    snprintf(pattern, sizeof pattern, "%s/*", bench.data ? bench.data : "");
    for (size_t i = 0;
         bench.data && (i > 0 || glob(pattern, 0, NULL, &found) == 0) && i < found.gl_pathc; i++)
        add_folder(add_row, found.gl_pathv[i]);
    globfree(&found);
    table_end();
}

int main(int argc, char **argv)
{
    static const char *const whole[] = {"System",    "Chosen",         "Iterations", "Time",
                                        "Jacobi CG", "Its iterations", "× Jacobi",   "OpenCL ×"};
    static const char *const parts[] = {"System",     "Set-up", "Refresh",    "Solve",
                                        "Iterations", "Levels", "Complexity", "Memory"};
    static const char *const first[] = {"System", "Kernels", "First solve", "More"};
    setenv("SPARSEGPU_CACHE_MB", "0", 1);
    setenv("CUDA_CACHE_DISABLE", "1", 1);
    bench_start(argc, argv);
    if (wants_part("first"))
        add_table("The first spg_solve, ms", first, COUNT(first), add_first_row);
    if (wants_part("solve"))
        add_table("spg_solve with no options, ms", whole, COUNT(whole), add_solve_row);
    if (wants_part("parts"))
        add_table("Multigrid, ms", parts, COUNT(parts), add_parts_row);
    bench_end();
    return 0;
}

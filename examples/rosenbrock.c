/* Minimises a chained Rosenbrock function from its text, by Newton's method with damping. The
 * library differentiates it, and x stays on the device. A GPU gets a million variables. */
#include "example.h"

typedef struct problem {
    spg_functions *terms, *gradient;
    spg_derivative *hessian;
    spg_solver *solver;
    spg_program *program;
    spg_matrix *H;
    spg_vector *x, *trial, *values, *slope, *step;
    int64_t n;
} problem;

static const char *const source =
    "SPG_FUNCTION void start(spg_vector_inout x)\n"
    "{\n"
    "    if (spg_global_id() < spg_length(x))\n"
    "        SPG_AT(x, spg_global_id()) = 1.25f + sin((spg_real)spg_global_id()) / 4;\n"
    "}\n"
    "SPG_FUNCTION void damp(spg_csr_inout H, spg_real damping)\n"
    "{\n"
    "    if (spg_global_id() < spg_rows(H))\n"
    "        SPG_FOR_ROW(H, spg_global_id(), k)\n"
    "            spg_entry(H, k) += spg_col(H, k) == spg_global_id() ? damping : 0;\n"
    "}\n";

static spg_functions *read_terms(spg_context *context, spg_type type, int64_t n)
{
    enum { ROOM = 64 };
    char *const text = (char *)malloc((size_t)n * ROOM);
    const char **const lines = (const char **)malloc((size_t)n * sizeof *lines);
    spg_functions *terms;
    if (!text || !lines)
        exit(EXIT_FAILURE);
    for (long i = 0; i < n - 1; i++) {
        snprintf(text + i * ROOM, ROOM, "100*(x%d - x%d**2)**2 + (1 - x%d)**2", (int)i + 1, (int)i,
                 (int)i);
        lines[i] = text + i * ROOM;
    }
    CHECK(spg_functions_from_strings(context, type, lines, n - 1, NULL, &terms));
    free(lines);
    free(text);
    return terms;
}

static void set_up(spg_context *context, spg_type type, problem *p)
{
    spg_operator *system;
    spg_solve_options options;
    spg_vector **const vectors[] = {&p->x, &p->trial, &p->slope, &p->step, &p->values};
    for (int32_t i = 0; i < 5; i++)
        CHECK(spg_vector_create(context, type, i < 4 ? p->n : p->n - 1, NULL, vectors[i]));
    p->terms = read_terms(context, type, p->n);
    CHECK(spg_functions_gradient(p->terms, &p->gradient));
    CHECK(spg_functions_hessian(p->terms, &p->hessian));
    CHECK(spg_derivative_get_matrix(p->hessian, &p->H));
    CHECK(spg_operator_from_matrix(p->H, &system));
    CHECK(spg_solve_options_init(&options, sizeof options));
    options.method = SPG_METHOD_CG;
    options.tolerance = 1e-4;
    CHECK(spg_solver_create(system, NULL, &options, &p->solver));
    spg_operator_destroy(system);
    CHECK(spg_program_create(context, type, SPG_I32, &p->program));
    CHECK(spg_program_add_source(p->program, "rosenbrock.cl", source));
    const spg_arg x = spg_inout_vector(p->x);
    CHECK(spg_launch(p->program, "start", p->n, &x, 1, NULL));
}

/* The terms are not negative, so their norm falls to 0 with their sum. */
static double size_at(const problem *p, const spg_vector *x)
{
    double norm;
    CHECK(spg_functions_eval(p->terms, x, p->values));
    CHECK(spg_nrm2(p->values, &norm));
    return norm;
}

/* Leaves a Newton step from x in `trial`, and returns the terms' size there. */
static double try_step(const problem *p, double damping)
{
    const spg_arg args[] = {spg_inout_matrix(p->H), spg_arg_real(damping)};
    CHECK(spg_functions_eval(p->gradient, p->x, p->slope));
    CHECK(spg_derivative_update(p->hessian, p->x));
    CHECK(spg_launch(p->program, "damp", p->n, args, 2, NULL));
    const spg_status status = spg_solver_solve(p->solver, p->slope, p->step, NULL, 0);
    if (status == SPG_ERROR_NOT_POSITIVE_DEFINITE || status == SPG_ERROR_NOT_CONVERGED)
        return INFINITY;
    CHECK(status);
    CHECK(spg_copy(p->x, p->trial));
    CHECK(spg_axpy(spg_scalar_real(-1), p->step, p->trial));
    return size_at(p, p->trial);
}

int main(void)
{
    spg_context *context;
    CHECK(spg_context_create(NULL, NULL, &context));
    const spg_type type = widest_real(context);
    const double goal = type == SPG_F64 ? 1e-16 : 1e-6;
    problem p = {.n = device_of(context).kind == SPG_DEVICE_GPU ? 1000000 : 5000};
    set_up(context, type, &p);

    double size = size_at(&p, p.x);
    double damping = 1;
    int32_t steps = 0;
    for (; steps < 200 && size > goal; steps++) {
        const double next = try_step(&p, damping);
        damping *= next < size ? 0.25 : 8;
        if (next < size)
            CHECK(spg_copy(p.trial, p.x));
        size = fmin(size, next);
    }
    double distance; /* from the minimum, where every variable is 1 */
    CHECK(spg_fill(spg_scalar_real(1), p.trial));
    CHECK(spg_axpy(spg_scalar_real(-1), p.x, p.trial));
    CHECK(spg_nrm2(p.trial, &distance));
    print_device(context);
    printf("variables %lld\nsteps     %d\ndistance  %.2e\n", (long long)p.n, (int)steps, distance);

    spg_vector *const vectors[] = {p.x, p.trial, p.slope, p.step, p.values};
    for (int32_t i = 0; i < 5; i++)
        spg_vector_destroy(vectors[i]);
    spg_functions_destroy(p.terms), spg_functions_destroy(p.gradient),
        spg_derivative_destroy(p.hessian);
    spg_solver_destroy(p.solver), spg_program_destroy(p.program), spg_matrix_destroy(p.H);
    spg_context_destroy(context);
    return distance < 100 * sqrt(goal) ? EXIT_SUCCESS : EXIT_FAILURE;
}

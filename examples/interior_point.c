/* A primal-dual interior-point method for  min f(x)  with  c(x) = 0  and  -b < x < b,  from the
 * text of f and c. After the first, its iterations copy only scalars to the host.
 *
 *     interior_point [VARIABLES [START]]      START is an expression in i, such as "sin(1.0f * i)"
 *
 * Each takes a Newton step on the optimality conditions of the barrier problem,
 *
 *     [ H + Σ + δI   Jᵀ ] [ dx ]       [ ∇f + Jᵀλ - μ/(b + x) + μ/(b - x) ]
 *     [ J            0  ] [ dλ ]  =  - [ c                                 ],
 *
 * where H = ∇²f + Σ λ_i ∇²c_i, and Σ = z_low/(b + x) + z_high/(b - x). The shift δ grows until the
 * LDLᵀ factor has one positive eigenvalue for each variable. The rules for δ, μ and the distance
 * from the bounds follow Wächter and Biegler (2006); the line search is on an l1 penalty function.
 *
 * The problem is Lukšan and Vlček's 5.1, which is not convex, from its usual start. The bounds are
 * added here, and are slack at the minimum. */
#include "example.h"

#include <time.h>

#define MINIMUM 6.2324586
#define USUAL_START "i % 2 ? 1 : (spg_real)-6 / 5"
#define BOUND 5

enum { MOST_ITERATIONS = 100, MOST_HALVINGS = 40, OPERANDS = 9 };

typedef enum phase {
    PARSE,
    DIFFERENTIATE,
    EVALUATE,
    ASSEMBLE,
    ANALYSE,
    FACTOR,
    SOLVE,
    SEARCH,
    PHASES
} phase;

/* Of the variables' length; of the constraints'; and of both. DX, DLAMBDA, DUAL and C are parts of
 * the last two. */
enum {
    X,
    TRIAL,
    Z_LOW,
    Z_HIGH,
    GRADIENT,
    PRODUCT,
    SIGMA,
    TERMS,
    LAMBDA,
    STEP,
    RESIDUAL,
    DX,
    DUAL,
    DLAMBDA,
    C,
    VECTORS
};

typedef struct solver {
    spg_context *context;
    spg_type type;
    int64_t n, m;
    spg_functions *objective, *constraints, *gradient, *product;
    spg_derivative *derivatives[3]; /* ∇²f, Σ λ_i ∇²c_i, and J */
    spg_matrix *matrices[3], *K;
    spg_factor *factor;
    spg_vector *v[VECTORS];
    double mu, last_shift, penalty;
    int32_t iteration, factorisations;
    double clock, seconds[PHASES][2]; /* up to the end of the first iteration, and after it */
} solver;

static void give_up(const char *reason)
{
    fprintf(stderr, "%s\n", reason);
    exit(EXIT_FAILURE);
}

static double now(void)
{
#ifdef _WIN32 /* MinGW lacks timespec_get, and there clock() is the wall's */
    return (double)clock() / CLOCKS_PER_SEC;
#else
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
#endif
}

/* Charges the time since the last call to a phase. */
static void charge(solver *s, phase which)
{
    CHECK(spg_context_finish(s->context));
    const double start = s->clock;
    s->clock = now();
    s->seconds[which][s->iteration > 0] += s->clock - start;
}

static spg_functions *read_functions(solver *s, int32_t is_objective)
{
    enum { ROOM = 200 };
    const int64_t count = is_objective ? s->n - 1 : s->m;
    char *const text = (char *)malloc((size_t)count * ROOM);
    const char **const lines = (const char **)malloc((size_t)count * sizeof *lines);
    if (!text || !lines)
        exit(EXIT_FAILURE);
    for (int i = 1, j = 2, k = 3; i <= count; i++, j++, k++) {
        char *const line = text + (size_t)(i - 1) * ROOM;
        if (is_objective)
            snprintf(line, ROOM, "100(x[%d]^2 - x[%d])^2 + (x[%d] - 1)^2", i, j, i);
        else
            snprintf(line, ROOM,
                     "3x[%d]^3 + 2x[%d] + sin(x[%d] - x[%d])*sin(x[%d] + x[%d]) + 4x[%d]"
                     " - x[%d]*exp(x[%d] - x[%d]) - 8",
                     j, k, j, k, j, k, j, i, i, j);
        lines[i - 1] = line;
    }
    spg_functions_options options;
    spg_functions *table;
    CHECK(spg_functions_options_init(&options, sizeof options));
    options.syntax = SPG_SYNTAX_JULIA;
    options.base = 1;
    options.variable_count = s->n;
    s->clock = now();
    CHECK(spg_functions_from_strings(s->context, s->type, lines, count, &options, &table));
    charge(s, PARSE);
    free((void *)lines);
    free(text);
    return table;
}

static void make_vectors(solver *s)
{
    for (int32_t i = 0; i < DX; i++) {
        const int64_t length = i < TERMS     ? s->n
                               : i == TERMS  ? s->n - 1
                               : i == LAMBDA ? s->m
                                             : s->n + s->m;
        CHECK(spg_vector_create(s->context, s->type, length, NULL, &s->v[i]));
    }
    for (int32_t i = 0; i < 2; i++) {
        CHECK(spg_dense_block(s->v[STEP + i], 0, 0, s->n, 1, &s->v[DX + i]));
        CHECK(spg_dense_block(s->v[STEP + i], s->n, 0, s->m, 1, &s->v[DLAMBDA + i]));
    }
}

static void differentiate(solver *s)
{
    spg_functions *weighted;
    CHECK(spg_functions_weighted(s->constraints, s->v[LAMBDA], &weighted));
    CHECK(spg_functions_gradient(s->objective, &s->gradient));
    CHECK(spg_functions_gradient(weighted, &s->product));
    CHECK(spg_functions_hessian(s->objective, &s->derivatives[0]));
    CHECK(spg_functions_hessian(weighted, &s->derivatives[1]));
    CHECK(spg_functions_jacobian(s->constraints, &s->derivatives[2]));
    for (int32_t i = 0; i < 3; i++)
        CHECK(spg_derivative_get_matrix(s->derivatives[i], &s->matrices[i]));
    spg_functions_destroy(weighted);
    charge(s, DIFFERENTIATE);
}

/* What the expressions below may name. In them `a` is x, unless they say otherwise. */
static void list_operands(const solver *s, double t, spg_map_operand operands[OPERANDS])
{
    operands[0] = spg_map_per_element("dx", s->v[DX]);
    operands[1] = spg_map_per_element("z_low", s->v[Z_LOW]);
    operands[2] = spg_map_per_element("z_high", s->v[Z_HIGH]);
    operands[3] = spg_map_per_element("g", s->v[GRADIENT]);
    operands[4] = spg_map_per_element("Jt_lambda", s->v[PRODUCT]);
    operands[5] = spg_map_per_element("sigma", s->v[SIGMA]);
    operands[6] = spg_map_scalar("bound", spg_scalar_real(BOUND));
    operands[7] = spg_map_scalar("mu", spg_scalar_real(s->mu));
    operands[8] = spg_map_scalar("t", spg_scalar_real(t));
}

#define LOW "(bound + a)"
#define HIGH "(bound - a)"
#define BARRIER_SLOPE "(g - mu / " LOW " + mu / " HIGH ")"
#define DZ_LOW "((mu - z_low * dx) / " LOW " - z_low)"
#define DZ_HIGH "((mu + z_high * dx) / " HIGH " - z_high)"

static void map(const solver *s, int32_t result, const char *expression, double t)
{
    spg_map_operand operands[OPERANDS];
    list_operands(s, t, operands);
    CHECK(spg_dense_map(expression, s->v[X], operands, OPERANDS, s->v[result]));
}

static double reduce(const solver *s, spg_reduction reduction, const char *expression, int32_t a,
                     double t)
{
    spg_map_operand operands[OPERANDS];
    spg_scalar result;
    list_operands(s, t, operands);
    CHECK(spg_dense_reduce(reduction, expression, s->v[a], operands, OPERANDS, &result));
    return result.real;
}

static double reduce_plain(const solver *s, spg_reduction reduction, int32_t vector)
{
    spg_scalar result;
    CHECK(spg_dense_reduce(reduction, "a", s->v[vector], NULL, 0, &result));
    return result.real;
}

static double objective_at(const solver *s, int32_t x)
{
    CHECK(spg_functions_eval(s->objective, s->v[x], s->v[TERMS]));
    return reduce_plain(s, SPG_REDUCE_SUM, TERMS);
}

/* The largest error in the optimality conditions, for a barrier of this weight. */
static double error_for(const solver *s, double mu)
{
    return reduce_plain(s, SPG_REDUCE_MAX_ABS, C) +
           reduce(s, SPG_REDUCE_MAX,
                  "fabs(g + Jt_lambda - z_low + z_high) + fabs(z_low * " LOW
                  " - t) + fabs(z_high * " HIGH " - t)",
                  X, mu);
}

static spg_status factor_with_shift(solver *s, double shift)
{
    const spg_scalar one = spg_scalar_real(1);
    const spg_block blocks[] = {spg_block_matrix(0, 0, SPG_OP_NONE, one, s->matrices[0]),
                                spg_block_matrix(0, 0, SPG_OP_NONE, one, s->matrices[1]),
                                spg_block_diagonal(0, 0, one, s->v[SIGMA]),
                                spg_block_identity(0, 0, spg_scalar_real(shift), s->n),
                                spg_block_matrix(0, s->n, SPG_OP_TRANSPOSE, one, s->matrices[2]),
                                spg_block_matrix(s->n, 0, SPG_OP_NONE, one, s->matrices[2])};
    const int32_t count = (int32_t)(sizeof blocks / sizeof *blocks);
    CHECK(s->K ? spg_matrix_from_blocks_numeric(blocks, count, s->K)
               : spg_matrix_from_blocks(s->context, s->type, SPG_I32, SPG_CSR, s->n + s->m,
                                        s->n + s->m, blocks, count, &s->K));
    charge(s, ASSEMBLE);
    if (!s->factor)
        CHECK(spg_factor_analyse(s->K, SPG_FACTOR_LDLT, NULL, &s->factor));
    charge(s, ANALYSE);
    const spg_status status = spg_factor_refactor(s->factor, s->K);
    s->factorisations++;
    charge(s, FACTOR);
    return status;
}

/* Returns the shift that gives the inertia (n, m, 0), with which the step goes downhill. */
static double correct_inertia(solver *s)
{
    for (double shift = 0; shift < 1e20;) {
        spg_factor_info info;
        const spg_status status = factor_with_shift(s, shift);
        CHECK(status == SPG_ERROR_SINGULAR ? SPG_OK : status);
        CHECK(spg_factor_get_info(s->factor, &info, sizeof info));
        if (status == SPG_OK && info.positive == s->n) {
            s->last_shift = shift > 0 ? shift : s->last_shift;
            return shift;
        }
        if (shift == 0)
            shift = s->last_shift > 0 ? s->last_shift / 3 : 1e-4;
        else
            shift *= s->last_shift > 0 ? 8 : 100;
    }
    give_up("no shift gives the right inertia");
    return 0;
}

/* Leaves the step in STEP, and returns the shift. */
static double find_step(solver *s)
{
    for (int32_t i = 0; i < 3; i++)
        CHECK(spg_derivative_update(s->derivatives[i], s->v[X]));
    map(s, SIGMA, "z_low / " LOW " + z_high / " HIGH, 0);
    map(s, DUAL, BARRIER_SLOPE " + Jt_lambda", 0);
    charge(s, EVALUATE);
    const double shift = correct_inertia(s);
    CHECK(spg_factor_solve(s->factor, SPG_OP_NONE, s->v[RESIDUAL], s->v[STEP]));
    CHECK(spg_scal(spg_scalar_real(-1), s->v[STEP]));
    charge(s, SOLVE);
    return shift;
}

/* At x + t·dx, which it leaves in TRIAL. The barrier is 0 at the centre, so that its sum is small.
 */
static double merit_at(const solver *s, double t)
{
    CHECK(spg_copy(s->v[X], s->v[TRIAL]));
    CHECK(spg_axpy(spg_scalar_real(t), s->v[DX], s->v[TRIAL]));
    CHECK(spg_functions_eval(s->constraints, s->v[TRIAL], s->v[C]));
    return objective_at(s, TRIAL) + s->penalty * reduce_plain(s, SPG_REDUCE_SUM_ABS, C) -
           reduce(s, SPG_REDUCE_SUM, "mu * log1p(-a * a / (bound * bound))", TRIAL, 0);
}

/* The longest step, up to 1, that keeps a share of the way to the bounds. The expression gives the
 * share that a whole step would use. */
static double longest_step(const solver *s, const char *share)
{
    const double most = fmax(0.99, 1 - s->mu);
    return most / fmax(most, reduce(s, SPG_REDUCE_MAX, share, X, 0));
}

/* Halves the step until it meets Armijo's condition, but for rounding, and takes it. */
static double take_step(solver *s, double epsilon)
{
    const double violation = reduce_plain(s, SPG_REDUCE_SUM_ABS, C);
    const double slope = reduce(s, SPG_REDUCE_SUM, BARRIER_SLOPE " * dx", X, 0);
    s->penalty = fmax(s->penalty, 1.1 * (reduce_plain(s, SPG_REDUCE_MAX_ABS, LAMBDA) +
                                         reduce_plain(s, SPG_REDUCE_MAX_ABS, DLAMBDA)));
    const double start = merit_at(s, 0);
    const double noise = 10 * epsilon * (fabs(start) + s->penalty * (double)s->m);
    double t = longest_step(s, "fmax(-dx / " LOW ", dx / " HIGH ")");
    for (int32_t halvings = 0;
         !(merit_at(s, t) <= start + 1e-4 * t * (slope - s->penalty * violation) + noise);
         halvings++) {
        if (halvings + 1 == MOST_HALVINGS)
            give_up("the line search fails");
        t /= 2;
    }
    const double t_z = longest_step(s, "fmax(-" DZ_LOW " / z_low, -" DZ_HIGH " / z_high)");
    map(s, Z_LOW, "z_low + t * " DZ_LOW, t_z);
    map(s, Z_HIGH, "z_high + t * " DZ_HIGH, t_z);
    CHECK(spg_axpy(spg_scalar_real(t), s->v[DLAMBDA], s->v[LAMBDA]));
    CHECK(spg_copy(s->v[TRIAL], s->v[X]));
    charge(s, SEARCH);
    return t;
}

/* Returns the error that is left. */
static double minimise(solver *s, const char *start, double epsilon, double tolerance)
{
    CHECK(spg_dense_map(start, s->v[X], NULL, 0, s->v[X]));
    if (!(reduce_plain(s, SPG_REDUCE_MAX_ABS, X) < BOUND))
        give_up("the start is not within the bounds");
    CHECK(spg_fill(spg_scalar_real(s->mu / BOUND), s->v[Z_LOW]));
    CHECK(spg_fill(spg_scalar_real(s->mu / BOUND), s->v[Z_HIGH]));
    printf("%4s %16s %9s %9s %9s %9s\n", "", "objective", "error", "mu", "shift", "step");
    for (;; s->iteration++) {
        CHECK(spg_functions_eval(s->constraints, s->v[X], s->v[C]));
        CHECK(spg_functions_eval(s->gradient, s->v[X], s->v[GRADIENT]));
        CHECK(spg_functions_eval(s->product, s->v[X], s->v[PRODUCT]));
        const double objective = objective_at(s, X);
        const double error = error_for(s, 0);
        if (!(error > tolerance) || s->iteration == MOST_ITERATIONS)
            return error;
        while (s->mu > tolerance / 10 && error_for(s, s->mu) <= 10 * s->mu)
            s->mu = fmax(tolerance / 10, fmin(s->mu / 5, pow(s->mu, 1.5)));
        const double shift = find_step(s);
        const double t = take_step(s, epsilon);
        printf("%4d %16.9e %9.2e %9.2e %9.2e %9.2e\n", (int)s->iteration, objective, error, s->mu,
               shift, t);
    }
}

static void print_times(const solver *s)
{
    static const char *const names[PHASES] = {"parse",    "differentiate", "evaluate",
                                              "assemble", "analyse",       "factor",
                                              "solve",    "line search"};
    printf("\n%-14s %21s %18s\n", "seconds", "to the first iterate", "the other steps");
    for (int32_t i = 0; i < PHASES; i++)
        printf("%-14s %21.4f %18.4f\n", names[i], s->seconds[i][0], s->seconds[i][1]);
    printf("The first column includes compiling or loading the kernels.\n");
}

static void release(const solver *s)
{
    for (int32_t i = 0; i < VECTORS; i++)
        spg_vector_destroy(s->v[i]);
    for (int32_t i = 0; i < 3; i++)
        spg_derivative_destroy(s->derivatives[i]), spg_matrix_destroy(s->matrices[i]);
    spg_functions_destroy(s->objective), spg_functions_destroy(s->constraints);
    spg_functions_destroy(s->gradient), spg_functions_destroy(s->product);
    spg_factor_destroy(s->factor), spg_matrix_destroy(s->K);
    spg_context_destroy(s->context);
}

int main(int argc, char **argv)
{
    char *end = NULL;
    const int64_t n = argc > 1 ? strtoll(argv[1], &end, 10) : 1000;
    if (argc > 3 || (end && *end) || n < 10 || n > 50000000) {
        fprintf(stderr, "usage: %s [VARIABLES, from 10 to 50000000 [START]]\n", argv[0]);
        return 2;
    }
    solver s = {.n = n, .m = n - 2, .mu = 0.1};
    CHECK(spg_context_create(NULL, NULL, &s.context));
    s.type = widest_real(s.context);
    print_device(s.context);
    make_vectors(&s);
    s.objective = read_functions(&s, 1);
    s.constraints = read_functions(&s, 0);
    differentiate(&s);

    const double tolerance = s.type == SPG_F64 ? 1e-8 : 1e-3;
    const double error = minimise(&s, argc > 2 ? argv[2] : USUAL_START,
                                  s.type == SPG_F64 ? 0x1p-52 : 0x1p-23, tolerance);
    const double objective = objective_at(&s, X);
    printf(
        "\nvariables %lld\nsteps     %d, with %d factorisations\nobjective %.9f\nerror     %.2e\n",
        (long long)n, (int)s.iteration, (int)s.factorisations, objective, error);
    print_times(&s);
    release(&s);
    /* Another start may lead to another local minimum. */
    const int32_t is_expected = argc > 2 || fabs(objective - MINIMUM) < 1e-7 + tolerance;
    return error <= tolerance && is_expected ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Which method spg_solve ends with on a large system, and what it tries on the way. */
#include "core/context.h"
#include "solve/costs.h"
#include "support/diffusion.h"
#include "support/solving.h"

#include <math.h>
#include <string.h>

/* The Kronecker sum of tridiag(−1 − wind, 2 + wind, −1) on a grid, plus `shift` on the diagonal. */
static reference grid(int dimensions, int64_t side, double wind, double shift)
{
    const int64_t rows = dimensions == 2 ? side * side : side * side * side;
    triplet *const triplets = allocate(7 * rows, sizeof *triplets);
    int64_t count = 0;
    for (int64_t i = 0; i < rows; i++) {
        triplets[count++] = (triplet){i, i, dimensions * (2 + wind) + shift};
        for (int64_t stride = 1; stride < rows; stride *= side) {
            if (i / stride % side > 0)
                triplets[count++] = (triplet){i, i - stride, -1 - wind};
            if (i / stride % side < side - 1)
                triplets[count++] = (triplet){i, i + stride, -1};
        }
    }
    return from_triplets(rows, triplets, count);
}

typedef struct history {
    const char *attempts;
    bool factored; /* a factorisation got past its analysis */
} history;

static int32_t record(void *user, const spg_solve_event *event)
{
    history *const seen = user;
    if (event->phase == SPG_PHASE_BEGIN)
        seen->attempts = format_text("%s%s/%s ", seen->attempts, spg_method_name(event->method),
                                     spg_precond_name(event->precond));
    seen->factored |= event->phase == SPG_PHASE_FACTOR && strcmp(event->text, "factorisation") == 0;
    return 0;
}

static history check_attempts_for(spg_context *context, reference A, const number *b,
                                  const char *expected)
{
    history seen = {.attempts = ""};
    spg_solve_options options = default_options();
    options.monitor = record;
    options.monitor_user = &seen;
    const outcome result = solve(context, upload(context, A), b, &options);
    note("it tried %s", seen.attempts);
    OK(result.report.status);
    CHECK(result.residual <= 1.01e-8 && strcmp(seen.attempts, expected) == 0);
    CHECK((result.report.levels > 0) == (result.report.precond == SPG_PRECOND_AMG));
    return seen;
}

static history check_attempts(spg_context *context, reference A, const char *expected)
{
    number *const b = random_numbers(SPG_F64, A.rows);
    for (int64_t i = 0; i < A.rows; i++)
        b[i] += 2;
    return check_attempts_for(context, A, b, expected);
}

static void the_choice_follows_the_convergence(spg_context *context)
{
    need_f64(context);
    need_full_size();
    check_attempts(context, grid(2, 400, 0, 1), "cg/jacobi ");
    check_attempts(context, grid(2, 400, 0, 0), "cg/jacobi cg/amg ");
    check_attempts(context, grid(2, 400, 0.1, 0), "bicgstab/jacobi bicgstab/amg ");
    const reference negated = grid(2, 400, 0, 0);
    for (int64_t k = 0; k < negated.nnz; k++)
        negated.values[k] *= -1;
    check_attempts(context, negated, "minres/none bicgstab/amg ");
}

static void stretched_elements_go_to_multigrid(spg_context *context)
{
    need_f64(context);
    need_full_size();
    check_attempts(context, bilinear_elements(400, 0, 1e-3), "cg/jacobi cg/amg ");
}

static void waves_go_to_a_factor_without_multigrid(spg_context *context)
{
    need_f64(context);
    need_full_size();
    CHECK(check_attempts(context, grid(2, 200, 0, -0.3), "minres/jacobi cholesky/none ldlt/none ")
              .factored);
}

/* CG gains no digit here in the first 300 of its 600 iterations. */
static void a_structure_is_not_given_up_on_its_plateau(spg_context *context)
{
    need_f64(context);
    need_full_size();
    if (device_of(context).kind != SPG_DEVICE_GPU)
        skip("only a GPU iterates that much faster than it factors");
    number *coordinates;
    check_attempts(context, truss(70, 60, &coordinates), "cg/jacobi ");
}

/* A device like the given one, which the choice takes for a CPU of one core. */
static spg_context *slow_device(spg_context *like)
{
    need_f64(like);
    need_full_size();
    spg_context *const context = another_context(like, NULL);
    context->info.kind = SPG_DEVICE_CPU;
    context->info.compute_units = 1;
    return context;
}

static void a_dear_factor_is_not_started(spg_context *like)
{
    CHECK(!check_attempts(slow_device(like), grid(3, 44, 0, -0.2),
                          "minres/jacobi cholesky/none minres/jacobi ")
               .factored);
}

static void a_factor_that_cannot_fit_is_not_started(spg_context *like)
{
    spg_context *const context = slow_device(like);
    context->info.compute_units = 100;
    context->info.memory_bytes = 20 << 20;
    CHECK(!check_attempts(context, grid(3, 32, 0, -1), "minres/jacobi cholesky/none minres/jacobi ")
               .factored);
}

/* A free grid has no factor, and these signs keep multigrid out. */
static void a_singular_factor_resumes_the_race(spg_context *like)
{
    const reference A = grid(2, 150, 0, 0);
    for (int64_t i = 0; i < A.rows; i++)
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            A.values[k] = A.indices[k] == i ? (double)(A.starts[i + 1] - A.starts[i] - 1) : 1;
    number *const smooth = allocate(A.rows, sizeof *smooth);
    for (int64_t i = 0; i < A.rows; i++)
        smooth[i] = (double)(i % 150 * (i % 150) * ((i + i / 150) % 2 ? 1 : -1) + random_below(3));
    check_attempts_for(slow_device(like), A, reference_multiply(&A, SPG_OP_NONE, smooth, NULL),
                       "cg/jacobi cholesky/none ldlt/none lu/none cg/jacobi ");
}

static void check_sample(spg_context *context, reference A, spgi_couplings expected)
{
    const spg_matrix *const matrix = upload(context, A);
    spgi_couplings found = {NAN, NAN, NAN};
    OK(SPGI_SCOPED(context, spgi_sample_couplings(matrix, &found)));
    CHECK(fabs(found.positive - expected.positive) < 0.01);
    CHECK(fabs(found.indefinite - expected.indefinite) < 0.01);
    CHECK(fabs(found.stretched - expected.stretched) < 0.01);
}

static void the_sample_tells_the_signs_of_the_couplings(spg_context *context)
{
    check_sample(context, grid(2, 10, 0.5, 0), (spgi_couplings){0, 0, 0});
    check_sample(context, grid(2, 10, 0, -0.3), (spgi_couplings){0, 0.64, 0}); /* the rows inside */
    check_sample(context, from_table(2, 2, (double[]){-2, -1, 1, -2}), (spgi_couplings){0.5, 0, 0});
    check_sample(context, bilinear_elements(40, 0, 0), (spgi_couplings){0.25, 0, 0.9});
}

const test_case test_cases[] = {
    CASE(the_sample_tells_the_signs_of_the_couplings, 0),
    CASE(the_choice_follows_the_convergence, 0),
    CASE(stretched_elements_go_to_multigrid, 0),
    CASE(waves_go_to_a_factor_without_multigrid, 0),
    CASE(a_structure_is_not_given_up_on_its_plateau, 0),
    CASE(a_dear_factor_is_not_started, 0),
    CASE(a_factor_that_cannot_fit_is_not_started, 0),
    CASE(a_singular_factor_resumes_the_race, 0),
    {0},
};

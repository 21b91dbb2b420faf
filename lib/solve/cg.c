/* Conjugate gradients. Iterations are queued in batches, and the host looks at the state only
 * between batches. */
#include "jit/launch.h"
#include "solve/solver.h"

#include <math.h>

/* As in cg.cl. */
enum { STOP, ITERATIONS, RHO, RESIDUAL_SQUARED, STATE_SIZE };
enum { RUNNING, CONVERGED, NOT_POSITIVE, NOT_FINITE };

enum { FIRST_BATCH = 4, LARGEST_BATCH = 64 };

typedef struct cg_work {
    spgi_object object;
    spg_vector *direction;
    spg_vector *product; /* A·p, and then the preconditioned residual */
    spg_buffer *scalars; /* two states, then three sets of partial sums */
    int64_t groups;
    int32_t current; /* which state is the newer */
} cg_work;

static void dispose_work(void *self)
{
    const cg_work *const work = self;
    spgi_drop(work->direction);
    spgi_drop(work->product);
    spgi_drop(work->scalars);
}

spg_status spgi_cg_prepare(spg_solver *solver)
{
    spg_context *const context = solver->object.context;
    const spg_type type = solver->A->value_type;
    SPGI_NEW(cg_work, work, context, dispose_work);
    work->groups = spgi_filling_groups(context, solver->A->rows, 1024);
    spg_vector *direction;
    spg_vector *product;
    spg_buffer *scalars;
    SPGI_TRY(spgi_vector_new(context, type, solver->A->rows, &direction));
    SPGI_TRY(spgi_vector_new(context, type, solver->A->rows, &product));
    SPGI_TRY(spgi_buffer_new(context, spgi_real_type(type), 2L * STATE_SIZE + 3 * work->groups,
                             &scalars));
    work->direction = spgi_keep(direction);
    work->product = spgi_keep(product);
    work->scalars = spgi_keep(scalars);
    solver->work = spgi_keep(work);
    return SPG_OK;
}

static spg_buffer state_at(const cg_work *work, int64_t which)
{
    return spgi_buffer_part(work->scalars, which * STATE_SIZE, STATE_SIZE);
}

typedef enum partial_sums { CURVATURES, SQUARES, RHOS } partial_sums;

static spg_buffer partials_of(const cg_work *work, partial_sums which)
{
    return spgi_buffer_part(work->scalars, 2L * STATE_SIZE + which * work->groups, work->groups);
}

static spgi_kernel kernel_for(const spg_solver *solver, const char *function)
{
    return (spgi_kernel){"solve/cg.cl", function, solver->A->value_type,
                         .group_size = spgi_cooperative_size(solver->object.context)};
}

static spg_status inner_product(const spg_solver *solver, const spg_vector *a, const spg_vector *b,
                                partial_sums which)
{
    const cg_work *const work = solver->work;
    const spgi_kernel kernel = kernel_for(solver, "inner_product");
    spg_buffer partials = partials_of(work, which);
    return SPGI_LAUNCH_GROUPS(solver->object.context, &kernel, work->groups, spg_arg_team(),
                              spg_in_vector(a), spg_in_vector(b), spg_inout_buffer(&partials));
}

/* Everything in an iteration after A·p. A diagonal preconditioner is fused into the two kernels. */
static spg_status advance(const spgi_run *run)
{
    const spg_solver *const solver = run->solver;
    const spg_operator *const M = solver->preconditioner;
    cg_work *const work = solver->work;
    const spg_arg diagonal =
        spgi_in_optional(M && M->diagonal ? &M->diagonal->data : NULL, solver->A->value_type);
    const spg_buffer state = state_at(work, work->current);
    spg_buffer next = state_at(work, work->current ^= 1);
    const spg_buffer curvatures = partials_of(work, CURVATURES);
    spg_buffer squares = partials_of(work, SQUARES);
    spg_buffer rhos = partials_of(work, RHOS);

    spgi_kernel kernel = kernel_for(solver, "update_residual");
    SPGI_TRY(SPGI_LAUNCH_GROUPS(
        solver->object.context, &kernel, work->groups, spg_arg_team(), spg_in_buffer(&state),
        spg_in_buffer(&curvatures), spg_in_vector(work->product), diagonal,
        spg_inout_vector(solver->residual), spg_inout_buffer(&squares), spg_inout_buffer(&rhos)));
    const spg_vector *preconditioned = solver->residual;
    if (M && !M->diagonal) {
        preconditioned = work->product;
        SPGI_TRY(M->apply(M, SPG_OP_NONE, solver->residual, work->product));
        SPGI_TRY(inner_product(solver, solver->residual, preconditioned, RHOS));
    }
    kernel.function = "update_direction";
    return SPGI_LAUNCH_GROUPS(
        solver->object.context, &kernel, work->groups, spg_arg_team(), spg_in_buffer(&state),
        spg_in_buffer(&curvatures), spg_in_buffer(&squares), spg_in_buffer(&rhos),
        spg_arg_real(run->goal), spg_arg_real(run->scale), diagonal, spg_in_vector(preconditioned),
        spg_inout_vector(work->direction), spg_inout_vector(run->x), spg_inout_buffer(&next));
}

static spg_status run_batch(spgi_run *run, int64_t iterations, int32_t *stop)
{
    const spg_solver *const solver = run->solver;
    const cg_work *const work = solver->work;
    for (int64_t i = 0; i < iterations; i++) {
        SPGI_TRY(solver->A->apply(solver->A, SPG_OP_NONE, work->direction, work->product));
        SPGI_TRY(inner_product(solver, work->direction, work->product, CURVATURES));
        SPGI_TRY(advance(run));
    }
    const spg_buffer state = state_at(work, work->current);
    spg_buffer counter = spgi_buffer_part(&state, ITERATIONS, 1);
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(&state, &fetched));
    /* Counting per batch keeps the count exact in single precision. */
    SPGI_TRY(spgi_buffer_fill(&counter, 0));
    run->iterations += (int64_t)spgi_get_value(fetched, state.type, ITERATIONS).real;
    *stop = (int32_t)spgi_get_value(fetched, state.type, STOP).real;
    return spgi_report_progress(run,
                                sqrt(spgi_get_value(fetched, state.type, RESIDUAL_SQUARED).real));
}

spg_status spgi_cg_run(spgi_run *run)
{
    const spg_solver *const solver = run->solver;
    const cg_work *const work = solver->work;
    SPGI_TRY(spgi_buffer_fill(work->scalars, 0));
    SPGI_TRY(advance(run));
    int32_t stop = RUNNING;
    while (stop == RUNNING && run->iterations < solver->options.max_iterations) {
        /* Batches grow with the count, so that few iterations are queued past the end. */
        const int64_t batch = spgi_min(spgi_min(FIRST_BATCH + run->iterations / 8, LARGEST_BATCH),
                                       solver->options.max_iterations - run->iterations);
        SPGI_TRY(SPGI_SCOPED(solver->object.context, run_batch(run, batch, &stop)));
    }
    if (stop == NOT_POSITIVE)
        return SPGI_FAIL(SPG_ERROR_NOT_POSITIVE_DEFINITE,
                         "iteration %" PRId64 ": the matrix or the preconditioner is not positive "
                         "definite",
                         run->iterations + 1);
    if (stop == NOT_FINITE)
        return SPGI_FAIL(SPG_ERROR_NOT_FINITE,
                         "iteration %" PRId64 ": a NaN or an infinity appeared",
                         run->iterations + 1);
    return SPG_OK;
}

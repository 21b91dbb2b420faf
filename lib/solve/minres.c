/* MINRES. The Lanczos vectors are stored unnormalised, and the residual is carried along, since the
 * method's own estimate is in the norm of the preconditioner. */
#include "solve/krylov.h"

/* As in the kernel. */
enum { START, AFTER_PRODUCT, AFTER_PRECONDITIONER, AFTER_RESIDUAL };
enum { LANCZOS, DIRECTION, SOLUTION, RESIDUAL };

/* All but the product come in pairs, whose roles swap with each iteration. */
enum { PRODUCT, LANCZOS_PAIR, DIRECTION_PAIR = 3, PRECONDITIONED_PAIR = 5, VECTORS = 7 };

static spgi_krylov_needs needs(const spg_solver *solver)
{
    return (spgi_krylov_needs){solver->preconditioner ? VECTORS : PRECONDITIONED_PAIR,
                               .scalars = SPGI_STATE_SIZE, .sums = 2};
}

static spg_status step(const spgi_run *run, int32_t phase)
{
    const spgi_kernel kernel = spgi_krylov_kernel(run->solver, "solve/minres.cl", "minres_step");
    return SPGI_LAUNCH_GROUPS(run->solver->object.context, &kernel, 1,
                              SPGI_STEP_ARGUMENTS(run, phase));
}

static spg_vector *preconditioned(const spg_solver *solver, int64_t side)
{
    return solver->krylov
        ->vectors[(solver->preconditioner ? PRECONDITIONED_PAIR : LANCZOS_PAIR) + side];
}

/* Preconditions a Lanczos vector, and sums its square in the preconditioner's norm. */
static spg_status measure(const spg_solver *solver, int64_t side)
{
    const spg_vector *const lanczos = solver->krylov->vectors[LANCZOS_PAIR + side];
    const spg_vector *z;
    SPGI_TRY(spgi_precondition(solver, lanczos, preconditioned(solver, side), &z));
    return spgi_inner_products(solver, z, lanczos, solver->krylov->partials);
}

static spg_status start(const spgi_run *run)
{
    const spg_solver *const solver = run->solver;
    spg_vector *const *const vectors = solver->krylov->vectors;
    SPGI_TRY(spgi_buffer_copy(&solver->residual->data, &vectors[LANCZOS_PAIR]->data));
    SPGI_TRY(spgi_buffer_fill(&vectors[DIRECTION_PAIR]->data, 0));
    SPGI_TRY(measure(solver, 0));
    return step(run, START);
}

static spg_status iterate(const spgi_run *run, int64_t iteration)
{
    const spg_solver *const solver = run->solver;
    spg_vector *const *const vectors = solver->krylov->vectors;
    const int64_t now = iteration % 2;
    const spg_vector *const z = preconditioned(solver, now);
    spg_vector *const lanczos = vectors[LANCZOS_PAIR + 1 - now];
    spg_vector *const direction = vectors[DIRECTION_PAIR + 1 - now];
    SPGI_TRY(solver->A->apply(solver->A, SPG_OP_NONE, z, vectors[PRODUCT]));
    SPGI_TRY(spgi_inner_products(solver, z, vectors[PRODUCT], solver->krylov->partials));
    SPGI_TRY(step(run, AFTER_PRODUCT));
    SPGI_TRY(spgi_combine(solver, LANCZOS, lanczos, vectors[PRODUCT], vectors[LANCZOS_PAIR + now],
                          NULL));
    SPGI_TRY(measure(solver, 1 - now));
    SPGI_TRY(step(run, AFTER_PRECONDITIONER));
    SPGI_TRY(spgi_combine(solver, DIRECTION, direction, vectors[DIRECTION_PAIR + now], z, NULL));
    SPGI_TRY(spgi_combine(solver, SOLUTION, run->x, direction, NULL, NULL));
    SPGI_TRY(spgi_combine(solver, RESIDUAL, solver->residual, lanczos, NULL, NULL));
    return step(run, AFTER_RESIDUAL);
}

const spgi_krylov_method spgi_minres = {needs, start, iterate, NULL};

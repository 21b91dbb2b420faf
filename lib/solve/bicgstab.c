/* BiCGStab, preconditioned on the right so that its residual is that of the system. */
#include "solve/krylov.h"

/* As in the kernel. */
enum { START, AFTER_DIRECTION, AFTER_HALF_STEP, AFTER_SMOOTHER, AFTER_RESIDUAL };
enum { RESIDUAL, SOLUTION, DIRECTION };

enum { SHADOW, P, V, T, PRECONDITIONED_P, PRECONDITIONED_S, VECTORS };

static spgi_krylov_needs needs(const spg_solver *solver)
{
    return (spgi_krylov_needs){solver->preconditioner ? VECTORS : PRECONDITIONED_P,
                               .scalars = SPGI_STATE_SIZE, .sums = 2};
}

static spg_status step(const spgi_run *run, int32_t phase)
{
    const spgi_kernel kernel =
        spgi_krylov_kernel(run->solver, "solve/bicgstab.cl", "bicgstab_step");
    return SPGI_LAUNCH_GROUPS(run->solver->object.context, &kernel, 1,
                              SPGI_STEP_ARGUMENTS(run, phase));
}

static spg_status start(const spgi_run *run)
{
    const spg_solver *const solver = run->solver;
    SPGI_TRY(spgi_buffer_copy(&solver->residual->data, &solver->krylov->vectors[SHADOW]->data));
    SPGI_TRY(spgi_buffer_copy(&solver->residual->data, &solver->krylov->vectors[P]->data));
    return step(run, START);
}

/* The residual vector r also holds s, the residual after the half step. */
static spg_status iterate(const spgi_run *run, int64_t iteration)
{
    (void)iteration;
    const spg_solver *const solver = run->solver;
    const spg_operator *const A = solver->A;
    spg_vector *const *const vectors = solver->krylov->vectors;
    spg_vector *const r = solver->residual;
    const bool has_room = solver->preconditioner;
    const spg_vector *y;
    const spg_vector *z;
    SPGI_TRY(
        spgi_precondition(solver, vectors[P], has_room ? vectors[PRECONDITIONED_P] : NULL, &y));
    SPGI_TRY(A->apply(A, SPG_OP_NONE, y, vectors[V]));
    SPGI_TRY(spgi_inner_products(solver, vectors[SHADOW], vectors[V], solver->krylov->partials));
    SPGI_TRY(step(run, AFTER_DIRECTION));
    SPGI_TRY(spgi_combine(solver, RESIDUAL, r, vectors[V], NULL, NULL));
    SPGI_TRY(step(run, AFTER_HALF_STEP));

    SPGI_TRY(spgi_precondition(solver, r, has_room ? vectors[PRECONDITIONED_S] : NULL, &z));
    SPGI_TRY(A->apply(A, SPG_OP_NONE, z, vectors[T]));
    SPGI_TRY(spgi_inner_products(solver, r, vectors[T], solver->krylov->partials));
    SPGI_TRY(step(run, AFTER_SMOOTHER));
    SPGI_TRY(spgi_combine(solver, SOLUTION, run->x, y, z, NULL));
    SPGI_TRY(spgi_combine(solver, RESIDUAL, r, vectors[T], NULL, vectors[SHADOW]));
    SPGI_TRY(step(run, AFTER_RESIDUAL));
    return spgi_combine(solver, DIRECTION, vectors[P], r, vectors[V], NULL);
}

const spgi_krylov_method spgi_bicgstab = {needs, start, iterate, NULL};

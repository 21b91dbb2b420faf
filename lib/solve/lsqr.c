/* LSQR. From a start of zero it finds the least-squares solution of least norm. */
#include "primitives/primitives.h"
#include "solve/krylov.h"

#include <math.h>

/* As in the kernel. */
enum { START, AFTER_LEFT, AFTER_RIGHT };
enum { BIDIAGONAL, SOLUTION, DIRECTION };

/* The solver's residual vector serves as u. */
enum { V, W, ADJOINT_PRODUCT, PRODUCT, VECTORS };

static spgi_krylov_needs needs(const spg_solver *solver)
{
    (void)solver;
    return (spgi_krylov_needs){VECTORS, PRODUCT, SPGI_STATE_SIZE, 2};
}

static spg_status step(const spgi_run *run, int32_t phase)
{
    const spgi_kernel kernel = spgi_krylov_kernel(run->solver, "solve/lsqr.cl", "lsqr_step");
    return SPGI_LAUNCH_GROUPS(run->solver->object.context, &kernel, 1,
                              SPGI_STEP_ARGUMENTS(run, phase), spg_arg_real(run->normal_goal));
}

/* It leaves Aᴴr in v, where a run needs it. Until a run bounds ‖A‖, ‖A·v‖ / ‖v‖ does. */
spg_status spgi_normal_residual(spgi_run *run, double *normal_residual)
{
    const spg_operator *const A = run->solver->A;
    spg_vector *const *const vectors = run->solver->krylov->vectors;
    double norm;
    SPGI_TRY(A->apply(A, SPG_OP_ADJOINT, run->solver->residual, vectors[V]));
    SPGI_TRY(spgi_nrm2_to_host(vectors[V], &norm));
    if (run->norm_of_a == 0 && norm > 0) {
        double stretched;
        SPGI_TRY(A->apply(A, SPG_OP_NONE, vectors[V], vectors[PRODUCT]));
        SPGI_TRY(spgi_nrm2_to_host(vectors[PRODUCT], &stretched));
        run->norm_of_a = isfinite(stretched) ? fmax(norm, stretched / norm) : norm;
    }
    *normal_residual = norm == 0 ? 0 : norm / run->norm_of_a;
    return SPG_OK;
}

static spg_status start(const spgi_run *run)
{
    const spg_solver *const solver = run->solver;
    spg_vector *const *const vectors = solver->krylov->vectors;
    SPGI_TRY(spgi_inner_products(solver, vectors[V], vectors[V], solver->krylov->partials));
    SPGI_TRY(step(run, START));
    return spgi_combine(solver, DIRECTION, vectors[W], vectors[V], NULL, NULL);
}

static spg_status iterate(const spgi_run *run, int64_t iteration)
{
    (void)iteration;
    const spg_solver *const solver = run->solver;
    const spg_operator *const A = solver->A;
    spg_vector *const *const vectors = solver->krylov->vectors;
    SPGI_TRY(A->apply(A, SPG_OP_NONE, vectors[V], vectors[PRODUCT]));
    SPGI_TRY(spgi_combine(solver, BIDIAGONAL, solver->residual, vectors[PRODUCT], NULL, NULL));
    SPGI_TRY(step(run, AFTER_LEFT));
    SPGI_TRY(A->apply(A, SPG_OP_ADJOINT, solver->residual, vectors[ADJOINT_PRODUCT]));
    SPGI_TRY(spgi_combine(solver, BIDIAGONAL, vectors[V], vectors[ADJOINT_PRODUCT], NULL, NULL));
    SPGI_TRY(step(run, AFTER_RIGHT));
    SPGI_TRY(spgi_combine(solver, SOLUTION, run->x, vectors[W], NULL, NULL));
    return spgi_combine(solver, DIRECTION, vectors[W], vectors[V], NULL, NULL);
}

const spgi_krylov_method spgi_lsqr = {needs, start, iterate, NULL};

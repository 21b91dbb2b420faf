/* LSQR: Paige and Saunders (1982). Golub and Kahan's process makes A bidiagonal, and rotations
 * solve min ‖b − A·x‖ on the space so far. From a start of zero it finds the solution of least
 * norm. The vectors u and v are stored with their norms β and α. */
#include "krylov/lsqr_shared.h"
#include "krylov/method.h"

/* The system's residual vector serves as u. */
enum { V, W, ADJOINT_PRODUCT, PRODUCT, VECTORS };

static spg_status plan(const spgi_krylov_system *system, spgi_krylov_needs *needs)
{
    (void)system;
    *needs = (spgi_krylov_needs){VECTORS, PRODUCT, STATE_SIZE, .sums = BOTH_SUMS};
    return SPG_OK;
}

static spg_status step(const spgi_run *run, int32_t phase)
{
    const spgi_kernel kernel = spgi_krylov_kernel(run->krylov, "krylov/lsqr.cl", "lsqr_step");
    return spgi_krylov_step(run, &kernel, phase, 1, SPGI_ARGS(spg_arg_real(run->normal_goal)));
}

/* u = r,  v = Aᴴu,  α = ρ̄ = ‖v‖,  w = v / α */
static spg_status start(const spgi_run *run)
{
    const spgi_krylov *const krylov = run->krylov;
    spg_vector *const *const vectors = krylov->vectors;
    const spg_operator *const A = krylov->system.A;
    SPGI_TRY(A->apply(A, SPG_OP_ADJOINT, krylov->system.residual, vectors[V]));
    SPGI_TRY(spgi_inner_products(krylov, vectors[V], vectors[V], krylov->partials));
    SPGI_TRY(step(run, START));
    return spgi_combine(krylov, DIRECTION, vectors[W], vectors[V], NULL, NULL);
}

static spg_status iterate(const spgi_run *run, int64_t iteration)
{
    (void)iteration;
    const spgi_krylov *const krylov = run->krylov;
    const spg_operator *const A = krylov->system.A;
    spg_vector *const *const vectors = krylov->vectors;
    /* u = A·v / α − (α / β)·u,  β = ‖u‖ */
    SPGI_TRY(spgi_krylov_multiply(krylov, vectors[V], vectors[PRODUCT]));
    SPGI_TRY(
        spgi_combine(krylov, BIDIAGONAL, krylov->system.residual, vectors[PRODUCT], NULL, NULL));
    SPGI_TRY(step(run, AFTER_LEFT));
    /* v = Aᴴu / β − (β / α)·v,  α = ‖v‖,  ρ = √(ρ̄² + β²),  c = ρ̄ / ρ,  s = β / ρ */
    SPGI_TRY(A->apply(A, SPG_OP_ADJOINT, krylov->system.residual, vectors[ADJOINT_PRODUCT]));
    SPGI_TRY(spgi_combine(krylov, BIDIAGONAL, vectors[V], vectors[ADJOINT_PRODUCT], NULL, NULL));
    SPGI_TRY(step(run, AFTER_RIGHT));
    /* x += (c·φ̄ / ρ)·w,  w = v / α − (s·α / ρ)·w */
    SPGI_TRY(spgi_combine(krylov, SOLUTION, run->x, vectors[W], NULL, NULL));
    return spgi_combine(krylov, DIRECTION, vectors[W], vectors[V], NULL, NULL);
}

const spgi_krylov_method spgi_lsqr = {"lsqr", .least_squares = true, .plan = plan, .start = start,
                                      .iterate = iterate};

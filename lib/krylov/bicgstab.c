/* BiCGStab: van der Vorst (1992). A step of BiCG, along p, is followed by the step along s that
 * minimises the residual. It is preconditioned on the right, so its residual is the system's. */
#include "core/backlog.h"
#include "krylov/bicgstab_shared.h"
#include "krylov/method.h"

enum { SHADOW, P, V, T, PRECONDITIONED_P, PRECONDITIONED_S, VECTORS };

static spg_status plan(const spgi_krylov_system *system, spgi_krylov_needs *needs)
{
    *needs = (spgi_krylov_needs){system->M ? VECTORS : PRECONDITIONED_P, .scalars = STATE_SIZE,
                                 .sums = BOTH_SUMS};
    return SPG_OK;
}

static spg_status step(const spgi_run *run, int32_t phase)
{
    const spgi_kernel kernel =
        spgi_krylov_kernel(run->krylov, "krylov/bicgstab.cl", "bicgstab_step");
    return spgi_krylov_step(run, &kernel, phase, phase == START ? 0 : BOTH_SUMS, NULL, 0);
}

/* r̂ = p = r,  ρ = 1 */
static spg_status start(const spgi_run *run)
{
    const spgi_krylov *const krylov = run->krylov;
    SPGI_TRY(spgi_buffer_copy(&krylov->system.residual->data, &krylov->vectors[SHADOW]->data));
    SPGI_TRY(spgi_buffer_copy(&krylov->system.residual->data, &krylov->vectors[P]->data));
    if (spgi_is_rehearsing(krylov->object.context)) /* the one kernel that a start lacks */
        SPGI_TRY(spgi_combine(krylov, RESIDUAL, krylov->vectors[P], NULL, NULL, NULL));
    return step(run, START);
}

/* The residual vector r also holds s, the residual after the half step. */
static spg_status iterate(const spgi_run *run, int64_t iteration)
{
    (void)iteration;
    const spgi_krylov *const krylov = run->krylov;
    spg_vector *const *const vectors = krylov->vectors;
    spg_vector *const r = krylov->system.residual;
    const bool has_room = krylov->system.M;
    const spg_vector *y;
    const spg_vector *z;
    /* y = M·p,  v = A·y,  α = ρ / r̂ᴴv */
    SPGI_TRY(
        spgi_precondition(krylov, vectors[P], has_room ? vectors[PRECONDITIONED_P] : NULL, &y));
    SPGI_TRY(spgi_krylov_multiply(krylov, y, vectors[V]));
    SPGI_TRY(spgi_inner_products(krylov, vectors[SHADOW], vectors[V], krylov->partials));
    SPGI_TRY(step(run, AFTER_DIRECTION));
    /* s = r − α·v */
    SPGI_TRY(spgi_combine(krylov, RESIDUAL, r, vectors[V], NULL, NULL));
    SPGI_TRY(step(run, AFTER_HALF_STEP));
    /* z = M·s,  t = A·z,  ω = tᴴs / tᴴt */
    SPGI_TRY(spgi_precondition(krylov, r, has_room ? vectors[PRECONDITIONED_S] : NULL, &z));
    SPGI_TRY(spgi_krylov_multiply(krylov, z, vectors[T]));
    SPGI_TRY(spgi_inner_products(krylov, r, vectors[T], krylov->partials));
    SPGI_TRY(step(run, AFTER_SMOOTHER));
    /* x += α·y + ω·z,  r = s − ω·t */
    SPGI_TRY(spgi_combine(krylov, SOLUTION, run->x, y, z, NULL));
    SPGI_TRY(spgi_combine(krylov, RESIDUAL, r, vectors[T], NULL, vectors[SHADOW]));
    /* β = (r̂ᴴr / ρ)·(α / ω),  ρ = r̂ᴴr,  p = r + β·(p − ω·v) */
    SPGI_TRY(step(run, AFTER_RESIDUAL));
    return spgi_combine(krylov, DIRECTION, vectors[P], r, vectors[V], NULL);
}

const spgi_krylov_method spgi_bicgstab = {"bicgstab", .plan = plan, .start = start,
                                          .iterate = iterate};

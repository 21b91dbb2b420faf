/* Restarted GMRES: Saad and Schultz (1986). Arnoldi's process gives A·M·Vₖ = Vₖ₊₁·H, and x gains
 * M·Vₖ·y for the y that minimises ‖β·e₁ − H·y‖.
 *
 * Flexible GMRES, Saad (1993), keeps each zⱼ = M·vⱼ. Then A·Zₖ = Vₖ₊₁·H even if M changes from call
 * to call, and x gains Zₖ·y.
 *
 * Each new vector is orthogonalised against the whole basis at once, twice. That is as stable as
 * one vector at a time (Giraud, Langou and Rozložník, 2005), in a fixed number of launches. */
#include "krylov/gmres_shared.h"
#include "krylov/method.h"
#include "operator/subspace.h"
#include "primitives/primitives.h"

#define SOURCE "krylov/gmres.cl"

/* Z follows the basis. */
enum { SUM, PRECONDITIONED, BASIS };

static int64_t restart_of(const spgi_krylov_system *system)
{
    return spgi_max(1, spgi_min(system->restart, spgi_all_rows(system->A)));
}

static spg_status plan(const spgi_krylov_system *system, spgi_krylov_needs *needs)
{
    const int64_t restart = restart_of(system);
    *needs = (spgi_krylov_needs){BASIS + restart + 1,
                                 .scalars = STATE_SIZE + (4 + restart) * (restart + 1),
                                 .sums = restart + 1};
    return SPG_OK;
}

static spg_status plan_flexible(const spgi_krylov_system *system, spgi_krylov_needs *needs)
{
    SPGI_TRY(plan(system, needs));
    needs->vectors += system->M ? restart_of(system) : 0;
    return SPG_OK;
}

/* Where Z starts among the vectors; 0 if it is not kept. */
static int64_t place_of_z(const spgi_krylov *krylov)
{
    const int64_t place = BASIS + restart_of(&krylov->system) + 1;
    return place < krylov->vector_count ? place : 0;
}

static spg_status step(const spgi_run *run, int32_t phase)
{
    const spgi_kernel kernel = spgi_krylov_kernel(run->krylov, SOURCE, "gmres_step");
    return spgi_krylov_step(run, &kernel, phase, phase == END_OF_CYCLE ? 0 : 1,
                            SPGI_ARGS(spg_arg_i32((int32_t)restart_of(&run->krylov->system))));
}

static spg_buffer vectors_from(const spgi_krylov *krylov, int64_t first, int64_t count)
{
    return spgi_buffer_part(krylov->memory, first * krylov->stride, count * krylov->stride);
}

/* y = the state's combination of some or all of these vectors, or y plus that. */
static spg_status expand(const spgi_krylov *krylov, spg_buffer basis, bool adds, spg_vector *y)
{
    const spgi_kernel kernel = spgi_krylov_kernel(krylov, SOURCE, "expand");
    return SPGI_LAUNCH_GROUPS(krylov->object.context, &kernel, krylov->groups, spg_arg_team(),
                              spg_in_buffer(krylov->scalars), spg_in_buffer(&basis),
                              spg_arg_i64(krylov->stride), spg_arg_i32(adds), spg_inout_vector(y),
                              spg_inout_buffer(krylov->partials));
}

/* h = Vᴴw,  w −= V·h,  and h is the column of H, or in the second pass is added to it. */
static spg_status orthogonalise(const spgi_krylov *krylov, bool second_pass, int64_t column)
{
    const spgi_kernel kernel = spgi_krylov_kernel(krylov, SOURCE, "fill_column");
    const int32_t count = (int32_t)column + 1;
    const spg_buffer basis = vectors_from(krylov, BASIS, count);
    spg_vector *const w = krylov->vectors[BASIS + count];
    SPGI_TRY(
        spgi_basis_products(&basis, krylov->stride, count, w, krylov->groups, krylov->partials));
    SPGI_TRY(spgi_reduce_partials(krylov->system.A, krylov->partials, count, krylov->groups));
    SPGI_TRY(SPGI_LAUNCH_GROUPS(krylov->object.context, &kernel, count, spg_arg_team(),
                                spg_inout_buffer(krylov->scalars), spg_in_buffer(krylov->partials),
                                spg_arg_i64(krylov->groups), spg_arg_i32(second_pass),
                                spg_arg_i32((int32_t)restart_of(&krylov->system))));
    return expand(krylov, basis, true, w);
}

/* β = ‖r‖,  v₀ = r / β */
static spg_status start(const spgi_run *run)
{
    const spgi_krylov *const krylov = run->krylov;
    const spg_vector *const r = krylov->system.residual;
    SPGI_TRY(spgi_inner_products(krylov, r, r, krylov->partials));
    SPGI_TRY(step(run, START));
    return spgi_combine(krylov, NORMALISE, krylov->vectors[BASIS], r, NULL, NULL);
}

/* x += M·V·y or Z·y, for the cycle so far. */
static spg_status correct(const spgi_run *run, const spg_vector **correction)
{
    const spgi_krylov *const krylov = run->krylov;
    spg_vector *const *const vectors = krylov->vectors;
    const int64_t z_at = place_of_z(krylov);
    spg_vector x = spgi_vector_over(&run->x->data);
    SPGI_TRY(step(run, END_OF_CYCLE));
    SPGI_TRY(expand(krylov, vectors_from(krylov, z_at ? z_at : BASIS, restart_of(&krylov->system)),
                    false, vectors[SUM]));
    *correction = vectors[SUM];
    if (!z_at)
        SPGI_TRY(spgi_precondition(krylov, vectors[SUM], vectors[PRECONDITIONED], correction));
    return spgi_update(SPGI_ADD_SCALED, spg_scalar_real(run->scale), *correction, &x);
}

static spg_status iterate(const spgi_run *run, int64_t iteration)
{
    const spgi_krylov *const krylov = run->krylov;
    spg_vector *const *const vectors = krylov->vectors;
    const int64_t column = iteration % restart_of(&krylov->system);
    const int64_t z_at = place_of_z(krylov);
    const spg_vector *z;
    if (column == 0 && iteration > 0) {
        /* r −= A·M·V·y */
        SPGI_TRY(correct(run, &z));
        SPGI_TRY(spgi_krylov_multiply(krylov, z, vectors[BASIS]));
        SPGI_TRY(
            spgi_combine(krylov, SUBTRACT, krylov->system.residual, vectors[BASIS], NULL, NULL));
        SPGI_TRY(start(run));
    }
    /* w = A·M·vⱼ */
    SPGI_TRY(spgi_precondition(krylov, vectors[BASIS + column],
                               vectors[z_at ? z_at + column : PRECONDITIONED], &z));
    SPGI_TRY(spgi_krylov_multiply(krylov, z, vectors[BASIS + column + 1]));
    SPGI_TRY(orthogonalise(krylov, false, column));
    SPGI_TRY(orthogonalise(krylov, true, column));
    /* H(j + 1, j) = ‖w‖, which a rotation clears;  vⱼ₊₁ = w / ‖w‖ */
    SPGI_TRY(step(run, AFTER_NORM));
    return spgi_combine(krylov, NORMALISE, vectors[BASIS + column + 1], NULL, NULL, NULL);
}

static spg_status finish(const spgi_run *run)
{
    const spg_vector *correction;
    return correct(run, &correction);
}

const spgi_krylov_method spgi_gmres = {"gmres", .plan = plan, .start = start, .iterate = iterate,
                                       .finish = finish};
const spgi_krylov_method spgi_fgmres = {"fgmres", .plan = plan_flexible, .start = start,
                                        .iterate = iterate, .finish = finish};

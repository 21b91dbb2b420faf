/* Conjugate gradients, in three kernels besides the product. A diagonal preconditioner is fused
 * into them. */
#include "solve/krylov.h"

#define SOURCE "solve/cg.cl"

/* The product's vector also holds the preconditioned residual. */
enum { DIRECTION, PRODUCT, VECTORS };

static spgi_krylov_needs needs(const spg_solver *solver)
{
    (void)solver;
    return (spgi_krylov_needs){VECTORS, .scalars = 2L * SPGI_STATE_SIZE, .sums = 4};
}

/* Each is a pair of sums. */
typedef enum sum_pair { CURVATURE, RESIDUAL_SUMS } sum_pair;

static spg_buffer partials_of(const spgi_krylov *krylov, sum_pair which)
{
    return spgi_buffer_part(krylov->partials, 2 * krylov->groups * which, 2 * krylov->groups);
}

/* Everything in an iteration after pᴴ·A·p. */
static spg_status advance(const spgi_run *run)
{
    const spg_solver *const solver = run->solver;
    const spg_operator *const M = solver->preconditioner;
    spgi_krylov *const krylov = solver->krylov;
    const spg_arg diagonal =
        spgi_in_optional(M && M->diagonal ? &M->diagonal->data : NULL, solver->A->value_type);
    const spg_buffer state = spgi_buffer_part(krylov->scalars, krylov->state_at, SPGI_STATE_SIZE);
    krylov->state_at = SPGI_STATE_SIZE - krylov->state_at;
    spg_buffer next = spgi_buffer_part(krylov->scalars, krylov->state_at, SPGI_STATE_SIZE);
    const spg_buffer curvatures = partials_of(krylov, CURVATURE);
    spg_buffer sums = partials_of(krylov, RESIDUAL_SUMS);

    spgi_kernel kernel = spgi_krylov_kernel(solver, SOURCE, "update_residual");
    SPGI_TRY(SPGI_LAUNCH_GROUPS(solver->object.context, &kernel, krylov->groups, spg_arg_team(),
                                spg_in_buffer(&state), spg_in_buffer(&curvatures),
                                spg_in_vector(krylov->vectors[PRODUCT]), diagonal,
                                spg_inout_vector(solver->residual), spg_inout_buffer(&sums)));
    const spg_vector *preconditioned = solver->residual;
    if (M && !M->diagonal) {
        SPGI_TRY(
            spgi_precondition(solver, solver->residual, krylov->vectors[PRODUCT], &preconditioned));
        SPGI_TRY(spgi_inner_products(solver, preconditioned, solver->residual, &sums));
    }
    kernel.function = "update_direction";
    return SPGI_LAUNCH_GROUPS(solver->object.context, &kernel, krylov->groups, spg_arg_team(),
                              spg_in_buffer(&state), spg_in_buffer(&curvatures),
                              spg_in_buffer(&sums), spg_arg_real(run->goal),
                              spg_arg_real(run->scale), diagonal, spg_in_vector(preconditioned),
                              spg_inout_vector(krylov->vectors[DIRECTION]),
                              spg_inout_vector(run->x), spg_inout_buffer(&next));
}

static spg_status iterate(const spgi_run *run, int64_t iteration)
{
    (void)iteration;
    const spg_solver *const solver = run->solver;
    spg_vector *const *const vectors = solver->krylov->vectors;
    spg_buffer curvatures = partials_of(solver->krylov, CURVATURE);
    SPGI_TRY(solver->A->apply(solver->A, SPG_OP_NONE, vectors[DIRECTION], vectors[PRODUCT]));
    SPGI_TRY(spgi_inner_products(solver, vectors[DIRECTION], vectors[PRODUCT], &curvatures));
    return advance(run);
}

const spgi_krylov_method spgi_cg = {needs, advance, iterate, NULL};

/* Conjugate gradients, in three kernels besides the product; a diagonal preconditioner is fused
 * into them. On a small matrix, where launches are the cost, two kernels do it all, product
 * included. */
#include "solve/krylov.h"

#define SOURCE "solve/cg.cl"

enum {
    SMALL_NNZ = 1 << 20,
    LONGEST_FUSED_ROW = 1024,
    FEWEST_LANES = 4,
    AT_ONCE = 4 /* as in the kernel */
};

/* The product's vector also holds the preconditioned residual. The two-kernel form has a second
 * direction and a second curvature, and alternates between the two. */
enum { PRODUCT, DIRECTION };
enum { RESIDUAL_SUMS, CURVATURE };

/* How often the slowest team waits for memory: in each of its rows, and in the longest. */
static int64_t waits_with(const spgi_pattern *pattern, int64_t longest, int64_t lanes)
{
    const spg_context *const context = pattern->object.context;
    const int64_t items =
        (int64_t)SPGI_FUSED_GROUPS_PER_UNIT * context->info.compute_units * context->group_size;
    return spgi_ceil_div(pattern->major * lanes, items) *
               (1 + spgi_ceil_div(pattern->nnz, pattern->major * lanes * AT_ONCE)) +
           spgi_ceil_div(longest, lanes * AT_ONCE);
}

spg_status spgi_cg_choose_row_lanes(spg_solver *solver)
{
    const spg_matrix *const A = solver->A->matrix;
    const spg_operator *const M = solver->preconditioner;
    if (!A || A->by_columns || (M && !M->diagonal) || spgi_wants_cpu_shape(A->object.context))
        return SPG_OK;
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    if (spgi_max(pattern->nnz, pattern->major) > SMALL_NNZ)
        return SPG_OK;
    void *starts;
    SPGI_TRY(spgi_buffer_fetch(pattern->starts, &starts));
    int64_t longest = 0;
    for (int64_t row = 0; row < pattern->major; row++)
        longest = spgi_max(longest, spgi_get_index(starts, pattern->index_type, row + 1) -
                                        spgi_get_index(starts, pattern->index_type, row));
    if (longest > LONGEST_FUSED_ROW || longest == 0)
        return SPG_OK;
    solver->row_lanes = FEWEST_LANES;
    for (int32_t lanes = 2 * FEWEST_LANES; lanes <= A->object.context->team_width; lanes *= 2)
        if (waits_with(pattern, longest, lanes) < waits_with(pattern, longest, solver->row_lanes))
            solver->row_lanes = lanes;
    return SPG_OK;
}

static spgi_krylov_needs needs(const spg_solver *solver)
{
    return (spgi_krylov_needs){DIRECTION + (solver->row_lanes ? 2 : 1),
                               .scalars = 2L * SPGI_STATE_SIZE, .sums = 6};
}

static spg_buffer pair_of_sums(const spgi_krylov *krylov, int64_t which)
{
    return spgi_buffer_part(krylov->partials, 2 * krylov->groups * which, 2 * krylov->groups);
}

/* Everything in an iteration after pᴴ·A·p. */
static spg_status advance(const spgi_run *run)
{
    const spg_solver *const solver = run->solver;
    const spg_operator *const M = solver->preconditioner;
    spg_context *const context = solver->object.context;
    spgi_krylov *const krylov = solver->krylov;
    spg_vector *const *const vectors = krylov->vectors;
    const spg_arg diagonal =
        spgi_in_optional(M && M->diagonal ? &M->diagonal->data : NULL, solver->A->value_type);
    const int64_t side = solver->row_lanes && krylov->state_at != 0;
    const spg_buffer state = spgi_buffer_part(krylov->scalars, krylov->state_at, SPGI_STATE_SIZE);
    krylov->state_at = SPGI_STATE_SIZE - krylov->state_at;
    spg_buffer next = spgi_buffer_part(krylov->scalars, krylov->state_at, SPGI_STATE_SIZE);
    const spg_buffer curvatures = pair_of_sums(krylov, CURVATURE + side);
    spg_buffer sums = pair_of_sums(krylov, RESIDUAL_SUMS);

    spgi_kernel kernel = spgi_krylov_kernel(solver, SOURCE, "update_residual");
    SPGI_TRY(SPGI_LAUNCH_GROUPS(context, &kernel, krylov->groups, spg_arg_team(),
                                spg_in_buffer(&state), spg_in_buffer(&curvatures),
                                spg_in_vector(vectors[PRODUCT]), diagonal,
                                spg_inout_vector(solver->residual), spg_inout_buffer(&sums)));
    const spg_vector *z = solver->residual;
    if (M && !M->diagonal) {
        SPGI_TRY(spgi_precondition(solver, solver->residual, vectors[PRODUCT], &z));
        SPGI_TRY(spgi_inner_products(solver, z, solver->residual, &sums));
    }
#define LAUNCH_TURN(...) \
    SPGI_LAUNCH_GROUPS(context, &kernel, krylov->groups, spg_arg_team(), spg_in_buffer(&state), \
                       spg_in_buffer(&curvatures), spg_in_buffer(&sums), spg_arg_real(run->goal), \
                       spg_arg_real(run->scale), spg_inout_buffer(&next), diagonal, \
                       spg_in_vector(z), spg_inout_vector(run->x), __VA_ARGS__)
    kernel.function = "update_direction";
    if (!solver->row_lanes)
        return LAUNCH_TURN(spg_inout_vector(vectors[DIRECTION]));

    spg_buffer next_curvatures = pair_of_sums(krylov, CURVATURE + 1 - side);
    kernel.function = "turn_and_multiply";
    kernel.index_type = spgi_index_type(solver->A->matrix);
    kernel.team_width = solver->row_lanes;
    return LAUNCH_TURN(spg_inout_vector(vectors[DIRECTION + 1 - side]),
                       spg_in_vector(vectors[DIRECTION + side]), spg_in_matrix(solver->A->matrix),
                       spg_inout_vector(vectors[PRODUCT]), spg_inout_buffer(&next_curvatures));
#undef LAUNCH_TURN
}

static spg_status iterate(const spgi_run *run, int64_t iteration)
{
    (void)iteration;
    const spg_solver *const solver = run->solver;
    spg_vector *const *const vectors = solver->krylov->vectors;
    spg_buffer curvatures = pair_of_sums(solver->krylov, CURVATURE);
    if (!solver->row_lanes) {
        SPGI_TRY(solver->A->apply(solver->A, SPG_OP_NONE, vectors[DIRECTION], vectors[PRODUCT]));
        SPGI_TRY(spgi_inner_products(solver, vectors[DIRECTION], vectors[PRODUCT], &curvatures));
    }
    return advance(run);
}

const spgi_krylov_method spgi_cg = {needs, advance, iterate, NULL};

/* Conjugate gradients: Hestenes and Stiefel (1952). Each step minimises the A-norm of the error
 * along a direction p that is A-orthogonal to all before it.
 *
 * An iteration is three kernels besides the product, and a diagonal preconditioner is fused into
 * them. On a small matrix, where launches are the cost, two kernels do it all, product included. */
#include "krylov/cg_shared.h"
#include "krylov/method.h"

#define SOURCE "krylov/cg.cl"

enum {
    LONGEST_FUSED_ROW = 1024,
    FEWEST_LANES = 4,
    FUSED_GROUPS_PER_UNIT = 4 /* every group adds up all the groups' sums, so there are few */
};

/* The product's vector also holds the preconditioned residual. The two-kernel form has a second
 * direction and a second curvature, and alternates between the two. */
enum { PRODUCT, DIRECTION };
enum { RESIDUAL_SUMS, CURVATURE };

static bool fuses_preconditioner(const spgi_krylov_system *system)
{
    return !system->null_spaces.right && (!system->M || system->M->diagonal);
}

/* How often the slowest team waits for memory: in each of its rows, and in the longest. */
static int64_t waits_with(const spgi_pattern *pattern, int64_t longest, int64_t lanes)
{
    const spg_context *const context = pattern->object.context;
    const int64_t items =
        (int64_t)FUSED_GROUPS_PER_UNIT * context->info.compute_units * context->group_size;
    return spgi_ceil_div(pattern->major * lanes, items) *
               (1 + spgi_ceil_div(pattern->nnz, pattern->major * lanes * AT_ONCE)) +
           spgi_ceil_div(longest, lanes * AT_ONCE);
}

/* Leaves 0 unless the matrix is small and has no long row. */
static spg_status choose_row_lanes(const spgi_krylov_system *system, int32_t *row_lanes)
{
    const spg_matrix *const A = system->A->matrix;
    if (!A || A->by_columns || !fuses_preconditioner(system) ||
        spgi_wants_cpu_shape(A->object.context))
        return SPG_OK;
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    if (spgi_max(pattern->nnz, pattern->major) > SPGI_MOST_FUSED_NNZ)
        return SPG_OK;
    void *starts;
    SPGI_TRY(spgi_buffer_fetch(pattern->starts, &starts));
    int64_t longest = 0;
    for (int64_t row = 0; row < pattern->major; row++)
        longest = spgi_max(longest, spgi_get_index(starts, pattern->index_type, row + 1) -
                                        spgi_get_index(starts, pattern->index_type, row));
    if (longest > LONGEST_FUSED_ROW || longest == 0)
        return SPG_OK;
    *row_lanes = FEWEST_LANES;
    for (int32_t lanes = 2 * FEWEST_LANES; lanes <= A->object.context->team_width; lanes *= 2)
        if (waits_with(pattern, longest, lanes) < waits_with(pattern, longest, *row_lanes))
            *row_lanes = lanes;
    return SPG_OK;
}

static spg_status plan(const spgi_krylov_system *system, spgi_krylov_needs *needs)
{
    int32_t lanes = 0;
    SPGI_TRY(choose_row_lanes(system, &lanes));
    const int64_t units = system->A->object.context->info.compute_units;
    *needs = (spgi_krylov_needs){DIRECTION + (lanes ? 2 : 1), .scalars = 2LL * STATE_SIZE,
                                 .sums = 3LL * BOTH_SUMS, .row_lanes = lanes,
                                 .most_groups = lanes ? FUSED_GROUPS_PER_UNIT * units : 0};
    return SPG_OK;
}

static spg_buffer pair_of_sums(const spgi_krylov *krylov, int64_t which)
{
    return spgi_buffer_part(krylov->partials, 2 * krylov->groups * which, 2 * krylov->groups);
}

/* Everything in an iteration after pᴴ·A·p. */
static spg_status advance(const spgi_run *run)
{
    spgi_krylov *const krylov = run->krylov;
    const spg_operator *const M = krylov->system.M;
    spg_context *const context = krylov->object.context;
    spg_vector *const *const vectors = krylov->vectors;
    const bool fused = fuses_preconditioner(&krylov->system);
    const spg_arg diagonal =
        spgi_in_optional(M && fused ? &M->diagonal->data : NULL, krylov->system.A->value_type);
    const int64_t side = krylov->row_lanes && krylov->state_at != 0;
    const spg_buffer state = spgi_buffer_part(krylov->scalars, krylov->state_at, STATE_SIZE);
    krylov->state_at = STATE_SIZE - krylov->state_at;
    spg_buffer next = spgi_buffer_part(krylov->scalars, krylov->state_at, STATE_SIZE);
    const spg_buffer curvatures = pair_of_sums(krylov, CURVATURE + side);
    spg_buffer sums = pair_of_sums(krylov, RESIDUAL_SUMS);

    /* α = ρ / pᴴq,  r −= α·q,  z = M·r,  with rᴴr and ρ₊ = zᴴr */
    spgi_kernel kernel = spgi_krylov_kernel(krylov, SOURCE, "update_residual");
    SPGI_TRY(
        SPGI_LAUNCH_GROUPS(context, &kernel, krylov->groups, spg_arg_team(), spg_in_buffer(&state),
                           spg_in_buffer(&curvatures), spg_in_vector(vectors[PRODUCT]), diagonal,
                           spg_inout_vector(krylov->system.residual), spg_inout_buffer(&sums)));
    const spg_vector *z = krylov->system.residual;
    if (!fused) {
        SPGI_TRY(spgi_precondition(krylov, krylov->system.residual, vectors[PRODUCT], &z));
        SPGI_TRY(spgi_inner_products(krylov, z, krylov->system.residual, &sums));
    }
    SPGI_TRY(spgi_reduce_partials(krylov->system.A, &sums, BOTH_SUMS, krylov->groups));
#define LAUNCH_TURN(...) \
    SPGI_LAUNCH_GROUPS(context, &kernel, krylov->groups, spg_arg_team(), spg_in_buffer(&state), \
                       spg_in_buffer(&curvatures), spg_in_buffer(&sums), spg_arg_real(run->goal), \
                       spg_arg_real(run->scale), spg_inout_buffer(&next), diagonal, \
                       spg_in_vector(z), spg_inout_vector(run->x), __VA_ARGS__)
    /* x += α·p,  p = z + (ρ₊ / ρ)·p */
    kernel.function = "update_direction";
    if (!krylov->row_lanes)
        return LAUNCH_TURN(spg_inout_vector(vectors[DIRECTION]));

    /* The same, and the next q = A·p and pᴴq. */
    spg_buffer next_curvatures = pair_of_sums(krylov, CURVATURE + 1 - side);
    kernel.function = "turn_and_multiply";
    kernel.index_type = spgi_index_type(krylov->system.A->matrix);
    kernel.team_width = krylov->row_lanes;
    return LAUNCH_TURN(spg_inout_vector(vectors[DIRECTION + 1 - side]),
                       spg_in_vector(vectors[DIRECTION + side]),
                       spg_in_matrix(krylov->system.A->matrix), spg_inout_vector(vectors[PRODUCT]),
                       spg_inout_buffer(&next_curvatures));
#undef LAUNCH_TURN
}

static spg_status iterate(const spgi_run *run, int64_t iteration)
{
    (void)iteration;
    const spgi_krylov *const krylov = run->krylov;
    spg_vector *const *const vectors = krylov->vectors;
    spg_buffer curvatures = pair_of_sums(krylov, CURVATURE);
    if (!krylov->row_lanes) {
        /* q = A·p,  with pᴴq */
        SPGI_TRY(spgi_krylov_multiply(krylov, vectors[DIRECTION], vectors[PRODUCT]));
        SPGI_TRY(spgi_inner_products(krylov, vectors[DIRECTION], vectors[PRODUCT], &curvatures));
        SPGI_TRY(spgi_reduce_partials(krylov->system.A, &curvatures, BOTH_SUMS, krylov->groups));
    }
    return advance(run);
}

const spgi_krylov_method spgi_cg = {"cg",         .hermitian = true, .definite = true,
                                    .plan = plan, .start = advance,  .iterate = iterate};

/* A V-cycle, with Chebyshev smoothing of degree 2: Adams, Brezina, Hu and Tuminaro (2003).
 *
 * On a level scaled by its weights, the smoother is two steps x += ω·(b − A·x), whose 1 / ω are the
 * roots of the Chebyshev polynomial on [λ, 1]. From x = 0 they need one product. So a level takes
 * six launches, all of one kernel, or two where it is small enough for one group. */
#include "operator/cast.h"
#include "ops/spmv/spmv.h"
#include "precond/amg/hierarchy.h"

#include <math.h>

#define SOURCE "precond/amg/cycle.cl"

/* The entries of a small level: in all on a CPU, and for each work-item on a GPU. */
enum { SMALL_FOR_A_CORE = 32768, SMALL_FOR_AN_ITEM = 12 };

/* λ, which is higher where the spectrum is not real. */
#define LOWEST_SMOOTHED 0.15
#define LOWEST_SMOOTHED_IF_SKEW 0.35

/* y = γ·M·w + β·b, plus w or y if asked. */
typedef struct step {
    double gamma;
    const spg_vector *w;
    double beta;
    const spg_vector *b; /* may be NULL */
    bool adds_w, adds_y;
} step;

static spg_status relax_locally(spgi_cycle_matrix M, step s, spg_vector *y)
{
    spg_context *const context = y->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(M.matrix);
    spgi_kernel kernel = {SOURCE, "relax", y->data.type, .index_type = pattern->index_type};
    const spgi_row_shape shape = spgi_shape_rows(context, pattern->major, pattern->nnz, &kernel);
    /* The general product shares long rows out. */
    if (M.has_long_row)
        SPGI_TRY(spgi_spmv(SPG_OP_NONE, spg_scalar_real(1), M.matrix, s.w, spg_scalar_real(0), y));
    return SPGI_LAUNCH_ROWS(
        context, &kernel, shape, spg_in_matrix(M.matrix), spg_arg_i32(M.has_long_row),
        spg_in_buffer(&s.w->data), spg_arg_real(s.gamma),
        spgi_in_optional(s.b ? &s.b->data : NULL, kernel.value_type), spg_arg_real(s.beta),
        spg_arg_i32(s.adds_w), spg_arg_i32(s.adds_y), spg_inout_buffer(&y->data));
}

static spg_status relax_on_ranks(spgi_cycle_matrix M, step s, spg_vector *y)
{
    spgi_parcel parcel;
    SPGI_TRY(spgi_halo_send(M.spread->halo, &s.w->data, &parcel));
    SPGI_TRY(relax_locally(M, s, y));
    return spgi_add_ghost_product(M.spread, &parcel, s.gamma, y);
}

static spg_status relax(spgi_cycle_matrix M, step s, spg_vector *y)
{
    return M.spread ? SPGI_SCOPED(y->object.context, relax_on_ranks(M, s, y))
                    : relax_locally(M, s, y);
}

/* The ranks' shares of the next level, if each holds all of it and only a part of this one. */
static const spgi_partition *shares_of_next(const spgi_level *level)
{
    return level->A.spread && !level[1].A.spread ? level->restriction.spread->rows : NULL;
}

static spg_vector own_part(const spgi_partition *shares, const spg_vector *x)
{
    return spgi_dense_part(x, shares ? shares->first : 0, 0, shares ? shares->own : x->rows, 1);
}

/* Then one group takes three steps in less time than their launches would. */
static bool is_small(const spgi_level *level)
{
    const spg_context *const context = level->P->object.context;
    const int64_t most = spgi_wants_cpu_shape(context)
                             ? SMALL_FOR_A_CORE
                             : (int64_t)SMALL_FOR_AN_ITEM * spgi_lone_group(context);
    return !level->A.spread && spgi_pattern_of(level->A.matrix)->nnz <= most &&
           spgi_pattern_of(level->P)->nnz <= most;
}

/* Does nothing unless the level is small, but a rehearsal compiles it for those that will be. */
static spg_status pass_if_small(const spgi_level *level, bool ascends, const double omega[2],
                                const spg_vector *b, spg_vector *x)
{
    spg_context *const context = x->object.context;
    const spgi_kernel kernel = {SOURCE, "pass_level", x->data.type, spgi_index_type(level->P),
                                .group_size = spgi_lone_group(context)};
    return SPGI_LAUNCH_GROUPS(
        context, &kernel, is_small(level), spg_arg_team(), spg_arg_i32(ascends),
        spg_arg_real(omega[0]), spg_arg_real(omega[1]), spg_in_matrix(level->A.matrix),
        spg_in_matrix(ascends ? level->P : level->restriction.matrix), spg_in_buffer(&b->data),
        spg_inout_buffer(&x->data), spg_inout_buffer(&level->work->data),
        spg_inout_buffer(ascends ? &level[1].x->data : &level[1].b->data));
}

/* x = (ω₁ + ω₂)·b − ω₁·ω₂·A·b */
static spg_status smooth_from_zero(const spgi_level *level, const double omega[2],
                                   const spg_vector *b, spg_vector *x)
{
    return relax(level->A, (step){-omega[0] * omega[1], b, omega[0] + omega[1], .b = b}, x);
}

static spg_status smooth(const spgi_level *level, const double omega[2], const spg_vector *b,
                         spg_vector *x)
{
    SPGI_TRY(relax(level->A, (step){-omega[0], x, omega[0], b, .adds_w = true}, level->work));
    return relax(level->A, (step){-omega[1], level->work, omega[1], b, .adds_w = true}, x);
}

/* Smooths, and then b₊ = R·(b − A·x). */
static spg_status descend(const spgi_level *level, const double omega[2], const spg_vector *b,
                          spg_vector *x)
{
    SPGI_TRY(pass_if_small(level, false, omega, b, x));
    if (is_small(level))
        return SPG_OK;
    const spgi_partition *const shares = shares_of_next(level);
    spg_vector next_b = own_part(shares, level[1].b);
    SPGI_TRY(smooth_from_zero(level, omega, b, x));
    SPGI_TRY(relax(level->A, (step){-1, x, 1, .b = b}, level->work));
    SPGI_TRY(relax(level->restriction, (step){1, .w = level->work}, &next_b));
    return shares ? SPGI_SCOPED(x->object.context,
                                spgi_gather_whole(shares, 1, &next_b.data, &level[1].b->data))
                  : SPG_OK;
}

/* x += P·x₊, and then smooths. */
static spg_status ascend(const spgi_level *level, const double omega[2], const spg_vector *b,
                         spg_vector *x)
{
    if (is_small(level))
        return pass_if_small(level, true, omega, b, x);
    const spg_vector next_x = own_part(shares_of_next(level), level[1].x);
    const spgi_cycle_matrix P = {level->P, .spread = level->spread_P};
    SPGI_TRY(relax(P, (step){1, &next_x, .adds_y = true}, x));
    return smooth(level, omega, b, x);
}

static spg_status cycle(const spgi_hierarchy *hierarchy, const double omega[2], int32_t number,
                        const spg_vector *b, spg_vector *x)
{
    const spgi_level *const level = &hierarchy->levels[number];
    if (!level->P && hierarchy->inverse)
        return spgi_solve_coarsest(hierarchy, b, x);
    if (!level->P) {
        SPGI_TRY(smooth_from_zero(level, omega, b, x));
        return smooth(level, omega, b, x);
    }
    SPGI_TRY(descend(level, omega, b, x));
    SPGI_TRY(cycle(hierarchy, omega, number + 1, level[1].b, level[1].x));
    return ascend(level, omega, b, x);
}

static spg_status apply_scaled(const spg_operator *self, spg_op op, const spg_vector *b,
                               spg_vector *x)
{
    (void)op;
    const spgi_hierarchy *const hierarchy = self->state;
    const double lowest = hierarchy->hermitian ? LOWEST_SMOOTHED : LOWEST_SMOOTHED_IF_SKEW;
    const double middle = (1 + lowest) / 2;
    const double offset = (1 - lowest) / 2 * sqrt(0.5);
    return cycle(hierarchy, (double[]){1 / (middle - offset), 1 / (middle + offset)}, 0, b, x);
}

spg_status spgi_cycle_operator(const spgi_hierarchy *hierarchy, spg_operator **result)
{
    spg_operator *scaled;
    SPGI_TRY(spgi_operator_on_vectors(hierarchy, hierarchy->value_type, hierarchy->weights->rows,
                                      apply_scaled, &scaled));
    scaled->spread = hierarchy->levels[0].A.spread;
    return spgi_operator_cast(scaled, hierarchy->weights, hierarchy->wide_type, result);
}

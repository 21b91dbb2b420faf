/* The weights of the smoother, and the strength of each coupling.
 *
 * A row's weight is its ℓ1 norm, which puts the spectrum of W·A within 1 with no estimate: Baker,
 * Falgout, Kolev and Yang (2011). For a Hermitian A the norm is taken with the diagonal scaled
 * to 1. For another it is at least 1.5·k² / |aᵢᵢ|, with k the norm of the row's skew part, since
 * with much less a Jacobi step would amplify the smooth waves of convection.
 *
 * The coupling of i to j is −aᵢⱼ, as in Ruge and Stüben (1987), or with near-null vectors, whose
 * signs are any, |aᵢⱼ| / √|aᵢᵢ·aⱼⱼ|. It is mutual if it is a share of the largest in both rows,
 * which keeps an aggregate from crossing a jump in the coefficients.
 *
 * Anisotropy gives finite elements couplings of the wrong sign. Stretched quadrilaterals and
 * hexahedra also couple their corners, by a quarter of the largest, though the error is not smooth
 * that way. So beside a row with a large contrary coupling, a quarter is weak. The weak couplings
 * then cancel if the anisotropy follows the mesh. A row in which they do not is called oblique. */
#include "core/backlog.h"
#include "precond/amg/hierarchy.h"
#include "precond/amg/strength_shared.h"

#include <float.h>

#define SOURCE "precond/amg/strength.cl"

/* The shares of the largest coupling from which two nodes may be joined, and from which an entry
 * smooths the interpolation. */
#define TO_JOIN 0.25
#define TO_JOIN_BY_SIZE 0.5
#define TO_JOIN_IF_WIDENED 0.15 /* larger aggregates pay for the wider rows */
#define TO_SMOOTH 0.1

/* The share of the first level's rows that must be stretched for the other levels to heed that,
 * and oblique for the interpolation to be widened. Longer rows, as in three dimensions, make it
 * wide already. */
#define STRETCHED_TO_HEED 0.01
#define OBLIQUE_TO_WIDEN 0.33
enum { LONGEST_MEAN_ROW = 12 };

/* Rounding P adds the square of its error to the energy of a null vector. */
double spgi_amg_noise(const spgi_hierarchy *hierarchy)
{
    const double of_cycle = spgi_is_double(hierarchy->value_type) ? DBL_EPSILON : FLT_EPSILON;
    return (spgi_is_double(hierarchy->wide_type) ? 8 * DBL_EPSILON : 2 * FLT_EPSILON) +
           of_cycle * of_cycle;
}

static void dispose_stage(void *self)
{
    const spgi_amg_stage *const stage = self;
    const void *const held[] = {
        stage->A,       stage->near_null,  stage->phases,  stage->inverse_roots, stage->scales,
        stage->weights, stage->magnitudes, stage->largest, stage->skewed,        stage->stretched};
    for (int32_t i = 0; i < SPGI_COUNT(held); i++)
        spgi_drop(held[i]);
}

static spg_status make_arrays(spgi_amg_stage *stage)
{
    const spg_type type = stage->hierarchy->wide_type;
    const spg_type real = spgi_real_type(type);
    const struct {
        spg_buffer **buffer;
        spg_type type;
    } arrays[] = {{&stage->phases, type},   {&stage->inverse_roots, real}, {&stage->scales, type},
                  {&stage->weights, type},  {&stage->magnitudes, real},    {&stage->largest, real},
                  {&stage->skewed, SPG_U8}, {&stage->stretched, SPG_U8}};
    for (int32_t i = 0; i < SPGI_COUNT(arrays); i++) {
        SPGI_TRY(spgi_buffer_new(stage->object.context, arrays[i].type, spgi_level_rows(stage->A),
                                 arrays[i].buffer));
        spgi_keep(*arrays[i].buffer);
    }
    return SPG_OK;
}

/* A kernel that starts with COUPLING_PARAMETERS. */
#define LAUNCH_ON_COUPLINGS(function, ...) \
    spgi_kernel kernel = spgi_amg_kernel(stage->hierarchy, stage->A, SOURCE, function); \
    const spgi_row_shape shape = spgi_shape_rows(stage->object.context, spgi_level_rows(stage->A), \
                                                 spgi_pattern_of(stage->A)->nnz, &kernel); \
    return SPGI_LAUNCH_ROWS(stage->object.context, &kernel, shape, spg_in_matrix(stage->A), \
                            spg_arg_i32(stage->block), spg_arg_i32(stage->near_null != NULL), \
                            spg_in_buffer(stage->phases), spg_in_buffer(stage->inverse_roots), \
                            __VA_ARGS__)

static spg_status measure_rows(spgi_amg_stage *stage, const spg_buffer *inherited,
                               spg_buffer *notes)
{
    LAUNCH_ON_COUPLINGS("measure_rows", spg_arg_i32(stage->hierarchy->hermitian),
                        spg_arg_real(spgi_amg_noise(stage->hierarchy)),
                        spgi_in_optional(inherited, stage->magnitudes->type),
                        spg_inout_buffer(stage->scales), spg_inout_buffer(stage->weights),
                        spg_inout_buffer(stage->magnitudes), spg_inout_buffer(stage->largest),
                        spg_inout_buffer(stage->skewed), spg_inout_buffer(stage->stretched),
                        spg_inout_buffer(notes));
}

spg_status spgi_amg_stage_new(spgi_hierarchy *hierarchy, const spg_matrix *A, int32_t block,
                              const spg_dense *near_null, const spg_buffer *inherited,
                              spg_buffer *notes, spgi_amg_stage **stage)
{
    spgi_amg_stage *const created = SPGI_NEW(spgi_amg_stage, A->object.context, dispose_stage);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->hierarchy = hierarchy;
    created->A = spgi_keep(A);
    created->block = block;
    created->near_null = spgi_keep(near_null);
    SPGI_TRY(make_arrays(created));
    const spgi_kernel kernel = spgi_amg_kernel(hierarchy, A, SOURCE, "split_diagonal");
    SPGI_TRY(SPGI_LAUNCH(A->object.context, &kernel, spgi_level_rows(A), spg_in_matrix(A),
                         spg_inout_buffer(created->phases),
                         spg_inout_buffer(created->inverse_roots)));
    SPGI_TRY(measure_rows(created, inherited, notes));
    *stage = created;
    return SPG_OK;
}

static spg_status mark(const spgi_amg_stage *stage, spg_buffer *strengths, spg_buffer *states,
                       spg_buffer *tallies)
{
    const double to_join = stage->near_null                              ? TO_JOIN_BY_SIZE
                           : stage->hierarchy->smoothing == SPGI_WIDENED ? TO_JOIN_IF_WIDENED
                                                                         : TO_JOIN;
    LAUNCH_ON_COUPLINGS(
        "mark_couplings", spg_in_buffer(stage->largest),
        spgi_in_optional(stage->hierarchy->stretched ? stage->stretched : NULL, SPG_U8),
        spg_arg_real(to_join), spg_arg_real(TO_SMOOTH), spg_inout_buffer(strengths),
        spg_inout_buffer(states), spgi_inout_optional(tallies, SPG_I32));
}

static spg_status find_share(const spgi_level *level, int64_t rows, double *share)
{
    if (level->A.spread)
        SPGI_TRY(spgi_allreduce_count(spgi_comm_of(level->A.spread), SPGI_ALL_SUM, &rows));
    *share = (double)rows / (double)spgi_level_size(level).rows;
    return SPG_OK;
}

/* The coarse levels of any matrix have contrary couplings, so only the first tells of anisotropy.
 */
static spg_status judge_anisotropy(spgi_hierarchy *hierarchy, const spg_buffer *tallies)
{
    const spg_amg_level size = spgi_level_size(&hierarchy->levels[0]);
    int32_t rows[TALLIES];
    double shares[TALLIES];
    SPGI_TRY(spgi_buffer_read(tallies, rows));
    for (int32_t i = 0; i < TALLIES; i++)
        SPGI_TRY(find_share(&hierarchy->levels[0], rows[i], &shares[i]));
    hierarchy->stretched = shares[STRETCHED_ROWS] > STRETCHED_TO_HEED;
    if (shares[OBLIQUE_ROWS] > OBLIQUE_TO_WIDEN && hierarchy->hermitian &&
        size.nnz <= LONGEST_MEAN_ROW * size.rows)
        hierarchy->smoothing = SPGI_WIDENED;
    return SPG_OK;
}

spg_status spgi_mark_couplings(const spgi_amg_stage *stage, spg_buffer *strengths,
                               spg_buffer *states)
{
    spgi_hierarchy *const hierarchy = stage->hierarchy;
    if (hierarchy->count > 1 || stage->near_null || spgi_is_rehearsing(stage->object.context))
        return mark(stage, strengths, states, NULL);
    spg_buffer *tallies;
    SPGI_TRY(spgi_buffer_zeros(stage->object.context, SPG_I32, TALLIES, &tallies));
    SPGI_TRY(mark(stage, strengths, states, tallies));
    SPGI_TRY(judge_anisotropy(hierarchy, tallies));
    return hierarchy->smoothing == SPGI_WIDENED ? mark(stage, strengths, states, NULL) : SPG_OK;
}

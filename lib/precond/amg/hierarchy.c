/* The set-up, level by level. */
#include "precond/amg/hierarchy.h"

#include "core/backlog.h"
#include "matrix/orient.h"
#include "operator/properties.h"

/* What the set-up holds from one level to the next. */
typedef struct builder {
    spgi_object object;
    spgi_hierarchy *hierarchy;
    const spgi_hierarchy *old;
    int32_t first;         /* of the levels that it makes */
    spgi_amg_stage *stage; /* of the last level so far */
    spg_buffer *notes;
    spg_buffer *long_rows; /* a flag for each level's matrix, and one for its restriction */
} builder;

static void dispose_builder(void *self) { spgi_drop(((builder *)self)->stage); }

static void dispose_hierarchy(void *self)
{
    const spgi_hierarchy *const hierarchy = self;
    spgi_drop(hierarchy->weights);
    spgi_drop(hierarchy->inverse);
    for (int32_t i = 0; i < hierarchy->count; i++) {
        const spgi_level *const level = &hierarchy->levels[i];
        const void *const held[] = {level->A.matrix,    level->P,
                                    level->conjugate_R, level->restriction.matrix,
                                    level->b,           level->x,
                                    level->work,        level->A.spread,
                                    level->spread_P,    level->restriction.spread};
        for (int32_t j = 0; j < SPGI_COUNT(held); j++)
            spgi_drop(held[j]);
    }
}

static spg_status scale(const builder *b, const spg_matrix *A, const spg_buffer *right,
                        int32_t flag, spgi_cycle_matrix *result)
{
    spg_buffer has_long_row = spgi_buffer_part(b->long_rows, flag, 1);
    return spgi_scale_for_cycle(b->hierarchy, A, b->stage->weights, right, &has_long_row,
                                &result->matrix);
}

spg_status spgi_append_level(spgi_hierarchy *hierarchy, int64_t rows, spgi_level **level)
{
    *level = &hierarchy->levels[hierarchy->count++];
    spg_vector **const vectors[] = {&(*level)->work, &(*level)->b, &(*level)->x};
    for (int32_t i = 0; i < (hierarchy->count == 1 ? 1 : SPGI_COUNT(vectors)); i++) {
        SPGI_TRY(
            spgi_vector_new(hierarchy->object.context, hierarchy->value_type, rows, vectors[i]));
        spgi_keep(*vectors[i]);
    }
    return SPG_OK;
}

static spg_status add_level(builder *b, const spg_matrix *A, int32_t block,
                            const spg_dense *near_null, const spg_buffer *magnitudes)
{
    spgi_hierarchy *const hierarchy = b->hierarchy;
    spgi_amg_stage *stage;
    SPGI_TRY(spgi_amg_stage_new(hierarchy, A, block, near_null, magnitudes, b->notes, &stage));
    spgi_drop(b->stage);
    b->stage = spgi_keep(stage);
    spgi_level *level;
    SPGI_TRY(spgi_append_level(hierarchy, spgi_level_rows(A), &level));
    return scale(b, A, NULL, 2 * (hierarchy->count - 1), &level->A);
}

static spg_status add_coarse_level(builder *b, const spgi_galerkin *coarse,
                                   const spg_dense *near_null, bool r_mirrors_p)
{
    const int32_t fine = b->hierarchy->count - 1;
    if (r_mirrors_p) {
        spgi_drop(b->hierarchy->levels[fine].conjugate_R);
        b->hierarchy->levels[fine].conjugate_R = NULL;
    }
    spg_buffer *scales;
    SPGI_TRY(spgi_buffer_share(b->stage->scales, &scales));
    SPGI_TRY(add_level(b, coarse->A, near_null ? (int32_t)near_null->cols : 1, near_null,
                       coarse->magnitudes));
    return scale(b, coarse->R, scales, 2 * fine + 1, &b->hierarchy->levels[fine].restriction);
}

static int64_t most_entries(const builder *b)
{
    return spgi_most_coarse_entries(spgi_level_size(&b->hierarchy->levels[0]).nnz,
                                    spgi_pattern_of(b->stage->A)->nnz);
}

/* Adds no level if that would gain too little. */
static spg_status coarsen(builder *b)
{
    spgi_amg_stage *const stage = b->stage;
    spgi_level *const level = &b->hierarchy->levels[b->hierarchy->count - 1];
    const int64_t rows = spgi_level_rows(stage->A);
    if (rows <= SPGI_MOST_DENSE_ROWS || b->hierarchy->count == SPGI_MOST_LEVELS)
        return SPG_OK;
    spgi_coarsening coarsening;
    SPGI_TRY(spgi_aggregate(stage, &coarsening));
    const int64_t coarse_rows = coarsening.count * (stage->near_null ? stage->near_null->cols : 1);
    if (coarse_rows == 0 || (double)coarse_rows > SPGI_STALLED * (double)rows)
        return SPG_OK;
    spg_dense *near_null = NULL;
    if (stage->near_null)
        SPGI_TRY(spgi_split_near_null(stage, &coarsening, &near_null));
    spgi_galerkin coarse = {0};
    for (spgi_smoothing smoothing = b->hierarchy->smoothing; !coarse.A; smoothing--) {
        const int64_t most = smoothing == SPGI_UNSMOOTHED ? INT64_MAX : most_entries(b);
        SPGI_TRY(spgi_interpolate(stage, &coarsening, smoothing, level));
        SPGI_TRY(spgi_galerkin_product(stage, level, NULL, most, &coarse));
    }
    return add_coarse_level(b, &coarse, near_null, b->hierarchy->hermitian);
}

/* The same with the old interpolation. An old pattern gives the old coarse one. */
static spg_status coarsen_as_before(builder *b)
{
    const int32_t number = b->hierarchy->count - 1;
    const spgi_level *const old = &b->old->levels[number];
    spgi_level *const level = &b->hierarchy->levels[number];
    if (!old->P)
        return SPG_OK;
    level->P = spgi_keep(old->P);
    const bool r_mirrors_p = b->hierarchy->hermitian || !old->conjugate_R;
    spg_matrix *conjugate_R = old->conjugate_R;
    if (r_mirrors_p)
        SPGI_TRY(spgi_matrix_reorient(old->P, &conjugate_R));
    level->conjugate_R = spgi_keep(conjugate_R);
    const bool same = spgi_pattern_of(old->A.matrix) == spgi_pattern_of(b->stage->A) &&
                      r_mirrors_p == !old->conjugate_R;
    spgi_galerkin coarse;
    SPGI_TRY(spgi_galerkin_product(b->stage, level, same ? spgi_pattern_of(old[1].A.matrix) : NULL,
                                   INT64_MAX, &coarse));
    return add_coarse_level(b, &coarse, NULL, r_mirrors_p);
}

static spg_status add_first_level(builder *b, const spg_matrix *given,
                                  const spg_amg_options *options)
{
    spg_matrix view = spgi_stored(given);
    spg_matrix *A;
    spg_dense *near_null = NULL;
    if (!b->hierarchy->hermitian || spgi_is_complex(spgi_value_type(given)))
        SPGI_TRY(spgi_as_csr(given, SPG_OP_NONE, &view));
    SPGI_TRY(spgi_matrix_new(spgi_pattern_of(&view), spgi_values_of(&view), false, &A));
    if (!b->old)
        SPGI_TRY(spgi_near_null_space(A, options, options->coordinates, &near_null));
    SPGI_TRY(add_level(b, A, b->old ? 1 : options->block_size, near_null, NULL));
    const spg_vector weights = spgi_vector_over(b->stage->weights);
    SPGI_TRY(spgi_dense_share(&weights, &b->hierarchy->weights));
    spgi_keep(b->hierarchy->weights);
    return SPG_OK;
}

static spg_status finish(const builder *b)
{
    spgi_hierarchy *const hierarchy = b->hierarchy;
    if (spgi_level_rows(b->stage->A) <= SPGI_MOST_DENSE_ROWS) {
        spg_buffer *inverse;
        SPGI_TRY(spgi_invert_coarsest(b->stage, &inverse));
        hierarchy->inverse = spgi_keep(inverse);
    }
    if (spgi_is_rehearsing(b->object.context))
        return SPG_OK;
    int32_t flags[SPGI_MOST_LEVELS][2];
    SPGI_TRY(spgi_defects_check(b->notes, NULL));
    SPGI_TRY(spgi_buffer_read(b->long_rows, flags));
    for (int32_t i = b->first; i < hierarchy->count; i++) {
        hierarchy->levels[i].A.has_long_row = flags[i][0];
        hierarchy->levels[i].restriction.has_long_row = flags[i][1];
    }
    return SPG_OK;
}

/* A set-up has many reads, between which few kernels would compile together. */
static spg_status rehearse(const spg_matrix *A, bool hermitian, const spg_amg_options *options)
{
    spgi_hierarchy *hierarchy;
    spg_operator *cycle;
    spg_vector *x;
    SPGI_TRY(spgi_hierarchy_new(A, hermitian, options, NULL, &hierarchy));
    SPGI_TRY(spgi_cycle_operator(hierarchy, &cycle));
    SPGI_TRY(spgi_vector_new(A->object.context, cycle->value_type, cycle->rows, &x));
    return cycle->apply(cycle, SPG_OP_NONE, hierarchy->weights, x);
}

static spg_status builder_new(spgi_hierarchy *hierarchy, spg_type index_type, builder **result)
{
    spg_context *const context = hierarchy->object.context;
    builder *const b = SPGI_NEW(builder, context, dispose_builder);
    if (!b)
        return SPG_ERROR_OUT_OF_MEMORY;
    b->hierarchy = hierarchy;
    b->first = hierarchy->count;
    SPGI_TRY(spgi_defects_new(context, index_type, &b->notes));
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, 2LL * SPGI_MOST_LEVELS, &b->long_rows));
    *result = b;
    return SPG_OK;
}

static spg_status add_the_rest(builder *b)
{
    for (int32_t count = b->first; count < b->hierarchy->count; count++)
        SPGI_TRY(SPGI_SCOPED(b->object.context, b->old ? coarsen_as_before(b) : coarsen(b)));
    return finish(b);
}

static spg_status build(spgi_hierarchy *hierarchy, const spg_matrix *A,
                        const spg_amg_options *options, const spgi_hierarchy *old)
{
    spg_context *const context = A->object.context;
    builder *b;
    SPGI_TRY(builder_new(hierarchy, spgi_index_type(A), &b));
    b->old = old;
    SPGI_TRY(SPGI_SCOPED(context, add_first_level(b, A, options)));
    if (!old)
        SPGI_PREPARE(context, rehearse(b->stage->A, hierarchy->hermitian, options));
    return add_the_rest(b);
}

spg_status spgi_hierarchy_continue(spgi_hierarchy *hierarchy, const spgi_galerkin *coarse,
                                   const spg_dense *near_null, spg_buffer **weights)
{
    builder *b;
    SPGI_TRY(builder_new(hierarchy, spgi_index_type(coarse->A), &b));
    SPGI_TRY(add_level(b, coarse->A, near_null ? (int32_t)near_null->cols : 1, near_null,
                       coarse->magnitudes));
    SPGI_TRY(spgi_buffer_share(b->stage->weights, weights));
    return add_the_rest(b);
}

spg_status spgi_hierarchy_begin(const spg_matrix *A, bool hermitian, spg_type value_type,
                                spgi_hierarchy **result)
{
    spgi_hierarchy *const created = SPGI_NEW(spgi_hierarchy, A->object.context, dispose_hierarchy);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->wide_type = spgi_value_type(A);
    created->value_type = value_type;
    created->hermitian = hermitian;
    created->stretched = true;
    created->smoothing = SPGI_SMOOTHED;
    *result = created;
    return SPG_OK;
}

spg_status spgi_hierarchy_new(const spg_matrix *A, bool hermitian, const spg_amg_options *options,
                              const spgi_hierarchy *old, spgi_hierarchy **result)
{
    spgi_hierarchy *created;
    SPGI_TRY(spgi_hierarchy_begin(A, hermitian, options->value_type, &created));
    SPGI_TRY(SPGI_SCOPED(A->object.context, build(created, A, options, old)));
    *result = created;
    return SPG_OK;
}

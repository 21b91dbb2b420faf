/* Multigrid as an operator: its options, new values, and what it tells of itself. */
#include "core/backlog.h"
#include "operator/cast.h"
#include "precond/amg/amg.h"
#include "precond/amg/hierarchy.h"
#include "primitives/primitives.h"

#include <math.h>

enum { MOST_VECTORS = 32 };

/* The operator's state, which new values change. */
typedef struct multigrid {
    spgi_object object;
    const spgi_hierarchy *hierarchy; /* held by `cycle` */
    spg_operator *cycle;
    bool shares_pattern; /* the first level has the caller's */
} multigrid;

static void dispose_multigrid(void *self) { spgi_drop(((multigrid *)self)->cycle); }

spg_status spg_amg_options_init(spg_amg_options *options, size_t size)
{
    return spgi_options_init(options, size, &(spg_amg_options){0}, sizeof *options);
}

static spg_status read_coordinates(const spg_matrix *A, spg_amg_options *options)
{
    const spg_dense *const X = options->coordinates;
    const int64_t rows = spgi_level_rows(A);
    SPGI_TRY(spgi_check_dense(A->object.context, X, "the array of coordinates",
                              spgi_real_type(spgi_value_type(A)), -1, -1));
    if (options->near_null_space)
        return SPGI_INVALID("give coordinates or near-null vectors, not both");
    if (X->cols < 1 || X->cols > 3)
        return SPGI_INVALID("the coordinates have %" PRId64 " columns, and need 1 to 3", X->cols);
    const int64_t block =
        options->block_size ? options->block_size : spgi_max(1, rows / spgi_max(1, X->rows));
    if (block > MOST_VECTORS || block * X->rows != rows)
        return SPGI_INVALID("the coordinates of %" PRId64 " nodes do not match %" PRId64
                            " unknowns, of which each node needs as many as the block size",
                            X->rows, rows);
    options->block_size = (int32_t)block;
    return SPG_OK;
}

/* Fills in what is left to the library. */
static spg_status read_options(const spg_matrix *A, const spg_amg_options *given,
                               spg_amg_options *options)
{
    const spg_type type = spgi_value_type(A);
    const int64_t rows = spgi_level_rows(A);
    *options = (spg_amg_options){0};
    SPGI_TRY(spgi_check_square(A, "multigrid"));
    SPGI_TRY(spgi_options_read(given, options, sizeof *options));
    if (rows >= INT32_MAX)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "multigrid takes fewer than 2^31 rows");
    if (!options->value_type)
        options->value_type = spgi_single_type(type);
    if (options->value_type != type && options->value_type != spgi_single_type(type))
        return SPGI_INVALID("the hierarchy's type must be A's, or its single precision");
    if (options->block_size < 0 || options->block_size > MOST_VECTORS)
        return SPGI_INVALID("a node has 1 to %d unknowns, not %d", MOST_VECTORS,
                            options->block_size);
    if (options->coordinates)
        SPGI_TRY(read_coordinates(A, options));
    options->block_size += options->block_size == 0;
    if (rows % options->block_size != 0)
        return SPGI_INVALID("%" PRId64 " rows do not make whole nodes of %d", rows,
                            options->block_size);
    const spg_dense *const B = options->near_null_space;
    if (B)
        SPGI_TRY(spgi_check_dense(A->object.context, B, "the near-null space", type, rows, -1));
    if (B && (B->cols < 1 || B->cols > MOST_VECTORS))
        return SPGI_INVALID("there are 1 to %d near-null vectors, not %" PRId64, MOST_VECTORS,
                            B->cols);
    return SPG_OK;
}

spg_status spgi_amg_check_options(const spg_matrix *A, const spg_amg_options *options)
{
    return read_options(A, options, &(spg_amg_options){0});
}

static spg_status apply_multigrid(const spg_operator *self, spg_op op, const spg_vector *x,
                                  spg_vector *y)
{
    const multigrid *const state = self->state;
    const bool same = op == SPG_OP_ADJOINT || !spgi_is_complex(self->value_type);
    if (op != SPG_OP_NONE && !(state->hierarchy->hermitian && same))
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "multigrid is transposed only where that changes "
                                                "nothing: make one for the transposed matrix");
    return spgi_all_rows(self) == 0 ? SPG_OK : state->cycle->apply(state->cycle, SPG_OP_NONE, x, y);
}

static spg_status set_up(multigrid *state, const spg_matrix *A, const spgi_properties *properties,
                         const spg_amg_options *options)
{
    spgi_hierarchy *hierarchy = NULL;
    spg_operator *cycle;
    SPGI_TRY(spgi_rule_out(properties, SPGI_NOT_FINITE));
    const bool hermitian = !spgi_has_defect(properties, SPGI_NOT_HERMITIAN);
    SPGI_TRY(SPGI_DEFERRED(A->object.context, spgi_hierarchy_new(A, hermitian, options,
                                                                 state->hierarchy, &hierarchy)));
    SPGI_TRY(spgi_cycle_operator(hierarchy, &cycle));
    spgi_drop(state->cycle);
    state->cycle = spgi_keep(cycle);
    state->hierarchy = hierarchy;
    state->shares_pattern = spgi_pattern_of(hierarchy->levels[0].A.matrix) == spgi_pattern_of(A);
    return SPG_OK;
}

spg_status spgi_amg_new(const spg_matrix *A, const spgi_properties *properties,
                        const spg_amg_options *options, spg_operator **result)
{
    spg_amg_options complete;
    SPGI_TRY(read_options(A, options, &complete));
    multigrid *const state = SPGI_NEW(multigrid, A->object.context, dispose_multigrid);
    if (!state)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(set_up(state, A, properties, &complete));
    return spgi_operator_on_vectors(state, spgi_value_type(A), spgi_level_rows(A), apply_multigrid,
                                    result);
}

static spg_status create(const spg_matrix *A, const spg_amg_options *options, spg_operator **result)
{
    SPGI_REQUIRE(result);
    spgi_properties properties;
    SPGI_TRY(spgi_find_properties(A, &properties));
    SPGI_TRY(spgi_amg_new(A, &properties, options, result));
    spgi_keep(*result);
    return SPG_OK;
}

spg_status spg_operator_amg(const spg_matrix *A, const spg_amg_options *options,
                            spg_operator **result)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, create(A, options, result));
}

/* Every rank rotates about one point, the first node of all. */
static spg_status share_origin(const spg_distributed *A, const spg_dense *coordinates, int64_t axes,
                               spg_dense **origin)
{
    const spg_type type = spgi_real_type(spgi_value_type(A->local));
    double point[3] = {0};
    double packed[3];
    if (A->rows->first == 0 && A->rows->own > 0) {
        const spg_dense first = spgi_dense_part(coordinates, 0, 0, 1, axes);
        void *fetched;
        SPGI_TRY(spgi_dense_fetch(&first, &fetched));
        for (int64_t axis = 0; axis < axes; axis++)
            point[axis] = spgi_get_value(fetched, type, axis).real;
    }
    SPGI_TRY(spgi_allreduce(spgi_comm_of(A), SPGI_ALL_SUM, point, axes));
    for (int64_t axis = 0; axis < axes; axis++)
        spgi_set_value(packed, type, axis, (spgi_complex){point[axis], 0});
    SPGI_TRY(spgi_dense_new(A->object.context, type, 1, axes, SPG_ROW_MAJOR, origin));
    return spgi_buffer_write(&(*origin)->data, packed);
}

/* A rank with no rows takes the others' word for the options, and empty arrays. */
static spg_status agree_on_options(const spg_distributed *A, spg_amg_options *options,
                                   spg_dense **near_null)
{
    const spg_dense *const X = options->coordinates;
    const spg_dense *const B = options->near_null_space;
    const double unless_empty = A->rows->own > 0 || A->rows->total == 0 ? 0 : NAN;
    spgi_setting settings[] = {
        {"the block size", options->block_size + unless_empty},
        {"the number of the hierarchy's type", (int32_t)options->value_type + unless_empty},
        {"the axes of the coordinates", (X ? (double)X->cols : 0) + unless_empty},
        {"the near-null vectors", (B ? (double)B->cols : 0) + unless_empty}};
    SPGI_TRY(spgi_check_settings(spgi_comm_of(A), settings, SPGI_COUNT(settings)));
    options->block_size = (int32_t)settings[0].value;
    options->value_type = (spg_type)settings[1].value;
    spg_dense *origin = NULL;
    spg_dense *empty = NULL;
    if (settings[2].value > 0)
        SPGI_TRY(share_origin(A, X, (int64_t)settings[2].value, &origin));
    if (A->rows->own == 0 && settings[3].value > 0)
        SPGI_TRY(spgi_dense_new(A->object.context, spgi_value_type(A->local), 0,
                                (int64_t)settings[3].value, SPG_ROW_MAJOR, &empty));
    if (A->rows->own == 0) {
        options->coordinates = origin;
        options->near_null_space = empty;
    }
    return spgi_near_null_space(A->local, options, origin, near_null);
}

static spg_status create_on_ranks(const spg_distributed *A, const spg_amg_options *given,
                                  spg_operator **result, spg_operator **made)
{
    SPGI_REQUIRE(result);
    if (spgi_ranks(spgi_comm_of(A)) == 1)
        return create(A->local, given, made);
    spg_context *const context = A->object.context;
    spg_amg_options options;
    spg_dense *near_null = NULL;
    spgi_hierarchy *hierarchy = NULL;
    SPGI_TRY(spgi_check_square_blocks(A, "multigrid"));
    SPGI_TRY(read_options(A->local, given, &options));
    SPGI_TRY(agree_on_options(A, &options, &near_null));
    multigrid *const state = SPGI_NEW(multigrid, context, dispose_multigrid);
    if (!state)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(SPGI_DEFERRED(context, spgi_spread_hierarchy_new(A, &options, near_null, &hierarchy)));
    SPGI_TRY(spgi_cycle_operator(hierarchy, &state->cycle));
    spgi_keep(state->cycle);
    state->hierarchy = hierarchy;
    SPGI_TRY(
        spgi_operator_on_vectors(state, hierarchy->wide_type, A->rows->own, apply_multigrid, made));
    (*made)->spread = state->cycle->spread;
    spgi_keep(*made);
    return SPG_OK;
}

spg_status spg_distributed_amg(const spg_distributed *A, const spg_amg_options *options,
                               spg_operator **result)
{
    SPGI_REQUIRE(A);
    spg_operator *made = NULL;
    const spg_status status = SPGI_SCOPED_ON_ALL(spgi_comm_of(A), A->object.context,
                                                 create_on_ranks(A, options, result, &made));
    return spgi_hand_out(status, made, result);
}

static spg_status check_multigrid(const spg_operator *amg)
{
    return amg->apply_vector == apply_multigrid
               ? SPG_OK
               : SPGI_INVALID("the operator was not made by spg_operator_amg");
}

static spg_status refresh(spg_operator *amg, const spg_matrix *A)
{
    SPGI_TRY(check_multigrid(amg));
    if (amg->spread)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                         "multigrid across ranks cannot be refreshed: make it anew");
    SPGI_TRY(spgi_check_member(amg->object.context, A, "A"));
    multigrid *const state = amg->state;
    if (spgi_value_type(A) != amg->value_type || spgi_rows(A, SPG_OP_NONE) != amg->rows ||
        spgi_cols(A, SPG_OP_NONE) != amg->rows ||
        spgi_index_type(A) != spgi_index_type(state->hierarchy->levels[0].A.matrix))
        return SPGI_INVALID("A differs in size or types from the matrix of the hierarchy");
    spgi_properties properties;
    SPGI_TRY(spgi_find_properties(A, &properties));
    return set_up(state, A, &properties,
                  &(spg_amg_options){.value_type = state->hierarchy->value_type});
}

spg_status spg_amg_refresh(spg_operator *amg, const spg_matrix *A)
{
    SPGI_REQUIRE(amg);
    return SPGI_SCOPED(amg->object.context, refresh(amg, A));
}

static int64_t value_bytes(const spg_matrix *A)
{
    return A ? spgi_buffer_bytes(spgi_values_of(A)) : 0;
}

static int64_t pattern_bytes(const spg_matrix *A)
{
    return A ? spgi_buffer_bytes(spgi_pattern_of(A)->starts) +
                   spgi_buffer_bytes(spgi_pattern_of(A)->indices)
             : 0;
}

static int64_t ghost_bytes(const spg_distributed *A)
{
    return A ? value_bytes(A->ghost) + pattern_bytes(A->ghost) : 0;
}

static spg_status get_info(const spg_operator *amg, spg_amg_info *info, size_t size)
{
    SPGI_TRY(check_multigrid(amg));
    const multigrid *const state = amg->state;
    const spgi_hierarchy *const hierarchy = state->hierarchy;
    const spg_amg_level first = spgi_level_size(&hierarchy->levels[0]);
    spg_amg_info found = {hierarchy->count, hierarchy->value_type, 1, 1,
                          spgi_buffer_bytes(&hierarchy->weights->data) +
                              (hierarchy->inverse ? spgi_buffer_bytes(hierarchy->inverse) : 0)};
    for (int32_t i = 0; i < hierarchy->count; i++) {
        const spgi_level *const level = &hierarchy->levels[i];
        const spg_amg_level own = spgi_level_size(level);
        found.bytes += value_bytes(level->A.matrix) + 3 * spgi_buffer_bytes(&level->work->data) +
                       (i == 0 && state->shares_pattern ? 0 : pattern_bytes(level->A.matrix)) +
                       value_bytes(level->P) + pattern_bytes(level->P) +
                       value_bytes(level->conjugate_R) + value_bytes(level->restriction.matrix) +
                       pattern_bytes(level->restriction.matrix) + ghost_bytes(level->A.spread) +
                       ghost_bytes(level->spread_P) + ghost_bytes(level->restriction.spread);
        found.operator_complexity += i > 0 ? (double)own.nnz / (double)first.nnz : 0;
        found.grid_complexity += i > 0 ? (double)own.rows / (double)first.rows : 0;
    }
    return spgi_write_struct(info, size, &found, sizeof found);
}

spg_status spg_amg_get_info(const spg_operator *amg, spg_amg_info *info, size_t size)
{
    SPGI_REQUIRE(amg);
    return SPGI_SCOPED(amg->object.context, get_info(amg, info, size));
}

static spg_status get_level(const spg_operator *amg, int32_t level, spg_amg_level *info,
                            size_t size)
{
    SPGI_TRY(check_multigrid(amg));
    const spgi_hierarchy *const hierarchy = ((const multigrid *)amg->state)->hierarchy;
    if (level < 0 || level >= hierarchy->count)
        return SPGI_INVALID("the levels are 0 to %d, not %d", hierarchy->count - 1, level);
    const spg_amg_level found = spgi_level_size(&hierarchy->levels[level]);
    return spgi_write_struct(info, size, &found, sizeof found);
}

spg_status spg_amg_get_level(const spg_operator *amg, int32_t level, spg_amg_level *info,
                             size_t size)
{
    SPGI_REQUIRE(amg);
    return SPGI_SCOPED(amg->object.context, get_level(amg, level, info, size));
}

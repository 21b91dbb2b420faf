/* y = α·A·x + β·y on the stored arrays. Its only set-up is a merge-path partition, after Merrill
 * and Garland (2016): two indices for every thousand entries or so, kept with the pattern. */
#include "core/backlog.h"
#include "jit/launch.h"
#include "ops/spmv/spmv.h"
#include "ops/spmv/spmv_shared.h"
#include "primitives/primitives.h"

#define SOURCE "ops/spmv/csr.cl"

enum { SERIAL_STEP = 16384, LEAST_WALK = 256, LONGEST_WALK = 2048, WALKS_PER_UNIT = 256 };
enum { LEAST_WALKED_ROW = 64 /* on average */ };
enum { SCATTER_SLOTS = 1024, MOST_SCATTERED_TILES = 3 /* to a group */ };

typedef struct tiling {
    spgi_object object;
    spg_buffer *partition;
    spg_buffer *pieces; /* room for two values of any type per tile; NULL if no row is split */
    spg_buffer *counters;
    int64_t count;
    int64_t step, slack;
    int64_t resident;
    bool stays_cached;
    int64_t items; /* per work-item; 0 where a team walks each tile */
} tiling;

static void dispose_tiling(void *self)
{
    spgi_drop(((tiling *)self)->partition);
    spgi_drop(((tiling *)self)->pieces);
    spgi_drop(((tiling *)self)->counters);
}

static spg_status partition_merge_path(const spgi_pattern *pattern, tiling *tiles,
                                       bool *has_short_rows)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {SOURCE, "partition_merge_path", .index_type = pattern->index_type};
    spg_buffer *partition;
    spg_buffer *flag;
    int32_t found[2];
    tiles->count = spgi_ceil_div(pattern->major + pattern->nnz, tiles->step);
    SPGI_TRY(spgi_buffer_new(context, pattern->index_type, 2 * (tiles->count + 1), &partition));
    tiles->partition = spgi_keep(partition);
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, SPGI_COUNT(found), &flag));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, tiles->count + 1, spgi_in_pattern(pattern),
                         spg_arg_i64(tiles->step), spg_arg_i64(tiles->slack),
                         spg_arg_i64(tiles->count), spg_inout_buffer(partition),
                         spg_inout_buffer(flag)));
    SPGI_TRY(spgi_buffer_read(flag, found));
    *has_short_rows = found[1];
    if (!found[0])
        return SPG_OK;
    spg_buffer *pieces;
    spg_buffer *counters;
    SPGI_TRY(spgi_buffer_new(context, SPG_C64, 2 * tiles->count, &pieces));
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, tiles->count, &counters));
    tiles->pieces = spgi_keep(pieces);
    tiles->counters = spgi_keep(counters);
    return SPG_OK;
}

/* Tiles for teams to walk: small enough to fill the device. */
static void size_for_walking(const spg_context *context, int64_t work, tiling *tiles)
{
    const int64_t share = work / (WALKS_PER_UNIT * (int64_t)context->info.compute_units);
    tiles->step = spgi_wants_cpu_shape(context)
                      ? SERIAL_STEP
                      : spgi_max(LEAST_WALK, spgi_min(share, LONGEST_WALK));
    tiles->slack = tiles->step / 2;
}

/* Small tiles spread a small matrix over the device, and suit the widest values. */
static void size_for_staging(int64_t group, spg_type value_type, tiling *tiles)
{
    const bool small = tiles->stays_cached || value_type == SPG_C64;
    tiles->items = small ? 4 : 6;
    tiles->resident = value_type == SPG_C64 ? 4 : small ? 8 : 6;
    tiles->slack = group / (small ? 1 : 2);
    tiles->step = tiles->items * group - tiles->slack;
}

static void size_tiles(const spgi_pattern *pattern, spg_type value_type, bool walked, tiling *tiles)
{
    const spg_context *const context = pattern->object.context;
    const int64_t entry_bytes = spg_type_size(value_type) + spg_type_size(pattern->index_type);
    tiles->stays_cached =
        spgi_stays_cached(context, (pattern->nnz + 2 * pattern->major) * entry_bytes);
    if (walked)
        size_for_walking(context, pattern->major + pattern->nnz, tiles);
    else
        size_for_staging(context->group_size, value_type, tiles);
}

/* Leaves the pattern without tiles if they are to be walked, and some have short rows. */
static spg_status make_tiling(spgi_pattern *pattern, spg_type value_type, bool walked)
{
    spg_context *const context = pattern->object.context;
    tiling *const tiles = SPGI_NEW(tiling, context, dispose_tiling);
    if (!tiles)
        return SPG_ERROR_OUT_OF_MEMORY;
    bool has_short_rows;
    size_tiles(pattern, value_type, walked, tiles);
    SPGI_TRY(partition_merge_path(pattern, tiles, &has_short_rows));
    if (!walked || !has_short_rows || spgi_wants_cpu_shape(context))
        pattern->tiles = spgi_keep(tiles);
    return SPG_OK;
}

static bool may_be_walked(const spgi_pattern *pattern)
{
    const spg_context *const context = pattern->object.context;
    return spgi_wants_cpu_shape(context) || (context->team_width <= context->info.shuffle_width &&
                                             pattern->nnz >= LEAST_WALKED_ROW * pattern->major);
}

static spg_status tiling_of(const spg_matrix *A, const tiling **tiles)
{
    spgi_pattern *const pattern = spgi_pattern_of(A);
    spg_context *const context = A->object.context;
    if (!pattern->tiles && may_be_walked(pattern))
        SPGI_TRY(SPGI_SCOPED(context, make_tiling(pattern, spgi_value_type(A), true)));
    if (!pattern->tiles)
        SPGI_TRY(SPGI_SCOPED(context, make_tiling(pattern, spgi_value_type(A), false)));
    *tiles = pattern->tiles;
    return SPG_OK;
}

static spgi_kernel kernel_for(const spg_matrix *A, const char *function,
                              const spgi_product *product)
{
    return (spgi_kernel){SOURCE,
                         function,
                         spgi_value_type(A),
                         spgi_index_type(A),
                         spgi_cooperative_size(A->object.context),
                         .constants = {{"CONJUGATE", product->conjugate}}};
}

static spg_status multiply_tiles(const spg_matrix *A, const tiling *tiles,
                                 const spgi_product *product)
{
    spg_context *const context = A->object.context;
    const spg_type type = spgi_value_type(A);
    const int64_t capacity = tiles->items * context->group_size;
    spg_buffer pieces = {0};
    if (tiles->pieces) {
        pieces = spgi_buffer_part(tiles->pieces, 0, tiles->pieces->count);
        pieces.type = type;
    }
    spg_arg args[] = {spg_arg_local(type, capacity + capacity / 16),
                      spg_arg_local(SPG_I32, 1 + 3 * (2 + capacity / SPGI_SHORT_ROW)),
                      spg_arg_team(),
                      spg_in_matrix(A),
                      spg_in_buffer(tiles->partition),
                      spgi_inout_optional(tiles->pieces ? &pieces : NULL, type),
                      spgi_inout_optional(tiles->counters, SPG_I32),
                      spg_arg_i32((int32_t)tiles->step),
                      spg_arg_i32((int32_t)tiles->slack),
                      spg_arg_value(product->alpha),
                      spg_in_vector(product->x),
                      spg_arg_value(product->beta),
                      spg_inout_vector(product->y)};
    spgi_kernel kernel = kernel_for(A, tiles->items ? "multiply_tiles" : "walk_tiles", product);
    kernel.constants[1] = (spgi_constant){"STAYS_CACHED", tiles->stays_cached};
    if (!tiles->items) {
        /* In place of the local memory. */
        args[1] = spg_arg_i64(tiles->count);
        kernel.group_size =
            spgi_wants_cpu_shape(context) ? 1 : (int32_t)spgi_min(context->group_size, 128);
        return spgi_launch(context, &kernel, SPGI_TEAMS, tiles->count, args + 1,
                           SPGI_COUNT(args) - 1);
    }
    kernel.group_size = context->group_size;
    kernel.constants[2] = (spgi_constant){"SPG_RESIDENT_GROUPS", tiles->resident};
    kernel.constants[3] = (spgi_constant){"ITEMS", tiles->items};
    return spgi_launch(context, &kernel, SPGI_GROUPS, tiles->count, args, SPGI_COUNT(args));
}

/* The product would otherwise start to compile only after the partition's read. */
static spg_status rehearse(const spg_matrix *A, const spgi_product *product)
{
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    if (pattern->tiles)
        return SPG_OK;
    tiling tiles = {0};
    size_tiles(pattern, spgi_value_type(A), may_be_walked(pattern), &tiles);
    SPGI_TRY(spgi_buffer_new(A->object.context, spgi_index_type(A), 0, &tiles.partition));
    return multiply_tiles(A, &tiles, product);
}

spg_status spgi_csr_multiply(const spg_matrix *A, const spgi_product *product)
{
    const spg_matrix stored = spgi_stored(A);
    const tiling *tiles;
    SPGI_PREPARE(A->object.context, rehearse(&stored, product));
    SPGI_TRY(tiling_of(A, &tiles));
    return multiply_tiles(&stored, tiles, product);
}

spg_status spgi_csr_scatter(const spg_matrix *A, const spgi_product *product)
{
    spg_context *const context = A->object.context;
    if (spgi_is_double(spgi_value_type(A)) && !context->info.has_atomics64)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                         "%s has no 64-bit atomics: tune the matrix for this product first",
                         context->info.name);
    const spg_matrix stored = spgi_stored(A);
    spgi_kernel kernel = kernel_for(A, "scatter_tiles", product);
    const tiling *tiles;
    SPGI_TRY(tiling_of(A, &tiles));
    const bool has_slots = context->capabilities.inline_ptx && !spgi_wants_cpu_shape(context) &&
                           !spgi_is_complex(kernel.value_type) &&
                           spgi_pattern_of(A)->minor < INT32_MAX;
    const int64_t slots = has_slots ? SCATTER_SLOTS : 0;
    const int64_t spare = tiles->count / spgi_filling_groups(context, tiles->count, 1);
    const int64_t each = has_slots ? spgi_max(1, spgi_min(spare, MOST_SCATTERED_TILES)) : 1;
    kernel.constants[1] = (spgi_constant){"SLOTS", slots};
    SPGI_TRY(spgi_update(SPGI_SCALE_OR_CLEAR, product->beta, NULL, product->y));
    return SPGI_LAUNCH_GROUPS(
        context, &kernel, spgi_ceil_div(tiles->count, each), spg_arg_local(SPG_I32, slots + 1),
        spg_arg_local(spgi_real_type(kernel.value_type), slots + 1), spg_in_matrix(&stored),
        spg_in_buffer(tiles->partition), spg_arg_i64(tiles->count), spg_arg_i32((int32_t)each),
        spg_arg_value(product->alpha), spg_in_vector(product->x), spg_inout_vector(product->y));
}

/* y = α·A·x + β·y on the stored arrays. Its only set-up is a merge-path partition, after Merrill
 * and Garland (2016): two indices for every thousand entries or so, kept with the pattern. */
#include "jit/launch.h"
#include "ops/spmv/spmv.h"
#include "ops/spmv/spmv_shared.h"
#include "primitives/primitives.h"

#define SOURCE "ops/spmv/csr.cl"

enum { SERIAL_STEP = 16384 };
enum { SCATTER_SLOTS = 1024, MOST_SCATTERED_TILES = 3 /* to a group */ };

typedef struct tiling {
    spgi_object object;
    spg_buffer *partition;
    spg_buffer *carries; /* room for one value of any type per tile; NULL if no row is split */
    int64_t count;
    int64_t step;
    int64_t items; /* per work-item */
} tiling;

static void dispose_tiling(void *self)
{
    spgi_drop(((tiling *)self)->partition);
    spgi_drop(((tiling *)self)->carries);
}

static spg_status partition_merge_path(const spgi_pattern *pattern, int64_t slack, tiling *tiles)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {SOURCE, "partition_merge_path", .index_type = pattern->index_type};
    spg_buffer *partition;
    spg_buffer *flag;
    int64_t any_split;
    SPGI_TRY(spgi_buffer_new(context, pattern->index_type, 2 * (tiles->count + 1), &partition));
    tiles->partition = spgi_keep(partition);
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, 1, &flag));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, tiles->count + 1, spgi_in_pattern(pattern),
                         spg_arg_i64(tiles->step), spg_arg_i64(slack), spg_arg_i64(tiles->count),
                         spg_inout_buffer(partition), spg_inout_buffer(flag)));
    SPGI_TRY(spgi_buffer_read_index(flag, 0, &any_split));
    spg_buffer *carries = NULL;
    if (any_split)
        SPGI_TRY(spgi_buffer_new(context, SPG_C64, tiles->count, &carries));
    tiles->carries = spgi_keep(carries);
    return SPG_OK;
}

static spg_status make_tiling(spgi_pattern *pattern, spg_type value_type)
{
    spg_context *const context = pattern->object.context;
    const int64_t work = pattern->major + pattern->nnz;
    const bool serial = spgi_wants_cpu_shape(context);
    tiling *const tiles = SPGI_NEW(tiling, context, dispose_tiling);
    if (!tiles)
        return SPG_ERROR_OUT_OF_MEMORY;
    /* Small tiles spread a small matrix over the device, and suit the widest values. */
    const bool small = work < 8192 * (int64_t)context->info.compute_units || value_type == SPG_C64;
    tiles->items = small ? 4 : 6;
    const int64_t slack = serial ? SERIAL_STEP / 2 : context->group_size / (small ? 1 : 2);
    tiles->step = serial ? SERIAL_STEP : tiles->items * context->group_size - slack;
    tiles->count = spgi_ceil_div(work, tiles->step);
    SPGI_TRY(partition_merge_path(pattern, slack, tiles));
    pattern->tiles = spgi_keep(tiles);
    return SPG_OK;
}

static spg_status tiling_of(const spg_matrix *A, const tiling **tiles)
{
    spgi_pattern *const pattern = spgi_pattern_of(A);
    if (!pattern->tiles)
        SPGI_TRY(SPGI_SCOPED(A->object.context, make_tiling(pattern, spgi_value_type(A))));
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

static spg_status multiply_tiles(const spg_matrix *A, const tiling *tiles, spg_buffer *carries,
                                 const spgi_product *product)
{
    spg_context *const context = A->object.context;
    const int64_t capacity = tiles->items * context->group_size;
    const spg_arg args[] = {spg_arg_team(),
                            spg_arg_local(spgi_value_type(A), capacity + capacity / 16),
                            spg_arg_local(SPG_I32, 1 + 3 * (capacity / SPGI_SHORT_ROW)),
                            spg_in_matrix(A),
                            spg_in_buffer(tiles->partition),
                            spgi_inout_optional(carries, spgi_value_type(A)),
                            spg_arg_value(product->alpha),
                            spg_in_vector(product->x),
                            spg_arg_value(product->beta),
                            spg_inout_vector(product->y)};
    const bool serial = spgi_wants_cpu_shape(context);
    const int32_t skipped = serial ? 3 : 0; /* the team and the local memory */
    spgi_kernel kernel = kernel_for(A, serial ? "multiply_serially" : "multiply_tiles", product);
    if (!serial) {
        kernel.constants[1] = (spgi_constant){"ITEMS", tiles->items};
        kernel.constants[2] =
            (spgi_constant){"SPG_RESIDENT_GROUPS", spgi_value_type(A) == SPG_C64 ? 4 : 6};
    }
    return spgi_launch(context, &kernel, SPGI_GROUPS, tiles->count, args + skipped,
                       SPGI_COUNT(args) - skipped);
}

spg_status spgi_csr_multiply(const spg_matrix *A, const spgi_product *product)
{
    const spg_matrix stored = spgi_stored(A);
    const tiling *tiles;
    SPGI_TRY(tiling_of(A, &tiles));
    if (!tiles->carries)
        return multiply_tiles(&stored, tiles, NULL, product);

    spg_buffer carries = spgi_buffer_part(tiles->carries, 0, tiles->count);
    carries.type = spgi_value_type(A);
    SPGI_TRY(multiply_tiles(&stored, tiles, &carries, product));
    const spg_vector sums = spgi_vector_over(&carries);
    const spgi_kernel kernel = {SOURCE, "add_carries", spgi_value_type(A),
                                .index_type = spgi_index_type(A)};
    return SPGI_LAUNCH(A->object.context, &kernel, tiles->count, spg_arg_team(),
                       spg_in_matrix(&stored), spg_in_buffer(tiles->partition),
                       spg_arg_i64(tiles->step), spg_in_vector(&sums),
                       spg_arg_value(product->alpha), spg_inout_vector(product->y));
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

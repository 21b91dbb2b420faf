/* The layout "cached": slices in blocks, each of which keeps a part of x in local memory. A
 * scattered read of global memory costs a whole request, and a multiprocessor issues few of those.
 * A block whose columns cluster keeps a window of x; the others share the most used columns. */
#include "ops/spmv/slices.h"
#include "primitives/primitives.h"

#define SOURCE "ops/spmv/cached_build.cl"

enum {
    /* Local memory comes out of the first-level cache, which loads in flight need too. */
    MOST_CACHE_BYTES = 160 * 1024,
    REACH_BYTES = 192 * 1024,
    RESERVED_LOCAL_BYTES = 64,
    ENTRIES_PER_BLOCK = 150 * 1024,
    LEAST_SHARE = 24576 /* that repays the filling of a cache */
};

/* Shares of a block's scattered reads that justify a window; of all reads, that justify looking for
 * hot columns; and of all reads, that justify this layout. */
#define LEAST_IN_WINDOW 0.4
#define LEAST_WITHOUT_WINDOW 0.05
#define LEAST_SERVED 0.2

typedef struct cached_part {
    spgi_sliced_part sliced;
    spg_buffer *block_starts;
    spg_buffer *windows;     /* the first column of each block's window; -1 for the hot columns */
    spg_buffer *hot_columns; /* NULL if no block has a use for them */
    spg_buffer *hot_values;
    int64_t size;  /* elements of x in local memory */
    int64_t room;  /* declared for them */
    int64_t reach; /* those and the ones that the cache beside it can hold */
    int32_t group_size;
} cached_part;

/* Shares of all the entries: what is scattered, and how much of that the caches would serve. */
typedef struct estimate {
    double served;
    double scattered_without_window;
} estimate;

static void dispose_part(void *self)
{
    const cached_part *const part = self;
    spgi_drop(part->sliced.slices);
    spgi_drop(part->block_starts);
    spgi_drop(part->windows);
    spgi_drop(part->hot_columns);
    spgi_drop(part->hot_values);
}

/* Returns the number of blocks: a multiple of what runs at once, each large enough to repay the
 * filling of its cache. */
static int64_t plan_blocks(const spgi_tuning *tuning, cached_part *part)
{
    const spg_context *const context = tuning->source.pattern->object.context;
    const int64_t value_size = spg_type_size(tuning->source.values->type);
    const int64_t scratch =
        context->info.shuffle_width >= SPGI_SLICE_ROWS ? 1024 : 32LL * context->group_size;
    const int64_t bytes = spgi_min(
        context->info.local_memory_bytes - RESERVED_LOCAL_BYTES - scratch, MOST_CACHE_BYTES);
    const int64_t share = spgi_share_left(tuning);
    part->group_size = spgi_largest_group(context);
    part->reach = spgi_max(
        1, spgi_min(spgi_min(REACH_BYTES / value_size, share / 4), tuning->source.pattern->minor));
    part->size = spgi_min(part->reach, bytes / value_size);
    /* Rounding the room up lets small matrices share a variant. */
    part->room =
        spgi_min((int64_t)1 << spgi_bits_below(spgi_max(part->size, 4096)), bytes / value_size);
    return context->info.compute_units * spgi_max(1, share / ENTRIES_PER_BLOCK);
}

static spg_status survey_blocks(const spgi_tuning *tuning, cached_part *part, int64_t blocks,
                                estimate *gain)
{
    spg_context *const context = tuning->source.pattern->object.context;
    const spgi_slices *const slices = part->sliced.slices;
    const spgi_kernel kernel = {SOURCE, "survey_blocks", .team_width = SPGI_SLICE_ROWS};
    const spgi_kernel price = {SOURCE, .function = "price_slices"};
    spg_buffer *findings;
    spg_buffer *costs;
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, slices->count + 1, &costs));
    SPGI_TRY(
        SPGI_LAUNCH(context, &price, slices->count, spgi_in_plan(slices), spg_inout_buffer(costs)));
    SPGI_TRY(spgi_scan(costs, NULL));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, blocks + 1, &part->block_starts));
    spgi_keep(part->block_starts);
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, blocks, &part->windows));
    spgi_keep(part->windows);
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, 3 * blocks, &findings));
    SPGI_TRY(SPGI_LAUNCH_GROUPS(
        context, &kernel, blocks, spg_arg_team(), spg_arg_local(SPG_I32, context->group_size),
        spgi_in_plan(slices), spg_in_buffer(costs), spg_in_buffer(slices->codes),
        spg_arg_i32((int32_t)tuning->source.pattern->minor), spg_arg_i32((int32_t)part->size),
        spg_arg_i32((int32_t)part->reach), spg_inout_buffer(part->block_starts),
        spg_inout_buffer(part->windows), spg_inout_buffer(findings)));
    int32_t *const windows = spgi_scratch(blocks, sizeof *windows);
    int32_t *const counts = spgi_scratch(3 * blocks, sizeof *counts);
    if (!windows || !counts)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spgi_buffer_read(part->windows, windows));
    SPGI_TRY(spgi_buffer_read(findings, counts));
    for (int64_t block = 0; block < blocks; block++) {
        const double samples = (double)(spgi_max(1, counts[3 * block]) * blocks);
        const int32_t scattered = counts[3 * block + 1];
        const int32_t inside = counts[3 * block + 2];
        if (inside < LEAST_IN_WINDOW * scattered) {
            windows[block] = -1;
            gain->scattered_without_window += scattered / samples;
        } else {
            gain->served += inside / samples;
        }
    }
    return spgi_buffer_write(part->windows, windows);
}

static spg_status visit_wide_codes(const cached_part *part, spg_buffer *uses,
                                   const spg_buffer *hot_codes)
{
    const spgi_slices *const slices = part->sliced.slices;
    const spgi_kernel kernel = {SOURCE, "visit_wide_codes", .team_width = SPGI_SLICE_ROWS};
    return SPGI_LAUNCH(slices->object.context, &kernel, slices->count, spgi_in_plan(slices),
                       spg_in_buffer(part->block_starts), spg_in_buffer(part->windows),
                       spg_arg_i32((int32_t)part->windows->count), spg_inout_buffer(slices->codes),
                       spgi_inout_optional(uses, SPG_I32), spgi_in_optional(hot_codes, SPG_I32));
}

/* Lists the most used columns, and counts the entries in them. */
static spg_status find_hot_columns(int64_t cols, cached_part *part, int64_t *covered)
{
    spg_context *const context = part->windows->object.context;
    const spgi_kernel kernel = {SOURCE, .function = "key_columns"};
    spg_buffer *uses;
    spg_buffer *keys;
    spg_buffer *hot_uses;
    spgi_sorted sorted;
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, cols, &uses));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, cols, &keys));
    SPGI_TRY(visit_wide_codes(part, uses, NULL));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, cols, spg_in_buffer(uses), spg_arg_i32((int32_t)cols),
                         spg_inout_buffer(keys)));
    SPGI_TRY(spgi_sort(keys, 16, NULL, SPG_I32, &sorted));
    const spg_buffer hottest = spgi_buffer_part(sorted.payload, 0, part->size);
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, part->size, &part->hot_columns));
    spgi_keep(part->hot_columns);
    SPGI_TRY(spgi_buffer_copy(&hottest, part->hot_columns));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, part->size + 1, &hot_uses));
    SPGI_TRY(spgi_gather(uses, part->hot_columns, hot_uses));
    return spgi_scan(hot_uses, covered);
}

static spg_status recode_hot_columns(const spgi_tuning *tuning, cached_part *part)
{
    spg_context *const context = part->windows->object.context;
    const spgi_kernel kernel = {SOURCE, .function = "number_hot_columns"};
    spg_buffer *hot_codes;
    SPGI_TRY(spgi_buffer_new(context, tuning->source.values->type, part->size, &part->hot_values));
    spgi_keep(part->hot_values);
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, tuning->source.pattern->minor, &hot_codes));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, part->size, spg_in_buffer(part->hot_columns),
                         spg_arg_i32((int32_t)part->size), spg_inout_buffer(hot_codes)));
    return visit_wide_codes(part, NULL, hot_codes);
}

static spg_status build(spgi_tuning *tuning, spgi_part **part)
{
    spgi_slices *slices = NULL;
    if (tuning->forced || spgi_share_left(tuning) >= LEAST_SHARE)
        SPGI_TRY(spgi_slices_get(tuning, &slices));
    if (!slices)
        return SPG_OK;
    cached_part *const built = SPGI_NEW(cached_part, slices->object.context, dispose_part);
    if (!built)
        return SPG_ERROR_OUT_OF_MEMORY;
    built->sliced.slices = spgi_keep(slices);
    estimate gain = {0};
    SPGI_TRY(survey_blocks(tuning, built, plan_blocks(tuning, built), &gain));
    if (gain.scattered_without_window > LEAST_WITHOUT_WINDOW) {
        int64_t covered = 0;
        SPGI_TRY(SPGI_SCOPED(slices->object.context,
                             find_hot_columns(tuning->source.pattern->minor, built, &covered)));
        slices->hot_share = (double)covered / (double)tuning->entries_left;
        /* Gathering them is a launch, which takes half the gain unless blocks are full. */
        gain.served += slices->hot_share / (spgi_share_left(tuning) < ENTRIES_PER_BLOCK ? 2 : 1);
    }
    slices->scattered_share = gain.scattered_without_window;
    if (!tuning->forced && gain.served < LEAST_SERVED)
        return SPG_OK;
    if (built->hot_columns)
        SPGI_TRY(recode_hot_columns(tuning, built));
    spgi_take_the_rest(tuning, &built->sliced.base, &spgi_cached_layout);
    *part = &built->sliced.base;
    return SPG_OK;
}

static spg_status multiply(const spgi_part *self, const spgi_product *product)
{
    const cached_part *const part = (const cached_part *)self;
    const spg_type type = product->x->data.type;
    if (part->hot_columns)
        SPGI_TRY(spgi_gather(&product->x->data, part->hot_columns, part->hot_values));
    const spgi_kernel kernel = {.function = "multiply_blocks",
                                .group_size = part->group_size,
                                .constants = {{"PASSES", 1}}};
    return spgi_slices_launch(
        part->sliced.slices, kernel, part->windows->count, product,
        SPGI_ARGS(spg_in_buffer(part->block_starts), spg_in_buffer(part->windows),
                  spgi_in_optional(part->hot_values, type), spg_arg_i32((int32_t)part->size),
                  spg_arg_local(type, part->room), spg_arg_local(SPG_I32, 1)));
}

const spgi_layout spgi_cached_layout = {"cached", build, spgi_slices_load, multiply};

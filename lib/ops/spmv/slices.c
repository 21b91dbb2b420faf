/* Building slices. */
#include "ops/spmv/slices.h"

#include "jit/binding.h"
#include "primitives/primitives.h"

#define PLANNER "ops/spmv/slices_plan.cl"
#define FILLER "ops/spmv/slices_fill.cl"

enum {
    LEAST_DEPTH = 8,
    MOST_DEPTH = 64,
    MOST_PER_PACK = 4,
    /* Slices are as shallow as it takes to give each unit about this many lanes. */
    LANES_PER_UNIT = 1024,
    LEAST_DEEP_SHARE = 2 * MOST_DEPTH * LANES_PER_UNIT,
    PLACE_KEY_BITS = 16
};

static void dispose_slices(void *self)
{
    const spgi_slices *const slices = self;
    const spg_buffer *const held[] = {slices->targets, slices->runs,   slices->records, slices->ids,
                                      slices->codes,   slices->pieces, slices->counters};
    for (int32_t i = 0; i < SPGI_COUNT(held); i++)
        spgi_drop(held[i]);
    spgi_value_store_drop(&slices->store);
}

static spg_status new_kept(const spgi_slices *slices, spg_type type, int64_t count,
                           spg_buffer **buffer)
{
    SPGI_TRY(spgi_buffer_new(slices->object.context, type, count, buffer));
    spgi_keep(*buffer);
    return SPG_OK;
}

/* A lane's loads come one after another, so a small matrix needs short lanes. */
static int32_t depth_for(const spgi_tuning *tuning, int32_t block)
{
    const int64_t share = spgi_share_left(tuning);
    int32_t depth = share >= LEAST_DEEP_SHARE ? MOST_DEPTH : LEAST_DEPTH;
    while (depth < MOST_DEPTH / 2 && (int64_t)depth * LANES_PER_UNIT < share)
        depth *= 2;
    return block == 1 ? depth : (int32_t)spgi_max(2, depth >> spgi_bits_below(block));
}

/* The windows in which rows are sorted. */
typedef struct windows {
    spgi_arrangement arrangement;
    int64_t count;
    int32_t depth, pack;
    spg_buffer *sorted; /* their rows */
} windows;

static spg_status bind_window(spgi_binding *binding, const spg_arg *arg)
{
    const windows *const all = arg->object;
    const int64_t numbers[] = {all->arrangement.rows, all->arrangement.block, all->depth,
                               all->pack};
    spgi_bind_view_begin(binding, "make_window");
    if (all->arrangement.order)
        SPGI_TRY(spgi_bind_buffer(binding, all->arrangement.order, false));
    else
        spgi_bind_null(binding, SPG_I32, false);
    for (int32_t i = 0; i < SPGI_COUNT(numbers); i++)
        spgi_bind_integer(binding, SPG_I32, numbers[i]);
    spgi_bind_view_end(binding);
    return SPG_OK;
}

static const spgi_arg_kind window_kind = {bind_window};

/* The first six arguments of a kernel that takes a window to a group. */
#define WINDOW_ARGS(pattern, all) \
    spg_arg_team(), spg_arg_local(SPG_I32, SPGI_SORTING_WINDOW), spg_arg_local(SPG_I32, 8), \
        spgi_in_pattern(pattern), ((spg_arg){.tag = &window_kind, .object = (all)}), \
        spg_inout_buffer((all)->sorted)

/* Leaves the scan of the windows' needs in `starts`, and their sums in `totals`. */
static spg_status sort_windows(const spgi_pattern *pattern, windows *all, spg_buffer **starts,
                               int64_t totals[SPGI_WINDOW_WORDS])
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {PLANNER, "sort_windows", .index_type = pattern->index_type};
    void *fetched;
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, all->arrangement.rows, &all->sorted));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, SPGI_WINDOW_WORDS * all->count, starts));
    SPGI_TRY(SPGI_LAUNCH_GROUPS(context, &kernel, all->count, WINDOW_ARGS(pattern, all),
                                spg_inout_buffer(*starts)));
    SPGI_TRY(spgi_buffer_fetch(*starts, &fetched));
    int32_t *const needs = fetched;
    for (int64_t i = 0; i < (*starts)->count; i++) {
        const int32_t need = needs[i];
        needs[i] = (int32_t)totals[i % SPGI_WINDOW_WORDS];
        totals[i % SPGI_WINDOW_WORDS] += need;
    }
    return spgi_buffer_write(*starts, needs);
}

static spg_status allocate(const spgi_tuning *tuning, int64_t runs, int64_t packs,
                           spgi_slices *slices)
{
    const spg_buffer *const values = tuning->source.values;
    const int64_t area = (int64_t)slices->block * slices->block;
    const int64_t codes = packs * slices->pack * SPGI_SLICE_ROWS;
    SPGI_TRY(new_kept(slices, SPG_I32, SPGI_SLICE_ROWS * slices->count, &slices->targets));
    SPGI_TRY(new_kept(slices, SPG_I32, SPGI_SLICE_WORDS * slices->count, &slices->records));
    SPGI_TRY(new_kept(slices, SPG_I32, codes, &slices->codes));
    SPGI_TRY(spgi_value_store_init(&slices->store, values, tuning->dictionary,
                                   slices->columns * SPGI_SLICE_ROWS * area, codes * area));
    if (runs == 0)
        return SPG_OK;
    SPGI_TRY(new_kept(slices, SPG_I32, SPGI_RUN_WORDS * runs, &slices->runs));
    SPGI_TRY(new_kept(slices, values->type, runs * slices->block, &slices->pieces));
    SPGI_TRY(new_kept(slices, SPG_I32, runs * slices->block, &slices->counters));
    return spgi_buffer_fill(slices->counters, 0);
}

static spg_status write_codes(const spgi_pattern *pattern, const spg_buffer *numbers,
                              spgi_slices *slices)
{
    spg_context *const context = slices->object.context;
    const spgi_kernel kernel = {FILLER, "write_codes", .index_type = pattern->index_type,
                                .team_width = SPGI_SLICE_ROWS};
    return SPGI_LAUNCH(context, &kernel, slices->count, spg_arg_team(),
                       spg_arg_local(SPG_I32, context->group_size), spgi_in_pattern(pattern),
                       spgi_in_plan(slices), spg_inout_buffer(slices->records),
                       spg_arg_i32(slices->block), spg_arg_i32(slices->depth),
                       spgi_in_optional(numbers, SPG_I32), spg_inout_buffer(slices->codes));
}

int64_t spgi_panels_of_x(const spgi_tuning *tuning)
{
    const spg_buffer *const values = tuning->source.values;
    const int64_t panel = spgi_last_cache_bytes(values->object.context) / 3;
    return spgi_ceil_div(tuning->source.pattern->minor * spg_type_size(values->type), panel);
}

/* Moves each run among the rows that read the same stretch of x. */
static spg_status order_slices(const spgi_pattern *pattern, spgi_slices *slices)
{
    spg_context *const context = slices->object.context;
    const spgi_kernel kernel = {FILLER, "key_slices", .index_type = SPG_I32};
    spg_buffer *keys;
    spgi_sorted sorted;
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, slices->count, &keys));
    SPGI_TRY(SPGI_LAUNCH(
        context, &kernel, slices->count, spgi_in_plan(slices), spg_in_buffer(slices->codes),
        spg_arg_i32((int32_t)pattern->major / slices->block),
        spg_arg_i32((int32_t)pattern->minor / slices->block), spg_inout_buffer(keys)));
    SPGI_TRY(spgi_sort(keys, PLACE_KEY_BITS, NULL, SPG_I32, &sorted));
    slices->ids = spgi_keep(sorted.payload);
    return SPG_OK;
}

spg_status spgi_slices_new(const spgi_tuning *tuning, spgi_arrangement arrangement,
                           spgi_slices **made)
{
    const spgi_pattern *const pattern = tuning->source.pattern;
    spg_context *const context = pattern->object.context;
    spgi_slices *const slices = SPGI_NEW(spgi_slices, context, dispose_slices);
    if (!slices)
        return SPG_ERROR_OUT_OF_MEMORY;
    *made = NULL;
    slices->block = arrangement.block;
    slices->pack = (int32_t)spgi_max(1, MOST_PER_PACK / slices->block);
    slices->depth = depth_for(tuning, arrangement.block);
    slices->stays_cached = spgi_values_stay_cached(tuning);
    windows all = {arrangement, spgi_ceil_div(arrangement.rows, SPGI_SORTING_WINDOW), slices->depth,
                   .pack = slices->pack};
    spg_buffer *starts;
    int64_t totals[SPGI_WINDOW_WORDS] = {0};
    SPGI_TRY(sort_windows(pattern, &all, &starts, totals));
    const int64_t runs = totals[SPGI_WINDOW_RUNS];
    slices->count = runs + totals[SPGI_WINDOW_SLICES];
    slices->columns = totals[SPGI_WINDOW_COLUMNS];
    const int64_t cells = slices->columns * SPGI_SLICE_ROWS * slices->block * slices->block;
    if (slices->columns + 2 * slices->count >= INT32_MAX ||
        (!tuning->forced && cells - tuning->entries_left > pattern->nnz / 2))
        return SPG_OK;

    const spgi_kernel kernel = {PLANNER, "describe_slices", .index_type = pattern->index_type};
    SPGI_TRY(allocate(tuning, runs, totals[SPGI_WINDOW_PACKS], slices));
    SPGI_TRY(SPGI_LAUNCH_GROUPS(context, &kernel, all.count, WINDOW_ARGS(pattern, &all),
                                spg_in_buffer(starts), spg_arg_i32((int32_t)runs),
                                spg_inout_buffer(slices->records),
                                spgi_inout_optional(slices->runs, SPG_I32)));
    const spgi_kernel list = {PLANNER, "list_targets", .index_type = SPG_I32,
                              .team_width = SPGI_SLICE_ROWS};
    SPGI_TRY(SPGI_LAUNCH(context, &list, slices->count, spg_in_buffer(slices->records),
                         spg_arg_i32((int32_t)slices->count), spg_in_buffer(all.sorted),
                         spg_arg_i32((int32_t)arrangement.rows),
                         spg_inout_buffer(slices->targets)));
    SPGI_TRY(write_codes(pattern, arrangement.numbers, slices));
    if (runs > 0 && spgi_panels_of_x(tuning) > 1)
        SPGI_TRY(order_slices(pattern, slices));
    *made = slices;
    return SPG_OK;
}

static spg_status slice_the_rest(spgi_tuning *tuning)
{
    const spgi_pattern *const pattern = tuning->source.pattern;
    spgi_sorted sorted = {0};
    spgi_slices *slices;
    if (tuning->taken) {
        const spgi_kernel kernel = {PLANNER, "key_taken_rows", .index_type = SPG_I32};
        spg_buffer *keys;
        SPGI_TRY(spgi_buffer_new(pattern->object.context, SPG_I32, pattern->major, &keys));
        SPGI_TRY(SPGI_LAUNCH(pattern->object.context, &kernel, pattern->major,
                             spg_in_buffer(tuning->taken), spg_arg_i32((int32_t)pattern->major),
                             spg_inout_buffer(keys)));
        SPGI_TRY(spgi_sort(keys, 1, NULL, SPG_I32, &sorted));
    }
    SPGI_TRY(spgi_slices_new(
        tuning, (spgi_arrangement){1, tuning->rows_left, .order = sorted.payload}, &slices));
    tuning->shared = spgi_keep(slices);
    return SPG_OK;
}

spg_status spgi_slices_get(spgi_tuning *tuning, spgi_slices **slices)
{
    if (!tuning->shared)
        SPGI_TRY(SPGI_SCOPED(tuning->source.pattern->object.context, slice_the_rest(tuning)));
    *slices = tuning->shared;
    return SPG_OK;
}

spg_status spgi_slices_load(spgi_part *part, const spgi_value_source *source)
{
    const spgi_slices *const slices = ((spgi_sliced_part *)part)->slices;
    const spgi_kernel kernel = {FILLER, "load_slices", source->values->type,
                                source->pattern->index_type, .team_width = SPGI_SLICE_ROWS};
    return SPGI_LAUNCH(part->object.context, &kernel, slices->count,
                       SPGI_LOADING_ARGS(source, &slices->store), spgi_in_plan(slices),
                       spg_arg_i32(slices->block), spg_arg_i32(slices->depth));
}

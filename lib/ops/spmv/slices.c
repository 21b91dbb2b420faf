/* Building slices. */
#include "ops/spmv/slices.h"

#include "primitives/primitives.h"

#define SOURCE "ops/spmv/slices_build.cl"

enum {
    LONGEST_SHORT_ROW = 63,
    /* Rows sort by length within windows: wider ones pad less, but scatter x and y more. */
    SORTING_WINDOW = 1024,
    PLACE_KEY_BITS = 16
};

static void dispose_slices(void *self)
{
    const spgi_slices *const slices = self;
    const spg_buffer *const held[] = {slices->rows,         slices->run_starts,  slices->ids,
                                      slices->value_starts, slices->code_starts, slices->bases,
                                      slices->codes,        slices->values,      slices->partials};
    for (int32_t i = 0; i < SPGI_COUNT(held); i++)
        spgi_drop(held[i]);
}

static spgi_kernel kernel_for(const spgi_pattern *pattern, const char *function, int32_t team_width)
{
    return (spgi_kernel){SOURCE, function, .index_type = pattern->index_type,
                         .team_width = team_width};
}

static spg_status sort_rows(const spgi_tuning *tuning, spgi_slices *slices)
{
    const spgi_pattern *const pattern = tuning->pattern;
    spg_context *const context = pattern->object.context;
    /* Rows of another part in between thin the windows out, so widen them to match. */
    const int64_t window =
        spgi_min(SORTING_WINDOW * (pattern->major / tuning->rows_left), INT32_MAX);
    const int64_t first_long_key = spgi_ceil_div(pattern->major, window) * (LONGEST_SHORT_ROW + 1);
    const spgi_kernel key = kernel_for(pattern, "key_rows", 0);
    const spgi_kernel find = {SOURCE, "find_kinds", .index_type = SPG_I32};
    spg_buffer *keys;
    spg_buffer *found;
    spgi_sorted sorted;
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, pattern->major, &keys));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, 3, &found));
    SPGI_TRY(SPGI_LAUNCH(context, &key, pattern->major, spgi_in_pattern(pattern),
                         spgi_in_optional(tuning->taken, SPG_U16), spg_arg_i32(LONGEST_SHORT_ROW),
                         spg_arg_i32((int32_t)window), spg_arg_i32((int32_t)first_long_key),
                         spg_inout_buffer(keys)));
    SPGI_TRY(spgi_sort(keys, spgi_bits_below(first_long_key + 3), NULL, SPG_I32, &sorted));
    SPGI_TRY(SPGI_LAUNCH(context, &find, 3, spg_in_buffer(sorted.keys),
                         spg_arg_index(pattern->major), spg_arg_index(first_long_key),
                         spg_inout_buffer(found)));
    int32_t ends[3];
    SPGI_TRY(spgi_buffer_read(found, ends));
    slices->short_rows = ends[0];
    slices->whole_rows = ends[1] - ends[0];
    slices->split_rows = ends[2] - ends[1];
    const spg_buffer ours = spgi_buffer_part(sorted.payload, 0, ends[2]);
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, ours.count, &slices->rows));
    spgi_keep(slices->rows);
    return spgi_buffer_copy(&ours, slices->rows);
}

static spg_status count_slices(const spgi_tuning *tuning, spgi_slices *slices)
{
    spg_context *const context = slices->object.context;
    const spgi_kernel kernel = kernel_for(tuning->pattern, "count_runs", 0);
    const spg_buffer split =
        spgi_buffer_part(slices->rows, slices->short_rows + slices->whole_rows, slices->split_rows);
    int64_t runs = 0;
    if (slices->split_rows > 0) {
        SPGI_TRY(spgi_buffer_new(context, SPG_I32, split.count + 1, &slices->run_starts));
        spgi_keep(slices->run_starts);
        SPGI_TRY(SPGI_LAUNCH(context, &kernel, split.count, spgi_in_pattern(tuning->pattern),
                             spg_in_buffer(&split), spg_arg_i32((int32_t)split.count),
                             spg_inout_buffer(slices->run_starts)));
        SPGI_TRY(spgi_scan(slices->run_starts, &runs));
    }
    slices->count = spgi_ceil_div(slices->short_rows, SPGI_SLICE_ROWS) + slices->whole_rows + runs;
    SPGI_TRY(spgi_buffer_new(context, tuning->value_type, runs, &slices->partials));
    spgi_keep(slices->partials);
    return SPG_OK;
}

/* Slices of short rows alone are in a good order already. */
static spg_status order_slices(const spgi_pattern *pattern, spgi_slices *slices)
{
    if (slices->whole_rows + slices->split_rows == 0)
        return SPG_OK;
    const spgi_kernel kernel = kernel_for(pattern, "key_slices", 0);
    spg_buffer *keys;
    spgi_sorted sorted;
    SPGI_TRY(spgi_buffer_new(slices->object.context, SPG_I32, slices->count, &keys));
    SPGI_TRY(SPGI_LAUNCH(slices->object.context, &kernel, slices->count, spgi_in_pattern(pattern),
                         spgi_in_plan(slices), spg_inout_buffer(keys)));
    SPGI_TRY(spgi_sort(keys, PLACE_KEY_BITS, NULL, SPG_I32, &sorted));
    slices->ids = spgi_keep(sorted.payload);
    return SPG_OK;
}

static spg_status measure_slices(const spgi_pattern *pattern, spgi_slices *slices,
                                 int64_t *code_rows)
{
    spg_context *const context = slices->object.context;
    const spgi_kernel kernel = kernel_for(pattern, "measure_slices", SPGI_SLICE_ROWS);
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, slices->count + 1, &slices->value_starts));
    spgi_keep(slices->value_starts);
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, slices->count + 1, &slices->code_starts));
    spgi_keep(slices->code_starts);
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, slices->count, &slices->bases));
    spgi_keep(slices->bases);
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, slices->count, spg_arg_team(), spgi_in_pattern(pattern),
                         spgi_in_plan(slices), spg_inout_buffer(slices->value_starts),
                         spg_inout_buffer(slices->code_starts), spg_inout_buffer(slices->bases)));
    SPGI_TRY(spgi_scan(slices->value_starts, &slices->columns));
    return spgi_scan(slices->code_starts, code_rows);
}

static spg_status build(spgi_tuning *tuning)
{
    const spgi_pattern *const pattern = tuning->pattern;
    spg_context *const context = pattern->object.context;
    spgi_slices *const slices = SPGI_NEW(spgi_slices, context, dispose_slices);
    if (!slices)
        return SPG_ERROR_OUT_OF_MEMORY;
    int64_t code_rows;
    SPGI_TRY(SPGI_SCOPED(context, sort_rows(tuning, slices)));
    SPGI_TRY(count_slices(tuning, slices));
    SPGI_TRY(order_slices(pattern, slices));
    SPGI_TRY(measure_slices(pattern, slices, &code_rows));
    const int64_t padding = slices->columns * SPGI_SLICE_ROWS - tuning->entries_left;
    if (code_rows >= INT32_MAX || (!tuning->forced && padding > pattern->nnz / 4))
        return SPG_OK;

    const spgi_kernel kernel = kernel_for(pattern, "write_codes", SPGI_SLICE_ROWS);
    SPGI_TRY(spgi_buffer_new(context, SPG_U16, code_rows * SPGI_SLICE_ROWS, &slices->codes));
    spgi_keep(slices->codes);
    SPGI_TRY(spgi_buffer_new(context, tuning->value_type, slices->columns * SPGI_SLICE_ROWS,
                             &slices->values));
    spgi_keep(slices->values);
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, slices->count, spgi_in_pattern(pattern),
                         spgi_in_plan(slices), spgi_in_table(slices),
                         spg_inout_buffer(slices->codes)));
    tuning->shared = spgi_keep(slices);
    return SPG_OK;
}

spg_status spgi_slices_get(spgi_tuning *tuning, spgi_slices **slices)
{
    if (!tuning->shared)
        SPGI_TRY(SPGI_SCOPED(tuning->pattern->object.context, build(tuning)));
    *slices = tuning->shared;
    return SPG_OK;
}

spg_status spgi_slices_load(spgi_part *part, const spgi_value_source *source)
{
    const spgi_slices *const slices = ((spgi_sliced_part *)part)->slices;
    spgi_kernel kernel = kernel_for(source->pattern, "load_slices", SPGI_SLICE_ROWS);
    kernel.value_type = slices->values->type;
    return SPGI_LAUNCH(part->object.context, &kernel, slices->count,
                       spgi_in_pattern(source->pattern), spg_in_buffer(source->values),
                       spgi_in_optional(source->sources, kernel.index_type), spgi_in_plan(slices),
                       spgi_in_table(slices), spg_inout_buffer(slices->values));
}

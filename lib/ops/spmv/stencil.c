/* The layout "stencil": rows whose columns lie at the same offsets as those of many others, as on
 * any structured grid, store two bytes of index for the whole row. */
#include "jit/launch.h"
#include "ops/spmv/layout.h"
#include "primitives/primitives.h"

#define BUILDER "ops/spmv/stencil_build.cl"
#define SOURCE "ops/spmv/stencil.cl"

enum { LONGEST_ROW = 512 };

typedef struct stencil_part {
    spgi_part base;
    spg_buffer *shapes;  /* u16 for each row; 0 for the rows of other parts */
    spg_buffer *offsets; /* a padded list for each shape */
    spg_buffer *starts;  /* of the slices; NULL if padding them all to one width costs little */
    spg_buffer *values;
    int64_t widest;
    int64_t chunk; /* entries that a work-item has in flight */
} stencil_part;

/* What the search for shapes found. */
typedef struct survey {
    spg_buffer *slots, *owners, *used, *starts;
    int64_t rows, entries, columns, widest;
} survey;

static void dispose_part(void *self)
{
    const stencil_part *const part = self;
    spgi_drop(part->shapes);
    spgi_drop(part->offsets);
    spgi_drop(part->starts);
    spgi_drop(part->values);
}

static spg_status find_shapes(const spgi_pattern *pattern, survey *found)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel hash = {BUILDER, "hash_rows", .index_type = pattern->index_type};
    const spgi_kernel elect = {BUILDER, .function = "elect_owners"};
    SPGI_TRY(spgi_buffer_new(context, SPG_U16, pattern->major, &found->slots));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, 2L * SPGI_SHAPE_SLOTS, &found->owners));
    SPGI_TRY(spgi_buffer_fill(found->owners, (uint8_t)SPGI_NO_OWNER));
    SPGI_TRY(SPGI_LAUNCH(context, &hash, pattern->major, spgi_in_pattern(pattern),
                         spg_arg_index(LONGEST_ROW), spg_inout_buffer(found->slots)));
    return SPGI_LAUNCH(context, &elect, pattern->major, spg_in_buffer(found->slots),
                       spg_arg_i32((int32_t)pattern->major), spg_inout_buffer(found->owners));
}

static spg_status take_slices(const spgi_pattern *pattern, survey *found)
{
    spg_context *const context = pattern->object.context;
    const int64_t slices = spgi_ceil_div(pattern->major, SPGI_SLICE_ROWS);
    const spgi_kernel kernel = {BUILDER, "take_slices", .index_type = pattern->index_type,
                                .team_width = SPGI_SLICE_ROWS};
    spg_buffer *entries;
    spg_buffer *rows;
    spg_buffer *widest;
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, SPGI_SHAPE_SLOTS + 1, &found->used));
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, 1, &widest));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, slices + 1, &found->starts));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, slices + 1, &entries));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, slices + 1, &rows));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, slices, spg_arg_team(), spgi_in_pattern(pattern),
                         spg_in_buffer(found->owners), spg_inout_buffer(found->slots),
                         spg_inout_buffer(found->used), spg_inout_buffer(found->starts),
                         spg_inout_buffer(entries), spg_inout_buffer(rows),
                         spg_inout_buffer(widest)));
    SPGI_TRY(spgi_scan(found->starts, &found->columns));
    SPGI_TRY(spgi_scan(entries, &found->entries));
    SPGI_TRY(spgi_scan(rows, &found->rows));
    return spgi_buffer_read_index(widest, 0, &found->widest);
}

/* As many as registers allow, in chunks of equal size. */
static int64_t chunk_for(int64_t widest, spg_type type)
{
    const int64_t most = type == SPG_C64 ? 5 : 9;
    return spgi_ceil_div(widest, spgi_ceil_div(widest, most));
}

static spg_status list_shapes(const spgi_pattern *pattern, const survey *found, stencil_part *part)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {BUILDER, "list_shapes", .index_type = pattern->index_type};
    const int64_t stride = spgi_round_up(part->widest, part->chunk);
    int64_t count;
    spg_buffer *offsets;
    SPGI_TRY(spgi_scan(found->used, &count));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, (count + 1) * stride, &offsets));
    part->offsets = spgi_keep(offsets);
    part->shapes = spgi_keep(found->slots);
    return SPGI_LAUNCH(context, &kernel, spgi_max(pattern->major, SPGI_SHAPE_SLOTS),
                       spgi_in_pattern(pattern), spg_in_buffer(found->owners),
                       spg_in_buffer(found->used), spg_arg_i32((int32_t)stride),
                       spg_inout_buffer(offsets), spg_inout_buffer(part->shapes));
}

static spg_status build(spgi_tuning *tuning, spgi_part **part)
{
    const spgi_pattern *const pattern = tuning->pattern;
    survey found;
    SPGI_TRY(find_shapes(pattern, &found));
    SPGI_TRY(take_slices(pattern, &found));
    /* A part of its own costs a launch, and two bytes for every row. */
    const int64_t least = tuning->forced ? 1 : spgi_max(pattern->nnz / 8, pattern->major);
    if (found.entries < least || found.columns >= INT32_MAX / 2)
        return SPG_OK;

    stencil_part *const built = SPGI_NEW(stencil_part, pattern->object.context, dispose_part);
    if (!built)
        return SPG_ERROR_OUT_OF_MEMORY;
    built->widest = found.widest;
    built->chunk = chunk_for(found.widest, tuning->value_type);
    SPGI_TRY(list_shapes(pattern, &found, built));
    const int64_t even_columns = (found.starts->count - 1) * found.widest;
    const bool even = even_columns <= found.columns + found.columns / 50;
    built->starts = even ? NULL : spgi_keep(found.starts);
    spg_buffer *values;
    SPGI_TRY(spgi_buffer_new(pattern->object.context, tuning->value_type,
                             (even ? even_columns : found.columns) * SPGI_SLICE_ROWS, &values));
    built->values = spgi_keep(values);

    built->base.layout = &spgi_stencil_layout;
    built->base.entries = found.entries;
    tuning->taken = built->shapes;
    tuning->rows_left -= found.rows;
    tuning->entries_left -= found.entries;
    *part = &built->base;
    return SPG_OK;
}

static spg_status load(spgi_part *self, const spgi_value_source *source)
{
    const stencil_part *const part = (stencil_part *)self;
    const spg_type index_type = source->pattern->index_type;
    const spgi_kernel kernel = {SOURCE, "load_stencil", part->values->type,
                                .index_type = index_type};
    return SPGI_LAUNCH(self->object.context, &kernel, source->pattern->major,
                       spgi_in_pattern(source->pattern), spg_in_buffer(source->values),
                       spgi_in_optional(source->sources, index_type), spg_in_buffer(part->shapes),
                       spgi_in_optional(part->starts, SPG_I32), spg_arg_i32((int32_t)part->widest),
                       spg_inout_buffer(part->values));
}

static spg_status multiply(const spgi_part *self, const spgi_product *product)
{
    const stencil_part *const part = (const stencil_part *)self;
    const spgi_kernel kernel = {SOURCE, "multiply_stencil", part->values->type, SPG_I32,
                                .constants = {{"WIDEST", part->widest},
                                              {"CHUNK", part->chunk},
                                              {"EVEN", !part->starts},
                                              {"CONJUGATE", product->conjugate}}};
    return SPGI_LAUNCH(self->object.context, &kernel, part->shapes->count,
                       spg_in_buffer(part->shapes), spg_in_buffer(part->offsets),
                       spgi_in_optional(part->starts, SPG_I32), spg_in_buffer(part->values),
                       spg_arg_value(product->alpha), spg_in_vector(product->x),
                       spg_arg_value(product->beta), spg_inout_vector(product->y));
}

const spgi_layout spgi_stencil_layout = {"stencil", build, load, multiply};

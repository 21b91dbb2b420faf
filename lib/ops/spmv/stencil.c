/* The layout "stencil": rows whose columns lie at the same offsets as those of many others, as on
 * any structured grid, store two bytes of index for the whole row. */
#include "jit/launch.h"
#include "ops/spmv/layout.h"
#include "primitives/primitives.h"

#define BUILDER "ops/spmv/stencil_build.cl"
#define SOURCE "ops/spmv/stencil.cl"
#define MIRROR_SOURCE "ops/spmv/stencil_mirror.cl"

enum {
    LONGEST_ROW = 512,
    /* The indices of so many entries to a unit take as long to read as a second launch. */
    LEAST_SHARE_OF_A_PART = 65536,
    MOST_ROWS_EACH = 8,
    ENTRIES_EACH = 40,
    MIRROR_SAMPLE = 8191
};

typedef struct stencil_part {
    spgi_part base;
    spg_buffer *shapes;  /* u16 for each row; 0 for the rows of other parts */
    spg_buffer *offsets; /* a padded list for each shape */
    spg_buffer *mirrors; /* the same, if the values were found symmetric */
    spg_buffer *starts;  /* of the slices; NULL if padding them all to one width costs little */
    spg_buffer *owners;  /* a row of each shape; the first word says that coefficients vary */
    spg_buffer *coefficients; /* the owners' values, like `offsets`; NULL without a dictionary */
    spgi_value_store store;
    int64_t widest;
    int64_t chunk;     /* entries that a work-item has in flight */
    int64_t rows_each; /* to a work-item, where values are coded or mirrored */
    bool stays_cached;
} stencil_part;

/* What the search for shapes found. */
typedef struct survey {
    spg_buffer *slots, *owners, *used, *widths;
    int64_t entries;
    int32_t totals[SPGI_STENCIL_WORDS];
} survey;

static void dispose_part(void *self)
{
    const stencil_part *const part = self;
    spgi_drop(part->shapes);
    spgi_drop(part->offsets);
    spgi_drop(part->mirrors);
    spgi_drop(part->starts);
    spgi_drop(part->owners);
    spgi_drop(part->coefficients);
    spgi_value_store_drop(&part->store);
}

static spg_status find_shapes(const spgi_pattern *pattern, survey *found)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel hash = {BUILDER, "hash_rows", .index_type = pattern->index_type};
    const spgi_kernel elect = {BUILDER, .function = "elect_owners"};
    SPGI_TRY(spgi_buffer_new(context, SPG_U16, pattern->major, &found->slots));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, 2LL * SPGI_SHAPE_SLOTS, &found->owners));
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
    spg_buffer *totals;
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, SPGI_SHAPE_SLOTS + 1, &found->used));
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, SPGI_STENCIL_WORDS, &totals));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, slices + 1, &found->widths));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, slices + 1, &entries));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, slices, spg_arg_team(), spgi_in_pattern(pattern),
                         spg_in_buffer(found->owners), spg_inout_buffer(found->slots),
                         spg_inout_buffer(found->used), spg_inout_buffer(found->widths),
                         spg_inout_buffer(entries), spg_inout_buffer(totals)));
    SPGI_TRY(spgi_buffer_read(totals, found->totals));
    found->entries = found->totals[SPGI_STENCIL_ROWS] == pattern->major ? pattern->nnz : 0;
    if (found->entries == 0 && found->totals[SPGI_STENCIL_ROWS] > 0)
        SPGI_TRY(spgi_scan(entries, &found->entries));
    return SPG_OK;
}

/* As many as registers allow: for plain values, in chunks of equal size. */
static int64_t chunk_for(int64_t widest, spg_type type, bool compact)
{
    if (compact)
        return type == SPG_C64 ? 4 : SPGI_STENCIL_PACK;
    return spgi_ceil_div(widest, spgi_ceil_div(widest, type == SPG_C64 ? 5 : 9));
}

/* Several only if they are short, and that leaves enough work-items. */
static int64_t rows_for(const spgi_pattern *pattern, int64_t widest)
{
    const int64_t spare = pattern->major / pattern->object.context->info.compute_units / 8192;
    return spgi_max(1, spgi_min(spgi_min(spare, MOST_ROWS_EACH), ENTRIES_EACH / widest));
}

static int64_t stride_of(const stencil_part *part)
{
    return spgi_round_up(part->widest, part->chunk);
}

static int64_t padded_rows(const stencil_part *part)
{
    return spgi_round_up(part->shapes->count, SPGI_SLICE_ROWS);
}

static spg_status list_shapes(const spgi_pattern *pattern, const survey *found, stencil_part *part)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {BUILDER, "list_shapes", .index_type = pattern->index_type};
    const int64_t stride = stride_of(part);
    int64_t count;
    spg_buffer *offsets;
    spg_buffer *owners;
    SPGI_TRY(spgi_scan(found->used, &count));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, (count + 1) * stride, &offsets));
    part->offsets = spgi_keep(offsets);
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, count + 1, &owners));
    part->owners = spgi_keep(owners);
    return SPGI_LAUNCH(
        context, &kernel, spgi_max(pattern->major, SPGI_SHAPE_SLOTS), spgi_in_pattern(pattern),
        spg_in_buffer(found->owners), spg_in_buffer(found->used), spg_arg_i32((int32_t)stride),
        spg_inout_buffer(offsets), spg_inout_buffer(owners), spg_inout_buffer(part->shapes));
}

/* Keeps the mirrors if most of a sample of the lower entries equal their twins. */
static spg_status find_mirrors(const spgi_value_source *source, stencil_part *part)
{
    spg_context *const context = part->base.object.context;
    const spgi_pattern *const pattern = source->pattern;
    const spgi_kernel kernel = {MIRROR_SOURCE, "find_mirrors", source->values->type,
                                pattern->index_type, .team_width = SPGI_SLICE_ROWS};
    /* No node of up to 8 unknowns divides the gap, so the sample meets each of them. */
    const int64_t gap = pattern->major / MIRROR_SAMPLE / 210 * 210 + 1;
    spg_buffer *mirrors;
    spg_buffer *counts;
    int32_t found[2];
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, part->offsets->count, &mirrors));
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, SPGI_COUNT(found), &counts));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, spgi_ceil_div(pattern->major, gap), spg_arg_team(),
                         spgi_in_pattern(pattern), spg_in_buffer(source->values),
                         spgi_in_optional(source->sources, pattern->index_type),
                         spg_in_buffer(part->shapes), spg_arg_i32((int32_t)gap),
                         spg_arg_i32((int32_t)stride_of(part)), spg_inout_buffer(mirrors),
                         spg_inout_buffer(counts)));
    SPGI_TRY(spgi_buffer_read(counts, found));
    if (found[1] <= found[0] / 4 * 3)
        return SPG_OK;
    const spgi_kernel locate = {MIRROR_SOURCE, .function = "locate_mirrors"};
    part->base.reads_one_triangle = true;
    part->mirrors = spgi_keep(mirrors);
    return SPGI_LAUNCH(context, &locate, mirrors->count, spg_in_buffer(part->offsets),
                       spg_arg_i32((int32_t)mirrors->count), spg_arg_i32((int32_t)stride_of(part)),
                       spg_arg_i32((int32_t)padded_rows(part)), spg_inout_buffer(mirrors));
}

/* Codes and mirrors need slices of one width, whose padding costs them memory and no time. */
static spg_status lay_out(const spgi_tuning *tuning, const survey *found, stencil_part *part)
{
    const int64_t columns = found->totals[SPGI_STENCIL_COLUMNS];
    const int64_t slices = found->widths->count - 1;
    const int64_t even_columns = slices * part->widest;
    const bool may_pad = even_columns <= columns + columns / 2;
    spgi_dictionary *const dictionary = may_pad ? tuning->dictionary : NULL;
    /* Mirrors spare the memory's bandwidth and not the cache's, and are counted in 32 bits. */
    const bool may_mirror = may_pad && !dictionary &&
                            (tuning->forced || spgi_share_left(tuning) >= LEAST_SHARE_OF_A_PART) &&
                            (part->widest + SPGI_STENCIL_PACK) * padded_rows(part) < INT32_MAX;
    part->chunk = chunk_for(part->widest, tuning->source.values->type, dictionary || may_mirror);
    SPGI_TRY(list_shapes(tuning->source.pattern, found, part));
    if (may_mirror && part->offsets->count < SPGI_MIRRORED * stride_of(part))
        SPGI_TRY(find_mirrors(&tuning->source, part));
    if (dictionary) {
        spg_buffer *coefficients;
        SPGI_TRY(spgi_buffer_zeros(part->base.object.context, tuning->source.values->type,
                                   part->offsets->count, &coefficients));
        part->coefficients = spgi_keep(coefficients);
    }
    const bool even = dictionary || part->mirrors || even_columns <= columns + columns / 50;
    if (!even) {
        SPGI_TRY(spgi_scan(found->widths, NULL));
        part->starts = spgi_keep(found->widths);
    }
    return spgi_value_store_init(&part->store, tuning->source.values, dictionary,
                                 (even ? even_columns : columns) * SPGI_SLICE_ROWS,
                                 padded_rows(part) * stride_of(part) / part->chunk *
                                     SPGI_STENCIL_PACK);
}

/* A part of its own costs a launch, and two bytes for every row. */
static bool pays(const spgi_tuning *tuning, const survey *found)
{
    const spgi_pattern *const pattern = tuning->source.pattern;
    const int64_t launch =
        (int64_t)LEAST_SHARE_OF_A_PART * pattern->object.context->info.compute_units;
    if (tuning->forced || found->totals[SPGI_STENCIL_ROWS] == pattern->major)
        return found->entries > 0;
    return found->entries >= launch + spgi_max(pattern->nnz / 8, pattern->major);
}

static spg_status build(spgi_tuning *tuning, spgi_part **part)
{
    const spgi_pattern *const pattern = tuning->source.pattern;
    survey found;
    /* Columns are counted in 32 bits, and no slice is much wider than its mean row or the matrix's.
     */
    if (pattern->nnz / 8 + pattern->major / 4 >= INT32_MAX / 2)
        return SPG_OK;
    SPGI_TRY(find_shapes(pattern, &found));
    SPGI_TRY(take_slices(pattern, &found));
    if (!pays(tuning, &found))
        return SPG_OK;

    stencil_part *const built = SPGI_NEW(stencil_part, pattern->object.context, dispose_part);
    if (!built)
        return SPG_ERROR_OUT_OF_MEMORY;
    built->shapes = spgi_keep(found.slots);
    built->widest = found.totals[SPGI_STENCIL_WIDEST];
    built->stays_cached = spgi_values_stay_cached(tuning);
    built->rows_each = rows_for(pattern, built->widest);
    SPGI_TRY(lay_out(tuning, &found, built));
    built->base.layout = &spgi_stencil_layout;
    built->base.entries = found.entries;
    tuning->taken = built->shapes;
    tuning->rows_left -= found.totals[SPGI_STENCIL_ROWS];
    tuning->entries_left -= found.entries;
    *part = &built->base;
    return SPG_OK;
}

static spg_status compare_with_owners(const stencil_part *part, const spgi_value_source *source)
{
    const spgi_kernel kernel = {SOURCE, "compare_with_owners", source->values->type,
                                .index_type = source->pattern->index_type};
    spg_buffer varies = spgi_buffer_part(part->owners, 0, 1);
    SPGI_TRY(spgi_buffer_fill(&varies, 0));
    return SPGI_LAUNCH(part->base.object.context, &kernel, part->shapes->count + 1,
                       spgi_in_pattern(source->pattern), spg_in_buffer(source->values),
                       spgi_in_optional(source->sources, source->pattern->index_type),
                       spg_in_buffer(part->shapes), spg_arg_i32((int32_t)part->owners->count),
                       spg_arg_i32((int32_t)stride_of(part)), spg_inout_buffer(part->owners),
                       spg_inout_buffer(part->coefficients));
}

static spg_status load(spgi_part *self, const spgi_value_source *source)
{
    spg_context *const context = self->object.context;
    const stencil_part *const part = (stencil_part *)self;
    const int64_t rows = part->shapes->count;
    const spgi_kernel copy = {SOURCE, "load_stencil", source->values->type,
                              .index_type = source->pattern->index_type};
    const spgi_kernel mark = {MIRROR_SOURCE, "mark_mirrored", .value_type = source->values->type};
    if (part->coefficients)
        SPGI_TRY(compare_with_owners(part, source));
    SPGI_TRY(SPGI_LAUNCH(context, &copy, rows, SPGI_LOADING_ARGS(source, &part->store),
                         spgi_in_optional(part->coefficients ? part->owners : NULL, SPG_I32),
                         spg_in_buffer(part->shapes), spgi_in_optional(part->starts, SPG_I32),
                         spg_arg_i32((int32_t)part->widest), spg_arg_i32((int32_t)part->chunk),
                         spg_arg_i32(part->mirrors ? (int32_t)padded_rows(part) : 0)));
    if (!part->mirrors)
        return SPG_OK;
    return SPGI_LAUNCH(context, &mark, rows, spg_in_buffer(part->mirrors),
                       spg_arg_i32((int32_t)stride_of(part)), spg_in_buffer(part->store.values),
                       spg_arg_i32((int32_t)rows), spg_inout_buffer(part->shapes));
}

static spg_status multiply(const spgi_part *self, const spgi_product *product)
{
    const stencil_part *const part = (const stencil_part *)self;
    const bool compact = part->mirrors || part->store.codes;
    const spgi_kernel kernel = {
        SOURCE, compact ? "multiply_compact" : "multiply_stencil", part->store.values->type,
        SPG_I32,
        .constants = {{"WIDEST", part->widest},
                      {"CHUNK", compact ? part->chunk
                                        : chunk_for(part->widest, part->store.values->type, false)},
                      {"STRIDE", stride_of(part)},
                      {"EVEN", !part->starts},
                      {"CODED", part->store.codes != NULL},
                      {"STAYS_CACHED", part->stays_cached},
                      {"CONJUGATE", product->conjugate}}};
    const spg_arg args[] = {spg_in_buffer(part->shapes),
                            spg_in_buffer(part->offsets),
                            spgi_in_optional(compact ? part->mirrors : part->starts, SPG_I32),
                            spgi_in_store(&part->store),
                            spg_arg_value(product->alpha),
                            spg_in_vector(product->x),
                            spg_arg_value(product->beta),
                            spg_inout_vector(product->y),
                            spg_arg_i32((int32_t)part->rows_each),
                            spg_in_buffer(part->owners),
                            spgi_in_optional(part->coefficients, part->store.values->type)};
    return spgi_launch(self->object.context, &kernel, SPGI_TEAMS,
                       spgi_ceil_div(part->shapes->count, compact ? part->rows_each : 1), args,
                       SPGI_COUNT(args) - (compact ? 0 : 3));
}

const spgi_layout spgi_stencil_layout = {"stencil", build, load, multiply};

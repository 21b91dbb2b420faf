/* The pattern of a product. */
#include "ops/spgemm/spgemm.h"
#include "primitives/primitives.h"

#define SOURCE "ops/spgemm/symbolic.cl"

/* For the tiers from SPGI_TINY to SPGI_WIDE: a team's width, and the words of its table or bitmap,
 * where 0 stands for as many as the device has room for. */
static const struct {
    int32_t width, room;
} shapes[] = {[SPGI_TINY] = {8, 128},   {32, 512}, {64, 2048}, {256, 0},
              {128, SPGI_NARROW_WORDS}, {256, 0}};

/* `rows` is NULL for all. */
static spg_status find_columns(const spgi_spgemm *product, const spgi_kernel *kernel, spg_type word,
                               int64_t room, const spg_buffer *rows)
{
    const int64_t teams = kernel->group_size / kernel->team_width;
    const int64_t count = rows ? rows->count : product->a->major;
    return SPGI_LAUNCH(product->context, kernel, count, spg_arg_team(),
                       spg_arg_local(kernel->index_type, teams * (2 * kernel->team_width + 1)),
                       spg_arg_local(word, teams * (room + 1)), spg_arg_i32((int32_t)room),
                       spgi_in_pattern(product->a), spgi_in_pattern(product->b),
                       spgi_in_optional(rows, kernel->index_type), spg_arg_index(count),
                       spg_inout_buffer(product->starts),
                       spgi_inout_optional(product->indices, kernel->index_type));
}

static spg_status run_tier(const spgi_spgemm *product, spgi_tier tier, const spg_buffer *rows)
{
    spg_context *const context = product->context;
    const bool hashed = tier <= SPGI_LARGE;
    /* One variant of each kernel serves a CPU. */
    if (spgi_wants_cpu_shape(context))
        tier = hashed ? SPGI_LARGE : SPGI_WIDE;
    spgi_kernel kernel =
        spgi_spgemm_kernel(product, SOURCE, hashed ? "hash_rows" : "mark_rows", shapes[tier].width);
    if (tier >= SPGI_MEDIUM)
        kernel.group_size = kernel.team_width;
    const int64_t room = shapes[tier].room ? shapes[tier].room : spgi_wide_words(context);
    return find_columns(product, &kernel, hashed ? SPG_I32 : SPG_U32, room, rows);
}

spg_status spgi_spgemm_light_columns(const spgi_spgemm *product)
{
    spgi_kernel kernel = spgi_spgemm_kernel(product, SOURCE, "mark_rows", 32);
    kernel.group_size = kernel.team_width;
    return find_columns(product, &kernel, SPG_U32, SPGI_LIGHT_SIDE / 32, NULL);
}

spg_status spgi_spgemm_small_columns(spgi_spgemm *product, spgi_pass pass,
                                     const spg_buffer rows[SPGI_TIERS])
{
    SPGI_TRY(spgi_spgemm_by_merging(product, pass, &rows[SPGI_MERGED]));
    for (spgi_tier tier = SPGI_TINY; tier <= SPGI_MEDIUM; tier++)
        SPGI_TRY(run_tier(product, tier, &rows[tier]));
    return SPG_OK;
}

static spg_status run_pass(spgi_spgemm *product, spgi_pass pass)
{
    if (product->is_light)
        return spgi_spgemm_light_columns(product);
    spg_buffer rows[SPGI_TIERS];
    SPGI_TRY(spgi_spgemm_sort_rows(product, pass, rows));
    SPGI_TRY(spgi_spgemm_small_columns(product, pass, rows));
    for (spgi_tier tier = SPGI_LARGE; tier < SPGI_SORTED; tier++)
        SPGI_TRY(run_tier(product, tier, &rows[tier]));
    return spgi_spgemm_by_sorting(product, pass, &rows[SPGI_SORTED]);
}

spg_status spgi_spgemm_pattern(spgi_spgemm *product, spgi_pattern **pattern)
{
    spg_context *const context = product->context;
    const spg_type type = product->a->index_type;
    int64_t nnz;
    SPGI_TRY(spgi_buffer_new(context, type, product->a->major + 1, &product->starts));
    SPGI_TRY(SPGI_SCOPED(context, run_pass(product, SPGI_COUNTING)));
    SPGI_TRY(spgi_scan(product->starts, &nnz));
    if (nnz > product->most_entries)
        return SPG_OK;
    SPGI_TRY(spgi_check_sizes(type, 0, product->a->major, product->b->minor, nnz));
    SPGI_TRY(spgi_buffer_new(context, type, nnz, &product->indices));
    SPGI_TRY(SPGI_SCOPED(context, run_pass(product, SPGI_LISTING)));
    return spgi_pattern_new(product->b->minor, 0, product->starts, product->indices, pattern);
}

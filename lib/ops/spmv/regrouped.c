/* The layout "regrouped": slices of P·A·Pᵀ, for a square matrix whose graph is local but whose
 * numbering is not. A product gathers P·x once, so that its other reads of x are neighbours.
 *
 * P sorts the rows by their cells in nested Voronoi diagrams of the graph (Erwig 2000), which plays
 * the part of a space-filling curve. Growing a diagram takes as many launches as a cell is wide. */
#include "ops/spmv/slices.h"
#include "primitives/primitives.h"

#define SOURCE "ops/spmv/regrouped.cl"

enum {
    LEVELS = 3,
    BITS_PER_LEVEL = 4, /* cells have 16, 256 and 4096 rows on average */
    MOST_ROUNDS = 96,
    ROUNDS_PER_READ = 4,
    SAMPLING_GROUPS = 16,
    /* What repays the second launch, and the scattered x and y of each row. */
    LEAST_SHARE = 16384,
    LEAST_PER_ROW = 4
};

typedef struct regrouped_part {
    spgi_sliced_part sliced;
    spg_buffer *order;
    spg_buffer *x; /* P·x */
} regrouped_part;

static void dispose_part(void *self)
{
    const regrouped_part *const part = self;
    spgi_drop(part->sliced.slices);
    spgi_drop(part->order);
    spgi_drop(part->x);
}

static spg_status far_share(const spgi_pattern *pattern, spgi_arrangement arrangement,
                            double *share)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {SOURCE, "count_far_entries", .index_type = pattern->index_type};
    spg_buffer *counts;
    int32_t found[2];
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, SPGI_COUNT(found), &counts));
    SPGI_TRY(SPGI_LAUNCH_GROUPS(
        context, &kernel, SAMPLING_GROUPS, spg_arg_team(), spgi_in_pattern(pattern),
        spgi_in_optional(arrangement.order, SPG_I32),
        spgi_in_optional(arrangement.numbers, SPG_I32), spg_inout_buffer(counts)));
    SPGI_TRY(spgi_buffer_read(counts, found));
    *share = found[1] / (found[0] + 1.0);
    return SPG_OK;
}

/* Two rounds, from `cells[0]` and back into it. */
static spg_status grow_twice(const spgi_pattern *pattern, spg_buffer *const cells[2], bool is_last,
                             spg_buffer *changed)
{
    const spgi_kernel kernel = {SOURCE, "grow_cells", .index_type = pattern->index_type};
    for (int32_t i = 0; i < 2; i++)
        SPGI_TRY(SPGI_LAUNCH(pattern->object.context, &kernel, pattern->major,
                             spgi_in_pattern(pattern), spg_in_buffer(cells[i]),
                             spg_arg_i32(is_last && i == 1), spg_inout_buffer(cells[!i]),
                             spg_inout_buffer(changed)));
    return SPG_OK;
}

/* The seed of each row's cell. */
static spg_status find_cells(const spgi_pattern *pattern, int32_t bits, spg_buffer **seeds)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {SOURCE, .function = "sow_cells"};
    spg_buffer *cells[2];
    spg_buffer *flag;
    for (int32_t i = 0; i < 2; i++)
        SPGI_TRY(spgi_buffer_new(context, SPG_I32, pattern->major, &cells[i]));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, 1, &flag));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, pattern->major, spg_arg_i32((int32_t)pattern->major),
                         spg_arg_i32(bits), spg_inout_buffer(cells[0])));
    for (int64_t round = 0, changed = 1; changed && round < MOST_ROUNDS; round += ROUNDS_PER_READ) {
        SPGI_TRY(grow_twice(pattern, cells, false, flag));
        SPGI_TRY(spgi_buffer_fill(flag, 0));
        SPGI_TRY(grow_twice(pattern, cells, false, flag));
        SPGI_TRY(spgi_buffer_read_index(flag, 0, &changed));
    }
    *seeds = cells[0];
    return grow_twice(pattern, cells, true, flag);
}

/* A cell goes whole into the larger cell of its seed, and the sort is stable, so the cells nest. */
static spg_status regroup(const spgi_pattern *pattern, spgi_arrangement *arrangement)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {SOURCE, .function = "invert_order"};
    spgi_sorted sorted = {0};
    spg_buffer *numbers;
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, pattern->major, &numbers));
    for (int32_t level = 1; level <= LEVELS; level++) {
        spg_buffer *seeds = NULL;
        SPGI_TRY(find_cells(pattern, level * BITS_PER_LEVEL, &seeds));
        if (sorted.keys)
            SPGI_TRY(spgi_gather(seeds, sorted.keys, numbers));
        SPGI_TRY(spgi_sort(sorted.keys ? numbers : seeds, spgi_bits_below(pattern->major),
                           sorted.payload, SPG_I32, &sorted));
    }
    arrangement->order = sorted.payload;
    arrangement->numbers = numbers;
    return SPGI_LAUNCH(context, &kernel, pattern->major, spg_in_buffer(sorted.payload),
                       spg_arg_i32((int32_t)pattern->major), spg_inout_buffer(numbers));
}

static bool may_repay(const spgi_tuning *tuning)
{
    return tuning->products >= SPGI_MANY_PRODUCTS && spgi_share_left(tuning) >= LEAST_SHARE &&
           tuning->entries_left >= LEAST_PER_ROW * tuning->rows_left;
}

/* Leaves `order` NULL unless most entries are far as they are, and regrouping halves those. */
static spg_status arrange(const spgi_tuning *tuning, spgi_arrangement *arrangement)
{
    const spgi_pattern *const pattern = tuning->source.pattern;
    double before = 0;
    double after;
    if (tuning->forced)
        return regroup(pattern, arrangement);
    if (may_repay(tuning))
        SPGI_TRY(far_share(pattern, *arrangement, &before));
    if (before < 0.5)
        return SPG_OK;
    SPGI_TRY(regroup(pattern, arrangement));
    SPGI_TRY(far_share(pattern, *arrangement, &after));
    arrangement->order = 2 * after < before ? arrangement->order : NULL;
    return SPG_OK;
}

static spg_status build(spgi_tuning *tuning, spgi_part **part)
{
    const spgi_pattern *const pattern = tuning->source.pattern;
    spgi_arrangement arrangement = {1, .rows = pattern->major};
    spgi_slices *slices = NULL;
    if (pattern->major == pattern->minor && !tuning->taken)
        SPGI_TRY(arrange(tuning, &arrangement));
    if (arrangement.order)
        SPGI_TRY(spgi_slices_new(tuning, arrangement, &slices));
    if (!slices)
        return SPG_OK;
    regrouped_part *const built = SPGI_NEW(regrouped_part, pattern->object.context, dispose_part);
    if (!built)
        return SPG_ERROR_OUT_OF_MEMORY;
    built->sliced.slices = spgi_keep(slices);
    built->order = spgi_keep(arrangement.order);
    SPGI_TRY(spgi_buffer_new(pattern->object.context, tuning->source.values->type, pattern->minor,
                             &built->x));
    spgi_keep(built->x);
    spgi_take_the_rest(tuning, &built->sliced.base, &spgi_regrouped_layout);
    *part = &built->sliced.base;
    return SPG_OK;
}

static spg_status multiply(const spgi_part *self, const spgi_product *product)
{
    const regrouped_part *const part = (const regrouped_part *)self;
    const spg_vector x = spgi_vector_over(part->x);
    spgi_product renumbered = *product;
    renumbered.x = &x;
    SPGI_TRY(spgi_gather(&product->x->data, part->order, part->x));
    return spgi_slices_multiply(part->sliced.slices, 1, &renumbered);
}

const spgi_layout spgi_regrouped_layout = {"regrouped", build, spgi_slices_load, multiply};

/* The values of a product. */
#include "ops/spgemm/spgemm.h"
#include "primitives/primitives.h"

#define SOURCE "ops/spgemm/numeric.cl"

/* `rows` is NULL for all. `numbers` says which segment of each to sum, and is NULL for all too. */
static spg_status sum_rows(const spgi_spgemm *product, spgi_tier tier, const spg_buffer *rows,
                           const spg_buffer *numbers)
{
    spg_context *const context = product->context;
    spg_buffer *const values = spgi_values_of(&product->result);
    spgi_kernel kernel =
        spgi_spgemm_kernel(product, SOURCE, "sum_rows", tier == SPGI_TINY ? 8 : 32);
    kernel.value_type = values->type;
    const int64_t width = kernel.team_width;
    const int64_t teams = kernel.group_size / width;
    const int64_t room = teams == 1 || tier > SPGI_SMALL ? spgi_segment_size(context)
                         : tier == SPGI_TINY             ? 64
                                                         : 256;
    const int64_t count = rows ? rows->count : product->a->major;
    return SPGI_LAUNCH(
        context, &kernel, count, spg_arg_team(),
        spg_arg_local(kernel.index_type, teams * (2 * width + 1)),
        spg_arg_local(kernel.index_type, teams * room),
        spg_arg_local(values->type, teams * (room + width)), spg_arg_i32((int32_t)room),
        spg_arg_value(product->alpha), spg_arg_i32(product->left.conjugate),
        spg_in_matrix(&product->left.csr), spg_arg_i32(product->right.conjugate),
        spg_in_matrix(&product->right.csr), spgi_in_optional(rows, kernel.index_type),
        spgi_in_optional(numbers, kernel.index_type), spg_arg_index(count),
        spgi_in_pattern(spgi_pattern_of(&product->result)), spg_inout_buffer(values));
}

static spg_status sum_segments(const spgi_spgemm *product, const spg_buffer *rows)
{
    spg_context *const context = product->context;
    spgi_kernel kernel = {SOURCE, "count_segments", .index_type = rows->type};
    spg_buffer *firsts;
    spg_buffer *task_rows;
    spg_buffer *task_numbers;
    int64_t tasks;
    SPGI_TRY(spgi_buffer_new(context, rows->type, rows->count + 1, &firsts));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, rows->count,
                         spgi_in_pattern(spgi_pattern_of(&product->result)),
                         spg_arg_i32((int32_t)spgi_segment_size(context)), spg_in_buffer(rows),
                         spg_arg_index(rows->count), spg_inout_buffer(firsts)));
    SPGI_TRY(spgi_scan(firsts, &tasks));
    SPGI_TRY(spgi_buffer_new(context, rows->type, tasks, &task_rows));
    SPGI_TRY(spgi_buffer_new(context, rows->type, tasks, &task_numbers));
    kernel.function = "list_segments";
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, rows->count, spg_in_buffer(rows),
                         spg_arg_index(rows->count), spg_in_buffer(firsts),
                         spg_inout_buffer(task_rows), spg_inout_buffer(task_numbers)));
    return sum_rows(product, SPGI_WIDE, task_rows, task_numbers);
}

spg_status spgi_spgemm_small_values(spgi_spgemm *product, const spg_buffer rows[SPGI_TIERS])
{
    for (spgi_tier tier = SPGI_TINY; tier <= SPGI_MEDIUM; tier++)
        SPGI_TRY(sum_rows(product, tier, &rows[tier], NULL));
    return spgi_spgemm_by_merging(product, SPGI_SUMMING, &rows[SPGI_MERGED]);
}

spg_status spgi_spgemm_values(spgi_spgemm *product)
{
    if (product->is_light)
        return sum_rows(product, SPGI_SMALL, NULL, NULL);
    spg_buffer rows[SPGI_TIERS];
    SPGI_TRY(spgi_spgemm_sort_rows(product, SPGI_SUMMING, rows));
    /* Sorting writes only the entries that get a product. */
    if (rows[SPGI_SORTED].count > 0)
        SPGI_TRY(spgi_buffer_fill(spgi_values_of(&product->result), 0));
    if (rows[SPGI_WIDE].count > 0)
        SPGI_TRY(sum_segments(product, &rows[SPGI_WIDE]));
    SPGI_TRY(spgi_spgemm_small_values(product, rows));
    return spgi_spgemm_by_sorting(product, SPGI_SUMMING, &rows[SPGI_SORTED]);
}

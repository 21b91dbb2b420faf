/* The shapes of multigrid's kernels. */
#include "precond/amg/hierarchy.h"

enum { CPU_SHARE = 32768, WIDEST_SHIFT = 5, ITEMS_PER_UNIT = 1024, ENTRIES_PER_LANE = 6 };

spgi_kernel spgi_amg_kernel(const spgi_hierarchy *hierarchy, const spg_matrix *A, const char *file,
                            const char *function)
{
    return (spgi_kernel){file, function, hierarchy->wide_type, spgi_index_type(A),
                         .constants = {{"NARROWS", hierarchy->value_type != hierarchy->wide_type}}};
}

/* A lane gets several entries while there are rows enough to fill the device, and else about one.
 */
spgi_row_shape spgi_shape_rows(const spg_context *context, int64_t rows, int64_t entries,
                               spgi_kernel *kernel)
{
    kernel->group_size = spgi_cooperative_size(context);
    if (spgi_wants_cpu_shape(context))
        return (spgi_row_shape){0, spgi_filling_groups(context, rows + entries, CPU_SHARE)};
    const int64_t device_items = ITEMS_PER_UNIT * (int64_t)context->info.compute_units;
    int32_t shift = 0;
    while (shift < WIDEST_SHIFT && 2 << shift <= context->team_width &&
           entries > (rows << shift) * (rows << shift < device_items ? 2 : ENTRIES_PER_LANE))
        shift++;
    return (spgi_row_shape){shift, spgi_ceil_div(rows << shift, kernel->group_size)};
}

int32_t spgi_lone_group(const spg_context *context)
{
    return spgi_wants_cpu_shape(context) ? 1 : spgi_largest_group(context);
}

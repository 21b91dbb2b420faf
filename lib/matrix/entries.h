/* Launching kernels that visit every entry with FOR_MY_ENTRIES, from kernels/matrix/entries.h. */
#ifndef SPGI_ENTRIES_H
#define SPGI_ENTRIES_H

#include "jit/launch.h"
#include "matrix/entries_shared.h"
#include "matrix/matrix.h"

/* Sets the kernel's index type and group size itself. */
static inline spg_status spgi_launch_entries(const spgi_pattern *pattern, spgi_kernel kernel,
                                             const spg_arg *args, int32_t arg_count)
{
    spg_context *const context = pattern->object.context;
    kernel.index_type = pattern->index_type;
    kernel.group_size = spgi_cooperative_size(context);
    const int64_t share = kernel.group_size == 1 ? SPGI_ENTRIES_PER_THREAD
                                                 : SPGI_ENTRIES_PER_ITEM * kernel.group_size;
    return spgi_launch(context, &kernel, SPGI_GROUPS, spgi_ceil_div(pattern->nnz, share), args,
                       arg_count);
}

#define SPGI_LAUNCH_ENTRIES(pattern, kernel, ...) \
    spgi_launch_entries(pattern, kernel, SPGI_ARGS(__VA_ARGS__))

#endif

#include "distributed/partition.h"

#include <stdlib.h>

/* Counts pass through reductions as doubles. */
#define MOST_INDICES ((int64_t)1 << 53)

static void dispose_partition(void *self) { spgi_drop(((spgi_partition *)self)->comm); }

spg_status spgi_partition_new(spg_comm *comm, int64_t own, spgi_partition **partition)
{
    const int32_t ranks = comm->info.ranks;
    spgi_partition *const made =
        spgi_object_new(comm->object.context, sizeof *made + (size_t)(ranks + 1) * sizeof own,
                        SPGI_NO_KIND, dispose_partition);
    if (!made)
        return SPG_ERROR_OUT_OF_MEMORY;
    made->comm = spgi_keep(comm);
    made->starts[comm->info.rank + 1] = own;
    SPGI_TRY(spgi_allgather(comm, NULL, sizeof own, made->starts + 1));
    for (int32_t rank = 0; rank < ranks; rank++) {
        if (made->starts[rank + 1] > MOST_INDICES - made->starts[rank])
            return SPGI_FAIL(SPG_ERROR_OVERFLOW, "the ranks have over 2^53 rows or columns");
        made->starts[rank + 1] += made->starts[rank];
    }
    made->first = made->starts[comm->info.rank];
    made->own = own;
    made->total = made->starts[ranks];
    *partition = made;
    return SPG_OK;
}

bool spgi_partitions_match(const spgi_partition *a, const spgi_partition *b)
{
    return a->comm == b->comm &&
           memcmp(a->starts, b->starts, (size_t)(a->comm->info.ranks + 1) * sizeof *a->starts) == 0;
}

int64_t spgi_lower_bound(const int64_t *sorted, int64_t count, int64_t wanted)
{
    int64_t begin = 0;
    for (int64_t end = count; begin < end;) {
        const int64_t middle = begin + (end - begin) / 2;
        if (sorted[middle] < wanted)
            begin = middle + 1;
        else
            end = middle;
    }
    return begin;
}

int32_t spgi_owner_of(const spgi_partition *partition, int64_t index)
{
    return (int32_t)spgi_lower_bound(partition->starts + 1, partition->comm->info.ranks, index + 1);
}

static int ascending(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

int64_t spgi_sort_unique(int64_t *indices, int64_t count)
{
    qsort(indices, (size_t)count, sizeof *indices, ascending);
    int64_t kept = 0;
    for (int64_t i = 0; i < count; i++)
        if (kept == 0 || indices[i] != indices[kept - 1])
            indices[kept++] = indices[i];
    return kept;
}

spg_status spgi_gather_whole(const spgi_partition *partition, int64_t width, const spg_buffer *own,
                             spg_buffer *whole)
{
    const int64_t element_bytes = width * spg_type_size(whole->type);
    uint8_t *const host = spgi_scratch(spgi_buffer_bytes(whole), 1);
    if (!host)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spgi_buffer_read(own, host + partition->first * element_bytes));
    SPGI_TRY(spgi_allgather(partition->comm, partition->starts, element_bytes, host));
    return spgi_buffer_write(whole, host);
}

/* Indices that are split among the ranks, a run to each. */
#ifndef SPGI_PARTITION_H
#define SPGI_PARTITION_H

#include "distributed/comm.h"

typedef struct spgi_partition {
    spgi_object object;
    spg_comm *comm;
    int64_t first, own, total;
    int64_t starts[]; /* of each rank's run, and the total */
} spgi_partition;

/* Collective. The scope owns the result. */
spg_status spgi_partition_new(spg_comm *comm, int64_t own, spgi_partition **partition);

bool spgi_partitions_match(const spgi_partition *a, const spgi_partition *b);
int32_t spgi_owner_of(const spgi_partition *partition, int64_t index);

/* Collective. `whole` has `width` elements for each index, and gets every rank's `own`, which may
 * lie in it. It goes by way of the host, and is for small arrays. */
spg_status spgi_gather_whole(const spgi_partition *partition, int64_t width, const spg_buffer *own,
                             spg_buffer *whole);

/* The first place whose element is at least `wanted`, or `count`. */
int64_t spgi_lower_bound(const int64_t *sorted, int64_t count, int64_t wanted);

/* Sorts the indices and drops those that repeat; gives how many are left. */
int64_t spgi_sort_unique(int64_t *indices, int64_t count);

#endif

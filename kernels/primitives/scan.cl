/* An exclusive prefix sum in two passes: each group sums its share, then scans it. No group waits
 * for another. Sums are 64 bits wide, so the total shows an overflow of the elements. */
#include "common.h"

#define ITEMS 4
#define TILE (ITEMS * SPG_GROUP_SIZE)

SPG_FUNCTION void sum_shares(spg_team team, SPG_GLOBAL const spg_index *counts, spg_i64 count,
                             SPG_GLOBAL spg_i64 *sums)
{
    const spg_i64 end = share_start(count, TILE, spg_group_id() + 1);
    spg_i64 sum = 0;
    for (spg_i64 i = share_start(count, TILE, spg_group_id()) + spg_local_id(); i < end;
         i += SPG_GROUP_SIZE)
        sum += counts[i];
    sum = spg_group_sum_i64(team, sum);
    if (spg_local_id() == 0)
        sums[spg_group_id()] = sum;
}

SPG_FUNCTION void scan_shares(spg_team team, SPG_GLOBAL spg_index *counts, spg_i64 count,
                              SPG_GLOBAL const spg_i64 *sums, SPG_GLOBAL spg_i64 *total)
{
    spg_i64 carried = 0;
    for (spg_i64 group = spg_local_id(); group < spg_group_id(); group += SPG_GROUP_SIZE)
        carried += sums[group];
    carried = spg_group_sum_i64(team, carried);

    const spg_i64 end = share_start(count, TILE, spg_group_id() + 1);
    for (spg_i64 tile = share_start(count, TILE, spg_group_id()); tile < end; tile += TILE) {
        const spg_i64 first = tile + spg_local_id() * ITEMS;
        spg_index mine[ITEMS];
        spg_i64 sum = 0;
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++) {
            mine[i] = first + i < end ? counts[first + i] : 0;
            sum += mine[i];
        }
        spg_i64 tile_sum;
        spg_i64 before = carried + spg_group_scan_i64(team, sum, &tile_sum);
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++) {
            if (first + i < end)
                counts[first + i] = (spg_index)before;
            before += mine[i];
        }
        carried += tile_sum;
    }
    if (spg_global_id() == spg_global_size() - 1) {
        counts[count] = (spg_index)carried;
        *total = carried;
    }
}

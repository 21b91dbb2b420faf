/* Deciding what each block of slices keeps of x in local memory. */
#include "ops/spmv/slices.h"

/* Columns closer than this are served well by the device's own cache. */
#define NEARBY 512

/* A narrower slice has too few loads in flight for the few teams that fit beside a large cache. */
#define LEAST_WIDTH 10

/* A slice costs about this many columns more than it holds. */
#define SLICE_COST 2

SPG_FUNCTION void price_slices(slice_plan plan, SPG_GLOBAL spg_i32 *costs)
{
    if (spg_global_id() < plan.count)
        costs[spg_global_id()] =
            width_of(plan.slices[id_at(plan, (spg_i32)spg_global_id())]) + SLICE_COST;
}

/* The first place of a block, such that the blocks cost about the same. `costs` is scanned. */
SPG_FUNCTION spg_i32 start_of_block(SPG_GLOBAL const spg_i32 *costs, spg_i32 count, spg_i64 block)
{
    return last_at_most_i32(costs, 0, count + 1,
                            (spg_i32)(costs[count] * block / spg_group_count()));
}

/* The column of an entry from this work-item's share of the block, or PADDING; and whether
 * its load is a scattered one that a cache would speed up. */
SPG_FUNCTION spg_i32 sample_block(slice_plan plan, SPG_GLOBAL const spg_i32 *costs,
                                  SPG_GLOBAL const spg_i32 *codes, spg_i32 begin, spg_i32 end,
                                  bool *scattered)
{
    const spg_u32 noise = (spg_u32)spg_global_id() * 0x9E3779B1u;
    const spg_i64 share = (spg_i64)spg_local_id() * 1024 + (noise >> 22);
    const spg_i32 cost =
        costs[begin] + (spg_i32)((costs[end] - costs[begin]) * share / (SPG_GROUP_SIZE * 1024));
    const spg_i32 place = last_at_most_i32(costs, begin, end, cost);
    const slice here = place < end ? plan.slices[id_at(plan, place)] : no_slice();
    *scattered = false;
    if (cost - costs[place] >= width_of(here))
        return PADDING;
    const spg_i32 lane = spg_local_id() % SLICE;
    const spg_i32 col = column_at(codes, plan.pack, here, cost - costs[place], lane);
    const spg_i32 beside = column_at(codes, plan.pack, here, cost - costs[place], lane ^ 1);
    *scattered = col >= 0 && width_of(here) >= LEAST_WIDTH &&
                 (beside < 0 || SPG_MAX(col, beside) - SPG_MIN(col, beside) >= NEARBY);
    return col;
}

/* Centres a window on the median of a sample of the block's columns. `findings` gets three counts
 * for each block: the samples, those that are scattered, and those of these within reach. */
SPG_FUNCTION void survey_blocks(spg_team team, SPG_LOCAL spg_i32 *samples, slice_plan plan,
                                SPG_GLOBAL const spg_i32 *costs, SPG_GLOBAL const spg_i32 *codes,
                                spg_i32 cols, spg_i32 size, spg_i32 reach,
                                SPG_GLOBAL spg_i32 *block_starts, SPG_GLOBAL spg_i32 *windows,
                                SPG_GLOBAL spg_i32 *findings)
{
    const spg_i64 block = spg_group_id();
    const spg_i32 end = start_of_block(costs, plan.count, block + 1);
    bool scattered;
    const spg_i32 col =
        sample_block(plan, costs, codes, start_of_block(costs, plan.count, block), end, &scattered);
    samples[spg_local_id()] = col;
    spg_barrier();
    spg_i32 valid = 0;
    spg_i32 below = 0;
    for (spg_i32 i = 0; i < SPG_GROUP_SIZE; i++) {
        valid += samples[i] >= 0;
        below += samples[i] >= 0 && samples[i] < col;
    }
    const spg_i32 median = spg_group_max_i32(team, 2 * below <= valid ? max(col, 0) : 0);
    const spg_i32 window = max(0, min(median - size / 2, cols - size));
    const spg_i32 first_reached = max(0, min(median - reach / 2, cols - reach));
    const bool inside = scattered && col >= first_reached && col - first_reached < reach;
    const spg_i32 counts = spg_group_sum_i32(team, scattered << 16 | inside);
    if (spg_local_id() > 0)
        return;
    if (block == 0)
        block_starts[0] = 0;
    block_starts[block + 1] = end;
    windows[block] = window;
    findings[3 * block] = valid;
    findings[3 * block + 1] = counts >> 16;
    findings[3 * block + 2] = counts & 0xFFFF;
}

/* Visits the wide codes of the blocks that have no window: without `hot_codes` it counts each
 * column's uses, and with them it gives the hot columns their negative codes. */
SPG_FUNCTION void visit_wide_codes(slice_plan plan, SPG_GLOBAL const spg_i32 *block_starts,
                                   SPG_GLOBAL const spg_i32 *windows, spg_i32 blocks,
                                   SPG_GLOBAL spg_i32 *codes, SPG_GLOBAL spg_i32 *uses,
                                   SPG_GLOBAL const spg_i32 *hot_codes)
{
    if (spg_team_id() >= plan.count)
        return;
    const slice here = plan.slices[id_at(plan, (spg_i32)spg_team_id())];
    if (here.base != WIDE_CODES ||
        windows[last_at_most_i32(block_starts, 0, blocks, (spg_i32)spg_team_id())] >= 0)
        return;
    SPG_GLOBAL spg_i32 *code = codes + codes_start(here, plan.pack) + spg_team_lane();
    for (spg_i32 j = 0; j < columns_of_room(here, plan.pack); j++, code += SLICE)
        if (*code >= 0 && !hot_codes)
            spg_fetch_add_i32(uses + *code, 1);
        else if (*code >= 0 && hot_codes[*code] < 0)
            *code = hot_codes[*code];
}

/* Keys of 16 bits, by which the most used columns sort first. */
SPG_FUNCTION void key_columns(SPG_GLOBAL const spg_i32 *uses, spg_i32 cols,
                              SPG_GLOBAL spg_i32 *keys)
{
    if (spg_global_id() < cols)
        keys[spg_global_id()] = 0xFFFF - min(uses[spg_global_id()], 0xFFFF);
}

SPG_FUNCTION void number_hot_columns(SPG_GLOBAL const spg_i32 *hot, spg_i32 size,
                                     SPG_GLOBAL spg_i32 *hot_codes)
{
    if (spg_global_id() < size)
        hot_codes[hot[spg_global_id()]] = (spg_i32)spg_global_id() - size;
}

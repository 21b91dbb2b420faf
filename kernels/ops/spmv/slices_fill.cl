/* Filling slices with the codes of their columns, and with their values. */
#include "ops/spmv/slices.h"

/* The entries that one lane holds: `count` of them from `first`, `stride` apart. Those of a block's
 * next row lie `row_length` further on. */
typedef struct lane_entries {
    spg_i64 first;
    spg_i32 stride, count, row_length;
} lane_entries;

SPG_FUNCTION slice own_slice(slice_plan plan)
{
    return spg_team_id() < plan.count ? plan.slices[spg_team_id()] : no_slice();
}

SPG_FUNCTION lane_entries entries_of(spg_csr_in A, slice_plan plan, slice here, spg_i32 block,
                                     spg_i32 depth)
{
    const spg_i32 id = (spg_i32)spg_team_id();
    const spg_i32 lanes = lanes_of(here);
    const spg_i32 row = id < plan.count ? plan.targets[spg_global_id() & -lanes] : NO_TARGET;
    lane_entries found = {0, lanes * block, 0, 0};
    if (row == NO_TARGET)
        return found;
    const spg_i32 run = is_run(here) ? id - run_of(plan, id)[0] : 0;
    const spg_i32 skipped = run * depth * SLICE + spg_team_lane() % lanes;
    const spg_index begin = spg_row_begin(A, (spg_index)row * block);
    found.row_length = (spg_i32)(spg_row_end(A, (spg_index)row * block) - begin);
    found.first = begin + (spg_i64)skipped * block;
    found.count = min(width_of(here), (found.row_length / block - skipped + lanes - 1) / lanes);
    return found;
}

/* `numbers` gives the columns new ones. */
SPG_FUNCTION spg_i32 column_of(spg_csr_in A, SPG_GLOBAL const spg_i32 *numbers, lane_entries mine,
                               spg_i32 block, spg_i32 j)
{
    const spg_i32 col = (spg_i32)spg_col(A, mine.first + j * mine.stride);
    return numbers ? numbers[col] : block > 1 ? col / block : col;
}

/* The place of the column's page in a team's hash table, which it enters if new; PAGES if full. */
SPG_FUNCTION spg_i32 find_page(SPG_LOCAL spg_i32 *pages, spg_i32 col)
{
    const spg_i32 start = col - col % PAGE;
    for (spg_i32 i = 0, slot = col / PAGE % PAGES; i < PAGES; i++, slot = (slot + 1) % PAGES) {
        const spg_i32 held = spg_local_compare_swap_i32(pages + slot, PADDING, start);
        if (held == PADDING || held == start)
            return slot;
    }
    return PAGES;
}

SPG_FUNCTION void write_codes(spg_team team, SPG_LOCAL spg_i32 *all_pages, spg_csr_in A,
                              slice_plan plan, SPG_GLOBAL spg_i32 *records, spg_i32 block,
                              spg_i32 depth, SPG_GLOBAL const spg_i32 *numbers,
                              SPG_GLOBAL spg_i32 *codes)
{
    const spg_i32 lane = spg_team_lane();
    SPG_LOCAL spg_i32 *const pages = all_pages + spg_team_in_group() * SLICE;
    slice here = own_slice(plan);
    const lane_entries mine = entries_of(A, plan, here, block, depth);
    spg_i32 low = 2147483647;
    spg_i32 high = 0;
    for (spg_i32 j = 0; j < mine.count; j++) {
        low = min(low, column_of(A, numbers, mine, block, j));
        high = max(high, column_of(A, numbers, mine, block, j));
    }
    pages[lane] = PADDING;
    high = spg_team_max_i32(team, high);
    low = min(high, spg_team_min_i32(team, low));
    spg_team_barrier();

    const bool near = high - low < NARROW_PADDING;
    bool fits = columns_of_room(here, plan.pack) > 1;
    for (spg_i32 j = 0; j < mine.count && fits && !near; j++)
        fits = find_page(pages, column_of(A, numbers, mine, block, j)) < PAGES;
    fits = spg_team_min_i32(team, fits);
    here.base = near ? low : fits ? LISTED_PAGES : WIDE_CODES;

    SPG_GLOBAL spg_i32 *const own = codes + codes_start(here, plan.pack);
    for (spg_i32 j = 0; j < columns_of_room(here, plan.pack); j++) {
        const spg_i32 col = j < mine.count ? column_of(A, numbers, mine, block, j) : PADDING;
        if (here.base == WIDE_CODES)
            own[place_of_code(plan.pack, j, lane)] = col;
        else
            ((SPG_GLOBAL spg_u16 *)own)[place_of_code(plan.pack, j, lane)] =
                (spg_u16)(col < 0 ? NARROW_PADDING
                          : near  ? col - low
                                  : find_page(pages, col) * PAGE + col % PAGE);
    }
    spg_team_barrier();
    if (here.base == LISTED_PAGES)
        codes[page_list_start(here, plan.pack) + lane] = max(pages[lane], 0) - lane * PAGE;
    if (lane == 0 && spg_team_id() < plan.count)
        ((SPG_GLOBAL slice *)records)[spg_team_id()].base = here.base;
}

/* Each column of a slice has a line of 32 values for each element of a block. */
SPG_FUNCTION void load_slices(spg_csr_in A, SPG_GLOBAL const spg_value *from,
                              SPG_GLOBAL const spg_index *sources,
                              SPG_GLOBAL const spg_value *table, SPG_GLOBAL const spg_i32 *owners,
                              SPG_GLOBAL spg_value *values, SPG_GLOBAL spg_u8 *codes,
                              slice_plan plan, spg_i32 block, spg_i32 depth)
{
    const dictionary known = {table, owners};
    const slice here = own_slice(plan);
    const lane_entries mine = entries_of(A, plan, here, block, depth);
    const spg_i32 area = block * block;
    for (spg_i32 e = 0; e < area; e++) {
        const lane_copy lane = {mine.first + (spg_i64)(e / block) * mine.row_length + e % block,
                                mine.stride,
                                mine.count,
                                width_of(here),
                                ((spg_i64)here.start * area + e) * SLICE + spg_team_lane(),
                                area * SLICE,
                                (((spg_i64)here.pack_start * area + e) * SLICE + spg_team_lane()) *
                                    plan.pack,
                                plan.pack,
                                area * SLICE * plan.pack};
        load_lane(from, sources, known, lane, values, codes);
    }
}

/* How far through the matrix a slice lies, in 16 bits: by its rows, or for a run by its columns, so
 * that all runs over one stretch of x are done while that is in the cache. */
SPG_FUNCTION void key_slices(slice_plan plan, SPG_GLOBAL const spg_i32 *codes, spg_i32 rows,
                             spg_i32 cols, SPG_GLOBAL spg_i32 *keys)
{
    if (spg_global_id() >= plan.count)
        return;
    const slice here = plan.slices[spg_global_id()];
    keys[spg_global_id()] =
        (spg_i32)(is_run(here) ? ((spg_i64)column_at(codes, plan.pack, here, 0, 0) << 16) / cols
                               : ((spg_i64)plan.targets[spg_global_id() * SLICE] << 16) / rows);
}

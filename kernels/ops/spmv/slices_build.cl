/* Sorting rows into slices, and filling those. */
#include "ops/spmv/slices.h"

/* Short rows sort by length within windows, up and down in turn so that no slice holds both the
 * shortest and the longest. Then come the whole rows, the split ones, and those of other parts. */
SPG_FUNCTION void key_rows(spg_csr_in A, SPG_GLOBAL const spg_u16 *taken, spg_i32 longest_short,
                           spg_i32 window, spg_i32 first_long_key, SPG_GLOBAL spg_i32 *keys)
{
    const spg_i64 row = spg_global_id();
    if (row >= spg_rows(A))
        return;
    const spg_index length = spg_row_end(A, row) - spg_row_begin(A, row);
    const spg_i32 number = (spg_i32)row / window;
    if (taken && taken[row])
        keys[row] = first_long_key + 2;
    else if (length > longest_short)
        keys[row] = first_long_key + (length > RUN);
    else
        keys[row] =
            number * (longest_short + 1) + (spg_i32)(number % 2 ? length : longest_short - length);
}

SPG_FUNCTION void find_kinds(SPG_GLOBAL const spg_index *keys, spg_index count,
                             spg_index first_long_key, SPG_GLOBAL spg_index *ends)
{
    if (spg_global_id() < 3)
        ends[spg_global_id()] = lower_bound(keys, 0, count, first_long_key + spg_global_id());
}

SPG_FUNCTION void count_runs(spg_csr_in A, SPG_GLOBAL const spg_i32 *rows, spg_i32 count,
                             SPG_GLOBAL spg_i32 *runs)
{
    const spg_i64 i = spg_global_id();
    if (i < count)
        runs[i] =
            (spg_i32)(((spg_i64)spg_row_end(A, rows[i]) - spg_row_begin(A, rows[i]) + RUN - 1) /
                      RUN);
}

/* How far through the matrix a slice lies, in 16 bits: by its row, or for a run of a split row by
 * its columns, so that all runs over one stretch of x are done while that is in the cache. */
SPG_FUNCTION void key_slices(spg_csr_in A, slice_plan plan, SPG_GLOBAL spg_i32 *keys)
{
    if (spg_global_id() >= plan.count)
        return;
    const spg_i32 id = (spg_i32)spg_global_id();
    const spg_i32 whole = id - first_whole_id(plan);
    if (id >= first_split_id(plan))
        keys[id] =
            (spg_i32)(((spg_i64)spg_col(A, entries_of(A, plan, id, 0).first) << 16) / spg_cols(A));
    else
        keys[id] =
            (spg_i32)(((spg_i64)plan.rows[whole < 0 ? id * SLICE : plan.short_rows + whole] << 16) /
                      spg_rows(A));
}

SPG_FUNCTION void measure_slices(spg_team team, spg_csr_in A, slice_plan plan,
                                 SPG_GLOBAL spg_i32 *widths, SPG_GLOBAL spg_i32 *code_widths,
                                 SPG_GLOBAL spg_i32 *bases)
{
    const spg_i64 place = spg_team_id();
    lane_entries mine = {0, 1, 0};
    if (place < plan.count)
        mine = entries_of(A, plan, id_at(plan, place), spg_team_lane());
    const spg_i64 last = mine.first + (mine.count - 1) * mine.stride;
    const spg_i32 width = spg_team_max_i32(team, mine.count);
    const spg_i32 low =
        spg_team_min_i32(team, mine.count ? (spg_i32)spg_col(A, mine.first) : 2147483647);
    const spg_i32 high = spg_team_max_i32(team, mine.count ? (spg_i32)spg_col(A, last) : 0);
    if (place < plan.count && spg_team_lane() == 0) {
        const bool narrow = high - low < NARROW_PADDING;
        widths[place] = width;
        code_widths[place] = narrow ? width : 2 * width;
        bases[place] = narrow ? low : -1;
    }
}

SPG_FUNCTION void write_codes(spg_csr_in A, slice_plan plan, slice_table table,
                              SPG_GLOBAL spg_u16 *codes)
{
    const spg_i64 place = spg_team_id();
    if (place >= plan.count)
        return;
    const spg_i32 lane = spg_team_lane();
    const slice here = slice_at(table, place);
    const lane_entries mine = entries_of(A, plan, id_at(plan, place), lane);
    SPG_GLOBAL spg_u16 *const own = codes + (spg_i64)here.code_start * SLICE;
    for (spg_i32 j = 0; j < here.width; j++) {
        const spg_i32 col =
            j < mine.count ? (spg_i32)spg_col(A, mine.first + j * mine.stride) : PADDING;
        if (here.base < 0)
            ((SPG_GLOBAL spg_i32 *)own)[j * SLICE + lane] = col;
        else
            own[j * SLICE + lane] = (spg_u16)(col < 0 ? NARROW_PADDING : col - here.base);
    }
}

SPG_FUNCTION void load_slices(spg_csr_in A, SPG_GLOBAL const spg_value *from,
                              SPG_GLOBAL const spg_index *sources, slice_plan plan,
                              slice_table table, SPG_GLOBAL spg_value *values)
{
    const spg_i64 place = spg_team_id();
    if (place >= plan.count)
        return;
    const slice here = slice_at(table, place);
    const lane_entries mine = entries_of(A, plan, id_at(plan, place), spg_team_lane());
    load_lane(from, sources, mine.first, mine.stride, mine.count, here.width,
              values + (spg_i64)here.value_start * SLICE + spg_team_lane());
}

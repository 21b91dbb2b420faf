/* Dividing the rows into slices, a window of them to a group. The window is sorted from its longest
 * row down, and cut: first the runs, then slices of 32, 16, ... lanes to a row. The last slice of
 * each kind fills up with shorter rows. */
#include "ops/spmv/slices.h"

#define PLACE_BITS 10
#define LONGEST_KEYED 0xFFFF

/* The rows of this group. `order` lists all those to be sliced, if not 0, 1, ... */
typedef struct window {
    SPG_GLOBAL const spg_i32 *order;
    spg_i32 first, size, block, depth, pack;
} window;

SPG_FUNCTION window make_window(SPG_GLOBAL const spg_i32 *order, spg_i32 rows, spg_i32 block,
                                spg_i32 depth, spg_i32 pack)
{
    const spg_i32 first = (spg_i32)spg_group_id() * SPGI_SORTING_WINDOW;
    const window mine = {order, first, min(SPGI_SORTING_WINDOW, rows - first), block, depth, pack};
    return mine;
}

SPG_FUNCTION spg_i32 row_of_key(window mine, spg_i32 key)
{
    const spg_i32 place = mine.first + key % (1 << PLACE_BITS);
    return mine.order ? mine.order[place] : place;
}

SPG_FUNCTION spg_i32 length_of(spg_csr_in A, window mine, spg_i32 key)
{
    const spg_index row = (spg_index)row_of_key(mine, key) * mine.block;
    return (spg_i32)(spg_row_end(A, row) - spg_row_begin(A, row)) / mine.block;
}

SPG_FUNCTION spg_i32 keyed_length(spg_i32 key) { return LONGEST_KEYED - (key >> PLACE_BITS); }

/* Batcher's bitonic sort, in the form whose comparisons all point one way, so that any size will
 * do. */
SPG_FUNCTION void sort_keys(SPG_LOCAL spg_i32 *keys, spg_i32 size)
{
    for (spg_i32 span = 2; span < 2 * size; span *= 2)
        for (spg_i32 step = span / 2; step > 0; step /= 2) {
            spg_barrier();
            FOR_IN_GROUP (pair, 0, min(size, SPGI_SORTING_WINDOW / 2)) {
                const spg_i32 low = pair + (pair & -step);
                const spg_i32 high = low ^ (2 * step == span ? span - 1 : step);
                if (high < size && keys[low] > keys[high]) {
                    const spg_i32 moved = keys[low];
                    keys[low] = keys[high];
                    keys[high] = moved;
                }
            }
        }
    spg_barrier();
}

/* `ends[k]` becomes the end of the rows that have k or more lane bits. */
SPG_FUNCTION void cut_window(window mine, SPG_LOCAL const spg_i32 *keys, SPG_LOCAL spg_i32 *ends)
{
    spg_i32 begin = 0;
    for (spg_i32 bits = SPLIT; bits >= 0 && spg_local_id() == 0; bits--) {
        spg_i32 end = begin;
        for (spg_i32 step = SPGI_SORTING_WINDOW; step > 0; step /= 2)
            if (end + step <= mine.size &&
                (bits == 0 || 2 * keyed_length(keys[end + step - 1]) > mine.depth << bits))
                end += step;
        const spg_i32 rows = max(1, SLICE >> bits);
        begin = min(mine.size, begin + (end - begin + rows - 1) / rows * rows);
        ends[bits] = begin;
    }
    spg_barrier();
}

/* What begins at a place of the sorted window: a slice, some runs, or nothing. */
typedef struct need {
    spg_i32 slices, runs, columns, packs, lane_bits;
} need;

SPG_FUNCTION need need_at(spg_csr_in A, window mine, SPG_LOCAL const spg_i32 *keys,
                          SPG_LOCAL const spg_i32 *ends, spg_i32 place)
{
    need found = {0, 0, 0, 0, SPLIT};
    while (place >= ends[found.lane_bits])
        found.lane_bits--;
    if (found.lane_bits == SPLIT) {
        found.columns = (length_of(A, mine, keys[place]) + SLICE - 1) / SLICE;
        found.runs = (found.columns + mine.depth - 1) / mine.depth;
    } else if ((place - ends[found.lane_bits + 1]) % (SLICE >> found.lane_bits) == 0) {
        found.slices = 1;
        found.columns = (keyed_length(keys[place]) + (1 << found.lane_bits) - 1) >> found.lane_bits;
    }
    found.packs = (found.columns + mine.pack - 1) / mine.pack;
    return found;
}

SPG_FUNCTION need add_needs(need a, need b)
{
    const need sum = {a.slices + b.slices, a.runs + b.runs, a.columns + b.columns,
                      a.packs + b.packs, 0};
    return sum;
}

/* A work-item takes neighbouring places, so that one scan over the group orders them all. */
#define PLACES_EACH ((SPGI_SORTING_WINDOW + SPG_GROUP_SIZE - 1) / SPG_GROUP_SIZE)
#define FOR_MY_PLACES(place, mine) \
    for (spg_i32 place = spg_local_id() * PLACES_EACH; \
         place < min((mine).size, (spg_local_id() + 1) * PLACES_EACH); place++)

/* What the places before this work-item's need, and in `total` what all do. */
SPG_FUNCTION need scan_needs(spg_team team, spg_csr_in A, window mine,
                             SPG_LOCAL const spg_i32 *keys, SPG_LOCAL spg_i32 *ends, need *total)
{
    need own = {0, 0, 0, 0, 0};
    cut_window(mine, keys, ends);
    FOR_MY_PLACES(place, mine)
    own = add_needs(own, need_at(A, mine, keys, ends, place));
    own.slices = spg_group_scan_i32(team, own.slices, &total->slices);
    own.runs = spg_group_scan_i32(team, own.runs, &total->runs);
    own.columns = spg_group_scan_i32(team, own.columns, &total->columns);
    own.packs = spg_group_scan_i32(team, own.packs, &total->packs);
    return own;
}

/* Leaves the keys in `sorted`, and what each window needs in `needs`. */
SPG_FUNCTION void sort_windows(spg_team team, SPG_LOCAL spg_i32 *keys, SPG_LOCAL spg_i32 *ends,
                               spg_csr_in A, window mine, SPG_GLOBAL spg_i32 *sorted,
                               SPG_GLOBAL spg_i32 *needs)
{
    FOR_IN_GROUP (place, 0, mine.size)
        keys[place] = max(0, LONGEST_KEYED - length_of(A, mine, place)) << PLACE_BITS | place;
    sort_keys(keys, mine.size);
    FOR_IN_GROUP (place, 0, mine.size)
        sorted[mine.first + place] = keys[place];
    need total;
    scan_needs(team, A, mine, keys, ends, &total);
    if (spg_local_id() > 0)
        return;
    needs += SPGI_WINDOW_WORDS * spg_group_id();
    needs[SPGI_WINDOW_SLICES] = total.slices;
    needs[SPGI_WINDOW_RUNS] = total.runs;
    needs[SPGI_WINDOW_COLUMNS] = total.columns;
    needs[SPGI_WINDOW_PACKS] = total.packs;
}

/* A slice's base is for now its first row's place among the sorted keys. */
SPG_FUNCTION void describe(window mine, spg_i32 place, need before, need own,
                           SPG_GLOBAL slice *slices, SPG_GLOBAL spg_i32 *runs)
{
    for (spg_i32 i = 0; i < own.runs + own.slices; i++) {
        const slice made = {before.columns + i * mine.depth,
                            before.packs + i * (mine.depth / mine.pack), mine.first + place,
                            min(mine.depth, own.columns - i * mine.depth) | own.lane_bits << 8};
        slices[own.runs ? before.runs + i : before.slices] = made;
    }
    for (spg_i64 run = before.runs; run < before.runs + own.runs; run++) {
        runs[SPGI_RUN_WORDS * run] = before.runs;
        runs[SPGI_RUN_WORDS * run + 1] = own.runs;
    }
}

/* `starts` is the scan of the needs. All runs come before the other slices, since their rows take
 * longest to finish. The keys in `sorted` become the rows. */
SPG_FUNCTION void describe_slices(spg_team team, SPG_LOCAL spg_i32 *keys, SPG_LOCAL spg_i32 *ends,
                                  spg_csr_in A, window mine, SPG_GLOBAL spg_i32 *sorted,
                                  SPG_GLOBAL const spg_i32 *starts, spg_i32 all_runs,
                                  SPG_GLOBAL spg_i32 *records, SPG_GLOBAL spg_i32 *runs)
{
    FOR_IN_GROUP (place, 0, mine.size) {
        keys[place] = sorted[mine.first + place];
        sorted[mine.first + place] = row_of_key(mine, keys[place]);
    }
    spg_barrier();
    starts += SPGI_WINDOW_WORDS * spg_group_id();
    need before = {all_runs + starts[SPGI_WINDOW_SLICES], starts[SPGI_WINDOW_RUNS],
                   starts[SPGI_WINDOW_COLUMNS], starts[SPGI_WINDOW_PACKS], 0};
    need total;
    before = add_needs(before, scan_needs(team, A, mine, keys, ends, &total));
    FOR_MY_PLACES(place, mine)
    {
        const need own = need_at(A, mine, keys, ends, place);
        describe(mine, place, before, own, (SPG_GLOBAL slice *)records, runs);
        before = add_needs(before, own);
    }
}

/* A team to each slice, which ends with its window. */
SPG_FUNCTION void list_targets(SPG_GLOBAL const spg_i32 *records, spg_i32 count,
                               SPG_GLOBAL const spg_i32 *sorted, spg_i32 rows,
                               SPG_GLOBAL spg_i32 *targets)
{
    if (spg_team_id() >= count)
        return;
    const slice here = ((SPG_GLOBAL const slice *)records)[spg_team_id()];
    const spg_i32 place = here.base + spg_team_lane() / lanes_of(here);
    const bool present =
        place < rows && place / SPGI_SORTING_WINDOW == here.base / SPGI_SORTING_WINDOW;
    targets[spg_global_id()] =
        present && spg_team_lane() % lanes_of(here) == 0 ? sorted[place] : NO_TARGET;
}

SPG_FUNCTION void key_taken_rows(SPG_GLOBAL const spg_u16 *taken, spg_i32 rows,
                                 SPG_GLOBAL spg_i32 *keys)
{
    if (spg_global_id() < rows)
        keys[spg_global_id()] = taken[spg_global_id()] != 0;
}

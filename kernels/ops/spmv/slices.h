/* Slices: the storage of the layouts "sliced", "cached", "blocked" and "regrouped".
 *
 * A slice is 32 lanes wide. It holds 32 / 2^k rows of about one length, each dealt across 2^k
 * lanes, where k is the least that keeps a lane within `depth` entries. A row too long for 32 lanes
 * is cut into runs, a slice each. If the matrix consists of dense blocks, a row here is a row of
 * blocks and an entry is a block.
 *
 * A slice has room for a 32-bit column for each entry. If its columns lie near each other, it
 * stores 16 bits instead: counted from `base`, or as a place in one of 31 pages of x that are
 * listed after the codes. A lane's codes lie in packs, which it loads at once. */
#ifndef SPGI_SPMV_SLICES_H
#define SPGI_SPMV_SLICES_H

#include "ops/spmv/values.h"

#define PADDING (-2147483647 - 1)
#define PAGE_BITS 11
#define PAGE (1 << PAGE_BITS)
#define PAGES 31
#define NARROW_PADDING 0xFFFF

/* In place of a base. */
#define LISTED_PAGES (-1)
#define WIDE_CODES (-2)

/* Where a lane's sum goes, if not to a row. Only the first lane of a row has the row. */
#define NO_TARGET (-1)

typedef struct __attribute__((aligned(16))) slice {
    spg_i32 start;      /* the columns of all the slices before it in storage */
    spg_i32 pack_start; /* and their packs */
    spg_i32 base;
    spg_i32 shape; /* the width, and from bit 8 on k, or SPLIT for a run */
} slice;

#define MOST_LANE_BITS 5
#define SPLIT (MOST_LANE_BITS + 1)

SPG_FUNCTION spg_i32 width_of(slice here) { return here.shape & 255; }
SPG_FUNCTION spg_i32 lanes_of(slice here) { return 1 << min(here.shape >> 8, MOST_LANE_BITS); }
SPG_FUNCTION bool is_run(slice here) { return here.shape >= SPLIT << 8; }

/* `targets` has 32 for each slice. A run's record is the first and the count of its
 * row's runs. `ids` lists the slices in the order that they are worked on, unless it is null. */
typedef struct slice_plan {
    SPG_GLOBAL const slice *slices;
    SPG_GLOBAL const spg_i32 *targets;
    SPG_GLOBAL const spg_i32 *runs;
    SPG_GLOBAL const spg_i32 *ids;
    spg_i32 count, pack;
} slice_plan;

SPG_FUNCTION slice_plan make_slice_plan(SPG_GLOBAL const spg_i32 *records,
                                        SPG_GLOBAL const spg_i32 *targets,
                                        SPG_GLOBAL const spg_i32 *runs,
                                        SPG_GLOBAL const spg_i32 *ids, spg_i32 count, spg_i32 pack)
{
    const slice_plan plan = {(SPG_GLOBAL const slice *)records, targets, runs, ids, count, pack};
    return plan;
}

SPG_FUNCTION spg_i32 id_at(slice_plan plan, spg_i32 place)
{
    return plan.ids ? plan.ids[place] : place;
}

/* For a team that only keeps the others company. */
SPG_FUNCTION slice no_slice(void)
{
    const slice none = {0, 0, 0, 0};
    return none;
}

/* Runs are the first slices. */
SPG_FUNCTION SPG_GLOBAL const spg_i32 *run_of(slice_plan plan, spg_i32 id)
{
    return plan.runs + SPGI_RUN_WORDS * (spg_i64)id;
}

/* In words. */
SPG_FUNCTION spg_i64 codes_start(slice here, spg_i32 pack)
{
    return (spg_i64)here.pack_start * (pack * SLICE);
}

SPG_FUNCTION spg_i32 columns_of_room(slice here, spg_i32 pack)
{
    return (width_of(here) + pack - 1) & -pack;
}

/* The last column of the room. For each page it holds the start, less the page's first code. */
SPG_FUNCTION spg_i64 page_list_start(slice here, spg_i32 pack)
{
    return codes_start(here, pack) + (columns_of_room(here, pack) - 1) * SLICE;
}

/* Among the slice's codes. */
SPG_FUNCTION spg_i32 place_of_code(spg_i32 pack, spg_i32 j, spg_i32 lane)
{
    return (j & -pack) * SLICE + lane * pack + (j & (pack - 1));
}

/* The column of a lane's j-th entry, or PADDING. */
SPG_FUNCTION spg_i32 column_at(SPG_GLOBAL const spg_i32 *codes, spg_i32 pack, slice here, spg_i32 j,
                               spg_i32 lane)
{
    SPG_GLOBAL const spg_i32 *const own = codes + codes_start(here, pack);
    if (here.base == WIDE_CODES)
        return own[place_of_code(pack, j, lane)];
    const spg_i32 code = ((SPG_GLOBAL const spg_u16 *)own)[place_of_code(pack, j, lane)];
    if (code == NARROW_PADDING)
        return PADDING;
    return code + (here.base >= 0 ? here.base : codes[page_list_start(here, pack) + code / PAGE]);
}

#endif

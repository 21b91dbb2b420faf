/* A team's walk over the products of one row of A with B.
 *
 * The team takes as many entries of A as it has lanes, and lays their rows of B end to end. Lanes
 * then take products in turn and look up whose they are, so short and long rows cost the same.
 *
 * Loops run as long as the team's own row needs. That is safe because a team whose calls hold
 * barriers is its whole group, and teams that share a warp keep in step through any_team. */
#ifndef SPGI_KERNELS_SPGEMM_WALK_H
#define SPGI_KERNELS_SPGEMM_WALK_H

#include "common.h"

#define WIDTH SPG_TEAM_WIDTH

/* Loads that each lane has in flight. */
#define BATCH (SPG_SHUFFLE_WIDTH > 1 && WIDTH > 1 ? 4 : 1)

SPG_FUNCTION bool any_team(bool condition)
{
#if WIDTH > 1 && WIDTH < SPG_SHUFFLE_WIDTH
    return spg_any_lane_(condition);
#else
    return condition;
#endif
}

typedef struct chunk {
    SPG_LOCAL spg_index *offsets; /* the products before each entry, and all of them */
    SPG_LOCAL spg_index *shifts;  /* from the number of a product to its entry of B */
} chunk;

/* `memory` has 2·WIDTH + 1 elements for each team. */
SPG_FUNCTION chunk chunk_in(SPG_LOCAL spg_index *memory)
{
    SPG_LOCAL spg_index *const mine = memory + spg_team_in_group() * (2 * WIDTH + 1);
    const chunk made = {mine, mine + WIDTH + 1};
    return made;
}

typedef struct range {
    spg_index begin, end;
} range;

SPG_FUNCTION range entries_of(spg_csr_in A, spg_index row, bool present)
{
    const range found = {present ? spg_row_begin(A, row) : 0, present ? spg_row_end(A, row) : 0};
    return found;
}

/* The entries of B that the lane's entry meets, `done` entries into a row of A. */
SPG_FUNCTION range partners(spg_csr_in A, spg_csr_in B, range row, spg_index done)
{
    const bool present = done + spg_team_lane() < row.end - row.begin;
    return entries_of(B, present ? spg_col(A, row.begin + done + spg_team_lane()) : 0, present);
}

/* Those with columns from `low` to `high`. The searches go in step, so that their loads overlap. */
SPG_FUNCTION range clipped(spg_csr_in B, range entries, spg_index low, spg_index high)
{
    range kept = {entries.begin, entries.begin};
    for (spg_index left = entries.end - entries.begin; left > 0; left /= 2) {
        const spg_index step = left - left / 2;
        kept.begin += spg_col(B, kept.begin + step - 1) < low ? step : 0;
        kept.end += spg_col(B, kept.end + step - 1) <= high ? step : 0;
    }
    return kept;
}

/* Returns the number of products. */
SPG_FUNCTION spg_index lay_out(spg_team team, chunk laid, range mine)
{
    spg_index total;
    const spg_index before = spg_team_scan_index(team, mine.end - mine.begin, &total);
    spg_team_barrier();
    laid.offsets[spg_team_lane()] = before;
    laid.shifts[spg_team_lane()] = mine.begin - before;
    if (spg_team_lane() == 0)
        laid.offsets[WIDTH] = total;
    spg_team_barrier();
    return total;
}

SPG_FUNCTION spg_i32 owner_of(chunk laid, spg_index product)
{
    spg_i32 owner = 0;
    SPG_UNROLL
    for (spg_i32 step = WIDTH / 2; step > 0; step /= 2)
        owner += laid.offsets[owner + step] <= product ? step : 0;
    return owner;
}

#endif

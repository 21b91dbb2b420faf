/* Triangular solves; see trsv.c. `known` holds the solution by slot, one column after another. */
#include "common.h"
#include "factor/mailbox.h"
#include "factor/trsv_shared.h"

SPG_FUNCTION void load_triangle(SPG_GLOBAL const spg_value *given,
                                SPG_GLOBAL const spg_index *sources, spg_i64 count,
                                SPG_GLOBAL spg_value *values,
                                SPG_GLOBAL const spg_index *pivot_sources, spg_i64 pivot_count,
                                SPG_GLOBAL spg_value *inverse_pivots)
{
    const spg_i64 i = spg_global_id();
    if (i < count)
        values[i] = given[sources[i]];
    if (i < pivot_count)
        inverse_pivots[i] = spg_div(spg_one(), given[pivot_sources[i]]);
}

#define TRSV_PARAMETERS \
    SPG_GLOBAL const spg_index *task_starts, SPG_GLOBAL const spg_index *starts, \
        SPG_GLOBAL const spg_index *cols, SPG_GLOBAL const spg_value *values, \
        SPG_GLOBAL const spg_value *inverse_pivots, SPG_GLOBAL const spg_index *reads, \
        SPG_GLOBAL const spg_index *writes, spg_i32 conjugate, spg_dense_in B, spg_dense_inout X, \
        SPG_GLOBAL spg_value *known

/* A work-item's part of a task: every `lanes`-th entry of one row, or nothing. */
typedef struct row_share {
    spg_index slot, next, end;
    spg_i32 lanes;
    bool leads; /* it finishes the row */
    spg_value rhs, inverse_pivot;
} row_share;

/* The conjugate system is solved by conjugating B and X, which spares doing so to each entry. */
SPG_FUNCTION row_share share_of(spg_index first, spg_i32 rows, spg_i64 column,
                                SPG_GLOBAL const spg_index *starts,
                                SPG_GLOBAL const spg_value *inverse_pivots,
                                SPG_GLOBAL const spg_index *reads, spg_i32 conjugate,
                                spg_dense_in B)
{
    const spg_i32 shift =
        SPG_TEAM_WIDTH == 1 ? 0 : spg_leading_zeros((spg_u32)max(rows - 1, 0)) - 27;
    const spg_i32 lane = spg_team_lane() & ((1 << shift) - 1);
    const bool busy = spg_team_lane() >> shift < rows;
    row_share share;
    share.slot = first + (spg_team_lane() >> shift);
    share.lanes = 1 << shift;
    share.next = busy ? starts[share.slot] + lane : 0;
    share.end = busy ? starts[share.slot + 1] : 0;
    share.leads = busy && lane == 0;
    share.rhs = spg_zero();
    share.inverse_pivot = spg_one();
    if (share.leads)
        share.rhs = conjugate_if(conjugate, SPG_AT2(B, reads[share.slot], column));
    if (share.leads && inverse_pivots)
        share.inverse_pivot = inverse_pivots[share.slot];
    return share;
}

/* The sum over the lanes of a row, for the one that leads. */
SPG_FUNCTION spg_value sum_lanes(SPG_LOCAL spg_value *sums, spg_value sum, row_share share)
{
#if SPG_TEAM_WIDTH > SPG_SHUFFLE_WIDTH
    sums[spg_local_id()] = sum;
    spg_barrier();
    for (spg_i32 lane = 1; share.leads && lane < share.lanes; lane++)
        sum = spg_add(sum, sums[spg_local_id() + lane]);
    spg_barrier();
#elif SPG_TEAM_WIDTH > 1
    for (spg_i32 step = share.lanes / 2; step > 0; step /= 2)
        sum = spg_add(sum, spg_shuffle_value_(sum, spg_local_id() ^ step));
#endif
    return sum;
}

/* `groups` groups share the tasks of each level, for each column. */
SPG_FUNCTION void solve_levels(SPG_LOCAL spg_value *sums, SPG_GLOBAL const spg_index *level_starts,
                               spg_index first_level, spg_index end_level, spg_i32 groups,
                               TRSV_PARAMETERS)
{
    const spg_i64 column = (spg_i32)spg_group_id() / groups;
    const spg_i64 my_first = (spg_group_id() - column * groups) * SPG_TEAMS_PER_GROUP;
    known += column * spg_rows(X);
    for (spg_index level = first_level; level < end_level; level++) {
        const spg_index end = level_starts[level + 1];
        for (spg_i64 base = level_starts[level] + my_first; base < end;
             base += groups * SPG_TEAMS_PER_GROUP) {
            const spg_i64 task = base + spg_team_in_group();
            const spg_index first = task < end ? task_starts[task] : 0;
            const spg_i32 rows = task < end ? (spg_i32)(task_starts[task + 1] - first) : 0;
            /* A team of one takes the rows in turn. */
            for (spg_i32 turn = 0; turn < (SPG_TEAM_WIDTH == 1 ? rows : 1); turn++) {
                const row_share share = share_of(first + turn, rows, column, starts, inverse_pivots,
                                                 reads, conjugate, B);
                spg_value sum = spg_zero();
                for (spg_index k = share.next; k < share.end; k += share.lanes)
                    sum = spg_mul_add(values[k], known[cols[k]], sum);
                sum = sum_lanes(sums, sum, share);
                if (share.leads) {
                    const spg_value x = spg_mul(spg_sub(share.rhs, sum), share.inverse_pivot);
                    known[share.slot] = x;
                    SPG_AT2(X, writes[share.slot], column) = conjugate_if(conjugate, x);
                }
            }
        }
        spg_barrier();
    }
}

#if SPG_HAS_PTX

SPG_FUNCTION spg_value sum_when_known(row_share share, SPG_GLOBAL const spg_index *cols,
                                      SPG_GLOBAL const spg_value *values,
                                      SPG_GLOBAL const spg_value *known)
{
    spg_value sum = spg_zero();
    for (spg_index k = share.next; k < share.end; k += ENTRIES_PER_LANE * share.lanes) {
        spg_index slots[ENTRIES_PER_LANE];
        spg_value entries[ENTRIES_PER_LANE];
        spg_value xs[ENTRIES_PER_LANE];
        bool missing[ENTRIES_PER_LANE];
        SPG_UNROLL
        for (spg_i32 i = 0; i < ENTRIES_PER_LANE; i++) {
            const spg_index at = k + i * share.lanes;
            missing[i] = at < share.end;
            slots[i] = missing[i] ? cols[at] : 0;
            entries[i] = missing[i] ? values[at] : spg_zero();
            xs[i] = spg_zero();
        }
        for (bool waiting = true; waiting;) {
            SPG_UNROLL
            for (spg_i32 i = 0; i < ENTRIES_PER_LANE; i++)
                if (missing[i])
                    xs[i] = poll(known + slots[i]);
            waiting = false;
            SPG_UNROLL
            for (spg_i32 i = 0; i < ENTRIES_PER_LANE; i++)
                waiting |= missing[i] = is_blank(xs[i]);
        }
        SPG_UNROLL
        for (spg_i32 i = 0; i < ENTRIES_PER_LANE; i++)
            sum = spg_mul_add(entries[i], xs[i], sum);
    }
    return sum;
}

/* Groups draw tasks in order, so whatever a row waits for belongs to a group that is running. The
 * ticket starts at −1. */
SPG_FUNCTION void solve_sync_free(SPG_LOCAL spg_i64 *drawn, SPG_GLOBAL spg_i64 *ticket,
                                  spg_index tasks, TRSV_PARAMETERS)
{
    for (spg_i32 side = 0;; side ^= 1) {
        if (spg_local_id() == 0)
            drawn[side] = spg_fetch_add_i64(ticket, 1) + 1;
        spg_barrier();
        const spg_i64 turn = spg_cols(X) == 1 ? drawn[side] : drawn[side] / spg_cols(X);
        const spg_i64 column = drawn[side] - turn * spg_cols(X);
        const spg_i64 task = turn * SPG_TEAMS_PER_GROUP + spg_team_in_group();
        if (turn * SPG_TEAMS_PER_GROUP >= tasks)
            return;
        const spg_index first = task < tasks ? task_starts[task] : 0;
        const spg_i32 rows = task < tasks ? (spg_i32)(task_starts[task + 1] - first) : 0;
        const row_share share =
            share_of(first, rows, column, starts, inverse_pivots, reads, conjugate, B);
        const spg_index row = share.leads ? stream_index(writes + share.slot) : 0;
        SPG_GLOBAL spg_value *const mine = known + column * spg_rows(X);
        const spg_value sum = sum_lanes(0, sum_when_known(share, cols, values, mine), share);
        if (share.leads) {
            const spg_value x = spg_mul(spg_sub(share.rhs, sum), share.inverse_pivot);
            post(mine + share.slot, x);
            SPG_AT2(X, row, column) = conjugate_if(conjugate, x);
        }
    }
}

#endif

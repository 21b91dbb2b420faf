/* Finishing a row that several groups share, within one launch. Each leaves the sum of its piece
 * and takes a ticket; the last adds all the pieces in their order, so the result is the same
 * whoever that is. Nobody waits. */
#ifndef SPGI_SPMV_PIECES_H
#define SPGI_SPMV_PIECES_H

#include "common.h"

/* Piece i of `count` lies at first + i·stride, or at `last` if that is less. The counter is 0
 * between launches. */
typedef struct split_row {
    spg_i64 first, last;
    spg_i32 stride, count;
    SPG_GLOBAL spg_i32 *counter;
} split_row;

#if SPG_HAS_PTX

SPG_FUNCTION spg_i32 publish_piece(SPG_GLOBAL spg_value *piece, spg_value sum,
                                   SPG_GLOBAL spg_i32 *counter)
{
    spg_i32 ticket;
    *piece = sum;
#if SPG_PTX_SCOPES_
    SPG_ASM_("atom.release.gpu.global.add.s32 %0, [%1], 1;"
             : "=r"(ticket)
             : "l"(counter)
             : "memory");
#else
    __threadfence();
    ticket = spg_fetch_add_i32(counter, 1);
#endif
    return ticket;
}

SPG_FUNCTION void acquire_pieces(void)
{
#if SPG_PTX_SCOPES_
    SPG_ASM_("fence.acq_rel.gpu;" : : : "memory");
#else
    __threadfence();
#endif
}

SPG_FUNCTION spg_value read_piece(SPG_GLOBAL spg_value *piece) { return spg_atomic_load(piece); }

#else

/* OpenCL 1.2 has no fence between groups. But an atomic whose result has come back has happened,
 * so the pieces pass through atomics alone. */
SPG_FUNCTION spg_i32 publish_piece(SPG_GLOBAL spg_value *piece, spg_value sum,
                                   SPG_GLOBAL spg_i32 *counter)
{
    const value_words bits = {sum};
    for (spg_i32 i = 0; i < VALUE_WORDS; i++) {
        SPG_RETRY_(spg_i32, spg_compare_swap_i32, (SPG_GLOBAL spg_i32 *)piece + i, bits.words[i]);
    }
    return spg_fetch_add_i32(counter, 1);
}

SPG_FUNCTION void acquire_pieces(void) {}

SPG_FUNCTION spg_value read_piece(SPG_GLOBAL spg_value *piece)
{
    value_words bits;
    for (spg_i32 i = 0; i < VALUE_WORDS; i++)
        bits.words[i] = spg_fetch_add_i32((SPG_GLOBAL spg_i32 *)piece + i, 0);
    return bits.value;
}

#endif

/* A team whose sums hold no barrier can add the pieces together, whatever the other teams do. */
#define JOINING_LANES (SPG_TEAM_WIDTH <= SPG_SHUFFLE_WIDTH ? SPG_TEAM_WIDTH : 1)

SPG_FUNCTION spg_value add_pieces(spg_team team, SPG_GLOBAL spg_value *pieces, split_row row)
{
    spg_value sum = spg_zero();
    acquire_pieces();
#pragma unroll 1
    for (spg_i32 i = spg_team_lane(); i < row.count; i += 4 * JOINING_LANES) {
        spg_value loaded[4];
        SPG_UNROLL
        for (spg_i32 u = 0; u < 4; u++) {
            const spg_i64 number = i + u * JOINING_LANES;
            loaded[u] = number < row.count
                            ? read_piece(pieces + min(row.first + number * row.stride, row.last))
                            : spg_zero();
        }
        sum = spg_add(sum, spg_add(spg_add(loaded[0], loaded[1]), spg_add(loaded[2], loaded[3])));
    }
#if JOINING_LANES > 1
    sum = spg_team_sum(team, sum);
#endif
    return sum;
}

/* A whole team calls this, with the sum of the piece at `own` in its first lane. True in the one
 * work-item that finishes the row, for which `sum` becomes the row's. */
SPG_FUNCTION bool join_pieces(spg_team team, SPG_GLOBAL spg_value *pieces, split_row row,
                              spg_i64 own, spg_value *sum)
{
    const bool leads = spg_team_lane() == 0;
    spg_i32 ticket = leads ? publish_piece(pieces + own, *sum, row.counter) : -1;
#if JOINING_LANES > 1
    ticket = spg_team_broadcast_i32(team, ticket, 0);
#endif
    if (ticket != row.count - 1)
        return false;
    *sum = add_pieces(team, pieces, row);
    if (leads)
        spg_fetch_min_i32(row.counter, 0);
    return leads;
}

#endif

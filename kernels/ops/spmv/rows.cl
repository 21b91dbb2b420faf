/* The layout "rows": CSR with a team to each row, and a whole group to each of the few long ones.
 * It takes one launch, and no load waits for more than two others. */
#include "common.h"

/* `found` is the count of long rows, then the longest length up to `cap`. */
SPG_FUNCTION void list_long_rows(spg_csr_in A, spg_index longest_short, spg_index cap,
                                 SPG_GLOBAL spg_i32 *long_rows, SPG_GLOBAL spg_i32 *found)
{
    const spg_i64 row = spg_global_id();
    const spg_index length = row < spg_rows(A) ? spg_row_end(A, row) - spg_row_begin(A, row) : 0;
    if (length > longest_short) {
        long_rows[spg_fetch_add_i32(found, 1)] = (spg_i32)row;
        spg_fetch_max_i32(found + 1, (spg_i32)min(length, cap));
    }
}

#ifdef CONJUGATE

#define CHUNK 4

SPG_FUNCTION spg_value sum_strided(spg_csr_in A, spg_i64 k, spg_i64 end, spg_i32 stride,
                                   spg_vector_in x)
{
    spg_value sum = spg_zero();
    for (; k < end; k += CHUNK * stride) {
        spg_index cols[CHUNK];
        spg_value entries[CHUNK];
        SPG_UNROLL
        for (spg_i32 u = 0; u < CHUNK; u++) {
            cols[u] = k + u * stride < end ? spg_col(A, k + u * stride) : -1;
            entries[u] = k + u * stride < end ? spg_entry(A, k + u * stride) : spg_zero();
        }
        SPG_UNROLL
        for (spg_i32 u = 0; u < CHUNK; u++)
            sum = spg_mul_add(conjugate_if(CONJUGATE, entries[u]),
                              cols[u] >= 0 ? SPG_AT(x, cols[u]) : spg_zero(), sum);
    }
    return sum;
}

/* The first groups take the long rows, so that those start early. */
SPG_FUNCTION void multiply_rows(spg_team team, spg_csr_in A, SPG_GLOBAL const spg_i32 *long_rows,
                                spg_i32 long_count, spg_value alpha, spg_vector_in x,
                                spg_value beta, spg_vector_inout y)
{
    const bool is_long = spg_group_id() < long_count;
    const spg_i64 row = is_long ? long_rows[spg_group_id()]
                                : spg_team_id() - (spg_i64)long_count * SPG_TEAMS_PER_GROUP;
    const spg_i64 begin = row < spg_rows(A) ? spg_row_begin(A, row) : 0;
    const spg_i64 end = row < spg_rows(A) ? spg_row_end(A, row) : 0;
    const bool mine = row < spg_rows(A) && (is_long || end - begin <= LONGEST_SHORT);
    const spg_i32 lane = is_long ? spg_local_id() : spg_team_lane();
    spg_value sum =
        sum_strided(A, begin + lane, mine ? end : 0, is_long ? SPG_GROUP_SIZE : SPG_TEAM_WIDTH, x);
    sum = spg_team_sum(team, sum);
    /* Without shuffles the sum holds barriers, which are safest outside any branch. */
    if (is_long || SPG_SHUFFLE_WIDTH == 1) {
        const spg_value total = spg_group_sum(team, spg_team_lane() == 0 ? sum : spg_zero());
        sum = is_long ? total : sum;
    }
    if (mine && lane == 0)
        store_result(&SPG_AT(y, row), alpha, sum, beta);
}

#endif

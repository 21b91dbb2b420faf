/* Playing a tape: a factorisation or a substitution that the host has written out operation by
 * operation, in steps whose operations are independent. Part of <sparsegpu/batch.h>. */
#ifndef SPARSEGPU_BATCH_TAPE_H
#define SPARSEGPU_BATCH_TAPE_H

/* The arrays m and y of the operations. m is in one of two memories; the flags are constants. */
typedef struct spg_arrays_ {
    spg_values_in_ spg_values_;
    spg_work_in_ spg_factor_;
    spg_work_inout_ spg_y_;
    bool spg_is_factor_, spg_divides_;
} spg_arrays_;

SPG_FUNCTION void spg_operate_(spg_arrays_ on, spg_u64 operation)
{
    const spg_u32 mask = (1u << SPG_PLACE_BITS_) - 1;
    const spg_u32 t = (spg_u32)operation & mask;
    const spg_u32 a = (spg_u32)(operation >> SPG_PLACE_BITS_) & mask;
    const spg_u32 b = (spg_u32)(operation >> 2 * SPG_PLACE_BITS_) & mask;
    const spg_value m = on.spg_is_factor_ ? on.spg_factor_[a] : on.spg_values_[a];
    spg_value y = on.spg_y_[t];
    if ((spg_i32)(operation >> 32) >= 0)
        y = spg_mul_add(spg_neg(m), on.spg_y_[b], y);
    else if (on.spg_divides_)
        y = spg_div(y, m);
    on.spg_y_[t] = y;
}

#if SPG_GROUP_SIZE == 1

SPG_FUNCTION void spg_play_(spg_batch_in S, spg_i32 tape, spg_arrays_ on)
{
    const spg_i32 end = S.spg_steps_[S.spg_steps_[tape + 1]];
    for (spg_i32 p = S.spg_steps_[S.spg_steps_[tape]]; p < end; p++)
        spg_operate_(on, S.spg_operations_[p]);
}

#else

#define SPG_IN_FLIGHT_ 4
#define SPG_FOR_IN_FLIGHT_(j) \
    SPG_UNROLL \
    for (spg_i32 j = 0; j < SPG_IN_FLIGHT_; j++)

/* A work-item's share of a long step. It waits for memory once for several operations. */
SPG_FUNCTION void spg_play_rest_(spg_batch_in S, spg_arrays_ on, spg_i32 p, spg_i32 end)
{
    for (; p < end; p += SPG_IN_FLIGHT_ * SPG_GROUP_SIZE) {
        spg_u64 operations[SPG_IN_FLIGHT_];
        SPG_FOR_IN_FLIGHT_ (j)
            operations[j] =
                p + j * SPG_GROUP_SIZE < end ? S.spg_operations_[p + j * SPG_GROUP_SIZE] : 0;
        SPG_FOR_IN_FLIGHT_ (j)
            if (p + j * SPG_GROUP_SIZE < end)
                spg_operate_(on, operations[j]);
    }
}

/* Most steps are short, and would each wait for memory. So a work-item loads its first operation a
 * step ahead, and the step's end two. */
SPG_FUNCTION void spg_play_(spg_batch_in S, spg_i32 tape, spg_arrays_ on)
{
    const spg_i32 first = S.spg_steps_[tape], last = S.spg_steps_[tape + 1];
    spg_i32 mine = S.spg_steps_[first] + spg_local_id();
    spg_i32 end = S.spg_steps_[first + 1], next_end = S.spg_steps_[first + 2];
    spg_u64 ahead = mine < end ? S.spg_operations_[mine] : 0;
    spg_barrier();
    for (spg_i32 step = first; step < last; step++) {
        const spg_u64 operation = ahead;
        const spg_i32 next = end + spg_local_id();
        if (next < next_end)
            ahead = S.spg_operations_[next];
        if (mine < end) {
            spg_operate_(on, operation);
            spg_play_rest_(S, on, mine + SPG_GROUP_SIZE, end);
        }
        mine = next;
        end = next_end;
        next_end = S.spg_steps_[step + 3];
        spg_barrier();
    }
}

#endif

#endif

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

typedef struct spg_operation_ {
    spg_u64 spg_words_[SPG_WORDS_];
} spg_operation_;

SPG_FUNCTION spg_u32 spg_place_(spg_operation_ operation, spg_i32 i)
{
    return (spg_u32)(operation.spg_words_[i / 3] >> i % 3 * SPG_PLACE_BITS_) &
           ((1u << SPG_PLACE_BITS_) - 1);
}

SPG_FUNCTION bool spg_top_bit_(spg_operation_ operation, spg_i32 word)
{
    return (spg_i32)(operation.spg_words_[word] >> 32) < 0;
}

SPG_FUNCTION spg_value spg_m_of_(spg_arrays_ on, spg_operation_ operation, spg_i32 pair)
{
    const spg_u32 a = spg_place_(operation, 1 + 2 * pair);
    return on.spg_is_factor_ ? on.spg_factor_[a] : on.spg_values_[a];
}

/* Even the pairs that do not count are loaded, so that all wait for memory at once. */
SPG_FUNCTION spg_value spg_run_chain_(spg_arrays_ on, spg_operation_ operation, spg_value y)
{
    SPG_UNROLL
    for (spg_i32 pair = 0; pair < SPG_CHAIN_; pair++) {
        const spg_value updated = spg_mul_add(spg_neg(spg_m_of_(on, operation, pair)),
                                              on.spg_y_[spg_place_(operation, 2 + 2 * pair)], y);
        y = pair < 2 || spg_top_bit_(operation, pair - 1) ? updated : y;
    }
    return y;
}

SPG_FUNCTION void spg_operate_(spg_batch_in S, spg_arrays_ on, spg_operation_ operation,
                               bool is_chain)
{
    const spg_value m = spg_m_of_(on, operation, 0);
    spg_value y = on.spg_y_[spg_place_(operation, 0)];
    if (S.spg_words_ > 1 && is_chain)
        y = spg_run_chain_(on, operation, y);
    else if (!spg_top_bit_(operation, 0))
        y = spg_mul_add(spg_neg(m), on.spg_y_[spg_place_(operation, 2)], y);
    else if (on.spg_divides_)
        y = spg_div(y, m);
    on.spg_y_[spg_place_(operation, 0)] = y;
}

/* Loads what there is of operation p, in a step whose chains and whose operations end there. */
SPG_FUNCTION void spg_load_operation_(spg_batch_in S, spg_i32 p, spg_i32 chains_end, spg_i32 end,
                                      spg_operation_ *operation)
{
    const spg_u32 first = (spg_u32)SPG_FIRST_WORD_(p, S.spg_words_);
    SPG_UNROLL
    for (spg_i32 word = 0; word < SPG_WORDS_; word++)
        if (word < S.spg_words_ && p < (word == 0 ? end : chains_end))
            operation->spg_words_[word] = S.spg_operations_[(spg_i64)first + word * SPG_BLOCK_];
}

#if SPG_GROUP_SIZE == 1

SPG_FUNCTION void spg_play_(spg_batch_in S, spg_i32 tape, spg_arrays_ on)
{
    const spg_list_ last = S.spg_steps_ + 2 * S.spg_steps_[tape + 1];
    spg_operation_ operation = {{0}};
    for (spg_list_ step = S.spg_steps_ + 2 * S.spg_steps_[tape]; step < last; step += 2)
        for (spg_i32 p = step[0], chains_end = step[1], end = step[2]; p < end; p++) {
            spg_load_operation_(S, p, chains_end, end, &operation);
            spg_operate_(S, on, operation, p < chains_end);
        }
}

#else

#define SPG_IN_FLIGHT_ 2
#define SPG_FOR_IN_FLIGHT_(j) \
    SPG_UNROLL \
    for (spg_i32 j = 0; j < SPG_IN_FLIGHT_; j++)

/* A work-item's share of a long step. It waits for memory once for several operations. */
SPG_FUNCTION void spg_play_rest_(spg_batch_in S, spg_arrays_ on, spg_i32 p, spg_i32 chains_end,
                                 spg_i32 end)
{
    for (; p < end; p += SPG_IN_FLIGHT_ * SPG_GROUP_SIZE) {
        spg_operation_ operations[SPG_IN_FLIGHT_] = {{{0}}};
        SPG_FOR_IN_FLIGHT_ (j)
            spg_load_operation_(S, p + j * SPG_GROUP_SIZE, chains_end, end, &operations[j]);
        SPG_FOR_IN_FLIGHT_ (j)
            if (p + j * SPG_GROUP_SIZE < end)
                spg_operate_(S, on, operations[j], p + j * SPG_GROUP_SIZE < chains_end);
    }
}

/* Most steps are short, and would each wait for memory. So a work-item loads its first operation a
 * step ahead, and the step's ends two. */
SPG_FUNCTION void spg_play_(spg_batch_in S, spg_i32 tape, spg_arrays_ on)
{
    const spg_i32 count = S.spg_steps_[tape + 1] - S.spg_steps_[tape];
    spg_list_ step = S.spg_steps_ + 2 * S.spg_steps_[tape];
    spg_i32 mine = step[0] + spg_local_id(), chains_end = step[1], end = step[2];
    spg_i32 next_chains_end = step[3], next_end = step[4];
    spg_operation_ ahead = {{0}};
    spg_load_operation_(S, mine, chains_end, end, &ahead);
    spg_barrier();
    for (spg_i32 left = count; left > 0; left--, step += 2) {
        const spg_operation_ operation = ahead;
        const spg_i32 next = end + spg_local_id();
        spg_load_operation_(S, next, next_chains_end, next_end, &ahead);
        if (mine < end) {
            spg_operate_(S, on, operation, mine < chains_end);
            spg_play_rest_(S, on, mine + SPG_GROUP_SIZE, chains_end, end);
        }
        mine = next;
        chains_end = next_chains_end;
        end = next_end;
        next_chains_end = step[5];
        next_end = step[6];
        spg_barrier();
    }
}

#endif

#endif

/* Playing a tape: a factorisation or a substitution that the host has written out operation by
 * operation, in steps whose operations are independent. Part of <sparsegpu/batch.h>. */
#ifndef SPARSEGPU_BATCH_TAPE_H
#define SPARSEGPU_BATCH_TAPE_H

/* The arrays m and y of the operations. m is in one of two memories; the flags are constants. */
typedef struct spg_operands_ {
    spg_values_in_ spg_values_;
    spg_work_in_ spg_factor_;
    spg_work_inout_ spg_y_;
    bool spg_is_factor_, spg_divides_;
} spg_operands_;

SPG_FUNCTION void spg_operate_(spg_operands_ on, spg_u64 operation)
{
    const spg_u32 mask = (1u << SPG_PLACE_BITS_) - 1;
    const spg_u32 t = (spg_u32)operation & mask;
    const spg_u32 a = (spg_u32)(operation >> SPG_PLACE_BITS_) & mask;
    const spg_u32 b = (spg_u32)(operation >> 2 * SPG_PLACE_BITS_) & mask;
    const spg_value m = on.spg_is_factor_ ? on.spg_factor_[a] : on.spg_values_[a];
    if ((spg_i64)operation >= 0)
        on.spg_y_[t] = spg_mul_add(spg_neg(m), on.spg_y_[b], on.spg_y_[t]);
    else if (on.spg_divides_)
        on.spg_y_[t] = spg_div(on.spg_y_[t], m);
}

#if SPG_GROUP_SIZE == 1

SPG_FUNCTION void spg_play_(spg_batch_in S, spg_i32 tape, spg_operands_ on)
{
    const spg_i32 end = S.spg_steps_[S.spg_steps_[tape + 1]];
    for (spg_i32 p = S.spg_steps_[S.spg_steps_[tape]]; p < end; p++)
        spg_operate_(on, S.spg_operations_[p]);
}

#else

/* Most steps are short, and would each wait for their operations to come from memory. So the group
 * holds a window of the tape in registers, whatever the steps, and loads the next one meanwhile. */
#ifndef SPG_WINDOW_DEPTH_
#define SPG_WINDOW_DEPTH_ 2
#endif
#define SPG_WINDOW_ (SPG_WINDOW_DEPTH_ * SPG_GROUP_SIZE)
#define SPG_FOR_WINDOW_(j) \
    SPG_UNROLL \
    for (spg_i32 j = 0; j < SPG_WINDOW_DEPTH_; j++)

SPG_FUNCTION void spg_load_window_(spg_batch_in S, spg_i32 first, spg_i32 end, spg_u64 *window)
{
    SPG_FOR_WINDOW_ (j)
        window[j] = S.spg_operations_[min(first + j * SPG_GROUP_SIZE + spg_local_id(), end)];
}

SPG_FUNCTION void spg_play_(spg_batch_in S, spg_i32 tape, spg_operands_ on)
{
    spg_list_ step = S.spg_steps_ + S.spg_steps_[tape];
    const spg_i32 end = S.spg_steps_[S.spg_steps_[tape + 1]];
    spg_i32 done = step[0], step_end = step[1], next_step_end = step[2], window_end = done;
    spg_u64 window[SPG_WINDOW_DEPTH_] = {0}, next_window[SPG_WINDOW_DEPTH_];
    spg_load_window_(S, done, end, next_window);
    spg_barrier();
    while (done < end) {
        if (done == window_end) {
            SPG_FOR_WINDOW_ (j)
                window[j] = next_window[j];
            window_end += SPG_WINDOW_;
            spg_load_window_(S, window_end, end, next_window);
        }
        const spg_i32 count = min(step_end, window_end) - done;
        const spg_i32 mine = window_end - SPG_WINDOW_ + spg_local_id() - done;
        SPG_FOR_WINDOW_ (j)
            if ((spg_u32)(mine + j * SPG_GROUP_SIZE) < (spg_u32)count)
                spg_operate_(on, window[j]);
        done += count;
        if (done == step_end) {
            step_end = next_step_end;
            next_step_end = (++step)[2];
        }
        spg_barrier();
    }
}

#endif

#endif

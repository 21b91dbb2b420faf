/* The careful interpreter, for a piece whose ordinary value is in doubt. It runs the same code on
 * wide numbers, so nothing overflows or underflows on the way.
 *
 * A derivative that meets a kink is replaced by its limit, if that is the same from several sides.
 * For a limit, each value is kept in three lanes: at x, at a point nearby, and in the limit. The
 * last equals the first, except that a zero becomes an infinitesimal multiple of the value nearby,
 * whose sign and proportions it thus takes.
 *
 * This file is included once for each table, after these are defined:
 *     SPG_OWN_(name)   the name with the table's suffix
 *     SPG_USED_        the first operation that is left out, with all that follow it
 *     SPG_DEPTH_       the values that the deepest piece needs at once
 *     SPG_MAY_KINK_    whether there may be derivatives */

#define SPG_PLAIN_CASE_(name, operands, traits, value, by_a, by_b) \
    case SPG_OP_##name: \
        if (SPG_OP_##name < SPG_USED_) \
            spg_plain = spg_do_##name(spg_x, spg_y, spg_y, spg_n); \
        break;
#define SPG_BEYOND_CASE_(name, operands, traits, value, by_a, by_b) \
    case SPG_OP_##name: \
        if (SPG_OP_##name < SPG_USED_) \
            spg_beyond = spg_beyond_##name(spg_a, spg_b, spg_x, spg_y, spg_r, spg_gap, spg_n); \
        break;

/* With one operand, b is a. */
SPG_FUNCTION spg_wide_ SPG_OWN_(spg_apply_for_)(spg_i32 spg_operation, spg_i32 spg_traits,
                                                spg_wide_ spg_a, spg_wide_ spg_b, spg_i32 spg_n)
{
    const spg_real spg_x = spg_clamp_(spg_a);
    const spg_real spg_y = spg_clamp_(spg_b);
    spg_real spg_plain = 0;
    switch (spg_operation) {
        SPG_OPERATIONS_(SPG_PLAIN_CASE_)
    }
    const spg_wide_ spg_r = spg_widen_(spg_plain);
    /* Beside an infinity or a NaN the ordinary value holds, unless it is the other operand's. */
    if (!spg_in_range_(spg_x) || !spg_in_range_(spg_y))
        return fabs(spg_plain) == fabs(spg_fits_(spg_a) ? spg_y : spg_x)
                   ? spg_with_sign_(spg_fits_(spg_a) ? spg_b : spg_a, spg_plain)
                   : spg_r;
    if (spg_fits_(spg_a) && spg_fits_(spg_b) && spg_in_range_(spg_plain) &&
        !spg_underflowed_(spg_traits, spg_x, spg_y, spg_plain))
        return spg_r;
    const spg_wide_ spg_gap = spg_wide_sub_(spg_a, spg_b);
    spg_wide_ spg_beyond = spg_r;
    switch (spg_operation) {
        SPG_OPERATIONS_(SPG_BEYOND_CASE_)
    }
    return spg_settle_(spg_beyond);
}

/* Replaces the operands from `spg_at` on by the value, and says if they are at a kink. Nearby and
 * in the limit, the branches are those taken at x. */
SPG_FUNCTION bool SPG_OWN_(spg_step_for_)(spg_i32 spg_operation, spg_i32 spg_operands,
                                          spg_i32 spg_n, spg_wide_ *spg_at, spg_i32 spg_lanes)
{
    const spg_i32 spg_traits = spg_facts_of_(spg_operation) / 4;
    const spg_i32 spg_last = (spg_operands - 1) * spg_lanes;
    const bool spg_unequal =
        spg_operation == SPG_OP_ABOVE_ && spg_at[0].spg_e != spg_at[spg_last].spg_e;
    const bool spg_kink =
        SPG_MAY_KINK_ && !spg_unequal &&
        spg_at_kink_(spg_operation, spg_at[0].spg_m, spg_at[spg_last].spg_m, spg_n);
    SPG_NO_UNROLL_
    for (spg_i32 spg_lane = 0; spg_lane < spg_lanes; spg_lane++) {
        const spg_i32 spg_follows = spg_lane == SPG_NEARBY_ ? SPG_STEPS_ : SPG_JUMPS_;
        if (spg_operation == SPG_OP_SELECT_)
            spg_at[spg_lane] = spg_at[spg_lane + (spg_at[spg_last].spg_m != 0 ? spg_lanes : 0)];
        else if (spg_lane > 0 && (spg_traits & spg_follows) == spg_follows)
            spg_at[spg_lane] = spg_at[0];
        else
            spg_at[spg_lane] = SPG_OWN_(spg_apply_for_)(spg_operation, spg_traits, spg_at[spg_lane],
                                                        spg_at[spg_last + spg_lane], spg_n);
    }
    if (spg_lanes > 1 && spg_operation == SPG_OP_ABOVE_ && spg_at[SPG_LIMIT_].spg_e == -1)
        spg_at[SPG_LIMIT_] = spg_at[SPG_NEARBY_]; /* 1/2: a tie */
    return spg_kink;
}

/* Leaves the value at the foot of the stack, with its other lanes unless the side is 0. */
SPG_FUNCTION bool SPG_OWN_(spg_run_for_)(spg_piece_ spg_p, spg_wide_ *spg_stack, spg_i32 spg_side)
{
    const spg_i32 spg_lanes = spg_side == 0 ? 1 : SPG_LANES_;
    bool spg_kink = false;
    spg_i32 spg_depth = 0;
    for (SPG_GLOBAL const spg_i32 *spg_next = spg_p.spg_code; spg_next < spg_p.spg_code_end;
         spg_next++) {
        const spg_i32 spg_operation = *spg_next & 255;
        const spg_i32 spg_operands = spg_facts_of_(spg_operation) % 4;
        spg_depth -= spg_operands;
        spg_wide_ *const spg_at = spg_stack + spg_depth++ * spg_lanes;
        if (spg_operands == 0
                ? spg_load_lanes_(spg_p, spg_operation, *spg_next >> 8, spg_side, spg_at)
                : SPG_OWN_(spg_step_for_)(spg_operation, spg_operands, *spg_next >> 8, spg_at,
                                          spg_lanes))
            spg_kink = true;
        if (spg_lanes > 1 && spg_at[SPG_LIMIT_].spg_m == 0 &&
            spg_in_range_(spg_at[SPG_NEARBY_].spg_m))
            spg_at[SPG_LIMIT_] = spg_wide_ldexp_(spg_at[SPG_NEARBY_], SPG_INFINITESIMAL_);
    }
    return spg_kink;
}

SPG_OUTLINED_ spg_wide_ SPG_OWN_(spg_careful_)(spg_piece_ spg_p)
{
    spg_wide_ spg_stack[SPG_MAY_KINK_ ? SPG_DEPTH_ * SPG_LANES_ : SPG_DEPTH_];
    spg_wide_ spg_at_x = {0, 0, 0};
    spg_limits_ spg_found = {0, 0};
    SPG_NO_UNROLL_
    for (spg_i32 spg_side = 0; spg_side <= (SPG_MAY_KINK_ ? SPG_SIDES_ : 0); spg_side++) {
        const bool spg_kink = SPG_OWN_(spg_run_for_)(spg_p, spg_stack, spg_side);
        if (spg_side == 0)
            spg_at_x = spg_stack[0];
        if (spg_side == 0 ? !spg_kink
                          : !spg_add_limit_(&spg_found, spg_stack[SPG_LIMIT_], spg_at_x))
            return spg_at_x;
    }
    return spg_found.spg_count > 0 ? spg_widen_(spg_found.spg_mean) : spg_at_x;
}

#undef SPG_OWN_
#undef SPG_USED_
#undef SPG_MAY_KINK_
#undef SPG_DEPTH_

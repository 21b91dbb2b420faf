/* The parts of careful.h that are the same for every table: loading lanes, and comparing limits. */
#ifndef SPGI_FUNCTIONS_LIMITS_H
#define SPGI_FUNCTIONS_LIMITS_H

#include "functions/inner_shared.h"
#include "functions/table.h"
#include "functions/wide_operations.h"

#define SPG_NO_UNROLL_ _Pragma("unroll 1")

/* CUDA would otherwise copy such an array to the stack. */
#ifdef __CUDACC__
#define SPG_FIXED_ static const
#else
#define SPG_FIXED_ const
#endif

/* An operation's traits times 4, plus its count of operands. */
#define SPG_FACTS_(name, operands, traits, value, by_a, by_b) 4 * (traits) + (operands),
SPG_FUNCTION spg_i32 spg_facts_of_(spg_i32 spg_operation)
{
    SPG_FIXED_ spg_i32 spg_facts[] = {0, 0, 0, 0, SPG_OPERATIONS_(SPG_FACTS_)};
    return spg_facts[spg_operation];
}

/* The lanes after that at x. */
enum { SPG_NEARBY_ = 1, SPG_LIMIT_, SPG_LANES_ };
enum { SPG_INFINITESIMAL_ = -65536 /* an exponent */ };

/* Sides count from 1, in opposite pairs. On the first all variables rise, and on later ones a bit
 * of its number turns a variable round. Steps differ, by the golden ratio, to break ties. */
SPG_FUNCTION spg_wide_ spg_nearby_(spg_real spg_x, spg_u32 spg_variable, spg_i32 spg_side)
{
    const spg_u32 spg_rises = ((spg_variable << 1 >> (spg_side - 1) / 2) ^ (spg_u32)spg_side) & 1;
    const spg_real spg_step = (spg_real)(65536 + (spg_variable * 0x9E3779B9u >> 16)) *
                              sqrt((spg_real)SPG_EPSILON) / (spg_rises ? 16384 : -16384);
    return spg_x == 0 ? spg_widen_(spg_step)
                      : spg_wide_mul_(spg_widen_(spg_x),
                                      spg_widen_(spg_x > 0 ? 1 + spg_step : 1 - spg_step));
}

/* True if what is loaded met a kink. */
SPG_FUNCTION bool spg_load_lanes_(spg_piece_ spg_p, spg_i32 spg_operation, spg_i32 spg_n,
                                  spg_i32 spg_side, spg_wide_ *spg_at)
{
#ifdef SPG_WITH_INNER_SUMS_
    const spg_i32 spg_inner =
        spg_operation == SPG_OP_VARIABLE_
            ? spg_p.spg_indices[spg_n * spg_p.spg_stride] - spg_p.spg_variables
            : -1;
    if (spg_inner >= 0) {
        SPG_GLOBAL const spg_wide_ *const spg_kept =
            (SPG_GLOBAL const spg_wide_ *)spg_p.spg_kept +
            (spg_i64)spg_inner * SPG_KEPT_(spg_p.spg_sides);
        spg_at[0] = spg_kept[0];
        for (spg_i32 spg_lane = SPG_NEARBY_; spg_side > 0 && spg_lane < SPG_LANES_; spg_lane++)
            spg_at[spg_lane] = spg_kept[spg_p.spg_sides > 0 ? 2 * spg_side + spg_lane - 1 : 0];
        return spg_kept[1].spg_e != 0;
    }
#endif
    const spg_real spg_x = spg_operand_(spg_p, spg_operation, spg_n);
    spg_at[0] = spg_widen_(spg_x);
    if (spg_side == 0)
        return false;
    spg_at[SPG_NEARBY_] = spg_at[SPG_LIMIT_] = spg_at[0];
    if (spg_operation == SPG_OP_VARIABLE_)
        spg_at[SPG_NEARBY_] =
            spg_nearby_(spg_x, (spg_u32)spg_p.spg_indices[spg_n * spg_p.spg_stride], spg_side);
    return false;
}

typedef struct spg_limits_ {
    spg_real spg_mean;
    spg_i32 spg_count;
} spg_limits_;

/* False if the value at x stands: the limit equals it, or is infinite, or is not that of the other
 * sides. A side outside the domain does not count. */
SPG_FUNCTION bool spg_add_limit_(spg_limits_ *spg_found, spg_wide_ spg_limit, spg_wide_ spg_at_x)
{
    const spg_real spg_new = spg_narrow_(spg_limit);
    const spg_real spg_gap = spg_new - spg_found->spg_mean;
    if (spg_new != spg_new)
        return true;
    spg_found->spg_mean += spg_gap / (spg_real)++spg_found->spg_count;
    return spg_in_range_(spg_new) && spg_new != spg_narrow_(spg_at_x) &&
           (spg_found->spg_count == 1 ||
            fabs(spg_gap) <= sqrt((spg_real)SPG_EPSILON) * fabs(spg_new));
}

#endif

/* The steps of a reduction: a sum, or with SPG_LARGEST_ a maximum in which a NaN wins. */
#ifndef SPGI_PRIMITIVES_COMBINE_H
#define SPGI_PRIMITIVES_COMBINE_H

#include "primitives/primitives_shared.h"

SPG_FUNCTION spg_value identity(void)
{
    return SPG_LARGEST_ ? spg_from_real(-SPG_INFINITY) : spg_zero();
}

SPG_FUNCTION spg_value combine(spg_value a, spg_value b)
{
    if (SPG_LARGEST_)
        return spg_re(a) >= spg_re(b) || isnan(spg_re(a)) ? a : b;
    return spg_add(a, b);
}

SPG_FUNCTION spg_value combine_team(spg_team team, spg_value mine)
{
#if SPG_LARGEST_
    const spg_real largest = spg_team_max_real(team, spg_re(mine));
    return spg_from_real(spg_team_max_i32(team, isnan(spg_re(mine)) != 0) ? SPG_NAN : largest);
#else
    return spg_team_sum(team, mine);
#endif
}

SPG_FUNCTION spg_value term_of(spg_i32 term, spg_value value)
{
    return term == SPGI_ABS       ? spg_from_real(spg_abs(value))
           : term == SPGI_ABS2    ? spg_from_real(spg_abs2(value))
           : term == SPGI_NEGATED ? spg_neg(value)
                                  : value;
}

SPG_FUNCTION spg_value result_of(spg_i32 term, spg_value combined)
{
    return term == SPGI_NEGATED ? spg_sub(spg_zero(), combined) : combined;
}

#endif

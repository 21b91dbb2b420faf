/* What the kernels of the Krylov methods share: their state, and the forming of inner products.
 *
 * A kernel over vectors leaves one partial sum per group, and a later kernel adds those up, in a
 * fixed order. Every inner product goes through leave_partial and my_partials. */
#ifndef SPGI_KERNELS_STATE_H
#define SPGI_KERNELS_STATE_H

#include "common.h"
#include "krylov/state_shared.h"

#define REAL(scalar) spg_re(state[scalar])
#define SET(scalar, real) (state[scalar] = spg_from_real(real))

SPG_FUNCTION void leave_partial(spg_team team, spg_value sum, SPG_GLOBAL spg_value *partials,
                                spg_i64 which)
{
    sum = spg_group_sum(team, sum);
    if (spg_local_id() == 0)
        partials[which * spg_group_count() + spg_group_id()] = sum;
}

SPG_FUNCTION spg_value my_partials(SPG_GLOBAL const spg_value *partials, spg_i64 which,
                                   spg_i64 groups)
{
    spg_value sum = spg_zero();
    for (spg_i64 i = spg_local_id(); i < groups; i += SPG_GROUP_SIZE)
        sum = spg_add(sum, partials[which * groups + i]);
    return sum;
}

SPG_FUNCTION spg_value total_of(spg_team team, SPG_GLOBAL const spg_value *partials, spg_i64 which,
                                spg_i64 groups)
{
    return spg_group_sum(team, my_partials(partials, which, groups));
}

SPG_FUNCTION spg_i32 judge(spg_real square, spg_real goal)
{
    return !isfinite(square) ? NOT_FINITE : square <= goal * goal ? CONVERGED : RUNNING;
}

SPG_FUNCTION spg_real counted(spg_real count, bool one_more)
{
    return (spg_real)(((spg_i32)count + one_more) % COUNTER_PERIOD);
}

/* The rest serves the step kernels: one group, which turns sums into the next coefficients. */
#define STEP_PARAMETERS \
    spg_team team, SPG_GLOBAL spg_value *state, SPG_GLOBAL const spg_value *partials, \
        spg_i64 groups, spg_i32 phase, spg_real goal, spg_real scale

/* True for the one work-item that goes on. The combinations of the step that gave a verdict still
 * run; the step after it halts them. */
SPG_FUNCTION bool takes_step(SPG_GLOBAL spg_value *state)
{
    if (spg_local_id() != 0)
        return false;
    SET(HALTED, REAL(VERDICT) != RUNNING);
    return REAL(VERDICT) == RUNNING;
}

SPG_FUNCTION void halt(SPG_GLOBAL spg_value *state, spg_i32 verdict)
{
    SET(VERDICT, verdict);
    SET(HALTED, 1);
}

SPG_FUNCTION void end_iteration(SPG_GLOBAL spg_value *state, spg_real square, spg_real goal)
{
    SET(ITERATIONS, counted(REAL(ITERATIONS), true));
    SET(RESIDUAL_SQUARED, square);
    SET(VERDICT, judge(square, goal));
}

/* Combination `which` becomes y = a·y + b·u + c·v. */
SPG_FUNCTION void set_values(SPG_GLOBAL spg_value *state, spg_i32 which, spg_value a, spg_value b,
                             spg_value c)
{
    state[COEFFICIENTS + 3 * which] = a;
    state[COEFFICIENTS + 3 * which + 1] = b;
    state[COEFFICIENTS + 3 * which + 2] = c;
}

SPG_FUNCTION void set_reals(SPG_GLOBAL spg_value *state, spg_i32 which, spg_real a, spg_real b,
                            spg_real c)
{
    set_values(state, which, spg_from_real(a), spg_from_real(b), spg_from_real(c));
}

#endif

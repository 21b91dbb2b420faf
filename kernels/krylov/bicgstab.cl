/* The scalars of BiCGStab; bicgstab.c has the recurrences. */
#include "krylov/bicgstab_shared.h"
#include "krylov/state.h"

enum { RHO = FIRST_OWN_SCALAR, ALPHA, OMEGA, HALF_SQUARED };

SPG_FUNCTION void bicgstab_step(STEP_PARAMETERS)
{
    const spg_real square = spg_re(total_of(team, partials, SQUARE, groups));
    const spg_value cross = total_of(team, partials, CROSS, groups);
    if (!takes_step(state))
        return;
    if (phase != START && !isfinite(square)) {
        halt(state, NOT_FINITE);
    } else if (phase == START) {
        SET(RHO, 1);
    } else if (phase == AFTER_DIRECTION) {
        state[ALPHA] = spg_div(state[RHO], cross);
        set_values(state, RESIDUAL, spg_one(), spg_neg(state[ALPHA]), spg_zero());
        /* Orthogonal to rounding error, the two vectors give a step that is noise. */
        if (!(spg_abs(cross) > SPG_EPSILON * SPG_EPSILON * sqrt(square)))
            halt(state, STALLED);
    } else if (phase == AFTER_HALF_STEP) {
        SET(HALF_SQUARED, square);
    } else if (phase == AFTER_SMOOTHER) {
        /* Where the half step already solved the system, ω would be 0/0. */
        const bool done = judge(REAL(HALF_SQUARED), goal) == CONVERGED || square == 0;
        state[OMEGA] = done ? spg_zero() : spg_scale(1 / square, spg_conj(cross));
        set_values(state, SOLUTION, spg_one(), spg_scale(scale, state[ALPHA]),
                   spg_scale(scale, state[OMEGA]));
        set_values(state, RESIDUAL, spg_one(), spg_neg(state[OMEGA]), spg_zero());
    } else {
        const spg_value beta =
            spg_mul(spg_div(cross, state[RHO]), spg_div(state[ALPHA], state[OMEGA]));
        state[RHO] = cross;
        set_values(state, DIRECTION, beta, spg_one(), spg_neg(spg_mul(beta, state[OMEGA])));
        end_iteration(state, square, goal);
        const bool diverges = square * SPG_EPSILON * SPG_EPSILON > 1;
        if (REAL(VERDICT) == RUNNING && (spg_is_zero(cross) || !spg_is_finite(beta) || diverges))
            halt(state, STALLED);
    }
}

/* The scalars of LSQR; lsqr.c has the recurrences. The vectors u and v are
 * stored unnormalised, with the norms β and α. */
#include "krylov/lsqr_shared.h"
#include "krylov/state.h"

enum { ALPHA = FIRST_OWN_SCALAR, BETA, RHO_BAR, PHI_BAR };

SPG_FUNCTION spg_real ratio_or_zero(spg_real a, spg_real b) { return b == 0 ? 0 : a / b; }

/* Each row and column of the bidiagonal matrix bounds ‖A‖ from below. */
SPG_FUNCTION void rotate_step(SPG_GLOBAL spg_value *state, spg_real alpha, spg_real goal,
                              spg_real scale)
{
    const spg_real rho = hypot(REAL(RHO_BAR), REAL(BETA));
    /* Intel's CPU runtime gets the step wrong if this comes among the stores. */
    const spg_real bound = hypot(fmax(alpha, REAL(ALPHA)), REAL(BETA));
    const spg_real cosine = REAL(RHO_BAR) / rho;
    const spg_real sine = REAL(BETA) / rho;
    set_reals(state, SOLUTION, 1, scale * cosine * REAL(PHI_BAR) / rho, 0);
    set_reals(state, DIRECTION, -sine * alpha / rho, ratio_or_zero(1, alpha), 0);
    SET(NORM_OF_A, fmax(REAL(NORM_OF_A), bound));
    SET(RHO_BAR, -cosine * alpha);
    SET(PHI_BAR, sine * REAL(PHI_BAR));
    end_iteration(state, REAL(PHI_BAR) * REAL(PHI_BAR), goal);
}

/* ‖Aᴴr‖ / ‖r‖ is |ρ̄|. */
SPG_FUNCTION void lsqr_step(STEP_PARAMETERS, spg_real normal_goal)
{
    const spg_real norm = sqrt(spg_re(total_of(team, partials, SQUARE, groups)));
    if (!takes_step(state))
        return;
    if (!isfinite(norm)) {
        halt(state, NOT_FINITE);
        return;
    }
    if (phase == AFTER_LEFT) {
        SET(BETA, norm);
        set_reals(state, BIDIAGONAL, -norm / REAL(ALPHA), ratio_or_zero(1, norm), 0);
        return;
    }
    if (phase == START) {
        SET(BETA, 1);
        SET(PHI_BAR, 1);
        SET(RESIDUAL_SQUARED, 1);
        SET(RHO_BAR, norm);
        set_reals(state, DIRECTION, 0, ratio_or_zero(1, norm), 0);
    } else {
        rotate_step(state, norm, goal, scale);
    }
    SET(ALPHA, norm);
    set_reals(state, BIDIAGONAL, ratio_or_zero(-norm, REAL(BETA)), ratio_or_zero(1, norm), 0);
    /* Past rounding level, it would take the noise in a null space for rank. */
    if (REAL(VERDICT) == RUNNING &&
        fabs(REAL(RHO_BAR)) <= fmax(normal_goal, 2 * SPG_EPSILON * REAL(NORM_OF_A)))
        SET(VERDICT, CONVERGED);
}

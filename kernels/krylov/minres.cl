/* The scalars of MINRES; minres.c has the recurrences. The Lanczos matrix is
 * real and tridiagonal, with α on the diagonal and β beside it, and reflections make it triangular.
 */
#include "krylov/minres_shared.h"
#include "krylov/state.h"

enum {
    ALPHA = FIRST_OWN_SCALAR,
    BETA,
    OLD_BETA,
    COSINE,
    SINE,
    DELTA_BAR,
    EPSILON,
    PHI_BAR,
    LARGEST
};

SPG_FUNCTION void reflect(SPG_GLOBAL spg_value *state, spg_real next_beta, spg_real scale)
{
    const spg_real delta = REAL(COSINE) * REAL(DELTA_BAR) + REAL(SINE) * REAL(ALPHA);
    const spg_real gamma_bar = REAL(SINE) * REAL(DELTA_BAR) - REAL(COSINE) * REAL(ALPHA);
    const spg_real gamma = hypot(gamma_bar, next_beta);
    SET(LARGEST, fmax(REAL(LARGEST), hypot(REAL(ALPHA), next_beta)));
    /* This is ‖A·r‖ / ‖r‖: at noise level the system is singular, and no step can help. */
    if (!(hypot(gamma_bar, REAL(COSINE) * next_beta) > 8 * SPG_EPSILON * REAL(LARGEST))) {
        halt(state, STALLED);
        return;
    }
    const spg_real cosine = gamma_bar / gamma;
    const spg_real sine = next_beta / gamma;
    set_reals(state, DIRECTION, -REAL(EPSILON) / gamma, -delta / gamma, 1 / REAL(BETA) / gamma);
    set_reals(state, SOLUTION, 1, scale * cosine * REAL(PHI_BAR), 0);
    set_reals(state, RESIDUAL, sine * sine, -cosine * REAL(PHI_BAR) / gamma, 0);
    SET(EPSILON, REAL(SINE) * next_beta);
    SET(DELTA_BAR, -REAL(COSINE) * next_beta);
    SET(COSINE, cosine);
    SET(SINE, sine);
    SET(PHI_BAR, sine * REAL(PHI_BAR));
    SET(OLD_BETA, REAL(BETA));
    SET(BETA, next_beta);
}

SPG_FUNCTION void minres_step(STEP_PARAMETERS)
{
    const spg_real square = spg_re(total_of(team, partials, SQUARE, groups));
    const spg_real cross = spg_re(total_of(team, partials, CROSS, groups));
    if (!takes_step(state))
        return;
    if (!isfinite(cross)) {
        halt(state, NOT_FINITE);
    } else if (phase == AFTER_PRODUCT) {
        SET(ALPHA, cross / REAL(BETA) / REAL(BETA));
        set_reals(state, LANCZOS, REAL(OLD_BETA) == 0 ? 0 : -REAL(BETA) / REAL(OLD_BETA),
                  1 / REAL(BETA), -REAL(ALPHA) / REAL(BETA));
    } else if (phase == AFTER_RESIDUAL) {
        end_iteration(state, square, goal);
        if (REAL(VERDICT) == RUNNING && REAL(BETA) == 0)
            halt(state, STALLED);
    } else if (cross < 0 || (phase == START && cross == 0)) {
        halt(state, NOT_POSITIVE);
    } else if (phase == START) {
        SET(BETA, sqrt(cross));
        SET(PHI_BAR, sqrt(cross));
        SET(COSINE, -1);
    } else {
        reflect(state, sqrt(cross), scale);
    }
}

/* Preconditioned conjugate gradients, with every scalar on the device.
 *
 * A kernel leaves one partial sum per group, and each group of the next kernel adds them up for
 * itself. The state has two copies, and a kernel that changes it reads one and writes the other.
 * Once the state says stop, every later kernel leaves the vectors alone. */
#include "solve/krylov.h"

enum { RHO = FIRST_OWN_SCALAR };

/* r −= α·q, with the sums rᴴr and rᴴDr; D is the identity if `diagonal` is null. */
SPG_FUNCTION void update_residual(spg_team team, SPG_GLOBAL const spg_value *state,
                                  SPG_GLOBAL const spg_value *curvatures, spg_vector_in q,
                                  SPG_GLOBAL const spg_value *diagonal, spg_vector_inout r,
                                  SPG_GLOBAL spg_value *sums)
{
    const spg_real curvature = spg_re(total_of(team, curvatures, CROSS, spg_group_count()));
    const bool moves = REAL(VERDICT) == RUNNING && REAL(RHO) > 0 && curvature > 0;
    const spg_real alpha = REAL(RHO) / curvature;
    spg_real square = 0;
    spg_real rho = 0;
    FOR_MY_ELEMENTS (i, spg_length(r)) {
        const spg_real weight = diagonal ? spg_re(diagonal[i]) : 1;
        spg_value residual = SPG_AT(r, i);
        if (moves)
            SPG_AT(r, i) = residual = spg_sub(residual, spg_scale(alpha, SPG_AT(q, i)));
        square += spg_abs2(residual);
        rho += spg_abs2(residual) * weight;
    }
    leave_partial(team, spg_from_real(square), sums, SQUARE);
    leave_partial(team, spg_from_real(rho), sums, CROSS);
}

SPG_FUNCTION spg_i32 verdict(bool first, spg_real curvature, spg_real rho, spg_real square,
                             spg_real goal)
{
    if (!isfinite(rho) || (!first && !isfinite(curvature)))
        return NOT_FINITE;
    const spg_i32 by_residual = judge(square, goal);
    return by_residual == RUNNING && (rho <= 0 || (!first && curvature <= 0)) ? NOT_POSITIVE
                                                                              : by_residual;
}

/* x += scale·α·p, then p = D·z + β·p. A rho of 0 marks the first call, which only sets p. */
SPG_FUNCTION void update_direction(spg_team team, SPG_GLOBAL const spg_value *state,
                                   SPG_GLOBAL const spg_value *curvatures,
                                   SPG_GLOBAL const spg_value *sums, spg_real goal, spg_real scale,
                                   SPG_GLOBAL const spg_value *diagonal, spg_vector_in z,
                                   spg_vector_inout p, spg_vector_inout x,
                                   SPG_GLOBAL spg_value *next)
{
    const spg_real curvature = spg_re(total_of(team, curvatures, CROSS, spg_group_count()));
    const spg_real square = spg_re(total_of(team, sums, SQUARE, spg_group_count()));
    const spg_real rho = spg_re(total_of(team, sums, CROSS, spg_group_count()));
    const bool running = REAL(VERDICT) == RUNNING;
    const bool first = REAL(RHO) == 0;
    const bool moves =
        running && !first && curvature > 0 && isfinite(curvature) && isfinite(square);
    const spg_real step = scale * (REAL(RHO) / curvature);
    const spg_real beta = rho / REAL(RHO);
    FOR_MY_ELEMENTS (i, running ? spg_length(x) : 0) {
        const spg_value fresh = spg_scale(diagonal ? spg_re(diagonal[i]) : 1, SPG_AT(z, i));
        const spg_value old = moves ? SPG_AT(p, i) : spg_zero();
        if (moves)
            SPG_AT(x, i) = spg_add(SPG_AT(x, i), spg_scale(step, old));
        SPG_AT(p, i) = moves ? spg_add(fresh, spg_scale(beta, old)) : fresh;
    }
    if (spg_global_id() == 0) {
        next[VERDICT] =
            running ? spg_from_real(verdict(first, curvature, rho, square, goal)) : state[VERDICT];
        next[ITERATIONS] = spg_from_real(counted(REAL(ITERATIONS), moves));
        next[RHO] = spg_from_real(rho);
        next[RESIDUAL_SQUARED] = spg_from_real(square);
    }
}

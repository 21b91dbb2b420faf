/* Preconditioned conjugate gradients, with every scalar on the device.
 *
 * A kernel leaves one partial sum per group, and each group of the next kernel adds them up for
 * itself. The state has two copies, and a kernel that changes it reads one and writes the other.
 * Once the state says stop, every later kernel leaves the vectors alone. */
#include "common.h"

/* As in cg.c. */
enum { STOP, ITERATIONS, RHO, RESIDUAL_SQUARED };
enum { RUNNING, CONVERGED, NOT_POSITIVE, NOT_FINITE };

#define FOR_MY_ELEMENTS(i, count) \
    for (spg_i64 i = share_start(count, SPG_GROUP_SIZE, spg_group_id()) + spg_local_id(), \
                 end = share_start(count, SPG_GROUP_SIZE, spg_group_id() + 1); \
         i < end; i += SPG_GROUP_SIZE)

SPG_FUNCTION spg_real real_dot(spg_value a, spg_value b) { return spg_re(spg_mul(spg_conj(a), b)); }

SPG_FUNCTION void leave_partial(spg_team team, spg_real sum, SPG_GLOBAL spg_real *partials)
{
    sum = spg_group_sum_real(team, sum);
    if (spg_local_id() == 0)
        partials[spg_group_id()] = sum;
}

SPG_FUNCTION spg_real add_partials(spg_team team, SPG_GLOBAL const spg_real *partials)
{
    spg_real sum = 0;
    for (spg_i64 i = spg_local_id(); i < spg_group_count(); i += SPG_GROUP_SIZE)
        sum += partials[i];
    return spg_group_sum_real(team, sum);
}

SPG_FUNCTION void inner_product(spg_team team, spg_vector_in a, spg_vector_in b,
                                SPG_GLOBAL spg_real *partials)
{
    spg_real sum = 0;
    FOR_MY_ELEMENTS (i, spg_length(a))
        sum += real_dot(SPG_AT(a, i), SPG_AT(b, i));
    leave_partial(team, sum, partials);
}

/* r −= α·q, with the sums rᴴr and rᴴDr; D is the identity if `diagonal` is null. */
SPG_FUNCTION void update_residual(spg_team team, SPG_GLOBAL const spg_real *state,
                                  SPG_GLOBAL const spg_real *curvatures, spg_vector_in q,
                                  SPG_GLOBAL const spg_value *diagonal, spg_vector_inout r,
                                  SPG_GLOBAL spg_real *squares, SPG_GLOBAL spg_real *rhos)
{
    const spg_real curvature = add_partials(team, curvatures);
    const bool moves = state[STOP] == RUNNING && state[RHO] > 0 && curvature > 0;
    const spg_real alpha = state[RHO] / curvature;
    spg_real square = 0;
    spg_real rho = 0;
    FOR_MY_ELEMENTS (i, spg_length(r)) {
        spg_value residual = SPG_AT(r, i);
        if (moves)
            SPG_AT(r, i) = residual = spg_sub(residual, spg_scale(alpha, SPG_AT(q, i)));
        square += spg_abs2(residual);
        rho += spg_abs2(residual) * (diagonal ? spg_re(diagonal[i]) : 1);
    }
    leave_partial(team, square, squares);
    leave_partial(team, rho, rhos);
}

SPG_FUNCTION spg_i32 verdict(bool first, spg_real curvature, spg_real rho, spg_real square,
                             spg_real goal)
{
    if (!isfinite(square) || !isfinite(rho) || (!first && !isfinite(curvature)))
        return NOT_FINITE;
    if (square <= goal * goal)
        return CONVERGED;
    return rho <= 0 || (!first && curvature <= 0) ? NOT_POSITIVE : RUNNING;
}

/* x += scale·α·p, then p = D·z + β·p. A rho of 0 marks the first call, which only sets p. */
SPG_FUNCTION void update_direction(spg_team team, SPG_GLOBAL const spg_real *state,
                                   SPG_GLOBAL const spg_real *curvatures,
                                   SPG_GLOBAL const spg_real *squares,
                                   SPG_GLOBAL const spg_real *rhos, spg_real goal, spg_real scale,
                                   SPG_GLOBAL const spg_value *diagonal, spg_vector_in z,
                                   spg_vector_inout p, spg_vector_inout x,
                                   SPG_GLOBAL spg_real *next)
{
    const spg_real curvature = add_partials(team, curvatures);
    const spg_real square = add_partials(team, squares);
    const spg_real rho = add_partials(team, rhos);
    const bool running = state[STOP] == RUNNING;
    const bool first = state[RHO] == 0;
    const bool moves =
        running && !first && curvature > 0 && isfinite(curvature) && isfinite(square);
    const spg_real step = scale * (state[RHO] / curvature);
    const spg_real beta = rho / state[RHO];
    FOR_MY_ELEMENTS (i, running ? spg_length(x) : 0) {
        const spg_value fresh = spg_scale(diagonal ? spg_re(diagonal[i]) : 1, SPG_AT(z, i));
        const spg_value old = moves ? SPG_AT(p, i) : spg_zero();
        if (moves)
            SPG_AT(x, i) = spg_add(SPG_AT(x, i), spg_scale(step, old));
        SPG_AT(p, i) = moves ? spg_add(fresh, spg_scale(beta, old)) : fresh;
    }
    if (spg_global_id() == 0) {
        next[STOP] = running ? verdict(first, curvature, rho, square, goal) : state[STOP];
        next[ITERATIONS] = state[ITERATIONS] + moves;
        next[RHO] = rho;
        next[RESIDUAL_SQUARED] = square;
    }
}

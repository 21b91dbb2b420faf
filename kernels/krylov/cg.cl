/* Preconditioned conjugate gradients, with every scalar on the device.
 *
 * A kernel leaves one partial sum per group, and each group of the next kernel adds them up for
 * itself. The state has two copies, and a kernel that changes it reads one and writes the other.
 * Once the state says stop, every later kernel leaves the vectors alone. */
#include "krylov/cg_shared.h"
#include "krylov/state.h"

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

/* How x and p change: x += step·p, then p = D·z + β·p. */
typedef struct turn {
    bool running;
    bool moves; /* false in the first call, which only sets p */
    spg_real step, beta;
} turn;

#define TURN_PARAMETERS \
    spg_team team, SPG_GLOBAL const spg_value *state, SPG_GLOBAL const spg_value *curvatures, \
        SPG_GLOBAL const spg_value *sums, spg_real goal, spg_real scale, \
        SPG_GLOBAL spg_value *next

/* Also writes the next state. A rho of 0 marks the first call. */
SPG_FUNCTION turn find_turn(TURN_PARAMETERS)
{
    /* The three are loaded before any barrier, so that they take the time of one. */
    const spg_value my_curvature = my_partials(curvatures, CROSS, spg_group_count());
    const spg_value my_square = my_partials(sums, SQUARE, spg_group_count());
    const spg_value my_rho = my_partials(sums, CROSS, spg_group_count());
    const spg_real curvature = spg_re(spg_group_sum(team, my_curvature));
    const spg_real square = spg_re(spg_group_sum(team, my_square));
    const spg_real rho = spg_re(spg_group_sum(team, my_rho));
    const bool first = REAL(RHO) == 0;
    turn t;
    t.running = REAL(VERDICT) == RUNNING;
    t.moves = t.running && !first && curvature > 0 && isfinite(curvature) && isfinite(square);
    t.step = scale * (REAL(RHO) / curvature);
    t.beta = rho / REAL(RHO);
    if (spg_global_id() == 0) {
        next[VERDICT] = t.running ? spg_from_real(verdict(first, curvature, rho, square, goal))
                                  : state[VERDICT];
        next[ITERATIONS] = spg_from_real(counted(REAL(ITERATIONS), t.moves));
        next[RHO] = spg_from_real(rho);
        next[RESIDUAL_SQUARED] = spg_from_real(square);
    }
    return t;
}

SPG_FUNCTION spg_value turned_from(turn t, spg_value fresh, spg_value old)
{
    return t.moves ? spg_add(fresh, spg_scale(t.beta, old)) : fresh;
}

SPG_FUNCTION spg_value turned(turn t, SPG_GLOBAL const spg_value *diagonal, spg_vector_in z,
                              spg_i64 i, spg_value old)
{
    return turned_from(t, spg_scale(diagonal ? spg_re(diagonal[i]) : 1, SPG_AT(z, i)), old);
}

SPG_FUNCTION void update_direction(TURN_PARAMETERS, SPG_GLOBAL const spg_value *diagonal,
                                   spg_vector_in z, spg_vector_inout x, spg_vector_inout p)
{
    const turn t = find_turn(team, state, curvatures, sums, goal, scale, next);
    FOR_MY_ELEMENTS (i, t.running ? spg_length(x) : 0) {
        const spg_value old = SPG_AT(p, i);
        const spg_value direction = turned(t, diagonal, z, i, old);
        if (t.moves)
            SPG_AT(x, i) = spg_add(SPG_AT(x, i), spg_scale(t.step, old));
        SPG_AT(p, i) = direction;
    }
}

/* A lane's next few products. All their loads are under way together, since the longest row's
 * waiting is what a small iteration takes. */
SPG_FUNCTION spg_value turned_products(turn t, SPG_GLOBAL const spg_value *diagonal,
                                       spg_vector_in z, spg_vector_in old_p, spg_csr_in A,
                                       spg_index k, spg_index end)
{
    spg_index cols[AT_ONCE];
    spg_value entries[AT_ONCE], zs[AT_ONCE], olds[AT_ONCE];
    SPG_UNROLL
    for (spg_i32 i = 0; i < AT_ONCE; i++) {
        const spg_index at = k + i * SPG_TEAM_WIDTH;
        cols[i] = spg_col(A, min(at, end - 1));
        entries[i] = at < end ? spg_entry(A, at) : spg_zero();
    }
    SPG_UNROLL
    for (spg_i32 i = 0; i < AT_ONCE; i++) {
        zs[i] = SPG_AT(z, cols[i]);
        olds[i] = SPG_AT(old_p, cols[i]);
    }
    if (diagonal) {
        SPG_UNROLL
        for (spg_i32 i = 0; i < AT_ONCE; i++)
            zs[i] = spg_scale(spg_re(diagonal[cols[i]]), zs[i]);
    }
    spg_value sum = spg_zero();
    SPG_UNROLL
    for (spg_i32 i = 0; i < AT_ONCE; i++)
        sum = spg_mul_add(entries[i], turned_from(t, zs[i], olds[i]), sum);
    return sum;
}

/* The same, and the next q = A·p and pᴴq too. A team takes a row, and works out for itself the
 * elements of the new p that it needs, so that it waits for no other. */
SPG_FUNCTION void turn_and_multiply(TURN_PARAMETERS, SPG_GLOBAL const spg_value *diagonal,
                                    spg_vector_in z, spg_vector_inout x, spg_vector_inout p,
                                    spg_vector_in old_p, spg_csr_in A, spg_vector_inout q,
                                    SPG_GLOBAL spg_value *next_curvatures)
{
    const turn t = find_turn(team, state, curvatures, sums, goal, scale, next);
    spg_value curvature = spg_zero();
    for (spg_i64 base = spg_group_id() * SPG_TEAMS_PER_GROUP; base < spg_rows(A);
         base += spg_team_count()) {
        const spg_i64 row = base + spg_team_in_group();
        const bool busy = t.running && row < spg_rows(A);
        const spg_index begin = busy ? spg_row_begin(A, row) : 0;
        const spg_index end = busy ? spg_row_end(A, row) : 0;
        const bool writes = busy && spg_team_lane() == 0;
        const spg_value old = writes ? SPG_AT(old_p, row) : spg_zero();
        const spg_value direction = writes ? turned(t, diagonal, z, row, old) : spg_zero();
        if (writes && t.moves)
            SPG_AT(x, row) = spg_add(SPG_AT(x, row), spg_scale(t.step, old));
        spg_value sum = spg_zero();
        for (spg_index k = begin + spg_team_lane(); k < end; k += AT_ONCE * SPG_TEAM_WIDTH)
            sum = spg_add(sum, turned_products(t, diagonal, z, old_p, A, k, end));
        sum = spg_team_sum(team, sum);
        if (writes) {
            SPG_AT(p, row) = direction;
            SPG_AT(q, row) = sum;
            curvature = spg_mul_add(spg_conj(direction), sum, curvature);
        }
    }
    leave_partial(team, curvature, next_curvatures, CROSS);
}

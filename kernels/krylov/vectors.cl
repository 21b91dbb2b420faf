/* The vector kernels that the Krylov methods share. Both leave the sums yᴴy and wᴴy. */
#include "krylov/state.h"

SPG_FUNCTION void inner_products(spg_team team, spg_vector_in w, spg_vector_in y,
                                 SPG_GLOBAL spg_value *partials)
{
    spg_real square = 0;
    spg_value cross = spg_zero();
    FOR_MY_ELEMENTS (i, spg_length(y)) {
        square += spg_abs2(SPG_AT(y, i));
        cross = spg_mul_add(spg_conj(SPG_AT(w, i)), SPG_AT(y, i), cross);
    }
    leave_partial(team, spg_from_real(square), partials, SQUARE);
    leave_partial(team, cross, partials, CROSS);
}

/* y = a·y + b·u + c·v, reading no vector whose coefficient is 0. `u`, `v` and `w` may be null. */
SPG_FUNCTION void combine(spg_team team, SPG_GLOBAL const spg_value *state, spg_i32 which,
                          spg_vector_inout y, SPG_GLOBAL const spg_value *u,
                          SPG_GLOBAL const spg_value *v, SPG_GLOBAL const spg_value *w,
                          SPG_GLOBAL spg_value *partials)
{
    const spg_value a = state[COEFFICIENTS + 3 * which];
    const spg_value b = state[COEFFICIENTS + 3 * which + 1];
    const spg_value c = state[COEFFICIENTS + 3 * which + 2];
    spg_real square = 0;
    spg_value cross = spg_zero();
    FOR_MY_ELEMENTS (i, REAL(HALTED) != 0 ? 0 : spg_length(y)) {
        const spg_value old = spg_is_zero(a) ? spg_zero() : SPG_AT(y, i);
        const spg_value first = !u || spg_is_zero(b) ? spg_zero() : u[i];
        const spg_value second = !v || spg_is_zero(c) ? spg_zero() : v[i];
        const spg_value other = w ? w[i] : spg_zero();
        const spg_value sum = spg_mul_add(a, old, spg_mul_add(b, first, spg_mul(c, second)));
        SPG_AT(y, i) = sum;
        square += spg_abs2(sum);
        cross = spg_mul_add(spg_conj(other), sum, cross);
    }
    leave_partial(team, spg_from_real(square), partials, SQUARE);
    leave_partial(team, cross, partials, CROSS);
}

/* The kernels of a cycle; see cycle.c. */
#include "precond/amg/rows.h"

#define AT_ONCE (SPG_GROUP_SIZE == 1 ? 1 : 4)

/* This lane's part of a row of M·w, with the loads of several entries under way together. */
SPG_FUNCTION spg_value row_product(spg_i32 shift, spg_csr_in M, spg_i64 row, bool wanted,
                                   SPG_GLOBAL const spg_value *w)
{
    spg_value sum = spg_zero();
    const spg_index end = wanted ? spg_row_end(M, row) : 0;
    for (spg_index k = wanted ? spg_row_begin(M, row) + LANE : 0; k < end; k += AT_ONCE * LANES) {
        spg_index cols[AT_ONCE];
        spg_value entries[AT_ONCE];
        SPG_UNROLL
        for (spg_i32 i = 0; i < AT_ONCE; i++) {
            const bool there = k + i * LANES < end;
            cols[i] = there ? spg_col(M, k + i * LANES) : -1;
            entries[i] = there ? spg_entry(M, k + i * LANES) : spg_zero();
        }
        SPG_UNROLL
        for (spg_i32 i = 0; i < AT_ONCE; i++)
            sum = spg_mul_add(entries[i], cols[i] >= 0 ? w[cols[i]] : spg_zero(), sum);
    }
    return sum;
}

/* y = γ·M·w + β·b, plus w or y if asked. `b` may be null. With `multiplied`, y holds M·w already.
 */
SPG_FUNCTION void relax_row(spg_team team, spg_i32 shift, spg_i64 row, spg_csr_in M,
                            bool multiplied, SPG_GLOBAL const spg_value *w, spg_real gamma,
                            SPG_GLOBAL const spg_value *b, spg_real beta, bool adds_w, bool adds_y,
                            SPG_GLOBAL spg_value *y)
{
    const bool present = row < spg_rows(M);
    const bool writes = present && LANE == 0;
    const spg_value rest = writes && b ? spg_scale(beta, b[row]) : spg_zero();
    const spg_value old = writes && adds_w ? w[row] : writes && adds_y ? y[row] : spg_zero();
    spg_value sum = row_product(shift, M, row, present && !multiplied, w);
    sum = OVER_LANES(sum, sum);
    if (writes)
        y[row] = spg_add(old, spg_add(rest, spg_scale(gamma, multiplied ? y[row] : sum)));
}

SPG_FUNCTION void relax(spg_team team, spg_i32 shift, spg_csr_in M, spg_i32 multiplied,
                        SPG_GLOBAL const spg_value *w, spg_real gamma,
                        SPG_GLOBAL const spg_value *b, spg_real beta, spg_i32 adds_w,
                        spg_i32 adds_y, SPG_GLOBAL spg_value *y)
{
    FOR_MY_ROWS (row, spg_rows(M))
        relax_row(team, shift, row, M, multiplied, w, gamma, b, beta, adds_w, adds_y, y);
}

SPG_FUNCTION void relax_in_group(spg_team team, spg_csr_in M, SPG_GLOBAL const spg_value *w,
                                 spg_real gamma, SPG_GLOBAL const spg_value *b, spg_real beta,
                                 bool adds_w, bool adds_y, SPG_GLOBAL spg_value *y)
{
    spg_i32 shift = 0; /* so that a lane loads its entries of a row at once */
    while (2 << shift <= SPG_TEAM_WIDTH && spg_nnz(M) > AT_ONCE * (spg_rows(M) << shift))
        shift++;
    for (spg_index first = 0; first < spg_rows(M); first += SPG_GROUP_SIZE >> shift)
        relax_row(team, shift, first + (spg_local_id() >> shift), M, false, w, gamma, b, beta,
                  adds_w, adds_y, y);
    spg_barrier();
}

/* One group takes a level's three steps down, with R as `transfer`, or its three up, with P. */
SPG_FUNCTION void pass_level(spg_team team, spg_i32 ascends, spg_real omega_1, spg_real omega_2,
                             spg_csr_in A, spg_csr_in transfer, SPG_GLOBAL const spg_value *b,
                             SPG_GLOBAL spg_value *x, SPG_GLOBAL spg_value *work,
                             SPG_GLOBAL spg_value *coarse)
{
    if (ascends) {
        relax_in_group(team, transfer, coarse, 1, 0, 0, false, true, x);
        relax_in_group(team, A, x, -omega_1, b, omega_1, true, false, work);
        relax_in_group(team, A, work, -omega_2, b, omega_2, true, false, x);
    } else {
        relax_in_group(team, A, b, -omega_1 * omega_2, b, omega_1 + omega_2, false, false, x);
        relax_in_group(team, A, x, -1, b, 1, false, false, work);
        relax_in_group(team, transfer, work, 1, 0, 0, false, false, coarse);
    }
}

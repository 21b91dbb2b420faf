/* One step of energy minimisation on the pattern of P; see energy.c. */
#include "precond/amg/rows.h"

/* Entry (row, col) of A·P. The rows of P are short. */
SPG_FUNCTION spg_value product_at(spg_csr_in A, spg_csr_in P, spg_i64 row, spg_index col)
{
    spg_value sum = spg_zero();
    SPG_FOR_ROW (A, row, k) {
        const spg_index end = spg_row_end(P, spg_col(A, k));
        const spg_index place = lower_bound_col(P, spg_row_begin(P, spg_col(A, k)), end, col);
        if (place < end && spg_col(P, place) == col)
            sum = spg_mul_add(spg_entry(A, k), spg_entry(P, place), sum);
    }
    return sum;
}

/* A is scaled by its weights. A skewed row has no energy to speak of, and is left as it is. */
SPG_FUNCTION void lower_energy(spg_team team, spg_i32 shift, spg_csr_in A, spg_csr_in P,
                               SPG_GLOBAL const spg_u8 *skewed, spg_real damping,
                               SPG_GLOBAL spg_value *values)
{
    FOR_MY_ROWS (row, spg_rows(A)) {
        const spg_index count = row < spg_rows(A) ? spg_row_end(P, row) - spg_row_begin(P, row) : 0;
        spg_value sum = spg_zero();
        FOR_LANE_ENTRIES (k, P, row, 1, count > 0) {
            values[k] =
                count > 1 && !skewed[row] ? product_at(A, P, row, spg_col(P, k)) : spg_zero();
            sum = spg_add(sum, values[k]);
        }
        sum = OVER_LANES(sum, sum);
        FOR_LANE_ENTRIES (k, P, row, 1, count > 0) {
            const spg_value gradient = spg_sub(values[k], spg_scale(1 / (spg_real)count, sum));
            values[k] = spg_sub(spg_entry(P, k), spg_scale(damping, gradient));
        }
    }
}

/* The dense inverse on the last level; see coarsest.c. It lies row by row. */
#include "operator/narrow.h"
#include "precond/amg/rows.h"

enum { AT_ONCE = 4, ACROSS = SPG_GROUP_SIZE < 32 ? SPG_GROUP_SIZE : 32 };

/* Takes the multiples of the pivot's row from the rest, some at a time so that their loads are
 * under way together. The inverse takes the place of the pivot's column. */
SPG_FUNCTION void clear_column(spg_i32 n, spg_i32 pivot, SPG_LOCAL const spg_value *row,
                               SPG_LOCAL const spg_value *column, SPG_GLOBAL spg_value *M)
{
    for (spg_i32 i = spg_local_id() / ACROSS; i < n; i += SPG_GROUP_SIZE / ACROSS)
        for (spg_i32 first = spg_local_id() % ACROSS; first < n; first += AT_ONCE * ACROSS) {
            spg_value old[AT_ONCE];
            SPG_UNROLL
            for (spg_i32 m = 0, j = first; m < AT_ONCE; m++, j += ACROSS)
                old[m] = j < n && j != pivot ? M[i * n + j] : spg_zero();
            SPG_UNROLL
            for (spg_i32 m = 0, j = first; m < AT_ONCE; m++, j += ACROSS)
                if (j < n)
                    M[i * n + j] =
                        i == pivot ? row[j] : spg_sub(old[m], spg_mul(column[i], row[j]));
        }
}

/* One group inverts diag(weights)·A. `M` starts as zeros. */
SPG_FUNCTION void invert_coarsest(spg_team team, SPG_LOCAL spg_value *row,
                                  SPG_LOCAL spg_value *column, spg_csr_in A,
                                  SPG_GLOBAL const spg_value *weights,
                                  SPG_GLOBAL const spg_real *magnitudes, spg_real noise,
                                  SPG_GLOBAL spg_value *M)
{
    const spg_i32 n = (spg_i32)spg_rows(A);
    FOR_IN_GROUP (i, 0, n)
        SPG_FOR_ROW (A, i, k)
            M[i * n + spg_col(A, k)] = spg_mul(weights[i], spg_entry(A, k));
    for (spg_i32 k = 0; k < n; k++) {
        spg_barrier();
        spg_real terms = 0;
        FOR_IN_GROUP (i, 0, n) {
            column[i] = M[i * n + k];
            terms += i > k ? 0 : (i == k ? 1 : spg_abs2(column[i])) * magnitudes[i];
        }
        terms = spg_group_sum_real(team, terms);
        const spg_value pivot = M[k * n + k];
        const spg_value inverse = spg_abs(pivot) > noise * (terms * spg_abs(weights[k]))
                                      ? spg_div(spg_one(), pivot)
                                      : spg_zero();
        FOR_IN_GROUP (j, 0, n)
            row[j] = j == k ? inverse : spg_mul(inverse, M[k * n + j]);
        spg_barrier();
        clear_column(n, k, row, column, M);
    }
}

SPG_FUNCTION void solve_coarsest(spg_team team, spg_i32 shift, spg_i32 n,
                                 SPG_GLOBAL const spg_value *M, SPG_GLOBAL const narrow_value *b,
                                 SPG_GLOBAL narrow_value *x)
{
    FOR_MY_ROWS (i, n) {
        spg_value sum = spg_zero();
        for (spg_i32 j = i < n ? LANE : n; j < n; j += LANES)
            sum = spg_mul_add(M[i * n + j], widened(b[j]), sum);
        sum = OVER_LANES(sum, sum);
        if (i < n && LANE == 0)
            x[i] = narrowed(sum);
    }
}

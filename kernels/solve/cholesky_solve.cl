/* Solves with the panels of a Cholesky factor. A group takes one front and one column, and works in
 * the front's own vector, which has an element for each of its rows. */
#include "solve/fronts.h"

#define SOLVE_PARAMETERS \
    spg_team team, SPG_LOCAL spg_value *block, SPG_GLOBAL const spg_i64 *fronts, \
        spg_index first_front, SPG_GLOBAL const spg_index *children, \
        SPG_GLOBAL const spg_index *rows, SPG_GLOBAL const spg_value *panels, spg_i32 conjugate, \
        SPG_GLOBAL spg_value *vectors, spg_i64 row_count

/* After the block in local memory come a right-hand side for it, and the solution. */
#define PENDING (block + BLOCK * (BLOCK + 1))
#define SOLVED (PENDING + BLOCK)

SPG_FUNCTION void solve_block(SPG_LOCAL spg_value *block, spg_i32 size, bool adjoint)
{
    for (spg_i32 step = 0; step < size; step++) {
        const spg_i32 k = adjoint ? size - 1 - step : step;
        spg_barrier();
        FOR_MY_SHARE (i, adjoint ? 0 : k, adjoint ? k + 1 : size) {
            const spg_value x = spg_scale(1 / spg_re(block[IN_BLOCK(k, k)]), PENDING[k]);
            const spg_value entry =
                adjoint ? spg_conj(block[IN_BLOCK(k, i)]) : block[IN_BLOCK(i, k)];
            if (i == k)
                SOLVED[k] = x;
            else
                PENDING[i] = spg_sub(PENDING[i], spg_mul(entry, x));
        }
    }
    spg_barrier();
}

SPG_FUNCTION void solve_up(SOLVE_PARAMETERS, spg_dense_in B)
{
    const front f = front_at(fronts, first_front + spg_group_id() / spg_cols(B));
    const spg_i64 column = spg_group_id() % spg_cols(B);
    vectors += column * row_count;
    SPG_GLOBAL spg_value *const mine = vectors + f.rows_at;
    FOR_MY_SHARE (i, 0, f.size)
        mine[i] = i < f.width ? conjugate_if(conjugate, SPG_AT2(B, rows[f.rows_at + i], column))
                              : spg_zero();
    for (spg_i32 c = f.first_child; c < f.end_child; c++) {
        const front child = front_at(fronts, children[c]);
        spg_barrier();
        FOR_MY_SHARE (i, child.width, child.size) {
            const spg_index place = rows[child.rows_at + i];
            mine[place] = spg_add(mine[place], vectors[child.rows_at + i]);
        }
    }
    for (spg_i32 first = 0; first < f.width; first += BLOCK) {
        spg_barrier();
        const spg_i32 size = load_block(f, first, panels, block);
        FOR_MY_SHARE (i, 0, size)
            PENDING[i] = mine[first + i];
        solve_block(block, size, false);
        FOR_MY_SHARE (i, 0, size)
            mine[first + i] = SOLVED[i];
        FOR_MY_SHARE (i, first + size, f.size) {
            spg_value sum = spg_zero();
            for (spg_i32 k = 0; k < size; k++)
                sum = spg_mul_add(panels[in_panel(f, i, first + k)], SOLVED[k], sum);
            mine[i] = spg_sub(mine[i], sum);
        }
    }
}

SPG_FUNCTION void solve_down(SOLVE_PARAMETERS, spg_dense_inout X)
{
    const front f = front_at(fronts, first_front + spg_group_id() / spg_cols(X));
    const spg_i64 column = spg_group_id() % spg_cols(X);
    vectors += column * row_count;
    SPG_GLOBAL spg_value *const mine = vectors + f.rows_at;
    FOR_MY_SHARE (i, f.width, f.size)
        mine[i] = vectors[f.parent_rows_at + rows[f.rows_at + i]];
    for (spg_i32 first = (f.width - 1) / BLOCK * BLOCK; first >= 0; first -= BLOCK) {
        spg_barrier();
        const spg_i32 size = load_block(f, first, panels, block);
        for (spg_i32 base = 0; base < size; base += SPG_TEAMS_PER_GROUP) {
            const spg_i32 k = base + spg_team_in_group();
            const spg_i32 end = k < size ? f.size : 0;
            spg_value sum = spg_zero();
            for (spg_i32 i = first + size + spg_team_lane(); i < end; i += SPG_TEAM_WIDTH)
                sum = spg_mul_add(spg_conj(panels[in_panel(f, i, first + k)]), mine[i], sum);
            sum = spg_team_sum(team, sum);
            if (k < size && spg_team_lane() == 0)
                PENDING[k] = spg_sub(mine[first + k], sum);
        }
        solve_block(block, size, true);
        FOR_MY_SHARE (i, 0, size) {
            mine[first + i] = SOLVED[i];
            SPG_AT2(X, rows[f.rows_at + first + i], column) = conjugate_if(conjugate, SOLVED[i]);
        }
    }
}

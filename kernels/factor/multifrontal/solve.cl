/* Solves with the panels of a Cholesky factor. Each front has a vector of its own, with an element
 * for each of its rows, for each column of the right-hand side.
 *
 * One group solves with a small front. A large one goes a span of columns at a time: one group
 * solves with the span's triangle, and many share the rectangle below it. */
#include "factor/multifrontal/panels.h"

/* A `span` of 0 is the whole front, rectangle included. */
#define SOLVE_PARAMETERS \
    spg_team team, SPG_GLOBAL const spg_i64 *fronts, spg_index first_front, spg_index begin, \
        spg_index span, SPG_GLOBAL const spg_index *rows, SPG_GLOBAL const spg_value *panels, \
        SPG_GLOBAL spg_value *vectors, spg_i64 row_count, spg_index columns

/* Groups count the parts of a front first, then the columns, then the fronts. */
typedef struct solve_task {
    front f;
    spg_i64 column;
    spg_i32 end; /* of the span */
} solve_task;

SPG_FUNCTION solve_task task_of(SPG_GLOBAL const spg_i64 *fronts, spg_index first_front,
                                spg_index begin, spg_index span, spg_index columns, spg_index parts)
{
    solve_task task;
    task.f = front_at(fronts, first_front + spg_group_id() / parts / columns);
    task.column = spg_group_id() / parts % columns;
    task.end = span ? min(begin + span, task.f.width) : task.f.width;
    return task;
}

/* After the block in local memory come a right-hand side for it, and the solution. */
#define PENDING (block + BLOCK * (BLOCK + 1))
#define SOLVED (PENDING + BLOCK)

SPG_FUNCTION void solve_block(SPG_LOCAL spg_value *block, spg_i32 size, bool adjoint)
{
    for (spg_i32 step = 0; step < size; step++) {
        const spg_i32 k = adjoint ? size - 1 - step : step;
        spg_barrier();
        FOR_IN_GROUP (i, adjoint ? 0 : k, adjoint ? k + 1 : size) {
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

SPG_FUNCTION void solve_up(SOLVE_PARAMETERS, SPG_LOCAL spg_value *block, spg_i32 conjugate,
                           spg_dense_in B, SPG_GLOBAL const spg_index *children)
{
    const solve_task task = task_of(fronts, first_front, begin, span, columns, 1);
    const front f = task.f;
    vectors += task.column * row_count;
    SPG_GLOBAL spg_value *const mine = vectors + f.rows_at;
    FOR_IN_GROUP (i, 0, begin == 0 ? f.size : 0)
        mine[i] = i < f.width
                      ? conjugate_if(conjugate, SPG_AT2(B, rows[f.rows_at + i], task.column))
                      : spg_zero();
    for (spg_i32 c = begin == 0 ? f.first_child : f.end_child; c < f.end_child; c++) {
        const front child = front_at(fronts, children[c]);
        spg_barrier();
        FOR_IN_GROUP (i, child.width, child.size) {
            const spg_index place = rows[child.rows_at + i];
            mine[place] = spg_add(mine[place], vectors[child.rows_at + i]);
        }
    }
    for (spg_i32 first = begin; first < task.end; first += BLOCK) {
        spg_barrier();
        const spg_i32 size = load_block(f, first, panels, block);
        FOR_IN_GROUP (i, 0, size)
            PENDING[i] = mine[first + i];
        solve_block(block, size, false);
        FOR_IN_GROUP (i, 0, size)
            mine[first + i] = SOLVED[i];
        FOR_IN_GROUP (i, first + size, span ? task.end : f.size) {
            spg_value sum = spg_zero();
            for (spg_i32 k = 0; k < size; k++)
                sum = spg_mul_add(panels[in_panel(f, i, first + k)], SOLVED[k], sum);
            mine[i] = spg_sub(mine[i], sum);
        }
    }
}

/* A part is BLOCK rows below the span; the group's teams share the span's columns. */
SPG_FUNCTION void push_below(SOLVE_PARAMETERS, spg_index parts, SPG_LOCAL spg_value *sums)
{
    const solve_task task = task_of(fronts, first_front, begin, span, columns, parts);
    const front f = task.f;
    vectors += task.column * row_count;
    SPG_GLOBAL spg_value *const mine = vectors + f.rows_at;
    const spg_i32 top = task.end + (spg_i32)(spg_group_id() % parts) * BLOCK;
    const spg_i32 count = min(BLOCK, f.size - top);
    SPG_LOCAL spg_value *const my_sums = sums + spg_team_in_group() * BLOCK;
    for (spg_i32 i = spg_team_lane(); i < count; i += SPG_TEAM_WIDTH) {
        spg_value sum = spg_zero();
        for (spg_i32 k = begin + spg_team_in_group(); k < task.end; k += SPG_TEAMS_PER_GROUP)
            sum = spg_mul_add(panels[in_panel(f, top + i, k)], mine[k], sum);
        my_sums[i] = sum;
    }
    spg_barrier();
    FOR_IN_GROUP (i, 0, count) {
        spg_value rest = mine[top + i];
        for (spg_i32 t = 0; t < SPG_TEAMS_PER_GROUP; t++)
            rest = spg_sub(rest, sums[t * BLOCK + i]);
        mine[top + i] = rest;
    }
}

/* A part is one column of the span. Rows beyond the front's own are read from its parent. */
SPG_FUNCTION void pull_from_below(SOLVE_PARAMETERS, spg_index parts)
{
    const solve_task task = task_of(fronts, first_front, begin, span, columns, parts);
    const front f = task.f;
    vectors += task.column * row_count;
    SPG_GLOBAL spg_value *const mine = vectors + f.rows_at;
    const spg_i32 k = begin + (spg_i32)(spg_group_id() % parts);
    spg_value sum = spg_zero();
    FOR_IN_GROUP (i, task.end, k < task.end ? f.size : 0) {
        const spg_value x = i < f.width ? mine[i] : vectors[f.parent_rows_at + rows[f.rows_at + i]];
        sum = spg_mul_add(spg_conj(panels[in_panel(f, i, k)]), x, sum);
    }
    sum = spg_group_sum(team, sum);
    if (k < task.end && spg_local_id() == 0)
        mine[k] = spg_sub(mine[k], sum);
}

SPG_FUNCTION void solve_down(SOLVE_PARAMETERS, SPG_LOCAL spg_value *block, spg_i32 conjugate,
                             spg_dense_inout X)
{
    const solve_task task = task_of(fronts, first_front, begin, span, columns, 1);
    const front f = task.f;
    vectors += task.column * row_count;
    SPG_GLOBAL spg_value *const mine = vectors + f.rows_at;
    FOR_IN_GROUP (i, f.width, begin == 0 ? f.size : 0)
        mine[i] = vectors[f.parent_rows_at + rows[f.rows_at + i]];
    for (spg_i32 first = (task.end - 1) / BLOCK * BLOCK; first >= begin; first -= BLOCK) {
        spg_barrier();
        const spg_i32 size = load_block(f, first, panels, block);
        for (spg_i32 base = 0; base < size; base += SPG_TEAMS_PER_GROUP) {
            const spg_i32 k = base + spg_team_in_group();
            const spg_i32 bottom = k >= size ? 0 : span ? task.end : f.size;
            spg_value sum = spg_zero();
            for (spg_i32 i = first + size + spg_team_lane(); i < bottom; i += SPG_TEAM_WIDTH)
                sum = spg_mul_add(spg_conj(panels[in_panel(f, i, first + k)]), mine[i], sum);
            sum = spg_team_sum(team, sum);
            if (k < size && spg_team_lane() == 0)
                PENDING[k] = spg_sub(mine[first + k], sum);
        }
        solve_block(block, size, true);
        FOR_IN_GROUP (i, 0, size) {
            mine[first + i] = SOLVED[i];
            SPG_AT2(X, rows[f.rows_at + first + i], task.column) =
                conjugate_if(conjugate, SOLVED[i]);
        }
    }
}

/* The products of a front, a tile to a group. With the inverse M of a diagonal block, and P′ and M′
 * from the other side, or else the same side and perhaps conjugated, trsm: P = F₂₁·M′ᵀ,   update:
 * F₂₂ −= P·S·P′ᵀ, in the lower triangle. */
#include "factor/multifrontal/tile.h"

/* Where a tile lies in its front, and which columns of the panel it sums over. */
typedef struct tile {
    spg_i32 row, col, end_col, first, end;
} tile;

SPG_FUNCTION tile locate_tile(spgi_front f, spg_i32 job, spg_i32 column, spg_i32 span, spg_i32 part)
{
    const spg_i32 end_col = min(column + span, f.width);
    const spg_i32 top = job == SPGI_TRSM ? end_col : job == SPGI_UPDATE_PANEL ? column : f.width;
    const spg_i32 down = (f.size - top + TILE - 1) / TILE;
    tile t;
    t.row = top + part % down * TILE;
    t.col = (job == SPGI_TRSM ? column : top) + part / down * BLOCK;
    t.end_col = job == SPGI_UPDATE_REST ? f.size : end_col;
    t.first = job == SPGI_TRSM ? column : column - span;
    t.end = top;
    return t;
}

SPG_FUNCTION void multiply(FRONT_PARAMETERS, spg_i32 shift, spg_i32 job, spg_i32 column,
                           spg_i32 span, spg_i32 hermitian, SPG_GLOBAL const spg_value *signs,
                           SPG_GLOBAL spg_value *updates, SPG_LOCAL spg_value *room)
{
    const spg_i32 side = side_stride ? (spg_i32)(spg_group_id() & 1) : 0;
    const spg_i64 number = spg_group_id() >> (side_stride != 0);
    const spgi_front_task task = task_at(tasks, number >> shift);
    const spgi_front f = front_at(fronts, task.front);
    const tile t =
        locate_tile(f, job, column, span, task.part + (spg_i32)(number & ((1 << shift) - 1)));
    const bool idle = t.col >= t.end_col || t.row + TILE <= t.col;
    product p;
    p.left = panels + side * side_stride + in_panel(f, t.row, t.first);
    p.right = panels + (1 - side) * side_stride + in_panel(f, t.col, t.first);
    p.signs = signs && job != SPGI_TRSM ? signs + f.first + t.first : 0;
    p.ld = f.size;
    p.rows = min(TILE, f.size - t.row);
    p.cols = idle ? 0 : min(BLOCK, t.end_col - t.col);
    p.depth = idle ? 0 : t.end - t.first;
    p.skew = t.row - t.col;
    p.factor = job == SPGI_TRSM ? 1 : -1;
    p.conjugate = hermitian;

    /* Each column of a packed update is one shorter than the one before. */
    const bool packed = job == SPGI_UPDATE_REST;
    SPG_GLOBAL spg_value *const corner =
        packed ? updates + in_update(f, side, t.row, t.col)
               : panels + side * side_stride + in_panel(f, t.row, t.col);
    const spg_i64 ld = packed ? f.size - t.col : f.size;
    const bool adds = job == SPGI_UPDATE_PANEL || (packed && f.child_count > 0);
#define IS_WANTED(at) \
    (SUM_ROW(at) < p.rows && SUM_COL(at) < p.cols && SUM_ROW(at) + p.skew >= SUM_COL(at))
#define TARGET(at) \
    corner[SUM_COL(at) * ld - (packed ? SUM_COL(at) * (SUM_COL(at) + 1) / 2 : 0) + SUM_ROW(at)]
    spg_value sums[SUMS];
    FOR_MY_SUMS (p, at)
        sums[at] = adds && IS_WANTED(at) ? TARGET(at) : spg_zero();
    accumulate(p, room, sums);
    FOR_MY_SUMS (p, at)
        if (IS_WANTED(at))
            TARGET(at) = sums[at];
}

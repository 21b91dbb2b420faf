/* Extend-add: a group adds to one strip of a front's columns what each child's update has for them,
 * child by child, so that every sum has one order. */
#include "factor/multifrontal/fronts.h"

#define AT_ONCE 8

/* Up to AT_ONCE columns of the child's update from `first` on, all of whose loads are under way
 * together. */
SPG_FUNCTION void add_columns(spgi_front f, spgi_front child, spg_i32 side, spg_i32 first,
                              spg_i32 end_col, SPG_GLOBAL const spg_i32 *places,
                              SPG_GLOBAL spg_value *panels, SPG_GLOBAL spg_value *updates)
{
    const spg_i32 border = child.size - child.width;
    SPG_GLOBAL spg_value *targets[AT_ONCE];
    spg_i32 count = 0;
    SPG_UNROLL
    for (spg_i32 c = 0; c < AT_ONCE; c++) {
        const spg_i32 col = places[min(first + c, border - 1)];
        count += first + c < border && col < end_col;
        targets[c] = (col < f.width ? panels + in_panel(f, col, col)
                                    : updates + in_update(f, side, col, col)) -
                     col;
    }
    SPG_GLOBAL const spg_value *const corner =
        updates + in_update(child, side, child.width + first, child.width + first);
    const spg_i32 height = border - first;
    FOR_IN_GROUP (i, 0, height) {
        const spg_i32 row = places[first + i];
        spg_value sums[AT_ONCE];
        SPG_UNROLL
        for (spg_i32 c = 0; c < AT_ONCE; c++)
            if (c < count && c <= i)
                sums[c] =
                    spg_add(targets[c][row], corner[(spg_i64)c * height - c * (c + 1) / 2 + i]);
        SPG_UNROLL
        for (spg_i32 c = 0; c < AT_ONCE; c++)
            if (c < count && c <= i)
                targets[c][row] = sums[c];
    }
}

SPG_FUNCTION void extend_add(FRONT_PARAMETERS, SPG_GLOBAL const spg_i32 *strips,
                             SPG_GLOBAL const spg_i32 *pieces,
                             SPG_GLOBAL const spg_i32 *border_places, SPG_GLOBAL spg_value *updates)
{
    const spg_i32 side = side_stride ? (spg_i32)(spg_group_id() & 1) : 0;
    const spgi_front_task task = task_at(tasks, spg_group_id() >> (side_stride != 0));
    const spgi_front f = front_at(fronts, task.front);
    const spgi_strip strip = ((SPG_GLOBAL const spgi_strip *)strips)[task.part];
    const spg_i32 end_piece = ((SPG_GLOBAL const spgi_strip *)strips)[task.part + 1].first_piece;
    const spg_i32 from = max(strip.begin, f.width);
    const spg_i32 to = max(strip.end, f.width);
    for (spg_i64 at = in_update(f, side, from, from) + spg_local_id();
         at < in_update(f, side, to, to); at += SPG_GROUP_SIZE)
        updates[at] = spg_zero();
    for (spg_i32 p = strip.first_piece; p < end_piece; p++) {
        const spgi_front_task piece = task_at(pieces, p);
        const spgi_front child = front_at(fronts, piece.front);
        SPG_GLOBAL const spg_i32 *const places = border_places + child.border_at;
        spg_barrier();
        for (spg_i32 j = piece.part; j < child.size - child.width && places[j] < strip.end;
             j += AT_ONCE)
            add_columns(f, child, side, j, strip.end, places, panels + side * side_stride, updates);
    }
}

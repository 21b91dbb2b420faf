/* Reading one triangle of a symmetric stencil. Each lower entry of a shape has a mirror: the place,
 * in the row of its column, at which its twin mostly lies. A row is marked if all its mirrors hold
 * its own values, bit for bit. It then reads those, which their row has just brought into the
 * cache. The other rows read their own, so nothing rests on the matrix being symmetric. */
#include "ops/spmv/stencil.h"

/* Looks at every `gap`-th row. A twin lies furthest along in a row that no boundary cuts short, and
 * `mirrors` counts from 1. `counts` gains the lower entries, and those equal to their twins. */
SPG_FUNCTION void find_mirrors(spg_team team, spg_csr_in A, SPG_GLOBAL const spg_value *from,
                               SPG_GLOBAL const spg_index *sources,
                               SPG_GLOBAL const spg_u16 *shapes, spg_i32 gap, spg_i32 stride,
                               SPG_GLOBAL spg_i32 *mirrors, SPG_GLOBAL spg_i32 *counts)
{
    const spg_i64 row = spg_team_id() * gap;
    const spg_i32 shape = row < spg_rows(A) ? shapes[row] : 0;
    const spg_index begin = shape ? spg_row_begin(A, row) : 0;
    const spg_index end = shape ? spg_row_end(A, row) : 0;
    spg_i32 lower = 0;
    spg_i32 equal = 0;
    for (spg_index k = begin + spg_team_lane(); k < end && spg_col(A, k) < row;
         k += SPG_TEAM_WIDTH) {
        const spg_index col = spg_col(A, k);
        const spg_index twin = lower_bound_col(A, spg_row_begin(A, col), spg_row_end(A, col), row);
        lower++;
        if (shapes[col] == 0 || twin == spg_row_end(A, col) || spg_col(A, twin) != row)
            continue;
        equal += are_identical(source_value(from, sources, k), source_value(from, sources, twin));
        spg_fetch_max_i32(mirrors + shape * stride + (k - begin),
                          (spg_i32)(twin - spg_row_begin(A, col)) + 1);
    }
    lower = spg_group_sum_i32(team, lower);
    equal = spg_group_sum_i32(team, equal);
    if (spg_local_id() == 0) {
        spg_fetch_add_i32(counts, lower);
        spg_fetch_add_i32(counts + 1, equal);
    }
}

/* Turns each mirror into the cell of its value, counted from the row's number. An entry without
 * one, as all those of shape 0, gets its own. */
SPG_FUNCTION void locate_mirrors(SPG_GLOBAL const spg_i32 *offsets, spg_i32 count, spg_i32 stride,
                                 spg_i32 gap, SPG_GLOBAL spg_i32 *mirrors)
{
    const spg_i64 i = spg_global_id();
    if (i < count)
        mirrors[i] =
            mirrors[i] > 0 ? (mirrors[i] - 1) * gap + offsets[i] : (spg_i32)(i % stride) * gap;
}

SPG_FUNCTION void mark_mirrored(SPG_GLOBAL const spg_i32 *mirrors, spg_i32 stride,
                                SPG_GLOBAL const spg_value *values, spg_i32 rows,
                                SPG_GLOBAL spg_u16 *shapes)
{
    const spg_i64 row = spg_global_id();
    if (row >= rows)
        return;
    const spg_i32 shape = shapes[row] % SPGI_MIRRORED;
    SPG_GLOBAL const spg_i32 *const twins = mirrors + shape * stride;
    bool same = shape != 0;
    for (spg_i32 j = 0; j < stride; j++)
        if (twins[j] != mirrors[j])
            same &= are_identical(values[row + mirrors[j]], values[row + twins[j]]);
    shapes[row] = (spg_u16)(same ? shape + SPGI_MIRRORED : shape);
}

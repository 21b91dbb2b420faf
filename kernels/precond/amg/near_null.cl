/* The vectors that the coarse levels must represent; see near_null.c. */
#include "precond/amg/rows.h"

/* A constant for each unknown of a node, and then the rotations about the origin. */
SPG_FUNCTION void rigid_modes(spg_i32 block, SPG_GLOBAL const spg_real *coordinates,
                              spg_i64 node_stride, spg_i64 axis_stride,
                              SPG_GLOBAL const spg_real *origin, spg_i64 origin_stride,
                              spg_dense_inout B)
{
    const spg_i64 row = spg_global_id();
    if (row >= spg_rows(B))
        return;
    const spg_i32 mine = (spg_i32)(row % block);
    for (spg_i32 mode = 0; mode < block; mode++)
        SPG_AT2(B, row, mode) = spg_from_real(mode == mine);
    for (spg_i32 from = 0; block + from < spg_cols(B); from++) {
        const spg_i32 to = (from + 1) % block;
        const spg_i64 axis = mine == from ? to : from;
        const spg_real arm = coordinates[row / block * node_stride + axis * axis_stride] -
                             origin[axis * origin_stride];
        SPG_AT2(B, row, block + from) = spg_from_real(mine == from ? -arm : mine == to ? arm : 0);
    }
}

#define FOR_MY_MEMBERS(row) \
    for (spg_i64 at = begin + LANE, row; at < last && (row = members[at], true); at += LANES)

/* B = Q·R on the rows of each aggregate, by modified Gram-Schmidt. B becomes Q, and the triangles R
 * are stacked in `coarse`. A column that depends on those before it becomes 0. */
SPG_FUNCTION void orthonormalise(spg_team team, spg_i32 shift, spg_i32 count,
                                 SPG_GLOBAL const spg_index *starts,
                                 SPG_GLOBAL const spg_index *members,
                                 SPG_GLOBAL const spg_real *largest, spg_dense_inout B,
                                 spg_dense_inout coarse)
{
    const spg_i32 width = (spg_i32)spg_cols(B);
    FOR_MY_ROWS (aggregate, count) {
        const spg_index begin = aggregate < count ? starts[aggregate] : 0;
        const spg_index last = aggregate < count ? starts[aggregate + 1] : 0;
        const bool writes = aggregate < count && LANE == 0;
        for (spg_i32 j = 0; j < width; j++) {
            spg_real unit = 0;
            FOR_MY_MEMBERS (row)
                unit = fmax(unit, largest[row] > 0 ? spg_abs(SPG_AT2(B, row, j)) : 0);
            unit = OVER_LANES(max_real, unit);
            FOR_MY_MEMBERS (row)
                SPG_AT2(B, row, j) =
                    spg_scale(largest[row] > 0 && unit > 0 ? 1 / unit : 0, SPG_AT2(B, row, j));
            for (spg_i32 i = 0; i < width; i++) {
                spg_value dot = spg_zero();
                FOR_MY_MEMBERS (row)
                    if (i <= j)
                        dot = spg_mul_add(spg_conj(SPG_AT2(B, row, i)), SPG_AT2(B, row, j), dot);
                dot = OVER_LANES(sum, dot);
                const spg_real norm = i == j ? sqrt(spg_re(dot)) : 0;
                const spg_real inverse = norm > 64 * SPG_EPSILON ? 1 / norm : 0;
                FOR_MY_MEMBERS (row) {
                    const spg_value old = SPG_AT2(B, row, j);
                    if (i <= j)
                        SPG_AT2(B, row, j) = i == j
                                                 ? spg_scale(inverse, old)
                                                 : spg_sub(old, spg_mul(dot, SPG_AT2(B, row, i)));
                }
                if (writes)
                    SPG_AT2(coarse, aggregate * width + i, j) =
                        spg_scale(unit, i == j ? spg_from_real(inverse > 0 ? norm : 0) : dot);
            }
        }
    }
}

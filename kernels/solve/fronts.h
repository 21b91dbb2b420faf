/* The fronts of a Cholesky factor; see the library's fronts.h. Panels and updates are column-major,
 * and only their lower parts mean anything. */
#ifndef SPGI_KERNELS_FRONTS_H
#define SPGI_KERNELS_FRONTS_H

#include "solve/faults.h"

#define BLOCK 32
#define STRIP 8

typedef struct front {
    spg_i32 first, width, size;
    spg_i64 rows_at, panel_at, update_at, parent_rows_at;
    spg_i32 first_child, end_child;
} front;

SPG_FUNCTION front front_at(SPG_GLOBAL const spg_i64 *fronts, spg_i64 number)
{
    SPG_GLOBAL const spg_i64 *const words = fronts + 9 * number;
    const front found = {(spg_i32)words[0], (spg_i32)words[1], (spg_i32)words[2],
                         words[3],          words[4],          words[5],
                         words[6],          (spg_i32)words[7], (spg_i32)words[8]};
    return found;
}

SPG_FUNCTION spg_i64 in_panel(front f, spg_i32 row, spg_i32 col)
{
    return f.panel_at + (spg_i64)col * f.size + row;
}

/* `row` and `col` count in the front. */
SPG_FUNCTION spg_i64 in_update(front f, spg_i32 row, spg_i32 col)
{
    return f.update_at + (spg_i64)(col - f.width) * (f.size - f.width) + (row - f.width);
}

/* A diagonal block in local memory, padded against bank conflicts. */
#define IN_BLOCK(row, col) ((col) * (BLOCK + 1) + (row))

#define FOR_MY_SHARE(i, begin, end) \
    for (spg_i32 i = (begin) + spg_local_id(); i < (end); i += SPG_GROUP_SIZE)

/* The lower part of the diagonal block at `column`. Returns its size. */
SPG_FUNCTION spg_i32 load_block(front f, spg_i32 column, SPG_GLOBAL const spg_value *panels,
                                SPG_LOCAL spg_value *block)
{
    const spg_i32 size = min(BLOCK, f.width - column);
    FOR_MY_SHARE (i, 0, size * BLOCK)
        if (i % BLOCK >= i / BLOCK && i % BLOCK < size)
            block[IN_BLOCK(i % BLOCK, i / BLOCK)] =
                panels[in_panel(f, column + i % BLOCK, column + i / BLOCK)];
    return size;
}

#endif

/* The fronts of a Cholesky factor; see the library's fronts.h. Panels and updates are column-major,
 * and only their lower parts mean anything. */
#ifndef SPGI_KERNELS_PANELS_H
#define SPGI_KERNELS_PANELS_H

#include "analysis/fronts_shared.h"
#include "operator/defects.h"

#define BLOCK SPGI_BLOCK

typedef spgi_front front;

SPG_FUNCTION front front_at(SPG_GLOBAL const spg_i64 *fronts, spg_i64 number)
{
    return ((SPG_GLOBAL const front *)fronts)[number];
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

/* The lower part of the diagonal block at `column`. Returns its size. */
SPG_FUNCTION spg_i32 load_block(front f, spg_i32 column, SPG_GLOBAL const spg_value *panels,
                                SPG_LOCAL spg_value *block)
{
    const spg_i32 size = min(BLOCK, f.width - column);
    FOR_IN_GROUP (i, 0, size * BLOCK)
        if (i % BLOCK >= i / BLOCK && i % BLOCK < size)
            block[IN_BLOCK(i % BLOCK, i / BLOCK)] =
                panels[in_panel(f, column + i % BLOCK, column + i / BLOCK)];
    return size;
}

#endif

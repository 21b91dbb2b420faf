/* Copying a matrix's values into a layout. */
#ifndef SPGI_SPMV_VALUES_H
#define SPGI_SPMV_VALUES_H

#include "common.h"
#include "ops/spmv/spmv_shared.h"

#define SLICE SPGI_SLICE_ROWS

/* Pads the offsets of a stencil's shape. */
#define NO_OFFSET (-2147483647 - 1)

/* Fills one lane of a slice: `count` entries from `first`, `stride` apart, and then zeros. */
SPG_FUNCTION void load_lane(SPG_GLOBAL const spg_value *values, SPG_GLOBAL const spg_index *sources,
                            spg_i64 first, spg_i32 stride, spg_i32 count, spg_i32 width,
                            SPG_GLOBAL spg_value *lane)
{
    /* Neighbours are loaded together, while their sector is still in the cache. */
    for (spg_i32 j = 0; j < width; j += 8) {
        spg_value loaded[8];
        SPG_UNROLL
        for (spg_i32 u = 0; u < 8; u++) {
            const spg_i64 k = first + (j + u) * stride;
            loaded[u] = j + u < count ? values[sources ? sources[k] : k] : spg_zero();
        }
        SPG_UNROLL
        for (spg_i32 u = 0; u < 8; u++)
            if (j + u < width)
                lane[(j + u) * SLICE] = loaded[u];
    }
}

#endif

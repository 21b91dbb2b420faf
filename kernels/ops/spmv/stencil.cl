/* The layout "stencil". A row stores its values and the number of its shape, and no columns.
 * Values lie slice by slice, with the 32 rows' j-th entries side by side. */
#include "ops/spmv/values.h"

/* With no `starts`, every slice is `widest` wide. */
SPG_FUNCTION void load_stencil(spg_csr_in A, SPG_GLOBAL const spg_value *from,
                               SPG_GLOBAL const spg_index *sources,
                               SPG_GLOBAL const spg_u16 *shapes, SPG_GLOBAL const spg_i32 *starts,
                               spg_i32 widest, SPG_GLOBAL spg_value *values)
{
    const spg_i64 row = spg_global_id();
    if (row >= spg_rows(A))
        return;
    const spg_i64 slice = row / SLICE;
    const spg_i64 start = starts ? starts[slice] : slice * widest;
    const spg_i32 count = shapes[row] ? (spg_i32)(spg_row_end(A, row) - spg_row_begin(A, row)) : 0;
    load_lane(from, sources, spg_row_begin(A, row), 1, count,
              starts ? (spg_i32)(starts[slice + 1] - start) : widest,
              values + start * SLICE + row % SLICE);
}

#ifdef WIDEST

#define STRIDE ((WIDEST + CHUNK - 1) / CHUNK * CHUNK)

SPG_FUNCTION void multiply_stencil(SPG_GLOBAL const spg_u16 *shapes,
                                   SPG_GLOBAL const spg_i32 *offsets,
                                   SPG_GLOBAL const spg_i32 *starts,
                                   SPG_GLOBAL const spg_value *values, spg_value alpha,
                                   spg_vector_in x, spg_value beta, spg_vector_inout y)
{
    if (spg_global_id() >= spg_length(y))
        return;
    const spg_i32 row = (spg_i32)spg_global_id();
    const spg_i32 slice = (spg_i32)((spg_u32)row / SLICE);
    const spg_i32 shape = stream_u16(shapes + row);
    const spg_i32 start = EVEN ? slice * WIDEST : starts[slice];
    const spg_i32 width = EVEN ? WIDEST : starts[slice + 1] - start;
    SPG_GLOBAL const spg_value *const lane = values + (spg_i64)start * SLICE + (row & (SLICE - 1));
    SPG_GLOBAL const spg_i32 *const list = offsets + shape * STRIDE;
    spg_value sum = spg_zero();
#pragma unroll 1
    for (spg_i32 j = 0; j < width; j += CHUNK) {
        spg_value entries[CHUNK];
        spg_value gathered[CHUNK];
        SPG_UNROLL
        for (spg_i32 u = 0; u < CHUNK; u++)
            entries[u] = (EVEN && STRIDE == WIDEST) || j + u < width
                             ? stream_value(lane + (j + u) * SLICE)
                             : spg_zero();
        SPG_UNROLL
        for (spg_i32 u = 0; u < CHUNK; u++) {
            const spg_i32 offset = list[j + u];
            gathered[u] = offset != NO_OFFSET ? SPG_AT(x, row + offset) : spg_zero();
        }
        SPG_UNROLL
        for (spg_i32 u = 0; u < CHUNK; u++)
            sum = spg_mul_add(conjugate_if(CONJUGATE, entries[u]), gathered[u], sum);
    }
    if (shape != 0)
        store_result(&SPG_AT(y, row), alpha, sum, beta);
}

#endif

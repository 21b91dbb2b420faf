/* The layout "stencil". A row stores its values and the number of its shape, and no columns. */
#include "ops/spmv/stencil.h"

/* Coefficients are constant if each row has the values of its shape's owner, and then no row needs
 * its own. Work-item i copies those of shape i, and compares those of row i. */
SPG_FUNCTION void compare_with_owners(spg_csr_in A, SPG_GLOBAL const spg_value *from,
                                      SPG_GLOBAL const spg_index *sources,
                                      SPG_GLOBAL const spg_u16 *shapes, spg_i32 shape_count,
                                      spg_i32 stride, SPG_GLOBAL spg_i32 *owners,
                                      SPG_GLOBAL spg_value *coefficients)
{
    const spg_i64 i = spg_global_id();
    if (i > 0 && i < shape_count)
        SPG_FOR_ROW (A, owners[i], k)
            coefficients[i * stride + k - spg_row_begin(A, owners[i])] =
                source_value(from, sources, k);
    if (i >= spg_rows(A) || shapes[i] == 0)
        return;
    const spg_index shift = spg_row_begin(A, owners[shapes[i]]) - spg_row_begin(A, i);
    SPG_FOR_ROW (A, i, k)
        if (!are_identical(source_value(from, sources, k),
                           source_value(from, sources, k + shift))) {
            raise_flag(owners);
            return;
        }
}

/* With no `starts`, every slice is `widest` wide. `gap` is 0 unless the values are mirrored. */
SPG_FUNCTION void load_stencil(spg_csr_in A, SPG_GLOBAL const spg_value *from,
                               SPG_GLOBAL const spg_index *sources,
                               SPG_GLOBAL const spg_value *table, SPG_GLOBAL const spg_i32 *owners,
                               SPG_GLOBAL spg_value *values, SPG_GLOBAL spg_u8 *codes,
                               SPG_GLOBAL const spg_i32 *varies, SPG_GLOBAL const spg_u16 *shapes,
                               SPG_GLOBAL const spg_i32 *starts, spg_i32 widest, spg_i32 chunk,
                               spg_i32 gap)
{
    const spg_i64 row = spg_global_id();
    if (row >= spg_rows(A) || (varies && !*varies))
        return;
    const dictionary known = {table, owners};
    const spg_i64 slice = row / SLICE;
    const spg_i64 start = starts ? starts[slice] : slice * widest;
    const spg_i32 count = shapes[row] ? (spg_i32)(spg_row_end(A, row) - spg_row_begin(A, row)) : 0;
    const lane_copy lane = {spg_row_begin(A, row),
                            1,
                            count,
                            starts ? (spg_i32)(starts[slice + 1] - start) : widest,
                            gap ? row : start * SLICE + row % SLICE,
                            gap ? gap : SLICE,
                            (slice * ((widest + chunk - 1) / chunk) * SLICE + row % SLICE) *
                                SPGI_STENCIL_PACK,
                            chunk,
                            SLICE * SPGI_STENCIL_PACK};
    load_lane(from, sources, known, lane, values, codes);
}

#ifdef WIDEST

#define PACK_WORDS (SPGI_STENCIL_PACK / 4)

/* For plain values, whose loads wait for nothing. */
SPG_FUNCTION void multiply_stencil(SPG_GLOBAL const spg_u16 *shapes,
                                   SPG_GLOBAL const spg_i32 *offsets,
                                   SPG_GLOBAL const spg_i32 *starts, value_store store,
                                   spg_value alpha, spg_vector_in x, spg_value beta,
                                   spg_vector_inout y)
{
    if (spg_global_id() >= spg_length(y))
        return;
    const spg_i32 row = (spg_i32)spg_global_id();
    const spg_i32 slice = (spg_i32)((spg_u32)row / SLICE);
    const spg_i32 shape = stream_u16(shapes + row);
    const spg_i32 start = EVEN ? slice * WIDEST : starts[slice];
    const spg_i32 width = EVEN ? WIDEST : starts[slice + 1] - start;
    SPG_GLOBAL const spg_value *const lane =
        store.values + (spg_i64)start * SLICE + (row & (SLICE - 1));
    SPG_GLOBAL const spg_i32 *const list = offsets + shape * STRIDE;
    spg_value sum = spg_zero();
#pragma unroll 1
    for (spg_i32 j = 0; j < width; j += CHUNK) {
        spg_value entries[CHUNK];
        spg_value gathered[CHUNK];
        SPG_UNROLL
        for (spg_i32 u = 0; u < CHUNK; u++)
            entries[u] = (EVEN && WIDEST % CHUNK == 0) || j + u < width
                             ? stream_value(lane + (j + u) * SLICE)
                             : spg_zero();
        SPG_UNROLL
        for (spg_i32 u = 0; u < CHUNK; u++) {
            const spg_i32 offset = WIDEST % CHUNK == 0 || j + u < WIDEST ? list[j + u] : NO_OFFSET;
            gathered[u] = offset != NO_OFFSET ? SPG_AT(x, row + offset) : spg_zero();
        }
        issue_loads();
        SPG_UNROLL
        for (spg_i32 u = 0; u < CHUNK; u++)
            sum = spg_mul_add(conjugate_if(CONJUGATE, entries[u]), gathered[u], sum);
    }
    if (shape != 0)
        store_result(&SPG_AT(y, row), alpha, sum, beta);
}

#if CHUNK % 4 == 0

/* What is loaded a step ahead of its use. */
typedef struct row_head {
    spg_u32 shape;
    spg_u32 codes[PACK_WORDS];
} row_head;

SPG_FUNCTION void load_pack(value_store store, spg_u32 row, spg_i32 number, spg_u32 *words)
{
    const spg_i64 pack = (spg_i64)(row / SLICE * (STRIDE / CHUNK) + number) * SLICE + row % SLICE;
    stream_pack(store.codes + pack * SPGI_STENCIL_PACK, SPGI_STENCIL_PACK, words);
}

SPG_FUNCTION row_head head_of(SPG_GLOBAL const spg_u16 *shapes, value_store store, bool has_codes,
                              spg_u32 row, spg_u32 end)
{
    row_head head = {0, {0}};
    if (row < end)
        head.shape = stream_u16(shapes + row);
    if (row < end && has_codes)
        load_pack(store, row, 0, head.codes);
    return head;
}

typedef struct __attribute__((aligned(16))) quad {
    spg_i32 at[4];
} quad;

/* Where a row's operands lie. `cells` holds, for mirrored values, the place of each. */
typedef struct row_places {
    spg_i32 row;
    SPG_GLOBAL const spg_i32 *offsets, *cells;
    SPG_GLOBAL const spg_value *values, *table, *x;
} row_places;

typedef enum value_place { BY_ROW, BY_CODE, BY_SHAPE } value_place;

/* Adds `count` entries from the j-th on. Padding reads x[0] and is left out of the sum: loads under
 * conditions would be issued one after another. */
SPG_FUNCTION spg_value add_chunk(row_places in, value_place place, const spg_u32 *codes, spg_i32 j,
                                 spg_i32 count, spg_value sum)
{
    quad offsets[CHUNK / 4];
    quad cells[CHUNK / 4];
    spg_value entries[CHUNK];
    spg_value gathered[CHUNK];
    SPG_UNROLL
    for (spg_i32 u = 0; u < count; u += 4) {
        offsets[u / 4] = *(SPG_GLOBAL const quad *)(in.offsets + j + u);
        if (!CODED)
            cells[u / 4] = *(SPG_GLOBAL const quad *)(in.cells + j + u);
    }
    SPG_UNROLL
    for (spg_i32 u = 0; u < count; u++) {
        gathered[u] = in.x[(spg_u32)max(in.row + offsets[u / 4].at[u % 4], 0)];
        entries[u] = place == BY_CODE    ? in.table[unpack(codes, 1, u)]
                     : place == BY_SHAPE ? in.table[j + u]
                     : CODED             ? in.values[(j + u) * SLICE]
                                         : in.values[(spg_u32)(in.row + cells[u / 4].at[u % 4])];
    }
    /* Codes need few bytes in flight, and do better with the registers saved. */
    if (!CODED)
        issue_loads();
    SPG_UNROLL
    for (spg_i32 u = 0; u < count; u++)
        if (offsets[u / 4].at[u % 4] != NO_OFFSET)
            sum = spg_mul_add(conjugate_if(CONJUGATE, entries[u]), gathered[u], sum);
    return sum;
}

SPG_FUNCTION spg_value sum_row(value_store store, value_place place, row_places in, row_head head)
{
    spg_value sum = spg_zero();
    spg_i32 j = 0;
#pragma unroll 1
    for (; j < STRIDE - CHUNK; j += CHUNK) {
        const row_head now = head;
        if (place == BY_CODE)
            load_pack(store, in.row, j / CHUNK + 1, head.codes);
        sum = add_chunk(in, place, now.codes, j, CHUNK, sum);
    }
    return add_chunk(in, place, head.codes, j, WIDEST - (STRIDE - CHUNK), sum);
}

/* For coded or mirrored values. With so few bytes to a row, a work-item takes several rows, and
 * loads the head of the next while it waits for x. */
SPG_FUNCTION void
multiply_compact(SPG_GLOBAL const spg_u16 *shapes, SPG_GLOBAL const spg_i32 *offsets,
                 SPG_GLOBAL const spg_i32 *mirrors, value_store store, spg_value alpha,
                 spg_vector_in x, spg_value beta, spg_vector_inout y, spg_i32 rows_each,
                 SPG_GLOBAL const spg_i32 *varies, SPG_GLOBAL const spg_value *coefficients)
{
    const bool constant_in_space = CODED && !*varies;
    const bool coded = CODED && *varies && distinct_values(store.known) < SPGI_VALUE_CODES;
    const spg_u32 first = (spg_u32)spg_group_id() * rows_each * SPG_GROUP_SIZE;
    const spg_u32 end = min(first + rows_each * SPG_GROUP_SIZE, (spg_u32)spg_length(y));
    row_head next = head_of(shapes, store, coded, first + spg_local_id(), end);
#pragma unroll 1
    for (spg_u32 row = first + spg_local_id(); row < end; row += SPG_GROUP_SIZE) {
        const row_head head = next;
        const spg_u32 start = (CODED ? head.shape : head.shape % SPGI_MIRRORED) * STRIDE;
        const row_places in = {
            (spg_i32)row,
            offsets + start,
            mirrors + (head.shape >= SPGI_MIRRORED ? start : 0),
            store.values + (CODED ? (spg_i64)(row / SLICE * WIDEST) * SLICE + row % SLICE : 0),
            constant_in_space ? coefficients + start : store.known.table,
            &SPG_AT(x, 0)};
        next = head_of(shapes, store, coded, row + SPG_GROUP_SIZE, end);
        const spg_value sum = constant_in_space ? sum_row(store, BY_SHAPE, in, head)
                              : coded           ? sum_row(store, BY_CODE, in, head)
                                                : sum_row(store, BY_ROW, in, head);
        if (head.shape != 0)
            store_result(&SPG_AT(y, row), alpha, sum, beta);
    }
}

#endif

#endif

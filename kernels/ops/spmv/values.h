/* The values of a layout, column by column of its slices: as they are, or as codes of a byte into a
 * dictionary. A refresh may bring more values than a dictionary holds, and must not wait for the
 * device, so the kernels themselves look which of the two is in use. */
#ifndef SPGI_SPMV_VALUES_H
#define SPGI_SPMV_VALUES_H

#include "common.h"
#include "ops/spmv/spmv_shared.h"

#define SLICE SPGI_SLICE_ROWS

/* An open hash table, whose slots are the codes. `owners` ends with the count of distinct values,
 * and `table` with the first of them. Both are null if there is no dictionary. */
typedef struct dictionary {
    SPG_GLOBAL const spg_value *table;
    SPG_GLOBAL const spg_i32 *owners;
} dictionary;

SPG_FUNCTION spg_i32 distinct_values(dictionary known)
{
    return known.owners ? known.owners[SPGI_VALUE_CODES] : SPGI_VALUE_CODES;
}

/* By their bits, so that signed zeros and NaNs stay what they are. */
SPG_FUNCTION bool are_identical(spg_value a, spg_value b)
{
    const value_words left = {a};
    const value_words right = {b};
    bool same = true;
    for (spg_i32 i = 0; i < VALUE_WORDS; i++)
        same &= left.words[i] == right.words[i];
    return same;
}

SPG_FUNCTION spg_u32 home_slot(spg_value value)
{
    const value_words bits = {value};
    spg_u32 hash = 0;
    for (spg_i32 i = 0; i < VALUE_WORDS; i++) {
        hash = (hash ^ (spg_u32)bits.words[i]) * 0x9E3779B1u;
        hash ^= hash >> 15;
    }
    return hash * 0x85EBCA6Bu >> 24;
}

/* The value is in the table, so no empty slot comes before it. */
SPG_FUNCTION spg_u8 code_of(dictionary known, spg_value value)
{
    spg_u32 slot = home_slot(value);
    for (spg_i32 i = 1; i < SPGI_VALUE_CODES && !are_identical(known.table[slot], value); i++)
        slot = (slot + 1) % SPGI_VALUE_CODES;
    return (spg_u8)slot;
}

/* Entry k of the matrix that the product applies. */
SPG_FUNCTION spg_value source_value(SPG_GLOBAL const spg_value *from,
                                    SPG_GLOBAL const spg_index *sources, spg_i64 k)
{
    return from[sources ? sources[k] : k];
}

/* `count` entries of the matrix, from `first` on and `stride` apart, and then padding up to
 * `width`. Their values lie `gap` apart from `cell` on. Their codes lie `pack` side by side, so
 * that one load fetches them, in packs that are `pack_gap` apart from `byte` on. */
typedef struct lane_copy {
    spg_i64 first;
    spg_i32 stride, count, width;
    spg_i64 cell, gap, byte;
    spg_i32 pack, pack_gap;
} lane_copy;

SPG_FUNCTION void load_lane(SPG_GLOBAL const spg_value *from, SPG_GLOBAL const spg_index *sources,
                            dictionary known, lane_copy lane, SPG_GLOBAL spg_value *values,
                            SPG_GLOBAL spg_u8 *codes)
{
    const spg_i32 distinct = distinct_values(known);
    for (spg_i32 j = 0; j < lane.count && distinct > 1 && distinct < SPGI_VALUE_CODES; j++)
        codes[lane.byte + j / lane.pack * lane.pack_gap + j % lane.pack] =
            code_of(known, source_value(from, sources, lane.first + j * lane.stride));
    /* Neighbours are loaded together, while their sector is still in the cache. */
    for (spg_i32 j = 0; j < lane.width && distinct >= SPGI_VALUE_CODES; j += 8) {
        spg_value loaded[8];
        SPG_UNROLL
        for (spg_i32 u = 0; u < 8; u++)
            loaded[u] = j + u < lane.count
                            ? source_value(from, sources, lane.first + (j + u) * lane.stride)
                            : spg_zero();
        SPG_UNROLL
        for (spg_i32 u = 0; u < 8; u++)
            if (j + u < lane.width)
                values[lane.cell + (j + u) * lane.gap] = loaded[u];
    }
}

/* What a product reads. */
typedef struct value_store {
    SPG_GLOBAL const spg_value *values;
    SPG_GLOBAL const spg_u8 *codes;
    dictionary known;
} value_store;

SPG_FUNCTION value_store make_value_store(SPG_GLOBAL const spg_value *values,
                                          SPG_GLOBAL const spg_u8 *codes,
                                          SPG_GLOBAL const spg_value *table,
                                          SPG_GLOBAL const spg_i32 *owners)
{
    const value_store store = {values, codes, {table, owners}};
    return store;
}

/* With one value no code is read, and this table has it at code 0. */
SPG_FUNCTION SPG_GLOBAL const spg_value *table_for(value_store store, spg_i32 distinct)
{
    return store.known.table + (distinct == 1 ? SPGI_VALUE_CODES : 0);
}

/* One load of 1, 2, 4, 8 or 16 bytes that are read once, from a place so aligned. */
SPG_FUNCTION void stream_pack(SPG_GLOBAL const spg_u8 *place, spg_i32 bytes, spg_u32 *words)
{
#if SPG_HAS_PTX
    if (bytes == 1)
        SPG_ASM_(STREAM_OP "u8 %0, [%1];" : "=r"(words[0]) : "l"(place));
    else if (bytes == 2)
        SPG_ASM_(STREAM_OP "u16 %0, [%1];" : "=r"(words[0]) : "l"(place));
    else if (bytes == 4)
        SPG_ASM_(STREAM_OP "u32 %0, [%1];" : "=r"(words[0]) : "l"(place));
    else if (bytes == 8)
        SPG_ASM_(STREAM_OP "v2.u32 {%0, %1}, [%2];" : "=r"(words[0]), "=r"(words[1]) : "l"(place));
    else
        SPG_ASM_(STREAM_OP "v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "l"(place));
#else
    if (bytes < 4)
        words[0] = bytes == 1 ? *place : *(SPG_GLOBAL const spg_u16 *)place;
    SPG_UNROLL
    for (spg_i32 i = 0; i < bytes / 4; i++)
        words[i] = ((SPG_GLOBAL const spg_u32 *)place)[i];
#endif
}

/* Number i of a pack of numbers that have `bytes` bytes each. Devices are little-endian. */
SPG_FUNCTION spg_u32 unpack(const spg_u32 *words, spg_i32 bytes, spg_i32 i)
{
    return words[i * bytes / 4] >> (i * bytes % 4 * 8) & 0xFFFFFFFFu >> (32 - 8 * bytes);
}

#endif

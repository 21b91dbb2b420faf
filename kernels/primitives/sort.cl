/* One pass of a stable radix sort on an 8-bit digit. Each group owns a share of the input: it
 * counts its digits, the counts are scanned, and it moves its elements to their places. */
#include "common.h"
#include "primitives/primitives_shared.h"

#define DIGITS (1 << SPGI_DIGIT_BITS)
#define TILE (ITEMS * SPG_GROUP_SIZE)

#if KEY_BITS == 64
typedef spg_u64 key_type;
#else
typedef spg_u32 key_type;
#endif
#if PAYLOAD_BITS == 64
typedef spg_u64 payload_type;
#else
typedef spg_u32 payload_type;
#endif

SPG_FUNCTION spg_i32 digit_of(key_type key, spg_i32 shift)
{
    return (spg_i32)(key >> shift) & (DIGITS - 1);
}

SPG_FUNCTION void count_digits(SPG_LOCAL spg_i32 *histogram, SPG_GLOBAL const key_type *keys,
                               spg_i64 count, spg_i32 shift, SPG_GLOBAL spg_index *counts)
{
    for (spg_i32 digit = spg_local_id(); digit < DIGITS; digit += SPG_GROUP_SIZE)
        histogram[digit] = 0;
    spg_barrier();
    const spg_i64 end = share_start(count, TILE, spg_group_id() + 1);
    for (spg_i64 tile = share_start(count, TILE, spg_group_id()); tile < end; tile += TILE) {
        spg_i32 digits[ITEMS];
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++) {
            const spg_i64 at = tile + i * SPG_GROUP_SIZE + spg_local_id();
            digits[i] = at < end ? digit_of(keys[at], shift) : -1;
        }
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++)
            if (digits[i] >= 0 && SPG_GROUP_SIZE == 1)
                histogram[digits[i]]++;
            else if (digits[i] >= 0)
                spg_local_fetch_add_i32(histogram + digits[i], 1);
    }
    spg_barrier();
    for (spg_i32 digit = spg_local_id(); digit < DIGITS; digit += SPG_GROUP_SIZE)
        counts[digit * spg_group_count() + spg_group_id()] = histogram[digit];
}

/* A null payload stands for the elements' positions. */
SPG_FUNCTION void move_serially(SPG_GLOBAL const key_type *keys,
                                SPG_GLOBAL const payload_type *payload, spg_i64 count,
                                spg_i32 shift, SPG_GLOBAL const spg_index *places,
                                SPG_GLOBAL key_type *moved_keys,
                                SPG_GLOBAL payload_type *moved_payload)
{
    spg_index next[DIGITS];
    for (spg_i32 digit = 0; digit < DIGITS; digit++)
        next[digit] = places[digit * spg_group_count() + spg_group_id()];
    const spg_i64 end = share_start(count, TILE, spg_group_id() + 1);
    for (spg_i64 at = share_start(count, TILE, spg_group_id()); at < end; at++) {
        const spg_index to = next[digit_of(keys[at], shift)]++;
        moved_keys[to] = keys[at];
        moved_payload[to] = payload ? payload[at] : (payload_type)at;
    }
}

#if SPG_GROUP_SIZE > 1

#define DIGITS_EACH (DIGITS / SPG_GROUP_SIZE)

/* The lanes of the team that hold this digit. Every mask is 0 before and after. */
SPG_FUNCTION spg_u32 lanes_with(spg_i32 digit, SPG_LOCAL spg_u32 *masks)
{
    spg_local_fetch_or_u32(masks + digit, 1u << spg_team_lane());
    spg_team_barrier();
    return masks[digit];
}

/* How many elements before this one in the team's part of the tile have its digit. */
SPG_FUNCTION spg_i32 rank_in_team(spg_i32 digit, SPG_LOCAL spg_u32 *masks, SPG_LOCAL spg_u16 *seen)
{
    const spg_u32 peers = lanes_with(digit, masks);
    const spg_i32 earlier = spg_popcount(peers & ((1u << spg_team_lane()) - 1));
    const spg_i32 before = seen[digit];
    spg_team_barrier();
    if (earlier == 0) {
        seen[digit] = (spg_u16)(before + spg_popcount(peers));
        masks[digit] = 0;
    }
    spg_team_barrier();
    return before + earlier;
}

/* Turns each team's counts into where its digits start in the sorted tile, and sets `shifts` to
 * what must be added to a place in the tile to give a place in the output. */
SPG_FUNCTION void place_digits(spg_team team, SPG_LOCAL spg_u16 *seen, SPG_LOCAL spg_index *shifts,
                               spg_index *next)
{
    const spg_i32 first = spg_local_id() * DIGITS_EACH;
    spg_i32 sum = 0;
    for (spg_i32 d = 0; d < DIGITS_EACH; d++)
        for (spg_i32 t = 0; t < SPG_TEAMS_PER_GROUP; t++)
            sum += seen[t * DIGITS + first + d];
    spg_i32 total;
    spg_i32 place = spg_group_scan_i32(team, sum, &total);
    SPG_UNROLL
    for (spg_i32 d = 0; d < DIGITS_EACH; d++) {
        const spg_index shift = next[d] - place;
        for (spg_i32 t = 0; t < SPG_TEAMS_PER_GROUP; t++) {
            const spg_i32 here = seen[t * DIGITS + first + d];
            seen[t * DIGITS + first + d] = (spg_u16)place;
            place += here;
        }
        shifts[first + d] = shift;
        next[d] = shift + place;
    }
}

#if KEY_BITS == 64 || PAYLOAD_BITS == 64
typedef spg_u64 staged_type;
#else
typedef spg_u32 staged_type;
#endif

/* Sorts each tile in local memory, so that neighbouring work-items write to neighbouring places.
 * Past the end of the input, keys of all ones sort last and are not written. */
SPG_FUNCTION void move_tiles(spg_team team, SPG_LOCAL spg_u32 *masks, SPG_LOCAL spg_u16 *seen,
                             SPG_LOCAL spg_index *shifts, SPG_LOCAL staged_type *staged,
                             SPG_GLOBAL const key_type *keys,
                             SPG_GLOBAL const payload_type *payload, spg_i64 count, spg_i32 shift,
                             SPG_GLOBAL const spg_index *places, SPG_GLOBAL key_type *moved_keys,
                             SPG_GLOBAL payload_type *moved_payload)
{
    const spg_i32 id = spg_local_id();
    const spg_i32 table = spg_team_in_group() * DIGITS;
    const spg_i32 first = spg_team_in_group() * SPG_TEAM_WIDTH * ITEMS + spg_team_lane();
    spg_index next[DIGITS_EACH];
    for (spg_i32 d = 0; d < DIGITS_EACH; d++)
        next[d] = places[(id * DIGITS_EACH + d) * spg_group_count() + spg_group_id()];

    const spg_i64 end = share_start(count, TILE, spg_group_id() + 1);
    for (spg_i64 tile = share_start(count, TILE, spg_group_id()); tile < end; tile += TILE) {
        const spg_i32 size = (spg_i32)min(end - tile, (spg_i64)TILE);
        key_type mine[ITEMS];
        payload_type loads[ITEMS];
        spg_i32 ranks[ITEMS];
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++) {
            const spg_i32 at = first + i * SPG_TEAM_WIDTH;
            mine[i] = at < size ? keys[tile + at] : ~(key_type)0;
            loads[i] = payload && at < size ? payload[tile + at] : (payload_type)(tile + at);
        }
        for (spg_i32 i = id; i < SPG_TEAMS_PER_GROUP * DIGITS; i += SPG_GROUP_SIZE) {
            masks[i] = 0;
            seen[i] = 0;
        }
        spg_barrier();
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++)
            ranks[i] = rank_in_team(digit_of(mine[i], shift), masks + table, seen + table);
        spg_barrier();
        place_digits(team, seen, shifts, next);
        spg_barrier();

        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++) {
            ranks[i] += seen[table + digit_of(mine[i], shift)];
            staged[ranks[i]] = mine[i];
        }
        spg_barrier();
        spg_index targets[ITEMS];
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++) {
            const spg_i32 at = i * SPG_GROUP_SIZE + id;
            const key_type key = (key_type)staged[at];
            targets[i] = at < size ? shifts[digit_of(key, shift)] + at : -1;
            if (at < size)
                moved_keys[targets[i]] = key;
        }
        spg_barrier();
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++)
            staged[ranks[i]] = loads[i];
        spg_barrier();
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++)
            if (targets[i] >= 0)
                moved_payload[targets[i]] = (payload_type)staged[i * SPG_GROUP_SIZE + id];
    }
}

#endif

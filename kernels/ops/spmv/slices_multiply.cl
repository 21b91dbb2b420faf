/* The product on slices, with x read from global memory or partly from a copy in local memory. */
#include "ops/spmv/slices.h"

/* A split row's runs leave their sums in `partials`. */
SPG_FUNCTION void add_partials(spg_team team, slice_plan plan, SPG_GLOBAL const spg_value *partials,
                               spg_value alpha, spg_value beta, spg_vector_inout y)
{
    const spg_i64 split = spg_team_id();
    const bool busy = split < plan.split_rows;
    const spg_i32 end = busy ? plan.run_starts[split + 1] : 0;
    spg_value sum = spg_zero();
    for (spg_i32 run = busy ? plan.run_starts[split] + spg_team_lane() : 0; run < end; run += SLICE)
        sum = spg_add(sum, partials[run]);
    sum = spg_team_sum(team, sum);
    if (busy && spg_team_lane() == 0)
        store_result(&SPG_AT(y, plan.rows[plan.short_rows + plan.whole_rows + split]), alpha, sum,
                     beta);
}

#ifdef CHUNK

/* Local memory that stands for the columns from `first` on; negative ones are the hot columns. */
typedef struct x_cache {
    SPG_LOCAL const spg_value *values;
    spg_u32 first, size;
} x_cache;

SPG_FUNCTION spg_value sum_lane(slice here, SPG_GLOBAL const spg_u16 *codes,
                                SPG_GLOBAL const spg_value *values, spg_vector_in x, x_cache cache)
{
    SPG_GLOBAL const spg_value *entry =
        values + (spg_i64)here.value_start * SLICE + spg_team_lane();
    SPG_GLOBAL const spg_u16 *code =
        codes + (spg_i64)here.code_start * SLICE + spg_team_lane() * (here.base < 0 ? 2 : 1);
    spg_value sum = spg_zero();
#pragma unroll 1
    for (spg_i32 left = here.width; left > 0; left -= CHUNK, entry += CHUNK * SLICE) {
        spg_i32 cols[CHUNK];
        spg_value entries[CHUNK];
        spg_value gathered[CHUNK];
        SPG_UNROLL
        for (spg_i32 u = 0; u < CHUNK; u++)
            entries[u] = u < left ? stream_value(entry + u * SLICE) : spg_zero();
        if (here.base < 0) {
            SPG_UNROLL
            for (spg_i32 u = 0; u < CHUNK; u++)
                cols[u] = u < left
                              ? (spg_i32)stream_u32((SPG_GLOBAL const spg_u32 *)code + u * SLICE)
                              : PADDING;
            code += 2 * CHUNK * SLICE;
        } else {
            SPG_UNROLL
            for (spg_i32 u = 0; u < CHUNK; u++)
                cols[u] = u < left ? stream_u16(code + u * SLICE) : NARROW_PADDING;
            SPG_UNROLL
            for (spg_i32 u = 0; u < CHUNK; u++)
                cols[u] = cols[u] == NARROW_PADDING ? PADDING : here.base + cols[u];
            code += CHUNK * SLICE;
        }
        SPG_UNROLL
        for (spg_i32 u = 0; u < CHUNK; u++) {
            const bool cached = (spg_u32)cols[u] - cache.first < cache.size;
            gathered[u] = cols[u] >= 0 && !cached ? SPG_AT(x, cols[u]) : spg_zero();
        }
        SPG_UNROLL
        for (spg_i32 u = 0; u < CHUNK; u++) {
            const spg_u32 at = (spg_u32)cols[u] - cache.first;
            sum = spg_mul_add(conjugate_if(CONJUGATE, entries[u]),
                              at < cache.size ? cache.values[at] : gathered[u], sum);
        }
    }
    return sum;
}

/* Where a lane's result goes: a row, -1 for nowhere, or -2 - run for a partial sum. */
SPG_FUNCTION spg_i32 target_of(slice_plan plan, spg_i32 id)
{
    const spg_i32 whole = id - first_whole_id(plan);
    if (whole < 0)
        return id >= 0 && (spg_u32)id * SLICE + spg_team_lane() < plan.short_rows
                   ? plan.rows[id * SLICE + spg_team_lane()]
                   : -1;
    if (spg_team_lane() > 0)
        return -1;
    return whole < plan.whole_rows ? plan.rows[plan.short_rows + whole]
                                   : -2 - (whole - plan.whole_rows);
}

/* An id of -1 is no slice, for a team that only keeps the others company. */
SPG_FUNCTION void multiply_slice(spg_team team, slice_plan plan, spg_i32 id, slice here,
                                 SPG_GLOBAL const spg_u16 *codes,
                                 SPG_GLOBAL const spg_value *values, SPG_GLOBAL spg_value *partials,
                                 spg_value alpha, spg_vector_in x, x_cache cache, spg_value beta,
                                 spg_vector_inout y)
{
    const spg_i32 target = target_of(plan, id);
    spg_value sum = sum_lane(here, codes, values, x, cache);
    const bool is_run = id >= first_whole_id(plan);
    /* Shuffles involve the team alone, so with them it may skip the sum. */
    if (is_run || SPG_SHUFFLE_WIDTH < SLICE) {
        const spg_value total = spg_team_sum(team, sum);
        sum = is_run ? total : sum;
    }
    if (target >= 0)
        store_result(&SPG_AT(y, target), alpha, sum, beta);
    else if (target < -1)
        partials[-2 - target] = sum;
}

SPG_FUNCTION slice slice_before(slice_table table, spg_i64 place, spg_i32 end)
{
    const slice none = {0, 0, 0, 0};
    return place < end ? slice_at(table, place) : none;
}

/* A pass takes its share of each short row; runs are left to the first. */
SPG_FUNCTION void multiply_slices(spg_team team, slice_plan plan, slice_table table,
                                  SPG_GLOBAL const spg_u16 *codes,
                                  SPG_GLOBAL const spg_value *values,
                                  SPG_GLOBAL spg_value *partials, spg_value alpha, spg_vector_in x,
                                  spg_value beta, spg_vector_inout y, spg_i32 pass, spg_i32 passes)
{
    const spg_i64 place = spg_team_id();
    spg_i32 id = place < plan.count ? id_at(plan, place) : -1;
    slice here = slice_before(table, place, plan.count);
    if (passes > 1 && id < first_whole_id(plan)) {
        const spg_i32 skipped = here.width * pass / passes;
        here.width = here.width * (pass + 1) / passes - skipped;
        here.value_start += skipped;
        here.code_start += here.base < 0 ? 2 * skipped : skipped;
    } else if (pass > 0) {
        id = -1;
        here.width = 0;
    }
    const x_cache none = {0, 0, 0};
    multiply_slice(team, plan, id, here, codes, values, partials, alpha, x, none, beta, y);
}

/* Slices differ in width, so a team takes the next one whenever it is free; but where its sums hold
 * barriers, the teams must go round together. */
SPG_FUNCTION spg_i32 next_place(spg_team team, spg_i32 place, SPG_LOCAL spg_i32 *ticket)
{
#if SPG_SHUFFLE_WIDTH >= SLICE
    return spg_team_broadcast_i32(team,
                                  spg_team_lane() == 0 ? spg_local_fetch_add_i32(ticket, 1) : 0, 0);
#else
    return place + SPG_TEAMS_PER_GROUP;
#endif
}

/* A group serves one block of slices, with a window of x, or the hot columns, in local memory. */
SPG_FUNCTION void
multiply_blocks(spg_team team, slice_plan plan, slice_table table, SPG_GLOBAL const spg_u16 *codes,
                SPG_GLOBAL const spg_value *values, SPG_GLOBAL spg_value *partials, spg_value alpha,
                spg_vector_in x, spg_value beta, spg_vector_inout y,
                SPG_GLOBAL const spg_i32 *block_starts, SPG_GLOBAL const spg_i32 *windows,
                SPG_GLOBAL const spg_value *hot, spg_i32 size, SPG_LOCAL spg_value *copy,
                SPG_LOCAL spg_i32 *ticket)
{
    const spg_i32 end = block_starts[spg_group_id() + 1];
    const spg_i32 window = windows[spg_group_id()];
    const bool is_hot = window < 0;
    SPG_GLOBAL const spg_value *const source = is_hot ? hot : &SPG_AT(x, window);
    const x_cache cache = {copy, (spg_u32)(is_hot ? -size : window),
                           (spg_u32)(is_hot && !hot ? 0 : size)};
    spg_i32 place = block_starts[spg_group_id()] + spg_team_in_group();
    slice here = slice_before(table, place, end);
    spg_i32 id = place < end ? id_at(plan, place) : -1;
#pragma unroll 8
    for (spg_i32 i = spg_local_id(); i < (spg_i32)cache.size; i += SPG_GROUP_SIZE)
        copy[i] = source[i];
    if (spg_local_id() == 0)
        *ticket = place + SPG_TEAMS_PER_GROUP;
    spg_barrier();

    while ((SPG_SHUFFLE_WIDTH >= SLICE ? place : place - spg_team_in_group()) < end) {
        place = next_place(team, place, ticket);
        const slice next = slice_before(table, place, end);
        const spg_i32 next_id = place < end ? id_at(plan, place) : -1;
        multiply_slice(team, plan, id, here, codes, values, partials, alpha, x, cache, beta, y);
        here = next;
        id = next_id;
    }
}

#endif

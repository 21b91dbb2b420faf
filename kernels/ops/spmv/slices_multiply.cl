/* The product on slices, with x read from global memory or partly from a copy in local memory.
 *
 * Where the values are codes, or lie in the cache, instructions are what bounds it. So each kind of
 * slice has a loop of its own. Padding reads x[0], and is left out of the sum. */
#include "ops/spmv/pieces.h"
#include "ops/spmv/slices.h"

#define AREA (BLOCK * BLOCK)
#define HAS_SHUFFLES (SPG_SHUFFLE_WIDTH >= SLICE)

/* Local memory that stands for the columns from `first` on; negative ones are the hot columns. */
typedef struct x_cache {
    SPG_LOCAL const spg_value *values;
    spg_u32 first, size;
} x_cache;

typedef struct operands {
    SPG_GLOBAL const spg_i32 *codes;
    value_store store;
    spg_i32 distinct;
    SPG_GLOBAL const spg_value *x;
    x_cache cache;
} operands;

#define CODE_BYTES(wide) ((wide) ? 4 : 2)

SPG_FUNCTION void load_codes(SPG_GLOBAL const spg_u8 *place, bool wide, spg_u32 *words)
{
    SPG_UNROLL
    for (spg_i32 i = 0; i < PACK * CODE_BYTES(wide); i += 16)
        stream_pack(place + i, SPG_MIN(PACK * CODE_BYTES(wide), 16), words + i / 4);
}

/* With shuffles, lane i holds word i of the list in `own_page`. */
SPG_FUNCTION spg_i32 page_word(SPG_GLOBAL const spg_i32 *list, spg_i32 own_page, spg_i32 page)
{
#if SPG_SHUFFLE_WIDTH == SLICE
    return spg_shuffle_i32_(own_page, page);
#elif HAS_SHUFFLES
    return spg_shuffle_i32_(own_page, spg_local_id() - spg_team_lane() + page);
#else
    return list[page];
#endif
}

SPG_FUNCTION spg_value gather(operands in, spg_i32 col, spg_i32 i)
{
    const spg_u32 at = (spg_u32)col - in.cache.first;
    return at < in.cache.size ? in.cache.values[at] : (in.x + col * BLOCK)[i];
}

/* Adds packs `begin` to `end` of a lane to `sum`, which has an element for each row of a block. The
 * columns are a pack ahead, so that values and x are in flight together. `kind` is a base. */
SPG_FUNCTION void sum_packs(operands in, bool coded, spg_i32 kind, slice here, spg_i32 begin,
                            spg_i32 end, spg_value *sum)
{
    const bool wide = kind == WIDE_CODES;
    const spg_i32 lane = spg_team_lane();
    SPG_GLOBAL const spg_i32 *const list = in.codes + page_list_start(here, PACK);
    SPG_GLOBAL const spg_u8 *place =
        (SPG_GLOBAL const spg_u8 *)(in.codes + codes_start(here, PACK)) +
        (begin * SLICE + lane) * PACK * CODE_BYTES(wide);
    SPG_GLOBAL const spg_value *value =
        in.store.values + (spg_i64)(here.start + begin * PACK) * (AREA * SLICE) + lane;
    SPG_GLOBAL const spg_u8 *value_code =
        in.store.codes + (spg_i64)(here.pack_start + begin) * (AREA * SLICE * PACK) + lane * PACK;
    SPG_GLOBAL const spg_value *const table = table_for(in.store, in.distinct);
    spg_u32 ahead[PACK];
    load_codes(place, wide, ahead);
    const spg_i32 own_page = kind == LISTED_PAGES ? list[lane] : 0;
#pragma unroll 1
    for (spg_i32 left = end - begin; left > 0; left--) {
        bool present[PACK];
        spg_i32 cols[PACK];
        spg_u32 value_codes[AREA][(PACK + 3) / 4] = {{0}};
        spg_value entries[PACK][AREA];
        spg_value gathered[PACK][BLOCK];
        SPG_UNROLL
        for (spg_i32 e = 0; e < AREA; e++)
            if (coded && in.distinct > 1)
                stream_pack(value_code + e * SLICE * PACK, PACK, value_codes[e]);
        SPG_UNROLL
        for (spg_i32 u = 0; u < PACK; u++) {
            const spg_i32 code = (spg_i32)unpack(ahead, CODE_BYTES(wide), u);
            cols[u] = wide                   ? code
                      : kind == LISTED_PAGES ? code + page_word(list, own_page, code >> PAGE_BITS)
                                             : code + here.base;
            present[u] = code != (wide ? PADDING : NARROW_PADDING);
        }
        SPG_UNROLL
        for (spg_i32 u = 0; u < PACK; u++) {
            SPG_UNROLL
            for (spg_i32 e = 0; e < AREA; e++)
                if (present[u] && !coded)
                    entries[u][e] = stream_value(value + (u * AREA + e) * SLICE);
            SPG_UNROLL
            for (spg_i32 i = 0; i < BLOCK; i++)
                gathered[u][i] = gather(in, present[u] ? cols[u] : 0, i);
        }
        place += SLICE * PACK * CODE_BYTES(wide);
        value += PACK * AREA * SLICE;
        value_code += PACK * AREA * SLICE;
        if (left > 1)
            load_codes(place, wide, ahead);
        issue_loads();
        SPG_UNROLL
        for (spg_i32 k = 0; k < PACK * AREA; k++)
            if (coded)
                entries[k / AREA][k % AREA] = table[unpack(value_codes[k % AREA], 1, k / AREA)];
        SPG_UNROLL
        for (spg_i32 k = 0; k < PACK * AREA; k++)
            if (present[k / AREA])
                sum[k % AREA / BLOCK] =
                    spg_mul_add(conjugate_if(CONJUGATE, entries[k / AREA][k % AREA]),
                                gathered[k / AREA][k % BLOCK], sum[k % AREA / BLOCK]);
    }
}

SPG_FUNCTION void sum_lane(operands in, bool coded, slice here, spg_i32 begin, spg_i32 end,
                           spg_value *sum)
{
    if (here.base >= 0)
        sum_packs(in, coded, 0, here, begin, end, sum);
    else if (here.base == LISTED_PAGES)
        sum_packs(in, coded, LISTED_PAGES, here, begin, end, sum);
    else
        sum_packs(in, coded, WIDE_CODES, here, begin, end, sum);
}

/* The first lane of each row gets the row's sum. Without shuffles the whole group must call. */
SPG_FUNCTION spg_value sum_row(SPG_LOCAL spg_value *sums, spg_i32 lanes, spg_value sum)
{
#if HAS_SHUFFLES
    for (spg_i32 step = lanes >> 1; step > 0; step >>= 1)
        sum = spg_add(sum, spg_shuffle_value_(sum, spg_local_id() ^ step));
#else
    spg_barrier();
    sums[spg_local_id()] = sum;
    spg_barrier();
    for (spg_i32 i = 1; i < lanes && spg_local_id() % lanes == 0; i++)
        sum = spg_add(sum, sums[spg_local_id() + i]);
#endif
    return sum;
}

typedef struct results {
    SPG_LOCAL spg_value *sums;
    SPG_GLOBAL spg_value *pieces;
    SPG_GLOBAL spg_i32 *counters;
    spg_value alpha, beta;
    spg_vector_inout y;
} results;

SPG_FUNCTION bool join_runs(spg_team team, slice_plan plan, spg_i32 id, results out, spg_i32 i,
                            spg_value *sum)
{
    const spg_i64 first = (spg_i64)run_of(plan, id)[0] * BLOCK + i;
    const spg_i32 count = run_of(plan, id)[1];
    const split_row row = {first, first + (spg_i64)count * BLOCK, BLOCK, count,
                           out.counters + first};
    return join_pieces(team, out.pieces, row, (spg_i64)id * BLOCK + i, sum);
}

/* A slice, and what this lane does with it. */
typedef struct task {
    slice here;
    spg_i32 id, target;
} task;

SPG_FUNCTION task task_before(slice_plan plan, spg_i32 place, spg_i32 end)
{
    task found = {no_slice(), 0, NO_TARGET};
    if (place < end) {
        found.id = id_at(plan, place);
        found.here = plan.slices[found.id];
        found.target = plan.targets[(spg_i64)found.id * SLICE + spg_team_lane()];
    }
    return found;
}

SPG_FUNCTION spg_i32 packs_of(slice here) { return (width_of(here) + PACK - 1) / PACK; }

SPG_FUNCTION void multiply_slice(spg_team team, slice_plan plan, task mine, spg_i32 begin,
                                 spg_i32 end, operands in, results out)
{
    spg_value sum[BLOCK];
    SPG_UNROLL
    for (spg_i32 i = 0; i < BLOCK; i++)
        sum[i] = spg_zero();
    if (begin < end && CODED && in.distinct < SPGI_VALUE_CODES)
        sum_lane(in, true, mine.here, begin, end, sum);
    else if (begin < end)
        sum_lane(in, false, mine.here, begin, end, sum);
    SPG_UNROLL
    for (spg_i32 i = 0; i < BLOCK; i++) {
        spg_value total = sum_row(out.sums, lanes_of(mine.here), sum[i]);
        if (is_run(mine.here) ? join_runs(team, plan, mine.id, out, i, &total) : mine.target >= 0)
            store_result(&SPG_AT(out.y, mine.target * BLOCK + i), out.alpha, total, out.beta);
    }
}

/* A pass takes its share of each row; runs are left to the first. */
SPG_FUNCTION void multiply_slices(spg_team team, SPG_LOCAL spg_value *sums, slice_plan plan,
                                  SPG_GLOBAL const spg_i32 *codes, value_store store,
                                  SPG_GLOBAL spg_value *pieces, SPG_GLOBAL spg_i32 *counters,
                                  spg_value alpha, spg_vector_in x, spg_value beta,
                                  spg_vector_inout y, spg_i32 pass)
{
    const operands in = {
        codes, store, CODED ? distinct_values(store.known) : 0, &SPG_AT(x, 0), {0, 0, 0}};
    const results out = {sums, pieces, counters, alpha, beta, y};
    task mine = task_before(plan, (spg_i32)spg_team_id(), plan.count);
    const spg_i32 packs = packs_of(mine.here);
    const bool shared_out = PASSES > 1 && !is_run(mine.here);
    if (PASSES > 1 && pass > 0 && !shared_out)
        mine = task_before(plan, 0, 0);
    multiply_slice(team, plan, mine, shared_out ? packs * pass / PASSES : 0,
                   shared_out ? packs * (pass + 1) / PASSES : packs_of(mine.here), in, out);
}

/* Slices differ in width, so a team takes the next one whenever it is free; but where its sums hold
 * barriers, the teams must go round together. */
SPG_FUNCTION spg_i32 next_place(spg_team team, spg_i32 place, SPG_LOCAL spg_i32 *ticket)
{
#if HAS_SHUFFLES
    return spg_team_broadcast_i32(team,
                                  spg_team_lane() == 0 ? spg_local_fetch_add_i32(ticket, 1) : 0, 0);
#else
    return place + SPG_TEAMS_PER_GROUP;
#endif
}

/* A group serves one block of slices, with a window of x, or the hot columns, in local memory. */
SPG_FUNCTION void multiply_blocks(spg_team team, SPG_LOCAL spg_value *sums, slice_plan plan,
                                  SPG_GLOBAL const spg_i32 *codes, value_store store,
                                  SPG_GLOBAL spg_value *pieces, SPG_GLOBAL spg_i32 *counters,
                                  spg_value alpha, spg_vector_in x, spg_value beta,
                                  spg_vector_inout y, SPG_GLOBAL const spg_i32 *block_starts,
                                  SPG_GLOBAL const spg_i32 *windows,
                                  SPG_GLOBAL const spg_value *hot, spg_i32 size,
                                  SPG_LOCAL spg_value *copy, SPG_LOCAL spg_i32 *ticket)
{
    const spg_i32 end = block_starts[spg_group_id() + 1];
    const spg_i32 window = windows[spg_group_id()];
    const bool is_hot = window < 0;
    SPG_GLOBAL const spg_value *const source = is_hot ? hot : &SPG_AT(x, window);
    const x_cache cache = {copy, (spg_u32)(is_hot ? -size : window),
                           (spg_u32)(is_hot && !hot ? 0 : size)};
    const operands in = {codes, store, CODED ? distinct_values(store.known) : 0, &SPG_AT(x, 0),
                         cache};
    const results out = {sums, pieces, counters, alpha, beta, y};
    spg_i32 place = block_starts[spg_group_id()] + spg_team_in_group();
    task mine = task_before(plan, place, end);
#pragma unroll 8
    for (spg_i32 i = spg_local_id(); i < (spg_i32)cache.size; i += SPG_GROUP_SIZE)
        copy[i] = source[i];
    if (spg_local_id() == 0)
        *ticket = place + SPG_TEAMS_PER_GROUP;
    spg_barrier();

    while ((HAS_SHUFFLES ? place : place - spg_team_in_group()) < end) {
        place = next_place(team, place, ticket);
        const task next = task_before(plan, place, end);
        multiply_slice(team, plan, mine, 0, packs_of(mine.here), in, out);
        mine = next;
    }
}

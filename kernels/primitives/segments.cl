/* A team reduces each segment. So that a long one does not hold up the rest, every aligned CHUNK of
 * places that lies within one segment is reduced beforehand, by a team of its own. */
#include "common.h"
#include "primitives/combine.h"

/* Combines this lane's share of the places from `begin` to `end` into `mine`. */
SPG_FUNCTION spg_value take_in(spg_value mine, SPG_GLOBAL const spg_index *order,
                               SPG_GLOBAL const spg_value *values, spg_i32 term, spg_i64 begin,
                               spg_i64 end)
{
    for (spg_i64 at = begin + spg_team_lane(); at < end; at += SPG_TEAM_WIDTH)
        mine = combine(mine, term_of(term, values[order ? order[at] : at]));
    return mine;
}

SPG_FUNCTION void reduce_chunks(spg_team team, SPG_GLOBAL const spg_index *starts, spg_index base,
                                spg_index count, SPG_GLOBAL const spg_index *order,
                                SPG_GLOBAL const spg_value *values, spg_i32 term,
                                SPG_GLOBAL spg_value *chunks)
{
    const spg_i64 begin = spg_team_id() * CHUNK;
    const bool within_one =
        starts[lower_bound(starts, 0, count, begin + base + 1)] - base >= begin + CHUNK;
    const spg_value result = combine_team(
        team, take_in(identity(), order, values, term, begin, within_one ? begin + CHUNK : begin));
    if (within_one && spg_team_lane() == 0)
        chunks[spg_team_id()] = result;
}

SPG_FUNCTION void reduce_segments(spg_team team, SPG_GLOBAL const spg_index *starts, spg_index base,
                                  spg_index count, SPG_GLOBAL const spg_index *order,
                                  SPG_GLOBAL const spg_value *values, spg_i32 term,
                                  SPG_GLOBAL const spg_value *chunks, spg_i64 padded_to,
                                  SPG_GLOBAL spg_value *results)
{
    const spg_i64 segment = spg_team_id();
    const spg_i64 begin = segment < count ? starts[segment] - base : 0;
    const spg_i64 end = segment < count ? starts[segment + 1] - base : 0;
    const spg_i64 first_chunk = (begin + CHUNK - 1) / CHUNK;
    spg_value mine = SPG_LARGEST_ && end - begin < padded_to ? spg_zero() : identity();
    spg_i64 rest = begin;
    if (chunks && first_chunk < end / CHUNK) {
        mine = take_in(mine, order, values, term, begin, first_chunk * CHUNK);
        mine = take_in(mine, 0, chunks, 0, first_chunk, end / CHUNK);
        rest = end / CHUNK * CHUNK;
    }
    const spg_value result = combine_team(team, take_in(mine, order, values, term, rest, end));
    if (segment < count && spg_team_lane() == 0)
        results[segment] = result_of(term, result);
}

/* One segment, of terms that were taken already. */
SPG_FUNCTION void reduce_shares(spg_team team, SPG_GLOBAL const spg_value *shares, spg_i64 count,
                                spg_i32 term, spg_i32 holds_zero, SPG_GLOBAL spg_value *result)
{
    const spg_value start = holds_zero ? spg_zero() : identity();
    const spg_value whole = combine_team(
        team, take_in(start, 0, shares, SPGI_AS_IS, 0, spg_team_id() == 0 ? count : 0));
    if (spg_global_id() == 0)
        *result = result_of(term, whole);
}

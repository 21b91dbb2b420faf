/* A team reduces each segment. So that a long one does not hold up the rest, every aligned CHUNK of
 * places that lies within one segment is reduced beforehand, by a team of its own. */
#include "common.h"
#include "primitives/primitives_shared.h"

SPG_FUNCTION spg_value identity(void)
{
    return LARGEST ? spg_from_real(-SPG_INFINITY) : spg_zero();
}

SPG_FUNCTION spg_value combine(spg_value a, spg_value b)
{
    if (LARGEST)
        return spg_re(a) >= spg_re(b) || isnan(spg_re(a)) ? a : b;
    return spg_add(a, b);
}

SPG_FUNCTION spg_value combine_team(spg_team team, spg_value mine)
{
#if LARGEST
    const spg_real largest = spg_team_max_real(team, spg_re(mine));
    return spg_from_real(spg_team_max_i32(team, isnan(spg_re(mine)) != 0) ? SPG_NAN : largest);
#else
    return spg_team_sum(team, mine);
#endif
}

/* Combines this lane's share of the places from `begin` to `end` into `mine`. */
SPG_FUNCTION spg_value take_in(spg_value mine, SPG_GLOBAL const spg_index *order,
                               SPG_GLOBAL const spg_value *values, spg_i32 term, spg_i64 begin,
                               spg_i64 end)
{
    for (spg_i64 at = begin + spg_team_lane(); at < end; at += SPG_TEAM_WIDTH) {
        const spg_value value = values[order ? order[at] : at];
        mine = combine(mine, term == SPGI_ABS       ? spg_from_real(spg_abs(value))
                             : term == SPGI_ABS2    ? spg_from_real(spg_abs2(value))
                             : term == SPGI_NEGATED ? spg_neg(value)
                                                    : value);
    }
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
    spg_value mine = LARGEST && end - begin < padded_to ? spg_zero() : identity();
    spg_i64 rest = begin;
    if (chunks && first_chunk < end / CHUNK) {
        mine = take_in(mine, order, values, term, begin, first_chunk * CHUNK);
        mine = take_in(mine, 0, chunks, 0, first_chunk, end / CHUNK);
        rest = end / CHUNK * CHUNK;
    }
    const spg_value result = combine_team(team, take_in(mine, order, values, term, rest, end));
    if (segment < count && spg_team_lane() == 0)
        results[segment] = term == SPGI_NEGATED ? spg_sub(spg_zero(), result) : result;
}

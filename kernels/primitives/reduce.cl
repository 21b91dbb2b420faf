/* Dot products and norms in two passes, which add in an order that is the same on every run. */
#include "common.h"

#define ITEMS 4
#define TILE (ITEMS * SPG_GROUP_SIZE)

SPG_FUNCTION void dot_shares(spg_team team, spg_vector_in x, spg_vector_in y, spg_i32 conjugate,
                             spg_vector_inout partials)
{
    const spg_i64 end = share_start(spg_length(x), TILE, spg_group_id() + 1);
    spg_value sums[ITEMS];
    for (spg_i32 i = 0; i < ITEMS; i++)
        sums[i] = spg_zero();
    for (spg_i64 tile = share_start(spg_length(x), TILE, spg_group_id()); tile < end;
         tile += TILE) {
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++) {
            const spg_i64 at = tile + i * SPG_GROUP_SIZE + spg_local_id();
            if (at < end)
                sums[i] =
                    spg_mul_add(conjugate_if(conjugate, SPG_AT(x, at)), SPG_AT(y, at), sums[i]);
        }
    }
    const spg_value sum =
        spg_group_sum(team, spg_add(spg_add(sums[0], sums[1]), spg_add(sums[2], sums[3])));
    if (spg_local_id() == 0)
        SPG_AT(partials, spg_group_id()) = sum;
}

SPG_FUNCTION void dot_total(spg_team team, spg_vector_in partials, SPG_GLOBAL spg_value *result)
{
    spg_value sum = spg_zero();
    for (spg_index i = spg_local_id(); i < spg_length(partials); i += SPG_GROUP_SIZE)
        sum = spg_add(sum, SPG_AT(partials, i));
    sum = spg_group_sum(team, sum);
    if (spg_local_id() == 0)
        *result = sum;
}

/* Blue's method: squares of tiny, ordinary and huge parts are summed apart, each in a scale where
 * they neither underflow nor overflow. */
#if SPG_VALUE_BITS == 64
#define TINY_BELOW 0x1p-500
#define HUGE_ABOVE 0x1p480
#define SCALE_UP 0x1p600
#define SCALE_DOWN 0x1p-600
#else
#define TINY_BELOW 0x1p-55f
#define HUGE_ABOVE 0x1p40f
#define SCALE_UP 0x1p90f
#define SCALE_DOWN 0x1p-90f
#endif

typedef struct squares {
    spg_real tiny, ordinary, huge;
} squares;

SPG_FUNCTION squares add_square(squares sums, spg_real part)
{
    const spg_real size = fabs(part);
    if (size > HUGE_ABOVE)
        sums.huge += (size * SCALE_DOWN) * (size * SCALE_DOWN);
    else if (size < TINY_BELOW)
        sums.tiny += (size * SCALE_UP) * (size * SCALE_UP);
    else
        sums.ordinary += size * size;
    return sums;
}

SPG_FUNCTION squares sum_over_group(spg_team team, squares sums)
{
    sums.tiny = spg_group_sum_real(team, sums.tiny);
    sums.ordinary = spg_group_sum_real(team, sums.ordinary);
    sums.huge = spg_group_sum_real(team, sums.huge);
    return sums;
}

SPG_FUNCTION void norm_shares(spg_team team, spg_vector_in x, SPG_GLOBAL spg_real *partials)
{
    const spg_i64 end = share_start(spg_length(x), TILE, spg_group_id() + 1);
    squares sums = {0, 0, 0};
    for (spg_i64 tile = share_start(spg_length(x), TILE, spg_group_id()); tile < end;
         tile += TILE) {
        spg_value loaded[ITEMS];
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++) {
            const spg_i64 at = tile + i * SPG_GROUP_SIZE + spg_local_id();
            loaded[i] = at < end ? SPG_AT(x, at) : spg_zero();
        }
        SPG_UNROLL
        for (spg_i32 i = 0; i < ITEMS; i++) {
            sums = add_square(sums, spg_re(loaded[i]));
            if (SPG_COMPLEX)
                sums = add_square(sums, spg_im(loaded[i]));
        }
    }
    sums = sum_over_group(team, sums);
    if (spg_local_id() == 0)
        ((SPG_GLOBAL squares *)partials)[spg_group_id()] = sums;
}

SPG_FUNCTION void norm_total(spg_team team, SPG_GLOBAL const spg_real *partials, spg_index count,
                             SPG_GLOBAL spg_value *result)
{
    squares sums = {0, 0, 0};
    for (spg_index i = spg_local_id(); i < count; i += SPG_GROUP_SIZE) {
        const squares share = ((SPG_GLOBAL const squares *)partials)[i];
        sums.tiny += share.tiny;
        sums.ordinary += share.ordinary;
        sums.huge += share.huge;
    }
    sums = sum_over_group(team, sums);
    const spg_real lesser = hypot(sqrt(sums.tiny) * SCALE_DOWN, sqrt(sums.ordinary));
    const spg_real norm = hypot(lesser, sqrt(sums.huge) * SCALE_UP);
    /* hypot would hide a NaN behind an infinity. */
    if (spg_local_id() == 0)
        *result = spg_from_real(isnan(sums.ordinary) ? sums.ordinary : norm);
}

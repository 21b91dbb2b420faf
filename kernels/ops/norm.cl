/* Absolute values, and the largest of many. */
#include "common.h"

SPG_FUNCTION void take_sizes(SPG_GLOBAL const spg_value *values, spg_i64 count,
                             SPG_GLOBAL spg_real *sizes)
{
    const spg_i64 i = spg_global_id();
    /* hypot would hide a NaN behind an infinity. */
    if (i < count)
        sizes[i] =
            isnan(spg_re(values[i])) || isnan(spg_im(values[i])) ? SPG_NAN : spg_abs(values[i]);
}

/* Each group leaves the largest of its share of the sizes, or a NaN if there is one. */
SPG_FUNCTION void find_largest(spg_team team, SPG_GLOBAL const spg_real *sizes, spg_i64 count,
                               SPG_GLOBAL spg_real *largest)
{
    spg_real mine = 0;
    spg_i32 any_nan = 0;
    const spg_i64 end = share_start(count, SPG_GROUP_SIZE, spg_group_id() + 1);
    for (spg_i64 i = share_start(count, SPG_GROUP_SIZE, spg_group_id()) + spg_local_id(); i < end;
         i += SPG_GROUP_SIZE) {
        mine = fmax(mine, sizes[i]);
        any_nan |= isnan(sizes[i]);
    }
    mine = spg_group_max_real(team, mine);
    any_nan = spg_group_max_i32(team, any_nan);
    if (spg_local_id() == 0)
        largest[spg_group_id()] = any_nan ? SPG_NAN : mine;
}

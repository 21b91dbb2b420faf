/* Evaluating again, with care, the pieces that evaluate.cl left in doubt. As a kernel of its own it
 * costs the ordinary path no registers, and one compile serves many tables. */
#include "functions/limits.h"

#define SPG_OWN_(stem) stem
#define SPG_USED_ USED
#define SPG_DEPTH_ DEPTH
#define SPG_MAY_KINK_ MAY_KINK
#include "functions/careful.h"

/* A term is also kept in `lowered`, for sums.cl. */
SPG_FUNCTION void redo_pieces(spg_functions_in functions, SPG_GLOBAL const spg_i32 *targets,
                              spg_i32 count, SPG_GLOBAL const spg_real *x, SPG_GLOBAL spg_real *y,
                              SPG_GLOBAL spg_real *terms, SPG_GLOBAL spg_real *lowered,
                              SPG_GLOBAL const spg_i32 *doubted, spg_i32 stamp)
{
    if (*doubted < stamp)
        return;
    const spg_i64 end = SPG_MIN((spg_group_id() + 1) * SPG_GROUP_SIZE * EACH, (spg_i64)count);
    for (spg_i64 place = spg_group_id() * SPG_GROUP_SIZE * EACH + spg_local_id(); place < end;
         place += SPG_GROUP_SIZE) {
        const spg_i32 target = targets[place];
        SPG_GLOBAL spg_real *const value = target >= 0 ? y + target : terms + (-1 - target);
        if (spg_in_range_(*value))
            continue;
        const spg_wide_ wide = spg_careful_(spg_piece_at_(functions, (spg_i32)place, x));
        *value = spg_narrow_(wide);
        if (target < 0)
            lowered[-1 - target] = spg_narrow_(spg_wide_ldexp_(wide, -SPG_HEADROOM_));
    }
}

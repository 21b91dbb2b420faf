/* Evaluating again, with care, the pieces that evaluate.cl left in doubt. As a kernel of its own it
 * costs the ordinary path no registers, and one compile serves many tables. */
#define SPG_WITH_INNER_SUMS_
#include "functions/limits.h"

#define SPG_OWN_(stem) stem
#define SPG_USED_ USED
#define SPG_DEPTH_ DEPTH
#define SPG_MAY_KINK_ MAY_KINK
#include "functions/careful.h"

SPG_FUNCTION spg_piece_ piece_at(spg_functions_in functions, spg_i32 place,
                                 SPG_GLOBAL const spg_real *x, SPG_GLOBAL const spg_real *kept,
                                 spg_i32 sides)
{
    spg_piece_ piece = spg_piece_at_(functions, place, x);
    piece.spg_kept = kept;
    piece.spg_variables = functions.spg_variables_;
    piece.spg_sides = sides;
    return piece;
}

/* One level of inner sums, with a work-item for each sum and side; side 0 is x itself. All are
 * redone, since a limit needs the sides even of those whose value is sound. */
SPG_FUNCTION void redo_inner_sums(spg_functions_in sums, spg_i32 begin, spg_i32 end,
                                  SPG_GLOBAL const spg_real *x, SPG_GLOBAL spg_real *kept,
                                  spg_i32 sides, SPG_GLOBAL const spg_i32 *doubted, spg_i32 stamp)
{
    const spg_i64 i = begin + spg_global_id() % (end - begin);
    const spg_i32 side = (spg_i32)(spg_global_id() / (end - begin));
    if (*doubted < stamp || side > sides)
        return;
    spg_wide_ stack[MAY_KINK ? DEPTH * SPG_LANES_ : DEPTH];
    spg_wide_ first = {0, 0, 0};
    spg_wide_ second = {0, 0, 0};
    for (spg_i64 k = spg_first_piece_(sums, i); k < spg_first_piece_(sums, i + 1); k++) {
        const bool kink =
            spg_run_for_(piece_at(sums, sums.spg_places_[k], x, kept, sides), stack, side);
        first = spg_wide_add_(first, stack[side == 0 ? 0 : SPG_NEARBY_]);
        if (side > 0)
            second = spg_wide_add_(second, stack[SPG_LIMIT_]);
        else if (kink)
            second.spg_e = 1;
    }
    SPG_GLOBAL spg_wide_ *const pair =
        (SPG_GLOBAL spg_wide_ *)kept + i * SPG_KEPT_(sides) + 2 * side;
    pair[0] = first;
    pair[1] = second;
}

/* A term is also kept in `lowered`, for finish.cl. */
SPG_FUNCTION void redo_pieces(spg_functions_in functions, SPG_GLOBAL const spg_i32 *targets,
                              spg_i32 count, SPG_GLOBAL const spg_real *x,
                              SPG_GLOBAL const spg_real *kept, spg_i32 sides,
                              SPG_GLOBAL spg_real *y, SPG_GLOBAL spg_real *terms,
                              SPG_GLOBAL spg_real *lowered, SPG_GLOBAL const spg_i32 *doubted,
                              spg_i32 stamp)
{
    if (*doubted < stamp)
        return;
    const spg_i64 end = SPG_MIN((spg_group_id() + 1) * SPG_GROUP_SIZE * EACH, (spg_i64)count);
    SPG_NO_UNROLL_
    for (spg_i64 place = spg_group_id() * SPG_GROUP_SIZE * EACH + spg_local_id(); place < end;
         place += SPG_GROUP_SIZE) {
        const spg_i32 target = targets[place];
        SPG_GLOBAL spg_real *const value = target >= 0 ? y + target : terms + (-1 - target);
        if (spg_in_range_(*value))
            continue;
        const spg_wide_ wide = spg_careful_(piece_at(functions, (spg_i32)place, x, kept, sides));
        *value = spg_narrow_(wide);
        if (target < 0)
            lowered[-1 - target] = spg_narrow_(spg_wide_ldexp_(wide, -SPG_HEADROOM_));
    }
}

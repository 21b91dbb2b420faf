/* What follows a table's evaluation, and needs none of its code. */
#include "functions/special.h"

/* Adds again, at a lower scale, the sums that overflowed. `lowered` is set only for the terms that
 * are not finite. */
SPG_FUNCTION void redo_overflowed_sums(spg_csr_in adder, SPG_GLOBAL const spg_real *terms,
                                       SPG_GLOBAL const spg_real *lowered, spg_vector_inout y)
{
    const spg_i64 i = spg_global_id();
    if (i >= spg_length(y) || spg_in_range_(SPG_AT(y, i)))
        return;
    const spg_index begin = spg_row_begin(adder, (spg_index)i);
    const spg_index end = spg_row_end(adder, (spg_index)i);
    const spg_real lowering = ldexp((spg_real)1, -SPG_HEADROOM_);
    spg_real sum = 0;
    for (spg_index k = begin; k < end && sum == sum; k++)
        sum += spg_in_range_(terms[k]) ? terms[k] * lowering : lowered[k];
    if (begin < end)
        SPG_AT(y, i) = ldexp(sum, SPG_HEADROOM_);
}

SPG_FUNCTION void pick_listed(spg_report report, SPG_GLOBAL const spg_real *all, spg_i64 length,
                              SPG_GLOBAL const spg_index *list, SPG_GLOBAL spg_real *y,
                              spg_i64 count)
{
    const spg_i64 k = spg_global_id();
    if (k < count)
        y[k] = spg_require_(report, SPG_BAD_FUNCTION_, list[k], length) ? all[list[k]] : SPG_NAN;
}

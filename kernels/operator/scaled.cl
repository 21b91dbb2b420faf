/* The product with a real diagonal matrix. */
#include "common.h"

/* y = factor·W·x, where W is the identity if `weights` is null. y may be x. */
SPG_FUNCTION void weigh(spg_real factor, SPG_GLOBAL const spg_real *weights, spg_vector_in x,
                        spg_vector_inout y)
{
    const spg_i64 i = spg_global_id();
    if (i < spg_length(y))
        SPG_AT(y, i) = spg_scale(weights ? factor * weights[i] : factor, SPG_AT(x, i));
}

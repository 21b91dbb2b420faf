/* Between the values of a sparse vector and the elements of a dense one. */
#include "ops/sparse_blas1_shared.h"

SPG_FUNCTION void exchange(spg_i32 kind, spg_value alpha, SPG_GLOBAL const spg_index *indices,
                           spg_index count, spg_index base, SPG_GLOBAL const spg_value *from,
                           SPG_GLOBAL spg_value *to)
{
    const spg_i64 k = spg_global_id();
    if (k >= count)
        return;
    const spg_index i = indices[k] - base;
    if (kind == GATHER)
        to[k] = from[i];
    else
        to[i] = kind == SCATTER ? from[k] : spg_mul_add(alpha, from[k], to[i]);
}

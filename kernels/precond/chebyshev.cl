/* The Chebyshev preconditioner's recurrence, and the start of the search for its bounds. */
#include "common.h"

/* d = a·d + b·D·(u − w),  y += d. An `a` of 0 starts both from zero. `diagonal` and `w` may be
 * null. */
SPG_FUNCTION void chebyshev_step(spg_real a, spg_real b, SPG_GLOBAL const spg_value *diagonal,
                                 spg_i32 conjugate, spg_vector_in u, SPG_GLOBAL const spg_value *w,
                                 spg_vector_inout d, spg_vector_inout y)
{
    const spg_i64 i = spg_global_id();
    if (i >= spg_length(y))
        return;
    const spg_value old_d = a == 0 ? spg_zero() : SPG_AT(d, i);
    const spg_value old_y = a == 0 ? spg_zero() : SPG_AT(y, i);
    const spg_value r = w ? spg_sub(SPG_AT(u, i), w[i]) : SPG_AT(u, i);
    const spg_value z = diagonal ? spg_mul(conjugate_if(conjugate, diagonal[i]), r) : r;
    const spg_value step = spg_add(spg_scale(a, old_d), spg_scale(b, z));
    SPG_AT(d, i) = step;
    SPG_AT(y, i) = spg_add(old_y, step);
}

/* w = u − w */
SPG_FUNCTION void subtract_from(spg_vector_in u, spg_vector_inout w)
{
    const spg_i64 i = spg_global_id();
    if (i < spg_length(w))
        SPG_AT(w, i) = spg_sub(SPG_AT(u, i), SPG_AT(w, i));
}

/* Numbers between −1 and 1, none of them 0, from a hash of their place: the finaliser of
 * MurmurHash3. Each is multiplied by the root of its diagonal's inverse, if there is one. */
SPG_FUNCTION void fill_with_noise(spg_i64 first, SPG_GLOBAL const spg_value *diagonal,
                                  spg_vector_inout x)
{
    const spg_i64 i = spg_global_id();
    if (i >= spg_length(x))
        return;
    spg_u32 bits = (spg_u32)(first + i) + 0x9E3779B9u;
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    const spg_real noise = (spg_real)(bits >> 8 | 1) * 0x1p-23f - 1;
    const spg_real size = diagonal ? spg_abs(diagonal[i]) : 0;
    SPG_AT(x, i) = spg_from_real(size > 0 ? noise / sqrt(size) : noise);
}

/* Wide numbers: the precision of spg_real, with no limit on the exponent that matters.
 *
 * A wide number is m 2^e exp(g). Either 1 <= |m| < 2, or m is 0, infinite or NaN and stands alone.
 * Once settled, g is 0 unless the logarithm of the magnitude is past 2^20, as for exp(1e30). While
 * it is 0, arithmetic rounds exactly as that of spg_real does. */
#ifndef SPGI_FUNCTIONS_WIDE_H
#define SPGI_FUNCTIONS_WIDE_H

#include "functions/special.h"

/* For what seldom runs: one copy keeps compiling short, and the callers' code tight. Among the
 * SPIR targets, Oclgrind cannot call a function that returns a struct, and Mesa inlines anyway. */
#ifdef __CUDACC__
#define SPG_OUTLINED_ static __device__ __noinline__
#elif defined(__SPIR__)
#define SPG_OUTLINED_ SPG_FUNCTION
#else
#define SPG_OUTLINED_ static __attribute__((__noinline__, __unused__))
#endif

typedef struct spg_wide_ {
    spg_real spg_m, spg_g;
    spg_i32 spg_e;
} spg_wide_;

/* m 2^e exp(g), with m normalised. */
SPG_OUTLINED_ spg_wide_ spg_wide_of_(spg_real spg_m, spg_i32 spg_e, spg_real spg_g)
{
    const bool spg_alone = spg_m == 0 || !spg_in_range_(spg_m);
    const spg_i32 spg_shift = spg_alone ? 0 : ilogb(spg_m);
    const spg_wide_ spg_w = {ldexp(spg_m, -spg_shift), spg_alone ? 0 : spg_g,
                             spg_alone ? 0 : spg_e + spg_shift};
    return spg_w;
}

/* Moves a moderate g into m and e, reduced as in Cody and Waite (1980), or a vast e into g. The
 * functions below leave this to their caller, so that there is one copy of it. */
SPG_FUNCTION spg_wide_ spg_settle_(spg_wide_ spg_w)
{
    const spg_real spg_log = spg_w.spg_g + (spg_real)spg_w.spg_e * SPG_LN2_;
    if (spg_w.spg_g != 0 && !(fabs(spg_log) > (1 << 20))) {
        const spg_real spg_k = spg_log == spg_log ? rint(spg_w.spg_g / SPG_LN2_) : 0;
        const spg_real spg_rest = fma(-spg_k, SPG_LN2_, spg_w.spg_g) - spg_k * SPG_LN2_REST_;
        return spg_wide_of_(spg_w.spg_m * exp(spg_rest), spg_w.spg_e + (spg_i32)spg_k, 0);
    }
    if (spg_w.spg_e > (1 << 22) || spg_w.spg_e < -(1 << 22)) {
        spg_w.spg_g = spg_log;
        spg_w.spg_e = 0;
    }
    return spg_w;
}

SPG_FUNCTION spg_wide_ spg_widen_(spg_real spg_x) { return spg_wide_of_(spg_x, 0, 0); }

/* The nearest spg_real, which may be 0 or infinite. */
SPG_OUTLINED_ spg_real spg_narrow_(spg_wide_ spg_w)
{
    if (spg_w.spg_g != 0)
        spg_w.spg_e = spg_w.spg_g + (spg_real)spg_w.spg_e * SPG_LN2_ > 0 ? 1 << 20 : -(1 << 20);
    if (spg_w.spg_e > SPG_GREATEST_EXPONENT_)
        return spg_w.spg_m * SPG_INFINITY;
    return spg_w.spg_e < SPG_LEAST_EXPONENT_ - 60 ? spg_w.spg_m * 0
                                                  : ldexp(spg_w.spg_m, spg_w.spg_e);
}

/* True unless narrowing would overflow or underflow. */
SPG_FUNCTION bool spg_fits_(spg_wide_ spg_w)
{
    return spg_w.spg_g == 0 && spg_w.spg_e >= SPG_LEAST_EXPONENT_ &&
           spg_w.spg_e <= SPG_GREATEST_EXPONENT_;
}

/* Narrows, but to the least or the greatest normal number where it does not fit. */
SPG_OUTLINED_ spg_real spg_clamp_(spg_wide_ spg_w)
{
    const spg_real spg_x = spg_narrow_(spg_w);
    return spg_fits_(spg_w) ? spg_x
                            : copysign(fabs(spg_x) > 1 ? SPG_GREATEST_ : SPG_LEAST_, spg_w.spg_m);
}

SPG_FUNCTION spg_wide_ spg_with_sign_(spg_wide_ spg_w, spg_real spg_sign)
{
    spg_w.spg_m = copysign(spg_w.spg_m, spg_sign);
    return spg_w;
}

SPG_FUNCTION spg_wide_ spg_wide_ldexp_(spg_wide_ spg_w, spg_i32 spg_places)
{
    return spg_wide_of_(spg_w.spg_m, spg_w.spg_e + spg_places, spg_w.spg_g);
}

SPG_FUNCTION spg_wide_ spg_wide_mul_(spg_wide_ spg_a, spg_wide_ spg_b)
{
    return spg_wide_of_(spg_a.spg_m * spg_b.spg_m, spg_a.spg_e + spg_b.spg_e,
                        spg_a.spg_g + spg_b.spg_g);
}

SPG_FUNCTION spg_wide_ spg_wide_div_(spg_wide_ spg_a, spg_wide_ spg_b)
{
    return spg_wide_of_(spg_a.spg_m / spg_b.spg_m, spg_a.spg_e - spg_b.spg_e,
                        spg_a.spg_g - spg_b.spg_g);
}

/* Adds at the scale of a, unless a is below the rounding of b. */
SPG_OUTLINED_ spg_wide_ spg_wide_add_(spg_wide_ spg_a, spg_wide_ spg_b)
{
    if (spg_a.spg_m == 0 || spg_b.spg_m == 0)
        return spg_a.spg_m == 0 ? spg_b : spg_a;
    const spg_i32 spg_places = spg_b.spg_e - spg_a.spg_e;
    spg_real spg_scaled = spg_b.spg_m;
    if (spg_in_range_(spg_a.spg_m + spg_b.spg_m)) {
        spg_scaled =
            spg_a.spg_g == spg_b.spg_g
                ? ldexp(spg_scaled, SPG_MAX(-100, SPG_MIN(spg_places, 100)))
                : spg_scaled * exp(spg_b.spg_g - spg_a.spg_g + (spg_real)spg_places * SPG_LN2_);
        if (fabs(spg_scaled) > SPG_LITERAL_(0x1p60))
            return spg_b;
    }
    return spg_wide_of_(spg_a.spg_m + spg_scaled, spg_a.spg_e, spg_a.spg_g);
}

SPG_FUNCTION spg_wide_ spg_wide_sub_(spg_wide_ spg_a, spg_wide_ spg_b)
{
    return spg_wide_add_(spg_a, spg_with_sign_(spg_b, -spg_b.spg_m));
}

SPG_FUNCTION spg_wide_ spg_wide_whole_power_(spg_wide_ spg_a, spg_i32 spg_n)
{
    return spg_wide_of_(spg_whole_power_(spg_a.spg_m, spg_n), spg_a.spg_e * spg_n,
                        spg_n == 0 ? 0 : spg_a.spg_g * (spg_real)spg_n);
}

SPG_FUNCTION spg_wide_ spg_wide_sqrt_(spg_wide_ spg_a)
{
    const spg_i32 spg_odd = spg_a.spg_e & 1;
    return spg_wide_of_(sqrt(spg_odd ? 2 * spg_a.spg_m : spg_a.spg_m), (spg_a.spg_e - spg_odd) / 2,
                        spg_a.spg_g / 2);
}

SPG_FUNCTION spg_wide_ spg_wide_exp_(spg_wide_ spg_a)
{
    const spg_wide_ spg_w = {1, spg_narrow_(spg_a), 0};
    return spg_w;
}

/* Of the magnitude. Halving m above 3/2 keeps the sum from cancelling just below 1. */
SPG_OUTLINED_ spg_real spg_wide_log_(spg_wide_ spg_a)
{
    const spg_i32 spg_high = fabs(spg_a.spg_m) > SPG_LITERAL_(1.5);
    return log(fabs(spg_high ? spg_a.spg_m / 2 : spg_a.spg_m)) +
           (spg_real)(spg_a.spg_e + spg_high) * SPG_LN2_ + spg_a.spg_g;
}

#endif

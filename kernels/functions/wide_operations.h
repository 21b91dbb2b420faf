/* The operations of operations.h on wide numbers. Each is the ordinary one while its operands and
 * its value are in range. Only the rest is written here, where most functions equal the first term
 * of their series at 0 or at infinity. */
#ifndef SPGI_FUNCTIONS_WIDE_OPERATIONS_H
#define SPGI_FUNCTIONS_WIDE_OPERATIONS_H

#include "functions/operations.h"
#include "functions/wide.h"

SPG_FUNCTION spg_wide_ spg_wide_hypot_(spg_wide_ spg_a, spg_wide_ spg_b)
{
    return spg_wide_sqrt_(spg_wide_add_(spg_wide_mul_(spg_a, spg_a), spg_wide_mul_(spg_b, spg_b)));
}

/* (m 2^e)^y = m^y 2^(ey), with m near 1, where fma gives the fraction of ey exactly. */
SPG_OUTLINED_ spg_wide_ spg_wide_pow_(spg_wide_ spg_a, spg_wide_ spg_b)
{
    const spg_real spg_y = spg_clamp_(spg_b);
    const spg_real spg_sign = spg_a.spg_m > 0                ? 1
                              : spg_y != rint(spg_y)         ? SPG_NAN
                              : spg_y / 2 == rint(spg_y / 2) ? 1
                                                             : -1;
    const spg_i32 spg_high = fabs(spg_a.spg_m) > SPG_LITERAL_(1.5);
    const spg_real spg_e = (spg_real)(spg_a.spg_e + spg_high);
    const spg_real spg_whole = rint(spg_e * spg_y);
    if (spg_a.spg_g != 0 || !spg_fits_(spg_b) || fabs(spg_whole) > (1 << 20))
        return spg_wide_of_(spg_sign, 0,
                            spg_narrow_(spg_wide_mul_(spg_b, spg_widen_(spg_wide_log_(spg_a)))));
    spg_a.spg_e = -spg_high;
    return spg_wide_of_(spg_sign * exp2(fma(spg_e, spg_y, -spg_whole)), (spg_i32)spg_whole,
                        spg_y * spg_wide_log_(spg_a));
}

SPG_FUNCTION spg_wide_ spg_wide_exp2_(spg_real spg_x)
{
    const spg_real spg_whole = rint(spg_x);
    return fabs(spg_whole) > (1 << 20)
               ? spg_wide_of_(1, 0, spg_x * SPG_LN2_)
               : spg_wide_of_(exp2(spg_x - spg_whole), (spg_i32)spg_whole, 0);
}

/* Past a gap of 40, log(1 + e^-gap) is e^-gap. */
SPG_FUNCTION spg_wide_ spg_wide_log_sum_exp_(spg_wide_ spg_greater, spg_real spg_gap)
{
    return spg_wide_add_(spg_greater, spg_wide_of_(spg_gap > 40 ? 1 : log1p(exp(-spg_gap)), 0,
                                                   spg_gap > 40 ? -spg_gap : 0));
}

/* Neither operand is 0. */
SPG_FUNCTION spg_wide_ spg_wide_atan2_(spg_wide_ spg_a, spg_wide_ spg_b)
{
    const spg_wide_ spg_tangent = spg_settle_(spg_wide_div_(spg_a, spg_with_sign_(spg_b, 1)));
    const spg_real spg_t = spg_clamp_(spg_tangent);
    if (spg_b.spg_m > 0 && fabs(spg_t) <= SPG_LEAST_)
        return spg_tangent;
    return spg_widen_(atan2(spg_t, (spg_real)(spg_b.spg_m > 0 ? 1 : -1)));
}

/* Long division, some binary places at a time. NaN where the quotient has thousands of digits. */
SPG_OUTLINED_ spg_wide_ spg_wide_fmod_(spg_wide_ spg_a, spg_wide_ spg_b)
{
    if (spg_wide_sub_(spg_with_sign_(spg_a, 1), spg_with_sign_(spg_b, 1)).spg_m < 0)
        return spg_a;
    spg_i32 spg_places = spg_a.spg_e - spg_b.spg_e;
    if (spg_b.spg_m == 0 || spg_a.spg_g != 0 || spg_b.spg_g != 0 || spg_places > (1 << 14))
        return spg_widen_(SPG_NAN);
    spg_real spg_rest = spg_a.spg_m;
    do {
        const spg_i32 spg_now = SPG_MIN(spg_places, 64);
        spg_rest = fmod(ldexp(spg_rest, spg_now), spg_b.spg_m);
        spg_places -= spg_now;
    } while (spg_places > 0);
    return spg_wide_of_(spg_rest, spg_b.spg_e, 0);
}

SPG_FUNCTION spg_wide_ spg_wide_modulo_(spg_wide_ spg_a, spg_wide_ spg_b)
{
    const spg_wide_ spg_rest = spg_wide_fmod_(spg_a, spg_b);
    return spg_rest.spg_m * spg_b.spg_m < 0 ? spg_wide_add_(spg_rest, spg_b) : spg_rest;
}

/* Reducing by 2b first keeps the parity of the quotient, which breaks ties. */
SPG_FUNCTION spg_wide_ spg_wide_remainder_(spg_wide_ spg_a, spg_wide_ spg_b)
{
    const spg_wide_ spg_rest = spg_wide_fmod_(spg_a, spg_wide_ldexp_(spg_b, 1));
    const spg_real spg_times = rint(spg_narrow_(spg_wide_div_(spg_rest, spg_b)));
    return spg_wide_sub_(spg_rest, spg_wide_mul_(spg_b, spg_widen_(spg_times)));
}

/* For large x, erfc x = exp(-x^2) / (x sqrt(pi)) times the sum of (2k - 1)!! / (-2 x^2)^k. */
SPG_FUNCTION spg_wide_ spg_wide_erfc_(spg_wide_ spg_a, spg_real spg_x)
{
    spg_real spg_series = 1;
    for (spg_i32 spg_odd = 15; spg_odd > 0; spg_odd -= 2)
        spg_series = 1 - spg_series * (spg_real)spg_odd / (2 * spg_x * spg_x);
    return spg_wide_div_(spg_wide_of_(spg_series / SPG_ROOT_PI_, 0, -spg_x * spg_x), spg_a);
}

/* Order n is -(-1)^n n! / a^(n+1) near 0, and -(-1)^n (n - 1)! / (a - 1/2)^n far above it. */
SPG_FUNCTION spg_wide_ spg_wide_polygamma_(spg_wide_ spg_a, bool spg_large, spg_i32 spg_n)
{
    if (spg_large && spg_n == 0)
        return spg_widen_(spg_wide_log_(spg_a));
    const spg_i32 spg_power = spg_large ? spg_n : spg_n + 1;
    const spg_wide_ spg_base = spg_wide_sub_(spg_a, spg_widen_(spg_large ? SPG_LITERAL_(0.5) : 0));
    return spg_wide_mul_(spg_widen_(spg_factorial_(spg_power - 1) * (spg_n % 2 ? 1 : -1)),
                         spg_wide_whole_power_(spg_base, -spg_power));
}

/* The operands a and b are finite, x and y are those clamped, and r is the ordinary operation on x
 * and y. An operand does not fit, or r is not finite, or r underflowed. The gap is a - b. */
#define SPG_BEYOND_(name, value) \
    SPG_FUNCTION spg_wide_ spg_beyond_##name(spg_wide_ spg_a, spg_wide_ spg_b, spg_real spg_x, \
                                             spg_real spg_y, spg_wide_ spg_r, spg_wide_ spg_gap, \
                                             spg_i32 spg_n) \
    { \
        return value; \
    }
#define SPG_TINY_ (fabs(spg_x) <= SPG_LEAST_)
#define SPG_HUGE_ (!spg_fits_(spg_a) && !SPG_TINY_)
#define SPG_LOG_(plus, times) spg_widen_((spg_wide_log_(spg_a) + (plus)) * (times))
#define SPG_ONE_ spg_widen_(1)
/* The phase of a huge angle is lost. */
#define SPG_WAVE_ (SPG_HUGE_ ? spg_widen_(SPG_NAN) : spg_r)

/* clang-format off */
SPG_BEYOND_(ADD_, spg_wide_add_(spg_a, spg_b))
SPG_BEYOND_(SUB_, spg_gap)
SPG_BEYOND_(MUL_, spg_wide_mul_(spg_a, spg_b))
SPG_BEYOND_(CHAIN_, spg_wide_mul_(spg_a, spg_b))
SPG_BEYOND_(DIV_, spg_wide_div_(spg_a, spg_b))
SPG_BEYOND_(SHARE_, spg_wide_div_(spg_a, spg_wide_add_(spg_a, spg_b)))
SPG_BEYOND_(NEG_, spg_with_sign_(spg_a, -spg_x))
SPG_BEYOND_(POWI_, spg_wide_whole_power_(spg_a, spg_n))
SPG_BEYOND_(SELECT_, spg_r) /* never reached: careful.h chooses by itself */
SPG_BEYOND_(LT_, spg_widen_(spg_gap.spg_m < 0))
SPG_BEYOND_(LE_, spg_widen_(spg_gap.spg_m <= 0))
SPG_BEYOND_(EQ_, spg_widen_(spg_gap.spg_m == 0))
SPG_BEYOND_(NE_, spg_widen_(spg_gap.spg_m != 0))
SPG_BEYOND_(AND_, spg_r)
SPG_BEYOND_(OR_, spg_r)
SPG_BEYOND_(XOR_, spg_r)
SPG_BEYOND_(NOT_, spg_r)
SPG_BEYOND_(MAX_, spg_gap.spg_m > 0 ? spg_a : spg_b)
SPG_BEYOND_(MIN_, spg_gap.spg_m < 0 ? spg_a : spg_b)
SPG_BEYOND_(ABOVE_, spg_widen_(spg_do_ABOVE_(spg_gap.spg_m, 0, 0, 0)))
SPG_BEYOND_(ABS_, spg_with_sign_(spg_a, 1))
SPG_BEYOND_(SIGN_, spg_r)
SPG_BEYOND_(STEP_, spg_x == 0 ? spg_b : spg_r)
SPG_BEYOND_(SQRT_, spg_wide_sqrt_(spg_a))
SPG_BEYOND_(ROOT_, spg_wide_sqrt_(spg_wide_add_(spg_wide_mul_(spg_a, spg_a), spg_b)))
SPG_BEYOND_(EXP_, spg_wide_exp_(spg_a))
SPG_BEYOND_(LOG_, spg_x > 0 ? SPG_LOG_(0, 1) : spg_r)
SPG_BEYOND_(SIN_, SPG_TINY_ ? spg_a : SPG_WAVE_)
SPG_BEYOND_(COS_, SPG_WAVE_)
SPG_BEYOND_(LOGISTIC_, spg_x < -1 ? spg_wide_exp_(spg_a) : spg_r)
SPG_BEYOND_(LOG_SUM_EXP_, spg_wide_log_sum_exp_(spg_gap.spg_m > 0 ? spg_a : spg_b, fabs(spg_narrow_(spg_gap))))
SPG_BEYOND_(HYPOT_, spg_wide_hypot_(spg_a, spg_b))
SPG_BEYOND_(DIRECTION_, spg_wide_div_(spg_a, spg_wide_hypot_(spg_a, spg_b)))
SPG_BEYOND_(POW_, spg_x == 0 ? spg_r : spg_wide_pow_(spg_a, spg_b))
SPG_BEYOND_(TAN_, SPG_TINY_ ? spg_a : SPG_WAVE_)
SPG_BEYOND_(COSINE_SQUARED_, spg_wide_sub_(SPG_ONE_, spg_wide_mul_(spg_a, spg_a)))
SPG_BEYOND_(ASIN_, SPG_TINY_ ? spg_a : spg_r)
SPG_BEYOND_(ACOS_, spg_r)
SPG_BEYOND_(ATAN_, SPG_TINY_ ? spg_a : spg_r)
SPG_BEYOND_(ACOT_, SPG_TINY_ ? spg_r : spg_wide_div_(SPG_ONE_, spg_a))
SPG_BEYOND_(ATAN2_, spg_x == 0 || spg_y == 0 ? spg_r : spg_wide_atan2_(spg_a, spg_b))
SPG_BEYOND_(SINH_, SPG_TINY_ ? spg_a : spg_wide_of_(spg_x > 0 ? 1 : -1, -1, fabs(spg_narrow_(spg_a))))
SPG_BEYOND_(COSH_, SPG_TINY_ ? spg_r : spg_wide_of_(1, -1, fabs(spg_narrow_(spg_a))))
SPG_BEYOND_(TANH_, SPG_TINY_ ? spg_a : spg_r)
SPG_BEYOND_(LOG_COSH_, fabs(spg_x) < 1 ? spg_wide_ldexp_(spg_wide_mul_(spg_a, spg_a), -1) : spg_with_sign_(spg_a, 1))
SPG_BEYOND_(ASINH_, SPG_TINY_ ? spg_a : SPG_LOG_(SPG_LN2_, spg_x > 0 ? 1 : -1))
SPG_BEYOND_(ACOSH_, spg_x > 1 ? SPG_LOG_(SPG_LN2_, 1) : spg_r)
SPG_BEYOND_(ATANH_, SPG_TINY_ ? spg_a : spg_r)
SPG_BEYOND_(EXP2_, spg_wide_exp2_(spg_narrow_(spg_a)))
SPG_BEYOND_(EXPM1_, SPG_TINY_ ? spg_a : spg_x > 0 ? spg_wide_exp_(spg_a) : spg_r)
SPG_BEYOND_(LOG2_, spg_x > 0 ? SPG_LOG_(0, SPG_LITERAL_(1.4426950408889634)) : spg_r)
SPG_BEYOND_(LOG10_, spg_x > 0 ? SPG_LOG_(0, SPG_LITERAL_(0.43429448190325183)) : spg_r)
SPG_BEYOND_(LOG1P_, SPG_TINY_ ? spg_a : spg_x > 0 ? SPG_LOG_(0, 1) : spg_r)
SPG_BEYOND_(CBRT_, spg_wide_of_(cbrt(ldexp(spg_a.spg_m, spg_a.spg_e % 3)), spg_a.spg_e / 3, spg_a.spg_g / 3))
SPG_BEYOND_(FLOOR_, SPG_TINY_ ? spg_r : spg_a)
SPG_BEYOND_(CEIL_, SPG_TINY_ ? spg_r : spg_a)
SPG_BEYOND_(TRUNC_, SPG_TINY_ ? spg_r : spg_a)
SPG_BEYOND_(ROUND_, SPG_TINY_ ? spg_r : spg_a)
SPG_BEYOND_(RINT_, SPG_TINY_ ? spg_r : spg_a)
SPG_BEYOND_(FMOD_, spg_wide_fmod_(spg_a, spg_b))
SPG_BEYOND_(REMAINDER_, spg_wide_remainder_(spg_a, spg_b))
SPG_BEYOND_(MOD_, spg_wide_modulo_(spg_a, spg_b))
SPG_BEYOND_(COPYSIGN_, spg_with_sign_(spg_a, spg_y))
SPG_BEYOND_(SINC_, spg_n % 2 && fabs(spg_x) < 1 ? spg_wide_div_(spg_a, spg_widen_((spg_real)(spg_n / 2 % 2 ? spg_n + 2 : -spg_n - 2))) : SPG_WAVE_)
SPG_BEYOND_(ERF_, SPG_TINY_ ? spg_wide_mul_(spg_a, spg_widen_(2 / SPG_ROOT_PI_)) : spg_r)
SPG_BEYOND_(ERFC_, spg_x > 1 ? spg_wide_erfc_(spg_a, spg_x) : spg_r)
SPG_BEYOND_(GAMMA_, SPG_TINY_ ? spg_wide_div_(SPG_ONE_, spg_a) : spg_x < 0 && spg_x == floor(spg_x) ? spg_r : spg_wide_of_(spg_x > 0 || floor(spg_x) == 2 * floor(spg_x / 2) ? 1 : -1, 0, lgamma(spg_x)))
SPG_BEYOND_(LGAMMA_, SPG_TINY_ ? SPG_LOG_(0, -1) : spg_x > 0 ? spg_wide_mul_(spg_a, SPG_LOG_(-1, 1)) : spg_r)
SPG_BEYOND_(POLYGAMMA_, fabs(spg_x) < SPG_LITERAL_(0.125) || spg_x > 1000 ? spg_wide_polygamma_(spg_a, spg_x > 1, spg_n) : spg_r)
/* clang-format on */

#endif

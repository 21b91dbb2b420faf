/* spg_index, spg_real and spg_value, and arithmetic that is the same for real and complex values.
 * Part of <sparsegpu/device.h>. */
#ifndef SPARSEGPU_VALUES_H
#define SPARSEGPU_VALUES_H

/* Structs, because the `*` of float2 is silently componentwise. */
typedef struct spg_c32 {
    float spg_re_, spg_im_;
} spg_c32;
#if SPG_HAS_F64
typedef struct spg_c64 {
    double spg_re_, spg_im_;
} spg_c64;
#endif

#if SPG_INDEX_BITS == 64
typedef spg_i64 spg_index;
#define SPG_INDEX_MAX 9223372036854775807
#define SPG_PRI_INDEX SPG_PRI_I64 /* for printf */
#else
typedef spg_i32 spg_index;
#define SPG_INDEX_MAX 2147483647
#define SPG_PRI_INDEX "d"
#endif

#if SPG_VALUE_BITS == 64
typedef double spg_real;
typedef spg_c64 spg_complex_;
#define SPG_EPSILON 0x1p-52
#else
typedef float spg_real;
typedef spg_c32 spg_complex_;
#define SPG_EPSILON 0x1p-23f
#endif

#define SPG_INFINITY ((spg_real)spg_f32_of_bits(0x7F800000u))
#define SPG_NAN ((spg_real)spg_f32_of_bits(0x7FC00000u))

SPG_FUNCTION spg_i64 spg_global_id(void)
{
    return spg_group_id() * SPG_LAUNCHED_SIZE_ + spg_local_id();
}
SPG_FUNCTION spg_i64 spg_global_size(void) { return spg_group_count() * SPG_LAUNCHED_SIZE_; }

/* For any numbers; each argument is evaluated twice. */
#define SPG_MIN(a, b) ((b) < (a) ? (b) : (a))
#define SPG_MAX(a, b) ((b) > (a) ? (b) : (a))

#if SPG_COMPLEX

typedef spg_complex_ spg_value;

SPG_FUNCTION spg_value spg_make(spg_real re, spg_real im)
{
    const spg_value made = {re, im};
    return made;
}

SPG_FUNCTION spg_real spg_re(spg_value a) { return a.spg_re_; }
SPG_FUNCTION spg_real spg_im(spg_value a) { return a.spg_im_; }
SPG_FUNCTION spg_real spg_abs(spg_value a) { return hypot(spg_re(a), spg_im(a)); }
SPG_FUNCTION spg_real spg_abs2(spg_value a)
{
    return spg_re(a) * spg_re(a) + spg_im(a) * spg_im(a);
}

SPG_FUNCTION spg_value spg_mul(spg_value a, spg_value b)
{
    return spg_make(spg_re(a) * spg_re(b) - spg_im(a) * spg_im(b),
                    spg_re(a) * spg_im(b) + spg_im(a) * spg_re(b));
}

/* a·b + c */
SPG_FUNCTION spg_value spg_mul_add(spg_value a, spg_value b, spg_value c)
{
    return spg_make(spg_re(a) * spg_re(b) + (spg_re(c) - spg_im(a) * spg_im(b)),
                    spg_re(a) * spg_im(b) + (spg_im(c) + spg_im(a) * spg_re(b)));
}

/* Scales by the divisor's larger part first, so that its square cannot overflow. */
SPG_FUNCTION spg_value spg_div(spg_value a, spg_value b)
{
    const spg_real larger = fmax(fabs(spg_re(b)), fabs(spg_im(b)));
    const spg_value unit = spg_make(spg_re(b) / larger, -spg_im(b) / larger);
    const spg_value product = spg_mul(spg_make(spg_re(a) / larger, spg_im(a) / larger), unit);
    return spg_make(spg_re(product) / spg_abs2(unit), spg_im(product) / spg_abs2(unit));
}

#else

typedef spg_real spg_value;

/* The imaginary part is dropped. */
SPG_FUNCTION spg_value spg_make(spg_real re, spg_real im) { return re; }
SPG_FUNCTION spg_real spg_re(spg_value a) { return a; }
SPG_FUNCTION spg_real spg_im(spg_value a) { return 0; }
SPG_FUNCTION spg_real spg_abs(spg_value a) { return fabs(a); }
SPG_FUNCTION spg_real spg_abs2(spg_value a) { return a * a; }
SPG_FUNCTION spg_value spg_mul(spg_value a, spg_value b) { return a * b; }
SPG_FUNCTION spg_value spg_mul_add(spg_value a, spg_value b, spg_value c) { return a * b + c; }
SPG_FUNCTION spg_value spg_div(spg_value a, spg_value b) { return a / b; }

#endif

SPG_FUNCTION spg_value spg_from_real(spg_real re) { return spg_make(re, 0); }
SPG_FUNCTION spg_value spg_zero(void) { return spg_make(0, 0); }
SPG_FUNCTION spg_value spg_one(void) { return spg_make(1, 0); }
SPG_FUNCTION spg_value spg_neg(spg_value a) { return spg_make(-spg_re(a), -spg_im(a)); }
SPG_FUNCTION spg_value spg_conj(spg_value a) { return spg_make(spg_re(a), -spg_im(a)); }
SPG_FUNCTION bool spg_is_zero(spg_value a) { return spg_re(a) == 0 && spg_im(a) == 0; }
SPG_FUNCTION bool spg_is_finite(spg_value a) { return isfinite(spg_re(a)) && isfinite(spg_im(a)); }

SPG_FUNCTION spg_value spg_add(spg_value a, spg_value b)
{
    return spg_make(spg_re(a) + spg_re(b), spg_im(a) + spg_im(b));
}

SPG_FUNCTION spg_value spg_sub(spg_value a, spg_value b)
{
    return spg_make(spg_re(a) - spg_re(b), spg_im(a) - spg_im(b));
}

SPG_FUNCTION spg_value spg_scale(spg_real factor, spg_value a)
{
    return spg_make(factor * spg_re(a), factor * spg_im(a));
}

SPG_FUNCTION spg_value spg_make_scalar(SPG_GLOBAL const spg_value *on_device, spg_real re,
                                       spg_real im)
{
    return on_device ? *on_device : spg_make(re, im);
}

#endif

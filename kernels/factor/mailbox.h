/* Passing values between groups that run at once, with no other synchronisation. */
#ifndef SPGI_KERNELS_MAILBOX_H
#define SPGI_KERNELS_MAILBOX_H

#if SPG_HAS_PTX

/* Their array starts with every bit set. That NaN is never stored, so a value is its own ready
 * flag. */
#if SPG_VALUE_BITS == 64
#define IS_BLANK(part) (spg_bits_of_f64(part) == ~(spg_u64)0)
#define POLL(part, place) SPG_ASM_("ld.relaxed.gpu.global.f64 %0, [%1];" : "=d"(part) : "l"(place))
#define POST(place, part) SPG_ASM_("st.relaxed.gpu.global.f64 [%0], %1;" : : "l"(place), "d"(part))
#else
#define IS_BLANK(part) (spg_bits_of_f32(part) == ~(spg_u32)0)
#define POLL(part, place) SPG_ASM_("ld.relaxed.gpu.global.f32 %0, [%1];" : "=f"(part) : "l"(place))
#define POST(place, part) SPG_ASM_("st.relaxed.gpu.global.f32 [%0], %1;" : : "l"(place), "f"(part))
#endif

SPG_FUNCTION bool is_blank(spg_value x) { return IS_BLANK(spg_re(x)) || IS_BLANK(spg_im(x)); }

SPG_FUNCTION spg_value poll(SPG_GLOBAL const spg_value *place)
{
    spg_real re;
    spg_real im = 0;
    POLL(re, place);
    if (SPG_COMPLEX)
        POLL(im, (SPG_GLOBAL const spg_real *)place + 1);
    return spg_make(re, im);
}

SPG_FUNCTION void post(SPG_GLOBAL spg_value *place, spg_value x)
{
    if (is_blank(x))
        x = spg_make(SPG_NAN, SPG_NAN);
    POST(place, spg_re(x));
    if (SPG_COMPLEX)
        POST((SPG_GLOBAL spg_real *)place + 1, spg_im(x));
}

#endif

#endif

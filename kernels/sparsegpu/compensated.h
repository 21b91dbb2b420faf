/* Sums as if in twice the precision: Ogita, Rump and Oishi (2005). Each product and each sum is
 * split into its rounded value and its exact error. Private to the library's headers. */
#ifndef SPARSEGPU_COMPENSATED_H
#define SPARSEGPU_COMPENSATED_H

typedef struct spg_sum_ {
    spg_real spg_high_, spg_low_;
} spg_sum_;

SPG_FUNCTION spg_sum_ spg_plus_(spg_sum_ sum, spg_real term)
{
    const spg_real high = sum.spg_high_ + term;
    const spg_real taken = high - sum.spg_high_;
    sum.spg_low_ += (sum.spg_high_ - (high - taken)) + (term - taken);
    sum.spg_high_ = high;
    return sum;
}

/* A compiler may fuse a plain product into the sums that use it, and its error would then count
 * twice. It cannot fuse an fma with a zero that it does not know. */
SPG_FUNCTION spg_sum_ spg_plus_product_(spg_sum_ sum, spg_real a, spg_real b, spg_real zero)
{
    const spg_real product = fma(a, b, zero);
    sum.spg_low_ += fma(a, b, -product);
    return spg_plus_(sum, product);
}

SPG_FUNCTION spg_real spg_size_(spg_value a) { return fabs(spg_re(a)) + fabs(spg_im(a)); }

/* (re, im) += a·b */
SPG_FUNCTION void spg_add_product_(spg_sum_ *re, spg_sum_ *im, spg_value a, spg_value b,
                                   spg_real zero)
{
    *re = spg_plus_product_(*re, spg_re(a), spg_re(b), zero);
#if SPG_COMPLEX
    *re = spg_plus_product_(*re, -spg_im(a), spg_im(b), zero);
    *im = spg_plus_product_(*im, spg_re(a), spg_im(b), zero);
    *im = spg_plus_product_(*im, spg_im(a), spg_re(b), zero);
#endif
}

#endif

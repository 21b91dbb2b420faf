/* The functions of expressions that neither C nor the kernel dialects have. For host and device. */
#ifndef SPGI_FUNCTIONS_SPECIAL_H
#define SPGI_FUNCTIONS_SPECIAL_H

/* The least normal number, the greatest, and their exponents. SPG_LN2_REST_ is what rounding took
 * from SPG_LN2_. */
#if SPG_VALUE_BITS == 64
#define SPG_LITERAL_(number) number
#define SPG_LEAST_ 0x1p-1022
#define SPG_GREATEST_ 0x1.fffffffffffffp1023
#define SPG_LEAST_EXPONENT_ (-1022)
#define SPG_GREATEST_EXPONENT_ 1023
#define SPG_LN2_REST_ 2.3190468138462996e-17
#else
#define SPG_LITERAL_(number) number##f
#define SPG_LEAST_ 0x1p-126f
#define SPG_GREATEST_ 0x1.fffffep127f
#define SPG_LEAST_EXPONENT_ (-126)
#define SPG_GREATEST_EXPONENT_ 127
#define SPG_LN2_REST_ (-1.9046543e-9f)
#endif
#define SPG_LN2_ SPG_LITERAL_(0.69314718055994531)
#define SPG_HALF_PI_ SPG_LITERAL_(1.5707963267948966)
#define SPG_ROOT_PI_ SPG_LITERAL_(1.7724538509055160)

/* A term that overflows is kept this many binary places lower, in case its sum does not. */
#define SPG_HEADROOM_ (SPG_GREATEST_EXPONENT_ / 2)

SPG_FUNCTION bool spg_in_range_(spg_real spg_a) { return fabs(spg_a) <= SPG_GREATEST_; }

SPG_FUNCTION spg_real spg_whole_power_(spg_real spg_base, spg_i32 spg_n)
{
    spg_real spg_power = 1;
    for (spg_i32 spg_left = spg_n < 0 ? -spg_n : spg_n; spg_left > 0; spg_left /= 2) {
        spg_power = spg_left % 2 ? spg_power * spg_base : spg_power;
        spg_base *= spg_base;
    }
    return spg_n < 0 ? 1 / spg_power : spg_power;
}

SPG_FUNCTION spg_real spg_factorial_(spg_i32 spg_n)
{
    spg_real spg_product = 1;
    for (spg_i32 spg_k = 2; spg_k <= spg_n; spg_k++)
        spg_product *= (spg_real)spg_k;
    return spg_product;
}

/* The remainder with the divisor's sign, from fmod, which is exact. */
SPG_FUNCTION spg_real spg_modulo_(spg_real spg_a, spg_real spg_b)
{
    const spg_real spg_rest = fmod(spg_a, spg_b);
    return spg_rest == 0 ? 0 : (spg_rest < 0) != (spg_b < 0) ? spg_rest + spg_b : spg_rest;
}

/* log(e^a + e^b) = max(a, b) + log(1 + e^-|a - b|). */
SPG_FUNCTION spg_real spg_log_sum_exp_(spg_real spg_a, spg_real spg_b)
{
    return fmax(spg_a, spg_b) + log1p(exp(spg_a == spg_b ? 0 : -fabs(spg_a - spg_b)));
}

/* With t = e^|a| - 1, cosh a - 1 = t^2 / (2t + 2). From 20 on, e^-|a| is below rounding. */
SPG_FUNCTION spg_real spg_log_cosh_(spg_real spg_a)
{
    const spg_real spg_t = expm1(fabs(spg_a));
    return fabs(spg_a) > 20 ? fabs(spg_a) - SPG_LN2_ : log1p(spg_t * spg_t / (2 * spg_t + 2));
}

/* The n-th derivative f_n of sin(z)/z. Differentiating z f = sin z gives the recurrence
 * z f_n = sin^(n) z - n f_(n-1). That cancels near 0, where the Taylor series serves: the sum over
 * even k >= n of (-1)^(k/2) z^(k-n) / ((k + 1) (k - n)!). */
SPG_FUNCTION spg_real spg_sinc_(spg_real spg_z, spg_i32 spg_n)
{
    if (fabs(spg_z) < 2) {
        spg_real spg_sum = 0;
        spg_real spg_term = (spg_n % 2 ? spg_z : 1) * ((spg_n + 1) / 2 % 2 ? -1 : 1);
        for (spg_i32 spg_power = spg_n % 2; spg_power < 26; spg_power += 2) {
            spg_sum += spg_term / (spg_real)(spg_power + spg_n + 1);
            spg_term *= -spg_z * spg_z / (spg_real)((spg_power + 1) * (spg_power + 2));
        }
        return spg_sum;
    }
    const spg_real spg_sine = sin(spg_z);
    const spg_real spg_cosine = cos(spg_z);
    spg_real spg_f = 0;
    for (spg_i32 spg_k = 0; spg_k <= spg_n; spg_k++) {
        const spg_real spg_wave = spg_k % 2 ? spg_cosine : spg_sine;
        spg_f = ((spg_k / 2 % 2 ? -spg_wave : spg_wave) - (spg_real)spg_k * spg_f) / spg_z;
    }
    return spg_f;
}

/* The n-th derivative of the digamma function: the recurrence up to a large argument, and there the
 * asymptotic series, whose coefficients are Bernoulli's B(2k) over (2k)!. */
SPG_FUNCTION spg_real spg_polygamma_(spg_real spg_z, spg_i32 spg_n)
{
    const spg_real spg_over[] = {12,       -720,     30240,
                                 -1209600, 47900160, -(spg_real)1307674368000 / 691};
    if (!(spg_z > -100000))
        return SPG_NAN;
    spg_real spg_sum = 0;
    while (spg_z < (spg_real)(16 + 2 * spg_n)) {
        spg_sum += spg_whole_power_(spg_z, -spg_n - 1);
        spg_z += 1;
    }
    const spg_real spg_power = spg_whole_power_(spg_z, -spg_n);
    spg_sum += (spg_n == 0 ? -log(spg_z) : spg_power / (spg_real)spg_n) + spg_power / (2 * spg_z);
    spg_real spg_term = spg_power * (spg_real)(spg_n + 1) / (spg_z * spg_z);
    for (spg_i32 spg_k = 1; spg_k <= 6; spg_k++) {
        spg_sum += spg_term / spg_over[spg_k - 1];
        spg_term *= (spg_real)((2 * spg_k + spg_n) * (2 * spg_k + spg_n + 1)) / (spg_z * spg_z);
    }
    return (spg_n % 2 ? spg_sum : -spg_sum) * spg_factorial_(spg_n);
}

#endif

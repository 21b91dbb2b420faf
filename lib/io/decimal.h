/* From decimal digits to the nearest double. Inline, since every number of a file comes this way.
 */
#ifndef SPGI_DECIMAL_H
#define SPGI_DECIMAL_H

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* bits * 2^exponent. */
typedef struct spgi_binary {
    uint64_t bits;
    int64_t exponent;
} spgi_binary;

enum { SPGI_POWER_STEP = 16, SPGI_LEAST_POWER = -336, SPGI_GREATEST_POWER = 308 };

/* With the top bit set. */
static inline spgi_binary spgi_normalised(uint64_t nonzero, int64_t exponent)
{
    const int32_t zeros = __builtin_clzll(nonzero);
    return (spgi_binary){nonzero << zeros, exponent - zeros};
}

static inline uint64_t spgi_high_product(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    return (uint64_t)((__uint128_t)a * b >> 64);
#else
    const uint64_t cross = (a >> 32) * (uint32_t)b + ((a & UINT32_MAX) * (uint32_t)b >> 32);
    const uint64_t middle = (uint32_t)a * (b >> 32) + (uint32_t)cross;
    return (a >> 32) * (b >> 32) + (cross >> 32) + (middle >> 32);
#endif
}

static inline spgi_binary spgi_binary_product(spgi_binary a, spgi_binary b)
{
    return (spgi_binary){spgi_high_product(a.bits, b.bits), a.exponent + b.exponent + 64};
}

/* Every 16th power of ten, rounded to nearest, times an exact one below 10^16. Both have the top
 * bit set, so the result has one of the top two. */
static inline spgi_binary spgi_power_of_ten(int64_t n)
{
    static const spgi_binary tens[] = {
        {0xE3E27A444D8D98B8, -1180}, {0xFD00B897478238D1, -1127}, {0x8C71DCD9BA0B4926, -1073},
        {0x9BECCE62836AC577, -1020}, {0xAD1C8EAB5EE43B67, -967},  {0xC0314325637A193A, -914},
        {0xD5605FCDCF32E1D7, -861},  {0xECE53CEC4A314EBE, -808},  {0x8380DEA93DA4BC60, -754},
        {0x91FF83775423CC06, -701},  {0xA21727DB38CB0030, -648},  {0xB3F4E093DB73A093, -595},
        {0xC7CABA6E7C5382C9, -542},  {0xDDD0467C64BCE4A1, -489},  {0xF64335BCF065D37D, -436},
        {0x88B402F7FD75539B, -382},  {0x97C560BA6B0919A6, -329},  {0xA87FEA27A539E9A5, -276},
        {0xBB127C53B17EC159, -223},  {0xCFB11EAD453994BA, -170},  {0xE69594BEC44DE15B, -117},
        {0x8000000000000000, -63},   {0x8E1BC9BF04000000, -10},   {0x9DC5ADA82B70B59E, 43},
        {0xAF298D050E4395D7, 96},    {0xC2781F49FFCFA6D5, 149},   {0xD7E77A8F87DAF7FC, 202},
        {0xEFB3AB16C59B14A3, 255},   {0x850FADC09923329E, 309},   {0x93BA47C980E98CE0, 362},
        {0xA402B9C5A8D3A6E7, 415},   {0xB616A12B7FE617AA, 468},   {0xCA28A291859BBF93, 521},
        {0xE070F78D3927556B, 574},   {0xF92E0C3537826146, 627},   {0x8A5296FFE33CC930, 681},
        {0x9991A6F3D6BF1766, 734},   {0xAA7EEBFB9DF9DE8E, 787},   {0xBD49D14AA79DBC82, 840},
        {0xD226FC195C6A2F8C, 893},   {0xE950DF20247C83FD, 946}};
    static const spgi_binary exact[SPGI_POWER_STEP] = {
        {0x8000000000000000, -63}, {0xA000000000000000, -60}, {0xC800000000000000, -57},
        {0xFA00000000000000, -54}, {0x9C40000000000000, -50}, {0xC350000000000000, -47},
        {0xF424000000000000, -44}, {0x9896800000000000, -40}, {0xBEBC200000000000, -37},
        {0xEE6B280000000000, -34}, {0x9502F90000000000, -30}, {0xBA43B74000000000, -27},
        {0xE8D4A51000000000, -24}, {0x9184E72A00000000, -20}, {0xB5E620F480000000, -17},
        {0xE35FA931A0000000, -14}};
    const uint32_t place = (uint32_t)(n - SPGI_LEAST_POWER);
    return spgi_binary_product(tens[place / SPGI_POWER_STEP], exact[place % SPGI_POWER_STEP]);
}

/* The product has 11 bits more than a double. It is too large by at most 1 in the last of them, or
 * too small by under 10: 1 from the table, and 4 from each product, with what these make of each
 * other. That matters only so close to a tie between two doubles. */
static inline bool spgi_round_product(uint64_t digits, int64_t exponent, double *value)
{
    enum { EXTRA_BITS = 11, TIE = 1 << (EXTRA_BITS - 1), BIAS = 1023 };
    const spgi_binary product =
        spgi_binary_product(spgi_normalised(digits, 0), spgi_power_of_ten(exponent));
    const spgi_binary wide = spgi_normalised(product.bits, product.exponent);
    const uint64_t extra = wide.bits % (1 << EXTRA_BITS);
    const int64_t biased = wide.exponent + 63 + BIAS;
    /* The leading bit, and any carry from rounding up, add to the exponent. */
    const uint64_t bits =
        ((uint64_t)(biased - 1) << 52) + (wide.bits >> EXTRA_BITS) + (extra > TIE);
    memcpy(value, &bits, sizeof bits);
    return biased > 0 && biased <= 2LL * BIAS && (extra < TIE - 10 || extra > TIE + 1);
}

/* digits * 10^exponent. False if that is near a tie, or outside the range of normal doubles. */
static inline bool spgi_round_decimal(uint64_t digits, int64_t exponent, double *value)
{
    static const double exact[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    /* Where both the digits and the power are exact, one operation rounds correctly. */
    if (FLT_EVAL_METHOD == 0 && digits >> 53 == 0 && exponent >= -22 && exponent <= 22) {
        const double whole = (double)(int64_t)digits;
        *value = exponent < 0 ? whole / exact[-exponent] : whole * exact[exponent];
        return true;
    }
    *value = 0;
    return digits == 0 || (exponent >= SPGI_LEAST_POWER && exponent <= SPGI_GREATEST_POWER &&
                           spgi_round_product(digits, exponent, value));
}

#endif

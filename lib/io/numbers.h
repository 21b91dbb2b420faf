/* Numbers as text, the same in every locale. */
#ifndef SPGI_NUMBERS_H
#define SPGI_NUMBERS_H

#include "core/text.h"

/* So many digits always fit 64 unsigned bits. */
enum { SPGI_SAFE_DIGITS = 19 };

/* Appends the digits at `text`, if any, to `*value`, which may wrap. Returns where they end. */
static inline const char *spgi_scan_digits(const char *text, uint64_t *value)
{
    uint64_t sum = *value;
    for (uint64_t digit; (digit = (uint8_t)*text - (uint64_t)'0') < 10; text++)
        sum = 10 * sum + digit;
    *value = sum;
    return text;
}

/* Each returns where the number ends, or NULL if `text` does not start with one. An integer that
 * does not fit is none. A real is correctly rounded, and may be inf or nan, or have a D exponent.
 */
const char *spgi_parse_integer(const char *text, int64_t *value);
const char *spgi_parse_real(const char *text, double *value);

/* The digits at `text`, which has no sign, as m * 10^exponent, where m is 0 or from 1 to 10. For
 * numbers outside the range of a double. */
double spgi_parse_scientific(const char *text, int64_t *exponent);

void spgi_text_add_integer(spgi_text *text, int64_t value);

/* With few digits, but enough to read back exactly as `type`, f32 or f64. */
void spgi_text_add_real(spgi_text *text, spg_type type, double value);

#endif

#include "io/numbers.h"

#include "io/decimal.h"
#include "os/os.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *spgi_parse_integer(const char *text, int64_t *value)
{
    const bool negative = *text == '-';
    text += negative || *text == '+';
    uint64_t magnitude = 0;
    const char *const end = spgi_scan_digits(text, &magnitude);
    const char *const first = end - text > SPGI_SAFE_DIGITS ? text + strspn(text, "0") : text;
    if (end == text || end - first > SPGI_SAFE_DIGITS || magnitude > INT64_MAX)
        return NULL;
    *value = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return end;
}

/* digits · 10^exponent; `inexact` if there were too many digits to hold. */
typedef struct decimal {
    uint64_t digits;
    int64_t exponent;
    bool inexact;
} decimal;

static const char *scan_mantissa(const char *text, decimal *number)
{
    const char *const point = spgi_scan_digits(text, &number->digits);
    const char *const end = *point == '.' ? spgi_scan_digits(point + 1, &number->digits) : point;
    number->exponent = end > point ? point + 1 - end : 0;
    if (end - text > SPGI_SAFE_DIGITS) {
        while (text < end && (*text == '0' || *text == '.'))
            text++;
        number->inexact = end - text - (text < point && point < end) > SPGI_SAFE_DIGITS;
    }
    return end;
}

static const char *scan_exponent(const char *text, decimal *number)
{
    const char letter = spgi_lower(*text);
    if (letter != 'e' && letter != 'd')
        return text;
    const char *digit = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!spgi_is_digit(*digit))
        return text;
    int64_t exponent = 0;
    for (; spgi_is_digit(*digit); digit++)
        exponent = exponent < INT32_MAX ? 10 * exponent + (*digit - '0') : exponent;
    number->exponent += text[1] == '-' ? -exponent : exponent;
    return digit;
}

static bool convert_quickly(const decimal *number, double *value)
{
    return !number->inexact && spgi_round_decimal(number->digits, number->exponent, value);
}

/* strtod on a copy with a plain exponent and no point, which every locale reads alike. Digits past
 * the 768 that can matter are folded into one. */
static double convert_slowly(const char *text, const char *digits_end, int64_t exponent)
{
    enum { KEPT = 800 };
    char copy[KEPT + 32];
    size_t length = 0;
    for (; text < digits_end; text++) {
        if (*text == '.' || (*text == '0' && length == 0))
            continue;
        if (length < KEPT) {
            copy[length++] = *text;
            continue;
        }
        exponent++;
        if (*text != '0')
            copy[KEPT - 1] = '1';
    }
    if (length == 0)
        return 0;
    snprintf(copy + length, sizeof copy - length, "e%" PRId64, exponent);
    return strtod(copy, NULL);
}

static const char *parse_word(const char *text, double *value)
{
    *value = spgi_starts_with_any_case(text, "nan") ? NAN : INFINITY;
    if (spgi_starts_with_any_case(text, "infinity"))
        return text + strlen("infinity");
    return isnan(*value) || spgi_starts_with_any_case(text, "inf") ? text + 3 : NULL;
}

static const char *parse_magnitude(const char *text, double *value)
{
    if (!spgi_is_digit(text[*text == '.']))
        return parse_word(text, value);
    decimal number = {0};
    const char *const digits_end = scan_mantissa(text, &number);
    const char *const end = scan_exponent(digits_end, &number);
    if (!convert_quickly(&number, value))
        *value = convert_slowly(text, digits_end, number.exponent);
    return end;
}

double spgi_parse_scientific(const char *text, int64_t *exponent)
{
    decimal number = {0};
    const char *const digits_end = scan_mantissa(text, &number);
    scan_exponent(digits_end, &number);
    const char *const first = text + strspn(text, "0.");
    if (first >= digits_end) {
        *exponent = 0;
        return 0;
    }
    const int64_t length = digits_end - first;
    const int64_t decimals = length - 1 - (memchr(first, '.', (size_t)length) != NULL);
    *exponent = number.exponent + decimals;
    return convert_slowly(text, digits_end, -decimals);
}

const char *spgi_parse_real(const char *text, double *value)
{
    /* Signs are as good as random, so they take no branch. */
    static const double signs[] = {1, -1};
    const bool negative = *text == '-';
    const char *const end = parse_magnitude(text + (negative | (*text == '+')), value);
    *value = copysign(*value, signs[negative]);
    return end;
}

void spgi_text_add_integer(spgi_text *text, int64_t value)
{
    char digits[24];
    char *first = digits + sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    spgi_text_append(text, first, (size_t)(digits + sizeof digits - first));
}

void spgi_text_add_real(spgi_text *text, spg_type type, double value)
{
    const bool single = type == SPG_F32;
    char digits[40];
    double back = 0;
    spgi_format_real(digits, sizeof digits, single ? FLT_DIG : DBL_DIG, value);
    spgi_parse_real(digits, &back);
    if ((single ? (float)back : back) != value)
        spgi_format_real(digits, sizeof digits, single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG, value);
    spgi_text_add(text, digits);
}

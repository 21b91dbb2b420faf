/* Numbers as text, the same in every locale. */
#ifndef SPGI_NUMBERS_H
#define SPGI_NUMBERS_H

#include "core/text.h"

/* Each returns where the number ends, or NULL if `text` does not start with one. An integer that
 * does not fit is none. A real is correctly rounded, and may be inf or nan, or have a D exponent.
 */
const char *spgi_parse_integer(const char *text, int64_t *value);
const char *spgi_parse_real(const char *text, double *value);

void spgi_text_add_integer(spgi_text *text, int64_t value);

/* With few digits, but enough to read back exactly as `type`, f32 or f64. */
void spgi_text_add_real(spgi_text *text, spg_type type, double value);

#endif

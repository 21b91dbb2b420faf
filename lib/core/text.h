/* A growing string. Running out of memory is remembered, and reported once by spgi_text_check. */
#ifndef SPGI_TEXT_H
#define SPGI_TEXT_H

#include "core/status.h"

typedef struct spgi_text {
    char *data; /* NUL-terminated once anything has been added */
    size_t length;
    size_t capacity;
    bool failed;
} spgi_text;

void spgi_text_append(spgi_text *text, const void *bytes, size_t length);
void spgi_text_add(spgi_text *text, const char *string);
void spgi_text_format(spgi_text *text, const char *format, ...) SPGI_PRINTF(2);

/* Lengthens the text by `length` bytes for the caller to fill; NULL if memory ran out. */
char *spgi_text_extend(spgi_text *text, size_t length);
const char *spgi_text_string(const spgi_text *text);
spg_status spgi_text_check(const spgi_text *text);

/* The same for a text that outlives the call: it keeps what it held, and can grow again. */
spg_status spgi_text_recover(spgi_text *text);
void spgi_text_free(spgi_text *text);

/* ASCII only, whatever the locale. */
static inline bool spgi_is_digit(char c) { return c >= '0' && c <= '9'; }

static inline char spgi_lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

static inline bool spgi_is_name_character(char c)
{
    return (spgi_lower(c) >= 'a' && spgi_lower(c) <= 'z') || c == '_' || spgi_is_digit(c);
}

bool spgi_starts_with_any_case(const char *string, const char *prefix);
bool spgi_is_identifier(const char *string);

#endif

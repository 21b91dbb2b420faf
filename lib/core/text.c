#include "core/text.h"

#include "os/os.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *spgi_text_extend(spgi_text *text, size_t length)
{
    if (text->failed)
        return NULL;
    if (text->length + length >= text->capacity) {
        const size_t capacity = 2 * text->length + length + 64;
        char *const grown = realloc(text->data, capacity);
        if (!grown) {
            text->failed = true;
            return NULL;
        }
        spgi_prefer_large_pages(grown, capacity);
        text->data = grown;
        text->capacity = capacity;
    }
    char *const start = text->data + text->length;
    text->length += length;
    text->data[text->length] = '\0';
    return start;
}

void spgi_text_append(spgi_text *text, const void *bytes, size_t length)
{
    char *const start = spgi_text_extend(text, length);
    if (start && length > 0)
        memcpy(start, bytes, length);
}

void spgi_text_add(spgi_text *text, const char *string)
{
    spgi_text_append(text, string, strlen(string));
}

void spgi_text_format(spgi_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *const start = spgi_text_extend(text, length);
    if (!start)
        return;
    va_start(arguments, format);
    vsnprintf(start, length + 1, format, arguments);
    va_end(arguments);
}

const char *spgi_text_string(const spgi_text *text) { return text->data ? text->data : ""; }

spg_status spgi_text_check(const spgi_text *text)
{
    return text->failed ? SPGI_NO_HOST_MEMORY() : SPG_OK;
}

spg_status spgi_text_recover(spgi_text *text)
{
    const spg_status status = spgi_text_check(text);
    text->failed = false;
    return status;
}

void spgi_text_free(spgi_text *text)
{
    free(text->data);
    *text = (spgi_text){0};
}

bool spgi_starts_with_any_case(const char *string, const char *prefix)
{
    for (; *prefix; string++, prefix++)
        if (spgi_lower(*string) != spgi_lower(*prefix))
            return false;
    return true;
}

bool spgi_is_identifier(const char *string)
{
    for (const char *c = string; *c; c++)
        if (!spgi_is_name_character(*c))
            return false;
    return *string != '\0' && !spgi_is_digit(*string);
}

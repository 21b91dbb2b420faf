/* Writing JSON as it comes, so that a run that is cut short still shows what it had. */
#include "program.h"

#include <math.h>
#include <stdio.h>

static bool needs_comma;
static int32_t depth;

static void print_string(const char *text)
{
    putchar('"');
    for (; *text; text++)
        if (*text == '"' || *text == '\\')
            printf("\\%c", *text);
        else if ((unsigned char)*text < ' ')
            printf("\\u%04x", *text);
        else
            putchar(*text);
    putchar('"');
}

static void begin_value(const char *key)
{
    fputs(needs_comma ? ", " : "", stdout);
    if (key) {
        print_string(key);
        fputs(": ", stdout);
    }
    needs_comma = true;
}

void json_open(const char *key, char bracket)
{
    begin_value(key);
    putchar(bracket);
    needs_comma = false;
    depth++;
}

void json_close(char bracket)
{
    needs_comma = --depth > 0;
    printf("%c%s", bracket, depth > 0 ? "" : "\n");
}

void json_string(const char *key, const char *text)
{
    begin_value(key);
    print_string(text);
}

void json_literal(const char *key, const char *text)
{
    begin_value(key);
    fputs(text, stdout);
}

void json_real(const char *key, int32_t digits, double value)
{
    begin_value(key);
    if (isfinite(value))
        printf("%.*g", digits, value);
    else
        fputs("null", stdout);
}

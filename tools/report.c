/* The report, for people or as JSON, and the progress line. */
#include "command.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static struct {
    bool started;
    bool needs_comma;
    bool in_record;
} state;

static bool wants_json(void) { return option_text("--json") != NULL; }

static FILE *stream(void)
{
    const char *const output = option_text("-o");
    return output && strcmp(output, "-") == 0 ? stderr : stdout;
}

static void print_json_string(const char *text)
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

static void begin_field(const char *key)
{
    show_progress(NULL);
    if (wants_json()) {
        printf("%s\"%s\": ", !state.started ? "{" : state.needs_comma ? ", " : "", key);
        state.started = state.needs_comma = true;
        return;
    }
    const size_t length = strlen(key);
    for (size_t i = 0; i < length; i++)
        fputc(key[i] == '_' ? ' ' : key[i], stream());
    fprintf(stream(), "%*s", length < 20 ? (int)(20 - length) : 1, "");
}

static void print_field(const char *key, const char *for_people, const char *for_json)
{
    begin_field(key);
    if (!wants_json())
        fprintf(stream(), "%s\n", for_people);
    else if (for_json)
        fputs(for_json, stdout);
    else
        print_json_string(for_people);
}

void report_text(const char *key, const char *value) { print_field(key, value, NULL); }

void report_flag(const char *key, bool value)
{
    print_field(key, value ? "yes" : "no", value ? "true" : "false");
}

void report_integer(const char *key, int64_t value)
{
    char text[32];
    snprintf(text, sizeof text, "%" PRId64, value);
    print_field(key, text, text);
}

void report_real(const char *key, double value)
{
    char rounded[32];
    char exact[32];
    snprintf(rounded, sizeof rounded, "%.6g", value);
    snprintf(exact, sizeof exact, "%.17g", value);
    print_field(key, rounded, isfinite(value) ? exact : "null");
}

void report_list_begin(const char *key)
{
    if (!wants_json())
        return;
    begin_field(key);
    putchar('[');
}

void report_record(void)
{
    if (wants_json())
        fputs(state.in_record ? "}, {" : "{", stdout);
    else if (state.in_record)
        fputc('\n', stream());
    state.in_record = true;
    state.needs_comma = false;
}

void report_list_end(void)
{
    if (wants_json())
        fputs(state.in_record ? "}]" : "]", stdout);
    state.in_record = false;
    state.needs_comma = true;
}

void report_matrix(const spg_matrix_info *info)
{
    report_integer("rows", info->rows);
    report_integer("cols", info->cols);
    report_integer("nonzeros", info->nnz);
    report_text("type", spg_type_name(info->value_type));
}

void report_device(const spg_context *context)
{
    spg_device_info device;
    check(spg_context_get_device(context, &device, sizeof device));
    report_text("device", device.id);
    report_text("device_name", device.name);
}

void report_end(void)
{
    if (wants_json())
        puts(state.started ? "}" : "{}");
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void show_progress(const char *format, ...)
{
    static bool showing;
    static double shown_at;
    if ((!format && !showing) || (format && showing && seconds_now() < shown_at + 0.2) ||
        !isatty(STDERR_FILENO))
        return;
    fputs("\r\033[K", stderr);
    showing = format != NULL;
    shown_at = seconds_now();
    if (!format)
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

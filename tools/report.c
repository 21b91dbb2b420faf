/* The report, for people or as JSON. */
#include "command.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static struct {
    bool started;
    bool in_record;
    bool in_list;
    bool ended;
} state;

static bool wants_json(void) { return option_text("--json") != NULL; }

static FILE *stream(void)
{
    const char *const output = option_text("-o");
    return output && strcmp(output, "-") == 0 ? stderr : stdout;
}

/* True if the field is to be JSON, whose object is then open. */
static bool begins_json(void)
{
    show_progress(NULL);
    if (wants_json() && !state.started)
        json_open(NULL, '{');
    state.started = true;
    return wants_json();
}

static void print_line(const char *key, const char *text)
{
    const size_t length = strlen(key);
    for (size_t i = 0; i < length; i++)
        fputc(key[i] == '_' ? ' ' : key[i], stream());
    fprintf(stream(), "%*s%s\n", length < 20 ? (int)(20 - length) : 1, "", text);
}

void report_text(const char *key, const char *value)
{
    (begins_json() ? json_string : print_line)(key, value);
}

void report_flag(const char *key, bool value)
{
    if (begins_json())
        json_literal(key, value ? "true" : "false");
    else
        print_line(key, value ? "yes" : "no");
}

void report_integer(const char *key, int64_t value)
{
    char text[32];
    snprintf(text, sizeof text, "%" PRId64, value);
    (begins_json() ? json_literal : print_line)(key, text);
}

void report_integers(const char *key, const int64_t *values, int32_t count)
{
    char text[128] = "[";
    for (int32_t i = 0; i < count; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%" PRId64 "%s", values[i],
                 i + 1 < count ? ", " : "]");
    (begins_json() ? json_literal : print_line)(key, text);
}

void report_real(const char *key, double value)
{
    char rounded[32];
    snprintf(rounded, sizeof rounded, "%.6g", value);
    if (begins_json())
        json_real(key, 17, value);
    else
        print_line(key, rounded);
}

void report_list_begin(const char *key)
{
    if (begins_json())
        json_open(key, '[');
    state.in_list = true;
}

void report_record(void)
{
    if (state.in_record && wants_json())
        json_close('}');
    else if (state.in_record)
        fputc('\n', stream());
    if (wants_json())
        json_open(NULL, '{');
    state.in_record = true;
}

void report_list_end(void)
{
    if (state.in_record && wants_json())
        json_close('}');
    if (wants_json())
        json_close(']');
    state.in_record = state.in_list = false;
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
    if (begins_json())
        json_close('}');
    state.ended = true;
}

void report_error(const char *message)
{
    if (state.ended)
        return;
    if (!state.started)
        json_open(NULL, '{');
    if (state.in_list)
        report_list_end();
    json_string("error", message);
    json_close('}');
}

void report_outcome(spg_status status, const char *message)
{
    if (status != SPG_OK && wants_json())
        report_text("status", spg_status_name(status));
    if (status != SPG_OK)
        fail("%s", message);
    report_end();
}

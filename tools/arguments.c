/* Parsing a subcommand's options and operands, and printing its help. */
#include "command.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 32, MAX_OPERANDS = 4 };

static const option output_option = {"-o", "FILE", "where the result goes; - is standard output"};

static const option common_options[] = {
    {"--device", "DEVICE", "cuda:0, opencl:1, opencl, or part of a name (default: the best GPU)"},
    {"--type", "f64|f32", "precision (default f64); complex follows the file"},
    {"--json", NULL, "report as one JSON object"},
    {"--help", NULL, "show this"},
};

static struct {
    const option *options[MAX_OPTIONS];
    const char *values[MAX_OPTIONS];
    int32_t option_count;
    const char *operands[MAX_OPERANDS];
    int32_t operand_count;
} line;

static void list_options(const subcommand *command)
{
    if (command->writes_output)
        line.options[line.option_count++] = &output_option;
    for (const option *own = command->options; own && own->name; own++)
        line.options[line.option_count++] = own;
    for (int32_t i = 0; i < COUNT(common_options); i++)
        line.options[line.option_count++] = &common_options[i];
}

static int32_t find_option(const char *name, size_t length)
{
    for (int32_t i = 0; i < line.option_count; i++)
        if (strlen(line.options[i]->name) == length &&
            strncmp(line.options[i]->name, name, length) == 0)
            return i;
    return -1;
}

static void print_usage(const subcommand *command)
{
    printf("Usage: sparsegpu %s %s%s%s[OPTIONS]\n\n%s.\n\n", command->name, command->operands,
           *command->operands ? " " : "", command->writes_output ? "-o FILE " : "",
           command->summary);
    for (int32_t i = 0; i < line.option_count; i++) {
        const option *const shown = line.options[i];
        const int32_t width = printf("  %s %s", shown->name, shown->value ? shown->value : "");
        if (width > 22)
            printf("\n%24s%s\n", "", shown->help);
        else
            printf("%*s%s\n", 24 - width, "", shown->help);
    }
}

/* The value's place among choices joined by '|'; -1 if it is not there. */
static int32_t place_among(const char *choices, const char *value)
{
    for (int32_t place = 0; *choices; place++) {
        const size_t length = strcspn(choices, "|");
        if (strlen(value) == length && strncmp(choices, value, length) == 0)
            return place;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

/* Returns how many words the option took. */
static int32_t take_option(char **words)
{
    const size_t length = strcspn(words[0], "=");
    const int32_t at =
        strcmp(words[0], "-h") == 0 ? line.option_count - 1 : find_option(words[0], length);
    if (at < 0)
        fail_usage("%.*s is not an option", (int)length, words[0]);
    const option *const found = line.options[at];
    const bool attached = words[0][length] == '=';
    if (!found->value && attached)
        fail_usage("%s takes no value", found->name);
    const char *const value = !found->value ? "" : attached ? words[0] + length + 1 : words[1];
    if (!value)
        fail_usage("%s needs a value", found->name);
    if (found->value && strchr(found->value, '|') && place_among(found->value, value) < 0)
        fail_usage("%s takes %s, not \"%s\"", found->name, found->value, value);
    line.values[at] = value;
    return found->value && !attached ? 2 : 1;
}

static void check_line(const subcommand *command)
{
    if (line.operand_count < command->least_operands)
        fail_usage("%s needs %s", command->name, command->operands);
    const char *const output = option_text("-o");
    if (command->writes_output && !output)
        fail_usage("%s needs -o FILE", command->name);
    if (output && strcmp(output, "-") == 0 && option_text("--json"))
        fail_usage("-o - and --json both want standard output");
    int32_t from_input = 0;
    for (int32_t i = 0; i < line.operand_count; i++)
        from_input += strcmp(line.operands[i], "-") == 0;
    if (from_input > 1)
        fail_usage("only one file can be standard input");
}

void parse_arguments(const subcommand *command, char **words)
{
    list_options(command);
    bool options_ended = false;
    while (*words) {
        if (!options_ended && strcmp(*words, "--") == 0) {
            options_ended = true;
            words++;
        } else if (!options_ended && (*words)[0] == '-' && (*words)[1]) {
            words += take_option(words);
        } else if (line.operand_count == command->most_operands) {
            fail_usage("\"%s\" is one operand too many", *words);
        } else {
            line.operands[line.operand_count++] = *words++;
        }
    }
    if (option_text("--help")) {
        print_usage(command);
        exit(EXIT_SUCCESS);
    }
    check_line(command);
}

const char *operand(int32_t position) { return line.operands[position]; }

const char *option_text(const char *name)
{
    const int32_t at = find_option(name, strlen(name));
    return at < 0 ? NULL : line.values[at];
}

int32_t option_choice(const char *name)
{
    const char *const value = option_text(name);
    return value ? place_among(line.options[find_option(name, strlen(name))]->value, value) : 0;
}

double option_real(const char *name, double fallback, double least)
{
    const char *const text = option_text(name);
    if (!text)
        return fallback;
    char *end;
    const double value = strtod(text, &end);
    if (end == text || *end || !isfinite(value) || value < least)
        fail_usage("%s takes a number from %g up, not \"%s\"", name, least, text);
    return value;
}

int64_t option_integer(const char *name, int64_t fallback, int64_t least)
{
    const char *const text = option_text(name);
    if (!text)
        return fallback;
    char *end;
    errno = 0;
    const int64_t value = strtoll(text, &end, 10);
    if (end == text || *end || errno || value < least)
        fail_usage("%s takes a whole number from %" PRId64 " up, not \"%s\"", name, least, text);
    return value;
}

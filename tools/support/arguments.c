/* Reading options and operands, and listing the options. */
#include "program.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 32, MAX_OPERANDS = 4 };

static struct {
    const option *options[MAX_OPTIONS];
    const char *values[MAX_OPTIONS];
    int32_t option_count;
    const char *operands[MAX_OPERANDS + 1];
    int32_t operand_count;
} line;

void accept_options(const option *options)
{
    for (; options && options->name; options++)
        line.options[line.option_count++] = options;
}

static int32_t find_option(const char *name, size_t length)
{
    for (int32_t i = 0; i < line.option_count; i++)
        if (strlen(line.options[i]->name) == length &&
            strncmp(line.options[i]->name, name, length) == 0)
            return i;
    return -1;
}

void print_options(void)
{
    for (int32_t i = 0; i < line.option_count; i++) {
        const option *const shown = line.options[i];
        const int32_t width = printf("  %s %s", shown->name, shown->value ? shown->value : "");
        if (width > 22)
            printf("\n%24s%s\n", "", shown->help);
        else
            printf("%*s%s\n", 24 - width, "", shown->help);
    }
}

int32_t place_among(const char *list, char separator, const char *value)
{
    for (int32_t place = 0; *list; place++) {
        const size_t length = strcspn(list, (const char[]){separator, '\0'});
        if (strlen(value) == length && strncmp(list, value, length) == 0)
            return place;
        list += length + (list[length] == separator);
    }
    return -1;
}

/* Returns how many words the option took. */
static int32_t take_option(char **words)
{
    const size_t length = strcspn(words[0], "=");
    const int32_t at = strcmp(words[0], "-h") == 0 ? find_option("--help", strlen("--help"))
                                                   : find_option(words[0], length);
    if (at < 0)
        fail_usage("%.*s is not an option", (int)length, words[0]);
    const option *const found = line.options[at];
    const bool attached = words[0][length] == '=';
    if (!found->value && attached)
        fail_usage("%s takes no value", found->name);
    const char *const value = !found->value ? "" : attached ? words[0] + length + 1 : words[1];
    if (!value)
        fail_usage("%s needs a value", found->name);
    if (found->value && strchr(found->value, '|') && place_among(found->value, '|', value) < 0)
        fail_usage("%s takes %s, not \"%s\"", found->name, found->value, value);
    line.values[at] = value;
    return found->value && !attached ? 2 : 1;
}

void read_command_line(char **words, int32_t most_operands)
{
    bool options_ended = false;
    while (*words) {
        if (!options_ended && strcmp(*words, "--") == 0) {
            options_ended = true;
            words++;
        } else if (!options_ended && (*words)[0] == '-' && (*words)[1]) {
            words += take_option(words);
        } else if (line.operand_count == most_operands) {
            fail_usage("\"%s\" is one operand too many", *words);
        } else {
            line.operands[line.operand_count++] = *words++;
        }
    }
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
    return value ? place_among(line.options[find_option(name, strlen(name))]->value, '|', value)
                 : 0;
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

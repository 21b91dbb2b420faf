/* The user's names for variables and parameters. */
#include "functions/parser.h"

#include <string.h>

enum { LONGEST_NAME = 256 };

typedef struct packed_name {
    int32_t words[LONGEST_NAME / 4 + 1];
} packed_name;

/* Without the blanks, which printers place differently among subscripts. Too long a name is cut to
 * one byte more than any that is listed. */
static spgi_words pack(const char *name, size_t length, packed_name *packed)
{
    char *const bytes = (char *)packed->words;
    size_t kept = 0;
    for (size_t i = 0; i < length && kept <= LONGEST_NAME; i++)
        if (name[i] != ' ')
            bytes[kept++] = name[i];
    memset(bytes + kept, 0, 4 - kept % 4);
    return (spgi_words){packed->words, (int64_t)kept / 4 + 1};
}

int32_t spgi_names_find(const spgi_names *names, const char *name, size_t length)
{
    packed_name packed;
    if (names->interner.count == 0)
        return -1;
    return spgi_interner_find(&names->interner, pack(name, length, &packed));
}

size_t spgi_name_length(const char *text)
{
    size_t length = 0;
    while (spgi_is_name_character(text[length]) || (uint8_t)text[length] >= 0x80)
        length++;
    return length;
}

size_t spgi_subscripts_length(const char *text)
{
    size_t length = 0;
    while (text[length] == '[') {
        const size_t inside = strcspn(text + length + 1, "[]\n#");
        if (inside == 0 || text[length + 1 + inside] != ']')
            break;
        length += inside + 2;
    }
    return length;
}

static bool is_valid(const char *name)
{
    const size_t stem = spgi_name_length(name);
    return stem > 0 && !spgi_is_digit(*name) && strlen(name) <= LONGEST_NAME &&
           name[stem + spgi_subscripts_length(name + stem)] == '\0';
}

static spg_status add_all(spgi_names *names, const char *const *list, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        if (!list || !list[i])
            return SPGI_INVALID("a name of a variable or a parameter is NULL");
        if (!is_valid(list[i]))
            return SPGI_INVALID("\"%.300s\" is not a name of up to %d letters, digits and "
                                "underscores, with any subscripts in [ ]",
                                list[i], LONGEST_NAME);
        packed_name packed;
        int32_t number;
        const int32_t known = names->interner.count;
        SPGI_TRY(spgi_intern(&names->interner, pack(list[i], strlen(list[i]), &packed), &number));
        if (number < known)
            return SPGI_INVALID("the name %s is given twice", list[i]);
    }
    return SPG_OK;
}

spg_status spgi_names_fill(spgi_names *names, const spg_functions_options *options)
{
    if (options->base != 0 && options->base != 1)
        return SPGI_INVALID("the base is 0 or 1, not %d", options->base);
    if ((uint32_t)options->syntax > SPG_SYNTAX_JULIA)
        return SPGI_INVALID("%d is not an spg_syntax", (int)options->syntax);
    if (options->parameter_count < 0 || (options->variable_names && options->variable_count < 0))
        return SPGI_INVALID("a list of names needs its count");
    if (options->parameter_count >= INT32_MAX / 2 || options->variable_count >= INT32_MAX)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "variables and parameters are numbered in 32 bits");
    names->parameter_count = options->parameter_count;
    names->variable_limit = spgi_max(-1, options->variable_count);
    names->is_julia = options->syntax == SPG_SYNTAX_JULIA;
    names->base = options->base;
    names->variables_have_names = options->variable_names != NULL;
    SPGI_TRY(add_all(names, options->parameter_names, options->parameter_count));
    return add_all(names, options->variable_names,
                   options->variable_names ? options->variable_count : 0);
}

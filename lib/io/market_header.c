/* The banner and the size line of a Matrix Market file. */
#include "io/market.h"
#include "io/numbers.h"

#include <string.h>

const char *const spgi_field_words[4] = {"real", "complex", "integer", "pattern"};
const char *const spgi_symmetry_words[4] = {"general", "symmetric", "skew-symmetric", "hermitian"};

spg_status spgi_market_line(spgi_input *input, const char **line)
{
    do {
        char *raw;
        SPGI_TRY(spgi_input_line(input, &raw));
        *line = raw ? spgi_skip_blanks(raw) : NULL;
    } while (*line && (**line == '\0' || **line == '%'));
    return SPG_OK;
}

spg_status spgi_market_integer(const spgi_input *input, const char **cursor, const char *what,
                               int64_t *value)
{
    const char *end = spgi_parse_integer(*cursor, value);
    if (!end || (*end && !spgi_is_blank(*end))) {
        /* Programs that save whole tables as reals write 3 as 3.0 or 3e+00. */
        double real = 0.5;
        end = spgi_parse_real(*cursor, &real);
        if (!end || (*end && !spgi_is_blank(*end)) || !(real > -0x1p53 && real < 0x1p53) ||
            real != (double)(int64_t)real)
            return spgi_fail_word(input, *cursor, what);
        *value = (int64_t)real;
    }
    *cursor = spgi_skip_blanks(end);
    return SPG_OK;
}

static bool take_word(const char **cursor, const char *word)
{
    if (!spgi_starts_with_any_case(*cursor, word) ||
        spgi_word_length(*cursor) != (int32_t)strlen(word))
        return false;
    *cursor = spgi_skip_blanks(*cursor + strlen(word));
    return true;
}

/* The index of the word at the cursor among the four; -1 if it is none of them. */
static int32_t take_choice(const char **cursor, const char *const words[4])
{
    for (int32_t i = 0; i < 4; i++)
        if (take_word(cursor, words[i]))
            return i;
    return -1;
}

/* The third line of such a file starts with its type, three letters such as "RSA". */
static bool is_harwell_boeing(spgi_input *input)
{
    char *line = NULL;
    while (input->line < 3)
        if (spgi_input_line(input, &line) != SPG_OK || !line)
            return false;
    return line && strlen(line) > 3 && strchr("rcpiq", spgi_lower(line[0])) &&
           strchr("suhzr", spgi_lower(line[1])) && strchr("ae", spgi_lower(line[2])) &&
           line[3] == ' ';
}

static spg_status find_banner(spgi_input *input, const char **cursor)
{
    char *line;
    do
        SPGI_TRY(spgi_input_line(input, &line));
    while (line && !*spgi_skip_blanks(line));
    if (!line)
        return SPGI_FAIL(SPG_ERROR_PARSE, "%s:1: the file is empty", input->name);
    *cursor = spgi_skip_blanks(line);
    if (take_word(cursor, "%%MatrixMarket") || take_word(cursor, "%MatrixMarket"))
        return SPG_OK;
    if (spgi_starts_with_any_case(*cursor, "%%MatrixMarket") || spgi_find_lookalike(*cursor, 1))
        return spgi_fail_word(input, *cursor, "the banner's first word, %%MatrixMarket");
    const int64_t first = input->line;
    return SPGI_FAIL(SPG_ERROR_PARSE, "%s:%" PRId64 ": %s", input->name, first,
                     is_harwell_boeing(input)
                         ? "this is a Harwell-Boeing or Rutherford-Boeing file, not Matrix Market"
                         : "the banner is missing: the file must start with a line such as "
                           "\"%%MatrixMarket matrix coordinate real general\"");
}

static spg_status read_banner(spg_market *file)
{
    spgi_input *const input = file->input;
    const char *cursor;
    SPGI_TRY(find_banner(input, &cursor));
    file->is_vector = take_word(&cursor, "vector");
    if (!file->is_vector && !take_word(&cursor, "matrix"))
        return spgi_fail_word(input, cursor, "an object (matrix or vector)");
    file->info.is_array = take_word(&cursor, "array");
    if (!file->info.is_array && !take_word(&cursor, "coordinate"))
        return spgi_fail_word(input, cursor, "a format (coordinate or array)");
    const int32_t field = take_word(&cursor, "double") ? SPG_FIELD_REAL
                          : take_word(&cursor, "unsigned-integer")
                              ? SPG_FIELD_INTEGER
                              : take_choice(&cursor, spgi_field_words);
    if (field < 0)
        return spgi_fail_word(input, cursor, "a field (real, complex, integer or pattern)");
    const int32_t symmetry = take_choice(&cursor, spgi_symmetry_words);
    if (symmetry < 0)
        return spgi_fail_word(input, cursor,
                              "a symmetry (general, symmetric, skew-symmetric or hermitian)");
    file->info.field = (spg_field)field;
    file->info.symmetry = (spg_symmetry)symmetry;
    if (file->is_vector && symmetry != SPG_GENERAL)
        return SPGI_FAIL_AT(input, SPG_ERROR_PARSE, "a vector has no symmetry");
    if (file->info.is_array && field == SPG_FIELD_PATTERN)
        return SPGI_FAIL_AT(input, SPG_ERROR_PARSE, "an array cannot be a pattern");
    return SPG_OK;
}

static spg_status count_array_entries(spg_market *file)
{
    spg_market_info *const info = &file->info;
    if (info->cols > 0 && info->rows > INT64_MAX / 2 / info->cols)
        return SPGI_FAIL_AT(file->input, SPG_ERROR_OVERFLOW, "the array is too large to count");
    info->entries = info->symmetry == SPG_GENERAL          ? info->rows * info->cols
                    : info->symmetry == SPG_SKEW_SYMMETRIC ? info->rows * (info->rows - 1) / 2
                                                           : info->rows * (info->rows + 1) / 2;
    return SPG_OK;
}

/* AmgX's line is a comment to other readers. NVAMG is its older name. */
static spg_status find_sizes(spg_market *file, const char **cursor)
{
    do {
        char *line;
        SPGI_TRY(spgi_input_line(file->input, &line));
        if (!line)
            return SPGI_FAIL_AT(file->input, SPG_ERROR_PARSE, "the file ends before its size line");
        *cursor = spgi_skip_blanks(line);
        file->is_amgx |= spgi_starts_with_any_case(*cursor, "%%AMGX") ||
                         spgi_starts_with_any_case(*cursor, "%%NVAMG");
    } while (**cursor == '\0' || **cursor == '%');
    return SPG_OK;
}

static spg_status read_sizes(spg_market *file)
{
    spgi_input *const input = file->input;
    spg_market_info *const info = &file->info;
    const char *cursor;
    SPGI_TRY(find_sizes(file, &cursor));
    info->cols = 1;
    SPGI_TRY(spgi_market_integer(input, &cursor, "a number of rows", &info->rows));
    if (!file->is_vector)
        SPGI_TRY(spgi_market_integer(input, &cursor, "a number of columns", &info->cols));
    if (!info->is_array)
        SPGI_TRY(spgi_market_integer(input, &cursor, "a number of entries", &info->entries));
    if (*cursor && *cursor != '%')
        return spgi_fail_word(input, cursor, "expected on the size line of this format");
    if (info->rows < 0 || info->cols < 0 || info->entries < 0)
        return SPGI_FAIL_AT(input, SPG_ERROR_PARSE, "a size is negative");
    if (info->symmetry != SPG_GENERAL && info->rows != info->cols)
        return SPGI_FAIL_AT(input, SPG_ERROR_PARSE, "a %s matrix must be square",
                            spgi_symmetry_words[info->symmetry]);
    if (info->is_array)
        SPGI_TRY(count_array_entries(file));
    /* An entry takes a digit and a line ending at the least. */
    if (input->bytes >= 0 && info->entries > input->bytes / 2)
        return SPGI_FAIL_AT(input, SPG_ERROR_PARSE,
                            "the header claims %" PRId64 " entries, more than the file can hold",
                            info->entries);
    return SPG_OK;
}

static void dispose_market(void *self) { spgi_drop(((spg_market *)self)->input); }

spg_status spgi_market_open(const char *path, spg_market **file)
{
    spg_market *const opened = SPGI_NEW(spg_market, NULL, dispose_market);
    if (!opened)
        return SPG_ERROR_OUT_OF_MEMORY;
    spgi_input *input;
    SPGI_TRY(spgi_input_open(path, &input));
    opened->input = spgi_keep(input);
    SPGI_TRY(read_banner(opened));
    SPGI_TRY(read_sizes(opened));
    *file = opened;
    return SPG_OK;
}

static spg_status open_and_keep(const char *path, spg_market **file)
{
    SPGI_REQUIRE(file);
    SPGI_TRY(spgi_market_open(path, file));
    spgi_keep(*file);
    return SPG_OK;
}

spg_status spg_market_open(const char *path, spg_market **file)
{
    return SPGI_SCOPED(NULL, open_and_keep(path, file));
}

spg_status spg_market_get_info(const spg_market *file, spg_market_info *info, size_t size)
{
    SPGI_REQUIRE(file);
    return spgi_write_struct(info, size, &file->info, sizeof file->info);
}

spg_status spg_market_destroy(spg_market *file) { return spgi_destroy(file); }

#include "jit/unit.h"

#include "jit/embedded.h"
#include "jit/sha256.h"

#include <stdlib.h>
#include <string.h>

#define DEVICE_HEADER "sparsegpu/device.h"
#define BATCH_HEADER "sparsegpu/batch.h"

/* From `first_line` of the unit on, lines are those of a file from `file_line` on. */
typedef struct origin {
    int32_t first_line;
    int32_t file_line;
    size_t name; /* offset into the names */
} origin;

/* The files being added, innermost first. */
typedef struct open_file {
    const char *name;
    const struct open_file *includer;
} open_file;

static void dispose_unit(void *self)
{
    spgi_unit *const unit = self;
    spgi_text_free(&unit->source);
    spgi_text_free(&unit->origins);
    spgi_text_free(&unit->names);
}

spg_status spgi_unit_new(spgi_unit **unit)
{
    spgi_unit *const created = SPGI_NEW(spgi_unit, NULL, dispose_unit);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    *unit = created;
    return SPG_OK;
}

spg_status spgi_unit_check(const spgi_unit *unit)
{
    SPGI_TRY(spgi_text_check(&unit->source));
    SPGI_TRY(spgi_text_check(&unit->origins));
    return spgi_text_check(&unit->names);
}

static const char *find_embedded(const char *name)
{
    for (const spgi_embedded_file *file = spgi_embedded_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return (const char *)file->text;
    return NULL;
}

static void mark_origin(spgi_unit *unit, const char *name, int32_t file_line)
{
    const origin mark = {unit->lines + 1, file_line, unit->names.length};
    spgi_text_append(&unit->origins, &mark, sizeof mark);
    spgi_text_append(&unit->names, name, strlen(name) + 1);
}

/* What follows "#directive" on the line; NULL if the line is something else. */
static const char *after_directive(const char *line, const char *directive)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    if (strncmp(line, directive, strlen(directive)) != 0)
        return NULL;
    line += strlen(directive);
    return line + strspn(line, " \t");
}

/* True if the line is an #include; its file goes to `name`. */
static bool parse_include(const char *line, char *name, size_t size)
{
    line = after_directive(line, "include");
    if (!line || (*line != '"' && *line != '<'))
        return false;
    const size_t length = strcspn(line + 1, "\">\n");
    if (length >= size)
        return false;
    memcpy(name, line + 1, length);
    name[length] = '\0';
    return true;
}

static const char *find_include(const spgi_unit *unit, const char *name, const open_file *file)
{
    /* Every unit starts with the device header, and a cycle would stop at an include guard. */
    if (strcmp(name, DEVICE_HEADER) == 0)
        return "";
    /* Text that the library generated has a name in angle brackets, and may use any of its files.
     */
    bool generated = false;
    for (; file; file = file->includer) {
        if (strcmp(file->name, name) == 0)
            return "";
        generated = file->name[0] == '<';
    }
    if (generated)
        return find_embedded(name);
    const char *const own = unit->find_include ? unit->find_include(unit->owner, name) : NULL;
    if (own || (unit->is_users && strncmp(name, "sparsegpu/", strlen("sparsegpu/")) != 0))
        return own;
    return find_embedded(name);
}

static bool is_pragma_once(const char *line)
{
    const char *const rest = after_directive(line, "pragma");
    return rest && strncmp(rest, "once", 4) == 0 && strchr(" \t\r\n/", rest[4]);
}

/* The compiler sees one file, where #pragma once means nothing, so it becomes an include guard. */
static void open_guard(spgi_unit *unit, const char *name)
{
    spgi_sha256 hash;
    char hex[2 * SPGI_DIGEST_BYTES + 1];
    spgi_sha256_start(&hash);
    spgi_sha256_add_string(&hash, name);
    const spgi_digest digest = spgi_sha256_finish(&hash);
    spgi_digest_to_hex(&digest, hex);
    spgi_text_format(&unit->source, "#ifndef SPG_ONCE_%s\n#define SPG_ONCE_%s\n", hex, hex);
    unit->lines += 2;
}

static void add_line(spgi_unit *unit, const char *line, size_t length)
{
    spgi_text_append(&unit->source, line, length);
    spgi_text_add(&unit->source, "\n");
    unit->lines++;
}

static void add_file(spgi_unit *unit, const open_file *file, const char *text);

/* The one header of ours that comes after a user's constants, which must not replace its names. */
static void add_include(spgi_unit *unit, const open_file *file, const char *text)
{
    const bool hides_constants = unit->undefine && strcmp(file->name, BATCH_HEADER) == 0;
    if (hides_constants)
        spgi_unit_add(unit, "<constants>", unit->undefine);
    add_file(unit, file, text);
    if (hides_constants)
        spgi_unit_add(unit, "<constants>", unit->define);
}

static void add_file(spgi_unit *unit, const open_file *file, const char *text)
{
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3;
    mark_origin(unit, file->name, 1);
    bool guarded = false;
    for (int32_t line = 1; *text; line++) {
        const size_t length = strcspn(text, "\n");
        char name[256];
        const char *const included =
            parse_include(text, name, sizeof name) ? find_include(unit, name, file) : NULL;
        if (included) {
            add_include(unit, &(open_file){name, file}, included);
            mark_origin(unit, file->name, line + 1);
        } else if (!guarded && is_pragma_once(text)) {
            guarded = true;
            open_guard(unit, file->name);
            mark_origin(unit, file->name, line + 1);
        } else {
            add_line(unit, text, length);
        }
        text += length + (text[length] == '\n');
    }
    if (guarded)
        add_line(unit, "#endif", strlen("#endif"));
}

void spgi_unit_add(spgi_unit *unit, const char *name, const char *text)
{
    add_file(unit, &(open_file){name, NULL}, text);
}

spg_status spgi_unit_add_embedded(spgi_unit *unit, const char *name)
{
    const char *const text = find_embedded(name);
    if (!text)
        return SPGI_INVALID("kernels/%s is not part of this build", name);
    spgi_unit_add(unit, name, text);
    return SPG_OK;
}

static void add_place(const spgi_unit *unit, int64_t line, spgi_text *to)
{
    const origin *const origins = (const origin *)(const void *)unit->origins.data;
    size_t at = unit->origins.length / sizeof *origins - 1;
    while (at > 0 && origins[at].first_line > line)
        at--;
    spgi_text_format(to, "%s:%" PRId64, unit->names.data + origins[at].name,
                     origins[at].file_line + line - origins[at].first_line);
}

/* If the word is "NAME:LINE:COLUMN..." or "unit(LINE)...", gives the line and what follows it. */
static const char *parse_place(const char *word, size_t length, int64_t *line)
{
    char *end;
    if (strncmp(word, "unit(", strlen("unit(")) == 0) {
        *line = strtoll(word + strlen("unit("), &end, 10);
        return *end == ')' ? end + 1 : NULL;
    }
    for (size_t i = 1; i + 1 < length; i++) {
        if (word[i] != ':' || !spgi_is_digit(word[i + 1]))
            continue;
        *line = strtoll(word + i + 1, &end, 10);
        if (end[0] == ':' && spgi_is_digit(end[1]))
            return end;
    }
    return NULL;
}

void spgi_unit_translate_log(const spgi_unit *unit, const char *log, spgi_text *translated)
{
    static const char macro_origin[] = "<Spelling="; /* PoCL's, before a second place */
    while (*log) {
        if (strncmp(log, macro_origin, strlen(macro_origin)) == 0) {
            spgi_text_add(translated, "<from ");
            log += strlen(macro_origin);
        }
        const char *const word_end = log + strcspn(log, " \n");
        int64_t line = 0;
        const char *const rest = parse_place(log, (size_t)(word_end - log), &line);
        if (rest && line <= unit->lines) {
            add_place(unit, line, translated);
            log = rest;
        }
        const char *const next = word_end + strspn(word_end, " \n");
        spgi_text_append(translated, log, (size_t)(next - log));
        log = next;
    }
}

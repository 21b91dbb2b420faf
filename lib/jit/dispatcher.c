/* Generating the function that calls a stage by its number. Device function pointers do not exist
 * in OpenCL and do not cross modules in CUDA, so it is a switch, compiled with the stages. */
#include "jit/program.h"

#include <string.h>

/* A run of characters of the signature. */
typedef struct span {
    const char *start;
    int length;
} span;

typedef struct signature_parts {
    span result;
    span name;
    span parameters; /* empty for none */
} signature_parts;

static span trimmed(const char *start, const char *end)
{
    while (start < end && strchr(" \t\r\n", *start))
        start++;
    while (end > start && strchr(" \t\r\n", end[-1]))
        end--;
    return (span){start, (int)(end - start)};
}

static bool is_void(span text) { return text.length == 4 && strncmp(text.start, "void", 4) == 0; }

/* Splits a declaration into its last name and what comes before; false unless both are there. */
static bool split_declaration(span declaration, span *type, span *name)
{
    const char *const end = declaration.start + declaration.length;
    const char *start = end;
    while (start > declaration.start && spgi_is_name_character(start[-1]))
        start--;
    *type = trimmed(declaration.start, start);
    *name = (span){start, (int)(end - start)};
    return type->length > 0 && name->length > 0 && !spgi_is_digit(*start);
}

static spg_status parse(const char *signature, signature_parts *parts)
{
    const char *const open = strchr(signature, '(');
    const char *const close = strrchr(signature, ')');
    if (!open || !close || close < open || close[1 + strspn(close + 1, " \t\r\n;")] != '\0' ||
        !split_declaration(trimmed(signature, open), &parts->result, &parts->name))
        return SPGI_FAIL(SPG_ERROR_PARSE, "\"%s\" is not of the form \"type name(parameters)\"",
                         signature);
    parts->parameters = trimmed(open + 1, close);
    if (is_void(parts->parameters))
        parts->parameters.length = 0;
    return SPG_OK;
}

/* The parameters' names, with commas between. */
static spg_status write_arguments(spgi_text *text, span parameters)
{
    const char *const end = parameters.start + parameters.length;
    for (const char *start = parameters.start; start < end;) {
        const char *const comma = memchr(start, ',', (size_t)(end - start));
        const char *const stop = comma ? comma : end;
        const char *const bracket = memchr(start, '[', (size_t)(stop - start));
        const span declaration = trimmed(start, bracket ? bracket : stop);
        span type;
        span name;
        if (!split_declaration(declaration, &type, &name))
            return SPGI_FAIL(SPG_ERROR_PARSE, "the parameter \"%.*s\" needs a type and a name",
                             declaration.length, declaration.start);
        spgi_text_format(text, "%.*s%s", name.length, name.start, comma ? ", " : "");
        start = stop + 1;
    }
    return spgi_text_check(text);
}

static void write_head(spgi_text *text, const signature_parts *parts)
{
    spgi_text_format(text, "SPG_FUNCTION %.*s %.*s(spg_report spg_errors, spg_i64 spg_stage%s%.*s)",
                     parts->result.length, parts->result.start, parts->name.length,
                     parts->name.start, parts->parameters.length ? ", " : "",
                     parts->parameters.length, parts->parameters.start);
}

static spg_status write_body(spgi_text *text, const signature_parts *parts, const char *arguments,
                             const char *const *stages, int32_t count)
{
    const bool returns = !is_void(parts->result);
    spgi_text_format(text,
                     " { if (spg_require_(spg_errors, SPG_BAD_STAGE_, spg_stage, %d))\n"
                     "switch ((spg_i32)spg_stage) {\n",
                     count);
    for (int32_t i = 0; i < count; i++) {
        if (!stages[i] || !spgi_is_identifier(stages[i]))
            return SPGI_INVALID("stage %d is not the name of a function", i);
        spgi_text_format(text, "case %d: %s%s(%s);%s\n", i, returns ? "return " : "", stages[i],
                         arguments, returns ? "" : " break;");
    }
    spgi_text_add(text, "default:; }\n");
    if (returns)
        spgi_text_format(text, "%.*s spg_nothing = {0}; return spg_nothing;\n",
                         parts->result.length, parts->result.start);
    spgi_text_add(text, "}\n");
    return spgi_text_check(text);
}

static spg_status add_dispatcher(spg_program *program, const char *signature,
                                 const char *const *stages, int32_t count)
{
    SPGI_REQUIRE(signature);
    if (count < 0 || (count > 0 && !stages))
        return SPGI_INVALID("stage_count is negative, or stages is NULL");
    spgi_text *const file = spgi_scratch_text();
    spgi_text *const arguments = spgi_scratch_text();
    spgi_text *const declaration = spgi_scratch_text();
    spgi_text *const definition = spgi_scratch_text();
    if (!file || !arguments || !declaration || !definition)
        return SPG_ERROR_OUT_OF_MEMORY;
    signature_parts parts;
    SPGI_TRY(parse(signature, &parts));
    SPGI_TRY(write_arguments(arguments, parts.parameters));
    write_head(definition, &parts);
    SPGI_TRY(write_body(definition, &parts, spgi_text_string(arguments), stages, count));
    write_head(declaration, &parts);
    spgi_text_add(declaration, ";\n");
    spgi_text_format(file, "%.*s.h", parts.name.length, parts.name.start);
    SPGI_TRY(spgi_text_check(declaration));
    SPGI_TRY(spgi_text_check(file));
    return spgi_program_put_dispatcher(program, file->data, declaration->data, definition->data);
}

spg_status spg_program_add_dispatcher(spg_program *program, const char *signature,
                                      const char *const *stages, int32_t stage_count)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context,
                       add_dispatcher(program, signature, stages, stage_count));
}

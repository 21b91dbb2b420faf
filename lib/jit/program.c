/* Users' programs: their sources and constants, and launching their functions. */
#include "jit/variants.h"

#include <stdlib.h>
#include <string.h>

/* A source file, or a constant and its text. */
typedef struct named_text {
    struct named_text *next;
    const char *text; /* follows the name */
    char name[];
} named_text;

struct spg_program {
    spgi_object object;
    spg_type value_type;
    spg_type index_type;
    named_text *sources;   /* in the order given */
    named_text *constants; /* by name, so that equal sets give equal source */
    spgi_digest digest;    /* of both lists */
    bool digest_is_current;
    spgi_variant_table variants;
};

static void free_list(named_text *list)
{
    while (list) {
        named_text *const next = list->next;
        free(list);
        list = next;
    }
}

static void dispose_program(void *self)
{
    spg_program *const program = self;
    spgi_variant_table_clear(program->object.context, &program->variants);
    free_list(program->sources);
    free_list(program->constants);
}

static spg_status create(spg_context *context, spg_type value_type, spg_type index_type,
                         spg_program **program)
{
    SPGI_REQUIRE(program);
    SPGI_TRY(spgi_check_value_type(context, value_type));
    SPGI_TRY(spgi_check_index_type(index_type));
    SPGI_NEW(spg_program, created, context, dispose_program);
    created->value_type = value_type;
    created->index_type = index_type;
    *program = spgi_keep(created);
    return SPG_OK;
}

spg_status spg_program_create(spg_context *context, spg_type value_type, spg_type index_type,
                              spg_program **program)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, create(context, value_type, index_type, program));
}

spg_status spg_program_retain(spg_program *program) { return spgi_retain(program); }

spg_status spg_program_destroy(spg_program *program) { return spgi_destroy(program); }

static spg_status insert(spg_program *program, named_text **link, const char *name,
                         const char *text)
{
    const size_t name_size = strlen(name) + 1;
    const size_t text_size = strlen(text) + 1;
    named_text *const added = malloc(sizeof *added + name_size + text_size);
    if (!added)
        return SPGI_NO_HOST_MEMORY();
    memcpy(added->name, name, name_size);
    added->text = memcpy(added->name + name_size, text, text_size);
    added->next = *link;
    *link = added;
    program->digest_is_current = false;
    return SPG_OK;
}

static spg_status add_source(spg_program *program, const char *name, const char *text)
{
    SPGI_REQUIRE(name);
    SPGI_REQUIRE(text);
    named_text **end = &program->sources;
    while (*end)
        end = &(*end)->next;
    return insert(program, end, name, text);
}

spg_status spg_program_add_source(spg_program *program, const char *name, const char *text)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context, add_source(program, name, text));
}

static spg_status define(spg_program *program, const char *name, const char *text)
{
    SPGI_REQUIRE(name);
    SPGI_REQUIRE(text);
    if (!spgi_is_identifier(name) || spgi_starts_with_any_case(name, "spg_"))
        return SPGI_INVALID("\"%s\" cannot name a constant: use a C name that does not start "
                            "with spg_",
                            name);
    named_text **link = &program->constants;
    while (*link && strcmp((*link)->name, name) < 0)
        link = &(*link)->next;
    named_text *const old = *link;
    SPGI_TRY(insert(program, link, name, text));
    if (old && strcmp(old->name, name) == 0) {
        (*link)->next = old->next;
        free(old);
    }
    return SPG_OK;
}

spg_status spg_program_define_text(spg_program *program, const char *name, const char *text)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context, define(program, name, text));
}

static spg_status define_and_free(spg_program *program, const char *name, spgi_text *literal)
{
    const spg_status status = literal->failed
                                  ? SPGI_NO_HOST_MEMORY()
                                  : spg_program_define_text(program, name, literal->data);
    spgi_text_free(literal);
    return status;
}

spg_status spg_program_define_integer(spg_program *program, const char *name, int64_t value)
{
    spgi_text literal = {0};
    spgi_write_integer(&literal, value);
    return define_and_free(program, name, &literal);
}

spg_status spg_program_define_real(spg_program *program, const char *name, double value)
{
    SPGI_REQUIRE(program);
    spgi_text literal = {0};
    spgi_write_real(&literal, spgi_real_type(program->value_type), value);
    return define_and_free(program, name, &literal);
}

static void write_constant(spgi_text *text, const named_text *constant)
{
    spgi_text_format(text, "#undef %s\n#define %s ", constant->name, constant->name);
    for (const char *c = constant->text; *c; c++)
        if (*c == '\n')
            spgi_text_add(text, " \\\n");
        else if (*c != '\r')
            spgi_text_append(text, c, 1);
    spgi_text_add(text, "\n\n");
}

static spg_status write_source(const void *owner, spgi_unit *unit)
{
    const spg_program *const program = owner;
    spgi_text *const text = spgi_scratch_text();
    if (!text)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (const named_text *constant = program->constants; constant; constant = constant->next)
        write_constant(text, constant);
    SPGI_TRY(spgi_text_check(text));
    spgi_unit_add(unit, "<constants>", spgi_text_string(text));
    for (const named_text *source = program->sources; source; source = source->next)
        spgi_unit_add(unit, source->name, source->text);
    return SPG_OK;
}

static void hash_list(spgi_sha256 *hash, const named_text *list)
{
    for (; list; list = list->next) {
        spgi_sha256_add_string(hash, "+");
        spgi_sha256_add_string(hash, list->name);
        spgi_sha256_add_string(hash, list->text);
    }
    spgi_sha256_add_string(hash, ".");
}

static spgi_source source_of(spg_program *program)
{
    if (!program->digest_is_current) {
        spgi_sha256 hash;
        spgi_sha256_start(&hash);
        hash_list(&hash, program->constants);
        hash_list(&hash, program->sources);
        program->digest = spgi_sha256_finish(&hash);
        program->digest_is_current = true;
    }
    return (spgi_source){&program->variants, &program->digest, sizeof program->digest, write_source,
                         program};
}

spg_status spg_launch_options_init(spg_launch_options *options, size_t size)
{
    return spgi_options_init(options, size, &(spg_launch_options){0}, sizeof *options);
}

static spg_status launch(spg_program *program, const char *function, int64_t count,
                         const spg_arg *args, int32_t arg_count, const spg_launch_options *given)
{
    SPGI_REQUIRE(function);
    if (count < 0 || arg_count < 0 || (arg_count > 0 && !args))
        return SPGI_INVALID("a count is negative, or args is NULL");
    spg_launch_options options = {0};
    SPGI_TRY(spgi_options_read(given, &options, sizeof options));
    spgi_binding binding;
    SPGI_TRY(spgi_bind_all(&binding, program->object.context, program->value_type,
                           program->index_type, function, args, arg_count));
    spgi_shape shape = {options.group_size, options.team_width};
    SPGI_TRY(spgi_shape_complete(&binding, &shape));
    const spgi_source source = source_of(program);
    spgi_variant *variant;
    SPGI_TRY(spgi_variant_get(&source, function, &binding, shape, &variant));
    const int64_t groups = spgi_ceil_div(count, shape.group_size / shape.team_width);
    return groups > 0 ? spgi_variant_run(variant, &binding, shape, groups) : SPG_OK;
}

spg_status spg_launch(spg_program *program, const char *function, int64_t count,
                      const spg_arg *args, int32_t arg_count, const spg_launch_options *options)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context,
                       launch(program, function, count, args, arg_count, options));
}

/* Users' programs: their sources, includes and constants. */
#include "jit/program.h"

#include <stdlib.h>
#include <string.h>

static void free_list(spgi_named_text *list)
{
    while (list) {
        spgi_named_text *const next = list->next;
        free(list);
        list = next;
    }
}

static void dispose_program(void *self)
{
    spg_program *const program = self;
    spgi_variant_table_clear(program->object.context, &program->variants);
    free_list(program->sources);
    free_list(program->includes);
    free_list(program->dispatchers);
    free_list(program->constants);
}

static spg_status create(spg_context *context, spg_type value_type, spg_type index_type,
                         spg_program **program)
{
    SPGI_REQUIRE(program);
    SPGI_TRY(spgi_check_value_type(context, value_type));
    SPGI_TRY(spgi_check_index_type(index_type));
    spg_program *const created = SPGI_NEW(spg_program, context, dispose_program);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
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

/* NULL if memory ran out. */
static spgi_named_text *new_item(const char *name, const char *text)
{
    const size_t name_size = strlen(name) + 1;
    const size_t text_size = strlen(text) + 1;
    spgi_named_text *const item = malloc(sizeof *item + name_size + text_size);
    if (!item)
        return NULL;
    memcpy(item->name, name, name_size);
    item->text = memcpy(item->name + name_size, text, text_size);
    item->next = NULL;
    return item;
}

/* Into a sorted list, in place of any item of that name. */
static void put_item(spg_program *program, spgi_named_text **list, spgi_named_text *item)
{
    while (*list && strcmp((*list)->name, item->name) < 0)
        list = &(*list)->next;
    const bool replaces = *list && strcmp((*list)->name, item->name) == 0;
    item->next = replaces ? (*list)->next : *list;
    if (replaces)
        free(*list);
    *list = item;
    program->digest_is_current = false;
}

static spg_status add_source(spg_program *program, const char *name, const char *text)
{
    SPGI_REQUIRE(name);
    SPGI_REQUIRE(text);
    spgi_named_text **end = &program->sources;
    while (*end)
        end = &(*end)->next;
    *end = new_item(name, text);
    program->digest_is_current = false;
    return *end ? SPG_OK : SPGI_NO_HOST_MEMORY();
}

spg_status spg_program_add_source(spg_program *program, const char *name, const char *text)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context, add_source(program, name, text));
}

static spg_status put(spg_program *program, spgi_named_text **list, const char *name,
                      const char *text)
{
    SPGI_REQUIRE(name);
    SPGI_REQUIRE(text);
    spgi_named_text *const item = new_item(name, text);
    if (!item)
        return SPGI_NO_HOST_MEMORY();
    put_item(program, list, item);
    return SPG_OK;
}

spg_status spgi_program_put_dispatcher(spg_program *program, const char *header,
                                       const char *declaration, const char *definition)
{
    spgi_named_text *const dispatcher = new_item(header, definition);
    const spg_status status =
        dispatcher ? put(program, &program->includes, header, declaration) : SPGI_NO_HOST_MEMORY();
    if (status == SPG_OK)
        put_item(program, &program->dispatchers, dispatcher);
    else
        free(dispatcher);
    return status;
}

spg_status spg_program_add_include(spg_program *program, const char *name, const char *text)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context, put(program, &program->includes, name, text));
}

static spg_status set_checked(spg_program *program, bool checked)
{
    program->checked = checked;
    return SPG_OK;
}

spg_status spg_program_set_checked(spg_program *program, int32_t checked)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context, set_checked(program, checked != 0));
}

spg_status spgi_program_define(spg_program *program, const char *name, const char *text)
{
    SPGI_REQUIRE(name);
    if (!spgi_is_identifier(name) || spgi_starts_with_any_case(name, "spg_"))
        return SPGI_INVALID("\"%s\" cannot name a constant: use a C name that does not start "
                            "with spg_",
                            name);
    return put(program, &program->constants, name, text);
}

spg_status spgi_program_set_aside(spg_program *program, spgi_named_text **constants)
{
    *constants = program->constants;
    program->constants = NULL;
    for (const spgi_named_text *constant = *constants; constant; constant = constant->next)
        SPGI_TRY(spgi_program_define(program, constant->name, constant->text));
    return SPG_OK;
}

void spgi_program_settle(spg_program *program, spgi_named_text *set_aside, bool keep_changes)
{
    free_list(keep_changes ? set_aside : program->constants);
    if (!keep_changes)
        program->constants = set_aside;
    program->digest_is_current = false;
}

spg_status spg_program_define_text(spg_program *program, const char *name, const char *text)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context, spgi_program_define(program, name, text));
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

static void write_constant(spgi_text *text, const spgi_named_text *constant)
{
    spgi_text_format(text, "#undef %s\n#define %s ", constant->name, constant->name);
    for (const char *c = constant->text; *c; c++)
        if (*c == '\n')
            spgi_text_add(text, " \\\n");
        else if (*c != '\r')
            spgi_text_append(text, c, 1);
    spgi_text_add(text, "\n\n");
}

static const char *find_include(const void *owner, const char *name)
{
    const spgi_named_text *include = ((const spg_program *)owner)->includes;
    while (include && strcmp(include->name, name) != 0)
        include = include->next;
    return include ? include->text : NULL;
}

static void add_files(spgi_unit *unit, const spgi_named_text *list)
{
    for (; list; list = list->next)
        spgi_unit_add(unit, list->name, list->text);
}

static spg_status write_source(const void *owner, spgi_unit *unit)
{
    const spg_program *const program = owner;
    spgi_text *const text = spgi_scratch_text();
    spgi_text *const undefine = spgi_scratch_text();
    if (!text || !undefine)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (const spgi_named_text *next = program->constants; next; next = next->next) {
        write_constant(text, next);
        spgi_text_format(undefine, "#undef %s\n", next->name);
    }
    SPGI_TRY(spgi_text_check(text));
    SPGI_TRY(spgi_text_check(undefine));
    unit->define = spgi_text_string(text);
    unit->undefine = spgi_text_string(undefine);
    spgi_unit_add(unit, "<constants>", unit->define);
    unit->find_include = find_include;
    unit->owner = program;
    unit->is_users = true;
    add_files(unit, program->sources);
    add_files(unit, program->dispatchers);
    return SPG_OK;
}

static void hash_list(spgi_sha256 *hash, const spgi_named_text *list)
{
    for (; list; list = list->next) {
        spgi_sha256_add_string(hash, "+");
        spgi_sha256_add_string(hash, list->name);
        spgi_sha256_add_string(hash, list->text);
    }
    spgi_sha256_add_string(hash, ".");
}

spgi_source spgi_program_source(spg_program *program)
{
    if (!program->digest_is_current) {
        spgi_sha256 hash;
        spgi_sha256_start(&hash);
        hash_list(&hash, program->constants);
        hash_list(&hash, program->sources);
        hash_list(&hash, program->includes);
        hash_list(&hash, program->dispatchers);
        program->digest = spgi_sha256_finish(&hash);
        program->digest_is_current = true;
    }
    return (spgi_source){&program->variants, &program->digest, sizeof program->digest, write_source,
                         .owner = program};
}

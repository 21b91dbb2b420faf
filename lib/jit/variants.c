#include "jit/variants.h"

#include "jit/disk_cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

spg_status spgi_shape_complete(const spgi_binding *binding, spgi_shape *shape)
{
    const spg_context *const context = binding->context;
    if (shape->group_size == 0)
        shape->group_size = (int32_t)spgi_max(context->group_size, shape->team_width);
    if (shape->team_width == 0)
        shape->team_width =
            binding->has_team ? (int32_t)spgi_min(context->team_width, shape->group_size) : 1;
    if (!spgi_is_power_of_two(shape->team_width))
        return SPGI_INVALID("the team width %d is not a power of two", shape->team_width);
    if (shape->group_size < 1 || shape->group_size % shape->team_width != 0)
        return SPGI_INVALID("a group of %d does not hold whole teams of %d", shape->group_size,
                            shape->team_width);
    if (binding->has_team && !spgi_is_power_of_two(shape->group_size))
        return SPGI_INVALID("a group with teams has a power of two as its size, not %d",
                            shape->group_size);
    if (shape->group_size > context->info.max_group_size)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "%s runs groups of at most %d, not %d",
                         context->info.name, context->info.max_group_size, shape->group_size);
    return SPG_OK;
}

enum {
    MAX_KEY_WORDS =
        (SPGI_MAX_IDENTITY + SPGI_MAX_FUNCTION_NAME + SPGI_MAX_FIELDS * sizeof(spgi_field) +
         SPGI_MAX_STRUCTS * sizeof(spgi_struct_type)) /
            8 +
        16
};

/* Everything that tells one variant from another, in whole words. */
typedef struct variant_key {
    uint64_t hash;
    size_t count;
    uint64_t words[MAX_KEY_WORDS];
} variant_key;

static void add_to_key(variant_key *key, const void *data, size_t size)
{
    key->words[key->count++] = size;
    key->words[key->count + size / 8] = 0;
    memcpy(key->words + key->count, data, size);
    key->count += (size + 7) / 8;
}

static void make_key(variant_key *key, const spgi_source *source, const char *function,
                     const spgi_binding *binding, spgi_shape shape)
{
    const int32_t settings[] = {(int32_t)binding->value_type, (int32_t)binding->index_type,
                                (int32_t)binding->checking, shape.group_size, shape.team_width};
    key->count = 0;
    add_to_key(key, settings, sizeof settings);
    add_to_key(key, source->identity, source->identity_size);
    add_to_key(key, function, strlen(function));
    add_to_key(key, binding->fields, (size_t)binding->field_count * sizeof(spgi_field));
    add_to_key(key, binding->structs, (size_t)binding->struct_count * sizeof(spgi_struct_type));
    uint64_t hash = 0;
    for (size_t i = 0; i < key->count; i++)
        hash = (hash << 7 | hash >> 57) + key->words[i] * 0x9E3779B97F4A7C15U;
    key->hash = hash ^ hash >> 29 ^ hash >> 47;
}

typedef struct entry_name {
    char text[sizeof SPGI_ENTRY_PREFIX + SPGI_MAX_FUNCTION_NAME];
} entry_name;

static entry_name entry_of(const char *function)
{
    entry_name entry;
    snprintf(entry.text, sizeof entry.text, SPGI_ENTRY_PREFIX "%s", function);
    return entry;
}

/* `*log` is the compiler's, with the places in the user's files. */
static spg_status compile(spg_context *context, const spgi_unit *unit, const char *function,
                          spgi_module **module, spgi_text **log)
{
    spgi_text *const raw = spgi_scratch_text();
    spgi_text *const translated = spgi_scratch_text();
    if (!raw || !translated)
        return SPG_ERROR_OUT_OF_MEMORY;
    const spg_status status = context->backend->compile(context->device, unit->source.data,
                                                        entry_of(function).text, module, raw);
    spgi_unit_translate_log(unit, spgi_text_string(raw), translated);
    translated->failed |= raw->failed;
    *log = translated;
    if (status != SPG_ERROR_COMPILE)
        return status;
    return SPGI_FAIL(status, "%s does not compile with these arguments:\n%s", function,
                     spgi_text_string(translated));
}

static spg_status write_unit(const spgi_source *source, const char *function,
                             const spgi_binding *binding, spgi_shape shape, spgi_unit **unit)
{
    if (!spgi_is_identifier(function))
        return SPGI_INVALID("\"%s\" is not the name of a function", function);
    SPGI_TRY(spgi_unit_new(unit));
    if (binding->has_report)
        SPGI_TRY(spgi_report_register(binding->context, function));
    SPGI_TRY(spgi_write_prelude(*unit, binding, shape, function));
    SPGI_TRY(source->write(source->owner, *unit));
    return spgi_write_entry(*unit, binding, function);
}

spg_status spgi_variant_log(const spgi_source *source, const char *function,
                            const spgi_binding *binding, spgi_shape shape, spgi_text **log)
{
    spg_context *const context = binding->context;
    spgi_unit *unit;
    spgi_module *module;
    SPGI_TRY(write_unit(source, function, binding, shape, &unit));
    /* A driver that finds the source in its own cache says nothing, so the time makes it new. */
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    spgi_text_format(&unit->source, "/* %" PRId64 " %ld */\n", (int64_t)now.tv_sec, now.tv_nsec);
    SPGI_TRY(spgi_unit_check(unit));
    SPGI_TRY(compile(context, unit, function, &module, log));
    context->backend->unload(context->device, module);
    return spgi_text_check(*log);
}

static spg_status build(const spgi_source *source, const char *function,
                        const spgi_binding *binding, spgi_shape shape, spgi_variant *variant)
{
    spg_context *const context = binding->context;
    spgi_unit *unit;
    spgi_text *log;
    SPGI_TRY(write_unit(source, function, binding, shape, &unit));
    variant->disk_key = spgi_cache_key(context, unit->source.data);
    if (spgi_cache_load(context, &variant->disk_key, entry_of(function).text, &variant->module)) {
        context->counters.kernels_loaded++;
    } else {
        SPGI_TRY(compile(context, unit, function, &variant->module, &log));
        context->counters.kernels_compiled++;
        variant->unsaved = true;
    }
    spgi_dump_source(&variant->disk_key, function, unit->source.data);
    return SPG_OK;
}

spg_status spgi_variant_get(const spgi_source *source, const char *function,
                            const spgi_binding *binding, spgi_shape shape, spgi_variant **variant)
{
    if (strlen(function) > SPGI_MAX_FUNCTION_NAME)
        return SPGI_INVALID("a function's name has at most %d characters", SPGI_MAX_FUNCTION_NAME);
    variant_key key;
    make_key(&key, source, function, binding, shape);
    const size_t key_size = key.count * sizeof *key.words;
    spgi_variant **const bucket = &source->variants->buckets[key.hash % SPGI_VARIANT_BUCKETS];
    for (*variant = *bucket; *variant; *variant = (*variant)->next)
        if ((*variant)->hash == key.hash && (*variant)->key_words == key.count &&
            memcmp((*variant)->key, key.words, key_size) == 0)
            return SPG_OK;

    spgi_variant *const added = malloc(sizeof *added + key_size);
    if (!added)
        return SPGI_NO_HOST_MEMORY();
    *added = (spgi_variant){.next = *bucket, .hash = key.hash, .key_words = key.count};
    memcpy(added->key, key.words, key_size);
    const spg_status status =
        SPGI_SCOPED(binding->context, build(source, function, binding, shape, added));
    if (status != SPG_OK) {
        free(added);
        return status;
    }
    *variant = *bucket = added;
    return SPG_OK;
}

spg_status spgi_variant_run(spgi_variant *variant, const spgi_binding *binding, spgi_shape shape,
                            int64_t groups)
{
    spg_context *const context = binding->context;
    if (groups > INT32_MAX)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "a launch has at most %d groups, not %" PRId64,
                         INT32_MAX, groups);
    const spgi_grid grid = {groups, shape.group_size, spgi_large_local_bytes(binding)};
    SPGI_TRY(context->backend->launch(context->device, variant->module, grid, binding->parameters,
                                      binding->parameter_count));
    spgi_binding_commit(binding);
    /* Some runtimes finish compiling at the first launch, so save only now. */
    if (variant->unsaved) {
        variant->unsaved = false;
        spgi_cache_store(context, &variant->disk_key, variant->module);
    }
    return SPG_OK;
}

void spgi_variant_table_clear(spg_context *context, spgi_variant_table *table)
{
    spgi_context_drain(context);
    for (int32_t i = 0; i < SPGI_VARIANT_BUCKETS; i++)
        while (table->buckets[i]) {
            spgi_variant *const variant = table->buckets[i];
            table->buckets[i] = variant->next;
            context->backend->unload(context->device, variant->module);
            free(variant);
        }
}

#include "jit/variants.h"

#include "core/backlog.h"
#include "jit/build.h"

#include <stdlib.h>
#include <string.h>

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
    const spgi_capabilities *const has = &binding->context->capabilities;
    const int32_t settings[] = {(int32_t)binding->value_type,
                                (int32_t)binding->index_type,
                                (int32_t)binding->checking,
                                shape.group_size,
                                shape.team_width,
                                binding->context->info.shuffle_width,
                                (int32_t)has->sub_groups,
                                has->adds_f32 | has->adds_f64 << 1 | has->loads_atomically << 2};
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

spg_status spgi_variant_get(const spgi_source *source, const char *function,
                            const spgi_binding *binding, spgi_shape shape, spgi_variant **variant)
{
    if (strlen(function) > SPGI_MAX_FUNCTION_NAME)
        return SPGI_INVALID("a function's name has at most %d characters", SPGI_MAX_FUNCTION_NAME);
    variant_key key;
    make_key(&key, source, function, binding, shape);
    const size_t key_size = key.count * sizeof *key.words;
    spgi_variant **const bucket = &source->variants->buckets[key.hash % SPGI_VARIANT_BUCKETS];
    spgi_variant *found = *bucket;
    while (found && (found->hash != key.hash || found->key_words != key.count ||
                     memcmp(found->key, key.words, key_size) != 0))
        found = found->next;
    if (!found) {
        found = malloc(sizeof *found + key_size);
        if (!found)
            return SPGI_NO_HOST_MEMORY();
        *found = (spgi_variant){.next = *bucket,
                                .may_wait = source->is_fixed,
                                .hash = key.hash,
                                .key_words = key.count};
        memcpy(found->key, key.words, key_size);
        *bucket = found;
    }
    *variant = found;
    if (found->module || found->build)
        return SPG_OK;
    const spg_status status =
        SPGI_SCOPED(binding->context, spgi_build_start(source, function, binding, shape, found));
    /* Sources that fail must not pile up. */
    if (status != SPG_OK && *bucket == found) {
        *bucket = found->next;
        free(found);
    }
    return status;
}

static spg_status check_sub_groups(const spg_context *context, const spgi_variant *variant,
                                   const char *function, spgi_shape shape)
{
    const int64_t width = variant->limits.sub_group_width;
    if (!spgi_sub_groups_of(context, shape) || context->capabilities.fixes_width || width == 0 ||
        width >= spgi_min(context->info.shuffle_width, shape.group_size))
        return SPG_OK;
    return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                     "%s narrows the sub-groups of %s: set SPARSEGPU_SHUFFLE_WIDTH=%" PRId64,
                     context->info.name, function, width);
}

spg_status spgi_variant_fit(const spgi_source *source, const char *function,
                            const spgi_binding *binding, bool may_shrink, spgi_shape *shape,
                            spgi_variant **variant)
{
    spg_context *const context = binding->context;
    SPGI_TRY(spgi_variant_get(source, function, binding, *shape, variant));
    if (!context->capabilities.limits_kernels || spgi_is_rehearsing(context))
        return SPG_OK;
    spgi_variant *const built = *variant;
    if (built->build)
        SPGI_TRY(spgi_build_finish(built->build));
    if (built->limits.group_size == 0)
        built->limits = context->backend->limits(context->device, built->module);
    const int64_t most = built->limits.group_size;
    if (most == 0 || shape->group_size <= most)
        return check_sub_groups(context, built, function, *shape);
    /* Some drivers understate it, so a launch that cannot change is still tried. */
    const int32_t smaller = (int32_t)spgi_power_of_two_within(most);
    if (!may_shrink || smaller < shape->team_width)
        return check_sub_groups(context, built, function, *shape);
    shape->group_size = smaller;
    return spgi_variant_fit(source, function, binding, true, shape, variant);
}

static spg_status queue_launch(spg_context *context, spgi_variant *variant, spgi_grid grid,
                               const spgi_parameter *parameters, int32_t count)
{
    if (variant->build)
        SPGI_TRY(spgi_build_finish(variant->build));
    SPGI_TRY(context->backend->launch(context->device, variant->module, grid, parameters, count));
    /* Some runtimes finish compiling at the first launch, so save only now. */
    spgi_build_save(context, variant);
    return SPG_OK;
}

typedef struct held_launch {
    spgi_held held;
    spgi_variant *variant;
    spgi_grid grid;
    int32_t count;
    spgi_parameter parameters[]; /* and then their data */
} held_launch;

static spg_status queue_held(spg_context *context, const spgi_held *self)
{
    const held_launch *const launch = (const held_launch *)self;
    return queue_launch(context, launch->variant, launch->grid, launch->parameters, launch->count);
}

static spgi_held *copy_launch(spgi_variant *variant, spgi_grid grid, const spgi_binding *binding)
{
    const int32_t count = binding->parameter_count;
    size_t size = sizeof(held_launch);
    for (int32_t i = 0; i < count; i++)
        size += sizeof(spgi_parameter) + binding->parameters[i].size;
    held_launch *const launch = malloc(size);
    if (!launch)
        return NULL;
    *launch = (held_launch){{.queue = queue_held}, variant, grid, count};
    char *data = (char *)(launch->parameters + count);
    for (int32_t i = 0; i < count; i++) {
        spgi_parameter *const parameter = &launch->parameters[i];
        *parameter = binding->parameters[i];
        if (parameter->size > 0)
            parameter->data = memcpy(data, parameter->data, parameter->size);
        data += parameter->size;
    }
    return &launch->held;
}

static spg_status queue_or_hold(spgi_variant *variant, spgi_grid grid, const spgi_binding *binding)
{
    spg_context *const context = binding->context;
    if (variant->build || spgi_backlog_is_holding(context->backlog)) {
        if (variant->may_wait)
            return spgi_backlog_hold(context->backlog, copy_launch(variant, grid, binding));
        SPGI_TRY(spgi_backlog_catch_up(context->backlog));
    }
    return queue_launch(context, variant, grid, binding->parameters, binding->parameter_count);
}

spg_status spgi_variant_run(spgi_variant *variant, const spgi_binding *binding, spgi_shape shape,
                            int64_t groups)
{
    if (groups > INT32_MAX)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "a launch has at most %d groups, not %" PRId64,
                         INT32_MAX, groups);
    const spgi_grid grid = {groups, shape.group_size, spgi_large_local_bytes(binding)};
    SPGI_TRY(queue_or_hold(variant, grid, binding));
    spgi_binding_commit(binding);
    return SPG_OK;
}

void spgi_variant_table_clear(spg_context *context, spgi_variant_table *table)
{
    spgi_context_drain(context);
    for (int32_t i = 0; i < SPGI_VARIANT_BUCKETS; i++)
        while (table->buckets[i]) {
            spgi_variant *const variant = table->buckets[i];
            table->buckets[i] = variant->next;
            if (variant->module)
                context->backend->unload(context->device, variant->module);
            free(variant);
        }
}

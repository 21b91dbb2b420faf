#include "jit/launch.h"

#include "jit/variants.h"

#include <stdlib.h>
#include <string.h>

static void free_table(spg_context *context, void *table)
{
    spgi_variant_table_clear(context, table);
    free(table);
}

static spg_status make_table(spg_context *context)
{
    context->kernels = calloc(1, sizeof(spgi_variant_table));
    context->free_kernels = free_table;
    return context->kernels ? SPG_OK : SPGI_NO_HOST_MEMORY();
}

static int32_t count_constants(const spgi_kernel *kernel)
{
    int32_t count = 0;
    while (count < SPGI_MAX_CONSTANTS && kernel->constants[count].name)
        count++;
    return count;
}

static const char *find_generated(const void *owner, const char *name)
{
    return strcmp(name, "generated.h") == 0 ? ((const spgi_kernel *)owner)->generated : NULL;
}

static spg_status write_source(const void *owner, spgi_unit *unit)
{
    const spgi_kernel *const kernel = owner;
    spgi_text *const text = spgi_scratch_text();
    if (!text)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t i = 0; i < count_constants(kernel); i++) {
        spgi_text_format(text, "#define %s ", kernel->constants[i].name);
        spgi_write_integer(text, kernel->constants[i].value);
        spgi_text_add(text, "\n");
    }
    SPGI_TRY(spgi_text_check(text));
    unit->find_include = find_generated;
    unit->owner = kernel;
    spgi_unit_add(unit, "<constants>", spgi_text_string(text));
    return spgi_unit_add_embedded(unit, kernel->file);
}

/* A digest of the generated source, the file's name, and each constant's name and value. 0 if that
 * does not fit. */
static size_t identify(const spgi_kernel *kernel, char identity[SPGI_MAX_IDENTITY])
{
    size_t size = 0;
    if (kernel->generated) {
        spgi_sha256 hash;
        spgi_sha256_start(&hash);
        spgi_sha256_add_string(&hash, kernel->generated);
        const spgi_digest digest = spgi_sha256_finish(&hash);
        size = sizeof digest;
        memcpy(identity, &digest, size);
    }
    const int32_t count = count_constants(kernel);
    for (int32_t i = -1; i < count; i++) {
        const spgi_constant part = i < 0 ? (spgi_constant){kernel->file, 0} : kernel->constants[i];
        const size_t length = strlen(part.name) + 1;
        if (size + length + sizeof part.value > SPGI_MAX_IDENTITY)
            return 0;
        memcpy(identity + size, part.name, length);
        memcpy(identity + size + length, &part.value, sizeof part.value);
        size += length + sizeof part.value;
    }
    return size;
}

spg_status spgi_launch(spg_context *context, const spgi_kernel *kernel, spgi_count_unit unit,
                       int64_t count, const spg_arg *args, int32_t arg_count)
{
    if (count == 0 && !spgi_is_rehearsing(context))
        return SPG_OK;
    if (!context->kernels)
        SPGI_TRY(make_table(context));
    const spgi_target target = {context, kernel->value_type ? kernel->value_type : SPG_F32,
                                kernel->index_type ? kernel->index_type : SPG_I64, SPGI_TRUSTED};
    spgi_binding binding;
    SPGI_TRY(spgi_bind_all(&binding, target, kernel->function, args, arg_count));
    spgi_shape shape = {kernel->group_size, kernel->team_width};
    SPGI_TRY(spgi_shape_complete(&binding, &shape));

    char identity[SPGI_MAX_IDENTITY];
    const spgi_source source = {context->kernels, identity, identify(kernel, identity),
                                write_source,     kernel,   !kernel->generated};
    if (source.identity_size == 0)
        return SPGI_INVALID("the constants of %s have names that are too long", kernel->function);
    spgi_variant *variant;
    const bool may_shrink = unit == SPGI_TEAMS && !kernel->group_size && binding.local_bytes == 0;
    SPGI_TRY(spgi_variant_fit(&source, kernel->function, &binding, may_shrink, &shape, &variant));
    if (spgi_is_rehearsing(context))
        return SPG_OK;
    const int64_t per_group = unit == SPGI_GROUPS ? 1 : shape.group_size / shape.team_width;
    return spgi_variant_run(variant, &binding, shape, spgi_ceil_div(count, per_group));
}

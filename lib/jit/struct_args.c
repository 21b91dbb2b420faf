/* Launch arguments of the user's own types. */
#include "jit/binding.h"

#include <string.h>

/* The least room for parameters that OpenCL promises, and the widest alignment of any type here. */
enum { MAX_BYTES_BY_VALUE = 1024, MAX_ALIGNMENT = 16 };

static bool is_type_name(const char *name)
{
    const size_t keyword = strncmp(name, "struct ", strlen("struct ")) ? 0 : strlen("struct ");
    return spgi_is_identifier(name + keyword);
}

/* The code by which fields name the argument's type. */
static spg_status find_type(spgi_binding *binding, const spg_arg *arg, uint8_t *code)
{
    spgi_struct_type type = {.size = arg->integer};
    if (!arg->type_name || !is_type_name(arg->type_name) ||
        strlen(arg->type_name) >= sizeof type.name)
        return SPGI_INVALID("a type's name is a C name of at most %zu characters",
                            sizeof type.name - 1);
    if (type.size < 1 || type.size > INT32_MAX)
        return SPGI_INVALID("%s cannot have %" PRId64 " bytes", arg->type_name, type.size);
    memcpy(type.name, arg->type_name, strlen(arg->type_name) + 1);
    int32_t at = 0;
    while (at < binding->struct_count && memcmp(&binding->structs[at], &type, sizeof type) != 0)
        at++;
    if (at == SPGI_MAX_STRUCTS)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "a launch passes at most %d types of struct",
                         SPGI_MAX_STRUCTS);
    if (at == binding->struct_count)
        binding->structs[binding->struct_count++] = type;
    *code = (uint8_t)(SPGI_FIRST_STRUCT + at);
    return SPG_OK;
}

static spg_status bind_struct(spgi_binding *binding, const spg_arg *arg)
{
    spgi_field field = {.role = SPGI_VALUE};
    SPGI_TRY(find_type(binding, arg, &field.type));
    if (!arg->object)
        return SPGI_INVALID("the struct is NULL");
    binding->struct_bytes += arg->integer;
    if (binding->struct_bytes > MAX_BYTES_BY_VALUE)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                         "structs passed by value take at most %d bytes: put this one in a buffer",
                         MAX_BYTES_BY_VALUE);
    spgi_bind_parameter(binding, field,
                        (spgi_parameter){.data = arg->object, .size = (size_t)arg->integer});
    return SPG_OK;
}

static spg_status bind_structs(spgi_binding *binding, const spg_arg *arg)
{
    const spg_buffer *const buffer = arg->object;
    uint8_t code;
    SPGI_TRY(find_type(binding, arg, &code));
    SPGI_TRY(spgi_bind_buffer(binding, buffer, arg->writable));
    if (spgi_buffer_bytes(buffer) % arg->integer != 0)
        return SPGI_INVALID("%" PRId64 " bytes are no whole number of %s, which has %" PRId64,
                            spgi_buffer_bytes(buffer), arg->type_name, arg->integer);
    /* A type's alignment divides its size, which is all that we know of it. */
    const int64_t alignment = spgi_min(arg->integer & -arg->integer, MAX_ALIGNMENT);
    if (!spgi_buffer_is_aligned(buffer, alignment))
        return SPGI_INVALID("a buffer of %s must be aligned to %" PRId64 " bytes", arg->type_name,
                            alignment);
    binding->fields[binding->field_count - 1].type = code;
    return SPG_OK;
}

static const spgi_arg_kind struct_kind = {bind_struct};
static const spgi_arg_kind structs_kind = {bind_structs};

spg_arg spg_arg_struct(const char *type_name, size_t size, const void *data)
{
    return (spg_arg){&struct_kind, data, type_name, .integer = (int64_t)size};
}

spg_arg spg_in_structs(const char *type_name, size_t size, const spg_buffer *buffer)
{
    return (spg_arg){&structs_kind, buffer, type_name, .integer = (int64_t)size};
}

spg_arg spg_inout_structs(const char *type_name, size_t size, spg_buffer *buffer)
{
    return (spg_arg){&structs_kind, buffer, type_name, .writable = 1, .integer = (int64_t)size};
}

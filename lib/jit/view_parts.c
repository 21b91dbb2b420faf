/* Taking a launch argument apart, for a kernel that nvcc compiled. */
#include "jit/binding.h"
#include "sparsegpu_cuda.h"

#include <string.h>

#define CONSTRUCTOR_PREFIX "spg_make_"

static void *pointer_of(const spgi_parameter *parameter)
{
    char *const start = parameter->address.handle;
    return start ? start + parameter->address.offset : NULL;
}

static int64_t number_of(const spgi_parameter *parameter)
{
    union {
        int32_t narrow;
        int64_t wide;
    } number = {0};
    memcpy(&number, parameter->data, parameter->size);
    return parameter->size == sizeof number.narrow ? number.narrow : number.wide;
}

static void take_apart(const spgi_binding *binding, spg_cuda_view_parts *parts)
{
    const spgi_parameter *parameter = binding->parameters;
    void **pointer = parts->pointers;
    int64_t *number = parts->numbers;
    for (const spgi_field *field = binding->fields; field->role != SPGI_VIEW_END; field++)
        if (field->role == SPGI_POINTER)
            *pointer++ = pointer_of(parameter++);
        else if (field->role == SPGI_LITERAL)
            *number++ = field->number;
        else if (field->role == SPGI_VALUE)
            *number++ = number_of(parameter++);
    parts->report = pointer_of(parameter);
}

static spg_status get_parts(spgi_target target, spg_arg arg, const char *view_type,
                            spg_cuda_view_parts *parts, size_t size)
{
    SPGI_REQUIRE(view_type);
    SPGI_TRY(spgi_check_value_type(target.context, target.value_type));
    SPGI_TRY(spgi_check_index_type(target.index_type));
    spgi_binding binding;
    SPGI_TRY(spgi_bind_all(&binding, target, "spg_cuda_view", &arg, 1));
    const spgi_field *const view = binding.fields;
    if (view->role != SPGI_VIEW_BEGIN || !binding.has_report)
        return SPGI_INVALID("the argument gives no view");
    const char *const given = view->name + strlen(CONSTRUCTOR_PREFIX);
    if (strcmp(given, view_type) != 0)
        return SPGI_INVALID("the argument gives an spg_%s, not an spg_%s", given, view_type);
    spg_cuda_view_parts found = {0};
    take_apart(&binding, &found);
    SPGI_TRY(spgi_write_struct(parts, size, &found, sizeof found));
    spgi_binding_commit(&binding);
    return SPG_OK;
}

spg_status spg_cuda_get_view_parts(spg_context *context, spg_arg arg, const char *view_type,
                                   spg_type value_type, spg_type index_type,
                                   spg_cuda_view_parts *parts, size_t size)
{
    struct CUstream_st *stream;
    SPGI_TRY(spg_cuda_get_stream(context, &stream)); /* which refuses other backends */
    const spgi_target target = {context, value_type, index_type, SPGI_CHECKED};
    return SPGI_SCOPED(context, get_parts(target, arg, view_type, parts, size));
}

#include "jit/binding.h"

#include <string.h>

void spgi_bind_field(spgi_binding *binding, spgi_field field)
{
    if (binding->field_count == SPGI_MAX_FIELDS)
        binding->overflowed = true;
    else
        binding->fields[binding->field_count++] = field;
}

void spgi_bind_parameter(spgi_binding *binding, spgi_field field, spgi_parameter parameter)
{
    spgi_bind_field(binding, field);
    if (binding->parameter_count == SPGI_MAX_PARAMETERS)
        binding->overflowed = true;
    else
        binding->parameters[binding->parameter_count++] = parameter;
}

void spgi_bind_view_begin(spgi_binding *binding, const char *constructor)
{
    spgi_bind_field(binding, (spgi_field){.role = SPGI_VIEW_BEGIN, .name = constructor});
}

void spgi_bind_view_end(spgi_binding *binding)
{
    spgi_bind_field(binding, (spgi_field){.role = SPGI_VIEW_END});
}

void spgi_bind_watch(spgi_binding *binding, spgi_checking needed)
{
    if (binding->checking < needed || binding->overflowed)
        return;
    spgi_field *field = &binding->fields[binding->field_count - 1];
    field->number = 1;
    while (field->role != SPGI_VIEW_BEGIN)
        field--;
    field->number = 1;
    binding->has_report = true;
}

spg_status spgi_bind_check_types(const spgi_binding *binding, const char *what, spg_type value_type,
                                 spg_type index_type)
{
    if (value_type == binding->value_type && index_type == binding->index_type)
        return SPG_OK;
    return SPGI_INVALID("%s holds %s with %s indices, and the program is for %s with %s", what,
                        spg_type_name(value_type), spg_type_name(index_type),
                        spg_type_name(binding->value_type), spg_type_name(binding->index_type));
}

void spgi_bind_literal(spgi_binding *binding, int32_t value)
{
    spgi_bind_field(binding, (spgi_field){.role = SPGI_LITERAL, .number = value});
}

static void bind_value(spgi_binding *binding, spg_type type, const void *value, size_t size)
{
    int64_t *const slot =
        &binding->values[spgi_min(binding->parameter_count, SPGI_MAX_PARAMETERS - 1)];
    memcpy(slot, value, size);
    spgi_bind_parameter(binding, (spgi_field){.role = SPGI_VALUE, .type = (uint8_t)type},
                        (spgi_parameter){.data = slot, .size = size});
}

void spgi_bind_integer(spgi_binding *binding, spg_type type, int64_t value)
{
    const uint32_t narrow = (uint32_t)value;
    if (type == SPG_I32 || type == SPG_U32)
        bind_value(binding, type, &narrow, sizeof narrow);
    else
        bind_value(binding, type, &value, sizeof value);
}

void spgi_bind_real(spgi_binding *binding, spg_type type, double value)
{
    const float narrow = (float)value;
    if (type == SPG_F32)
        bind_value(binding, type, &narrow, sizeof narrow);
    else
        bind_value(binding, type, &value, sizeof value);
}

spg_status spgi_bind_index(spgi_binding *binding, int64_t value)
{
    if (binding->index_type == SPG_I32 && (value > INT32_MAX || value < INT32_MIN))
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "%" PRId64 " does not fit the index type, i32", value);
    spgi_bind_integer(binding, binding->index_type, value);
    return SPG_OK;
}

static void bind_pointer(spgi_binding *binding, spg_type type, bool writable, spgi_address address)
{
    const spgi_field field = {.role = SPGI_POINTER, .type = (uint8_t)type, .writable = writable};
    spgi_bind_parameter(binding, field, (spgi_parameter){.address = address});
}

void spgi_bind_null(spgi_binding *binding, spg_type type, bool writable)
{
    bind_pointer(binding, type, writable, (spgi_address){0});
}

spg_status spgi_bind_buffer(spgi_binding *binding, const spg_buffer *buffer, bool writable)
{
    SPGI_TRY(spgi_check_member(binding->context, buffer, "the buffer"));
    if (writable && buffer->read_only)
        return spgi_buffer_will_write(buffer);
    bind_pointer(binding, buffer->type, writable, spgi_buffer_address(buffer));
    if (binding->overflowed)
        return SPG_OK;
    spgi_bound_buffer *const bound = &binding->buffers[binding->buffer_count++];
    bound->buffer.object.context = binding->context;
    bound->buffer.storage = buffer->storage;
    bound->buffer.offset = buffer->offset;
    bound->buffer.count = buffer->count;
    bound->buffer.type = buffer->type;
    bound->field = binding->field_count - 1;
    return SPG_OK;
}

static void mark_aliases(spgi_binding *binding)
{
    const spgi_bound_buffer *const end = binding->buffers + binding->buffer_count;
    for (const spgi_bound_buffer *output = binding->buffers; output < end; output++) {
        if (!binding->fields[output->field].writable)
            continue;
        for (const spgi_bound_buffer *input = binding->buffers; input < end; input++) {
            spgi_field *const field = &binding->fields[input->field];
            if (!field->writable && spgi_buffers_overlap(&input->buffer, &output->buffer))
                field->aliased = true;
        }
    }
}

static spg_status bind_one(spgi_binding *binding, const spg_arg *arg)
{
    const spgi_arg_kind *const kind = arg->tag;
    if (!kind)
        return SPGI_INVALID("it was not made by an spg_in_, spg_inout_ or spg_arg_ function");
    SPGI_TRY(kind->bind(binding, arg));
    if (binding->overflowed || binding->parameter_count + binding->has_report > SPGI_MAX_PARAMETERS)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "a launch passes at most %d pointers and numbers",
                         SPGI_MAX_PARAMETERS);
    return SPG_OK;
}

spg_status spgi_bind_all(spgi_binding *binding, spgi_target target, const char *function,
                         const spg_arg *args, int32_t count)
{
    /* The arrays are long, and filled as they are used. */
    memset(binding, 0, offsetof(spgi_binding, fields));
    binding->context = target.context;
    binding->value_type = target.value_type;
    binding->index_type = target.index_type;
    binding->checking = target.checking;
    for (int32_t i = 0; i < count; i++) {
        const spg_status status = bind_one(binding, &args[i]);
        if (status != SPG_OK)
            return SPGI_FAIL(status, "argument %d of %s: %s", i + 1, function, spg_last_error());
    }
    mark_aliases(binding);
    if (!binding->has_report)
        return SPG_OK;
    spgi_parameter *const record = &binding->parameters[binding->parameter_count++];
    *record = (spgi_parameter){0};
    return spgi_report_address(target.context, &record->address);
}

void spgi_binding_commit(const spgi_binding *binding)
{
    binding->context->report.armed |= binding->has_report;
    for (int32_t i = 0; i < binding->buffer_count; i++)
        if (binding->fields[binding->buffers[i].field].writable)
            binding->buffers[i].buffer.storage->writes++;
}

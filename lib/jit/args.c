/* Launch arguments for numbers, buffers, dense arrays, local memory, teams and the report. */
#include "jit/binding.h"
#include "jit/launch.h"

static spg_status bind_buffer(spgi_binding *binding, const spg_arg *arg)
{
    if (!arg->object && arg->type != SPG_AUTO) {
        spgi_bind_null(binding, (spg_type)arg->type, arg->writable);
        return SPG_OK;
    }
    return spgi_bind_buffer(binding, arg->object, arg->writable);
}

static spg_status bind_vector(spgi_binding *binding, const spg_arg *arg)
{
    const spg_vector *const vector = arg->object;
    SPGI_TRY(spgi_check_vector(binding->context, vector, "the vector", binding->value_type, -1));
    spgi_bind_view_begin(binding, arg->writable ? "spg_make_vector_inout" : "spg_make_vector_in");
    SPGI_TRY(spgi_bind_buffer(binding, &vector->data, arg->writable));
    SPGI_TRY(spgi_bind_index(binding, vector->data.count));
    spgi_bind_view_end(binding);
    spgi_bind_watch(binding, SPGI_CHECKED);
    return SPG_OK;
}

static spg_status bind_dense(spgi_binding *binding, const spg_arg *arg)
{
    const spg_dense *const dense = arg->object;
    SPGI_TRY(spgi_check_dense(binding->context, dense, "the array", binding->value_type, -1, -1));
    spgi_bind_view_begin(binding, arg->writable ? "spg_make_dense_inout" : "spg_make_dense_in");
    SPGI_TRY(spgi_bind_buffer(binding, &dense->data, arg->writable));
    SPGI_TRY(spgi_bind_index(binding, dense->rows));
    SPGI_TRY(spgi_bind_index(binding, dense->cols));
    spgi_bind_integer(binding, SPG_I64, spgi_row_stride(dense));
    spgi_bind_integer(binding, SPG_I64, spgi_col_stride(dense));
    spgi_bind_view_end(binding);
    spgi_bind_watch(binding, SPGI_CHECKED);
    return SPG_OK;
}

/* Host and device scalars share one variant: the entry reads the pointer unless it is null. */
static spg_status bind_value(spgi_binding *binding, const spg_arg *arg)
{
    const spg_type type = binding->value_type;
    const spg_scalar scalar = arg->type == SPG_AUTO ? spg_scalar_device(arg->object, arg->integer)
                                                    : spg_scalar_complex(arg->real, arg->imag);
    SPGI_TRY(spgi_check_scalar(binding->context, scalar, "the scalar", type, NULL));
    spgi_bind_view_begin(binding, "spg_make_scalar");
    if (scalar.on_device) {
        const spg_buffer element = spgi_buffer_part(scalar.buffer, scalar.index, 1);
        SPGI_TRY(spgi_bind_buffer(binding, &element, false));
    } else {
        spgi_bind_null(binding, type, false);
    }
    spgi_bind_real(binding, spgi_real_type(type), scalar.real);
    spgi_bind_real(binding, spgi_real_type(type), scalar.imag);
    spgi_bind_view_end(binding);
    return SPG_OK;
}

static spg_status bind_real(spgi_binding *binding, const spg_arg *arg)
{
    const spg_type type = arg->type ? (spg_type)arg->type : spgi_real_type(binding->value_type);
    SPGI_TRY(spgi_check_value_type(binding->context, type));
    spgi_bind_real(binding, type, arg->real);
    return SPG_OK;
}

static spg_status bind_integer(spgi_binding *binding, const spg_arg *arg)
{
    if (arg->type == SPG_AUTO)
        return spgi_bind_index(binding, arg->integer);
    spgi_bind_integer(binding, (spg_type)arg->type, arg->integer);
    return SPG_OK;
}

static spg_status bind_local(spgi_binding *binding, const spg_arg *arg)
{
    const int64_t room = binding->context->info.local_memory_bytes;
    SPGI_TRY(spgi_check_type((spg_type)arg->type));
    if (arg->integer < 0)
        return SPGI_INVALID("the count %" PRId64 " is negative", arg->integer);
    const int64_t count = spgi_max(1, spgi_min(arg->integer, room + 1));
    binding->local_bytes += spgi_round_up(count * spg_type_size((spg_type)arg->type), 16);
    if (binding->local_bytes > room)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                         "a group has only %" PRId64 " bytes of local memory", room);
    spgi_bind_field(
        binding,
        (spgi_field){.role = SPGI_LOCAL, .type = (uint8_t)arg->type, .number = (int32_t)count});
    return SPG_OK;
}

static spg_status bind_team(spgi_binding *binding, const spg_arg *arg)
{
    (void)arg;
    binding->has_team = true;
    spgi_bind_field(binding, (spgi_field){.role = SPGI_TEAM});
    return SPG_OK;
}

static spg_status bind_report(spgi_binding *binding, const spg_arg *arg)
{
    (void)arg;
    binding->has_report = true;
    spgi_bind_field(binding, (spgi_field){.role = SPGI_REPORT});
    return SPG_OK;
}

static const spgi_arg_kind report_kind = {bind_report};
static const spgi_arg_kind buffer_kind = {bind_buffer};
static const spgi_arg_kind vector_kind = {bind_vector};
static const spgi_arg_kind dense_kind = {bind_dense};
static const spgi_arg_kind value_kind = {bind_value};
static const spgi_arg_kind real_kind = {bind_real};
static const spgi_arg_kind integer_kind = {bind_integer};
static const spgi_arg_kind local_kind = {bind_local};
static const spgi_arg_kind team_kind = {bind_team};

spg_arg spg_in_buffer(const spg_buffer *buffer) { return spgi_in_optional(buffer, SPG_AUTO); }

spg_arg spg_inout_buffer(spg_buffer *buffer) { return spgi_inout_optional(buffer, SPG_AUTO); }

spg_arg spgi_in_optional(const spg_buffer *buffer, spg_type type)
{
    return (spg_arg){.tag = &buffer_kind, .object = buffer, .type = (int32_t)type};
}

spg_arg spgi_inout_optional(spg_buffer *buffer, spg_type type)
{
    return (spg_arg){.tag = &buffer_kind, .object = buffer, .type = (int32_t)type, .writable = 1};
}

spg_arg spg_in_vector(const spg_vector *vector)
{
    return (spg_arg){.tag = &vector_kind, .object = vector};
}

spg_arg spg_inout_vector(spg_vector *vector)
{
    return (spg_arg){.tag = &vector_kind, .object = vector, .writable = 1};
}

spg_arg spg_in_dense(const spg_dense *dense)
{
    return (spg_arg){.tag = &dense_kind, .object = dense};
}

spg_arg spg_inout_dense(spg_dense *dense)
{
    return (spg_arg){.tag = &dense_kind, .object = dense, .writable = 1};
}

spg_arg spg_arg_value(spg_scalar value)
{
    if (value.on_device)
        return (spg_arg){.tag = &value_kind, .object = value.buffer, .integer = value.index};
    return (spg_arg){.tag = &value_kind, .type = SPG_C64, .real = value.real, .imag = value.imag};
}

static spg_arg real_arg(spg_type type, double value)
{
    return (spg_arg){.tag = &real_kind, .type = (int32_t)type, .real = value};
}

static spg_arg integer_arg(spg_type type, int64_t value)
{
    return (spg_arg){.tag = &integer_kind, .type = (int32_t)type, .integer = value};
}

spg_arg spg_arg_real(double value) { return real_arg(SPG_AUTO, value); }

spg_arg spg_arg_f32(float value) { return real_arg(SPG_F32, value); }

spg_arg spg_arg_f64(double value) { return real_arg(SPG_F64, value); }

spg_arg spg_arg_index(int64_t value) { return integer_arg(SPG_AUTO, value); }

spg_arg spg_arg_i32(int32_t value) { return integer_arg(SPG_I32, value); }

spg_arg spg_arg_i64(int64_t value) { return integer_arg(SPG_I64, value); }

spg_arg spg_arg_u32(uint32_t value) { return integer_arg(SPG_U32, value); }

spg_arg spg_arg_u64(uint64_t value) { return integer_arg(SPG_U64, (int64_t)value); }

spg_arg spg_arg_team(void) { return (spg_arg){.tag = &team_kind}; }

spg_arg spg_arg_report(void) { return (spg_arg){.tag = &report_kind}; }

spg_arg spg_arg_local(spg_type type, int64_t count)
{
    return (spg_arg){.tag = &local_kind, .type = (int32_t)type, .integer = count};
}

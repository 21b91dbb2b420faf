#include "jit/entry.h"

#include <math.h>
#include <string.h>

/* CUDA declares at most 48 KiB with a size, and the team's scratch memory needs some of that. */
enum { MAX_SMALL_LOCAL_BYTES = 40 * 1024 };

int32_t spgi_large_local_bytes(const spgi_binding *binding)
{
    return binding->local_bytes > MAX_SMALL_LOCAL_BYTES ? (int32_t)binding->local_bytes : 0;
}

void spgi_write_integer(spgi_text *text, int64_t value)
{
    /* The most negative numbers have no literal of their own type. */
    if (value < 0)
        spgi_text_format(text, "(-%" PRId64 " - 1)", -(value + 1));
    else
        spgi_text_format(text, "%" PRId64, value);
}

void spgi_write_real(spgi_text *text, spg_type type, double value)
{
    const double rounded = type == SPG_F32 ? (float)value : value;
    const char *const sign = signbit(rounded) ? "-" : "";
    if (!isfinite(rounded)) {
        spgi_text_format(text, "(%s%s)", sign, isnan(rounded) ? "SPG_NAN" : "SPG_INFINITY");
        return;
    }
    /* An integer mantissa needs no decimal point, so the locale has no say. */
    int exponent;
    const uint64_t mantissa = (uint64_t)ldexp(frexp(fabs(rounded), &exponent), 53);
    spgi_text_format(text, "(%s0x%" PRIx64 "p%d%s)", sign, mantissa, exponent - 53,
                     type == SPG_F32 ? "f" : "");
}

/* A fixed width costs registers and compile time, so only kernels with teams ask for it. */
spgi_sub_groups spgi_sub_groups_of(const spg_context *context, spgi_shape shape)
{
    const bool whole_runs =
        !context->capabilities.fixes_width || shape.group_size % context->info.shuffle_width == 0;
    return shape.team_width > 1 && whole_runs ? context->capabilities.sub_groups
                                              : SPGI_NO_SUB_GROUPS;
}

spg_status spgi_write_prelude(spgi_unit *unit, const spgi_binding *binding, spgi_shape shape,
                              const char *function)
{
    const spg_context *const context = binding->context;
    const struct {
        const char *name;
        int32_t value;
    } settings[] = {
        {"VALUE_BITS", spgi_is_double(binding->value_type) ? 64 : 32},
        {"COMPLEX", spgi_is_complex(binding->value_type)},
        {"INDEX_BITS", binding->index_type == SPG_I64 ? 64 : 32},
        {"GROUP_SIZE", shape.group_size},
        {"TEAM_WIDTH", shape.team_width},
        {"CHECKED", binding->checking == SPGI_CHECKED},
        {"KERNEL_ID_", spgi_kernel_id(function)},
        {"CL_CPU", context->info.kind == SPG_DEVICE_CPU},
        {"CL_F64", context->info.has_f64},
        {"CL_ATOMICS64", context->info.has_atomics64},
        {"CL_PTX", context->capabilities.inline_ptx},
        {"CL_SUB_GROUPS", (int32_t)spgi_sub_groups_of(context, shape)},
        {"CL_SHUFFLE_WIDTH", context->info.shuffle_width},
        {"CL_FIXED_WIDTH", context->capabilities.fixes_width},
        {"CL_LOADS", context->capabilities.loads_atomically},
        {"CL_ADDS_F32", context->capabilities.adds_f32},
        {"CL_ADDS_F64", context->capabilities.adds_f64},
    };
    spgi_text *const text = spgi_scratch_text();
    if (!text)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t i = 0; i < SPGI_COUNT(settings); i++)
        spgi_text_format(text, "#define SPG_%s %d\n", settings[i].name, settings[i].value);
    SPGI_TRY(spgi_text_check(text));
    spgi_unit_add(unit, "<settings>", text->data);
    return spgi_unit_add_embedded(unit, "sparsegpu/device.h");
}

static const char *type_of(const spgi_binding *binding, const spgi_field *field)
{
    if (field->type >= SPGI_FIRST_STRUCT)
        return binding->structs[field->type - SPGI_FIRST_STRUCT].name;
    return spgi_device_type_name((spg_type)field->type);
}

/* Only what is never written is `restrict`: on a writable pointer it would let compilers move
 * accesses across barriers. */
static void write_parameters(spgi_text *text, const spgi_binding *binding)
{
    const char *separator = "";
    for (int32_t i = 0; i < binding->field_count; i++) {
        const spgi_field *const field = &binding->fields[i];
        if (field->role == SPGI_POINTER)
            spgi_text_format(text, "%sSPG_POINTER_PARAMETER(%s%s, %s, spg_p%d)", separator,
                             field->writable ? "" : "const ", type_of(binding, field),
                             field->writable || field->aliased ? "" : "SPG_RESTRICT", i);
        else if (field->role == SPGI_VALUE)
            spgi_text_format(text, "%s%s spg_p%d", separator, type_of(binding, field), i);
        else
            continue;
        separator = ",\n";
    }
    if (binding->has_report)
        spgi_text_format(text, "%sSPG_POINTER_PARAMETER(spg_i64, , spg_record)", separator);
}

static void write_locals(spgi_text *text, const spgi_binding *binding)
{
    int64_t offset = 0;
    for (int32_t i = 0; i < binding->struct_count; i++)
        spgi_text_format(text, "SPG_SAME_SIZE(%s, %" PRId64 ");\n", binding->structs[i].name,
                         binding->structs[i].size);
    if (binding->has_team)
        spgi_text_add(text, "SPG_TEAM_SCRATCH(spg_scratch);\n");
    for (int32_t i = 0; i < binding->field_count; i++) {
        const spgi_field *const field = &binding->fields[i];
        if (field->role != SPGI_LOCAL)
            continue;
        spgi_text_format(text, "SPG_%sLOCAL_ARRAY(%s, spg_p%d, %d, %" PRId64 ");\n",
                         spgi_large_local_bytes(binding) ? "LARGE_" : "", type_of(binding, field),
                         i, field->number, offset);
        offset += spgi_round_up(field->number * spg_type_size((spg_type)field->type), 16);
    }
}

static void write_operand(spgi_text *text, const spgi_binding *binding, int32_t number,
                          int32_t argument)
{
    const spgi_field *const field = &binding->fields[number];
    switch (field->role) {
    case SPGI_POINTER:
        spgi_text_format(text, "SPG_POINTER(%s%s, spg_p%d)", field->writable ? "" : "const ",
                         type_of(binding, field), number);
        break;
    case SPGI_VALUE:
        spgi_text_format(text, "%s(spg_p%d)", field->type < SPGI_FIRST_STRUCT ? "SPG_EXACTLY" : "",
                         number);
        break;
    case SPGI_LITERAL:
        spgi_write_integer(text, field->number);
        break;
    case SPGI_LOCAL:
        spgi_text_format(text, "spg_p%d", number);
        break;
    case SPGI_TEAM:
        spgi_text_add(text, "spg_make_team(spg_scratch)");
        break;
    case SPGI_REPORT:
        spgi_text_format(text, "SPG_REPORT_(%d)", argument);
        break;
    case SPGI_VIEW_BEGIN:
        if (field->number)
            spgi_text_format(text, "%s_watched_(SPG_REPORT_(%d), ", field->name, argument);
        spgi_text_format(text, "%s(", field->name);
        break;
    default:
        spgi_text_add(text, field->number ? "))" : ")");
    }
}

/* One argument to a line, so that an error's line number is the argument's. */
static void write_call(spgi_text *text, const spgi_binding *binding, const char *function)
{
    int32_t depth = 0;
    int32_t argument = 0;
    spgi_text_format(text, "%s(", function);
    for (int32_t i = 0; i < binding->field_count; i++) {
        const spgi_field *const field = &binding->fields[i];
        if (i > 0 && field[-1].role != SPGI_VIEW_BEGIN && field->role != SPGI_VIEW_END)
            spgi_text_add(text, depth > 0 ? ", " : ",\n");
        argument += depth == 0;
        write_operand(text, binding, i, argument);
        depth += (field->role == SPGI_VIEW_BEGIN) - (field->role == SPGI_VIEW_END);
    }
    spgi_text_add(text, "); }\n");
}

spg_status spgi_write_entry(spgi_unit *unit, const spgi_binding *binding, const char *function)
{
    spgi_text *const head = spgi_scratch_text();
    spgi_text *const call = spgi_scratch_text();
    if (!head || !call)
        return SPG_ERROR_OUT_OF_MEMORY;
    spgi_text_format(head, "SPG_ENTRY " SPGI_ENTRY_PREFIX "%s(", function);
    write_parameters(head, binding);
    spgi_text_add(head, ")\n{\n");
    write_locals(head, binding);
    write_call(call, binding, function);
    SPGI_TRY(spgi_text_check(head));
    SPGI_TRY(spgi_text_check(call));
    SPGI_TRY(spgi_unit_add_embedded(unit, "entry.h"));
    spgi_unit_add(unit, "<entry>", head->data);
    spgi_unit_add(unit, "<argument>", call->data);
    return spgi_unit_check(unit);
}

#include "core/types.h"

#include "core/context.h"

typedef struct type_facts {
    const char *name;
    const char *device_name;
    int64_t size;
} type_facts;

static const type_facts *facts_of(spg_type type)
{
    static const type_facts facts[] = {
        [SPG_AUTO] = {"no type", "void", 0}, [SPG_F32] = {"f32", "float", 4},
        [SPG_F64] = {"f64", "double", 8},    [SPG_C32] = {"c32", "spg_c32", 8},
        [SPG_C64] = {"c64", "spg_c64", 16},  [SPG_I32] = {"i32", "spg_i32", 4},
        [SPG_I64] = {"i64", "spg_i64", 8},   [SPG_U32] = {"u32", "spg_u32", 4},
        [SPG_U64] = {"u64", "spg_u64", 8},   [SPG_I16] = {"i16", "spg_i16", 2},
        [SPG_U16] = {"u16", "spg_u16", 2},   [SPG_I8] = {"i8", "spg_i8", 1},
        [SPG_U8] = {"u8", "spg_u8", 1},
    };
    return &facts[(uint32_t)type < (uint32_t)SPGI_COUNT(facts) ? type : SPG_AUTO];
}

int64_t spg_type_size(spg_type type) { return facts_of(type)->size; }

const char *spg_type_name(spg_type type) { return facts_of(type)->name; }

const char *spgi_device_type_name(spg_type type) { return facts_of(type)->device_name; }

spg_status spgi_check_type(spg_type type)
{
    return spg_type_size(type) ? SPG_OK : SPGI_INVALID("%d is not an element type", (int)type);
}

spg_status spgi_check_index_type(spg_type type)
{
    if (type != SPG_I32 && type != SPG_I64)
        return SPGI_INVALID("an index type is i32 or i64, not %s", spg_type_name(type));
    return SPG_OK;
}

spg_status spgi_check_value_type(const spg_context *context, spg_type type)
{
    if (type < SPG_F32 || type > SPG_C64)
        return SPGI_INVALID("a value type is f32, f64, c32 or c64, not %s", spg_type_name(type));
    if (spgi_is_double(type) && !context->info.has_f64)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "%s has no double precision, which %s needs",
                         context->info.name, spg_type_name(type));
    return SPG_OK;
}

spg_status spgi_check_op(spg_op op)
{
    return (uint32_t)op <= SPG_OP_ADJOINT ? SPG_OK : SPGI_INVALID("%d is not an spg_op", (int)op);
}

spg_status spgi_check_real_type(const spg_context *context, spg_type type)
{
    SPGI_TRY(spgi_check_value_type(context, type));
    if (spgi_is_complex(type))
        return SPGI_INVALID("samples and models are f32 or f64, not %s", spg_type_name(type));
    return SPG_OK;
}

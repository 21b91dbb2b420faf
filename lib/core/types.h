/* Element types, and host arrays whose type is known only at run time. */
#ifndef SPGI_TYPES_H
#define SPGI_TYPES_H

#include "core/status.h"

#include <string.h>

/* The dialect's integers, for the headers that host and kernels share: kernels/.../NAME_shared.h.
 */
typedef int32_t spg_i32;
typedef int64_t spg_i64;

typedef struct spgi_complex {
    double real;
    double imag;
} spgi_complex;

static inline int64_t spgi_min(int64_t a, int64_t b) { return a < b ? a : b; }

static inline int64_t spgi_max(int64_t a, int64_t b) { return a > b ? a : b; }

static inline int64_t spgi_ceil_div(int64_t a, int64_t b) { return a / b + (a % b > 0); }

static inline int64_t spgi_round_up(int64_t a, int64_t b) { return spgi_ceil_div(a, b) * b; }

static inline bool spgi_is_power_of_two(int64_t a) { return a > 0 && (a & (a - 1)) == 0; }

/* The largest that does not exceed a positive `a`. */
static inline int64_t spgi_power_of_two_within(int64_t a)
{
    int64_t power = 1;
    while (power <= a / 2)
        power *= 2;
    return power;
}

/* The bits that hold every number below `limit`. */
static inline int32_t spgi_bits_below(int64_t limit)
{
    return limit <= 1 ? 0 : 64 - __builtin_clzll((uint64_t)limit - 1);
}

static inline bool spgi_is_complex(spg_type type) { return type == SPG_C32 || type == SPG_C64; }

static inline bool spgi_is_double(spg_type type) { return type == SPG_F64 || type == SPG_C64; }

static inline spg_type spgi_real_type(spg_type type)
{
    return spgi_is_double(type) ? SPG_F64 : SPG_F32;
}

static inline int64_t spgi_index_limit(spg_type type)
{
    return type == SPG_I32 ? INT32_MAX : INT64_MAX;
}

static inline int64_t spgi_get_index(const void *array, spg_type type, int64_t i)
{
    return type == SPG_I32 ? ((const int32_t *)array)[i] : ((const int64_t *)array)[i];
}

static inline void spgi_set_index(void *array, spg_type type, int64_t i, int64_t value)
{
    if (type == SPG_I32)
        ((int32_t *)array)[i] = (int32_t)value;
    else
        ((int64_t *)array)[i] = value;
}

static inline spgi_complex spgi_get_value(const void *array, spg_type type, int64_t i)
{
    const float *const floats = array;
    const double *const doubles = array;
    switch (type) {
    case SPG_F32:
        return (spgi_complex){floats[i], 0};
    case SPG_F64:
        return (spgi_complex){doubles[i], 0};
    case SPG_C32:
        return (spgi_complex){floats[2 * i], floats[2 * i + 1]};
    default:
        return (spgi_complex){doubles[2 * i], doubles[2 * i + 1]};
    }
}

static inline void spgi_set_value(void *array, spg_type type, int64_t i, spgi_complex value)
{
    float *const floats = array;
    double *const doubles = array;
    switch (type) {
    case SPG_F32:
        floats[i] = (float)value.real;
        break;
    case SPG_F64:
        doubles[i] = value.real;
        break;
    case SPG_C32:
        floats[2 * i] = (float)value.real;
        floats[2 * i + 1] = (float)value.imag;
        break;
    default:
        doubles[2 * i] = value.real;
        doubles[2 * i + 1] = value.imag;
    }
}

static inline void spgi_copy_value(const void *from, int64_t i, void *to, int64_t j, spg_type type)
{
    if (type == SPG_F32)
        memcpy((char *)to + 4 * j, (const char *)from + 4 * i, 4);
    else if (type == SPG_C64)
        memcpy((char *)to + 16 * j, (const char *)from + 16 * i, 16);
    else
        memcpy((char *)to + 8 * j, (const char *)from + 8 * i, 8);
}

static inline void spgi_add_value(void *array, spg_type type, int64_t i, spgi_complex value)
{
    const spgi_complex old = spgi_get_value(array, type, i);
    spgi_set_value(array, type, i, (spgi_complex){old.real + value.real, old.imag + value.imag});
}

/* The type's name in device source. */
const char *spgi_device_type_name(spg_type type);

spg_status spgi_check_type(spg_type type);
spg_status spgi_check_index_type(spg_type type);
spg_status spgi_check_op(spg_op op);

/* Also refuses double precision on a device that lacks it. */
spg_status spgi_check_value_type(const spg_context *context, spg_type type);

/* Refuses any but f32 and f64, and a type that the device lacks. */
spg_status spgi_check_real_type(const spg_context *context, spg_type type);

#endif

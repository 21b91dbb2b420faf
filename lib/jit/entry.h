/* Writing the source around a kernel function: the settings before it and the entry point after. */
#ifndef SPGI_ENTRY_H
#define SPGI_ENTRY_H

#include "jit/binding.h"
#include "jit/unit.h"

#define SPGI_ENTRY_PREFIX "spg_kernel_"

typedef struct spgi_shape {
    int32_t group_size;
    int32_t team_width;
} spgi_shape;

/* The types, the shape, what the device can do, and the device header. */
spg_status spgi_write_prelude(spgi_unit *unit, const spgi_binding *binding, spgi_shape shape,
                              const char *function);
spg_status spgi_write_entry(spgi_unit *unit, const spgi_binding *binding, const char *function);

/* The local memory to ask for at launch: arrays too large for CUDA to declare with a size. */
int32_t spgi_large_local_bytes(const spgi_binding *binding);

/* #define lines. A real is rounded once, to `type`, and written in hexadecimal. */
void spgi_write_integer(spgi_text *text, int64_t value);
void spgi_write_real(spgi_text *text, spg_type type, double value);

spgi_sub_groups spgi_sub_groups_of(const spg_context *context, spgi_shape shape);

#endif

/* What the arguments of one launch come to: fields, from which the entry point is written and by
 * which its variant is found, and the parameters to pass it.
 *
 * A new kind of argument needs a function that binds it, and for a view a constructor in a device
 * header. Nothing here changes. */
#ifndef SPGI_BINDING_H
#define SPGI_BINDING_H

#include "core/dense.h"

typedef enum spgi_role {
    SPGI_POINTER,    /* a parameter */
    SPGI_VALUE,      /* a parameter */
    SPGI_LITERAL,    /* `number`, written into the source */
    SPGI_LOCAL,      /* an array of `number` elements that the entry declares */
    SPGI_TEAM,       /* the team and its scratch memory */
    SPGI_VIEW_BEGIN, /* the fields up to the matching end are passed to the constructor `name` */
    SPGI_VIEW_END
} spgi_role;

/* Has no padding: fields are hashed and compared as bytes. */
typedef struct spgi_field {
    uint8_t role;
    uint8_t type;
    uint8_t writable;
    uint8_t aliased; /* read-only, but a writable argument overlaps it */
    int32_t number;
    const char *name; /* a string literal */
} spgi_field;

enum { SPGI_MAX_FIELDS = 2 * SPGI_MAX_PARAMETERS };

typedef struct spgi_bound_buffer {
    spg_buffer buffer;
    int32_t field;
} spgi_bound_buffer;

typedef struct spgi_binding {
    spg_context *context;
    spg_type value_type;
    spg_type index_type;
    int32_t field_count;
    int32_t parameter_count;
    int32_t buffer_count;
    int64_t local_bytes;
    bool has_team;
    bool overflowed;
    spgi_field fields[SPGI_MAX_FIELDS];
    spgi_parameter parameters[SPGI_MAX_PARAMETERS];
    int64_t values[SPGI_MAX_PARAMETERS];
    spgi_bound_buffer buffers[SPGI_MAX_PARAMETERS];
} spgi_binding;

/* What the tag of an spg_arg points to. */
typedef struct spgi_arg_kind {
    spg_status (*bind)(spgi_binding *binding, const spg_arg *arg);
} spgi_arg_kind;

/* Binds every argument; a failure names the function and the argument. */
spg_status spgi_bind_all(spgi_binding *binding, spg_context *context, spg_type value_type,
                         spg_type index_type, const char *function, const spg_arg *args,
                         int32_t count);

/* Counts a write to each writable buffer, once the launch is sure to go ahead. */
void spgi_binding_commit(const spgi_binding *binding);

/* For the functions that bind. Running out of room is reported by spgi_bind_all. */
void spgi_bind_field(spgi_binding *binding, spgi_field field);
void spgi_bind_view_begin(spgi_binding *binding, const char *constructor);
void spgi_bind_view_end(spgi_binding *binding);
void spgi_bind_literal(spgi_binding *binding, int32_t value);
void spgi_bind_integer(spgi_binding *binding, spg_type type, int64_t value);
void spgi_bind_real(spgi_binding *binding, spg_type type, double value);
void spgi_bind_null(spgi_binding *binding, spg_type type, bool writable);
spg_status spgi_bind_buffer(spgi_binding *binding, const spg_buffer *buffer, bool writable);

/* Fails if the value does not fit the program's index type. */
spg_status spgi_bind_index(spgi_binding *binding, int64_t value);

#endif

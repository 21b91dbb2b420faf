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
    SPGI_VIEW_END,
    SPGI_REPORT /* where the kernel reports errors */
} spgi_role;

/* Has no padding: fields are hashed and compared as bytes. */
typedef struct spgi_field {
    uint8_t role;
    uint8_t type; /* an spg_type, or SPGI_FIRST_STRUCT and up for the binding's structs */
    uint8_t writable;
    uint8_t aliased;  /* read-only, but a writable argument overlaps it */
    int32_t number;   /* at either end of a view, 1 if it is given the report */
    const char *name; /* a string literal */
} spgi_field;

enum { SPGI_MAX_FIELDS = 2 * SPGI_MAX_PARAMETERS };

enum { SPGI_FIRST_STRUCT = 128, SPGI_MAX_STRUCTS = 8 };

/* A type of the user's. Compared as bytes, so the name is padded with zeros. */
typedef struct spgi_struct_type {
    char name[72];
    int64_t size;
} spgi_struct_type;

/* Which views can report. The library's own kernels have no need. */
typedef enum spgi_checking {
    SPGI_TRUSTED,
    SPGI_REPORTING, /* those through which entries are written by their coordinates */
    SPGI_CHECKED    /* all, and their accessors check every index */
} spgi_checking;

/* What the source that arguments are bound for was written for. */
typedef struct spgi_target {
    spg_context *context;
    spg_type value_type;
    spg_type index_type;
    spgi_checking checking;
} spgi_target;

typedef struct spgi_bound_buffer {
    spg_buffer buffer;
    int32_t field;
} spgi_bound_buffer;

typedef struct spgi_binding {
    spg_context *context;
    spg_type value_type;
    spg_type index_type;
    spgi_checking checking;
    int32_t field_count;
    int32_t parameter_count;
    int32_t buffer_count;
    int32_t struct_count;
    int64_t struct_bytes; /* passed by value */
    int64_t most_entries; /* of any sparse view */
    int64_t local_bytes;
    bool has_team;
    bool has_report; /* it is the last parameter, and has no field of its own */
    bool overflowed;
    spgi_field fields[SPGI_MAX_FIELDS];
    spgi_parameter parameters[SPGI_MAX_PARAMETERS];
    int64_t values[SPGI_MAX_PARAMETERS];
    spgi_bound_buffer buffers[SPGI_MAX_PARAMETERS];
    spgi_struct_type structs[SPGI_MAX_STRUCTS];
} spgi_binding;

/* What the tag of an spg_arg points to. */
typedef struct spgi_arg_kind {
    spg_status (*bind)(spgi_binding *binding, const spg_arg *arg);
} spgi_arg_kind;

/* Binds every argument; a failure names the function and the argument. */
spg_status spgi_bind_all(spgi_binding *binding, spgi_target target, const char *function,
                         const spg_arg *args, int32_t count);

/* Counts a write to each writable buffer, once the launch is sure to go ahead. */
void spgi_binding_commit(const spgi_binding *binding);

/* For the functions that bind. Running out of room is reported by spgi_bind_all. */
void spgi_bind_field(spgi_binding *binding, spgi_field field);
void spgi_bind_view_begin(spgi_binding *binding, const char *constructor);
void spgi_bind_view_end(spgi_binding *binding);
void spgi_bind_parameter(spgi_binding *binding, spgi_field field, spgi_parameter parameter);

/* Gives the view just ended the report, if the binding's checking is at least `needed`. */
void spgi_bind_watch(spgi_binding *binding, spgi_checking needed);
void spgi_bind_literal(spgi_binding *binding, int32_t value);
void spgi_bind_integer(spgi_binding *binding, spg_type type, int64_t value);
void spgi_bind_real(spgi_binding *binding, spg_type type, double value);
void spgi_bind_null(spgi_binding *binding, spg_type type, bool writable);
spg_status spgi_bind_buffer(spgi_binding *binding, const spg_buffer *buffer, bool writable);

/* Fails, naming `what`, unless the types are the program's. */
spg_status spgi_bind_check_types(const spgi_binding *binding, const char *what, spg_type value_type,
                                 spg_type index_type);

/* Fails if the value does not fit the program's index type. */
spg_status spgi_bind_index(spgi_binding *binding, int64_t value);

#endif

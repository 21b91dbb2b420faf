/* A user's program, for the files that launch it, tune it and generate parts of it. */
#ifndef SPGI_PROGRAM_H
#define SPGI_PROGRAM_H

#include "jit/launch.h"
#include "jit/variants.h"

/* A file, or a constant and its text. */
typedef struct spgi_named_text {
    struct spgi_named_text *next;
    const char *text; /* follows the name */
    char name[];
} spgi_named_text;

/* All lists but the sources are sorted by name, so that equal sets give equal source. */
struct spg_program {
    spgi_object object;
    spg_type value_type;
    spg_type index_type;
    bool checked;
    spgi_named_text *sources;
    spgi_named_text *includes;
    spgi_named_text *dispatchers; /* compiled after the sources, so they see every stage */
    spgi_named_text *constants;
    spgi_digest digest; /* of the lists */
    bool digest_is_current;
    spgi_variant_table variants;
};

/* Adds both texts or neither, in place of any under that header's name. */
spg_status spgi_program_put_dispatcher(spg_program *program, const char *header,
                                       const char *declaration, const char *definition);
spg_status spgi_program_define(spg_program *program, const char *name, const char *text);

/* Between these two, constants change in a copy. The second follows even if the first failed. */
spg_status spgi_program_set_aside(spg_program *program, spgi_named_text **constants);
void spgi_program_settle(spg_program *program, spgi_named_text *set_aside, bool keep_changes);

spgi_source spgi_program_source(spg_program *program);

/* program_launch.c: a function with its arguments, and then with its shape and variant. */
typedef struct spgi_call {
    spg_program *program;
    const char *function;
    spgi_shape shape;
    spgi_variant *variant;
    spgi_binding binding;
} spgi_call;

spg_status spgi_call_bind(spgi_call *call, spg_program *program, const char *function,
                          const spg_arg *args, int32_t arg_count);
spg_status spgi_call_compile(spgi_call *call, spgi_count_unit unit, spgi_shape shape);
spg_status spgi_call_run(const spgi_call *call, int64_t count);

#endif

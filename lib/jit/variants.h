/* Finding or building the variant of a kernel that a launch needs, and running it. */
#ifndef SPGI_VARIANTS_H
#define SPGI_VARIANTS_H

#include "jit/entry.h"
#include "jit/sha256.h"

enum { SPGI_MAX_FUNCTION_NAME = 200, SPGI_MAX_IDENTITY = 640, SPGI_VARIANT_BUCKETS = 256 };

typedef struct spgi_variant {
    struct spgi_variant *next;
    spgi_module *module;      /* NULL until a build has succeeded */
    struct spgi_build *build; /* under way on another thread */
    spgi_module_limits limits;
    spgi_digest disk_key;
    bool unsaved;  /* compiled here, and not yet on disk */
    bool may_wait; /* in a backlog */
    uint64_t hash;
    size_t key_words;
    uint64_t key[];
} spgi_variant;

typedef struct spgi_variant_table {
    spgi_variant *buckets[SPGI_VARIANT_BUCKETS];
} spgi_variant_table;

/* The source of a program, which is asked for only when a variant must be built. */
typedef struct spgi_source {
    spgi_variant_table *variants;
    const void *identity; /* differs whenever what `write` adds does */
    size_t identity_size; /* at most SPGI_MAX_IDENTITY */
    spg_status (*write)(const void *owner, spgi_unit *unit);
    const void *owner;
    bool is_fixed; /* no text of the user's is in it */
} spgi_source;

/* Fills in what is 0, and checks the rest. */
spg_status spgi_shape_complete(const spgi_binding *binding, spgi_shape *shape);

spg_status spgi_variant_get(const spgi_source *source, const char *function,
                            const spgi_binding *binding, spgi_shape shape, spgi_variant **variant);

/* The same, but if the device cannot run the kernel in such groups and their size is free, it
 * changes the shape and builds again. */
spg_status spgi_variant_fit(const spgi_source *source, const char *function,
                            const spgi_binding *binding, bool may_shrink, spgi_shape *shape,
                            spgi_variant **variant);
spg_status spgi_variant_run(spgi_variant *variant, const spgi_binding *binding, spgi_shape shape,
                            int64_t groups);

/* Waits for queued work, and unloads everything. */
void spgi_variant_table_clear(spg_context *context, spgi_variant_table *table);

#endif

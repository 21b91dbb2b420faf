/* Reference-counted objects, and the scopes that own new ones.
 *
 * Every public call runs in a scope, which holds the context's lock. A new object belongs to the
 * innermost scope and is dropped when that ends, so temporaries need no clean-up on any path.
 *
 * That is the one way to own an object. A function that makes one gives it to the scope, and sets
 * its result only if it succeeds. Whoever stores the pointer for longer, be it another object or
 * the user, takes a reference with spgi_keep and gives it up with spgi_drop. */
#ifndef SPGI_OBJECT_H
#define SPGI_OBJECT_H

#include "core/text.h"

#include <stdatomic.h>

/* The first member of every handle. */
typedef struct spgi_object {
    spgi_kind kind;
    atomic_int_least32_t references;
    spg_context *context;        /* held by the object; NULL for host-only objects */
    void (*dispose)(void *self); /* drops what the object holds; may be NULL */
    struct spgi_object *next_in_scope;
} spgi_object;

typedef struct spgi_scope {
    struct spgi_scope *outer;
    spg_context *context;
    spgi_object *objects;
    struct spgi_backlog *paused; /* while the scope is suspended */
    bool holds_lock;
} spgi_scope;

/* Yields the status of `call`, run in a new scope on `context` (NULL for host-only work). Scopes
 * nest, which is also how a long operation frees its temporaries early. */
#define SPGI_SCOPED(context, call) \
    spgi_leave(spgi_enter(&(spgi_scope){0}, context) ? (call) : spgi_fail_lost())

/* False if the device is lost, as it is after a fork; the scope is open either way. */
bool spgi_enter(spgi_scope *scope, spg_context *context);
spg_status spgi_leave(spg_status status);
spg_status spgi_fail_lost(void);

/* Bracket a user's callback or an analysis: in between, the thread holds no lock and no scope. */
spgi_scope *spgi_suspend(void);
void spgi_resume(spgi_scope *scope);

/* A zeroed object owned by the scope; NULL, with the message set, if memory ran out. */
void *spgi_object_new(spg_context *context, size_t size, spgi_kind kind,
                      void (*dispose)(void *self));
#define SPGI_NEW(type, context, dispose) \
    spgi_object_new(context, sizeof(type), SPGI_KIND_OF((type *)NULL), dispose)

/* Zeroed host memory owned by the scope; NULL, with the message set, if memory ran out. */
void *spgi_scratch(int64_t count, size_t size);

/* An empty text that the scope frees; NULL, with the message set, if memory ran out. */
spgi_text *spgi_scratch_text(void);

/* Add and remove a reference, inside a scope. Both take NULL. */
void *spgi_keep(const void *object);
void spgi_drop(const void *object);

/* The same for scratch memory. */
void *spgi_keep_scratch(void *scratch);
void spgi_drop_scratch(const void *scratch);

/* Gives the scope a new handle that a public function has made, and returns it. */
void *spgi_adopt(void *object);

/* Ends a scope's hold on an object ahead of time. */
void spgi_discard(const void *object);
void spgi_discard_scratch(const void *scratch);

/* The bodies of the public _retain and _destroy functions. */
#define spgi_retain(handle) spgi_retain_kind(handle, SPGI_KIND_OF(handle))
#define spgi_destroy(handle) spgi_destroy_kind(handle, SPGI_KIND_OF(handle))
spg_status spgi_retain_kind(void *object, spgi_kind kind);
spg_status spgi_destroy_kind(void *object, spgi_kind kind);

/* Fails unless the handle is there, is of the kind that its type says, and belongs to `context`. */
#define spgi_check_member(context, handle, name) \
    spgi_check_member_kind(context, handle, SPGI_KIND_OF(handle), name)
spg_status spgi_check_member_kind(const spg_context *context, const void *object, spgi_kind kind,
                                  const char *name);

#endif

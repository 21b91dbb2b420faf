#include "core/object.h"

#include "core/backlog.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

static _Thread_local spgi_scope *innermost;

static bool is_locked_by(const spgi_scope *scope, const spg_context *context)
{
    for (; scope; scope = scope->outer)
        if (scope->context == context)
            return true;
    return false;
}

static void lock(spg_context *context)
{
    spgi_mutex_lock(&context->lock);
    context->backend->activate(context->device);
}

static void unlock(spg_context *context)
{
    context->backend->deactivate(context->device);
    spgi_mutex_unlock(&context->lock);
}

bool spgi_enter(spgi_scope *scope, spg_context *context)
{
    *scope = (spgi_scope){.outer = innermost, .context = context};
    const bool forked = context && spgi_was_forked();
    scope->holds_lock = context && !forked && !is_locked_by(innermost, context);
    if (scope->holds_lock) {
        spg_context_retain(context);
        lock(context);
    }
    innermost = scope;
    return !context || !(forked || context->lost);
}

spg_status spgi_fail_lost(void)
{
    SPGI_TRY(spgi_check_process());
    return SPGI_FAIL(SPG_ERROR_DEVICE_LOST, "%s", innermost->context->message);
}

static void note_failure(spg_context *context, spg_status status)
{
    if (status == SPG_OK || context->lost)
        return;
    snprintf(context->message, sizeof context->message, "%s", spg_last_error());
    context->lost = status == SPG_ERROR_DEVICE_LOST;
}

static void run_releases(spgi_release *release)
{
    while (release) {
        spgi_release *const next = release->next;
        release->callback(release->user);
        free(release);
        release = next;
    }
}

spg_status spgi_leave(spg_status status)
{
    spgi_scope *const scope = innermost;
    spg_context *const context = scope->context;
    if (scope->holds_lock)
        note_failure(context, status);
    while (scope->objects) {
        spgi_object *const object = scope->objects;
        scope->objects = object->next_in_scope;
        spgi_drop(object);
    }
    innermost = scope->outer;
    if (scope->holds_lock) {
        spgi_release *const due = context->due_releases;
        context->due_releases = NULL;
        unlock(context);
        run_releases(due);
        spg_context_destroy(context);
    }
    return status;
}

spgi_scope *spgi_suspend(void)
{
    spgi_scope *const suspended = innermost;
    if (suspended)
        suspended->paused = spgi_backlog_pause();
    for (const spgi_scope *scope = suspended; scope; scope = scope->outer)
        if (scope->holds_lock)
            unlock(scope->context);
    innermost = NULL;
    return suspended;
}

void spgi_resume(spgi_scope *scope)
{
    innermost = scope;
    for (; scope; scope = scope->outer)
        if (scope->holds_lock)
            lock(scope->context);
    if (innermost)
        spgi_backlog_resume(innermost->paused);
}

void *spgi_adopt(void *object)
{
    ((spgi_object *)object)->next_in_scope = innermost->objects;
    innermost->objects = object;
    return object;
}

void *spgi_object_new(spg_context *context, size_t size, spgi_kind kind,
                      void (*dispose)(void *self))
{
    spgi_object *const object = calloc(1, size);
    if (!object) {
        spgi_set_message("out of host memory: %zu bytes were needed", size);
        return NULL;
    }
    atomic_init(&object->references, 1);
    if (context)
        spg_context_retain(context);
    object->kind = kind;
    object->context = context;
    object->dispose = dispose;
    return spgi_adopt(object);
}

typedef struct scratch_memory {
    spgi_object object;
    alignas(max_align_t) uint8_t bytes[];
} scratch_memory;

void *spgi_scratch(int64_t count, size_t size)
{
    if (count < 0 || count > (int64_t)(PTRDIFF_MAX / 2 / size)) {
        spgi_set_message("out of host memory: %" PRId64 " elements were needed", count);
        return NULL;
    }
    scratch_memory *const memory =
        spgi_object_new(NULL, sizeof *memory + (size_t)count * size, SPGI_NO_KIND, NULL);
    if (!memory)
        return NULL;
    spgi_prefer_large_pages(memory->bytes, (size_t)count * size);
    return memory->bytes;
}

typedef struct scratch_text {
    spgi_object object;
    spgi_text text;
} scratch_text;

static void dispose_text(void *self) { spgi_text_free(&((scratch_text *)self)->text); }

spgi_text *spgi_scratch_text(void)
{
    scratch_text *const holder = SPGI_NEW(scratch_text, NULL, dispose_text);
    return holder ? &holder->text : NULL;
}

/* A reference count is no part of an object's value, so a const handle may change it. */
static spgi_object *header_of(const void *object) { return (spgi_object *)object; }

void *spgi_keep(const void *object)
{
    if (object)
        atomic_fetch_add(&header_of(object)->references, 1);
    return header_of(object);
}

void spgi_drop(const void *object)
{
    spgi_object *const header = header_of(object);
    if (!header || atomic_fetch_sub(&header->references, 1) > 1)
        return;
    if (header->dispose)
        header->dispose(header);
    spg_context_destroy(header->context);
    free(header);
}

static bool unlink_from(spgi_scope *scope, const void *object)
{
    for (spgi_object **link = &scope->objects; *link; link = &(*link)->next_in_scope)
        if (*link == object) {
            *link = (*link)->next_in_scope;
            return true;
        }
    return false;
}

void spgi_discard(const void *object)
{
    for (spgi_scope *scope = innermost; scope; scope = scope->outer)
        if (unlink_from(scope, object)) {
            spgi_drop(object);
            return;
        }
}

static const void *holder_of(const void *scratch)
{
    return scratch ? (const uint8_t *)scratch - offsetof(scratch_memory, bytes) : NULL;
}

void spgi_discard_scratch(const void *scratch) { spgi_discard(holder_of(scratch)); }

void *spgi_keep_scratch(void *scratch)
{
    spgi_keep(holder_of(scratch));
    return scratch;
}

void spgi_drop_scratch(const void *scratch) { spgi_drop(holder_of(scratch)); }

spg_status spgi_retain_kind(void *object, spgi_kind kind)
{
    if (!object)
        return SPGI_INVALID("the handle to retain is NULL");
    SPGI_TRY(spgi_check_kind(object, kind, "the handle to retain"));
    spgi_keep(object);
    return SPG_OK;
}

spg_status spgi_destroy_kind(void *object, spgi_kind kind)
{
    if (!object)
        return SPG_OK;
    SPGI_TRY(spgi_check_kind(object, kind, "the handle to destroy"));
    /* The child of a fork must leave the device's memory to its parent. */
    if (header_of(object)->context && spgi_was_forked())
        return SPG_OK;
    spgi_scope scope;
    spgi_enter(&scope, header_of(object)->context);
    spgi_drop(object);
    return spgi_leave(SPG_OK);
}

spg_status spgi_check_member_kind(const spg_context *context, const void *object, spgi_kind kind,
                                  const char *name)
{
    if (!object)
        return SPGI_INVALID("%s is NULL", name);
    SPGI_TRY(spgi_check_kind(object, kind, name));
    if (header_of(object)->context != context)
        return SPGI_INVALID("%s belongs to another context", name);
    return SPG_OK;
}

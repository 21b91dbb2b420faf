/* Queue work that is held back on the host while kernels compile.
 *
 * Within SPGI_DEFERRED, one of the library's kernels that must be compiled goes to another thread.
 * Its launch, and the work after it, wait in the backlog while the host runs on and meets more such
 * kernels. Whatever needs the real queue, such as a read, first queues the backlog in order.
 *
 * If held work fails, the rest is dropped, and all further work and the outermost SPGI_DEFERRED
 * fail as it did. So hand out what the call made only after that. An object that outlives a failure
 * may note inside only what a read has confirmed. */
#ifndef SPGI_BACKLOG_H
#define SPGI_BACKLOG_H

#include "core/context.h"

/* The first member of a block from malloc, which the backlog frees. */
typedef struct spgi_held {
    struct spgi_held *next;
    spg_status (*queue)(spg_context *context, const struct spgi_held *self);
} spgi_held;

typedef struct spgi_backlog {
    spg_context *context;
    int32_t depth; /* of the SPGI_DEFERRED within the one that owns this */
    const spgi_backend *real;
    spgi_backend front; /* stands in for the context's table */
    spgi_held *first, *last;
    bool rehearsing;
    struct spgi_build *builds; /* the compiles that were started, which jit/ keeps here */
    int32_t compiling;         /* how many of them are still at work */
    void (*end_builds)(struct spgi_backlog *backlog);
    spg_status failure;
    char message[1024];
} spgi_backlog;

/* Yields the status of `call`, which runs in the current scope, or that of work which it held. */
#define SPGI_DEFERRED(context, call) \
    spgi_backlog_close((spgi_backlog_open(&(spgi_backlog){0}, context), (call)))

/* Starts the compiles that `call` will need, if this bracket has had others and there are cores to
 * spare. It runs in a scope of its own, up to its first read, and nothing reaches the queue: a
 * launch, even with a count of 0, only starts its compile. It must leave the host's state alone. */
#define SPGI_PREPARE(context, call) SPGI_REHEARSE(context, false, call)

/* The same as a bracket's first step, for a cheap call that is sure to follow. */
#define SPGI_PREPARE_ANYWAY(context, call) SPGI_REHEARSE(context, true, call)

#define SPGI_REHEARSE(context, anyway, call) \
    (spgi_rehearsal_begin(context, anyway) \
         ? spgi_rehearsal_end(context, SPGI_SCOPED(context, call)) \
         : (void)0)

void spgi_backlog_open(spgi_backlog *backlog, spg_context *context);
spg_status spgi_backlog_close(spg_status status);
bool spgi_rehearsal_begin(spg_context *context, bool anyway);
void spgi_rehearsal_end(spg_context *context, spg_status ignored);

/* Bracket a time without the context's lock, for which the backlog is emptied and set aside. */
spgi_backlog *spgi_backlog_pause(void);
void spgi_backlog_resume(spgi_backlog *backlog);

/* False if work may go straight to the queue. Takes NULL. */
static inline bool spgi_backlog_is_holding(const spgi_backlog *backlog)
{
    return backlog && (backlog->first || backlog->rehearsing || backlog->failure != SPG_OK);
}

static inline bool spgi_is_rehearsing(const spg_context *context)
{
    return context->backlog && context->backlog->rehearsing;
}

/* The same for whatever this thread is doing, which needs no lock. */
bool spgi_thread_is_rehearsing(void);

/* Takes over `work`, which is NULL if there was no memory for it. */
spg_status spgi_backlog_hold(spgi_backlog *backlog, spgi_held *work);

/* Comes before work that cannot be held. It fails in a rehearsal. */
spg_status spgi_backlog_catch_up(spgi_backlog *backlog);

#endif

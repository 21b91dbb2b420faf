/* A context: an open device, its lock, its memory pool and its compiled kernels. */
#ifndef SPGI_CONTEXT_H
#define SPGI_CONTEXT_H

#include "core/backend.h"
#include "core/object.h"
#include "core/pool.h"
#include "core/report.h"
#include "os/os.h"

/* A user's release callback, waiting for the lock to be let go. */
typedef struct spgi_release {
    spg_release_callback callback;
    void *user;
    struct spgi_release *next;
} spgi_release;

struct spg_context {
    spgi_kind kind;
    atomic_int_least32_t references;
    const spgi_backend *backend; /* a backlog changes it, under the lock */
    spgi_device *device;
    spg_device_info info;
    spgi_capabilities capabilities;
    int32_t team_width; /* 1 asks for the kernel shapes made for CPUs */
    int32_t group_size;
    int32_t compile_threads; /* 1 compiles on the caller's */

    spgi_mutex lock; /* guards all that follows, and every object of the context */
    bool lost;
    spgi_pool pool;
    spgi_report report;
    spg_context_info counters;
    spgi_release *due_releases;
    struct spgi_backlog *backlog; /* within SPGI_DEFERRED */
    int64_t stores_before_trim;   /* of the disk cache */
    void *kernels;                /* the library's own, which jit/ keeps here */
    void (*free_kernels)(spg_context *context, void *kernels);
    char message[SPGI_MESSAGE_SIZE];
};

/* Opens device `ordinal` of the backend, or the device of the caller's `queue` if given. */
spg_status spgi_context_open(const spgi_backend *backend, int32_t ordinal, void *queue,
                             const spg_context_options *options, spg_context **context);

/* jit/proof.c: gives up the shuffles and native atomics that a new context's device only claims. */
spg_status spgi_prove_paths(spg_context *context);

/* The backend and ordinal that a user's device string selects. */
spg_status spgi_device_select(const char *device, const spgi_backend **backend, int32_t *ordinal);

/* Comes before starting a driver, or taking a context's lock outside a scope. Fails in the child of
 * a fork, which has none of the driver's threads, and perhaps a lock that nobody will release. */
spg_status spgi_check_process(void);

/* NULL if the build lacks it. */
const spgi_backend *spgi_backend_of(spg_backend id);

/* Waits for the queue on a path that cannot report failure; the next call will. */
void spgi_context_drain(spg_context *context);

/* Allocated ahead, so that scheduling it cannot fail. A NULL callback gives a NULL release. */
spg_status spgi_release_new(spg_release_callback callback, void *user, spgi_release **release);

/* Runs and frees the release, which may be NULL, when the call ends and queued work is done. */
void spgi_release_schedule(spg_context *context, spgi_release *release);

/* Which graph the queue is being recorded into, or 0. */
static inline uint64_t spgi_current_capture(const spg_context *context)
{
    return context->backend->capture ? context->backend->capture(context->device) : 0;
}

static inline bool spgi_wants_cpu_shape(const spg_context *context)
{
    return context->team_width == 1;
}

/* The group size for kernels whose groups work together: in CPU shape, one work-item does it all.
 */
static inline int32_t spgi_cooperative_size(const spg_context *context)
{
    return spgi_wants_cpu_shape(context) ? 1 : context->group_size;
}

/* For a group that has a compute unit to itself. Without shuffles the teams' scratch memory would
 * grow with the group. */
static inline int32_t spgi_largest_group(const spg_context *context)
{
    return context->info.shuffle_width >= 32
               ? (int32_t)spgi_power_of_two_within(spgi_min(1024, context->info.max_group_size))
               : context->group_size;
}

/* True if a kernel may wait for values that groups which started earlier will write. */
static inline bool spgi_groups_may_wait(const spg_context *context)
{
    return context->capabilities.group_progress && context->info.shuffle_width == 32 &&
           context->team_width == 32;
}

/* Enough groups to fill the device, for kernels that loop over their share of `items`. */
static inline int64_t spgi_filling_groups(const spg_context *context, int64_t items,
                                          int64_t least_items_per_group)
{
    const int64_t most = 8 * (int64_t)context->info.compute_units;
    return spgi_max(1, spgi_min(most, spgi_ceil_div(items, least_items_per_group)));
}

#endif

/* Steps, and the brackets in which ranks fail together. */
#include "distributed/comm.h"

#include "core/backlog.h"

#include <stdio.h>

/* A rank whose own device is sound must not give it up for lost. */
static spg_status recall(const spg_comm *comm)
{
    const spgi_failure *const failure = &comm->failure;
    const bool lost_elsewhere = failure->status == SPG_ERROR_DEVICE_LOST &&
                                failure->rank != comm->info.rank && !comm->unanimous;
    char blame[32];
    const size_t length = (size_t)snprintf(blame, sizeof blame, "rank %d: ", failure->rank);
    const bool plain = comm->unanimous || strncmp(failure->message, blame, length) == 0;
    return SPGI_FAIL(lost_elsewhere ? SPG_ERROR_BACKEND : failure->status, "%s%s",
                     plain ? "" : blame, failure->message);
}

/* The failure in the outermost bracket counts, and there a lost device before any other. Messages
 * from a device may still be under way, and need its context. */
static bool find_first(spg_comm *comm, spgi_failure *failure)
{
    const int32_t order = 2 * failure->depth - (failure->status == SPG_ERROR_DEVICE_LOST);
    spgi_scope *const suspended = spgi_suspend();
    spgi_scope scope;
    spgi_enter(&scope, comm->info.sends_from_device ? comm->object.context : NULL);
    const bool failed =
        comm->transport.settle(comm->transport.user, order, failure, sizeof *failure);
    spgi_leave(SPG_OK);
    spgi_resume(suspended);
    return failed;
}

static void settle(spg_comm *comm, spg_status status)
{
    spgi_failure mine = {status, comm->info.rank, .depth = status == SPG_OK ? 0 : comm->depth};
    if (status != SPG_OK)
        snprintf(mine.message, sizeof mine.message, "%s", spg_last_error());
    spgi_failure first = mine;
    comm->info.collectives++;
    if (!find_first(comm, &first))
        return;
    double differs = mine.status != first.status || strcmp(mine.message, first.message) != 0;
    comm->unanimous = spgi_allreduce(comm, SPGI_ALL_MAX, &differs, 1) == SPG_OK && differs == 0;
    comm->failure = first;
    comm->failure.depth = (int32_t)spgi_min(first.depth, comm->depth);
}

void spgi_comm_enter(spg_comm *comm)
{
    if (spgi_ranks(comm) > 1)
        comm->depth++;
}

spg_status spgi_comm_leave(spg_comm *comm, spg_status status)
{
    if (spgi_ranks(comm) == 1)
        return status;
    if (comm->failure.depth == 0)
        settle(comm, status);
    status = comm->failure.depth == 0 ? SPG_OK : recall(comm);
    if (comm->failure.depth == comm->depth--)
        comm->failure.depth = 0;
    /* The empty scope leaves the message with the context. */
    if (comm->depth == 0 && status != SPG_OK && comm->object.context)
        return SPGI_SCOPED(comm->object.context, status);
    return status;
}

spg_status spgi_hand_out(spg_status status, void *made, void *result)
{
    if (status == SPG_OK)
        memcpy(result, &made, sizeof made);
    else
        spgi_destroy(made);
    return status;
}

spg_status spgi_add_message(spg_message *messages, int32_t *count, int32_t peer, bool incoming,
                            void *data, int64_t bytes)
{
    if (bytes > INT32_MAX)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW,
                         "a message with rank %d would have %" PRId64
                         " bytes, and 2 GiB is the most",
                         peer, bytes);
    if (bytes > 0)
        messages[(*count)++] = (spg_message){data, bytes, peer, .incoming = incoming};
    return SPG_OK;
}

spg_status spgi_comm_step(spg_comm *comm, const spg_message *messages, int32_t count)
{
    if (comm->failure.depth > 0)
        return recall(comm);
    /* Only the ranks that have kernels to compile rehearse. */
    if (spgi_thread_is_rehearsing())
        return SPG_ERROR_CANCELLED;
    for (int32_t i = 0; i < count; i++) {
        comm->info.messages += !messages[i].incoming;
        comm->info.bytes += messages[i].incoming ? 0 : messages[i].bytes;
    }
    /* The scope keeps the device's context current. */
    const bool on_device = count > 0 && messages[0].on_device;
    spgi_scope *const scope = on_device ? NULL : spgi_suspend();
    const bool stopped = comm->transport.exchange(comm->transport.user, messages, count);
    if (!on_device)
        spgi_resume(scope);
    if (!stopped)
        return SPG_OK;
    settle(comm, SPG_OK);
    return recall(comm);
}

#include "core/backlog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_HELD_WRITE = 1 << 20, LEAST_THREADS_TO_REHEARSE = 8 };

/* A backend's functions are told the device alone. */
static _Thread_local spgi_backlog *current;

static void queue_all(spgi_backlog *backlog)
{
    while (backlog->first) {
        spgi_held *const work = backlog->first;
        backlog->first = work->next;
        if (backlog->failure == SPG_OK &&
            (backlog->failure = work->queue(backlog->context, work)) != SPG_OK)
            snprintf(backlog->message, sizeof backlog->message, "%.1000s", spg_last_error());
        free(work);
    }
}

static spg_status check(const spgi_backlog *backlog)
{
    return backlog->failure == SPG_OK ? SPG_OK
                                      : SPGI_FAIL(backlog->failure, "%s", backlog->message);
}

spg_status spgi_backlog_catch_up(spgi_backlog *backlog)
{
    if (backlog->rehearsing)
        return SPG_ERROR_CANCELLED;
    queue_all(backlog);
    return check(backlog);
}

spg_status spgi_backlog_hold(spgi_backlog *backlog, spgi_held *work)
{
    if (!work)
        return SPGI_NO_HOST_MEMORY();
    if (backlog->rehearsing || backlog->failure != SPG_OK) {
        free(work);
        return check(backlog);
    }
    *(backlog->first ? &backlog->last->next : &backlog->first) = work;
    backlog->last = work;
    return SPG_OK;
}

/* A copy, a fill or a write. */
typedef struct transfer {
    spgi_held held;
    spgi_address from, to;
    int64_t bytes;
    uint8_t data[];
} transfer;

static spg_status hold_transfer(const transfer *what, const void *data, int64_t size)
{
    transfer *const work = malloc(sizeof *work + (size_t)size);
    if (work) {
        *work = *what;
        memcpy(work->data, data, (size_t)size);
    }
    return spgi_backlog_hold(current, (spgi_held *)work);
}

static spg_status queue_copy(spg_context *context, const spgi_held *self)
{
    const transfer *const work = (const transfer *)self;
    return current->real->copy(context->device, work->from, work->to, work->bytes);
}

static spg_status queue_fill(spg_context *context, const spgi_held *self)
{
    const transfer *const work = (const transfer *)self;
    return current->real->fill(context->device, work->to, work->data[0], work->bytes);
}

static spg_status queue_write(spg_context *context, const spgi_held *self)
{
    const transfer *const work = (const transfer *)self;
    return current->real->write(context->device, work->to, work->data, work->bytes);
}

static spg_status copy(spgi_device *device, spgi_address from, spgi_address to, int64_t bytes)
{
    return spgi_backlog_is_holding(current)
               ? hold_transfer(&(transfer){{.queue = queue_copy}, from, to, bytes}, "", 0)
               : current->real->copy(device, from, to, bytes);
}

static spg_status fill(spgi_device *device, spgi_address to, uint8_t byte, int64_t bytes)
{
    return spgi_backlog_is_holding(current)
               ? hold_transfer(&(transfer){{.queue = queue_fill}, .to = to, bytes}, &byte, 1)
               : current->real->fill(device, to, byte, bytes);
}

static spg_status write_memory(spgi_device *device, spgi_address to, const void *host,
                               int64_t bytes)
{
    if (spgi_backlog_is_holding(current) && bytes <= LARGEST_HELD_WRITE)
        return hold_transfer(&(transfer){{.queue = queue_write}, .to = to, bytes}, host, bytes);
    SPGI_TRY(spgi_backlog_catch_up(current));
    return current->real->write(device, to, host, bytes);
}

#define AFTER_BACKLOG(function, parameters, ...) \
    static spg_status function##_after_backlog parameters \
    { \
        SPGI_TRY(spgi_backlog_catch_up(current)); \
        return current->real->function(__VA_ARGS__); \
    }

AFTER_BACKLOG(read, (spgi_device * device, spgi_address from, void *host, int64_t bytes), device,
              from, host, bytes)
AFTER_BACKLOG(set_queue, (spgi_device * device, void *queue), device, queue)
AFTER_BACKLOG(flush, (spgi_device * device), device)
AFTER_BACKLOG(record, (spgi_device * device, spgi_event **event), device, event)
AFTER_BACKLOG(gemv, (spgi_device * device, const spgi_blas_product *product), device, product)
AFTER_BACKLOG(gemm, (spgi_device * device, const spgi_blas_product *product), device, product)

/* It waits even after a failure, since memory may be given back next. */
static spg_status finish(spgi_device *device)
{
    queue_all(current);
    SPGI_TRY(current->real->finish(device));
    return check(current);
}

static void release(spgi_device *device, void *handle)
{
    queue_all(current);
    current->real->release(device, handle);
}

static void unwrap(spgi_device *device, void *handle)
{
    queue_all(current);
    current->real->unwrap(device, handle);
}

void spgi_backlog_resume(spgi_backlog *backlog)
{
    current = backlog;
    if (!backlog)
        return;
    spgi_backend *const front = &backlog->front;
    backlog->real = backlog->context->backend;
    *front = *backlog->real;
    front->set_queue = set_queue_after_backlog;
    front->flush = flush_after_backlog;
    front->finish = finish;
    front->release = release;
    front->unwrap = unwrap;
    front->read = read_after_backlog;
    front->write = write_memory;
    front->copy = copy;
    front->fill = fill;
    front->record = record_after_backlog;
    front->gemv = front->gemv ? gemv_after_backlog : NULL;
    front->gemm = front->gemm ? gemm_after_backlog : NULL;
    backlog->context->backend = front;
    backlog->context->backlog = backlog;
}

/* The message of a call that is failing must outlast what is tried here. */
static void settle(spgi_backlog *backlog)
{
    char message[SPGI_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s", spg_last_error());
    queue_all(backlog);
    if (backlog->builds)
        backlog->end_builds(backlog);
    spgi_set_message("%s", message);
}

spgi_backlog *spgi_backlog_pause(void)
{
    spgi_backlog *const backlog = current;
    if (!backlog)
        return NULL;
    if (backlog->first || backlog->builds)
        settle(backlog);
    backlog->context->backend = backlog->real;
    backlog->context->backlog = current = NULL;
    return backlog;
}

void spgi_backlog_open(spgi_backlog *backlog, spg_context *context)
{
    backlog->context = context;
    if (current)
        current->depth++;
    else if (context->compile_threads > 1)
        spgi_backlog_resume(backlog);
}

spg_status spgi_backlog_close(spg_status status)
{
    if (current && current->depth-- == 0)
        SPGI_TRY(check(spgi_backlog_pause()));
    return status;
}

bool spgi_thread_is_rehearsing(void) { return current && current->rehearsing; }

bool spgi_rehearsal_begin(spg_context *context, bool anyway)
{
    spgi_backlog *const backlog = context->backlog;
    if (!backlog || !(anyway || backlog->builds) || backlog->rehearsing ||
        context->compile_threads < LEAST_THREADS_TO_REHEARSE)
        return false;
    backlog->rehearsing = true;
    return true;
}

void spgi_rehearsal_end(spg_context *context, spg_status ignored)
{
    (void)ignored;
    context->backlog->rehearsing = false;
}

/* Timing queued work with device events. */
#include "core/context.h"

struct spg_timer {
    spgi_object object;
    spgi_event *start;
    spgi_event *stop;
};

static void dispose_timer(void *self)
{
    const spg_timer *const timer = self;
    const spg_context *const context = timer->object.context;
    if (timer->start)
        context->backend->forget(context->device, timer->start);
    if (timer->stop)
        context->backend->forget(context->device, timer->stop);
}

static spg_status create(spg_context *context, spg_timer **timer)
{
    SPGI_REQUIRE(timer);
    spg_timer *const created = SPGI_NEW(spg_timer, context, dispose_timer);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    *timer = spgi_keep(created);
    return SPG_OK;
}

spg_status spg_timer_create(spg_context *context, spg_timer **timer)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, create(context, timer));
}

spg_status spg_timer_start(spg_timer *timer)
{
    SPGI_REQUIRE(timer);
    spg_context *const context = timer->object.context;
    return SPGI_SCOPED(context, context->backend->record(context->device, &timer->start));
}

static spg_status stop(spg_timer *timer, double *seconds)
{
    const spg_context *const context = timer->object.context;
    SPGI_REQUIRE(seconds);
    if (!timer->start)
        return SPGI_INVALID("the timer was never started");
    SPGI_TRY(context->backend->record(context->device, &timer->stop));
    return context->backend->elapsed(context->device, timer->start, timer->stop, seconds);
}

spg_status spg_timer_stop(spg_timer *timer, double *seconds)
{
    SPGI_REQUIRE(timer);
    return SPGI_SCOPED(timer->object.context, stop(timer, seconds));
}

spg_status spg_timer_destroy(spg_timer *timer) { return spgi_destroy(timer); }

/* Timing. Calls run in batches long enough that starting and stopping the clock does not count. */
#include "support/bench.h"

#include <math.h>
#include <stdlib.h>

enum { BATCHES = 7, LARGEST_BATCH = 200 };

#define BATCH_SECONDS 4e-3
#define LONG_CALL_SECONDS 0.1

typedef struct workload {
    spg_timer *timer; /* NULL for the host's clock */
    void (*call)(void *user);
    void *user;
} workload;

static double time_batch(const workload *work, int32_t calls)
{
    const double start = seconds_now();
    if (work->timer)
        CHECK(spg_timer_start(work->timer));
    for (int32_t i = 0; i < calls; i++)
        work->call(work->user);
    double seconds = seconds_now() - start;
    if (work->timer)
        CHECK(spg_timer_stop(work->timer, &seconds));
    return seconds / calls;
}

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(double *times, size_t count)
{
    qsort(times, count, sizeof *times, ascending);
    return times[count / 2];
}

static double median_time(const workload *work)
{
    time_batch(work, 1);
    const double estimate = time_batch(work, 1);
    const int32_t calls = (int32_t)fmin(LARGEST_BATCH, ceil(BATCH_SECONDS / estimate));
    const size_t batches = estimate > LONG_CALL_SECONDS ? 3 : BATCHES;
    double times[BATCHES];
    for (size_t i = 0; i < batches; i++)
        times[i] = time_batch(work, calls);
    return median(times, batches);
}

double time_on_device(spg_context *context, void (*call)(void *user), void *user)
{
    workload work = {NULL, call, user};
    CHECK(spg_timer_create(context, &work.timer));
    const double seconds = median_time(&work);
    spg_timer_destroy(work.timer);
    return seconds;
}

double time_on_host(void (*call)(void *user), void *user)
{
    return median_time(&(workload){NULL, call, user});
}

/* Starting threads, and counting the cores for them. */
#define _GNU_SOURCE 1 /* for the affinity mask */

#include "os/native.h"
#include "os/workers.h"

#include <sched.h>
#include <signal.h>
#include <unistd.h>

int32_t spgi_core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return (int32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

bool spgi_thread_create(pthread_t *thread, const pthread_attr_t *attributes,
                        void *(*function)(void *), void *argument)
{
    sigset_t all;
    sigset_t old;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &old);
    const bool started = pthread_create(thread, attributes, function, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    return started;
}

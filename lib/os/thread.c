#include "os/thread.h"

#include "os/native.h"
#include "os/workers.h"

#include <stdlib.h>

/* Compilers recurse deeply, and some systems give a thread far less than the main one. */
enum { STACK_BYTES = 8 << 20, MOST_THREADS = 64 };

bool spgi_thread_start(spgi_thread *thread, void *(*function)(void *), void *argument)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const bool started = spgi_thread_create(thread, &attributes, function, argument);
    pthread_attr_destroy(&attributes);
    return started;
}

void spgi_thread_join(spgi_thread thread) { pthread_join(thread, NULL); }

static pthread_mutex_t places = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t place_given = PTHREAD_COND_INITIALIZER;

void spgi_take_place(int32_t *taken, int32_t most)
{
    pthread_mutex_lock(&places);
    while (*taken >= most)
        pthread_cond_wait(&place_given, &places);
    ++*taken;
    pthread_mutex_unlock(&places);
}

void spgi_give_place(int32_t *taken)
{
    pthread_mutex_lock(&places);
    --*taken;
    pthread_cond_broadcast(&place_given);
    pthread_mutex_unlock(&places);
}

int32_t spgi_thread_limit(void)
{
    const char *const setting = spgi_environment("SPARSEGPU_THREADS");
    const int64_t wanted = setting ? strtoll(setting, NULL, 10) : spgi_core_count();
    return wanted < 1 ? 1 : wanted > MOST_THREADS ? MOST_THREADS : (int32_t)wanted;
}

#include "os/workers.h"

#include "os/thread.h"

#include <stdlib.h>

typedef struct loop {
    struct loop *later; /* among those that have tasks to hand out */
    spgi_task *task;
    void *user;
    int64_t count, started, finished;
} loop;

struct spgi_workers {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    loop *open; /* the oldest first, since its tasks are the largest */
    bool stopping;
    pthread_t first;
    int32_t count;
    pthread_t threads[];
};

/* Holds the lock, but for the task itself. */
static void run_next(spgi_workers *workers, loop *job)
{
    const int64_t i = job->started++;
    if (job->started == job->count) {
        loop **link = &workers->open;
        while (*link != job)
            link = &(*link)->later;
        *link = job->later;
    }
    pthread_mutex_unlock(&workers->lock);
    job->task(job->user, i);
    pthread_mutex_lock(&workers->lock);
    if (++job->finished == job->count)
        pthread_cond_broadcast(&workers->changed);
}

static void *work(void *self)
{
    spgi_workers *const workers = self;
    pthread_mutex_lock(&workers->lock);
    while (!workers->stopping)
        if (workers->open)
            run_next(workers, workers->open);
        else
            pthread_cond_wait(&workers->changed, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

spgi_workers *spgi_workers_start(int32_t count)
{
    spgi_workers *const workers =
        count > 1 ? calloc(1, sizeof *workers + (size_t)count * sizeof(pthread_t)) : NULL;
    if (!workers)
        return NULL;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->changed, NULL);
    workers->first = pthread_self();
    while (workers->count < count - 1 &&
           spgi_thread_start(&workers->threads[workers->count], work, workers))
        workers->count++;
    return workers;
}

void spgi_workers_stop(spgi_workers *workers)
{
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->lock);
    for (int32_t i = 0; i < workers->count; i++)
        spgi_thread_join(workers->threads[i]);
    pthread_cond_destroy(&workers->changed);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

static void run_loop(spgi_workers *workers, loop *job, bool takes_others)
{
    if (!workers || job->count <= 1) {
        for (int64_t i = 0; i < job->count; i++)
            job->task(job->user, i);
        return;
    }
    pthread_mutex_lock(&workers->lock);
    loop **link = &workers->open;
    while (*link)
        link = &(*link)->later;
    *link = job;
    pthread_cond_broadcast(&workers->changed);
    while (job->finished < job->count)
        if (job->started < job->count)
            run_next(workers, job);
        else if (takes_others && workers->open)
            run_next(workers, workers->open);
        else
            pthread_cond_wait(&workers->changed, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}

void spgi_parallel_for(spgi_workers *workers, int64_t count, spgi_task *task, void *user)
{
    run_loop(workers, &(loop){.task = task, .user = user, .count = count}, false);
}

void spgi_fork_join(spgi_workers *workers, int64_t count, spgi_task *task, void *user)
{
    run_loop(workers, &(loop){.task = task, .user = user, .count = count}, true);
}

bool spgi_is_first_worker(const spgi_workers *workers)
{
    return !workers || pthread_equal(workers->first, pthread_self());
}

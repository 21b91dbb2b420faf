/* One analysis: its memory, its threads, and its word to the user. */
#ifndef SPGI_JOB_H
#define SPGI_JOB_H

#include "core/arena.h"
#include "os/workers.h"

#include <stdatomic.h>

typedef struct spgi_job {
    spgi_arena *arena;
    spgi_workers *workers;
    spg_phase_callback progress; /* may be NULL */
    void *progress_user;
    atomic_int failure; /* the first status that a task failed with */
} spgi_job;

/* Starts as many threads as a graph of so many entries repays. */
void spgi_job_start(spgi_job *job, int64_t entries);
void spgi_job_stop(spgi_job *job);

/* Tasks cannot return a status, and their messages stay on their threads. So they note that memory
 * ran out or the user cancelled, and the caller of their loop checks. */
void spgi_job_note(spgi_job *job, spg_status status);
spg_status spgi_job_check(const spgi_job *job);

/* Calls the user's callback if this is the user's thread, and checks the job. */
spg_status spgi_job_report(spgi_job *job, const char *phase, double fraction);

/* Runs `task` on consecutive ranges that together make [0, count), which depend on `step` alone. */
typedef spg_status spgi_range_task(void *user, int64_t begin, int64_t end);
spg_status spgi_for_ranges(spgi_job *job, int64_t count, int64_t step, spgi_range_task *task,
                           void *user);

static inline int32_t *spgi_job_ints(const spgi_job *job, int64_t count)
{
    return spgi_arena_take(job->arena, count, sizeof(int32_t));
}

#endif

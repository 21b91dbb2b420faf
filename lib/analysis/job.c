#include "analysis/job.h"

#include "os/os.h"

#include <stdlib.h>

enum { ENTRIES_PER_THREAD = 20000, MOST_THREADS = 64 };

void spgi_job_start(spgi_job *job, int64_t entries)
{
    const char *const setting = spgi_environment("SPARSEGPU_THREADS");
    const int64_t cores = setting ? strtoll(setting, NULL, 10) : spgi_core_count();
    job->workers = spgi_workers_start((int32_t)spgi_max(
        1, spgi_min(spgi_min(cores, MOST_THREADS), entries / ENTRIES_PER_THREAD)));
}

void spgi_job_stop(spgi_job *job)
{
    spgi_workers_stop(job->workers);
    job->workers = NULL;
}

void spgi_job_note(spgi_job *job, spg_status status)
{
    int none = SPG_OK;
    if (status != SPG_OK)
        atomic_compare_exchange_strong(&job->failure, &none, (int)status);
}

spg_status spgi_job_check(const spgi_job *job)
{
    const spg_status status = (spg_status)atomic_load(&job->failure);
    if (status == SPG_ERROR_CANCELLED)
        return SPGI_FAIL(status, "cancelled during the analysis");
    return status == SPG_OK ? SPG_OK : SPGI_NO_HOST_MEMORY();
}

spg_status spgi_job_report(spgi_job *job, const char *phase, double fraction)
{
    SPGI_TRY(spgi_job_check(job));
    if (job->progress && spgi_is_first_worker(job->workers) &&
        job->progress(job->progress_user, phase, fraction))
        spgi_job_note(job, SPG_ERROR_CANCELLED);
    return spgi_job_check(job);
}

typedef struct ranges {
    spgi_job *job;
    int64_t count, step;
    spgi_range_task *task;
    void *user;
} ranges;

static void run_range(void *user, int64_t i)
{
    const ranges *const all = user;
    spgi_job_note(all->job,
                  all->task(all->user, i * all->step, spgi_min(all->count, (i + 1) * all->step)));
}

spg_status spgi_for_ranges(spgi_job *job, int64_t count, int64_t step, spgi_range_task *task,
                           void *user)
{
    spgi_parallel_for(job->workers, spgi_ceil_div(count, step), run_range,
                      &(ranges){job, count, step, task, user});
    return spgi_job_check(job);
}

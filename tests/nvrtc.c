/* Compiles, with NVRTC, every kernel variant that the other tests used. It needs no GPU.
 * $SPARSEGPU_TEST_SM names another architecture than 80. */
#include "support/harness.h"

#include "os/names.h"
#include "os/os.h"

#include <glob.h>
#include <nvrtc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct variant {
    const char *path;
    const char *source;
    char log[2000];
    bool compiled;
} variant;

typedef struct queue {
    variant *variants;
    int count;
    atomic_int next;
} queue;

static void compile(variant *job)
{
    const char *const oldest = getenv("SPARSEGPU_TEST_SM");
    char architecture[64];
    snprintf(architecture, sizeof architecture, "--gpu-architecture=sm_%s", oldest ? oldest : "80");
    /* Down to machine code, since only the assembler checks our inline assembly. */
    const char *const options[] = {architecture, "--std=c++17", "--diag-suppress=177,550",
                                   "--minimal"};
    /* The library's own kernels get the last option, where it exists. */
    int major = 0;
    int minor = 0;
    nvrtcVersion(&major, &minor);
    const int count = COUNT(options) - (100 * major + minor < 1204);
    nvrtcProgram program;
    if (nvrtcCreateProgram(&program, job->source, job->path, 0, NULL, NULL) != NVRTC_SUCCESS)
        return;
    job->compiled = nvrtcCompileProgram(program, count, options) == NVRTC_SUCCESS;
    size_t size = 0;
    nvrtcGetProgramLogSize(program, &size);
    char *const log = calloc(size + 1, 1);
    if (log && nvrtcGetProgramLog(program, log) == NVRTC_SUCCESS)
        snprintf(job->log, sizeof job->log, "%s", log);
    free(log);
    nvrtcDestroyProgram(&program);
}

static void *work(void *shared)
{
    queue *const jobs = shared;
    for (int i; (i = atomic_fetch_add(&jobs->next, 1)) < jobs->count;)
        compile(&jobs->variants[i]);
    return NULL;
}

static void compile_all(queue *jobs)
{
    pthread_t helpers[31];
    int started = 0;
    while (started < COUNT(helpers) && started < sysconf(_SC_NPROCESSORS_ONLN) - 1 &&
           pthread_create(&helpers[started], NULL, work, jobs) == 0)
        started++;
    work(jobs);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

static void every_variant_compiles(spg_context *context)
{
    (void)context;
    const char *const directory = getenv("SPARSEGPU_DUMP_DIR");
    glob_t found;
    if (!directory || glob(format_text("%s/*.cl", directory), 0, NULL, &found) != 0)
        FAIL("there are no variants in $SPARSEGPU_DUMP_DIR: run this through make check");
    queue jobs = {.variants = allocate((int64_t)found.gl_pathc, sizeof(variant))};
    for (; jobs.count < (int)found.gl_pathc; jobs.count++) {
        jobs.variants[jobs.count].path = format_text("%s", found.gl_pathv[jobs.count]);
        jobs.variants[jobs.count].source = read_file(found.gl_pathv[jobs.count]);
    }
    globfree(&found);
    compile_all(&jobs);
    printf("# %d variants\n", jobs.count);
    for (int i = 0; i < jobs.count; i++)
        if (!jobs.variants[i].compiled)
            FAIL("%s\n%s", jobs.variants[i].path, jobs.variants[i].log);
}

/* As the backend does. NVRTC from a wheel compiles nothing without it. */
static void the_builtins_lie_beside_nvrtc(spg_context *context)
{
    (void)context;
    int major = 0;
    int minor = 0;
    nvrtcVersion(&major, &minor);
    void (*const function)(void) = (void (*)(void))nvrtcVersion;
    CHECK(spgi_library_open_beside(function, format_text(SPGI_BUILTINS_NAME, major, minor)));
    CHECK(!spgi_library_open_beside(function, "libm.so.6"));
}

static void broken_source_is_noticed(spg_context *context)
{
    (void)context;
    variant job = {.path = "broken", .source = "__global__ void f() { undeclared(); }"};
    compile(&job);
    CHECK(!job.compiled && *job.log);
}

const test_case test_cases[] = {
    CASE(the_builtins_lie_beside_nvrtc, NO_DEVICE),
    CASE(broken_source_is_noticed, NO_DEVICE),
    CASE(every_variant_compiles, NO_DEVICE),
    {0},
};

#include "calls/shortage.h"

#include "core/context.h"

#include <errno.h>

#if HAVE_SUITESPARSE
#include <suitesparse/SuiteSparse_config.h>
#endif

static struct {
    bool planned, came;
    resource scarce;
    int64_t granted;
} plan;

/* Threads that compile are counted, but never refused. */
static _Thread_local bool is_watched;
static _Atomic int64_t host_blocks;
static int64_t device_blocks;

int64_t host_blocks_held(void) { return host_blocks; }

int64_t device_blocks_held(void) { return device_blocks; }

static bool refuses(resource asked)
{
    if (!is_watched || !plan.planned || asked != plan.scarce || plan.granted-- != 0)
        return false;
    plan.came = true;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block)
{
    host_blocks += block != NULL;
    return block;
}

#define WRAP(result, name, parameters) \
    result __real_##name parameters; \
    result __wrap_##name parameters; \
    result __wrap_##name parameters

WRAP(void *, malloc, (size_t size))
{
    return refuses(HOST_MEMORY) ? NULL : counted(__real_malloc(size));
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return refuses(HOST_MEMORY) ? NULL : counted(__real_calloc(count, size));
}

WRAP(void *, realloc, (void *old, size_t size))
{
    if (refuses(HOST_MEMORY))
        return NULL;
    return old ? __real_realloc(old, size) : counted(__real_realloc(NULL, size));
}

WRAP(char *, strdup, (const char *text))
{
    return refuses(HOST_MEMORY) ? NULL : counted(__real_strdup(text));
}

#ifndef _WIN32
WRAP(char *, realpath, (const char *path, char *resolved))
{
    if (resolved)
        return __real_realpath(path, resolved);
    return refuses(HOST_MEMORY) ? NULL : counted(__real_realpath(path, NULL));
}
#endif

WRAP(void, free, (void *block))
{
    host_blocks -= block != NULL;
    __real_free(block);
}

/* Before version 7, AMD and KLU take their allocators from one public struct. */
static void include_suitesparse(void)
{
#if HAVE_SUITESPARSE && SUITESPARSE_MAIN_VERSION < 7
    struct SuiteSparse_config_struct *config;
    if (!spgi_library_bind(spgi_library_open(NULL), "SuiteSparse_config", &config))
        return;
    config->malloc_func = __wrap_malloc;
    config->calloc_func = __wrap_calloc;
    config->realloc_func = __wrap_realloc;
    config->free_func = __wrap_free;
#endif
}

void plan_shortage(resource scarce, int64_t granted)
{
    plan.planned = true;
    plan.came = false;
    plan.scarce = scarce;
    plan.granted = granted;
}

void watch_requests(bool watching) { is_watched = watching; }

bool end_shortage(void)
{
    const bool came = plan.planned && plan.came;
    plan.planned = is_watched = false;
    return came;
}

static const spgi_backend *real;
static int64_t pool_limit;

static spg_status no_device_memory(void)
{
    return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY, "out of device memory, by pretence");
}

static spg_status allocate(spgi_device *device, int64_t bytes, void **handle)
{
    SPGI_TRY(refuses(DEVICE_MEMORY) ? no_device_memory() : real->allocate(device, bytes, handle));
    device_blocks++;
    return SPG_OK;
}

static void release(spgi_device *device, void *handle)
{
    device_blocks--;
    real->release(device, handle);
}

static spg_status launch(spgi_device *device, spgi_module *module, spgi_grid grid,
                         const spgi_parameter *parameters, int32_t count)
{
    return refuses(LAUNCHES) ? no_device_memory()
                             : real->launch(device, module, grid, parameters, count);
}

void tap_device(spg_context *context, bool unpooled)
{
    static spgi_backend tapped;
    if (!real)
        include_suitesparse();
    real = context->backend;
    tapped = *real;
    tapped.allocate = allocate;
    tapped.release = release;
    tapped.launch = launch;
    pool_limit = context->pool.limit;
    if (unpooled) {
        spg_context_trim(context);
        context->pool.limit = 0;
    }
    context->backend = &tapped;
}

void untap_device(spg_context *context)
{
    context->backend = real;
    context->pool.limit = pool_limit;
}

#include "core/context.h"

#include "os/thread.h"

#include <stdio.h>
#include <stdlib.h>

enum { MIN_GROUP_SIZE = 32, MAX_GROUP_SIZE = 256, GPU_TEAM_WIDTH = 32 };

/* The most local memory that the library's kernels take for each work-item of a group. */
enum { LOCAL_BYTES_PER_ITEM = 160 };

static const spg_context_options default_options = {.pool_limit = -1};

spg_status spg_context_options_init(spg_context_options *options, size_t size)
{
    return spgi_options_init(options, size, &default_options, sizeof default_options);
}

static spg_status choose_team_width(spg_context *context, int64_t width)
{
    const char *const forced = width == 0 ? spgi_environment("SPARSEGPU_TEAM_WIDTH") : NULL;
    if (forced)
        width = strtoll(forced, NULL, 10);
    else if (width == 0)
        width = context->info.kind == SPG_DEVICE_CPU ? 1 : GPU_TEAM_WIDTH;
    if (!spgi_is_power_of_two(width) || width > MAX_GROUP_SIZE)
        return SPGI_INVALID("%s must be a power of two from 1 to %d",
                            forced ? "SPARSEGPU_TEAM_WIDTH" : "team_width", MAX_GROUP_SIZE);
    context->team_width = (int32_t)width;
    return SPG_OK;
}

static spg_status choose_group_size(spg_context *context, int64_t size)
{
    if (size == 0) {
        size = MAX_GROUP_SIZE;
        if (context->info.kind == SPG_DEVICE_CPU)
            size = spgi_min(size, spgi_max(MIN_GROUP_SIZE, 2 * (int64_t)context->team_width));
        const int64_t fitting =
            spgi_max(context->team_width, context->info.local_memory_bytes / LOCAL_BYTES_PER_ITEM);
        while (size > spgi_min(fitting, context->info.max_group_size) && size > MIN_GROUP_SIZE)
            size /= 2;
    }
    if (!spgi_is_power_of_two(size) || size < MIN_GROUP_SIZE || size > MAX_GROUP_SIZE ||
        size < context->team_width)
        return SPGI_INVALID("group_size must be a power of two from %d to %d that holds a team",
                            MIN_GROUP_SIZE, MAX_GROUP_SIZE);
    if (size > context->info.max_group_size)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "%s cannot run groups of %" PRId64,
                         context->info.name, size);
    context->group_size = (int32_t)size;
    return SPG_OK;
}

static spg_status apply_options(spg_context *context, const spg_context_options *options)
{
    context->pool.limit =
        options->pool_limit < 0 ? context->info.memory_bytes / 8 : options->pool_limit;
    /* PoCL builds one program at a time, and a simulator may not survive two. */
    context->compile_threads = context->info.kind == SPG_DEVICE_GPU ? spgi_thread_limit() : 1;
    SPGI_TRY(choose_team_width(context, options->team_width));
    return choose_group_size(context, options->group_size);
}

spg_status spgi_check_process(void)
{
    spgi_watch_for_fork();
    if (spgi_was_forked())
        return SPGI_FAIL(SPG_ERROR_DEVICE_LOST,
                         "devices do not survive fork: fork before the first call of the library, "
                         "or start the child with exec or spawn");
    return SPG_OK;
}

spg_status spgi_context_open(const spgi_backend *backend, int32_t ordinal, void *queue,
                             const spg_context_options *options, spg_context **context)
{
    SPGI_REQUIRE(context);
    SPGI_TRY(spgi_check_process());
    spg_context_options chosen = default_options;
    SPGI_TRY(spgi_options_read(options, &chosen, sizeof chosen));
    spg_context *const opened = calloc(1, sizeof *opened);
    if (!opened)
        return SPGI_NO_HOST_MEMORY();
    opened->kind = SPGI_KIND_context;
    atomic_init(&opened->references, 1);
    spgi_mutex_init(&opened->lock);
    opened->backend = backend;
    spg_status status =
        backend->open(ordinal, queue, &opened->device, &opened->info, &opened->capabilities);
    if (status == SPG_OK)
        status = apply_options(opened, &chosen);
    if (status == SPG_OK)
        status = spgi_prove_paths(opened);
    if (status == SPG_OK)
        *context = opened;
    else
        spg_context_destroy(opened);
    return status;
}

spg_status spg_context_create(const char *device, const spg_context_options *options,
                              spg_context **context)
{
    const spgi_backend *backend;
    int32_t ordinal;
    SPGI_TRY(spgi_device_select(device, &backend, &ordinal));
    return spgi_context_open(backend, ordinal, NULL, options, context);
}

spg_status spg_context_retain(spg_context *context)
{
    SPGI_REQUIRE(context);
    atomic_fetch_add(&context->references, 1);
    return SPG_OK;
}

void spgi_context_drain(spg_context *context)
{
    if (context->lost || context->backend->finish(context->device) != SPG_ERROR_DEVICE_LOST)
        return;
    snprintf(context->message, sizeof context->message, "%s", spg_last_error());
    context->lost = true;
}

static void close_device(spg_context *context)
{
    context->backend->activate(context->device);
    spgi_context_drain(context);
    if (context->kernels)
        context->free_kernels(context, context->kernels);
    spgi_report_free(context);
    spgi_pool_free(context);
    context->backend->deactivate(context->device);
    context->backend->close(context->device);
}

spg_status spg_context_destroy(spg_context *context)
{
    if (!context)
        return SPG_OK;
    SPGI_REQUIRE(context);
    if (spgi_was_forked() || atomic_fetch_sub(&context->references, 1) > 1)
        return SPG_OK;
    if (context->device)
        close_device(context);
    spgi_mutex_destroy(&context->lock);
    free(context);
    return SPG_OK;
}

spg_status spg_context_get_device(const spg_context *context, spg_device_info *info, size_t size)
{
    SPGI_REQUIRE(context);
    return spgi_write_struct(info, size, &context->info, sizeof context->info);
}

spg_status spg_context_get_info(spg_context *context, spg_context_info *info, size_t size)
{
    SPGI_REQUIRE(context);
    SPGI_TRY(spgi_check_process());
    spgi_mutex_lock(&context->lock);
    spg_context_info current = context->counters;
    spgi_mutex_unlock(&context->lock);
    current.team_width = context->team_width;
    current.group_size = context->group_size;
    return spgi_write_struct(info, size, &current, sizeof current);
}

spg_status spg_context_get_error(spg_context *context, char *message, size_t size)
{
    SPGI_REQUIRE(context);
    SPGI_REQUIRE(message);
    if (spgi_check_process() != SPG_OK) {
        snprintf(message, size, "%s", spg_last_error());
        return SPG_OK;
    }
    spgi_mutex_lock(&context->lock);
    snprintf(message, size, "%s", context->message);
    spgi_mutex_unlock(&context->lock);
    return SPG_OK;
}

spg_status spg_context_flush(spg_context *context)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, context->backend->flush(context->device));
}

/* Looks even if nothing was launched: a graph's replay, or a kernel of nvcc's, may have reported.
 */
static spg_status finish(spg_context *context)
{
    SPGI_TRY(context->backend->finish(context->device));
    return spgi_report_collect(context);
}

spg_status spg_context_finish(spg_context *context)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, finish(context));
}

static spg_status trim(spg_context *context)
{
    spgi_pool_trim(context);
    context->counters.peak_bytes = context->counters.bytes_in_use;
    return SPG_OK;
}

spg_status spg_context_trim(spg_context *context)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, trim(context));
}

spg_status spgi_release_new(spg_release_callback callback, void *user, spgi_release **release)
{
    *release = NULL;
    if (!callback)
        return SPG_OK;
    *release = malloc(sizeof **release);
    if (!*release)
        return SPGI_NO_HOST_MEMORY();
    **release = (spgi_release){.callback = callback, .user = user};
    return SPG_OK;
}

void spgi_release_schedule(spg_context *context, spgi_release *release)
{
    if (!release)
        return;
    spgi_context_drain(context);
    release->next = context->due_releases;
    context->due_releases = release;
}

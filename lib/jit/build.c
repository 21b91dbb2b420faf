#include "jit/build.h"

#include "core/backlog.h"
#include "jit/disk_cache.h"
#include "os/thread.h"

#include <stdio.h>
#include <time.h>

struct spgi_build {
    spgi_object object;
    spgi_build *next; /* in the backlog, the oldest first */
    spg_context *context;
    spgi_variant *variant;
    spgi_unit *unit;
    char entry[sizeof SPGI_ENTRY_PREFIX + SPGI_MAX_FUNCTION_NAME];
    bool is_fixed;
    const spgi_backend *backend; /* for the thread, since the context's may change */
    spgi_thread thread;
    bool has_thread;
    int32_t *compiling;  /* the backlog's count, in which the thread has a place */
    spgi_module *module; /* NULL unless it compiled */
};

static const char *function_of(const spgi_build *build)
{
    return build->entry + sizeof SPGI_ENTRY_PREFIX - 1;
}

static void dispose_build(void *self)
{
    const spgi_build *const build = self;
    spgi_drop(build->unit);
    if (build->module)
        build->backend->unload(build->context->device, build->module);
}

static spg_status new_build(const spgi_source *source, const char *function,
                            const spgi_binding *binding, spgi_shape shape, spgi_build **build)
{
    spg_context *const context = binding->context;
    if (!spgi_is_identifier(function))
        return SPGI_INVALID("\"%s\" is not the name of a function", function);
    spgi_unit *unit;
    SPGI_TRY(spgi_unit_new(&unit));
    if (binding->has_report)
        SPGI_TRY(spgi_report_register(context, function));
    SPGI_TRY(spgi_write_prelude(unit, binding, shape, function));
    SPGI_TRY(source->write(source->owner, unit));
    SPGI_TRY(spgi_write_entry(unit, binding, function));
    spgi_build *const created = SPGI_NEW(spgi_build, NULL, dispose_build);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->context = context;
    created->backend = context->backlog ? context->backlog->real : context->backend;
    created->unit = spgi_keep(unit);
    created->is_fixed = source->is_fixed;
    snprintf(created->entry, sizeof created->entry, SPGI_ENTRY_PREFIX "%s", function);
    *build = created;
    return SPG_OK;
}

static spg_status run_compiler(spgi_build *build, spgi_text *log)
{
    const spgi_translation source = {build->unit->source.data, build->entry, build->is_fixed};
    return build->backend->compile(build->context->device, source, &build->module, log);
}

/* `*log` is the compiler's, with the places in the user's files. */
static spg_status compile(spgi_build *build, spgi_text **log)
{
    spgi_text *const raw = spgi_scratch_text();
    spgi_text *const translated = spgi_scratch_text();
    if (!raw || !translated)
        return SPG_ERROR_OUT_OF_MEMORY;
    const spg_status status = run_compiler(build, raw);
    spgi_unit_translate_log(build->unit, spgi_text_string(raw), translated);
    translated->failed |= raw->failed;
    *log = translated;
    if (status == SPG_OK || (status != SPG_ERROR_COMPILE && !*spgi_text_string(translated)))
        return status;
    if (status != SPG_ERROR_COMPILE)
        return SPGI_FAIL(status, "%s\n%s", spg_last_error(), spgi_text_string(translated));
    return SPGI_FAIL(status, "%s does not compile with these arguments:\n%s", function_of(build),
                     spgi_text_string(translated));
}

spg_status spgi_build_log(const spgi_source *source, const char *function,
                          const spgi_binding *binding, spgi_shape shape, spgi_text **log)
{
    spgi_build *build;
    SPGI_TRY(new_build(source, function, binding, shape, &build));
    /* A driver that finds the source in its own cache says nothing, so the time makes it new. */
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    spgi_text_format(&build->unit->source, "/* %" PRId64 " %ld */\n", (int64_t)now.tv_sec,
                     now.tv_nsec);
    SPGI_TRY(spgi_unit_check(build->unit));
    SPGI_TRY(compile(build, log));
    return spgi_text_check(*log);
}

/* What failed on a thread is compiled again here, where its message belongs. */
static spg_status complete(spgi_build *build)
{
    spgi_variant *const variant = build->variant;
    spgi_text *log;
    if (!build->module)
        SPGI_TRY(compile(build, &log));
    if (build->backend->install)
        SPGI_TRY(build->backend->install(build->context->device, build->module, build->entry));
    variant->module = build->module;
    variant->unsaved = true;
    build->module = NULL;
    build->context->counters.kernels_compiled++;
    spgi_dump_source(&variant->disk_key, function_of(build), build->unit->source.data);
    return SPG_OK;
}

static void *compile_on_thread(void *self)
{
    spgi_build *const build = self;
    spgi_text log = {0};
    run_compiler(build, &log);
    spgi_text_free(&log);
    spgi_give_place(build->compiling);
    return NULL;
}

static void join(spgi_build *build)
{
    if (build->has_thread)
        spgi_thread_join(build->thread);
    build->has_thread = false;
}

spg_status spgi_build_finish(spgi_build *build)
{
    join(build);
    build->variant->build = NULL;
    const spg_status status = SPGI_SCOPED(NULL, complete(build));
    build->variant = NULL;
    return status;
}

void spgi_build_save(spg_context *context, spgi_variant *variant)
{
    if (!variant->unsaved)
        return;
    variant->unsaved = false;
    spgi_cache_store(context, &variant->disk_key, variant->module);
}

/* No launch waits for those that are left, so a failure can wait for the next that does. They are
 * saved now, since one that is never launched would be compiled in every run. */
static void end_builds(spgi_backlog *backlog)
{
    while (backlog->builds) {
        spgi_build *const build = backlog->builds;
        backlog->builds = build->next;
        join(build);
        spgi_variant *const variant = build->variant;
        if (variant && build->module && spgi_build_finish(build) == SPG_OK)
            spgi_build_save(build->context, variant);
        if (build->variant)
            build->variant->build = NULL;
        spgi_drop(build);
    }
}

static bool start_thread(spgi_backlog *backlog, spgi_build *build)
{
    build->compiling = &backlog->compiling;
    spgi_take_place(build->compiling, backlog->context->compile_threads);
    build->has_thread = spgi_thread_start(&build->thread, compile_on_thread, build);
    if (!build->has_thread) {
        spgi_give_place(build->compiling);
        return false;
    }
    spgi_build **link = &backlog->builds;
    while (*link)
        link = &(*link)->next;
    *link = build->variant->build = spgi_keep(build);
    backlog->end_builds = end_builds;
    return true;
}

spg_status spgi_build_start(const spgi_source *source, const char *function,
                            const spgi_binding *binding, spgi_shape shape, spgi_variant *variant)
{
    spg_context *const context = binding->context;
    spgi_build *build;
    SPGI_TRY(new_build(source, function, binding, shape, &build));
    build->variant = variant;
    variant->disk_key = spgi_cache_key(context, build->unit->source.data);
    if (spgi_cache_load(context, &variant->disk_key, build->entry, &variant->module)) {
        context->counters.kernels_loaded++;
        spgi_dump_source(&variant->disk_key, function, build->unit->source.data);
        return SPG_OK;
    }
    if (source->is_fixed && context->backlog && start_thread(context->backlog, build))
        return SPG_OK;
    return complete(build);
}

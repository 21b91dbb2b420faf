#include "support/harness.h"

#include "core/object.h"
#include "os/os.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum outcome { PASSED, FAILED, SKIPPED };

static jmp_buf case_end;
static char current_note[512];
static char skip_reason[512];
static char scratch_directory[4096];
static int cases_run;
static int cases_failed;

/* Mesa's llvmpipe ends a work-item's loops after 65535 turns, and cannot run teams of 1. */
static bool on_llvmpipe;

typedef struct belonging {
    struct belonging *next;
    void *thing;
    void (*release)(void *thing);
} belonging;

static belonging *belongings;

static void print_as_comment(const char *text)
{
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        printf("# %.*s\n", (int)length, text);
    }
}

void fail_at(const char *file, int line, const char *format, ...)
{
    char message[10000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    printf("# %s:%d: %s\n", file, line, current_note);
    print_as_comment(message);
    longjmp(case_end, FAILED);
}

void skip(const char *reason)
{
    snprintf(skip_reason, sizeof skip_reason, " # SKIP %s", reason);
    longjmp(case_end, SKIPPED);
}

void check_refusal(const char *file, int line, const char *call, spg_status actual,
                   spg_status expected, const char *words)
{
    if (actual != expected || !strstr(spg_last_error(), words))
        fail_at(file, line, "%s\ngave %s: %s\nexpected %s: ...%s...", call, spg_status_name(actual),
                actual == SPG_OK ? "" : spg_last_error(), spg_status_name(expected), words);
}

void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_note, sizeof current_note, format, arguments);
    va_end(arguments);
}

static void *hold(void *thing, void (*release)(void *))
{
    belonging *const added = malloc(sizeof *added);
    CHECK(added && thing);
    *added = (belonging){belongings, thing, release};
    belongings = added;
    return thing;
}

static void release_belongings(void)
{
    while (belongings) {
        belonging *const first = belongings;
        belongings = first->next;
        first->release(first->thing);
        free(first);
    }
}

static void destroy_handle(void *handle) { spgi_destroy(handle); }

static void destroy_context(void *context) { spg_context_destroy(context); }

void *own(void *handle) { return hold(handle, destroy_handle); }

void *allocate(int64_t count, size_t size) { return hold(calloc((size_t)count + 1, size), free); }

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *const text = allocate(length, 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

spg_device_info device_of(spg_context *context)
{
    spg_device_info info;
    OK(spg_context_get_device(context, &info, sizeof info));
    return info;
}

spg_context_info info_of(spg_context *context)
{
    spg_context_info info;
    OK(spg_context_get_info(context, &info, sizeof info));
    return info;
}

spg_context *another_context(spg_context *like, const spg_context_options *options)
{
    spg_context *context;
    OK(spg_context_create(device_of(like).id, options, &context));
    return hold(context, destroy_context);
}

spg_type usable(spg_context *context, spg_type type)
{
    if (device_of(context).has_f64)
        return type;
    return type == SPG_F64 ? SPG_F32 : type == SPG_C64 ? SPG_C32 : type;
}

void need_f64(spg_context *context)
{
    if (!device_of(context).has_f64)
        skip("the device has no double precision");
}

int64_t sized(int64_t full, int64_t small)
{
    return on_llvmpipe || spgi_environment("SPARSEGPU_TEST_SMALL") ? small : full;
}

void need_full_size(void)
{
    if (sized(false, true))
        skip("this needs a large input, and sizes are small here");
}

spg_context *with_pool(spg_context *context)
{
    spg_context_options options;
    OK(spg_context_options_init(&options, sizeof options));
    options.team_width = info_of(context).team_width;
    return sized(false, true) ? another_context(context, &options) : context;
}

static int natural_width(const spg_device_info *device)
{
    const char *const forced = spgi_environment("SPARSEGPU_TEAM_WIDTH");
    if (forced)
        return (int)strtol(forced, NULL, 10);
    return device->kind == SPG_DEVICE_CPU ? 1 : 32;
}

bool has_natural_width(spg_context *context)
{
    const spg_device_info device = device_of(context);
    return info_of(context).team_width == natural_width(&device);
}

char *scratch_path(const char *name)
{
    if (!*scratch_directory)
        make_scratch_directory(scratch_directory, sizeof scratch_directory);
    return format_text("%s/%s", scratch_directory, name);
}

char *scratch_file(const char *name, const char *text)
{
    char *const path = scratch_path(name);
    FILE *const file = open_file(path, "wb");
    CHECK(file);
    const bool written = fputs(text, file) >= 0;
    CHECK(fclose(file) == 0 && written);
    return path;
}

char *read_file(const char *path)
{
    FILE *const file = open_file(path, "rb");
    if (!file)
        FAIL("cannot open %s", path);
    fseek(file, 0, SEEK_END);
    const long size = ftell(file);
    rewind(file);
    char *const text = allocate(size, 1);
    const size_t got = fread(text, 1, (size_t)size, file);
    fclose(file);
    CHECK(got == (size_t)size);
    return text;
}

char *data_path(const char *name)
{
    const char *const root = spgi_environment("SPARSEGPU_TEST_DATA");
    need_full_size();
    if (!root)
        skip("SPARSEGPU_TEST_DATA is not set");
    return format_text("%s/%s", root, name);
}

int next_row(char **cursor, char **fields, int most)
{
    int count = 0;
    for (char ending = '\t'; **cursor && ending == '\t';) {
        const size_t length = strcspn(*cursor, "\t\n");
        if (count < most)
            fields[count++] = *cursor;
        ending = (*cursor)[length];
        (*cursor)[length] = '\0';
        *cursor += length + (ending != '\0');
    }
    return count;
}

static void report(bool passed, const char *where, const char *name)
{
    cases_failed += !passed;
    printf("%sok %d - %s: %s%s\n", passed ? "" : "not ", ++cases_run, where, name, skip_reason);
    fflush(stdout);
    *skip_reason = '\0';
}

static void run_case(const test_case *test, spg_context *context, const char *where)
{
    *current_note = '\0';
    switch (setjmp(case_end)) {
    case PASSED:
        test->run(context);
        if (context)
            OK(spg_context_finish(context));
        release_belongings();
        if (context && info_of(context).bytes_in_use != 0)
            FAIL("device memory leaked");
        report(true, where, test->name);
        return;
    case SKIPPED:
        report(true, where, test->name);
        break;
    default:
        report(false, where, test->name);
    }
    release_belongings();
}

static bool is_selected(const test_case *test, char **names)
{
    bool any_named = false;
    bool named = false;
    for (char **name = names; *name; name++) {
        if (**name == '-' && strstr(test->name, *name + 1))
            return false;
        any_named |= **name != '-';
        named |= strstr(test->name, *name) != NULL;
    }
    return named || !any_named;
}

static bool runs_at(const test_case *test, const spg_device_info *device, int width)
{
    return !(test->flags & NO_DEVICE) &&
           (width == natural_width(device) || (test->flags & EVERY_WIDTH) ||
            ((test->flags & BOTH_SHAPES) && width != 64));
}

static void run_at_width(const spg_device_info *device, int width, char **names)
{
    char where[64];
    snprintf(where, sizeof where, "%s, teams of %d", device->id, width);
    spg_context_options options;
    spg_context_options_init(&options, sizeof options);
    options.team_width = width;
    options.pool_limit = sized(options.pool_limit, 0);
    spg_context *context = NULL;
    for (const test_case *test = test_cases; test->name; test++) {
        if (!runs_at(test, device, width) || !is_selected(test, names))
            continue;
        if (!context && spg_context_create(device->id, &options, &context) != SPG_OK) {
            print_as_comment(spg_last_error());
            report(false, where, "open the device");
            return;
        }
        const int failed_before = cases_failed;
        run_case(test, context, where);
        /* A failed case may have leaked, or lost the device; the next should not pay for that. */
        if (cases_failed > failed_before) {
            spg_context_destroy(context);
            context = NULL;
        }
    }
    spg_context_destroy(context);
}

static void run_at_widths(const spg_device_info *device, char **names)
{
    static const int widths[] = {1, 32, 64};
    on_llvmpipe = strstr(device->name, "llvmpipe") != NULL;
    if (on_llvmpipe || spgi_environment("SPARSEGPU_TEAM_WIDTH"))
        run_at_width(device, natural_width(device), names);
    else
        for (int w = 0; w < COUNT(widths) && widths[w] <= device->max_group_size; w++)
            run_at_width(device, widths[w], names);
}

static void run_on_devices(char **names)
{
    spg_device_info device;
    int32_t count = 1;
    if (spg_device_find(NULL, &device, sizeof device) != SPG_OK) {
        print_as_comment(spg_last_error());
        report(false, "host", "find a device");
        return;
    }
    if (!spgi_environment("SPARSEGPU_DEVICE"))
        spg_device_count(&count);
    for (int32_t i = 0; i < count; i++) {
        if (count > 1)
            spg_device_get_info(i, &device, sizeof device);
        printf("# %s is %s (%s)\n", device.id, device.name, device.driver);
        if (count > 1 && *device.unusable)
            printf("ok %d - %s # SKIP %s\n", ++cases_run, device.id, device.unusable);
        else
            run_at_widths(&device, names);
    }
}

/* A misspelt selector would pass by running nothing, or slow a run by leaving nothing out. */
static void check_selectors(char **names)
{
    for (; *names; names++) {
        const test_case *test = test_cases;
        while (test->name && !strstr(test->name, *names + (**names == '-')))
            test++;
        if (!test->name)
            report(false, "no case matches", *names);
    }
}

int main(int argc, char **argv)
{
    (void)argc;
    check_selectors(argv + 1);
    bool needs_device = false;
    for (const test_case *test = test_cases; test->name; test++)
        if (!(test->flags & NO_DEVICE))
            needs_device = true;
        else if (is_selected(test, argv + 1))
            run_case(test, NULL, "host");
    if (needs_device)
        run_on_devices(argv + 1);
    printf("1..%d\n", cases_run);
    if (*scratch_directory)
        remove_tree(scratch_directory);
    return cases_failed > 0;
}

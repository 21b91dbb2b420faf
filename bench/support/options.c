/* The benchmarks' command line, their devices, and failing. */
#include "support/bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bench_options bench = {.seed = 1};

static const char *only;
static const char *parts;

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

void check_status(spg_status status, const char *file, int32_t line)
{
    if (status != SPG_OK)
        fail("%s:%d: %s", file, line, spg_last_error());
}

void *allocate(int64_t count, size_t size)
{
    void *const memory = calloc((size_t)count + 1, size);
    if (!memory)
        fail("out of host memory");
    return memory;
}

spg_device_info device_of(const spg_context *context)
{
    spg_device_info device;
    CHECK(spg_context_get_device(context, &device, sizeof device));
    return device;
}

static bool is_listed(const char *list, const char *name)
{
    for (size_t length; *list; list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        if (length == strlen(name) && strncmp(list, name, length) == 0)
            return true;
    }
    return false;
}

bool wants_case(const char *name) { return !only || is_listed(only, name); }

bool wants_part(const char *name) { return !parts || is_listed(parts, name); }

static void open_devices(const char *wanted)
{
    CHECK(spg_context_create(wanted, NULL, &bench.contexts[bench.context_count++]));
    const spg_device_info first = device_of(bench.contexts[0]);
    spg_device_info second;
    if (!wanted && first.backend == SPG_BACKEND_CUDA &&
        spg_device_find("opencl", &second, sizeof second) == SPG_OK && second.kind == first.kind)
        CHECK(spg_context_create(second.id, NULL, &bench.contexts[bench.context_count++]));
    for (int32_t i = 0; i < bench.context_count; i++) {
        const spg_device_info device = device_of(bench.contexts[i]);
        fprintf(bench.json ? stderr : stdout, "%s is %s (%s)\n", device.id, device.name,
                device.driver);
    }
    if (bench.scale == 0)
        bench.scale = first.kind == SPG_DEVICE_GPU ? 1 : 1.0 / 16;
}

static const char *default_data(void)
{
    static char path[4096];
    const char *const root = getenv("SPARSEGPU_TEST_DATA");
    if (!root || !*root)
        return NULL;
    snprintf(path, sizeof path, "%s/matrices", root);
    return path;
}

void bench_start(int argc, char **argv)
{
    const char *device = getenv("SPARSEGPU_DEVICE");
    const char *scale = "0";
    const char *seed = "1";
    bench.data = default_data();
    const struct {
        const char *name;
        const char **value;
    } options[] = {{"--device", &device}, {"--scale", &scale}, {"--seed", &seed},
                   {"--only", &only},     {"--parts", &parts}, {"--data", &bench.data}};
    for (int32_t i = 1; i < argc; i++) {
        int32_t at = 0;
        while (at < COUNT(options) && strcmp(argv[i], options[at].name) != 0)
            at++;
        if (at < COUNT(options) && i + 1 < argc)
            *options[at].value = argv[++i];
        else if (strcmp(argv[i], "--json") == 0)
            bench.json = true;
        else
            fail("usage: %s [--device D] [--scale S] [--seed N] [--only CASE,...] "
                 "[--parts TABLE,...] [--data FOLDER] [--json]",
                 argv[0]);
    }
    char *end;
    bench.scale = strtod(scale, &end);
    if (*end || !(bench.scale >= 0 && bench.scale <= 8))
        fail("--scale takes a number up to 8");
    bench.seed = strtoull(seed, NULL, 10);
    open_devices(device && *device ? device : NULL);
}

void bench_end(void)
{
    while (bench.context_count > 0)
        spg_context_destroy(bench.contexts[--bench.context_count]);
}

/* The benchmarks' options and devices. */
#include "support/bench.h"

#include <stdio.h>
#include <stdlib.h>

bench_options bench = {.seed = 1};

static const option options[] = {
    {"--device", "DEVICE", "default: the best of each backend"},
    {"--scale", "S", "of the generated sizes, up to 8 (default 1 on a GPU, else 1/16)"},
    {"--seed", "N", "of the generated inputs (default 1)"},
    {"--only", "CASE,...", "these matrices"},
    {"--parts", "TABLE,...", "these tables"},
    {"--data", "FOLDER", "of real matrices (default $SPARSEGPU_TEST_DATA/matrices)"},
    {"--json", NULL, "one JSON object to a table"},
    {"--help", NULL, "show this"},
    {0},
};

void check_status(spg_status status, const char *file, int32_t line)
{
    if (status != SPG_OK)
        fail("%s:%d: %s", file, line, spg_last_error());
}

spg_device_info device_of(const spg_context *context)
{
    spg_device_info device;
    CHECK(spg_context_get_device(context, &device, sizeof device));
    return device;
}

static bool is_wanted(const char *list, const char *name)
{
    return !list || place_among(list, ',', name) >= 0;
}

bool wants_case(const char *name) { return is_wanted(option_text("--only"), name); }

bool wants_part(const char *name) { return is_wanted(option_text("--parts"), name); }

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
    (void)argc;
    program_name = argv[0];
    accept_options(options);
    read_command_line(argv + 1, 0);
    if (option_text("--help")) {
        printf("Usage: %s [OPTIONS]\n\n", program_name);
        print_options();
        exit(EXIT_SUCCESS);
    }
    bench.scale = option_real("--scale", 0, 0);
    if (bench.scale > 8)
        fail_usage("--scale takes a number up to 8");
    bench.seed = (uint64_t)option_integer("--seed", 1, 0);
    bench.data = option_text("--data") ? option_text("--data") : default_data();
    bench.json = option_text("--json");
    const char *const device =
        option_text("--device") ? option_text("--device") : getenv("SPARSEGPU_DEVICE");
    open_devices(device && *device ? device : NULL);
}

void bench_end(void)
{
    while (bench.context_count > 0)
        spg_context_destroy(bench.contexts[--bench.context_count]);
}

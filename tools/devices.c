/* sparsegpu devices */
#include "command.h"

#include <string.h>

static void report_one(const spg_device_info *device, bool is_chosen)
{
    report_record();
    report_text("id", device->id);
    report_text("name", device->name);
    report_text("kind", device->kind == SPG_DEVICE_GPU   ? "gpu"
                        : device->kind == SPG_DEVICE_CPU ? "cpu"
                                                         : "other");
    report_text("driver", device->driver);
    report_integer("compute_units", device->compute_units);
    report_integer("memory_mib", device->memory_bytes >> 20);
    report_flag("f64", device->has_f64);
    if (*device->unusable)
        report_text("unusable", device->unusable);
    report_flag("default", is_chosen);
}

static void run(void)
{
    spg_device_info chosen;
    int32_t count;
    if (option_text("--check")) {
        check_device();
        return;
    }
    check(spg_device_find(option_text("--device"), &chosen, sizeof chosen));
    check(spg_device_count(&count));
    report_list_begin("devices");
    for (int32_t i = 0; i < count; i++) {
        spg_device_info device;
        check(spg_device_get_info(i, &device, sizeof device));
        report_one(&device, strcmp(device.id, chosen.id) == 0);
    }
    report_list_end();
    report_end();
}

static const option options[] = {
    {"--check", NULL, "test the device, and print what a bug report needs"}, {0}};

const subcommand devices_command = {.name = "devices",
                                    .operands = "",
                                    .summary =
                                        "List the devices, and mark the one that would be used",
                                    .options = options,
                                    .run = run};

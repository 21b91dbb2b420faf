/* Choosing the default device. This program's own OpenCL functions stand in for the loader's, and
 * offer an empty platform, then a CPU, then a small and a large GPU. */
#include "support/harness.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

typedef struct fake_device {
    const char *name;
    cl_device_type type;
    cl_uint units;
    cl_bool unified;
} fake_device;

typedef struct fake_platform {
    cl_uint count;
    fake_device devices[2];
} fake_platform;

static fake_platform fakes[] = {
    {0},
    {1, {{"Many-core processor", CL_DEVICE_TYPE_CPU, 256, CL_TRUE}}},
    {2,
     {{"Built-in graphics", CL_DEVICE_TYPE_GPU, 96, CL_TRUE},
      {"Graphics card", CL_DEVICE_TYPE_GPU, 40, CL_FALSE}}},
};

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
    *num_platforms = COUNT(fakes);
    for (cl_uint i = 0; i < num_entries && i < *num_platforms; i++)
        platforms[i] = (cl_platform_id)&fakes[i];
    return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries,
                      cl_device_id *devices, cl_uint *num_devices)
{
    (void)device_type;
    fake_platform *const fake = (fake_platform *)platform;
    for (cl_uint i = 0; i < num_entries && i < fake->count; i++)
        devices[i] = (cl_device_id)&fake->devices[i];
    *num_devices = fake->count;
    return fake->count ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    const fake_device *const fake = (const fake_device *)device;
    const struct {
        cl_device_info name;
        const void *data;
        size_t size;
    } answers[] = {{CL_DEVICE_NAME, fake->name, strlen(fake->name) + 1},
                   {CL_DEVICE_TYPE, &fake->type, sizeof fake->type},
                   {CL_DEVICE_MAX_COMPUTE_UNITS, &fake->units, sizeof fake->units},
                   {CL_DEVICE_HOST_UNIFIED_MEMORY, &fake->unified, sizeof fake->unified}};
    for (int i = 0; i < COUNT(answers); i++) {
        if (answers[i].name != param_name)
            continue;
        if (param_value && answers[i].size <= param_value_size)
            memcpy(param_value, answers[i].data, answers[i].size);
        if (param_value_size_ret)
            *param_value_size_ret = answers[i].size;
        return CL_SUCCESS;
    }
    return CL_INVALID_VALUE;
}

static bool selects(const char *wanted, const char *id)
{
    spg_device_info found;
    OK(spg_device_find(wanted, &found, sizeof found));
    return strcmp(found.id, id) == 0;
}

static void the_best_gpu_is_the_default(spg_context *context)
{
    (void)context;
    setenv("CUDA_VISIBLE_DEVICES", "-1", 1);
    unsetenv("SPARSEGPU_DEVICE");
    CHECK(selects(NULL, "opencl:2"));
    CHECK(selects("opencl", "opencl:2"));
    CHECK(selects("BUILT-IN", "opencl:1"));
    setenv("SPARSEGPU_DEVICE", "processor", 1);
    CHECK(selects(NULL, "opencl:0"));
    CHECK(selects("opencl:1", "opencl:1"));
}

const test_case test_cases[] = {CASE(the_best_gpu_is_the_default, NO_DEVICE), {0}};

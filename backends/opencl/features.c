/* What an OpenCL device claims beyond the core of version 1.2. */
#include "opencl/device.h"
#include "os/os.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_SUB_GROUP_SIZES = 16, USUAL_WIDTH = 32, WIDEST = 64 };

/* The queries of extensions, which older headers lack. */
enum {
    NV_COMPUTE_CAPABILITY_MAJOR = 0x4000, /* cl_nv_device_attribute_query */
    AMD_WAVEFRONT_WIDTH = 0x4043,         /* cl_amd_device_attribute_query */
    INTEL_SUB_GROUP_SIZES = 0x4108,       /* cl_intel_required_subgroup_size */
    F32_ATOMICS = 0x4231,                 /* cl_ext_float_atomics */
    F64_ATOMICS = 0x4232,
    GLOBAL_ATOMIC_ADD = 1 << 1
};

static bool has(cl_device_id device, const char *extension)
{
    return spgi_opencl_string_holds(device, CL_DEVICE_EXTENSIONS, extension);
}

static int64_t number_from(cl_device_id device, const char *extension, cl_device_info which)
{
    return has(device, extension) ? spgi_opencl_number(device, which) : 0;
}

static bool can_fix_width(cl_device_id device, int64_t width)
{
    size_t widths[MAX_SUB_GROUP_SIZES] = {0};
    if (!has(device, "cl_intel_required_subgroup_size") ||
        clGetDeviceInfo(device, INTEL_SUB_GROUP_SIZES, sizeof widths, widths, NULL) != CL_SUCCESS)
        return false;
    for (int32_t i = 0; i < MAX_SUB_GROUP_SIZES; i++)
        if ((int64_t)widths[i] == width)
            return true;
    return false;
}

/* Returns the width. Khronos' sub-groups need not tell theirs, which the proof then finds. */
static int32_t find_sub_groups(cl_device_id device, int64_t wavefront, spgi_capabilities *found)
{
    const char *const setting = spgi_environment("SPARSEGPU_SHUFFLE_WIDTH");
    const int64_t wanted = setting     ? strtoll(setting, NULL, 10)
                           : wavefront ? wavefront
                                       : USUAL_WIDTH;
    if (!spgi_is_power_of_two(wanted) || wanted == 1 || wanted > WIDEST)
        return 1;
    found->fixes_width = can_fix_width(device, wanted);
    found->sub_groups = wavefront                                ? SPGI_AMD_SUB_GROUPS
                        : has(device, "cl_khr_subgroup_shuffle") ? SPGI_KHRONOS_SUB_GROUPS
                        : has(device, "cl_intel_subgroups")      ? SPGI_INTEL_SUB_GROUPS
                                                                 : SPGI_NO_SUB_GROUPS;
    return found->sub_groups ? (int32_t)wanted : 1;
}

static bool adds_atomically(cl_device_id device, cl_device_info atomics)
{
    return number_from(device, "cl_ext_float_atomics", atomics) & GLOBAL_ATOMIC_ADD;
}

/* The shuffles and votes that we write in NVIDIA's assembly are used from compute capability 7 on.
 * NVIDIA and llvmpipe run larger groups than they say that a kernel can, and AMD any of ours. */
int32_t spgi_opencl_find_features(cl_device_id device, spgi_capabilities *found)
{
    const int64_t nvidia =
        number_from(device, "cl_nv_device_attribute_query", NV_COMPUTE_CAPABILITY_MAJOR);
    if (nvidia >= 7) {
        *found = (spgi_capabilities){
            .inline_ptx = true, .group_progress = true, .mma_rows = spgi_mma_rows(nvidia)};
        return USUAL_WIDTH;
    }
    const bool is_gpu = spgi_opencl_number(device, CL_DEVICE_TYPE) == CL_DEVICE_TYPE_GPU;
    const bool is_amd = is_gpu && has(device, "cl_amd_media_ops");
    const int64_t wavefront = is_amd ? spgi_opencl_number(device, AMD_WAVEFRONT_WIDTH) : 0;
    const bool is_llvmpipe = spgi_opencl_string_holds(device, CL_DEVICE_NAME, "llvmpipe");
    *found = (spgi_capabilities){.confuses_bytes = is_llvmpipe,
                                 .adds_only_on_device = wavefront > 0,
                                 .adds_f32 = wavefront || adds_atomically(device, F32_ATOMICS),
                                 .adds_f64 = wavefront || adds_atomically(device, F64_ATOMICS)};
    found->loads_atomically = found->adds_f32 || (is_gpu && !nvidia);
    /* PoCL 7 imitates sub-groups on a CPU with barriers, and crashes where teams part ways. */
    const bool imitates =
        is_llvmpipe || (!is_gpu && spgi_opencl_string_holds(device, CL_DEVICE_VERSION, "PoCL"));
    const int32_t width = imitates ? 1 : find_sub_groups(device, wavefront, found);
    /* A CPU's groups need no registers, but its compiler may narrow the sub-groups. */
    const bool is_cpu = spgi_opencl_number(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
    found->limits_kernels =
        is_cpu ? width > 1 && !found->fixes_width : !nvidia && !wavefront && !is_llvmpipe;
    return width;
}

/* Compilers hide sub-groups and float atomics unless asked for their newest language. */
static const char *newest_standard(cl_device_id device)
{
    if (spgi_opencl_string_holds(device, CL_DEVICE_VERSION, "OpenCL 3."))
        return "CL3.0";
    return spgi_opencl_string_holds(device, CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 2.") ? "CL2.0"
                                                                                       : "CL1.2";
}

/* Unless asked, a compiler may leave f32 quotients 2.5 ulp off. */
void spgi_opencl_choose_options(spgi_opencl_device *device)
{
    const bool can_round = spgi_opencl_number(device->id, CL_DEVICE_SINGLE_FP_CONFIG) &
                           CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    snprintf(device->options, sizeof device->options, "-cl-std=%s%s%s", newest_standard(device->id),
             can_round ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
             device->capabilities->inline_ptx ? " -cl-nv-verbose" : "");
}

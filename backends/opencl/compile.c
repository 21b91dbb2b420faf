/* Building OpenCL programs, and launching their kernels. */
#include "opencl/device.h"

#include <stdlib.h>
#include <string.h>

typedef struct opencl_module {
    cl_program program;
    cl_kernel kernel;
} opencl_module;

static void fetch_log(const spgi_opencl_device *device, cl_program program, spgi_text *log)
{
    size_t size = 0;
    if (clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) !=
        CL_SUCCESS)
        return;
    char *const text = spgi_text_extend(log, size);
    if (text && clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, text,
                                      NULL) != CL_SUCCESS)
        *text = '\0';
}

static spg_status build_kernel(const spgi_opencl_device *device, opencl_module *module,
                               const char *entry, spgi_text *log)
{
    cl_int error = clBuildProgram(module->program, 1, &device->id, device->options, NULL, NULL);
    if (log)
        fetch_log(device, module->program, log);
    /* Some runtimes report an undefined function as a bad binary. */
    if (error == CL_BUILD_PROGRAM_FAILURE || error == CL_INVALID_BINARY)
        return SPGI_FAIL(SPG_ERROR_COMPILE, "clBuildProgram failed");
    SPGI_TRY(spgi_opencl_check(error, "clBuildProgram"));
    module->kernel = clCreateKernel(module->program, entry, &error);
    return spgi_opencl_check(error, "clCreateKernel");
}

/* Takes over `program`. */
static spg_status make_module(spgi_device *device, cl_program program, const char *entry,
                              spgi_module **module, spgi_text *log)
{
    opencl_module *const made = calloc(1, sizeof *made);
    if (!made) {
        clReleaseProgram(program);
        return SPGI_NO_HOST_MEMORY();
    }
    made->program = program;
    const spg_status status = build_kernel(device, made, entry, log);
    if (status == SPG_OK)
        *module = made;
    else
        spgi_opencl_unload(device, made);
    return status;
}

spg_status spgi_opencl_compile(spgi_device *device, spgi_translation source, spgi_module **module,
                               spgi_text *log)
{
    const spgi_opencl_device *const opened = device;
    cl_int error;
    cl_program program = clCreateProgramWithSource(opened->context, 1, &source.text, NULL, &error);
    SPGI_TRY(spgi_opencl_check(error, "clCreateProgramWithSource"));
    return make_module(device, program, source.entry, module, log);
}

spg_status spgi_opencl_load(spgi_device *device, const void *binary, size_t size, const char *entry,
                            spgi_module **module)
{
    const spgi_opencl_device *const opened = device;
    const unsigned char *bytes = binary;
    cl_int error;
    cl_program program =
        clCreateProgramWithBinary(opened->context, 1, &opened->id, &size, &bytes, NULL, &error);
    SPGI_TRY(spgi_opencl_check(error, "clCreateProgramWithBinary"));
    return make_module(device, program, entry, module, NULL);
}

/* A program has one binary for each device of its context, and a caller's context may have many.
 * rusticl aborts if it is offered room for more. */
spg_status spgi_opencl_save(spgi_device *device, spgi_module *module, spgi_text *binary)
{
    enum { MAX_DEVICES = 64 };
    cl_program program = ((opencl_module *)module)->program;
    cl_device_id ids[MAX_DEVICES] = {0};
    size_t sizes[MAX_DEVICES] = {0};
    char *binaries[MAX_DEVICES] = {0};
    size_t id_bytes = 0;
    SPGI_TRY(SPGI_CL(clGetProgramInfo, program, CL_PROGRAM_DEVICES, sizeof ids, ids, &id_bytes));
    const size_t count = id_bytes / sizeof(cl_device_id);
    SPGI_TRY(SPGI_CL(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes,
                     sizes, NULL));
    for (size_t i = 0; i < count; i++)
        if (ids[i] == ((spgi_opencl_device *)device)->id)
            binaries[i] = spgi_text_extend(binary, sizes[i]);
    SPGI_TRY(spgi_text_check(binary));
    return SPGI_CL(clGetProgramInfo, program, CL_PROGRAM_BINARIES, count * sizeof *binaries,
                   binaries, NULL);
}

/* Only NVIDIA's compiler tells, and only in its log: "Used 32 registers". */
static int32_t registers_of(const spgi_opencl_device *device, cl_program program)
{
    spgi_text log = {0};
    fetch_log(device, program, &log);
    const char *const used = strstr(spgi_text_string(&log), "Used ");
    const int32_t registers = used ? (int32_t)strtol(used + strlen("Used "), NULL, 10) : -1;
    spgi_text_free(&log);
    return registers;
}

spg_status spgi_opencl_inspect(spgi_device *device, spgi_module *module, spgi_module_info *info)
{
    const spgi_opencl_device *const opened = device;
    const opencl_module *const built = module;
    cl_ulong private_bytes = 0;
    cl_ulong local_bytes = 0;
    SPGI_TRY(SPGI_CL(clGetKernelWorkGroupInfo, built->kernel, opened->id,
                     CL_KERNEL_PRIVATE_MEM_SIZE, sizeof private_bytes, &private_bytes, NULL));
    SPGI_TRY(SPGI_CL(clGetKernelWorkGroupInfo, built->kernel, opened->id, CL_KERNEL_LOCAL_MEM_SIZE,
                     sizeof local_bytes, &local_bytes, NULL));
    *info = (spgi_module_info){registers_of(opened, built->program), (int64_t)private_bytes,
                               (int64_t)local_bytes};
    return SPG_OK;
}

/* The query is cl_khr_subgroups', which the loader of OpenCL 1.2 does not export. */
static int64_t sub_group_width(const spgi_opencl_device *device, cl_kernel kernel,
                               size_t group_size)
{
    enum { MAX_SUB_GROUP_SIZE_FOR_NDRANGE = 0x2033 };
    cl_int(CL_API_CALL * query)(cl_kernel, cl_device_id, cl_uint, size_t, const void *, size_t,
                                void *, size_t *);
    cl_platform_id platform = NULL;
    clGetDeviceInfo(device->id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    void *const address =
        clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSubGroupInfoKHR");
    memcpy(&query, &address, sizeof query);
    size_t width = 0;
    if (query)
        query(kernel, device->id, MAX_SUB_GROUP_SIZE_FOR_NDRANGE, sizeof group_size, &group_size,
              sizeof width, &width, NULL);
    return (int64_t)width;
}

static size_t largest_group(const spgi_opencl_device *device, cl_kernel kernel)
{
    size_t size = 0;
    clGetKernelWorkGroupInfo(kernel, device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof size, &size,
                             NULL);
    return size;
}

spgi_module_limits spgi_opencl_limits(spgi_device *device, spgi_module *module)
{
    const spgi_opencl_device *const opened = device;
    cl_kernel kernel = ((opencl_module *)module)->kernel;
    const size_t size = largest_group(opened, kernel);
    const bool may_vary = opened->capabilities->sub_groups && !opened->capabilities->fixes_width;
    return (spgi_module_limits){(int64_t)size,
                                may_vary ? sub_group_width(opened, kernel, size) : 0};
}

void spgi_opencl_unload(spgi_device *device, spgi_module *module)
{
    (void)device;
    opencl_module *const built = module;
    if (built->kernel)
        clReleaseKernel(built->kernel);
    clReleaseProgram(built->program);
    free(built);
}

/* Memory takes two slots, the cl_mem and a byte offset: see SPG_POINTER_PARAMETER. */
static spg_status set_parameter(cl_kernel kernel, const spgi_parameter *parameter, cl_uint *slot)
{
    if (parameter->size > 0)
        return SPGI_CL(clSetKernelArg, kernel, (*slot)++, parameter->size, parameter->data);
    cl_mem memory = parameter->address.handle;
    const cl_long offset = parameter->address.offset;
    SPGI_TRY(SPGI_CL(clSetKernelArg, kernel, (*slot)++, sizeof(cl_mem), &memory));
    return SPGI_CL(clSetKernelArg, kernel, (*slot)++, sizeof offset, &offset);
}

/* Drivers accept more than they say, so the limits only explain a launch that has failed. */
static spg_status explain(spg_status status, const spgi_opencl_device *device, cl_kernel kernel,
                          spgi_grid grid, const spgi_parameter *parameters, int32_t count)
{
    const int64_t room = spgi_opencl_number(device->id, CL_DEVICE_MAX_PARAMETER_SIZE);
    const size_t most = largest_group(device, kernel);
    int64_t bytes = 0;
    for (int32_t i = 0; i < count; i++)
        bytes += parameters[i].size ? (int64_t)parameters[i].size : 2 * (int64_t)sizeof(cl_long);
    if (room > 0 && bytes > room)
        return SPGI_FAIL(status,
                         "%s; the arguments have %" PRId64 " bytes, and the device takes %" PRId64,
                         spg_last_error(), bytes, room);
    if (most > 0 && (size_t)grid.group_size > most && !device->capabilities->inline_ptx)
        return SPGI_FAIL(status,
                         "%s; the device runs this kernel in groups of at most %zu, not %d: set a "
                         "smaller `group_size`",
                         spg_last_error(), most, grid.group_size);
    return status;
}

static spg_status enqueue(const spgi_opencl_device *device, cl_kernel kernel, spgi_grid grid,
                          const spgi_parameter *parameters, int32_t count)
{
    cl_uint slot = 0;
    for (int32_t i = 0; i < count; i++)
        SPGI_TRY(set_parameter(kernel, &parameters[i], &slot));
    const size_t local = (size_t)grid.group_size;
    const size_t global = (size_t)grid.groups * local;
    return SPGI_CL(clEnqueueNDRangeKernel, device->queue, kernel, 1, NULL, &global, &local, 0, NULL,
                   NULL);
}

spg_status spgi_opencl_launch(spgi_device *device, spgi_module *module, spgi_grid grid,
                              const spgi_parameter *parameters, int32_t count)
{
    cl_kernel kernel = ((opencl_module *)module)->kernel;
    const spg_status status = enqueue(device, kernel, grid, parameters, count);
    return status == SPG_OK ? SPG_OK : explain(status, device, kernel, grid, parameters, count);
}

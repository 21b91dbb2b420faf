/* Finding, describing and opening OpenCL devices. */
#include "opencl/device.h"
#include "os/os.h"
#include "os/signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLATFORMS = 32, MAX_DEVICES = 128 };

/* Each device has one OpenCL context for the life of the process, like CUDA's primary one: CLBlast
 * caches programs by context, and would otherwise keep every context we ever made. */
static struct {
    cl_device_id ids[MAX_DEVICES];
    cl_context contexts[MAX_DEVICES];
    int32_t count;
    spgi_mutex lock;
} all = {.lock = SPGI_MUTEX_INIT};

static void find_devices(void)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        return;
    for (int32_t i = 0; i < spgi_min(platform_count, MAX_PLATFORMS); i++) {
        const cl_uint room = (cl_uint)(MAX_DEVICES - all.count);
        cl_uint found = 0;
        if (room > 0 && clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room, all.ids + all.count,
                                       &found) == CL_SUCCESS)
            all.count += (int32_t)spgi_min(found, room);
    }
}

static void start_drivers(void) { spgi_run_keeping_handlers(find_devices); }

int32_t spgi_opencl_count(const char **why_none)
{
    static spgi_once once = SPGI_ONCE_INIT;
    spgi_run_once(&once, start_drivers);
    *why_none = "no platform has a device (the package pocl-opencl-icd offers the CPU)";
    return all.count;
}

int64_t spgi_opencl_number(cl_device_id device, cl_device_info which)
{
    union {
        cl_uint narrow;
        cl_ulong wide;
    } value = {.wide = 0};
    size_t size = 0;
    if (clGetDeviceInfo(device, which, sizeof value, &value, &size) != CL_SUCCESS)
        return 0;
    return size == sizeof value.narrow ? value.narrow : (int64_t)value.wide;
}

static void add_string(spgi_text *text, cl_device_id device, cl_device_info which)
{
    size_t size = 0;
    if (clGetDeviceInfo(device, which, 0, NULL, &size) != CL_SUCCESS)
        return;
    char *const string = spgi_text_extend(text, size);
    if (!string)
        return;
    memset(string, 0, size);
    clGetDeviceInfo(device, which, size, string, NULL);
    text->length = strlen(text->data);
}

/* Allocates nothing, so that a lack of memory cannot pass for a lack of a feature. */
bool spgi_opencl_string_holds(cl_device_id device, cl_device_info which, const char *part)
{
    char text[32768] = "";
    return clGetDeviceInfo(device, which, sizeof text - 1, text, NULL) == CL_SUCCESS &&
           strstr(text, part);
}

/* Two imitations of a GPU get its shapes. A simulator claims to be of every type. Mesa's llvmpipe
 * claims to be a CPU, but its loops go wrong in groups that do not fill its vectors. */
static spg_device_kind kind_of(cl_device_id device)
{
    if (spgi_opencl_string_holds(device, CL_DEVICE_NAME, "llvmpipe"))
        return SPG_DEVICE_OTHER;
    const int64_t type =
        spgi_opencl_number(device, CL_DEVICE_TYPE) & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU);
    return type == CL_DEVICE_TYPE_CPU   ? SPG_DEVICE_CPU
           : type == CL_DEVICE_TYPE_GPU ? SPG_DEVICE_GPU
                                        : SPG_DEVICE_OTHER;
}

static spg_status name_device(cl_device_id device, spg_device_info *info)
{
    spgi_text name = {0};
    spgi_text driver = {0};
    add_string(&name, device, CL_DEVICE_NAME);
    add_string(&driver, device, CL_DEVICE_VERSION);
    spgi_text_add(&driver, ", driver ");
    add_string(&driver, device, CL_DRIVER_VERSION);
    snprintf(info->name, sizeof info->name, "%s", spgi_text_string(&name));
    snprintf(info->driver, sizeof info->driver, "%s", spgi_text_string(&driver));
    const bool failed = name.failed || driver.failed;
    spgi_text_free(&name);
    spgi_text_free(&driver);
    return failed ? SPGI_NO_HOST_MEMORY() : SPG_OK;
}

static spg_status describe(cl_device_id device, spg_device_info *info)
{
    *info = (spg_device_info){
        .backend = SPG_BACKEND_OPENCL,
        .kind = kind_of(device),
        .compute_units =
            (int32_t)spgi_max(1, spgi_opencl_number(device, CL_DEVICE_MAX_COMPUTE_UNITS)),
        .integrated = spgi_opencl_number(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
        .has_f64 = spgi_opencl_string_holds(device, CL_DEVICE_EXTENSIONS, "cl_khr_fp64"),
        .has_atomics64 =
            spgi_opencl_string_holds(device, CL_DEVICE_EXTENSIONS, "cl_khr_int64_base_atomics"),
        .shuffle_width = spgi_opencl_find_features(device, &(spgi_capabilities){0}),
        .max_group_size =
            (int32_t)spgi_min(spgi_opencl_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE), 1 << 20),
        .memory_bytes = spgi_opencl_number(device, CL_DEVICE_GLOBAL_MEM_SIZE),
        .max_allocation_bytes = spgi_opencl_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .local_memory_bytes = spgi_opencl_number(device, CL_DEVICE_LOCAL_MEM_SIZE),
        .cache_bytes = spgi_opencl_number(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
    };
    int32_t ordinal = 0;
    while (ordinal < all.count && all.ids[ordinal] != device)
        ordinal++;
    /* A caller's sub-device is in no list. */
    if (ordinal < all.count)
        snprintf(info->id, sizeof info->id, "opencl:%d", ordinal);
    else
        snprintf(info->id, sizeof info->id, "opencl");
    return name_device(device, info);
}

spg_status spgi_opencl_describe(int32_t ordinal, spg_device_info *info)
{
    return describe(all.ids[ordinal], info);
}

static spg_status shared_context(int32_t ordinal, cl_context *context)
{
    cl_platform_id platform = NULL;
    SPGI_TRY(SPGI_CL(clGetDeviceInfo, all.ids[ordinal], CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                     &platform, NULL));
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    cl_int error = CL_SUCCESS;
    spgi_mutex_lock(&all.lock);
    if (!all.contexts[ordinal])
        all.contexts[ordinal] =
            clCreateContext(properties, 1, &all.ids[ordinal], NULL, NULL, &error);
    *context = all.contexts[ordinal];
    spgi_mutex_unlock(&all.lock);
    return spgi_opencl_check(error, "clCreateContext");
}

static spg_status make_queue(int32_t ordinal, spgi_opencl_device *device)
{
    device->id = all.ids[ordinal];
    SPGI_TRY(shared_context(ordinal, &device->context));
    cl_int error;
    device->queue =
        clCreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE, &error);
    return spgi_opencl_check(error, "clCreateCommandQueue");
}

static spg_status inspect_queue(cl_command_queue queue, cl_device_id *id, cl_context *context)
{
    cl_command_queue_properties properties = 0;
    SPGI_TRY(SPGI_CL(clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES, sizeof properties,
                     &properties, NULL));
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return SPGI_INVALID("the queue must run its commands in order");
    SPGI_TRY(
        SPGI_CL(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), id, NULL));
    return SPGI_CL(clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT, sizeof(cl_context), context,
                   NULL);
}

static spg_status adopt_queue(cl_command_queue queue, spgi_opencl_device *device)
{
    SPGI_TRY(inspect_queue(queue, &device->id, &device->context));
    SPGI_TRY(SPGI_CL(clRetainCommandQueue, queue));
    device->queue = queue;
    device->foreign = true;
    return SPG_OK;
}

spg_status spgi_opencl_open(int32_t ordinal, void *queue, spgi_device **device,
                            spg_device_info *info, spgi_capabilities *capabilities)
{
    const char *why_none;
    spgi_opencl_count(&why_none);
    spgi_opencl_device *const opened = calloc(1, sizeof *opened);
    if (!opened)
        return SPGI_NO_HOST_MEMORY();
    spg_status status = queue ? adopt_queue(queue, opened) : make_queue(ordinal, opened);
    if (status == SPG_OK)
        status = describe(opened->id, info);
    if (status != SPG_OK) {
        spgi_opencl_close(opened);
        return status;
    }
    opened->capabilities = capabilities;
    spgi_opencl_find_features(opened->id, capabilities);
    spgi_opencl_choose_options(opened);
    opened->is_host = info->kind == SPG_DEVICE_CPU;
    *device = opened;
    return SPG_OK;
}

void spgi_opencl_close(spgi_device *device)
{
    spgi_opencl_device *const opened = device;
#ifdef HAVE_CLBLAST
    if (opened->foreign && opened->used_blas)
        spgi_opencl_forget_blas();
#endif
    if (opened->queue)
        clReleaseCommandQueue(opened->queue);
    free(opened);
}

static spg_status order_after(cl_command_queue earlier, cl_command_queue later)
{
    cl_event done;
    SPGI_TRY(SPGI_CL(clEnqueueMarkerWithWaitList, earlier, 0, NULL, &done));
    spg_status status = SPGI_CL(clFlush, earlier);
    if (status == SPG_OK)
        status = SPGI_CL(clEnqueueBarrierWithWaitList, later, 1, &done, NULL);
    clReleaseEvent(done);
    return status;
}

spg_status spgi_opencl_set_queue(spgi_device *device, void *queue)
{
    spgi_opencl_device *const opened = device;
    if (queue == opened->queue)
        return SPG_OK;
    cl_device_id id = NULL;
    cl_context context = NULL;
    SPGI_TRY(inspect_queue(queue, &id, &context));
    if (id != opened->id || context != opened->context)
        return SPGI_INVALID("the queue belongs to another device or OpenCL context");
    SPGI_TRY(order_after(opened->queue, queue));
    clRetainCommandQueue(queue);
    clReleaseCommandQueue(opened->queue);
    opened->queue = queue;
    return SPG_OK;
}

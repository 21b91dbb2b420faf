/* The OpenCL backend's errors, memory and events, and its table. */
#include "opencl/backend.h"

#include "opencl/device.h"

/* What NVIDIA's runtime returns after a kernel has faulted. */
enum { NV_ILLEGAL_ACCESS = -9999 };

spg_status spgi_opencl_check(cl_int error, const char *call)
{
    switch (error) {
    case CL_SUCCESS:
        return SPG_OK;
    case CL_OUT_OF_HOST_MEMORY:
        return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY, "%s: out of host memory", call);
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
        return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY, "%s: out of device memory", call);
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "%s: the group is too large for this kernel", call);
    case CL_OUT_OF_RESOURCES:
        return SPGI_FAIL(SPG_ERROR_BACKEND, "%s: the device ran out of resources", call);
    case CL_PROFILING_INFO_NOT_AVAILABLE:
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "timing needs CL_QUEUE_PROFILING_ENABLE");
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
    case CL_INVALID_COMMAND_QUEUE:
    case NV_ILLEGAL_ACCESS:
        return SPGI_FAIL(SPG_ERROR_DEVICE_LOST, "%s: the device faulted (OpenCL error %d)", call,
                         error);
    default:
        return SPGI_FAIL(SPG_ERROR_BACKEND, "%s: OpenCL error %d", call, error);
    }
}

/* A call that waits reports a kernel's fault as a lack of resources. */
static spg_status check_wait(cl_int error, const char *call)
{
    if (error == CL_OUT_OF_RESOURCES)
        return SPGI_FAIL(SPG_ERROR_DEVICE_LOST, "%s: the device faulted (OpenCL error %d)", call,
                         error);
    return spgi_opencl_check(error, call);
}

/* OpenCL has no current device. */
static void ignore(spgi_device *device) { (void)device; }

static cl_command_queue queue_of(spgi_device *device)
{
    return ((spgi_opencl_device *)device)->queue;
}

static void *get_queue(spgi_device *device) { return queue_of(device); }

static spg_status flush(spgi_device *device) { return SPGI_CL(clFlush, queue_of(device)); }

static spg_status finish(spgi_device *device)
{
    return check_wait(clFinish(queue_of(device)), "clFinish");
}

/* Asking a CPU for host memory makes it allocate now, when it can refuse. PoCL otherwise allocates
 * at the first use, and aborts if that fails. */
static spg_status allocate(spgi_device *device, int64_t bytes, void **handle)
{
    const spgi_opencl_device *const opened = device;
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (opened->is_host ? CL_MEM_ALLOC_HOST_PTR : 0);
    cl_int error;
    *handle = clCreateBuffer(opened->context, flags, (size_t)bytes, NULL, &error);
    return spgi_opencl_check(error, "clCreateBuffer");
}

static void release(spgi_device *device, void *handle)
{
    (void)device;
    clReleaseMemObject(handle);
}

static spg_status wrap(spgi_device *device, spgi_address *address, int64_t bytes)
{
    cl_mem memory = address->handle;
    cl_context context = NULL;
    cl_mem parent = NULL;
    size_t size = 0;
    size_t origin = 0;
    SPGI_TRY(
        SPGI_CL(clGetMemObjectInfo, memory, CL_MEM_CONTEXT, sizeof(cl_context), &context, NULL));
    SPGI_TRY(SPGI_CL(clGetMemObjectInfo, memory, CL_MEM_SIZE, sizeof size, &size, NULL));
    SPGI_TRY(SPGI_CL(clGetMemObjectInfo, memory, CL_MEM_OFFSET, sizeof origin, &origin, NULL));
    SPGI_TRY(SPGI_CL(clGetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem),
                     &parent, NULL));
    if (context != ((spgi_opencl_device *)device)->context)
        return SPGI_INVALID("the memory belongs to another OpenCL context");
    if (bytes > (int64_t)size - address->offset)
        return SPGI_FAIL(SPG_ERROR_OUT_OF_RANGE,
                         "%" PRId64 " bytes from %" PRId64 " do not lie in a cl_mem of %zu", bytes,
                         address->offset, size);
    cl_mem_flags flags = 0;
    spgi_capabilities *const has = ((spgi_opencl_device *)device)->capabilities;
    SPGI_TRY(SPGI_CL(clGetMemObjectInfo, memory, CL_MEM_FLAGS, sizeof flags, &flags, NULL));
    if (has->adds_only_on_device && (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)))
        has->adds_f32 = has->adds_f64 = false;
    /* Addressing a sub-buffer through its parent lets overlaps be seen. */
    if (parent)
        *address = (spgi_address){parent, address->offset + (int64_t)origin};
    return SPGI_CL(clRetainMemObject, address->handle);
}

static spg_status read_memory(spgi_device *device, spgi_address from, void *host, int64_t bytes)
{
    return check_wait(clEnqueueReadBuffer(queue_of(device), from.handle, CL_TRUE,
                                          (size_t)from.offset, (size_t)bytes, host, 0, NULL, NULL),
                      "clEnqueueReadBuffer");
}

static spg_status write_memory(spgi_device *device, spgi_address to, const void *host,
                               int64_t bytes)
{
    return check_wait(clEnqueueWriteBuffer(queue_of(device), to.handle, CL_TRUE, (size_t)to.offset,
                                           (size_t)bytes, host, 0, NULL, NULL),
                      "clEnqueueWriteBuffer");
}

static spg_status copy(spgi_device *device, spgi_address from, spgi_address to, int64_t bytes)
{
    return SPGI_CL(clEnqueueCopyBuffer, queue_of(device), from.handle, to.handle,
                   (size_t)from.offset, (size_t)to.offset, (size_t)bytes, 0, NULL, NULL);
}

static spg_status fill(spgi_device *device, spgi_address to, uint8_t byte, int64_t bytes)
{
    const uint8_t pattern[] = {byte, byte, byte, byte};
    const size_t width = to.offset % 4 == 0 && bytes % 4 == 0 ? 4 : 1;
    return SPGI_CL(clEnqueueFillBuffer, queue_of(device), to.handle, pattern, width,
                   (size_t)to.offset, (size_t)bytes, 0, NULL, NULL);
}

static void forget(spgi_device *device, spgi_event *event)
{
    (void)device;
    clReleaseEvent(event);
}

static spg_status record(spgi_device *device, spgi_event **event)
{
    cl_event marker;
    SPGI_TRY(SPGI_CL(clEnqueueMarkerWithWaitList, queue_of(device), 0, NULL, &marker));
    if (*event)
        forget(device, *event);
    *event = marker;
    return SPG_OK;
}

static spg_status elapsed(spgi_device *device, spgi_event *start, spgi_event *stop, double *seconds)
{
    (void)device;
    cl_event events[] = {start, stop};
    cl_ulong times[2] = {0};
    SPGI_TRY(check_wait(clWaitForEvents(2, events), "clWaitForEvents"));
    for (int32_t i = 0; i < 2; i++)
        SPGI_TRY(SPGI_CL(clGetEventProfilingInfo, events[i], CL_PROFILING_COMMAND_END,
                         sizeof times[i], &times[i], NULL));
    *seconds = times[1] > times[0] ? 1e-9 * (double)(times[1] - times[0]) : 0;
    return SPG_OK;
}

const spgi_backend spgi_opencl_backend = {
    .id = SPG_BACKEND_OPENCL,
    .name = "opencl",
    .blas_reads_output = true,
    .count = spgi_opencl_count,
    .describe = spgi_opencl_describe,
    .open = spgi_opencl_open,
    .close = spgi_opencl_close,
    .activate = ignore,
    .deactivate = ignore,
    .set_queue = spgi_opencl_set_queue,
    .get_queue = get_queue,
    .flush = flush,
    .finish = finish,
    .allocate = allocate,
    .release = release,
    .wrap = wrap,
    .unwrap = release,
    .read = read_memory,
    .write = write_memory,
    .copy = copy,
    .fill = fill,
    .compile = spgi_opencl_compile,
    .load = spgi_opencl_load,
    .save = spgi_opencl_save,
    .inspect = spgi_opencl_inspect,
    .limits = spgi_opencl_limits,
    .unload = spgi_opencl_unload,
    .launch = spgi_opencl_launch,
    .record = record,
    .elapsed = elapsed,
    .forget = forget,
#ifdef HAVE_CLBLAST
    .gemv = spgi_opencl_gemv,
    .gemm = spgi_opencl_gemm,
#endif
};

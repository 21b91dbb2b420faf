/* The CUDA backend's devices, streams, memory and events, and its table. */
#include "cuda/backend.h"

#include "cuda/device.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* Atomic sums of doubles came with Pascal. */
enum { OLDEST_ARCHITECTURE = 60 };

static int32_t count_devices(const char **why_none)
{
    const char *const missing = spgi_cuda_start();
    int count = 0;
    if (!missing)
        spgi_cuda.cuDeviceGetCount(&count);
    *why_none = missing ? missing : "the driver reports no GPU";
    return count;
}

static int32_t attribute(CUdevice device, CUdevice_attribute which)
{
    int value = 0;
    spgi_cuda.cuDeviceGetAttribute(&value, which, device);
    return value;
}

static int32_t architecture_of(CUdevice device)
{
    return 10 * attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
           attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

/* Machine code runs on any driver of its compiler's major version. PTX, which is for a GPU newer
 * than the compiler, needs a driver at least as new. */
static void explain_unusable(int32_t architecture, int32_t driver, int32_t compiler, char *why,
                             size_t size)
{
    const int32_t target = spgi_cuda_best_architecture(architecture);
    if (architecture < OLDEST_ARCHITECTURE)
        snprintf(why, size, "CUDA needs sm_%d or later, and this is sm_%d", OLDEST_ARCHITECTURE,
                 architecture);
    else if (target == 0)
        snprintf(why, size, "NVRTC %d does not compile for sm_%d: build with an older CUDA toolkit",
                 compiler / 1000, architecture);
    else if (driver < (target == architecture ? compiler / 1000 * 1000 : compiler))
        snprintf(why, size,
                 "a driver for CUDA %d.%d cannot load what NVRTC %d.%d compiles: update it, or "
                 "build with an older toolkit",
                 driver / 1000, driver % 1000 / 10, compiler / 1000, compiler % 1000 / 10);
}

static void describe_driver(CUdevice device, spg_device_info *info)
{
    int driver = 0;
    int major = 0;
    int minor = 0;
    spgi_cuda.cuDriverGetVersion(&driver);
    spgi_cuda.nvrtcVersion(&major, &minor);
    snprintf(info->driver, sizeof info->driver, "CUDA %d.%d, NVRTC %d.%d, sm_%d", driver / 1000,
             driver % 1000 / 10, major, minor, architecture_of(device));
    explain_unusable(architecture_of(device), driver, 1000 * major + 10 * minor, info->unusable,
                     sizeof info->unusable);
}

static spg_status describe(int32_t ordinal, spg_device_info *info)
{
    CUdevice device;
    size_t memory = 0;
    SPGI_TRY(SPGI_CU(cuDeviceGet, &device, ordinal));
    SPGI_TRY(SPGI_CU(cuDeviceTotalMem, &memory, device));
    *info = (spg_device_info){
        .backend = SPG_BACKEND_CUDA,
        .kind = SPG_DEVICE_GPU,
        .compute_units = attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
        .integrated = attribute(device, CU_DEVICE_ATTRIBUTE_INTEGRATED),
        .has_f64 = 1,
        .has_atomics64 = 1,
        .shuffle_width = attribute(device, CU_DEVICE_ATTRIBUTE_WARP_SIZE),
        .max_group_size = attribute(device, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
        .memory_bytes = (int64_t)memory,
        .max_allocation_bytes = (int64_t)memory,
        .local_memory_bytes =
            attribute(device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
        .cache_bytes = attribute(device, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE),
    };
    snprintf(info->id, sizeof info->id, "cuda:%d", ordinal);
    describe_driver(device, info);
    return SPGI_CU(cuDeviceGetName, info->name, (int)sizeof info->name, device);
}

static uint64_t capture_of(CUstream stream)
{
    CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
    cuuint64_t id = 0;
#if CUDA_VERSION >= 13000
    spgi_cuda.cuStreamGetCaptureInfo(stream, &status, &id, NULL, NULL, NULL, NULL);
#else
    spgi_cuda.cuStreamGetCaptureInfo(stream, &status, &id, NULL, NULL, NULL);
#endif
    return status == CU_STREAM_CAPTURE_STATUS_ACTIVE ? id + 1 : 0;
}

static uint64_t this_thread(void)
{
    static atomic_uint_least64_t threads;
    static _Thread_local uint64_t number;
    return number ? number : (number = atomic_fetch_add(&threads, 1) + 1);
}

/* CU_STREAM_PER_THREAD is another stream in each thread. So each use of it ends in an event, for
 * which the next waits if that is another thread's. */
static void activate(spgi_device *device)
{
    spgi_cuda_device *const cuda = device;
    cuda->pushed = spgi_cuda.cuCtxPushCurrent(cuda->context) == CUDA_SUCCESS;
    if (cuda->stream == CU_STREAM_PER_THREAD && cuda->last_thread != this_thread() &&
        !capture_of(cuda->stream))
        spgi_cuda.cuStreamWaitEvent(cuda->stream, cuda->handover, 0);
}

static void deactivate(spgi_device *device)
{
    spgi_cuda_device *const cuda = device;
    CUcontext popped;
    if (cuda->stream == CU_STREAM_PER_THREAD && !capture_of(cuda->stream)) {
        spgi_cuda.cuEventRecord(cuda->handover, cuda->stream);
        cuda->last_thread = this_thread();
    }
    if (cuda->pushed)
        spgi_cuda.cuCtxPopCurrent(&popped);
}

static void close_device(spgi_device *device)
{
    spgi_cuda_device *const cuda = device;
    cuda->stream = NULL;
    if (cuda->context) {
        activate(cuda);
        if (cuda->blas)
            spgi_cuda.cublasDestroy(cuda->blas);
        if (cuda->handover)
            spgi_cuda.cuEventDestroy(cuda->handover);
        if (cuda->own_stream)
            spgi_cuda.cuStreamDestroy(cuda->own_stream);
        deactivate(cuda);
        spgi_cuda.cuDevicePrimaryCtxRelease(cuda->id);
    }
    free(cuda);
}

static spg_status start_device(spgi_cuda_device *cuda, int32_t ordinal)
{
    SPGI_TRY(SPGI_CU(cuDeviceGet, &cuda->id, ordinal));
    SPGI_TRY(SPGI_CU(cuDevicePrimaryCtxRetain, &cuda->context, cuda->id));
    cuda->architecture = architecture_of(cuda->id);
    activate(cuda);
    /* A blocking stream stays in order with whatever the caller does on the default stream. */
    spg_status status = SPGI_CU(cuStreamCreate, &cuda->own_stream, CU_STREAM_DEFAULT);
    if (status == SPG_OK)
        status = SPGI_CU(cuEventCreate, &cuda->handover, CU_EVENT_DISABLE_TIMING);
    deactivate(cuda);
    cuda->stream = cuda->own_stream;
    return status;
}

static spg_status open_device(int32_t ordinal, void *queue, spgi_device **device,
                              spg_device_info *info, spgi_capabilities *capabilities)
{
    (void)queue;
    SPGI_TRY(describe(ordinal, info));
    spgi_cuda_device *const cuda = calloc(1, sizeof *cuda);
    if (!cuda)
        return SPGI_NO_HOST_MEMORY();
    const spg_status status = start_device(cuda, ordinal);
    if (status != SPG_OK) {
        close_device(cuda);
        return status;
    }
    *capabilities = (spgi_capabilities){.inline_ptx = true,
                                        .group_progress = cuda->architecture >= 70,
                                        .mma_rows = spgi_mma_rows(cuda->architecture / 10)};
    *device = cuda;
    return SPG_OK;
}

static CUstream stream_of(spgi_device *device) { return ((spgi_cuda_device *)device)->stream; }

static uint64_t capture(spgi_device *device) { return capture_of(stream_of(device)); }

/* While a graph is recorded, allocating and waiting are allowed in the relaxed mode only. Sets the
 * thread's mode, and returns the one it had. */
static CUstreamCaptureMode exchange_mode(CUstreamCaptureMode mode)
{
    spgi_cuda.cuThreadExchangeStreamCaptureMode(&mode);
    return mode;
}

static spg_status hand_over(const spgi_cuda_device *cuda, CUstream next)
{
    /* A stream that is being recorded cannot wait for an event from outside its graph. */
    if (capture_of(next) && !capture_of(cuda->stream)) {
        const CUstreamCaptureMode mode = exchange_mode(CU_STREAM_CAPTURE_MODE_RELAXED);
        const spg_status status = SPGI_CU(cuStreamSynchronize, cuda->stream);
        exchange_mode(mode);
        return status;
    }
    SPGI_TRY(SPGI_CU(cuEventRecord, cuda->handover, cuda->stream));
    return SPGI_CU(cuStreamWaitEvent, next, cuda->handover, 0);
}

static spg_status set_queue(spgi_device *device, void *queue)
{
    spgi_cuda_device *const cuda = device;
    if (queue != cuda->stream)
        SPGI_TRY(hand_over(cuda, queue));
    cuda->stream = queue;
    return SPG_OK;
}

static void *get_queue(spgi_device *device) { return stream_of(device); }

/* The driver submits work as it is queued. */
static spg_status flush(spgi_device *device)
{
    (void)device;
    return SPG_OK;
}

static spg_status finish(spgi_device *device)
{
    return SPGI_CU(cuStreamSynchronize, stream_of(device));
}

static spg_status allocate(spgi_device *device, int64_t bytes, void **handle)
{
    (void)device;
    CUdeviceptr pointer = 0;
    const CUstreamCaptureMode mode = exchange_mode(CU_STREAM_CAPTURE_MODE_RELAXED);
    const spg_status status = SPGI_CU(cuMemAlloc, &pointer, (size_t)bytes);
    exchange_mode(mode);
    if (status == SPG_ERROR_OUT_OF_MEMORY)
        return SPGI_FAIL(status, "out of device memory: %" PRId64 " bytes were needed", bytes);
    *handle = (void *)(uintptr_t)pointer;
    return status;
}

static void release(spgi_device *device, void *handle)
{
    finish(device);
    spgi_cuda.cuMemFree((CUdeviceptr)(uintptr_t)handle);
}

static bool is_device_address(CUdeviceptr address)
{
    CUdeviceptr seen = 0;
    return spgi_cuda.cuPointerGetAttribute(&seen, CU_POINTER_ATTRIBUTE_DEVICE_POINTER, address) ==
           CUDA_SUCCESS;
}

static spg_status wrap(spgi_device *device, spgi_address *address, int64_t bytes)
{
    (void)device;
    const CUdeviceptr first = spgi_cuda_pointer(*address);
    if (!is_device_address(first) || !is_device_address(first + (CUdeviceptr)bytes - 1))
        return SPGI_INVALID("the %" PRId64 " bytes at %p are not memory that this GPU can reach",
                            bytes, address->handle);
    return SPG_OK;
}

/* CUDA memory has no reference count to give back. */
static void unwrap(spgi_device *device, void *handle)
{
    (void)device;
    (void)handle;
}

static spg_status read_memory(spgi_device *device, spgi_address from, void *host, int64_t bytes)
{
    SPGI_TRY(SPGI_CU(cuMemcpyDtoHAsync, host, spgi_cuda_pointer(from), (size_t)bytes,
                     stream_of(device)));
    return finish(device);
}

static spg_status write_memory(spgi_device *device, spgi_address to, const void *host,
                               int64_t bytes)
{
    SPGI_TRY(
        SPGI_CU(cuMemcpyHtoDAsync, spgi_cuda_pointer(to), host, (size_t)bytes, stream_of(device)));
    return finish(device);
}

static spg_status copy(spgi_device *device, spgi_address from, spgi_address to, int64_t bytes)
{
    return SPGI_CU(cuMemcpyDtoDAsync, spgi_cuda_pointer(to), spgi_cuda_pointer(from), (size_t)bytes,
                   stream_of(device));
}

static spg_status fill(spgi_device *device, spgi_address to, uint8_t byte, int64_t bytes)
{
    return SPGI_CU(cuMemsetD8Async, spgi_cuda_pointer(to), byte, (size_t)bytes, stream_of(device));
}

static spg_status record(spgi_device *device, spgi_event **event)
{
    if (!*event) {
        CUevent created;
        SPGI_TRY(SPGI_CU(cuEventCreate, &created, CU_EVENT_DEFAULT));
        *event = created;
    }
    return SPGI_CU(cuEventRecord, *event, stream_of(device));
}

static spg_status elapsed(spgi_device *device, spgi_event *start, spgi_event *stop, double *seconds)
{
    (void)device;
    float milliseconds = 0;
    SPGI_TRY(SPGI_CU(cuEventSynchronize, stop));
    SPGI_TRY(SPGI_CU(cuEventElapsedTime, &milliseconds, start, stop));
    *seconds = 1e-3 * milliseconds;
    return SPG_OK;
}

static void forget(spgi_device *device, spgi_event *event)
{
    (void)device;
    spgi_cuda.cuEventDestroy(event);
}

const spgi_backend spgi_cuda_backend = {
    .id = SPG_BACKEND_CUDA,
    .name = "cuda",
    .flat_addresses = true,
    .count = count_devices,
    .describe = describe,
    .open = open_device,
    .close = close_device,
    .activate = activate,
    .deactivate = deactivate,
    .set_queue = set_queue,
    .get_queue = get_queue,
    .capture = capture,
    .flush = flush,
    .finish = finish,
    .allocate = allocate,
    .release = release,
    .wrap = wrap,
    .unwrap = unwrap,
    .read = read_memory,
    .write = write_memory,
    .copy = copy,
    .fill = fill,
    .compile = spgi_cuda_compile,
    .install = spgi_cuda_install,
    .load = spgi_cuda_load,
    .save = spgi_cuda_save,
    .inspect = spgi_cuda_inspect,
    .unload = spgi_cuda_unload,
    .launch = spgi_cuda_launch,
    .record = record,
    .elapsed = elapsed,
    .forget = forget,
    .gemv = spgi_cuda_gemv,
    .gemm = spgi_cuda_gemm,
};

/* The CUDA backend on drivers and compilers that are not at hand. This program stands in for the
 * functions that open them, and offers one GPU. What it does not imitate does nothing. */
#include "core/context.h"
#include "cuda/libraries.h"
#include "sparsegpu_cuda.h"
#include "support/harness.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static struct {
    int driver, compiler; /* as 1000·major + 10·minor */
    int architecture;
    bool capturing;
    int waits, releases, syncs;
} mock;

static int succeed(void) { return 0; }

static int give_one(int *result)
{
    *result = 1;
    return 0;
}

static int driver_version(int *version)
{
    *version = mock.driver;
    return 0;
}

static int compiler_version(int *major, int *minor)
{
    *major = mock.compiler / 1000;
    *minor = mock.compiler % 1000 / 10;
    return 0;
}

static const int architectures[] = {50, 60, 61, 70, 75, 80, 90};

static int first_architecture(void) { return mock.compiler >= 13000 ? 4 : 0; }

static int count_architectures(int *count)
{
    *count = COUNT(architectures) - first_architecture();
    return 0;
}

static int list_architectures(int *list)
{
    for (int i = first_architecture(); i < COUNT(architectures); i++)
        *list++ = architectures[i];
    return 0;
}

static int device_name(char *name, int size, CUdevice device)
{
    (void)device;
    return snprintf(name, (size_t)size, "Mock card") < 0;
}

static int device_memory(size_t *bytes, CUdevice device)
{
    (void)device;
    *bytes = 4 << 20;
    return 0;
}

static int attribute(int *value, CUdevice_attribute which, CUdevice device)
{
    (void)device;
    *value = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR   ? mock.architecture / 10
             : which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR ? mock.architecture % 10
             : which == CU_DEVICE_ATTRIBUTE_WARP_SIZE                ? 32
             : which == CU_DEVICE_ATTRIBUTE_INTEGRATED               ? 0
                                                                     : 1 << 16;
    return 0;
}

static int allocate_memory(CUdeviceptr *pointer, size_t bytes)
{
    static CUdeviceptr next = 1 << 20;
    *pointer = next;
    next += bytes;
    return 0;
}

static int capture_info(CUstream stream, CUstreamCaptureStatus *status)
{
    (void)stream;
    *status = mock.capturing ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE;
    return 0;
}

static int count_wait(void) { return mock.waits++, 0; }

static int count_release(void) { return mock.releases++, 0; }

static int count_sync(void) { return mock.syncs++, 0; }

static const char complaint[] = "failed to open libnvrtc-builtins";

static int fail_to_compile(void) { return NVRTC_ERROR_BUILTIN_OPERATION_FAILURE; }

static const char *error_string(void) { return "a built-in operation failed"; }

static int log_size(nvrtcProgram program, size_t *size)
{
    (void)program;
    *size = sizeof complaint;
    return 0;
}

static int get_log(nvrtcProgram program, char *log)
{
    (void)program;
    memcpy(log, complaint, sizeof complaint);
    return 0;
}

typedef void any_function(void);

#define AS(name, function) \
    { \
#name, (any_function *)(function) \
    }

/* The names are those before the headers add a version. */
static const struct {
    const char *name;
    any_function *function;
} imitations[] = {AS(cuDeviceGetCount, give_one),
                  AS(cuDriverGetVersion, driver_version),
                  AS(cuDeviceGetName, device_name),
                  AS(cuDeviceTotalMem, device_memory),
                  AS(cuDeviceGetAttribute, attribute),
                  AS(cuMemAlloc, allocate_memory),
                  AS(cuMemFree, count_release),
                  AS(cuStreamGetCaptureInfo, capture_info),
                  AS(cuStreamWaitEvent, count_wait),
                  AS(cuStreamSynchronize, count_sync),
                  AS(nvrtcVersion, compiler_version),
                  AS(nvrtcGetNumSupportedArchs, count_architectures),
                  AS(nvrtcGetSupportedArchs, list_architectures),
                  AS(nvrtcCompileProgram, fail_to_compile),
                  AS(nvrtcGetErrorString, error_string),
                  AS(nvrtcGetProgramLogSize, log_size),
                  AS(nvrtcGetProgramLog, get_log)};

void *__wrap_spgi_library_open(const char *name);
bool __wrap_spgi_library_bind(void *library, const char *symbol, void *slot);

void *__wrap_spgi_library_open(const char *name)
{
    (void)name;
    return &mock;
}

bool __wrap_spgi_library_bind(void *library, const char *symbol, void *slot)
{
    (void)library;
    any_function *function = (any_function *)succeed;
    for (int i = 0; i < COUNT(imitations); i++)
        if (strlen(imitations[i].name) == strcspn(symbol, "_") &&
            strncmp(symbol, imitations[i].name, strlen(imitations[i].name)) == 0)
            function = imitations[i].function;
    memcpy(slot, &function, sizeof function);
    return true;
}

static void unusable_devices_are_listed_and_passed_over(spg_context *context)
{
    (void)context;
    static const struct {
        int driver, compiler, architecture;
        const char *reason;
    } machines[] = {{13000, 13000, 90, NULL},
                    {12020, 12090, 61, NULL},
                    {13010, 13000, 120, NULL},
                    {13000, 13000, 70, "NVRTC 13 does not compile for sm_70"},
                    {12080, 13000, 90, "a driver for CUDA 12.8 cannot load what NVRTC 13.0"},
                    {12020, 12090, 120, "a driver for CUDA 12.2 cannot load"},
                    {12040, 12040, 52, "needs sm_60"}};
    CHECK(unsetenv("SPARSEGPU_DEVICE") == 0);
    for (int i = 0; i < COUNT(machines); i++) {
        note("machine %d", i);
        mock.driver = machines[i].driver;
        mock.compiler = machines[i].compiler;
        mock.architecture = machines[i].architecture;
        const char *const reason = machines[i].reason;
        spg_device_info listed;
        spg_device_info chosen;
        int32_t count;
        OK(spg_device_count(&count));
        OK(spg_device_get_info(0, &listed, sizeof listed));
        CHECK(strcmp(listed.name, "Mock card") == 0);
        CHECK(reason ? strstr(listed.unusable, reason) != NULL : !*listed.unusable);
        if (reason)
            REFUSED(spg_context_create("cuda:0", NULL, &(spg_context *){NULL}), SPG_ERROR_NO_DEVICE,
                    reason);
        if (reason && count == 1)
            continue;
        OK(spg_device_find(NULL, &chosen, sizeof chosen));
        CHECK(chosen.backend == (reason ? SPG_BACKEND_OPENCL : SPG_BACKEND_CUDA));
    }
}

static spg_context *open_mock(void)
{
    spg_context *context;
    spg_context_options options;
    mock.driver = mock.compiler = 13000;
    mock.architecture = 90;
    OK(spg_context_options_init(&options, sizeof options));
    options.pool_limit = 4 << 20;
    OK(spg_context_create("cuda", &options, &context));
    return context;
}

static void *flush(void *context)
{
    spg_context_flush(context);
    return NULL;
}

static void each_threads_own_stream_waits_for_the_last(spg_context *context)
{
    context = open_mock();
    OK(spg_cuda_set_stream(context, CU_STREAM_PER_THREAD));
    mock.waits = 0;
    flush(context);
    CHECK(mock.waits == 0);
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, flush, context) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(mock.waits == 1);
    flush(context);
    flush(context);
    CHECK(mock.waits == 2);
    OK(spg_context_destroy(context));
}

/* The second buffer brings the pool near the device's memory, which otherwise empties it. */
static void a_capture_leaves_the_pool_alone(spg_context *context)
{
    context = open_mock();
    spg_buffer *buffer;
    OK(spg_buffer_create(context, SPG_U8, 1 << 20, NULL, &buffer));
    OK(spg_buffer_destroy(buffer));
    mock.capturing = true;
    mock.syncs = mock.releases = 0;
    OK(spg_buffer_create(context, SPG_U8, 3 << 20, NULL, &buffer));
    OK(spg_context_trim(context));
    mock.capturing = false;
    CHECK(mock.syncs == 0 && mock.releases == 0);
    OK(spg_context_trim(context));
    CHECK(mock.releases == 1);
    OK(spg_buffer_destroy(buffer));
    OK(spg_context_destroy(context));
}

static void a_compiler_that_cannot_start_says_why(spg_context *context)
{
    context = open_mock();
    spg_vector *y;
    CHECK(setenv("SPARSEGPU_CACHE_MB", "0", 1) == 0);
    OK(spg_vector_create(context, SPG_F32, 4, NULL, &y));
    REFUSED(spg_fill(spg_scalar_real(1), own(y)), SPG_ERROR_BACKEND, complaint);
    OK(spg_context_destroy(context));
}

const test_case test_cases[] = {CASE(unusable_devices_are_listed_and_passed_over, NO_DEVICE),
                                CASE(each_threads_own_stream_waits_for_the_last, NO_DEVICE),
                                CASE(a_capture_leaves_the_pool_alone, NO_DEVICE),
                                CASE(a_compiler_that_cannot_start_says_why, NO_DEVICE),
                                {0}};

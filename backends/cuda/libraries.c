#include "cuda/libraries.h"

#include "os/names.h"
#include "os/os.h"

#include <stdio.h>

spgi_cuda_functions spgi_cuda;

/* The headers rename many functions to a versioned symbol, so expand before quoting. */
#define QUOTE(name) #name
#define BIND(name) complete &= spgi_library_bind(library, QUOTE(name), &spgi_cuda.name);

/* Looks where the dynamic linker does, and then in the toolkit that the build used. */
static void *open_toolkit_library(const char *format, int32_t version)
{
    char name[64], path[sizeof CUDA_LIBDIR + sizeof name];
    snprintf(name, sizeof name, format, version);
    void *const library = spgi_library_open(name);
    snprintf(path, sizeof path, "%s/%s", CUDA_LIBDIR, name);
    return library ? library : spgi_library_open(path);
}

static const char *start_driver(void)
{
    void *const library = spgi_library_open(SPGI_CUDA_DRIVER_NAME);
    if (!library)
        return "no NVIDIA driver is installed";
    bool complete = true;
    SPGI_DRIVER_FUNCTIONS(BIND)
    if (!complete)
        return "the NVIDIA driver is older than the toolkit of this build";
    const CUresult result = spgi_cuda.cuInit(0);
    const char *why = "the NVIDIA driver did not start";
    if (result != CUDA_SUCCESS)
        spgi_cuda.cuGetErrorString(result, &why);
    return result == CUDA_SUCCESS ? NULL : why ? why : "the NVIDIA driver did not start";
}

/* NVRTC asks for its built-ins by name alone, and NVIDIA's wheels keep them off the linker's path.
 */
static void open_builtins(void)
{
    int major = 0, minor = 0;
    spgi_cuda.nvrtcVersion(&major, &minor);
    char name[64];
    snprintf(name, sizeof name, SPGI_BUILTINS_NAME, major, minor);
    spgi_library_open_beside((void (*)(void))spgi_cuda.nvrtcVersion, name);
}

static const char *start_nvrtc(void)
{
    void *const library = open_toolkit_library(SPGI_NVRTC_NAME, CUDA_VERSION / 1000);
    bool complete = library != NULL;
    if (library) {
        SPGI_NVRTC_FUNCTIONS(BIND)
    }
    if (complete)
        open_builtins();
    return complete ? NULL : "libnvrtc, of the CUDA toolkit, was not found";
}

static const char *missing;

static void start(void)
{
    missing = start_driver();
    if (!missing)
        missing = start_nvrtc();
}

const char *spgi_cuda_start(void)
{
    static spgi_once once = SPGI_ONCE_INIT;
    spgi_run_once(&once, start);
    return missing;
}

static bool has_cublas;

static void start_cublas(void)
{
    void *const library = open_toolkit_library(SPGI_CUBLAS_NAME, CUBLAS_VER_MAJOR);
    bool complete = library != NULL;
    if (library) {
        SPGI_CUBLAS_FUNCTIONS(BIND)
    }
    has_cublas = complete;
}

bool spgi_cublas_start(void)
{
    static spgi_once once = SPGI_ONCE_INIT;
    spgi_run_once(&once, start_cublas);
    return has_cublas;
}

static spg_status status_of(CUresult result)
{
    switch (result) {
    case CUDA_ERROR_OUT_OF_MEMORY:
        return SPG_ERROR_OUT_OF_MEMORY;
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
        return SPG_ERROR_UNSUPPORTED;
    /* After these the driver refuses all further work in the process. */
    case CUDA_ERROR_ECC_UNCORRECTABLE:
    case CUDA_ERROR_ILLEGAL_ADDRESS:
    case CUDA_ERROR_LAUNCH_TIMEOUT:
    case CUDA_ERROR_ASSERT:
    case CUDA_ERROR_HARDWARE_STACK_ERROR:
    case CUDA_ERROR_ILLEGAL_INSTRUCTION:
    case CUDA_ERROR_MISALIGNED_ADDRESS:
    case CUDA_ERROR_INVALID_ADDRESS_SPACE:
    case CUDA_ERROR_INVALID_PC:
    case CUDA_ERROR_LAUNCH_FAILED:
    case CUDA_ERROR_CONTEXT_IS_DESTROYED:
        return SPG_ERROR_DEVICE_LOST;
    default:
        return SPG_ERROR_BACKEND;
    }
}

spg_status spgi_cuda_check(CUresult result, const char *call)
{
    if (result == CUDA_SUCCESS)
        return SPG_OK;
    const char *name = NULL;
    const char *text = NULL;
    spgi_cuda.cuGetErrorName(result, &name);
    spgi_cuda.cuGetErrorString(result, &text);
    return SPGI_FAIL(status_of(result), "%s: %s (%s)", call, text ? text : "unknown error",
                     name ? name : "no name");
}

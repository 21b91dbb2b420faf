/* What a launch costs without the library. */
#include "kernels.h"

#include "sparsegpu_cuda.h"
#include "sparsegpu_opencl.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_CUDA
#include <cuda.h>
#endif
#ifdef HAVE_OPENCL
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#endif

enum { POINTERS = 5, NUMBERS = 5, GROUP_SIZE = 32 };

struct raw_kernel {
    void (*launch)(raw_kernel *kernel);
    void (*close)(raw_kernel *kernel);
    void *queue;
    void *module;
    void *function;
    void *memory;
    int32_t number;
};

static void require(int32_t code)
{
    if (code != 0)
        fail("a raw launch failed with code %d", code);
}

#ifdef HAVE_CUDA
/* Opened as the library opens it, so that this program starts where there is no driver. */
static struct {
    __typeof__(cuDevicePrimaryCtxRetain) *cuDevicePrimaryCtxRetain;
    __typeof__(cuCtxSetCurrent) *cuCtxSetCurrent;
    __typeof__(cuModuleLoadData) *cuModuleLoadData;
    __typeof__(cuModuleGetFunction) *cuModuleGetFunction;
    __typeof__(cuModuleUnload) *cuModuleUnload;
    __typeof__(cuLaunchKernel) *cuLaunchKernel;
} driver;

#define BIND(name) memcpy(&driver.name, &(void *){dlsym(library, #name)}, sizeof driver.name)

static void launch_on_cuda(raw_kernel *kernel)
{
    void *parameters[POINTERS + NUMBERS];
    for (int32_t i = 0; i < COUNT(parameters); i++)
        parameters[i] = i < POINTERS ? (void *)&kernel->memory : &kernel->number;
    require((int32_t)driver.cuLaunchKernel(kernel->function, 1, 1, 1, GROUP_SIZE, 1, 1, 0,
                                           kernel->queue, parameters, NULL));
}

static void close_on_cuda(raw_kernel *kernel) { driver.cuModuleUnload(kernel->module); }

static void open_on_cuda(raw_kernel *kernel, spg_context *context, const spg_buffer *any)
{
    static const char ptx[] =
        ".version 7.0\n.target sm_70\n.address_size 64\n.visible .entry raw(.param .u64 a, "
        ".param .u64 b, .param .u64 c, .param .u64 d, .param .u64 e, .param .u32 f, .param .u32 g, "
        ".param .u32 h, .param .u32 i, .param .u32 j) { ret; }\n";
    void *const library = dlopen("libcuda.so.1", RTLD_NOW);
    BIND(cuDevicePrimaryCtxRetain), BIND(cuCtxSetCurrent), BIND(cuModuleLoadData);
    BIND(cuModuleGetFunction), BIND(cuModuleUnload), BIND(cuLaunchKernel);
    const spg_device_info device = device_of(context);
    CUcontext primary;
    CUstream stream;
    CUmodule module;
    CUfunction function;
    require((int32_t)driver.cuDevicePrimaryCtxRetain(
        &primary, (CUdevice)strtol(strchr(device.id, ':') + 1, NULL, 10)));
    require((int32_t)driver.cuCtxSetCurrent(primary));
    require((int32_t)driver.cuModuleLoadData(&module, ptx));
    require((int32_t)driver.cuModuleGetFunction(&function, module, "raw"));
    CHECK(spg_cuda_get_stream(context, &stream));
    *kernel = (raw_kernel){launch_on_cuda, close_on_cuda, stream, module, .function = function};
    CHECK(spg_cuda_get_pointer(any, &kernel->memory));
}
#endif

#ifdef HAVE_OPENCL
static void launch_on_opencl(raw_kernel *kernel)
{
    const size_t size = GROUP_SIZE;
    for (cl_uint i = 0; i < POINTERS + NUMBERS; i++)
        require(i < POINTERS
                    ? clSetKernelArg(kernel->function, i, sizeof(cl_mem), &kernel->memory)
                    : clSetKernelArg(kernel->function, i, sizeof(cl_int), &kernel->number));
    require(clEnqueueNDRangeKernel(kernel->queue, kernel->function, 1, NULL, &size, &size, 0, NULL,
                                   NULL));
}

static void close_on_opencl(raw_kernel *kernel)
{
    clReleaseKernel(kernel->function);
    clReleaseProgram(kernel->module);
}

static void open_on_opencl(raw_kernel *kernel, spg_context *context, const spg_buffer *any)
{
    const char *source = "__kernel void raw(__global int *a, __global int *b, __global int *c, "
                         "__global int *d, __global int *e, int f, int g, int h, int i, int j) {}";
    cl_command_queue queue;
    cl_context owner;
    cl_mem memory;
    int64_t offset;
    CHECK(spg_opencl_get_queue(context, &queue));
    CHECK(spg_opencl_get_memory(any, &memory, &offset));
    require(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &owner, NULL));
    cl_program program = clCreateProgramWithSource(owner, 1, &source, NULL, NULL);
    require(clBuildProgram(program, 0, NULL, "", NULL, NULL));
    *kernel = (raw_kernel){
        launch_on_opencl, close_on_opencl, queue, program, clCreateKernel(program, "raw", NULL),
        .memory = memory};
}
#endif

raw_kernel *raw_open(spg_context *context, const spg_buffer *any)
{
    raw_kernel *const kernel = allocate(1, sizeof *kernel);
#ifdef HAVE_CUDA
    if (device_of(context).backend == SPG_BACKEND_CUDA)
        open_on_cuda(kernel, context, any);
#endif
#ifdef HAVE_OPENCL
    if (device_of(context).backend == SPG_BACKEND_OPENCL)
        open_on_opencl(kernel, context, any);
#endif
    return kernel;
}

void raw_launch(void *kernel) { ((raw_kernel *)kernel)->launch(kernel); }

void raw_close(raw_kernel *kernel)
{
    kernel->close(kernel);
    free(kernel);
}

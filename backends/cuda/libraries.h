/* The driver, NVRTC and cuBLAS, opened on first use so that the library starts without them. */
#ifndef SPGI_CUDA_LIBRARIES_H
#define SPGI_CUDA_LIBRARIES_H

#include "core/status.h"

#include <cublas_v2.h>
#include <cuda.h>
#include <nvrtc.h>

/* clang-format off */
#define SPGI_DRIVER_FUNCTIONS(X) \
    X(cuInit) X(cuDriverGetVersion) X(cuGetErrorName) X(cuGetErrorString) \
    X(cuDeviceGetCount) X(cuDeviceGet) X(cuDeviceGetName) X(cuDeviceGetAttribute) \
    X(cuDeviceTotalMem) X(cuDevicePrimaryCtxRetain) X(cuDevicePrimaryCtxRelease) \
    X(cuCtxPushCurrent) X(cuCtxPopCurrent) \
    X(cuStreamCreate) X(cuStreamDestroy) X(cuStreamSynchronize) X(cuStreamWaitEvent) \
    X(cuStreamGetCaptureInfo) X(cuThreadExchangeStreamCaptureMode) \
    X(cuEventCreate) X(cuEventDestroy) X(cuEventRecord) X(cuEventSynchronize) \
    X(cuEventElapsedTime) \
    X(cuMemAlloc) X(cuMemFree) X(cuMemsetD8Async) X(cuPointerGetAttribute) \
    X(cuMemcpyHtoDAsync) X(cuMemcpyDtoHAsync) X(cuMemcpyDtoDAsync) \
    X(cuModuleLoadData) X(cuModuleUnload) X(cuModuleGetFunction) \
    X(cuFuncGetAttribute) X(cuFuncSetAttribute) X(cuLaunchKernel)

#define SPGI_NVRTC_FUNCTIONS(X) \
    X(nvrtcVersion) X(nvrtcGetErrorString) X(nvrtcCreateProgram) X(nvrtcDestroyProgram) \
    X(nvrtcCompileProgram) X(nvrtcGetProgramLogSize) X(nvrtcGetProgramLog) \
    X(nvrtcGetCUBINSize) X(nvrtcGetCUBIN) X(nvrtcGetPTXSize) X(nvrtcGetPTX) \
    X(nvrtcGetNumSupportedArchs) X(nvrtcGetSupportedArchs)

#define SPGI_CUBLAS_FUNCTIONS(X) \
    X(cublasCreate) X(cublasDestroy) X(cublasSetStream) X(cublasGetStatusString) \
    X(cublasSgemv) X(cublasDgemv) X(cublasCgemv) X(cublasZgemv) \
    X(cublasSgemm) X(cublasDgemm) X(cublasCgemm) X(cublasZgemm)
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is a declarator */
#define SPGI_FUNCTION_POINTER(name) __typeof__(name) *name;
typedef struct spgi_cuda_functions {
    SPGI_DRIVER_FUNCTIONS(SPGI_FUNCTION_POINTER)
    SPGI_NVRTC_FUNCTIONS(SPGI_FUNCTION_POINTER)
    SPGI_CUBLAS_FUNCTIONS(SPGI_FUNCTION_POINTER)
} spgi_cuda_functions;

extern spgi_cuda_functions spgi_cuda;

/* NULL once the driver and NVRTC are ready; otherwise what is missing. */
const char *spgi_cuda_start(void);
bool spgi_cublas_start(void);

spg_status spgi_cuda_check(CUresult result, const char *call);

/* Calls a driver function and yields an spg_status. */
#define SPGI_CU(function, ...) spgi_cuda_check(spgi_cuda.function(__VA_ARGS__), #function)

#endif

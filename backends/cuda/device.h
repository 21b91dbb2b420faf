/* What the files of the CUDA backend share. */
#ifndef SPGI_CUDA_DEVICE_H
#define SPGI_CUDA_DEVICE_H

#include "core/backend.h"
#include "cuda/libraries.h"

typedef struct spgi_cuda_device {
    CUdevice id;
    CUcontext context;
    CUstream own_stream;
    CUstream stream; /* ours or the caller's */
    CUevent handover;
    cublasHandle_t blas;
    int32_t architecture; /* 90 for sm_90 */
    bool pushed;
    uint64_t last_thread; /* that used CU_STREAM_PER_THREAD */
} spgi_cuda_device;

static inline CUdeviceptr spgi_cuda_pointer(spgi_address address)
{
    return (CUdeviceptr)(uintptr_t)address.handle + (CUdeviceptr)address.offset;
}

/* compile.c */

/* The newest architecture that NVRTC knows and the GPU can run; 0 if there is none. */
int32_t spgi_cuda_best_architecture(int32_t wanted);
spg_status spgi_cuda_compile(spgi_device *device, spgi_translation source, spgi_module **module,
                             spgi_text *log);
spg_status spgi_cuda_install(spgi_device *device, spgi_module *module, const char *entry);
spg_status spgi_cuda_load(spgi_device *device, const void *binary, size_t size, const char *entry,
                          spgi_module **module);
spg_status spgi_cuda_save(spgi_device *device, spgi_module *module, spgi_text *binary);
spg_status spgi_cuda_inspect(spgi_device *device, spgi_module *module, spgi_module_info *info);
void spgi_cuda_unload(spgi_device *device, spgi_module *module);
spg_status spgi_cuda_launch(spgi_device *device, spgi_module *module, spgi_grid grid,
                            const spgi_parameter *parameters, int32_t count);

/* blas.c */
spg_status spgi_cuda_gemv(spgi_device *device, const spgi_blas_product *product);
spg_status spgi_cuda_gemm(spgi_device *device, const spgi_blas_product *product);

#endif

/* What each system calls the same thing. The names of NVRTC and cuBLAS are formats, which take the
 * major version, and that of NVRTC's built-ins the minor one too. */
#ifndef SPGI_NAMES_H
#define SPGI_NAMES_H

#ifdef _WIN32
#define SPGI_CUDA_DRIVER_NAME "nvcuda.dll"
#define SPGI_NVRTC_NAME "nvrtc64_%d0_0.dll"
#define SPGI_BUILTINS_NAME "nvrtc-builtins64_%d%d.dll"
#define SPGI_CUBLAS_NAME "cublas64_%d.dll"
#else
#define SPGI_CUDA_DRIVER_NAME "libcuda.so.1"
#define SPGI_NVRTC_NAME "libnvrtc.so.%d"
#define SPGI_BUILTINS_NAME "libnvrtc-builtins.so.%d.%d"
#define SPGI_CUBLAS_NAME "libcublas.so.%d"
#endif

#ifdef __APPLE__
#define SPGI_OPENCL_HEADER "OpenCL/cl.h"
#define SPGI_MODIFIED st_mtimespec
#else
#define SPGI_OPENCL_HEADER "CL/cl.h"
#define SPGI_MODIFIED st_mtim
#endif

#endif

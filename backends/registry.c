/* The backends of this build. */
#include "core/backend.h"

#ifdef HAVE_CUDA
#include "cuda/backend.h"
#endif
#ifdef HAVE_OPENCL
#include "opencl/backend.h"
#endif

const spgi_backend *const spgi_backends[] = {
#ifdef HAVE_CUDA
    &spgi_cuda_backend,
#endif
#ifdef HAVE_OPENCL
    &spgi_opencl_backend,
#endif
    NULL,
};

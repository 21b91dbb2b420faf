library_sources += backends/registry.c

if HAVE_CUDA
library_sources += backends/cuda/backend.c
library_sources += backends/cuda/backend.h
library_sources += backends/cuda/blas.c
library_sources += backends/cuda/compile.c
library_sources += backends/cuda/device.h
library_sources += backends/cuda/libraries.c
library_sources += backends/cuda/libraries.h
endif

if HAVE_OPENCL
library_sources += backends/opencl/backend.c
library_sources += backends/opencl/backend.h
library_sources += backends/opencl/compile.c
library_sources += backends/opencl/device.h
library_sources += backends/opencl/devices.c
library_sources += backends/opencl/features.c
endif

if HAVE_CLBLAST
library_sources += backends/opencl/blas.c
endif

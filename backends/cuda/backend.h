#ifndef SPGI_CUDA_BACKEND_H
#define SPGI_CUDA_BACKEND_H

#include "core/backend.h"

extern const spgi_backend spgi_cuda_backend;

#endif

#ifndef SPGI_OPENCL_BACKEND_H
#define SPGI_OPENCL_BACKEND_H

#include "core/backend.h"

extern const spgi_backend spgi_opencl_backend;

#endif

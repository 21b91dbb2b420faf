/* The device side of libsparsegpu: one dialect for CUDA and OpenCL C. Programs get it without
 * asking. Every name that it defines starts with spg_ or SPG_; those that end in an underscore,
 * and the members of its structs, are private. */
#ifndef SPARSEGPU_DEVICE_H
#define SPARSEGPU_DEVICE_H

/* The library sets these for each variant that it compiles. */
#ifndef SPG_VALUE_BITS
#define SPG_VALUE_BITS 64 /* of a real number, or of each part of a complex one */
#endif
#ifndef SPG_COMPLEX
#define SPG_COMPLEX 0
#endif
#ifndef SPG_INDEX_BITS
#define SPG_INDEX_BITS 32
#endif
#ifndef SPG_GROUP_SIZE
#define SPG_GROUP_SIZE 256
#endif
#ifndef SPG_TEAM_WIDTH
#define SPG_TEAM_WIDTH 32
#endif
#ifndef SPG_CHECKED
#define SPG_CHECKED 0 /* accessors report a bad index, and touch nothing */
#endif
#ifndef SPG_KERNEL_ID_
#define SPG_KERNEL_ID_ 0
#endif

/* clang-format off */
#ifdef __CUDACC__
#include "sparsegpu/dialect_cuda.h"
#else
#include "sparsegpu/dialect_opencl.h"
#endif
#if SPG_HAS_PTX
#define SPG_SHUFFLE_WIDTH 32
#elif SPG_SUB_GROUPS_
#define SPG_SHUFFLE_WIDTH SPG_CL_SHUFFLE_WIDTH
#else
#define SPG_SHUFFLE_WIDTH 1
#endif
#include "sparsegpu/values.h"
#include "sparsegpu/ptx.h"
#include "sparsegpu/sub_groups.h"
#include "sparsegpu/atomics.h"
#include "sparsegpu/teams.h"
#include "sparsegpu/reports.h"
#include "sparsegpu/views.h"
#include "sparsegpu/lines.h"
#include "sparsegpu/entries.h"
/* clang-format on */

#endif

/* The dialect in CUDA's terms. Part of <sparsegpu/device.h>. */
#ifndef SPARSEGPU_DIALECT_CUDA_H
#define SPARSEGPU_DIALECT_CUDA_H

#define SPG_HAS_F64 1
#define SPG_HAS_ATOMICS64 1
#define SPG_HAS_PTX 1
#define SPG_SUB_GROUPS_ 0

/* NVRTC spells these with plain words, which a user's constant such as `shared` would replace. */
#ifdef __CUDACC_RTC__
#undef __device__
#undef __global__
#undef __shared__
#undef __align__
#undef __forceinline__
#define __device__ __attribute__((__device__))
#define __global__ __attribute__((__global__))
#define __shared__ __attribute__((__shared__))
#define __align__(bytes) __attribute__((__aligned__(bytes)))
#define __forceinline__ __inline__ __attribute__((__always_inline__))
#endif

#define SPG_FUNCTION static __device__ __forceinline__
#define SPG_GLOBAL
#define SPG_LOCAL
#define SPG_RESTRICT __restrict__
#define SPG_UNROLL _Pragma("unroll")
#define SPG_ASM_ asm volatile
#define SPG_PRI_I64 "lld"

/* Under nvcc the host makes the views, and the caller chooses the size of a block. */
#ifdef __CUDACC_RTC__
#define SPG_CONSTRUCTOR_ SPG_FUNCTION
#define SPG_LAUNCHED_SIZE_ SPG_GROUP_SIZE
#else
#define SPG_CONSTRUCTOR_ static __host__ __device__ __forceinline__
#define SPG_LAUNCHED_SIZE_ blockDim.x
#endif

typedef signed char spg_i8;
typedef unsigned char spg_u8;
typedef short spg_i16;
typedef unsigned short spg_u16;
typedef int spg_i32;
typedef unsigned int spg_u32;
typedef long long spg_i64;
typedef unsigned long long spg_u64;

SPG_FUNCTION spg_i32 spg_local_id(void) { return (spg_i32)threadIdx.x; }
SPG_FUNCTION spg_i64 spg_group_id(void) { return blockIdx.x; }
SPG_FUNCTION spg_i64 spg_group_count(void) { return gridDim.x; }

/* Waits for the group, and makes its writes to local and global memory visible within it. */
SPG_FUNCTION void spg_barrier(void) { __syncthreads(); }

SPG_FUNCTION spg_i32 spg_popcount(spg_u32 bits) { return __popc(bits); }
SPG_FUNCTION spg_i32 spg_leading_zeros(spg_u32 bits) { return __clz((int)bits); }
SPG_FUNCTION spg_u32 spg_bits_of_f32(float number) { return __float_as_uint(number); }
SPG_FUNCTION float spg_f32_of_bits(spg_u32 bits) { return __uint_as_float(bits); }
SPG_FUNCTION spg_u64 spg_bits_of_f64(double number)
{
    return (spg_u64)__double_as_longlong(number);
}
SPG_FUNCTION double spg_f64_of_bits(spg_u64 bits) { return __longlong_as_double((spg_i64)bits); }

#define SPG_BY_DIALECT_(cuda, opencl) cuda

#endif

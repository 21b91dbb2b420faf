/* The dialect in the terms of OpenCL C 1.2. Part of <sparsegpu/device.h>. */
#ifndef SPARSEGPU_DIALECT_OPENCL_H
#define SPARSEGPU_DIALECT_OPENCL_H

#define SPG_HAS_F64 SPG_CL_F64
#define SPG_HAS_ATOMICS64 SPG_CL_ATOMICS64
#define SPG_HAS_PTX SPG_CL_PTX
#define SPG_SUB_GROUPS_ SPG_CL_SUB_GROUPS

/* Whose shuffles those are, as in the library's spgi_sub_groups. */
#define SPG_KHRONOS_SUB_GROUPS_ 1
#define SPG_INTEL_SUB_GROUPS_ 2
#define SPG_AMD_SUB_GROUPS_ 3

#if SPG_HAS_F64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#if SPG_HAS_ATOMICS64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

#if SPG_SUB_GROUPS_ == SPG_KHRONOS_SUB_GROUPS_ && defined(cl_khr_subgroups)
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

/* Some runtimes print warnings, and these are no news in code with baked constants. */
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wpass-failed"
#pragma clang diagnostic ignored "-Wconstant-logical-operand"

/* As in CUDA. A mere warning would let a kernel write through a read-only view. */
#pragma clang diagnostic error "-Wincompatible-pointer-types"

#define SPG_FUNCTION static inline __attribute__((__always_inline__))
#define SPG_GLOBAL __global
#define SPG_LOCAL __local
#define SPG_RESTRICT restrict
#define SPG_UNROLL _Pragma("unroll")
#define SPG_ASM_ __asm__ __volatile__
#define SPG_PRI_I64 "ld"
#define SPG_CONSTRUCTOR_ SPG_FUNCTION
#define SPG_LAUNCHED_SIZE_ SPG_GROUP_SIZE

typedef char spg_i8;
typedef uchar spg_u8;
typedef short spg_i16;
typedef ushort spg_u16;
typedef int spg_i32;
typedef uint spg_u32;
typedef long spg_i64;
typedef ulong spg_u64;

#if SPG_SUB_GROUPS_ && SPG_SUB_GROUPS_ != SPG_AMD_SUB_GROUPS_
/* OpenCL does not say which work-items share a sub-group, so they are numbered by sub-group. */
SPG_FUNCTION spg_i32 spg_local_id(void)
{
    const spg_u32 width = SPG_CL_FIXED_WIDTH ? SPG_CL_SHUFFLE_WIDTH : get_max_sub_group_size();
    return (spg_i32)(width * get_sub_group_id() + get_sub_group_local_id());
}
#else
SPG_FUNCTION spg_i32 spg_local_id(void) { return (spg_i32)get_local_id(0); }
#endif
SPG_FUNCTION spg_i64 spg_group_id(void) { return (spg_i64)get_group_id(0); }
SPG_FUNCTION spg_i64 spg_group_count(void) { return (spg_i64)get_num_groups(0); }

/* Waits for the group, and makes its writes to local and global memory visible within it. */
SPG_FUNCTION void spg_barrier(void)
{
#if SPG_GROUP_SIZE > 1
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

SPG_FUNCTION spg_i32 spg_popcount(spg_u32 bits) { return (spg_i32)popcount(bits); }
SPG_FUNCTION spg_i32 spg_leading_zeros(spg_u32 bits) { return (spg_i32)clz(bits); }
SPG_FUNCTION spg_u32 spg_bits_of_f32(float number) { return as_uint(number); }
SPG_FUNCTION float spg_f32_of_bits(spg_u32 bits) { return as_float(bits); }
#if SPG_HAS_F64
SPG_FUNCTION spg_u64 spg_bits_of_f64(double number) { return as_ulong(number); }
SPG_FUNCTION double spg_f64_of_bits(spg_u64 bits) { return as_double(bits); }
#endif

#define SPG_BY_DIALECT_(cuda, opencl) opencl

#endif

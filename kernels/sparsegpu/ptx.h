/* NVIDIA's assembly, which both its CUDA and its OpenCL compiler take. Part of
 * <sparsegpu/device.h>; use the portable functions built on these. */
#ifndef SPARSEGPU_PTX_H
#define SPARSEGPU_PTX_H

#if SPG_HAS_PTX

/* Before sm_70 the assembly has no scopes, orders or eviction hints on its accesses. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define SPG_PTX_SCOPES_ 0
#else
#define SPG_PTX_SCOPES_ 1
#endif

/* A group smaller than a warp has only its own lanes to wait for. */
#define SPG_WARP_MASK_ (SPG_GROUP_SIZE >= 32 ? 0xFFFFFFFFu : (1u << (SPG_GROUP_SIZE & 31)) - 1)

SPG_FUNCTION spg_u32 spg_shuffle_u32_(spg_u32 bits, spg_i32 lane)
{
    spg_u32 result;
    SPG_ASM_("shfl.sync.idx.b32 %0, %1, %2, 31, %3;"
             : "=r"(result)
             : "r"(bits), "r"(lane), "r"(SPG_WARP_MASK_));
    return result;
}

SPG_FUNCTION bool spg_any_lane_(bool vote)
{
    spg_u32 votes;
    SPG_ASM_("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
             : "=r"(votes)
             : "r"((spg_u32)vote), "r"(SPG_WARP_MASK_));
    return votes != 0;
}

SPG_FUNCTION void spg_warp_barrier_(void)
{
    SPG_ASM_("bar.warp.sync %0;" : : "r"(SPG_WARP_MASK_) : "memory");
}

#endif

#endif

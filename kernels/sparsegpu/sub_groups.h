/* Shuffles without NVIDIA's assembly. Part of <sparsegpu/device.h>; use the portable functions
 * built on these. Unless its width is fixed, a sub-group may hold several runs of
 * SPG_SHUFFLE_WIDTH. */
#ifndef SPARSEGPU_SUB_GROUPS_H
#define SPARSEGPU_SUB_GROUPS_H

#if SPG_SUB_GROUPS_

/* As in NVIDIA's shuffle, lanes wrap around within the run of work-item `own`. */
SPG_FUNCTION spg_u32 spg_source_lane_(spg_u32 own, spg_i32 lane)
{
    return (own & ~(SPG_SHUFFLE_WIDTH - 1u)) | ((spg_u32)lane & (SPG_SHUFFLE_WIDTH - 1u));
}

#if SPG_SUB_GROUPS_ == SPG_AMD_SUB_GROUPS_

/* The instruction takes a byte address, of which it ignores what lies beyond the wavefront. */
SPG_FUNCTION spg_u32 spg_shuffle_u32_(spg_u32 bits, spg_i32 lane)
{
    const spg_u32 source = spg_source_lane_((spg_u32)spg_local_id(), lane);
    return (spg_u32)__builtin_amdgcn_ds_bpermute((spg_i32)(4 * source), (spg_i32)bits);
}

/* 33 is LLVM's number for "not equal". */
SPG_FUNCTION bool spg_any_lane_(bool vote) { return __builtin_amdgcn_uicmp(vote, 0, 33) != 0; }

SPG_FUNCTION void spg_warp_barrier_(void)
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

#else

SPG_FUNCTION spg_u32 spg_shuffle_u32_(spg_u32 bits, spg_i32 lane)
{
    const spg_u32 source =
        spg_source_lane_(SPG_CL_FIXED_WIDTH ? 0 : get_sub_group_local_id(), lane);
#if SPG_SUB_GROUPS_ == SPG_INTEL_SUB_GROUPS_
    return intel_sub_group_shuffle(bits, source);
#else
    return sub_group_shuffle(bits, source);
#endif
}

SPG_FUNCTION bool spg_any_lane_(bool vote) { return sub_group_any(vote) != 0; }

SPG_FUNCTION void spg_warp_barrier_(void)
{
    sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

#endif
#endif

#endif

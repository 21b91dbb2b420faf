/* Shuffles through OpenCL's sub-groups, where the compiler lets us fix their width. Part of
 * <sparsegpu/device.h>; use the portable functions built on these. */
#ifndef SPARSEGPU_SUB_GROUPS_H
#define SPARSEGPU_SUB_GROUPS_H

#if SPG_SUB_GROUPS_

/* As in NVIDIA's shuffle, lanes wrap around. */
SPG_FUNCTION spg_u32 spg_shuffle_u32_(spg_u32 bits, spg_i32 lane)
{
    return intel_sub_group_shuffle(bits, (spg_u32)lane % SPG_SHUFFLE_WIDTH);
}

SPG_FUNCTION spg_u32 spg_ballot_(bool vote)
{
    return sub_group_reduce_add((spg_u32)vote << get_sub_group_local_id());
}

SPG_FUNCTION void spg_warp_barrier_(void)
{
    sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

#endif

#endif

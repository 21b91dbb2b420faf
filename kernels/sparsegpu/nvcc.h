/* Views in an ordinary __global__ kernel, compiled by nvcc. This header brings in the host
 * interface and the device one. To change the defaults (f64 with i32, unchecked, teams of 32 in
 * blocks of 256), define the settings at the top of <sparsegpu/device.h> before including it. */
#ifndef SPARSEGPU_NVCC_H
#define SPARSEGPU_NVCC_H

#include <sparsegpu/device.h>
#include <sparsegpu_cuda.h>

#include <stdio.h>

/* Declares a team at the top of a kernel whose blocks have SPG_GROUP_SIZE threads. */
#define SPG_DECLARE_TEAM(name) \
    __shared__ spg_team_slot spg_slots_of_##name[SPG_TEAM_SLOTS]; \
    const spg_team name = spg_make_team(spg_slots_of_##name)

/* The types to make matrices and vectors with. */
#define SPG_VALUE_TYPE \
    (SPG_COMPLEX ? (SPG_VALUE_BITS == 64 ? SPG_C64 : SPG_C32) \
                 : (SPG_VALUE_BITS == 64 ? SPG_F64 : SPG_F32))
#define SPG_INDEX_TYPE (SPG_INDEX_BITS == 64 ? SPG_I64 : SPG_I32)

/* spg_cuda_view(context, arg, &view) fills a view on the host from the argument that spg_launch
 * would take for it. The view is good while the object lives. */
#define SPG_DEFINE_CUDA_VIEW_(name, ...) \
    static inline spg_status spg_cuda_view(spg_context *spg_owner, spg_arg spg_source, \
                                           spg_##name *spg_view) \
    { \
        spg_cuda_view_parts spg_parts; \
        const spg_status spg_result = \
            spg_cuda_get_view_parts(spg_owner, spg_source, #name, SPG_VALUE_TYPE, SPG_INDEX_TYPE, \
                                    &spg_parts, sizeof spg_parts); \
        if (spg_result == SPG_OK) \
            *spg_view = spg_make_##name##_watched_(spg_make_report_((spg_i64 *)spg_parts.report), \
                                                   spg_make_##name(__VA_ARGS__)); \
        return spg_result; \
    }

#define SPG_INDICES_(at) (spg_index *)spg_parts.pointers[at]
#define SPG_VALUES_(at) (spg_value *)spg_parts.pointers[at]
#define SPG_SIZE_(at) (spg_index) spg_parts.numbers[at]
#define SPG_VECTOR_PARTS_ SPG_VALUES_(0), SPG_SIZE_(0)
#define SPG_DENSE_PARTS_ SPG_VECTOR_PARTS_, SPG_SIZE_(1), spg_parts.numbers[2], spg_parts.numbers[3]
#define SPG_THREE_SIZES_ SPG_SIZE_(0), SPG_SIZE_(1), SPG_SIZE_(2)
#define SPG_THREE_ARRAYS_ SPG_INDICES_(0), SPG_INDICES_(1), SPG_VALUES_(2)

/* clang-format off */
SPG_DEFINE_CUDA_VIEW_(vector_in, SPG_VECTOR_PARTS_)
SPG_DEFINE_CUDA_VIEW_(vector_inout, SPG_VECTOR_PARTS_)
SPG_DEFINE_CUDA_VIEW_(dense_in, SPG_DENSE_PARTS_)
SPG_DEFINE_CUDA_VIEW_(dense_inout, SPG_DENSE_PARTS_)
SPG_DEFINE_CUDA_VIEW_(csr_in, SPG_THREE_ARRAYS_, SPG_THREE_SIZES_, SPG_SIZE_(3))
SPG_DEFINE_CUDA_VIEW_(csr_inout, SPG_THREE_ARRAYS_, SPG_THREE_SIZES_, SPG_SIZE_(3))
SPG_DEFINE_CUDA_VIEW_(csc_in, SPG_THREE_ARRAYS_, SPG_THREE_SIZES_, SPG_SIZE_(3))
SPG_DEFINE_CUDA_VIEW_(csc_inout, SPG_THREE_ARRAYS_, SPG_THREE_SIZES_, SPG_SIZE_(3))
SPG_DEFINE_CUDA_VIEW_(sparse_vector_in, SPG_INDICES_(0), SPG_VALUES_(1), SPG_THREE_SIZES_)
SPG_DEFINE_CUDA_VIEW_(sparse_vector_inout, SPG_INDICES_(0), SPG_VALUES_(1), SPG_THREE_SIZES_)
SPG_DEFINE_CUDA_VIEW_(builder_inout, SPG_THREE_ARRAYS_, (spg_i64 *)spg_parts.pointers[3],
                      SPG_THREE_SIZES_)
/* clang-format on */

#endif

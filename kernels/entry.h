/* What the generated entry point is written in. It comes after the kernel's source, so that the
 * strict conversions below apply to the entry's call alone. */
#ifdef __CUDACC__

#define SPG_ENTRY extern "C" __global__ void __launch_bounds__(SPG_GROUP_SIZE, SPG_RESIDENT_GROUPS)
#define SPG_POINTER_PARAMETER(T, qualifier, name) T *qualifier name
#define SPG_POINTER(T, name) name
#define SPG_LOCAL_ARRAY(T, name, count, offset) __shared__ __align__(16) T name[count]
#define SPG_LARGE_LOCAL_ARRAY(T, name, count, offset) \
    T *const name = (T *)(spg_large_local + offset)
extern __shared__ __align__(16) char spg_large_local[];

/* A kernel may ask for registers few enough that this many groups share a multiprocessor. */
#ifndef SPG_RESIDENT_GROUPS
#undef SPG_ENTRY
#define SPG_ENTRY extern "C" __global__ void __launch_bounds__(SPG_GROUP_SIZE)
#endif

/* C++ narrows a number silently, except inside braces. */
template <typename spg_from> struct spg_exact {
    spg_from spg_number;
    template <typename spg_to, typename = decltype(spg_to{*(spg_from *)0}),
              typename = decltype(spg_to() + spg_to())>
    __device__ operator spg_to() const
    {
        return spg_number;
    }
};
#define SPG_EXACTLY(name) (spg_exact<decltype(name)>{name})

#else

#if SPG_SUB_GROUPS_ && SPG_CL_FIXED_WIDTH
#define SPG_KERNEL_ __kernel __attribute__((intel_reqd_sub_group_size(SPG_SHUFFLE_WIDTH)))
#else
#define SPG_KERNEL_ __kernel
#endif

/* A CPU has no registers to plan for, and PoCL 3.1 can abort while saving a kernel of fixed size.
 */
#if SPG_CL_CPU
#define SPG_ENTRY SPG_KERNEL_ void
#else
#define SPG_ENTRY SPG_KERNEL_ __attribute__((reqd_work_group_size(SPG_GROUP_SIZE, 1, 1))) void
#endif
#define SPG_POINTER_PARAMETER(T, qualifier, name) __global T *qualifier name, long name##_offset
/* With a char pointer in its place, rusticl 22 crashes on copying a struct from the result. */
typedef struct spg_byte_ {
    char spg_bits_;
} spg_byte_;
#define SPG_POINTER(T, name) ((__global T *)((__global spg_byte_ *)name + name##_offset))
#define SPG_LOCAL_ARRAY(T, name, count, offset) \
    __local T name[count] __attribute__((__aligned__(16)))
#define SPG_LARGE_LOCAL_ARRAY SPG_LOCAL_ARRAY
#define SPG_EXACTLY(name) name

/* OpenCL compilers only warn about these. */
#pragma clang diagnostic error "-Wincompatible-pointer-types"
#pragma clang diagnostic error "-Wpointer-sign"
#pragma clang diagnostic error "-Wint-conversion"
#pragma clang diagnostic error "-Wconversion"
#pragma clang diagnostic error "-Wshorten-64-to-32"
#pragma clang diagnostic error "-Wimplicit-function-declaration"

#endif

#define SPG_TEAM_SCRATCH(name) SPG_LOCAL_ARRAY(spg_team_slot, name, SPG_TEAM_SLOTS, 0)
#define SPG_REPORT_(argument) \
    spg_report_of_argument_(spg_make_report_(SPG_POINTER(spg_i64, spg_record)), argument)
#define SPG_SAME_SIZE(T, bytes) \
    SPG_BY_DIALECT_(static_assert, _Static_assert) \
    (sizeof(T) == bytes, #T " has another size on the host")

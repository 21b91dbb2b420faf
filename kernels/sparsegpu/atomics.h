/* Atomic updates. The spg_atomic_ ones that write return nothing, and the spg_fetch_ ones the old
 * value. Those on 64-bit types exist only where SPG_HAS_ATOMICS64. Part of <sparsegpu/device.h>. */
#ifndef SPARSEGPU_ATOMICS_H
#define SPARSEGPU_ATOMICS_H

#define SPG_DEFINE_FETCH_(name, space, T, cuda, opencl) \
    SPG_FUNCTION T name(space T *place, T operand) \
    { \
        return SPG_BY_DIALECT_(cuda, opencl)(place, operand); \
    }

/* clang-format off */
SPG_DEFINE_FETCH_(spg_fetch_add_i32, SPG_GLOBAL, spg_i32, atomicAdd, atomic_add)
SPG_DEFINE_FETCH_(spg_fetch_min_i32, SPG_GLOBAL, spg_i32, atomicMin, atomic_min)
SPG_DEFINE_FETCH_(spg_fetch_max_i32, SPG_GLOBAL, spg_i32, atomicMax, atomic_max)
SPG_DEFINE_FETCH_(spg_fetch_or_u32, SPG_GLOBAL, spg_u32, atomicOr, atomic_or)
SPG_DEFINE_FETCH_(spg_local_fetch_add_i32, SPG_LOCAL, spg_i32, atomicAdd, atomic_add)
SPG_DEFINE_FETCH_(spg_local_fetch_min_i32, SPG_LOCAL, spg_i32, atomicMin, atomic_min)
SPG_DEFINE_FETCH_(spg_local_fetch_max_i32, SPG_LOCAL, spg_i32, atomicMax, atomic_max)
SPG_DEFINE_FETCH_(spg_local_fetch_or_u32, SPG_LOCAL, spg_u32, atomicOr, atomic_or)
/* clang-format on */

/* Stores `desired` if the place holds `expected`; returns what it held. */
SPG_FUNCTION spg_i32 spg_compare_swap_i32(SPG_GLOBAL spg_i32 *place, spg_i32 expected,
                                          spg_i32 desired)
{
    return SPG_BY_DIALECT_(atomicCAS, atomic_cmpxchg)(place, expected, desired);
}

SPG_FUNCTION spg_i32 spg_local_compare_swap_i32(SPG_LOCAL spg_i32 *place, spg_i32 expected,
                                                spg_i32 desired)
{
    return SPG_BY_DIALECT_(atomicCAS, atomic_cmpxchg)(place, expected, desired);
}

/* Replaces *place by `update`, an expression in `spg_old_`. The first guess is 0 rather than a
 * plain load, which would race with the other updates. */
#define SPG_RETRY_(T, compare_swap, place, update) \
    T spg_old_ = 0; \
    for (T spg_seen_; (spg_seen_ = compare_swap(place, spg_old_, update)) != spg_old_;) \
    spg_old_ = spg_seen_

/* Both the device and the compiler must offer cl_ext_float_atomics: some compilers announce it for
 * any device. */
#ifdef __opencl_c_atomic_scope_device
#if SPG_CL_ADDS_F32 && defined(__opencl_c_ext_fp32_global_atomic_add)
#define SPG_ADDS_F32_
#endif
#if SPG_CL_ADDS_F64 && defined(__opencl_c_ext_fp64_global_atomic_add)
#define SPG_ADDS_F64_
#endif
#if SPG_CL_LOADS
#define SPG_LOADS_
#endif
#endif

/* AMD's compiler has a function for the cards that have the instruction. */
#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
#define SPG_AMD_ADDS_ SPG_CL_ADDS_F32
#else
#define SPG_AMD_ADDS_ 0
#endif

#define SPG_LOAD_NATIVELY_(T, place) \
    atomic_load_explicit((volatile SPG_GLOBAL T *)(place), memory_order_relaxed, \
                         memory_scope_device)

#define SPG_ADD_NATIVELY_(T, place, term) \
    atomic_fetch_add_explicit((volatile SPG_GLOBAL T *)(place), term, memory_order_relaxed, \
                              memory_scope_device)

SPG_FUNCTION void spg_swap_in_sum_f32_(SPG_GLOBAL float *place, float term)
{
    SPG_RETRY_(spg_i32, spg_compare_swap_i32, (SPG_GLOBAL spg_i32 *)place,
               (spg_i32)spg_bits_of_f32(spg_f32_of_bits((spg_u32)spg_old_) + term));
}

/* The instructions flush subnormal numbers to zero, which changes no sum with a larger term. */
SPG_FUNCTION void spg_atomic_add_f32(SPG_GLOBAL float *place, float term)
{
#if SPG_HAS_PTX || SPG_AMD_ADDS_
    if (fabs(term) < 0x1p-100f) {
        if (term != 0)
            spg_swap_in_sum_f32_(place, term);
        return;
    }
#endif
#if SPG_HAS_PTX
    SPG_ASM_("red.global.add.f32 [%0], %1;" : : "l"(place), "f"(term) : "memory");
#elif SPG_AMD_ADDS_
    __builtin_amdgcn_global_atomic_fadd_f32(place, term);
#elif defined(SPG_ADDS_F32_)
    SPG_ADD_NATIVELY_(atomic_float, place, term);
#else
    spg_swap_in_sum_f32_(place, term);
#endif
}

/* The bits of floating-point numbers are in their order as signed integers if the sign is +, and in
 * the opposite order as unsigned ones if it is -. So one integer update does it, with -0 below +0.
 * A NaN is given the sign that wins. */
SPG_FUNCTION void spg_atomic_max_f32(SPG_GLOBAL float *place, float bound)
{
    const spg_u32 spg_bits = bound != bound ? 0x7FFFFFFFu : spg_bits_of_f32(bound);
    if ((spg_i32)spg_bits >= 0)
        spg_fetch_max_i32((SPG_GLOBAL spg_i32 *)place, (spg_i32)spg_bits);
    else
        SPG_BY_DIALECT_(atomicMin, atomic_min)((SPG_GLOBAL spg_u32 *)place, spg_bits);
}

SPG_FUNCTION void spg_atomic_min_f32(SPG_GLOBAL float *place, float bound)
{
    const spg_u32 spg_bits = bound != bound ? 0xFFFFFFFFu : spg_bits_of_f32(bound);
    if ((spg_i32)spg_bits >= 0)
        spg_fetch_min_i32((SPG_GLOBAL spg_i32 *)place, (spg_i32)spg_bits);
    else
        SPG_BY_DIALECT_(atomicMax, atomic_max)((SPG_GLOBAL spg_u32 *)place, spg_bits);
}

/* A load that sees other groups' atomic updates, which a plain one may miss in a cache. */
SPG_FUNCTION float spg_atomic_load_f32(SPG_GLOBAL float *place)
{
#if SPG_HAS_PTX
    float loaded;
    SPG_ASM_("ld.volatile.global.f32 %0, [%1];" : "=f"(loaded) : "l"(place) : "memory");
    return loaded;
#elif defined(SPG_LOADS_)
    return spg_f32_of_bits(SPG_LOAD_NATIVELY_(atomic_uint, place));
#else
    return spg_f32_of_bits((spg_u32)spg_compare_swap_i32((SPG_GLOBAL spg_i32 *)place, 0, 0));
#endif
}

#if SPG_HAS_ATOMICS64

SPG_FUNCTION spg_i64 spg_compare_swap_i64(SPG_GLOBAL spg_i64 *place, spg_i64 expected,
                                          spg_i64 desired)
{
    return (spg_i64)SPG_BY_DIALECT_(atomicCAS, atom_cmpxchg)((SPG_GLOBAL spg_u64 *)place,
                                                             (spg_u64)expected, (spg_u64)desired);
}

SPG_FUNCTION spg_i64 spg_fetch_add_i64(SPG_GLOBAL spg_i64 *place, spg_i64 term)
{
    return (spg_i64)SPG_BY_DIALECT_(atomicAdd, atom_add)((SPG_GLOBAL spg_u64 *)place,
                                                         (spg_u64)term);
}

SPG_FUNCTION spg_i64 spg_fetch_min_i64(SPG_GLOBAL spg_i64 *place, spg_i64 bound)
{
#ifdef __CUDACC__
    return atomicMin(place, bound);
#else
    SPG_RETRY_(spg_i64, spg_compare_swap_i64, place, SPG_MIN(spg_old_, bound));
    return spg_old_;
#endif
}

SPG_FUNCTION spg_i64 spg_fetch_max_i64(SPG_GLOBAL spg_i64 *place, spg_i64 bound)
{
#ifdef __CUDACC__
    return atomicMax(place, bound);
#else
    SPG_RETRY_(spg_i64, spg_compare_swap_i64, place, SPG_MAX(spg_old_, bound));
    return spg_old_;
#endif
}

#if SPG_HAS_F64
SPG_FUNCTION void spg_atomic_add_f64(SPG_GLOBAL double *place, double term)
{
#if SPG_HAS_PTX
    SPG_ASM_("red.global.add.f64 [%0], %1;" : : "l"(place), "d"(term) : "memory");
#elif SPG_AMD_ADDS_
    __builtin_amdgcn_global_atomic_fadd_f64(place, term);
#elif defined(SPG_ADDS_F64_)
    SPG_ADD_NATIVELY_(atomic_double, place, term);
#else
    SPG_RETRY_(spg_i64, spg_compare_swap_i64, (SPG_GLOBAL spg_i64 *)place,
               (spg_i64)spg_bits_of_f64(spg_f64_of_bits((spg_u64)spg_old_) + term));
#endif
}

#if SPG_HAS_PTX
#define SPG_BOUND_BITS_(T, pick, instruction) \
    SPG_ASM_("red.global." instruction " [%0], %1;" : : "l"(place), "l"(spg_bits) : "memory")
#else
#define SPG_BOUND_BITS_(T, pick, instruction) \
    SPG_RETRY_(spg_i64, spg_compare_swap_i64, (SPG_GLOBAL spg_i64 *)place, \
               (spg_i64)pick((T)spg_old_, (T)spg_bits))
#endif

SPG_FUNCTION void spg_atomic_max_f64(SPG_GLOBAL double *place, double bound)
{
    const spg_u64 spg_bits = bound != bound ? ~(spg_u64)0 >> 1 : spg_bits_of_f64(bound);
    if ((spg_i64)spg_bits >= 0) {
        SPG_BOUND_BITS_(spg_i64, SPG_MAX, "max.s64");
    } else {
        SPG_BOUND_BITS_(spg_u64, SPG_MIN, "min.u64");
    }
}

SPG_FUNCTION void spg_atomic_min_f64(SPG_GLOBAL double *place, double bound)
{
    const spg_u64 spg_bits = bound != bound ? ~(spg_u64)0 : spg_bits_of_f64(bound);
    if ((spg_i64)spg_bits >= 0) {
        SPG_BOUND_BITS_(spg_i64, SPG_MIN, "min.s64");
    } else {
        SPG_BOUND_BITS_(spg_u64, SPG_MAX, "max.u64");
    }
}

SPG_FUNCTION double spg_atomic_load_f64(SPG_GLOBAL double *place)
{
#if SPG_HAS_PTX
    double loaded;
    SPG_ASM_("ld.volatile.global.f64 %0, [%1];" : "=d"(loaded) : "l"(place) : "memory");
    return loaded;
#elif defined(SPG_LOADS_) && defined(cl_khr_int64_extended_atomics)
    return spg_f64_of_bits(SPG_LOAD_NATIVELY_(atomic_ulong, place));
#else
    return spg_f64_of_bits((spg_u64)spg_compare_swap_i64((SPG_GLOBAL spg_i64 *)place, 0, 0));
#endif
}
#endif

#endif

#if SPG_INDEX_BITS == 64
#define spg_fetch_add_index spg_fetch_add_i64
#define spg_fetch_min_index spg_fetch_min_i64
#define spg_fetch_max_index spg_fetch_max_i64
#define spg_compare_swap_index spg_compare_swap_i64
#else
#define spg_fetch_add_index spg_fetch_add_i32
#define spg_fetch_min_index spg_fetch_min_i32
#define spg_fetch_max_index spg_fetch_max_i32
#define spg_compare_swap_index spg_compare_swap_i32
#endif

#if SPG_VALUE_BITS == 64
#define spg_atomic_add_real spg_atomic_add_f64
#define spg_atomic_min_real spg_atomic_min_f64
#define spg_atomic_max_real spg_atomic_max_f64
#define spg_atomic_load_real spg_atomic_load_f64
#else
#define spg_atomic_add_real spg_atomic_add_f32
#define spg_atomic_min_real spg_atomic_min_f32
#define spg_atomic_max_real spg_atomic_max_f32
#define spg_atomic_load_real spg_atomic_load_f32
#endif

#if SPG_VALUE_BITS == 32 || SPG_HAS_ATOMICS64
/* The parts of a complex value are added one after the other. They are named, since rusticl
 * loses an offset that is added to the value's address after a cast. */
SPG_FUNCTION void spg_atomic_add(SPG_GLOBAL spg_value *place, spg_value term)
{
#if SPG_COMPLEX
    spg_atomic_add_real(&place->spg_re_, spg_re(term));
    spg_atomic_add_real(&place->spg_im_, spg_im(term));
#else
    spg_atomic_add_real(place, term);
#endif
}

SPG_FUNCTION spg_value spg_atomic_load(SPG_GLOBAL spg_value *place)
{
#if SPG_COMPLEX
    return spg_make(spg_atomic_load_real(&place->spg_re_), spg_atomic_load_real(&place->spg_im_));
#else
    return spg_atomic_load_real(place);
#endif
}
#endif

#endif

/* Small helpers that the library's own kernels share. */
#ifndef SPGI_KERNELS_COMMON_H
#define SPGI_KERNELS_COMMON_H

/* Loads of data that is read once, which keep it from pushing reused data out of the caches; but
 * not of a matrix so small that the next product can still find it there. */
#if (defined(STAYS_CACHED) && STAYS_CACHED) || (SPG_HAS_PTX && !SPG_PTX_SCOPES_)
#define STREAM_OP "ld.global.nc."
#else
#define STREAM_OP "ld.global.nc.L1::no_allocate."
#endif
#if SPG_HAS_PTX
#define DEFINE_STREAM(kind, T, ptx_type, constraint) \
    SPG_FUNCTION T stream_##kind(SPG_GLOBAL const T *place) \
    { \
        T loaded; \
        SPG_ASM_(STREAM_OP ptx_type " %0, [%1];" : constraint(loaded) : "l"(place)); \
        return loaded; \
    }
#else
#define DEFINE_STREAM(kind, T, ptx_type, constraint) \
    SPG_FUNCTION T stream_##kind(SPG_GLOBAL const T *place) { return *place; }
#endif

/* clang-format off */
DEFINE_STREAM(u16, spg_u16, "u16", "=h")
DEFINE_STREAM(u32, spg_u32, "u32", "=r")
#if SPG_INDEX_BITS == 64
DEFINE_STREAM(index, spg_index, "s64", "=l")
#else
DEFINE_STREAM(index, spg_index, "s32", "=r")
#endif
#if SPG_VALUE_BITS == 64
DEFINE_STREAM(real, spg_real, "f64", "=d")
#else
DEFINE_STREAM(real, spg_real, "f32", "=f")
#endif
/* clang-format on */

/* The two parts of a complex value are loaded apart, and the second needs the cache. */
SPG_FUNCTION spg_value stream_value(SPG_GLOBAL const spg_value *place)
{
#if SPG_COMPLEX
    return *place;
#else
    return stream_real(place);
#endif
}

SPG_FUNCTION spg_index stream_col(spg_csr_in A, spg_i64 k)
{
    return stream_index(A.spg_col_indices_ + k) - A.spg_base_;
}

/* Sets a flag that others may be setting too, and that only a later kernel reads. They all store
 * the same word, so the order cannot matter, and atomics would queue up. A race detector gets the
 * atomic, so that it need not excuse any race. */
SPG_FUNCTION void raise_flag(SPG_GLOBAL spg_i32 *flag)
{
#ifdef SPGI_DETECTING_RACES
    spg_fetch_max_i32(flag, 1);
#else
    *flag = 1;
#endif
}

/* Keeps the loads above together. To save registers, NVIDIA's assembler would put the use of each
 * before the next, which then waits for it. It moves nothing across this event, which has no
 * effect. */
SPG_FUNCTION void issue_loads(void)
{
#if SPG_HAS_PTX
    SPG_ASM_("pmevent.mask 0;" : : : "memory");
#endif
}

#define VALUE_WORDS (SPG_VALUE_BITS / 32 * (1 + SPG_COMPLEX))

typedef union value_words {
    spg_value value;
    spg_i32 words[VALUE_WORDS];
} value_words;

SPG_FUNCTION spg_value conjugate_if(bool conjugate, spg_value a)
{
    return conjugate ? spg_conj(a) : a;
}

/* A real factor scales the parts apart, so that an infinite one does not make the other NaN. */
SPG_FUNCTION spg_value scaled_by(spg_value factor, spg_value a)
{
    return spg_im(factor) == 0 ? spg_scale(spg_re(factor), a) : spg_mul(factor, a);
}

/* *y = alpha·sum + beta·*y, without reading *y where beta is 0. */
SPG_FUNCTION void store_result(SPG_GLOBAL spg_value *y, spg_value alpha, spg_value sum,
                               spg_value beta)
{
    const spg_value scaled = scaled_by(alpha, sum);
    *y = spg_is_zero(beta) ? scaled : spg_add(scaled_by(beta, *y), scaled);
}

/* The first place in [begin, end) whose element is at least `wanted`, or `end`. */
SPG_FUNCTION spg_index lower_bound(SPG_GLOBAL const spg_index *sorted, spg_index begin,
                                   spg_index end, spg_i64 wanted)
{
    while (begin < end) {
        const spg_index middle = begin + (end - begin) / 2;
        if (sorted[middle] < wanted)
            begin = middle + 1;
        else
            end = middle;
    }
    return begin;
}

/* The last place in [begin, end) whose element is at most `wanted`, or else `begin`. */
#define DEFINE_LAST_AT_MOST(T, Place) \
    SPG_FUNCTION Place last_at_most_##T(SPG_GLOBAL const spg_##T *sorted, Place begin, Place end, \
                                        spg_##T wanted) \
    { \
        for (Place count = end - begin; count > 1; count -= count / 2) \
            begin += sorted[begin + count / 2] <= wanted ? count / 2 : 0; \
        return begin; \
    }

/* clang-format off */
DEFINE_LAST_AT_MOST(i32, spg_i32)
DEFINE_LAST_AT_MOST(i64, spg_index)
/* clang-format on */

/* The first entry in [begin, end), which lie in one row, whose column is at least `col`. */
SPG_FUNCTION spg_index lower_bound_col(spg_csr_in A, spg_index begin, spg_index end, spg_i64 col)
{
    return lower_bound(A.spg_col_indices_, begin, end, col + A.spg_base_);
}

/* The row from `first` to `last` that holds entry k. */
SPG_FUNCTION spg_index row_of_entry(spg_csr_in A, spg_index k, spg_index first, spg_index last)
{
    while (first < last) {
        const spg_index middle = first + (last - first) / 2;
        if (spg_row_end(A, middle) <= k)
            first = middle + 1;
        else
            last = middle;
    }
    return first;
}

/* Where the share of group `group` starts when the groups split `count` items in multiples of
 * `unit`. */
SPG_FUNCTION spg_i64 share_start(spg_i64 count, spg_i64 unit, spg_i64 group)
{
    const spg_i64 units = (count + unit - 1) / unit;
    if (units == spg_group_count())
        return min(count, group * unit);
    return min(count, units * group / spg_group_count() * unit);
}

/* A loop over this work-item's elements of `count`, which the whole launch shares. A CPU thread
 * walks one run; on a GPU the groups move through them side by side. */
#if SPG_GROUP_SIZE == 1
#define FOR_MY_ELEMENTS(i, count) \
    for (spg_i64 i = share_start(count, 1, spg_group_id()), \
                 end = share_start(count, 1, spg_group_id() + 1); \
         i < end; i++)
#else
#define FOR_MY_ELEMENTS(i, count) \
    for (spg_i64 i = spg_global_id(), end = (count); i < end; i += spg_global_size())
#endif

/* The same for a range that one group shares. */
#define FOR_IN_GROUP(i, begin, end) \
    for (spg_i32 i = (begin) + spg_local_id(); i < (end); i += SPG_GROUP_SIZE)

#endif

/* The values of a sum of two sparse matrices. */
#include "matrix/entries.h"

/* sum + factor·values[k], or the sum as it is if k is -1. */
SPG_FUNCTION spg_value with_term(spg_value sum, spg_value factor, spg_i32 conjugate,
                                 SPG_GLOBAL const spg_value *values, spg_index k)
{
    return k < 0 ? sum : spg_mul_add(factor, conjugate_if(conjugate, values[k]), sum);
}

SPG_FUNCTION void add_mapped(spg_value alpha, spg_i32 conjugate_a, SPG_GLOBAL const spg_value *a,
                             SPG_GLOBAL const spg_index *from_a, spg_value beta,
                             spg_i32 conjugate_b, SPG_GLOBAL const spg_value *b,
                             SPG_GLOBAL const spg_index *from_b, spg_index count,
                             SPG_GLOBAL spg_value *sums)
{
    const spg_i64 k = spg_global_id();
    if (k < count)
        sums[k] = with_term(with_term(spg_zero(), alpha, conjugate_a, a, from_a[k]), beta,
                            conjugate_b, b, from_b[k]);
}

SPG_FUNCTION void add_located(spg_value alpha, spg_i32 conjugate_a, spg_csr_in A, spg_value beta,
                              spg_i32 conjugate_b, spg_csr_in B, spg_csr_in C,
                              SPG_GLOBAL spg_value *sums)
{
    FOR_MY_ENTRIES (C, at) {
        spg_index place;
        const spg_index in_a = locate_entry(A, at.row, spg_col(C, at.k), &place);
        const spg_index in_b = locate_entry(B, at.row, spg_col(C, at.k), &place);
        sums[at.k] = with_term(with_term(spg_zero(), alpha, conjugate_a, &spg_entry(A, 0), in_a),
                               beta, conjugate_b, &spg_entry(B, 0), in_b);
    }
}

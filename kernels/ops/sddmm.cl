/* A team to each entry of C, which is the dot product of a row of `left` and one of `right`. */
#include "common.h"

SPG_FUNCTION void sample_product(spg_team team, spg_value alpha, spg_i32 conjugate_left,
                                 SPG_GLOBAL const spg_value *left, spg_i64 left_ld,
                                 spg_i32 conjugate_right, SPG_GLOBAL const spg_value *right,
                                 spg_i64 right_ld, spg_i64 depth, spg_value beta, spg_csr_in C,
                                 SPG_GLOBAL const spg_index *rows, SPG_GLOBAL spg_value *values)
{
    const spg_i64 k = spg_team_id();
    spg_value sum = spg_zero();
    if (k < spg_nnz(C)) {
        left += rows[k] * left_ld;
        right += spg_col(C, k) * right_ld;
        _Pragma("unroll 4") for (spg_i64 i = spg_team_lane(); i < depth; i += SPG_TEAM_WIDTH) sum =
            spg_mul_add(conjugate_if(conjugate_left, left[i]),
                        conjugate_if(conjugate_right, right[i]), sum);
    }
    sum = spg_team_sum(team, sum);
    if (k < spg_nnz(C) && spg_team_lane() == 0)
        store_result(values + k, alpha, sum, beta);
}

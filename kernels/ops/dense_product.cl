/* A plain dense product, for what the vendor's BLAS cannot take. A team forms each element. */
#include "common.h"

SPG_FUNCTION void dense_product(spg_team team, spg_value alpha, spg_dense_in A, spg_i32 conjugate_a,
                                spg_dense_in B, spg_i32 conjugate_b, spg_value beta,
                                spg_dense_inout C)
{
    const spg_i64 col = spg_team_id() / spg_rows(C);
    const spg_i64 row = spg_team_id() - col * spg_rows(C);
    spg_value sum = spg_zero();
    for (spg_i64 k = spg_team_lane(); col < spg_cols(C) && k < spg_cols(A); k += SPG_TEAM_WIDTH)
        sum = spg_mul_add(conjugate_if(conjugate_a, SPG_AT2(A, row, k)),
                          conjugate_if(conjugate_b, SPG_AT2(B, k, col)), sum);
    sum = spg_team_sum(team, sum);
    if (col < spg_cols(C) && spg_team_lane() == 0)
        store_result(&SPG_AT2(C, row, col), alpha, sum, beta);
}

/* Triangular solves and LU by one group. The factor is P·A·Q = L·D·U with unit triangles, and its
 * pivots are those that the host chose; D comes first in its array. Part of <sparsegpu/batch.h>. */
#ifndef SPARSEGPU_BATCH_DIRECT_H
#define SPARSEGPU_BATCH_DIRECT_H

SPG_FUNCTION spg_i32 spg_solve_triangle_(spg_team team, spg_batch_in S, spg_i32 tape,
                                         spg_values_in_ values, bool unit_diagonal,
                                         spg_work_inout_ x)
{
    const spg_arrays_ arrays = {values, 0, x, false, !unit_diagonal};
    spg_i32 worst = 0; /* a zero on the diagonal explains an x that is not finite */
    spg_play_(S, tape, arrays);
    SPG_GROUP_FOR (i, spg_rows(S))
        if (!unit_diagonal && spg_is_zero(spg_diagonal_of_(S, values, i)))
            worst = 2;
        else if (!spg_is_finite(x[i]))
            worst = max(worst, 1);
    spg_barrier();
    worst = spg_group_max_i32(team, worst);
    return worst == 2 ? SPG_ERROR_SINGULAR : worst == 1 ? SPG_ERROR_NOT_FINITE : SPG_OK;
}

/* x = T⁻¹·x for that triangle T of A. After a failure x is of no use. */
SPG_FUNCTION spg_i32 spg_group_solve_lower(spg_team team, spg_batch_in S, spg_values_in_ values,
                                           bool unit_diagonal, spg_work_inout_ x)
{
    return spg_solve_triangle_(team, S, SPG_LOWER_TAPE_, values, unit_diagonal, x);
}

SPG_FUNCTION spg_i32 spg_group_solve_upper(spg_team team, spg_batch_in S, spg_values_in_ values,
                                           bool unit_diagonal, spg_work_inout_ x)
{
    return spg_solve_triangle_(team, S, SPG_UPPER_TAPE_, values, unit_diagonal, x);
}

SPG_FUNCTION void spg_play_factor_(spg_batch_in S, spg_i32 tape, spg_work_in_ factor,
                                   spg_work_inout_ y)
{
    const spg_arrays_ arrays = {0, factor, y, true, true};
    spg_play_(S, tape, arrays);
}

/* SPG_ERROR_NOT_FINITE is for such values, and SPG_ERROR_SINGULAR for a pivot that is 0, or so
 * small that the factor overflows. */
SPG_FUNCTION spg_i32 spg_group_refactor(spg_team team, spg_batch_in S, spg_values_in_ values,
                                        spg_work_inout_ factor)
{
    const bool has_factor = S.spg_factor_entries_ >= spg_rows(S);
    spg_i32 status = has_factor ? SPG_OK : SPG_ERROR_INVALID_ARGUMENT;
    spg_barrier();
    SPG_GROUP_FOR (k, S.spg_factor_entries_)
        factor[k] = spg_zero();
    spg_barrier();
    SPG_GROUP_FOR (k, has_factor ? spg_nnz(S) : 0) {
        const spg_value value = values[k];
        factor[S.spg_places_[k]] = value;
        status = spg_is_finite(value) ? status : SPG_ERROR_NOT_FINITE;
    }
    spg_play_factor_(S, SPG_FACTOR_TAPE_, factor, factor);
    SPG_GROUP_FOR (k, S.spg_factor_entries_)
        if (!spg_is_finite(factor[k]) || (k < spg_rows(S) && spg_is_zero(factor[k])))
            status = max(status, (spg_i32)SPG_ERROR_SINGULAR);
    spg_barrier();
    return spg_group_max_i32(team, status);
}

/* x = A⁻¹·b by the factor alone, with no check. Row i's element lies at its pivot's column
 * throughout, so that the result needs no permuting. */
SPG_FUNCTION void spg_group_factor_solve(spg_team team, spg_batch_in S, spg_work_in_ factor,
                                         spg_work_in_ b, spg_work_inout_ x)
{
    const bool has_factor = S.spg_factor_entries_ >= spg_rows(S);
    spg_barrier();
    SPG_GROUP_FOR (i, spg_rows(S))
        x[S.spg_pivot_cols_[i]] = has_factor ? b[i] : spg_from_real(SPG_NAN);
    spg_play_factor_(S, SPG_SOLVE_TAPE_, factor, x);
}

/* Iterative refinement from x = 0: x += F⁻¹·(b − A·x), until x meets the tolerance or its residual
 * no longer halves. The factor F may be that of other values. */
SPG_FUNCTION spg_outcome spg_group_refine(spg_team team, spg_batch_in S, spg_values_in_ values,
                                          spg_work_in_ factor, spg_work_in_ b, spg_work_inout_ x,
                                          spg_work_inout_ work, spg_real tolerance)
{
    const spg_system_ system = spg_pose_(team, S, values, b, x, tolerance);
    spg_outcome outcome = {SPG_ERROR_INVALID_ARGUMENT, 0, SPG_INFINITY};
    SPG_GROUP_FOR (i, spg_rows(S)) {
        work[S.spg_pivot_cols_[i]] = spg_scale(1 / system.spg_unit_, b[i]);
        x[i] = spg_zero();
    }
    spg_barrier();
    for (bool goes_on = S.spg_factor_entries_ >= spg_rows(S); goes_on; outcome.iterations++) {
        const spg_real before = outcome.residual;
        spg_play_factor_(S, SPG_SOLVE_TAPE_, factor, work);
        SPG_GROUP_FOR (i, spg_rows(S))
            x[i] = spg_add(x[i], spg_scale(system.spg_unit_, work[i]));
        spg_judge_(team, system, S.spg_pivot_cols_, work, &outcome);
        goes_on = outcome.status == SPG_ERROR_NOT_CONVERGED && outcome.residual < before / 2;
    }
    return outcome;
}

#endif

/* Judging the solution of a group's system by its true residual. Part of <sparsegpu/batch.h>. */
#ifndef SPARSEGPU_BATCH_JUDGE_H
#define SPARSEGPU_BATCH_JUDGE_H

/* These members are public. */
typedef struct spg_outcome {
    spg_i32 status; /* SPG_OK only if the residual meets the tolerance */
    spg_i32 iterations;
    spg_real residual; /* ‖b − A·x‖ / ‖b‖, computed anew from the x returned */
} spg_outcome;

/* Residuals are kept in units of a power of two near b's largest element, so that their squares
 * neither overflow nor vanish. */
typedef struct spg_system_ {
    spg_batch_in spg_batch_;
    spg_values_in_ spg_values_;
    spg_work_in_ spg_b_;
    spg_work_inout_ spg_x_;
    spg_real spg_unit_, spg_norm_, spg_tolerance_;
} spg_system_;

/* Where b is 0, so is x, and the residual is absolute. */
SPG_FUNCTION spg_system_ spg_pose_(spg_team team, spg_batch_in S, spg_values_in_ values,
                                   spg_work_in_ b, spg_work_inout_ x, spg_real tolerance)
{
    const spg_i32 range = SPG_VALUE_BITS == 64 ? 1022 : 126;
    spg_real largest = 0, squares = 0;
    spg_barrier();
    SPG_GROUP_FOR (i, spg_rows(S))
        largest = fmax(largest, fmax(fabs(spg_re(b[i])), fabs(spg_im(b[i]))));
    largest = spg_group_max_real(team, largest);
    const spg_real unit = ldexp((spg_real)1, max(-range, min(range, ilogb(largest))));
    SPG_GROUP_FOR (i, spg_rows(S)) {
        squares += spg_abs2(spg_scale(1 / unit, b[i]));
        if (largest == 0)
            x[i] = spg_zero();
    }
    squares = spg_group_sum_real(team, squares);
    const spg_system_ system = {S, values, b, x, unit, largest == 0 ? 1 : sqrt(squares), tolerance};
    return system;
}

/* Compensated, or a huge x from a singular matrix could pass by the luck of its rounding. A still
 * larger one swamps b even so, and `doubt` is what the sum may have lost. */
SPG_FUNCTION spg_value spg_residual_of_row_(spg_system_ system, spg_i32 i, spg_real *doubt)
{
    const spg_batch_in S = system.spg_batch_;
    const spg_i32 begin = S.spg_starts_[i], end = S.spg_starts_[i + 1];
    spg_sum_ re = {spg_re(system.spg_b_[i]), 0}, im = {spg_im(system.spg_b_[i]), 0};
    spg_real size = 0;
    for (spg_i32 k = begin; k < end; k++) {
        const spg_value a = system.spg_values_[S.spg_sources_[k]];
        const spg_value x = system.spg_x_[S.spg_columns_[k]];
        spg_add_product_(&re, &im, spg_neg(a), x, (spg_real)S.spg_zero_);
        size += spg_size_(a) * spg_size_(x);
    }
    *doubt = size * (1 / system.spg_unit_) * SPG_EPSILON * SPG_EPSILON * (spg_real)(end - begin);
    return spg_scale(1 / system.spg_unit_,
                     spg_make(re.spg_high_ + re.spg_low_, im.spg_high_ + im.spg_low_));
}

/* Sets the status and the residual. Element i of the residual goes to r[i], or to r[places[i]]. */
SPG_FUNCTION void spg_judge_(spg_team team, spg_system_ system, spg_list_ places, spg_work_inout_ r,
                             spg_outcome *outcome)
{
    spg_real squares = 0;
    spg_barrier();
    SPG_GROUP_FOR (i, spg_rows(system.spg_batch_)) {
        spg_real doubt;
        const spg_value element = spg_residual_of_row_(system, i, &doubt);
        r[places ? places[i] : i] = element;
        squares += spg_abs2(element) + doubt * doubt;
    }
    spg_barrier();
    outcome->residual = sqrt(spg_group_sum_real(team, squares)) / system.spg_norm_;
    outcome->status = !isfinite(outcome->residual)                 ? SPG_ERROR_NOT_FINITE
                      : outcome->residual <= system.spg_tolerance_ ? SPG_OK
                                                                   : SPG_ERROR_NOT_CONVERGED;
}

#endif

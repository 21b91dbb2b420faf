/* Conjugate gradients (Hestenes and Stiefel, 1952) and BiCGStab (van der Vorst, 1992) by one group,
 * with a diagonal preconditioner M. A cycle runs the recurrence until its own residual is small
 * enough or it breaks down; the next starts from the true residual. Part of <sparsegpu/batch.h>. */
#ifndef SPARSEGPU_BATCH_KRYLOV_H
#define SPARSEGPU_BATCH_KRYLOV_H

/* `work` starts with r, and then M⁻¹. */
typedef struct spg_cycle_ {
    spg_work_inout_ spg_work_;
    spg_real spg_goal_; /* for ‖r‖² */
    spg_i32 spg_most_, spg_taken_;
    bool spg_converged_, spg_indefinite_;
} spg_cycle_;

/* uᴴ·v */
SPG_FUNCTION spg_value spg_inner_(spg_team team, spg_i32 n, spg_work_in_ u, spg_work_in_ v)
{
    spg_value sum = spg_zero();
    SPG_GROUP_FOR (i, n)
        sum = spg_mul_add(spg_conj(u[i]), v[i], sum);
    return spg_group_sum(team, sum);
}

/* x += α·p and r −= α·q, where q = A·p. Gives this work-item's share of ‖r‖². */
SPG_FUNCTION spg_real spg_step_along_(spg_system_ system, spg_value alpha, spg_work_in_ p,
                                      spg_work_in_ q, spg_work_inout_ r)
{
    spg_real squares = 0;
    SPG_GROUP_FOR (i, spg_is_zero(alpha) ? 0 : spg_rows(system.spg_batch_)) {
        system.spg_x_[i] =
            spg_add(system.spg_x_[i], spg_scale(system.spg_unit_, spg_mul(alpha, p[i])));
        r[i] = spg_mul_add(spg_neg(alpha), q[i], r[i]);
    }
    SPG_GROUP_FOR (i, spg_rows(system.spg_batch_))
        squares += spg_abs2(r[i]);
    return squares;
}

/* ρ = rᴴ·M⁻¹·r;  p = M⁻¹·r + (ρ / ρ₋)·p;  α = ρ / pᴴ·A·p */
SPG_FUNCTION void spg_cg_cycle_(spg_team team, spg_system_ system, spg_cycle_ *cycle)
{
    const spg_i32 n = spg_rows(system.spg_batch_);
    const spg_work_inout_ r = cycle->spg_work_, inverse = r + n, p = r + 2 * n, q = r + 3 * n;
    spg_real last_rho = 1;
    SPG_GROUP_FOR (i, n)
        p[i] = spg_zero();
    for (bool goes_on = true; goes_on;) {
        SPG_GROUP_FOR (i, n)
            q[i] = spg_mul(inverse[i], r[i]);
        const spg_real rho = spg_re(spg_inner_(team, n, r, q));
        SPG_GROUP_FOR (i, n)
            p[i] = spg_add(q[i], spg_scale(rho / last_rho, p[i]));
        spg_group_multiply(team, system.spg_batch_, system.spg_values_, p, q);
        const spg_real curvature = spg_re(spg_inner_(team, n, p, q));
        const bool moves = rho > 0 && curvature > 0 && isfinite(rho / curvature);
        const spg_real squares =
            spg_step_along_(system, spg_from_real(moves ? rho / curvature : 0), p, q, r);
        cycle->spg_converged_ = spg_group_sum_real(team, squares) <= cycle->spg_goal_;
        cycle->spg_indefinite_ = rho < 0 || (rho > 0 && curvature <= 0);
        cycle->spg_taken_ += moves;
        goes_on = moves && !cycle->spg_converged_ && cycle->spg_taken_ < cycle->spg_most_;
        last_rho = rho;
    }
}

/* 0 stands for a breakdown. */
SPG_FUNCTION spg_value spg_quotient_(spg_value a, spg_value b)
{
    const spg_value quotient = spg_div(a, b);
    return spg_is_finite(quotient) ? quotient : spg_zero();
}

/* z = M⁻¹·u and y = A·z */
SPG_FUNCTION void spg_apply_right_(spg_team team, spg_system_ system, spg_work_in_ inverse,
                                   spg_work_in_ u, spg_work_inout_ z, spg_work_inout_ y)
{
    SPG_GROUP_FOR (i, spg_rows(system.spg_batch_))
        z[i] = spg_mul(inverse[i], u[i]);
    spg_group_multiply(team, system.spg_batch_, system.spg_values_, z, y);
}

/* v = A·M⁻¹·p;  α = ρ / r₀ᴴ·v;  r −= α·v;  t = A·M⁻¹·r;  ω = tᴴ·r / tᴴ·t;  r −= ω·t;
 * ρ₊ = r₀ᴴ·r;  p = r + (ρ₊ / ρ)·(α / ω)·(p − ω·v) */
SPG_FUNCTION void spg_bicgstab_cycle_(spg_team team, spg_system_ system, spg_cycle_ *cycle)
{
    const spg_i32 n = spg_rows(system.spg_batch_);
    const spg_work_inout_ r = cycle->spg_work_, inverse = r + n, r0 = r + 2 * n, p = r + 3 * n;
    const spg_work_inout_ v = r + 4 * n, t = r + 5 * n, z = r + 6 * n;
    SPG_GROUP_FOR (i, n)
        r0[i] = p[i] = r[i];
    spg_value rho = spg_inner_(team, n, r0, r);
    for (bool goes_on = true; goes_on;) {
        spg_apply_right_(team, system, inverse, p, z, v);
        const spg_value alpha = spg_quotient_(rho, spg_inner_(team, n, r0, v));
        spg_step_along_(system, alpha, z, v, r);
        spg_apply_right_(team, system, inverse, r, z, t);
        const spg_value along = spg_inner_(team, n, t, r);
        const spg_value omega = spg_quotient_(along, spg_inner_(team, n, t, t));
        const spg_real squares = spg_step_along_(system, omega, z, t, r);
        const spg_value next_rho = spg_inner_(team, n, r0, r);
        const spg_value beta = spg_mul(spg_quotient_(next_rho, rho), spg_quotient_(alpha, omega));
        SPG_GROUP_FOR (i, n)
            p[i] = spg_mul_add(beta, spg_mul_add(spg_neg(omega), v[i], p[i]), r[i]);
        cycle->spg_converged_ = spg_group_sum_real(team, squares) <= cycle->spg_goal_;
        cycle->spg_taken_ += !spg_is_zero(alpha) || !spg_is_zero(omega);
        goes_on =
            !spg_is_zero(beta) && !cycle->spg_converged_ && cycle->spg_taken_ < cycle->spg_most_;
        rho = next_rho;
    }
}

/* A row with no usable diagonal goes unscaled. */
SPG_FUNCTION void spg_invert_diagonal_(spg_batch_in S, spg_values_in_ values,
                                       spg_work_inout_ inverse)
{
    SPG_GROUP_FOR (i, spg_rows(S)) {
        const spg_value quotient = spg_quotient_(spg_one(), spg_diagonal_of_(S, values, i));
        inverse[i] = S.spg_jacobi_ && !spg_is_zero(quotient) ? quotient : spg_one();
    }
}

/* It gives up after a cycle that could not move, or whose gain was mostly rounding error. */
SPG_FUNCTION spg_outcome spg_iterate_(spg_team team, spg_system_ system, bool is_cg,
                                      spg_work_inout_ work, spg_i32 max_iterations)
{
    spg_outcome outcome = {SPG_OK, 0, 0};
    spg_cycle_ cycle = {work, 0, 0, 1, false, false};
    spg_invert_diagonal_(system.spg_batch_, system.spg_values_, work + spg_rows(system.spg_batch_));
    for (;;) {
        const spg_real before = outcome.residual;
        spg_judge_(team, system, 0, work, &outcome);
        const spg_real now = outcome.residual;
        const bool gains = cycle.spg_converged_ ? now < before / 2 : cycle.spg_taken_ > 0;
        if (outcome.status != SPG_ERROR_NOT_CONVERGED || !gains || cycle.spg_indefinite_ ||
            outcome.iterations >= max_iterations)
            break;
        const spg_real goal =
            system.spg_norm_ * fmax(fmin(system.spg_tolerance_, now / 4), now * SPG_EPSILON);
        cycle.spg_goal_ = goal * goal;
        cycle.spg_most_ = max_iterations - outcome.iterations;
        cycle.spg_taken_ = 0;
        if (is_cg)
            spg_cg_cycle_(team, system, &cycle);
        else
            spg_bicgstab_cycle_(team, system, &cycle);
        outcome.iterations += cycle.spg_taken_;
    }
    if (cycle.spg_indefinite_ && outcome.status != SPG_OK)
        outcome.status = SPG_ERROR_NOT_POSITIVE_DEFINITE;
    return outcome;
}

/* Both start from x as it is, and leave the last iterate there. */
SPG_FUNCTION spg_outcome spg_group_cg(spg_team team, spg_batch_in S, spg_values_in_ values,
                                      spg_work_in_ b, spg_work_inout_ x, spg_work_inout_ work,
                                      spg_real tolerance, spg_i32 max_iterations)
{
    return spg_iterate_(team, spg_pose_(team, S, values, b, x, tolerance), true, work,
                        max_iterations);
}

SPG_FUNCTION spg_outcome spg_group_bicgstab(spg_team team, spg_batch_in S, spg_values_in_ values,
                                            spg_work_in_ b, spg_work_inout_ x, spg_work_inout_ work,
                                            spg_real tolerance, spg_i32 max_iterations)
{
    return spg_iterate_(team, spg_pose_(team, S, values, b, x, tolerance), false, work,
                        max_iterations);
}

#endif

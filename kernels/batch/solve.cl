/* A batch of systems, one to a group at a time. METHOD is an spg_method. The factor and the vectors
 * lie in local memory if IS_LOCAL, and otherwise in the group's own stretch of an array. */
#if !IS_LOCAL
#define SPG_WORK_MEMORY SPG_GLOBAL
#endif
#include "sparsegpu/batch.h"

SPG_FUNCTION spg_outcome solve_system(spg_team team, spg_batch_in S,
                                      SPG_GLOBAL const spg_value *values,
                                      SPG_WORK_MEMORY spg_value *factor, spg_real tolerance,
                                      spg_i32 max_iterations)
{
    SPG_WORK_MEMORY spg_value *const b = factor + S.spg_factor_entries_;
    SPG_WORK_MEMORY spg_value *const x = b + spg_rows(S), *const work = x + spg_rows(S);
#if METHOD == CG
    return spg_group_cg(team, S, values, b, x, work, tolerance, max_iterations);
#elif METHOD == BICGSTAB
    return spg_group_bicgstab(team, S, values, b, x, work, tolerance, max_iterations);
#else
    const spg_i32 status = spg_group_refactor(team, S, values, factor);
    spg_outcome outcome = spg_group_refine(team, S, values, factor, b, x, work, tolerance);
    if (status != SPG_OK) {
        const spg_outcome failure = {status, 0, SPG_NAN};
        outcome = failure;
        SPG_GROUP_FOR (i, spg_rows(S))
            x[i] = spg_from_real(SPG_NAN);
    }
    return outcome;
#endif
}

/* `results` has the statuses, and then the iterations. */
SPG_FUNCTION void solve_batch(spg_team team, spg_batch_in S, SPG_GLOBAL const spg_value *values,
                              spg_i64 stride, spg_dense_in B, spg_dense_inout X,
                              SPG_WORK_MEMORY spg_value *memory, spg_i64 memory_stride,
                              spg_real tolerance, spg_i32 max_iterations, spg_i32 use_guess,
                              SPG_GLOBAL spg_i32 *results, SPG_GLOBAL spg_real *residuals)
{
    SPG_WORK_MEMORY spg_value *const factor =
        IS_LOCAL ? memory : memory + spg_group_id() * memory_stride;
    SPG_WORK_MEMORY spg_value *const b = factor + S.spg_factor_entries_;
    SPG_WORK_MEMORY spg_value *const x = b + spg_rows(S);
    for (spg_i64 s = spg_group_id(); s < spg_cols(B); s += spg_group_count()) {
        SPG_GROUP_FOR (i, spg_rows(S)) {
            b[i] = SPG_AT2(B, i, s);
            x[i] = use_guess ? SPG_AT2(X, i, s) : spg_zero();
        }
        const spg_outcome outcome =
            solve_system(team, S, values + s * stride, factor, tolerance, max_iterations);
        SPG_GROUP_FOR (i, spg_rows(S))
            SPG_AT2(X, i, s) = x[i];
        if (spg_local_id() == 0) {
            results[s] = outcome.status;
            results[spg_cols(B) + s] = outcome.iterations;
            residuals[s] = outcome.residual;
        }
        spg_barrier();
    }
}

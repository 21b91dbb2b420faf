/* A user's calls of <sparsegpu/batch.h>. What was released must keep compiling and working, so only
 * add to this file. Each kernel is one group's; `out` receives x, and `told` what the call gave. */
#if WANTS_OTHER_MEMORIES
#define SPG_VALUES_MEMORY SPG_LOCAL
#define SPG_WORK_MEMORY SPG_GLOBAL
#endif
#include <sparsegpu/batch.h>

#define PARAMETERS \
    spg_team team, spg_batch_in batch, spg_i32 which, spg_vector_in given, spg_vector_in rhs, \
        SPG_LOCAL spg_value *near, SPG_GLOBAL spg_value *far, spg_vector_inout out, \
        SPG_GLOBAL spg_i32 *told

#if WANTS_OTHER_MEMORIES
#define VALUES near
#define WORK far
#else
#define VALUES far
#define WORK near
#endif

#define LOAD \
    SPG_WORK_MEMORY spg_value *const b = WORK, *const x = b + spg_rows(batch); \
    SPG_GROUP_FOR (k, spg_nnz(batch)) \
        VALUES[k] = SPG_AT(given, k); \
    SPG_GROUP_FOR (i, spg_rows(batch)) \
    b[i] = x[i] = SPG_AT(rhs, i)

/* It reads in reverse, since every work-item must see all that a call wrote. */
SPG_FUNCTION void store(SPG_WORK_MEMORY const spg_value *x, spg_vector_inout out, spg_i32 status,
                        spg_i32 iterations, SPG_GLOBAL spg_i32 *told)
{
    SPG_GROUP_FOR (i, spg_length(out))
        SPG_AT(out, spg_length(out) - 1 - i) = x[spg_length(out) - 1 - i];
    if (spg_local_id() == SPG_GROUP_SIZE - 1) {
        told[0] = status;
        told[1] = iterations;
    }
}

SPG_FUNCTION void product(PARAMETERS)
{
    LOAD;
    spg_group_multiply(team, batch, VALUES, b, x);
    store(x, out, SPG_OK, 0, told);
}

SPG_FUNCTION void lower(PARAMETERS)
{
    LOAD;
    store(x, out, spg_group_solve_lower(team, batch, VALUES, which, x), 0, told);
}

SPG_FUNCTION void upper(PARAMETERS)
{
    LOAD;
    store(x, out, spg_group_solve_upper(team, batch, VALUES, which, x), 0, told);
}

SPG_FUNCTION void direct(PARAMETERS)
{
    LOAD;
    SPG_WORK_MEMORY spg_value *const factor = x + spg_rows(batch);
    const spg_i32 status = spg_group_refactor(team, batch, VALUES, factor);
    spg_group_factor_solve(team, batch, factor, b, x);
    store(x, out, status, 0, told);
}

/* Solves with 17/16 of the matrix that it factored. */
SPG_FUNCTION void refined(PARAMETERS)
{
    LOAD;
    SPG_WORK_MEMORY spg_value *const work = x + spg_rows(batch);
    SPG_WORK_MEMORY spg_value *const factor = work + SPG_REFINE_WORK * spg_rows(batch);
    spg_group_refactor(team, batch, VALUES, factor);
    SPG_GROUP_FOR (k, spg_nnz(batch))
        VALUES[k] = spg_scale((spg_real)17 / 16, VALUES[k]);
    const spg_outcome outcome = spg_group_refine(team, batch, VALUES, factor, b, x, work, GOAL);
    store(x, out, outcome.residual <= GOAL ? outcome.status : -1, outcome.iterations, told);
}

SPG_FUNCTION void cg(PARAMETERS)
{
    LOAD;
    const spg_outcome outcome =
        spg_group_cg(team, batch, VALUES, b, x, x + spg_rows(batch), GOAL, 100);
    store(x, out, outcome.status, outcome.iterations, told);
}

SPG_FUNCTION void bicgstab(PARAMETERS)
{
    LOAD;
    const spg_outcome outcome =
        spg_group_bicgstab(team, batch, VALUES, b, x, x + spg_rows(batch), GOAL, 100);
    store(x, out, outcome.status, outcome.iterations, told);
}

SPG_FUNCTION void numbers(SPG_GLOBAL spg_i32 *told)
{
    const spg_i32 list[] = {SPG_OK,
                            SPG_ERROR_INVALID_ARGUMENT,
                            SPG_ERROR_NOT_CONVERGED,
                            SPG_ERROR_SINGULAR,
                            SPG_ERROR_NOT_POSITIVE_DEFINITE,
                            SPG_ERROR_NOT_FINITE,
                            SPG_REFINE_WORK,
                            SPG_CG_WORK,
                            SPG_BICGSTAB_WORK};
    if (spg_global_id() < 9)
        told[spg_global_id()] = list[spg_global_id()];
}

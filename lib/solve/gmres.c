/* Restarted GMRES, preconditioned on the right. Each new vector is orthogonalised against the whole
 * basis at once, twice: as stable as one vector at a time, in a fixed number of launches. */
#include "primitives/primitives.h"
#include "solve/krylov.h"

#define SOURCE "solve/gmres.cl"

/* As in the kernel. */
enum { START, FIRST_PASS, SECOND_PASS, AFTER_NORM, END_OF_CYCLE };
enum { NORMALISE, SUBTRACT };

enum { SUM, PRECONDITIONED, BASIS };

static int64_t restart_of(const spg_solver *solver)
{
    return spgi_max(1, spgi_min(solver->options.restart, solver->A->rows));
}

static spgi_krylov_needs needs(const spg_solver *solver)
{
    const int64_t restart = restart_of(solver);
    return (spgi_krylov_needs){BASIS + restart + 1,
                               .scalars = SPGI_STATE_SIZE + (4 + restart) * (restart + 1),
                               .sums = restart + 1};
}

static spg_status step(const spgi_run *run, int32_t phase, int64_t column)
{
    const spgi_kernel kernel = spgi_krylov_kernel(run->solver, SOURCE, "gmres_step");
    return SPGI_LAUNCH_GROUPS(
        run->solver->object.context, &kernel, 1, SPGI_STEP_ARGUMENTS(run, phase),
        spg_arg_i32((int32_t)restart_of(run->solver)), spg_arg_i32((int32_t)column));
}

static spg_buffer basis_of(const spgi_krylov *krylov, int64_t count)
{
    return spgi_buffer_part(krylov->memory, BASIS * krylov->stride, count * krylov->stride);
}

/* y = the state's combination of at most `count` vectors of the basis, or y plus that. */
static spg_status expand(const spg_solver *solver, int64_t count, bool adds, spg_vector *y)
{
    const spgi_krylov *const krylov = solver->krylov;
    const spgi_kernel kernel = spgi_krylov_kernel(solver, SOURCE, "expand");
    const spg_buffer basis = basis_of(krylov, count);
    return SPGI_LAUNCH_GROUPS(solver->object.context, &kernel, krylov->groups, spg_arg_team(),
                              spg_in_buffer(krylov->scalars), spg_in_buffer(&basis),
                              spg_arg_i64(krylov->stride), spg_arg_i32(adds), spg_inout_vector(y),
                              spg_inout_buffer(krylov->partials));
}

static spg_status orthogonalise(const spgi_run *run, int32_t pass, int64_t column)
{
    const spg_solver *const solver = run->solver;
    const spgi_krylov *const krylov = solver->krylov;
    const spgi_kernel kernel = spgi_krylov_kernel(solver, SOURCE, "project");
    const spg_buffer basis = basis_of(krylov, column + 1);
    spg_vector *const w = krylov->vectors[BASIS + column + 1];
    SPGI_TRY(SPGI_LAUNCH_GROUPS(solver->object.context, &kernel, krylov->groups, spg_arg_team(),
                                spg_in_buffer(&basis), spg_arg_i64(krylov->stride),
                                spg_arg_i32((int32_t)column + 1), spg_in_vector(w),
                                spg_inout_buffer(krylov->partials)));
    SPGI_TRY(step(run, pass, column));
    return expand(solver, column + 1, true, w);
}

static spg_status start(const spgi_run *run)
{
    const spg_solver *const solver = run->solver;
    const spg_vector *const r = solver->residual;
    SPGI_TRY(spgi_inner_products(solver, r, r, solver->krylov->partials));
    SPGI_TRY(step(run, START, 0));
    return spgi_combine(solver, NORMALISE, solver->krylov->vectors[BASIS], r, NULL, NULL);
}

/* Adds to x the correction of the cycle so far. */
static spg_status correct(const spgi_run *run, const spg_vector **correction)
{
    const spg_solver *const solver = run->solver;
    spg_vector *const *const vectors = solver->krylov->vectors;
    spg_vector x = spgi_vector_over(&run->x->data);
    SPGI_TRY(step(run, END_OF_CYCLE, 0));
    SPGI_TRY(expand(solver, restart_of(solver), false, vectors[SUM]));
    SPGI_TRY(spgi_precondition(solver, vectors[SUM], vectors[PRECONDITIONED], correction));
    return spgi_update(SPGI_ADD_SCALED, spg_scalar_real(run->scale), *correction, &x);
}

static spg_status iterate(const spgi_run *run, int64_t iteration)
{
    const spg_solver *const solver = run->solver;
    const spg_operator *const A = solver->A;
    spg_vector *const *const vectors = solver->krylov->vectors;
    const int64_t column = iteration % restart_of(solver);
    const spg_vector *z;
    if (column == 0 && iteration > 0) {
        SPGI_TRY(correct(run, &z));
        SPGI_TRY(A->apply(A, SPG_OP_NONE, z, vectors[BASIS]));
        SPGI_TRY(spgi_combine(solver, SUBTRACT, solver->residual, vectors[BASIS], NULL, NULL));
        SPGI_TRY(start(run));
    }
    SPGI_TRY(spgi_precondition(solver, vectors[BASIS + column], vectors[PRECONDITIONED], &z));
    SPGI_TRY(A->apply(A, SPG_OP_NONE, z, vectors[BASIS + column + 1]));
    SPGI_TRY(orthogonalise(run, FIRST_PASS, column));
    SPGI_TRY(orthogonalise(run, SECOND_PASS, column));
    SPGI_TRY(step(run, AFTER_NORM, column));
    return spgi_combine(solver, NORMALISE, vectors[BASIS + column + 1], NULL, NULL, NULL);
}

static spg_status finish(const spgi_run *run)
{
    const spg_vector *correction;
    return correct(run, &correction);
}

const spgi_krylov_method spgi_gmres = {needs, start, iterate, finish};

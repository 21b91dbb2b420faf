/* Starting the compiles of the first steps of a solve. Each step ends in a read, so their kernels
 * would otherwise compile one after another. */
#include "core/backlog.h"
#include "operator/scaled.h"
#include "precond/precond.h"
#include "primitives/primitives.h"
#include "solve/costs.h"
#include "solve/solver.h"

static spg_status rehearse_judging(const spg_operator *A)
{
    spgi_lines *lines;
    spg_vector *r;
    spg_vector *b;
    spg_vector *x;
    spg_dense *sizes;
    SPGI_TRY(spgi_lines_new(A, false, &lines));
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->rows, &r));
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->rows, &b));
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->cols, &x));
    SPGI_TRY(spgi_residual(lines, SPGI_RESIDUAL, b, x, r, &sizes));
    SPGI_TRY(spgi_update(SPGI_ADD_SCALED, spg_scalar_real(1), b, r));
    SPGI_TRY(spgi_normalise(r, 1, r));
    return spgi_nrm2_to_host(r, &(double){0});
}

void spgi_prepare_first_steps(const spg_operator *A)
{
    spg_context *const context = A->object.context;
    SPGI_PREPARE_ANYWAY(context,
                        spgi_find_properties(A->matrix, &(spgi_properties){.first_rows = {0}}));
    SPGI_PREPARE(context, rehearse_judging(A));
    SPGI_PREPARE(context, spgi_sample_couplings(A->matrix, &(spgi_couplings){0}));
    SPGI_PREPARE(context, spgi_jacobi_precond(A->matrix, NULL, &(spg_operator *){NULL}));
}

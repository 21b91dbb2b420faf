/* The choice between the two LU factors. The multifrontal one works on the pattern of A + Aᵀ and
 * pivots only within blocks. KLU's pivots freely, but on one core of the host: it takes tiny
 * matrices, those that are nearly triangular, as circuits often are, and those that the other fails
 * on. */
#include "factor/multifrontal/multifrontal.h"

#if HAVE_SUITESPARSE

enum { TINY_ROWS = 500 };

static bool may_use_klu(const spg_factor *factor)
{
    const spg_factor_options *const options = &factor->options;
    return options->ordering == SPG_ORDERING_AUTO && !options->permutation &&
           !options->schur_size && !options->single_precision;
}

/* On failure the factor stays as it was. */
static spg_status hand_to_klu(spg_factor *factor, const spg_matrix *A)
{
    const size_t bytes = sizeof *factor + 2 * (size_t)factor->info.rows * sizeof *factor->orders;
    spg_factor *const trial = spgi_scratch((int64_t)bytes, 1);
    if (!trial)
        return SPG_ERROR_OUT_OF_MEMORY;
    memcpy(trial, factor, sizeof *factor);
    trial->class = &spgi_klu;
    trial->state = NULL;
    trial->row_order = trial->orders;
    trial->col_order = trial->orders + factor->info.rows;
    const spg_status status = spgi_klu.analyse(trial, A);
    spgi_drop(status == SPG_OK ? factor->state : trial->state);
    SPGI_TRY(status);
    factor->class = trial->class;
    factor->state = trial->state;
    factor->info = trial->info;
    memcpy(factor->orders, trial->orders, bytes - sizeof *factor);
    return SPG_OK;
}

static spg_status analyse(spg_factor *factor, const spg_matrix *A)
{
    if (may_use_klu(factor) && factor->info.rows <= TINY_ROWS)
        return hand_to_klu(factor, A);
    SPGI_TRY(spgi_multifrontal_analyse(factor, A));
    if (!may_use_klu(factor) || ((const spgi_multifrontal *)factor->state)->symmetry > 0.5)
        return SPG_OK;
    double entries;
    SPGI_TRY(spgi_predict_klu(A, &entries));
    return 4 * entries < (double)factor->info.nnz ? hand_to_klu(factor, A) : SPG_OK;
}

static spg_status compute(spg_factor *factor, const spg_matrix *A)
{
    const spgi_multifrontal *const state = factor->state;
    const spg_status status =
        SPGI_SCOPED(factor->object.context, spgi_multifrontal_compute(factor, A));
    if (status != SPG_ERROR_SINGULAR || !state->unstable || state->ever_factored ||
        !may_use_klu(factor))
        return status;
    SPGI_TRY(hand_to_klu(factor, A));
    return factor->class->compute(factor, A);
}

#else

#define analyse spgi_multifrontal_analyse
#define compute spgi_multifrontal_compute

#endif

const spgi_factor_class spgi_lu = {
    "lu", SPG_METHOD_LU, 0, false, false, false, analyse, compute, SPGI_MULTIFRONTAL_RESULTS};

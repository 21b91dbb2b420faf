/* Factoring new values, and keeping the result only if it proves good. */
#include "factor/multifrontal/multifrontal.h"

#include <math.h>

static spg_status refuse(const spgi_multifrontal *state, spgi_verdict verdict)
{
    const bool definite = state->pivoting == SPGI_NO_PIVOTING;
    const bool narrowed = state->panel_type != state->value_type;
    const char *const cause =
        narrowed ? "the matrix is singular, or too ill-conditioned for a factor in single precision"
        : verdict.singular || definite ? "the matrix is singular to working precision"
        : state->ever_factored ? "the values no longer suit the pivot order: create the factor anew"
                               : "no stable pivots were found; the matrix may be singular";
    return SPGI_FAIL(definite ? SPG_ERROR_NOT_POSITIVE_DEFINITE : SPG_ERROR_SINGULAR,
                     "row %" PRId64 ": %s", verdict.row, cause);
}

/* The matrix by its stored rows, without the caller's tuned layouts. */
static spg_status stored_twin(const spg_matrix *A, spg_matrix **twin)
{
    return spgi_matrix_new(spgi_pattern_of(A), spgi_values_of(A), false, twin);
}

/* A Cholesky factor is stable, and needs no probe unless a pivot is suspect. */
static spg_status try_with(spg_factor *factor, const spg_matrix *A, spgi_manner manner,
                           spgi_numeric *numeric, spgi_verdict *verdict)
{
    spg_context *const context = factor->object.context;
    const spgi_multifrontal *const state = factor->state;
    spg_matrix *stored;
    *verdict = (spgi_verdict){.refinement_steps = state->panel_type != state->value_type};
    SPGI_TRY(stored_twin(A, &stored));
    SPGI_TRY(SPGI_SCOPED(context, spgi_factor_fronts(factor, stored, manner, numeric)));
    const bool exact =
        state->pivoting == SPGI_NO_PIVOTING && state->panel_type == state->value_type;
    if (state->interior == 0 || (exact && !numeric->tallies[SPGI_SUSPECT]))
        return SPG_OK;
    SPGI_TRY(spgi_need_both_triangles(factor, &A));
    SPGI_TRY(stored_twin(A, &stored));
    return SPGI_SCOPED(context, spgi_probe(state, numeric, stored, verdict));
}

static bool may_do_better(const spgi_multifrontal *state, spgi_manner manner, spg_status status,
                          const spgi_numeric *numeric, spgi_verdict verdict)
{
    if (manner == SPGI_CAREFUL || (status != SPG_OK && status != SPG_ERROR_NOT_POSITIVE_DEFINITE))
        return false;
    const bool failed = status != SPG_OK || verdict.singular || verdict.unstable;
    if (manner == SPGI_OLD_PIVOTS)
        return failed || numeric->tallies[SPGI_PERTURBED] > 0;
    return state->pivoting == SPGI_NO_PIVOTING ? failed && numeric->tallies[SPGI_SUSPECT]
                                               : verdict.unstable;
}

static spg_status factor_and_prove(spg_factor *factor, const spg_matrix *A, spgi_numeric **numeric,
                                   spgi_verdict *verdict)
{
    spgi_multifrontal *const state = factor->state;
    const bool definite = state->pivoting == SPGI_NO_PIVOTING;
    const bool keeps_pivots = state->pivoting == SPGI_ROW_PIVOTING && factor->has_values;
    if (factor->options.in_place && state->numeric) {
        *numeric = state->numeric;
        factor->has_values = false;
    } else {
        SPGI_TRY(spgi_numeric_new(state, numeric));
    }
    spgi_manner manner = state->needs_care ? SPGI_CAREFUL
                         : keeps_pivots    ? SPGI_OLD_PIVOTS
                                           : SPGI_USUAL;
    spg_status status = try_with(factor, A, manner, *numeric, verdict);
    for (; may_do_better(state, manner, status, *numeric, *verdict); manner++)
        status = try_with(factor, A, manner + 1, *numeric, verdict);
    SPGI_TRY(status);
    state->needs_care =
        definite && manner == SPGI_CAREFUL && !verdict->singular && !verdict->unstable;
    state->unstable = verdict->unstable;
    return verdict->singular || verdict->unstable ? refuse(state, *verdict) : SPG_OK;
}

spg_status spgi_multifrontal_compute(spg_factor *factor, const spg_matrix *A)
{
    spgi_multifrontal *const state = factor->state;
    spg_factor_info *const info = &factor->info;
    spgi_numeric *numeric = NULL;
    spgi_verdict verdict = {0};
    const spg_status status = factor_and_prove(factor, A, &numeric, &verdict);
    if (status == SPG_ERROR_OUT_OF_MEMORY)
        return SPGI_FAIL(status,
                         "the factor takes %" PRId64 " bytes, and %" PRId64 " more to compute: %s",
                         info->bytes, info->work_bytes, spg_last_error());
    SPGI_TRY(status);
    spgi_keep(numeric);
    spgi_drop(state->numeric);
    state->numeric = numeric;
    state->ever_factored = true;
    numeric->rough = numeric->tallies[SPGI_PERTURBED] > 0 ||
                     verdict.first_error > pow(spgi_epsilon(state->panel_type), 2.0 / 3);
    info->perturbed = numeric->tallies[SPGI_PERTURBED];
    info->negative = numeric->tallies[SPGI_NEGATIVE];
    info->positive = state->hermitian ? state->interior - info->negative : 0;
    info->refinement_steps = verdict.refinement_steps;
    return SPG_OK;
}

#define SYMMETRIC_FUNCTIONS \
    spgi_multifrontal_analyse, spgi_multifrontal_compute, SPGI_MULTIFRONTAL_RESULTS

const spgi_factor_class spgi_cholesky = {
    "cholesky",        SPG_METHOD_CHOLESKY, SPGI_TAKES_REGULARISATION, .symmetric = true,
    .hermitian = true, .definite = true,    SYMMETRIC_FUNCTIONS};
const spgi_factor_class spgi_ldlt = {"ldlt",
                                     SPG_METHOD_LDLT,
                                     SPGI_TAKES_REGULARISATION,
                                     .symmetric = true,
                                     .hermitian = false,
                                     .definite = false,
                                     SYMMETRIC_FUNCTIONS};
const spgi_factor_class spgi_ldlh = {"ldlt",
                                     SPG_METHOD_LDLT,
                                     SPGI_TAKES_REGULARISATION,
                                     .symmetric = true,
                                     .hermitian = true,
                                     .definite = false,
                                     SYMMETRIC_FUNCTIONS};

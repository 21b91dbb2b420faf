#include "operator/tuned.h"

#include "ops/spmv/spmv.h"

/* From this many entries on, the iterations repay a tuned layout. */
enum { TUNING_NNZ = 2000000 };

typedef struct twin {
    spgi_object object;
    spg_matrix *A;
    bool settled;             /* it is tuned, or will not be */
    int64_t untuned_products; /* still to be made */
    int64_t until_long;       /* products until the run counts as long; 0 if it never will */
} twin;

static void dispose_twin(void *self) { spgi_drop(((twin *)self)->A); }

/* Layouts are a luxury. */
static spg_status tune(twin *t, bool along, bool adjoint)
{
    t->settled = true;
    spg_status status = along ? spg_matrix_tune(t->A, NULL) : SPG_OK;
    if (status == SPG_OK && adjoint)
        status = spgi_make_repeatable(t->A, SPG_OP_ADJOINT);
    return status == SPG_ERROR_OUT_OF_MEMORY ? spg_matrix_untune(t->A) : status;
}

/* As many again are likely to follow, which repays regrouping. */
static spg_status tune_for_long_run(const twin *t)
{
    const spg_tune_options options = {sizeof options, .products = SPGI_MANY_PRODUCTS};
    const spg_status status = spg_matrix_tune(t->A, &options);
    return status == SPG_ERROR_OUT_OF_MEMORY ? SPG_OK : status;
}

static spg_status apply_twin(const spg_operator *self, spg_op op, const spg_vector *x,
                             spg_vector *y)
{
    twin *const t = self->state;
    if (!t->settled && t->untuned_products-- <= 0)
        SPGI_TRY(tune(t, true, false));
    if (t->settled && t->until_long > 0 && --t->until_long == 0)
        SPGI_TRY(tune_for_long_run(t));
    return spgi_spmv(op, spg_scalar_real(1), t->A, x, spg_scalar_real(0), y);
}

spg_status spgi_operator_for_iterating(const spg_matrix *A, bool with_adjoint,
                                       spg_operator **result)
{
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    spg_tune_info info;
    SPGI_TRY(spg_matrix_get_tune_info(A, SPG_OP_NONE, &info, sizeof info));
    const bool wants_layout = A->by_columns || pattern->nnz >= TUNING_NNZ;
    if (!with_adjoint && (!wants_layout || (info.tuned && !info.stale)))
        return spgi_operator_from_matrix(A, result);
    spg_matrix *copy;
    SPGI_TRY(spgi_matrix_new(pattern, spgi_values_of(A), A->by_columns, &copy));
    twin *const t = SPGI_NEW(twin, A->object.context, dispose_twin);
    if (!t)
        return SPG_ERROR_OUT_OF_MEMORY;
    t->A = spgi_keep(copy);
    /* Against the storage, an untuned product would not repeat bit for bit. */
    if (with_adjoint || A->by_columns)
        SPGI_TRY(tune(t, wants_layout, with_adjoint));
    SPGI_TRY(spgi_operator_on_vectors(t, spgi_value_type(A), spgi_rows(A, SPG_OP_NONE), apply_twin,
                                      result));
    (*result)->cols = spgi_cols(A, SPG_OP_NONE);
    (*result)->matrix = copy;
    return SPG_OK;
}

void spgi_tune_after(const spg_operator *A, int64_t products)
{
    if (A->apply_vector != apply_twin)
        return;
    twin *const t = A->state;
    t->untuned_products = products;
    t->until_long = spgi_pattern_of(t->A)->nnz >= TUNING_NNZ ? SPGI_MANY_PRODUCTS : 0;
}

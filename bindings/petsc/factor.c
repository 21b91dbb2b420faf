/* Our direct factors as a MatSolverType. The analysis looks at the values, so PETSc's symbolic
 * phase only forgets the old one. Its "Cholesky" takes indefinite matrices too, which get LDLᵀ. */
#include "plugin.h"

#include <petsc/private/matimpl.h>

typedef struct factor_state {
    spg_matrix *A;
    spg_factor *factor;
    spg_operator *solves;
    workspace work;
} factor_state;

static void forget_factor(factor_state *state)
{
    spg_operator_destroy(state->solves);
    spg_factor_destroy(state->factor);
    state->solves = NULL;
    state->factor = NULL;
}

static PetscErrorCode forget(Mat F)
{
    factor_state *const state = F->data;
    PetscFunctionBegin;
    forget_factor(state);
    spg_matrix_destroy(state->A);
    state->A = NULL;
    F->factorerrortype = MAT_FACTOR_NOERROR;
    PetscFunctionReturn(0);
}

static spg_status upload(factor_state *state, const host_rows *rows, int64_t cols)
{
    spg_context *context;
    spg_matrix *wide = NULL;
    spg_status status = plugin_context(&context);
    if (status == SPG_OK)
        status = make_workspace(context, rows->count, &state->work);
    if (status == SPG_OK)
        status = spg_matrix_from_csr(context, SCALAR_TYPE, SPG_I64, 0, rows->count, cols, rows->nnz,
                                     rows->starts, rows->cols, rows->values, &wide);
    spg_matrix_destroy(state->A);
    state->A = NULL;
    if (status == SPG_OK)
        status = spg_matrix_convert(wide, SPG_CSR, SPG_AUTO,
                                    sizeof(PetscInt) == 4 ? SPG_I32 : SPG_I64, &state->A);
    spg_matrix_destroy(wide);
    return status;
}

static spg_status factor_anew(factor_state *state, spg_factor_kind kind)
{
    forget_factor(state);
    const spg_status status = spg_factor_create(state->A, kind, NULL, &state->factor);
    return status == SPG_OK ? spg_operator_from_factor(state->factor, &state->solves) : status;
}

/* The old pivots, or the old kind, may not suit the new values. */
static spg_status compute(factor_state *state, MatFactorType type, bool hermitian)
{
    if (state->factor && spg_factor_refactor(state->factor, state->A) == SPG_OK)
        return SPG_OK;
    if (type == MAT_FACTOR_LU)
        return factor_anew(state, SPG_FACTOR_LU);
    const spg_status status =
        hermitian ? factor_anew(state, SPG_FACTOR_CHOLESKY) : SPG_ERROR_NOT_POSITIVE_DEFINITE;
    return status == SPG_ERROR_NOT_POSITIVE_DEFINITE
               ? factor_anew(state, hermitian ? SPG_FACTOR_LDLH : SPG_FACTOR_LDLT)
               : status;
}

/* As in PETSc's own factors, a bad pivot is a reason for the KSP to give, unless errors are asked
 * for. */
static PetscErrorCode factor_values(Mat F, Mat A, const MatFactorInfo *info)
{
    factor_state *const state = F->data;
    host_rows rows;
    PetscBool known;
    PetscBool hermitian;
    PetscFunctionBegin;
    (void)info;
    PetscCall(MatIsHermitianKnown(A, &known, &hermitian));
    PetscCall(copy_rows(A, &rows));
    spg_status status = upload(state, &rows, A->cmap->n);
    PetscCall(free_rows(&rows));
    if (status == SPG_OK)
        status = compute(state, F->factortype, !PetscDefined(USE_COMPLEX) || (known && hermitian));
    const bool bad_pivot = status == SPG_ERROR_SINGULAR || status == SPG_ERROR_NOT_FINITE;
    F->factorerrortype = bad_pivot ? MAT_FACTOR_NUMERIC_ZEROPIVOT : MAT_FACTOR_NOERROR;
    F->assembled = PETSC_TRUE;
    if (status != SPG_OK)
        forget_factor(state);
    if (bad_pivot && !A->erroriffailure)
        PetscCall(PetscInfo(F, PLUGIN_NAME ": %s\n", spg_last_error()));
    else
        CALL_FOR(F, status);
    PetscFunctionReturn(0);
}

static PetscErrorCode analyse_lu(Mat F, Mat A, IS rows, IS cols, const MatFactorInfo *info)
{
    (void)A, (void)rows, (void)cols, (void)info;
    return forget(F);
}

static PetscErrorCode analyse_cholesky(Mat F, Mat A, IS rows, const MatFactorInfo *info)
{
    return analyse_lu(F, A, rows, rows, info);
}

static PetscErrorCode describe(Mat F, spg_factor_info *info)
{
    const factor_state *const state = F->data;
    PetscFunctionBegin;
    PetscCheck(state->factor, PETSC_COMM_SELF, PETSC_ERR_ARG_WRONGSTATE,
               PLUGIN_NAME ": the matrix is singular, or has not been factored");
    CALL_FOR(F, spg_factor_get_info(state->factor, info, sizeof *info));
    PetscFunctionReturn(0);
}

static PetscErrorCode solve_with(Mat F, spg_op op, Vec b, Vec x)
{
    const factor_state *const state = F->data;
    spg_factor_info info;
    PetscFunctionBegin;
    PetscCall(describe(F, &info));
    PetscCall(apply_to_vec(NULL, state->solves, op, state->work, b, x));
    PetscFunctionReturn(0);
}

static PetscErrorCode solve(Mat F, Vec b, Vec x) { return solve_with(F, SPG_OP_NONE, b, x); }

static PetscErrorCode solve_transposed(Mat F, Vec b, Vec x)
{
    return solve_with(F, SPG_OP_TRANSPOSE, b, x);
}

static PetscErrorCode get_inertia(Mat F, PetscInt *negative, PetscInt *zero, PetscInt *positive)
{
    spg_factor_info info;
    PetscFunctionBegin;
    PetscCall(describe(F, &info));
    PetscCheck(info.kind == SPG_FACTOR_CHOLESKY || info.kind == SPG_FACTOR_LDLH, PETSC_COMM_SELF,
               PETSC_ERR_SUP,
               PLUGIN_NAME ": only the Cholesky factor of a Hermitian matrix has inertia");
    if (negative)
        *negative = (PetscInt)info.negative;
    if (zero)
        *zero = (PetscInt)(info.rows - info.negative - info.positive);
    if (positive)
        *positive = (PetscInt)info.positive;
    PetscFunctionReturn(0);
}

static PetscErrorCode get_info(Mat F, MatInfoType type, MatInfo *result)
{
    const factor_state *const state = F->data;
    spg_factor_info info = {.nnz = 0};
    PetscFunctionBegin;
    (void)type;
    if (state->factor)
        PetscCall(describe(F, &info));
    *result = (MatInfo){1, .nz_allocated = (double)info.nnz, .nz_used = (double)info.nnz,
                        .memory = (double)info.bytes};
    PetscFunctionReturn(0);
}

static PetscErrorCode view(Mat F, PetscViewer viewer)
{
    PetscBool is_text;
    PetscFunctionBegin;
    (void)F;
    PetscCall(PetscObjectTypeCompare((PetscObject)viewer, PETSCVIEWERASCII, &is_text));
    if (is_text)
        PetscCall(view_device(viewer));
    PetscFunctionReturn(0);
}

static PetscErrorCode get_solver_type(Mat F, MatSolverType *type)
{
    PetscFunctionBegin;
    (void)F;
    *type = PLUGIN_NAME;
    PetscFunctionReturn(0);
}

static PetscErrorCode destroy(Mat F)
{
    PetscFunctionBegin;
    PetscCall(forget(F));
    free_workspace(&((factor_state *)F->data)->work);
    PetscCall(PetscObjectComposeFunction((PetscObject)F, "MatFactorGetSolverType_C", NULL));
    PetscCall(PetscFree(F->data));
    PetscFunctionReturn(0);
}

PetscErrorCode get_factor(Mat A, MatFactorType type, Mat *F)
{
    factor_state *state;
    PetscFunctionBegin;
    PetscCall(MatCreate(PetscObjectComm((PetscObject)A), F));
    Mat made = *F;
    PetscCall(MatSetSizes(made, A->rmap->n, A->cmap->n, A->rmap->N, A->cmap->N));
    PetscCall(PetscObjectChangeTypeName((PetscObject)made, PLUGIN_NAME));
    PetscCall(MatSetUp(made));
    PetscCall(PetscNew(&state));
    made->data = state;
    made->factortype = type;
    made->trivialsymbolic = PETSC_TRUE;
    made->canuseordering = PETSC_FALSE;
    made->assembled = PETSC_TRUE;
    made->ops->lufactorsymbolic = analyse_lu;
    made->ops->choleskyfactorsymbolic = analyse_cholesky;
    made->ops->lufactornumeric = made->ops->choleskyfactornumeric = factor_values;
    made->ops->solve = solve;
    made->ops->solvetranspose = solve_transposed;
    made->ops->getinertia = get_inertia;
    made->ops->getinfo = get_info;
    made->ops->view = view;
    made->ops->destroy = destroy;
    PetscCall(PetscFree(made->solvertype));
    PetscCall(PetscStrallocpy(PLUGIN_NAME, &made->solvertype));
    PetscCall(
        PetscObjectComposeFunction((PetscObject)made, "MatFactorGetSolverType_C", get_solver_type));
    PetscFunctionReturn(0);
}

/* Between PETSc's matrices and vectors and the device, by way of the host. */
#include "plugin.h"

static PetscErrorCode copy_aij_rows(Mat A, host_rows *rows)
{
    PetscInt first;
    PetscInt end;
    MatInfo info;
    PetscFunctionBegin;
    PetscCall(MatGetOwnershipRange(A, &first, &end));
    PetscCall(MatGetInfo(A, MAT_LOCAL, &info));
    *rows = (host_rows){.count = end - first};
    PetscCall(PetscMalloc3((size_t)rows->count + 1, &rows->starts, (size_t)info.nz_used,
                           &rows->cols, (size_t)info.nz_used, &rows->values));
    rows->starts[0] = 0;
    for (PetscInt row = first; row < end; row++) {
        PetscInt length;
        const PetscInt *cols;
        const PetscScalar *values;
        PetscCall(MatGetRow(A, row, &length, &cols, &values));
        for (PetscInt k = 0; k < length; k++, rows->nnz++) {
            rows->cols[rows->nnz] = cols[k];
            rows->values[rows->nnz] = values[k];
        }
        rows->starts[row - first + 1] = rows->nnz;
        PetscCall(MatRestoreRow(A, row, &length, &cols, &values));
    }
    PetscFunctionReturn(0);
}

PetscErrorCode copy_rows(Mat A, host_rows *rows)
{
    PetscBool is_aij;
    Mat converted = NULL;
    PetscFunctionBegin;
    PetscCall(PetscObjectBaseTypeCompareAny((PetscObject)A, &is_aij, MATSEQAIJ, MATMPIAIJ, ""));
    if (!is_aij)
        PetscCall(MatConvert(A, MATAIJ, MAT_INITIAL_MATRIX, &converted));
    PetscCall(copy_aij_rows(is_aij ? A : converted, rows));
    PetscCall(MatDestroy(&converted));
    PetscFunctionReturn(0);
}

PetscErrorCode free_rows(host_rows *rows)
{
    PetscFunctionBegin;
    PetscCall(PetscFree3(rows->starts, rows->cols, rows->values));
    PetscFunctionReturn(0);
}

spg_status make_workspace(spg_context *context, int64_t length, workspace *work)
{
    free_workspace(work);
    const spg_status status = spg_vector_create(context, SCALAR_TYPE, length, NULL, &work->x);
    return status == SPG_OK ? spg_vector_create(context, SCALAR_TYPE, length, NULL, &work->y)
                            : status;
}

void free_workspace(workspace *work)
{
    spg_vector_destroy(work->x);
    spg_vector_destroy(work->y);
    *work = (workspace){NULL, NULL};
}

PetscErrorCode apply_to_vec(spg_comm *comm, const spg_operator *M, spg_op op, workspace work, Vec x,
                            Vec y)
{
    const PetscScalar *from;
    PetscScalar *to;
    PetscFunctionBegin;
    PetscCall(VecGetArrayRead(x, &from));
    spg_status status = spg_comm_agree(comm, spg_dense_upload(work.x, from), NULL);
    PetscCall(VecRestoreArrayRead(x, &from));
    CALL_FOR(x, status);
    CALL_FOR(x, spg_operator_apply(M, op, work.x, work.y));
    PetscCall(VecGetArrayWrite(y, &to));
    status = spg_comm_agree(comm, spg_dense_download(work.y, to), NULL);
    PetscCall(VecRestoreArrayWrite(y, &to));
    CALL_FOR(x, status);
    PetscFunctionReturn(0);
}

/* Our multigrid as a PCType. The hierarchy has PETSc's precision unless single is asked for:
 * PETSc's default GMRES trusts its own estimate of the residual, which a cycle that rounds would
 * falsify. */
#include "plugin.h"

#include <petsc/private/pcimpl.h>

typedef struct multigrid_state {
    PetscBool single_precision;
    PetscInt axes, nodes;
    PetscReal *coordinates; /* node by node; NULL unless PCSetCoordinates was called */
    spg_comm *comm;
    spg_operator *cycle;
    workspace work;
} multigrid_state;

/* The near-null vectors, column by column. */
typedef struct host_vectors {
    PetscInt count;
    PetscScalar *values;
} host_vectors;

static PetscErrorCode copy_near_null_space(Mat A, host_vectors *copy)
{
    MatNullSpace space;
    PetscBool has_constant;
    PetscInt count;
    PetscInt rows;
    const Vec *vectors;
    PetscFunctionBegin;
    PetscCall(MatGetNearNullSpace(A, &space));
    if (!space)
        PetscFunctionReturn(0);
    PetscCall(MatNullSpaceGetVecs(space, &has_constant, &count, &vectors));
    PetscCall(MatGetLocalSize(A, &rows, NULL));
    copy->count = count + (has_constant ? 1 : 0);
    PetscCall(PetscMalloc1((size_t)rows * (size_t)copy->count, &copy->values));
    for (PetscInt j = 0; j < copy->count; j++) {
        const PetscScalar *values = NULL;
        if (j < count)
            PetscCall(VecGetArrayRead(vectors[j], &values));
        for (PetscInt i = 0; i < rows; i++)
            copy->values[(size_t)j * (size_t)rows + (size_t)i] = values ? values[i] : 1;
        if (j < count)
            PetscCall(VecRestoreArrayRead(vectors[j], &values));
    }
    PetscFunctionReturn(0);
}

/* The work vectors, and whichever of the two arrays there is. */
static spg_status upload(multigrid_state *state, int64_t rows, host_vectors near_null,
                         spg_dense **array)
{
    spg_context *context;
    spg_status status = plugin_context(&context);
    if (status == SPG_OK)
        status = make_workspace(context, rows, &state->work);
    if (status == SPG_OK && near_null.count > 0)
        return spg_dense_create(context, SCALAR_TYPE, rows, near_null.count, SPG_COLUMN_MAJOR,
                                near_null.values, array);
    if (status == SPG_OK && state->axes > 0)
        return spg_dense_create(context, REAL_TYPE, state->nodes, state->axes, SPG_ROW_MAJOR,
                                state->coordinates, array);
    return status;
}

static spg_status build(multigrid_state *state, const host_rows *rows, PetscInt own_cols,
                        PetscInt block_size, host_vectors near_null)
{
    spg_distributed *A = NULL;
    spg_dense *array = NULL;
    spg_status status =
        spg_comm_agree(state->comm, upload(state, rows->count, near_null, &array), NULL);
    const spg_amg_options options = {sizeof options, block_size > 1 ? (int32_t)block_size : 0,
                                     state->single_precision ? SPG_AUTO : SCALAR_TYPE,
                                     near_null.count > 0 ? array : NULL,
                                     near_null.count > 0 ? NULL : array};
    if (status == SPG_OK)
        status = spg_distributed_from_csr(state->comm, SCALAR_TYPE, 0, rows->count, own_cols,
                                          rows->nnz, rows->starts, rows->cols, rows->values, &A);
    if (status == SPG_OK)
        status = spg_distributed_amg(A, &options, &state->cycle);
    spg_distributed_destroy(A);
    spg_dense_destroy(array);
    return status;
}

static void forget_cycle(multigrid_state *state)
{
    spg_operator_destroy(state->cycle);
    state->cycle = NULL;
    free_workspace(&state->work);
}

static PetscErrorCode reset(PC pc)
{
    multigrid_state *const state = pc->data;
    PetscFunctionBegin;
    forget_cycle(state);
    state->axes = 0;
    PetscCall(PetscFree(state->coordinates));
    PetscFunctionReturn(0);
}

static PetscErrorCode set_up(PC pc)
{
    multigrid_state *const state = pc->data;
    host_rows rows = {.count = 0};
    host_vectors near_null = {.count = 0};
    PetscInt own_cols;
    PetscInt block_size;
    spg_context *context;
    PetscFunctionBegin;
    forget_cycle(state);
    /* Without a context, the call fails on all ranks as it did here. */
    if (!state->comm)
        CALL_FOR(pc,
                 spg_mpi_open(PetscObjectComm((PetscObject)pc),
                              plugin_context(&context) == SPG_OK ? context : NULL, &state->comm));
    PetscCall(MatGetLocalSize(pc->pmat, NULL, &own_cols));
    PetscCall(MatGetBlockSize(pc->pmat, &block_size));
    const bool copied = !copy_rows(pc->pmat, &rows) && !copy_near_null_space(pc->pmat, &near_null);
    spg_status status = spg_comm_agree(state->comm, copied ? SPG_OK : SPG_ERROR_BACKEND,
                                       "PETSc could not hand over the matrix");
    if (status == SPG_OK)
        status = build(state, &rows, own_cols, block_size, near_null);
    PetscCall(free_rows(&rows));
    PetscCall(PetscFree(near_null.values));
    CALL_FOR(pc, status);
    PetscFunctionReturn(0);
}

static PetscErrorCode apply(PC pc, Vec x, Vec y)
{
    const multigrid_state *const state = pc->data;
    return apply_to_vec(state->comm, state->cycle, SPG_OP_NONE, state->work, x, y);
}

static PetscErrorCode apply_transposed(PC pc, Vec x, Vec y)
{
    const multigrid_state *const state = pc->data;
    return apply_to_vec(state->comm, state->cycle, SPG_OP_TRANSPOSE, state->work, x, y);
}

static PetscErrorCode set_coordinates(PC pc, PetscInt axes, PetscInt nodes, PetscReal *coordinates)
{
    multigrid_state *const state = pc->data;
    const size_t count = (size_t)axes * (size_t)nodes;
    PetscFunctionBegin;
    PetscCall(PetscFree(state->coordinates));
    PetscCall(PetscMalloc1(count, &state->coordinates));
    PetscCall(PetscArraycpy(state->coordinates, coordinates, count));
    state->axes = axes;
    state->nodes = nodes;
    PetscFunctionReturn(0);
}

/* The options' handle has changed its type between PETSc's releases. */
#if PETSC_VERSION_LT(3, 23, 0)
static PetscErrorCode read_options(PC pc, PetscOptionItems *PetscOptionsObject)
#else
static PetscErrorCode read_options(PC pc, PetscOptionItems PetscOptionsObject)
#endif
{
    multigrid_state *const state = pc->data;
    PetscFunctionBegin;
    PetscOptionsHeadBegin(PetscOptionsObject, "libsparsegpu's multigrid");
    PetscCall(PetscOptionsBool("-pc_sparsegpu_single_precision",
                               "Keep the hierarchy in single precision; for CG and FGMRES", NULL,
                               state->single_precision, &state->single_precision, NULL));
    PetscOptionsHeadEnd();
    PetscFunctionReturn(0);
}

static PetscErrorCode view(PC pc, PetscViewer viewer)
{
    const multigrid_state *const state = pc->data;
    PetscBool is_text;
    spg_amg_info info;
    PetscFunctionBegin;
    PetscCall(PetscObjectTypeCompare((PetscObject)viewer, PETSCVIEWERASCII, &is_text));
    if (!is_text || !state->cycle)
        PetscFunctionReturn(0);
    CALL_FOR(pc, spg_amg_get_info(state->cycle, &info, sizeof info));
    PetscCall(view_device(viewer));
    PetscCall(PetscViewerASCIIPrintf(viewer, "%d levels in %s, operator complexity %.2f\n",
                                     info.levels, spg_type_name(info.value_type),
                                     info.operator_complexity));
    PetscFunctionReturn(0);
}

static PetscErrorCode destroy(PC pc)
{
    multigrid_state *const state = pc->data;
    PetscFunctionBegin;
    PetscCall(reset(pc));
    spg_comm_destroy(state->comm);
    PetscCall(PetscObjectComposeFunction((PetscObject)pc, "PCSetCoordinates_C", NULL));
    PetscCall(PetscFree(pc->data));
    PetscFunctionReturn(0);
}

PetscErrorCode create_multigrid(PC pc)
{
    multigrid_state *state;
    PetscFunctionBegin;
    PetscCall(PetscNew(&state));
    pc->data = state;
    pc->ops->setup = set_up;
    pc->ops->apply = apply;
    pc->ops->applytranspose = apply_transposed;
    pc->ops->setfromoptions = read_options;
    pc->ops->view = view;
    pc->ops->reset = reset;
    pc->ops->destroy = destroy;
    PetscCall(PetscObjectComposeFunction((PetscObject)pc, "PCSetCoordinates_C", set_coordinates));
    PetscFunctionReturn(0);
}

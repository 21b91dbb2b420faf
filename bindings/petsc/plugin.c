/* What PETSc calls when it loads the plug-in, and the device of this process. */
#include "plugin.h"

static int32_t rank_on_node;
static spg_context *shared_context;

static PetscErrorCode close_device(void)
{
    PetscFunctionBegin;
    spg_context_destroy(shared_context);
    shared_context = NULL;
    PetscFunctionReturn(0);
}

/* A block of block Jacobi is one rank's alone, so the device is opened without the others. */
spg_status plugin_context(spg_context **context)
{
    const spg_transport alone = {sizeof alone, .ranks = 1, .rank_on_node = rank_on_node};
    spg_comm *comm = NULL;
    spg_status status = shared_context ? SPG_OK : spg_comm_create(&alone, NULL, &comm);
    if (comm)
        status = spg_comm_get_context(comm, &shared_context);
    spg_comm_destroy(comm);
    *context = shared_context;
    return status;
}

PetscErrorCode view_device(PetscViewer viewer)
{
    spg_device_info device;
    PetscFunctionBegin;
    if (shared_context && spg_context_get_device(shared_context, &device, sizeof device) == SPG_OK)
        PetscCall(PetscViewerASCIIPrintf(viewer, "libsparsegpu %s on %s (%s)\n", spg_version(),
                                         device.name, device.id));
    PetscFunctionReturn(0);
}

static PetscErrorCode find_rank_on_node(void)
{
    MPI_Comm node;
    PetscMPIInt rank;
    PetscFunctionBegin;
    PetscCallMPI(
        MPI_Comm_split_type(PETSC_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node));
    PetscCallMPI(MPI_Comm_rank(node, &rank));
    PetscCallMPI(MPI_Comm_free(&node));
    rank_on_node = rank;
    PetscFunctionReturn(0);
}

/* PETSc makes this name from the library's. */
SPG_API PetscErrorCode PetscDLLibraryRegister_sparsegpu_petsc(void);

PetscErrorCode PetscDLLibraryRegister_sparsegpu_petsc(void)
{
    PetscFunctionBegin;
    PetscCall(find_rank_on_node());
    PetscCall(PetscRegisterFinalize(close_device));
    PetscCall(MatSolverTypeRegister(PLUGIN_NAME, MATSEQAIJ, MAT_FACTOR_LU, get_factor));
    PetscCall(MatSolverTypeRegister(PLUGIN_NAME, MATSEQBAIJ, MAT_FACTOR_LU, get_factor));
    PetscCall(MatSolverTypeRegister(PLUGIN_NAME, MATSEQAIJ, MAT_FACTOR_CHOLESKY, get_factor));
    PetscCall(MatSolverTypeRegister(PLUGIN_NAME, MATSEQBAIJ, MAT_FACTOR_CHOLESKY, get_factor));
    PetscCall(MatSolverTypeRegister(PLUGIN_NAME, MATSEQSBAIJ, MAT_FACTOR_CHOLESKY, get_factor));
    PetscCall(PCRegister(PLUGIN_NAME, create_multigrid));
    PetscFunctionReturn(0);
}

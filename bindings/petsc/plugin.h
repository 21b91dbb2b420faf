/* What the parts of the PETSc plug-in share. */
#ifndef SPARSEGPU_PETSC_PLUGIN_H
#define SPARSEGPU_PETSC_PLUGIN_H

#include "sparsegpu_mpi.h"

#include <petscksp.h>
#include <stdbool.h>

#define PLUGIN_NAME "sparsegpu"

#ifdef PETSC_USE_REAL_SINGLE
#define REAL_TYPE SPG_F32
#define SCALAR_TYPE (PetscDefined(USE_COMPLEX) ? SPG_C32 : SPG_F32)
#else
#define REAL_TYPE SPG_F64
#define SCALAR_TYPE (PetscDefined(USE_COMPLEX) ? SPG_C64 : SPG_F64)
#endif

/* Raises a failure of the library as an error of PETSc's on the object's ranks. */
#define CALL_FOR(object, call) \
    do { \
        const spg_status failure = (call); \
        PetscCheck(failure == SPG_OK, PetscObjectComm((PetscObject)(object)), \
                   failure == SPG_ERROR_OUT_OF_MEMORY ? PETSC_ERR_MEM : PETSC_ERR_LIB, \
                   PLUGIN_NAME ": %s", spg_last_error()); \
    } while (0)

/* plugin.c: this process's context, which is lent until PetscFinalize. */
spg_status plugin_context(spg_context **context);
PetscErrorCode view_device(PetscViewer viewer);

/* factor.c and multigrid.c */
PetscErrorCode get_factor(Mat A, MatFactorType type, Mat *F);
PetscErrorCode create_multigrid(PC pc);

/* transfer.c */

/* This rank's rows, from 0 and with the columns of the whole. */
typedef struct host_rows {
    int64_t count, nnz;
    int64_t *starts, *cols;
    PetscScalar *values;
} host_rows;

PetscErrorCode copy_rows(Mat A, host_rows *rows);
PetscErrorCode free_rows(host_rows *rows);

/* Room on the device for what an operator takes and gives. */
typedef struct workspace {
    spg_vector *x, *y;
} workspace;

spg_status make_workspace(spg_context *context, int64_t length, workspace *work);
void free_workspace(workspace *work);

/* y = op(M)·x. With a comm it is collective. */
PetscErrorCode apply_to_vec(spg_comm *comm, const spg_operator *M, spg_op op, workspace work, Vec x,
                            Vec y);

#endif

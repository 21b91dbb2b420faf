/* An ordinary PETSc program, which knows nothing of the plug-in. It solves a system on a square
 * grid twice, the second time with new values, checks both residuals, and prints what came of it.
 *
 *     -side N  -wind W  -shift S  -truss  -rigid_modes  -coordinates  -inertia  -transposed */
#include <petscksp.h>

typedef struct settings {
    PetscInt side;
    PetscReal wind, shift;
    PetscBool truss, rigid_modes, coordinates, inertia, transposed;
} settings;

static PetscErrorCode read_settings(settings *s)
{
    *s = (settings){.side = 30};
    PetscCall(PetscOptionsGetInt(NULL, NULL, "-side", &s->side, NULL));
    PetscCall(PetscOptionsGetReal(NULL, NULL, "-wind", &s->wind, NULL));
    PetscCall(PetscOptionsGetReal(NULL, NULL, "-shift", &s->shift, NULL));
    PetscCall(PetscOptionsHasName(NULL, NULL, "-truss", &s->truss));
    PetscCall(PetscOptionsHasName(NULL, NULL, "-rigid_modes", &s->rigid_modes));
    PetscCall(PetscOptionsHasName(NULL, NULL, "-coordinates", &s->coordinates));
    PetscCall(PetscOptionsHasName(NULL, NULL, "-inertia", &s->inertia));
    PetscCall(PetscOptionsHasName(NULL, NULL, "-transposed", &s->transposed));
    return 0;
}

/* A node's couplings to its neighbours. The grid is fixed all round, and a truss at x = 0 alone. */
static PetscErrorCode add_node(Mat A, const settings *s, PetscInt node, PetscReal shift)
{
    const PetscInt height = s->truss ? s->side / 10 : s->side;
    const PetscInt x = node / height;
    const PetscInt y = node % height;
    for (PetscInt k = 0; k < 9; k++) {
        const PetscInt dx = k / 3 - 1;
        const PetscInt dy = k % 3 - 1;
        const PetscInt other = node + dx * height + dy;
        const int inside = x + dx >= 0 && x + dx < s->side && y + dy >= 0 && y + dy < height;
        if (k == 4 || (s->truss ? !inside && x + dx >= 0 : dx && dy))
            continue;
        PetscScalar block[4] = {dx * dx, dx * dy, dx * dy, dy * dy};
        if (!s->truss)
            block[0] = 1 + (dx < 0 ? s->wind : 0);
        PetscCall(MatSetValuesBlocked(A, 1, &node, 1, &node, block, ADD_VALUES));
        for (PetscInt i = 0; i < 4; i++)
            block[i] = -block[i];
        if (inside)
            PetscCall(MatSetValuesBlocked(A, 1, &node, 1, &other, block, ADD_VALUES));
    }
    PetscCall(MatSetValuesBlocked(A, 1, &node, 1, &node, (PetscScalar[]){shift, 0, 0, shift},
                                  ADD_VALUES));
    return 0;
}

static PetscErrorCode assemble(Mat A, const settings *s, PetscReal shift)
{
    PetscInt first;
    PetscInt end;
    PetscInt block;
    PetscCall(MatGetOwnershipRange(A, &first, &end));
    PetscCall(MatGetBlockSize(A, &block));
    PetscCall(MatZeroEntries(A));
    for (PetscInt node = first / block; node < end / block; node++)
        PetscCall(add_node(A, s, node, shift));
    PetscCall(MatAssemblyBegin(A, MAT_FINAL_ASSEMBLY));
    PetscCall(MatAssemblyEnd(A, MAT_FINAL_ASSEMBLY));
    return 0;
}

static PetscErrorCode create_matrix(const settings *s, Mat *A)
{
    const PetscInt rows = s->truss ? 2 * s->side * (s->side / 10) : s->side * s->side;
    PetscBool upper_alone;
    PetscCall(MatCreate(PETSC_COMM_WORLD, A));
    PetscCall(MatSetSizes(*A, PETSC_DECIDE, PETSC_DECIDE, rows, rows));
    PetscCall(MatSetBlockSize(*A, s->truss ? 2 : 1));
    PetscCall(MatSetFromOptions(*A));
    PetscCall(MatSeqAIJSetPreallocation(*A, 18, NULL));
    PetscCall(MatMPIAIJSetPreallocation(*A, 18, NULL, 18, NULL));
    PetscCall(MatSetUp(*A));
    PetscCall(
        PetscObjectTypeCompareAny((PetscObject)*A, &upper_alone, MATSEQSBAIJ, MATMPISBAIJ, ""));
    if (upper_alone)
        PetscCall(MatSetOption(*A, MAT_IGNORE_LOWER_TRIANGULAR, PETSC_TRUE));
    return 0;
}

static PetscErrorCode give_places(Mat A, PC pc, const settings *s)
{
    Vec places;
    PetscScalar *values;
    PetscInt first;
    PetscInt end;
    MatNullSpace modes;
    PetscCall(MatCreateVecs(A, &places, NULL));
    PetscCall(VecGetOwnershipRange(places, &first, &end));
    PetscCall(VecGetArray(places, &values));
    for (PetscInt i = first; i < end; i++) {
        const PetscInt place = i % 2 ? i / 2 % (s->side / 10) : i / 2 / (s->side / 10);
        values[i - first] = place;
    }
    if (s->coordinates)
        PetscCall(PCSetCoordinates(pc, 2, (end - first) / 2, (PetscReal *)values));
    PetscCall(VecRestoreArray(places, &values));
    if (s->rigid_modes) {
        PetscCall(MatNullSpaceCreateRigidBody(places, &modes));
        PetscCall(MatSetNearNullSpace(A, modes));
        PetscCall(MatNullSpaceDestroy(&modes));
    }
    PetscCall(VecDestroy(&places));
    return 0;
}

static PetscErrorCode print_inertia(PC pc)
{
    Mat F;
    PetscInt counts[3];
    PetscCall(PCFactorGetMatrix(pc, &F));
    PetscCall(MatGetInertia(F, &counts[0], &counts[1], &counts[2]));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "inertia %d %d %d\n", (int)counts[0], (int)counts[1],
                          (int)counts[2]));
    return 0;
}

static PetscErrorCode solve(KSP ksp, Mat A, const settings *s)
{
    Vec b;
    Vec x;
    Vec product;
    PetscReal norms[2];
    PetscInt iterations;
    KSPConvergedReason reason;
    PetscCall(MatCreateVecs(A, &x, &b));
    PetscCall(VecDuplicate(b, &product));
    PetscCall(VecSetRandom(x, NULL));
    PetscCall(MatMult(A, x, b));
    PetscCall((s->transposed ? KSPSolveTranspose : KSPSolve)(ksp, b, x));
    PetscCall(KSPGetConvergedReason(ksp, &reason));
    PetscCall(KSPGetIterationNumber(ksp, &iterations));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%s after %d\n", KSPConvergedReasons[reason],
                          (int)iterations));
    if (reason > 0) {
        PetscCall((s->transposed ? MatMultTranspose : MatMult)(A, x, product));
        PetscCall(VecAXPY(product, -1, b));
        PetscCall(VecNorm(product, NORM_2, &norms[0]));
        PetscCall(VecNorm(b, NORM_2, &norms[1]));
        PetscCheck(norms[0] < 1e-8 * norms[1], PETSC_COMM_WORLD, PETSC_ERR_NOT_CONVERGED,
                   "the residual is %g", (double)(norms[0] / norms[1]));
    }
    PetscCall(VecDestroy(&b));
    PetscCall(VecDestroy(&x));
    PetscCall(VecDestroy(&product));
    return 0;
}

int main(int argc, char **argv)
{
    settings s;
    Mat A;
    KSP ksp;
    PC pc;
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCall(read_settings(&s));
    PetscCall(create_matrix(&s, &A));
    PetscCall(KSPCreate(PETSC_COMM_WORLD, &ksp));
    PetscCall(KSPSetTolerances(ksp, 1e-11, PETSC_DEFAULT, PETSC_DEFAULT, 1000));
    PetscCall(KSPSetFromOptions(ksp));
    PetscCall(KSPGetPC(ksp, &pc));
    for (PetscInt turn = 0; turn < 2; turn++) {
        PetscCall(assemble(A, &s, turn ? s.shift : 0));
        PetscCall(KSPSetOperators(ksp, A, A));
        if (s.truss)
            PetscCall(give_places(A, pc, &s));
        PetscCall(solve(ksp, A, &s));
        if (s.inertia)
            PetscCall(print_inertia(pc));
    }
    PetscCall(KSPDestroy(&ksp));
    PetscCall(MatDestroy(&A));
    return (int)PetscFinalize();
}

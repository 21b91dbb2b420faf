"""Solves with the plug-in from petsc4py, whose options come from the command line."""

import sys

import petsc4py

petsc4py.init(sys.argv)
from petsc4py import PETSc  # noqa: E402

ROWS = 3000
A = PETSc.Mat().createAIJ(ROWS, nnz=(3, 1))
for i in range(*A.getOwnershipRange()):
    for j in range(max(i - 1, 0), min(i + 2, ROWS)):
        A[i, j] = 2.001 if i == j else -1
A.assemble()

x, b = A.createVecs()
b.set(1)
ksp = PETSc.KSP().create()
ksp.setOperators(A)
ksp.setTolerances(rtol=1e-11)
ksp.setFromOptions()
ksp.solve(b, x)
assert ksp.getConvergedReason() > 0 and ksp.getIterationNumber() < 20
assert (A * x - b).norm() < 1e-8 * b.norm()
ksp.view()

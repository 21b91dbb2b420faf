"""Solvers with the signatures of scipy.sparse.linalg. Results are on the device."""

from ._batch import Batch
from ._direct import Factor, cholesky, factorized, ic0, ilu0, ldlt, splu, spsolve_triangular
from ._krylov import bicgstab, cg, gmres, lsqr, minres
from ._norms import norm
from ._operators import LinearOperator, Multigrid, amg, aslinearoperator, jacobi
from ._solve import SolveReport, solve, spsolve

__all__ = [
    "Batch",
    "Factor",
    "LinearOperator",
    "Multigrid",
    "SolveReport",
    "amg",
    "aslinearoperator",
    "bicgstab",
    "cg",
    "cholesky",
    "factorized",
    "gmres",
    "ic0",
    "ilu0",
    "jacobi",
    "ldlt",
    "lsqr",
    "minres",
    "norm",
    "solve",
    "splu",
    "spsolve",
    "spsolve_triangular",
]

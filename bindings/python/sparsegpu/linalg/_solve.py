"""Solving in one call, by a method that the library chooses."""

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import _callbacks, _dense, _sparse, raw
from .._dense import as_values, ndarray
from .._handles import choose, describe, enumerators, options, value_dtype
from ._direct import ORDERINGS
from ._operators import guides


@dataclass(frozen=True)
class SolveReport:
    method: str
    preconditioner: str
    iterations: int
    residual: float  # ‖b − A·x‖ / ‖b‖
    at_precision_limit: bool  # x misses the tolerance, but is as good as its type allows


def solve(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-8,
    maxiter: int | None = None,
    method: str = "auto",
    preconditioner: str = "auto",
    ordering: str | None = None,
    block_size: int = 0,
    coordinates: Any = None,
    near_null_space: Any = None,
    null_space: Any = None,
) -> tuple[ndarray, SolveReport]:
    """spg_solve: the quickest way to that residual, or to the limit of the precision, for any shape.

    It raises NumericalError if neither is reached.
    """
    matrix = _sparse.as_sparse(A)
    context, rhs = matrix.context, _dense.operand(b, matrix.context)
    matrix = matrix.astype(value_dtype(matrix.dtype, rhs.dtype), copy=False)
    B = as_values(rhs, matrix.dtype, context)
    X = _dense.zeros(matrix.shape[1:] + B.shape[1:], matrix.dtype, B._order, context=context)
    if x0 is not None:
        X[...] = x0
    held = guides(matrix, near_null_space, coordinates)
    if null_space is not None:
        held["null_space"] = as_values(null_space, matrix.dtype, context)
    given = options(
        raw.spg_solve_options,
        method=choose("the method", method, enumerators("SPG_METHOD_")),
        precond=choose("the preconditioner", preconditioner, enumerators("SPG_PRECOND_")),
        ordering=choose("the ordering", ordering, ORDERINGS),
        use_guess=x0 is not None,
        tolerance=rtol,
        max_iterations=maxiter,
        block_size=block_size,
        accept_precision_limit=True,
        progress=_callbacks.solve_progress,
        monitor=_callbacks.solve_monitor,
        **held,
    )
    with _callbacks.interruptible():
        report = describe(raw.spg_solve, raw.spg_solve_report, matrix, B, X, ctypes.byref(given))
    names = (
        raw.spg_method_name(report.method).decode(),
        raw.spg_precond_name(report.precond).decode(),
    )
    return X, SolveReport(
        *names, report.iterations, report.residual, bool(report.at_precision_limit)
    )


def spsolve(A: Any, b: Any, permc_spec: str | None = None, use_umfpack: bool = True) -> Any:
    """Solves to a residual of 16 ε, or to the limit of the precision, as a direct method would.

    A singular matrix is a NumericalError, unless b lies in its range. `use_umfpack` has no effect.
    """
    matrix = _sparse.as_sparse(A)
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"the matrix must be square, not of the shape {matrix.shape}")
    is_sparse = _sparse.is_sparse(b)
    rhs = (
        _sparse.as_sparse(b, matrix.context).toarray("F")
        if is_sparse
        else _dense.operand(b, matrix.context)
    )
    rtol = 16 * float(np.finfo(value_dtype(matrix.dtype, rhs.dtype)).eps)
    X, _ = solve(matrix, rhs, rtol=rtol, ordering=permc_spec)
    if X.shape[1:] == (1,):
        return X.ravel()
    return _sparse.csc_array(X) if is_sparse else X

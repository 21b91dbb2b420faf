"""Krylov methods, with SciPy's signatures. `info` is 0 only if the true residual meets the goal."""

import ctypes
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import _callbacks, _dense, raw
from .._dense import as_values, ndarray
from .._errors import NumericalError
from .._handles import create, options, refuse, value_dtype
from ._norms import norm
from ._operators import LinearOperator, MatrixOperator, aslinearoperator

Watcher = Callable[[ndarray, int, float], object]
Callback = Callable[[Any], object]
Result = tuple[ndarray, int]


class _System:
    """A, b and the first x in one type."""

    def __init__(self, A: Any, b: Any, x0: Any) -> None:
        self.A = aslinearoperator(A, context=b.context if isinstance(b, ndarray) else None)
        context, (rows, cols) = self.A.context, self.A.shape
        rhs = _dense.operand(b, context)
        if rhs.shape not in ((rows,), (rows, 1)):
            raise ValueError(f"A has the shape {self.A.shape}, and b {rhs.shape}")
        self.b = as_values(rhs, value_dtype(self.A.dtype, rhs.dtype), context).ravel()
        self.x = _dense.zeros(cols, self.b.dtype, context=context)
        self.has_guess = x0 is not None
        if x0 is not None:
            self.x[...] = _dense.operand(x0, context).reshape(cols)

    def run(
        self, method: int, M: Any, watch: Watcher | None, **fields: Any
    ) -> raw.spg_solve_report:
        """Leaves the last iterate in x. Running out of iterations is left to the report."""
        A = self.A._native(self.b.dtype)
        inverse = (
            None if M is None else aslinearoperator(M, context=self.A.context)._native(self.b.dtype)
        )
        progress = _callbacks.solve_progress
        if watch:
            progress = raw.spg_progress_callback(
                lambda _, *state: _callbacks.attempt(watch, self.x, *state)
            )
        given = options(
            raw.spg_solve_options,
            method=method,
            use_guess=self.has_guess,
            progress=progress,
            every_iteration=watch is not None,
            **fields,
        )
        report = raw.spg_solve_report()
        with _callbacks.interruptible():
            solver = create(raw.spg_solver_create, A, inverse, ctypes.byref(given))
            try:
                raw.spg_solver_solve(
                    solver, self.b, self.x, ctypes.byref(report), ctypes.sizeof(report)
                )
            except NumericalError:
                if report.status != raw.SPG_ERROR_NOT_CONVERGED:
                    raise
            finally:
                raw.spg_solver_destroy(solver)
        return report

    def solve(
        self, method: int, rtol: float, atol: float, M: Any, watch: Watcher | None, **fields: Any
    ) -> Result:
        if not atol >= 0:
            raise ValueError(f"atol is {atol}, and must be 0 or more")
        size = norm(self.b) if atol else 0
        report = self.run(
            method, M, watch, tolerance=max(rtol, atol / size) if size else rtol, **fields
        )
        return self.x, 0 if report.status == raw.SPG_OK else max(report.iterations, 1)


def _each_iterate(callback: Callback | None) -> Watcher | None:
    return None if callback is None else lambda x, iteration, residual: callback(x.copy())


def cg(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    maxiter: int | None = None,
    M: Any = None,
    callback: Callback | None = None,
) -> Result:
    """For a Hermitian positive definite A. If it proves not to be, that is a NumericalError."""
    watch = _each_iterate(callback)
    return _System(A, b, x0).solve(raw.SPG_METHOD_CG, rtol, atol, M, watch, max_iterations=maxiter)


def bicgstab(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    maxiter: int | None = None,
    M: Any = None,
    callback: Callback | None = None,
) -> Result:
    watch = _each_iterate(callback)
    return _System(A, b, x0).solve(
        raw.SPG_METHOD_BICGSTAB, rtol, atol, M, watch, max_iterations=maxiter
    )


def gmres(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    restart: int | None = None,
    maxiter: int | None = None,
    M: Any = None,
    callback: Callback | None = None,
    callback_type: str | None = None,
) -> Result:
    """Preconditioned on the right, so "pr_norm" is the relative residual itself."""
    system, kinds = _System(A, b, x0), (None, "legacy", "pr_norm", "x")
    cycle = min(20 if restart is None else restart, max(len(system.b), 1))
    if callback_type not in kinds:
        refuse("callback_type", callback_type, kinds)

    def watch(x: ndarray, iteration: int, residual: float) -> None:
        if callback and callback_type != "x":
            callback(residual)
        elif callback and iteration > cycle and (iteration - 1) % cycle == 0:
            callback(x.copy())

    # `maxiter` counts cycles, but for SciPy's legacy callback.
    if maxiter is not None and not (callback and callback_type in (None, "legacy")):
        maxiter *= cycle
    result = system.solve(
        raw.SPG_METHOD_GMRES,
        rtol,
        atol,
        M,
        watch if callback else None,
        max_iterations=maxiter,
        restart=cycle,
    )
    if callback and callback_type == "x":
        callback(system.x.copy())
    return result


def minres(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    shift: float = 0.0,
    maxiter: int | None = None,
    M: Any = None,
    callback: Callback | None = None,
    show: bool = False,
    check: bool = False,
) -> Result:
    """For a Hermitian A − shift·I. `rtol` is on ‖r‖ / ‖b‖, as for the others; `show` has no effect."""
    system = _System(A, b, x0)
    if check:
        y = system.A @ system.b
        square, other = norm(y) ** 2, system.b.conj() @ (system.A @ y)
        if abs(square - other) > math.sqrt(np.finfo(y.dtype).eps) * square:
            raise ValueError("the matrix is not Hermitian")
    if shift:
        system.A -= LinearOperator(
            system.A.shape, lambda v: shift * v, dtype=system.A.dtype, context=system.A.context
        )
    return system.solve(
        raw.SPG_METHOD_MINRES, rtol, 0, M, _each_iterate(callback), max_iterations=maxiter
    )


def _damped(system: _System, damp: float) -> _System:
    """‖A·x − b‖² + damp²·‖x − x0‖², as one least-squares problem."""
    A, (rows, cols) = system.A, system.A.shape

    def stack(upper: ndarray, lower: ndarray) -> ndarray:
        both = _dense.empty(rows + cols, upper.dtype, context=A.context)
        both[:rows], both[rows:] = upper, lower
        return both

    tall = LinearOperator(
        (rows + cols, cols),
        lambda x: stack(A @ x, damp * x),
        lambda y: A.rmatvec(y[:rows]) + damp * y[rows:],
        dtype=A.dtype,
        context=A.context,
    )
    return _System(tall, stack(system.b, damp * system.x), system.x)


def lsqr(
    A: Any,
    b: Any,
    damp: float = 0.0,
    atol: float = 1e-6,
    btol: float = 1e-6,
    conlim: float = 1e8,
    iter_lim: int | None = None,
    show: bool = False,
    calc_var: bool = False,
    x0: Any = None,
) -> tuple[ndarray, int, int, float, float, float, float, float, float, ndarray]:
    """Gives x, istop, itn, r1norm, r2norm, anorm, acond, arnorm, xnorm and var, as SciPy does.

    The lesser of `atol` and `btol` serves for both. The condition is not estimated, so `acond` is NaN
    and `conlim` has no effect; `anorm` is NaN too for an operator.
    """
    if calc_var:
        raise NotImplementedError("the variances are not estimated")
    plain = _System(A, b, x0)
    system = _damped(plain, damp) if damp else plain
    tolerance = max(min(atol, btol), 16 * float(np.finfo(plain.b.dtype).eps))
    report = system.run(
        raw.SPG_METHOD_LSQR, None, None, tolerance=tolerance, max_iterations=iter_lim
    )
    x, r = system.x, system.b - system.A @ system.x
    istop = 7 if report.status != raw.SPG_OK else 1 if report.residual <= tolerance else 2
    anorm = math.nan
    if isinstance(plain.A, MatrixOperator):
        anorm = math.hypot(norm(plain.A.A), damp * math.sqrt(len(x)))
    norms = norm(r[: len(plain.b)]), norm(r), anorm, math.nan, norm(system.A.rmatvec(r)), norm(x)
    var = _dense.zeros(len(x), np.finfo(x.dtype).dtype, context=x.context)
    return x, istop if report.iterations or istop == 7 else 0, report.iterations, *norms, var

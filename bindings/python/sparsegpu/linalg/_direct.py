"""Factors: direct, incomplete and triangular."""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _callbacks, _dense, _sparse, raw
from .._dense import ndarray
from .._handles import Handle, choose, create, describe, enumerators, options, value_dtype
from .._library import bare, failure
from ._operators import NativeOperator, by_parts

_solve = bare("spg_factor_solve")

OPS = {"N": raw.SPG_OP_NONE, "T": raw.SPG_OP_TRANSPOSE, "H": raw.SPG_OP_ADJOINT}

# SuperLU's names ask for some fill-reducing order, and ours is chosen by the work it predicts.
ORDERINGS: dict[Any, int] = enumerators("SPG_ORDERING_") | {"NATURAL": raw.SPG_ORDERING_NATURAL}
ORDERINGS |= dict.fromkeys([None, "COLAMD", "MMD_ATA", "MMD_AT_PLUS_A"], raw.SPG_ORDERING_AUTO)


class _FactorHandle(Handle):
    _destroy = raw.spg_factor_destroy

    def __init__(self, handle: ctypes.c_void_p) -> None:
        self._own(handle)


class Factor(NativeOperator):
    """As SciPy's SuperLU object. As an operator it is the inverse, and so serves as an `M`."""

    def __init__(self, A: _sparse.sparray, kind: int, **fields: Any) -> None:
        if kind >= raw.SPG_FACTOR_CHOLESKY:
            fields["progress"] = _callbacks.factor_progress
        given = options(raw.spg_factor_options, **fields)
        with _callbacks.interruptible():
            self._factor = _FactorHandle(
                create(raw.spg_factor_create, A, kind, ctypes.byref(given))
            )
        super().__init__(create(raw.spg_operator_from_factor, self._factor), A)
        self._refactorings = 0
        self._form = A.format, A.dtype, A.index_dtype

    def _solve(self, op: int, B: ndarray) -> ndarray:
        X = _dense.allocate(self.context, B._form)
        if status := _solve(self._factor._pointer, op, B._pointer, X._pointer):
            raise failure(status)
        return X

    def solve(self, rhs: Any, trans: str = "N") -> ndarray:
        """With the matrix, its transpose "T" or its conjugate transpose "H", for any columns."""
        op = choose("trans", trans, OPS)
        if _dense.is_ready(rhs, self.dtype, self.context):
            return self._solve(op, rhs)
        return by_parts(self._solve, op, _dense.promoted(rhs, self.dtype, self.context), self.dtype)

    def _matmat(self, X: ndarray) -> Any:
        return self.solve(X)

    def refactor(self, A: Any) -> None:
        """Takes new values on the same pattern. After a failure the factor is as it was."""
        matrix = _sparse.as_sparse(A, self.context)._as(*self._form)
        self._refactorings += 1
        vars(self).pop("_exported", None)
        with _callbacks.interruptible():
            raw.spg_factor_refactor(self._factor, matrix)

    def slogdet(self) -> tuple[complex, float]:
        """The determinant's sign, and the logarithm of its size."""
        size, sign = ctypes.c_double(), (ctypes.c_double * 2)()
        raw.spg_factor_get_log_determinant(self._factor, ctypes.byref(size), sign)
        return complex(*sign) if self.dtype.kind == "c" else sign[0], size.value

    @property
    def nnz(self) -> int:
        return int(describe(raw.spg_factor_get_info, raw.spg_factor_info, self._factor).nnz)

    @property
    def inertia(self) -> tuple[int, int]:
        """Of `cholesky` and a Hermitian `ldlt`: how many eigenvalues are positive, and negative."""
        info = describe(raw.spg_factor_get_info, raw.spg_factor_info, self._factor)
        if self.shape[0] and not info.positive + info.negative:
            raise ValueError("this kind of factor does not know the inertia")
        return info.positive, info.negative

    @functools.cached_property
    def _exported(self) -> tuple[_sparse.sparray, _sparse.sparray, NDArray[np.intp]]:
        L, U, orders = ctypes.c_void_p(), ctypes.c_void_p(), np.empty((2, self.shape[0]), np.int64)
        raw.spg_factor_export(
            self._factor, ctypes.byref(L), ctypes.byref(U), *(each.ctypes.data for each in orders)
        )
        return _sparse.adopt(L, self.context), _sparse.adopt(U, self.context), np.argsort(orders)

    @property
    def L(self) -> _sparse.sparray:
        """Entry (perm_r[i], perm_c[j]) of L @ U is entry (i, j) of the matrix."""
        return self._exported[0]

    @property
    def U(self) -> _sparse.sparray:
        return self._exported[1]

    @property
    def perm_r(self) -> Any:
        return self._exported[2][0]

    @property
    def perm_c(self) -> Any:
        return self._exported[2][1]


def _direct(A: Any, kind: int, ordering: str | None) -> Factor:
    return Factor(_sparse.as_sparse(A), kind, ordering=choose("the ordering", ordering, ORDERINGS))


def splu(
    A: Any,
    permc_spec: str | None = None,
    diag_pivot_thresh: float | None = None,
    relax: int | None = None,
    panel_size: int | None = None,
    options: dict[str, Any] | None = None,
) -> Factor:
    """The last four parameters tune SuperLU, and have no effect here."""
    return _direct(A, raw.SPG_FACTOR_LU, permc_spec)


def factorized(A: Any) -> Callable[[Any], ndarray]:
    return splu(A).solve


def cholesky(A: Any, *, ordering: str = "auto") -> Factor:
    """Of a Hermitian positive definite matrix, or of its lower triangle."""
    return _direct(A, raw.SPG_FACTOR_CHOLESKY, ordering)


def ldlt(A: Any, *, hermitian: bool = True, ordering: str = "auto") -> Factor:
    """Of a Hermitian, or else complex symmetric, matrix that may be indefinite; or of a triangle."""
    return _direct(A, raw.SPG_FACTOR_LDLH if hermitian else raw.SPG_FACTOR_LDLT, ordering)


def ilu0(A: Any, *, shift: float = 0.0) -> Factor:
    """An incomplete LU factor of A + shift·I, with no fill."""
    return Factor(_sparse.as_sparse(A), raw.SPG_FACTOR_ILU0, shift=shift)


def ic0(A: Any, *, shift: float = 0.0) -> Factor:
    """An incomplete Cholesky factor, likewise."""
    return Factor(_sparse.as_sparse(A), raw.SPG_FACTOR_IC0, shift=shift)


def spsolve_triangular(
    A: Any,
    b: Any,
    lower: bool = True,
    overwrite_A: bool = False,
    overwrite_b: bool = False,
    unit_diagonal: bool = False,
) -> ndarray:
    """The other triangle is ignored, and nothing is overwritten."""
    matrix = _sparse.as_sparse(A, _sparse.context_of(b))
    given = _dense.operand(b, matrix.context)
    matrix = matrix.astype(value_dtype(matrix.dtype, given.dtype), copy=False)
    kind = raw.SPG_FACTOR_LOWER if lower else raw.SPG_FACTOR_UPPER
    return Factor(matrix, kind, unit_diagonal=unit_diagonal).solve(given)

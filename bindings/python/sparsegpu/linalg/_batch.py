"""Many small systems with one pattern."""

import ctypes
import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _dense, _sparse, raw
from .._dense import as_values, ndarray
from .._errors import Error, NumericalError
from .._handles import Handle, choose, create, enumerators, keeping, options
from .._library import as_int32, as_int64, bare, failure
from .._program import Argument, argument

_get_buffer, _from_buffer = bare("spg_dense_get_buffer"), bare("spg_dense_from_buffer")
_destroy_buffer, _solve = bare("spg_buffer_destroy"), bare("spg_batch_solve")
_REPORT_SIZE = ctypes.c_size_t.from_param(ctypes.sizeof(raw.spg_batch_report))


@functools.lru_cache(maxsize=64)
def _transposed_layout(shape: _dense.Shape, strides: _dense.Shape) -> tuple[object, ...]:
    rows, cols, order, ld = _dense.known_layout(shape[::-1], strides[::-1])
    return as_int64(0), as_int64(rows), as_int64(cols), as_int32(order), as_int64(ld)


class _ByColumns(Handle):
    """An array's transpose, for the library has a column for each system. `.T` costs far more."""

    __slots__ = ()
    _destroy = bare("spg_dense_destroy")

    def __init__(self, array: ndarray) -> None:
        buffer, view = ctypes.c_void_p(), ctypes.c_void_p()
        layout = _transposed_layout(array.shape, array._strides)
        try:
            status = _get_buffer(array._pointer, ctypes.byref(buffer))
            if status := status or _from_buffer(buffer, *layout, ctypes.byref(view)):
                raise failure(status)
            self._own(view)
        finally:
            _destroy_buffer(buffer)


_by_columns = keeping(_ByColumns)


def _statuses(error: Error, reports: Any) -> NDArray[np.int32]:
    """Of the systems, if it is they that failed and not the call."""
    statuses: NDArray[np.int32] = np.frombuffer(reports, raw.spg_batch_report)["status"].copy()
    if not isinstance(error, NumericalError) or not statuses.any():
        raise error
    return statuses


class Batch(Handle):
    """The analysis of A's pattern, for "lu", "cg" or "bicgstab". To a kernel it is spg_batch_in.

    LU chooses its pivots from the values of A, so those should be typical.
    """

    _destroy = raw.spg_batch_destroy

    def __init__(
        self, A: Any, method: str = "lu", *, rtol: float | None = None, maxiter: int | None = None
    ) -> None:
        if not isinstance(A, _sparse.sparray) and not (
            getattr(A, "format", None) in ("csr", "csc") and A.has_canonical_format
        ):
            raise ValueError(
                "the values follow A's order, so it must be CSR or CSC, sorted and with no duplicates"
            )
        if maxiter is not None and maxiter < 1:
            raise ValueError(f"maxiter is {maxiter}, and must be 1 or more")
        matrix = _sparse.as_sparse(A)
        code = choose("the method", method, enumerators("SPG_METHOD_"))
        given = options(raw.spg_batch_options, method=code, tolerance=rtol, max_iterations=maxiter)
        self._own(create(raw.spg_batch_create, matrix, ctypes.byref(given)))
        self.context, self.dtype = matrix.context, matrix.dtype

    def _argument(self) -> Argument:
        return argument(raw.spg_in_batch, self)

    def solve(self, data: Any, b: Any) -> tuple[ndarray, NDArray[np.int32]]:
        """Row s of each array is for system s. Gives x, and an `info` that is 0 for each one solved.

        Any other is a status, such as raw.SPG_ERROR_SINGULAR.
        """
        A = as_values(data, self.dtype, self.context)  # held, or X could take its memory
        B = as_values(b, self.dtype, self.context)
        X = _dense.allocate(self.context, B._form)
        count = B.shape[0] if len(B.shape) == 2 else 1
        reports = (raw.spg_batch_report * count)()
        status = _solve(
            self._pointer,
            _by_columns(A)._pointer,
            _by_columns(B)._pointer,
            _by_columns(X)._pointer,
            reports,
            _REPORT_SIZE,
        )
        return X, _statuses(failure(status), reports) if status else np.zeros(count, np.int32)

"""Many small systems with one pattern."""

import ctypes
import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _dense, _sparse, raw
from .._dense import allocate, as_values, is_ready, ndarray
from .._errors import Error, NumericalError
from .._handles import Handle, choose, create, enumerators, keeping, options
from .._library import as_int32, as_int64, bare, failure
from .._program import Argument, argument
from .._spares import pinned

_get_buffer, _from_buffer = bare("spg_dense_get_buffer"), bare("spg_dense_from_buffer")
_destroy_buffer, _solve = bare("spg_buffer_destroy"), bare("spg_batch_solve")
_STATUS_ONLY = ctypes.c_size_t.from_param(raw.spg_batch_report.status.size)  # of each report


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
            pinned[id(array._kept)] = array._kept
        finally:
            _destroy_buffer(buffer)


class _Solutions(_ByColumns):
    """With room for the statuses. No other call has the array yet, so threads cannot share that."""

    __slots__ = ("statuses", "reports")

    def __init__(self, array: ndarray) -> None:
        super().__init__(array)
        room = (ctypes.c_int32 * (array.shape[0] if array.ndim == 2 else 1))()
        self.statuses, self.reports = np.frombuffer(room, np.int32), ctypes.byref(room)

    def take_failures(self, error: Error) -> NDArray[np.int32]:
        """The statuses, if it is the systems that failed and not the call. It leaves zeros."""
        statuses = self.statuses.copy()
        self.statuses.fill(0)
        if not isinstance(error, NumericalError) or not statuses.any():
            raise error
        return statuses


_by_columns, _as_solutions = keeping(_ByColumns), keeping(_Solutions)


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
        dtype, context = self.dtype, self.context
        if not (is_ready(data, dtype, context) and is_ready(b, dtype, context)):
            data, b = as_values(data, dtype, context), as_values(b, dtype, context)
        x = allocate(context, b._form)
        A, B, X = _by_columns(data), _by_columns(b), _as_solutions(x)
        status = _solve(self._pointer, A._pointer, B._pointer, X._pointer, X.reports, _STATUS_ONLY)
        return x, X.take_failures(failure(status)) if status else X.statuses.copy()

"""Many small systems with one pattern."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _dense, _sparse, raw
from .._dense import as_values, ndarray
from .._errors import NumericalError
from .._handles import Handle, choose, create, enumerators, options
from .._program import Argument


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
        return Argument(raw.spg_in_batch, (self,))

    def solve(self, data: Any, b: Any) -> tuple[ndarray, NDArray[np.int32]]:
        """Row s of each array is for system s. Gives x, and an `info` that is 0 for each one solved.

        Any other is a status, such as raw.SPG_ERROR_SINGULAR.
        """
        values, B = (as_values(each, self.dtype, self.context) for each in (data, b))
        X = _dense.empty(B.shape, self.dtype, context=self.context)
        reports = np.zeros(B.T.shape[1:] or 1, raw.spg_batch_report)
        try:
            raw.spg_batch_solve(self, values.T, B.T, X.T, reports.ctypes.data, reports.itemsize)
        except NumericalError:
            if not reports["status"].any():
                raise
        return X, reports["status"].copy()

"""Norms."""

import ctypes
import math
from typing import Any, overload

from .. import _dense, _sparse, raw
from .._arithmetic import elementwise
from .._handles import choose, value_dtype
from .._library import bare, failure

_nrm2 = bare("spg_nrm2")

MATRIX_NORMS = {
    None: raw.SPG_NORM_FROBENIUS,
    "fro": raw.SPG_NORM_FROBENIUS,
    1: raw.SPG_NORM_ONE,
    math.inf: raw.SPG_NORM_INFINITY,
}
VECTOR_NORMS = {
    None: raw.SPG_REDUCE_SUM_ABS2,
    2: raw.SPG_REDUCE_SUM_ABS2,
    1: raw.SPG_REDUCE_SUM_ABS,
    math.inf: raw.SPG_REDUCE_MAX_ABS,
}


def _length(vector: _dense.ndarray) -> float:
    result = ctypes.c_double()
    if status := _nrm2(vector._pointer, ctypes.byref(result)):
        raise failure(status)
    return result.value


def _along(A: _sparse.sparray, ord: float | str | None, axis: int) -> _dense.ndarray:
    reduced = A._reduce(choose("the norm", ord, VECTOR_NORMS), axis).real
    return elementwise("sqrt(u)" if ord in (None, 2) else "u", u=reduced)


@overload
def norm(x: Any, ord: float | str | None = None, axis: None = None) -> float: ...
@overload
def norm(x: Any, ord: float | str | None = None, axis: int = ...) -> Any: ...
def norm(x: Any, ord: float | str | None = None, axis: int | None = None) -> Any:
    """Of a matrix, "fro", 1 or infinity. Of a vector, or along a matrix's `axis`, 2, 1 or infinity."""
    if type(x) is _dense.ndarray and x._strides == (1,) and ord in (None, 2) and axis is None:
        return _length(x)
    array = x if _sparse.is_sparse(x) else _dense.asarray(x)
    if array.ndim == 2 and axis is not None:
        return _along(_sparse.as_sparse(array), ord, axis)
    if axis not in (None, 0, -1):
        raise ValueError(f"a vector has no axis {axis}")
    if array.ndim == 2:
        kind, result = choose("the norm", ord, MATRIX_NORMS), ctypes.c_double()
        raw.spg_matrix_norm(kind, _sparse.as_sparse(array), ctypes.byref(result))
        return result.value
    vector = _dense.as_values(array, value_dtype(array.dtype), array.context)
    if ord in (None, 2):
        return _length(vector)
    found = raw.spg_scalar()
    kind = choose("the norm", ord, VECTOR_NORMS)
    raw.spg_dense_reduce(kind, b"a", vector, None, 0, ctypes.byref(found))
    return float(found.real)

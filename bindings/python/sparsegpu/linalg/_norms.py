"""Norms."""

import ctypes
import math
from typing import Any

from .. import _dense, _sparse, raw
from .._handles import choose, value_dtype
from .._library import bare, failure

_nrm2 = bare("spg_nrm2")

MATRIX_NORMS = {
    None: raw.SPG_NORM_FROBENIUS,
    "fro": raw.SPG_NORM_FROBENIUS,
    1: raw.SPG_NORM_ONE,
    math.inf: raw.SPG_NORM_INFINITY,
}


def _length(vector: _dense.ndarray) -> float:
    result = ctypes.c_double()
    if status := _nrm2(vector._pointer, ctypes.byref(result)):
        raise failure(status)
    return result.value


def norm(x: Any, ord: float | str | None = None) -> float:
    """Of a matrix, "fro", 1 or infinity. Of a vector, 2, 1 or infinity."""
    if type(x) is _dense.ndarray and x._strides == (1,) and ord in (None, 2):
        return _length(x)
    array = x if _sparse.is_sparse(x) else _dense.asarray(x)
    if array.ndim == 2:
        kind, result = choose("the norm", ord, MATRIX_NORMS), ctypes.c_double()
        raw.spg_matrix_norm(kind, _sparse.as_sparse(array), ctypes.byref(result))
        return result.value
    vector = _dense.as_values(array, value_dtype(array.dtype), array.context)
    if ord in (None, 2):
        return _length(vector)
    found = raw.spg_scalar()
    kind = choose("the norm", ord, {1: raw.SPG_REDUCE_SUM_ABS, math.inf: raw.SPG_REDUCE_MAX_ABS})
    raw.spg_dense_reduce(kind, b"a", vector, None, 0, ctypes.byref(found))
    return float(found.real)

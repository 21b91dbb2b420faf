"""Matrix Market and LIBSVM files, plain or gzip'd."""

import ctypes
from typing import Any

from numpy.typing import DTypeLike

from . import _dense, _sparse, raw
from ._context import Context, default_context
from ._handles import FilePath, create, describe, options, path_of, type_code, value_dtype


def mmread(
    path: FilePath, dtype: DTypeLike | None = None, *, context: Context | None = None
) -> Any:
    """A `csr_array` from a coordinate file, and an `ndarray` from an array file."""
    context, code = context or default_context(), type_code(dtype) if dtype else raw.SPG_AUTO
    file = create(raw.spg_market_open, path_of(path))
    handle = ctypes.c_void_p()
    try:
        if describe(raw.spg_market_get_info, raw.spg_market_info, file).is_array:
            raw.spg_market_read_dense(file, context, code, ctypes.byref(handle))
            return _dense.adopt(handle, context, 2)
        raw.spg_market_read_matrix(file, context, code, raw.SPG_AUTO, ctypes.byref(handle))
        return _sparse.adopt(handle, context)
    finally:
        raw.spg_market_destroy(file)


def mmwrite(path: FilePath, array: Any) -> None:
    if _sparse.is_sparse(array):
        raw.spg_matrix_save(_sparse.as_sparse(array), path_of(path))
    else:
        dense = _dense.asarray(array)
        raw.spg_dense_save(dense.astype(value_dtype(dense.dtype), copy=False), path_of(path))


def load_libsvm(
    path: FilePath,
    dtype: DTypeLike = float,
    *,
    features: int | None = None,
    base: int | None = None,
    context: Context | None = None,
) -> tuple[_sparse.sparray, _dense.ndarray]:
    """The samples as rows, and their labels. Features count from 0 if the file has a 0, or `base`."""
    context = context or default_context()
    given = options(
        raw.spg_libsvm_options, value_type=type_code(dtype), features=features, base=base
    )
    X, labels = ctypes.c_void_p(), ctypes.c_void_p()
    raw.spg_libsvm_load(context, path_of(path), *map(ctypes.byref, (given, X, labels)), None, 0)
    return _sparse.adopt(X, context), _dense.adopt(labels, context, 1)

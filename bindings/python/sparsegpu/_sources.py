"""The handle of a sparse matrix, from whatever SciPy, CuPy and PyTorch call one."""

import ctypes
import sys
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import DTypeLike

from . import _exchange, raw
from ._context import Context, default_context
from ._dense import as_values, asarray, is_on_device, ndarray
from ._handles import create, type_code, value_dtype

FORMATS = {"csr": raw.SPG_CSR, "csc": raw.SPG_CSC}
Made = tuple[ctypes.c_void_p, Context]


def _from_host(
    source: Any, layout: str, shape: Any, dtype: DTypeLike | None, context: Context
) -> Made:
    if getattr(source, "format", None) not in FORMATS or shape is not None:
        source = getattr(scipy.sparse, f"{layout}_array")(source, shape=shape, dtype=dtype)
    if source.ndim != 2:
        raise ValueError(f"a sparse matrix has 2 dimensions, not {source.ndim}")
    indices = np.ascontiguousarray(source.indices)
    starts = np.ascontiguousarray(source.indptr, indices.dtype)
    values = np.ascontiguousarray(source.data, value_dtype(dtype or source.dtype))
    lines = source.shape[source.format == "csc"]
    if starts.size != lines + 1 or starts[-1] > min(indices.size, values.size):
        raise ValueError("the matrix's `indptr` does not fit its shape, `indices` or `data`")
    make = raw.spg_matrix_from_csr if source.format == "csr" else raw.spg_matrix_from_csc
    types = type_code(values.dtype), type_code(indices.dtype)
    arrays = (each.ctypes.data for each in (starts, indices, values))
    return create(make, context, *types, 0, *source.shape, int(starts[-1]), *arrays), context


def _vector(source: Any, context: Context) -> ndarray:
    array = asarray(source, context=context)
    if array.ndim != 1:
        raise ValueError(f"the arrays of a sparse matrix have 1 dimension, not {array.ndim}")
    return array._packed()


def from_arrays(
    layout: str, shape: Any, arrays: tuple[Any, Any, Any], wanted: Context | None
) -> Made:
    """Values, indices and starts, used in place; or for "coo" values, rows and columns."""
    if shape is None:
        raise ValueError("a matrix of arrays on the device needs its `shape`")
    data = asarray(arrays[0], context=wanted)
    context = data.context
    values = _vector(as_values(data, value_dtype(data.dtype), context), context)._buffer()
    first = _vector(arrays[1], context)
    indices = first._buffer(), _vector(arrays[2], context).astype(first.dtype, copy=False)._buffer()
    if layout != "coo":
        arguments = FORMATS[layout], 0, *shape, indices[1], indices[0], values
        return create(raw.spg_matrix_borrow, *arguments, raw.SPG_BORROW_CHECKED), context
    handle = ctypes.c_void_p()
    raw.spg_matrix_assemble(raw.SPG_CSR, 0, *shape, *indices, values, ctypes.byref(handle), None)
    return handle, context


def _from_cupy(source: Any, context: Context | None) -> Made:
    source = source if source.format in FORMATS else source.tocsr()
    if not source.has_canonical_format:
        source = source.copy()
        source.sum_duplicates()
    arrays = source.data, source.indices, source.indptr
    return from_arrays(source.format, source.shape, arrays, context)


def _from_torch(source: Any, context: Context | None) -> Made:
    layout = str(source.layout).removeprefix("torch.sparse_")
    if source.ndim != 2 or layout not in ("csr", "csc", "coo"):
        raise ValueError("a sparse tensor must have 2 dimensions, as CSR, CSC or COO")
    source = source.detach()
    if layout == "coo":
        arrays = source._values(), *source._indices()
    elif layout == "csr":
        arrays = source.values(), source.col_indices(), source.crow_indices()
    else:
        arrays = source.values(), source.row_indices(), source.ccol_indices()
    return from_arrays(layout, tuple(source.shape), arrays, context)


def is_foreign_sparse(source: Any) -> bool:
    torch = sys.modules.get("torch")
    if torch and isinstance(source, torch.Tensor):
        return bool(source.layout != torch.strided)
    return scipy.sparse.issparse(source) or type(source).__module__.startswith("cupyx.scipy.sparse")


def handle_for(
    source: Any, layout: str, shape: Any, dtype: DTypeLike | None, context: Context | None
) -> Made:
    """In the layout and type asked for where that is free, and otherwise as the source has them."""
    if is_foreign_sparse(source) and not scipy.sparse.issparse(source):
        return (_from_cupy if hasattr(source, "format") else _from_torch)(source, context)
    if isinstance(source, tuple) and source and is_on_device(source[0]):
        if len(source) == 2:
            return from_arrays("coo", shape, (source[0], *source[1]), context)
        return from_arrays(layout, shape, source, context)
    if not isinstance(source, ndarray) and not _exchange.is_on_cuda(source):
        return _from_host(source, layout, shape, dtype, context or default_context())
    dense = asarray(source, context=context)
    if dense.ndim != 2:
        raise ValueError("a sparse matrix has 2 dimensions, not 1")
    dense = dense.astype(value_dtype(dense.dtype), copy=False)
    index_type = raw.SPG_I32 if dense.size < 2**31 - 1 else raw.SPG_I64
    return create(raw.spg_matrix_from_dense, dense, FORMATS[layout], index_type), dense.context

"""Parts of sparse matrices."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _sparse, raw
from ._dense import asarray


def _positions(key: Any, length: int) -> range | NDArray[np.intp]:
    if isinstance(key, slice):
        return range(length)[key]
    given = np.asarray(key)
    if given.dtype == bool:
        if given.shape != (length,):
            raise IndexError(f"a mask has the shape {given.shape}, for a side of {length}")
        return np.flatnonzero(given)
    if given.size and given.dtype.kind not in "iu":
        raise IndexError("an index is an integer, a slice, a mask or a list of integers")
    outside = given[(given < -length) | (given >= length)]
    if outside.size:
        raise IndexError(f"the index {outside.flat[0]} is outside a side of {length}")
    if given.ndim == 0:
        return range(length)[operator.index(given) % length :][:1]
    return given.astype(np.intp) % max(length, 1)


def _submatrix(A: _sparse.sparray, rows: Any, cols: Any) -> _sparse.sparray:
    if all(isinstance(each, range) and each.step == 1 for each in (rows, cols)):
        return A._derive(raw.spg_matrix_block, A, rows.start, cols.start, len(rows), len(cols))
    lists = [
        None
        if isinstance(each, range) and each == range(length)
        else asarray(np.ravel(each), A.index_dtype, context=A.context)
        for each, length in zip((rows, cols), A.shape)
    ]
    return A._derive(raw.spg_matrix_submatrix, A, 0, *lists)


def part_of(A: _sparse.sparray, key: Any) -> Any:
    keys = [*key] if isinstance(key, tuple) else [key]
    keys = [slice(None) if each is Ellipsis else each for each in keys + [...] * (len(keys) == 1)]
    if len(keys) != 2:
        raise IndexError(f"a matrix takes 1 or 2 indices, not {len(keys)}")
    rows, cols = (_positions(each, length) for each, length in zip(keys, A.shape))
    dimensions = [-1 if isinstance(each, slice) else np.ndim(each) for each in keys]
    if dimensions == [0, 0]:
        return _submatrix(A, rows, cols).diagonal()[0]
    if dimensions == [1, 1]:
        return _submatrix(A, *np.broadcast_arrays(rows, cols)).diagonal()
    if max(dimensions) > 1 and (
        np.shape(rows)[1:] != (1,) or np.shape(cols)[:-1] not in ((), (1,))
    ):
        raise IndexError("indices of 2 dimensions must be a column and a row, as from np.ix_")
    return _submatrix(A, rows, cols)

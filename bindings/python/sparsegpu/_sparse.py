"""Sparse matrices on the device, after SciPy's sparse arrays."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
import scipy.sparse
from numpy.typing import DTypeLike, NDArray

from . import _dense, _indexing, _sources, raw
from ._arithmetic import gather, map_operands
from ._context import Context
from ._dense import allocate, as_values, form_of, is_ready, ndarray
from ._handles import DTYPES, DType, Handle, choose, create, describe, is_number, number_of
from ._handles import options, scalar, text, type_code, value_dtype
from ._library import bare, failure

_ONE, _ZERO, _PLAIN = scalar(1), scalar(0), raw.SPG_OP_NONE
_spmv, _spmm = bare("spg_spmv"), bare("spg_spmm")


class sparray(Handle):
    """What `csr_array` and `csc_array` share. A pattern never changes; `data` may.

    The source is anything that SciPy's constructors take, or a sparse or dense array of SciPy, CuPy,
    PyTorch or this package. Arrays that are on the device in the right form are used in place.
    """

    __array_ufunc__ = None  # so that NumPy's operators defer to ours
    __array_priority__ = 101  # and SciPy's
    __hash__ = None  # type: ignore[assignment]
    _destroy = raw.spg_matrix_destroy
    format: ClassVar[str]
    ndim = 2
    context: Context
    dtype: DType
    index_dtype: DType
    shape: tuple[int, int]
    nnz: int

    def __init__(
        self,
        source: Any,
        shape: tuple[int, int] | None = None,
        dtype: DTypeLike | None = None,
        copy: bool = False,
        *,
        context: Context | None = None,
    ) -> None:
        if isinstance(source, sparray) and context not in (None, source.context):
            source = source.to_scipy()
        if dtype is not None and np.dtype(dtype).kind not in "fc":
            raise TypeError(f"a matrix on the device has floating values, not {np.dtype(dtype)}")
        if (
            scipy.sparse.issparse(source)
            and source.format == self.format
            and source.data.flags.writeable
        ):
            source.sum_duplicates()  # as SciPy's solvers do, so that its `data` lines up with ours
        if not isinstance(source, sparray):
            source = adopt(*_sources.handle_for(source, self.format, shape, dtype, context))
        if shape is not None and tuple(shape) != source.shape:
            raise ValueError(f"the source has the shape {source.shape}, not {shape}")
        made = source._as(self.format, value_dtype(dtype or source.dtype), copy=copy)
        raw.spg_matrix_retain(made)
        self._take(made._as_parameter_, made.context)

    def _take(self, handle: ctypes.c_void_p, context: Context) -> None:
        self._own(handle)
        self.context = context
        info = describe(raw.spg_matrix_get_info, raw.spg_matrix_info, handle)
        self.dtype, self.index_dtype = DTYPES[info.value_type], DTYPES[info.index_type]
        self.shape, self.nnz = (info.rows, info.cols), info.nnz
        self._column = form_of(self.dtype, self.shape[:1])
        self._transpose: Callable[[], sparray | None] = lambda: None

    def _derive(self, function: Callable[..., Any], *arguments: Any) -> sparray:
        return adopt(create(function, *arguments), self.context)

    def _as(
        self, layout: str, dtype: DType, index_dtype: DType | None = None, copy: bool = False
    ) -> sparray:
        types = dtype, index_dtype or self.index_dtype
        if not copy and (layout, *types) == (self.format, self.dtype, self.index_dtype):
            return self
        codes = _sources.FORMATS[layout], *map(type_code, types)
        return self._derive(raw.spg_matrix_convert, self, *codes)

    def _array(self, which: int) -> ndarray:
        handle = ctypes.c_void_p()
        raw.spg_matrix_get_buffers(
            self, *(ctypes.byref(handle) if i == which else None for i in range(3))
        )
        return _dense.vector_over(handle, self.context)

    @property
    def indptr(self) -> ndarray:
        return self._array(0)

    @property
    def indices(self) -> ndarray:
        return self._array(1)

    @property
    def data(self) -> ndarray:
        """A view of the values. Assigning to it overwrites them."""
        return self._array(2)

    @data.setter
    def data(self, values: Any) -> None:
        self._array(2)[...] = values

    def with_data(self, values: Any) -> sparray:
        """A matrix that shares this pattern, and uses those values, in the order of `data`."""
        given = _dense.operand(values, self.context)
        array = as_values(given, value_dtype(given.dtype), self.context)
        return self._derive(raw.spg_matrix_with_values, self, array.ravel()._buffer())

    def __repr__(self) -> str:
        return (
            f"<{self.format}_array of {self.dtype} on {self.context.device.id}, "
            f"{self.shape[0]} x {self.shape[1]} with {self.nnz} stored entries>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.to_scipy(),)

    def __deepcopy__(self, memo: object = None) -> sparray:
        return self.copy()

    __copy__ = __deepcopy__

    def __bool__(self) -> bool:
        raise ValueError("the truth of a matrix is ambiguous")

    def __eq__(self, other: object) -> Any:
        raise TypeError("matrices on the device do not compare: look at abs(A - B).max()")

    def __getitem__(self, key: Any) -> Any:
        """As in SciPy, but that one row or one column keeps both dimensions."""
        return _indexing.part_of(self, key)

    def to_scipy(self) -> Any:
        arrays = tuple(np.asarray(self._array(which)) for which in (2, 1, 0))
        return getattr(scipy.sparse, f"{self.format}_array")(arrays, shape=self.shape)

    def toarray(self, order: str = "C") -> ndarray:
        dense = _dense.empty(self.shape, self.dtype, order, context=self.context)
        raw.spg_matrix_to_dense(self, dense)
        return dense

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.to_scipy().toarray(), dtype)

    def tocsr(self, copy: bool = False) -> sparray:
        return self._as("csr", self.dtype, copy=copy)

    def tocsc(self, copy: bool = False) -> sparray:
        return self._as("csc", self.dtype, copy=copy)

    def astype(self, dtype: DTypeLike, copy: bool = True) -> sparray:
        return self._as(self.format, np.dtype(dtype), copy=copy)

    def copy(self) -> sparray:
        return self.astype(self.dtype)

    @property
    def T(self) -> sparray:
        """A view, in the other format."""
        known = self._transpose()
        if known is not None:
            return known
        view = self._derive(raw.spg_matrix_transpose_view, self)
        # The way back is weak, since a cycle would hold the device's memory until it is collected.
        view._transpose, self._transpose = weakref.ref(self), lambda: view
        return view

    def transpose(self) -> sparray:
        return self.T

    def diagonal(self, k: int = 0) -> ndarray:
        length = min(self.shape[0] + min(k, 0), self.shape[1] - max(k, 0))
        result = _dense.empty(max(length, 0), self.dtype, context=self.context)
        if length > 0:
            raw.spg_matrix_diagonal(self, k, result)
        return result

    def tune(self, *, products: int = 0, timed: bool = False, layout: str | None = None) -> str:
        """Makes `self @ x` fastest, and names the layout. For `A.T @ x`, tune `A.T`."""
        name = text(layout) if layout else None
        given = options(raw.spg_tune_options, products=products, timed=timed, layout=name)
        raw.spg_matrix_tune(self, ctypes.byref(given))
        return str(
            describe(raw.spg_matrix_get_tune_info, raw.spg_tune_info, self, _PLAIN).layout.decode()
        )

    def refresh(self) -> None:
        """Loads changed values into the tuned layouts. Call it after another library writes `data`."""
        raw.spg_buffer_mark_written(self.data._buffer())
        raw.spg_matrix_refresh(self)

    def map(self, expression: str, /, **operands: Any) -> sparray:
        """Device source at each stored entry `a`, in row `i` and column `j`. The operands broadcast."""
        return self._map(raw.spg_matrix_map, expression, operands, raw.SPG_ZEROS_SKIP)

    def select(self, predicate: str, /, **operands: Any) -> sparray:
        """The stored entries for which such an expression is true, as "j <= i" is of a triangle."""
        return self._map(raw.spg_matrix_select, predicate, operands)

    def _map(
        self, function: Callable[..., Any], source: str, operands: dict[str, Any], *rest: int
    ) -> sparray:
        known, types = gather(operands, self.context)
        A = self._as(self.format, value_dtype(self.dtype, *types))
        array, held = map_operands(known, A.shape, A.dtype, A.context)
        return self._derive(function, text(source), A, array, len(held), *rest)

    def _reduce(self, reduction: int, axis: int | None) -> Any:
        if axis is None:
            found = raw.spg_scalar()
            raw.spg_matrix_reduce(reduction, self, ctypes.byref(found))
            return number_of(found, self.dtype)
        kept = choose("the axis", axis, {0: 1, 1: 0, -1: 0, -2: 1})
        results = _dense.empty(self.shape[kept], self.dtype, context=self.context)
        (raw.spg_matrix_reduce_cols if kept else raw.spg_matrix_reduce_rows)(
            reduction, self, results
        )
        return results

    def sum(self, axis: int | None = None, dtype: None = None, out: None = None) -> Any:
        if dtype is not None or out is not None:
            raise NotImplementedError("a sum has the matrix's type, and is a new array")
        return self._reduce(raw.SPG_REDUCE_SUM, axis)

    def mean(self, axis: int | None = None, dtype: None = None, out: None = None) -> Any:
        count = self.shape[0] * self.shape[1] if axis is None else self.shape[axis]
        return self.sum(axis, dtype, out) / count

    def trace(self, offset: int = 0) -> Any:
        return self.diagonal(offset).sum()

    def min(self, axis: int | None = None) -> Any:
        return self._reduce(raw.SPG_REDUCE_MIN, axis)

    def max(self, axis: int | None = None) -> Any:
        return self._reduce(raw.SPG_REDUCE_MAX, axis)

    def _pair(self, other: Any) -> tuple[sparray, sparray]:
        """Both in one value type and one index type."""
        B = as_sparse(other, self.context)
        types = value_dtype(self.dtype, B.dtype), np.promote_types(self.index_dtype, B.index_dtype)
        return self._as(self.format, *types), B._as(B.format, *types)

    def __matmul__(self, x: Any) -> Any:
        A = self
        if not is_ready(x, self.dtype, self.context):
            if is_sparse(x):
                return self._derive(raw.spg_spgemm, _PLAIN, _PLAIN, _ONE, *self._pair(x))
            if hasattr(x, "matvec"):
                return NotImplemented
            x = _dense.promoted(x, self.dtype, self.context)
            A = self._as(self.format, x.dtype)
        if len(x.shape) == 1:
            multiply, form = _spmv, A._column
        else:
            multiply, form = _spmm, form_of(A.dtype, (A.shape[0], x.shape[1]))
        y = allocate(A.context, form)
        if status := multiply(_PLAIN, _ONE, A._pointer, x._pointer, _ZERO, y._pointer):
            raise failure(status)
        return y

    def __rmatmul__(self, x: Any) -> Any:
        if is_sparse(x):
            return as_sparse(x, self.context) @ self
        return (self.T @ _dense.operand(x, self.context).T).T

    def dot(self, other: Any) -> Any:
        return self * other if is_number(other) else self @ other

    def _combine(self, alpha: int, beta: int, other: Any) -> Any:
        if is_number(other):
            if other != 0:
                raise NotImplementedError("adding a number would fill the matrix")
            return self * alpha
        if not is_sparse(other):
            dense = _dense.operand(other, self.context)
            own = self.toarray()
            return dense - own if alpha < 0 else own - dense if beta < 0 else own + dense
        A, B = self._pair(other)
        return self._derive(raw.spg_matrix_add, _PLAIN, _PLAIN, scalar(alpha), A, scalar(beta), B)

    def __add__(self, other: Any) -> Any:
        return self._combine(1, 1, other)

    def __sub__(self, other: Any) -> Any:
        return self._combine(1, -1, other)

    def __rsub__(self, other: Any) -> Any:
        return self._combine(-1, 1, other)

    def __mul__(self, other: Any) -> sparray:
        """Element by element."""
        if not is_sparse(other):
            return self.map("spg_mul(a, v)", v=other)
        return self._derive(
            raw.spg_matrix_map_intersection, b"spg_mul(a, b)", *self._pair(other), None, 0
        )

    def __truediv__(self, other: Any) -> sparray:
        """Of the stored entries alone."""
        if is_sparse(other):
            raise TypeError("dividing by a sparse matrix would divide by its zeros")
        return self.map("spg_div(a, v)", v=other)

    def __imul__(self, other: Any) -> sparray:
        if not is_number(other):
            return self.multiply(other)
        self.data *= other
        return self

    def __itruediv__(self, other: Any) -> sparray:
        if not is_number(other):
            return self.__truediv__(other)
        self.data /= other
        return self

    def __pow__(self, exponent: float) -> sparray:
        if not exponent > 0:
            raise NotImplementedError("a power that is not positive would fill the matrix")
        return self.with_data(self.data**exponent)

    def __neg__(self) -> sparray:
        return self.map("spg_neg(a)")

    def __abs__(self) -> sparray:
        return self.with_data(abs(self.data))

    def conj(self) -> sparray:
        return self.map("spg_conj(a)")

    __radd__, __rmul__, multiply, power = __add__, __mul__, __mul__, __pow__
    todense, conjugate = toarray, conj


class csr_array(sparray):
    """Compressed sparse rows."""

    format = "csr"


class csc_array(sparray):
    """Compressed sparse columns."""

    format = "csc"


def adopt(handle: ctypes.c_void_p, context: Context) -> sparray:
    """Takes over the handle of a matrix."""
    info = describe(raw.spg_matrix_get_info, raw.spg_matrix_info, handle)
    matrix: sparray = object.__new__(csr_array if info.format == raw.SPG_CSR else csc_array)
    matrix._take(handle, context)
    return matrix


def is_sparse(source: Any) -> bool:
    return isinstance(source, sparray) or _sources.is_foreign_sparse(source)


def context_of(array: Any) -> Context | None:
    return array.context if isinstance(array, (ndarray, sparray)) else None


def as_sparse(source: Any, context: Context | None = None) -> sparray:
    """In the source's own format, if that is one of ours."""
    if not isinstance(source, sparray):
        return adopt(*_sources.handle_for(source, "csr", None, None, context))
    if context not in (None, source.context):
        raise ValueError(f"an operand is of {source.context}, and another of {context}")
    return source

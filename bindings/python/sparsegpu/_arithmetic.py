"""Arithmetic on dense arrays, as expressions that the library compiles."""

from __future__ import annotations

import ctypes
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _dense, raw
from ._context import Context, default_context
from ._handles import DType, is_number, number_of, scalar, text, value_dtype


def map_operands(
    operands: dict[str, Any], shape: tuple[int, ...], dtype: DType, context: Context
) -> tuple[Any, list[Any]]:
    """The C array for operands that broadcast to `shape`, and what must live while it is used."""
    made, held = [], []
    for name, given in operands.items():
        make = raw.spg_map_per_element
        value = given if is_number(given) else _dense.as_values(given, dtype, context)
        if is_number(value) or value.size == 1:
            make, value = raw.spg_map_scalar, scalar(np.asarray(value).item())
        elif np.broadcast_shapes(value.shape, shape) != shape:
            raise ValueError(f"the shape {value.shape} does not broadcast to {shape}")
        elif value.shape != shape:
            make = raw.spg_map_per_row if value.shape[-1] == 1 else raw.spg_map_per_col
            value = value.ravel()
        held.append((text(name), value))
        made.append(make(*held[-1]))
    return (raw.spg_map_operand * len(made))(*made), held


def map_into(result: _dense.ndarray, expression: str, operands: dict[str, Any]) -> None:
    array, held = map_operands(operands, result.shape, result.dtype, result.context)
    raw.spg_dense_map(text(expression), result, array, len(held), result)


def gather(operands: dict[str, Any], context: Context) -> tuple[dict[str, Any], list[Any]]:
    """The operands as numbers and arrays, and what each brings to the promotion of types."""
    known = {k: v if is_number(v) else _dense.operand(v, context) for k, v in operands.items()}
    return known, [getattr(each, "dtype", each) for each in known.values()]


def elementwise(expression: str, /, **operands: Any) -> _dense.ndarray:
    """Device source such as "exp(u) * v" at each element, in one pass. The operands broadcast."""
    ours = [each for each in operands.values() if isinstance(each, _dense.ndarray)]
    context = ours[0].context if ours else default_context()
    known, types = gather(operands, context)
    shape = np.broadcast_shapes(*(getattr(each, "shape", ()) for each in known.values()))
    order = ours[0]._order if ours else "C"
    result = _dense.empty(shape, value_dtype(*types), order, context=context)
    map_into(result, expression, known)
    return result


def _defers(other: object) -> bool:
    """Sparse matrices and operators know how to meet an array, and not the reverse."""
    return getattr(other, "__array_ufunc__", True) is None or hasattr(other, "nnz")


def _operators(expression: str) -> tuple[Callable[[Any, Any], Any], ...]:
    def forward(self: Any, other: Any) -> Any:
        return NotImplemented if _defers(other) else elementwise(expression, u=self, v=other)

    def reflected(self: Any, other: Any) -> Any:
        return NotImplemented if _defers(other) else elementwise(expression, u=other, v=self)

    def in_place(self: Any, other: Any) -> Any:
        self._evaluate(expression, u=self, v=other)
        return self

    return forward, reflected, in_place


def _on_host(compare: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda self, other: compare(np.asarray(self), np.asarray(other))


def _reduce(array: Any, reduction: int, name: str, axis: int | None, numpy_options: Any) -> Any:
    """On the device where the library can, and otherwise as NumPy does."""
    is_plain = axis is None and all(each is None for each in numpy_options.values())
    kinds = "fc" if reduction == raw.SPG_REDUCE_SUM else "f"
    if not is_plain or array.dtype.kind not in kinds or array.size == 0:
        result = getattr(np.asarray(array), name)(axis=axis, **numpy_options)
        return _dense.asarray(result, context=array.context) if np.ndim(result) else result
    found = raw.spg_scalar()
    raw.spg_dense_reduce(reduction, b"a", array, None, 0, ctypes.byref(found))
    return number_of(found, array.dtype)


def _multiply(left: Any, right: Any, context: Context) -> Any:
    known, types = gather({"left": left, "right": right}, context)
    dtype, one, zero = value_dtype(*types), scalar(1), scalar(0)
    A, B = (_dense.as_values(each, dtype, context) for each in known.values())
    if A.ndim == B.ndim == 1:
        found = raw.spg_scalar()
        raw.spg_dot(raw.SPG_OP_NONE, A, B, ctypes.byref(found))
        return number_of(found, dtype)
    C = _dense.empty(A.shape[:-1] + B.shape[1:], dtype, context=context)
    if B.ndim == 1:
        raw.spg_gemv(raw.SPG_OP_NONE, one, A, B, zero, C)
    elif A.ndim == 1:
        raw.spg_gemv(raw.SPG_OP_TRANSPOSE, one, B, A, zero, C)
    else:
        raw.spg_gemm(raw.SPG_OP_NONE, raw.SPG_OP_NONE, one, A, B, zero, C)
    return C


class Arithmetic:
    """The operators of `ndarray`. Integers count as float64, and comparisons give NumPy arrays."""

    __slots__ = ()
    __add__, __radd__, __iadd__ = _operators("spg_add(u, v)")
    __sub__, __rsub__, __isub__ = _operators("spg_sub(u, v)")
    __mul__, __rmul__, __imul__ = _operators("spg_mul(u, v)")
    __truediv__, __rtruediv__, __itruediv__ = _operators("spg_div(u, v)")
    __pow__, __rpow__, __ipow__ = _operators("pow(u, v)")
    __lt__, __le__, __gt__ = map(_on_host, (operator.lt, operator.le, operator.gt))
    __ge__, __eq__, __ne__ = map(_on_host, (operator.ge, operator.eq, operator.ne))

    def __neg__(self) -> Any:
        return elementwise("spg_neg(u)", u=self)

    def __abs__(self) -> Any:
        return elementwise("spg_from_real(spg_abs(u))", u=self).real

    def __matmul__(self: Any, other: Any) -> Any:
        return NotImplemented if _defers(other) else _multiply(self, other, self.context)

    def __rmatmul__(self: Any, other: Any) -> Any:
        return NotImplemented if _defers(other) else _multiply(other, self, self.context)

    def dot(self, other: Any) -> Any:
        return self * other if is_number(other) else self @ other

    def conj(self) -> Any:
        return elementwise("spg_conj(u)", u=self)

    @property
    def real(self: Any) -> Any:
        """Of a complex array, a copy by way of the host; `imag` likewise."""
        if self.dtype.kind != "c":
            return self
        return _dense.asarray(np.asarray(self).real, context=self.context)

    @property
    def imag(self: Any) -> Any:
        return _dense.asarray(np.asarray(self).imag, context=self.context)

    def sum(self, axis: int | None = None, **numpy_options: Any) -> Any:
        return _reduce(self, raw.SPG_REDUCE_SUM, "sum", axis, numpy_options)

    def min(self, axis: int | None = None, **numpy_options: Any) -> Any:
        return _reduce(self, raw.SPG_REDUCE_MIN, "min", axis, numpy_options)

    def max(self, axis: int | None = None, **numpy_options: Any) -> Any:
        return _reduce(self, raw.SPG_REDUCE_MAX, "max", axis, numpy_options)

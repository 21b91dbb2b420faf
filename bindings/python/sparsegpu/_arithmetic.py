"""Arithmetic on dense arrays, as expressions that the library compiles."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from ctypes import byref
from typing import Any

import numpy as np

from . import _dense, raw
from ._context import Context, default_context
from ._handles import DTYPES, DType, is_number, keeping, number_of, scalar, text
from ._handles import value_dtype, varying
from ._library import bare, failure

_map, _dot = bare("spg_dense_map"), bare("spg_dot")
_map_per_element = bare("spg_map_per_element", raw.spg_map_operand)
_V = b"v"  # an operand points to its name
_real_operand = varying(
    raw.spg_map_scalar(_V, scalar(0)),
    raw.spg_map_operand.scalar.offset + raw.spg_scalar.real.offset,
    "d",
)

_COMPLEX = {complex, np.complex64, np.complex128}
_NUMBERS = {int, float, np.float32, np.float64} | _COMPLEX
# The kinds of number that leave an array's type as it is.
_ABSORBED = {
    dtype: {kind for kind in _NUMBERS if value_dtype(dtype, kind(1)) is dtype}
    for dtype in DTYPES.values()
}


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
    if "a" not in known and re.search(r"(?<![\w.])a\b", expression):
        raise ValueError("the expression uses `a`, which is not among the operands")
    # The library has its own use for some names.
    renamed = re.sub(r"(?<![\w.])\w+", lambda m: m[0] + "_" * (m[0] in known), expression)
    map_into(result, renamed, {f"{name}_": each for name, each in known.items()})
    return result


def _defers(other: object) -> bool:
    """Sparse matrices and operators know how to meet an array, and not the reverse."""
    if type(other) in _NUMBERS or type(other) is _dense.ndarray:  # a lookup that fails is slow
        return False
    return getattr(other, "__array_ufunc__", True) is None or hasattr(other, "nnz")


@keeping
def _per_element(array: _dense.ndarray) -> object:
    return byref(_map_per_element(_V, array._pointer))


def _matching(array: _dense.ndarray, other: Any) -> object:
    """`other` as the operand `v` of a map of the array. None if either must convert or broadcast."""
    if type(other) is _dense.ndarray:
        is_alike = other.dtype is array.dtype and other.shape == array.shape
        return _per_element(other) if is_alike and other.context is array.context else None
    if type(other) not in _ABSORBED[array.dtype]:
        return None
    if type(other) in _COMPLEX:
        return byref(raw.spg_map_scalar(_V, scalar(other)))
    return _real_operand(float(other))


def _operator(function: str, is_reflected: bool) -> Callable[[Any, Any], Any]:
    direct = text(f"{function}(v, a)" if is_reflected else f"{function}(a, v)")

    def apply(self: Any, other: Any) -> Any:
        operand = _matching(self, other)
        if operand is None:
            u, v = (other, self) if is_reflected else (self, other)
            return NotImplemented if _defers(other) else elementwise(f"{function}(u, v)", u=u, v=v)
        result = _dense.allocate(self.context, self._form)
        if status := _map(direct, self._pointer, operand, 1, result._pointer):
            raise failure(status)
        return result

    return apply


def _operators(function: str) -> tuple[Callable[[Any, Any], Any], ...]:
    direct = text(f"{function}(a, v)")

    def in_place(self: Any, other: Any) -> Any:
        operand = None if self._read_only else _matching(self, other)
        if operand is not None:
            status = _map(direct, self._pointer, operand, 1, self._pointer)
            if status == raw.SPG_OK:
                return self
            if status != raw.SPG_ERROR_INVALID_ARGUMENT:  # which may only be an overlap
                raise failure(status)
        self._evaluate(f"{function}(u, v)", u=self, v=other)
        return self

    return _operator(function, False), _operator(function, True), in_place


def _on_host(compare: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda self, other: compare(np.asarray(self), _dense.fetch(other))


def _fetch_ours(value: Any) -> Any:
    return np.asarray(value) if isinstance(value, _dense.ndarray) else value


def _fetching(name: str) -> Callable[..., Any]:
    return lambda self, *rest, **options: getattr(np.asarray(self), name)(*rest, **options)


def _power(base: Any, exponent: Any, context: Context) -> Any:
    """Device source has no complex power."""
    if type(exponent) is int and exponent == 2:
        return elementwise("spg_mul(u, u)", u=base)
    if value_dtype(*gather({"u": base, "v": exponent}, context)[1]).kind != "c":
        return elementwise("pow(u, v)", u=base, v=exponent)
    return _dense.asarray(_fetch_ours(base) ** _fetch_ours(exponent), context=context)


def _reduce(array: Any, reduction: int, name: str, axis: int | None, numpy_options: Any) -> Any:
    """On the device where the library can, and otherwise as NumPy does."""
    is_plain = axis is None and all(each is None for each in numpy_options.values())
    kinds = "fc" if reduction == raw.SPG_REDUCE_SUM else "f"
    if not is_plain or array.dtype.kind not in kinds or array.size == 0:
        result = getattr(np.asarray(array), name)(axis=axis, **numpy_options)
        return _dense.asarray(result, context=array.context) if np.ndim(result) else result
    found = raw.spg_scalar()
    raw.spg_dense_reduce(reduction, b"a", array, None, 0, byref(found))
    return number_of(found, array.dtype)


def _in_one_type(left: Any, right: Any, context: Context) -> tuple[Any, ...]:
    own: Any = left.dtype if type(left) is _dense.ndarray else None
    if _dense.is_ready(left, own, context) and _dense.is_ready(right, own, context):
        return left, right
    known, types = gather({"left": left, "right": right}, context)
    dtype = value_dtype(*types)
    return tuple(_dense.as_values(each, dtype, context) for each in known.values())


def _multiply(left: Any, right: Any, context: Context) -> Any:
    A, B = _in_one_type(left, right, context)
    if len(A.shape) == len(B.shape) == 1:
        found = raw.spg_scalar()
        if status := _dot(raw.SPG_OP_NONE, A._pointer, B._pointer, byref(found)):
            raise failure(status)
        return number_of(found, A.dtype)
    dtype, one, zero = A.dtype, scalar(1), scalar(0)
    C = _dense.empty(A.shape[:-1] + B.shape[1:], dtype, context=context)
    if B.ndim == 1:
        raw.spg_gemv(raw.SPG_OP_NONE, one, A, B, zero, C)
    elif A.ndim == 1:
        raw.spg_gemv(raw.SPG_OP_TRANSPOSE, one, B, A, zero, C)
    else:
        raw.spg_gemm(raw.SPG_OP_NONE, raw.SPG_OP_NONE, one, A, B, zero, C)
    return C


# The method of each, and the reflected one.
_OPERATORS = {
    np.add: ("__add__", "__radd__"),
    np.subtract: ("__sub__", "__rsub__"),
    np.multiply: ("__mul__", "__rmul__"),
    np.divide: ("__truediv__", "__rtruediv__"),
    np.power: ("__pow__", "__rpow__"),
    np.matmul: ("__matmul__", "__rmatmul__"),
}


class Arithmetic:
    """The operators of `ndarray`. Integers count as float64, and comparisons give NumPy arrays."""

    __slots__ = ()
    __add__, __radd__, __iadd__ = _operators("spg_add")
    __sub__, __rsub__, __isub__ = _operators("spg_sub")
    __mul__, __rmul__, __imul__ = _operators("spg_mul")
    __truediv__, __rtruediv__, __itruediv__ = _operators("spg_div")
    __lt__, __le__, __gt__ = map(_on_host, (operator.lt, operator.le, operator.gt))
    __ge__, __eq__, __ne__ = map(_on_host, (operator.ge, operator.eq, operator.ne))

    any, all, argmin, argmax, item = map(_fetching, ("any", "all", "argmin", "argmax", "item"))

    def __array_ufunc__(self: Any, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        """NumPy's operators run on the device. Its other functions fetch the array."""
        if method == "__call__" and ufunc in _OPERATORS and not options:
            (left, right), (forward, reflected) = inputs, _OPERATORS[ufunc]
            name, other = (forward, right) if left is self else (reflected, left)
            return NotImplemented if _defers(other) else getattr(self, name)(other)
        if method == "at" or any(map(_defers, inputs)):
            return NotImplemented
        outputs = options.get("out", ())
        if outputs:
            options["out"] = tuple(map(_fetch_ours, outputs))
        result = getattr(ufunc, method)(*map(_fetch_ours, inputs), **options)
        for given, written in zip(outputs, options.get("out", ())):
            if given is not written:
                given[...] = written
        return outputs[0] if len(outputs) == 1 else result

    def __pow__(self: Any, exponent: Any) -> Any:
        return _power(self, exponent, self.context)

    def __rpow__(self: Any, base: Any) -> Any:
        return _power(base, self, self.context)

    def __ipow__(self: Any, exponent: Any) -> Any:
        self[...] = self**exponent
        return self

    def __imatmul__(self: Any, other: Any) -> Any:
        self[...] = self @ other
        return self

    def __pos__(self: Any) -> Any:
        return self.copy()

    def __neg__(self) -> Any:
        return elementwise("spg_neg(u)", u=self)

    def __abs__(self) -> Any:
        sizes = elementwise("spg_from_real(spg_abs(u))", u=self)
        return sizes.real.copy() if sizes.dtype.kind == "c" else sizes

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
        return self._stand_in(np.asarray(self).real)

    @property
    def imag(self: Any) -> Any:
        return self._stand_in(np.asarray(self).imag)

    def sum(self, axis: int | None = None, **numpy_options: Any) -> Any:
        return _reduce(self, raw.SPG_REDUCE_SUM, "sum", axis, numpy_options)

    def min(self, axis: int | None = None, **numpy_options: Any) -> Any:
        return _reduce(self, raw.SPG_REDUCE_MIN, "min", axis, numpy_options)

    def max(self, axis: int | None = None, **numpy_options: Any) -> Any:
        return _reduce(self, raw.SPG_REDUCE_MAX, "max", axis, numpy_options)

    def mean(self: Any, axis: int | None = None, **numpy_options: Any) -> Any:
        return self.sum(axis, **numpy_options) / (self.size if axis is None else self.shape[axis])

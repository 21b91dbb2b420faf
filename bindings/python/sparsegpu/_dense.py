"""Dense arrays on the device."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Iterator
from ctypes import byref, c_void_p, sizeof
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _exchange, raw
from ._arithmetic import Arithmetic, map_into
from ._context import Context, default_context
from ._errors import InvalidArgument
from ._handles import DTYPES, Buffer, DType, Handle, create, is_number, scalar, type_code
from ._handles import value_dtype
from ._library import as_int32, as_int64, as_pointer, bare, failure
from ._spares import Spares, pinned

Shape = tuple[int, ...]

_allocate, _copy = bare("spg_dense_allocate"), bare("spg_copy")
_blank = object.__new__


def _packed_strides(shape: Shape, order: str) -> Shape:
    if len(shape) not in (1, 2):
        raise ValueError(f"an array on the device has 1 or 2 dimensions, not {len(shape)}")
    return (1,) if len(shape) == 1 else (1, shape[0]) if order == "F" else (shape[1], 1)


def _layout(shape: Shape, strides: Shape) -> tuple[int, int, int, int] | None:
    """The rows, columns, order and leading dimension, if the library has such a layout."""
    (rows, cols), (down, across) = (*shape, 1)[:2], (*strides, 1)[:2]
    if rows * cols == 0:
        return rows, cols, raw.SPG_COLUMN_MAJOR, rows
    if (down == 1 or rows == 1) and (across >= rows or cols == 1):
        return rows, cols, raw.SPG_COLUMN_MAJOR, across if cols > 1 else rows
    if (across == 1 or cols == 1) and (down >= cols or rows == 1):
        return rows, cols, raw.SPG_ROW_MAJOR, down if rows > 1 else cols
    return None


def known_layout(shape: Shape, strides: Shape) -> tuple[int, int, int, int]:
    """That of a packed array, of one on the device, or of its transpose."""
    layout = _layout(shape, strides)
    assert layout is not None
    return layout


def layout_of(described: NDArray[Any]) -> tuple[int, int, int, int] | None:
    if described.ndim not in (1, 2) or any(s % described.itemsize for s in described.strides):
        return None
    return _layout(described.shape, tuple(s // described.itemsize for s in described.strides))


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    """All that does not change from one packed array of a type, shape and order to the next."""

    dtype: DType
    shape: Shape
    strides: Shape
    order: Any  # "C" or "F"
    nbytes: int
    arguments: tuple[int, ...]  # of spg_dense_allocate, from the type to the order
    converted: tuple[object, ...]  # the same, for a `bare` call


@functools.lru_cache(maxsize=1024)
def form_of(dtype: DType, shape: Shape, order: str = "C") -> Form:
    return _form_with(dtype, shape, _packed_strides(shape, order))


@functools.lru_cache(maxsize=1024)
def _form_with(dtype: DType, shape: Shape, strides: Shape) -> Form:
    """One object however it was asked for, so that its spares serve every call."""
    rows, cols, major, _ = known_layout(shape, strides)
    arguments = type_code(dtype), rows, cols, major
    converted = as_int32(arguments[0]), as_int64(rows), as_int64(cols), as_int32(major)
    nbytes = rows * cols * dtype.itemsize
    return Form(dtype, shape, strides, _order_of(shape, strides), nbytes, arguments, converted)


def _order_of(shape: Shape, strides: Shape) -> str:
    return "F" if known_layout(shape, strides)[2] == raw.SPG_COLUMN_MAJOR else "C"


class ndarray(Handle, Arithmetic):
    """A vector or a matrix on the device. Make one with `asarray`, and fetch it with `np.asarray`.

    One of integers is a buffer to the library, and has no arithmetic of its own.
    """

    __slots__ = ("context", "dtype", "shape", "_strides", "_form", "_read_only", "_spares")
    _destroy, _unpin = bare("spg_dense_destroy"), pinned.pop
    context: Context
    dtype: DType
    shape: Shape
    _strides: Shape  # in elements
    _form: Form  # of its copies
    _read_only: bool  # as a copy is that NumPy would give as a view, since writes would be lost
    _spares: Spares | None  # where its handle goes when it dies

    def __init__(
        self, handle: c_void_p, context: Context, dtype: DType, shape: Shape, strides: Shape
    ) -> None:
        self._own(handle)
        self._spares = None
        self.context = context
        self.dtype = dtype
        self.shape = shape
        self._strides = strides
        self._form = form_of(dtype, shape, _order_of(shape, strides))
        self._read_only = False

    @property
    def _as_parameter_(self) -> c_void_p:
        """A function of `raw` may keep or share the memory, which no `bare` one does."""
        self._spares = None
        return self._handle

    def __del__(self) -> None:
        try:
            spares = self._spares
        except AttributeError:  # its constructor failed
            return
        if (
            spares is None
            or len(spares) >= spares.room
            or (spares.stream and spares.stream.may_be_in_graph())
        ):
            self._unpin(id(self._kept), None)
            self._destroy(self._pointer)
        else:
            spares.append((self._handle, self._pointer, self._kept))

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype.itemsize

    @property
    def T(self) -> ndarray:
        return over(self._buffer(), self.context, self._phantom().T)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return iter(np.asarray(self)) if self.ndim == 1 else (self[i] for i in range(len(self)))

    def __bool__(self) -> bool:
        return bool(np.asarray(self))

    def __repr__(self) -> str:
        values = np.array2string(np.asarray(self), separator=", ", prefix="ndarray(")
        return f"ndarray({values}, dtype={self.dtype}, device={self.context.device.id!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return asarray, (np.asarray(self),)

    def __deepcopy__(self, memo: object = None) -> ndarray:
        return self.copy()

    __copy__ = __deepcopy__

    def _buffer(self) -> Buffer:
        """From the first element to the last."""
        return Buffer(create(raw.spg_dense_get_buffer, self))

    def _phantom(self, address: int = 0) -> NDArray[Any]:
        byte_strides = tuple(stride * self.dtype.itemsize for stride in self._strides)
        described = _exchange.phantom(address, self.dtype, self.shape, byte_strides, self)
        described.flags.writeable = not self._read_only
        return described

    def _check_writable(self) -> None:
        if self._read_only:
            raise ValueError("this array is read-only, or a copy of the part that was asked for")

    def _stand_in(self, host: NDArray[Any]) -> ndarray:
        """A copy in the place of a view."""
        array = asarray(host, context=self.context)
        array._read_only = True
        return array

    @property
    def _order(self) -> Any:
        return self._form.order

    def _packed(self) -> ndarray:
        return self if self._phantom().flags.forc else self.copy()

    def _fetch(self) -> NDArray[Any]:
        host = np.empty(self.shape, self.dtype, self._order)
        raw.spg_dense_download(self, host.ctypes.data)
        return host

    def _assign(self, value: Any) -> None:
        """Broadcasts, as `self[...] = value` does."""
        if is_number(value):
            raw.spg_fill(scalar(value), self)
        elif not is_on_device(value):
            host = np.empty(self.shape, self.dtype, self._order)
            np.copyto(host, value, casting="same_kind")
            raw.spg_dense_upload(self, host.ctypes.data)
        else:
            source = asarray(value, context=self.context)
            is_row = self.ndim == 1 and source.shape == (1, len(self))
            self._evaluate("u", u=source[0] if is_row else source)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("an array on the device cannot be fetched without a copy")
        return np.asarray(self._fetch(), dtype)

    def tolist(self) -> Any:
        return np.asarray(self).tolist()

    def copy(self) -> ndarray:
        result = allocate(self.context, self._form)
        if status := _copy(self._pointer, result._pointer):
            raise failure(status)
        return result

    def astype(self, dtype: DTypeLike, copy: bool = True) -> ndarray:
        code = type_code(dtype)
        if DTYPES[code] == self.dtype:
            return self.copy() if copy else self
        if DTYPES[code].kind in "iu":
            return asarray(np.asarray(self, dtype), context=self.context)
        source = self._packed()
        converted = Buffer(create(raw.spg_buffer_convert, source._buffer(), code))
        return over(converted, self.context, packed(self.shape, DTYPES[code], source._order))

    def reshape(self, *shape: Any) -> ndarray:
        """In C order; a view if the array is packed so."""
        source = self
        if not self._phantom().flags.c_contiguous:
            source = empty(self.shape, self.dtype, context=self.context)
            source._assign(self)
        return over(source._buffer(), self.context, source._phantom().reshape(*shape))

    def flatten(self) -> ndarray:
        return self.ravel().copy()

    def ravel(self) -> ndarray:
        return self.reshape(-1)

    def _view(self, key: Any) -> ndarray | None:
        """None unless the key is of integers and slices, and the library has the result's layout."""
        parts = key if isinstance(key, tuple) else (key,)
        if not all(
            type(part) in (int, slice, type(None), type(...)) or isinstance(part, np.integer)
            for part in parts
        ):
            return None
        whole = self._phantom()
        # With an ellipsis NumPy gives a view even of one element, which it must not read.
        part = np.atleast_1d(whole[parts if Ellipsis in parts else (*parts, ...)])
        if not layout_of(part):
            return None
        first = (_exchange.address_of(part) - _exchange.address_of(whole)) // whole.itemsize
        return over(self._buffer(), self.context, part, first if part.size else 0)

    def __getitem__(self, key: Any) -> Any:
        """A view where the library has its layout, and otherwise a copy by way of the host."""
        view = self._view(key)
        if view is None:
            host = np.asarray(self)
            picked = host[_fetch_key(key)]
            if np.ndim(picked) and np.may_share_memory(picked, host):
                return self._stand_in(picked)
            return asarray(picked, context=self.context) if np.ndim(picked) else picked
        is_element = np.ndim(np.broadcast_to(0, self.shape)[key]) == 0
        return np.asarray(view)[0] if is_element else view

    def __setitem__(self, key: Any, value: Any) -> None:
        self._check_writable()
        view = self._view(key)
        if view is not None:
            view._assign(value)
        else:
            host = np.asarray(self)
            host[_fetch_key(key)] = fetch(value)
            self._assign(host)

    def _exported(self) -> NDArray[Any]:
        return self._phantom(create(raw.spg_cuda_get_pointer, self._buffer()).value or 0)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        if self.context._cuda_ordinal is None:
            raise AttributeError(f"an array on {self.context.device.id} has no CUDA interface")
        given = self._exported().__array_interface__
        return {name: given[name] for name in ("shape", "typestr", "strides", "version")} | {
            "data": given["data"] if self.size else (0, False),
            "stream": self.context.stream or _exchange.LEGACY_STREAM,
        }

    def __dlpack_device__(self) -> tuple[int, int]:
        backend, number = self.context.device.id.split(":")
        return _exchange.DLPACK_CUDA if backend == "cuda" else _exchange.DLPACK_OPENCL, int(number)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        ordinal = self.context._cuda_ordinal
        if dl_device == (_exchange.DLPACK_CPU, 0) and copy is not False:
            return np.asarray(self).__dlpack__(max_version=max_version)
        if ordinal is None or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError(f"an array on {self.context.device.id} cannot be shared with that")
        source = self.copy() if copy else self
        _exchange.order_with(
            self.context, None if stream == -1 else stream or _exchange.LEGACY_STREAM
        )
        return _exchange.to_capsule(source._exported(), ordinal, max_version)

    def _evaluate(self, expression: str, **operands: Any) -> None:
        """Overwrites this array by the expression, whose operands broadcast and may overlap it."""
        self._check_writable()
        try:
            map_into(self, expression, operands)
        except InvalidArgument:
            result = allocate(self.context, self._form)
            map_into(result, expression, operands)
            raw.spg_copy(result, self)


class _IntegerArray(ndarray):
    """Its handle is a buffer. Only whole copies are made on the device."""

    __slots__ = ()
    _destroy = raw.spg_buffer_destroy

    def _buffer(self) -> Buffer:
        return Buffer(create(raw.spg_buffer_slice, self, 0, _exchange.span_of(self._phantom())))

    def _fetch_span(self) -> tuple[NDArray[Any], NDArray[Any]]:
        described = self._phantom()
        span = np.empty(_exchange.span_of(described), self.dtype)
        raw.spg_buffer_download(self, 0, span.size, span.ctypes.data)
        return span, np.lib.stride_tricks.as_strided(span, self.shape, described.strides)

    def _fetch(self) -> NDArray[Any]:
        return self._fetch_span()[1]

    def _assign(self, value: Any) -> None:
        span, elements = self._fetch_span()
        elements[...] = value if is_number(value) else fetch(value)
        raw.spg_buffer_upload(self, 0, span.size, span.ctypes.data)

    def _evaluate(self, expression: str, **operands: Any) -> None:
        raise TypeError(f"an array of {self.dtype} cannot hold the result")

    def copy(self) -> ndarray:
        if not self._phantom().flags.forc:
            return asarray(np.asarray(self), context=self.context)
        result = empty(self.shape, self.dtype, self._order, context=self.context)
        raw.spg_buffer_copy(self, result)
        return result


def packed(shape: Shape, dtype: DType, order: str = "C") -> NDArray[Any]:
    """The phantom of a packed array."""
    byte_strides = tuple(stride * dtype.itemsize for stride in _packed_strides(shape, order))
    return _exchange.phantom(0, dtype, shape, byte_strides)


def over(buffer: Buffer, context: Context, described: NDArray[Any], first: int = 0) -> ndarray:
    """An array with the type, shape and strides of `described`, from that element of the buffer."""
    layout = layout_of(described)
    if layout is None:
        raise ValueError(
            f"no array on the device has the shape {described.shape} with the strides "
            f"{described.strides}: make a contiguous copy of 1 or 2 dimensions"
        )
    _, _, order, ld = layout
    strides = ((1, ld) if order == raw.SPG_COLUMN_MAJOR else (ld, 1))[: described.ndim]
    dtype = DTYPES[type_code(described.dtype)]
    if dtype.kind in "iu":
        handle = create(raw.spg_buffer_slice, buffer, first, _exchange.span_of(described))
    else:
        handle = create(raw.spg_dense_from_buffer, buffer, first, *layout)
    kind = _IntegerArray if dtype.kind in "iu" else ndarray
    array = kind(handle, context, dtype, described.shape, strides)
    array._read_only = not described.flags.writeable
    return array


def vector_over(handle: c_void_p, context: Context) -> ndarray:
    """Takes over the handle of a buffer."""
    buffer, info = Buffer(handle), raw.spg_buffer_info()
    raw.spg_buffer_get_info(buffer, byref(info), sizeof(info))
    return over(buffer, context, packed((info.count,), DTYPES[info.type]))


def adopt(handle: c_void_p, context: Context, ndim: int) -> ndarray:
    """Takes over the handle of a dense array."""
    info = raw.spg_dense_info()
    raw.spg_dense_get_info(handle, byref(info), sizeof(info))
    strides = (1, info.ld) if info.order == raw.SPG_COLUMN_MAJOR else (info.ld, 1)
    return ndarray(
        handle, context, DTYPES[info.type], (info.rows, info.cols)[:ndim], strides[:ndim]
    )


def _new(
    shape: int | Shape, dtype: DTypeLike, order: str, context: Context | None, host: Any
) -> ndarray:
    context, code = context or default_context(), type_code(dtype)
    described = packed(_as_shape(shape), DTYPES[code], order)
    buffer = Buffer(create(raw.spg_buffer_create, context, code, described.size, host))
    return over(buffer, context, described)


def _as_shape(shape: Any) -> Shape:
    return tuple(map(operator.index, shape if np.iterable(shape) else [shape]))


def zeros(
    shape: int | Shape,
    dtype: DTypeLike = float,
    order: str = "C",
    *,
    context: Context | None = None,
) -> ndarray:
    return _new(shape, dtype, order, context, None)


def empty(
    shape: int | Shape,
    dtype: DTypeLike = float,
    order: str = "C",
    *,
    context: Context | None = None,
) -> ndarray:
    context, code, shape = context or default_context(), type_code(dtype), _as_shape(shape)
    if DTYPES[code].kind in "iu":
        return zeros(shape, dtype, order, context=context)
    return allocate(context, form_of(DTYPES[code], shape, order))


def _new_handle(context: Context, form: Form) -> tuple[c_void_p, object, dict[Any, Any]]:
    handle = c_void_p()
    code, rows, cols, order = form.converted
    if _allocate(context._pointer, code, rows, cols, order, byref(handle)):
        context._spares.free()
        handle = create(raw.spg_dense_allocate, context, *form.arguments)  # recovers, or raises
    return handle, as_pointer(handle.value), {}


def allocate(context: Context, form: Form) -> ndarray:
    """`empty`, for a floating type. Most calls pay for it, so it spells out the constructor."""
    spares = context._spares.get(form)
    try:
        parts = spares.pop() if spares else _new_handle(context, form)
    except IndexError:  # another thread was quicker
        parts = _new_handle(context, form)
    array = _blank(ndarray)
    array._handle, array._pointer, array._kept = parts
    array._spares = context._spares.open(form, form.nbytes) if spares is None else spares
    array.context = context
    array.dtype = form.dtype
    array.shape = form.shape
    array._strides = form.strides
    array._form = form
    array._read_only = False
    return array


def is_on_device(source: Any) -> bool:
    return isinstance(source, ndarray) or _exchange.is_on_cuda(source)


def asarray(
    source: Any, dtype: DTypeLike | None = None, *, context: Context | None = None
) -> ndarray:
    """Copies from the host. An array of CuPy, PyTorch or their kin on CUDA is used in place."""
    if isinstance(source, ndarray):
        array = source
    elif _exchange.is_on_cuda(source):
        owner = _exchange.context_for(source, context)
        memory = np.atleast_1d(_exchange.describe_foreign(source, owner))
        array = over(_exchange.wrap(owner, memory), owner, memory)
    else:
        host = np.asarray(source, dtype)
        host = host.astype(host.dtype.newbyteorder("="), copy=False)
        host = host if host.flags.forc else host.copy()
        order = "C" if host.flags.c_contiguous else "F"
        return _new(host.shape, host.dtype, order, context, host.ctypes.data)
    if context not in (None, array.context):
        return asarray(np.asarray(array), dtype, context=context)
    return array if dtype is None else array.astype(dtype, copy=False)


def fetch(source: Any) -> NDArray[Any]:
    """np.asarray, which other libraries' device arrays refuse."""
    if not isinstance(source, ndarray) and _exchange.is_on_cuda(source):
        source = source.cpu() if hasattr(source, "cpu") else np.from_dlpack(source, device="cpu")
    return np.asarray(source)


def _fetch_key(key: Any) -> Any:
    if isinstance(key, tuple):
        return tuple(map(_fetch_key, key))
    return fetch(key) if is_on_device(key) else key


def operand(source: Any, context: Context) -> Any:
    """An array of this context or of the host, whose shape and type can be read."""
    if isinstance(source, ndarray) and source.context is not context:
        raise ValueError(f"an operand is of {source.context}, and another of {context}")
    return asarray(source, context=context) if is_on_device(source) else np.asarray(source)


def is_ready(source: Any, dtype: DType, context: Context) -> bool:
    """Whether the library takes it as it is, for values of that type. A vector may have no gaps."""
    return (
        type(source) is ndarray
        and source.dtype is dtype
        and source.context is context
        and (source._strides == (1,) or len(source.shape) == 2)
    )


def as_values(source: Any, dtype: DType, context: Context) -> ndarray:
    """As the library takes a dense operand."""
    if is_ready(source, dtype, context):
        return source  # type: ignore[no-any-return]
    given = operand(source, context)
    if given.dtype.kind == "c" and dtype.kind != "c":
        raise TypeError(f"{given.dtype} values do not convert to {dtype}")
    array = asarray(given, dtype, context=context)
    return array.copy() if array.ndim == 1 and array._strides != (1,) else array


def promoted(source: Any, dtype: DType, context: Context) -> ndarray:
    """The same, in the type of its product with values of `dtype`."""
    if is_ready(source, dtype, context):
        return source  # type: ignore[no-any-return]
    given = operand(source, context)
    return as_values(given, value_dtype(dtype, given.dtype), context)

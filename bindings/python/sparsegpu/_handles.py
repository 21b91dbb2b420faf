"""What every wrapper shares: handles, structs, element types and scalars."""

import ctypes
import functools
import gc
import os
import struct
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from . import raw
from ._errors import OutOfMemory
from ._library import as_pointer

Struct = TypeVar("Struct", bound=ctypes.Structure)
Owner = TypeVar("Owner", bound="Handle")
Made = TypeVar("Made")
DType = np.dtype[Any]
FilePath = str | os.PathLike[str]

DTYPES: dict[int, DType] = {
    raw.SPG_F32: np.dtype(np.float32),
    raw.SPG_F64: np.dtype(np.float64),
    raw.SPG_C32: np.dtype(np.complex64),
    raw.SPG_C64: np.dtype(np.complex128),
    raw.SPG_I32: np.dtype(np.int32),
    raw.SPG_I64: np.dtype(np.int64),
    raw.SPG_U32: np.dtype(np.uint32),
    raw.SPG_U64: np.dtype(np.uint64),
    raw.SPG_I16: np.dtype(np.int16),
    raw.SPG_U16: np.dtype(np.uint16),
    raw.SPG_I8: np.dtype(np.int8),
    raw.SPG_U8: np.dtype(np.uint8),
}
TYPES = {dtype: code for code, dtype in DTYPES.items()}


def type_code(dtype: DTypeLike) -> int:
    if np.dtype(dtype) not in TYPES:
        raise TypeError(f"the device has no arrays of {np.dtype(dtype)}")
    return TYPES[np.dtype(dtype)]


def value_dtype(*operands: Any) -> DType:
    """NumPy's promotion of these types and numbers, and then float64 for what is not floating."""
    dtype = np.result_type(*operands)
    if dtype.kind in "biu":
        return DTYPES[raw.SPG_F64]
    return DTYPES[type_code(np.promote_types(dtype, np.float32))]


def scalar(value: Any) -> raw.spg_scalar:
    made = raw.spg_scalar()
    if isinstance(value, float):
        made.real = value
    else:
        number = complex(value)
        made.real, made.imag = number.real, number.imag
    return made


def varying(made: ctypes.Structure, offset: int, code: str) -> Callable[[Any], bytes]:
    """Copies of a struct with another number at `offset`, far sooner than its C constructor."""
    head, rest = bytes(made)[:offset], bytes(made)[offset + struct.calcsize(code) :]
    assert not any(rest)
    return functools.partial(struct.Struct(f"={offset}s{code}{len(rest)}x").pack, head)


def number_of(result: raw.spg_scalar, dtype: DType) -> Any:
    return dtype.type(complex(result.real, result.imag) if dtype.kind == "c" else result.real)


def is_number(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 0
    return isinstance(value, (int, float, complex, np.number, np.bool_))


class Handle:
    """Owns a C handle. The object goes to any function of `raw` in its place."""

    __slots__ = ("_handle", "_pointer", "_kept", "__weakref__")
    _handle: ctypes.c_void_p
    _pointer: object  # the same, for `bare` functions
    _kept: dict[Callable[[Any], Any], Any]  # by `keeping`
    _destroy: Callable[..., Any]

    def _own(self, handle: ctypes.c_void_p) -> None:
        self._pointer = as_pointer(handle.value)
        self._handle = handle
        self._kept = {}

    @property
    def _as_parameter_(self) -> ctypes.c_void_p:
        return self._handle

    def __del__(self) -> None:
        try:
            pointer = self._pointer
        except AttributeError:  # its constructor failed
            return
        self._destroy(pointer)

    def __reduce__(self) -> str | tuple[Any, ...]:
        raise TypeError(
            f"a {type(self).__name__} lives on the device, and cannot be copied or saved"
        )


class Buffer(Handle):
    __slots__ = ()
    _destroy = raw.spg_buffer_destroy

    def __init__(self, handle: ctypes.c_void_p) -> None:
        self._own(handle)


def keeping(make: Callable[[Owner], Made]) -> Callable[[Owner], Made]:
    """`make`, but once for each owner. What it makes must neither change nor refer to that."""

    def kept(owner: Owner) -> Made:
        made: Made | None = owner._kept.get(kept)
        if made is None:
            made = owner._kept.setdefault(kept, make(owner))  # threads that race get the same one
        return made

    return kept


def create(function: Callable[..., Any], *arguments: Any) -> ctypes.c_void_p:
    """Calls a function whose last parameter receives a handle."""
    handle = ctypes.c_void_p()
    try:
        function(*arguments, ctypes.byref(handle))
    except OutOfMemory:
        gc.collect()  # which does not see the device's memory, so cycles may be holding it
        function(*arguments, ctypes.byref(handle))
    return handle


def describe(function: Callable[..., Any], kind: type[Struct], *arguments: Any) -> Struct:
    """Calls a function whose last parameters are a struct and its size."""
    info = kind()
    function(*arguments, ctypes.byref(info), ctypes.sizeof(info))
    return info


def options(kind: type[Struct], **fields: Any) -> Struct:
    """The library's defaults, but for the fields that are not None. The caller holds each handle."""
    made = describe(getattr(raw, f"{kind.__name__}_init"), kind)
    for name, value in fields.items():
        if value is not None:
            setattr(made, name, value._as_parameter_ if isinstance(value, Handle) else value)
        if isinstance(value, (int, np.integer)) and getattr(made, name) != value:
            raise OverflowError(f"{value} is out of range for `{name}`")
    return made


def text(string: str) -> bytes:
    if "\0" in string:
        raise ValueError("the text holds a null character")
    return string.encode()


def path_of(path: FilePath) -> bytes:
    if "\0" in os.fspath(path):
        raise ValueError("the path holds a null character")
    return os.fsencode(path)


def texts(strings: Iterable[str]) -> "ctypes.Array[ctypes.c_char_p]":
    encoded = [text(each) for each in strings]
    return (ctypes.c_char_p * len(encoded))(*encoded)


def refuse(what: str, given: object, known: Iterable[object]) -> NoReturn:
    raise ValueError(f"{what} is {given!r}, and must be one of {', '.join(map(repr, known))}")


def choose(what: str, given: Any, known: Mapping[Any, int]) -> int:
    return known[given] if given in known else refuse(what, given, known)


def enumerators(prefix: str) -> dict[str, int]:
    """Those that start so, by the rest of their names in lower case."""
    return {
        name.removeprefix(prefix).lower(): value
        for name, value in vars(raw).items()
        if name.startswith(prefix)
    }

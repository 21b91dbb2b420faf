"""Sharing CUDA memory with other libraries, by DLPack and the CUDA Array Interface.

NumPy serves to describe such memory, in "phantom" arrays whose elements are never touched. It also
makes our capsules, since their destructors must be C functions.
"""

import ctypes
import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import raw
from ._context import Context, default_context, shared_context
from ._handles import Buffer, DType, create, type_code

DLPACK_CPU, DLPACK_CUDA, DLPACK_OPENCL, DLPACK_CUDA_MANAGED = 1, 2, 4, 13
DLPACK_KINDS = {0: "int", 1: "uint", 2: "float", 5: "complex"}
LEGACY_STREAM = 1  # in both protocols, and to the driver


class _Tensor(ctypes.Structure):
    _fields_ = [
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("kind", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    ]


_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def _tensor_in(capsule: object) -> _Tensor:
    """In a versioned capsule it follows the version, the context, the deleter and the flags."""
    name = _capsule_name(capsule)
    skipped = 32 if name == b"dltensor_versioned" else 0
    return _Tensor.from_address(_capsule_pointer(capsule, name) + skipped)


@dataclass
class _Described:
    __array_interface__: dict[str, Any]
    owner: object


def phantom(
    address: int, dtype: DType, shape: tuple[int, ...], byte_strides: Any, owner: object = None
) -> NDArray[Any]:
    interface = {"version": 3, "shape": shape, "typestr": dtype.str, "strides": byte_strides}
    # NumPy takes the address 0, which empty arrays may have, for no memory at all.
    return np.asarray(_Described(interface | {"data": (address or 256, False)}, owner))


def address_of(array: NDArray[Any]) -> int:
    return int(array.__array_interface__["data"][0])


def span_of(array: NDArray[Any]) -> int:
    """The elements from the first to the last, if no stride is negative."""
    reach = sum((size - 1) * stride for size, stride in zip(array.shape, array.strides))
    return reach // array.itemsize + 1 if array.size else 0


def is_on_cuda(source: Any) -> bool:
    if hasattr(source, "__dlpack_device__"):
        return source.__dlpack_device__()[0] in (DLPACK_CUDA, DLPACK_CUDA_MANAGED)
    return hasattr(source, "__cuda_array_interface__")


def context_for(source: Any, wanted: Context | None) -> Context:
    """`wanted`, or else the default one, if that is on the source's device."""
    context = wanted or default_context()
    if hasattr(source, "__dlpack_device__"):
        ordinal = source.__dlpack_device__()[1]
    else:
        ordinal = context._cuda_ordinal or 0
    return context if context._cuda_ordinal == ordinal else shared_context(f"cuda:{ordinal}")


def _from_dlpack(source: Any, context: Context) -> NDArray[Any]:
    """The capsule stays unconsumed, so dropping it runs the producer's deleter."""
    capsule = source.__dlpack__(stream=context.stream or LEGACY_STREAM)
    tensor = _tensor_in(capsule)
    if tensor.kind not in DLPACK_KINDS or tensor.lanes != 1:
        raise TypeError(f"the device has no arrays of {getattr(source, 'dtype', 'that type')}")
    dtype = np.dtype(f"{DLPACK_KINDS[tensor.kind]}{tensor.bits}")
    strides = tensor.strides[: tensor.ndim] if tensor.strides else []
    byte_strides = tuple(stride * dtype.itemsize for stride in strides) or None
    address = (tensor.data or 0) + tensor.byte_offset
    return phantom(address, dtype, tuple(tensor.shape[: tensor.ndim]), byte_strides, capsule)


def order_with(context: Context, stream: int | None) -> None:
    """Makes the stream and the context's queue each wait for what the other holds."""
    if stream is not None and stream != (context.stream or LEGACY_STREAM):
        with context.on_stream(stream):
            pass


def describe_foreign(source: Any, context: Context) -> NDArray[Any]:
    """A phantom that holds the source, whose queued writes the context then waits for."""
    if hasattr(source, "__dlpack__"):
        return _from_dlpack(source, context)
    given = source.__cuda_array_interface__
    if given.get("mask") is not None:
        raise TypeError("the device has no masked arrays")
    order_with(context, given.get("stream"))
    dtype = np.dtype(given["typestr"])
    return phantom(given["data"][0], dtype, tuple(given["shape"]), given.get("strides"), source)


# What the library may still use. A built-in as the callback runs no code that Ctrl-C could break.
_lent: dict[int, object] = {}
_keys = itertools.count(1)
_release = raw.spg_release_callback(_lent.pop)
# Arrays may die after this module does.
ctypes.pythonapi.Py_IncRef(ctypes.py_object(_release))


def wrap(context: Context, memory: NDArray[Any], held: bool = True) -> Buffer:
    """If `held`, the last handle on the buffer waits for the queue and then drops the phantom."""
    count, code, key = span_of(memory), type_code(memory.dtype), next(_keys)
    if count == 0:
        return Buffer(create(raw.spg_buffer_create, context, code, 0, None))
    release = _release if held else raw.spg_release_callback()
    buffer = Buffer(
        create(raw.spg_cuda_wrap, context, code, count, address_of(memory), release, key)
    )
    if held:
        _lent[key] = memory
    return buffer


def to_capsule(memory: NDArray[Any], ordinal: int, max_version: tuple[int, int] | None) -> object:
    capsule = memory.__dlpack__(max_version=max_version) if max_version else memory.__dlpack__()
    tensor = _tensor_in(capsule)
    tensor.device[:] = DLPACK_CUDA, ordinal
    tensor.data = tensor.data if memory.size else None
    return capsule

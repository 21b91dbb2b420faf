"""Devices and contexts."""

import ctypes
import functools
import importlib.util
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import raw
from ._handles import Handle, create, describe, options, text
from ._spares import Store


@dataclass(frozen=True)
class Device:
    id: str  # "cuda:0", "opencl:1"
    name: str
    is_gpu: bool
    has_float64: bool
    memory_bytes: int
    unusable: str = ""  # why this driver and compiler cannot serve it


def _device_of(info: raw.spg_device_info) -> Device:
    name = info.name.decode(errors="replace")
    is_gpu = info.kind == raw.SPG_DEVICE_GPU
    why = info.unusable.decode()
    return Device(info.id.decode(), name, is_gpu, bool(info.has_f64), info.memory_bytes, why)


@functools.cache
def _load_nvidia_wheels() -> None:
    """CuPy and PyTorch bring NVRTC and cuBLAS in folders that the dynamic linker does not know."""
    spec = importlib.util.find_spec("nvidia")
    for folder in spec.submodule_search_locations or [] if spec else []:
        for name in "nvrtc", "cublas":
            dlls = sys.platform == "win32"
            pattern = f"*/bin/**/{name}*64_*[0-9].dll" if dlls else f"*/lib/lib{name}.so.*"
            for path in Path(folder).glob(pattern):
                ctypes.CDLL(str(path))


def devices() -> list[Device]:
    """A GPU that both CUDA and OpenCL drive appears twice."""
    _load_nvidia_wheels()
    count = ctypes.c_int32()
    raw.spg_device_count(ctypes.byref(count))
    infos = (describe(raw.spg_device_get_info, raw.spg_device_info, i) for i in range(count.value))
    return [_device_of(info) for info in infos]


class Context(Handle):
    """One device and one queue. `device` is an id, a backend or part of a name.

    `pool_limit` bounds the bytes of freed memory that it keeps for reuse.
    On CUDA the queue starts as the default stream, as those of CuPy and PyTorch do.
    """

    _destroy = raw.spg_context_destroy

    def __init__(
        self, device: str = "", *, pool_limit: int | None = None, team_width: int | None = None
    ) -> None:
        _load_nvidia_wheels()
        for_spares = sys.maxsize
        if pool_limit is not None and pool_limit >= 0:
            for_spares = pool_limit // 8
            pool_limit = pool_limit - for_spares
        given = options(raw.spg_context_options, pool_limit=pool_limit, team_width=team_width)
        self._own(create(raw.spg_context_create, text(device), ctypes.byref(given)))
        self.device = _device_of(describe(raw.spg_context_get_device, raw.spg_device_info, self))
        self._spares = Store(min(for_spares, self.device.memory_bytes // 128))
        self._switching = threading.RLock()
        if self._cuda_ordinal is not None:
            self._spares.stream.first, self.stream = self.stream, 0

    def __repr__(self) -> str:
        return f"<Context on {self.device.id}, {self.device.name}>"

    def _info(self) -> raw.spg_context_info:
        return describe(raw.spg_context_get_info, raw.spg_context_info, self)

    @property
    def _cuda_ordinal(self) -> int | None:
        backend, number = self.device.id.split(":")
        return int(number) if backend == "cuda" else None

    @property
    def bytes_in_use(self) -> int:
        self._spares.free()
        return int(self._info().bytes_in_use)

    @property
    def team_width(self) -> int:
        return int(self._info().team_width)

    @property
    def stream(self) -> int:
        """The CUDA stream. Set it to an address, or a CuPy or PyTorch stream, and keep that alive."""
        return create(raw.spg_cuda_get_stream, self).value or 0

    @stream.setter
    def stream(self, stream: Any) -> None:
        address = getattr(stream, "ptr", getattr(stream, "cuda_stream", stream))
        with self._switching:
            raw.spg_cuda_set_stream(self, address)
            self._spares.stream.value = ctypes.cast(address, ctypes.c_void_p).value

    @contextmanager
    def on_stream(self, stream: Any) -> Iterator[None]:
        """Queues the block's work on a CUDA stream, after the earlier work and before the later."""
        with self._switching:
            previous, self.stream = self.stream, stream
            try:
                yield
            finally:
                self.stream = previous

    def synchronize(self) -> None:
        """Waits for the queued work, and raises the first error that a kernel has reported."""
        raw.spg_context_finish(self)

    def trim(self) -> None:
        """Gives freed memory back to the device."""
        self._spares.free()
        raw.spg_context_trim(self)


_shared: dict[str, Context] = {}  # by the device's id, and the default by ""
_opening = threading.RLock()


def shared_context(device: str) -> Context:
    with _opening:
        if device not in _shared:
            _load_nvidia_wheels()
            found = describe(raw.spg_device_find, raw.spg_device_info, text(device)).id.decode()
            _shared[device] = _shared.get(found) or Context(found)
            _shared.setdefault(found, _shared[device])
        return _shared[device]


def default_context() -> Context:
    """That of new arrays: on $SPARSEGPU_DEVICE or the best device, unless one has been set."""
    return shared_context("")


def set_default_context(context: Context | str) -> None:
    with _opening:
        chosen = shared_context(context) if isinstance(context, str) else context
        _shared[""] = _shared[chosen.device.id] = chosen

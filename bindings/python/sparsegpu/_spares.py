"""The handles of arrays that have died, kept for the next results.

The library's pool is as quick, but reaching it twice through ctypes takes longer than a small kernel.
"""

import functools
import sys
import threading
from ctypes import PyDLL, byref, c_int, c_void_p
from typing import Any

from . import raw
from ._library import as_pointer

MOST_OF_A_FORM, MOST_FORMS = 4, 8

# By id, the `_kept` of arrays that keep a Handle, until their own handle is destroyed. The collector
# finalises all that only a dead cycle reaches, and a spare would live on with what is left of that.
pinned: dict[int, object] = {}


class _Driver(threading.local):
    """Its calls hold the GIL, so that no other thread switches from a stream and destroys it."""

    def __init__(self, stream: int) -> None:
        """For the CUDA context of that stream, with a status for each thread."""
        driver = PyDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
        status, context = c_int(), c_void_p()
        driver.cuStreamGetCtx(as_pointer(stream), byref(context))
        self.query = driver.cuStreamIsCapturing, status, byref(status)
        push, pop = driver.cuCtxPushCurrent_v2, driver.cuCtxPopCurrent_v2
        self.visit = push, as_pointer(context.value), pop


class Stream(c_void_p):
    """A context's CUDA stream. It is false for the default one, on which no graph is captured."""

    _PER_THREAD = 2  # which stream this is depends on the thread, and on its current CUDA context
    first: int  # the one that the library made, which lives as long as the context

    @functools.cached_property
    def _driver(self) -> _Driver:
        return _Driver(self.first)

    def may_be_in_graph(self) -> bool:
        """A graph keeps writing what dies while it is captured, so the library must hold that."""
        driver = self._driver
        is_capturing, status, address = driver.query
        if self.value != self._PER_THREAD:
            return bool(is_capturing(self, address) or status)
        push, context, pop = driver.visit
        if push(context):
            return True
        try:
            return bool(is_capturing(self, address) or status)
        finally:
            pop(None)


class Spares(list[tuple[c_void_p, object, dict[Any, Any]]]):
    """Of one form: the `_handle`, `_pointer` and `_kept` of each. Threads need no lock for them."""

    __slots__ = ("room", "stream")
    _destroy, _unpin = raw.spg_dense_destroy, pinned.pop

    def __init__(self, room: int, stream: Stream) -> None:
        self.room, self.stream = room, stream

    def free(self) -> None:
        try:
            while True:
                handle, _, kept = self.pop()
                self._unpin(id(kept), None)
                self._destroy(handle)
        except IndexError:
            pass

    def close(self) -> None:
        """Arrays may still point to it, even those in a cycle that is being collected with it."""
        self.room = 0
        self.free()

    __del__ = close


class Store(dict[object, Spares]):
    """A context's spares, by their form."""

    def __init__(self, most_bytes: int) -> None:
        self._bytes_of_a_form = most_bytes // MOST_FORMS
        self.stream = Stream()

    def open(self, form: object, nbytes: int) -> Spares | None:
        block = nbytes + nbytes // 8 + 1  # the pool may give an eighth more than it is asked for
        if block > self._bytes_of_a_form:
            return None
        if len(self) >= MOST_FORMS:
            self._close_all()
        room = min(MOST_OF_A_FORM, self._bytes_of_a_form // block)
        return self.setdefault(form, Spares(room, self.stream))

    def _close_all(self) -> None:
        for form, spares in list(self.items()):
            self.pop(form, None)
            spares.close()

    def free(self) -> None:
        for spares in list(self.values()):
            spares.free()

"""The handles of arrays that have died, kept for the next results.

The library's pool is as quick, but reaching it twice through ctypes takes longer than a small kernel.
"""

import functools
import sys
from ctypes import PyDLL, byref, c_int, c_void_p
from typing import Any

from . import raw
from ._library import as_pointer

MOST_OF_A_FORM, MOST_FORMS = 4, 8

# By id, the `_kept` of arrays that keep a Handle, until their own handle is destroyed. The collector
# finalises all that only a dead cycle reaches, and a spare would live on with what is left of that.
pinned: dict[int, object] = {}


class Stream(c_void_p):
    """A context's CUDA stream. It is false for the default one, on which no graph is captured."""

    _PER_THREAD = 2  # which stream this is depends on the thread, and on its current CUDA context
    first: int  # the one that the library made, which tells its CUDA context

    @functools.cached_property
    def _driver(self) -> PyDLL:
        """It holds the GIL, so that no other thread switches from the stream and destroys it."""
        return PyDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")

    @functools.cached_property
    def _query(self) -> tuple[Any, c_int, object]:
        """Threads may share the status, since they ask about one stream."""
        status = c_int()
        return self._driver.cuStreamIsCapturing, status, byref(status)

    @functools.cached_property
    def _cuda_context(self) -> object:
        found = c_void_p()
        self._driver.cuStreamGetCtx(as_pointer(self.first), byref(found))
        return as_pointer(found.value)

    def _this_thread_may_capture(self) -> bool:
        driver, status = self._driver, c_int()
        if driver.cuCtxPushCurrent_v2(self._cuda_context):
            return True
        try:
            return bool(driver.cuStreamIsCapturing(self, byref(status)) or status)
        finally:
            driver.cuCtxPopCurrent_v2(None)

    def may_be_in_graph(self) -> bool:
        """A graph keeps writing what dies while it is captured, so the library must hold that."""
        if self.value == self._PER_THREAD:
            return self._this_thread_may_capture()
        is_capturing, status, address = self._query
        return bool(is_capturing(self, address) or status)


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

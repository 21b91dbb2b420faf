"""The handles of arrays that have died, kept for the next results.

The library's pool is as quick, but reaching it twice through ctypes takes longer than a small kernel.
"""

from ctypes import c_void_p
from typing import Any

from . import raw

MOST_OF_A_FORM, MOST_FORMS = 4, 8


class Spares(list[tuple[c_void_p, object, dict[Any, Any]]]):
    """Of one form: the `_handle`, `_pointer` and `_kept` of each. Threads need no lock for them."""

    __slots__ = ("room",)
    _destroy = raw.spg_dense_destroy

    def __init__(self) -> None:
        self.room = MOST_OF_A_FORM

    def free(self) -> None:
        try:
            while True:
                self._destroy(self.pop()[0])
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
        self._largest = most_bytes // (MOST_OF_A_FORM * MOST_FORMS)
        self._is_on = True

    def follow(self, stream: int | None) -> None:
        """A CUDA graph keeps writing its temporaries, and only the library knows which those are.

        No graph is captured on the default stream.
        """
        self._is_on = not stream
        if not self._is_on:
            self._close_all()

    def open(self, form: object, nbytes: int) -> Spares | None:
        if not self._is_on or nbytes >= self._largest:
            return None
        if len(self) >= MOST_FORMS:
            self._close_all()
        return self.setdefault(form, Spares())

    def _close_all(self) -> None:
        for form, spares in list(self.items()):
            self.pop(form, None)
            spares.close()

    def free(self) -> None:
        for spares in list(self.values()):
            spares.free()

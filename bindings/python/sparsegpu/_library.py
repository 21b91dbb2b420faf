"""Loading the C library, and declaring its functions. ctypes releases the GIL in every call."""

import ctypes
import ctypes.util
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ._errors import Error, error_for

NAMES = {"win32": "libsparsegpu-0.dll", "darwin": "libsparsegpu.0.dylib"}
NAME = NAMES.get(sys.platform, "libsparsegpu.so.0")


def load() -> ctypes.CDLL:
    """A wheel carries the library. From a checkout, the dynamic linker must know an installed one."""
    carried = Path(__file__).with_name(NAME)
    # On Windows, ctypes looks along PATH only if it is asked to.
    installed = ctypes.util.find_library(NAME) if sys.platform == "win32" else None
    try:
        return ctypes.CDLL(str(carried) if carried.exists() else installed or NAME)
    except OSError as error:
        raise ImportError(f"{error}. Install sparsegpu with pip, which builds it.") from None


library = load()


def unchecked(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    function = library[name]
    function.restype = result
    function.argtypes = parameters
    return function


_last_error = unchecked("spg_last_error", ctypes.c_char_p)
_status_name = unchecked("spg_status_name", ctypes.c_char_p, ctypes.c_int32)


def failure(status: int) -> Error:
    message = _last_error().decode(errors="backslashreplace")
    return error_for(_status_name(status).decode(), message)


def _raise_failure(status: Any, function: Any, arguments: Any) -> Any:
    if status:
        raise failure(status)


def checked(name: str, *parameters: Any) -> Callable[..., Any]:
    function: Any = unchecked(name, ctypes.c_int32, *parameters)
    function.errcheck = _raise_failure
    return function  # type: ignore[no-any-return]


def bare(name: str, result: Any = ctypes.c_int32) -> Callable[..., Any]:
    """For calls in loops, at a third of the cost: it converts no argument, and raises no status.

    A plain `int` goes as 32 bits. Other numbers, and handles, go through the functions below.
    """
    function = library[name]
    function.restype = result
    return function


# ctypes passes what these make far sooner than Python's numbers, or its own c_void_p.
as_pointer: Callable[[int | None], object] = ctypes.c_void_p.from_param
as_int32: Callable[[int], object] = ctypes.c_int32.from_param
as_int64: Callable[[int], object] = ctypes.c_int64.from_param
as_double: Callable[[float], object] = ctypes.c_double.from_param

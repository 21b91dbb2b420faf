"""Carrying exceptions, Ctrl-C among them, across the C library.

ctypes drops what a callback raises. So the exception is kept, the library is told to cancel, and it
is raised once the call has returned.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from . import raw


class _Pending(threading.local):
    error: BaseException | None = None


_pending = _Pending()


def attempt(action: Callable[..., object], *arguments: Any) -> int:
    """Runs the body of a callback, and gives its status."""
    try:
        if _pending.error is None:
            action(*arguments)
    except BaseException as error:
        _pending.error = error
    return raw.SPG_OK if _pending.error is None else raw.SPG_ERROR_CANCELLED


def _must_cancel(*_: object) -> bool:
    return _pending.error is not None


# Python runs its signal handlers when the library calls one of these.
solve_progress = raw.spg_progress_callback(_must_cancel)
solve_monitor = raw.spg_solve_monitor(_must_cancel)
factor_progress = raw.spg_phase_callback(_must_cancel)
train_progress = raw.spg_train_callback(_must_cancel)


@contextmanager
def relaying() -> Iterator[None]:
    """Raises what a callback kept, in place of the library's report of it."""
    try:
        yield
    finally:
        error, _pending.error = _pending.error, None
        if error is not None:
            raise error from error.__cause__


@contextmanager
def interruptible() -> Iterator[None]:
    """Also keeps what the handler of SIGINT raises, which could come before a callback's `try`."""
    handler = signal.getsignal(signal.SIGINT)

    def defer(number: int, frame: FrameType | None) -> None:
        if not callable(handler):
            return
        if _pending.error is None:
            attempt(handler, number, frame)
        else:
            handler(number, frame)  # a second Ctrl-C breaks into a callback that hangs

    hooks = callable(handler) and threading.current_thread() is threading.main_thread()
    with relaying():
        if hooks:
            signal.signal(signal.SIGINT, defer)
        try:
            yield
        finally:
            if hooks:
                signal.signal(signal.SIGINT, handler)

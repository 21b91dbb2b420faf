"""The library's statuses as exceptions. Each is also the built-in one that fits its cause."""

from numpy.linalg import LinAlgError


class Error(RuntimeError):
    """A failed call. `status` is the C enumerator's name, such as "SPG_ERROR_SINGULAR"."""

    status = ""


class InvalidArgument(Error, ValueError):
    """Also a file or an expression that cannot be parsed."""


class OutOfMemory(Error, MemoryError):
    pass


class Unsupported(Error, NotImplementedError):
    pass


class CompileError(Error):
    """The message holds the compiler's log."""


class FileError(Error, OSError):
    pass


class Overflow(Error, OverflowError):
    pass


class OutOfRange(Error, IndexError):
    pass


class NumericalError(Error, LinAlgError):
    """A matrix is singular, indefinite or not finite, or an iteration did not converge."""


CLASSES: dict[str, type[Error]] = {
    "INVALID_ARGUMENT": InvalidArgument,
    "PARSE": InvalidArgument,
    "OUT_OF_MEMORY": OutOfMemory,
    "UNSUPPORTED": Unsupported,
    "COMPILE": CompileError,
    "IO": FileError,
    "OVERFLOW": Overflow,
    "OUT_OF_RANGE": OutOfRange,
    "NOT_CONVERGED": NumericalError,
    "SINGULAR": NumericalError,
    "NOT_POSITIVE_DEFINITE": NumericalError,
    "NOT_FINITE": NumericalError,
}


def error_for(status: str, message: str) -> Error:
    error = CLASSES.get(status.removeprefix("SPG_ERROR_"), Error)(message)
    error.status = status
    return error

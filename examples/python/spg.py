"""The part of libsparsegpu that these examples use, through ctypes. Copy it and add to SIGNATURES.

The dynamic linker finds the library: install it, or name its folder in LD_LIBRARY_PATH.
"""
from __future__ import annotations

import ctypes
import weakref
from ctypes import POINTER, byref, c_char, c_char_p, c_double, c_int32, c_int64, c_size_t, c_void_p
from typing import Any, Callable

import numpy as np
from numpy.typing import DTypeLike

TYPES = {"float32": 1, "float64": 2, "complex64": 3, "complex128": 4, "int32": 5, "int64": 6}
OP_NONE = 0
CSR = 1


class Scalar(ctypes.Structure):
    _fields_ = [("on_device", c_int32), ("reserved0", c_int32), ("real", c_double),
                ("imag", c_double), ("buffer", c_void_p), ("index", c_int64),
                ("reserved", c_int64 * 3)]


class Arg(ctypes.Structure):
    _fields_ = [("private", c_int64 * 10)]


# The library fills a struct up to the size that it is given, so these may stop early.
class DeviceInfo(ctypes.Structure):
    _fields_ = [("id", c_char * 32), ("name", c_char * 256), ("driver", c_char * 256),
                ("backend", c_int32), ("kind", c_int32), ("compute_units", c_int32),
                ("integrated", c_int32), ("has_f64", c_int32)]


class ContextInfo(ctypes.Structure):
    _fields_ = [("team_width", c_int32), ("group_size", c_int32), ("bytes_in_use", c_int64),
                ("peak_bytes", c_int64), ("pooled_bytes", c_int64), ("allocations", c_int64),
                ("kernels_compiled", c_int64), ("kernels_loaded", c_int64),
                ("bytes_uploaded", c_int64), ("bytes_downloaded", c_int64)]


class SolveOptions(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("method", c_int32), ("use_guess", c_int32),
                ("tolerance", c_double)]


class SolveReport(ctypes.Structure):
    _fields_ = [("status", c_int32), ("method", c_int32), ("iterations", c_int64),
                ("residual", c_double)]


Release = ctypes.CFUNCTYPE(None, c_void_p)

# The parameters of the functions that return an spg_status. An enum is an int32_t.
I32, I64, PTR, OUT = c_int32, c_int64, c_void_p, POINTER(c_void_p)
SIGNATURES: dict[str, list[Any]] = {
    "spg_context_create": [c_char_p, PTR, OUT],
    "spg_context_get_device": [PTR, POINTER(DeviceInfo), c_size_t],
    "spg_context_get_info": [PTR, POINTER(ContextInfo), c_size_t],
    "spg_context_destroy": [PTR],
    "spg_buffer_destroy": [PTR],
    "spg_vector_create": [PTR, I32, I64, PTR, OUT],
    "spg_vector_from_buffer": [PTR, I64, I64, OUT],
    "spg_vector_destroy": [PTR],
    "spg_dense_download": [PTR, PTR],
    "spg_matrix_from_csr": [PTR, I32, I32, I32, I64, I64, I64, PTR, PTR, PTR, OUT],
    "spg_matrix_borrow": [I32, I32, I64, I64, PTR, PTR, PTR, ctypes.c_uint32, OUT],
    "spg_matrix_get_buffers": [PTR, OUT, OUT, OUT],
    "spg_matrix_destroy": [PTR],
    "spg_spmv": [I32, Scalar, PTR, PTR, Scalar, PTR],
    "spg_solve_options_init": [POINTER(SolveOptions), c_size_t],
    "spg_solve": [PTR, PTR, PTR, POINTER(SolveOptions), POINTER(SolveReport), c_size_t],
    "spg_program_create": [PTR, I32, I32, OUT],
    "spg_program_add_source": [PTR, c_char_p, c_char_p],
    "spg_program_destroy": [PTR],
    "spg_launch": [PTR, c_char_p, I64, POINTER(Arg), I32, PTR],
    "spg_cuda_set_stream": [PTR, PTR],
    "spg_cuda_wrap": [PTR, I32, I64, PTR, Release, PTR, OUT],
    "spg_cuda_get_pointer": [PTR, OUT],
}


class Error(RuntimeError):
    """A failed call, with the library's message."""


def _check(status: int, *_: Any) -> int:
    if status != 0:
        raise Error(f"{lib.spg_status_name(status).decode()}: {lib.spg_last_error().decode()}")
    return status


def _load() -> ctypes.CDLL:
    library = ctypes.CDLL("libsparsegpu.so.0")
    for name, parameters in SIGNATURES.items():
        function = getattr(library, name)
        function.argtypes, function.errcheck = parameters, _check
    for name in "spg_in_matrix", "spg_in_vector", "spg_inout_vector":
        function = getattr(library, name)
        function.argtypes, function.restype = [PTR], Arg
    library.spg_status_name.restype = library.spg_last_error.restype = c_char_p
    return library


lib = _load()


class Handle:
    """Owns a handle of the library's, and stands for it in calls."""

    def __init__(self, pointer: c_void_p, destroy: Callable[[c_void_p], int]) -> None:
        self._as_parameter_ = pointer
        weakref.finalize(self, destroy, pointer)


def create(function: Callable[..., int], destroy: Callable[[c_void_p], int], *args: Any) -> Handle:
    """Calls a function whose last parameter receives a handle."""
    pointer = c_void_p()
    function(*args, byref(pointer))
    return Handle(pointer, destroy)


def type_of(dtype: DTypeLike) -> int:
    known = np.dtype(dtype)
    if known.name not in TYPES or not known.isnative:
        raise TypeError(f"{known} is not one of {', '.join(TYPES)}")
    return TYPES[known.name]


def open_context(device: str = "") -> Handle:
    return create(lib.spg_context_create, lib.spg_context_destroy, device.encode(), None)


def device_of(context: Handle) -> DeviceInfo:
    info = DeviceInfo()
    lib.spg_context_get_device(context, info, ctypes.sizeof(info))
    return info


def multiply(A: Handle, x: Handle, y: Handle) -> None:
    """Queues y = A·x."""
    lib.spg_spmv(OP_NONE, Scalar(real=1), A, x, Scalar(real=0), y)


def solve(A: Handle, b: Handle, x: Handle, tolerance: float) -> SolveReport:
    options, report = SolveOptions(), SolveReport()
    lib.spg_solve_options_init(options, ctypes.sizeof(options))
    options.tolerance = tolerance
    lib.spg_solve(A, b, x, options, report, ctypes.sizeof(report))
    return report


def create_program(context: Handle, values: DTypeLike, indices: DTypeLike, source: str) -> Handle:
    program = create(lib.spg_program_create, lib.spg_program_destroy, context, type_of(values),
                     type_of(indices))
    lib.spg_program_add_source(program, b"source.cl", source.encode())
    return program


def launch(program: Handle, function: str, count: int, *args: Arg) -> None:
    lib.spg_launch(program, function.encode(), count, (Arg * len(args))(*args), len(args), None)

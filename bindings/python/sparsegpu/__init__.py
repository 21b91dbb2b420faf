"""Sparse linear algebra on CUDA and OpenCL devices, with matrices that your own kernels can use.

`linalg` has the solvers and `raw` the whole C interface. `learn` needs scikit-learn, and `torch`
PyTorch, so import those two by name.
"""

from ._dense import asarray, empty, ndarray, zeros  # first, as it and _arithmetic import each other

from . import linalg, raw
from ._arithmetic import elementwise
from ._context import Context, Device, default_context, devices, set_default_context
from ._errors import CompileError, Error, NumericalError
from ._files import load_libsvm, mmread, mmwrite
from ._functions import Derivative, Functions
from ._program import REPORT, TEAM, Builder, Program, inout, local, pointer, struct
from ._sparse import csc_array, csr_array, sparray
from ._training import Model, TrainingReport, train

__version__: str = raw.spg_version().decode()
__all__ = [
    "Builder",
    "CompileError",
    "Context",
    "Derivative",
    "Device",
    "Error",
    "Functions",
    "Model",
    "NumericalError",
    "Program",
    "REPORT",
    "TEAM",
    "TrainingReport",
    "asarray",
    "csc_array",
    "csr_array",
    "default_context",
    "devices",
    "elementwise",
    "empty",
    "inout",
    "linalg",
    "load_libsvm",
    "local",
    "mmread",
    "mmwrite",
    "ndarray",
    "pointer",
    "raw",
    "set_default_context",
    "sparray",
    "struct",
    "train",
    "zeros",
]

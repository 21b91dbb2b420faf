"""Users' kernels, and their arguments."""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _dense, _sources, _sparse, raw
from ._context import Context, default_context
from ._functions import Functions
from ._handles import Handle, choose, create, describe, keeping, options, scalar, text
from ._handles import texts, type_code, varying
from ._library import as_int64, bare, failure

Packer = Callable[[Any], Any]


class Argument(raw.spg_arg):
    """What a kernel's parameter gets: the C struct, and what must live while that is used."""

    __slots__ = ("held",)
    held: object


def argument(make: Callable[..., raw.spg_arg], *parts: Any) -> Argument:
    made = Argument.from_buffer_copy(make(*parts))
    made.held = parts
    return made


TEAM = argument(raw.spg_arg_team)
REPORT = argument(raw.spg_arg_report)

_launch, _launch_groups = bare("spg_launch"), bare("spg_launch_groups")
_inout_vector, _inout_dense = bare("spg_inout_vector", Argument), bare("spg_inout_dense", Argument)
_inout_matrix = bare("spg_inout_matrix", Argument)
_in_vector, _in_dense = bare("spg_in_vector", raw.spg_arg), bare("spg_in_dense", raw.spg_arg)
_index = varying(raw.spg_arg_index(0), raw.spg_arg.integer.offset, "q")
_float64 = varying(raw.spg_arg_f64(0), raw.spg_arg.real.offset, "d")


def _on_device(array: Any, way: str) -> _dense.ndarray:
    if not _dense.is_on_device(array):
        raise TypeError(
            f"a kernel cannot reach a {type(array).__name__}: put it on the device first"
        )
    dense = _dense.asarray(array)
    if way == "inout":
        dense._check_writable()
    return dense


def inout(array: Any) -> Argument:
    """A matrix or an array that the kernel may write."""
    if isinstance(array, _sparse.sparray):
        make = _inout_matrix
    else:
        if type(array) is not _dense.ndarray or array._read_only:
            array = _on_device(array, "inout")
            if array.dtype.kind in "iu":
                return pointer(array, writable=True)
        make = _inout_vector if len(array.shape) == 1 else _inout_dense
    made: Argument = make(array._pointer)
    made.held = array
    return made


def pointer(
    array: Any, writable: bool = False, struct: tuple[str, DTypeLike] | None = None
) -> Argument:
    """`SPG_GLOBAL T *`, to an array's elements or to structs, given by their name and dtype."""
    way = "inout" if writable else "in"
    dense = _on_device(array, way)
    if dense._packed() is not dense:
        raise ValueError("a kernel can point only to a contiguous array")
    if struct is None:
        return argument(getattr(raw, f"spg_{way}_buffer"), dense._buffer())
    parts = text(struct[0]), np.dtype(struct[1]).itemsize, dense._buffer()
    return argument(getattr(raw, f"spg_{way}_structs"), *parts)


def struct(name: str, value: Any) -> Argument:
    """A struct that the source defines, by value, from a NumPy record or a ctypes structure."""
    data = (
        value.tobytes() if isinstance(value, (np.generic, np.ndarray)) else bytes(memoryview(value))
    )
    return argument(raw.spg_arg_struct, text(name), len(data), data)


def local(dtype: DTypeLike, count: int) -> Argument:
    """`SPG_LOCAL T *`: elements that the work-items of a group share."""
    return argument(raw.spg_arg_local, type_code(dtype), count)


def _within_int64(value: int) -> int:
    """ctypes would wrap a larger one around."""
    if not -(2**63) <= value < 2**63:
        raise OverflowError(f"{value} does not fit 64 bits")
    return value


def _in_array(array: _dense.ndarray) -> Any:
    return (_in_vector if array.ndim == 1 else _in_dense)(array._pointer)


def _pack_other(given: Any) -> Argument:
    if isinstance(given, (complex, np.complexfloating)):
        return argument(raw.spg_arg_value, scalar(given))
    if isinstance(given, Functions):
        return argument(raw.spg_in_functions, given)
    if isinstance(given, _sparse.sparray):
        return argument(raw.spg_in_matrix, given)
    if hasattr(given, "_argument"):
        return given._argument()  # type: ignore[no-any-return]
    dense = _on_device(given, "in")
    return pointer(dense) if dense.dtype.kind in "iu" else argument(_in_array, dense)


# What makes the spg_arg of each common type. The caller's own reference keeps such an object alive.
_PACKERS: dict[type, Packer] = {
    Argument: lambda given: given,
    _dense.ndarray: keeping(_in_array),
    _dense._IntegerArray: keeping(pointer),
    _sparse.csr_array: keeping(raw.spg_in_matrix),
    _sparse.csc_array: keeping(raw.spg_in_matrix),
    Functions: keeping(raw.spg_in_functions),
    bool: raw.spg_arg_i32,
    np.bool_: lambda given: raw.spg_arg_i32(bool(given)),
    int: lambda given: _index(_within_int64(given)),
    float: _float64,
    np.int32: raw.spg_arg_i32,
    np.int64: raw.spg_arg_i64,
    np.uint32: raw.spg_arg_u32,
    np.uint64: raw.spg_arg_u64,
    np.float32: raw.spg_arg_f32,
    np.float64: _float64,
}
_PACKERS_WITHOUT_FLOAT64: dict[type, Packer] = _PACKERS | {float: raw.spg_arg_real}


@functools.lru_cache(maxsize=64, typed=True)
def _launch_options(group_size: int, team_width: int) -> object:
    given = options(raw.spg_launch_options, group_size=group_size, team_width=team_width)
    return ctypes.byref(given)


class Program(Handle):
    """Kernels from source, in which `dtype` is spg_value and `index_dtype` spg_index.

    `constants` become macros. `functions` names the tables that the source calls, `includes` gives
    the text of its includes, and `dispatchers` the stages of each signature. In a `checked` program
    a bad index is an exception.
    """

    _destroy = raw.spg_program_destroy

    def __init__(
        self,
        source: str | Mapping[str, str],
        dtype: DTypeLike = float,
        index_dtype: DTypeLike = np.int32,
        *,
        constants: Mapping[str, int | float | str] | None = None,
        functions: Mapping[str, Functions] | None = None,
        includes: Mapping[str, str] | None = None,
        dispatchers: Mapping[str, Sequence[str]] | None = None,
        checked: bool = False,
        context: Context | None = None,
    ) -> None:
        self.context = context or default_context()
        types = type_code(dtype), type_code(index_dtype)
        self._own(create(raw.spg_program_create, self.context, *types))
        self._packers = _PACKERS if self.context.device.has_float64 else _PACKERS_WITHOUT_FLOAT64
        raw.spg_program_set_checked(self, checked)
        for name, table in (functions or {}).items():
            raw.spg_program_add_functions(self, text(name), table)
        for name, body in (includes or {}).items():
            raw.spg_program_add_include(self, text(name), text(body))
        for signature, stages in (dispatchers or {}).items():
            raw.spg_program_add_dispatcher(self, text(signature), texts(stages), len(stages))
        for name, body in ({"source": source} if isinstance(source, str) else source).items():
            raw.spg_program_add_source(self, text(name), text(body))
        self.define(**(constants or {}))

    def define(self, /, **constants: int | float | str) -> None:
        """Bakes in numbers, exactly, or text. Each set of constants is compiled once."""
        for name, value in constants.items():
            if isinstance(value, str):
                raw.spg_program_define_text(self, text(name), text(value))
            elif isinstance(value, (int, np.integer, np.bool_)):
                raw.spg_program_define_integer(self, text(name), _within_int64(int(value)))
            else:
                raw.spg_program_define_real(self, text(name), float(value))

    def launch(
        self,
        function: str,
        count: int,
        *arguments: Any,
        group_size: int = 0,
        team_width: int = 0,
        in_groups: bool = False,
    ) -> None:
        """Queues `function` on `count` work-items, or teams if it takes `TEAM`, or whole groups.

        The count is rounded up to whole groups, so the kernel checks its own bounds.
        """
        packer_of: Callable[[type, Packer], Packer] = self._packers.get
        held = [packer_of(type(each), _pack_other)(each) for each in arguments]
        shape = _launch_options(group_size, team_width) if group_size or team_width else None
        call = _launch_groups if in_groups else _launch
        name, size = text(function), as_int64(_within_int64(count))
        if status := call(self._pointer, name, size, b"".join(held), len(held), shape):
            raise failure(status)


class Builder(Handle):
    """Triplets that kernels add to with spg_append, through an spg_builder_inout."""

    _destroy = raw.spg_builder_destroy

    def __init__(
        self,
        shape: tuple[int, int],
        capacity: int,
        dtype: DTypeLike = float,
        index_dtype: DTypeLike = np.int32,
        *,
        context: Context | None = None,
    ) -> None:
        self.context = context or default_context()
        types = type_code(dtype), type_code(index_dtype)
        self._own(create(raw.spg_builder_create, self.context, *types, *shape, capacity))

    def _argument(self) -> Argument:
        return argument(raw.spg_inout_builder, self)

    @property
    def count(self) -> int:
        """Of the triplets appended, whether or not they fitted."""
        return int(describe(raw.spg_builder_get_info, raw.spg_builder_info, self).count)

    def reset(self, capacity: int = 0) -> None:
        """Empties it, and makes room for at least so many."""
        raw.spg_builder_reset(self, capacity)

    def finish(self, format: str = "csr") -> _sparse.sparray:
        """The matrix, with duplicates summed."""
        layout = choose("the format", format, _sources.FORMATS)
        return _sparse.adopt(create(raw.spg_builder_finish, self, layout), self.context)

    def finish_into(self, matrix: _sparse.sparray) -> None:
        """Overwrites the values of a matrix that has an entry for each triplet."""
        raw.spg_builder_finish_into(self, matrix)

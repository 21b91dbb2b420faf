"""Users' kernels, and their arguments."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _dense, _sources, _sparse, raw
from ._context import Context, default_context
from ._functions import Functions
from ._handles import Handle, choose, create, describe, options, scalar, text, texts, type_code


@dataclass(frozen=True)
class Argument:
    """What a kernel's parameter gets. `make` gives the C struct from `parts`, which this holds."""

    make: Callable[..., raw.spg_arg]
    parts: tuple[Any, ...] = ()


TEAM = Argument(raw.spg_arg_team)
REPORT = Argument(raw.spg_arg_report)

_NUMBERS: dict[type, Callable[..., Any]] = {
    bool: raw.spg_arg_i32,
    np.bool_: raw.spg_arg_i32,
    int: raw.spg_arg_index,
    np.int32: raw.spg_arg_i32,
    np.int64: raw.spg_arg_i64,
    np.uint32: raw.spg_arg_u32,
    np.uint64: raw.spg_arg_u64,
    np.float32: raw.spg_arg_f32,
    np.float64: raw.spg_arg_f64,
}


def _on_device(array: Any, way: str) -> _dense.ndarray:
    if not _dense.is_on_device(array):
        raise TypeError(
            f"a kernel cannot reach a {type(array).__name__}: put it on the device first"
        )
    dense = _dense.asarray(array)
    if way == "inout":
        dense._check_writable()
    return dense


def _view(array: Any, way: str) -> Argument:
    if isinstance(array, _sparse.sparray):
        return Argument(getattr(raw, f"spg_{way}_matrix"), (array,))
    dense = _on_device(array, way)
    if dense.dtype.kind in "iu":
        return pointer(dense, writable=way == "inout")
    return Argument(getattr(raw, f"spg_{way}_{'vector' if dense.ndim == 1 else 'dense'}"), (dense,))


def inout(array: Any) -> Argument:
    """A matrix or an array that the kernel may write."""
    return _view(array, "inout")


def pointer(
    array: Any, writable: bool = False, struct: tuple[str, DTypeLike] | None = None
) -> Argument:
    """`SPG_GLOBAL T *`, to an array's elements or to structs, given by their name and dtype."""
    way = "inout" if writable else "in"
    dense = _on_device(array, way)
    if dense._packed() is not dense:
        raise ValueError("a kernel can point only to a contiguous array")
    if struct is None:
        return Argument(getattr(raw, f"spg_{way}_buffer"), (dense._buffer(),))
    parts = text(struct[0]), np.dtype(struct[1]).itemsize, dense._buffer()
    return Argument(getattr(raw, f"spg_{way}_structs"), parts)


def struct(name: str, value: Any) -> Argument:
    """A struct that the source defines, by value, from a NumPy record or a ctypes structure."""
    data = (
        value.tobytes() if isinstance(value, (np.generic, np.ndarray)) else bytes(memoryview(value))
    )
    return Argument(raw.spg_arg_struct, (text(name), len(data), data))


def local(dtype: DTypeLike, count: int) -> Argument:
    """`SPG_LOCAL T *`: elements that the work-items of a group share."""
    return Argument(raw.spg_arg_local, (type_code(dtype), count))


def _as_int64(value: int) -> int:
    """ctypes would wrap a larger one around."""
    if not -(2**63) <= value < 2**63:
        raise OverflowError(f"{value} does not fit 64 bits")
    return value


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
                raw.spg_program_define_integer(self, text(name), _as_int64(int(value)))
            else:
                raw.spg_program_define_real(self, text(name), float(value))

    def _argument(self, given: Any) -> Argument:
        kind = type(given)
        if kind is Argument:
            return given  # type: ignore[no-any-return]
        if kind in _NUMBERS:
            return Argument(
                _NUMBERS[kind], (_as_int64(given) if kind is int else np.asarray(given).item(),)
            )
        if kind is float:
            return Argument(
                raw.spg_arg_f64 if self.context.device.has_float64 else raw.spg_arg_real, (given,)
            )
        if isinstance(given, (complex, np.complexfloating)):
            return Argument(raw.spg_arg_value, (scalar(given),))
        if isinstance(given, Functions):
            return Argument(raw.spg_in_functions, (given,))
        return given._argument() if hasattr(given, "_argument") else _view(given, "in")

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
        held = [self._argument(each) for each in arguments]
        array = (raw.spg_arg * len(held))(*[each.make(*each.parts) for each in held])
        shape = None
        if group_size or team_width:
            shape = ctypes.byref(
                options(raw.spg_launch_options, group_size=group_size, team_width=team_width)
            )
        call = raw.spg_launch_groups if in_groups else raw.spg_launch
        call(self, text(function), _as_int64(count), array, len(held), shape)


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
        return Argument(raw.spg_inout_builder, (self,))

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

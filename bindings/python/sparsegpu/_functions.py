"""Tables of functions, called by index on the device, and their derivatives."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _dense, _sparse, raw
from ._context import Context, default_context
from ._dense import as_values, ndarray
from ._handles import DTYPES, Handle, create, describe, is_number, options, text, texts, type_code
from ._library import bare, failure
from ._symbolic import spell_all

_evaluate = bare("spg_functions_eval")


def _listed(items: Any) -> list[Any]:
    """A symbolic matrix gives its elements, and a single expression itself."""
    return [items] if isinstance(items, str) or not np.iterable(items) else list(items)


class Functions(Handle):
    """Real functions of the vector x, from SymPy or SymEngine expressions or from text.

    `variables` lists the symbols of x; text may leave it out, and use x0, x1 and so on.
    `parameters` maps other symbols to values that can change later at no cost.
    """

    _destroy = raw.spg_functions_destroy

    def __init__(
        self,
        expressions: Any,
        variables: Iterable[Any] | None = None,
        parameters: Mapping[Any, float] | None = None,
        dtype: DTypeLike = float,
        *,
        context: Context | None = None,
    ) -> None:
        context, parameters, listed = (
            context or default_context(),
            parameters or {},
            _listed(expressions),
        )
        symbols = None if variables is None else _listed(variables)
        given = options(
            raw.spg_functions_options, variable_count=None if symbols is None else len(symbols)
        )
        if all(isinstance(each, str) or is_number(each) for each in listed):
            names = {each: str(each) for each in parameters}
            variable_names = texts(map(str, symbols or []))
            given.variable_names = ctypes.addressof(variable_names) if symbols else None
        else:
            names = {each: f"p{k}" for k, each in enumerate(parameters)}
            renaming = names | {each: f"x{k}" for k, each in enumerate(symbols or [])}
            if len(renaming) != len(names) + len(symbols or []):
                raise ValueError("a symbol is listed twice among the variables and parameters")
            listed = spell_all(listed, renaming)
        parameter_names = texts(names.values())
        given.parameter_names, given.parameter_count = ctypes.addressof(parameter_names), len(names)
        arguments = type_code(dtype), texts(map(str, listed)), len(listed), ctypes.byref(given)
        self._take(create(raw.spg_functions_from_strings, context, *arguments), context, names)
        self.update(parameters)

    def _take(self, handle: ctypes.c_void_p, context: Context, names: dict[Any, str]) -> None:
        self._own(handle)
        self.context, self._names = context, names
        info = describe(raw.spg_functions_get_info, raw.spg_functions_info, self)
        self.dtype = DTYPES[info.type]
        self.shape: tuple[int, int] = info.count, info.variable_count
        self._column = _dense.form_of(self.dtype, self.shape[:1])

    def _derive(self, handle: ctypes.c_void_p) -> Functions:
        table = object.__new__(Functions)
        table._take(handle, self.context, self._names)
        return table

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return (
            f"<{self.shape[0]} Functions of {self.shape[1]} variables on {self.context.device.id}>"
        )

    def update(self, parameters: Mapping[Any, float]) -> None:
        """Sets parameters, which a table shares with its derivatives."""
        for symbol, value in parameters.items():
            raw.spg_functions_set_parameter(self, text(self._names[symbol]), float(value))

    def __call__(self, x: Any, indices: Any = None) -> ndarray:
        """The values at x of all the functions, or of those listed."""
        point = as_values(x, self.dtype, self.context)
        if indices is None:
            y = _dense.allocate(self.context, self._column)
            if status := _evaluate(self._pointer, point._pointer, y._pointer):
                raise failure(status)
            return y
        listed = _dense.asarray(indices, context=self.context).ravel()
        y = _dense.empty(listed.size, self.dtype, context=self.context)
        if listed.size:
            raw.spg_functions_eval_list(self, listed._buffer(), point, y)
        return y

    def weighted(self, weights: Any) -> Functions:
        """Function i times weights[i]. An `ndarray` of this type is read anew at each use."""
        vector = as_values(weights, self.dtype, self.context)
        return self._derive(create(raw.spg_functions_weighted, self, vector))

    def gradient(self) -> Functions:
        """Of the functions' sum: a table with a function for each variable."""
        return self._derive(create(raw.spg_functions_gradient, self))

    def jacobian(self) -> Derivative:
        return Derivative(create(raw.spg_functions_jacobian, self), self.context)

    def hessian(self) -> Derivative:
        """Of the functions' sum."""
        return Derivative(create(raw.spg_functions_hessian, self), self.context)


class Derivative(Handle):
    """Calling it at x refills `matrix` on the device, and returns that same matrix."""

    _destroy = raw.spg_derivative_destroy

    def __init__(self, handle: ctypes.c_void_p, context: Context) -> None:
        self._own(handle)
        self.matrix = _sparse.adopt(create(raw.spg_derivative_get_matrix, self), context)

    def __call__(self, x: Any) -> _sparse.sparray:
        raw.spg_derivative_update(self, as_values(x, self.matrix.dtype, self.matrix.context))
        return self.matrix

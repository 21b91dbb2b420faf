"""SymPy's and SymEngine's expressions as the text that the library reads.

Their own `str` keeps 15 digits of a float, and prints names such as "x_{1}" or "E" as they are. So
symbols are renamed, and floats are written exactly.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any

Printer = Callable[[Any], str]


def _unknown(symbol: Any) -> ValueError:
    return ValueError(f"{symbol} is neither a variable nor a parameter")


def _sympy_printer(names: Mapping[Any, str]) -> Printer:
    import sympy

    known = {sympy.sympify(symbol): name for symbol, name in names.items()}
    renamed = (
        sympy.Symbol,
        sympy.Indexed,
        sympy.core.function.AppliedUndef,
        sympy.Derivative,
        sympy.matrices.expressions.matexpr.MatrixElement,
    )

    class Renaming(sympy.printing.StrPrinter):  # type: ignore[misc]
        def _print(self, expression: Any, **settings: Any) -> str:
            if isinstance(expression, renamed):
                if expression not in known:
                    raise _unknown(expression)
                return known[expression]
            if isinstance(expression, sympy.Float):
                return str(sympy.Float(expression, 17))
            return str(super()._print(expression, **settings))

    printer: Printer = Renaming({"order": "none"}).doprint
    return printer


def _symengine_printer(names: Mapping[Any, str]) -> Printer:
    import symengine

    known = {symengine.sympify(symbol): symengine.Symbol(name) for symbol, name in names.items()}

    def spell(expression: Any) -> str:
        changes = {}
        for atom in expression.atoms(
            symengine.Symbol, symengine.FunctionSymbol, symengine.RealDouble
        ):
            if atom in known:
                changes[atom] = known[atom]
            elif isinstance(atom, symengine.RealDouble) and math.isfinite(atom):
                changes[atom] = symengine.Symbol(f"({float(atom)!r})")
        result = expression.xreplace(changes)
        for symbol in result.free_symbols - set(changes.values()):
            raise _unknown(symbol)
        return str(result)

    return spell


def spell_all(expressions: list[Any], names: Mapping[Any, str]) -> list[str]:
    printers: dict[bool, Printer] = {}
    texts = []
    for expression in expressions:
        if isinstance(expression, str):
            raise TypeError("the functions must be all text, or all symbolic")
        is_symengine = type(expression).__module__.startswith("symengine")
        if is_symengine not in printers:
            printers[is_symengine] = (_symengine_printer if is_symengine else _sympy_printer)(names)
        texts.append(printers[is_symengine](expression))
    return texts

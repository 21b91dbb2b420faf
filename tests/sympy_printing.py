"""What SymPy's str and ccode print for a function and its first two derivatives has SymPy's value,
or is refused. The library's own derivatives agree with SymPy's."""
from __future__ import annotations

import ctypes
import random
import re
import sys
from typing import Any, Iterator

import numpy as np
import spg
import sympy as sp

ELEMENTARY = """sin cos tan cot sec csc sinc asin acos atan acot asec acsc sinh cosh tanh coth sech
    csch asinh acosh atanh acoth asech acsch exp log sqrt cbrt Abs sign floor ceiling Heaviside erf
    erfc gamma loggamma digamma trigamma""".split()

# Text may be refused only for holding one of these.
UNKNOWN = re.compile(r"Not supported in C|Derivative|DiracDelta|Subs|Implies|Equivalent")
KINKED = (sp.Abs, sp.sign, sp.floor, sp.ceiling, sp.Heaviside, sp.Max, sp.Min, sp.Mod, sp.Piecewise)

x0, x1 = sp.symbols("x0 x1", real=True)
SEEDED = random.Random(1)


def random_condition(depth: int) -> Any:
    if depth == 0:
        relation = SEEDED.choice([sp.Lt, sp.Le, sp.Gt, sp.Ge, sp.Eq, sp.Ne])
        return relation(SEEDED.choice([x0, x1, x0 * x1]), SEEDED.choice([0, 1, -1]))
    logic, count = SEEDED.choice([(sp.And, 2), (sp.Or, 2), (sp.Xor, 2), (sp.Xor, 3), (sp.Not, 1),
                                  (sp.Nand, 2), (sp.Implies, 2), (sp.Equivalent, 2), (sp.ITE, 3)])
    return logic(*(random_condition(SEEDED.randrange(depth)) for _ in range(count)))


def expressions() -> Iterator[Any]:
    for name in ELEMENTARY:
        yield getattr(sp, name)(x0)
        yield getattr(sp, name)(SEEDED.choice([x0 * x1, x0 / 3 - x1, 1 / x0])) + x1**2
    yield from (sp.atan2(x0, x1), sp.Max(x0, x1, 1), sp.Min(x0, x1**2), x0**x1, 2**-x0,
                sp.log(x0, x1), sp.log(1 + sp.exp(x0 * x1)), sp.log(sp.cosh(x0)), x0 / (x0 + x1**2),
                x0 / sp.sqrt(2 * x0**2 + 3), sp.polygamma(2, x0), sp.Mod(x0, x1), -2 * sp.Mod(x0, 3))
    for _ in range(40):
        yield sp.Piecewise((x0**2, random_condition(2)), (x0 * x1, True))


def printed(expression: Any) -> list[str]:
    try:
        return [str(expression), sp.ccode(expression)]
    except (NotImplementedError, ValueError):  # from SymPy 1.13 on, for what C lacks
        return [str(expression)]


class Table:
    """A function of x0 and x1. tan(x2) beside it makes all tables share one kernel."""

    def __init__(self, context: spg.Handle, handle: spg.Handle, length: int) -> None:
        self.context, self.handle, self.length = context, handle, length

    @staticmethod
    def parse(context: spg.Handle, text: str) -> Table | None:
        texts = (ctypes.c_char_p * 2)(text.encode(), b"tan(x2)")
        handle = ctypes.c_void_p()
        if spg.lib.spg_functions_from_strings(context, spg.type_of(np.float64), texts,
                                              ctypes.c_int64(2), None, ctypes.byref(handle)):
            return None
        return Table(context, spg.Handle(handle, spg.lib.spg_functions_destroy), 2)

    def gradient(self) -> Table:
        handle = ctypes.c_void_p()
        assert spg.lib.spg_functions_gradient(self.handle, ctypes.byref(handle)) == 0
        return Table(self.context, spg.Handle(handle, spg.lib.spg_functions_destroy), 3)

    def first_at(self, point: tuple[Any, Any]) -> float:
        host = np.array([*point, 0], dtype=np.float64)
        x, y = (spg.create(spg.lib.spg_vector_create, spg.lib.spg_vector_destroy, self.context,
                           spg.type_of(np.float64), length, host.ctypes.data)
                for length in (3, self.length))
        assert spg.lib.spg_functions_eval(self.handle, x, y) == 0, spg.lib.spg_last_error()
        spg.lib.spg_dense_download(y, host.ctypes.data)
        return float(host[0])


def real_values(expression: Any, points: list[tuple[Any, Any]]) -> dict[tuple[Any, Any], float]:
    """Leaves out the points where SymPy's value is not a finite real number."""
    values = {}
    for point in [] if expression.has(sp.Derivative) else points:
        value = expression.xreplace(dict(zip((x0, x1), point))).evalf(25)
        if value.is_Number:
            values[point] = float(value)
    return {point: value for point, value in values.items() if np.isfinite(value)}


def compare(what: str, table: Table, wanted: dict[tuple[Any, Any], float]) -> int:
    for point, value in wanted.items():
        actual = table.first_at(point)
        if not abs(actual - value) <= 1e-12 * (1 + abs(value)):
            sys.exit(f"{what} at {point} is {actual}, and SymPy has {value}")
    return len(wanted)


def compare_text(context: spg.Handle, text: str, wanted: dict[tuple[Any, Any], float]) -> int:
    table = Table.parse(context, text)
    if not table and not UNKNOWN.search(text):
        sys.exit(f"{text} is refused: {spg.lib.spg_last_error().decode()}")
    # ccode prints these for Mod and for some 1/x, though they differ where a number is negative.
    if "fmod" in text or "exp(-log(" in text:
        wanted = {point: value for point, value in wanted.items() if min(point) > 0}
    return compare(text, table, wanted) if table else 0


def compare_function(context: spg.Handle, f: Any) -> int:
    points = [(sp.Rational(a, 16), sp.Rational(b, 16))
              for a, b in ((5, 23), (37, 9), (-7, -41), (-27, 13))]
    if f.has(*KINKED):
        points += [(sp.Integer(0), sp.Integer(1)), (sp.Integer(1), sp.Integer(-1))]
    points = list(real_values(f, points))
    own, compared = Table.parse(context, str(f)), 0
    # The gradient of a gradient is that of its sum.
    for order, derivative in enumerate((f, f.diff(x0), (f.diff(x0) + f.diff(x1)).diff(x0))):
        wanted = real_values(derivative, points)
        compared += sum(compare_text(context, text, wanted) for text in printed(derivative))
        if own and order > 0:
            own = own.gradient()
            smooth = {point: value for point, value in wanted.items() if not point[0].is_Integer}
            compared += compare(f"derivative {order} of {f}", own, smooth)
    return compared


def compare_integer_mod(context: spg.Handle) -> int:
    """Only for integers does ccode print %."""
    i, j = sp.symbols("x0 x1", integer=True)
    points = [(sp.Integer(a), sp.Integer(b)) for a in (7, -7) for b in (3, -3)]
    return sum(compare_text(context, sp.ccode(f), real_values(f.subs({i: x0, j: x1}), points))
               for f in (sp.Mod(i, j), sp.Mod(i + 1, 2 * j), 1 + sp.Mod(i, j), sp.Mod(i, j)**2))


def main() -> None:
    context = spg.open_context()
    if not spg.device_of(context).has_f64:
        print("the device has no f64")
        sys.exit(77)
    compared = compare_integer_mod(context)
    compared += sum(compare_function(context, f) for f in expressions())
    print(f"{compared} values agree")
    assert compared > 2000


if __name__ == "__main__":
    main()

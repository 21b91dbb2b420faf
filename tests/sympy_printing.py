"""What SymPy's str and ccode print for a function and its first two derivatives has SymPy's value,
or is refused. The library's own derivatives agree with SymPy's."""
from __future__ import annotations

import random
import re
import sys
from typing import Any, Iterator

import numpy as np
import sparsegpu as sg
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


def parse(text: str) -> sg.Functions:
    """A function of x0 and x1. tan(x2) beside it makes all tables share one kernel."""
    return sg.Functions([text, "tan(x2)"])


def real_values(expression: Any, points: list[tuple[Any, Any]]) -> dict[tuple[Any, Any], float]:
    """Leaves out the points where SymPy's value is not a finite real number."""
    values = {}
    for point in [] if expression.has(sp.Derivative) else points:
        value = expression.xreplace(dict(zip((x0, x1), point))).evalf(25)
        if value.is_Number:
            values[point] = float(value)
    return {point: value for point, value in values.items() if np.isfinite(value)}


def compare(what: str, table: sg.Functions, wanted: dict[tuple[Any, Any], float]) -> int:
    for point, value in wanted.items():
        actual = table([*map(float, point), 0])[0]
        if not abs(actual - value) <= 1e-12 * (1 + abs(value)):
            sys.exit(f"{what} at {point} is {actual}, and SymPy has {value}")
    return len(wanted)


def compare_text(text: str, wanted: dict[tuple[Any, Any], float]) -> int:
    try:
        table = parse(text)
    except ValueError as error:
        if not UNKNOWN.search(text):
            sys.exit(f"{text} is refused: {error}")
        return 0
    # ccode prints these for Mod and for some 1/x, though they differ where a number is negative.
    if "fmod" in text or "exp(-log(" in text:
        wanted = {point: value for point, value in wanted.items() if min(point) > 0}
    return compare(text, table, wanted)


def compare_function(f: Any) -> int:
    points = [(sp.Rational(a, 16), sp.Rational(b, 16))
              for a, b in ((5, 23), (37, 9), (-7, -41), (-27, 13))]
    if f.has(*KINKED):
        points += [(sp.Integer(0), sp.Integer(1)), (sp.Integer(1), sp.Integer(-1))]
    points = list(real_values(f, points))
    own, compared = None if UNKNOWN.search(str(f)) else parse(str(f)), 0
    # The gradient of a gradient is that of its sum.
    for order, derivative in enumerate((f, f.diff(x0), (f.diff(x0) + f.diff(x1)).diff(x0))):
        wanted = real_values(derivative, points)
        compared += sum(compare_text(text, wanted) for text in printed(derivative))
        if own and order > 0:
            own = own.gradient()
            smooth = {point: value for point, value in wanted.items() if not point[0].is_Integer}
            compared += compare(f"derivative {order} of {f}", own, smooth)
    return compared


def compare_integer_mod() -> int:
    """Only for integers does ccode print %."""
    i, j = sp.symbols("x0 x1", integer=True)
    points = [(sp.Integer(a), sp.Integer(b)) for a in (7, -7) for b in (3, -3)]
    return sum(compare_text(sp.ccode(f), real_values(f.subs({i: x0, j: x1}), points))
               for f in (sp.Mod(i, j), sp.Mod(i + 1, 2 * j), 1 + sp.Mod(i, j), sp.Mod(i, j)**2))


def main() -> None:
    if not sg.default_context().device.has_float64:
        print("the device has no f64")
        sys.exit(77)
    compared = compare_integer_mod()
    compared += sum(compare_function(f) for f in expressions())
    print(f"{compared} values agree")
    assert compared > 2000


if __name__ == "__main__":
    main()

"""Numbers without their working, for the parts of a long calculation that are not shown."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from mlcalc.working import Expr, Num, Real, result, sqrt
from mlcalc.working.numbers import Value, to_decimal, to_float

Bare: TypeAlias = Any  # a Decimal or a float
Vector: TypeAlias = Sequence[Bare]
LARGEST = 10**40  # past this, a step is worked in full, which notices when numbers blow up


@dataclass(frozen=True)
class Arithmetic:
    """`digits` is how many of a step's digits are clear of rounding noise.

    `doubt` is the relative error that many steps may leave in the weights. A sum that is `noise`
    times its terms or less is 0, and `nudge` is the least relative change that rounding keeps.
    """

    convert: Callable[[Value], Bare]
    digits: int
    doubt: float
    noise: Fraction
    nudge: Fraction

    def of(self, value: Expr) -> Bare:
        return self.convert(value.value)

    def each(self, values: Sequence[Expr]) -> list[Bare]:
        return list(map(self.of, values))

    def landed(self, before: Vector, after: Vector) -> Vector:
        """`after`, with 0 for a weight that only rounding keeps off it: |w| has a corner there."""
        far = round(0.001 / self.doubt)
        return [0 * y if far * abs(y) < abs(x) else y for x, y in zip(before, after, strict=True)]


DECIMALS = Arithmetic(to_decimal, 45, 1e-42, Fraction(1, 10**50), Fraction(1, 10**54))
FLOATS = Arithmetic(to_float, 13, 1e-12, Fraction(1, 10**12), Fraction(1, 10**14))


def carried(value: Bare) -> Num:
    """Back in the number system, as an approximation."""
    return Num(Real(value)) if isinstance(value, Decimal) else result(float(value))


def quickest(value: Value) -> Any:
    """The value as an int where it can be one, because those multiply fastest."""
    return value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value


def root(value: Bare | Expr) -> Any:
    if isinstance(value, float):
        return math.sqrt(value)
    return value.sqrt() if isinstance(value, Decimal) else sqrt(value)

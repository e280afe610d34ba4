"""A perceptron's rows and weights as whole numbers, so that an epoch is both exact and quick."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from operator import mul
from typing import Any, TypeAlias

import numpy as np

from mlcalc.topics.bare import quickest
from mlcalc.topics.networks.threshold_unit import Perceptron, rough, screened
from mlcalc.working import Num, Value
from mlcalc.working.numbers import apply

Whole: TypeAlias = Sequence[Any]  # ints, except where a value is no short decimal
NEAR, BLOCK = 64, 256  # how many rows are visited in turn, and how many NumPy screens at first
ROUNDED_DIGITS = 24  # an approximation this short was rounded on paper


class Scanner:
    """Scaled weights u and rows t, where u·t has the sign of w·x times that of the row's class."""

    def __init__(self, unit: Perceptron, start: list[Num]) -> None:
        self.unit, self.floats = unit, unit.floats(unit.data)
        columns = [column.scaled for column in unit.data.features]
        self.is_whole = all(columns)
        grains: list[Value] = [Fraction(1, c[1] if c and self.is_whole else 1) for c in columns]
        self.lead = [] if unit.constant is None else [int(bool(unit.constant))]
        if unit.constant is not None:
            grains.insert(0, unit.constant.value or Fraction(1))
        if self.is_whole:
            leading = [np.full(len(unit.data), x) for x in self.lead]
            self.table = (np.array(leading + [c[0] for c in columns if c]) * unit.signs).T
        rate = unit.rate.value * abs(unit.error(0))
        steps = [rate * grain * grain for grain in grains]
        parts = [*steps, *(w.value * grain for w, grain in zip(start, grains, strict=True))]
        common = math.lcm(*(part.denominator for part in parts if isinstance(part, Fraction)))
        self.steps = [quickest(step * common) for step in steps]
        self.scales = [grain * common for grain in grains]

    def scaled(self, w: list[Num]) -> Whole:
        values = (_as_typed(x.value) for x in w)
        return tuple(map(quickest, map(mul, values, self.scales)))

    def weights(self, u: Whole) -> list[Num]:
        return [Num(apply("add", x / scale)) for x, scale in zip(u, self.scales, strict=True)]

    def moved(self, u: Whole, t: Whole) -> Whole:
        return tuple([x + step * tj for x, step, tj in zip(u, self.steps, t, strict=False)])

    def rows(self, start: int) -> list[Whole]:
        """Some rows from `start` on."""
        if self.is_whole:
            near: list[Whole] = self.table[start : start + NEAR].tolist()
            return near
        x, sign = self.unit.data.point(start), int(self.unit.signs[start])
        return [[sign * xj for xj in (*self.lead, *(quickest(cell.value) for cell in x))]]

    def suspect(self, u: Whole, start: int) -> int:
        """The first row from `start` on that may be wrong, or the number of rows."""
        count, size = len(self.floats), BLOCK
        if self.is_whole and count - start <= NEAR:
            return start
        w = rough(x / scale for x, scale in zip(u, self.scales, strict=True))
        while start < count:
            rows = slice(start, start + size)
            sums, noise = screened(self.floats[rows], w)
            doubtful = sums * self.unit.signs[rows] <= noise
            if doubtful[first := int(doubtful.argmax())]:
                return start + first
            start, size = start + size, 2 * size
        return count

    def mistakes(
        self, history: list[Whole], settled: Sequence[int], is_wrong: Callable[[int], bool]
    ) -> Iterator[tuple[int, Whole]]:
        """Each row that the latest weights in `history` get wrong, with its t.

        `is_wrong` decides for the rows in `settled`.
        """
        count, row, zero = len(self.floats), 0, Num(Fraction(0))
        at_zero = {sign: self.unit.errs(zero, sign) for sign in (1, -1)}
        own, u = set(settled), history[-1]
        while row < count:
            row = min([self.suspect(u, row), *(at for at in settled if at >= row)])
            for t in self.rows(row) if row < count else ():
                if row in own:
                    wrong = is_wrong(row)
                else:
                    margin = sum(map(mul, u, t))
                    wrong = margin < 0 if margin else at_zero[self.unit.signs[row]]
                if wrong:
                    yield row, t
                    u = history[-1]
                row += 1


def _as_typed(value: Value) -> Value:
    if isinstance(value, Fraction) or value.form:
        return value
    is_rounded = len(value.decimal.as_tuple().digits) < ROUNDED_DIGITS
    return Fraction(value.decimal) if is_rounded else value

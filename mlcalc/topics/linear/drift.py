"""Noticing when a run magnifies rounding error until its digits mean nothing."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from mlcalc.topics.bare import Arithmetic, Bare, Vector
from mlcalc.topics.linear.optimizers import Descent, Memory
from mlcalc.working import Undefined

APART = 1e-6
NUDGED_EVERY = 16  # steps, or both runs could come to rest at a point that has turned unstable


class DigitsLost(Undefined):
    """Rounding error is about to reach the digits that are shown."""


@dataclass
class Shadow:
    """A second run from slightly different weights. While the two agree, the digits are right.

    `rule` is its own, in bare numbers. Unless the cost `is_smooth`, a sudden gap is put down to
    a corner.
    """

    step: Callable[[Vector, int, Descent], Vector]
    rule: Descent
    arithmetic: Arithmetic
    is_smooth: bool
    weights: Vector = field(default=(), init=False)
    gap: float = field(default=0, init=False)
    reached: int = field(default=0, init=False)
    lost: bool = field(default=False, init=False)

    @cached_property
    def nudges(self) -> list[Bare]:
        nudge, count = Fraction(1, 10**self.arithmetic.digits), len(self.rule.variables)
        return [self.arithmetic.convert(1 + nudge * j) for j in range(1, count + 1)]

    def follow(self, w: Vector, memory: Memory, number: int) -> None:
        """Compare with the real run, which is about to take step `number`, and take it too."""
        if number > self.reached:
            self._take(w, memory, number)
        if self.lost and number == self.reached:
            raise DigitsLost

    def start_again(self) -> None:
        """Forget the gap, because a value was rounded on paper or is a student's."""
        self.weights = ()

    def _take(self, w: Vector, memory: Memory, number: int) -> None:
        digits, in_step = self.arithmetic.digits, self.weights and number == self.reached + 1
        gap, nudge, self.reached = _gap(w, self.weights) if in_step else 0, 10**-digits, number
        gradual = gap > 0 and (self.is_smooth or gap < self.gap * 10 ** (digits // 3))
        self.lost = gradual and gap > APART
        if not gradual or gap < nudge / 10:
            self.rule.memory, gap = memory, nudge
            self.weights = list(map(operator.mul, w, self.nudges))
        elif number % NUDGED_EVERY == 0:
            self.weights = list(map(operator.mul, self.weights, self.nudges))
        try:
            self.weights, self.gap = self.step(self.weights, number, self.rule), gap
        except ArithmeticError:
            self.weights = ()


def _gap(a: Vector, b: Vector) -> float:
    """The largest difference, as a share of the largest weight."""
    size = max(map(abs, (*a, *b)))
    return float(max(map(abs, map(operator.sub, a, b))) / size) if size else 0

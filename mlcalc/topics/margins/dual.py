"""The dual of a support vector machine, and the conditions that its optimum meets.

Classification and regression share one form. Each multiplier vₖ has a row, a side sₖ = ±1 and a
reward pₖ, and adds sₖ·vₖ·K(xₖ, x) to f. The dual maximises Σ pₖ·vₖ − ½‖w‖² over 0 ≤ vₖ ≤ C. At
the optimum the gap sₖ·f(xₖ) − pₖ is ≥ 0 where vₖ = 0, ≤ 0 where vₖ = C, and 0 in between.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from mlcalc.inputs.column import Floats
from mlcalc.topics.margins.float_dual import FloatDual
from mlcalc.working.numbers import Value, apply, to_float

ZERO = Fraction(0)


def added(terms: Sequence[Value]) -> Value:
    return apply("add", ZERO, *terms)


@dataclass
class Dual:
    """`k` is the kernel of two rows exactly, and `gram` holds it in floats."""

    k: Callable[[int, int], Value]
    gram: Floats
    rows: list[int]
    sides: list[int]
    rewards: list[Value]
    c: Value | None
    intercept: bool

    @cached_property
    def floats(self) -> FloatDual:
        sides, rewards = np.array(self.sides, float), np.array(self.rewards, float)
        top = np.inf if self.c is None else float(self.c)
        return FloatDual(self.gram, self.rows, sides, rewards, top, self.intercept)

    def q(self, a: int, b: int) -> Value:
        return self.k(self.rows[a], self.rows[b]) * (self.sides[a] * self.sides[b])

    def free(self, v: Sequence[Value]) -> list[int]:
        return [k for k, value in enumerate(v) if value and value != self.c]

    def gaps(self, v: Sequence[Value]) -> list[Value]:
        """Each gap, before b is added to f."""
        used = [(j, value) for j, value in enumerate(v) if value]
        return [
            added([*(self.q(k, j) * value for j, value in used), -reward])
            for k, reward in enumerate(self.rewards)
        ]

    def bounds_on_b(
        self, v: Sequence[Value], gaps: Sequence[Value]
    ) -> tuple[dict[int, Value], dict[int, Value]]:
        """The least and the greatest b that each multiplier's condition allows."""
        lower, upper = dict[int, Value](), dict[int, Value]()
        for k, side in enumerate(self.sides):
            if v[k] != self.c:
                (lower if side > 0 else upper)[k] = gaps[k] * -side
            if v[k]:
                (upper if side > 0 else lower)[k] = gaps[k] * -side
        return lower, upper

    def is_feasible(self, v: Sequence[Value]) -> bool:
        boxed = not any(x < 0 or (self.c is not None and x > self.c) for x in v)
        balance = added([x * side for x, side in zip(v, self.sides, strict=True)])
        return boxed and not (self.intercept and balance)

    def is_optimal(self, v: Sequence[Value]) -> bool:
        if not self.is_feasible(v) or self.floats.plainly_misses(np.array(list(map(to_float, v)))):
            return False
        lower, upper = (list(bounds.values()) for bounds in self.bounds_on_b(v, self.gaps(v)))
        fixed: list[Value] = [] if self.intercept else [ZERO]
        lower, upper = lower + fixed, upper + fixed
        return not (lower and upper and max(lower) > min(upper))

    def system(self, free: Sequence[int]) -> list[list[Value]]:
        """The left of the equations for the free multipliers and b."""
        matrix = [[self.q(k, j) for j in free] for k in free]
        if not self.intercept:
            return matrix
        border: list[Value] = [Fraction(self.sides[k]) for k in free]
        return [*([*row, s] for row, s in zip(matrix, border, strict=True)), [*border, ZERO]]

    def equations(self, free: Sequence[int], full: Sequence[int]) -> list[Value]:
        """Their right, when the multipliers in `full` are at C and the rest at 0."""
        c = self.c or ZERO
        right = [added([self.rewards[k], *(self.q(k, j) * -c for j in full)]) for k in free]
        return right + [c * -sum(self.sides[j] for j in full)] * self.intercept

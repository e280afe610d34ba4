"""The dual of a support vector machine, and the conditions that its optimum meets.

Classification and regression share one form. Each multiplier vₖ has a row, a side sₖ = ±1 and a
reward pₖ, and adds sₖ·vₖ·K(xₖ, x) to f. The dual maximises Σ pₖ·vₖ − ½‖w‖² over 0 ≤ vₖ ≤ C. At
the optimum the gap sₖ·f(xₖ) − pₖ is ≥ 0 where vₖ = 0, ≤ 0 where vₖ = C, and 0 in between.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from mlcalc.inputs.column import Floats
from mlcalc.inputs.dataset import Dataset
from mlcalc.topics.margins.float_dual import TOLERANCE, FloatDual
from mlcalc.topics.margins.terms import Terms
from mlcalc.topics.origins import all_centred
from mlcalc.topics.precise import LONG_NOISE, Decimals, decimals, long_decimals, points_of
from mlcalc.working.numbers import NOISE, Value, apply, to_float

ZERO = Fraction(0)


def added(terms: Sequence[Value]) -> Value:
    return apply("add", ZERO, *terms)


@dataclass
class Dual:
    """`k` is the kernel of two rows exactly, and `gram` holds it in floats.

    A short polynomial kernel has its `terms` too.
    """

    k: Callable[[int, int], Value]
    gram: Floats
    rows: list[int]
    sides: list[int]
    rewards: list[Value]
    c: Value | None
    intercept: bool
    terms: Terms | None
    data: Dataset
    _columns: dict[int, Decimals] = field(default_factory=dict)

    @cached_property
    def factors(self) -> tuple[Decimals, Decimals] | None:
        """The L and R of K = LRᵀ."""
        if not self.terms:
            return None
        with long_decimals():
            return self.terms.left(points_of(self.data)), self.terms.right(points_of(self.data))

    @cached_property
    def floats(self) -> FloatDual:
        gram, rewards = self.gram, self.rewards
        if self.intercept:  # b absorbs a shift of every point, and of every target
            shift = rewards[0] * self.sides[0] * (len(self.rows) > len(gram))
            rewards = [p - shift * side for p, side in zip(rewards, self.sides, strict=True)]
        if self.factors:
            gram = self._float_factors[0] @ self._float_factors[1].T
        sides, top = np.array(self.sides, float), np.inf if self.c is None else float(self.c)
        return FloatDual(gram, self.rows, sides, np.array(rewards, float), top, self.intercept)

    @cached_property
    def _float_factors(self) -> list[Floats]:
        with long_decimals():
            return [np.asarray(f - f[0] * self.intercept, float) for f in self.factors or ()]

    @cached_property
    def is_graded(self) -> bool:
        """Whether the kernel's terms have sizes so unlike that floats may lose the smallest."""
        if not self.factors:
            return False
        terms = self._float_factors[1]
        sizes = np.linalg.svd(terms[:, terms.any(axis=0)], compute_uv=False)
        return bool(sizes.size and sizes[0] > 1000 * sizes[-1])

    @cached_property
    def signs(self) -> Decimals:
        return np.array(list(map(Decimal, self.sides)), object)

    @cached_property
    def largest(self) -> float:
        """The size of the kernel's largest value."""
        return float(np.abs(self.gram).max()) or 1.0

    def column(self, row: int) -> Decimals:
        """The kernel of a row with every row."""
        if row not in self._columns:
            self._columns[row] = (
                self.factors[0] @ self.factors[1][row]
                if self.factors
                else decimals(self.k(i, row) for i in range(len(self.gram)))
            )
        return self._columns[row]

    def has_negative_pivot(self) -> bool:
        """Whether Cholesky's elimination finds a negative eigenvalue that floats would lose."""
        if not (self.terms and self.factors) or self.terms.are_squares:
            return False
        with long_decimals():
            parts = self.factors[0] * self.factors[1]
            pivots, noise = parts.sum(axis=1), np.abs(parts).max() * LONG_NOISE
            roots: list[Decimals] = []
            while pivots.min() >= -noise and pivots[row := int(pivots.argmax())] > noise:
                rest = self.column(row) - sum(root * root[row] for root in roots)
                roots.append(rest / pivots[row].sqrt())
                pivots -= roots[-1] * roots[-1]
            return bool(pivots.min() < -noise)

    def is_plainly_unbounded(self) -> bool:
        """Whether floats show that no hard margin fits, on standardised rows if need be.

        With every monomial up to its degree, a kernel draws the same boundaries in any units.
        """
        if not self.is_graded:
            return self.floats.is_unbounded()
        if not (self.terms and self.terms.are_complete(len(self.data.features))):
            return False
        offsets = all_centred(self.data.features)[1].T
        offsets /= abs(offsets).max(axis=0) + 1e-300  # so that their squares stay in range
        z = (offsets - offsets.mean(axis=0)) / (offsets.std(axis=0) + 1e-300)
        phi = np.column_stack([z[:, monomial].prod(axis=1) for monomial in self.terms.in_z])
        return bool(np.linalg.cond(phi) < 1000) and (
            replace(self.floats, gram=phi @ phi.T).is_unbounded()
        )

    def sums(self, v: Decimals) -> Decimals:
        """f at each row, before b is added."""
        coefficients = (v * self.signs).reshape(-1, len(self.gram)).sum(axis=0)
        used = np.flatnonzero(coefficients).tolist()
        if self.factors:
            return np.asarray(self.factors[0] @ (coefficients[used] @ self.factors[1][used]))
        return np.asarray(sum((self.column(j) * coefficients[j] for j in used), 0 * coefficients))

    def gaps(self, v: Decimals) -> Decimals:
        """Each gap, before b is added to f."""
        return np.asarray(self.sums(v)[self.rows] * self.signs - decimals(self.rewards))

    def noise(self, v: Decimals) -> Decimal:
        """How far the gaps may be off, when the multipliers have the number system's digits."""
        return NOISE * (Decimal(self.largest) * Decimal(max(v)) + Decimal(self.floats.unit))

    def suits_floats(self, v: Floats) -> bool:
        """Whether floats keep enough digits of f, with multipliers of this size."""
        return bool(1e-15 * self.largest * np.linalg.norm(v) < TOLERANCE * min(self.floats.unit, 1))

    def q(self, a: int, b: int) -> Value:
        return self.k(self.rows[a], self.rows[b]) * (self.sides[a] * self.sides[b])

    def free(self, v: Sequence[Value]) -> list[int]:
        return [k for k, value in enumerate(v) if value and value != self.c]

    def bounds_on_b(
        self, v: Sequence[Value], gaps: Sequence[Any]
    ) -> tuple[dict[int, Any], dict[int, Any]]:
        """The least and the greatest b that each multiplier's condition allows."""
        lower, upper = dict[int, Any](), dict[int, Any]()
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
        if not self.is_feasible(v):
            return False
        if not self.factors and self.floats.plainly_misses(np.array(list(map(to_float, v)))):
            return False
        with long_decimals():
            precise = decimals(v)
            gaps, noise = self.gaps(precise), self.noise(precise)
            lower, upper = (list(b.values()) for b in self.bounds_on_b(v, gaps.tolist()))
            fixed: list[Any] = [] if self.intercept else [0]
            lower, upper = lower + fixed, upper + fixed
            return not (lower and upper and max(lower) - min(upper) > noise)

    def confirms(self, v: Sequence[Value]) -> bool:
        """Whether multipliers that were solved for are optimal, with digits enough to show it."""
        floats = np.array(list(map(to_float, v)))
        if not self.factors and self.suits_floats(floats):
            return self.floats.is_optimal(floats)
        return self.noise(decimals(v)) < TOLERANCE * self.floats.unit and self.is_optimal(v)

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

"""A kernel model, f(x) = Σ cᵢ·K(xᵢ, x) + b: its value written out, in bulk, and as a formula."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, partial

import numpy as np

from mlcalc.errors import InputError
from mlcalc.inputs.column import Floats, Mask
from mlcalc.inputs.dataset import Dataset
from mlcalc.topics.margins import polynomials
from mlcalc.topics.margins.kernels import Kernel, Point, Standard, letters, measured
from mlcalc.topics.margins.terms import FEW_TERMS, MOST_TERMS, Terms, terms_of
from mlcalc.topics.precise import Decimals, carried, decimal, decimals, long_decimals, points_of
from mlcalc.working import Expr, Maths, Num, Operand, Work, num, result, total, worked
from mlcalc.working.numbers import NOISE, Value

BLOCK = 100_000  # kernel values at a time
MOST_REWORKED = 30_000  # kernel values, one by one
ROUNDING = Decimal("1e-57")  # of a sum of coefficients that have 60 digits


@dataclass
class Expansion:
    """`factors` holds cᵢ, as it is written, for each row of `data` that has a term."""

    kernel: Kernel
    data: Dataset
    factors: dict[int, Expr]
    b: Expr = field(default_factory=lambda: num(0))

    @cached_property
    def rows(self) -> list[int]:
        return list(self.factors)

    @cached_property
    def coefficients(self) -> Floats:
        return np.array([float(factor) for factor in self.factors.values()])

    def written(self, k: Callable[[int], Operand], x: Point, work: Work) -> Expr:
        """f(x), where `k(at)` is the kernel of x with the row of the term at that place."""

        def term(at: int) -> Expr:
            return self.factors[self.rows[at]] * k(at)

        def in_bulk() -> Operand:
            if self._collected:
                return self._precisely(decimals([x]))[0]
            point = [float(c - o) for c, o in zip(x, self._origin, strict=True)]
            values, noise = self._in_floats(np.array([point]))
            return (
                self._in_full(x) if self._doubtful(values, noise)[0] else num(values[0])
            ) - self.b

        terms = work.sum(len(self.rows), term, in_bulk)
        return terms + self.b if self.b else terms

    def at(self, x: Point, work: Work) -> Expr:
        return self.written(lambda at: result(self._k(self.kernel.of, x, at)), x, work)

    def worked_at(self, x: Point, work: Work) -> Expr:
        """f(x), after a table of the kernel values that it needs."""
        names = [self.data.names[row] for row in self.rows]
        slips = {slip: partial(self._k, k, x) for slip, k in self.kernel.slips().items()}
        k = work.each("similarity", names, partial(self._k, self.kernel.of, x), slips=slips)
        if names:
            work.table(
                ["row", Maths("K(xᵢ, x)")], range(len(names)), lambda at: [names[at], worked(k[at])]
            )
        return self.written(k.__getitem__, x, work)

    def _k(self, k: Callable[[Point, Point], Expr], x: Point, at: int) -> Expr:
        return k(self.data.point(self.rows[at]), x)

    def floats(self, xs: Floats) -> Floats:
        """f at the points of a picture."""
        values, noise = self._in_floats(xs - list(map(float, self._origin)))
        if self._doubtful(values, noise).any() and self._collected:
            points = np.array([list(map(Decimal, x)) for x in xs.tolist()], object)
            return np.array([float(g + self.b.value) for g in self._precisely(points)])
        return values

    def in_bulk(self, test: Dataset) -> tuple[Floats, Floats]:
        """f at each row, and how far rounding could have moved it."""
        values, noise = self._in_floats(measured(test, self._origin))
        if rows := np.flatnonzero(self._doubtful(values, noise)).tolist():
            values[rows] = self._reworked(test.take(rows))
            noise[rows] = 1e-15 * np.abs(values[rows]) + 1e-36 * noise[rows]
        return values, noise

    def sums(self) -> list[Operand]:
        """f − b at each row of `data`."""
        if self._terms(FEW_TERMS):
            return list(self._precisely(points_of(self.data)))
        return list(replace(self, b=num(0)).in_bulk(self.data)[0].tolist())

    def _doubtful(self, values: Floats, noise: Floats) -> Mask:
        """Where rounding could show. It is about 1e-5 of its bound, `noise`.

        That is in the ninth decimal if the values are quick to rework, and otherwise the sixth.
        """
        sizes = np.abs(values)
        allowed = 1e-4 * min(sizes.max(), 1) + 1e-9 * sizes
        if (noise > allowed).any() and not self._collected:
            allowed *= 1000
        return np.asarray(noise > allowed)

    def _reworked(self, test: Dataset) -> Sequence[float] | Floats:
        if self._collected:
            terms, weights = self._collected
            with long_decimals():
                found = terms.right(points_of(test)) @ weights + decimal(self.b.value)
            return np.asarray(found, float)
        if len(test) * len(self.rows) > MOST_REWORKED:
            message = "the kernel's values cancel too far to add up so many in decimals"
            raise InputError(f"{message}; scale the features", "data")
        return [float(self._in_full(test.point(row))) for row in range(len(test))]

    def _in_full(self, x: Point) -> Expr:
        terms = (c * self._k(self.kernel.of, x, at) for at, c in enumerate(self.factors.values()))
        return total([*terms, self.b])

    def _terms(self, most: int = MOST_TERMS) -> Terms | None:
        return terms_of(self.kernel, len(self.data.features), most) if self.rows else None

    @cached_property
    def _collected(self) -> tuple[Terms, Decimals] | None:
        """A polynomial kernel's terms, and the weight in f of each one's monomial."""
        if not (terms := self._terms()):
            return None
        factors = decimals(self.factors.values())
        with long_decimals():
            parts = factors[:, None] * terms.left(points_of(self.data)[self.rows])
            weights = parts.sum(axis=0)
            return terms, weights * (np.abs(weights) > np.abs(parts).max(axis=0) * ROUNDING)

    def _precisely(self, points: Decimals) -> list[Value]:
        """f − b, for a polynomial kernel."""
        assert self._collected
        terms, weights = self._collected
        with long_decimals():
            parts = terms.right(points) * weights
            return list(map(carried, parts.sum(axis=1), np.abs(parts).max(axis=1) * NOISE))

    @cached_property
    def _origin(self) -> Point:
        return self.kernel.origin(self.data)

    @cached_property
    def _points(self) -> Floats:
        return measured(self.data, self._origin)[self.rows]

    def _in_floats(self, xs: Floats) -> tuple[Floats, Floats]:
        points, b = self._points, float(self.b)
        values, sizes = np.full(len(xs), b), np.full(len(xs), abs(b))
        step = 1 + BLOCK // max(len(points), 1)
        for start in range(0, len(xs) if self.rows else 0, step):
            k = self.kernel.floats(xs[start : start + step], points)
            values[start : start + step] += k @ self.coefficients
            sizes[start : start + step] += np.abs(k, out=k) @ np.abs(self.coefficients)
        return values, 1e-11 * sizes

    def multiplied_out(self) -> Expr | None:
        """f as a polynomial in x1…, if it is a short one."""
        dimension = len(self.data.features)
        degree = self.kernel.degree if isinstance(self.kernel, Standard) else 1
        if len(self.rows) > 30 or dimension * degree > 8:
            return None
        x = letters("x", dimension)
        terms = [
            Num(c.value) * self._k(self.kernel.of, x, at)
            for at, c in enumerate(self.factors.values())
        ]
        return as_polynomial(total([*terms, self.b]))


def as_polynomial(expr: Expr) -> Expr | None:
    """`expr` with its terms collected, highest degree first; None if it is no polynomial."""
    try:
        found = polynomials.expanded(expr)
    except polynomials.Unexpandable:
        return None
    order = sorted(found, key=lambda monomial: (-len(monomial), monomial))
    return total(polynomials.term(found[monomial], monomial) for monomial in order)

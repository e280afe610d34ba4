"""A kernel model, f(x) = Σ cᵢ·K(xᵢ, x) + b: its value written out, in bulk, and as a formula."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np

from mlcalc.inputs.column import Floats
from mlcalc.inputs.dataset import Dataset
from mlcalc.topics.margins import polynomials
from mlcalc.topics.margins.kernels import Kernel, Point, Standard, letters
from mlcalc.working import Expr, Maths, Num, Operand, Work, num, result, total, worked

BLOCK = 100_000  # kernel values at a time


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
        terms = work.sum(
            len(self.rows),
            lambda at: self.factors[self.rows[at]] * k(at),
            lambda: float(self.floats(np.array([[float(c) for c in x]]))[0]) - float(self.b),
        )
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
        return self.in_bulk(xs)[0]

    def in_bulk(self, xs: Floats) -> tuple[Floats, Floats]:
        """f at each of `xs`, and how far rounding could have moved it."""
        points, b = self.data.floats[self.rows], float(self.b)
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

"""Kernel sums in long decimals, for where floats lose the digits that matter.

A polynomial kernel on years has values near 1e20, and they cancel to a prediction near 1. It is
also a short sum of products of monomials, so a whole table costs only a few passes.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from decimal import Context, Decimal, InvalidOperation, localcontext
from fractions import Fraction
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mlcalc.inputs.column import Column
from mlcalc.inputs.dataset import Dataset
from mlcalc.topics.margins import polynomials
from mlcalc.topics.margins.feature_maps import in_letters
from mlcalc.topics.margins.kernels import Kernel, Standard
from mlcalc.working.numbers import CARRIED, Real, Value

Decimals: TypeAlias = NDArray[Any]
LONG = Context(160)
LONG_NOISE = Decimal("1e-125")  # a result this small beside its terms is only rounding
FEW_TERMS, MOST_TERMS = 30, 300  # so few cost next to nothing


def long_decimals() -> AbstractContextManager[Context]:
    """Arithmetic on `Decimals` belongs inside this."""
    return localcontext(LONG)


def decimal(value: Value) -> Decimal:
    if isinstance(value, Real):
        return value.decimal
    return LONG.divide(value.numerator, value.denominator)


def decimals(values: Iterable[Value]) -> Decimals:
    return np.array(list(map(decimal, values)), object)


def cells(column: Column) -> Decimals:
    _ = column.floats  # refuses bad cells
    try:
        return np.array(list(map(LONG.create_decimal, column.cells)), object)
    except InvalidOperation:
        return decimals(map(column.exact, range(len(column))))


def points_of(data: Dataset) -> Decimals:
    return np.column_stack([cells(column) for column in data.features])


def carried(value: Decimal, noise: Decimal = Decimal(0)) -> Value:
    """Back in the number system, where no more than `noise` is 0."""
    return Real(CARRIED.plus(value)) if value.copy_abs() > noise else Fraction(0)


def eliminated(matrix: Decimals, right: Decimals) -> tuple[Decimals, int]:
    """An x with Ax = b, and A's rank. An unknown that the others determine is left at 0."""
    rows, noise = np.column_stack([matrix, right]), np.abs(matrix).max(initial=0) * LONG_NOISE
    pivots: list[int] = []
    for column in range(len(right)):
        rest = rows[len(pivots) :, column:]
        best = int(np.abs(rest[:, 0]).argmax())
        if abs(rest[best, 0]) > noise:
            rest[[0, best]] = rest[[best, 0]]
            rest[1:] -= np.outer(rest[1:, 0] / rest[0, 0], rest[0])
            pivots.append(column)
    x = np.full(len(right), Decimal(0))
    for row, column in reversed(list(enumerate(pivots))):
        x[column] = (rows[row, -1] - rows[row, column:-1] @ x[column:]) / rows[row, column]
    return x, len(pivots)


@dataclass
class Terms:
    """K(x, z) = Σ c·p(x)·q(z). Each monomial p or q is a list of the columns that it multiplies."""

    factors: Decimals
    in_x: list[list[int]]
    in_z: list[list[int]]

    def __len__(self) -> int:
        return len(self.factors)

    def left(self, points: Decimals) -> Decimals:
        """Each c·p(x), with a row for each point. So K = left·rightᵀ."""
        return np.asarray(_monomials(points, self.in_x) * self.factors)

    def right(self, points: Decimals) -> Decimals:
        return _monomials(points, self.in_z)


def _monomials(points: Decimals, monomials: list[list[int]]) -> Decimals:
    ones = np.full(len(points), Decimal(1))
    return np.column_stack([points[:, m].prod(axis=1) if m else ones for m in monomials])


def terms_of(kernel: Kernel, dimension: int, most: int = MOST_TERMS) -> Terms | None:
    """The kernel multiplied out, if it is a rational polynomial of at `most` so many terms."""
    if isinstance(kernel, Standard):
        count = comb(dimension + kernel.degree - (not kernel.c), kernel.degree)
        if count > most or kernel.name in ("rbf", "sigmoid"):
            return None
    try:
        found = polynomials.expanded(in_letters(kernel, dimension))
    except polynomials.Unexpandable:
        return None
    if not 0 < len(found) <= most or any(isinstance(c, Real) for c in found.values()):
        return None
    in_x, in_z = ([[j - 1 for at, j in m if at == point] for m in found] for point in "xz")
    return Terms(decimals(found.values()), in_x, in_z)

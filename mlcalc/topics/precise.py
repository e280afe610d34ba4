"""Arrays of 160-digit decimals, for bulk work in which floats would lose the digits that matter."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import AbstractContextManager
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mlcalc.inputs.dataset import Dataset
from mlcalc.working import num
from mlcalc.working.blocks import nested
from mlcalc.working.numbers import CARRIED, LONG, Real, Value, to_decimal

Decimals: TypeAlias = NDArray[Any]
LONG_NOISE = Decimal("1e-125")  # a result this small beside its terms is only rounding
MOST_PRODUCTS = 3e7  # so many multiplications take about five seconds


def long_decimals() -> AbstractContextManager[Context]:
    """Arithmetic on `Decimals` belongs inside this."""
    return localcontext(LONG)


def decimal(value: Value) -> Decimal:
    return to_decimal(value, LONG)


def decimals(values: Iterable[Any]) -> Decimals:
    """A vector or matrix of numbers, with or without their working."""
    return np.array(nested(lambda x: decimal(num(x).value), list(values)), object)


def points_of(data: Dataset) -> Decimals:
    return np.column_stack([column.decimals for column in data.features])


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

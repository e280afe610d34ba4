"""A perceptron's settings, and what it makes of one row or of many at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mlcalc.errors import InputError
from mlcalc.inputs.column import LARGEST, Floats
from mlcalc.inputs.dataset import Dataset
from mlcalc.working import Expr, Num, Value
from mlcalc.working.numbers import to_float


@dataclass
class Perceptron:
    """`low` is the output for the negative class, and `constant` the input of w₀."""

    data: Dataset
    classes: tuple[str, str]
    low: int
    constant: Num | None
    rate: Num
    rule: str
    at_zero: str

    @cached_property
    def signs(self) -> NDArray[np.int64]:
        target = self.data.y
        return np.where([level == self.classes[0] for level in target.levels], 1, -1)[target.codes]

    def x(self, rows: Dataset, row: int) -> list[Num]:
        return rows.point(row) if self.constant is None else [self.constant, *rows.point(row)]

    def floats(self, rows: Dataset) -> Floats:
        if self.constant is None:
            return rows.floats
        return np.column_stack([np.full(len(rows), rough([self.constant.value])[0]), rows.floats])

    def y(self, row: int) -> int:
        return 1 if self.signs[row] > 0 else self.low

    def errs(self, z: Expr, sign: int) -> bool:
        """Whether this sum is a mistake, on a row of the positive (1) or negative (−1) class."""
        if not z and self.at_zero == "mistake":
            return True
        return self.label(z) != self.classes[sign < 0]

    def output(self, z: Expr, row: int) -> int:
        return 1 + self.low - self.y(row) if self.errs(z, int(self.signs[row])) else self.y(row)

    def label(self, z: Expr) -> str:
        return self.classes[z < 0 if z else self.at_zero == "negative"]

    def error(self, row: int) -> int:
        """What multiplies γ·x after a mistake on this row."""
        return int(self.signs[row]) * (1 - self.low if self.rule == "difference" else 1)


def rough(values: Iterable[Value]) -> Floats:
    floats = list(map(to_float, values))
    if not max(map(abs, floats)) < LARGEST:
        raise InputError("a weight or input passes the limit of 1e100")
    return np.array(floats)


def screened(x: Floats, w: Floats) -> tuple[Floats, Floats]:
    """Each row's sum, and how far off it could be."""
    return x @ w, 1e-12 * (np.abs(x) @ np.abs(w))

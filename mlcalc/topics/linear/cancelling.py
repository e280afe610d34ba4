"""Sums whose terms cancel, as they do on columns far from 0, such as years and timestamps."""

import math
import operator
from collections.abc import Callable, Sequence
from decimal import Decimal, localcontext
from typing import TypeAlias

import numpy as np

from mlcalc.inputs.column import Column, Floats
from mlcalc.topics.linear.costs import Weights
from mlcalc.working import Expr, Num, Value
from mlcalc.working.numbers import CARRIED, NOISE, to_decimal

Term: TypeAlias = tuple[Column, ...]  # columns multiplied together; none for the intercept
CANCELS = 1e5  # a sum this much smaller than its terms keeps too few of a float's digits
_UNROUNDED: dict[str, Callable[..., Value]] = {
    "add": lambda first, *rest: sum(rest, first),
    "mul": lambda first, *rest: math.prod(rest, start=first),
    "neg": operator.neg,
    "div": operator.truediv,
}


def unrounded(working: Expr) -> Num:
    """The result of `working`, with its fractions kept exact however long they grow."""

    def value(node: Expr) -> Value:
        return _UNROUNDED[node.op](*map(value, node.args)) if node.op in _UNROUNDED else node.value

    return Num(value(working), working)


def weighted_sums(
    terms: Sequence[Term], matrix: Floats, w: Weights, less: Column | None = None, first: int = 0
) -> Floats:
    """Each row's w·x − `less`: in floats, and again in 60 digits where those cancel.

    `matrix` holds the terms as floats, from row `first` on.
    """
    weights = np.array([float(weight) for weight in w])
    sums: Floats = matrix @ weights
    sizes = np.abs(matrix) @ np.abs(weights)
    parts = [(to_decimal(weight.value), term) for weight, term in zip(w, terms, strict=True)]
    if less is not None:
        sums -= less.floats[first : first + len(sums)]
        parts.append((Decimal(-1), (less,)))
    rows = np.flatnonzero(sizes / CANCELS > np.abs(sums))
    if len(rows):
        used = {column for weight, term in parts if weight for column in term}
        cells = {column: column.decimals_at((first + rows).tolist()) for column in used}
        with localcontext(CARRIED):
            again = sum(math.prod((cells[c] for c in term), start=x) for x, term in parts if x)
        sums[rows] = again
        sums[np.abs(sums) < float(NOISE) * sizes] = 0
    return sums

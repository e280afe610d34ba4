"""The limit on weights, where w₀ is among them, and a column of ones that stands for it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mlcalc.errors import InputError, counted, listed
from mlcalc.working import Num, Work

if TYPE_CHECKING:
    from mlcalc.inputs.column import Column

UNWANTED_BIAS = "the weights include a w0, but intercept is false"
MAX_WEIGHTS = 1_000


def refuse_many_weights(count: int, key: str) -> None:
    if count > MAX_WEIGHTS:
        raise InputError(f"the model passes the limit of {MAX_WEIGHTS:,} weights", key)


def split_bias(
    typed: list[Num] | None, bias: Num | None, names: Sequence[str], may_lead: bool, key: str | None
) -> tuple[Num | None, list[Num] | None]:
    """w₀ if it is given, and the weights of `names`. If `may_lead`, w₀ may be typed first."""
    may_lead = may_lead and bias is None
    if typed is None or len(typed) == len(names):
        return bias, typed
    if may_lead and len(typed) == len(names) + 1:
        return typed[0], typed[1:]
    expected = f"{counted(len(names), 'weight')} ({listed(names)})"
    also = f", or {len(names) + 1} with w0 first" * may_lead
    raise InputError(f"expected {expected}{also}, not {len(typed)}", key)


def column_of_ones(features: Sequence[Column]) -> Column | None:
    return next((column for column in features if (column.floats == 1).all()), None)


def take_as_intercept(ones: Column, is_ambiguous: bool, key: str | None, work: Work) -> None:
    """Say that the weight of `ones` is w₀, unless its place among the weights is in doubt."""
    if is_ambiguous:
        message = f"{ones.name} is all ones, so its weight could be the first or in its place"
        raise InputError(f"{message}. List it first in --features", key)
    work.note(f"{ones.name} is 1 in every row, so its weight is the intercept, w0.")

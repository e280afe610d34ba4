"""Each row's value as a float, as the solver goes on with it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from mlcalc.working import Expr, Num, PerRow, Work, result
from mlcalc.working.records import RoundedSteps
from mlcalc.working.work import EXACT_TERMS, MAX_ROWS

if TYPE_CHECKING:
    from mlcalc.inputs.column import Floats

T = TypeVar("T")


def bulk_places(values: PerRow[Any]) -> int | None:
    """The decimals of --round-steps, if these rows are too many to round one by one."""
    seam = values.seam
    return seam.places if isinstance(seam, RoundedSteps) and len(values) > EXACT_TERMS else None


def in_bulk(values: PerRow[T]) -> PerRow[T]:
    """`values`, whose `floats` no longer need every row to be worked under --round-steps."""
    if (places := bulk_places(values)) is not None:
        values.floats = _on_paper(values.screen, places)
    return values


def screened(values: PerRow[Any], screen: Floats) -> Floats:
    """`screen` with the seam's changes. `values` does not keep it, as a long run has many."""
    return in_bulk(replace(values, screen=screen)).floats


def over_rows(work: Work, values: PerRow[Num]) -> Expr:
    """The sum of values that each take a pass over the table, so that only a few are exact."""

    def bulk() -> float:
        return float(in_bulk(values).floats.sum())

    return work.sum(len(values), lambda row: result(values[row]), bulk, most=MAX_ROWS)


def _on_paper(floats: Floats, places: int) -> Floats:
    """As `on_paper`. What is a half but for the floats' own error goes away from zero."""
    import numpy as np

    size = abs(floats)
    kept = np.full(size.shape, float(places))
    small = size < 10.0**-places
    kept[small] = max(places, 1) - 1 - np.floor(np.log10(np.maximum(size[small], 1e-270)))
    scaled = size * (scale := 10**kept)
    nudge = np.minimum(1e-9 + 1e-13 * scaled, 1e-3)
    rounded: Floats = np.copysign(np.floor(scaled + 0.5 + nudge) / scale, floats)
    return rounded

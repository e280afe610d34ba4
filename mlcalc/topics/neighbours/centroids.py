"""Rows measured against centroids: distances, the nearest centroid, means and squared error."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mlcalc.errors import InputError
from mlcalc.inputs.column import Floats, Rows
from mlcalc.inputs.dataset import Dataset
from mlcalc.topics.moments import added
from mlcalc.topics.neighbours.metric import Metric, Point
from mlcalc.topics.neighbours.twins import steps_of
from mlcalc.topics.writing import subscripted
from mlcalc.working import Equation, Expr, Num, Operand, PerRow, Work, stated, total

Assignment: TypeAlias = NDArray[np.integer]  # each row's cluster, counted from 1
Centroids: TypeAlias = Sequence[Point]
SQUARED = Metric("squared")


def centroid_name(j: int) -> str:
    """c₁ for the centroid at position 0."""
    return subscripted("c", j + 1)


def written(point: Point) -> Expr | Point:
    """A point as it is written: a lone coordinate has no brackets."""
    return point[0] if len(point) == 1 else point


def located(j: int, centroid: Point) -> Equation:
    return stated(centroid_name(j), written(centroid))


def as_floats(centroids: Centroids) -> Floats:
    if any(abs(x) > 10**100 for centroid in centroids for x in centroid):
        raise InputError("a coordinate passes the limit of 1e100", "centroids")
    return np.array([[float(x) for x in centroid] for centroid in centroids])


def members(assignment: Assignment, k: int) -> list[Rows]:
    """The rows of each cluster, empty ones too."""
    return [np.flatnonzero(assignment == number) for number in range(1, k + 1)]


def screened(values: PerRow[Num] | PerRow[list[Num]], screen: Floats) -> Floats:
    """`screen` with the seam's changes. `values` does not keep it, as a long run has many."""
    return replace(values, screen=screen).floats


@dataclass
class Space:
    """The rows to be clustered, and how distance is measured between them."""

    data: Dataset
    metric: Metric

    def __len__(self) -> int:
        return len(self.data)

    @cached_property
    def floats(self) -> Floats:
        return np.asfortranarray(self.data.floats)  # screening goes feature by feature

    @cached_property
    def _extremes(self) -> Floats:
        return np.array([self.floats.min(axis=0), self.floats.max(axis=0)])

    def slack(self, centroids: Centroids) -> float:
        return self.metric.slack(self._extremes, as_floats(centroids))

    def screen(self, centroids: Centroids) -> Floats:
        return self.metric.screen(self.floats, as_floats(centroids))

    def squared(self, distance: Expr) -> Expr:
        """d², where a metric that is squared already is not squared again."""
        return distance if self.metric.name == "squared" else distance**2

    def distances(self, centroids: Centroids, work: Work) -> PerRow[list[Num]]:
        """Name each row's distance to every centroid."""

        def measured(between: Callable[[Point, Point], Expr], row: int) -> list[Expr]:
            point = self.data.point(row)
            return [between(point, centroid) for centroid in centroids]

        slips = {slip: partial(measured, wrong) for slip, wrong in self.metric.slips.items()}
        exact = partial(measured, self.metric.between)
        return work.each("distance", self.data.names, exact, slips=slips)

    def nearest(
        self, distance: PerRow[list[Num]], centroids: Centroids, work: Work
    ) -> tuple[Assignment, dict[int, list[int]]]:
        """Each row's nearest centroid, and for each row with a tie, the clusters that tie."""
        screen, slack = screened(distance, self.screen(centroids)).T, self.slack(centroids)
        close = screen <= screen.min(axis=0) + slack
        small = np.min_scalar_type(len(centroids))
        numbers = np.arange(1, len(centroids) + 1, dtype=small)[:, None]
        assignment: Assignment = (close * numbers).max(axis=0)
        doubtful = np.flatnonzero(close.sum(axis=0, dtype=small) > 1).tolist()
        certain = bool(doubtful) and self._least_gap(centroids, screen) > 4 * slack
        decided, ties = dict[tuple[str, ...], list[int]](), dict[int, list[int]]()
        for row, near in zip(doubtful, close[:, doubtful].T.tolist(), strict=True):
            if row in distance.entries:
                tied = _least(distance[row])
            elif certain:
                tied = [number for number, is_near in enumerate(near, 1) if is_near]
            else:
                cells = tuple(column.cells[row] for column in self.data.features)
                tied = decided[cells] = decided.get(cells) or _least(distance.working(row))
            assignment[row] = work.tie(("assignment", row + 1), tied)
            if len(tied) > 1:
                ties[row] = tied
        return assignment, ties

    def _least_gap(self, centroids: Centroids, screen: Floats) -> float:
        """The least amount by which two unequal distances can differ, or 0 if it is not known.

        Whole regions can tie under some metrics, and this spares working each of their rows.
        """
        steps = steps_of(self.data)
        values = [x.value for centroid in centroids for x in centroid]
        denominators = [value.denominator for value in values if isinstance(value, Fraction)]
        if not steps or len(denominators) < len(values):
            return 0
        largest = abs(np.vstack([self._extremes, as_floats(centroids)])).max(axis=0)
        return float(self.metric.least_gap(math.lcm(*steps, *denominators), largest, screen.max()))

    def sums(self, rows: Rows, work: Work) -> list[Expr]:
        """Each feature added up over `rows`."""
        return [added(work, column, rows) for column in self.data.features]

    def squared_error(self, rows: Rows, centroid: Point) -> Operand:
        """Σ ‖x − c‖² over many rows, as Σx² − 2c·Σx + n·c² where those sums are exact."""
        columns = self.data.features
        if not all(column.scaled for column in columns):
            return float(SQUARED.screen(self.floats[rows], as_floats([centroid])).sum())
        return total(
            len(rows) * c**2 - 2 * c * column.total(rows) + column.total(rows, 2)
            for column, c in zip(columns, centroid, strict=True)
        ).value


def _least(distances: Sequence[Expr]) -> list[int]:
    least = min(distances)
    return [number for number, distance in enumerate(distances, 1) if distance == least]

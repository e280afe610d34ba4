"""The distance between every two rows, from points and a metric or from a matrix."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import combinations
from typing import TYPE_CHECKING, Any

from mlcalc.topics.neighbours.metric import BY_MATCHING, Metric, Point, WithMetric
from mlcalc.topics.neighbours.proximity import Proximities, check_paired
from mlcalc.working import Expr, Inline, LeftOut, Maths, Table, Work, num, result, worked

if TYPE_CHECKING:
    from mlcalc.inputs.column import Column, Floats
    from mlcalc.inputs.dataset import Dataset

MAX_NAMED = 30  # past so many rows, a distance is worked only where it is needed
BAND = 64  # rows that are screened at once, where the whole matrix is not needed
DRIFT = 1e-12  # of its own size, the most by which float arithmetic moves a distance


@dataclass
class Pairwise:
    """`screen` gives a block of the matrix, right to within its `margin`.

    `named` holds the distances that were written out.
    """

    names: Sequence[str]
    true: Callable[[int, int], Expr]
    screen: Callable[[slice, slice], Floats]
    slack: float
    named: dict[tuple[int, int], Expr] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.names)

    def margin(self, distance: Any) -> Any:
        """Entries this close to `distance` may really be equal to it."""
        return self.slack + DRIFT * abs(distance)

    def floats(self, start: int = 0, stop: int | None = None) -> Floats:
        """These rows of the matrix, with the named distances as they were carried."""
        floats = self.screen(slice(start, stop), slice(None))
        for pair, distance in self.named.items():
            for i, j in (pair, pair[::-1]):
                if 0 <= i - start < len(floats):
                    floats[i - start, j] = float(distance)
        return floats

    def rows(self) -> Iterator[Floats]:
        """Each row in turn, without holding them all."""
        for start in range(0, len(self), BAND):
            yield from self.floats(start, start + BAND)

    def between(self, i: int, j: int) -> Expr:
        """The value to go on with, without its working."""
        pair = (min(i, j), max(i, j))
        return result(self.named[pair] if pair in self.named else self.true(i, j))

    def show(self, work: Work, cell: Callable[[int, int], Inline]) -> None:
        """The matrix as a table, unless it is too large."""
        rows = range(len(self))
        if len(self) > work.max_rows:
            work.show(LeftOut("The matrix is"))
        else:
            work.table(
                ["", *self.names], rows, lambda i: [self.names[i], *(cell(i, j) for j in rows)]
            )


def name_distances(
    work: Work, names: Sequence[str], points: Sequence[Point], metric: Metric
) -> dict[tuple[int, int], Expr]:
    """Name and show the distance of each pair, the earlier row first."""
    entries: dict[tuple[int, int], Expr] = {}
    for i, j in combinations(range(len(names)), 2):
        slips = {slip: partial(make, points[i], points[j]) for slip, make in metric.slips.items()}
        distance = metric.between(points[i], points[j])
        entries[i, j] = work.let(("distance", names[i], names[j]), distance, slips=slips)
    shown = list(entries.items())[: None if len(entries) <= 4 * work.max_rows else work.max_rows]
    lines: list[list[Inline]] = [[names[i], names[j], worked(d)] for (i, j), d in shown]
    work.show(Table(["a", "b", Maths("d(a, b)")], lines, len(entries) - len(shown)))
    return entries


def of_matrix(matrix: Proximities) -> Pairwise:
    cells = matrix.cells.floats
    return Pairwise(matrix.names, matrix.exact, lambda i, j: cells[matrix.at[i, j]], 0.0)


def comparable(problem: WithMetric, data: Dataset, work: Work) -> tuple[Dataset, Metric]:
    """The table in numbers that the problem's metric can measure, and that metric."""
    check_paired(len(data), "data" if problem.gives("data") else "values")
    metric = problem.measure(work, len(data.features))
    if metric.name in BY_MATCHING:
        data = replace(data, features=list(map(_coded, data.features)))
    return data, metric


def measured(data: Dataset, metric: Metric) -> Pairwise:
    """Every pair's distance, without its working."""
    from mlcalc.topics.twins import steps_of

    rows, point, unit = data.floats, cache(data.point), 1
    metric.screen(rows[:1], rows)  # refuses points that this metric cannot measure
    slack, steps = metric.slack(rows, rows), max(steps_of(data) or [0])
    if metric.power and 0 < steps * max(abs(rows).max(), 1) < 1e15:
        # Whole numbers subtract exactly, however far they are from 0 or from each other.
        rows, slack = (rows * steps).round(), 0.0
        unit = steps**2 if metric.name == "squared" else steps

    def true(i: int, j: int) -> Expr:
        return num(0) if i == j else metric.between(point(i), point(j))

    def screen(i: slice, j: slice) -> Floats:
        block = metric.screen(rows[i], rows[j])
        block /= float(unit)
        return block

    rows = rows.T.copy().T  # screening goes feature by feature
    return Pairwise(data.names, true, screen, slack)


def of_points(problem: WithMetric, data: Dataset, work: Work) -> Pairwise:
    """Measure every pair, as a step of the working."""
    data, metric = comparable(problem, data, work)
    work.step("Distances between the points")
    work.show(Maths(f"d(a, b) = {metric.formula}"))
    pairs = measured(data, metric)
    if len(data) > MAX_NAMED:
        work.say(f"Past {MAX_NAMED} rows, the distances are not written out one by one.")
        return pairs
    work.steps[-1].tag = "distance"
    pairs.named = name_distances(work, data.names, [*map(data.point, range(len(data)))], metric)
    return pairs


def _coded(column: Column) -> Column:
    """A column of words as one of numbers that are equal where the words are."""
    from mlcalc.inputs.column import Column

    if column.is_numeric:
        return column
    return Column(column.name, list(map(str, column.codes.tolist())), column.place, column.note)

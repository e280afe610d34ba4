"""Choosing the centroids that k-means starts from, where the question does not give them all."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from mlcalc.errors import InputError
from mlcalc.topics.neighbours.centroids import Centroids, Space, centroid_name, written
from mlcalc.topics.neighbours.metric import Point
from mlcalc.working import (
    Equation,
    Expr,
    Inline,
    Marked,
    Maths,
    Num,
    PerRow,
    Work,
    ratio,
    result,
    worked,
)

STARTS = {
    "first": "a start from the first rows",
    "random": "a start from rows drawn at random",
    "plus-plus": "a start chosen by k-means++",
    "farthest": "a start chosen farthest first",
}


def seed_rows(
    space: Space, given: Centroids, k: int, init: str, seed: int, work: Work
) -> list[int]:
    """The rows that make `given` up to k centroids."""
    chance, data, wanted = random.Random(seed), space.data, k - len(given)
    if init in ("first", "random"):
        free = np.ones(len(data), bool)
        for centroid in space.placed(given):
            free &= (space.floats != centroid).any(axis=1)
        rows: list[int] = np.flatnonzero(free)[: wanted if init == "first" else None].tolist()
        if len(rows) < wanted:
            raise _too_few(k)
        return rows if init == "first" else chance.sample(rows, wanted)

    rows = []
    for j in range(len(given), k):
        centroids = [*given, *map(data.point, rows)]
        with work.part("seeding", j + 1, rows=len(data)):
            work.step("Choose ", Maths(centroid_name(j)))
            if not centroids:
                row = _first_row(space, init, chance, work)
            elif init == "farthest":
                row = _farthest(space, centroids, k, work)
            else:
                row = _drawn(space, centroids, k, chance, work)
            rows.append(row)
    return rows


def _first_row(space: Space, init: str, chance: random.Random, work: Work) -> int:
    names = space.data.names
    if init == "farthest":
        row = _named(space, 0, work)
        work.say(f"With no centroid to be far from, take the first row, {names[row]}.")
        return row
    share = ratio(1, len(names))
    work.each("probability", names, lambda _: share)
    row = _named(space, chance.randrange(len(names)), work)
    work.say("Every row has probability ", share, f". The draw gives row {names[row]}.")
    return row


def _farthest(space: Space, centroids: Centroids, k: int, work: Work) -> int:
    """The row whose nearest centroid is farthest away."""
    names, to_each = space.data.names, _distances(space, centroids)
    gap = _gaps(space, to_each, work)
    screen = gap.screened(space.screen(centroids).min(axis=1))
    close = np.flatnonzero(screen >= screen.max() - space.slack(space.placed(centroids))).tolist()
    # Repeats of a point are the same choice, so only the first is a candidate.
    points = {tuple(c.cells[row] for c in space.data.features): row for row in reversed(close)}
    scores = {names[row]: gap[row] for row in sorted(points.values())}
    if not any(scores.values()):
        raise _too_few(k)
    widest = max(scores.values())

    def cells(row: int) -> list[Inline]:
        cell = result(gap[row])
        return [*_row_cells(space, to_each, row), Marked(cell) if gap[row] == widest else cell]

    work.table([*_header(centroids), Maths("D")], range(len(names)), cells)
    row = names.index(work.choose("row", scores))
    work.say(f"Row {names[row]} has the largest ", Maths("D"), ".")
    return row


def _drawn(space: Space, centroids: Centroids, k: int, chance: random.Random, work: Work) -> int:
    """A row drawn with probability proportional to D²."""
    names, to_each = space.data.names, _distances(space, centroids)
    gap = _gaps(space, to_each, work)
    screen = gap.screened(space.screen(centroids).min(axis=1))
    weights = screen if space.metric.name == "squared" else screen**2
    if not weights.any():
        raise _too_few(k)

    def squared(row: int) -> Num:
        return result(space.squared(gap[row]))

    @cache
    def unsquared() -> Num:
        return result(work.sum(len(names), gap.__getitem__, lambda: float(screen.sum())))

    whole = work.let("total", work.sum(len(names), squared, lambda: float(weights.sum())))
    slips = {"D is not squared": lambda row: gap[row] / unsquared()}
    p = work.each("probability", names, lambda row: squared(row) / result(whole), slips=slips)
    square = "D" if space.metric.name == "squared" else "D²"
    work.table(
        [*_header(centroids), Maths(square), Maths(f"P = {square}/(Σ {square})")],
        range(len(names)),
        lambda row: [*_row_cells(space, to_each, row), squared(row), worked(p[row])],
    )
    work.show(Equation(f"Σ {square}", whole))
    cumulative = np.cumsum(weights)
    drawn = int(np.searchsorted(cumulative, chance.random() * cumulative[-1], side="right"))
    row = _named(space, drawn, work)
    work.say(f"A draw with these probabilities gives row {names[row]}.")
    return row


def _distances(space: Space, centroids: Centroids) -> Callable[[int], list[Expr]]:
    def measured(row: int) -> list[Expr]:
        point: Point = space.data.point(row)
        return list(map(partial(space.metric.between, point), centroids))

    return cache(measured)


def _gaps(space: Space, to_each: Callable[[int], list[Expr]], work: Work) -> PerRow[Num]:
    """Name D, each row's distance to the nearest centroid so far."""
    work.show(Maths(f"d(a, b) = {space.metric.formula}"))
    work.say(Maths("D"), " is a row's distance to the nearest centroid chosen so far.")
    slips = {"D is measured to the latest centroid only": lambda row: to_each(row)[-1]}
    return work.each("distance", space.data.names, lambda row: min(to_each(row)), slips=slips)


def _header(centroids: Centroids) -> list[Inline]:
    return ["row", "point", *(Maths(f"d to {centroid_name(j)}") for j in range(len(centroids)))]


def _row_cells(space: Space, to_each: Callable[[int], list[Expr]], row: int) -> list[Inline]:
    point = written(space.data.point(row))
    return [space.data.names[row], point, *(result(d) for d in to_each(row))]


def _named(space: Space, row: int, work: Work) -> int:
    """Name the chosen row. A student who drew another goes on from theirs."""
    names = space.data.names
    name = work.fact("row", names[row], names.__contains__)
    return row if name == names[row] else names.index(name)


def _too_few(k: int) -> InputError:
    return InputError(f"the rows have too few distinct points to give {k:,} different centroids")

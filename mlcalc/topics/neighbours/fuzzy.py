"""Fuzzy c-means: every row belongs to every cluster, by a degree that falls with distance."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from mlcalc.inputs.column import Floats
from mlcalc.inputs.fields import MAX_STEPS
from mlcalc.topics.neighbours.centroids import Centroids, Space, as_floats, centroid_name, located
from mlcalc.topics.neighbours.lloyd import Run, point_out_ties, row_label, show_distances, unsettled
from mlcalc.topics.neighbours.nearest import Assigner
from mlcalc.topics.writing import subscripted
from mlcalc.working import (
    Block,
    Equation,
    Expr,
    Maths,
    Num,
    PerRow,
    Text,
    Work,
    dot,
    num,
    ratio,
    result,
    total,
)
from mlcalc.working.page import MAX_ROWS

SETTLED = 1e-6  # memberships never stop changing, so a smaller move than this counts as none


def c_means(space: Space, run: Run, m: Expr, limit: int | None, work: Work) -> None:
    """Iterate until the centroids settle, or `limit` times."""
    k = len(run.centroids)
    for n in range(1, (limit or MAX_STEPS) + 1):
        old = run.centroids
        with work.part("iteration", n, f"Iteration {n}", rows=3 * len(space)):
            work.step("Distance from each row to each centroid")
            distance = space.distances(old, work)
            show_distances(space, distance, k, None, None if n == 1 else [], work)
            work.step("Memberships")
            u, screen = memberships(space, distance, old, m, work)
            work.step("Move each centroid to its weighted mean")
            run.path.append(weighted_means(space, u, screen, old, m, work))
        if limit is None and abs(as_floats(run.centroids) - as_floats(old)).max() < SETTLED:
            run.ending = f"No coordinate moved by as much as {SETTLED:f} in iteration {n}, so stop."
            break
    else:
        if limit is None:
            raise unsettled()
        run.ending = f"Stop after {run.iterations}, as asked."
    work.step("From memberships to clusters")
    work.say(f"Put each row where its membership in iteration {n} is largest.")
    run.assignment, ties = Assigner(space, k).nearest(distance, old, work)
    point_out_ties(space, ties, run.assignment, work)


def memberships(
    space: Space, distance: PerRow[list[Num]], centroids: Centroids, m: Expr, work: Work
) -> tuple[PerRow[list[Num]], Floats]:
    """Each row's memberships, exactly and as screened."""
    names, k, power = space.data.names, len(centroids), result(1 / (m - 1))

    def shares(row: int, closeness: Callable[[Expr], Expr]) -> list[Expr]:
        if on := sum(d == 0 for d in distance[row]):
            return [num(0) if d else ratio(1, on) if on > 1 else num(1) for d in distance[row]]
        terms = [closeness(d) for d in distance[row]]
        return [term / total(terms) for term in terms]

    def closeness(d: Expr) -> Expr:
        inverse = 1 / result(space.squared(d))
        return inverse if power == 1 else inverse**power

    slips = {
        "the distances are not squared": lambda row: shares(row, lambda d: (1 / d) ** power),
        "d² is used in place of 1/d²": lambda row: shares(row, lambda d: 1 / closeness(d)),
    }
    u = work.each("membership", names, lambda row: shares(row, closeness), slips=slips)
    heads = [subscripted("u", j + 1) for j in range(k)]

    def in_full() -> list[Block]:
        term = "(1/dⱼ)" if space.metric.name == "squared" else "(1/dⱼ²)"
        term += "" if power == 1 else "^(1/(m − 1))"
        lines: list[Block] = [Maths(f"uⱼ = {term}/(Σ {term.replace('ⱼ', 'ₖ')})")]
        shown = range(min(len(names), max(work.max_rows, 1)))
        row = next((row for row in shown if all(distance[row])), 0)
        lines += [
            Equation(Maths(f"{heads[j]}({{}})", row_label(names[row])), u[row][j]) for j in range(k)
        ]
        if not all(all(distance[row]) for row in shown):
            lines.append(Text("A row that lies on a centroid has no membership elsewhere."))
        return lines

    work.show(in_full)
    work.table(
        ["row", *map(Maths, heads)], range(len(names)), lambda i: [names[i], *map(result, u[i])]
    )
    d = distance.screened(space.screen(centroids))
    nearness = np.divide(d.min(axis=1, keepdims=True), d, out=np.ones_like(d), where=d > 0)
    nearness **= float(power) * (1 if space.metric.name == "squared" else 2)
    return u, u.screened(nearness / nearness.sum(axis=1, keepdims=True))


def weighted_means(
    space: Space, u: PerRow[list[Num]], screen: Floats, old: Centroids, m: Expr, work: Work
) -> Centroids:
    size, columns = len(space), space.data.features

    def sums(j: int, power: Expr) -> tuple[list[Expr], Expr]:
        """Σ u^power·x for each feature, and Σ u^power."""
        if size > max(work.max_rows, MAX_ROWS):
            weights = screen[:, j] ** float(power)
            return [num(x) for x in (weights @ space.floats).tolist()], num(float(weights.sum()))
        terms = [result(u[row][j]) ** power for row in range(size)]
        return [dot(terms, map(column.exact, range(size))) for column in columns], total(terms)

    def moved(power: Expr) -> list[list[Expr]]:
        return [
            [top / bottom for top in tops] if bottom else [result(x) for x in old[j]]
            for j, (tops, bottom) in enumerate(sums(j, power) for j in range(len(old)))
        ]

    unpowered = {"the memberships are not raised to the power m": lambda: moved(num(1))}
    # A slip would keep every iteration's memberships alive, which is too much for a large table.
    centroids = work.let("centroids", moved(m), slips=unpowered if size <= 1000 else {})
    work.say(Maths("cⱼ = (Σ uⱼ^m·x)/(Σ uⱼ^m)"), ", over all rows")
    for j, centroid in enumerate(centroids):
        if len(columns) == 1:
            work.show(Equation(centroid_name(j), centroid[0]))
            continue
        for column, x in zip(columns, centroid, strict=True):
            work.show(Equation(Maths(centroid_name(j) + "({})", column.name), x))
        work.show(located(j, centroid))
    return centroids

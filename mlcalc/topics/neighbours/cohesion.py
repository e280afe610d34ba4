"""Judging clusters by their own distances: silhouettes and the squared error."""

from __future__ import annotations

from functools import partial

import numpy as np

from mlcalc.inputs.column import Column
from mlcalc.inputs.dataset import Dataset
from mlcalc.topics.neighbours.centroids import SQUARED, Space, members, written
from mlcalc.topics.neighbours.pairwise import MAX_NAMED, ROUNDING, Pairwise
from mlcalc.working import (
    Equation,
    Expr,
    Inline,
    Maths,
    Work,
    call,
    num,
    result,
    sqrt,
    stated,
    worked,
)


def silhouettes(pairs: Pairwise, clusters: Column, work: Work) -> None:
    names, own, levels, size = pairs.names, clusters.codes, clusters.levels, len(pairs)
    if len(levels) == 1:
        work.step("Silhouettes")
        work.say("b is the mean distance to the nearest other cluster, and there is no other.")
        work.each_fact("silhouette", names, lambda _: None)
        work.fact("mean-silhouette", None)
        work.answer("the silhouette is undefined for one cluster")
        return
    groups, sizes, rows = members(own + 1, len(levels)), np.bincount(own), np.arange(size)
    sums = np.zeros((len(levels), size)).T
    for row, distances in enumerate(pairs.rows()):
        distances[row] = 0
        sums[:, own[row]] += distances
    alone, means = sizes[own] == 1, sums / sizes
    a_floats = sums[rows, own] / np.maximum(sizes[own] - 1, 1)
    means[rows, own] = np.inf
    b_floats = means.min(axis=1)

    def mean_to(row: int, group: int, extra: int = 0) -> Expr:
        others = groups[group][groups[group] != row]
        added = work.sum(
            len(others),
            lambda i: pairs.between(row, int(others[i])),
            lambda: sums[row, group],
            most=MAX_NAMED,
        )
        return added / (len(others) + extra) if len(others) + extra > 1 else added

    def nearest(row: int) -> int:
        reach = b_floats[row] * (1 + size * ROUNDING) + pairs.margin(b_floats[row])
        close = np.flatnonzero(means[row] <= reach).tolist()
        return int(close[0] if len(close) == 1 else min(close, key=partial(mean_to, row)))

    work.step("a: the mean distance to the other rows of the same cluster")
    paired = np.flatnonzero(~alone).tolist()  # a row alone has no a
    place = {row: at for at, row in enumerate(paired)}

    def within(at: int, extra: int = 0) -> Expr:
        return mean_to(paired[at], int(own[paired[at]]), extra)

    with_self = {"a row is counted in its own mean distance": partial(within, extra=1)}
    a = work.each("a", [names[i] for i in paired], within, screen=a_floats[paired], slips=with_self)
    a_floats[paired] = a.floats
    for row in np.flatnonzero(alone).tolist():
        if row < work.max_rows or work.wants(("a", names[row])):
            work.fact(("a", names[row]), None)
        else:
            work.leaves_out("a.*")
    work.table(
        ["row", "cluster", Maths("a")],
        range(size),
        lambda i: [names[i], levels[own[i]], "alone" if alone[i] else worked(a[place[i]])],
    )

    def to_another(at: int) -> list[Inline]:
        row, group = divmod(at, len(levels) - 1)
        group += int(group >= own[row])
        return [names[row], levels[group], worked(mean_to(row, group))]

    work.step("b: the least mean distance to the rows of another cluster")
    single = {
        "b is taken as the distance to the nearest row of another cluster": lambda i: min(
            pairs.between(i, j) for j in np.flatnonzero(own != own[i]).tolist()
        )
    }
    b = work.each("b", names, lambda i: mean_to(i, nearest(i)), screen=b_floats, slips=single)
    if 2 < len(levels) <= work.max_rows:
        work.table(
            ["row", "to cluster", "mean distance"], range(size * (len(levels) - 1)), to_another
        )
    shown_as = result if len(levels) > 2 and size * (len(levels) - 1) <= work.max_rows else worked
    work.table(
        ["row", "nearest cluster", Maths("b")],
        range(size),
        lambda i: [names[i], levels[nearest(i)], shown_as(b[i])],
    )

    def silhouette(row: int) -> Expr:
        if alone[row]:
            return num(0)
        inside, outside = result(a[place[row]]), result(b[row])
        return (outside - inside) / call("max", inside, outside) if inside or outside else num(0)

    work.step("Silhouettes")
    work.show(Maths("s = (b − a)/max(a, b)"))
    larger = np.maximum(a_floats, b.floats)
    if alone.any():
        work.say("A row that is alone in its cluster has no a, and gets 0.")
    if (~alone & (larger == 0)).any():
        work.say("A row whose a and b are both 0 gets 0.")
    screen = np.where(alone, 0, (b.floats - a_floats) / np.maximum(larger, 1e-300))
    swapped = {"a and b are swapped": lambda row: -silhouette(row)}
    s = work.each("silhouette", names, silhouette, screen=screen, final=True, slips=swapped)
    work.table(["row", Maths("s")], range(size), lambda i: [names[i], worked(s[i])])
    work.step("Mean silhouette")
    added = work.sum_over(s)
    average = work.let("mean-silhouette", added / size, "mean s = (Σ s)/n")
    work.answer(stated("mean silhouette", average))


def squared_error(data: Dataset, clusters: Column, work: Work) -> None:
    """The SSE, which is Euclidean under every metric."""
    space, levels = Space(data, SQUARED), clusters.levels
    groups = members(clusters.codes + 1, len(levels))
    work.step("Squared error about the centroids")
    work.steps[-1].tag = "sse"
    centroids = work.each(
        "centroid", levels, lambda j: [x / len(groups[j]) for x in space.sums(groups[j], work)]
    )
    work.table(
        ["cluster", "centroid c"],
        range(len(levels)),
        lambda j: [levels[j], Equation(None, written(centroids[j]))],
    )

    def square(row: int) -> Expr:
        return SQUARED.between(data.point(row), centroids[clusters.codes[row]])

    def line(row: int) -> list[Inline]:
        return [data.names[row], levels[clusters.codes[row]], worked(square(row))]

    def within(j: int) -> Expr:
        rows = groups[j]
        bulk = partial(space.squared_error, rows, centroids[j])
        return work.sum(len(rows), lambda i: result(square(rows[i])), bulk)

    work.table(["row", "cluster", Maths("‖x − c‖²")], range(len(data)), line)
    parts = work.each("cluster-sse", levels, within)
    work.table(["cluster", "SSE"], range(len(levels)), lambda j: [levels[j], worked(parts[j])])
    added = work.sum(len(levels), lambda j: result(parts[j]))
    slips = {
        "the distances are added without being squared": lambda: work.sum(
            len(data), lambda row: sqrt(square(row))
        ),
        "the squared distances are averaged, not added": lambda: added / len(data),
    }
    work.answer(stated("SSE", work.let("sse", added, "SSE = Σ ‖x − c‖²", slips)))

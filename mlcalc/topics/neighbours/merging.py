"""The shrinking matrix of agglomerative clustering: worked exactly, or in decimals if large."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any, TypeAlias

from mlcalc.errors import listed
from mlcalc.topics.neighbours.linkage import GEOMETRIC, Linkage
from mlcalc.topics.neighbours.metric import Metric, Point
from mlcalc.working import (
    Expr,
    Inline,
    LeftOut,
    Marked,
    Maths,
    Text,
    Unordered,
    Work,
    mean,
    num,
    result,
)

if TYPE_CHECKING:
    from mlcalc.topics.neighbours.agglomeration import Merges
    from mlcalc.topics.neighbours.pairwise import Pairwise

Pair: TypeAlias = tuple[int, int]  # each cluster by its earliest row, the earlier first
MAX_EXACT = 50
LONGEST_LABEL = 16


@dataclass(eq=False, repr=False)
class Cluster:
    """A row, or the union of two `parts`. `number` counts the rows first, then the merges."""

    number: int
    size: int = 1
    parts: tuple[Cluster, ...] = ()

    @property
    def rows(self) -> list[int]:
        rows, waiting = [], [self]
        while waiting:
            cluster = waiting.pop()
            waiting += cluster.parts
            rows += [] if cluster.parts else [cluster.number]
        return sorted(rows)


class Merging:
    """The clusters that are left, each under its earliest row."""

    def __init__(self, names: Sequence[str], linkage: Linkage) -> None:
        self.names, self.linkage = names, linkage
        self.leaves = list(map(Cluster, range(len(names))))
        self.clusters = dict(enumerate(self.leaves))

    def closest(self, work: Work) -> Pair:
        """The pair to merge next, named as `cluster`."""
        raise NotImplementedError

    def between(self, a: int, b: int) -> Expr:
        raise NotImplementedError

    def update(self, work: Work, a: int, b: int, merged: Cluster) -> None:
        """Give row a of the matrix the entries of the merged cluster."""

    def reaches(self, height: Expr, cut: Expr) -> bool:
        """Whether a merge is exactly at the cut."""
        return height == cut

    def close(self) -> None:
        """Let go of what only the merging needs."""

    def members(self, *clusters: Cluster) -> Unordered[str]:
        rows = sorted(row for cluster in clusters for row in cluster.rows)
        return Unordered(self.names[row] for row in rows)

    def label(self, cluster: Cluster) -> str:
        """A short cluster's members, or else M and the number of the merge that made it."""
        if not cluster.parts:
            return self.names[cluster.number]
        if cluster.size <= LONGEST_LABEL:
            label = "{" + ",".join(self.members(cluster)) + "}"
            if len(label) <= LONGEST_LABEL:
                return label
        label = f"M{cluster.number - len(self.names) + 1}"
        while label in self._taken:
            label += "′"
        return label

    def entry(self, first: Cluster, second: Cluster) -> Maths:
        return Maths(self.linkage.letter + "({}, {})", self.label(first), self.label(second))

    def merge(self, work: Work, a: int, b: int) -> Cluster:
        parts = self.clusters[a], self.clusters[b]
        number = 2 * len(self.names) - len(self.clusters)
        merged = Cluster(number, parts[0].size + parts[1].size, parts)
        if len(self.clusters) > 2:
            work.show(lambda: self._naming(work, merged))
            self.update(work, a, b, merged)
        self.clusters[a] = merged
        del self.clusters[b]
        return merged

    @cached_property
    def _taken(self) -> set[str]:
        return set(self.names)

    def _naming(self, work: Work, merged: Cluster) -> list[Text]:
        label, members = self.label(merged), work.names(self.members(merged))
        return [] if label.startswith("{") else [Text(f"Write {label} for {{{members}}}.")]


class WorkedMerging(Merging):
    """Shows and names every entry. Given points, it works centroid and Ward from their means."""

    def __init__(
        self,
        names: Sequence[str],
        linkage: Linkage,
        entries: dict[Pair, Expr],
        points: Sequence[Point] = (),
        metric: Metric | None = None,
    ) -> None:
        super().__init__(names, linkage)
        self.entries, self.points, self.metric = entries, points, metric or Metric()
        self.centroids = dict(enumerate(points))

    def between(self, a: int, b: int) -> Expr:
        return result(self.entries[min(a, b), max(a, b)])

    def closest(self, work: Work) -> Pair:
        pairs = list(combinations(self.clusters, 2))
        best = (max if self.linkage.similar else min)(self.entries[pair].value for pair in pairs)
        tied = [pair for pair in pairs if self.entries[pair].value == best]
        pair = work.tie("cluster", tied)
        union = self.members(*(self.clusters[at] for at in pair))
        carried = work.fact("cluster", union, lambda names: self._pair_of(names) is not None)
        pair = self._pair_of(carried) or pair
        self._show_matrix(work, pair)
        if len(tied) > 1:
            labels = {at: self.label(cluster) for at, cluster in self.clusters.items()}
            ties = [f"{labels[a]}–{labels[b]}" for a, b in tied]
            reason = " Take the pair that holds the earliest row." if pair == tied[0] else ""
            work.say(f"The pairs {listed(ties)} tie.{reason}")
        return pair

    def _pair_of(self, names: object) -> Pair | None:
        """The two clusters whose union is `names`, if there are two."""
        if not isinstance(names, list):
            return None
        wanted = set(map(str, names))
        inside = [at for at in self.clusters if self.names[at] in wanted]
        whole = wanted == set(self.members(*(self.clusters[at] for at in inside)))
        return (inside[0], inside[1]) if whole and len(inside) == 2 else None

    def _show_matrix(self, work: Work, marked: Pair) -> None:
        if len(self.clusters) > work.max_rows:
            work.show(LeftOut("The matrix is"))
            return
        labels = {at: self.label(cluster) for at, cluster in self.clusters.items()}
        order, entries = list(labels), dict(self.entries)

        def cell(a: int, b: int) -> Inline:
            value = result(entries[a, b]) if a < b else ""
            return Marked(value) if (a, b) == marked else value

        def row(b: int) -> list[Inline]:
            return [labels[b], *(cell(a, b) for a in order[:-1])]

        work.table([Maths(self.linkage.letter), *(labels[a] for a in order[:-1])], order[1:], row)

    def update(self, work: Work, a: int, b: int, merged: Cluster) -> None:
        by_means = bool(self.points) and self.linkage.name in GEOMETRIC
        if by_means:
            self._find_centroid(work, a, b, merged)
        others = [at for at in self.clusters if at not in (a, b)]
        work.withhold("distance")
        for shown, c in enumerate(others):
            other = self.clusters[c]
            if by_means:
                apart = self.metric.between(self.centroids[a], self.centroids[c])
                value = self.linkage.from_centroids(apart, merged.size, other.size)
                slips = self._mean_slips(value, apart)
            else:
                ac, bc = self.between(a, c), self.between(b, c)
                sizes = (num(self.clusters[a].size), num(self.clusters[b].size), num(other.size))
                value = self.linkage.update(ac, bc, self.between(a, b), sizes)
                slips = self.linkage.update_slips(ac, bc)
            head = self.entry(merged, other) if shown < work.max_rows else None
            name = ("distance", "+".join(self.members(other)))
            self.entries[min(a, c), max(a, c)] = work.let(name, value, head, slips)
        work.left_out(len(others), "entry", "entries")

    def _find_centroid(self, work: Work, a: int, b: int, merged: Cluster) -> None:
        columns = zip(*(self.points[row] for row in merged.rows), strict=True)
        midpoint = [mean(pair) for pair in zip(self.centroids[a], self.centroids[b], strict=True)]
        centroid = work.let(
            "centroid",
            [mean(column) for column in columns],
            Maths("c({})", self.label(merged)),
            {"the new centroid is put midway between the two old ones": lambda: midpoint},
        )
        self.centroids[a] = [result(x) for x in centroid]

    def _mean_slips(self, value: Expr, apart: Expr) -> dict[str, Callable[[], Any]]:
        slips: dict[str, Callable[[], Any]] = {"the square root is left out": lambda: value**2}
        if self.linkage.name == "ward":
            slips["Ward's factor for the clusters' sizes is left out"] = lambda: apart
        return slips


class ScreenedMerging(Merging):
    """Follows the `merges` that floats find, and shows no matrix."""

    def __init__(self, pairs: Pairwise, linkage: Linkage, merges: Merges) -> None:
        super().__init__(pairs.names, linkage)
        self.pairs, self.merges = pairs, merges

    def closest(self, work: Work) -> Pair:
        a, b, self.height, tied = next(self.merges)
        parts = self.clusters[a], self.clusters[b]
        work.report("cluster", lambda: self.members(*parts), rows=parts[0].size + parts[1].size)
        if tied:
            work.say("Several pairs tie. Take the pair that holds the earliest row.")
        return a, b

    def between(self, a: int, b: int) -> Expr:
        return self.height

    def reaches(self, height: Expr, cut: Expr) -> bool:
        return bool(abs(float(height) - float(cut)) <= self.pairs.margin(float(height)))

    def close(self) -> None:
        self.merges.close()

"""How tight a clustering is. These measures are Euclidean, whichever metric made the clusters."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from mlcalc.topics.neighbours.centroids import SQUARED, Space, centroid_name, members
from mlcalc.topics.neighbours.lloyd import Run
from mlcalc.working import Expr, Inline, Maths, Work, result, sqrt, total, worked

MEASURES = {
    "sse": "SSE",
    "mean-squared-distance": "mean squared distance",
    "mean-distance": "mean distance",
}
FORMULAS = {
    "sse": "SSE = Σ ‖x − c‖²",
    "mean-squared-distance": "mean squared distance = (Σ ‖x − c‖²)/n",
    "mean-distance": "mean distance = (Σ ‖x − c‖)/n",
}


class Spread:
    """Names each row's squared distance to its own centroid, and adds them up."""

    def __init__(self, space: Space, run: Run, work: Work) -> None:
        self.space, self.run, self.work = space, run, work

        def squared(row: int) -> Expr:
            return SQUARED.between(space.data.point(row), run.centroids[run.assignment[row] - 1])

        self.squares = work.each("squared-distance", space.data.names, squared)

    def show(self) -> None:
        data, assignment = self.space.data, self.run.assignment

        def cells(row: int) -> list[Inline]:
            centroid = Maths(centroid_name(int(assignment[row]) - 1))
            return [data.names[row], centroid, worked(self.squares[row])]

        self.work.table(["row", Maths("c"), Maths("‖x − c‖²")], range(len(data)), cells)

    def sse(self) -> Expr:
        def bulk() -> Expr:
            groups = members(self.run.assignment, len(self.run.centroids))
            return total(map(self.space.squared_error, groups, self.run.centroids))

        return self.work.sum(len(self.space), lambda row: result(self.squares[row]), bulk)

    def distances(self) -> Expr:
        """The sum of the unsquared distances."""

        def bulk() -> float:
            groups = members(self.run.assignment, len(self.run.centroids))
            squares = map(self.space.squares, groups, self.run.centroids)
            return float(sum(np.sqrt(each).sum() for each in squares))

        return self.work.sum(len(self.space), lambda row: sqrt(result(self.squares[row])), bulk)

    def measured(self, measure: str) -> Expr:
        added = self.distances() if measure == "mean-distance" else self.sse()
        return added if measure == "sse" else added / len(self.space)

    def slips(self, measure: str) -> dict[str, Callable[[], Expr]]:
        size = len(self.space)
        if measure == "mean-distance":
            return {
                "the root of the mean squared distance is taken": lambda: sqrt(self.sse() / size)
            }
        if measure == "sse":
            return {
                "the distances are added without being squared": self.distances,
                "the squared distances are averaged, not added": lambda: self.sse() / size,
            }
        return {"the SSE is divided by k": lambda: self.sse() / len(self.run.centroids)}

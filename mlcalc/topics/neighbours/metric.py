"""The distance between two points: written out exactly, or screened for many at once."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

from mlcalc.errors import InputError, counted
from mlcalc.inputs.fields import Positive, Shape, list_of, non_negative, reads
from mlcalc.inputs.problem import Problem, option
from mlcalc.working import Expr, Maths, Num, Work, call, num, result, sqrt, total

if TYPE_CHECKING:
    from mlcalc.inputs.column import Floats

Point: TypeAlias = Sequence[Expr]
Weights = Annotated[list[Num], reads(list_of(non_negative)), Shape("1,2")]

LARGEST_P = 100
BY_MATCHING = ("hamming", "smc")  # these only ask whether values are equal, so words will do
CELLS_AT_ONCE = 1 << 16  # screening a block that fits the processor's cache is much quicker
BUFFER = 256  # NumPy copies broadcast rows that are shorter than its buffer, which is slow
# Each metric's title and formula. W marks where a feature's weight goes.
METRICS = {
    "euclidean": ("Euclidean distance", "√(Σ W(aᵢ − bᵢ)²)"),
    "squared": ("squared Euclidean distance", "Σ W(aᵢ − bᵢ)²"),
    "manhattan": ("Manhattan distance", "Σ W|aᵢ − bᵢ|"),
    "chebyshev": ("Chebyshev distance", "max W|aᵢ − bᵢ|"),
    "minkowski": ("Minkowski distance", "(Σ W|aᵢ − bᵢ|^p)^(1/p)"),
    "cosine": ("cosine distance, 1 − similarity", "1 − (Σ Waᵢ·bᵢ)/(√(Σ Waᵢ²)·√(Σ Wbᵢ²))"),
    "hamming": ("Hamming distance, a count of differences", "Σ W[aᵢ ≠ bᵢ]"),
    "jaccard": ("Jaccard distance, 1 − similarity", "1 − (Σ Wmin(aᵢ, bᵢ))/(Σ Wmax(aᵢ, bᵢ))"),
    "smc": ("simple matching distance, 1 − similarity", "1 − (Σ W[aᵢ = bᵢ])/n"),
}


class WithMetric(Problem):
    metric: Literal[
        "euclidean", "squared", "manhattan", "chebyshev", "minkowski", "cosine", "hamming",
        "jaccard", "smc",
    ] = option("How distance is measured.", "euclidean")  # fmt: skip
    p: Positive | None = option("The power of the minkowski metric.")
    feature_weights: Weights | None = option("A weight for each feature's term of the distance.")

    def measure(self, work: Work, dimensions: int) -> Metric:
        """The metric for points with so many features, stated as a convention."""
        weights = self.feature_weights
        if weights is not None and len(weights) != dimensions:
            wanted = f"{counted(dimensions, 'weight')}, one for each feature"
            raise InputError(f"expected {wanted}, not {len(weights)}", "feature-weights")
        if weights is not None and not any(weights):
            raise InputError("expected at least one weight above 0", "feature-weights")
        p = self.need("p", "with the minkowski metric") if self.metric == "minkowski" else None
        if p is not None and not 1 <= p * LARGEST_P <= LARGEST_P**2:
            advice = "the chebyshev metric is the limit of a large p"
            raise InputError(f"expected p from {1 / LARGEST_P} to {LARGEST_P}; {advice}", "p")
        metric = Metric(self.metric, p, weights, on_a_line=dimensions == 1)
        work.convention("metric", metric.title, "" if p is None else Maths(" with p = {}", p))
        if weights is not None:
            work.given("feature weights ", Maths("w = {}", weights))
        return metric


@dataclass(frozen=True)
class Metric:
    """`name` is a key of METRICS. Only minkowski has a power `p`."""

    name: str = "euclidean"
    p: Expr | None = None
    weights: Sequence[Expr] | None = None
    on_a_line: bool = False

    @property
    def title(self) -> str:
        return METRICS[self.name][0]

    @property
    def formula(self) -> str:
        """A Maths template for the distance between a and b."""
        formula = METRICS[self.name][1]
        if self.weights is None:
            simple = self.on_a_line and self.name in ("euclidean", "manhattan", "chebyshev")
            return "|a − b|" if simple else formula.replace("W", "")
        return formula.replace("W", "wᵢ·").replace("/n", "/(Σ wᵢ)")

    @property
    def power(self) -> float:
        """The p of the norm that ranks points as this metric does, or 0 if none does."""
        powers = {"euclidean": 2, "squared": 2, "manhattan": 1, "chebyshev": math.inf}
        return powers.get(self.name, 0) if self.p is None else float(self.p)

    def between(self, a: Point, b: Point) -> Expr:
        """The distance, with its numbers written in."""
        if self.name in ("cosine", "jaccard", "smc"):
            return 1 - self.similarity(a, b)
        pairs = list(zip(a, b, strict=True))
        if self.name == "hamming":
            return total(self._weighted(num(int(x != y)) for x, y in pairs))
        if self.name == "euclidean" and len(pairs) == 1 and self.weights is None:
            return abs(a[0] - b[0])
        if self.name in ("euclidean", "squared"):
            squares = total(self._weighted((x - y) ** 2 for x, y in pairs))
            return sqrt(squares) if self.name == "euclidean" else squares
        if self.p is not None:
            return total(self._weighted(abs(x - y) ** self.p for x, y in pairs)) ** (1 / self.p)
        gaps = self._weighted(abs(x - y) for x, y in pairs)
        return call("max", *gaps) if self.name == "chebyshev" and len(gaps) > 1 else total(gaps)

    def similarity(self, a: Point, b: Point) -> Expr:
        """The cosine, Jaccard or simple matching similarity."""
        pairs = list(zip(a, b, strict=True))
        if self.name == "cosine":
            lengths = [sqrt(total(self._weighted(x**2 for x in point))) for point in (a, b)]
            if not all(lengths):
                raise _no_direction()
            return total(self._weighted(x * y for x, y in pairs)) / (lengths[0] * lengths[1])
        if self.name == "smc":
            matches = total(self._weighted(num(int(x == y)) for x, y in pairs))
            return matches / (len(pairs) if self.weights is None else total(self.weights))
        if any(x < 0 for x in (*a, *b)):
            raise _negative_amount()
        both, either = (total(self._weighted(map(pick, pairs))) for pick in (min, max))
        return both / either if either else num(1)  # two empty sets are the same set

    def _weighted(self, terms: Iterable[Expr]) -> list[Expr]:
        if self.weights is None:
            return list(terms)
        return [weight * term for weight, term in zip(self.weights, terms, strict=True)]

    @property
    def slips(self) -> dict[str, Callable[[Point, Point], Expr]]:
        """What goes wrong with this metric → the distance that it gives."""

        def as_metric(name: str) -> Callable[[Point, Point], Expr]:
            return Metric(name, None, self.weights).between

        def signed(a: Point, b: Point) -> Expr:
            return total(self._weighted(x - y for x, y in zip(a, b, strict=True)))

        rooted = {
            "the Manhattan distance is put under a square root": lambda a, b: sqrt(
                as_metric("manhattan")(a, b)
            )
        }
        unturned = {"the similarity is not subtracted from 1": self.similarity}
        by_metric: dict[str, dict[str, Callable[[Point, Point], Expr]]] = {
            "euclidean": {"the square root is left out": as_metric("squared")},
            "squared": {"the square root of a squared distance is taken": as_metric("euclidean")},
            "manhattan": {
                **rooted,
                "the differences are added with their signs": lambda a, b: abs(signed(a, b)),
            },
            "chebyshev": {
                "the differences are added, not the largest taken": as_metric("manhattan")
            },
            "minkowski": {
                "the p-th root is left out": lambda a, b: (
                    result(self.between(a, b)) ** (self.p or 1)
                )
            },
            "hamming": {"the count of differences is divided by the length": as_metric("smc")},
            "jaccard": {**unturned, "0–0 matches are counted as agreement": as_metric("smc")},
            "cosine": {**unturned},
            "smc": {**unturned},
        }
        slips = by_metric[self.name]
        if self.weights is not None:
            slips["the feature weights are left out"] = replace(self, weights=None).between
        return slips

    def screen(self, points: Floats, others: Floats) -> Floats:
        """Each of n points' distance to each of k others, n × k, to within `slack`."""
        import numpy as np

        if len(points) > len(others):  # NumPy is quick along the longer side
            return self.screen(others, points).T
        if self.name == "jaccard" and min(points.min(initial=0), others.min(initial=0)) < 0:
            raise _negative_amount()
        weights = self.float_weights(points)
        if self.name == "cosine":
            halved: Floats = Metric("squared").screen(*map(self.directions, (points, others)))
            halved /= 2  # ‖a − b‖²/2 = 1 − a·b for unit vectors, and it does not cancel
            return halved
        found = np.empty((len(points), len(others)))
        columns, mirrored = np.ascontiguousarray(others.T), points is others
        rows = max(1, CELLS_AT_ONCE // max(len(others), 1))
        usual = np.setbufsize(BUFFER)
        try:
            for start in range(0, len(points), rows):
                band, first = slice(start, start + rows), start if mirrored else 0
                block = self._screened(points[band].T[:, :, None], columns[:, first:], weights)
                found[band, first:] = block
                if mirrored:
                    found[first:, band] = block.T
        finally:
            np.setbufsize(usual)
        return found

    def screen_each(self, points: Floats, others: Floats) -> Floats:
        """As `screen`, where each of n points has its own k others: n × k × features."""
        if self.name == "cosine":
            return Metric("squared").screen_each(*map(self.directions, (points, others))) / 2
        by_feature = others.transpose(2, 0, 1)
        return self._screened(points.T[:, :, None], by_feature, self.float_weights(points))

    def float_weights(self, points: Floats) -> Floats:
        import numpy as np

        return np.array([float(w) for w in self.weights or [num(1)] * points.shape[-1]])

    def directions(self, points: Floats) -> Floats:
        """The weighted points, as unit vectors."""
        import numpy as np

        weighted = points * np.sqrt(self.float_weights(points))
        largest = abs(weighted).max(axis=-1, keepdims=True)
        if not largest.all():
            raise _no_direction()
        scaled = weighted / largest
        units: Floats = scaled / np.linalg.norm(scaled, axis=-1, keepdims=True)
        return units

    def _screened(self, a: Floats, b: Floats, weights: Floats) -> Floats:
        """`a` and `b` have the feature as their first axis, and the rest broadcast."""
        import numpy as np

        def over_features(term: Callable[..., Floats], join: np.ufunc = np.add) -> Floats:
            terms = (
                term(x, y) if weight == 1 else weight * term(x, y)
                for x, y, weight in zip(a, b, weights, strict=True)
            )
            return reduce(lambda so_far, more: join(so_far, more, out=so_far), terms)

        if self.name in ("euclidean", "squared"):
            squares = over_features(lambda x, y: np.square(gap := x - y, out=gap))
            return np.sqrt(squares, out=squares) if self.name == "euclidean" else squares
        if self.name in ("hamming", "smc"):
            differences = over_features(lambda x, y: (x != y).astype(float))
            return differences if self.name == "hamming" else differences / float(weights.sum())
        if self.name == "chebyshev":
            return over_features(lambda x, y: abs(x - y), np.maximum)
        if self.p is not None:
            # Dividing by the largest term first keeps a large power from overflowing.
            p = float(self.p)
            gaps = [w ** (1 / p) * abs(x - y) for x, y, w in zip(a, b, weights, strict=True)]
            largest = np.maximum(reduce(np.maximum, gaps), 1e-300)
            rooted: Floats = largest * sum((gap / largest) ** p for gap in gaps) ** (1 / p)
            return rooted
        apart = over_features(lambda x, y: abs(x - y))
        if self.name == "jaccard":
            apart /= np.maximum(over_features(np.maximum), 1e-300)
        return apart

    def slack(self, points: Floats, others: Floats) -> float:
        """A safe bound on the error of `screen`. Distances this close may really be equal."""
        import numpy as np

        if self.name in ("cosine", "jaccard", "smc"):
            return 1e-11
        corner = np.maximum(*(abs(rows).max(axis=0, initial=0) for rows in (points, others)))[None]
        return 1e-13 * float(self.screen(corner, -corner)[0, 0])

    def likeness(self, points: Floats, centre: Floats) -> Floats:
        """Just what decides each point's distance from `centre`, so that more of them are alike."""
        import numpy as np

        counts = np.sign(self.float_weights(points))
        kept: Floats = counts * (points != centre if self.name in BY_MATCHING else points)
        if self.name == "cosine":  # along an axis, only the side counts
            return np.where(np.count_nonzero(kept, axis=1)[:, None] == 1, np.sign(kept), kept)
        return kept

    def least_gap(self, steps: int, largest: Floats, distance: Floats | float) -> Any:
        """The least by which a distance near `distance` can differ from another, or 0 if unknown.

        Every coordinate is a whole number of 1/`steps`, and at most its feature's `largest`. Where
        the gap is wider than the slack, distances that screen as equal are equal.
        """
        import numpy as np

        weights = [weight.value for weight in self.weights or ()]
        parts = [weight.denominator for weight in weights if isinstance(weight, Fraction)]
        unit, size = math.lcm(*parts), max(float(largest.max()), 1.0)
        if len(parts) < len(weights) or max(unit, steps) > 1e14 / size:
            return 0.0
        whole = float(self.float_weights(largest).sum()) * unit
        if self.name in ("hamming", "smc"):
            return 1 / (unit if self.name == "hamming" else whole)
        if self.name == "jaccard":  # ratios of whole numbers
            return (whole * size * steps) ** -2
        if self.name == "cosine":  # their squares are such ratios
            return (whole * (size * steps) ** 2) ** -3 / 2
        if self.name in ("squared", "chebyshev"):
            return 1 / (unit * steps ** (2 if self.name == "squared" else 1))
        p = self.power
        if self.p is not None and self.p != int(p):
            return 0.0
        return np.maximum(2 * distance * steps, 1) ** (1 - p) / (p * unit * steps)


def _no_direction() -> InputError:
    return InputError("a point of all zeros has no direction, so no cosine distance", "metric")


def _negative_amount() -> InputError:
    return InputError("the jaccard metric expects 0/1 features, or amounts of 0 or more", "metric")

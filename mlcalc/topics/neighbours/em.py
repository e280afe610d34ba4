"""Expectation–maximisation: share each row among the components, then refit each one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from mlcalc.errors import InputError, counted
from mlcalc.inputs.column import Floats
from mlcalc.inputs.dataset import Dataset
from mlcalc.topics.elimination import inverse
from mlcalc.topics.neighbours.cluster_pictures import components
from mlcalc.topics.neighbours.estimate import Estimate, Expectation, are_spread
from mlcalc.topics.neighbours.metric import Point
from mlcalc.topics.neighbours.mixture import Mixture, Square
from mlcalc.topics.probability.gaussian import density
from mlcalc.topics.writing import subscripted
from mlcalc.working import (
    PI,
    Block,
    Equation,
    Expr,
    Figure,
    Inline,
    Maths,
    Matrix,
    Num,
    PerRow,
    Slips,
    Text,
    Work,
    dot,
    exp,
    ln,
    log,
    num,
    product,
    result,
    sqrt,
    stated,
    total,
    worked,
)
from mlcalc.working.blocks import nested
from mlcalc.working.page import MAX_ROWS

SLIP_ROWS = 1_000  # a slip keeps its iteration's responsibilities alive
RESOLUTION = 1e-13  # an sd this much smaller than the values themselves has collapsed
WRITTEN_FEATURES = 2  # with more, only the first sums of each mean and covariance are written
Naming = Callable[[str, Any, Slips], Any]


@dataclass
class Shares:
    """One E-step's responsibilities. A sum too long to write is taken from `floats`."""

    exact: PerRow[list[Num]]
    floats: Floats
    work: Work

    def sum(self, j: int, term: Callable[[int], Sequence[Expr]], terms: Floats | float) -> Expr:
        """Σ r·term over the rows, where `term` gives its factors and `terms` its floats."""
        return self.work.sum(
            len(self.exact),
            lambda i: product([result(self.exact[i][j]), *term(i)]),
            lambda: float((self.floats[:, j] * terms).sum()),
            most=MAX_ROWS,
        )


def fit(data: Dataset, mixture: Mixture, iterations: int, work: Work) -> None:
    floor = np.maximum((RESOLUTION * abs(data.floats).max(axis=0)) ** 2, 1e-200)
    points, rows = np.ascontiguousarray(data.floats.T), 3 * len(data)
    estimate, coasted = mixture.floats, False

    def finally_named(name: str, value: Any, slips: Slips) -> Any:
        """The last update has two names, and a student may give either."""
        inside = work.let(("iteration", iterations, name), value, slips=slips)
        return work.let(name, inside, slips=slips)

    for n in range(1, iterations + 1):
        hidden = n < iterations and not work.shows(n, n + 1, (n + 1) * rows)  # even if it collapses
        e = estimate.expected(points)
        if e.lost:
            row = data.names[e.lost[0]]
            reason = f"row {row} is so many standard deviations from every mean that its density"
            raise InputError(f"{reason} is 0; start from nearer means or larger variances", "means")
        if hidden and not work.follows("iteration", n, iterations):
            refitted = estimate.refitted(points, e.shares)
            if are_spread(refitted.covariances, floor).all():  # a collapse is worked in full
                estimate, coasted = refitted, True
                with work.part("iteration", n, rows=rows):
                    _report(estimate, e.likelihood, len(data), work)
                continue
        mixture = Mixture.of(estimate) if coasted else mixture
        with work.part("iteration", n, f"Iteration {n}", rows=rows):
            shares = expectation(data, mixture, e, work)
            if n < iterations:
                mixture = maximisation(data, mixture, shares, partial(_named, work))
        if n == iterations:
            mixture = maximisation(data, mixture, shares, finally_named)
        estimate, coasted = mixture.floats, False
        collapsed = np.flatnonzero(~are_spread(estimate.covariances, floor)).tolist()
        if collapsed:
            break

    if collapsed:
        work.step("A component has collapsed")
        what = "variance is 0" if mixture.on_a_line else "covariance is singular"
        for j in collapsed:
            work.say(f"Component {j + 1}'s {what}, or too nearly so to give a density.")
        work.say(f"No further E-step is possible. The steps up to iteration {n} stand.")
    else:
        work.show(Figure(partial(components, data, mixture)))
    if n < iterations:
        work.let("mixing", mixture.mixing)
        work.let("means", _flat(mixture.means, mixture))
        work.let(_spreads(mixture), _flat(mixture.covariances, mixture))
    work.answer(f"after {counted(n, 'iteration')}{', with a collapse' if collapsed else ''}:")
    for j in range(len(mixture)):
        work.answer(mixture.described(j))


def _report(estimate: Estimate, likelihood: float, size: int, work: Work) -> None:
    """Name the results of a pass whose working is not shown."""
    on_a_line = estimate.means.shape[1] == 1
    work.step("E-step and M-step")
    work.report("log-likelihood", lambda: likelihood)
    work.report("sizes", lambda: estimate.mixing * size)
    work.report("mixing", estimate.mixing.tolist)
    work.report("means", estimate.means.ravel if on_a_line else estimate.means.tolist)
    spreads = estimate.covariances.ravel if on_a_line else estimate.covariances.tolist
    work.report("variances" if on_a_line else "covariances", spreads)


def _named(work: Work, name: str, value: Any, slips: Slips) -> Any:
    return work.let(name, value, slips=slips)


def _spreads(mixture: Mixture) -> str:
    return "variances" if mixture.on_a_line else "covariances"


def _flat(values: Sequence[Any], mixture: Mixture) -> Any:
    """Means or covariances as answers list them: with one feature, a number each."""
    return np.array(values, object).ravel().tolist() if mixture.on_a_line else values


def _heads(letter: str, k: int) -> list[str]:
    return [subscripted(letter, j + 1) for j in range(k)]


def _by_row(work: Work, letter: str, k: int, values: PerRow[list[Num]]) -> None:
    """The first row's working in full, then every row's results."""
    names, heads = values.names, _heads(letter, k)
    work.show(
        lambda: [
            Equation(Maths(f"{head}({{}})", f"row {names[0]}"), value)
            for head, value in zip(heads, values[0], strict=True)
        ]
    )
    work.table(
        ["row", *map(Maths, heads)],
        range(len(names)),
        lambda i: [names[i], *map(result, values[i])],
    )


def densities(data: Dataset, mixture: Mixture, work: Work) -> PerRow[list[Num]]:
    k = len(mixture)
    if not mixture.on_a_line:
        return joint_densities(data, mixture, work)

    def at(row: int, variance: Callable[[Expr], Expr] = result) -> list[Expr]:
        return [
            density(data.point(row)[0], result(mean[0]), variance(spread[0][0]))
            for mean, spread in zip(mixture.means, mixture.covariances, strict=True)
        ]

    work.step("E-step: each component's density at each row")
    work.show(Maths("fⱼ = exp(−(x − μⱼ)²/(2·σⱼ²))/√(2·π·σⱼ²)"))
    slips = {
        "the variance is taken for the standard deviation": partial(at, variance=lambda v: v**2),
        "the standard deviation is taken for the variance": partial(at, variance=sqrt),
    }
    f = work.each("density", data.names, at, slips=slips)
    _by_row(work, "f", k, f)
    return f


def determinant(matrix: Square) -> Expr:
    """Of a positive definite matrix. Past 2 × 2 it is the product of the pivots."""
    if len(matrix) == 2:
        return matrix[0][0] * matrix[1][1] - matrix[0][1] * matrix[1][0]
    rows, pivots = [[x.value for x in row] for row in matrix], []
    while rows:
        (pivot, *top), *rest = rows
        pivots.append(pivot)
        rows = [[x - row[0] * t / pivot for x, t in zip(row[1:], top, strict=True)] for row in rest]
    return result(product(pivots))


def joint_densities(data: Dataset, mixture: Mixture, work: Work) -> PerRow[list[Num]]:
    k, width = len(mixture), len(data.features)
    work.step("E-step: each covariance's determinant and inverse")
    sizes, inverses = list[Expr](), list[Square]()
    for j, covariance in enumerate(mixture.covariances):
        matrix, name = nested(result, covariance), mixture.spread_name(j)
        sizes.append(work.let(("determinant", j + 1), determinant(matrix), f"det {name}"))
        inverses.append(nested(result, work.let(("inverse", j + 1), inverse(matrix) or [])))
        if width == 2:
            (a, b), (c, d) = matrix
            swapped = Matrix(nested(result, [[d, -b], [-c, a]]))
            work.show(Maths(f"{name}⁻¹ = (1/det {name})·{{}}", swapped))
        work.show(Maths(f"{name}⁻¹ = {{}}", Matrix(inverses[j])))

    def factors(row: int, j: int) -> tuple[Point, Point]:
        gap = [result(a - b) for a, b in zip(data.point(row), mixture.means[j], strict=True)]
        return gap, [result(dot(line, gap)) for line in inverses[j]]

    def first_factors() -> list[Block]:
        return [
            Text(
                f"Row {data.names[0]}: ",
                Maths(f"x − {mean} = {{}}", factors(0, j)[0]),
                " and ",
                Maths(f"{mixture.spread_name(j)}⁻¹·(x − {mean}) = {{}}", factors(0, j)[1]),
            )
            for j, mean in enumerate(_heads("μ", k))
        ]

    work.step("Squared Mahalanobis distance from each mean")
    work.show(Maths("qⱼ = (x − μⱼ)ᵀ·(Sⱼ⁻¹·(x − μⱼ))"), first_factors)
    q = work.each("squared-distance", data.names, lambda i: [dot(*factors(i, j)) for j in range(k)])
    _by_row(work, "q", k, q)

    volumes = [(2 * PI) ** width * result(size) for size in sizes]
    roots = list(map(sqrt, volumes))

    def at(row: int, divisors: Sequence[Expr] = roots) -> list[Expr]:
        return [exp(-result(x) / 2) / divisor for x, divisor in zip(q[row], divisors, strict=True)]

    work.step("Each component's density at each row")
    work.show(Maths("fⱼ = exp(−qⱼ/2)/√((2·π)^d·det Sⱼ),  d = {}", width))
    slips = {"the square root in the density is left out": partial(at, divisors=volumes)}
    f = work.each("density", data.names, at, slips=slips)
    _by_row(work, "f", k, f)
    return f


def expectation(data: Dataset, mixture: Mixture, e: Expectation, work: Work) -> Shares:
    names, k, size, whole = data.names, len(mixture), len(data), e.likelihood
    f = densities(data, mixture, work)

    work.step("Weight the densities, and add them")
    work.show(Maths("p = Σ wⱼ·fⱼ"))
    weighted = work.each(
        "weighted",
        names,
        lambda i: [result(w) * result(x) for w, x in zip(mixture.mixing, f[i], strict=True)],
    )
    p = work.each("total", names, lambda i: total(map(result, weighted[i])))

    def first() -> list[Block]:
        added = dot(map(result, mixture.mixing), map(result, f[0]))
        return [Equation(Maths("p({})", f"row {names[0]}"), added)] if added == p[0] else []

    def line(i: int) -> list[Inline]:
        return [names[i], *map(result, weighted[i]), result(p[i])]

    work.show(first)
    heads = [f"{w}·{x}" for w, x in zip(_heads("w", k), _heads("f", k), strict=True)]
    work.table(["row", *map(Maths, [*heads, "p"])], range(size), line)

    work.step("Responsibilities")
    work.show(Maths("rⱼ = wⱼ·fⱼ/p"))
    by_row = {
        "the mixing weights are left out": lambda i: [x / total(f[i]) for x in f[i]],
        "the weighted densities are not divided by their sum": lambda i: list(weighted[i]),
    }
    r = work.each(
        "responsibility",
        names,
        lambda i: [result(x) / result(p[i]) for x in weighted[i]],
        slips=by_row,
    )
    work.table(
        ["row", *map(Maths, _heads("r", k))],
        range(size),
        lambda i: [names[i], *map(worked if k == 2 else result, r[i])],
    )
    if r.bulk_places is not None:
        work.say("In the rows that are not shown, only the responsibilities are rounded.")

    work.step("Log-likelihood before the update")
    added = work.sum(size, lambda i: ln(result(p[i])), lambda: whole)
    slips = {"the log-likelihood uses logarithms to base 10": lambda: added * log(exp(1), 10)}
    work.let("log-likelihood", added, "ln L = Σ ln p", slips)
    return Shares(r, r.screened(e.shares.T), work)


def maximisation(data: Dataset, old: Mixture, r: Shares, name: Naming) -> Mixture:
    work, k, size, points = r.work, len(old), len(data), data.floats
    features, point = range(len(data.features)), cache(data.point)
    many = len(features) > WRITTEN_FEATURES
    likewise = [Text("The entries that are not written out are worked likewise.")] * many

    def named(key: str, value: Any, slips: Slips) -> Any:
        return name(key, value, slips if size <= SLIP_ROWS else {})

    work.step("M-step: each component's share of the rows")
    work.show(Maths("Nⱼ = Σ rⱼ,  wⱼ = Nⱼ/n"))
    sizes = named("sizes", [r.sum(j, lambda _: [], 1.0) for j in range(k)], {})
    work.show(*map(Equation, _heads("N", k), sizes))
    sizes = [result(n) for n in sizes]
    mixing = named("mixing", [n / size for n in sizes], {"Nⱼ is not divided by n": lambda: sizes})
    work.show(*map(Equation, _heads("w", k), mixing))
    for j in (j for j in range(k) if not sizes[j]):
        work.say(f"Component {j + 1} has no share of any row, so it keeps its mean and spread.")

    def means_over(divisors: Sequence[Expr]) -> Any:
        def entry(j: int, a: int) -> Expr:
            if not sizes[j]:
                return result(old.means[j][a])
            return r.sum(j, lambda i: [point(i)[a]], points[:, a]) / divisors[j]

        return _flat([[entry(j, a) for a in features] for j in range(k)], old)

    work.step("New means")
    work.show(Maths("μⱼ = (Σ rⱼ·x)/Nⱼ"), *likewise)
    by_n = "the weighted sums are divided by n, not by Nⱼ"
    found = named("means", means_over(sizes), {by_n: lambda: means_over([num(size)] * k)})
    means = [[x] for x in found] if old.on_a_line else found
    for head, mean in zip(_heads("μ", k), means, strict=True):
        for feature, x in list(zip(data.feature_names, mean, strict=True))[: 1 if many else None]:
            work.show(Equation(head if old.on_a_line else Maths(head + "({})", feature), x))
        if not old.on_a_line:
            work.show(stated(head, [result(x) for x in mean]))

    def spreads_about(centres: Sequence[Point], divisors: Sequence[Expr]) -> Any:
        @cache
        def entry(j: int, a: int, b: int) -> Expr:
            if not sizes[j]:
                return result(old.covariances[j][a][b])

            def factors(i: int) -> list[Expr]:
                u, v = (point(i)[c] - result(centres[j][c]) for c in (a, b))
                return [u**2] if a == b else [u, v]

            u, v = (points[:, c] - float(centres[j][c]) for c in (a, b))
            return r.sum(j, factors, u * v) / divisors[j]

        return _flat(
            [[[entry(j, *sorted((a, b))) for b in features] for a in features] for j in range(k)],
            old,
        )

    work.step(f"New {_spreads(old)}, about the new means")
    line, joint = "σⱼ² = (Σ rⱼ·(x − μⱼ)²)/Nⱼ", "Sⱼ = (Σ rⱼ·(x − μⱼ)·(x − μⱼ)ᵀ)/Nⱼ"
    work.show(Maths(line if old.on_a_line else joint), *likewise)
    slips = {
        "the spread is taken about the old means": lambda: spreads_about(old.means, sizes),
        by_n: lambda: spreads_about(means, [num(size)] * k),
    }
    found = named(_spreads(old), spreads_about(means, sizes), slips)
    new = Mixture(mixing, means, [[[x]] for x in found] if old.on_a_line else found)
    for j, matrix in enumerate(new.covariances):
        for a, b in list(combinations_with_replacement(features, 2))[: 2 if many else None]:
            where = Maths(new.spread_name(j) + "({}, {})", *(data.feature_names[c] for c in (a, b)))
            work.show(Equation(new.spread_name(j) if old.on_a_line else where, matrix[a][b]))
        if not old.on_a_line:
            work.show(Maths(f"{new.spread_name(j)} = {{}}", Matrix(nested(result, matrix))))
    return new

"""The distance between two vectors or sets, a vector's norms, or a table's distance matrix."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial

from mlcalc.errors import InputError
from mlcalc.inputs.fields import Natural
from mlcalc.inputs.problem import option
from mlcalc.inputs.tabular import WithTable
from mlcalc.topics.neighbours.comparands import Comparands, Entries, read_comparands
from mlcalc.topics.neighbours.metric import Metric, WithMetric
from mlcalc.topics.neighbours.pairwise import Pairwise, of_points
from mlcalc.topics.neighbours.ranking import LONG_RUN
from mlcalc.working import Expr, Inline, Maths, Work, call, dot, num, sqrt, stated, total, worked

BY_SIMILARITY = ("cosine", "jaccard", "smc")
LISTED_MATRIX = 1_000  # a larger matrix is listed only under --max-rows all


class Inputs(WithTable, WithMetric):
    """Writes the numbers into a distance, a similarity or a norm, or works a table's matrix."""

    title = "Distance"
    stated_by = ("x", "data")
    usage = "mlcalc distance --x 1,2,3 --z 4,0,3 --metric manhattan"
    example = "distance-documents"
    answer_names = (
        "With `z`: `distance`, `similarity`; for cosine `dot`, `length.x`, `length.z`; for sets "
        "and 0/1 vectors `f11`, `f10`, `f01`, `f00`. For `x` alone: `norm.1`, `norm.2`, "
        "`norm.inf`, and with `p`, `norm.p`. With `data`: `distance.ROW.ROW`, `matrix`, "
        "`ratio.ROW`, `nearest-farthest-ratio`."
    )

    x: Entries | None = option("A vector, or a set of items. Alone, its norms are worked.")
    z: Entries | None = option("The vector or set to compare x with.")
    universe: Natural | None = option("How many items there are in all, when x and z are sets.")


def solve(problem: Inputs, work: Work) -> None:
    if problem.one_of("x", "data") == "data":
        pairs = of_points(problem, problem.table(work), work)
        matrix(pairs, work)
        contrast(pairs, work)
    elif problem.z is None:
        norms(problem, work)
    else:
        compare(problem, work)


def norms(problem: Inputs, work: Work) -> None:
    if problem.need("x").braced:
        raise InputError("a set has no norm; give --z to compare it with another", "x")
    x: list[Expr] = problem.need("x").numbers("x")
    work.given(Maths("x = {}", x))
    work.step("Norms")
    sizes, squares = [abs(entry) for entry in x], total(entry**2 for entry in x)
    signed = {"the entries are added with their signs": lambda: total(x)}
    one = work.let(("norm", 1), total(sizes), "‖x‖₁ = Σ |xᵢ|", signed)
    unrooted = {"the square root is left out": lambda: squares}
    two = work.let(("norm", 2), sqrt(squares), "‖x‖₂ = √(Σ xᵢ²)", unrooted)
    largest = call("max", *sizes) if len(x) > 1 else sizes[0]
    by_sign = {"the largest entry is taken with its sign": lambda: max(x)}
    most = work.let(("norm", "inf"), largest, "‖x‖_∞ = max |xᵢ|", by_sign)
    work.answer(stated("‖x‖₁", one), ", ", stated("‖x‖₂", two), ", ", stated("‖x‖_∞", most))
    if (p := problem.p) is not None:
        if p < 1:
            raise InputError("expected p of 1 or more; a smaller one gives no norm", "p")
        powers = total(size**p for size in sizes)
        norm = work.let(("norm", "p"), powers ** (1 / p), "‖x‖ₚ = (Σ |xᵢ|^p)^(1/p)")
        work.answer(stated("‖x‖ₚ", norm), " for ", stated("p", p))


def compare(problem: Inputs, work: Work) -> None:
    pair = read_comparands(
        problem.need("x"), problem.need("z"), problem.metric, problem.universe, work
    )
    if pair.kind == "sets" and problem.gives("feature-weights"):
        raise InputError("sets have no features to weight; give 0/1 vectors", "feature-weights")
    metric = problem.measure(work, len(pair.x))
    binary = pair.kind == "vectors" and all(entry in (0, 1) for entry in (*pair.x, *pair.z))
    by_counts = pair.kind == "sets" or (
        binary and metric.name in ("jaccard", "smc") and metric.weights is None
    )
    if by_counts:
        formula, value = from_counts(pair, metric, work)
    elif metric.name == "cosine" and metric.weights is None:
        formula, value = cosine(pair, metric, work)
    else:
        formula = metric.formula.removeprefix("1 − ").replace("|a − b|", "|x − z|")
        formula = formula.replace("aᵢ", "xᵢ").replace("bᵢ", "zᵢ")
        measured = metric.similarity if metric.name in BY_SIMILARITY else metric.between
        value = measured(pair.x, pair.z)

    padding = [num(0)] * min(pair.unlisted or 0, 1000)
    slips = {
        slip: partial(make, pair.x + padding, pair.z + padding)
        for slip, make in metric.slips.items()
    }
    if metric.name in BY_SIMILARITY:
        work.step("Similarity")
        turned = {"the distance is given for the similarity": lambda: 1 - value}
        similarity = work.let("similarity", value, f"s = {formula}", turned)
        work.step("Distance")
        distance = work.let("distance", 1 - similarity, "d = 1 − s", slips)
    else:
        work.step("Distance")
        distance = work.let("distance", value, f"d = {formula}", slips)
        work.step("As a similarity")
        inverted = {"the 1 in 1 + d is left out": lambda: 1 / distance} if distance else {}
        similarity = work.let("similarity", 1 / (1 + distance), "s = 1/(1 + d)", inverted)
    work.answer(stated("distance", distance), ", ", stated("similarity", similarity))


def cosine(pair: Comparands, metric: Metric, work: Work) -> tuple[str, Expr]:
    metric.similarity(pair.x, pair.z)  # refuses a vector of zeros
    work.step("Dot product and lengths")
    product = work.let("dot", dot(pair.x, pair.z), "x·z = Σ xᵢ·zᵢ")

    def length(name: str, vector: Sequence[Expr]) -> Expr:
        squares = total(entry**2 for entry in vector)
        slips = {"the square root is left out": lambda: squares}
        return work.let(("length", name), sqrt(squares), f"‖{name}‖ = √(Σ {name}ᵢ²)", slips)

    return "(x·z)/(‖x‖·‖z‖)", product / (length("x", pair.x) * length("z", pair.z))


def from_counts(pair: Comparands, metric: Metric, work: Work) -> tuple[str, Expr]:
    """The similarity, or else the distance, of two sets or 0/1 vectors."""
    if metric.name == "smc" and pair.unlisted is None:
        raise InputError("give --universe: simple matching counts the items in neither set too")
    work.step("Count the matches and mismatches")
    work.steps[-1].tag = "f11, f10, f01" + ", f00" * (pair.unlisted is not None)
    seen = [(int(a), int(b)) for a, b in zip(pair.x, pair.z, strict=True)]
    lines: list[list[Inline]] = []

    def count(a: int, b: int, symbol: str, in_sets: str, more: int = 0) -> Expr:
        found = work.count(f"f{a}{b}", seen.count((a, b)) + more)
        meaning = in_sets if pair.kind == "sets" else f"x is {a} and z is {b}"
        lines.append([Maths(symbol), meaning, found])
        return found

    both = count(1, 1, "f₁₁", "in both")
    x_only, z_only = count(1, 0, "f₁₀", "in x only"), count(0, 1, "f₀₁", "in z only")
    neither = num(0) if pair.unlisted is None else count(0, 0, "f₀₀", "in neither", pair.unlisted)
    work.table(["", "where", "count"], lines, list)
    either, differ = total([both, x_only, z_only]), x_only + z_only
    if metric.name == "jaccard":
        if not either:
            work.say("Both are empty, so f₁₁/(f₁₁ + f₁₀ + f₀₁) is 0/0. Being equal, they get 1.")
            return "s(∅, ∅)", num(1)
        return "f₁₁/(f₁₁ + f₁₀ + f₀₁)", both / either
    if metric.name == "smc":
        return "(f₁₁ + f₀₀)/(f₁₁ + f₁₀ + f₀₁ + f₀₀)", (both + neither) / (either + neither)
    if metric.name == "cosine":
        metric.similarity(pair.x, pair.z)  # refuses an empty set
        return "f₁₁/√((f₁₁ + f₁₀)·(f₁₁ + f₀₁))", both / sqrt((both + x_only) * (both + z_only))
    if metric.p is not None:
        return "(f₁₀ + f₀₁)^(1/p)", differ ** (1 / metric.p)
    if metric.name == "chebyshev":
        return "min(1, f₁₀ + f₀₁)", call("min", 1, differ)
    return ("√(f₁₀ + f₀₁)", sqrt(differ)) if metric.name == "euclidean" else ("f₁₀ + f₀₁", differ)


def matrix(pairs: Pairwise, work: Work) -> None:
    work.step("The distance matrix")
    rows = range(len(pairs))
    if pairs.named:
        entries = work.let("matrix", [[pairs.between(i, j) for j in rows] for i in rows])
        for i, j in pairs.named:
            pairs.named[i, j] = entries[i][j]
    else:
        work.report("matrix", pairs.floats, rows=len(rows) * (len(rows) > LISTED_MATRIX))
    pairs.show(work, pairs.between)


def contrast(pairs: Pairwise, work: Work) -> None:
    """Each row's nearest distance over its farthest, which nears 1 in many dimensions."""
    import numpy as np

    work.step("Nearest against farthest")
    size = len(pairs)
    nearest, farthest = np.empty((2, size))
    for i, row in enumerate(pairs.rows()):
        row[i] = row[i - 1]
        nearest[i], farthest[i] = row.min(), row.max()

    @cache
    def ends(i: int) -> tuple[Expr, Expr]:
        row = pairs.floats(i, i + 1)[0]
        row[i] = np.nan

        def near(end: float) -> list[Expr]:
            rows = np.flatnonzero(abs(row - end) <= pairs.margin(end))
            if len(rows) > LONG_RUN:  # one of them stands for all that are like it
                rows = rows[pairs.kinds(np.full_like(rows, i), rows, row[rows])[0]]
            return [pairs.between(i, j) for j in rows.tolist()]

        return min(near(nearest[i])), max(near(farthest[i]))

    if not all(ends(i)[1] for i in np.flatnonzero(farthest <= pairs.margin(0))[:1].tolist()):
        work.fact("nearest-farthest-ratio", None)
        work.say("A row's farthest distance is 0, so its ratio is 0/0.")
        work.answer("the nearest-farthest ratio is undefined, as no two rows are apart")
        return

    def quotient(i: int, order: int = 1) -> Expr:
        top, bottom = ends(i)[::order]
        return top / bottom

    upside_down = {"the ratio is upside down, farthest ÷ nearest": partial(quotient, order=-1)}
    slips = upside_down if nearest.all() else {}
    screen = nearest / np.maximum(farthest, 1e-300)
    ratios = work.each("ratio", pairs.names, quotient, screen=screen, slips=slips)
    work.table(
        ["row", "nearest", "farthest", "nearest ÷ farthest"],
        range(size),
        lambda i: [pairs.names[i], *ends(i), worked(ratios[i])],
    )
    added = work.sum_over(ratios)
    average = work.let("nearest-farthest-ratio", added / size, "mean ratio")
    work.answer(stated("mean nearest-farthest ratio", average))

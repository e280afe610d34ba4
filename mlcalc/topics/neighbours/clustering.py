"""A k-means question from end to end: the start, the run, its error, and the elbow curve."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mlcalc.errors import InputError, counted
from mlcalc.topics.neighbours import cluster_pictures
from mlcalc.topics.neighbours.centroids import Space, located, members
from mlcalc.topics.neighbours.fuzzy import c_means
from mlcalc.topics.neighbours.lloyd import Run, cluster_line, lloyd, means, show_clusters
from mlcalc.topics.neighbours.partition import name_partition
from mlcalc.topics.neighbours.seeding import STARTS, seed_rows
from mlcalc.topics.neighbours.spread import FORMULAS, MEASURES, Spread
from mlcalc.topics.neighbours.starts import Start, read_starts
from mlcalc.topics.neighbours.totals import Totals
from mlcalc.working import Figure, Maths, Num, Text, Value, Work, num, result, stated

if TYPE_CHECKING:
    from mlcalc.topics.neighbours.kmeans import Inputs

MAX_DISTANCES = 5_000_000  # rows × centroids
MAX_ELBOW = 50


def space_of(problem: Inputs, work: Work) -> Space:
    data = problem.points(work)
    return Space(data, problem.measure(work, len(data.features)))


def cluster(problem: Inputs, space: Space, work: Work) -> None:
    given = problem.gives("centroids") or problem.gives("assignment")
    by_assignment = given and problem.one_of("centroids", "assignment") == "assignment"
    run = (from_assignment if by_assignment else from_centroids)(problem, space, work)
    k, m = len(run.centroids), problem.fuzziness
    if m is None:
        lloyd(space, run, problem.iterations, work)
    elif m <= 1:
        raise InputError("expected a number above 1; leave it out for k-means", "fuzziness")
    else:
        work.title = "Fuzzy c-means"
        work.given("fuzziness ", Maths("m = {}", m))
        c_means(space, run, m, problem.iterations, work)

    work.step("The final clusters")
    work.say(run.ending)
    run.assignment = name_partition(run.assignment, k, space.data.names, work, final=True)
    run.path[-1] = work.let("centroids", [[result(x) for x in c] for c in run.centroids])
    for line in described(space, run, work):
        work.show(line)
        work.answer(line)
    work.show(Figure(lambda: cluster_pictures.clusters(space, run)))

    work.step("Sum of squared errors")
    work.say("Each row's squared Euclidean distance to its cluster's final centroid:")
    spread = Spread(space, run, work)
    spread.show()
    sse = work.let("sse", spread.sse(), FORMULAS["sse"], spread.slips("sse"))
    work.answer(stated("SSE", sse), f" after {run.iterations}")

    work.step("Mean distance to the centroid")
    name = "mean-squared-distance"
    work.let(name, sse / len(space), "mean squared distance = SSE/n", spread.slips(name))
    name = "mean-distance"
    work.let(name, spread.measured(name), FORMULAS[name], spread.slips(name))


def from_centroids(problem: Inputs, space: Space, work: Work) -> Run:
    data, starts = space.data, list[Start]()
    if problem.centroids:
        starts = read_starts(problem.centroids, data, problem.k, problem.gives("values"))
    k = problem.k or len(starts)
    if k < len(starts):
        raise InputError(f"k is {k}, but {len(starts)} centroids are given", "k")
    check_k(k, space, "k" if problem.k else "centroids")
    work.given(Maths("k = {}", k))

    def points() -> list[list[Num]]:
        return [data.point(start) if isinstance(start, int) else start for start in starts]

    def fits(other: Any) -> bool:
        return np.shape(np.array(other, object)) == (k, len(data.features)) and all(
            isinstance(x, Value | int) for point in other for x in point
        )

    def show() -> None:
        for j, (start, point) in enumerate(zip(starts, points(), strict=True)):
            origin = f", which is row {data.names[start]}" if isinstance(start, int) else ""
            work.say(located(j, point), origin)

    if len(starts) < k:
        init, seed = state_init(problem, work)
        if starts and init in ("plus-plus", "farthest"):
            work.step("The centroids that are given")
            show()
        starts += seed_rows(space, points(), k, init, seed, work)
    work.step("Starting centroids")
    show()
    carried = work.fact("initial-centroids", points(), fits)
    return Run([[[num(x) for x in point] for point in carried]])


def from_assignment(problem: Inputs, space: Space, work: Work) -> Run:
    numbers: list[int] = problem.need("assignment")
    if len(numbers) != len(space):
        wanted = f"{counted(len(space), 'cluster number')}, one for each row"
        raise InputError(f"expected {wanted}, not {len(numbers)}", "assignment")
    k, used = problem.k or max(numbers), set(numbers)
    if k < max(numbers):
        raise InputError(f"k is {k}, but the assignment has a cluster {max(numbers)}", "k")
    if empty := next((number for number in range(1, k + 1) if number not in used), None):
        message = f"cluster {empty} has no rows, so no mean to start from"
        raise InputError(f"{message}; expected every number from 1 to {k}", "assignment")
    check_k(k, space, "assignment")
    work.given(Maths("k = {}", k))
    work.step("Starting centroids: the means of the given clusters")
    assignment = np.array(numbers)
    show_clusters(space, assignment, k, None, work)
    return Run([means(Totals(space, k), assignment, [], "initial-centroids", work)], assignment)


def state_init(problem: Inputs, work: Work) -> tuple[str, int]:
    """How to choose centroids, and the seed if that is random."""
    work.convention("init", STARTS[problem.init])
    if problem.init not in ("random", "plus-plus"):
        return problem.init, 0
    work.convention("seed", f"random draws from seed {problem.seed}")
    return problem.init, problem.seed


def check_k(k: int, space: Space, key: str) -> None:
    if k > len(space):
        rows = counted(len(space), "row")
        raise InputError(f"{rows} cannot make {k:,} clusters; expected at most {len(space):,}", key)
    if k * len(space) > MAX_DISTANCES:
        raise InputError(f"rows × clusters passes the limit of {MAX_DISTANCES:,}", key)


def elbow(problem: Inputs, largest: int, space: Space, work: Work) -> None:
    """Run k-means for each k, and show only how each run ends."""
    if problem.gives("fuzziness"):
        raise InputError("the elbow curve is for k-means; leave out fuzziness or elbow", "elbow")
    if largest > MAX_ELBOW:
        raise InputError(f"expected at most the limit of {MAX_ELBOW}", "elbow")
    check_k(largest, space, "elbow")
    (init, seed), measure = state_init(problem, work), problem.elbow_measure
    work.convention("elbow-measure", f"an elbow curve of the {MEASURES[measure]}")
    scores: list[Num] = []
    for k in range(1, largest + 1):
        aside = Work(max_rows=work.max_rows)
        rows = seed_rows(space, [], k, init, seed, aside)
        run = Run([[space.data.point(row) for row in rows]])
        lloyd(space, run, problem.iterations, aside)

        work.step("Elbow: ", Maths("k = {}", k))
        start = f"row{'s' * (k > 1)} {work.names([space.data.names[row] for row in rows])}"
        ties = " Ties went to the first centroid." * run.had_ties
        work.say(f"Start from {start}. {run.ending}{ties}")
        work.show(*described(space, run, work))
        spread = Spread(space, run, aside)
        score = spread.measured(measure)
        scores.append(work.let(("elbow", k), score, FORMULAS[measure], spread.slips(measure)))

    work.step("The elbow curve")
    work.table(
        [Maths("k"), MEASURES[measure], "fall"],
        range(largest),
        lambda i: [i + 1, result(scores[i]), result(scores[i - 1] - scores[i]) if i else ""],
    )
    work.say("The elbow is the k after which the falls become small.")
    work.show(Figure(lambda: cluster_pictures.elbow(scores, MEASURES[measure])))
    for k, score in enumerate(scores, 1):
        work.answer(f"with k = {k}, ", stated(MEASURES[measure], score))


def described(space: Space, run: Run, work: Work) -> list[Text]:
    """A line for each cluster, with its rows and its centroid."""
    return [
        Text(cluster_line(space, j + 1, rows, work), "; ", located(j, centroid))
        for j, (rows, centroid) in enumerate(
            zip(members(run.assignment, len(run.centroids)), run.centroids, strict=True)
        )
    ]

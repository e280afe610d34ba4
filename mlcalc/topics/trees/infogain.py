"""Which attribute is best to split on?"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mlcalc.errors import InputError
from mlcalc.inputs.problem import option
from mlcalc.topics.trees.splitting import Splitting
from mlcalc.topics.trees.tallies import Tallies
from mlcalc.working import Figure, Work, stated
from mlcalc.working.plots import Bars, Plot

if TYPE_CHECKING:
    from mlcalc.topics.trees.node import Scored
    from mlcalc.topics.trees.sample import Sample

TITLES = {
    "entropy": "Information gain",
    "gini": "Gini gain",
    "error": "Gain in classification error",
    "gain-ratio": "Gain ratio",
    "variance": "Variance reduction",
    "sd": "Standard deviation reduction",
}


class Inputs(Splitting):
    """Works each attribute's count table, branch impurities, remainder and gain, and ranks them."""

    title = TITLES["entropy"]
    stated_by = ("data", "splits")
    usage = 'mlcalc infogain --splits "27,1; 3,9"'
    example = "infogain-tennis"
    answer_names = (
        "`parent`, `branch.ATTR.VALUE`, `remainder.ATTR`, `gain.ATTR`, `accuracy.ATTR`, `best`; "
        "with entropy, `split-info.ATTR` and `gain-ratio.ATTR`; for a numeric column, "
        "`threshold.ATTR` and each threshold's remainder `candidate.ATTR.T`; for a binary split, "
        "`groups.ATTR` and `candidate.ATTR.GROUP`; for regression, `mean` and "
        "`branch-mean.ATTR.VALUE`."
    )

    splits: Tallies | None = option(
        "Class counts, a row for each branch; or attribute → branch → class counts."
    )


def solve(problem: Inputs, work: Work) -> None:
    from mlcalc.topics.trees.contest import screen_of
    from mlcalc.topics.trees.level import Level
    from mlcalc.topics.trees.node import best_of, described, gain_of, impurity_before

    work.title = TITLES[problem.criterion]
    samples = samples_of(problem, work)
    criterion, rows = samples[0].criterion, samples[0].rows

    parent = impurity_before(criterion, rows, work)
    scored = []
    for sample in samples:
        level = Level.root(sample)
        scored += [gain_of(screen_of(level, each), 0, parent, work) for each in sample.attributes]
    preferred = problem.preferred(item.split.name for item in scored)
    best = best_of(scored, preferred, work, accuracies=True)
    if best is None:
        work.answer("no attribute divides the rows, so every gain is 0")
        return
    judge = "gain ratio" if criterion.by_ratio else "gain"
    work.show(Figure(lambda: picture(scored, best, judge)))
    work.answer(f"{described(best.split)}, with ", stated(judge, best.score))


def samples_of(problem: Inputs, work: Work) -> list[Sample]:
    """The table, or one sample for each attribute that is given by its counts."""
    from mlcalc.topics.trees.sample import from_counts, from_table, state_branching, state_target

    if problem.one_of(*problem.stated_by) == "data":
        return [from_table(problem, work)]
    if problem.criterion in ("variance", "sd"):
        message = f"{problem.criterion} needs a table with a numeric target, not class counts"
        raise InputError(message, "criterion")
    samples = []
    for name, branches in problem.need("splits").items():
        for branch in (b for b, counts in branches.items() if not any(counts.values())):
            work.note(f"Branch {branch} of {name} has no rows, so it adds nothing.")
        samples.append(from_counts(name, branches, problem, work))
        state_branching(samples[-1], work)
    state_target(samples[0], work)
    return samples


def picture(scored: Sequence[Scored], best: Scored, judge: str) -> Plot:
    names = [item.split.name for item in scored]
    bars = Bars(names, [float(item.score) for item in scored], names.index(best.split.name))
    return Plot(f"The {judge} of each attribute", "attribute", judge, [bars])

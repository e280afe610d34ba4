"""Cross-validation of any command that predicts, and the search for its best settings."""

from __future__ import annotations

import gc
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import PrivateAttr

from mlcalc.errors import InputError, counted, listed, quoted
from mlcalc.inputs import scalars
from mlcalc.inputs.fields import MAX_STEPS, Data, Label, Natural, Shape, Whole, reads
from mlcalc.inputs.problem import option
from mlcalc.inputs.tabular import WithTarget
from mlcalc.topics import TOPICS
from mlcalc.topics.evaluation import candidates as searching
from mlcalc.topics.evaluation.candidates import Settings, described
from mlcalc.topics.evaluation.fitting import ROLES, Fit, Model, Rows
from mlcalc.topics.evaluation.folds import Folds, consecutive, held_out, read_folds
from mlcalc.working import (
    Equation,
    Expr,
    Figure,
    Inline,
    Marked,
    Maths,
    Num,
    Work,
    dot,
    num,
    product,
    ratio,
    result,
    stated,
    tie_broken,
    total,
    worked,
)
from mlcalc.working.plots import Bars, Plot

if TYPE_CHECKING:
    from mlcalc.inputs.dataset import Dataset

MAX_ROWS_FITTED = 5_000_000
ROWS_HELD = 500_000  # of finished fits, whose working is full of cycles
FoldCount = Annotated[int | str, reads(read_folds), Shape("N|loo")]
Fixed = Annotated[Settings, reads(searching.read_settings), Shape("A=B")]
Searched = Annotated[dict[str, list[Any]], reads(searching.read_search), Shape("A=1,2;B=3,4")]


class Inputs(WithTarget):
    """Holds out each fold in turn, averages the errors of each candidate, and takes the least."""

    title = "Cross-validation"
    stated_by = ("data",)
    stated_alone_by = ("folds", "candidates", "inner-folds", "grid")
    usage = 'mlcalc crossval --data "0,1; 1,3; 2,4; 4,9" --model regress --folds loo'
    example = "crossval-neighbours"
    answer_names = (
        "`candidate.N.errors`, one for each fold, and `candidate.N.mean`; `best.INPUT`, `error` "
        "and `fits`. With no table, `fits`, and `candidates` from a grid."
    )

    model: Label | None = option("A command that predicts, such as knn, tree or regress.")
    with_: Fixed | None = option("The model's fixed inputs: metric=manhattan,scale=min-max.")
    grid: Searched | None = option("The model's inputs to search, with their values: k=1,3,5.")
    folds: FoldCount = option("How many folds, or loo to leave out one row at a time.", "5")
    validation: Data | None = option("A table to test on, in place of folds.")
    search: Literal["grid", "random"] = option("Whether to try every candidate, or some.", "grid")
    trials: Natural | None = option("How many candidates a random search tries.")
    seed: Whole = option("The seed of a random search.", "0")
    candidates: Natural | None = option("With no table: how many candidates, to count the fits.")
    inner_folds: FoldCount | None = option("With no table: the inner folds of a nested search.")

    _fits: dict[int, list[Fit]] = PrivateAttr(default_factory=dict)  # marking solves many times


@dataclass
class Trial:
    settings: Settings
    mean: Num


def solve(problem: Inputs, work: Work) -> None:
    if not problem.gives("data") and not problem.gives("model"):
        return count_fits(problem, work)
    grid, size = problem.grid or {}, tried(problem, work)
    model, fixed = read_model(problem, work)
    data = model.read(problem.need("data"), fixed | searching.candidate(grid, 0), work)
    folds = split(problem, data, work)
    check_size(len(folds) * size, len(data))
    numbers: Sequence[int] = range(size)
    if problem.search == "random":
        work.convention("seed", f"candidates drawn without repeats, from seed {problem.seed}")
        numbers = searching.drawn(searching.size_of(grid), size, problem.seed)
    candidates = [searching.candidate(grid, number) for number in numbers]

    if not problem._fits:
        problem._fits.update(enumerate(fit_all(model, fixed, candidates, data, folds)))
    fits = list(problem._fits.values())
    state_model(model, fits, work)
    folds.show(work)
    trials = []
    for number, (settings, found) in enumerate(zip(candidates, fits, strict=True), 1):
        with work.part("candidate", number, rows=min(len(folds.tested), work.max_rows)):
            work.step(f"Candidate {number}: {described(settings)}" if grid else "Test the model")
            trials.append(Trial(settings, mean_error(folds, found, work)))

    measure = "MSE" if fits[0][0].regression else "error rate"
    best = choose(trials, measure, work) if grid else trials[0]
    kind = "validation" if len(folds) == 1 else "cross-validated"
    work.answer(f"{kind} ", stated(measure, work.let("error", result(best.mean))))
    return flat_fits(num(len(folds)), num(size), work)


def tried(problem: Inputs, work: Work) -> int:
    """How many of the grid's candidates are tried."""
    size = searching.size_of(problem.grid or {})
    for key, values in (problem.grid or {}).items():
        work.given(f"{key} to try: {work.names(list(map(searching.written, values)))}")
    if problem.search == "grid":
        return size
    problem.need("grid", "for a random search")
    trials: int = problem.need("trials", "for a random search")
    if trials > size:
        work.note(f"The grid has only {counted(size, 'candidate')}, so each is tried once.")
    work.given(f"a random search of {min(trials, size):,} of the {counted(size, 'candidate')}")
    return min(trials, size)


def read_model(problem: Inputs, work: Work) -> tuple[Model, Settings]:
    """The model, and the inputs that it gets for every candidate."""
    if problem.gives("inner-folds") or problem.gives("candidates"):
        key = "inner-folds" if problem.gives("inner-folds") else "candidates"
        raise InputError(f"{key} only counts fits; leave out data and model, or {key}", key)
    name = scalars.pick(problem.need("model"), TOPICS, "command", "model")
    roles = {key: value for key in ROLES if (value := getattr(problem, key)) is not None}
    origin, given = {key: key for key in roles}, problem.with_ or {}
    for given_in, keys in (("with", given), ("grid", problem.grid or {})):
        for key in keys:
            if key in origin:
                raise InputError(f"{quoted(key)} is given twice; keep one", given_in)
            origin[key] = given_in
    work.given(f"model {name}" + f", with {described(given)}" * bool(given))
    return Model(name, origin), roles | given


def split(problem: Inputs, data: Dataset, work: Work) -> Folds:
    if problem.gives("validation") and problem.one_of("folds", "validation") == "validation":
        return held_out(data, problem.need("validation"), work)
    return consecutive(data, problem.folds, work)


def check_size(fits: int, rows: int) -> None:
    advice = "use fewer folds or candidates, or --search random"
    if fits > MAX_STEPS:
        raise InputError(f"{fits:,} fits pass the limit of {MAX_STEPS:,}; {advice}")
    if fits * rows > MAX_ROWS_FITTED:
        limit = f"the limit of {MAX_ROWS_FITTED:,} rows in all"
        raise InputError(f"{fits:,} fits of {rows:,} rows pass {limit}; {advice}")


def fit_all(
    model: Model, fixed: Settings, candidates: list[Settings], data: Dataset, folds: Folds
) -> list[list[Fit]]:
    """Each candidate's fit on each fold."""
    settled = [model.settled(data, fixed | settings) for settings in candidates]
    rows = Rows(data, data)
    tested = rows if folds.tested is data else Rows(folds.tested, data)
    fits: list[list[Fit]] = [[] for _ in candidates]
    for at, part in enumerate(folds.parts):
        training, test = rows.grid(folds.training(at)), tested.grid(part)
        for settings, inputs, found in zip(candidates, settled, fits, strict=True):
            which = folds.name(at) + f" with {described(settings)}" * bool(settings)
            found.append(model.fit(inputs, training, test, which))
        del training, test
        if (at + 1) % (ROWS_HELD // len(data) + 1) == 0:
            gc.collect(0)
    return fits


def state_model(model: Model, fits: list[list[Fit]], work: Work) -> None:
    """Refuse inputs that had no effect, and state the conventions that every fit shares."""
    every = [fit for found in fits for fit in found]
    if len({fit.regression for fit in every}) > 1:
        raise InputError("some candidates classify and some regress; expected one kind", "grid")
    for key, given_in in model.origin.items():
        if not any(key in fit.used for fit in every):
            message = f"{key} would have no effect on {model.topic.name} here; leave it out"
            raise InputError(message, given_in)
    if shared := frozenset.intersection(*(fit.conventions for fit in every)):
        work.convention("with", "; ".join(sorted(shared)))


def mean_error(folds: Folds, fits: list[Fit], work: Work) -> Num:
    """One candidate's predictions, its error on each fold, and the mean of those errors."""
    regression, y = fits[0].regression, folds.tested.y
    sizes = [len(part) for part in folds.parts]

    def predicted(row: int) -> Any:
        at = folds.holding(row)
        return fits[at].predictions[row - folds.parts[at].start]

    def miss(row: int) -> Expr:
        return (num(y.exact(row)) - num(predicted(row))) ** 2

    def line(row: int) -> list[Inline]:
        start = [str(folds.holding(row) + 1), folds.tested.names[row]][len(folds) == 1 :]
        if regression:
            return [*start, y.exact(row), result(predicted(row)), worked(miss(row))]
        right = scalars.label_key(y.cells[row]) == scalars.label_key(predicted(row))
        return [*start, y.cells[row], predicted(row), "right" if right else "wrong"]

    def error(fit: Fit, part: range) -> Expr:
        whole = result(num(fit.error) * len(part))
        if not regression:
            return ratio(whole, len(part))
        squares = work.sum(len(part), lambda i: result(miss(part[i])), lambda: whole)
        return squares / len(part) if len(part) > 1 else squares

    last: Inline = Maths("(y − ŷ)²") if regression else "verdict"
    header = ["fold", "row", "actual", "predicted", last][len(folds) == 1 :]
    work.table(header, range(len(y)), line)
    written = [error(fit, part) for fit, part in zip(fits, folds.parts, strict=True)]
    slips = {
        "a fold's error is not divided by its number of rows": lambda: [
            e * size for e, size in zip(written, sizes, strict=True)
        ]
    }
    if not regression:
        slips["the accuracy is given in place of the error"] = lambda: [1 - e for e in written]
    errors = work.let("errors", written, slips=slips)
    formula = "Σ (y − ŷ)²/rows" if regression else "wrong/rows"
    if len(folds) == 1:
        work.show(Equation(f"error = {formula}", errors[0]))
        return work.let("mean", result(errors[0]))
    work.table(
        ["fold", Maths(f"error = {formula}")],
        range(len(folds)),
        lambda at: [str(at + 1), worked(errors[at])],
    )
    return work.let(
        "mean",
        work.sum(len(errors), errors.__getitem__) / len(errors),
        "mean = Σ error/folds",
        {
            "the folds' errors are added and not averaged": lambda: total(errors),
            "the folds are weighted by their sizes": lambda: dot(sizes, errors) / sum(sizes),
        },
    )


def choose(trials: list[Trial], measure: str, work: Work) -> Trial:
    work.step("Choose the candidate with the least error")
    work.steps[-1].tag = "best, error"
    keys, least = list(trials[0].settings), min(trial.mean for trial in trials)
    tied = [at for at, trial in enumerate(trials) if trial.mean == least]

    def line(at: int) -> list[Inline]:
        mean = worked(result(trials[at].mean))
        values = map(searching.written, trials[at].settings.values())
        return [str(at + 1), *values, Marked(mean) if trials[at].mean == least else mean]

    work.table(["candidate", *keys, measure], range(len(trials)), line)
    left = tied + [at for at in range(len(trials)) if at not in tied]
    for key in keys:  # a student's value for one input narrows the choice for the next
        values = {at: searching.as_value(trials[at].settings[key]) for at in left}
        best = min(trials[at].mean for at in left)
        firsts = {repr(values[at]): values[at] for at in left if trials[at].mean == best}
        value = work.tie(("best", key), list(firsts.values()))
        value = work.fact(("best", key), value, list(values.values()).__contains__)
        left = sorted((at for at in left if values[at] == value), key=lambda at: trials[at].mean)
    if len(tied) > 1:
        rivals = f"Candidates {listed(at + 1 for at in tied)}"
        work.say(tie_broken(rivals, str(left[0] + 1), left[0] == tied[0]))
    work.show(Figure(lambda: picture(trials, left[0], measure)))
    work.answer(f"best: {described(trials[left[0]].settings)}")
    return trials[left[0]]


def picture(trials: list[Trial], best: int, measure: str) -> Plot | None:
    if len(trials) > 50:
        return None
    names = [", ".join(map(searching.written, trial.settings.values())) for trial in trials]
    bars = Bars(names, [float(trial.mean) for trial in trials], best)
    return Plot("The error of each candidate", ", ".join(trials[0].settings), measure, [bars])


def count_fits(problem: Inputs, work: Work) -> None:
    if not any(map(problem.gives, problem.stated_alone_by)):
        raise InputError("give --data and --model; or --folds and --candidates, to count fits")
    folds, inner = problem.folds, problem.inner_folds
    if isinstance(folds, str) or isinstance(inner, str):
        key = "folds" if isinstance(folds, str) else "inner-folds"
        raise InputError("with no table, expected a number; loo has one fold for each row", key)
    work.given(counted(folds, "fold") + (f", each with {inner:,} inner folds" if inner else ""))
    if problem.gives("grid") and problem.one_of("grid", "candidates") == "grid":
        size, grid = tried(problem, work), problem.need("grid")
        work.step("Count the candidates")
        sizes = [len(values) for values in grid.values()]
        count = product(sizes) if problem.search == "grid" else num(size)
        slips = {"the numbers of values are added, not multiplied": lambda: total(sizes)}
        candidates: Expr = work.count("candidates", count, "candidates", slips)
    else:
        candidates = num(problem.candidates or 1)
        work.given(counted(int(candidates), "candidate"))
    if inner is None:
        return flat_fits(num(folds), candidates, work)
    work.step("Count the fits")
    work.say(
        "Each outer fold tries every candidate on every inner fold, then fits the best once more "
        "on all its training rows."
    )
    fits = work.count(
        "fits",
        folds * (inner * candidates + 1),
        "fits = folds·(inner·candidates + 1)",
        {"the best is not fitted again in each outer fold": lambda: folds * (inner * candidates)},
    )
    return work.answer(stated("fits", fits))


def flat_fits(folds: Expr, candidates: Expr, work: Work) -> None:
    work.step("Count the fits")
    slips = {"the last fit, on all the rows, is counted too": lambda: folds * candidates + 1}
    fits = work.count("fits", folds * candidates, "fits = folds·candidates", slips)
    work.say("Fitting the chosen model on all the rows would be one more.")
    work.answer(stated("fits", fits))

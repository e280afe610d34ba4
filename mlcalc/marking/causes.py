"""The slips and conventions that reproduce an answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mlcalc.marking.answer import Answer
from mlcalc.marking.compare import Fit, compare, same
from mlcalc.marking.replay import Plan
from mlcalc.marking.runs import Runs
from mlcalc.render import Style
from mlcalc.render.data import plain_text


@dataclass(frozen=True)
class Slips:
    """`sure` is false when several fit, or when the answer could fit by chance."""

    names: tuple[str, ...] = ()
    sure: bool = False

    def __bool__(self) -> bool:
        return bool(self.names)


@dataclass(frozen=True)
class Convention:
    """The flag that gives an answer, and the convention with it and without it."""

    flag: str
    theirs: str | None
    ours: str

    @property
    def cause(self) -> str:
        return f"{self.theirs} ({self.flag})" if self.theirs else self.flag


class Causes:
    def __init__(self, runs: Runs, plan: Plan, answer: Answer) -> None:
        self.runs, self.plan, self.answer = runs, plan, answer
        self.target, self.true = answer.target, runs(plan)

    def slips(self) -> Slips:
        """Those that give the answer when made throughout."""
        return self._made(self.true.slips(self.target.path), self.plan)

    def slips_after(self, answers: Sequence[Answer]) -> Slips:
        """Those of this line that give the answer, going on from the student's other values."""
        if answers[0] == self.answer:
            return Slips()
        own = replace(self.plan, own=tuple(answers))
        entry = self.runs(own, [self.target]).entry(self.target.path)
        return self._made(entry.slips if entry else (), own)

    def slips_on_this_line(self) -> tuple[str, ...]:
        """Those that give the answer in one line, which needs no run of the solver."""
        entry = self.true.entry(self.target.path)
        slips = entry.slips if entry else ()
        values = {name: self.true.value_under(Plan(slip=name), self.target) for name in slips}
        return self._fitting(values, self.plan).names

    def _made(self, names: Iterable[str], plan: Plan) -> Slips:
        values = {name: self.runs.value(replace(plan, slip=name), self.target) for name in names}
        return self._fitting(values, plan)

    def _fitting(self, values: dict[str, Any], plan: Plan) -> Slips:
        without, fitting = self.runs.value(plan, self.target), {}
        for name, value in values.items():
            found = compare(self.answer.given, value)
            rounded = [pair.typed.digits for pair in found.pairs or () if pair.fit != Fit.EXACT]
            digits = max(rounded, default=3)
            if found.fit >= Fit.ROUNDED and digits >= 2 and not same(value, without):
                is_label = isinstance(value, str | bool)
                fitting[name] = digits > 2 and not is_label
        return Slips(tuple(fitting), len(fitting) == 1 and all(fitting.values()))

    def convention(self) -> Convention | None:
        """The one change of convention that makes the answer right, rounded before truncated."""
        best, found = Fit.NONE, None
        for key, value in self.runs.conventions():
            plan = replace(self.plan, convention=(key, value))
            comparison = compare(self.answer.given, self.runs.value(plan, self.target))
            if comparison.fit > best and not comparison.is_coarse:
                best, found = comparison.fit, (key, value, plan)
        if found is None:
            return None
        key, value, plan = found
        theirs = self.runs(plan, [self.target]).work.conventions.get(key)
        theirs = theirs or self.runs(plan).work.conventions.get(key)  # it may be stated later
        flag = f"--{key} {value}"
        if self.runs.topic.model.inputs()[key].is_flag:
            flag = f"--{key}" if value == "true" else f"--no-{key}"
        ours = plain_text(self.runs.solved.work.conventions[key], Style())
        return Convention(flag, plain_text(theirs, Style()) if theirs else None, ours)

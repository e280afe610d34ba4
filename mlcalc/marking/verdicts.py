"""The verdict on each answer of a sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from mlcalc.marking import advice
from mlcalc.marking.answer import Answer, Target
from mlcalc.marking.causes import Causes
from mlcalc.marking.compare import MISSING, Comparison, Fit, compare, same
from mlcalc.marking.replay import Plan
from mlcalc.marking.rounding import Rounding, as_in_the_calculator
from mlcalc.marking.runs import Runs
from mlcalc.marking.sheet import Sheet
from mlcalc.marking.ties import best_path
from mlcalc.working.records import Unordered

Verdict = Literal["correct", "rounding", "imprecise", "follow-through", "convention", "wrong"]
RIGHT = ("correct", "rounding")
OWN_PATHS = 16


@dataclass(frozen=True)
class Mark:
    """`expected` is a plain value, or None if it is undefined or withheld.

    `step` is the number of the solution's step that works it. `causes` are the slips, or the
    convention, that the diagnosis names.
    """

    name: str
    given: str
    expected: Any
    verdict: Verdict
    diagnosis: str | None
    step: int | None
    causes: tuple[str, ...] = ()
    in_solution: bool = field(default=True, repr=False)

    @property
    def is_right(self) -> bool:
        return self.verdict in RIGHT


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    sentences: Sequence[str | None] = ()
    causes: tuple[str, ...] = ()


class Judge:
    """Goes down one sheet in working order. The first verdict that fits wins."""

    def __init__(self, runs: Runs, sheet: Sheet, hint: bool) -> None:
        self.runs, self.answers, self.plan, self.hint = runs, sheet.answers, sheet.plan, hint
        self.true = runs(self.plan)
        self.against_true = {a: compare(a.given, self.true.value(a.target)) for a in self.answers}
        # No value depends on a later one, so those that are plainly right can go in at once.
        self.accepted = {a for a, c in self.against_true.items() if c.fit and not c.is_coarse}
        self.errors: list[Answer] = []  # not right, and not because of an earlier one
        runs.expect(answer.target for answer in self.answers if answer not in self.accepted)

    def marks(self) -> Iterator[Mark]:
        for answer in self.answers:
            finding = self._finding(answer)
            if finding.verdict in RIGHT:
                self.accepted.add(answer)
            elif finding.verdict != "follow-through":
                self.errors.append(answer)
            expected, step = self.true.value(answer.target), self.true.step(answer.target.path)
            yield Mark(
                answer.target.name,
                answer.text,
                None if self.hint or expected is MISSING else expected,
                finding.verdict,
                " ".join(filter(None, finding.sentences)) or None,
                step.number if step else None,
                finding.causes,
                expected is not MISSING,
            )

    def _finding(self, answer: Answer) -> Finding:
        found = self.against_true[answer]
        if not found.fit and self.plan.paper:  # --round-steps does not make exact work wrong
            unrounded = self._compare(answer, replace(self.plan, paper=None))
            found = unrounded if unrounded.fit else found
        if found.fit == Fit.EXACT:
            return Finding("correct", [self._tie(answer)])
        causes = Causes(self.runs, self.plan, answer)
        if found.fit == Fit.ROUNDED and not found.is_coarse:
            return Finding("correct", [advice.more_digits(causes.slips_on_this_line())])
        # A short value that the student's own working gives exactly is not a coarse one.
        is_own = found.is_coarse and self.errors and self._is_exactly_own(answer)
        if not is_own and (reason := self._rounding(answer, found)):
            doubt = advice.more_digits(causes.slips().names)
            if found.is_coarse:
                return Finding("imprecise", [advice.too_coarse(answer), doubt])
            return Finding("rounding", [reason, doubt])
        if self.errors and self._follows(answer):
            return Finding("follow-through", [advice.follows_from(self.errors)])

        slips = causes.slips() or causes.slips_after(self.answers)
        if convention := causes.convention():
            sentences = [advice.convention(answer, convention, self.hint), advice.also(slips)]
            return Finding("convention", sentences, (convention.cause, *slips.names))
        entry, expected = self.true.entry(answer.target.path), self.true.value(answer.target)
        difference = advice.difference(answer, expected, found, entry, self.hint)
        difference = difference or advice.impossible(answer, entry, self.runs.first.labels)
        return Finding("wrong", [difference, advice.slip(answer, slips)], slips.names)

    def _compare(self, answer: Answer, plan: Plan) -> Comparison:
        return compare(answer.given, self.runs.value(plan, answer.target))

    def _tie(self, answer: Answer) -> str | None:
        if not (self.plan.pins or self.plan.steer):
            return None
        if compare(answer.given, self.runs.first.value(answer.target)).fit:
            return None
        return advice.NOT_UNIQUE if self.plan.steer else advice.ANOTHER_TIE

    def _rounding(self, answer: Answer, found: Comparison) -> str | None:
        """Why an answer that is not the true value rounded is honest all the same."""
        if found.fit:
            return advice.TRUNCATED
        own = self._accepted_plan
        from_own = self._compare(answer, own)
        if from_own.fit and (found.is_coarse or not from_own.is_coarse):
            return advice.OWN_ROUNDING
        is_in_range = Rounding(self.runs, answer, self.plan, [own]).explains()
        return advice.EARLIER_ROUNDING if is_in_range else None

    @property
    def _accepted_plan(self) -> Plan:
        if all(self.against_true[answer].fit == Fit.EXACT for answer in self.accepted):
            return self.plan
        # Until the first error, one run on the whole sheet serves for every answer.
        kept = (a for a in self.answers if a in self.accepted or not self.errors)
        return replace(self.plan, own=tuple(kept))

    @cached_property
    def _own_plan(self) -> Plan:
        """The student's own working, which may meet ties that the true one does not."""
        plan = replace(self.plan, own=self.answers)
        targets = [answer.target for answer in self.answers]

        def ties(plan: Plan) -> set[tuple[Any, ...]]:
            met = self.runs.with_ties(plan, targets).ties_to(targets)
            return {(tie.taken.path, *tie.options) for tie in met}

        if not (own := ties(plan)) or own <= ties(self.plan):
            return plan
        return best_path(self.runs, plan, self.answers, OWN_PATHS)

    def _is_exactly_own(self, answer: Answer) -> bool:
        return self._compare(answer, self._own_plan).fit == Fit.EXACT

    def _follows(self, answer: Answer) -> bool:
        own = self._own_plan
        if self._compare(answer, own).fit:
            return True
        value = self.runs.value(own, answer.target)
        if same(value, self.runs.value(self._accepted_plan, answer.target)):
            return False
        # The student may have kept more digits in the calculator than went on the sheet.
        unrounded = replace(own, own=tuple(self._misfits()))
        if self._compare(answer, unrounded).fit:
            return True
        longer = (replace(own, own=errors) for errors in as_in_the_calculator(unrounded.own))
        return Rounding(self.runs, answer, own, [unrounded, *longer], slack=1).explains()

    def _misfits(self) -> Iterator[Answer]:
        """The errors so far. Of a vector, only the entries that are wrong."""
        for error in self.errors:
            path, keys = error.target
            pairs, value = self.against_true[error].misfits, self.true.value(error.target)
            if pairs and isinstance(value, list) and not isinstance(value, Unordered):
                for pair in pairs:
                    yield Answer(Target(path, keys + pair.keys), pair.typed.text, pair.typed)
            else:
                yield error

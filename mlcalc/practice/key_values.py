"""Which values to ask for in a problem that no draw has chosen them for."""

from collections.abc import Collection, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from mlcalc.marking.answer import Target
from mlcalc.marking.compare import MISSING, same
from mlcalc.marking.run import Run
from mlcalc.marking.typed import leaves
from mlcalc.practice.hints import gives_away
from mlcalc.working.blocks import Inline, Step, Text
from mlcalc.working.records import Entry, PerRow, Record
from mlcalc.working.solved import Solved

MOST_ROWS, MOST_ENTRIES, MOST_IN_A_STEP = 3, 12, 4
FIRST_STEPS, LAST_STEPS = 9, 3


class Section(NamedTuple):
    """Values that are asked for under one heading."""

    heading: Inline
    targets: list[Target]


def key_values(solved: Solved, stated: Collection[str]) -> list[Section]:
    """What each shown step arrives at. A long solution gives its first and last steps."""
    run, shown = Run(solved.work), set(solved.document.steps)
    sections = []
    for step, records in groupby(solved.work.records, lambda record: record.step):
        if step in shown and (targets := _of_step(run, list(records), stated)):
            sections.append(Section(_heading(run, step, targets), targets))
    if len(sections) > FIRST_STEPS + LAST_STEPS:
        del sections[FIRST_STEPS:-LAST_STEPS]
    return sections


def _of_step(run: Run, records: list[Record], stated: Collection[str]) -> list[Target]:
    """The last value, the headline ones, and those where students are known to slip."""
    worked = [r for r in records if r.kind != "report" and not _is_given(r, stated)]
    askable = [(r, list(_askable(run, r))) for r in worked or records if not _is_given(r, stated)]
    askable = [(record, targets) for record, targets in askable if targets]
    chosen = [
        target
        for record, targets in askable
        if record is askable[-1][0] or record.slips or len(record.path) == 1
        for target in targets
    ]
    new = [target for before, target in pairwise(chosen) if not _is_alias(run, before, target)]
    return [*chosen[:1], *new][-MOST_IN_A_STEP:]


def _is_alias(run: Run, before: Target, target: Target) -> bool:
    """Whether a headline answer only repeats the value before it: `root`, `node.root.best`."""
    is_headline = len(target.path) == 1 < len(before.path)
    return is_headline and same(run.value(before), run.value(target))


def _is_given(record: Record, stated: Collection[str]) -> bool:
    """A list under an input's name is new: weights after training."""
    if isinstance(record, PerRow) or ".".join(record.path) not in stated:
        return False
    return not isinstance(record.value, list)


def _askable(run: Run, record: Record) -> Iterator[Target]:
    """The values that are defined, and short enough to type on a line."""
    if isinstance(record, Entry) and record.rows > MOST_ENTRIES:
        return
    rows = [(name,) for name in record.names[:MOST_ROWS]] if isinstance(record, PerRow) else [()]
    for target in (Target((*record.path, *row)) for row in rows):
        entries = list(leaves(run.value(target)))
        if 0 < len(entries) <= MOST_ENTRIES and not any(x is None or x is MISSING for x in entries):
            yield target


def _heading(run: Run, step: Step, targets: list[Target]) -> Inline:
    number = f"Step {step.number}" if step.number else "Next"
    if step.title is None or any(gives_away(step.title, run.value(t)) for t in targets):
        return number
    return Text(f"{number}. ", step.title)

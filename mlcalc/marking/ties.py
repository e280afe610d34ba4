"""Finding the outcomes of ties that explain a student's answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count, islice

from mlcalc.marking.answer import Answer, Target
from mlcalc.marking.compare import compare
from mlcalc.marking.replay import Pin, Plan, Tie
from mlcalc.marking.run import Run
from mlcalc.marking.runs import Runs
from mlcalc.marking.steering import is_about

MOST_PATHS = 64
Faults = tuple[tuple[bool, ...], int]


def best_path(runs: Runs, plan: Plan, answers: Sequence[Answer], most: int = MOST_PATHS) -> Plan:
    """`plan` with its ties settled so that the first error comes as late as it can.

    One path must explain all the answers, which are in working order.
    """
    targets = [answer.target for answer in answers]
    best, least = plan, _faults(runs(plan, targets), answers)
    misfits = _misfits(runs(plan, targets), answers)
    if not misfits or not runs.with_ties(plan, misfits).ties_to(misfits):
        return plan
    order, seen = count(), {plan.pins}
    queue = [(least, next(order), plan.pins)]
    guide = replace(plan, guide=tuple(answers))
    guided = _departures(runs.with_ties(guide, targets).ties_to(targets))
    if guided not in seen:
        queue.insert(0, (((), 0), next(order), guided))
        seen.add(guided)
    for _ in range(most):
        if not queue or not least[1]:
            break
        tried = replace(plan, pins=heappop(queue)[2])
        run = runs.with_ties(tried, targets)
        faults = _faults(run, answers)
        if faults < least:
            best, least = tried, faults
        taken = _departures(run.ties_to(targets))
        for pins in _neighbours(taken, run.ties_to(_misfits(run, answers))):
            if pins not in seen:
                seen.add(pins)
                heappush(queue, (faults, next(order), pins))
    return best


def best_way(runs: Runs, plan: Plan, answers: Sequence[Answer]) -> Plan:
    """As `best_path`. Where infinitely many values are right, it tries the student's too."""
    best = best_path(runs, plan, answers)
    steer = tuple(answer for answer in answers if is_about(answer, runs.first.work.not_unique))

    def faults(plan: Plan) -> Faults:
        return _faults(runs(plan), answers)

    if not steer or not faults(best)[1]:
        return best
    return min(best, best_path(runs, replace(plan, steer=steer), answers), key=faults)


def _faults(run: Run, answers: Sequence[Answer]) -> Faults:
    """Which answers are far out, and how many do not fit."""
    found = [compare(answer.given, run.value(answer.target)) for answer in answers]
    return tuple(not each.is_near for each in found), sum(not each.fit for each in found)


def _departures(ties: Sequence[Tie]) -> frozenset[Pin]:
    return frozenset(tie.taken for tie in ties if tie.taken.option != tie.options[0])


def _misfits(run: Run, answers: Sequence[Answer]) -> list[Target]:
    return [a.target for a in answers if not compare(a.given, run.value(a.target)).fit]


def _neighbours(taken: frozenset[Pin], ties: Sequence[Tie]) -> Iterator[frozenset[Pin]]:
    """The paths that differ from `taken` at one of `ties`."""
    for tie in ties[:MOST_PATHS]:
        for option in tie.options[:MOST_PATHS]:
            if option != tie.taken.option:
                other = {tie.taken._replace(option=option)} if option != tie.options[0] else set()
                yield taken - {tie.taken} | other


def other_paths(runs: Runs, plan: Plan) -> Iterator[Run]:
    """The runs in which some ties go another way, the fewest departures first."""
    paths = [plan.pins]
    for pins in islice(paths, MOST_PATHS):
        run = runs.with_ties(replace(plan, pins=pins))
        yield run
        paths += [x for x in _neighbours(_departures(run.ties), run.ties) if x not in paths]

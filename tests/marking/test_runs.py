"""Marking's short cuts give what a whole run of the solver gives."""

from dataclasses import replace

import pytest

from mlcalc.marking.answer import Target
from mlcalc.marking.compare import same
from mlcalc.marking.paper import OPERATIONS, Paper
from mlcalc.marking.replay import Plan
from mlcalc.marking.runs import Runs
from mlcalc.practice.setting import set_problem
from mlcalc.topics import TOPICS


def departures(runs, target):
    rounded = Plan(paper=Paper(2, OPERATIONS), choices_of=runs.plan)
    return [rounded, *(replace(runs.plan, slip=slip) for slip in runs.first.slips(target.path)[:2])]


@pytest.mark.parametrize("topic", TOPICS)
def test_a_stopped_or_skipped_run_gives_the_value_of_a_whole_one(topic):
    statement = set_problem(topic, 1, "exam").statement
    whole, short = Runs(statement, 30, None), Runs(statement, 30, None)
    targets = list(map(Target, whole.first.names.under(most=2)))
    for target in targets[:: 1 + len(targets) // 5]:
        for plan in departures(whole, target):
            assert same(short.value(plan, target), whole(plan).value(target)), (target, plan)


def test_a_run_stops_at_the_last_value_asked_about_and_goes_further_when_it_must():
    runs = Runs(set_problem("kmeans", 1, "exam").statement, 30, None)
    plan, early = Plan(convention=("metric", "manhattan")), Target(("iteration", "1", "centroids"))
    assert runs(plan, [early]).work.records[-1].path == early.path
    assert runs(plan, [Target(("sse",))]).position(("sse",))


def test_a_dropped_run_is_remembered_by_its_values(monkeypatch):
    monkeypatch.setattr("mlcalc.marking.runs.RUNS_KEPT", 4)
    runs, sse = Runs(set_problem("kmeans", 1, "exam").statement, 30, None), Target(("sse",))
    plans = [Plan(paper=Paper(2, habit), choices_of=runs.plan) for habit in range(6)]
    values = [runs.value(plan, sse) for plan in plans]
    monkeypatch.setattr(runs, "_replayed", None)
    assert [runs.value(plan, sse) for plan in plans] == values

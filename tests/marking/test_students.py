"""A small run of the simulated students; tests/benchmarks/students.py gives the full figures."""

from statistics import mean

import pytest

from mlcalc.topics import TOPICS
from tests.benchmarks.students import measure


@pytest.mark.parametrize("topic", TOPICS)
def test_simulated_students(topic):
    outcomes = measure(topic, problems=1, seed=1)
    assert mean(outcomes["honest, 3-4 dp"]) >= 0.95
    assert mean(outcomes["slip named"] or [True]) >= 0.8
    assert mean(outcomes["followed through"] or [True]) >= 0.95
    assert not any(outcomes["guess accepted"])

"""A small run of tests/benchmarks/fuzzed.py, and the extremes that it seldom reaches."""

import pytest

import mlcalc
from mlcalc.errors import InputError
from mlcalc.topics import TOPICS
from tests.benchmarks.fuzzed import inputs

TABLE = "a,y; p,yes; q,no; p,yes"


@pytest.mark.parametrize("topic", TOPICS)
def test_bad_input_ends_in_marks_or_a_plain_message(topic):
    for _, attempt in inputs(topic, 12, seed=0):
        attempt()  # it asserts


@pytest.mark.parametrize("answer", ["9^9^9", "1e99999999", "(" * 51 + "1" + ")" * 51, "9" * 5000])
def test_a_number_past_a_limit_is_refused(answer):
    with pytest.raises(InputError, match="cannot read the answer 'entropy'"):
        mlcalc.check("entropy", {"entropy": answer}, counts="9,5")


def test_a_label_that_looks_like_a_huge_number_is_wrong(verdicts):
    assert verdicts("tree", {"root": "1e99999999"}, data=TABLE) == ["wrong"]


def test_a_tree_nested_too_deep_is_refused():
    with pytest.raises(InputError, match="limit of 50 deep"):
        mlcalc.check("tree", {"tree": "{a: " * 5000 + "b" + "}" * 5000}, data=TABLE)


def test_a_long_list_is_cut_short_in_the_report():
    marks = mlcalc.check("kmeans", {"assignment": "1," * 5000}, values="1,2,8,9", k=2)
    assert len(marks.render("terminal")) < 2000 and "5,000 entries" in marks.marks[0].diagnosis


def test_a_quiz_ends_whatever_is_piped_in(cli):
    arguments = "quiz", "entropy", "--seed", 1
    assert "so far" not in cli(*arguments, stdin="(\n" * 2000).output
    assert "limit of 100,000 characters" in cli(*arguments, stdin="1" * 200_000).output

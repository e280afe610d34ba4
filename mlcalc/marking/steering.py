"""Answers of which infinitely many are right, such as a basis for a repeated eigenvalue.

The solver reads the student's numbers through `work.theirs`, and goes on with the right answer
that lies nearest to them. The student's is right if it is that one, but for rounding.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import Any

from mlcalc.marking.answer import Answer, replaced
from mlcalc.marking.compare import Keys, compare
from mlcalc.marking.typed import Typed, leaves
from mlcalc.working.blocks import is_number
from mlcalc.working.numbers import Value, number
from mlcalc.working.records import Path

LARGEST, FLOAT_PLACES = 10**100, 8


def is_about(answer: Answer, names: Collection[Path]) -> bool:
    """Whether an answer gives one of these values, or one of their rows."""
    return answer.target.path in names or answer.target.path[:-1] in names


def numbers_under(path: Path, answers: Sequence[Answer]) -> dict[Keys, Value]:
    """Each number typed for a value, by its row's name or its position."""

    def numbers(given: Any, keys: Keys) -> Iterator[tuple[Keys, Value]]:
        if isinstance(given, list):
            for at, item in enumerate(given):
                yield from numbers(item, (*keys, at))
        elif isinstance(given, Typed) and given.number is not None and abs(given.number) < LARGEST:
            yield keys, given.number

    return dict(
        pair
        for answer in answers
        if is_about(answer, [path])
        for pair in numbers(answer.given, (*answer.target.path[len(path) :], *answer.target.keys))
    )


def as_written(value: Any, path: Path, answers: Sequence[Answer]) -> Any:
    """`value`, with the student's entry wherever rounding can account for the difference.

    Rounding one entry moves the nearest right answer in all of them, by up to about one unit.
    """
    own = [answer for answer in answers if answer.target.path == path]
    slack = _slack(answers) if own else 0
    for answer in own:
        for pair in compare(answer.given, answer.target.within(value)).pairs or ():
            mine = pair.typed.number
            if mine is None or not is_number(pair.value) or (pair.fit and not pair.is_coarse):
                continue
            if abs(mine - number(pair.value)) <= slack:
                value = replaced(value, answer.target.keys + pair.keys, mine)
    return value


def _slack(answers: Sequence[Answer]) -> Value:
    """A unit in the coarsest rounded entry, but always small beside the largest."""
    typed = [x for answer in answers for x in leaves(answer.given) if isinstance(x, Typed)]
    places = min((x.places for x in typed if x.places and x.places >= 2), default=FLOAT_PLACES)
    sizes = (abs(x.number) for x in typed if x.number and abs(x.number) < LARGEST)
    return min(Fraction(1, 10 ** min(places, FLOAT_PLACES)), max(sizes, default=Fraction(0)) / 25)

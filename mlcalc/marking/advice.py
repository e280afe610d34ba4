"""What the tutor says. With `hint`, no sentence holds any part of a right value."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from mlcalc.errors import counted, listed
from mlcalc.marking.answer import Answer, Target
from mlcalc.marking.causes import Convention, Slips
from mlcalc.marking.compare import MISSING, Comparison, compare
from mlcalc.marking.formulas import in_letters_of
from mlcalc.marking.labels import Spellings
from mlcalc.marking.replay import can_carry, is_choice
from mlcalc.marking.typed import Typed
from mlcalc.working.numbers import is_whole, round_decimal
from mlcalc.working.records import Entry, Formula, Unordered

ANOTHER_TIE = "There is a tie, and your way of settling it is as good as the solution's."
NOT_UNIQUE = "More than one answer is right, and yours is as good as the solution's."
TRUNCATED = "The last digit is cut off rather than rounded, which is fine."
OWN_ROUNDING = "This follows from your own rounded values."
EARLIER_ROUNDING = "The small difference is what rounding the earlier steps gives."
LONGEST_QUOTE, SHOWN_PLACES = 30, 4


def _subject(answer: Answer) -> str:
    return answer.text if len(answer.text) <= LONGEST_QUOTE else "Your answer"


def _when(slips: Sequence[str]) -> str:
    return ", or ".join(f"when {slip}" for slip in slips)


def too_coarse(answer: Answer) -> str:
    return f"{_subject(answer)} is too coarse to tell. Give at least two significant digits."


def more_digits(slips: Sequence[str]) -> str | None:
    if not slips:
        return None
    return f"It is also what you get {_when(slips)}; more digits would tell."


def follows_from(errors: Sequence[Answer]) -> str:
    source = f"your {errors[0].target.name}" if len(errors) == 1 else "your earlier values"
    return f"The method is right: this follows from {source}."


def slip(answer: Answer, slips: Slips) -> str | None:
    if not slips:
        return None
    doubt = "" if slips.sure else "possibly "
    return f"{_subject(answer)} is {doubt}what you get {_when(slips.names)}."


def also(slips: Slips) -> str | None:
    return f"It is possibly also what you get {_when(slips.names)}." if slips else None


def convention(answer: Answer, found: Convention, hint: bool) -> str:
    theirs = f"with {found.theirs}" if found.theirs else "under another convention"
    ours = "another" if hint else found.ours  # a convention can quote a value, such as k
    return (
        f"{_subject(answer)} is right {theirs}. "
        f"This problem uses {ours}; {found.flag} changes that."
    )


def difference(
    answer: Answer, expected: Any, found: Comparison, entry: Entry | None, hint: bool
) -> str | None:
    """Where a wrong answer differs, if that is not plain from seeing the two."""
    given = answer.given
    if expected is MISSING:
        return "The solution has no such value, and it does not follow from your earlier ones."
    if isinstance(given, Typed):
        return _of_one(given, expected, entry) or (None if hint else _last_digits(found))
    if found.pairs is not None:
        places = [Target((), pair.keys).name for pair in found.misfits]
        many = len(places) > 1
        return (
            f"{'Entries' if many else 'Entry'} {listed(places)} {'differ' if many else 'differs'}."
        )
    if hint or not isinstance(given, list) or not isinstance(expected, list):
        return None
    if len(given) != len(expected):
        return f"It has {counted(len(given), 'entry', 'entries')}, and needs {len(expected):,}."
    if isinstance(expected, Unordered) and len(given) <= LONGEST_QUOTE:
        strays = sum(not any(compare(x, y).fit for y in expected) for x in given)
        if strays:
            verb = "does" if strays == 1 else "do"
            return f"{strays} of its {len(given)} members {verb} not belong."
    return None


def impossible(answer: Answer, entry: Entry | None, labels: Spellings) -> str | None:
    """Says so if a choice is not among those that the step could make."""
    if entry is None or entry.kind != "fact" or entry.allows is None:
        return None
    if not is_choice(entry.value):
        return None
    with suppress(ValueError):
        if not can_carry(entry, answer.put_into(entry.value, labels)):
            return f"{_subject(answer)} is not a possible value here; check how it is written."
    return None


def _last_digits(found: Comparison) -> str | None:
    """The value in full, where the report's usual digits would hide the difference."""
    for pair in found.misfits:
        places = pair.typed.places or 0
        if pair.measure is not None and pair.is_near and SHOWN_PLACES < places <= 40:
            return f"To {places} decimals it is {round_decimal(pair.measure, places):f}."
    return None


def _of_one(given: Typed, expected: Any, entry: Entry | None) -> str | None:
    if isinstance(expected, Formula) and given.formula is not None:
        letters = in_letters_of(given.formula, expected.expr).symbols
        strange = [letter for letter in letters if letter not in expected.expr.symbols]
        return f"The answer should not depend on {listed(strange, 'or')}." if strange else None
    is_count = entry is not None and entry.kind == "count" and isinstance(expected, int)
    if is_count and given.number is not None and not is_whole(given.number):
        return "This is a count, so it must be a whole number."
    return None

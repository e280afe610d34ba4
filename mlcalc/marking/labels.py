"""What two ways of writing one label or name have in common."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import filterfalse

from mlcalc.inputs import scalars

_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "−": "-", "⇒": "=>", "→": "=>", "{": "", "}": ""})
_FILLER = re.compile(r"[\s_]+|(?<=[^\W\d])-(?=[^\W\d])")
_ROW_NUMBER = re.compile("[1-9][0-9]{0,8}")
_DECIMAL = re.compile(r"(?<![\w.])([0-9]*)\.([0-9]*?)0*(?![\w.])")


@lru_cache(maxsize=4096)
def label_key(label: str) -> object:
    """The same for `Age ≤ 30.0` and `age<=30`, for `a|b` and `b|a`, `a,b => c` and `b,a -> c`."""
    whole = scalars.label_key(label.strip())
    if not isinstance(whole, str):
        return whole
    text = _FILLER.sub("", whole.translate(_SIGNS).replace("->", "=>")) or whole
    text = _DECIMAL.sub(_shortest, text)
    return tuple(map(_items, text.split("=>")))


def _items(text: str) -> object:
    """Items in any order, but conditions in theirs: they are a path down a tree."""
    items = map(_condition, text.split(","))
    return tuple(items) if re.search("[=<>]", text) else frozenset(items)


def is_condition(name: str) -> bool:
    """Whether a name describes a split, as `Age<=30` and `red|blue` do."""
    return re.search("[=<>|]", name) is not None


def _shortest(number: re.Match[str]) -> str:
    return f"{number[1] or 0}.{number[2]}".rstrip(".") if number[0] != "." else "."


def _condition(text: str) -> tuple[str, frozenset[str]]:
    column, _, values = text.rpartition("=")
    return column, frozenset(values.split("|"))


class Spellings:
    """Known labels, looked up by any way of writing them."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._source = labels

    @cached_property
    def labels(self) -> dict[str, None]:
        return dict.fromkeys(self._source)

    @cached_property
    def _by_key(self) -> dict[object, list[str]]:
        """Without row numbers, of which there may be a million, each its own key."""
        found = defaultdict(list)
        for label in filterfalse(_ROW_NUMBER.fullmatch, self.labels):
            found[label_key(label)].append(label)
        return found

    def _with_key(self, key: object) -> list[str]:
        is_row = _ROW_NUMBER.fullmatch(str(key)) and str(key) in self.labels
        return [str(key)] * bool(is_row) + self._by_key.get(key, [])

    def find(self, typed: str) -> list[str]:
        """Every label that `typed` could mean. An exact spelling wins."""
        if typed in self.labels:
            return [typed]
        return self._with_key(label_key(typed)) or self._with_key(label_key(scalars.key(typed)))

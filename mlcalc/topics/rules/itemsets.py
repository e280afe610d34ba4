"""Reading itemsets and rules, and matching their items to those in the baskets."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from mlcalc.errors import InputError, listed, quoted
from mlcalc.inputs import lists
from mlcalc.inputs.fields import Shape, reads
from mlcalc.inputs.scalars import find, pick, text
from mlcalc.topics.rules.baskets import braced
from mlcalc.topics.rules.listing import items_in

_ARROW = re.compile(r"=+>|-+>|[⇒→⟹⟶]")


@dataclass(frozen=True)
class Rule:
    """Baskets with everything on the `left` tend to have everything on the `right`."""

    left: Sequence[str]
    right: Sequence[str]

    def __str__(self) -> str:
        return f"{braced(self.left)} ⇒ {braced(self.right)}"

    def among(self, known: Sequence[str]) -> Rule:
        """The rule with its items spelt as in `known`."""
        rule = Rule(matched(self.left, known, "rule"), matched(self.right, known, "rule"))
        if shared := [item for item in rule.left if item in rule.right]:
            message = f"{rule} has {listed(shared)} on both sides; expected each item on one"
            raise InputError(message, "rule")
        return rule


def matched(typed: Sequence[str], known: Sequence[str], key: str) -> list[str]:
    """Items as spelt in `known`. `A B` and `AB` stand for A and B, unless they are items."""
    found: list[str] = []
    for item in typed:
        readings = [[item], item.split(), re.split(r"\s*[&∧^+]\s*|\s+and\s+", item)]
        readings += [list(item)] if item.isalpha() else []
        parts = next((r for r in readings if all(find(part, known) for part in r)), [item])
        found += [pick(part, known, "item", key) for part in parts]
    return list(dict.fromkeys(found))


def _entries(raw: object) -> list[object]:
    """What a repeated flag, a YAML list, or one text with semicolons holds."""
    entries: list[object] = []
    for entry in raw if isinstance(raw, list) else [raw]:
        entries += filter(None, lists.split(entry, ";\n")) if isinstance(entry, str) else [entry]
    if not entries:
        raise InputError("expected at least one")
    return entries


def _rule(raw: object) -> Rule:
    sides = [items_in(side) for side in _ARROW.split(text(raw, "a rule, in quotes"))]
    if len(sides) != 2 or not all(sides):
        expected = "items on each side of one arrow, in quotes: 'bread, butter => milk'"
        raise InputError(f"expected {expected}, not {quoted(raw)}")
    return Rule(*sides)


def _itemsets(raw: object) -> list[list[str]]:
    itemsets: list[list[str]] = []
    for entry in _entries(raw):
        parts = lists.split(entry, ",") if isinstance(entry, str) else []
        several = len(parts) > 1 and all(part.startswith("{") for part in parts)
        itemsets += map(items_in, parts if several else [entry])
    if not all(itemsets):
        raise InputError("expected at least one item in each itemset")
    return itemsets


Rules = Annotated[
    list[Rule], reads(lambda raw: [_rule(x) for x in _entries(raw)]), Shape("A=>B", repeatable=True)
]
Itemsets = Annotated[list[list[str]], reads(_itemsets), Shape("A,B", repeatable=True)]

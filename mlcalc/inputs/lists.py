"""Lists, matrices and mappings, whether YAML built them or they were typed on one line."""

import re
from typing import Any

from mlcalc.errors import InputError, quoted
from mlcalc.inputs.scalars import text

_OPEN, _CLOSE = "([{", ")]}"


def split(typed: str, separators: str) -> list[str]:
    """Split outside brackets."""
    if not re.search(r"[(\[{]", typed):
        return [part.strip() for part in re.split(f"[{separators}]", typed)]
    parts, start, depth = [], 0, 0
    for at, character in enumerate(typed):
        depth += (character in _OPEN) - (character in _CLOSE)
        if character in separators and depth <= 0:
            parts.append(typed[start:at].strip())
            start = at + 1
    return [*parts, typed[start:].strip()]


def unwrapped(typed: str) -> str:
    """The text inside brackets that enclose all of it, or else the text."""
    typed, depth = typed.strip(), 0
    for at, character in enumerate(typed):
        depth += (character in _OPEN) - (character in _CLOSE)
        if depth <= 0:
            return typed[1:-1].strip() if 0 < at == len(typed) - 1 else typed
    return typed


def items(raw: object) -> list[Any]:
    """The entries of a list: `1,-2,3`, `[1, 2]`, `(1,2),(3,4)`, or a YAML list."""
    if isinstance(raw, list):
        opened = [item for item in raw if isinstance(item, str) and ("(" in item or ")" in item)]
        if opened and any(item.count("(") != item.count(")") for item in opened):
            return split(",".join(map(text, raw)), ",")  # YAML cuts [(1,2),(3,4)] at each comma
        return raw
    inside = unwrapped(text(raw, "a list"))
    if len(split(inside, ",")) > 1 and len(split(inside, ";")) > 1:
        raise InputError(f"expected one list, separated by commas, not {quoted(raw)}")
    parts = split(inside, ",;\n") if inside else []
    if len(parts) == 1 and re.fullmatch(r"[+\-−]?[0-9./]+(?:\s+[+\-−]?[0-9./]+)+", inside):
        if "/" in inside and len(inside.split()) == 2 and "/" not in inside.split()[0]:
            raise InputError(f"{quoted(raw)} could be one number or two; use a comma, or 3/2")
        return inside.split()
    return parts[:-1] if len(parts) > 1 and not parts[-1] else parts


def rows(raw: object) -> list[list[Any]]:
    """The rows of a matrix: `1,2; 3,4`, `(1,2),(3,4)`, `[[1,2],[3,4]]`, or YAML lists.

    A flat list is one row.
    """
    if isinstance(raw, str):
        lines = [line for line in split(unwrapped(raw), ";\n") if line]
        if len(lines) > 1:
            return [items(line) for line in lines]
    entries = items(raw)
    return [items(entry) for entry in entries] if is_nested(entries) else [entries]


def is_nested(entries: list[Any]) -> bool:
    """Whether a list's entries are themselves lists or points."""
    return any(
        isinstance(entry, list) or (isinstance(entry, str) and unwrapped(entry) != entry.strip())
        for entry in entries
    ) or all(isinstance(entry, str) and len(split(entry, ",")) > 1 for entry in entries)


def is_mapping(raw: object) -> bool:
    if isinstance(raw, str):
        first = split(unwrapped(raw), ",;")[0]
        return re.match(r"[^<>=]*[^<>=\s]\s*(=|:\s)", first) is not None
    return isinstance(raw, dict)


def mapping(raw: object) -> dict[str, Any]:
    """`Outlook=Sunny,Wind=Weak`, `a=1,2; b=3,4`, or a YAML mapping."""
    if isinstance(raw, dict):
        return raw
    found: dict[str, Any] = {}
    inside = unwrapped(text(raw, "names with values, such as a=1,b=2"))
    for part in filter(None, split(inside, ";" if len(split(inside, ";")) > 1 else ",")):
        pair = re.fullmatch(r"(.+?)\s*(?:(?<![<>])=|:\s)\s*(.*)", part, re.DOTALL)
        if not pair:
            raise InputError(f"expected name=value, not {quoted(part)}")
        if pair[1] in found:
            raise InputError(f"{quoted(pair[1])} is given twice")
        found[pair[1]] = pair[2]
    return found

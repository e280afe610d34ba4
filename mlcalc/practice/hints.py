"""Help with one value that stops short of its result: the formula, or the numbers substituted."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from mlcalc.marking.answer import Target
from mlcalc.marking.compare import MISSING
from mlcalc.marking.report import shown
from mlcalc.marking.run import Run
from mlcalc.marking.typed import leaves
from mlcalc.render import Style
from mlcalc.render.data import plain_text
from mlcalc.working.blocks import (
    Block,
    Equation,
    Inline,
    Marked,
    Maths,
    Matrix,
    Step,
    Table,
    Text,
    nested,
)
from mlcalc.working.expr import Expr, Num, Symbol
from mlcalc.working.records import Path, PerRow

NO_FORMULA = "The working gives no formula for this. An empty line shows the step."
NO_ARITHMETIC = "There is nothing to substitute: it is found from the data or from earlier values."
MOST_FORMULAS = 3
LETTERS = "abcdfghjkmnpqrstuv"


def formula(run: Run, target: Target) -> list[Block]:
    """What heads the value's own line or column; failing that, what the working states nearby."""
    value, steps = run.value(target), list(_steps_like(run, target.path))
    if not steps:
        return [Text(NO_FORMULA)]
    working = [leaf for leaf in leaves(_working(run, target)) if leaf is not None]
    heads = list(_heads(steps[0], working))
    if own := [head for head in heads if re.search("[=←·/]| [−+] ", _text(head))]:
        return _few(own)
    # A head that is only a letter may be defined further up.
    earlier = run.work.steps[: run.work.steps.index(steps[0]) + 1]
    letters = {_letter(head) for head in heads}
    defined = [f for step in earlier for f in _stated(step, value) if _letter(f) in letters]
    if defined:
        return _few(defined[-1:])
    form = _form(working[0], isinstance(value, list)) if working else []
    for step in steps:
        if stated := _stated(step, value):
            return [*form, Text("This step uses:"), *_few(stated)]
    if form:
        return form
    title = steps[0].title
    about: list[Block] = [Text("Step: ", title)] if title and not gives_away(title, value) else []
    return [*about, Text(NO_FORMULA)]


def _heads(step: Step, working: Sequence[Expr]) -> Iterator[Maths]:
    """The heads of the lines and columns that work any of `working`."""

    def works(item: Block | Inline) -> bool:
        if isinstance(item, Marked):
            return works(item.content)
        sources = leaves(nested(_source, item.value)) if isinstance(item, Equation) else ()
        return any(source is own for source in sources for own in working)

    for block in step.blocks:
        for item in block.parts if isinstance(block, Text) else [block]:
            if isinstance(item, Equation) and item.head and works(item):
                yield item.head
        if isinstance(block, Table):
            for head, *cells in zip(block.header, *block.rows, strict=False):
                if isinstance(head, Maths) and any(map(works, cells)):
                    yield head


def _stated(step: Step, value: Any) -> list[Maths]:
    """A step's general formulas. A line that ends in a result is about some other value."""
    items = [step.title, *(block for block in step.blocks if not isinstance(block, Equation))]
    return [found for item in items for found in _formulas(item) if not gives_away(found, value)]


def _letter(maths: Maths) -> str:
    return re.split(" [=←] ", _text(maths))[0].rstrip("₀₁₂₃₄₅₆₇₈₉ᵢⱼ")


def _few(formulas: Sequence[Maths]) -> list[Block]:
    different: dict[str, Block] = {_text(found): found for found in formulas}
    return list(different.values())[:MOST_FORMULAS]


def _form(working: Expr, is_entry: bool) -> list[Block]:
    if sum(not node.args for node in working.walk()) > len(LETTERS):
        return []
    form = Maths("{}", _in_letters(working, iter(LETTERS)))
    return [Text(f"{'An entry' if is_entry else 'It'} has the form ", form)]


def _in_letters(expr: Expr, letters: Iterator[str]) -> Expr:
    """The same arithmetic with a new letter for each number, except exponents and bases."""
    if not expr.args:
        return Symbol(next(letters))
    if expr.op in ("pow", "log") and not expr.args[1].args:
        return expr.with_args([_in_letters(expr.args[0], letters), expr.args[1]])
    return expr.with_args(_in_letters(arg, letters) for arg in expr.args)


def substituted(run: Run, target: Target) -> list[Block]:
    working = _working(run, target)
    if all(leaf is None for leaf in leaves(working)):
        return [Text(NO_ARITHMETIC)]
    entries = nested(lambda item: "?" if item is None else item, working)
    is_matrix = isinstance(entries, list) and all(isinstance(row, list) for row in entries)
    return [Maths("{} = {}", target.name, Matrix(entries) if is_matrix else entries)]


def gives_away(item: Inline, value: Any) -> bool:
    """Whether some words or notation name a label of `value`, or state it as a number."""
    text = _text(item)
    if isinstance(item, Maths) and not item.args and not isinstance(value, str):
        return text.endswith(f"= {_text(shown(value))}")
    words = (_text(shown(leaf)) for leaf in leaves(value))
    return any(re.search(rf"(?<![\w.]){re.escape(word)}(?!\w|\.\d)", text) for word in words)


def _text(item: Inline) -> str:
    return plain_text(item, Style())


def _source(item: Any) -> Expr | None:
    """The arithmetic behind a number, if it has any."""
    source = item.source if isinstance(item, Num) else item
    if not isinstance(source, Expr) or source.symbols:
        return None
    return source if (source.args[0].args if source.op == "neg" else source.args) else None


def _working(run: Run, target: Target) -> Any:
    entry = run.entry(target.path)
    if entry is None:
        return None
    source = entry.source() if entry.kind == "report" else entry.source
    working = target.within(nested(_source, source))
    return None if working is MISSING else working


def _steps_like(run: Run, path: Path) -> Iterator[Step]:
    """The value's step, then the same value's in other passes: the first may hold the formula."""
    position = run.position(path)
    if position is None:
        return
    own = run.work.records[position[0]]
    yield own.step
    for record in run.work.records[: position[0]]:
        is_alike = isinstance(record, PerRow) == isinstance(own, PerRow)
        if is_alike and _unnumbered(record.path) == _unnumbered(own.path):
            yield record.step


def _unnumbered(path: Path) -> Path:
    return tuple("" if part.isdecimal() else part for part in path)


def _formulas(item: Block | Inline) -> Iterator[Maths]:
    """The equations in `item` that hold symbols and labels only."""
    if isinstance(item, Maths):
        is_general = all(isinstance(arg, str) for arg in item.args)
        if is_general and re.search(" [=←] (?!{}$)", item.template):
            yield item
    elif isinstance(item, Text | Table):
        for part in item.parts if isinstance(item, Text) else item.header:
            yield from _formulas(part)

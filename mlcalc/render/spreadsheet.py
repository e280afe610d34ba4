"""Tables as CSV that a spreadsheet opens safely, and that mlcalc reads back unchanged."""

import re
from decimal import Decimal
from functools import cache, partial
from typing import Any

from mlcalc.inputs.formula import DECIMAL
from mlcalc.inputs.grid import LIKE_A_FORMULA
from mlcalc.render.data import dumps
from mlcalc.render.notation import UNSAFE
from mlcalc.working.expr import Operand, num
from mlcalc.working.numbers import decimal_places, to_decimal
from mlcalc.working.page import Sheet

_FORMULA = re.compile(rf"(?![+-]{DECIMAL}%?\Z){LIKE_A_FORMULA}")
# Anything that a reader could take for a separator, or for the start of YAML.
_NEEDS_QUOTES = re.compile(r'[,;|:"\t\r\n]|^[\[{]')


def sheet_csv(sheet: Sheet) -> str:
    alone = len(sheet) == 1
    columns = [[_text(name, alone), *_cells(cells, alone)] for name, cells in sheet]
    return "\n".join(map(",".join, zip(*columns, strict=True))) + "\n"


def _cells(cells: Any, alone: bool) -> list[str]:
    if hasattr(cells, "tolist"):
        return dumps(cells.tolist())[1:-1].decode().split(",") if len(cells) else []
    text = cache(partial(_text, alone=alone))
    cells = list(cells)  # one number may fill many cells, and is known by its id
    numbers = {id(cell): cell for cell in cells if not isinstance(cell, str)}
    decimals = {key: _decimal(number) for key, number in numbers.items()}
    return [text(cell) if isinstance(cell, str) else decimals[id(cell)] for cell in cells]


def _text(cell: str, alone: bool) -> str:
    """In a table of one column, a space could pass for the separator too."""
    cell = UNSAFE.sub(lambda found: found[0] if found[0] in "\t\r\n" else "?", cell)
    cell = f"'{cell}" if _FORMULA.match(cell) else cell
    if _NEEDS_QUOTES.search(cell) or (alone and (" " in cell or not cell)):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _decimal(number: Operand) -> str:
    """In full if its decimals end; otherwise with every digit that a double can hold."""
    if isinstance(number, int | float):
        return repr(number)
    value = num(number).value
    decimal: Decimal = to_decimal(value)
    if decimal_places(value) is not None and abs(decimal.adjusted()) < 60:
        return f"{decimal:f}"
    return repr(float(decimal)) if abs(decimal.adjusted()) < 15 else f"{decimal:.20e}"

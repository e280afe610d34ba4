"""From a grid of text to named columns: what is a title, a header or a row's name."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from mlcalc.errors import InputError, counted, quoted
from mlcalc.inputs.column import MISSING, Column
from mlcalc.inputs.decimal_marks import settle_decimal_marks
from mlcalc.inputs.grid import MAX_TITLES, Grid, describe_row
from mlcalc.inputs.scalars import is_numeral

ID_HEADERS = {
    *("", "#", "id", "no", "nr", "number", "name", "point", "day", "rid", "tid", "instance"),
    *("example", "obs", "observation", "row", "index", "sample", "record", "object", "case"),
    *("transaction", "basket", "s.no", "sno", "sl no", "unnamed: 0"),
}


@dataclass
class Excerpt(Grid):
    """Some `lines` of columns already read, with only their header in `rows`.

    Errors point to where the lines were written.
    """

    columns: Sequence[Column] = field(default=(), repr=False)

    def where(self, row: int) -> str:
        return self.columns[-1].place(self.lines[row - 1]) if row else self.source

    def cut(self, note: Callable[[str], None]) -> list[Column]:
        parts = [column.take(self.lines) for column in self.columns]
        for name, part in zip(self.rows[0], parts, strict=True):
            part.name, part.place, part.note = name, lambda row: self.where(row + 1), note
        return parts


def is_id_header(cell: str) -> bool:
    name = cell.strip().casefold().rstrip(".")
    return name in ID_HEADERS or name.endswith((" id", "_id", "-id"))


def _is_number(cell: str) -> bool:
    return is_numeral(cell.strip().replace(",", "."))


def has_header(rows: list[list[str]]) -> bool:
    """Whether the first of equally long rows names the columns."""
    first = [cell.strip() for cell in rows[0]]
    below = [[cell.strip() for cell in column] for column in zip(*rows[1:1000], strict=True)]
    if not below:
        return not any(map(_is_number, first))
    numeric = [2 * sum(map(_is_number, column[:20])) > len(column[:20]) for column in below]
    recurs = [  # a lone letter must match in case: Y above y and n names the column
        cell in column if len(cell) == 1 else cell.casefold() in map(str.casefold, column)
        for cell, column in zip(first, below, strict=True)
    ]
    if is_id_header(first[0]) and not recurs[0]:
        return True
    if any(numeric) and rows[0] in rows[1:1000] and not any(map(_is_number, first)):
        return True  # two files joined, each with its header
    cells = list(zip(first, numeric, recurs, strict=True))
    if any(n and not _is_number(c) and c.casefold() not in MISSING and not r for c, n, r in cells):
        return True
    like_data = [(n and _is_number(c)) or r for c, n, r in cells]
    if len(first) > 1 and not like_data[0] and len(set(below[0])) == len(below[0]):
        like_data = like_data[1:]  # a column of names says nothing either way
    return 2 * sum(like_data) <= len(like_data)


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _titles(grid: Grid) -> int:
    """How many rows are above the table."""
    rows = grid.rows
    width = Counter(map(_filled, rows[:200][::-1])).most_common(1)[0][0]
    length = Counter(map(len, rows[:200][::-1])).most_common(1)[0][0]
    start = 0
    while start < min(MAX_TITLES, len(rows) - 2) and not grid.header:
        row = rows[start]
        if _is_plainly_title(grid, start):
            start += 1
            continue
        if width == 1:
            break
        lone = _filled(row) == 1 and (width > 2 or bool(row[0].strip()))
        words = not any(map(_is_number, row)) or grid.separator == " "
        rest = [r for r in rows[start + 1 : 200] if len(r) == length]
        above_header = len(row) != length and words and bool(rest) and has_header(rest)
        if above_header and len(row) == length - 1 > 1 and any(map(_is_number, rest[0])):
            break  # a header that is one cell short
        if not (above_header or (lone and words and (len(row) == 1 or has_header(rest or [row])))):
            break
        start += 1
    return start


def _is_plainly_title(grid: Grid, at: int) -> bool:
    """Whether a row is a caption, or stands apart, above what can only be a header."""
    names, cells = ([cell.strip() for cell in row] for row in grid.rows[at + 1 : at + 3])
    if any(name[:1].isdigit() or _is_number(name) for name in names) or not any(names):
        return False
    if grid.is_caption(at):
        return has_header([row for row in grid.rows[at + 1 : 200] if len(row) == len(names)])
    is_column = len(names) == len(grid.rows[at]) == 1 and grid.separator != "|"
    if is_column and grid.stands_apart(at) and _heads_labels(grid.rows[at + 1 : 200]):
        return True
    pairs = zip(names, cells, strict=False)
    above_number = any(name.casefold() not in MISSING and _is_number(c) for name, c in pairs)
    return above_number and grid.stands_apart(at) and not any(map(_is_number, grid.rows[at][:1]))


def _heads_labels(rows: list[list[str]]) -> bool:
    """Whether the first cell of one column is unlike those below it, which mostly recur."""
    labels = Counter(row[0].strip().casefold() for row in rows)
    return labels[rows[0][0].strip().casefold()] == 1 and 2 * len(labels) < labels.total() + 3


def _as_one_column(grid: Grid, header: bool | None, note: Callable[[str], None]) -> Grid:
    """Put together the cells of one column that were cut at decimal commas or between words."""
    top, body = grid.rows[0], grid.rows[1:]
    if len(top) > 1 or _is_number(top[0]) or header is False or grid.unit != "line":
        return grid
    if grid.separator not in ", " or all(len(row) == 1 for row in body):
        return grid
    cells = [grid.separator.join(row).strip() for row in body[:1000]]
    if grid.separator == " ":
        if any(_is_number(cell) for row in body for cell in row):
            return grid
        if not header and has_header([row for row in body if len(row) == len(body[0])]):
            return grid
    elif not all(re.fullmatch(r"[+\-−]?\d+(,\d+)?", cell) for cell in cells):
        return grid
    elif not header and all(len(row) == 2 for row in body):
        raise InputError(
            f"{quoted(cells[0])} could be one number with a decimal comma, or two. Use --header "
            f"if {quoted(top[0])} heads one column, or --no-header if it is a title above two",
            where=grid.where(1),
        )
    note(f"The table is read as one column, {top[0].strip()}.")
    rows = [[grid.separator.join(row)] for row in grid.rows]
    return replace(grid, rows=rows, header=True, padded=True)


def _with_corner(grid: Grid, note: Callable[[str], None]) -> Grid:
    """R writes no header above the rows' names."""
    top, body = grid.rows[0], grid.rows[1:]
    if len(body) < 2 or any(len(row) != len(top) + 1 or not row[-1].strip() for row in body):
        return grid
    names = [row[0].strip() for row in body]
    if names != [str(count) for count in range(1, len(body) + 1)]:
        # Among spaces, the extra cell may be the second word of a name.
        cut = grid.separator == " " and not all(_is_number(row[1]) for row in body)
        if cut or len(set(names)) < len(names) or any(map(_is_number, names)):
            return grid
    if any(map(_is_number, top)):
        return grid
    note("The header is one cell short, so the first column is taken as the rows' names.")
    return replace(grid, rows=[["", *top], *body], header=True)


def _doubt(rows: list[list[str]], headed: bool, separator: str) -> str | None:
    """How the top rows could be read otherwise than `has_header` found, and how to settle it."""
    first, *below = rows
    if not below or is_id_header(first[0]):
        return None
    if headed and len(first) == 1 and " " in first[0] and not _is_number(below[0][0]):
        others = Counter(row[0].casefold() for row in below[1:])
        if others and min(others.values()) > 1 and _heads_labels(below):
            return (
                f"{quoted(below[0][0])} could be a value, or the header below a title. If "
                f"{quoted(first[0])} is a title, put an empty line below it; if not, use --header"
            )
    if not headed and separator == "," and all(_is_number(",".join(row)) for row in rows):
        for row in rows:
            if re.fullmatch(r"[+\-−]?\d+,0\d+", cell := ",".join(row)):
                return (
                    f"{quoted(cell)} could be one number with a decimal comma, or two. Add a first "
                    "line sep=; for one column, or use --no-header for two"
                )
    use = "Use --header or --no-header"
    numeric = [at for at in range(len(first)) if all(_is_number(row[at]) for row in below)]
    cells = [first[at] for at in numeric]
    if headed:
        words = [cell for cell in cells if not _is_number(cell)]
        mistyped = len(words) == 1 and re.fullmatch(r"[+-]?\d[\d.oOlI]*", words[0])
        return f"{quoted(words[0])} could be a column's name or a typo. {use}" if mistyped else None
    is_year = re.compile(r"(19|20)\d\d").fullmatch
    under = [row[at] for row in below for at in numeric]
    years = len(cells) > 1 and all(map(is_year, cells)) and not all(map(is_year, under))
    counts_up = len(first) > 2 and first == [str(count) for count in range(len(first))]
    if years or (counts_up and under and all("." in cell for cell in under)):
        return f"the row {describe_row(first)} could be a header or data. {use}"
    return None


def read_columns(
    grid: Grid, header: bool | None, note: Callable[[str], None]
) -> tuple[list[Column], bool]:
    """The grid's columns, and whether they had a header. Unnamed ones are x1, x2, …"""
    if isinstance(grid, Excerpt):
        return grid.cut(note), True
    grid = _as_one_column(grid, header, note)
    grid = grid.below_titles(_titles(grid), note)
    grid = replace(grid, rows=grid.rows[: _before_footnotes(grid, note)])
    if header is not False:
        grid = _with_corner(grid, note)
    rows = grid.rows
    width = len(rows[0])
    if set(map(len, rows)) != {width}:
        width = max(i for i, cell in enumerate(rows[0], 1) if cell.strip() or i == 1)
        for at, row in enumerate(rows):
            if len(row) < width or _filled(row[width:]):
                found = f"{counted(len(row), 'cell')}, but the first row has {width}"
                advice = "fill each gap, and put quotes round a cell that holds the separator"
                if grid.separator == " ":
                    advice = "fill each gap, and put quotes round a name of several words"
                elif grid.separator == "," and all(
                    len(r) < 3 and _is_number(",".join(r)) for r in rows
                ):
                    advice = "fill each gap or, if these are decimal commas, add a first line sep=;"
                raise InputError(f"this row has {found}; {advice}", where=grid.where(at))
        rows = [row[:width] for row in rows]
    every = list(chain.from_iterable(rows))
    every = list(map(str.strip, every)) if grid.padded else every
    cells = [column for at in range(width) if any(column := every[at::width])]
    if header is None:
        top = [list(row) for row in zip(*(column[:1000] for column in cells), strict=True)]
        header = bool(cells) and (grid.header or has_header(top))
        if cells and not grid.header and (doubt := _doubt(top, header, grid.separator)):
            raise InputError(doubt, where=grid.where(0))
    names = [column.pop(0) if header else "" for column in cells]
    if not cells or not cells[0]:
        raise InputError("the table has a header but no rows", where=grid.source)
    first = int(header)
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            message = f"two columns are headed {quoted(name)}; if this row is data, use --no-header"
            raise InputError(message, where=grid.where(0))
    columns = [
        Column(name, column, lambda row: grid.where(first + row), note)
        for name, column in zip(names, cells, strict=True)
    ]
    if header and len(cells) > 1:
        _refuse_repeated_header(columns)
    settle_decimal_marks(columns, grid.separator)
    _drop_totals(columns, note)
    return columns, header


def _refuse_repeated_header(columns: list[Column]) -> None:
    first = columns[0]
    if first.name in first.cells:
        row = first.cells.index(first.name)
        if all(column.cells[row] == column.name for column in columns):
            message = "the header appears again; remove it, or use --no-header if both are data"
            raise InputError(message, where=first.place(row))


def _before_footnotes(grid: Grid, note: Callable[[str], None]) -> int:
    """Where the table ends, if a line such as `Source: …` follows it."""
    end = len(grid.rows)
    while end > 2 and re.match(r"(?i)\s*((source|notes?)\s*:|# )", grid.rows[end - 1][0]):
        end -= 1
        note(f"The line {describe_row(grid.rows[end])} is taken as a footnote, and skipped.")
    return end


def _drop_totals(columns: list[Column], note: Callable[[str], None]) -> None:
    """A spreadsheet's last row of totals or averages is not one more row of data."""
    filled = [column for column in columns if column.cells[-1]]
    if len(columns[0]) < 3 or not filled:
        return
    label, amounts = filled[0].cells[-1], [column.cells[-1] for column in filled[1:]]
    summary = re.fullmatch(r"(?i)((grand )?totals?|sum|mean|average|avg):?", label)
    if summary and filled[0].cells.count(label) == 1 and all(map(_is_number, amounts)):
        if not amounts or not all(_sums_up(column) for column in filled[1:]):
            if label.casefold().startswith(("total", "grand", "sum")):
                message = f"{quoted(label)} looks like a row of totals; remove it, or rename it"
                raise filled[0].error(len(filled[0]) - 1, message)
            return
        note(f"The last row, {quoted(label)}, sums up the others, and is skipped.")
        for column in columns:
            column.rewrite(column.cells[:-1])


def _sums_up(column: Column) -> bool:
    """Whether the last cell is the sum or the mean of those above, to the places typed."""
    if not all(map(is_numeral, column.cells)):
        return False
    *above, last = column.take(range(len(column))).floats.tolist()
    slack = 10.0 ** -len(column.cells[-1].partition(".")[2]) / 2 + 1e-9 * abs(last)
    return any(abs(sum(above) / divisor - last) <= slack for divisor in (1, len(above)))

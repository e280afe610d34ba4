"""A signal, an image or a stack of channels, and the windows that slide over it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mlcalc.errors import InputError, counted
from mlcalc.inputs import lists
from mlcalc.inputs.fields import matrix_of, number
from mlcalc.topics.networks.windows import Window
from mlcalc.working import Expr, num

PADDING = num(0)  # told from the input's own zeros by identity


class Image(NamedTuple):
    """`depth` is how it is written: 1 a list, 2 a matrix, 3 a list of matrices."""

    channels: Sequence[Sequence[Sequence[Expr]]]
    depth: int

    @property
    def sides(self) -> list[int]:
        """Height and width, or a list's length alone."""
        sides = [len(self.channels[0]), len(self.channels[0][0])]
        return sides[1:] if self.depth == 1 else sides

    @property
    def size(self) -> str:
        if self.depth == 1:
            return f"a list of {counted(self.sides[0], 'value')}"
        channels = f", {counted(len(self.channels), 'channel')}" if self.depth == 3 else ""
        return " × ".join(map(str, self.sides)) + channels

    @property
    def written(self) -> Any:
        return (self.channels[0][0], self.channels[0], self.channels)[self.depth - 1]

    def holding(self, written: Any) -> "Image":
        """Other values, written as these are."""
        return Image(([[written]], [written], written)[self.depth - 1], self.depth)

    def flipped(self) -> "Image":
        return Image([[row[::-1] for row in rows[::-1]] for rows in self.channels], self.depth)

    def padded(self, axes: Sequence[Window]) -> "Image":
        (top, bottom), (left, right) = [(0, 0), *map(margins, axes)][-2:]
        blank = [PADDING] * (left + self.sides[-1] + right)
        channels = [
            [blank] * top
            + [[PADDING] * left + [*row] + [PADDING] * right for row in rows]
            + [blank] * bottom
            for rows in self.channels
        ]
        return Image(channels, self.depth)


def margins(axis: Window) -> tuple[int, int]:
    """The zeros before and after. `same` puts an odd one after."""
    if axis.p is not None:
        return axis.p, axis.p
    return axis.same_padding // 2, axis.same_padding - axis.same_padding // 2


class Sweep:
    """The positions of a window, in reading order."""

    def __init__(self, axes: Sequence[Window]) -> None:
        along = [(1, 1, 1), *((int(axis.output), axis.s, axis.k) for axis in axes)][-2:]
        (self.height, self._down, self._tall), (self.width, self._across, self._wide) = along
        self.flat = len(axes) == 1

    def __len__(self) -> int:
        return self.height * self.width

    def under(self, rows: Sequence[Sequence[Any]], at: int) -> list[Any]:
        """The entries of one channel that the window covers at position `at`."""
        top, left = at // self.width * self._down, at % self.width * self._across
        return [x for row in rows[top : top + self._tall] for x in row[left : left + self._wide]]

    def name(self, at: int) -> str:
        row, column = divmod(at, self.width)
        return str(at + 1) if self.flat else f"({row + 1}, {column + 1})"

    def arranged(self, cells: Sequence[Any]) -> list[list[Any]]:
        return [list(cells[at : at + self.width]) for at in range(0, len(self), self.width)]


def read_image(raw: object) -> Image:
    """`1,2,3`, `1,2; 3,4`, channels as `1,2; 3,4 | 5,6; 7,8`, or nested lists."""
    depth = _depth(raw)
    if depth > 3:
        raise InputError(
            "expected a list, a matrix or a list of channels; give one filter at a time"
        )
    parts = [raw]
    if depth == 3:
        parts = list(raw.split("|") if isinstance(raw, str) and "|" in raw else lists.items(raw))
    channels = list(map(matrix_of(number), parts))
    if len({(len(rows), len(rows[0])) for rows in channels}) > 1:
        raise InputError("expected every channel to have the same height and width")
    return Image(channels, depth)


def _depth(raw: object, most: int = 4) -> int:
    if isinstance(raw, str):
        if "|" in raw:
            return 3
        if len([line for line in lists.split(lists.unwrapped(raw), ";\n") if line]) > 1:
            return 2
    entries = lists.items(raw)
    if most == 1 or not entries or not lists.is_nested(entries):
        return 1
    return 1 + _depth(entries[0], most - 1)

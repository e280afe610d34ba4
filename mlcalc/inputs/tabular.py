"""The inputs shared by every command that takes a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mlcalc.inputs.fields import Data, Flag, Label, Labels
from mlcalc.inputs.problem import Problem, option
from mlcalc.working import Work

if TYPE_CHECKING:
    from mlcalc.inputs.dataset import Dataset


class WithGrid(Problem):
    data: Data | None = option('A table: a file, - for standard input, or rows as "1,2; 3,4".')
    header: Flag | None = option("Whether the table's first row names its columns.")
    id: Label | None = option("The column that names the rows, or none.")
    sheet: Label | None = option("The sheet to read from a workbook.")


class WithTable(WithGrid):
    features: Labels | None = option("The columns to use; by default all.", names_columns=True)

    def table(self, work: Work, labelled: bool = True) -> Dataset:
        """`data`, with the role of each column settled and stated. It may not be `labelled`."""
        from mlcalc.inputs.roles import Roles

        inputs = self.inputs()
        roles = Roles(
            header=self.header,
            id=self.id,
            features=self.features,
            needs_features=self.needs_features(),
            supervised=labelled and "target" in inputs,
            target=getattr(self, "target", None),
            countable="count" in inputs,
            count=getattr(self, "count", None),
            named=self._named_columns(),
            gaps=self.gap_marks(),
        )
        data = roles.assign(self.need("data"), work)
        work.decimals |= any(column.in_decimals for column in data.features)
        return data

    def gap_marks(self) -> set[str]:
        """The labels that this command treats as missing values."""
        return set()

    def needs_features(self) -> bool:
        return True

    def _named_columns(self) -> list[str]:
        named: list[str] = []
        for item in self.inputs().values():
            value = self.__dict__[item.name] if item.names_columns else None
            if value is not None and (item.key != "query" or isinstance(value, dict)):
                named += [value] if isinstance(value, str) else value
        return named


class WithTarget(WithTable):
    target: Label | None = option("The column to predict; by default the last.", names_columns=True)

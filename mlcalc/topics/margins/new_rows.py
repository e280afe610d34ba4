"""The rows that a fitted model is asked about: one query, or a table to predict and score."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from mlcalc.errors import counted
from mlcalc.inputs.fields import Data, Row
from mlcalc.inputs.problem import option
from mlcalc.inputs.tabular import WithTarget
from mlcalc.working import Work

if TYPE_CHECKING:
    from mlcalc.inputs.dataset import Dataset


class WithNewRows(WithTarget):
    query: Row | None = option("A new row to predict: 3,7 or a=3,b=7.", names_columns=True)
    test: Data | None = option("A table of rows to predict; scored if it has the target.")

    def rows(
        self, work: Work, labelled: bool = True
    ) -> tuple[Dataset, Dataset | None, Dataset | None]:
        """The rows to learn from, the query, and the test rows."""
        data = self.table(work, labelled)
        data, test = data.without_unlabelled() if labelled else (data, None)
        if test:
            work.note(f"Rows whose {data.y.name} is '?' are not learnt from.")
        if self.test is not None:
            test = data.new_rows(self.test)
        if test and test.target and "?" in test.target.cells:
            work.note(f"Some test rows have no {data.y.name}, so the predictions are not scored.")
            test = replace(test, target=None)
        if test:
            work.given(f"{counted(len(test), 'row')} to predict")
        return data, None if self.query is None else data.query(self.query), test

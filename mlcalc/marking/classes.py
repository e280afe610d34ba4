"""A class's marks: scores, the commonest slips, and a gradebook."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mlcalc.errors import counted, listed, quoted
from mlcalc.marking.report import Report, title
from mlcalc.render.spreadsheet import sheet_csv
from mlcalc.working.blocks import Document, Step, Table, Text
from mlcalc.working.solved import Solved

MOST_SLIPS = 10


@dataclass(frozen=True)
class Student:
    """A student with a report, or with the reason that there is none."""

    name: str
    report: Report | None = None
    error: str | None = None

    @property
    def score(self) -> int:
        return sum(mark.is_right for mark in self.report.marks) if self.report else 0

    @property
    def method(self) -> int:
        marks = self.report.marks if self.report else []
        return sum(mark.verdict == "follow-through" for mark in marks)


@dataclass
class ClassReport:
    """`skipped` are the headers of the columns that hold no answer."""

    solved: Solved
    students: list[Student]
    skipped: list[str]

    @property
    def _note(self) -> str:
        many = len(self.skipped) > 1
        columns = f"The column{'s' * many} {listed(map(quoted, self.skipped))}"
        rest = "name no answer, and are" if many else "names no answer, and is"
        return f"{columns} {rest} skipped." if self.skipped else ""

    @property
    def unreadable(self) -> list[Student]:
        return [student for student in self.students if student.report is None]

    @cached_property
    def _reports(self) -> list[tuple[Student, Report]]:
        return [(student, student.report) for student in self.students if student.report]

    @property
    def correct(self) -> bool:
        """Whether everyone gave answers, and every one is right."""
        return not self.unreadable and all(r.marks and r.correct for _, r in self._reports)

    @cached_property
    def names(self) -> list[str]:
        """The answers that anyone gave. A blank scores nothing, so scores are out of these."""
        fullest = sorted((report.marks for _, report in self._reports), key=len, reverse=True)
        return list(dict.fromkeys(mark.name for marks in fullest for mark in marks))

    @cached_property
    def out_of(self) -> int:
        """An answer that only one student's error led to is no part of the question."""
        marks = (mark for _, report in self._reports for mark in report.marks)
        asked = len({mark.name for mark in marks if mark.in_solution})
        return max([asked, *(student.score for student in self.students)])

    @cached_property
    def slips(self) -> list[tuple[str, int]]:
        """Each slip or convention with the number of students who showed it, commonest first."""
        counts = Counter[str]()
        for _, report in self._reports:
            counts.update(list(dict.fromkeys(c for mark in report.marks for c in mark.causes)))
        return counts.most_common()

    def data(self) -> dict[str, Any]:
        return {
            "correct": self.correct,
            "out-of": self.out_of,
            "students": [
                {"student": s.name, "score": s.score, "follow-through": s.method, **report.data()}
                for s, report in self._reports
            ],
            "slips": [{"slip": slip, "students": count} for slip, count in self.slips],
            "unreadable": [{"student": s.name, "error": s.error} for s in self.unreadable],
            "skipped-columns": self.skipped,
        }

    @cached_property
    def document(self) -> Document:
        rows = [
            [s.name, f"{s.score}/{self.out_of}", str(s.method), _first_error(report)]
            for s, report in self._reports
        ]
        header = ["student", "score", "follow-through", "first error"]
        steps = [Step(Text("Scores"), [Table(header, rows)])]
        if self.slips:
            slips = [[str(count), slip] for slip, count in self.slips[:MOST_SLIPS]]
            steps.append(Step(Text("Commonest slips"), [Table(["students", "slip"], slips)]))
        if self.unreadable:
            reasons = [Text(f"{student.name}: {student.error}") for student in self.unreadable]
            steps.append(Step(Text("Not marked"), [*reasons]))
        full = sum(student.score == self.out_of > 0 for student, _ in self._reports)
        result = f"{counted(len(rows), 'submission')} marked, {full:,} with full marks."
        if self.unreadable:
            result += f" {len(self.unreadable):,} could not be read."
        opening = [("Note", [Text(self._note)])] if self.skipped else []
        return Document(title(self.solved), opening, steps, [("Result", [Text(result)])])

    def csv(self) -> str:
        """A row for each student: the score, then each answer's verdict and what was typed."""
        columns = [column for name in self.names for column in (name, f"{name} given")]
        header = ["student", "score", "out-of", "follow-through", "first-error", *columns, "note"]
        rows = list(map(self._row, self.students))
        rows[0][-1] = f"{rows[0][-1]} {self._note}".strip()
        return sheet_csv([(name, [row[at] for row in rows]) for at, name in enumerate(header)])

    def _row(self, student: Student) -> list[str]:
        report = student.report
        if report is None:
            return [student.name, *[""] * (4 + 2 * len(self.names)), f"not marked: {student.error}"]
        marks = {mark.name: (mark.verdict, mark.given) for mark in report.marks}
        cells = [cell for name in self.names for cell in marks.get(name, ("", ""))]
        note = next((m.diagnosis for m in report.marks if not m.is_right), None) or ""
        scores = map(str, (student.score, self.out_of, student.method))
        return [student.name, *scores, report.first_error or "", *cells, note]


def _first_error(report: Report) -> str:
    return report.first_error or ("" if report.marks else "no answers")

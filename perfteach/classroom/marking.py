"""Run one notebook, take its answers, and mark them outside the student's process."""

import importlib
import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from perfteach.classroom.kernel import warm_shell
from perfteach.classroom.notebook import Cell, Place, place_of
from perfteach.classroom.process import Died, Stopped, StudentProcess, adopt_orphans
from perfteach.classroom.results import Failure, Marked, Result
from perfteach.practice import catalogue
from perfteach.practice.tasks import RIGHT, UNANSWERED

MAX_RESTARTS = 25
SLOW_IMPORTS = ("matplotlib.pyplot", "scipy.stats", "pandas", "sklearn.metrics", "ipywidgets")

load = cache(catalogue.load)  # an instructor's sheet is run each time it is loaded


class Attempt:
    """Stuck code cannot always be interrupted, so its process is killed. The notebook then runs
    again from the top, leaving out the stuck statement and the rest of its cell."""

    def __init__(self, sheet: str, cells: Sequence[Cell], timeout: float) -> None:
        self.sheet, self.cells, self.timeout = sheet, cells, timeout
        self.errors: dict[int, str] = {}
        self.stop_at: dict[int, int] = {}
        self.packets: dict[tuple[str, int], Any] = {}  # by question, and the cell it was taken at
        self.opened: list[list[Any]] = []

    def result(self) -> Result:
        try:
            for _ in range(MAX_RESTARTS + 1):
                with suppress(Stopped), StudentProcess(self.sheet) as process:
                    self._run_all(process)
                    return self._marked()
            review = f"More than {MAX_RESTARTS} cells or functions ran out of time or memory."
        except (Died, ValueError) as error:
            review = str(error)
        student = next((student for _, _, student in self.opened if student), "")
        return Result(student, review=[review], failures=self._failures())

    def _run_all(self, process: StudentProcess) -> None:
        last = len(self.cells) - 1
        places: dict[tuple[str, int], dict[str, Place]] = {}
        for index, cell in enumerate(self.cells):
            if not cell.only_displays:
                self._run(process, index)
            if (identity := self._identity()) is None:
                continue
            student, version = identity
            questions = load(self.sheet, version=version)
            if identity not in places:
                places[identity] = {q.name: place_of(q.name, self.cells) for q in questions}
            for question in questions:
                due = places[identity][question.name].last
                # An answer typed below its check is there only at the end.
                late = index == last and self.packets.get((question.name, due)) is None
                if index == due or late:
                    self._take(process, question.name, question.draw(student).inputs, index)

    def _run(self, process: StudentProcess, index: int) -> None:
        cell, stop_at = self.cells[index], self.stop_at.get(index)
        if stop_at == 0:
            return
        try:
            reply = process.ask({"source": cell.source, "stop_at": stop_at}, self.timeout)
        except Stopped as stop:
            self.stop_at[index], self.errors[index] = stop.statement, str(stop)
            raise
        except Died as cause:
            raise Died(f"The Python process died in cell {cell.number} ({cause}).") from None
        if reply.get("error"):
            self.errors[index] = str(reply["error"])
        self.opened = [[str(name), version, str(who)] for name, version, who in reply["opened"]]

    def _take(self, process: StudentProcess, name: str, inputs: Any, index: int) -> None:
        if (name, index) in self.packets:
            return
        try:
            reply = process.ask({"name": name, "inputs": inputs}, self.timeout)
        except Stopped as stop:
            self.packets[name, index] = {"error": str(stop)}
            raise
        except Died as cause:
            raise Died(f"The Python process died while `{name}` was tried ({cause}).") from None
        self.packets[name, index] = reply.get("packet")

    def _identity(self) -> tuple[str, int] | None:
        """The id and version that this sheet was opened with, so far."""
        ours = [(who, version) for name, version, who in self.opened if name == self.sheet]
        named = [identity for identity in ours if identity[0]]
        if len(named) > 1:
            ways = " and ".join(f"{who!r} (version {version})" for who, version in named[:2])
            raise ValueError(f"The notebook opens the sheet twice, as {ways}.")
        return next(iter(named or ours), None)

    def _marked(self) -> Result:
        identity = self._identity()
        if identity is None and self.opened:
            other, ours = Path(self.opened[0][0]).name, Path(self.sheet).name
            return Result(review=[f"It is the sheet {other!r}, not {ours!r}."], stray=True)
        if identity is None:
            cause = next((f" Cell {f.cell} failed: {f.error}" for f in self._failures()), "")
            raise ValueError(f"The notebook never opens the sheet with pt.sheet(...).{cause}")
        student, version = identity
        marks = [self._mark(question, student) for question in load(self.sheet, version=version)]
        review = [] if student else ["It gives no id: STUDENT was not filled in."]
        return Result(student, version, marks, self._failures(), review)

    def _mark(self, question: Any, student: str) -> Marked:
        place = place_of(question.name, self.cells)
        mark = question.mark(student, self.packets.get((question.name, place.last)))
        if mark.status == UNANSWERED:
            late = question.mark(student, self.packets.get((question.name, len(self.cells) - 1)))
            failed = [
                why for at, why in sorted(self.errors.items()) if place.first <= at <= place.last
            ]
            if late.status == RIGHT:
                mark = late
            elif failed:
                mark = question.mark(student, {"error": failed[0]})
        return Marked(question.name, mark.points, mark.status, mark.feedback, mark.mistake)

    def _failures(self) -> list[Failure]:
        return [
            Failure(self.cells[index].number, self.cells[index].source[:600], error)
            for index, error in sorted(self.errors.items())[:50]
        ]


def main() -> None:
    """A worker: a line of JSON comes in for each notebook, and one goes out with its result."""
    replies, sys.stdout = sys.stdout, sys.stderr  # an instructor's sheet may print
    adopt_orphans()
    warm_shell()
    for line in sys.stdin:
        sheet, cells, timeout = json.loads(line)
        for module in SLOW_IMPORTS:
            if module.partition(".")[0] in line:
                with suppress(ImportError):
                    importlib.import_module(module)  # once here, instead of once a student
        result = Attempt(sheet, [Cell(*cell) for cell in cells], timeout).result()
        print(json.dumps(asdict(result)), file=replies, flush=True)


if __name__ == "__main__":
    main()

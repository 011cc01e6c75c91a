"""What a student works with: show a question, check an answer, see the score."""

import copy
import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

from perfteach.practice import pages
from perfteach.practice.answers import pack
from perfteach.practice.catalogue import load
from perfteach.practice.draw import student_id
from perfteach.practice.questions import Questions
from perfteach.practice.tasks import RIGHT, UNANSWERED, WRONG, Choice, Mark
from perfteach.views.markup import View, grid

NO_ID = (
    "Put your id in `STUDENT` at the top and run the sheet again. "
    "Your numbers will change when you do."
)
# A sign and words carry the verdict; the colour only repeats it.
VERDICTS = {
    RIGHT: ("✓ Right", pages.GOOD),
    WRONG: ("✗ Not right yet", pages.BAD),
    UNANSWERED: ("○ Not answered yet", pages.PLAIN),
}


def sheet(name: str | os.PathLike[str], *, student: str | int, version: int = 1) -> "Sheet":
    """A sheet of the course, or an instructor's .py file, with this student's numbers."""
    return Sheet(load(name, version), student)


class Sheet:
    """One student's copy of a sheet. Get one from `perfteach.sheet`."""

    def __init__(self, questions: Questions, student: str | int) -> None:
        self.questions, self.student = questions, student_id(student)
        self._marks: dict[str, Mark] = {}

    def show(self, name: str) -> None:
        """Show a question with your numbers."""
        task = self.questions[name].draw(self.student)
        self._display(task.view(), *pages.in_code([] if isinstance(task, Choice) else task.given))

    def given(self, name: str) -> SimpleNamespace:
        """The numbers that a question shows, to use in your code."""
        return SimpleNamespace(**copy.deepcopy(self.questions[name].draw(self.student).given))

    def check(self, name: str, answer: object) -> None:
        """Mark an answer and say what went wrong, if anything. Check as often as you like."""
        question = self.questions[name]
        # The grader gets answers as JSON from another process. Going the same way, we agree.
        packet = json.loads(json.dumps(pack(answer, question.draw(self.student).inputs)))
        mark = self._marks[name] = question.mark(self.student, packet)
        verdict, colour = VERDICTS[mark.status]
        heading = f"{verdict}: {mark.points} of {pages.points(question.points)}."
        self._display(pages.notice(heading, mark.feedback, colour))
        if os.environ.get("NBGRADER_EXECUTION"):
            self._tell_nbgrader(mark)

    def score(self) -> None:
        """Show the points from the latest check of each answer."""
        rows: list[list[object]] = [["Question", "Latest check", "Points"]]
        for number, question in enumerate(self.questions, start=1):
            mark = self._marks.get(question.name)
            verdict = VERDICTS[mark.status][0] if mark else "○ Not checked yet"
            earned = f"{mark.points if mark else 0} of {question.points}"
            rows.append([f"{number}. {question.title}", verdict, earned])
        total = sum(mark.points for mark in self._marks.values())
        heading = f"Your score so far: {total} of {pages.points(self.questions.points)}."
        self._display(grid(rows, "llr"), pages.notice(heading, "", pages.PLAIN))

    def __repr__(self) -> str:
        whose = f"the numbers for {self.student}" if self.student else "no id yet"
        return f"<{self.questions.title}: {pages.points(self.questions.points)}, {whose}>"

    def _ipython_display_(self) -> None:
        heading = f"{self.questions.title}: {pages.points(self.questions.points)}."
        whose = f"These are the numbers for {self.student}." if self.student else ""
        self._display(pages.notice(heading, whose, pages.PLAIN))

    def _display(self, *parts: View) -> None:
        reminder = [] if self.student else [pages.notice("Your id is not set.", NO_ID, pages.BAD)]
        view = pages.join([*parts, *reminder])
        ipython = sys.modules.get("IPython")
        if ipython and ipython.get_ipython():
            ipython.display.display(view)
        else:
            print(view.text)

    def _tell_nbgrader(self, mark: Mark) -> None:
        """nbgrader gives a test cell its points unless the cell raises."""
        # It works in autograded/<student>/<assignment>, which tells whose numbers these must be.
        owner = Path.cwd().parent
        if owner.parent.name == "autograded" and student_id(owner.name) != self.student:
            raise AssertionError(
                f"STUDENT is {self.student or 'not set'}, but {owner.name} handed this in."
            )
        if mark.status != RIGHT:
            raise AssertionError(f"{mark.status.capitalize()}. {mark.feedback}".strip())

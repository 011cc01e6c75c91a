"""The questions of one version of a sheet, before any numbers are drawn."""

import keyword
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from perfteach.practice.draw import Draw, Redraw, student_id
from perfteach.practice.tasks import RIGHT, Mark, Task

Maker = Callable[[Draw], Task]

MAX_DRAWS = 1000


@dataclass(frozen=True)
class Question:
    """`name` is also the variable that holds the student's answer."""

    sheet: str
    version: int
    name: str
    title: str
    points: int
    kind: str
    make: Maker

    def draw(self, student: str) -> Task:
        """The question with this student's numbers."""
        return _draw(self, student_id(student))

    def mark(self, student: str, packet: Any) -> Mark:
        """Mark a packed answer: all of the points or none, as nbgrader does."""
        mark = self.draw(student).mark(packet)
        return mark._replace(points=self.points if mark.status == RIGHT else 0)


@lru_cache(maxsize=128)
def _draw(question: Question, student: str) -> Task:
    draw = Draw(question.sheet, question.version, question.name, student)
    for _ in range(MAX_DRAWS):
        try:
            task = question.make(draw)
            task.settle(draw)
        except Redraw:
            continue
        return task
    raise ValueError(
        f"Question {question.name!r} found no usable numbers in {MAX_DRAWS} draws. Look for a "
        "mistake that always gives the answer or what another mistake gives, an example that "
        "fails its own tests, or a `require` that never holds."
    )


class Questions:
    """One version of a sheet. Add to it with the `add` decorator."""

    def __init__(self, name: str, *, version: int = 1, title: str = "") -> None:
        self.name, self.version, self.title = name, version, title or name
        self._questions: dict[str, Question] = {}

    def add(self, *, points: int, kind: str = "") -> Callable[[Maker], Maker]:
        """Make a function a question. Its name is the question's, and its docstring the title."""
        if type(points) is not int or points < 1:
            raise ValueError(f"`points` must be a whole number, 1 or more, not {points!r}.")

        def register(make: Maker) -> Maker:
            name = make.__name__
            if name in self._questions:
                raise ValueError(f"Sheet {self.name!r} has two questions called {name!r}.")
            if not name.isidentifier() or keyword.iskeyword(name) or name in ("sheet", "given"):
                raise ValueError(f"{name!r} cannot hold an answer. Give the question another name.")
            title = (make.__doc__ or name).strip().splitlines()[0].removesuffix(".")
            question = Question(self.name, self.version, name, title, points, kind, make)
            self._questions[name] = question
            return make

        return register

    @property
    def points(self) -> int:
        return sum(question.points for question in self)

    def __iter__(self) -> Iterator[Question]:
        return iter(self._questions.values())

    def __getitem__(self, name: str) -> Question:
        if not isinstance(name, str) or name not in self._questions:
            raise ValueError(
                f"This sheet has no question {name!r}. Put one of these names in quotes: "
                f"{', '.join(self._questions)}."
            )
        return self._questions[name]

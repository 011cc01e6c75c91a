"""The questions of one version of a sheet, before any numbers are drawn."""

import copy
import json
import keyword
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import takewhile
from typing import Any

import numpy as np

from perfteach.teaching.questions import blocks, cells, following, forms, pages
from perfteach.teaching.questions.answers import library_used, shape_of
from perfteach.teaching.questions.draw import MAX_DRAWS, NO_NUMBERS, Draw, Key, variant_of
from perfteach.teaching.questions.forms import RIGHT, WRONG, DrawnQuestion, Number, Verdict
from perfteach.teaching.questions.functions import Function
from perfteach.teaching.questions.hints import answer_line, lesson_link, twin_of
from perfteach.views.markup import View

Maker = Callable[[Draw], DrawnQuestion]
Prompt = dict[str, Any]

MAX_PART_DRAWS, MAX_TWINS = 20, 50
TWIN = "Here is the same question with other numbers, fully worked."


@dataclass(frozen=True)
class Question:
    """`name` is also the variable that holds the student's answer."""

    sheet: str
    version: int
    name: str
    title: str
    points: float
    kind: str
    make: Maker
    # With the student's id, this decides the numbers: the sheet, version and name as they were
    # first written, and then what `reuse` adds, which may be an exam's secret.
    key: Key = field(repr=False)
    section: str = ""  # "lesson#heading"
    plain: bool = False  # a function may not call a ready-made measure
    partial_credit: bool = False
    linked: bool = True  # the lessons lie beside the notebook, so a hint can link to one
    source: str = ""  # as an assignment picks it: "rates/sensitivity" or "credit.py/npv"
    own: bool = False  # it is picked from an instructor's file, which is never handed out
    pool: int = 0  # if the ids share a few sets of numbers, how many
    # The sheet that it was written for, and the one that asks it. Its other parts are in them.
    home: "Questions | None" = field(default=None, repr=False)
    asked_in: Iterable["Question"] = field(default=(), repr=False, compare=False)

    def __post_init__(self) -> None:
        name, points = self.name, self.points
        if not name.isidentifier() or keyword.iskeyword(name) or name in ("sheet", "given"):
            raise ValueError(f"{name!r} cannot hold an answer. Give the question another name.")
        if type(points) not in (int, float) or not 0 < points < math.inf:
            raise ValueError(f"`points` must be a number above 0, not {points!r}.")

    def reuse(self, *, key: str = "", **changes: Any) -> "Question":
        """A copy with other `points`, `name`, `partial_credit` or `linked`. `key` redraws it."""
        return replace(self, key=(*self.key, key) if key else self.key, **changes)

    @property
    def needs_python(self) -> bool:
        """It asks for a function, or sends the student to `given` or to the library."""
        words = " ".join(part for part in self.draw("").parts if isinstance(part, str))
        return self.draw("").form == "function" or "`given." in words or "`pt." in words

    def draw(self, student: str) -> DrawnQuestion:
        """The question with this student's numbers, and its answer."""
        return _draw(self, variant_of(student, self.pool))

    def make_valid(self, draw: Draw) -> DrawnQuestion:
        drawn = self.make(draw)
        drawn.validate_draw(draw)
        return drawn

    def prompt(self, student: str) -> Prompt:
        """The question with this student's numbers and no answer, as JSON data to hand out."""

        def plain(value: object) -> object:
            if isinstance(value, np.ndarray | np.generic):
                return value.tolist()
            raise ValueError(
                f"Question {self.name!r} gives its students a {type(value).__name__}. To be "
                "written out, `given` must hold numbers, text, lists and dictionaries."
            )

        self.earlier_parts(student, {})  # finds a faulty `follows` before it is handed out
        drawn = self.draw(student)
        data = {
            "name": self.name,
            "title": self.title,
            "points": self.points,
            "form": drawn.form,
            "blocks": [blocks.block_of(part) for part in drawn.parts],
            "options": drawn.options,
            "code_instructions": drawn.instructions(),
            "credit": drawn.credit() if self.partial_credit else "",
            "decimals": drawn.decimals if isinstance(drawn, Number) else None,
            "shape": shape_of(drawn.answer) if drawn.form == "construct" else None,
            "given": drawn.given,
            "starter": cells.starter(self.name, drawn),
            "parameters": drawn.parameters if isinstance(drawn, Function) else [],
            "inputs": drawn.inputs,
        }
        return dict(json.loads(json.dumps(data, default=plain)))

    def mark(
        self, student: str, answer_json: Any, earlier: Mapping[str, Any] = {}, source: str = ""
    ) -> Verdict:
        """Mark a packed answer: all of the points or none, unless partial credit is given.

        `earlier` holds the student's other packed answers by name, for a part that follows them.
        `source` is the text of a function. It is only read, and can change no mark.
        """
        drawn = self.draw(student)
        verdict, library = drawn.mark(answer_json), library_used(answer_json)
        if self.plain and library and verdict.status != forms.UNANSWERED:
            advice = "Here the work is to be your own: use plain Python, and `math` if you need it."
            return Verdict(WRONG, f"Your function calls {library}. {advice}", "ready-made measure")
        if verdict.status == WRONG and verdict.mistake not in (forms.FORM, forms.ERROR):
            from perfteach.teaching.diagnosis import numbers, results  # slow to load on a web page

            if isinstance(drawn, Number):
                number = drawn.read(answer_json["value"])
                followed = following.judge(drawn, number, self.earlier_parts(student, earlier))
                verdict = followed or numbers.explain(drawn, number, verdict)
            elif isinstance(drawn, Function):
                verdict = results.explain(drawn, answer_json["calls"], verdict, source)
        if verdict.status == RIGHT:
            return verdict._replace(points=self.points, share=1)
        share = verdict.share if self.partial_credit else 0
        return verdict._replace(points=share and round(share * self.points, 6))

    def earlier_parts(self, student: str, answers: Mapping[str, Any]) -> dict[str, following.Part]:
        """The parts that this one follows, by the names that they were written with."""

        def find(name: str) -> following.Part | None:
            for one in takewhile(lambda one: one.name != self.key[2], self.home or ()):
                if one.name == name:
                    part = replace(one, key=one.key + self.key[3:], pool=self.pool)
                    asked_as = next((x.name for x in self.asked_in if x.key == part.key), "")
                    return following.Part(part.title, part.draw(student), answers.get(asked_as))
            return None

        return following.parts_used(self.draw(student), find)

    def follow_through(self, student: str) -> list[str]:
        """Sentences that tell a marker how to follow through by hand, if this part allows it."""
        drawn, parts = self.draw(student), self.earlier_parts(student, {})
        return following.by_hand(drawn, parts) if parts and isinstance(drawn, Number) else []

    def rubric(self, student: str) -> dict[str, float]:
        """A written question's lines, with their points scaled to add up to the question's."""
        lines = self.draw(student).rubric
        return {line: lines[line] * self.points / sum(lines.values()) for line in lines}

    def hints(self, student: str) -> list[View]:
        """The idea, a first step, and a twin with other numbers, as far as it has them."""
        drawn = self.draw(student)
        steps = [list(hint) for hint in drawn.hints]
        if steps and self.section:
            steps[0].append(lesson_link(self.section, self.linked))
        # A choice or a function gets no drawn twin, since that would have the very same answer.
        needs_twin = len(steps) < 3 and drawn.working and drawn.form in ("number", "construct")
        twins = (self.reuse(key="twin").draw(str(i)) for i in range(MAX_TWINS))
        if needs_twin and (twin := twin_of(drawn, twins)):
            answer = pages.aside(f"{answer_line(twin, code=False)} (for these numbers, not yours)")
            steps.append([pages.aside(TWIN), *twin.parts, *twin.working, answer])
        return [pages.join(step) for step in steps]

    def worked(self, student: str, code: bool = True) -> View:
        """The working and the answer. A function's code is shown whatever `code` is."""
        drawn = self.draw(student)
        if drawn.form != "function":
            answer = pages.paragraph(answer_line(drawn, code), "font-weight:bold")
            return pages.join([*drawn.working, answer])
        source = cells.solution(self.name, drawn)
        return pages.join([*drawn.working, *([blocks.printout(source)] if source else [])])


@lru_cache(maxsize=128)
def _draw(question: Question, student: str) -> DrawnQuestion:
    study = partial(_study_key, question.home, question.key[3:], student)
    for drawn in Draw(*question.key, student, study=study).usable(question.make_valid):
        return drawn
    raise ValueError(f"Question {question.name!r} {NO_NUMBERS}")


@lru_cache(maxsize=128)
def _study_key(sheet: "Questions", reused: Key, student: str) -> Key:
    """The key of the first shared numbers that suit every part. One part cannot redraw them."""

    def suits(question: Question, key: Key) -> bool:
        draw = Draw(*question.key, *reused, student, study=lambda: key)
        return any(draw.usable(question.make_valid, MAX_PART_DRAWS)) or not draw.is_part

    for attempt in range(MAX_DRAWS):
        key = (sheet.name, *reused, student, attempt)
        if all(suits(question, key) for question in sheet if question.home is sheet):
            return key
    raise ValueError(f"The shared study of sheet {sheet.name!r} {NO_NUMBERS}")


class Questions:
    """One version of a sheet. Add to it with the `add` decorator.

    `lesson` is the notebook that hints link to, and `about` opens the sheet's own notebook.
    """

    def __init__(
        self, name: str, *, version: int = 1, title: str = "", lesson: str = "", about: str = ""
    ) -> None:
        self.name, self.version, self.title = name, version, title or name
        self.lesson, self.about = lesson, about
        self._questions: dict[str, Question] = {}

    def add(
        self, *, points: int, kind: str = "", section: str = "", plain: bool = False
    ) -> Callable[[Maker], Maker]:
        """Make a function a question. Its name is the question's, and its docstring the title.

        `section` is the lesson's heading that teaches it, or "other-lesson#heading".
        """
        if type(points) is not int or points < 1:
            raise ValueError(f"`points` must be a whole number, 1 or more, not {points!r}.")
        if section and "#" not in section:
            section = f"{self.lesson}#{section}"

        def register(make: Maker) -> Maker:
            name = make.__name__
            title = (make.__doc__ or name).strip().splitlines()[0].removesuffix(".")
            key = (self.name, self.version, name)
            self.include(Question(*key, title, points, kind, make, key, section, plain, home=self))
            return make

        return register

    def include(self, question: Question) -> None:
        """Add a question as it is. One that an earlier version had keeps its place."""
        old = self._questions.get(question.name)
        if old and int(old.key[1]) >= self.version:
            raise ValueError(f"Sheet {self.name!r} has two questions called {question.name!r}.")
        self._questions[question.name] = replace(question, asked_in=self)

    def next_version(self, *, plain: bool = False) -> "Questions":
        """The same questions and numbers, until one is added under an old name and replaces it.

        With `plain`, its functions may no longer call a ready-made measure.
        """
        later = copy.copy(self)
        later.version, later._questions = self.version + 1, {}
        for one in self:
            home = later if one.home is self else one.home
            later.include(one.reuse(version=later.version, plain=plain or one.plain, home=home))
        return later

    def revise(self, name: str, **options: object) -> None:
        """From this version on, give a question's function these arguments after `draw`."""
        self.include(self[name].reuse(make=partial(self[name].make, **options)))

    @property
    def points(self) -> float:
        return round(sum(question.points for question in self), 6)

    def __iter__(self) -> Iterator[Question]:
        return iter(self._questions.values())

    def __getitem__(self, name: str) -> Question:
        if not isinstance(name, str) or name not in self._questions:
            raise ValueError(
                f"This sheet has no question {name!r}. Put one of these names in quotes: "
                f"{', '.join(self._questions)}."
            )
        return self._questions[name]

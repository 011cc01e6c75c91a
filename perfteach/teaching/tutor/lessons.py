"""A lesson's predictions and closing checks. They are written in notebooks/questions/."""

from functools import cache
from typing import Any

from perfteach.explore import explorer
from perfteach.explore.controls import Button, tag
from perfteach.explore.scene import Frame, Page, Values
from perfteach.teaching.questions import pages
from perfteach.teaching.questions.catalogue import COURSE, load
from perfteach.teaching.questions.questions import Question, Questions
from perfteach.teaching.tutor.asking import Asking, shown

FOLDER = COURSE / "notebooks" / "questions"
FRAME = f"border:1px solid {pages.PLAIN};border-radius:0.6em;padding:0.7em 1em;max-width:54em"


@cache
def questions_of(lesson: str) -> Questions:
    """`lesson` is a file in notebooks/questions/, or the path of an instructor's own .py file."""
    files = {path.stem: path for path in sorted(FOLDER.glob("*.py"))}
    if not (lesson in files or lesson.endswith(".py")):
        raise ValueError(
            f'No lesson is called {lesson!r}. Write "lesson/question", where the lesson is a .py '
            f"file or one of: {', '.join(files)}."
        )
    return load(files.get(lesson, lesson))


class Ask(Asking[str | None]):
    """A lesson's question, such as "accuracy/do_nothing". Commit to an answer to see the result."""

    def __init__(self, name: str) -> None:
        self.lesson, _, self.asked = str(name).rpartition("/")
        if self.drawn.form not in ("number", "choice"):
            raise ValueError(f"{name} needs Python. Only a number or a choice can be asked here.")
        self.predicting = self.question().kind == "predict"
        super().__init__()

    def question(self) -> Question:
        return questions_of(self.lesson)[self.asked]

    def read(self, values: Values) -> str | None:
        """The first answer that was committed."""
        return next((self.drawn.options.get(answer, answer) for answer in self.tries), None)

    def address(self, cell: str) -> tuple[str, str]:
        return "answers", f"{self.lesson}/{self.asked}"

    def state(self) -> dict[str, Any] | None:
        revise = not (self.predicting or self.right_first_time())
        state = {"tries": [*self.tries], "over": self.over, "revise": revise}
        return state | {"title": self.question().title} if self.tries or self.over else None

    def frame(self) -> Frame:
        self.offer(*self.answering(), Button("reset", "Ask again"))
        return super().frame()

    def draw(self, values: Values, page: Page) -> str:
        html = f"<b>{'Predict' if self.predicting else 'Question'}</b>"
        html += shown(*self.drawn.parts)
        if page.live:
            html += self.answer_area(page) + page.landing(self.outcome())
            html += page.row("reset" if self.over else "show")
        elif self.tries or self.over:
            for answer in self.tries[-1:]:
                html += pages.paragraph(f"You said: {self.drawn.options.get(answer, answer)}").html
            html += self.outcome()
        else:
            html += self._folds()
        return tag("div", html, style=FRAME)

    def _folds(self) -> str:
        """With no Python, a reader commits by opening a fold."""
        folds = {pages.inline(x): self.reply(self.reply_to(k)) for k, x in self.options.items()}
        how = "Choose one, and open it." if folds else "Write your answer down, and then look."
        folds["<b>The result</b>"] = self.result()
        return pages.aside(how).html + "".join(
            f'<details style="margin:4px 0"><summary>{label}</summary>{inside}</details>'
            for label, inside in folds.items()
        )


ask = explorer(Ask)

"""The forms of question, once drawn: what is asked, what is right, and the known mistakes."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from string import ascii_uppercase
from typing import Any, NamedTuple

from perfteach.measures import ConfusionMatrix
from perfteach.teaching.questions import pages
from perfteach.teaching.questions.answers import form_of, quote, read_like, read_number
from perfteach.teaching.questions.draw import Draw
from perfteach.views.markup import View
from perfteach.views.wording import decimals

RIGHT, WRONG, UNANSWERED = "right", "wrong", "not answered"
WAITING = "waiting to be marked"  # answered in words, which a person must read

# In units of the last decimal place asked for.
TOLERANCE = 0.51
# Over twice the tolerance. It is irrational so that no ratio of counts lands on it, where the last
# digit of a float would decide whether a draw is kept.
GAP = math.e / 2

UNKNOWN = "The check cannot tell what went wrong."
FORM, ERROR, NO_SIGN = "form of the answer", "error in the code", "percentage without its sign"
PACKED_AS = {"function": "calls", "written": "text"}


class Mistake(NamedTuple):
    """A known wrong method: a short name, what it gives, and what to tell the student.

    `share` is the part of the points that it earns where an assignment gives partial credit.
    """

    name: str
    value: Any
    feedback: str | Callable[[Any], str]
    share: float = 0

    def mark(self, answer: object) -> "Verdict":
        feedback = self.feedback(answer) if callable(self.feedback) else self.feedback
        return Verdict(WRONG, feedback, self.name, share=self.share)


class Verdict(NamedTuple):
    status: str
    feedback: str
    mistake: str = ""
    points: float = 0
    share: float = 0  # of the points, if partial credit is given
    sure: bool = True  # false if the feedback is a guess, or names no cause
    followed: bool = False  # right for the student's own answer to an earlier part


class DrawnQuestion:
    """What the forms of question share. A prompt shows only `parts` and `given`."""

    form: str
    inputs: list[list[Any]] | None = None  # of a function
    rubric: Mapping[str, float] = {}  # of a written answer

    def __init__(
        self,
        *parts: str | View,
        answer: Any,
        mistakes: Sequence[Mistake] = (),
        given: Mapping[str, object] | None = None,
        why: str = "",  # said after a right answer
        working: Sequence[str | View] = (),  # the worked solution, with this draw's numbers
        hints: Sequence[str | Sequence[str | View]] = (),  # the idea, a first step, perhaps a twin
        solution: Callable[..., object] | None = None,  # its source fills the solution's cell
    ) -> None:
        self.parts, self.answer, self.mistakes = list(parts), answer, list(mistakes)
        self.given, self.why = dict(given or {}), why
        self.options: dict[str, str] = {}
        self.working, self.solution = _listed(working), solution
        self.hints = [_listed(hint) for hint in _listed(hints)]

    def view(self, credit: bool = False, code: bool = True) -> View:
        """The question as a student reads it. `credit` adds what earns a share of the points."""
        style = "padding-left:2.4em;text-indent:-1.4em"
        options = (pages.paragraph(f"{k}. {text}", style) for k, text in self.options.items())
        how = f"{self.instructions(code)} {self.credit() if credit else ''}".strip()
        return pages.join([*self.parts, *options, pages.aside(how)])

    def in_code(self) -> list[View]:
        listed = ", ".join(f"`given.{name}`" for name in self.given if not self.options)
        return [pages.aside(f"Your numbers, for use in code: {listed}.")] if listed else []

    def mark(self, answer_json: Any) -> Verdict:
        """Mark what `answers.pack` made of an answer."""
        if answer_json is None:
            return Verdict(UNANSWERED, "")
        held = answer_json if isinstance(answer_json, dict) else {}
        if "error" in held:
            return Verdict(WRONG, f"Your answer gave an error. {str(held['error'])[:500]}", ERROR)
        try:
            return self.judge(held.get(PACKED_AS.get(self.form, "value")))
        except ValueError as error:
            return Verdict(WRONG, str(error), FORM)

    def credit(self) -> str:
        """What earns a share of the points, in words that give nothing away."""
        return stated("An answer with a mistake that the question expects", self.mistakes)

    def validate_draw(self, draw: Draw) -> None:
        """Finish the draw, or reject it."""

    def instructions(self, code: bool = True) -> str:
        """How to give the answer: in a notebook or, without `code`, anywhere else."""
        raise NotImplementedError

    def judge(self, value: Any) -> Verdict:
        """Mark the answer itself. A ValueError refuses its form."""
        raise NotImplementedError


def stated(what: str, mistakes: Sequence[Mistake]) -> str:
    shares = " or ".join(f"{one:.0%}" for one in sorted({one.share for one in mistakes} - {0}))
    return f"{what} earns {shares} of the points." if shares else ""


def read_option(options: Mapping[str, str], value: object) -> str:
    chosen = options.get(value.strip(" ().").upper()) if isinstance(value, str) else None
    if chosen is None:
        letters = ", ".join(f'`"{letter}"`' for letter in options)
        raise ValueError(f"{quote(value)} is not an option. Give one of {letters}.")
    return chosen


def _listed(parts: Any) -> list[Any]:
    return [parts] if isinstance(parts, str | View) else list(parts)


def close(a: float, b: float, within: float) -> bool:
    """Undefined is close only to undefined, and infinity to infinity."""
    return a == b or abs(a - b) <= within or (math.isnan(a) and math.isnan(b))


class Number(DrawnQuestion):
    """The answer is a number, to `decimals` places, or exactly if that is None.

    `otherwise` is the feedback for a number that is none of the known mistakes. `between` is the
    lowest and the highest value that such a quantity can have. `follows` works out the answer
    from `earlier.NAME`, the answers to earlier questions. `rarer` is more known mistakes, which
    change only the reply: never the draw, and never a mark.
    """

    form = "number"

    def __init__(
        self,
        *parts: str | View,
        decimals: int | None = 3,
        otherwise: str | Callable[[float], str] = UNKNOWN,
        between: tuple[float, float] | None = None,
        follows: Callable[[Any], float] | None = None,
        rarer: Sequence[Mistake] = (),
        **common: Any,
    ) -> None:
        super().__init__(*parts, **common)
        self.decimals, self.otherwise = decimals, Mistake("", None, otherwise)
        self.between, self.follows, self.rarer = between, follows, list(rarer)
        self.is_count = decimals is None and isinstance(self.answer, int)
        self.unit = 10.0 ** -(6 if decimals is None else decimals)

    def validate_draw(self, draw: Draw) -> None:
        wrong = [mistake.value for mistake in self.mistakes]
        gap = GAP * self.unit
        draw.require(not any(close(a, b, gap) for a, b in combinations([self.answer, *wrong], 2)))
        if self.decimals and math.isfinite(self.answer):
            # Nor may the right answer, given with a digit too few, be taken for a mistake.
            step = 10 * self.unit
            shorter = [round(self.answer / step + nudge) * step for nudge in (-1e-6, 1e-6)]
            draw.require(not any(close(a, b, gap / 2) for a in shorter for b in wrong))

    def instructions(self, code: bool = True) -> str:
        if self.decimals is None:
            return "Give the exact number."
        if self.decimals == 0:
            return "Give the nearest whole number."
        return f"Give at least {self.decimals} decimal place{'s' * (self.decimals > 1)}."

    def read(self, value: object) -> float:
        return read_number(value, whole=self.decimals == 0 or isinstance(self.answer, int))

    def written(self, number: float) -> str:
        """A number as an answer to this question."""
        digits = f"{number:.12g}" if self.decimals is None else decimals(number, self.decimals)
        return digits.replace("nan", "undefined").replace("inf", "infinite")

    def near(self, a: float, b: float) -> bool:
        return close(a, b, TOLERANCE * self.unit)

    def accepts(self, number: float) -> bool:
        return self.near(number, self.answer)

    def judge(self, value: Any) -> Verdict:
        number = self.read(value)
        if self.accepts(number):
            return Verdict(RIGHT, self.why)
        # A number with many digits was worked out by Python, so its method gives it exactly.
        within = TOLERANCE * self.unit if number == round(number, 6) else 1e-6
        for mistake in self.mistakes:
            if close(number, mistake.value, within):
                return mistake.mark(number)
        if number > 1 >= abs(self.answer) and abs(number - 100 * self.answer) <= TOLERANCE:
            hint = f'If you mean a percentage, write `"{number:g}%"`, or divide by 100.'
            return Verdict(WRONG, hint, NO_SIGN)
        return self.otherwise.mark(number)._replace(sure=False)


class Choice(DrawnQuestion):
    """The answer is the letter of one option. Each mistake's value is a wrong option."""

    form = "choice"

    def validate_draw(self, draw: Draw) -> None:
        texts = [self.answer, *(mistake.value for mistake in self.mistakes)]
        draw.require(len(set(texts)) == len(texts))
        self.options = dict(zip(ascii_uppercase, draw.shuffled(texts), strict=False))
        self.given["options"] = self.options

    def instructions(self, code: bool = True) -> str:
        return 'Give one letter in quotes, such as `"A"`.' if code else "Choose one."

    def judge(self, value: Any) -> Verdict:
        chosen = read_option(self.options, value)
        wrong = (mistake.mark(chosen) for mistake in self.mistakes if mistake.value == chosen)
        return next(wrong, Verdict(RIGHT, self.why))


class Construct(DrawnQuestion):
    """Any answer in the form of `example` is right unless it makes one of the mistakes.

    Each mistake's value is a test that is true of an answer with that fault. Its share is earned
    only by an answer with no other fault.
    """

    form = "construct"

    def __init__(self, *parts: str | View, example: object, mistakes: Any, **common: Any) -> None:
        super().__init__(*parts, answer=example, mistakes=mistakes, **common)

    def validate_draw(self, draw: Draw) -> None:
        # The example is the proof that these numbers leave the question an answer.
        draw.require(not any(mistake.value(self.answer) for mistake in self.mistakes))

    def instructions(self, code: bool = True) -> str:
        on_paper = not code and isinstance(self.answer, ConfusionMatrix)
        form = "the four counts TP, FP, FN and TN" if on_paper else form_of(self.answer)
        return f"Give {form}. If several answers fit, any one is right."

    def credit(self) -> str:
        names = "; ".join(mistake.name for mistake in self.mistakes if mistake.share)
        return stated(f"An answer with just one of these faults ({names})", self.mistakes)

    def judge(self, value: Any) -> Verdict:
        built = read_like(self.answer, value)
        wrong = (mistake.mark(built) for mistake in self.mistakes if mistake.value(built))
        verdict = next(wrong, Verdict(RIGHT, self.why))
        return verdict._replace(share=0) if verdict.share and next(wrong, None) else verdict


class Written(DrawnQuestion):
    """The answer is in words. A person marks it, by the `rubric`'s lines and their points."""

    form = "written"

    def __init__(self, *parts: str | View, rubric: Mapping[str, float], **common: Any) -> None:
        super().__init__(*parts, answer=None, **common)
        self.rubric, points = dict(rubric), rubric.values()
        if not (rubric and all(type(x) in (int, float) and 0 < x < math.inf for x in points)):
            raise ValueError('Give each line of `rubric` its points, as in {"Uses the counts": 2}.')

    def instructions(self, code: bool = True) -> str:
        return "Answer in a few sentences. A person will mark your answer."

    def judge(self, value: Any) -> Verdict:
        if not isinstance(value, str):
            raise ValueError("Write this answer in the text cell under the question.")
        if not value.strip():
            return Verdict(UNANSWERED, "")
        return Verdict(WAITING, "A person will read this answer and mark it.")

"""Quizzes: Moodle XML, and QTI 1.2 for Canvas. Each question becomes a group of variants."""

import base64
import math
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from perfteach.teaching.assignments.folder import zipped
from perfteach.teaching.assignments.pages import TEMPLATES
from perfteach.teaching.assignments.picks import is_part
from perfteach.teaching.assignments.variants import known_answers, otherwise
from perfteach.teaching.questions import pages
from perfteach.teaching.questions.draw import text_digest
from perfteach.teaching.questions.forms import TOLERANCE, Number, Verdict
from perfteach.teaching.questions.questions import Question, Questions

CANVAS_DECIMALS = 4  # it rounds what a student types
CANVAS_FILES = {
    "{0}/{0}.xml": "canvas-quiz.xml",
    "{0}/assessment_meta.xml": "canvas-settings.xml",
    "imsmanifest.xml": "canvas-manifest.xml",
}
PICTURE = re.compile(r'(?<=src=")data:image/png;base64,([^"]*)')
TEX = re.compile(r"(?<=\\)|(?<=\$)(?=\$)")  # inside \(, \[, \begin or $$
AS_DIGITS = (
    "Type a number, with a point before any decimals and no comma. "
    "Do not type a fraction or a percentage."
)


class Item(NamedTuple):
    """One variant of a question. Its texts are HTML."""

    text: str
    answers: list[tuple[str, Verdict]]  # the options, or numbers that begin with the right one
    tolerance: float | None  # None for a choice
    otherwise: str
    working: str


Groups = dict[Question, list[Item]]


def groups_of(questions: Questions, form: str, students: list[str]) -> tuple[Groups, list[str]]:
    """The questions that can go into the quiz, and a note on each that cannot go in as it is."""
    groups, notes = {}, []
    for one in questions:
        if obstacle := next(_obstacles(one, students, form), None):
            notes.append(f"Left out {one.source} ({pages.points(one.points)}): {obstacle}.")
            continue
        if one.prompt(students[0])["credit"]:
            notes.append(f"{one.source} earns all of its points or none in a quiz.")
        groups[one] = [_item(one, student) for student in students]
    if not groups:
        raise ValueError("\n".join(["None of the questions can go into a quiz.", *notes]))
    return groups, notes


def _obstacles(question: Question, students: list[str], form: str) -> Iterator[str]:
    if is_part(question):
        yield "it is one part of a study, and a quiz would draw other numbers for each part"
    if question.draw(students[0]).form not in ("number", "choice"):
        yield "a quiz can mark only a number or a choice"
    for drawn in (x for x in map(question.draw, students) if isinstance(x, Number)):
        if not math.isfinite(drawn.answer):
            yield "its answer can be undefined or infinite, which a quiz cannot take"
        if form == "canvas" and not drawn.accepts(round(drawn.answer, CANVAS_DECIMALS)):
            yield f"Canvas keeps only {CANVAS_DECIMALS} decimal places of an answer"


def _item(question: Question, student: str) -> Item:
    drawn, working = question.draw(student), question.worked(student, code=False).html
    known = known_answers(question, student)
    if not isinstance(drawn, Number):
        options = [(pages.inline(drawn.options[letter]), mark) for letter, mark in known]
        return Item(pages.join(drawn.parts).html, options, None, "", working)
    text = pages.join([*drawn.parts, pages.aside(f"{drawn.instructions()} {AS_DIGITS}")]).html
    answers = [(_digits(number), mark) for number, mark in known if math.isfinite(number)]
    return Item(text, answers, TOLERANCE * drawn.unit, pages.inline(otherwise(drawn)), working)


def _digits(number: float) -> str:
    """A number with no exponent, and with far more decimals than any tolerance has."""
    return f"{number:.12f}".rstrip("0").rstrip(".")


def _detach(html: str, folder: str) -> tuple[str, dict[str, str]]:
    """Both systems want a picture as a file. Gives the HTML, and each file in base 64."""
    names = {x: f"{text_digest(x)}.png" for x in PICTURE.findall(html)}
    html = PICTURE.sub(lambda found: f"{folder}/{names[found[1]]}", html)
    return html, {name: data for data, name in names.items()}


def render(template: str, **values: object) -> Iterator[str]:
    """Both systems look for TeX in text. An invisible word joiner breaks its delimiters."""
    pieces = TEMPLATES.get_template(template).generate(values, digits=_digits, detach=_detach)
    return (TEX.sub("\u2060", piece) for piece in pieces)


def canvas(title: str, groups: Groups, ident: str) -> bytes:
    """`ident` is how Canvas knows this quiz from another."""
    html = "".join(item.text + item.working for items in groups.values() for item in items)
    pictures = _detach(html, "")[1]
    filled = partial(render, title=title, groups=groups, ident=ident, pictures=pictures)
    texts = {place.format(ident): "".join(filled(name)) for place, name in CANVAS_FILES.items()}
    return zipped(texts | {f"images/{name}": base64.b64decode(x) for name, x in pictures.items()})

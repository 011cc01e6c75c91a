"""An instructor's own question as homework: drawn in advance, and handed out as plain data.

Each reply to a known answer is encrypted with that answer as its key. So the notebook gives away
no more than its check does: an answer can be found by trying, and not by reading.
"""

import base64
import hashlib
import json
import math
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np

from perfteach.teaching.questions import blocks, forms
from perfteach.teaching.questions.answers import read_counts, read_like, read_number
from perfteach.teaching.questions.draw import text_digest, variant_of
from perfteach.teaching.questions.forms import RIGHT, WRONG, DrawnQuestion, Number, Verdict
from perfteach.teaching.questions.functions import read_calls
from perfteach.teaching.questions.questions import Prompt, Question
from perfteach.teaching.questions.saved import Stamp, digest
from perfteach.views.markup import View

ACCEPTED = "accepted"  # it can be marked, and may be right or wrong
OPENED = bytes(8)  # how a reply starts, once it is decrypted with the right key
FORM_ONLY = "This check looks only at the form of your answer. It is marked after you hand it in."
MAY_FOLLOW = (
    "This is not the result of the right earlier answers. It still earns the points if it is "
    "right for your own earlier answers. That is marked after you hand it in. If you change an "
    "earlier answer, work out this part again and check it again."
)
NOT_LISTED = "This is not one of the common mistakes. Go through your steps again."


def numbered(count: int) -> dict[str, str]:
    """Sets of numbers that are no student's: the label of each, and the id that draws it."""
    return {str(n): f"variant {n}" for n in range(1, count + 1)}


def needs_code(task: DrawnQuestion) -> bool:
    return task.form in ("construct", "function") or bool(getattr(task, "follows", None))


def known_answers(question: Question, student: str) -> list[tuple[Any, Verdict]]:
    """Each letter, or the right number and then the listed wrong ones, with its verdict."""
    drawn = question.draw(student)
    values: list[Any] = list(drawn.options)
    if isinstance(drawn, Number):
        values = [float(x) for x in (drawn.answer, *(one.value for one in drawn.mistakes))]
    return [(value, question.mark(student, {"value": value})) for value in values]


def otherwise(drawn: Number) -> str:
    """The reply to any other number, where no code can run to look for its cause."""
    said = drawn.otherwise.feedback
    return said if isinstance(said, str) and said != forms.UNKNOWN else NOT_LISTED


def drawn_digest(prompt: Prompt) -> str:
    """It changes with a question's numbers or options, and not with its wording."""
    numbers = re.findall(r"\d+", " ".join(blocks.Part(**block).text for block in prompt["blocks"]))
    return digest([numbers, prompt["options"], prompt["given"]])


def pack_variants(questions: list[Question], students: Iterable[str]) -> str:
    """The questions as each of these ids draws them. The ids themselves are not handed out."""
    data = {text_digest(x): {q.name: _variant(q, x) for q in questions} for x in ["", *students]}
    return base64.b64encode(zlib.compress(json.dumps(data).encode())).decode()


def unpack_variants(stamp: Stamp, student: str) -> tuple[Stamp, dict[str, "HandedOut"]]:
    """The stamp as a saved answer holds it, without the variants, and this student's variants."""
    if "variants" not in stamp:
        return stamp, {}
    stamp, pool = dict(stamp), max(entry.get("pool", 0) for entry in stamp["questions"].values())
    data = json.loads(zlib.decompress(base64.b64decode(stamp.pop("variants"))))
    if (key := text_digest(variant_of(student, pool))) not in data:
        raise ValueError(
            f"This homework has no numbers for the id {student!r}. Check how you typed it. "
            "If it is right, ask your instructor to add it to the class list."
        )
    own = {name: HandedOut(**variant) for name, variant in data[key].items()}
    return stamp | {"own": {name: drawn_digest(own[name].prompt) for name in own}}, own


def _variant(question: Question, student: str) -> dict[str, Any]:
    drawn, salt, replies = question.draw(student), text_digest(f"{question.name} {student}"), []
    steps = [[hint.text, hint.html] for hint in question.hints(student)]
    variant = {"prompt": question.prompt(student), "steps": steps, "plain": question.plain}
    if isinstance(drawn, Number):
        variant |= {"whole": isinstance(drawn.answer, int), "follows": bool(drawn.follows)}
        variant["otherwise"] = otherwise(drawn)
    for value, mark in known_answers(question, student):
        key = next(_keys_near(value, drawn.unit)) if isinstance(drawn, Number) else value
        reply = json.dumps([value, mark.status, mark.feedback, mark.mistake, mark.share]).encode()
        replies.append(base64.b64encode(_cipher(OPENED + reply, salt + key)).decode())
    return variant | {"salt": salt, "replies": sorted(replies)}


class HandedOut(DrawnQuestion):
    """A question in the student's notebook. With no replies, it checks only an answer's form."""

    def __init__(self, prompt: Prompt, **data: Any) -> None:
        hints = [[View(text, html)] for text, html in data.get("steps", ())]
        parts = (blocks.Part(**block) for block in prompt["blocks"])
        super().__init__(*parts, answer=None, given=prompt["given"], hints=hints)
        self.form, self.options, self.inputs = prompt["form"], prompt["options"], prompt["inputs"]
        self.prompt, self.data = prompt, data

    def question(self) -> Question:
        name, title, points = (self.prompt["name"], self.prompt["title"], self.prompt["points"])
        key, plain = ("", 1, name), self.data.get("plain", False)
        return Question(*key, title, points, "", lambda _: self, key, plain=plain)

    def instructions(self, code: bool = True) -> str:
        return f"{self.prompt['code_instructions']} {FORM_ONLY * needs_code(self)}".strip()

    def credit(self) -> str:
        return str(self.prompt["credit"])

    def judge(self, value: Any) -> Verdict:
        if not self.data.get("replies"):
            return self._judge_form(value)
        if self.options:
            chosen = forms.read_option(self.options, value)
            return next(self._open(k for k in self.options if self.options[k] == chosen))[1]
        blank = Number(answer=0 if self.data["whole"] else 0.0, decimals=self.prompt["decimals"])
        number, found = blank.read(value), Verdict(WRONG, self.data["otherwise"], sure=False)
        for known, mark in self._open(_keys_near(number, blank.unit)):
            # As in `Number`, a mistake that was worked out by Python gives its value exactly.
            typed = mark.status == RIGHT or number == round(number, 6)
            if blank.near(number, known) if typed else forms.close(number, known, 1e-6):
                found = mark
        if self.data["follows"] and found.status != RIGHT:
            return Verdict(ACCEPTED, f"{found.feedback * found.sure} {MAY_FOLLOW}".strip())
        return found

    def _judge_form(self, value: Any) -> Verdict:
        match self.form, self.prompt["shape"]:
            case "number", _:
                read_number(value, whole=not self.prompt["decimals"])
            case "choice", _:
                forms.read_option(self.options, value)
            case "construct", "counts":
                read_counts(value)
            case "construct", shape:
                read_like(np.zeros(shape, int).tolist(), value)
            case "written", _:
                raise ValueError("Write this answer in its text cell. It needs no check.")
            case _:
                results = read_calls(value, self.prompt["parameters"], self.prompt["inputs"])
                if all("error" in result for result in results):
                    cause = f"Your function fails on every input. {results[0]['error']}"
                    return Verdict(WRONG, cause, forms.ERROR)
                if all(result == {"value": None} for result in results):
                    return Verdict(WRONG, "Your function needs a `return`.", "nothing returned")
        return Verdict(ACCEPTED, FORM_ONLY)

    def _open(self, keys: Iterable[str]) -> Iterator[tuple[Any, Verdict]]:
        for key, reply in product(keys, self.data["replies"]):
            text = _cipher(base64.b64decode(reply), self.data["salt"] + key)
            if text.startswith(OPENED):
                value, status, feedback, mistake, share = json.loads(text.removeprefix(OPENED))
                yield value, Verdict(status, feedback, mistake, share=share)


def _keys_near(number: float, unit: float) -> Iterator[str]:
    """The number as the question rounds it, and then its two neighbours."""
    units = number / unit
    return (str(round(units) + step if math.isfinite(units) else units) for step in (0, -1, 1))


def _cipher(data: bytes, key: str) -> bytes:
    """Encrypts and decrypts."""
    stream = hashlib.shake_256(key.encode()).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))

"""A person's marks for written answers: the page on which they are given, and the file it saves."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from perfteach.teaching.grading.results import QuestionScore, Submission, total, with_points
from perfteach.teaching.questions.forms import WAITING
from perfteach.teaching.questions.saved import digest

FORMAT = 1
# By `_key`: {"lines": {rubric line: whether it is earned}, "comment": text, "time": number}
RubricMarks = dict[str, dict[str, Any]]


def _key(submission: Submission, score: QuestionScore) -> str:
    """It hides the student's name, and changes with their words."""
    return digest([submission.student, score.question, score.answer.split()], 16)


def read_marks(
    paths: Iterable[Path], sheet: str, submissions: Sequence[Submission], known: RubricMarks
) -> RubricMarks:
    """Join these files to the marks that are known. For each answer, the latest mark counts."""
    marks, here = dict(known), {_key(s, x) for s in submissions for x in s.marks if x.rubric}
    for path in paths:
        try:
            saved = json.loads(path.read_bytes())
            if saved["format"] != FORMAT:
                raise ValueError(f"{path} was saved by a newer perfteach. Upgrade to read it.")
            if saved["sheet"] != sheet:
                raise ValueError(f"{path} holds marks for {saved['sheet']}, not for {sheet}.")
            for key, one in saved["marks"].items():
                lines = {line: earned is True for line, earned in one["lines"].items()}
                mark = {"lines": lines, "comment": f"{one['comment']}", "time": one["time"]}
                if mark["time"] > marks.get(key, {"time": 0})["time"]:
                    marks[key] = mark
            if saved["marks"] and not saved["marks"].keys() & (here | known.keys()):
                raise ValueError(f"{path} marks none of these answers. Is it another class's?")
        except (KeyError, TypeError, AttributeError, json.JSONDecodeError, UnicodeDecodeError):
            raise ValueError(f"{path} is not a file that marking.html saved.") from None
    return marks


def give_marks(submissions: Iterable[Submission], marks: RubricMarks) -> None:
    """An answer stays waiting until each line of its rubric, as it is now, has been decided."""
    for submission in submissions:
        for i, score in enumerate(submission.marks):
            given = marks.get(_key(submission, score)) if score.status == WAITING else None
            if given and all(line in given["lines"] for line, _, _ in score.rubric):
                rubric = [(line, worth, given["lines"][line]) for line, worth, _ in score.rubric]
                score = score._replace(rubric=rubric, feedback=given["comment"])
                submission.marks[i] = with_points(score, total(p for _, p, yes in rubric if yes))


def to_mark(submissions: Sequence[Submission], marks: RubricMarks) -> list[dict[str, Any]]:
    """What the page shows: one question after another, in an order that tells nobody apart."""
    answers = {
        (number, key := _key(submission, score)): {
            "number": number,
            "key": key,
            "title": score.title,
            "asked": submission.asked.get(score.question, b"").decode(),
            "text": score.answer,
            "rubric": score.rubric,
            "mark": marks.get(key),
        }
        for submission in submissions
        for number, score in enumerate(submission.marks, start=1)
        if score.rubric and score.answer
    }
    return [answers[place] for place in sorted(answers)]

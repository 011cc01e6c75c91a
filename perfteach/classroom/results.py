"""What grading found out about one submission."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple, Self


class Marked(NamedTuple):
    question: str
    points: int
    status: str
    feedback: str
    mistake: str


class Failure(NamedTuple):
    cell: int
    source: str
    error: str


@dataclass(slots=True)
class Result:
    student: str = ""
    version: int = 0  # of the sheet; 0 when it was never opened
    marks: list[Marked] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    review: list[str] = field(default_factory=list)  # why a person must look at it
    stray: bool = False  # not this sheet at all
    file: str = ""
    sender: str = ""

    @classmethod
    def from_json(cls, line: str) -> Self:
        result = cls(**json.loads(line))
        result.marks = [Marked(*mark) for mark in result.marks]
        result.failures = [Failure(*failure) for failure in result.failures]
        return result

    @property
    def score(self) -> int:
        return sum(mark.points for mark in self.marks)

    @property
    def label(self) -> str:
        return self.student or self.file

    @property
    def status(self) -> str:
        return "needs review" if self.review else "graded"

"""What a class is marked against: a bundled sheet, an instructor's own, or an assignment."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from perfteach.teaching.assignments.assignment import OtherWork
from perfteach.teaching.assignments.file import read_assignment
from perfteach.teaching.grading.notebook import read_notebook
from perfteach.teaching.questions.catalogue import load
from perfteach.teaching.questions.questions import Questions
from perfteach.teaching.questions.saved import Stamp

OPENS_SHEET = re.compile(r"""\bsheet\(\s*(?:\w+\s*=\s*)?r?["']([^"']+)["']""")


@dataclass(frozen=True)
class AnswerKey:
    newest: Questions
    marked_on: Callable[[Stamp, str], Questions]  # for a stamp and an id; a ValueError says why not
    files: Sequence[Path]  # a notebook that is run finds these beside it
    inputs: Sequence[Path]  # read by the command, and so neither graded nor overwritten
    secrets: Sequence[Path] = ()  # those of the inputs that students must not get


def find_answer_key(sheet: str) -> AnswerKey:
    """What the command's SHEET stands for."""
    path = Path(sheet)
    if path.suffix.lower() == ".toml":
        work = read_assignment(path)
        own = [path, work.key_path, *work.own_sheets]
        return AnswerKey(work.questions(), work.marked_on, work.files, own, own)
    inputs = [path] if path.is_file() else []
    if path.suffix.lower() == ".ipynb" and inputs:
        sheet = _opened_by(path)
    newest = load(sheet, None)
    own = [Path(sheet).resolve()] if sheet.endswith(".py") else []
    name = own[0].name if own else newest.name
    version = cache(load)  # an instructor's sheet is run each time it is loaded

    def marked_on(stamp: Stamp, student: str) -> Questions:
        if stamp.keys() != {"sheet", "version"}:
            raise OtherWork(f"It is an assignment, not the sheet {name!r}. Name its .toml file.")
        if not re.fullmatch(rf"(\d\d-)?{re.escape(name)}(\.ipynb)?", str(stamp["sheet"])):
            raise OtherWork(f"It is the sheet {stamp['sheet']!r}, not {name!r}.")
        number = stamp["version"]
        return version(sheet, number if isinstance(number, int) else str(number))

    return AnswerKey(newest, marked_on, own, [*inputs, *own])


def _opened_by(path: Path) -> str:
    with suppress(ValueError):
        code = "\n".join(cell.source for cell in read_notebook(path.read_bytes()).code)
        if opened := OPENS_SHEET.search(code):
            return str(path.parent / opened[1]) if opened[1].endswith(".py") else opened[1]
    cause = 'it is corrupt, or no cell calls pt.sheet("...")'
    raise ValueError(f"{path} is not a sheet: {cause}. For an assignment, name its .toml file.")

"""Read a notebook's code, and decide at which cell each answer is taken."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from perfteach.practice.catalogue import load

OPENS_SHEET = re.compile(r"""\bsheet\(\s*(?:\w+\s*=\s*)?r?["']([^"']+)["']""")
SHEET_CALL = re.compile(r"""\bsheet\.(show|check)\(\s*["'](\w+)["']""")
ONLY_DISPLAYS = re.compile(r"""(sheet\.(show|check|score)\([\w"', ]*\))?\s*(#.*)?""")


class Cell(NamedTuple):
    number: int  # among all the cells, from 1
    tag: str  # the id that it was handed out with
    source: str

    @property
    def only_displays(self) -> bool:
        return all(ONLY_DISPLAYS.fullmatch(line) for line in self.source.splitlines())


class Place(NamedTuple):
    """Where a question's work lies, as positions among the code cells."""

    first: int
    last: int


def code_cells(data: bytes) -> list[Cell]:
    # No schema check: a duplicated cell or an unknown kernel is no reason to lose marks.
    try:
        return [
            Cell(number, _tag(cell), "".join(cell["source"]))
            for number, cell in enumerate(json.loads(data)["cells"], start=1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, RecursionError) as error:
        why = f"it is not valid JSON ({error})" if data.strip() else "it is empty"
        raise ValueError(f"The notebook is corrupt: {why}.") from None
    except (KeyError, TypeError, AttributeError):
        raise ValueError("The notebook is corrupt: it has no proper list of cells.") from None


def _tag(cell: dict[str, dict[str, dict[str, str]]]) -> str:
    # A copy of a cell gets a new id, but keeps its metadata.
    return str(cell.get("metadata", {}).get("nbgrader", {}).get("grade_id") or cell.get("id", ""))


def find_sheet(sheet: str) -> str:
    """What SHEET stands for: a bundled sheet's name, or the full path of an instructor's .py."""
    path = Path(sheet)
    if path.suffix.lower() == ".ipynb" and path.is_file():
        try:
            code = "\n".join(cell.source for cell in code_cells(path.read_bytes()))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        if not (opened := OPENS_SHEET.search(code)):
            raise ValueError(f'{path} is not a sheet: no cell calls pt.sheet("...").')
        sheet = str(path.parent / opened[1]) if opened[1].endswith(".py") else opened[1]
    name = load(sheet, None).name
    return str(Path(sheet).resolve()) if sheet.endswith(".py") else name


def place_of(question: str, cells: Sequence[Cell]) -> Place:
    """An answer is taken where its check sees it, since a later cell may reuse the name."""
    defines = re.compile(rf"^(def\s+{question}\b|{question}\s*=)", re.M)
    calls = [SHEET_CALL.findall(cell.source) for cell in cells]
    shown = next((i for i, found in enumerate(calls) if ("show", question) in found), 0)
    answers = [i for i, cell in enumerate(cells) if cell.tag == f"{question}-answer"]
    # Some editors drop ids and metadata, and a student may have replaced the cell.
    answers = (
        answers or [i for i in range(shown, len(cells)) if defines.search(cells[i].source)][:1]
    )
    first = answers[0] if answers else shown
    checks = [i for i in range(first, len(cells)) if ("check", question) in calls[i]]
    if checks:
        return Place(first, checks[-1])
    for i in range(max(answers, default=len(cells)) + 1, len(cells)):
        if any(name != question for _, name in calls[i]):
            return Place(first, i - 1)
    return Place(first, len(cells) - 1)

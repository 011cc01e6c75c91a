"""Read a handed-in notebook: its saved and written answers, its code and what it showed."""

import ast
import builtins
import json
import keyword
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from perfteach.teaching.questions import saved
from perfteach.teaching.questions.draw import student_id
from perfteach.teaching.questions.notebooks import WRITE_HERE

OPENS_A_SHEET = re.compile(r"\b(sheet|homework|exam)\(")
SETS_THE_ID = re.compile(r"^STUDENT\s*=(.{1,300})$", re.M)
UNWRITTEN = re.compile(f"{re.escape(WRITE_HERE)}|YOUR ANSWER HERE")  # the second is nbgrader's
HEADING = re.compile(r"\A## (\d+\. .* points?\)|Your score)")
NO_WORDS = re.compile(r'sheet\.(show|hint|score)\(("\w+")?\)')
HANDED_OUT = re.compile(r"intro|next|.*-(show|answer)")  # the tags of text cells, headings apart
NAME, COMMENT = re.compile(r"(?<![\w.])[^\W\d]\w*"), re.compile(r"#[^\"'\n]*$", re.M)
IN_ANY_CELL = {*keyword.kwlist, *dir(builtins), "sheet", "given"} - {"_"}


class Cell(NamedTuple):
    place: int  # counted from 1, with the text cells
    tag: str  # the id that it was handed out with
    is_code: bool
    source: str
    ran_as: int  # the n of `Out[n]`, or 0
    shown: str  # its outputs, as text
    failed: bool


class Notebook(NamedTuple):
    cells: list[Cell]
    saved: list[Any]  # what the checks put in their outputs, not yet decoded

    @property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_code]

    @property
    def typed_id(self) -> str | None:
        """What the last `STUDENT = ...` says, if that can be told without running it."""
        with suppress(IndexError, ValueError, TypeError, SyntaxError, RecursionError):
            typed = SETS_THE_ID.findall("\n".join(cell.source for cell in self.code))[-1]
            return student_id(ast.literal_eval(typed.strip()))
        return None

    def linked_to(self, names: set[str]) -> set[Cell]:
        """The cells that could change some variables: a chain of shared names leads to them."""
        words = {c: {*NAME.findall(COMMENT.sub("", c.source))} - IN_ANY_CELL for c in self.code}
        found: set[Cell] = set()
        while more := {cell for cell in words if words[cell] & names} - found:
            found, names = found | more, names.union(*(words[cell] for cell in more))
        return set(words) if "_" in names else found  # `_` is what any cell last gave

    def written(self, name: str, number: int) -> str | None:
        """All that stands under a written question, as students add cells. None if it is gone."""
        asks = [
            cell.place
            for cell in self.cells
            if cell.tag == f"{name}-show" or cell.source.strip() == f'sheet.show("{name}")'
        ]
        # Some editors drop the tags, and an exam's question is the cell after its heading.
        asks = asks or [c.place + 1 for c in self.cells if c.source.startswith(f"## {number}. ")]
        found = {cell for cell in self.cells if cell.tag == f"{name}-answer"}
        for cell in self.cells[asks[0] :] if asks else []:
            if cell.tag.endswith("-title") or HEADING.fullmatch(cell.source.strip()):
                break
            found.add(cell)
        if not (asks or found):
            return None
        words = _words(sorted(found))
        # Words that were put in the wrong place are shown to the marker, and not given 0 unread.
        if not words and any(cell.tag == f"{name}-show" for cell in self.cells):
            words = _words(c for c in self.cells if not (c.is_code or HANDED_OUT.fullmatch(c.tag)))
            return words and f"[Nothing is under the question. Elsewhere there is:]\n\n{words}"
        return words


def _words(cells: Iterable[Cell]) -> str:
    texts = (HEADING.sub("", UNWRITTEN.sub("", cell.source).strip()).strip() for cell in cells)
    return "\n\n".join(text for text in texts if text and not NO_WORDS.fullmatch(text))


def read_notebook(data: bytes) -> Notebook:
    # No schema check: a duplicated cell or an unknown kernel is no reason to lose marks.
    try:
        notebook = json.loads(data)
    except (ValueError, RecursionError) as error:
        why = f"it is not valid JSON ({error})" if data.strip() else "it is empty"
        raise ValueError(f"The notebook is corrupt: {why}.") from None
    try:
        if "worksheets" in notebook:
            from nbformat import v3, v4

            notebook = v4.upgrade(v3.to_notebook_json(notebook))  # type: ignore[no-untyped-call]
        cells = [_cell(place, cell) for place, cell in enumerate(notebook["cells"], start=1)]
        bundles = [o.get("data", {}) for c in notebook["cells"] for o in c.get("outputs") or []]
        return Notebook(cells, [bundle[saved.MIME] for bundle in bundles if saved.MIME in bundle])
    except (KeyError, TypeError, AttributeError, ValueError):
        raise ValueError("The notebook is corrupt: it has no proper list of cells.") from None


def _cell(place: int, cell: dict[str, Any]) -> Cell:
    outputs, count = cell.get("outputs") or [], cell.get("execution_count")
    texts = ("".join(o.get("data", {}).get("text/plain") or o.get("text", "")) for o in outputs)
    return Cell(
        place,
        # A copy of a cell gets a new id, but keeps its metadata.
        str(cell.get("metadata", {}).get("nbgrader", {}).get("grade_id") or cell.get("id", "")),
        cell["cell_type"] == "code",
        "".join(cell.get("source", "")),
        count if type(count) is int and 0 < count < 10**9 else 0,
        "\n".join(text[-5000:] for text in texts),
        any("ename" in output for output in outputs),
    )

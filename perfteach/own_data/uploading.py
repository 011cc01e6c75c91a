"""The explorer for a student's own file. It calls `read_predictions`, so the two always agree."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count, islice, takewhile
from operator import call
from typing import Any

from perfteach._core.labels import MAX_CLASSES
from perfteach._core.numbers import number, typed_number
from perfteach.explore.controls import Control, File, Select, Text, Tick
from perfteach.explore.scene import Page, Scene, Values, alert
from perfteach.own_data.errors import FileError, counted
from perfteach.own_data.header import TOP, fold, tidy
from perfteach.own_data.misreads import CHECKS
from perfteach.own_data.predictions import read_predictions
from perfteach.own_data.results import Predictions
from perfteach.own_data.spellings import Spellings, class_key, class_name, named_after
from perfteach.own_data.summary import scrolling
from perfteach.own_data.table import Table, read_table
from perfteach.views.markup import Cell, View, escape, grid, paragraph

# By default Jupyter's server drops a larger message from a page, and tells nobody.
WELCOME = (
    "Choose a CSV, TSV or xlsx file. It needs a header, then one row for each case with the actual "
    "class and the model's predicted class or score. If a large file's name does not appear "
    "here, the Jupyter server did not accept it: use pt.read_predictions instead."
)
NEXT = "Choose the column of actual classes and the column of predictions."
NO_COLUMN = "(choose a column)"
CHOOSE = File("file", "Choose a file")
KINDS = {"predicted": "classes", "score": "scores", "probabilities": "a probability for each class"}
ENCODINGS = {
    "": "(as found)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1252": "Western (Windows-1252)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (EUC-KR)",
    "gb18030": "Chinese (GB 18030)",
    "cp950": "Chinese (Big5)",
    "mac_roman": "Western (Mac)",
    "utf_16_le": "UTF-16",
}
ABOUT_THE_FILE = ("worksheet", "encoding", "header_row", "last_row")


class NoFile(View):
    """The value until a file is read. It is false, and an explorer that is given it shows it."""

    result = property(lambda self: self)

    def __bool__(self) -> bool:
        return False


NO_FILE = NoFile(**vars(paragraph("There is no file yet. Choose one, then run this cell again.")))


class Upload(Scene[Predictions | NoFile]):
    """Report on a file of your own. `.value` is what `read_predictions` would give."""

    remembers = False

    def __init__(self) -> None:
        super().__init__(CHOOSE)
        self.filename, self.data, self._once = "", b"", call

    def upload(self, filename: str, data: bytes) -> None:
        self.filename, self.data = filename, data
        self._once = lru_cache(8)(call)  # so that a move does not read the file again
        self.offer(CHOOSE)  # nothing that was chosen for the last file holds for this one
        self._follow()

    def move(self, name: str, text: str) -> None:
        super().move(name, text)
        if name in ("worksheet", "encoding") and name in self.controls:
            self.offer(CHOOSE, self.controls[name])
        elif name == "model 1" and name in self.controls and text:
            with suppress(ValueError):
                i, top = self._table().column(text), islice(self._table().body(), TOP)
                fractions = any(number(row[i]) % 1 > 0 for row in top if i < len(row))
                self.put({"kind": "score" if fractions else "predicted"})
        self._follow()

    def _follow(self) -> None:
        """Offer the controls that fit the file. Each choice may open or close a later one."""
        for _ in range(3):
            offered: list[Control] = [CHOOSE]
            with suppress(ValueError):  # drawing meets the same error, and shows it
                for control in self._controls():
                    offered.append(control)  # one by one, so that those before an error stay
            self.offer(*offered)

    def _controls(self) -> Iterator[Control]:
        yield from self._for_the_file()
        names = self._table().names
        yield _select("actual", "Actual classes", names, NO_COLUMN)
        kind = self._text("kind")
        if kind != "probabilities":
            yield from self._selects("model", "Predictions", "Compare with", names, NO_COLUMN)
        yield Select("kind", "Given as", KINDS)
        classes = self._classes()
        if kind == "probabilities":
            labels = self._labels()
            namesakes = {named_after(name, labels): name for name in reversed(names)}
            for label in labels:
                start = namesakes.get(label, "")
                yield _select(f"of {label}", f"Probability of {label}", names, NO_COLUMN, start)
        else:
            yield _select("positive", "Positive class", classes, "(not named)")
            if len(classes) > 2:
                yield Tick("rest", "Against the rest")
        if kind == "score":
            yield Text("threshold", "Threshold")
        yield _select("count", "Counts", names, "(one case a row)")
        yield _select("group", "Groups", names, "(no groups)")
        yield from self._selects("drop", "Leave out", "Also leave out", classes, "(no class)")
        yield Tick("incomplete", "Leave out incomplete rows")
        if any(Spellings().is_missing(fold(x)) or number(x) % 1 > 0 for x in classes):
            yield Tick("literal", "Every value is a class")
        yield from self._selects("skip", "Skip check", "Also skip", CHECKS, "(none)")

    def _for_the_file(self) -> Iterator[Control]:
        if self.data.startswith(b"PK"):
            first = self._once(read_table, self.data)
            if len(first.worksheets) > 1:
                sheets = {name: name for name in first.worksheets}
                yield Select("worksheet", "Worksheet", sheets, first.worksheet)
        elif not self.data.isascii() or b"\0" in self.data[:16]:
            yield Select("encoding", "Encoding", ENCODINGS)
        sheet, encoding = (self.typed.get(name) or None for name in ("worksheet", "encoding"))
        found = self._once(read_table, self.data, (), sheet, encoding)
        yield Text("header_row", "Header row", str(found.header_row))
        yield Text("last_row", "Last row")

    def _selects(
        self, name: str, label: str, later: str, names: Sequence[str], nothing: str
    ) -> Iterator[Select]:
        """A list, and one more after each that has a choice."""
        yield _select(f"{name} 1", label, names, nothing)
        for i, _ in enumerate(self._several(name), 2):
            yield _select(f"{name} {i}", later, names, "(no other)")

    def _text(self, name: str) -> str:
        return self.typed.get(name, "").strip()

    def _several(self, name: str) -> tuple[str, ...]:
        return tuple(takewhile(bool, (self._text(f"{name} {i}") for i in count(1))))

    def _where(self) -> dict[str, Any]:
        where: dict[str, Any] = {name: self.typed.get(name) or None for name in ABOUT_THE_FILE}
        for name in ("header_row", "last_row"):
            if not re.fullmatch(r"\d{0,9}", text := self._text(name).replace(",", "")):
                raise ValueError(f"A row needs a number, such as 3, and not {text!r}.")
            where[name] = int(text) if text else None
        return where

    def _table(self) -> Table:
        return self._once(read_table, self.data, **self._where())

    def _classes(self) -> list[str]:
        predicted = self._several("model") if self._text("kind") == "predicted" else ()
        with suppress(ValueError):  # the other controls must stay, so that it can be put right
            return self._once(_classes_in, self._table(), self._text("actual"), *predicted)
        return []

    def _labels(self) -> tuple[str, ...]:
        """Every class that stays."""
        names = sorted(set(self._classes()) - set(self._several("drop")))
        literal = self.values.get("literal")
        return tuple(x for x in names if literal or not Spellings().is_missing(fold(x)))

    def _found(self) -> Predictions | NoFile:
        kind, columns = self._text("kind"), self._several("model")
        options: dict[str, Any] = self._where() | {"header_row": self._table().header_row}
        if kind == "probabilities":
            options["labels"] = labels = self._labels()
            columns = tuple(self._text(f"of {label}") for label in labels)
        elif self.values.get("literal"):
            options["labels"] = frozenset(self._labels())  # nobody has put them in order
        if not (self._text("actual") and columns and all(columns)):
            return NO_FILE
        options |= {x: self._text(x) or None for x in ("actual", "positive", "count", "group")}
        options |= {kind: columns, "drop": self._several("drop")}
        options |= {"skip_check": self._several("skip"), "versus_rest": self.values.get("rest")}
        options["drop_incomplete"] = self.values["incomplete"]
        return self._once(read_predictions, self.data, **options)

    def read(self, values: Values) -> Predictions | NoFile:
        with suppress(ValueError):
            return self._found() if self.filename else NO_FILE
        return NO_FILE

    def draw(self, values: Values, page: Page) -> str:
        if not self.filename:
            return page.row("file") + paragraph(WELCOME).html
        about = [name for name in self.controls if name in ABOUT_THE_FILE]
        rest = [name for name in self.controls if name not in ("file", *about)]
        top = ""
        try:
            top = self._once(_preview, self._table())
            result = self._report()
        except ValueError as error:
            result = alert(error.worded("widget") if isinstance(error, FileError) else str(error))
        name = paragraph(f"File: {self.filename}").html
        parts = [page.row("file") + name, page.row(*about), top, page.row(*rest), result]
        return "".join(f"<div>{part}</div>" for part in parts)

    def _report(self) -> str:
        if isinstance(found := self._found(), NoFile):
            return paragraph(NEXT).html
        threshold = typed_number(typed) if (typed := self._text("threshold")) else None
        first, last = found.rows
        read = f"Read {counted(found.result.total, 'case')}, from rows {first} to {last}."
        report = self._once(Predictions.report, found, threshold)
        return f'<div role="status"><b>{read}</b></div>{report.html}'


def _select(name: str, label: str, names: Sequence[str], nothing: str, start: str = "") -> Select:
    return Select(name, label, {"": nothing} | {each: each for each in names}, start)


def _classes_in(table: Table, *columns: str) -> list[str]:
    """Names to choose from, the commonest first. Empty if the columns are not of classes."""
    places = [table.column(column) for column in columns]
    cells = Counter(row[i] for row in table.body() for i in places if i < len(row))
    names: dict[object, str] = {}
    for spelling, _ in cells.most_common() if len(cells) <= 10 * MAX_CLASSES else []:
        names.setdefault(class_key(spelling), class_name(spelling))
    return list(filter(None, names.values()))


def _preview(table: Table) -> str:
    """The header, among the rows around it, with the file's own row numbers."""
    first = max(1, table.header_row - 4)
    rows = list(islice(table.rows(), first - 1, table.first_row + 2))
    rows[table.header_row - first] = table.header
    width = min(max(map(len, rows)), 10)
    lines = []
    for n, row in enumerate(rows, first):
        texts = [tidy(text) for text in [str(n), *row, *[""] * width][: width + 1]]
        texts = [text if len(text) <= 14 else f"{text[:12]}…" for text in texts]
        style = "font-weight:bold;background:rgba(128,128,128,0.2)" if n == table.header_row else ""
        lines.append([Cell(text, escape(text), style) for text in texts])
    shown = grid([["Row", *"ABCDEFGHIJ"[:width]], *lines], "l" * (width + 1), "1px 8px")
    return paragraph(f"Row {table.header_row} is taken as the header.").html + scrolling(shown).html

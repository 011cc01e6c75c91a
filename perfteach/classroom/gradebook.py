"""An instructor's Canvas export or Moodle worksheet: who is in it, and a copy with marks."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from perfteach.classroom.outputs import as_text
from perfteach.files.table import fold, read_table
from perfteach.practice.answers import read_number
from perfteach.practice.questions import Questions

CANVAS_NAMES = ("student", "lastname", "firstname")
CANVAS_IDS = ("id", "sis user id", "sis login id", "integration id")
ASSIGNMENT = re.compile(r".+\(\d+\)")  # Canvas puts its number after an assignment's title
PARTICIPANT = re.compile(r"\D+(\d+)")  # "Participant 12", in any language
AMOUNT = re.compile(r"\d+([.,]\d+)?")
NOT_TO_BE_MARKED = ("ex", "n/a")  # excused, or not set this work

Row = list[str]


def _key(student: str) -> str:
    # A spreadsheet saves 007 as 7, and pandas as 7.0, so those zeros tell nobody apart.
    return re.sub(r"^0*(\d+)(\.0+)?$", r"\1", fold(student))


@dataclass
class Gradebook:
    rows: list[Row]  # the header first
    separator: str
    senders: dict[str, Row]  # by the number that the download puts in file names
    name_columns: list[int]
    id_columns: list[int]
    column: int  # where the marks go
    out_of: str  # as the file spells it; "" leaves the marks unscaled
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._owners: dict[str, set[str]] = defaultdict(set)
        for sender, row in self.senders.items():
            for known in (row[i] for i in (*self.name_columns, *self.id_columns) if fold(row[i])):
                self._owners[_key(known)].add(sender)
                self._owners[_key(known.partition("@")[0])].add(sender)

    def owner(self, student: str, sender: str) -> str:
        """Whose row a submission's mark belongs in. A ValueError says why that is in doubt."""
        owners = self._owners.get(_key(student), set())
        if sender and sender not in self.senders:
            raise ValueError(f"Its sender, number {sender}, is not in the gradebook.")
        if sender and sender not in owners:
            known = ", ".join(filter(None, (self.senders[sender][i] for i in self.id_columns)))
            has = f"knows them as {known}" if known else "has no id or email address for them"
            raise ValueError(f"The id {student!r} is not its sender's. The gradebook {has}.")
        if not sender and len(owners) != 1:
            raise ValueError(
                f"The id {student!r} fits {len(owners) or 'no'} rows of the gradebook."
            )
        return sender or next(iter(owners))

    def fill(self, shares: dict[str, tuple[int, int]]) -> None:
        """Enter each owner's (score, maximum). Every other mark stays as it was."""
        kept = replaced = 0
        for sender, (score, most) in shares.items():
            row = self.senders[sender]
            mark = round(score * read_number(self.out_of) / most if self.out_of else score, 2)
            old = fold(row[self.column])
            if old in NOT_TO_BE_MARKED:
                kept += 1
                continue
            replaced += bool(old) and not (AMOUNT.fullmatch(old) and read_number(old) == mark)
            row[self.column] = f"{mark:g}".replace(".", "," if "," in self.out_of else ".")
        for row in self.senders.values():
            for i in self.name_columns:
                row[i] = as_text(row[i])
        scale = f", out of {self.out_of}" if self.out_of else ", unscaled: it gives no maximum"
        self.notes.insert(0, f"Marks are in the column {self.rows[0][self.column]!r}{scale}.")
        if replaced:
            self.notes.append(f"Marks that replace a different, earlier one: {replaced}.")
        if kept:
            self.notes.append(f"Left as EX or N/A, though work was handed in: {kept}.")


def read_gradebook(path: Path, sheet: Questions) -> Gradebook:
    try:
        table = read_table(path, ["Student", "ID", "Section"])
        rows = [row for row in list(table.rows())[table.header_row - 1 :] if any(map(fold, row))]
        # A spreadsheet may add empty columns on either side.
        used = [i for i, cell in enumerate(table.header) if fold(cell)]
        for row in rows:
            if any(map(fold, row[used[-1] + 1 :])):
                raise ValueError(f"The row that starts {row[0]!r} has more cells than the header.")
        padded = (row + [""] * len(table.header) for row in rows)
        rows = [[cell.lstrip(" ") for cell in row[used[0] : used[-1] + 1]] for row in padded]
        header, separator = [fold(cell) for cell in rows[0]], table.separator or ","
        if "id" in header and set(CANVAS_NAMES) & set(header):
            return _canvas(rows, separator, sheet.name, sheet.title, sheet.points)
        return _moodle(rows, separator)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _by_number(numbered: list[tuple[str, Row]]) -> dict[str, Row]:
    senders: dict[str, Row] = {}
    for number, row in numbered:
        if senders.setdefault(number, row) is not row:
            raise ValueError(f"Number {number} has two rows. Remove one of them.")
    if not senders:
        raise ValueError(
            "It lists no students. Use a Canvas export or a Moodle grading worksheet, "
            "with its columns in the order they came in."
        )
    return senders


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", fold(text).replace(" and ", " "))))


def _canvas(rows: list[Row], separator: str, sheet: str, title: str, points: int) -> Gradebook:
    header = [fold(cell) for cell in rows[0]]
    names = [i for i, cell in enumerate(header) if cell in CANVAS_NAMES]
    ids = [i for i, cell in enumerate(header) if cell in CANVAS_IDS]
    numbered = [(_key(row[header.index("id")]), row) for row in rows[1:]]
    senders = _by_number([(number, row) for number, row in numbered if number])
    possible = next((row for row in rows if fold(row[names[0]]) == "points possible"), None)

    assignments = [i for i, cell in enumerate(header) if ASSIGNMENT.fullmatch(cell)]
    fitting = [
        i for i in assignments if any(_words(w) in _words(header[i]) for w in (sheet, title))
    ]
    fitting = fitting or [i for i, cell in enumerate(header) if cell == fold(title)]
    if not fitting and len(assignments) == 1:
        marked = any(AMOUNT.fullmatch(fold(row[assignments[0]])) for row in senders.values())
        fitting = [] if marked else assignments
    if len(fitting) == 1:
        out_of = fold(possible[fitting[0]]) if possible else ""
        out_of = out_of if AMOUNT.fullmatch(out_of) and read_number(out_of) else ""
        return Gradebook(rows, separator, senders, names, ids, fitting[0], out_of)

    # A guess could overwrite another assignment. Canvas asks about a column that it does not know.
    column = assignments[-1] + 1 if assignments else len(header)
    for row in rows:
        row.insert(column, title if row is rows[0] else str(points) if row is possible else "")
    note = (
        f"That column is new, as {'several assignments are' if fitting else 'no assignment is'} "
        "named after the sheet. Canvas will ask which assignment it is."
    )
    names, ids = ([i + (i >= column) for i in columns] for columns in (names, ids))
    return Gradebook(rows, separator, senders, names, ids, column, "", [note])


def _moodle(rows: list[Row], separator: str) -> Gradebook:
    found = [(PARTICIPANT.fullmatch(fold(row[0])), row) for row in rows[1:]]
    senders = _by_number([(match[1], row) for match, row in found if match])
    # Headers are in the instructor's language, so go by shape: the grade comes after the names and
    # the status, and before the maximum, which is the last number that is the same in every row.
    alike = [{fold(row[i]) for row in senders.values()} for i in range(len(rows[0]))]
    maxima = [
        i for i in range(3, len(alike)) if len(alike[i]) == 1 and AMOUNT.fullmatch(min(alike[i]))
    ]
    header = [fold(cell) for cell in rows[0]]
    most = header.index("maximum grade") if "maximum grade" in header else max(maxima, default=0)
    if most and most not in maxima:
        found_there = ", ".join(map(repr, sorted(alike[most])[:5]))
        raise ValueError(f"The maximum grade must be one number in all rows, not {found_there}.")
    if not most or not read_number(out_of := min(alike[most])):
        raise ValueError(
            "It is not a Canvas export (with the columns Student and ID), nor a Moodle grading "
            "worksheet with a maximum grade. In Moodle, set the grade type to Point."
        )
    column = header.index("grade") if "grade" in header else most - 1
    status = header.index("status") if "status" in header else column - 1
    return Gradebook(rows, separator, senders, [1], list(range(2, status)), column, out_of)

"""Find the table in a file: its worksheet or separator, its header and its columns."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, zip_longest
from pathlib import Path

from perfteach.files.refusal import Refusal, quoted
from perfteach.files.text import SEPARATORS, as_utf8, split_rows
from perfteach.files.workbook import worksheets
from perfteach.measures.checks import suggestion

MAX_BYTES = 500_000_000
TOP = 200  # the header is among this many rows

Source = str | os.PathLike[str] | bytes


def tidy(cell: str) -> str:
    """A cell fit to show: single spaces, whole accents, and control characters written out."""
    if cell.isascii() and cell.isprintable():
        return " ".join(cell.split())
    visible = re.sub("[\0\ufeff\u200b\u200e\u200f]", "", cell)
    text = " ".join(unicodedata.normalize("NFC", visible).split())
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)


def fold(cell: str) -> str:
    return unicodedata.normalize("NFKC", tidy(cell)).casefold()


@dataclass(frozen=True)
class Table:
    rows: Callable[[], Iterator[list[str]]]  # every row of the file, from the top
    header: list[str]
    header_row: int  # counted from 1
    separator: str = ""  # none in a workbook
    encoding: str = ""
    worksheet: str = ""
    worksheets: tuple[str, ...] = ()

    @cached_property
    def names(self) -> list[str]:
        return [tidy(cell) for cell in self.header if tidy(cell)]

    def body(self) -> Iterator[list[str]]:
        return islice(self.rows(), self.header_row, None)

    def column(self, name: str) -> int:
        """Where a column is. Letter case matters only if it tells two columns apart."""
        alike = [i for i, cell in enumerate(self.header) if fold(cell) == fold(name) != ""]
        found = [i for i in alike if tidy(self.header[i]) == tidy(name)] or alike
        where = f"Row {self.header_row}" + (f" of {self.worksheet!r}" if self.worksheet else "")
        if not found:
            raise Refusal(
                f"There is no column {quoted(name)}.{suggestion(name, self.names[:TOP])}\n"
                f"{where} has {quoted(*self.names, most=12)}. Use the names in the header."
            )
        if len(found) > 1:
            raise Refusal(
                f"{where} has {quoted(name)} in columns {found[0] + 1} and {found[1] + 1}. "
                "Rename one of them."
            )
        return found[0]


def read_table(file: Source, columns: Sequence[str] = (), worksheet: str | None = None) -> Table:
    """The table whose header holds most of `columns`; `Table.column` refuses any that it lacks."""
    data, wanted = _read(file), {fold(name) for name in columns}
    found: list[tuple[tuple[int, ...], Table]] = []
    if data.startswith(b"PK\x03\x04"):
        sheets = worksheets(data, MAX_BYTES)
        names = [name for name in sheets if worksheet is None or fold(name) == fold(worksheet)]
        if worksheet is not None and not names:
            cause = f"There is no worksheet {quoted(worksheet)}, only {quoted(*sheets)}."
            raise Refusal(cause, "worksheet", label=next(iter(sheets), ""))
        for name in names:
            fit, number, header = _header(sheets[name](), wanted)
            table = Table(sheets[name], header, number, worksheet=name, worksheets=tuple(sheets))
            found.append((fit, table))
        rivals = [table.worksheet for fit, table in found if fit[0] == len(wanted) > 0]
        if len(rivals) > 1:
            cause = f"These columns are on more than one worksheet: {quoted(*rivals)}."
            raise Refusal(cause, "worksheet", label=rivals[0])
    elif worksheet is not None:
        raise Refusal(f"The file is not an xlsx workbook, so it has no worksheet {worksheet!r}.")
    else:
        data, encoding = as_utf8(data)
        for separator in SEPARATORS:
            fit, number, header = _header(split_rows(data, separator, strict=False), wanted)
            rows = partial(split_rows, data, separator)
            found.append((fit, Table(rows, header, number, separator, encoding)))
    if not any(table.names for _, table in found):
        raise Refusal("The file is empty. It needs a header, then one row for each case.")
    return max(found, key=lambda pair: pair[0])[1]


def _read(file: Source) -> bytes:
    if isinstance(file, bytes):
        data, size = file, len(file)
    else:
        path = Path(os.path.expanduser(file))  # noqa: PTH111 (pathlib's raises on '~$book.xlsx')
        if not path.exists() or path.is_dir():
            raise Refusal(f"There is no file {str(file)!r}. Check its name and its folder.")
        if (size := path.stat().st_size) <= MAX_BYTES:
            with path.open("rb") as stream:
                data = stream.read(size or MAX_BYTES + 1)  # a pipe has no size until it is read
            size = len(data)
    if size > MAX_BYTES:
        raise Refusal(
            f"The file is over the limit of {MAX_BYTES // 10**6} MB. "
            "Save a copy with only the two columns you need."
        )
    return data


def _header(rows: Iterator[list[str]], wanted: set[str]) -> tuple[tuple[int, ...], int, list[str]]:
    """The first row that fits best: by the wanted names, by its words, by having a row below."""
    top = list(islice(rows, TOP)) or [[]]
    fits = []
    for row, below in zip_longest(top, top[1:], fillvalue=()):
        cells = [fold(cell[:200]) for cell in row[:20_000]]
        words = sum(bool(re.match(r"[^-+.\d]", cell)) for cell in cells[:TOP])
        index_column = words > 1 and not cells[0]
        fits.append((len(wanted & set(cells)), words + index_column, any(row), any(below)))
    best = fits.index(max(fits))
    return fits[best], best + 1, top[best]

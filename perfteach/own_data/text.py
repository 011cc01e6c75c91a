"""From bytes to text, from text to rows, and back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat, tee
from types import SimpleNamespace
from typing import NamedTuple

from charset_normalizer import from_bytes

from perfteach.own_data.errors import FileError, quoted

SEPARATORS = ",;\t|"
LONGEST_CELL = 2**31 - 1  # a column may hold the whole documents that were classified
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
NOT_TEXT = (
    "The file is not an xlsx workbook, nor text in the encodings UTF-8, UTF-16 or Windows-1252. "
    "Save it as 'CSV UTF-8' or as xlsx, with no password."
)

Rows = Iterator[list[str]]


class TextForm(NamedTuple):
    """How a file was saved."""

    encoding: str = "utf_8"
    bom: bool = True
    separator: str = ","
    newline: str = "\r\n"

    def write(self, rows: Iterable[Sequence[object]]) -> bytes:
        # csv quotes only the line ends that it writes itself, so they are changed afterwards.
        line = csv.writer(SimpleNamespace(write=str), delimiter=self.separator).writerow
        text = "".join(line(row).removesuffix("\r\n") + self.newline for row in rows)
        try:
            return ("\ufeff" * self.bom + text).encode(self.encoding)
        except UnicodeEncodeError as error:
            letters = quoted(error.object[error.start : error.end])
            raise FileError(
                f"The file's encoding, {self.encoding}, has no {letters}. Save it as 'CSV UTF-8'."
            ) from None


class Joined(list[str]):
    """A row with line breaks in it, of whose `lines` several are as wide as a whole row."""

    lines: list[list[str]]


def _encoding_of(data: bytes) -> str:
    # A table is not prose. With a sample of one byte, the choice goes by what decodes.
    match = from_bytes(data, 1, 1, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match)[:16]:  # where other formats sign their name
        raise FileError(NOT_TEXT, "encoding")
    return match.encoding


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, TextForm]:
    """The same text in UTF-8, and the form that it came in, but for its separator."""
    encoding = encoding or _encoding_of(data)
    if encoding == "utf_16":
        encoding = "utf_16_be" if data.startswith(b"\xfe\xff") else "utf_16_le"
    try:
        text = data.decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise FileError(f"The file cannot be read as {encoding!r}: {error}.", "encoding") from None
    newline = re.search(r"\r?\n|\r", text)
    form = TextForm(encoding, text.startswith("\ufeff"), newline=newline[0] if newline else "\n")
    return (data if encoding == "utf_8" else text.encode()).removeprefix("\ufeff".encode()), form


def split_rows(utf8: bytes, separator: str, strict: bool = True) -> Rows:
    """Takes UTF-8 because a StringIO would hold four bytes for each character."""
    lines = io.TextIOWrapper(io.BytesIO(utf8), "utf-8", newline="")
    if b'"' in utf8:
        return _quoted_rows(lines, separator, strict)
    # Without quotation marks a row is a line, and it is quicker to split it than to parse it.
    return map(str.split, map(str.strip, lines, repeat("\r\n")), repeat(separator))


def _quoted_rows(text: Iterator[str], separator: str, strict: bool) -> Rows:
    text, copy = tee(text)
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=strict)
    for number, line in enumerate(copy, 1):
        # The limit holds for the whole process, so it is put back before the caller gets a row.
        start, limit = reader.line_num, csv.field_size_limit(LONGEST_CELL)
        try:
            row = next(reader)
        except csv.Error:
            row = None
        finally:
            csv.field_size_limit(limit)
        if row is not None and reader.line_num == start + 1:
            yield row
            continue
        lines = [_split(x, separator) for x in (line, *islice(copy, reader.line_num - start - 1))]
        filled = [cells for cells in lines if any(cells)]
        whole = [cells for cells in filled if len(cells) == len(row or cells)]
        if separator == "\t" and whole == filled:
            yield from lines  # many programs write a TSV file with no quoting, so a mark is text
        elif row is None:
            raise FileError(
                f"Row {number} opens a quotation mark that does not close at the end of its cell. "
                "Remove the mark, or close it."
            )
        else:
            joined = Joined(row)
            joined.lines = whole
            yield joined if whole[1:] else row


def _split(line: str, separator: str) -> list[str]:
    """A line's cells, where no quotation mark reaches past a separator."""
    return [re.sub(r'^"(.*)"$', r"\1", cell.strip()) for cell in line.split(separator)]

"""From bytes to text, and from text to rows."""

import csv
import io
from collections.abc import Iterator

from perfteach.files.refusal import Refusal

SEPARATORS = ",;\t|"
LONGEST_CELL = 10_000_000  # a column may hold the whole documents that were classified


def as_utf8(data: bytes) -> tuple[bytes, str]:
    """The same text in UTF-8, and the encoding that it came in."""
    from charset_normalizer import from_bytes

    # Tables are not prose, and judged as prose some UTF-8 files lose to Windows-1252.
    # A sample of one byte leaves the choice to the byte-order mark and to what decodes.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match)[:16]:  # where other formats sign their name
        raise Refusal(
            "The file is not an xlsx workbook, nor text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as 'CSV UTF-8' or as xlsx, with no password."
        )
    return str(match).encode(), match.encoding


def split_rows(utf8: bytes, separator: str, strict: bool = True) -> Iterator[list[str]]:
    """Takes UTF-8 because a StringIO would hold four bytes for each character."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    lines = io.TextIOWrapper(io.BytesIO(utf8), "utf-8", newline="")
    done = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            done += 1
            yield row
    except csv.Error:
        if strict:
            raise Refusal(
                f"Row {done + 1} opens a quotation mark that does not close at the end of its "
                "cell. Remove the mark, or close it."
            ) from None

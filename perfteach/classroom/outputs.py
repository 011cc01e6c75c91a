"""The output folder. A file there is replaced only if it is still as an earlier run left it."""

import csv
import hashlib
import io
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from perfteach.views.markup import printable

RECORD = ".perfteach-grade"  # the SHA-256 of each file that was written here
FILES = ("grades.csv", "review.csv", "summary.html", "gradebook.csv")
FEEDBACK = "feedback"
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_csv(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def page_names(labels: Iterable[str]) -> list[str]:
    """A different file name for each label, safe on every system."""
    names: dict[str, None] = {}
    for label in labels:
        nameable = os.fsdecode(label.casefold().encode(sys.getfilesystemencoding(), "replace"))
        stem = re.sub(r"[^\w.@-]+", "_", nameable)[:50].strip("._-") or "student"
        name = stem = f"_{stem}" if WINDOWS_DEVICE.fullmatch(stem.partition(".")[0]) else stem
        copy = 1
        while name in names:
            copy += 1
            name = f"{stem}-{copy}"
        names[name] = None
    return [f"{FEEDBACK}/{name}.html" for name in names]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def earlier_files(out: Path) -> list[Path]:
    """What an earlier run left in `out`. Refuses if anything else is in the way."""
    for folder in (out, out / FEEDBACK):
        if os.path.lexists(folder) and not folder.is_dir():
            raise ValueError(f"{folder} is a file, where a folder must go. Choose another --out.")
    known = set((out / RECORD).read_text("utf-8").split()) if (out / RECORD).is_file() else set()
    paths = [*(out / name for name in FILES), *(out / FEEDBACK).glob("*.html")]
    paths = [path for path in paths if os.path.lexists(path)]
    for path in paths:
        if path.is_symlink() or not path.is_file() or _digest(path.read_bytes()) not in known:
            raise ValueError(
                f"{path} was not written by perfteach grade, or has been changed since. "
                "Move it, or choose another --out."
            )
    return paths


def write_all(out: Path, files: Iterable[tuple[str, str]]) -> None:
    """Replace the earlier run, so that no page of a student who has gone is left."""
    for path in earlier_files(out):
        path.unlink()
    (out / FEEDBACK).mkdir(parents=True, exist_ok=True)
    (out / RECORD).unlink(missing_ok=True)
    with (out / RECORD).open("x", encoding="utf-8") as record:
        for name, text in files:
            data = text.encode("utf-8", "backslashreplace")
            print(_digest(data), file=record, flush=True)
            with (out / name).open("xb") as file:
                file.write(data)

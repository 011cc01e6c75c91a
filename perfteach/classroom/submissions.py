"""Find what was handed in, in a folder or a zip, and who sent it."""

import lzma
import re
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from perfteach.classroom.outputs import RECORD

MAX_FILES = 20_000
MAX_FILE_MB = 100
MAX_TOTAL_MB = 10_000
LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}

# "Student A_12_assignsubmission_file/rates.ipynb" and "studenta_LATE_101_9001_rates.ipynb"
MOODLE = re.compile(r"_(?P<number>\d+)_assignsubmission_")
CANVAS = re.compile(r"_(?P<number>[1-9]\d*)_(?P<file>[1-9]\d*)_.")


@dataclass(frozen=True, slots=True)
class Upload:
    name: str  # its path within the folder or zip; shown to people, and never used as a path
    size: int
    open: Callable[[], IO[bytes]]
    sender: str = ""  # the Canvas user id or the Moodle participant id

    @property
    def is_notebook(self) -> bool:
        # Browsers save a notebook as "rates.ipynb.txt" or "rates.ipynb.json".
        return bool(re.search(r"\.ipynb(\.txt|\.json)?$", self.name, re.I))

    def read(self) -> bytes:
        if not self.is_notebook:
            raise ValueError("The file is not a notebook (.ipynb).")
        if self.size > MAX_FILE_MB * 10**6:
            raise ValueError(f"The file is over the limit of {MAX_FILE_MB} MB.")
        try:
            with self.open() as file:
                return file.read(self.size)  # a zip may understate what an entry holds
        except RuntimeError as error:
            raise ValueError("The file is encrypted, or packed in an unknown way.") from error
        except (OSError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError) as error:
            raise ValueError("The file is damaged or locked, and cannot be read.") from error


@contextmanager
def find_uploads(source: Path, skip: Sequence[Path] = ()) -> Iterator[list[Upload]]:
    """The files of a folder or zip, or one notebook. A zip is read in place, never unpacked."""
    if source.is_dir():
        yield _sorted_out(source, _walk(source, source, {path.resolve() for path in skip}))
    elif not source.exists():
        raise ValueError(f"There is no folder or zip called {source}.")
    elif source.suffix.lower() == ".ipynb":
        yield _sorted_out(source, iter([_on_disk(source, source.parent)]))
    else:
        try:
            archive = zipfile.ZipFile(source)
        except zipfile.BadZipFile:
            raise ValueError(f"{source} is not a folder or a complete zip.") from None
        with archive:
            yield _sorted_out(source, _entries(archive))


def _is_litter(name: str) -> bool:
    hidden = name.startswith(".") and name not in (".", "..")
    return hidden or name.lower() in LITTER


def _on_disk(path: Path, root: Path) -> Upload:
    size = path.stat().st_size if path.is_file() else 0
    return Upload(path.relative_to(root).as_posix(), size, lambda: path.open("rb"))


def _walk(folder: Path, root: Path, skip: set[Path]) -> Iterator[Upload]:
    for path in folder.iterdir():
        if _is_litter(path.name) or path.resolve() in skip or (path / RECORD).exists():
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path, root, skip)
        elif path.is_file() or path.is_symlink():
            yield _on_disk(path, root)


def _entries(archive: zipfile.ZipFile) -> Iterator[Upload]:
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")
        if not name.endswith("/") and not any(map(_is_litter, name.split("/"))):
            yield Upload(name, entry.file_size, partial(archive.open, entry))


def _sorted_out(source: Path, found: Iterator[Upload]) -> list[Upload]:
    uploads = sorted(islice(found, MAX_FILES + 1), key=lambda upload: upload.name)
    if len(uploads) > MAX_FILES:
        raise ValueError(f"{source} holds more than {MAX_FILES:,} files. Grade it in parts.")
    sizes = [min(upload.size, MAX_FILE_MB * 10**6) for upload in uploads if upload.is_notebook]
    if not sizes:
        raise ValueError(f"{source} holds no notebook (.ipynb). If it holds a zip, name the zip.")
    if sum(sizes) > MAX_TOTAL_MB * 10**6:
        raise ValueError(
            f"{source} holds over {MAX_TOTAL_MB:,} MB of notebooks. Grade it in parts."
        )
    return _with_senders(uploads)


def _with_senders(uploads: list[Upload]) -> list[Upload]:
    canvas = [CANVAS.search(PurePosixPath(upload.name).name) for upload in uploads]
    # Canvas numbers each file anew, so a repeated pair is a date: "rates_2026_10_s1024.ipynb".
    pairs = Counter(match.group("number", "file") for match in canvas if match)
    named = []
    for upload, match in zip(uploads, canvas, strict=True):
        unique = match if match and pairs[match.group("number", "file")] == 1 else None
        sent = MOODLE.search(upload.name) or unique
        named.append(replace(upload, sender=sent["number"]) if sent else upload)
    return named


def bundles(uploads: Sequence[Upload]) -> list[list[int]]:
    """Which uploads came together: from one sender, or in a subfolder with a single notebook."""
    folders = [PurePosixPath(upload.name).parent for upload in uploads]
    notebooks = Counter(f for f, upload in zip(folders, uploads, strict=True) if upload.is_notebook)
    together: dict[object, list[int]] = defaultdict(list)
    for index, (upload, folder) in enumerate(zip(uploads, folders, strict=True)):
        personal = folder.name and notebooks[folder] == 1
        together[upload.sender or (folder if personal else index)].append(index)
    return list(together.values())

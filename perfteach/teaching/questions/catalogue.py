"""Find a sheet's questions: one of the course's by name, or an instructor's own by its file."""

import os
import re
import runpy
import sys
import zlib
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from perfteach._core.checks import among
from perfteach.teaching.questions.questions import Questions

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries the course inside the package; in a clone it lies beside it.
COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
_FILES = {x.stem[3:]: x for x in sorted(COURSE.glob("exercises/questions/[0-9][0-9]-*.py"))}
SHEETS = tuple(_FILES)


def load(sheet: str | os.PathLike[str], version: int | None = 1) -> Questions:
    """`sheet` is a name such as "rates" or "03-rates", or a .py file. None: its newest version."""
    path = Path(sheet)
    name = re.sub(r"^\d\d-", "", path.name.removesuffix(".ipynb"))
    names = _run(path) if path.suffix == ".py" else _bundled(name)
    found = [*dict.fromkeys(one for one in names.values() if isinstance(one, Questions))]
    if not found:
        raise ValueError(f"{sheet} defines no `Questions`.")
    versions = [questions.version for questions in found]
    version = max(versions) if version is None else version
    if versions.count(version) > 1:
        raise ValueError(f"{sheet} defines version {version} twice. Keep one sheet to a file.")
    if version not in versions:
        only = ", ".join(map(str, versions))
        raise ValueError(f"Sheet {sheet} has no version {version!r} here, only {only}.")
    return found[versions.index(version)]


@cache
def _bundled(name: str) -> dict[str, Any]:
    return _run(_FILES[among("sheet called", name, SHEETS)])


def _run(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise ValueError(f"The sheet's file is missing: there is no {path.resolve()}.")
    # The file's folder stands as a package, so that `from . import common` finds a file beside it.
    folder = str(path.resolve().parent)
    package = ModuleType(f"_questions_{zlib.crc32(os.fsencode(folder))}")
    package.__path__ = [folder]
    sys.modules.setdefault(package.__name__, package)
    try:
        return runpy.run_path(str(path.absolute()), run_name=f"{package.__name__}.sheet")
    except Exception as error:
        raise ValueError(f"{path} does not run. {type(error).__name__}: {error}") from error

"""Give a student a working copy of the course."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from perfteach.explore import store
from perfteach.teaching.questions.catalogue import COURSE

FIRST_LESSON = "notebooks/00-start-here.ipynb"


def copy_course(folder: Path) -> tuple[int, int]:
    """Add the lessons and sheets that `folder` lacks. Returns how many, and how many it had."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the course.")
    sources = [*COURSE.glob("notebooks/*.ipynb"), *COURSE.glob("exercises/*.ipynb")]
    targets = {source: folder / source.relative_to(COURSE) for source in sources}
    missing = {source: target for source, target in targets.items() if not os.path.lexists(target)}
    for source, target in missing.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        # An interrupted copy must not leave half a lesson, which no later run would replace.
        partial = target.with_name(f".{target.name}.partial")
        partial.write_bytes(source.read_bytes())
        partial.replace(target)
    return len(missing), len(sources) - len(missing)


def where_to_continue(folder: Path) -> str:
    with suppress(OSError, ValueError, RecursionError):  # a lesson will say what is wrong with it
        if (folder / (place := store.last_place(store.read(folder / store.NAME)))).is_file():
            return place
    return FIRST_LESSON


def open_lab(folder: Path, more: Sequence[str]) -> None:
    """Run JupyterLab on `folder`, with `more` of its own options, until it is stopped."""
    from jupyterlab.labapp import LabApp

    root = folder.resolve()
    os.environ["PERFTEACH_PROGRESS"] = str(root / store.NAME)  # for a notebook in any subfolder
    first = quote(where_to_continue(root))
    options = [f"--ServerApp.root_dir={root}", f"--LabApp.default_url=/lab/tree/{first}"]
    # Jupyter drops a message over 10 MB in silence, and an upload is one message.
    options.append('--ServerApp.tornado_settings={"websocket_max_message_size": 510000000}')
    # Root is the only user in many containers, and JupyterLab would otherwise refuse to start.
    LabApp.launch_instance(argv=[*options, "--allow-root", *more])  # type: ignore[no-untyped-call]

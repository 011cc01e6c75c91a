"""The inside of a student's process: run cells as Jupyter would, and hand back plain data."""

import builtins
import json
import os
import shutil
import sys
import tempfile
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path, PureWindowsPath
from typing import Any

import psutil
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import perfteach
from perfteach.practice.answers import pack
from perfteach.practice.catalogue import load
from perfteach.practice.draw import student_id

MEMORY_MB = 1024
FILE_MB = 100
INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")
JUPYTER_ONLY = ("autosave", "clear", "connect_info", "less", "man", "more")


class Shell(InteractiveShell):
    """IPython with no screen. It reports each statement, so that a stuck one can be left out."""

    grader: Connection
    statement = 0
    stop_at: int | None = None

    async def run_code(self, *args: Any, **kwargs: Any) -> bool:
        self.statement += 1
        if self.stop_at is not None and self.statement >= self.stop_at:
            return True  # IPython's word for "this failed; skip the rest of the cell"
        send(self.grader, {"statement": self.statement})
        return bool(await super().run_code(*args, **kwargs))  # type: ignore[no-untyped-call]

    def ignore(self, *args: Any, **kwargs: Any) -> Any:
        """Nobody is watching, and the instructor's packages are not the student's to change."""

    showtraceback = showsyntaxerror = enable_gui = ask_exit = ignore

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"


@cache
def warm_shell() -> Shell:
    config = Config({"HistoryManager": {"enabled": False}})
    shell = Shell.instance(config=config)
    for magic in (*INSTALLERS, *JUPYTER_ONLY):
        shell.register_magic_function(shell.ignore, "line", magic)
    return shell


def send(grader: Connection, message: dict[str, Any]) -> None:
    grader.send_bytes(json.dumps(message).encode())


def serve(grader: Connection, scratch: str, sheet: str) -> None:
    """Answer the grader's requests until it ends this process."""
    shell, me = warm_shell(), os.getpid()
    shell.grader = grader
    _confine(scratch)
    opened = _watch_sheets(sheet)
    send(grader, {})
    while True:
        request = grader.recv()
        if "source" in request:
            reply = {"error": _run(shell, **request), "opened": opened}
        else:
            reply = {"packet": pack(shell.user_ns.get(request["name"], ...), request["inputs"])}
        if os.getpid() != me:  # the cell forked, and only one copy may reply
            os._exit(0)
        send(grader, reply)


def _run(shell: Shell, source: str, stop_at: int | None) -> str:
    shell.statement, shell.stop_at = 0, stop_at
    result = shell.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
    error = result.error_before_exec or result.error_in_exec
    if error is None:
        return ""
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    try:
        words = (
            f"{error.msg} (line {error.lineno})" if isinstance(error, SyntaxError) else str(error)
        )
    except Exception:
        words = ""
    return f"{kind}: {words}"[:300].removesuffix(": ")


def _confine(scratch: str) -> None:
    os.chdir(scratch)
    sys.path.insert(0, scratch)
    tempfile.tempdir = scratch
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), scratch))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8")
    builtins.input = _no_keyboard
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        limits = {resource.RLIMIT_FSIZE: FILE_MB * 10**6}
        if sys.platform == "linux":
            limits[resource.RLIMIT_DATA] = psutil.Process().memory_info().data + MEMORY_MB * 2**20
        for kind, most in limits.items():
            allowed = resource.getrlimit(kind)[1]
            if allowed == resource.RLIM_INFINITY or most < allowed:
                resource.setrlimit(kind, (most, most))


def _no_keyboard(prompt: object = "") -> str:
    raise EOFError("input() has nobody to ask when a sheet is graded. Write the value in the cell.")


def _watch_sheets(expected: str) -> list[tuple[str, Any, str]]:
    """Note each (sheet, version, id) that the notebook opens."""
    opened: list[tuple[str, Any, str]] = []
    open_sheet = perfteach.sheet
    own = Path(expected).name if expected.endswith(".py") else None
    if own:
        shutil.copyfile(expected, own)

    def sheet(name: Any, *, student: Any, version: int = 1) -> Any:
        if str(name).endswith(".py"):
            # Wherever the student kept an instructor's file, the instructor's copy is the one used.
            file = PureWindowsPath(name).name
            name = known_as = expected if file == own else file
        else:
            known_as = load(name).name
        entry = (
            known_as,
            version if isinstance(version, int) else str(version),
            student_id(student),
        )
        if entry not in opened:
            opened.append(entry)
        return open_sheet(name, student=student, version=version)

    perfteach.sheet = sheet
    return opened

"""The kernel for a notebook whose answers were not saved. It marks nothing, and knows no answer.

It runs each cell that the grader sends. Its `sheet` is a stand-in, which gets each question's
numbers from the grader and sends back what `check` is given.
"""

import copy
import json
import os
import pickle
import signal
import sys
import threading
import time
from functools import partial
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace
from typing import IO, Any

import perfteach
from perfteach import assignments, practice
from perfteach.teaching.grading.confinement import confine, prove
from perfteach.teaching.questions import saved
from perfteach.teaching.questions.draw import student_id
from perfteach.teaching.questions.worksheet import variable

OPENS, DONE = "opens", "done"
TAKEN = CHECKED, LEFT, AT_THE_END = "checked", "left", "at the end"  # when an answer was taken
IDLE_MAGICS = "pip conda mamba micromamba uv matplotlib autosave clear connect_info less man more"


class StandIn:
    def __init__(self, shell: Any, stamp: saved.Stamp, *, student: object, **unused: object):
        self.student, self._replies = student_id(student), shell.replies
        send(shell.replies, OPENS, saved.encode(stamp, self.student, {}))
        self._drawn: dict[str, Any] = pickle.load(shell.requests)
        self._unchecked = ""  # the question that the notebook is working on
        if self._drawn:
            shell.sheet = self

    def show(self, name: str) -> None:
        if name in self._drawn:
            # With no check, a variable is taken before a later question can use its name again.
            if self._unchecked not in ("", name):
                self.take(self._unchecked, variable(self._unchecked), LEFT)
            self._unchecked = name

    def given(self, name: str) -> SimpleNamespace:
        self.show(name)
        return SimpleNamespace(**copy.deepcopy(self._drawn[name]["given"]))

    def check(self, name: str, answer: object) -> None:
        if name in self._drawn:
            self.show(name)
            self._unchecked = ""
            self.take(name, answer, CHECKED)

    def hint(self, name: str = "") -> None:
        """Nobody is watching."""

    score = hint

    def finish(self, name: str) -> None:
        self.take(name, variable(name), AT_THE_END)

    def take(self, name: str, answer: object, when: str) -> None:
        one = saved.taken(answer, self._drawn[name]["inputs"])
        send(self._replies, when, saved.encode({}, self.student, {name: one}))


def send(replies: IO[str], kind: str, content: object) -> None:
    print(json.dumps([kind, content]), file=replies, flush=True)


def make_shell() -> Any:
    """Nobody is watching, and the instructor's packages are not the student's to change."""
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    def ignore(*args: object, **kwargs: object) -> None:
        pass

    async def install(*args: object, **kwargs: object) -> None:
        pass

    def sheet(name: Any, *, student: object, version: object = 1) -> StandIn:
        return open_work({"sheet": PureWindowsPath(name).name, "version": version}, student=student)

    config = Config(HistoryManager={"enabled": False})
    shell: Any = InteractiveShell.instance(config=config, xmode="Minimal", display_page=True)
    shell.system = shell.ask_exit = shell.enable_gui = ignore
    for magic in IDLE_MAGICS.split():
        shell.register_magic_function(ignore, "line", magic)
    in_a_browser: Any = SimpleNamespace(install=install)
    sys.modules.update(micropip=in_a_browser, piplite=in_a_browser)
    open_work = partial(StandIn, shell)
    vars(perfteach)["sheet"] = vars(practice)["sheet"] = sheet
    vars(assignments).update(homework=open_work, exam=open_work)
    return shell


def run_cell(shell: Any, timeout: float, source: str, ran_as: int) -> str:
    """Returns its error, if it has one."""
    shell.execution_count = ran_as or shell.execution_count  # `Out[4]` is as the student saw it
    # Only a signal to the whole process wakes a cell that sleeps, but Windows has no such thing.
    stop = signal.raise_signal if sys.platform == "win32" else partial(os.kill, os.getpid())
    timer, end = threading.Timer(timeout, stop, [signal.SIGINT]), time.monotonic() + timeout
    timer.start()
    result = shell.run_cell(source, store_history=True)
    timer.cancel()
    if time.monotonic() >= end:
        return f"The code was still running after {timeout:g} s."
    error = result.error_before_exec or result.error_in_exec
    if error is None or isinstance(error, SystemExit):
        return ""
    return f"{type(error).__name__}: {error}"[:300].removesuffix(": ")


def main() -> None:
    secrets, timeout, trust = pickle.load(sys.stdin.buffer)
    if not trust:
        try:
            confine(Path.cwd())
            prove(secrets)
        except (OSError, ImportError, RuntimeError) as error:
            sys.exit(str(error))
    shell = make_shell()
    # The pipes to the grader are put aside, so that the student's own streams lead nowhere.
    shell.requests, shell.replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.path.insert(0, str(Path.cwd()))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    send(shell.replies, DONE, "")
    while True:
        send(shell.replies, DONE, run_cell(shell, timeout, *pickle.load(shell.requests)))


if __name__ == "__main__":
    main()

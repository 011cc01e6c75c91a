"""Make submissions, run the command on them, and read what it wrote."""

import csv
import html
import io
import itertools
import json
import linecache
import os
import re
import subprocess
import sys
import zipfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

import IPython.display  # noqa: F401
import nbformat

from perfteach.cli import main
from perfteach.teaching.grading.outputs import results_folder
from perfteach.teaching.questions import worksheet

if sys.platform == "linux":
    import landlockpy

QUIZ = Path(__file__).with_name("quiz.py")
EXERCISES = Path(__file__).parents[2] / "exercises"
NAMES = ["first", "second", "third", "double", "last"]
CAN_CONFINE = sys.platform == "linux" and landlockpy.supported() and landlockpy.abi_version() >= 3
_cells = itertools.count()


def right(name):
    if name == "double":
        return "def double(x):\n    return x + x"
    return f'given = sheet.given("{name}")\n{name} = given.part / (given.part + given.rest)'


def odds(name):
    return f'given = sheet.given("{name}")\n{name} = given.part / given.rest'


def quiz_cells(student, version=1, **changes):
    """(id, source) of a right submission. `first_answer="..."` replaces a cell; None deletes it."""
    cells = {
        "student": f"STUDENT = {student!r}",
        "setup": "import perfteach as pt\n"
        f'sheet = pt.sheet("quiz.py", student=STUDENT, version={version})',
    }
    for name in NAMES + ["extra"] * (version == 2):
        cells[f"{name}-show"] = f'sheet.show("{name}")'
        cells[f"{name}-answer"] = right(name)
        cells[f"{name}-check"] = f'sheet.check("{name}", {name})'
    cells["score"] = "sheet.score()"
    changes = {key.replace("_", "-"): source for key, source in changes.items()}
    assert changes.keys() <= cells.keys()
    return [(tag, source) for tag, source in (cells | changes).items() if source is not None]


def after(cells, tag, *added):
    """Add cells, each a source or an (id, source), below the one with this id."""
    at = [each for each, _ in cells].index(tag) + 1
    return [*cells[:at], *(("", c) if isinstance(c, str) else c for c in added), *cells[at:]]


def as_json(cells, kernel="python3"):
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "cells": [code | {"id": tag, "source": text.splitlines(True)} for tag, text in cells],
        "metadata": {"kernelspec": {"name": kernel, "display_name": kernel}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def checked(text, folder=QUIZ.parent):
    """A notebook with the outputs of Run All. It runs in this process, which is much quicker."""
    notebook, main = json.loads(text), ModuleType("__main__")

    def display(data, raw):
        outputs.append({"output_type": "display_data", "data": data, "metadata": {}})

    with (
        chdir(folder),
        patch.dict(vars(worksheet), in_notebook=lambda: True),
        patch("IPython.display.display", display),
    ):
        real, sys.modules["__main__"] = sys.modules["__main__"], main
        for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
            source, outputs, name = "".join(cell["source"]), [], f"<cell {next(_cells)}>"
            linecache.cache[name] = len(source), None, source.splitlines(True), name
            try:
                exec(compile(source, name, "exec"), vars(main))
            except Exception as error:
                failure = {"ename": type(error).__name__, "evalue": str(error), "traceback": []}
                outputs.append({"output_type": "error", **failure})
            cell["outputs"] = outputs
        sys.modules["__main__"] = real
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def unsaved(student, version=1, **changes):
    """A submission with no outputs, which the grader must run."""
    return as_json(quiz_cells(student, version, **changes))


def quiz(student, version=1, **changes):
    return checked(unsaved(student, version, **changes))


def answered(handout, solution, student, answers):
    """The handout, run with an id. `answers(n, solution, blank)` gives the nth answer's source."""
    notebook, solutions = (
        nbformat.from_dict(json.loads(p.read_bytes())) for p in (handout, solution)
    )
    solved = {cell.id: "".join(cell.source) for cell in solutions.cells}
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for n, cell in enumerate(cell for cell in code if cell.id.endswith("-answer")):
        cell.source = answers(n, solved[cell.id], "".join(cell.source))
    next(c for c in notebook.cells if c.id == "student").source = f"STUDENT = {student!r}"
    return checked(json.dumps(notebook))


def all_right(n, solution, blank):
    return solution


def partly_right(n, solution, blank):
    """In turn: right, blank, and right but for a wrong value put in its place."""
    name = blank.splitlines()[-1].partition("=")[0].strip()
    wrong = f"{solution}\n{name} = 0.123456" if name.isidentifier() else "raise ValueError('no')"
    return (solution, blank, wrong)[n % 3]


def left_blank(n, solution, blank):
    return blank


def folder_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zip_of(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def snapshot(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def write_all(out, files, archive=""):
    results_folder(out).fill(((name, [data]) for name, data in files), archive)


def earlier_files(out):
    return [out / place for place in results_folder(out).earlier()]


def command(sheet, submissions, out, *options):
    arguments = ["grade", sheet, *filter(None, [submissions]), "--out", out, *options]
    arguments += ["--trust"] * (not CAN_CONFINE)
    return [sys.executable, "-m", "perfteach", *map(str, arguments)]


def read_csv(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def attempt(*arguments):
    """The command's exit status, output and errors. It runs in this process, which is quicker."""
    with redirect_stdout(io.StringIO()) as stdout, redirect_stderr(io.StringIO()) as stderr:
        status = main(command(*arguments)[3:])
    return status, stdout.getvalue(), stderr.getvalue()


class Run:
    """A run that succeeds. With `env`, it has a process of its own."""

    def __init__(self, sheet, submissions, out, *options, env=None):
        if env is None:
            status, self.stdout, self.stderr = attempt(sheet, submissions, out, *options)
        else:
            line = command(sheet, submissions, out, *options)
            done = subprocess.run(
                line, capture_output=True, text=True, env=os.environ | env, timeout=300
            )
            status, self.stdout, self.stderr = done.returncode, done.stdout, done.stderr
        assert status == 0, self.stderr
        self.out = out
        self.rows = read_csv(out / "grades.csv")
        self.by_student = {row["student"]: row for row in self.rows}
        self.reasons = {row["file"]: row["reason"] for row in read_csv(out / "review.csv")}

    def lost(self, student):
        """The questions on which a graded student has no points."""
        row = self.by_student[student]
        assert row["status"] == "graded", self.reasons
        return [name for name in list(row)[4:] if row[name] == "0"]

    @property
    def scores(self):
        return {student: row["score"] for student, row in self.by_student.items()}

    def page(self, student):
        return html.unescape((self.out / "feedback" / f"{student}.html").read_text("utf-8"))


def words_of(page):
    """What a reader of this HTML file sees."""
    body = page.read_text("utf-8").partition("<body>")[2]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", body)).split())

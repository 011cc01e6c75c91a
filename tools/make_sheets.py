"""Write each student edition in exercises/ from its source in exercises/solutions/."""

import re
from pathlib import Path

import nbformat

from perfteach import ConfusionMatrix
from perfteach.practice import Function
from perfteach.practice.catalogue import load

EXERCISES = Path(__file__).resolve().parents[1] / "exercises"
SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n.*?^ *### END SOLUTION$", re.MULTILINE | re.DOTALL)


def blank(question) -> str:
    """What stands in for a solution. `check` knows each of these as not answered."""
    task = question.draw("")
    if isinstance(task, Function):
        return "" if task.bug else "return ..."
    if isinstance(task.answer, ConfusionMatrix):
        return f'{question.name} = {{"tp": ..., "fp": ..., "fn": ..., "tn": ...}}'
    return f"{question.name} = ..."


def student_edition(source: Path) -> str:
    notebook = nbformat.read(source, as_version=4)
    about = notebook.metadata.perfteach
    questions = load(about.sheet, about.version)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        nbgrader = cell.metadata.get("nbgrader", {})
        if nbgrader.get("solution"):
            stub = blank(questions[nbgrader["grade_id"].removesuffix("-answer")])
            text, found = SOLUTION.subn(rf"\g<1>{stub}", cell.source)
            if found != 1:
                raise ValueError(f"{source.name}: {cell.id} needs one solution, and has {found}.")
            cell.source = text.rstrip()
        if "SOLUTION" in cell.source:
            raise ValueError(f"{source.name}: {cell.id} would give a solution away.")
    return nbformat.writes(notebook) + "\n"


def main() -> None:
    for source in sorted((EXERCISES / "solutions").glob("*.ipynb")):
        target, edition = EXERCISES / source.name, student_edition(source).encode()
        if not target.exists() or target.read_bytes() != edition:
            target.write_bytes(edition)
            print(f"Wrote exercises/{target.name}")


if __name__ == "__main__":
    main()

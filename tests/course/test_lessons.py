"""What nbval cannot see: the prose, the snippets, the links, and what was saved."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import perfteach as pt

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def prose(path):
    return "\n".join(cell.source for cell in cells(path, "markdown"))


@each_lesson
def test_a_precise_number_in_the_prose_is_one_that_a_cell_shows(path):
    precise = re.compile(r"\d+\.\d{3,}")
    shown = set(precise.findall(json.dumps([c.outputs for c in cells(path, "code")])))
    shown |= {number.rstrip("0") for number in shown}
    assert set(precise.findall(re.sub(r"(?s)```.*?```", "", prose(path)))) <= shown


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_the_python_snippet_prints_what_its_comments_say(path, capsys):
    (snippet,) = re.findall(r"(?s)```python\n(.*?)```", prose(path))
    exec(snippet, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", snippet)
    assert "```r\n" in prose(path)


def test_the_printout_in_the_first_lesson_is_the_real_one():
    assert str(pt.examples.cars.report()) in prose(LESSONS[1])


@pytest.mark.parametrize(
    "path", [*LESSONS, ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda path: path.name
)
def test_links_lead_somewhere(path):
    text = prose(path) if path.suffix == ".ipynb" else path.read_text(encoding="utf-8")
    links = re.findall(r"\]\((?!http)([^)#]+)", text)
    assert [link for link in links if not (path.parent / link).exists()] == []


@each_lesson
def test_a_lesson_is_saved_to_be_read_without_a_kernel(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not re.search(r'widget-(view|state)|"stderr"|site-packages', path.read_text("utf-8"))
    for cell in code:
        if "pt.explore." in cell.source:
            assert "pt-still" in cell.outputs[-1].data["text/html"]


def test_every_explorer_is_in_a_lesson():
    code = "".join(cell.source for path in LESSONS for cell in cells(path, "code"))
    assert set(re.findall(r"pt\.explore\.(\w+)", code)) == set(pt.explore.__all__)


def test_nbval_notices_a_wrong_kappa(tmp_path):
    shutil.copytree(ROOT / "perfteach", tmp_path / "perfteach")
    shutil.copy(ROOT / "notebooks/06-kappa.ipynb", tmp_path)
    definitions = tmp_path / "perfteach/measures/definitions.py"
    source = definitions.read_text(encoding="utf-8")
    definitions.write_text(source.replace("(1 - expected_", "(1 + expected_"), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "06-kappa.ipynb"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 1
    assert "kappa 0.6995" in run.stdout

"""The example in docs/writing-a-sheet.md, exactly as it is printed there, and 0.1.0's."""

import csv
import doctest
import json
import re
import shlex
from pathlib import Path

import pytest
from nbformat import v4, write

from perfteach import practice
from perfteach.cli import main
from perfteach.teaching.questions.catalogue import load
from tests.grading.making import checked
from tests.questions.notebooks import ROOT, run
from tools.make_sheets import solution_of

PAGE = (ROOT / "docs" / "writing-a-sheet.md").read_text(encoding="utf-8")
QUIZ, PARTS, SECOND_VERSION = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
(TOML,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
MAKE, GRADE = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)[0].splitlines()
RELEASED = (Path(__file__).with_name("released") / "quiz.py").read_text(encoding="utf-8")
CELLS = [
    'STUDENT = "your id"',
    'import math\nimport perfteach as pt\nsheet = pt.sheet("quiz.py", student=STUDENT, version=1)',
    'sheet.show("npv")',
    'given = sheet.given("npv")\nnpv = ...',
    'sheet.check("npv", npv)',
    "sheet.score()",
]

NPV = "npv = given.table[1][1] / sum(given.table[1])"
SPECIFICITY = "npv = given.table[1][1] / (given.table[0][1] + given.table[1][1])"
THE_REST = {
    "rarer": "rarer = [k for k, text in sheet.given('rarer').options.items() if 'ris' in text][0]",
    "poor_kit": "poor_kit = {'tp': 1, 'fp': 0, 'fn': 2, 'tn': 5000}",
    "npv_of": "def npv_of(fn, tn):\n    return tn / (fn + tn) if fn + tn else math.nan",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("quiz.py").write_text(QUIZ, encoding="utf-8")


def notebook(npv, others, student="your id"):
    cells = [cell.replace("npv = ...", npv).replace("your id", student) for cell in CELLS]
    for name, code in others.items():
        cells[-1:-1] = [f"sheet.show({name!r})", code, f"sheet.check({name!r}, {name})"]
    return v4.new_notebook(cells=[v4.new_code_cell(cell) for cell in cells])


@pytest.mark.parametrize(
    ("npv", "others", "said", "score"),
    [
        ("npv = ...", {}, "Not answered yet", 0),
        (SPECIFICITY, {}, "{mistake}", 0),
        (NPV, THE_REST, "A predictive value starts from the result.", 8),
    ],
)
@pytest.mark.parametrize(
    ("quiz", "mistake"),
    [(QUIZ, "That is out of the clean wells."), (RELEASED, "You divided by the clean wells.")],
    ids=["today", "0.1.0"],
)
def test_students_can_work_on_it(quiz, mistake, npv, others, said, score):
    Path("quiz.py").write_text(quiz, encoding="utf-8")
    for student in ("s1", "s2", "s3"):
        printed = "".join(run(notebook(npv, others), student).values())
        assert said.format(mistake=mistake) in printed
        assert f"so far: {score} of 8 points" in printed


def command(line):
    program, *arguments = shlex.split(line)
    assert program == "perfteach" and main(arguments) == 0


def graded(line):
    command(line)
    with Path("marks/grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: float(row["score"]) for row in csv.DictReader(file)}


@pytest.mark.slow
def test_a_sheet_written_for_0_1_0_draws_and_grades_as_it_did():
    Path("quiz.py").write_text(RELEASED, encoding="utf-8")
    assert load("quiz.py")["npv"].draw("s1").given == {"table": [[75, 44], [15, 126]]}
    Path("submissions").mkdir()
    write(notebook(NPV, THE_REST, "s1"), "submissions/s1.ipynb")  # with no outputs, so it is run
    saved = checked(json.dumps(notebook(SPECIFICITY, THE_REST, "s2")))
    Path("submissions/s2.ipynb").write_text(saved, encoding="utf-8")
    assert graded("perfteach grade quiz.py submissions --out marks") == {"s1": 8, "s2": 6}


def test_the_commands_make_it_and_grade_it():
    Path("week3.toml").write_text(TOML, encoding="utf-8")
    command(MAKE)
    (handout,) = Path("week3/students").glob("*.ipynb")
    answered = handout.read_text(encoding="utf-8").replace("your id", "s1")
    Path("submissions").mkdir()
    saved = checked(answered.replace("npv = ...", NPV))
    Path("submissions/s1.ipynb").write_text(saved, encoding="utf-8")
    assert graded(GRADE) == {"s1": 2}


def test_trying_it_prints_what_the_page_shows():
    (shown,) = re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL)
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(shown, {}, "", "", 0))
    assert (result.attempted, result.failed) == (4, 0)


def test_the_parts_follow_through_as_the_page_says():
    Path("quiz.py").write_text(QUIZ + PARTS, encoding="utf-8")
    questions, answers = load("quiz.py"), {"caught": {"value": 0.75}, "missed": {"value": 500}}
    first, second = (questions[name].mark("s1", answers[name], answers) for name in answers)
    assert (first.points, second.points) == (0, 2)
    assert second.feedback.partition(" If")[0] in PAGE
    assert sum(questions["advice"].rubric("s1").values()) == 3


def test_it_has_three_hints_and_a_solution():
    question = load("quiz.py")["npv"]
    assert len(question.hints("s1")) == 3
    assert solution_of(question).endswith("npv = cleared / (missed + cleared)")


def test_the_next_version_replaces_one_question_and_keeps_the_rest():
    Path("quiz.py").write_text(QUIZ + SECOND_VERSION, encoding="utf-8")
    old, new = load("quiz.py"), load("quiz.py", 2)
    assert [one.name for one in old] == [one.name for one in new]
    assert old["npv"].prompt("s1") == new["npv"].prompt("s1")
    assert [one["rarer"].draw("s1").answer for one in (old, new)] == ["It rises.", "It falls."]


def test_a_second_version_leaves_the_first_alone():
    before = load("quiz.py")["npv"].draw("s1").given
    second = "\nnew = Questions('week-3-quiz', version=2)\nnew.add(points=5)(npv)\n"
    Path("quiz.py").write_text(QUIZ + second, encoding="utf-8")
    assert load("quiz.py")["npv"].draw("s1").given == before
    assert load("quiz.py", 2)["npv"].draw("s1").given != before
    assert (load("quiz.py").points, load("quiz.py", None).points) == (8, 5)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = 1", "defines no `Questions`"),
        ("x = (", "does not run. SyntaxError"),
        (QUIZ + "other = Questions('other')", "defines version 1 twice"),
        (QUIZ + "questions.add(points=1)(npv)", "two questions called 'npv'"),
        (QUIZ + "questions.add(points=0.5)", "`points` must be a whole number"),
        (QUIZ + "questions.add(points=1)(lambda draw: 1)", "cannot hold an answer"),
    ],
    ids=range(6),
)
def test_a_faulty_file_is_explained(text, words):
    Path("quiz.py").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=words):
        load("quiz.py")


def test_the_page_lists_every_public_name():
    assert all(re.search(rf"`{name}[`(]", PAGE) for name in practice.__all__)

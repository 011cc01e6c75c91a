"""However untidily a notebook was run, the mark is the score that its student saw."""

import os
import random

import pytest

from tests.grading.making import Run, folder_of
from tests.grading.student import RATES, SOLVED, Student, kernel_in

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("FIRST_SEED", "0")), int(os.environ.get("SEEDS", "12")))
RUN_WITH_ERRORS = [1010, 2005, 2035]  # one answer is not saved, and another question's cell fails
NUMBERS = [question.name for question in RATES if question.draw("").form == "number"]


# Each mishap leaves the question right on screen.
def helper_below(student, name):
    student.run(student.add("score", f"def {name}_of_mine(x):\n    return x"))
    student.answer(name, f"{name} = {name}_of_mine({student.value(name)})")


def left_input(student, name):
    student.answer(name, f"{name} = float(input('?')) * {student.value(name)}")


def read_a_file(student, name):
    student.answer(name, f"{name} = int(open('notes.txt').read()) * {student.value(name)}")


def own_package(student, name):
    student.answer(name, f"from only_mine import ONE\n{name} = ONE * {student.value(name)}")


def deleted_a_helper(student, name):
    helper = student.add("setup", f"my_{name} = {student.value(name)}")
    student.run(helper)
    student.answer(name, f"{name} = my_{name}")
    student.notebook.cells.remove(student[helper])


def ran_a_cell_twice(student, name):
    student.run(student.add("setup", "times = 0"))
    twice = student.add("setup", "times += 1")
    student.run(twice, twice)
    student.answer(name, f"{name} = {student.value(name)} * times / 2")


def spoilt_and_never_run(student, name):
    student.answer(name)
    student[f"{name}-answer"].source = f"{name} = 0.123456"


def number_in_the_check(student, name):
    student.write(f"{name}-answer", f"{name} = ...")
    student.write(f"{name}-check", f'sheet.check("{name}", {student.value(name)})')


def changed_after_the_check(student, name):
    student.answer(name)
    student.run(student.add("score", f"{name} = 5"))


def checked_again_above(student, name):
    student.answer(name, f"{name} = 0.123456")
    student.run(student.add("setup", f'sheet.check("{name}", {student.value(name)})'))


def used_out(student, name):
    working = student.add("setup", student.value(name))
    student.run(working)
    student.answer(name, f"{name} = Out[{student[working].execution_count}]")


def cleared_the_check(student, name):
    student.answer(name)
    student[f"{name}-check"].outputs = []


def installed_in_a_browser(student, name):
    student["setup"].source = f"import micropip\nawait micropip.install('x')\n{SOLVED['setup']}"


MISHAPS = [
    *(helper_below, left_input, read_a_file, own_package, deleted_a_helper, ran_a_cell_twice),
    *(spoilt_and_never_run, number_in_the_check, changed_after_the_check, checked_again_above),
    *(used_out, cleared_the_check, installed_in_a_browser),
]


def at_random(kernel, seed):
    """A saved sheet, and the score on its screen."""
    chance, student = random.Random(seed), Student(kernel, f"random{seed}")
    student.run_all()
    for _ in range(chance.randint(6, 16)):
        name, luck = chance.choice([question.name for question in RATES]), chance.random()
        tags = [cell.id for cell in student.notebook.cells if cell.cell_type == "code"]
        if not {f"{name}-answer", f"{name}-check"} <= set(tags) or luck < 0.15:
            student.run(*chance.sample(tags, 4))
        elif luck < 0.25:
            student.restart()
            student.run(*chance.choice([tags, chance.sample(tags, 3)]), "student", "setup")
        elif luck < 0.35:
            student.notebook.cells.remove(student[f"{name}-{chance.choice(['answer', 'check'])}"])
        elif luck < 0.5:
            student.answer(name, f"{name} = {chance.choice(['0.5', '...', '1 / 0'])}")
        elif luck < 0.75 and name in NUMBERS:
            chance.choice(MISHAPS[:-1])(student, name)
        else:
            student.answer(name)
    score = student.score()
    return student.save(), str(score)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    with kernel_in(tmp_path_factory.mktemp("student") / "home") as kernel:
        yield kernel


def graded(tmp_path, **notebooks):
    files = {f"{name}.ipynb": saved for name, saved in notebooks.items()}
    return Run("rates", folder_of(tmp_path / "in", files), tmp_path / "out")


def test_no_mishap_costs_a_point_and_no_code_is_run(kernel, tmp_path, monkeypatch):
    notebooks = {}
    for mishap in MISHAPS:
        student = Student(kernel, mishap.__name__)
        student.run("student", "setup")
        mishap(student, "specificity")
        if mishap is installed_in_a_browser:
            student.answer("specificity")
        assert student.score() == 2
        notebooks[mishap.__name__] = student.save()
    monkeypatch.delattr("perfteach.teaching.grading.unsaved.run_all")
    assert graded(tmp_path, **notebooks).scores == dict.fromkeys(notebooks, "2")


def test_the_mark_is_the_score_that_was_seen(kernel, tmp_path):
    sheets = {f"random{seed}": at_random(kernel, seed) for seed in [*SEEDS, *RUN_WITH_ERRORS]}
    run = graded(tmp_path, **{student: saved for student, (saved, _) in sheets.items()})
    assert run.reasons == {}
    assert run.scores == {student: seen for student, (_, seen) in sheets.items()}
    assert len(set(run.scores.values())) > 3


def test_a_changed_id_is_pointed_out_and_needs_review(kernel, tmp_path):
    student = Student(kernel, "s1")
    student.run("student", "setup", "balanced-show")
    assert "id" not in student.answer("balanced").split()
    student.write("student", "STUDENT = 's2'")
    for cell in ("balanced-check", "score"):
        assert "`STUDENT` is now `s2`, but the sheet was opened with `s1`" in student.run(cell)
    reason = graded(tmp_path, s=student.save()).reasons["s.ipynb"]
    assert "checked with the numbers for 's1', but STUDENT is now 's2'" in reason

    student.run("setup", "specificity-answer", "specificity-check")
    assert "checked only for 's1'" in graded(tmp_path, s=student.save()).reasons["s.ipynb"]
    for cell in ("balanced-check", "score"):
        assert "What you see for `balanced` was drawn for another id" in student.run(cell)
    assert "out of date" not in student.run("balanced-show", "balanced-check")
    assert graded(tmp_path, s=student.save()).scores == {"s2": "0"}


def test_after_a_restart_the_sheet_says_what_to_run_and_the_score_agrees(kernel):
    student = Student(kernel, "restarts")
    student.run("student", "setup")
    student.answer("balanced")
    student.answer("specificity")
    student.restart()
    student.run("balanced-check")
    assert "Run All Cells" in "".join(student["balanced-check"].outputs[0].traceback)
    student.run("student", "setup")
    assert student.score() == 4


def test_the_score_lists_the_answers_and_points_out_one_that_has_changed(kernel):
    student = Student(kernel, "changes")
    student.run("student", "setup")
    student.answer("balanced", "balanced = 0.4321")
    student.answer("miss_rate_of")
    assert "0.4321" in student.run("score")
    assert "has changed" not in student.run("miss_rate_of-answer", "score")
    student.write("balanced-answer", "balanced = 0.5")
    student.write("miss_rate_of-answer", "def miss_rate_of(a, b):\n    return 1")
    shown = student.run("score")
    assert all(
        f"{name} has changed since its check" in shown for name in ("balanced", "miss_rate_of")
    )


def test_a_letter_with_no_quotes_gets_a_word_on_them(kernel):
    student = Student(kernel, "s1")
    student.run("student", "setup", "quiet_week-answer")
    assert "letter in quotes" in student.answer("quiet_week", "quiet_week = A")

import re

import pytest

import perfteach as pt
from perfteach.explore import store
from perfteach.teaching.assignments.variants import ACCEPTED
from perfteach.teaching.questions.catalogue import COURSE
from perfteach.teaching.questions.forms import RIGHT, WRONG
from perfteach.teaching.questions.saved import taken
from perfteach.teaching.tutor.lessons import Ask
from perfteach.teaching.tutor.progress import course_lessons, overview

LESSONS = course_lessons()


def answer(name, *moves):
    scene = Ask(name)
    store.put(*scene.address(""), scene.receive({"moves": [(x, "") for x in moves]})["state"])
    return scene


def text():
    return " ".join(overview(store.document(), LESSONS, store.link).text.split())


def test_a_new_student_starts_at_the_first_lesson(progress_file):
    assert text().startswith(f"Continue with {LESSONS[0].title}") and "nothing to revise" in text()


def test_what_is_done_what_to_revise_and_where_to_continue(progress_file, monkeypatch):
    title, total = LESSONS[1].title, len(LESSONS[1].questions)
    asked = [answer(name, "show") for name in LESSONS[0].questions + LESSONS[1].questions]
    assert f"Continue with {LESSONS[2].title}" in text()
    monkeypatch.setenv("JPY_SESSION_NAME", str(progress_file.parent / "exercises/03-rates.ipynb"))
    item = {"sheet": LESSONS[1].sheet, "question": "a", "title": "Cells", "right": True}
    store.put("sheets", "a", item | {"first_right": False})
    assert f"{title} {total} of {total} ✓ 1 of " in text()
    assert f"Continue with sheet {LESSONS[3].title}" in text()
    revise = text().partition("To revise in ")[2]
    assert revise.partition(f"To revise in lesson {title}: ")[2].endswith("; Cells")
    assert all((x.question().title in revise) != x.predicting for x in asked)


def test_what_was_missed_in_homework_and_in_the_drill_is_listed_too(progress_file):
    store.put("sheets", "a", {"sheet": None, "title": "<Cells>", "first_right": False})
    drill = pt.drill("rates")
    drill._handle_custom_msg({"moves": [("next", ""), ("show", "")]}, [])
    missed = drill.scene.question().title
    assert text().endswith(f"To revise in other work: <Cells> To revise in the drill: {missed}")
    assert "<Cells>" not in pt.progress().scene.picture()


@pytest.mark.parametrize(("status", "listed"), [(WRONG, True), (RIGHT, False), (ACCEPTED, False)])
def test_only_a_first_try_that_was_wrong_is_to_be_revised(progress_file, status, listed):
    sheet = pt.sheet("rates", student="s1")
    sheet._keep("sensitivity", taken(1, None), status)
    sheet._keep("sensitivity", taken(2, None), RIGHT)
    assert (sheet.questions["sensitivity"].title in text()) == listed


def test_a_sheets_total_leaves_out_the_question_that_a_person_marks(progress_file):
    sheet = pt.sheet("a-project", student="s1")
    sheet.check("sensitivity", sheet.questions["sensitivity"].draw("s1").answer)
    assert f" 1 of {len(list(sheet.questions)) - 1} right" in text()


def test_links_lead_from_the_running_notebook_to_the_course(progress_file, monkeypatch):
    (folder := progress_file.parent / "notebooks").mkdir()
    monkeypatch.chdir(folder)
    links = re.findall(r'href="(.*?)"', pt.progress().scene.picture())
    assert links[0] == "../notebooks/00-start-here.ipynb" and len(links) > 26
    assert all((COURSE / "notebooks" / link).is_file() for link in links)


@pytest.mark.parametrize(
    "ideas", [3, [1], {"a": 1}, {"a": {"title": "", "streak": "0", "last": 1}}]
)
def test_a_record_that_was_edited_by_hand_stops_nothing(progress_file, ideas):
    store.put("drill", "standing", {"ideas": ideas})
    assert "nothing to revise" in pt.progress().scene.picture()
    assert "Question 1" in pt.drill("rates").scene.receive({"moves": [("next", "")]})["html"]

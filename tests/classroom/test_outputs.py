import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perfteach.classroom import pages
from perfteach.classroom.outputs import as_text, page_names, write_all
from perfteach.classroom.results import Marked, Result
from perfteach.practice.catalogue import load
from tests.classroom.making import NAMES, QUIZ, folder_of, snapshot


def test_a_second_run_replaces_the_first_and_nothing_else(tmp_path):
    folder_of(tmp_path, {"notes.txt": "mine", "feedback/plan.md": "mine"})
    write_all(tmp_path, [("grades.csv", "1"), ("feedback/gone.html", "1")])
    write_all(tmp_path, [("grades.csv", "2"), ("feedback/new.html", "2")])
    files = {path.name: data for path, data in snapshot(tmp_path).items() if path.suffix}
    assert files == {"notes.txt": b"mine", "plan.md": b"mine", "grades.csv": b"2", "new.html": b"2"}


@pytest.mark.parametrize("name", ["grades.csv", "gradebook.csv", "feedback/s1.html"])
@pytest.mark.parametrize("ran_before", [False, True])
def test_a_file_that_is_not_as_we_left_it_stops_the_run(tmp_path, name, ran_before):
    if ran_before:
        write_all(tmp_path, [("summary.html", "ours"), (name, "ours")])
    before = snapshot(folder_of(tmp_path, {name: "corrected by hand"}))
    with pytest.raises(ValueError, match="was not written by perfteach grade, or has been changed"):
        write_all(tmp_path, [("grades.csv", "new")])
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1+2", "@SUM(A1)", "  =A1"])
def test_a_formula_stays_text(cell):
    assert as_text(cell) == f"'{cell}"


def test_page_names():
    labels = ["s1", "S1", "s1-2", "../../x", "nul", "con.x", "é 学生", "", "a" * 300]
    stems = ["s1", "s1-2", "s1-2-2", "x", "_nul", "_con.x", "é_学生", "student", "a" * 50]
    assert page_names(labels) == [f"feedback/{stem}.html" for stem in stems]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text(max_size=100), max_size=8))
def test_any_labels_get_distinct_plain_file_names(labels):
    names = [name.removeprefix("feedback/") for name in page_names(labels * 2)]
    assert len({name.casefold() for name in names}) == 2 * len(labels)
    assert all(len(n.encode()) < 255 and not re.search(r'^\.|[\0-\37/\\:*?"<>|]', n) for n in names)


def test_the_summary_counts_graded_work_only():
    def result(student, status, mistake="", review=()):
        marks = [Marked(name, 1, "right", "", "") for name in NAMES]
        marks[0] = Marked("first", int(status == "right"), status, "", mistake)
        return Result(student, 1, marks, review=list(review))

    results = [
        result("s1", "right"),
        result("s2", "wrong", "rounding"),
        *(result(f"s{n}", "wrong", "odds for share") for n in (3, 4)),
        result("s5", "not answered"),
        result("s6", "wrong", "rounding", ["Shared."]),
    ]
    page = pages.summary(results, [load(QUIZ)] * 6, page_names("123456"), [])
    text = " ".join(re.sub("<[^>]+>", " ", page).split())
    assert "mean score is 84% and the median 80%, from 80% to 100%" in text
    assert "1. first 20% 1 3 1 2. second 100% 5 0 0" in text
    assert "odds for share 1. first 2 rounding 1. first 1 Needs review" in text
    assert "s6 Shared. 4 of 5" in text

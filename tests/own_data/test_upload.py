"""The upload explorer, with its controls moved from Python."""

import html
from pathlib import Path

import pytest
from sklearn import metrics

import perfteach as pt
from perfteach.own_data.uploading import Upload
from tests.own_data.samples import (
    ANIMALS,
    AUC,
    BITS,
    DRINKS,
    GRADES,
    MATRIX,
    PETS,
    RUSSIAN,
    TRIAL,
    cells,
    read,
    workbook,
)
from tests.own_data.workbooks.make import CASES

SAVED = Path(__file__).parent / "workbooks"


def send(scene, file, name="mine.csv"):
    scene.receive({"file": ["file", name]}, [file.encode() if isinstance(file, str) else file])
    return scene


def choose(scene, **moves):
    """Moves each control, which must be on offer. Gives the words of the page."""
    for name, text in moves.items():
        name = name if name.endswith("_row") else name.replace("_", " ")
        assert text in getattr(scene.controls[name], "options", [text])
        scene.move(name, text)
    return html.unescape(scene.frame()["html"])


def opened(file, model="score"):
    choose(scene := send(Upload(), file), actual="actual", model_1=model)
    return scene


def test_before_a_file_it_says_what_to_bring():
    scene = Upload()
    assert (bool(scene.value), list(scene.controls)) == (False, ["file"])
    assert "There is no file yet" in pt.explore.costs(scene.value.result)._repr_html_()
    assert "CSV, TSV or xlsx" in scene.picture()


def test_a_file_that_arrives_twice_leaves_the_chosen_columns_alone():
    scene, message = Upload(), {"id": "one", "file": ["file", "mine.csv"]}
    scene.receive(message, [DRINKS.encode()])
    choose(scene, actual="actual", model_1="score", positive="Café")
    chosen = dict(scene.typed)
    scene.receive(message, [DRINKS.encode()])
    assert scene.value and scene.typed == chosen


def test_from_a_file_to_its_auc():
    scene = send(Upload(), ("Title\n\n" + DRINKS).replace(",", ";").encode("cp1252"))
    assert list(scene.controls["actual"].options) == ["", "id", "actual", "predicted", "score"]
    assert all(words in choose(scene) for words in ("0.125", "Row 3 is taken as the header"))
    assert "Choose it under 'Positive class'." in choose(scene, actual="actual", model_1="score")
    assert not scene.value
    assert "Read 9 cases, from rows 4 to 12." in choose(scene, positive="Café")
    assert (scene.value.result.auc, "0.8250" in scene.picture()) == (AUC, True)
    assert "a score of 0.6 or more" in choose(scene, threshold="0,6")
    assert "'high' is not a number" in choose(scene, threshold="high")
    assert "To flag no case, use inf" in choose(scene, threshold="30")
    assert "treats every case alike" in choose(scene, threshold="inf")
    assert "Kappa" in choose(scene, model_1="predicted")
    assert scene.value.result == MATRIX


def test_each_refusal_or_note_names_a_control_that_ends_it():
    scene = opened(BITS + "0.5,1,0.7\n1,1,\n")
    assert "tick 'Leave out incomplete rows'" in choose(scene)
    assert "choose '0.5' under 'Leave out'" in choose(scene, incomplete="True")
    choose(scene, drop_1="0.5")
    assert (scene.value.result.auc, scene.value.dropped) == (5 / 6, 2)

    scene = opened("actual,predicted\nNone,Mild\nMild,Mild\nSevere,None\n", "predicted")
    assert "tick 'Every value is a class'" in choose(scene)
    choose(scene, literal="True")
    assert scene.value.result.labels == ("Mild", "None", "Severe")
    assert "eighted kappa" not in choose(scene)  # the alphabet is not their scale

    scene = opened("actual,predicted\n1,1\n2,2\n2,1.5\n", "predicted")
    assert "tick 'Every value is a class'" in choose(scene, kind="predicted")
    assert "Read 3 cases" in choose(scene, literal="True")

    scene = opened("actual,score\n1,5\n1,2\n0,3\n0,1\n")
    assert "choose 'scores' under 'Given as'" in choose(scene)
    choose(scene, kind="score")
    assert scene.value.result.auc == 0.75

    scene = opened("predicted,actual,Freq\n1,1,90\n0,1,5\n1,0,3\n0,0,102\n", "predicted")
    assert "choose 'Freq' under 'Counts'" in choose(scene)
    assert "Read 4 cases" in choose(scene, skip_1="counts")
    assert "Read 200 cases, from rows 2 to 5." in choose(scene, count="Freq")

    scene = opened("actual,score\na,0.1\nb,0.6\nc,0.5\nc,0.9\n")
    assert "tick 'Against the rest'" in choose(scene, positive="c")
    choose(scene, rest="True")
    assert scene.value.result.auc == 0.75

    scene = opened(RUSSIAN, "predicted")
    assert "choose that under 'Encoding'" in choose(scene)
    choose(scene, encoding="cp1251", actual="actual", model_1="predicted", positive="да")
    assert scene.value.result.fp == 1


@pytest.mark.parametrize(
    ("name", "rows"), [("side_notes", (2, 229)), ("title_and_summary", (4, 231))]
)
@pytest.mark.slow
def test_workbooks_that_libreoffice_saved(name, rows):
    scene = opened((SAVED / f"{name}.xlsx").read_bytes())
    page = choose(scene, positive="ill")
    if name == "title_and_summary":
        assert "looks like a row of totals" in page
        page = choose(scene, last_row="231")
    assert f"Row {rows[0] - 1} is taken as the header" in page
    assert "Read 228 cases, from rows {} to {}.".format(*rows) in page
    _, ill, points = zip(*CASES, strict=True)
    assert scene.value.result.auc == pytest.approx(metrics.roc_auc_score(ill, points))
    choose(scene, model_1="predicted")
    kappa = metrics.cohen_kappa_score(ill, [x >= 50 for x in points])
    assert (scene.value.result.kappa, scene.value.notes) == (pytest.approx(kappa), ())


def test_the_header_row_and_the_last_row_can_be_put_right():
    scene = send(Upload(), "a,b,c\n5,6,7\n" + BITS)
    assert "Row 1 is taken" in choose(scene)
    assert "needs a number" in choose(scene, header_row="third")
    assert "counted from 1" in choose(scene, header_row="0")
    assert "empty from row 99" in choose(scene, header_row="99")
    assert "Read 5 cases" in choose(scene, header_row="3", actual="actual", model_1="score")
    assert "no cases below" in choose(scene, last_row="2")
    page = choose(scene, last_row="7")
    assert all(words in page for words in ("Read 4 cases", "1 row below row 7"))


def test_a_second_file_is_a_fresh_start():
    scene = opened(DRINKS)
    choose(
        scene, positive="Thé", threshold="0.9", incomplete="True", last_row="7", group="predicted"
    )
    assert send(scene, "Title\n" + DRINKS).typed == send(Upload(), "Title\n" + DRINKS).typed
    assert not scene.value


def test_it_gives_what_the_function_gives():
    scene = opened(TRIAL, "a_class")
    choose(scene, model_2="b_class", group="fold")
    assert scene.value == read(TRIAL, predicted=["a_class", "b_class"], group="fold")
    assert (len(scene.value.comparisons), len(scene.value.groups)) == (1, 3)
    choose(scene := send(scene, PETS), actual="actual", kind="probabilities")
    columns = [f"p_{animal}" for animal in ANIMALS]
    theirs = read(PETS, probabilities=columns, labels=ANIMALS).result
    assert (scene.value.result.log_loss, scene.value.result.auc) == (theirs.log_loss, theirs.auc)
    assert "named twice" in choose(scene, of_cat="p_dog")


def test_each_class_starts_with_the_column_that_is_named_after_it():
    file = "actual,p_not_spam,P(spam)\nspam,0.2,0.8\nnot spam,0.9,0.1\n"
    choose(scene := send(Upload(), file), actual="actual", kind="probabilities")
    assert (scene.typed["of spam"], scene.typed["of not spam"]) == ("P(spam)", "p_not_spam")


def test_worksheets():
    scene = opened(workbook(empty=[], first=cells(BITS), second=[[], *cells(GRADES)]), "predicted")
    choose(scene, worksheet="first", actual="actual", model_1="predicted")
    assert scene.value.result == read(BITS).result
    choose(scene, worksheet="second", actual="actual", model_1="predicted")
    assert scene.value.result == read(GRADES).result
    assert "is empty" in choose(scene, worksheet="empty")
    assert not scene.value


@pytest.mark.parametrize(
    ("file", "words"),
    [(b"", "is empty"), (bytes(99), "Save it as"), (BITS + '"1,1,1\n', "Row 7 opens a quotation")],
)
def test_a_bad_file_replaces_the_last_report_with_its_reason(file, words):
    scene = send(opened(BITS), file)
    assert (bool(scene.value), words in choose(scene), "AUC" in choose(scene)) == (
        False,
        True,
        False,
    )


def test_names_stay_text():
    scene = send(Upload(), "actual,<i>p</i>\n<b>$x$</b>,=1+1\n=1+1,=1+1\n", "<u>.csv")
    pages = []
    for moves in ({}, {"actual": "actual", "model_1": "<i>p</i>"}, {"positive": "<b>$x$</b>"}):
        choose(scene, **moves)
        pages += [scene.frame()["html"], scene.picture()]
    choose(scene, group="actual")
    for page in [*pages, scene.frame()["html"]]:
        assert "&lt;b&gt;$x$&lt;/b&gt;" in page
        assert not any(tag in page for tag in ("<b>$x", "<i>p", "<u>"))

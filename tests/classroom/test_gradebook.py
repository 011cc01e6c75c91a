import csv
import io

import openpyxl
import pytest

from perfteach.classroom.gradebook import read_gradebook
from perfteach.practice.catalogue import load
from tests.classroom.making import QUIZ, Run, odds, quiz, read_csv, zip_of

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (70),Week 3: Pop quiz (71),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,10.00,(read only)
"A, Student",101,0071,s1@example.edu,Lab 1,17.50,,87.50
"B, Étudiant",102,0072,s2@example.edu,Lab 1,12.00,,60.00
=SUM(A1),103,0073,s3@example.edu,Lab 2,,,
"D, Student",104,0074,s4@example.edu,Lab 2,,EX,
"E, Student",105,0075,s5@example.edu,Lab 2,,3.00,
"F, Student",106,0076,s6@example.edu,Lab 2,,,
"""
MOODLE = """\
Identifier,Full name,ID number,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Student A,0071,s1@example.edu,Submitted,,100.00,Yes,"Monday, 4 May 2026",-,
Participant 12,Student B,0072,s2@example.edu,Submitted,,100.00,Yes,"Monday, 4 May 2026",-,- late
Participant 13,Student C,0073,s3@example.edu,No submission,,100.00,Yes,-,-,
"""
GERMAN = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Gruppe;Bewertung;Bestwertung;Änderbar;Zuletzt geändert
Teilnehmer/in11;Student A;s1@example.edu;Abgegeben;Labor;5,00;10,00;Ja;-
Teilnehmer/in12;Student B;s2@example.edu;Abgegeben;Labor;5,00;10,00;Ja;-
"""


@pytest.fixture
def book(tmp_path):
    def read(content):
        path = tmp_path / "book.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_gradebook(path, load(QUIZ))

    return read


def test_a_canvas_download_fills_a_copy_of_the_export(tmp_path):
    (tmp_path / "export.csv").write_text(CANVAS, "utf-8")
    download = {
        "astudent_101_901_quiz.ipynb": quiz("S1", first_answer=odds("first")),
        "astudent_101_902_working.pdf": "%PDF",
        "betudiant_LATE_102_903_quiz.ipynb": quiz("s6"),
        "suma1_103_904_quiz-1.ipynb": quiz("0073"),
        "dstudent_104_905_quiz.ipynb": quiz("s4@example.edu"),
        "estudent_105_906_quiz.docx": "PK",
        "visitor_999_907_quiz.ipynb": quiz("s9"),
    }
    archive = zip_of(tmp_path / "submissions.zip", download)
    run = Run(QUIZ, archive, tmp_path / "out", "--gradebook", tmp_path / "export.csv")

    expected = CANVAS.replace("17.50,,", "17.50,8,").replace("    Points", "Points")
    expected = expected.replace("=SUM(A1),103,0073,s3@example.edu,Lab 2,,,", "@")
    expected = expected.replace("\n@", "\n'=SUM(A1),103,0073,s3@example.edu,Lab 2,,10,")
    assert (tmp_path / "out" / "gradebook.csv").read_text("utf-8-sig") == expected
    assert (tmp_path / "export.csv").read_text("utf-8") == CANVAS
    assert [row["status"] for row in run.rows].count("graded") == 3
    assert "'s6' is not its sender's" in run.reasons["betudiant_LATE_102_903_quiz.ipynb"]
    assert "not a notebook" in run.reasons["estudent_105_906_quiz.docx"]
    assert "number 999, is not in the gradebook" in run.reasons["visitor_999_907_quiz.ipynb"]
    assert "astudent_101_902_working.pdf" in run.stdout
    assert "EX or N/A" in run.stdout


def test_a_moodle_download_fills_a_copy_of_the_worksheet(tmp_path):
    (tmp_path / "sheet.csv").write_text(MOODLE, "utf-8-sig")
    download = {
        "Student A_11_assignsubmission_file/quiz.ipynb": quiz("s1", first_answer=odds("first")),
        "Student B_12_assignsubmission_file_/quiz.ipynb": quiz("s2"),
        "Student B_12_assignsubmission_file_/quiz (1).ipynb": quiz("0072"),
        "by email.ipynb": quiz("s3"),
    }
    archive = zip_of(tmp_path / "all.zip", download)
    run = Run(QUIZ, archive, tmp_path / "out", "--gradebook", tmp_path / "sheet.csv")
    expected = read_csv(tmp_path / "sheet.csv")
    expected[0]["Grade"], expected[2]["Grade"] = "80", "100"
    assert read_csv(tmp_path / "out" / "gradebook.csv") == expected
    assert list(run.reasons.values()) == ["It is one of 2 submissions from the same student."] * 2


def test_a_localised_worksheet_keeps_its_separator_and_decimal_comma(book):
    german = book(GERMAN.encode("cp1252"))
    german.fill({german.owner("s2", "12"): (2, 3)})
    assert [row[5] for row in german.rows] == ["Bewertung", "5,00", "6,67"]
    assert german.separator == ";"
    assert "replace a different, earlier one: 1" in german.notes[-1]


@pytest.mark.parametrize("student", ["s1", "s1@example.edu", "0071", "71", "101", "a, student"])
@pytest.mark.parametrize("sender", ["", "101"])
def test_any_of_a_students_own_ids_will_do(book, student, sender):
    assert book(CANVAS).owner(student, sender) == "101"


def test_ids_saved_as_decimals_still_match(book):
    assert book(CANVAS.replace(",101,0071,", ",101.0,71.0,")).owner("0071", "101") == "101"


@pytest.mark.parametrize(
    ("student", "sender", "words"),
    [
        ("s2", "101", "knows them as 101, 0071, s1@example.edu"),
        ("lab 1", "101", "not its sender's"),
        ("s7", "", "fits no rows"),
        ("s5", "", "fits 2 rows"),
    ],
)
def test_a_doubtful_id_is_refused(book, student, sender, words):
    with pytest.raises(ValueError, match=words):
        book(CANVAS.replace("s6@example.edu", "s5@example.org")).owner(student, sender)


@pytest.mark.parametrize(
    ("old", "new"), [("Week 3: Pop quiz", "Quizzical essay"), ("Essay (70)", "Quiz 1 (70)")]
)
def test_canvas_gets_a_new_column_unless_one_assignment_fits(book, old, new):
    canvas = book(CANVAS.replace(old, new))
    canvas.fill({"101": (4, 5)})
    assert [row[7] for row in canvas.rows[:5]] == ["Pop quiz", "", "5", "4", ""]
    assert canvas.rows[3][5:] == ["17.50", "", "4", "87.50"]
    assert "column is new" in canvas.notes[1]


@pytest.mark.parametrize(("mark", "row"), [("", ["4"]), ("9", ["9", "4"])])
def test_a_lone_assignment_of_another_name_is_filled_only_if_unmarked(book, mark, row):
    canvas = book(f"LastName,FirstName,ID,Section,Homework (7)\nA,Student,101,Lab,{mark}\n")
    canvas.fill({"101": (4, 5)})
    assert canvas.rows[1][4:] == row


def as_xlsx(text):
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(text)):
        workbook.active.append(row)
    workbook.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: "Week 3\n\n" + text.replace("\n", ",,\n\n"),
        lambda text: "".join(f",{line}" for line in text.splitlines(True)),
        as_xlsx,
    ],
)
@pytest.mark.parametrize(
    "text", [CANVAS.replace("=SUM(A1)", "C"), MOODLE], ids=["canvas", "moodle"]
)
def test_a_resaved_file_reads_the_same(book, text, saved):
    assert book(saved(text)) == book(text)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("name,mark\nStudent A,3\n", "lists no students"),
        (MOODLE.replace("Maximum Grade", "Scale").replace("100.00", "Pass"), "type to Point"),
        (CANVAS.replace(",102,", ",101,"), "101 has two rows"),
        (CANVAS.replace('"A, Student"', "A, Student"), "more cells than the header"),
        (MOODLE.replace("100.00", "NA", 1), "one number in all rows, not '100.00', 'na'"),
        ("", "empty"),
    ],
)
def test_a_file_that_cannot_be_filled_is_refused(book, content, words):
    with pytest.raises(ValueError, match=f"book.csv: .*{words}"):
        book(content)


@pytest.mark.parametrize("possible", ["", "n/a", "about 10"])
def test_marks_that_cannot_be_scaled_say_so(book, possible):
    found = book(CANVAS.replace("20.00,10.00", f"20.00,{possible}"))
    found.fill({"101": (4, 5)})
    assert found.senders["101"][found.column] == "4"
    assert "unscaled" in found.notes[0]

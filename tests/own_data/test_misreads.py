"""Ordinary files that could give a wrong number in silence."""

import math
import pickle
import random
import re

import pytest

from perfteach.cli import main
from perfteach.own_data.errors import FileError
from perfteach.own_data.summary_json import as_json
from tests.own_data.samples import AUC, BITS, DRINKS, MATRIX, RUSSIAN, each_row, read

CAFE = {"positive": "Café"}
TABS = DRINKS.replace(",", "\t")
FREQ = "predicted,actual,Freq\nyes,yes,90\nno,yes,5\nyes,no,3\nno,no,102\n"


def with_text(texts, separator="\t", first=False):
    def change(i, line):
        pair = [line.replace(",", separator), texts.get(i, "fine") if i else "text"]
        return separator.join(reversed(pair) if first else pair)

    return each_row(change)


def counted(word):
    margins = f"{word},yes,95\n{word},no,105\nyes,{word},93\nno,{word},107\n{word},{word},200\n"
    return FREQ + margins


def tuned(columns="rowIndex,k"):
    """Eight cases, once for each of three values. The value 5 makes no error."""
    rows = [f"{i % 2 ^ (i < k - 5)},{i % 2},{i + 1},{k}\n" for k in (5, 7, 9) for i in range(8)]
    return f"predicted,actual,{columns}\n" + "".join(rows)


YES, BY_SCORE, LENIENT = {"positive": "yes"}, {"score": "score"}, {"drop_incomplete": True}
SITES = "site,actual,predicted,n\nA,1,1,5\nA,0,1,2\nB,1,1,4\nB,0,1,1\nAlle,1,1,9\nAlle,0,1,3\n"
NUMBERED = "id,actual,predicted\n1,1,1\n2,0,1\n3,0,0\n4,1,1\n"
SCORED = "id,actual,score\na,1,0.9\nb,0,0.4\nc,0,0.2\n"
CROSSWISE = {"probabilities": ["p_dog", "p_cat"], "labels": ["cat", "dog"]}
PETS = "actual,p_cat,p_dog\ncat,0.9,0.1\ndog,0.2,0.8\n"
THREE = "actual,predicted\n0,0\n1,1\n2,2\n1,0\n2,0\n2,1\n"
ANIMALS = "actual,predicted\ncat,cat\ndog,{}\ndog,dog\nmalignant,malignant\n"
CONFIDENCES = "actual,score\n" + "1,0.9\n1,0.8\n0,0.95\n0,0.7\n" * 5
FROM_ONE = "actual,predicted\n" + "1,0\n2,1\n3,2\n" * 10
TWO_NAMES = "actual,predicted\n" + "cat,cat\ndog,dog\nhen,chicken\n" * 10
BARE = "actual,predicted\n" + "cat,cat\ndog,dog\ndog,cat\n" * 10

# The file, its options and its check; then the way out, and the cases and accuracy that it gives.
MISREADS = {
    **{
        f"counts in {x}": (FREQ.replace("Freq", x), YES, "counts", {"count": x}, 200, 0.96)
        for x in ["Freq", "n", "0", "Anzahl"]
    },
    **{
        f"margins {x}": (counted(x), {"count": "Freq"}, "totals", LENIENT | YES, 200, 0.96)
        for x in ["Sum", "All", "Gesamt"]
    },
    "margins dropped": (
        counted("Sum"),
        {"count": "Freq"},
        "totals",
        {"drop": "Sum", **YES},
        200,
        0.96,
    ),
    "grand total": (
        FREQ + "Alle,Alle,200\n",
        {"count": "Freq"},
        "totals",
        LENIENT | YES,
        200,
        0.96,
    ),
    "margins over sites": (SITES, {"count": "n"}, "totals", LENIENT, 12, 0.75),
    "margins over groups": (SITES, {"count": "n", "group": "site"}, "totals", LENIENT, 12, 0.75),
    "unnamed sums": (NUMBERED + ",2,3\n", {}, "totals", LENIENT, 4, 0.75),
    "sums in German": (NUMBERED + "Summe,2,3\n", {}, "totals", LENIENT, 4, 0.75),
    "sum of scores": (SCORED + "Summe,1,1.5\n", BY_SCORE, "totals", LENIENT, 3, 1),
    "sum of scores, with listed classes": (
        SCORED + "Summe,1,1.5\n",
        BY_SCORE | {"labels": [0, 1]},
        "totals",
        LENIENT,
        3,
        1,
    ),
    "units": (NUMBERED.replace("\n1,", "\nno.,y,y\n1,"), {}, "totals", LENIENT, 4, 0.75),
    "code for a score": (SCORED + "d,1,-999\n", BY_SCORE, "codes", LENIENT, 3, 1),
    "another code": (SCORED + "d,1,-1\n", BY_SCORE, "codes", LENIENT, 3, 1),
    "code for classes": (NUMBERED + "5,-999,-999\n", {}, "codes", LENIENT, 4, 0.75),
    "tuning values": (tuned(), {}, "ids", {"group": "k"}, 8, 1),
    "tuning values, other names": (tuned("Probe,Wert"), {}, "ids", {"group": "Wert"}, 8, 1),
    "crosswise": (PETS, CROSSWISE, "order", {"labels": ["dog", "cat"]}, 2, 1),
    "hidden errors": (
        THREE,
        {"drop": 0, "positive": 1},
        "drop",
        {"drop": (), "positive": None},
        6,
        0.5,
    ),
    "ratings": (
        "actual,predicted\n1,5\n1,4\n0,1\n0,2\n",
        {},
        "classes",
        {"predicted": None, "score": "predicted"},
        4,
        None,
    ),
    **{
        f"typed {x}": (ANIMALS.format(x), {}, "classes", None, 0, 0)
        for x in ["dgo", "dog.", "malignent"]
    },
    "confidence": (CONFIDENCES, BY_SCORE, "scores", None, 0, 0),
    "counted from 0 and from 1": (FROM_ONE, {}, "classes", None, 0, 0),
    "one class under two names": (TWO_NAMES, {}, "classes", None, 0, 0),
    "a typing mistake in the rest": (
        "actual,score\ncat,0.9\ndog,0.1\ndog,0.2\ndgo,0.3\n",
        BY_SCORE | {"positive": "dog", "versus_rest": True},
        "classes",
        None,
        0,
        0,
    ),
    **{
        f"{name} with no id": (file, {}, "classes", {"drop": word, "positive": "cat"}, 30, 2 / 3)
        for name, word, file in [
            ("units", "<chr>", BARE.replace("\n", "\n<chr>,<chr>\n", 1)),
            ("a second header", "truth", BARE.replace("\n", "\ntruth,model\n", 1)),
            ("a footer", "Ende", BARE + "Ende,Ende\n"),
        ]
    },
    "counts by site, with ids": (
        "id,site,actual,predicted,n\n"
        + "".join(f"{i + 1},{'AB'[i // 4]},{i % 2},{i // 2 % 2},{9 - i}\n" for i in range(8)),
        {},
        "counts",
        {"count": "n"},
        44,
        0.5,
    ),
    "counts with no zeros": (
        "actual,predicted,Anzahl\na,a,9\na,b,1\nb,b,9\nc,c,9\nd,a,3\nd,d,9\n",
        {},
        "counts",
        {"count": "Anzahl"},
        40,
        0.9,
    ),
    "header sorted in": ("0,0,0.1\n0,1,0.8\n" + BITS, {}, "header", None, 0, 0),
}


@pytest.mark.parametrize("case", MISREADS)
def test_a_likely_misreading_is_refused_and_has_two_ways_out(case):
    file, options, check, way_out, total, accuracy = MISREADS[case]
    with pytest.raises(FileError, match=f"add skip_check='{check}'") as refusal:
        read(file, **options)
    assert refusal.value.worded("command").endswith(f"add --skip-check {check}.")
    if way_out:
        found = as_json(read(file, **options | way_out))
        assert (found["total"], found.get("accuracy")) == (total, accuracy)
    # Read as they stand, some of these files fail a second check.
    others = [x for x in ("classes", "scores") if x != check]
    found = read(file, **options, skip_check=[check, *others])
    assert f"{refusal.value.cause} You skipped this check." in found.notes


def test_the_command_names_its_own_flags(report):
    flags = ["--actual", "actual", "--predicted", "predicted"]
    assert "add --count Freq." in report(FREQ, *flags, "--positive", "yes", status=1)
    assert "add --group k." in report(tuned(), *flags, status=1)
    assert report(tuned(), *flags, "--skip-check", "ids", "--json")["total"] == 24
    groups = report(tuned(), *flags, "--group", "k", "--json")["groups"]
    assert [group["accuracy"] for group in groups.values()] == [1, 0.75, 0.5]


@pytest.mark.parametrize(
    "file",
    [
        "n,actual,predicted\n1,1,1\n2,1,0\n3,0,1\n4,0,0\n",
        "id,actual,predicted\n17,1,1\n4,1,0\n230,0,1\n9,0,0\n",
        "actual,predicted\n0,0\n1,1\n2,2\n3,3\n",
        NUMBERED.replace("1,1,1", "1,1,0"),
        tuned().replace("\n1,0,1,7", "\n1,1,1,7"),  # one id has two classes, so it is no id
        "id,actual,predicted,frequency\n1,1,1,4\n2,1,1,9\n3,0,0,2\n4,0,0,7\n",
        "age,actual,predicted\n61,1,1\n35,1,0\n47,0,1\n52,0,0\n",
        "actual,predicted,age\n1,1,61\n2,3,35\n3,3,47\n4,2,52\n",
        "actual,predicted,age\nA,A,30\nA,C,22\nB,B,72\nC,A,73\nD,B,86\n",
        "note,actual,predicted\n,9,9\ncheck,0,0\ncheck,9,9\n,6,6\n",  # 6 is the mean of the rest
        "note,actual,predicted\ntwice,0,0\ncheck,1,1\n,2,2\n,0,1\n,1,1\n,0,0\n",
        "actual,predicted\n1,1\n1,1\n2,3\n2,2\n",  # a class that is predicted has no cases
        "id,bmi,actual,predicted\n1,22.5,0,0\n2,30.1,1,1\n3,25,1,0\n4,NA,2,2\n",
        "case,actual,predicted\nc0,1,1\nc1,2,2\nc2,4,4\nc3,7,7\n",
        "actual,predicted\n" + "0,0\n1,1\n" * 20 + "2,2\n",
        each_row(lambda i, line: f"{i or 'id'},{line}", BARE + "hen,hen\n"),
    ],
)
def test_what_only_resembles_a_misreading_is_read(file):
    assert read(file).result.total == file.count("\n") - 1


def test_a_count_that_chances_to_be_the_sum_of_the_others_is_no_total():
    assert read("actual,predicted,n\n0,0,40\n0,1,5\n1,0,5\n1,1,50\n", count="n").result.total == 100
    file = "actual,predicted,n\na,a,40\na,b,5\nb,a,5\nb,b,50\n"
    assert read(file, count="n", positive="a").result.total == 100


@pytest.mark.parametrize("rows", ["a,a,1\nb,b,3\nc,c,4\n", "a,a,2\na,c,2\nc,b,2\nc,c,2\n"])
def test_small_counts_that_add_up_by_chance_are_no_totals(rows):
    assert read(f"actual,predicted,n\n{rows}", count="n").result.total == 8


def test_a_last_count_that_chances_to_be_the_mean_of_the_others_is_no_total():
    assert read("actual,predicted,n\na,a,3\na,b,1\nb,b,2\nc,c,2\n", count="n").result.total == 8
    assert read("actual,predicted,n\na,a,1\na,b,1\nc,a,1\nc,c,1\n", count="n").result.total == 4


def test_a_class_called_average_may_start_far_down_a_sorted_file():
    file = "actual,predicted\n" + "good,good\n" * 600 + "average,good\n" * 2
    assert read(file, positive="good").result.total == 602


def test_random_clean_files_are_read_whole():
    rng = random.Random(0)
    for _ in range(60):
        classes = rng.choice(["01", ["no", "yes"], "012", "12345"])
        rows = [
            (i, rng.randint(18, 90), rng.choice("AB"), y, rng.choice([y, y, *classes]))
            for i, y in enumerate(rng.choices(classes, k=rng.randint(30, 60)))
        ]
        file = "id,age,site,actual,predicted\n" + "\n".join(",".join(map(str, x)) for x in rows)
        found = read(file, positive=classes[1] if len(classes) == 2 else None, **LENIENT)
        assert found.result.accuracy == sum(x[3] == x[4] for x in rows) / len(rows)


def test_scores_on_other_scales_hold_no_code():
    assert read(BITS + "0,0,-1.5\n1,1,2.5\n", score="score").notes == ()
    assert read("actual,score\n0,0\n0,1\n1,1\n1,2\n", score="score").notes == ()
    assert read("actual,score\n0,12\n0,40\n1,99\n1,71\n", score="score").notes == ()


@pytest.mark.parametrize(
    "rows",
    [
        "1,0.9\n1,0.8\n0,0.6\n0,0.85\n",  # too few cases to tell
        "1,0.93\n1,0.88\n0,0.74\n0,0.79\n" * 20,  # similarities, which rank well
        ("1,0.9\n" * 9 + "0,0.9\n" + "1,0.7\n" * 7 + "0,0.7\n" * 3) * 20,  # few negatives
        "1,0.9\n1,0.4\n0,0.2\n0,0.1\n1,2.4\n",  # log odds
    ],
)
def test_scores_that_only_resemble_confidences_or_codes_are_read(rows):
    assert read(f"actual,score\n{rows}", score="score").result.total == rows.count("\n")


def test_one_class_is_scored_against_the_rest(report):
    file, flags = "y,c\na,0.1\nb,0.6\nc,0.5\nc,0.9\n", ["--actual=y", "--score=c", "--positive=c"]
    refusal = report(file, *flags, status=1)
    assert "add --versus-rest." in refusal and "--drop" not in refusal
    found = report(file, *flags, "--versus-rest", "--json")
    assert (found["auc"], found["total"], found["negative"]) == (0.75, 4, "not c")
    table = read(THREE, positive=1, versus_rest=True).result
    assert (table.tp, table.fp, table.fn, table.tn) == (1, 1, 1, 3)


def test_probabilities_may_be_rounded():
    file = "actual,a,b,c\nx,0.33,0.33,0.33\ny,0.2,0.7,0.1\n"
    found = read(file, probabilities=[*"abc"], labels=[*"xyz"]).result
    assert found.log_loss == pytest.approx(-math.log(0.33 * 0.7) / 2, abs=0.01)


def test_a_threshold_on_another_scale_is_refused(report):
    flags = ["--actual", "actual", "--score", "score", "--threshold"]
    assert "on another scale" in report(BITS, *flags, 30, status=1)
    assert "on another scale" in report(BITS.replace("0.", "1"), *flags, 0.3, status=1)
    for threshold in (0.95, "inf"):
        assert "treats every case alike" in report(BITS, *flags, threshold, "--json")["notes"][0]


@pytest.mark.parametrize("flags", ["--group actual --group score", "--threshold 0 --threshold 1"])
def test_a_flag_that_is_overruled_is_pointed_out(flags, tmp_path, capsys):
    (file := tmp_path / "in.csv").write_text(BITS)
    assert main(["report", str(file), "--actual=actual", "--score=score", *flags.split()]) == 0
    assert capsys.readouterr().err.startswith(f"{flags.split()[0]} was given more than once")


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize(
    "texts",
    [
        {1: '"so good', 4: 'he said no"'},
        {2: '"Great" film'},
        {2: '"never closed'},
        {1: '"one', 3: '"two" and', 5: '"three', 9: 'four"'},
        {2: '"a real\nline break"', 3: '"a\ttab"', 5: '"Great" film'},
    ],
)
def test_quotation_marks_in_a_tsv_file_lose_no_row(texts, first):
    assert read(with_text(texts, first=first), **CAFE).result == MATRIX


@pytest.mark.parametrize("first", [False, True])
def test_quotation_marks_that_join_the_cases_of_a_csv_file_are_refused(first):
    with pytest.raises(FileError, match="Row 2 opens a quotation mark that joins 4 lines"):
        read(with_text({1: '"so good', 4: 'he said no"'}, ",", first), **CAFE, drop_incomplete=True)


def test_a_short_row_does_not_hide_that_quotation_marks_joined_cases():
    file = with_text({1: '"so good', 2: "none", 4: 'he said no"'}).replace("\tnone", "")
    with pytest.raises(FileError, match="Row 2 opens a quotation mark that joins"):
        read(file, **CAFE)


def test_prose_that_happens_to_be_as_wide_as_a_row_is_one_cell():
    assert read(with_text({2: '"well\nyes, no, so, and, or"'}, ","), **CAFE).result == MATRIX


@pytest.mark.parametrize("quotes", ["", '"'])
def test_r_leaves_its_row_names_out_of_the_header(quotes):
    file = re.sub(r"[^\W\d]+", rf"{quotes}\g<0>{quotes}", TABS.removeprefix("id\t"))
    found = read(file, **CAFE)
    assert (found.result, found.dropped) == (MATRIX, 0)
    assert "row names" in found.notes[0]


def test_no_advice_would_drop_every_row():
    with pytest.raises(FileError, match="each column a name") as refusal:
        read(DRINKS.removeprefix("id,"), **CAFE)
    assert "drop_incomplete" not in str(refusal.value)


@pytest.mark.parametrize(
    "rows",
    [
        "continuous\tdiscrete\tdiscrete\tcontinuous\nmeta\tclass\tmeta\tmeta",
        "string\tCafé Thé\tCafé Thé\tcontinuous\nmeta\tclass\t\t",
        "c\td\td\tc\n\tclass\t\t",
    ],
)
def test_oranges_types_and_roles_are_not_cases(rows):
    file = TABS.replace("\n", f"\n{rows}\n", 1)
    assert read(file, **CAFE).result == MATRIX
    found = read(file, score="score", **CAFE)
    assert found.result.auc == AUC
    assert found.notes == ("Rows 2 and 3 were taken for Orange's types and roles.",)


def test_classes_that_orange_also_uses_as_words_are_cases():
    assert read("actual,predicted\nd,c\nc,c\n", positive="c").result.total == 2
    assert read("actual,predicted\nmethod,class\nclass,class\n", positive="class").result.total == 2


def test_a_score_that_is_not_the_positive_classs_gets_a_note_and_the_same_numbers():
    other = read(DRINKS, score="score", positive="Thé")
    assert other.result.auc == pytest.approx(1 - AUC)
    assert other.notes == ("The AUC of 'score' is below 0.5.",)
    assert read(DRINKS, score="score", **CAFE).notes == ()


def test_whole_number_scores_read_as_classes_name_the_way_out():
    ratings = "actual,predicted\n1,5\n1,4\n0,1\n0,2\n"
    for file in (ratings, ratings.replace("\n1,", "\nyes,").replace("\n0,", "\nno,")):
        with pytest.raises(FileError, match="use score="):
            read(file, positive=file.splitlines()[1].split(",")[0])


def test_another_encoding_is_named_as_the_cause_and_can_be_read():
    with pytest.raises(FileError, match=r"'äà'.* read as Windows-1252.\n.*encoding='cp1251'"):
        read(RUSSIAN, positive="да")
    assert "name the encoding" in read(RUSSIAN, positive="äà").notes[0]
    found = read(RUSSIAN, positive="да", encoding="windows-1251")
    assert (found.result.tp, found.result.negative, found.notes) == (1, "нет", ())
    with pytest.raises(FileError, match=r"no column 'класс'.* read as Windows-1252"):
        read(RUSSIAN.replace(b"actual", "класс".encode("cp1251")), actual="класс")

    czech = each_row(lambda i, line: f"{line},{'šťáva' if i else 'note'}", BITS).encode("cp1250")
    with pytest.raises(FileError, match="another encoding, name that"):
        read(czech)
    assert read(czech, encoding="cp1250").result == read(BITS).result


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("klingon", "unknown"), ("hex", "not a text"), ("utf-8", "position 17")],
)
def test_a_wrong_encoding_is_refused(encoding, words):
    with pytest.raises(FileError, match=words):
        read(RUSSIAN, encoding=encoding)


def test_a_header_below_the_limit_names_the_limit_and_can_be_given():
    file = "".join(f"# setting {n}\n" for n in range(250)) + BITS
    with pytest.raises(FileError, match=r"first 200 rows.\n.*header_row="):
        read(file)
    assert read(file, header_row=251).result == read(BITS).result
    with pytest.raises(FileError, match="empty from row 900 on"):
        read(file, header_row=900)


def test_cases_below_the_last_row_are_pointed_out():
    assert read(BITS, last_row=5).notes == ("Not read, though like the cases: 1 row below row 5.",)
    assert read(BITS + "Total,3,2.8\n", last_row=6).notes == ()


def test_too_little_memory_is_one_line(monkeypatch):
    def full(*_):
        raise MemoryError

    monkeypatch.setattr("perfteach.own_data.columns.ClassColumn.add", full)
    with pytest.raises(FileError, match=r"^There is too little memory for this file[^\n]*$"):
        read(BITS)


def test_a_result_with_notes_can_be_pickled():
    found = read(FREQ, positive="yes", skip_check="counts")
    assert pickle.loads(pickle.dumps(found)) == found

"""What nbval cannot see: the prose, the questions, the snippets, the links, and what was saved."""

import ast
import json
import re
from inspect import ismodule
from itertools import pairwise, takewhile
from urllib.parse import unquote

import pytest

import perfteach as pt
from perfteach.practice import Choice
from perfteach.teaching.tutor.lessons import questions_of
from tests.course.reading import (
    LESSONS,
    ROOT,
    asked,
    cells,
    core_words,
    printed,
    times,
    without_markup,
)

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))  # the lessons and the lecture companion
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
# Lesson 0 is the introduction, and lesson 14 is a project.
each_topic = pytest.mark.parametrize("path", LESSONS[1:14], ids=lambda path: path.stem)

NUMBER = re.compile(r"(?<![\w.])(\d[\d,]*(?:\.\d+)?)(%?)")

TIMES = re.compile(
    r"\*About (?P<core>\d+) minutes, and (?P<checks>\d+) more for the questions at the end\."
    r"(?: The further reading takes (?P<further>\d+)\.)?"
)
# Words that stopped readers whose first language is not English.
IDIOM = re.compile(
    r"\b(?:shares?|sound|mend(?:s|ed)?|slips?|learnt|lazy|bets?|all-clear"
    r"|(?:top|bottom) of the fraction|twice in a row|broken line|keep to it|the wrong way round"
    r"|(?:leaves?|left) out (?:the|an?|every)|tells? \w+(?: \w+)* from \w+ ones|set aside)\b",
    re.IGNORECASE,
)
TERMS = {
    1: "reference; benchmarking; true condition; predicted condition; condition positive; power; "
    "type I error; type II error; positive label; negative label; N; diagonal; gold standard",
    2: "A; proportion; numerator; denominator",
    3: "Se; Sp; BA; In series; In parallel",
    4: "P; PPV; NPV; DR; DP; P(A | B); rule in; rule out",
    6: "observed accuracy; expected accuracy; OA; EA; a, b, c, d; N²",
    7: "benchmarking classifiers; Reference; the first class is positive; "
    "Which measure matters depends on the use; confidence interval; p-value",
    8: "cutoff; sensitivity against 1 − specificity; the two useless classifiers",
    9: "bands of AUC; three models; at one sensitivity",
    12: "Which measure matters depends on the use; validation set; imbalanced; class weights; "
    "Oversampling; Undersampling",
    13: "hyperparameter; tune; Validation set; k-fold; Stratified; Leave-one-out; leak; "
    "Group k-fold; nested cross-validation",
}


def prose(path):
    return "\n".join(cell.source for cell in cells(path, "markdown"))


def topic(path):
    return path.stem[3:].replace("-", "_")


def questions(path):
    return questions_of(topic(path))


def asks(path, kind):
    """Each question of this kind, with the place of its cell."""
    places = [(i, asked(cell)) for i, cell in enumerate(cells(path)) if asked(cell)]
    found = [(i, questions(path)[name]) for i, (_, name) in places]
    return [(i, question) for i, question in found if question.kind == kind]


def place_of(path, *headings):
    """The first cell that begins with one of these, or the end."""
    found = (i for i, cell in enumerate(cells(path)) if cell.source.startswith(headings))
    return next(found, len(cells(path)))


def holds(text, answer):
    """Whether a number in the text rounds to the one that the answer begins with."""

    def value(digits, percent):
        return float(digits.replace(",", "")) / (100 if percent else 1)

    digits, percent = NUMBER.match(answer).groups()
    places = len(digits.partition(".")[2]) + 2 * bool(percent)
    # One decimal or none is too coarse to round to: 0.33 does not give 0.3 away.
    within = 0.5 * 10**-places if places > 1 else 1e-9
    return any(abs(value(*x) - value(digits, percent)) < within for x in NUMBER.findall(text))


# The questions


@each_lesson
def test_a_lesson_asks_each_of_its_questions_once(path):
    calls = [cell for cell in cells(path, "code") if "pt.ask" in cell.source]
    assert sorted(map(asked, calls)) == sorted((topic(path), q.name) for q in questions(path))
    assert {question.kind for question in questions(path)} == {"predict", "check"}
    assert not re.search(r"\*\*Predict\b", prose(path))


def test_every_file_of_questions_has_its_lesson():
    files = {path.stem for path in (ROOT / "notebooks/questions").glob("[!_]*.py")}
    assert files == set(map(topic, LESSONS))


def test_the_polls_in_the_instructors_guide_are_questions_of_the_lessons():
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    polls = set(re.findall(r"\| `(\w+)/(\w+)` \|", guide))
    assert polls and polls - {asked(cell) for path in LESSONS for cell in cells(path)} == set()


@each_lesson
def test_every_guess_has_words_of_its_own_and_a_result(path):
    for question in questions(path):
        task = question.draw("one")
        replies = [task.why, *(mistake.feedback for mistake in task.mistakes)]
        assert all(replies) and len(set(replies)) == len(replies) > 2, question.name
        assert task.working, question.name
        assert task.answer == question.draw("another").answer, question.name


@each_lesson
def test_a_lesson_closes_with_two_or_three_checks(path):
    first = place_of(path, "## Check yourself") + 1
    # A calculation in the further reading is a check too, so that its mistakes are named.
    further = range(place_of(path, "## Further reading"), place_of(path, "## Summary"))
    assert [i - first for i, _ in asks(path, "check") if i not in further] in ([0, 1], [0, 1, 2])
    assert all(i < first for i, _ in asks(path, "predict"))


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("PPV 0.2462.", "25%", True),
        ("right 97% of the time", "0.97", True),
        ("of 1,050, some", "1050 errors", True),
        ("0.33 and 10.3", "0.3", False),
        ("F26 and 126", "26", False),
    ],
)
def test_a_number_is_found_in_its_other_forms(text, answer, expected):
    assert holds(text, answer) is expected


@each_lesson
def test_no_number_near_a_question_gives_its_answer_away(path):
    spoilt, everything = [], cells(path)
    summary = everything[place_of(path, "## Summary") :][:1]
    for i, question in [*asks(path, "predict"), *asks(path, "check")]:
        task = question.draw("one")
        answer = (
            task.answer if isinstance(task, Choice) else f"{task.answer:.{task.decimals or 0}f}"
        )
        # A lone digit is in every text, as a count or as the number of a lesson.
        if not NUMBER.match(answer) or re.match(r"\d(?![\d.%])", answer):
            continue
        section = takewhile(lambda cell: not cell.source.startswith("## "), everything[i:])
        near = [cell for cell in [everything[i - 1], *section, *summary] if not asked(cell)]
        if any(holds(f"{cell.source}\n{printed(cell)}", answer) for cell in near):
            spoilt.append((question.name, answer))
    assert spoilt == []


@each_lesson
def test_a_saved_question_keeps_its_result_back(path):
    for i, question in [*asks(path, "predict"), *asks(path, "check")]:
        task, saved = question.draw("one"), printed(cells(path)[i])
        secrets = [task.why, *(part for part in task.working if isinstance(part, str))]
        assert task.parts[0][:20] in saved
        assert [secret for secret in secrets if secret in saved] == []


# The text


@each_lesson
def test_a_lesson_states_its_true_times_and_its_core_fits_one_sitting(path):
    stated, estimated = TIMES.search(cells(path)[0].source), times(path)
    assert int(stated["core"]) <= 24 and estimated["core"] <= 24
    assert {part: int(x) for part, x in stated.groupdict(0).items()} == pytest.approx(
        estimated, abs=1
    )


def test_the_cores_are_no_longer_than_when_they_were_first_released():
    assert sum(map(core_words, LESSONS[:14])) <= 13_768


@each_notebook
def test_a_notebook_is_in_plain_english(path):
    assert IDIOM.findall("\n".join(cell.source for cell in cells(path))) == []


@pytest.mark.parametrize(
    "path",
    sorted([*ROOT.glob("notebooks/questions/*.py"), *ROOT.glob("exercises/questions/*.py")]),
    ids=lambda path: path.stem,
)
def test_questions_are_in_plain_english(path):
    source = path.read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(source)))
    # The names in `given` cannot change, because students' saved answers use them.
    keys = [key for node in nodes if isinstance(node, ast.Dict) for key in node.keys]
    texts = [x.value for x in nodes if isinstance(x, ast.Constant) and x not in keys]
    comments = re.findall(r"# .*", source)  # a solution is shown with its comments
    found = [text for text in map(str, [*texts, *comments]) if IDIOM.search(text)]
    assert not found, f"{IDIOM.search(found[0])[0]!r} stops second-language readers: {found}"


@pytest.mark.parametrize(("lesson", "terms"), TERMS.items())
def test_a_lesson_defines_the_terms_of_the_lecture_and_of_exams(lesson, terms):
    unfolded = re.sub(r"(?s)<details>.*?</details>", "", prose(LESSONS[lesson]))
    defined = " ; ".join(re.findall(r"\*\*(.+?)\*\*", unfolded))
    pattern = r"(?<!\w){}(?!\w)"
    assert [
        x for x in terms.split("; ") if not re.search(pattern.format(re.escape(x)), defined)
    ] == []


@each_lesson
def test_a_code_cell_is_short(path):
    assert max(cell.source.count("\n") + 1 for cell in cells(path, "code")) <= 16


@each_notebook
def test_a_notebook_says_how_to_install_the_course_before_it_needs_it(path):
    advice = cells(path)[1]
    assert advice.source == cells(LESSONS[0])[1].source
    assert "README" in advice.source and "not on PyPI" in advice.source
    assert advice.metadata.tags == ["notebook-only"]


@each_notebook
def test_what_a_page_keeps_needs_no_jupyter(path):
    kept = [c for c in cells(path, "markdown") if "notebook-only" not in c.metadata.get("tags", [])]
    orders = re.compile(r"Run All|Shift\+Enter|[Rr]un (this|the|the next) cell")
    assert [cell.source[:60] for cell in kept if orders.search(cell.source)] == []


@each_topic
def test_a_lesson_ends_with_its_sheet_and_its_drill(path):
    closing = "\n".join(cell.source for cell in cells(path)[place_of(path, "## Practise") :])
    assert f"(../exercises/{path.name})" in closing
    assert f'pt.drill("{path.stem[3:]}")' in closing


def test_the_lessons_show_the_way_to_formulas_that_are_there():
    text = "".join(map(prose, LESSONS))
    files = set(re.findall(r"`(perfteach/measures/\w+\.py)`", text))
    modules = set(re.findall(r"`pt\.measures\.(\w+)\?\?`", text))
    assert files and all((ROOT / file).exists() for file in files)
    assert modules and all(ismodule(getattr(pt.measures, name)) for name in modules)


def test_the_map_lists_every_lesson_with_the_time_that_it_states():
    listed = re.findall(r"(?m)^\| \[\d+\..*?\]\((.*?)\).* (\d+) \|$", prose(LESSONS[0]))
    assert listed == [(path.name, TIMES.search(prose(path))["core"]) for path in LESSONS[1:]]


@each_lesson
def test_a_precise_number_in_the_prose_is_one_that_a_cell_shows(path):
    precise = re.compile(r"\d+\.\d{3,}")
    shown = set(precise.findall(json.dumps([c.outputs for c in cells(path, "code")])))
    shown |= {number.rstrip("0") for number in shown}
    written = set(precise.findall(re.sub(r"(?s)```.*?```", "", prose(path))))
    assert {number for number in written if not {number, number.rstrip("0")} & shown} == set()


@each_topic
def test_the_python_snippet_prints_what_its_comments_say(path, capsys):
    (snippet,) = re.findall(r"(?s)```python\n(.*?)```", prose(path))
    exec(snippet, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", snippet)
    assert "```r\n" in prose(path)


def ppv_on_screen(*rates):
    """The explorer's formula uses average counts, where its `.value` has whole people."""
    shown = without_markup(pt.explore.population(*rates).scene.frame()["html"])
    return float(re.search(r"([\d.]+)\s+NPV", shown)[1])


def results_of_tries():
    """By lesson, the figures that an explorer gives for the moves that a Try asks for."""
    cars = pt.examples.load("simulated_cars")
    a, b, c, d = (pt.Scores(cars["actual"], cars[x], positive="Hatchback") for x in "ABCD")
    clinics = {share / 100: pt.explore.balance(share / 100).value for share in range(1, 50)}
    lazy_wins = [
        share
        for share, tables in clinics.items()
        if tables["Always says no"].accuracy > tables["Screening test"].accuracy
    ]
    towns = [ppv_on_screen(0.01, *rates) for rates in [(0.99, 0.9), (0.9, 0.99)]]
    outbreak = pt.explore.population(0.3, 0.9, 0.9).value
    careful = pt.ConfusionMatrix(tp=57, fp=3, fn=43, tn=897)
    eager = pt.ConfusionMatrix(tp=96, fp=96, fn=4, tn=804)
    betas = [x / 20 for x in range(2, 100) if careful.f_beta(x / 20) > eager.f_beta(x / 20)]
    weak = pt.ConfusionMatrix(tp=2, fp=1, fn=8, tn=89)
    cut = b.best_threshold(sensitivity=0.9)
    aims = [(a, 0.8), (b, 0.8), (c, 0.8), (d, 0.95), (b, 0.95)]
    counts = [[140, 5, 0], [11, 0, 0], [0, 0, 123]]
    birds = pt.MulticlassMatrix(counts, pt.examples.penguins.labels, rows="predicted")
    return {
        2: [max(lazy_wins), *(table.accuracy for table in clinics[0.01].values())],
        4: [outbreak.ppv, outbreak.npv, *towns],
        5: [max(betas), careful.f_beta(3), eager.f_beta(3)],
        6: [pt.ConfusionMatrix(tp=2, fp=8, fn=18, tn=72).expected_accuracy],
        7: [weak.accuracy_p_value, weak.kappa, weak.sensitivity],
        8: [cut, b.at(cut).sensitivity, b.at(cut).specificity],
        9: [model.at(model.best_threshold(sensitivity=x)).specificity for model, x in aims],
        11: [birds.average("f1", how) for how in ("macro", "micro", "weighted")],
    }


def test_what_a_student_should_see_is_what_the_moves_give():
    for lesson, values in results_of_tries().items():
        folds = re.findall(r"(?s)What you should see.*?</details>", prose(LESSONS[lesson]))
        written = {float(x) for x in re.findall(r"\d+\.\d+", "".join(folds))}
        assert {round(value, 2) for value in values} <= written, lesson


def test_the_printout_in_the_first_lesson_is_the_real_one():
    assert str(pt.examples.cars.report()) in prose(LESSONS[1])


@pytest.mark.parametrize(
    "path", [*NOTEBOOKS, ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda path: path.name
)
def test_links_lead_somewhere(path):
    text = prose(path) if path.suffix == ".ipynb" else path.read_text(encoding="utf-8")
    links = re.findall(r"\]\((?!http)([^)#]+)", text)
    assert [link for link in links if not (path.parent / link).exists()] == []


@each_notebook
def test_a_link_to_a_section_of_a_lesson_finds_its_heading(path):
    for file, anchor in re.findall(r"\]\(([\w-]+\.ipynb)?#([^)]+)\)", prose(path)):
        headings = re.findall(r"(?m)^#+ (.*)", prose(path.with_name(file or path.name)))
        assert unquote(anchor) in [heading.replace(" ", "-") for heading in headings]


# The slides


@each_lesson
def test_nothing_stands_on_a_slide_without_what_it_belongs_to(path):
    def starts(cell):
        return cell.metadata.slideshow.slide_type in ("slide", "subslide")

    shown = [cell for cell in cells(path) if cell.metadata.slideshow.slide_type != "skip"]
    for before, cell in pairwise(shown):
        if cell.source.startswith("## ") or asked(before):
            assert starts(cell), cell.source
        elif cell.source.startswith("<details>") or (cell.cell_type == "code" and not asked(cell)):
            assert not starts(cell), cell.source


# What was saved


@each_notebook
def test_a_lesson_is_saved_to_be_read_without_a_kernel(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not re.search(r'widget-(view|state)|"stderr"|site-packages', path.read_text("utf-8"))
    for cell in code:
        if "pt.explore." in cell.source:
            assert "pt-still" in cell.outputs[-1].data["text/html"]


def test_every_explorer_is_in_a_lesson():
    code = "".join(cell.source for path in NOTEBOOKS for cell in cells(path, "code"))
    assert set(re.findall(r"pt\.explore\.(\w+)", code)) == set(pt.explore.__all__)


@each_notebook
def test_nbval_compares_every_number_that_a_reader_sees(path):
    ignored = re.findall(r"(?m)^regex: (.*)", (ROOT / "tests/nbval.cfg").read_text("utf-8"))
    assert ignored
    for cell in cells(path, "code"):
        assert not re.search("|".join(ignored), printed(cell))
        assert not re.search(r"(?i)nbval|raises-exception", f"{cell.source} {cell.metadata}")

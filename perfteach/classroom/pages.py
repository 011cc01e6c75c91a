"""A feedback page for each student, and a summary of the class. Each is one plain HTML file."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from perfteach.classroom.results import Marked, Result
from perfteach.practice.pages import inline
from perfteach.practice.questions import Questions
from perfteach.practice.tasks import RIGHT, UNANSWERED, WRONG
from perfteach.views.markup import bar, escape, printable

VERDICTS = {RIGHT: "✓ Right", WRONG: "✗ Wrong", UNANSWERED: "○ Not answered"}
BLANK = "There was no answer in `{}`."
STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 58rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem; margin-bottom: 0 } h2 { font-size: 1.15rem; margin: 2rem 0 .5rem }
p, li, td, h1 { overflow-wrap: break-word } p { margin: .4rem 0 }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .4rem .9rem .4rem 0 }
tr { border-bottom: 1px solid #8885 }
.short { white-space: nowrap } .long { overflow-wrap: anywhere }
pre { white-space: pre-wrap; overflow-wrap: anywhere; padding: .6rem; margin: .3rem 0 1rem }
code, pre { background: #8882; font-size: .9em }
.score { font-size: 1.25rem } .review { border-left: 4px solid #e69f00; padding: .2rem 1rem }
.rate { display: flex; align-items: center; gap: .5rem }
"""


def _page(title: str, parts: Iterable[str]) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_text(title)}</title><style>{STYLE}</style></head>\n"
        f"<body><main><h1>{_text(title)}</h1>\n" + "\n".join(parts) + "\n</main></body></html>\n"
    )


def _text(text: str) -> str:
    return escape(printable(text))


def _prose(text: str) -> str:
    return inline(printable(text.replace("\n", " ")))


def _table(columns: dict[str, str], rows: Iterable[Sequence[object]]) -> str:
    """`columns` gives each heading its CSS class. Cells are HTML already."""
    head = "".join(f'<th scope="col" class="short">{name}</th>' for name in columns)
    body = (
        "".join(
            f'<td class="{kind}">{cell}</td>'
            for kind, cell in zip(columns.values(), row, strict=True)
        )
        for row in rows
    )
    return "<table>" + "\n".join(f"<tr>{row}</tr>" for row in (head, *body)) + "</table>"


def feedback(result: Result, sheet: Questions) -> str:
    parts = [f"<p>File: {_text(result.file)}</p>"]
    if result.review:
        reasons = "".join(f"<p>{_text(reason)}</p>" for reason in result.review)
        heading = "<p><b>Needs review. No mark has been recorded yet.</b></p>"
        parts.append(f'<div class="review">{heading}{reasons}</div>')
    if result.marks:
        lead = "As it stands, the work earns" if result.review else "Score:"
        parts.append(f'<p class="score">{lead} <b>{result.score} of {sheet.points}</b></p>')
        rows = [
            (
                f"{number}. {_prose(question.title)}",
                VERDICTS[mark.status],
                f"{mark.points} of {question.points}",
                _prose(mark.feedback or BLANK.format(question.name) * (mark.status == UNANSWERED)),
            )
            for number, (question, mark) in enumerate(zip(sheet, result.marks, strict=True), 1)
        ]
        columns = {"Question": "", "Result": "short", "Points": "short", "Feedback": "long"}
        parts.append(_table(columns, rows))
    if result.failures:
        parts.append("<h2>Cells that failed</h2>")
        parts += [
            f'<p class="long"><b>Cell {failure.cell}.</b> {_prose(failure.error)}</p>'
            f"<pre>{'<br>'.join(map(_text, failure.source.expandtabs(4).splitlines()))}</pre>"
            for failure in result.failures
        ]
    return _page(f"{sheet.title}: feedback for {result.student or 'a student with no id'}", parts)


def summary(
    results: Sequence[Result], sheets: Sequence[Questions], links: Sequence[str], notes: list[str]
) -> str:
    everyone = [
        (result, sheet, f'<a href="{quote(link)}">{_text(result.label)}</a>')
        for result, sheet, link in zip(results, sheets, links, strict=True)
    ]
    graded = [entry for entry in everyone if not entry[0].review]
    review = [entry for entry in everyone if entry[0].review]
    parts = [
        f'<p class="score">Graded: <b>{len(graded)}</b>. Needs review: <b>{len(review)}</b>.</p>'
    ]
    if graded:
        shares = [result.score / sheet.points for result, sheet, _ in graded]
        parts.append(
            f"<p>The mean score is {statistics.mean(shares):.0%} and the median "
            f"{statistics.median(shares):.0%}, from {min(shares):.0%} to {max(shares):.0%}. "
            "All figures leave out the submissions that need review.</p>"
        )
        parts += _questions([(result, sheet) for result, sheet, _ in graded])
    if review:
        rows = [
            (
                link + (f"<br>{_text(result.file)}" if result.student else ""),
                _text(" ".join(result.review)),
                f"{result.score} of {sheet.points}" if result.marks else "",
            )
            for result, sheet, link in review
        ]
        columns = {"Submission": "long", "Reason": "", "Would earn": "short"}
        parts += ["<h2>Needs review</h2>", _table(columns, rows)]
    if notes:
        parts += ["<h2>Notes</h2>", *(f'<p class="long">{_text(note)}</p>' for note in notes)]
    if graded:
        rows = [(link, f"{r.score} of {sheet.points}", _text(r.file)) for r, sheet, link in graded]
        columns = {"Student": "long", "Score": "short", "File": "long"}
        parts += ["<h2>Students</h2>", _table(columns, rows)]
    return _page(f"{sheets[0].title}: the class", parts)


def _questions(graded: list[tuple[Result, Questions]]) -> list[str]:
    marks: dict[str, list[Marked]] = {}
    titles: dict[str, str] = {}
    for result, sheet in graded:
        for number, (question, mark) in enumerate(zip(sheet, result.marks, strict=True), 1):
            marks.setdefault(question.name, []).append(mark)
            titles.setdefault(question.name, f"{number}. {_prose(question.title)}")
    rows = []
    for name, given in marks.items():
        count = Counter(mark.status for mark in given)
        share = count[RIGHT] / len(given)
        rate = f'<div class="rate">{bar(share)}{share:.0%}</div>'
        rows.append((titles[name], rate, count[RIGHT], count[WRONG], count[UNANSWERED]))
    columns = {
        "Question": "",
        "Success rate": "short",
        "Right": "",
        "Wrong": "",
        "Not answered": "",
    }
    parts = ["<h2>Questions</h2>", _table(columns, rows), "<h2>Commonest mistakes</h2>"]
    mistakes = Counter(
        (name, m.mistake) for name, given in marks.items() for m in given if m.mistake
    )
    if not mistakes:
        return [*parts, "<p>Nobody made a mistake that the sheet has a name for.</p>"]
    common = [(_prose(what), titles[name], n) for (name, what), n in mistakes.most_common(15)]
    return [*parts, _table({"Mistake": "", "Question": "", "Students": ""}, common)]

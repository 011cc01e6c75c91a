"""Grade a class: mark each submission, find those that need review, and write the results."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from perfteach.classroom import outputs, pages
from perfteach.classroom.gradebook import Gradebook, read_gradebook
from perfteach.classroom.notebook import find_sheet
from perfteach.classroom.outputs import as_csv, as_text
from perfteach.classroom.results import Result
from perfteach.classroom.submissions import Upload, bundles, find_uploads
from perfteach.classroom.workers import mark_all
from perfteach.practice.catalogue import load
from perfteach.practice.questions import Questions


@dataclass(frozen=True)
class Graded:
    results: list[Result]
    notes: list[str]  # what else the instructor should know


def grade_class(
    sheet: str,
    submissions: Path,
    out: Path,
    *,
    gradebook: Path | None,
    timeout: float,
    progress: Callable[[int, int], None],
) -> Graded:
    # Whatever can be refused is refused before the first notebook runs.
    source = find_sheet(sheet)
    newest = load(source, None)
    book = read_gradebook(gradebook, newest) if gradebook else None
    inputs = [Path(sheet), Path(source)] if Path(sheet).is_file() else []
    inputs += [gradebook] if gradebook else []
    _check_out(out, submissions, inputs)

    results: list[Result] = []
    with (
        find_uploads(submissions, skip=[out, *inputs]) as uploads,
        closing(mark_all(source, uploads, timeout)) as marked,
    ):
        out.mkdir(parents=True, exist_ok=True)
        for upload, result in zip(uploads, marked, strict=True):
            result.file, result.sender = upload.name, upload.sender
            results.append(result)
            progress(len(results), len(uploads))

    extras = _extras(uploads, results)
    notes = [f"Not graded, as it came with a sheet: {uploads[i].name}" for i in sorted(extras)]
    results = [result for i, result in enumerate(results) if i not in extras]
    results.sort(key=lambda result: (not result.student, result.label))
    version = cache(partial(load, source))
    sheets = [version(result.version) if result.marks else newest for result in results]
    _review_ids(results, book)
    if book:
        graded = [(r, sheet) for r, sheet in zip(results, sheets, strict=True) if not r.review]
        book.fill({r.sender: (r.score, sheet.points) for r, sheet in graded})
        notes = [*book.notes, *notes]
    outputs.write_all(out, _files(results, sheets, book, notes))
    return Graded(results, notes)


def _check_out(out: Path, submissions: Path, inputs: Sequence[Path]) -> None:
    if out.resolve() == submissions.resolve():
        raise ValueError("--out is the folder of submissions. Give the results one of their own.")
    for path in outputs.earlier_files(out):
        if any(path.samefile(given) for given in inputs):
            raise ValueError(f"{path} would be replaced by this run. Choose another --out.")


def _extras(uploads: Sequence[Upload], results: Sequence[Result]) -> set[int]:
    """A PDF or a lesson sent along with the sheet is not a second submission."""
    extras: set[int] = set()
    for bundle in bundles(uploads):
        strays = {i for i in bundle if results[i].stray}
        if len(strays) < len(bundle):
            extras |= strays
    return extras


def _review_ids(results: Sequence[Result], book: Gradebook | None) -> None:
    for result in results:
        if book and result.student:
            try:
                result.sender = book.owner(result.student, result.sender)
            except ValueError as doubt:
                result.review.append(str(doubt))
    same: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in results:
        same["id", result.student].append(result)
        same["sender", result.sender].append(result)
    for result in results:
        if result.student and (n := len(same["id", result.student])) > 1:
            result.review.append(f"The id {result.student!r} is shared by {n} submissions.")
        elif result.sender and (n := len(same["sender", result.sender])) > 1:
            result.review.append(f"It is one of {n} submissions from the same student.")


def _files(
    results: list[Result], sheets: list[Questions], book: Gradebook | None, notes: list[str]
) -> Iterator[tuple[str, str]]:
    links = outputs.page_names(result.label for result in results)
    versions = sorted(set(sheets), key=lambda sheet: sheet.version)
    names = list(dict.fromkeys(question.name for sheet in versions for question in sheet))
    grades: list[list[object]] = [["student", "score", "max_score", "status", *names]]
    review = [["student", "file", "reason"]]
    for result, sheet, link in zip(results, sheets, links, strict=True):
        # No number at all until a person has looked: a zero here would be copied on unread.
        points = {} if result.review else {mark.question: mark.points for mark in result.marks}
        row = [as_text(result.label), result.score if points else "", sheet.points, result.status]
        grades.append([*row, *(points.get(name, "") for name in names)])
        if result.review:
            review.append([*map(as_text, (result.student, result.file, " ".join(result.review)))])
        yield link, pages.feedback(result, sheet)
    yield "grades.csv", as_csv(grades)
    yield "review.csv", as_csv(review)
    yield "summary.html", pages.summary(results, sheets, links, notes)
    if book:
        yield "gradebook.csv", as_csv(book.rows, book.separator)

"""What a student has done, what to revise, and where to continue."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from perfteach.explore import explorer, store
from perfteach.explore.controls import Button, tag
from perfteach.explore.scene import Page, Scene, Values
from perfteach.teaching.questions import pages
from perfteach.teaching.questions.catalogue import COURSE, SHEETS, load
from perfteach.teaching.tutor.drilling import records_in
from perfteach.views.markup import Cell, View, bar, escape, grid, stack

WARNING = "This erases your answers, explorers, drill and tries. Notebooks stay as they are."


class Lesson(NamedTuple):
    path: str
    title: str
    questions: list[str]  # as `ask` names them
    sheet: str  # the name of its sheet, if it has one


def course_lessons() -> list[Lesson]:
    lessons = []
    for path in sorted(COURSE.glob("notebooks/[0-9][0-9]-*.ipynb")):
        text = "\n".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])
        title, asked = re.findall(r"(?m)^# (.+)", text)[0], re.findall(r'pt\.ask\("(.+?)"', text)
        sheet = path.stem[3:] if path.stem[3:] in SHEETS else ""
        lessons.append(Lesson(f"notebooks/{path.name}", title, asked, sheet))
    return lessons


def overview(done: store.Document, lessons: Sequence[Lesson], link: Callable[[str], str]) -> View:
    """`link` gives the address of a notebook, from its path in the course."""
    rows: list[list[object]] = [["Lesson", "Questions answered", "Sheet"]]
    names: dict[str, str] = {}
    unfinished = []
    for path, title, questions, sheet in lessons:
        sheet_path = path.replace("notebooks/", "exercises/")
        names |= {path: title, sheet_path: f"sheet {title}"}
        over = sum(bool(done.get("answers", {}).get(name, {}).get("over")) for name in questions)
        unfinished += [path] * (over < len(questions))
        words = f"{over} of {len(questions)}" + " ✓" * (0 < over == len(questions))
        answered = Cell(words, words + bar(over / max(len(questions), 1), height=4))
        score = sheet and _linked(_score(done, sheet), link(sheet_path))
        rows.append([_linked(title, link(path)), answered, score])
    place = store.last_place(done) or next(iter(unfinished), lessons[-1].path)
    onwards = pages.link(f"Continue with {names.get(place, place)}", link(place))
    revise = _to_revise(done, lessons) or [pages.paragraph("There is nothing to revise yet.")]
    return stack(View(onwards.text, f"<b>{onwards.html}</b>"), grid(rows, "llr"), *revise)


def _linked(words: str, address: str) -> Cell:
    return Cell(words, tag("a", escape(words), href=address))


def _score(done: store.Document, sheet: str) -> str:
    if not (tried := [x for x in done.get("sheets", {}).values() if x.get("sheet") == sheet]):
        return "Not started"
    right = {str(item.get("question")) for item in tried if item.get("right")}
    return f"{len(right)} of {sum(not one.rubric('') for one in load(sheet, None))} right"


def _to_revise(done: store.Document, lessons: Sequence[Lesson]) -> list[View]:
    """A line for each place in which something was missed."""
    home = {name: f"lesson {x.title}" for x in lessons for name in [*x.questions, x.sheet]}
    missed: dict[str, list[str]] = defaultdict(list)
    for key, item in [*done.get("answers", {}).items(), *done.get("sheets", {}).items()]:
        if item.get("revise") or item.get("first_right") is False:
            missed[home.get(str(item.get("sheet", key)), "other work")] += [str(item.get("title"))]
    for record in records_in(done.get("drill", {}).get("standing")).values():
        if not record.streak:
            missed["the drill"] += [str(record.title)]
    titles = {place: "; ".join(dict.fromkeys(missed[place])) for place in missed}
    return [pages.notice(f"To revise in {place}:", titles[place], pages.BAD) for place in titles]


class Progress(Scene[store.Document]):
    """What you have done in each lesson and sheet, what to revise, and a link to continue."""

    remembers = False

    def __init__(self) -> None:
        self.lessons, self.asking = course_lessons(), False
        erase, yes = Button("erase", "Erase all my progress"), Button("yes", "Yes, erase it")
        super().__init__(erase, yes, Button("no", "Keep it"), Button("refresh", "Refresh"))

    def read(self, values: Values) -> store.Document:
        return store.document()

    def move(self, name: str, text: str) -> None:
        if name == "yes" and self.asking:
            store.clear()
        self.asking = name == "erase"

    def draw(self, values: Values, page: Page) -> str:
        html = overview(self.read(values), self.lessons, store.link).html
        if self.asking:
            return html + page.row("no", "yes") + pages.paragraph(WARNING).html
        return html + page.row("refresh", "erase")


progress = explorer(Progress)

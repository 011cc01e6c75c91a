"""What to teach again: each idea's first and last tries, from one results folder or a term's."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from perfteach.teaching.grading import reports
from perfteach.teaching.grading.matching import match_submissions
from perfteach.teaching.grading.outputs import STATE
from perfteach.teaching.grading.record import read_record
from perfteach.teaching.grading.results import QuestionScore
from perfteach.teaching.questions.catalogue import COURSE
from perfteach.teaching.questions.forms import RIGHT, WRONG

SIGNATURE = b'<meta name="generator" content="perfteach reteach">'


@dataclass
class Idea:
    """A section of a lesson, or one question that names no section."""

    name: str
    lesson: str
    tries: dict[str, list[QuestionScore]] = field(default_factory=lambda: defaultdict(list))
    latest: dict[str, list[QuestionScore]] = field(default_factory=dict)  # both are by student

    def right(self, first: bool) -> float | None:
        """The proportion of answers. A notebook that had to be run has no first try."""
        scores = [score for scores in self.tries.values() for score in scores]
        statuses = [s.first_status if first else s.status for s in scores if s.tries or not first]
        return statuses.count(RIGHT) / len(statuses) if statuses else None

    @property
    def still_wrong(self) -> list[str]:
        return sorted(
            who for who, now in self.latest.items() if any(s.status != RIGHT for s in now)
        )

    @property
    def need(self) -> int:
        """A student counts once for a wrong first try, and once more for still being wrong."""
        at_first = sum(any(s.first_status == WRONG for s in its) for its in self.tries.values())
        return at_first + len(self.still_wrong)

    @property
    def mistakes(self) -> list[tuple[str, int, list[str]]]:
        return reports.commonest_mistakes(self.tries, self.latest)


def ideas_of(folders: Sequence[Path]) -> list[Idea]:
    """The ideas that most need teaching come first. The folders are in the order of the term."""
    ideas: dict[str, Idea] = {}
    for folder in dict.fromkeys(folders):
        if not (folder / STATE).is_file():
            raise ValueError(f"{folder} holds no results. Name the --out of `perfteach grade`.")
        record = read_record(folder)
        for grade in match_submissions(record.results, record.people, record.decisions).grades:
            now: dict[str, list[QuestionScore]] = defaultdict(list)
            for score in [] if grade.needs_review else grade.marks:
                if score.status in (RIGHT, WRONG):
                    now[score.section or f"#{score.title}"].append(score)
            for section, scores in now.items():
                lesson, _, name = section.partition("#")
                idea = ideas.setdefault(section, Idea(name, lesson))
                idea.tries[grade.label] += scores
                idea.latest[grade.label] = scores
    if not ideas:
        raise ValueError("These results hold no marked answer, so there is nothing to report.")
    return sorted(ideas.values(), key=lambda idea: -idea.need)


def links(idea: Idea, site: str) -> dict[str, str]:
    """The lesson's section and its slide, and the poll in that section, or else the next one."""
    notebook = COURSE / "notebooks" / f"{idea.lesson}.ipynb"
    if not notebook.is_file():
        return {}
    text = "\n".join("".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"])
    above, _, below = text.partition(f"# {idea.name}\n")
    asks = re.compile(r'pt\.ask\("(\w+)/(\w+)"')
    anchor = quote(re.sub(r"[^\w-]", "", idea.name.lower().replace(" ", "-")))
    page, slides = (f"{site}/{part}/{idea.lesson}.html" for part in ("notebooks", "slides"))
    found = {"Lesson": f"{page}#{anchor}", "Slide": f"{slides}#{anchor}"}
    if polls := asks.findall(below) or asks.findall(above)[-1:]:
        found["Poll"] = f"{slides}#ask-{'-'.join(polls[0])}"
    return found


def write_report(folders: Sequence[Path], out: Path, site: str) -> list[Idea]:
    if out.exists() and not (out.is_file() and SIGNATURE in out.read_bytes()):
        raise ValueError(f"{out} is there, and is not an earlier report. Choose another --out.")
    ideas = ideas_of(folders)
    values = {"ideas": ideas, "links": lambda idea: links(idea, site.rstrip("/"))}
    out.write_bytes(reports.render("reteach.html", title="What to teach again", **values))
    return ideas

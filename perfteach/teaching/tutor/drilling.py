"""Fresh questions without end. What was missed comes back, with other numbers."""

import random
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from perfteach._core.checks import among
from perfteach.explore import explorer, store
from perfteach.explore.controls import Button, Select, tag
from perfteach.explore.scene import Frame, Page, Values
from perfteach.teaching.questions import pages
from perfteach.teaching.questions.catalogue import COURSE, SHEETS, load
from perfteach.teaching.questions.questions import Question
from perfteach.teaching.tutor.asking import Asking, shown
from perfteach.teaching.tutor.lessons import questions_of
from perfteach.views.markup import escape

EVERYTHING = "all"
STORIES = str(COURSE / "exercises" / "questions" / "drill.py")
BACK_AFTER = 2  # other questions, before a missed idea returns
WORKING_SET = 6  # ideas in hand at once, so that "all" does not ask everything before it repeats
STANDINGS, SIGNS, MASTERED = ("coming back", "right once", "mastered"), "↻◐✓", 2  # by streak
INTRODUCTION = (
    "Each question has new numbers, and an idea that you get wrong is asked again. An idea is "
    "mastered when your first try is right for two questions, one after the other. "
    "Your progress stays on this computer."
)


@cache
def ideas(topic: str) -> dict[str, Question]:
    """The drill's own questions, whose stories vary, then the sheet's that need no code."""
    if topic == EVERYTHING:
        return {name: one for sheet in SHEETS for name, one in ideas(sheet).items()}
    own = [one for one in questions_of(STORIES) if one.kind == topic]
    simple = [one for one in load(topic, None) if one.draw("").form in ("number", "choice")]
    return {f"{one.sheet}/{one.name}": one for one in own + simple if not one.needs_python}


class Record(NamedTuple):
    title: str
    streak: int  # how many times in a row the idea was right at the first try
    last: int  # the number of the question that last asked it


def records_in(state: Any) -> dict[str, Record]:
    with suppress(TypeError, KeyError, AttributeError):  # there is none, or it was edited by hand
        return {k: Record(**x) for k, x in state["ideas"].items() if x["streak"] in range(3)}
    return {}


class Drill(Asking[dict[str, str]]):
    """Practise a sheet's topic, such as "kappa", with no code. With no topic, all of them."""

    def __init__(self, topic: str | None = None) -> None:
        self.topic = self.opened = EVERYTHING if topic is None else among("topic", topic, SHEETS)
        self.titles = {EVERYTHING: "Everything"} | {x: load(x, None).title for x in SHEETS}
        super().__init__()

    def question(self) -> Question:
        return ideas(self.topic)[self.idea]

    def read(self, values: Values) -> dict[str, str]:
        """The standing of each idea that has been asked."""
        return {idea: STANDINGS[record.streak] for idea, record in self.records.items()}

    def reset(self) -> None:
        super().reset()
        self.records: dict[str, Record] = {}
        self.idea, self.asked, self.forgetting = "", 0, False
        self.seed = ""  # drawn at the first question, since one drill serves all a page's readers

    def address(self, cell: str) -> tuple[str, str]:
        return "drill", "standing"

    def state(self) -> dict[str, Any] | None:
        state = {x: getattr(self, x) for x in ("asked", "seed", "topic", "opened", "idea", "over")}
        records = {idea: record._asdict() for idea, record in self.records.items()}
        return state | {"tries": [*self.tries], "ideas": records} if self.asked else None

    def restore(self, state: Mapping[str, Any]) -> None:
        """Every drill has the same standing. The open question belongs to the one that asked it."""
        self.records, self.asked, self.seed = records_in(state), int(state["asked"]), state["seed"]
        if state["opened"] == self.opened and state["idea"] in ideas(state["topic"]):
            self.topic, self.idea = state["topic"], state["idea"]
            self.student = f"{self.seed} {self.asked}"
            super().restore(state)

    def receive(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> Frame:
        if store.is_on():  # another notebook may have added to the records, or erased them
            self.records = records_in(store.get("drill", "standing"))
        return super().receive(message, buffers)

    def move(self, name: str, text: str) -> None:
        self.forgetting = name == "forget"
        if self.forgetting:
            self.focus = "reset"
        elif name == "topic" and text in self.titles:
            self.topic, self.idea = text, ""
        elif name == "skip" or (name == "next" and (self.over or not self.idea)):  # not a 2nd tap
            self._ask_next()
        elif self.idea:
            untried = not (self.tries or self.over)
            super().move(name, text)
            if untried and (self.tries or self.over):
                before = self.records[self.idea].streak if self.idea in self.records else 0
                streak = min(before + 1, MASTERED) if self.right_first_time() else 0
                self.records[self.idea] = Record(self.question().title, streak, self.asked)

    def _ask_next(self) -> None:
        super().reset()
        self.seed = self.seed or secrets.token_hex(8)
        self.asked = 1 + max([self.asked, *(record.last for record in self.records.values())])
        if self.idea in self.records:  # if it was skipped, it waits as long as any other
            self.records[self.idea] = self.records[self.idea]._replace(last=self.asked - 1)
        self.student = f"{self.seed} {self.asked}"
        self.idea = self._choose()

    def _choose(self) -> str:
        met = {idea: self.records[idea] for idea in ideas(self.topic) if idea in self.records}
        longest_ago = sorted(met, key=lambda idea: met[idea].last)
        rested = [idea for idea in longest_ago if self.asked - met[idea].last > BACK_AFTER]
        missed, due, known = ([x for x in rested if met[x].streak == n] for n in (0, 1, MASTERED))
        new = [idea for idea in ideas(self.topic) if idea not in met and idea != self.idea]
        random.Random(self.student).shuffle(new)
        in_hand = sum(record.streak == 1 for record in met.values())
        others = (new + due if in_hand < WORKING_SET else due + new) + known
        # Missed ideas take turns with the others, or a few hard ones would be all that is asked.
        in_order = others + missed if self.asked % 2 else missed + others
        return [*in_order, *longest_ago, self.idea][0]

    def frame(self) -> Frame:
        self.typed["topic"] = self.topic
        self.offer(
            Select("topic", "Topic", self.titles),
            Button("next", "Next question" if self.idea else "Start"),
            Button("skip", "Skip"),
            Button("forget", "Forget my results in the drill"),
            Button("reset", "Press again to forget them all"),
            *(self.answering() if self.idea else ()),
        )
        return super().frame()

    def draw(self, values: Values, page: Page) -> str:
        if self.idea and page.live:
            story = f"<b>Question {self.asked}</b>{shown(*self.drawn.parts)}"
            if outcome := self.outcome():
                html = story + self.answer_area(page) + page.landing(outcome)
            else:
                html = page.landing(story) + self.answer_area(page)
            html += page.row("next") if self.over else page.row("show", "skip")
        else:
            html = shown(INTRODUCTION) + page.row("next")
        return page.row("topic") + html + (self._standings(page) if self.records else "")

    def _standings(self, page: Page) -> str:
        met = [self.records[idea] for idea in ideas(self.topic) if idea in self.records]
        mastered = sum(record.streak == MASTERED for record in met)
        html = f"<b>Mastered: {mastered} of {len(ideas(self.topic))}</b>"
        for title, streak, _ in met:
            html += tag("div", f"{SIGNS[streak]} {escape(title)}: {STANDINGS[streak]}")
        forget = "reset" if self.forgetting else "forget"
        style = f"margin-top:12px;padding-top:6px;border-top:1px solid {pages.PLAIN}"
        return tag("div", html, style=style) + page.control(forget)


drill = explorer(Drill)

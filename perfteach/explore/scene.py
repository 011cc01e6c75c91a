"""The Python half of an explorer: what its controls hold, and the HTML that follows from that.

A scene is plain data, so it can be pickled and then moved anywhere that has numpy: in a kernel
behind widget.py, or in a web page. explorer.js shows its frames and sends back the moves.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from perfteach.explore.controls import Button, Control, tag
from perfteach.views.markup import View, escape

T = TypeVar("T")
Values = Mapping[str, Any]  # what each control's text means, by the control's name
Frame = dict[str, Any]


def alert(words: object) -> str:
    style = "margin:8px 0;padding:6px 10px;border-left:4px solid #b5367f"
    return tag("div", escape(words), class_="pt-alert", role="alert", style=style)


@dataclass(frozen=True)
class Page:
    """What a scene draws its controls and figures with: live, or as a picture."""

    scene: Scene[Any]
    typed: Mapping[str, str]
    live: bool
    problem: str = ""

    def control(self, name: str) -> str:
        control, text = self.scene.controls[name], self.typed[name]
        return control.live(text) if self.live else control.still(text)

    def row(self, *names: str, kind: str = "pt-row") -> str:
        parts = [self.control(name) for name in names]
        if self.live:
            return tag("div", "".join(parts), class_=kind)
        return "".join(tag("div", part) for part in parts if part)

    def column(self, *names: str) -> str:
        return self.row(*names, kind="pt-column")

    @property
    def message(self) -> str:
        """The place for what is wrong, if anything is."""
        return tag("div", self.problem and alert(self.problem), class_="pt-message")

    def landing(self, html: str) -> str:
        """A block that can take the focus, so that a screen reader reads it out."""
        return tag("div", html, data_name="landing", tabindex=-1) if self.live else html


class Scene(Generic[T]):
    """A subclass gives `read` and `draw`, and `move` for a drag or a special button."""

    presets: Mapping[str, Values] = {}  # by a button's name, what it puts in the controls
    remembers = True  # its `state` goes into the progress store
    reset_label = "Start again"  # of the button beneath it, unless it draws its own
    leader: Scene[Any] | None = None  # the scene whose moves redraw this one
    focus: str | None = None  # the control to focus after this move

    def __init__(self, *controls: Control) -> None:
        self.typed: dict[str, str] = {}
        self._heard: deque[str | None] = deque(maxlen=100)
        self.offer(*controls)
        self.opening = dict(self.typed)
        self._good = dict(self.typed), self.values

    def read(self, values: Values) -> T:
        """The explorer's `.value`."""
        raise NotImplementedError

    def draw(self, values: Values, page: Page) -> str:
        raise NotImplementedError

    def move(self, name: str, text: str) -> None:
        """Take in one thing that the student did. A button's text is ""."""
        whole, _, part = name.rpartition(":")
        if name in self.presets:
            self.put(self.presets[name])
        elif isinstance(button := self.controls.get(name), Button) and button.adds:
            self.put({x: int(self.typed[x]) + more for x, more in button.adds.items()})
        elif name in self.controls:
            self.typed[name] = text
        elif whole in self.controls:
            with suppress(ValueError):  # a bad value has no next one, and the frame names it
                self.typed[whole] = self.controls[whole].nudged(self.typed[whole], part, text)

    def upload(self, filename: str, data: bytes) -> None:
        raise NotImplementedError

    def offer(self, *controls: Control) -> None:
        """Replace the controls. One that stays keeps what it holds."""
        self.controls = {control.name: control for control in controls}
        self.typed = {x.name: x.opening(self.typed.get(x.name)) for x in controls}

    def put(self, values: Values) -> None:
        self.typed |= {name: self.controls[name].spell(x) for name, x in values.items()}

    def address(self, cell: str) -> tuple[str, str] | None:
        """Its section and key in the store. A cell keeps its id through edits and renames."""
        return ("explorers", f"{self.name}:{cell}") if self.remembers else None

    def state(self) -> dict[str, Any] | None:
        """What to keep, as JSON: the last values that made sense, unless they are the first."""
        typed = {name: text for name, text in self._good[0].items() if text != self.opening[name]}
        start = {name: text for name, text in self.opening.items() if text}
        return {"start": start, "typed": typed} if typed else None

    def restore(self, state: Mapping[str, Any]) -> None:
        """Code that has been given other values to start with shows those."""
        if all(self.opening.get(name, text) == text for name, text in state["start"].items()):
            self.typed |= {x: str(text) for x, text in state["typed"].items() if x in self.controls}
        self.read(self.values)

    def reset(self) -> None:
        self.typed = dict(self.opening)

    def resume(self, state: Mapping[str, Any] | None) -> Frame:
        """The first frame. A state that no longer fits is passed over."""
        if state:
            with suppress(Exception):
                self.restore(state)
                return self.frame()
            self.reset()
        return self.frame()

    @property
    def name(self) -> str:
        return re.sub(r"(?<=.)(?=[A-Z])", "_", type(self).__name__).lower()

    @property
    def values(self) -> Values:
        return {name: self.controls[name].read(text) for name, text in self.typed.items()}

    @property
    def value(self) -> T:
        return self.read(self.values)

    def receive(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> Frame:
        """Answer a message from the page with the next frame."""
        if "id" not in message or message["id"] not in self._heard:  # a page that waits, repeats
            self._heard.append(message.get("id"))
            self.focus = None
            for name, text in message.get("moves", ()):
                if name == "reset":
                    self.reset()
                else:
                    self.move(name, text)
            if "file" in message:
                self.upload(message["file"][1], bytes(buffers[0]))
        return self.frame() | {"id": message.get("id")}

    def frame(self) -> Frame:
        try:
            values, problem = self.values, ""
            html = self.draw(values, Page(self, self.typed, live=True))
            self._good = dict(self.typed), values
        except ValueError as error:
            # The last good frame holds the controls in place, and its numbers are made invisible.
            problem = str(error).replace("`", "")
            page = Page(self, self.typed, live=True, problem=problem)
            html = self.draw(self._good[1], page)
            html += "" if page.message in html else page.message
        html = tag("div", html, class_="pt-stale" if problem else None)
        if self.remembers and self.reset_label:
            html += Button("reset", self.reset_label).live("")
        html = View("", tag("div", html, data_scene=self.name))._repr_html_()
        state = self.state() if self.remembers else None
        return {"id": None, "html": html, "focus": self.focus, "state": state}

    def picture(self) -> str:
        """The scene as it last made sense, in HTML that needs no Python and no style sheet."""
        self.frame()
        typed, values = self._good
        return View("", self.draw(values, Page(self, self.typed | typed, live=False)))._repr_html_()


class Follower(Scene[Any]):
    """A view of another scene's value, for a later cell."""

    remembers = False

    def __init__(self, leader: Scene[Any], view: Callable[[Any], str]) -> None:
        self.leader, self.view = leader, view
        super().__init__()

    @property
    def values(self) -> Values:
        return {"followed": self.leader.value if self.leader else None}

    def read(self, values: Values) -> Any:
        return values["followed"]

    def draw(self, values: Values, page: Page) -> str:
        return self.view(self.read(values))


def at_most(most: int, what: str, found: int) -> None:
    if found > most:
        raise ValueError(f"This explorer has room for {most} {what}, and there are {found:,}.")

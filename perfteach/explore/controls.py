"""Controls, as data. Each reads the text that it holds, and draws itself live and as a picture.

What a student types is kept as typed. It is used, or a ValueError says why not.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from perfteach._core import checks
from perfteach._core.numbers import THOUSANDS, typed_number
from perfteach.views.canvas import evenly
from perfteach.views.markup import escape
from perfteach.views.wording import short

MOST_DIGITS = 30  # in a count; far beyond this, the measures overflow a float


def tag(element: str, inside: str | None = None, /, **attributes: object) -> str:
    """An element. An attribute that is None or False is left out, and `_` stands for `-`."""
    return f"<{element}{spelt(**attributes)}>" + ("" if inside is None else f"{inside}</{element}>")


@lru_cache(1024, typed=True)  # most controls are the same from frame to frame
def spelt(**attributes: object) -> str:
    return "".join(
        f' {key.strip("_").replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    _: KW_ONLY
    unseen: bool = False  # the label is for screen readers alone
    disabled: bool = False

    def spell(self, value: Any) -> str:
        """The text that stands for `value`."""
        return str(value)

    def opening(self, kept: str | None) -> str:
        """The text to start with, given what a control of this name held before."""
        return self.spell(getattr(self, "start", "")) if kept is None else kept

    def read(self, text: str) -> Any:
        return text

    def nudged(self, text: str, part: str, sent: str) -> str:
        """The text after a move of another part than the box: an arrow key, or a handle."""
        return text

    def live(self, text: str) -> str:
        raise NotImplementedError

    def still(self, text: str) -> str:
        return ""

    def element(self, kind: str, inside: str | None = None, /, **attributes: object) -> str:
        # Without the first of these, JupyterLab takes `d`, `m` and the arrows for its own.
        shared = {"data_lm_suppress_shortcuts": "true", "data_name": self.name}
        return tag(kind, inside, **shared | attributes, disabled=self.disabled)

    def labelled(self, html: str) -> str:
        words = tag("span", escape(self.label), class_="pt-unseen" if self.unseen else None)
        return tag("label", f"{words} {html}", class_=f"pt-{type(self).__name__.lower()}")

    def setting(self, words: str) -> str:
        return ("" if self.unseen else f"{escape(self.label)}: ") + f"<b>{escape(words)}</b>"


@dataclass(frozen=True)
class Button(Control):
    html: str = ""  # its face, if that is more than the label
    chosen: bool | None = None
    adds: Mapping[str, int] | None = None  # what a press adds to other controls, by name

    def live(self, text: str) -> str:
        pressed = None if self.chosen is None else str(self.chosen).lower()
        face = self.html or escape(self.label)
        return self.element("button", face, type="button", aria_pressed=pressed)


class File(Control):
    def live(self, text: str) -> str:
        return self.labelled(self.element("input", type="file"))


@dataclass(frozen=True)
class Tick(Control):
    start: bool = False

    def read(self, text: str) -> bool:
        return text == "True"

    def live(self, text: str) -> str:
        return self.labelled(self.element("input", type="checkbox", data_text=text))


@dataclass(frozen=True)
class Select(Control):
    options: Mapping[str, str]  # each value's label
    start: str | None = None

    def opening(self, kept: str | None) -> str:
        return next((str(x) for x in (kept, self.start, *self.options) if x in self.options), "")

    def read(self, text: str) -> str:
        if self.options and text not in self.options:
            raise ValueError(f"{self.label} has no option “{text}”.")
        return text

    def live(self, text: str) -> str:
        options = "".join(tag("option", escape(x), value=key) for key, x in self.options.items())
        return self.labelled(self.element("select", options, data_text=text, aria_label=self.label))

    def still(self, text: str) -> str:
        return self.setting(self.options.get(text, ""))


@dataclass(frozen=True)
class Text(Control):
    """A plain text box, even for a number: a number box drops keys, and turns with the wheel."""

    start: Any = ""
    enter: str = field(default="", kw_only=True)  # the button that Enter presses
    keypad = ""  # a phone's keys. A box that names them holds a number, which the arrows step

    def box(self, text: str, **attributes: object) -> str:
        invalid = "true"
        with suppress(ValueError):
            self.read(text)
            invalid = "false"
        attributes |= {"autocomplete": "off", "spellcheck": "false", "aria_invalid": invalid}
        attributes |= {"inputmode": self.keypad or None, "data_enter": self.enter or None}
        return self.element("input", type="text", data_text=text, **attributes)

    def live(self, text: str) -> str:
        return self.labelled(self.box(text))

    def still(self, text: str) -> str:
        return self.setting(text) if text else ""


class Count(Text):
    keypad = "numeric"

    def read(self, text: str) -> int:
        text = text.strip()
        if re.fullmatch(rf"\d+|{THOUSANDS}", text):
            if len(digits := text.replace(",", "")) > MOST_DIGITS:
                raise ValueError(f"{self.label} has room for {MOST_DIGITS} digits.")
            return int(digits)
        if not text:
            raise ValueError(f"{self.label} is empty. Type a count; for none, type 0.")
        if re.match(r"[-−]\d", text):
            raise ValueError(f"{self.label} is {text}, but a count of cases cannot be negative.")
        raise ValueError(f"{self.label} is “{text}”. A count is a whole number, written in digits.")

    def nudged(self, text: str, part: str, sent: str) -> str:
        return str(max(self.read(text) + int(sent), 0))

    def still(self, text: str) -> str:
        label = "" if self.unseen else f"{escape(self.label)} "
        return f"{label}<big><b>{short(self.read(text))}</b></big>"


@dataclass(frozen=True)
class Number(Text):
    low: float = -math.inf
    high: float = math.inf
    step: float = 0.01

    def __post_init__(self) -> None:
        vars(self)["keypad"] = "decimal" if self.low >= 0 else "text"  # the first has no minus

    def spell(self, value: Any) -> str:
        return str(float(checks.number(self.label, value))).removesuffix(".0")

    def read(self, text: str) -> float:
        text, low, high = text.strip(), self.low, self.high
        if not text:
            raise ValueError(f"{self.label} is empty. Type a number.")
        if re.fullmatch(rf"[-−]?{THOUSANDS}", text):
            ways = f"{text.replace(',', '')} or {text.replace(',', '.', 1)}"
            raise ValueError(f"{self.label} is “{text}”, which has two readings. Type {ways}.")
        x = math.nan
        with suppress(ValueError):
            x = typed_number(text)
        if not math.isfinite(x):
            raise ValueError(f"{self.label} is “{text}”, which is not a number.")
        if low <= x <= high:
            return x
        ends = [f"{end:,}".removesuffix(".0") for end in (low, high)]
        wanted = f"{ends[0]} or more" if high == math.inf else f"from {ends[0]} to {ends[1]}"
        hint = f" For {x:g}%, type {x / 100:g}." if 1 <= high < 2 <= x <= 100 else ""
        raise ValueError(f"{self.label} is {text}, but must be {wanted}.{hint}")

    def nudged(self, text: str, part: str, sent: str) -> str:
        x = float(Decimal(str(self.read(text))) + int(sent) * Decimal(str(self.step)))
        return self.spell(x) if self.low <= x <= self.high else text


@dataclass(frozen=True)
class Slider(Number):
    """A handle that moves from stop to stop, and a box that holds the value and takes any."""

    stops: Sequence[float] = ()  # in rising order, unless they are every `step` from low to high

    @cached_property
    def places(self) -> Sequence[float]:
        return self.stops or evenly(self.low, self.high, self.step)

    def nudged(self, text: str, part: str, sent: str) -> str:
        if part == "handle":
            return self.spell(self.places[int(sent)])
        return super().nudged(text, part, sent)

    def live(self, text: str) -> str:
        last, place = len(self.places) - 1, None  # while the box holds no value, the handle stays
        with suppress(ValueError):
            place = min(bisect_left(self.places, self.read(text)), last)
        names = {"data_name": f"{self.name}:handle", "aria_label": self.label}
        state = {"max": last, "data_text": place, "aria_valuetext": text}
        handle = self.element("input", type="range", **names, **state)
        box = self.box(text, aria_label=self.label)
        return tag("div", tag("span", escape(self.label)) + handle + box, class_="pt-slider")

"""An explorer's chart, as SVG. matplotlib would take 100 ms a move, and a web page has none.

Places are percentages of the plot, so it fills any width while its text keeps the page's size.
"""

import base64
import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np

from perfteach.views.colours import INK, RULE, themed
from perfteach.views.markup import escape

GRID = 400  # a path's points are rounded to this many steps across the plot
STILL_WIDTH = 330  # pixels
LEFT, TOP, RIGHT, BOTTOM = 38, 28, 14, 44  # the margins for labels, in pixels at 14px text
Nudge = tuple[float, float]  # how far to the right and up, in ems


def image(svg: str, width: int, height: int, alt: str, kind: str, live: bool = False) -> str:
    """Unless it is `live`, SVG goes inside an <img>, which an untrusted notebook keeps."""
    size, box = f'width="{width}" height="{height}"', f'viewBox="0 0 {width} {height}"'
    if live:
        role = f'role="img" aria-label="{escape(alt)}"' if alt else 'aria-hidden="true"'
        return f'<svg class="{kind}" {box} {role}>{svg}</svg>'
    whole = f'<svg xmlns="http://www.w3.org/2000/svg" {box} {size} '
    whole += f'color="{INK}" font-family="sans-serif" font-size="13">{svg}</svg>'
    source = f"data:image/svg+xml;base64,{base64.b64encode(whole.encode()).decode()}"
    style = "display:inline-block;margin:0;max-width:100%;height:auto"
    return f'<img class="{kind}" alt="{escape(alt)}" {size} style="{style}" src="{source}">'


def evenly(low: float, high: float, step: float) -> list[float]:
    """From `low` to `high`, in decimal: 0.30000000000000004 would leave out a score of 0.3."""
    first, gap = Decimal(str(low)), Decimal(str(step))
    return [float(first + i * gap) for i in range(round((high - low) / step) + 1)]


def round_ticks(low: float, high: float) -> dict[float, str]:
    """Up to six round numbers between two ends, each with its label."""
    digits = -math.floor(math.log10((high - low) / 5.5))
    step = next(s for x in (1, 2, 5, 10) if 5.5 * (s := x * 10.0**-digits) >= high - low)
    steps = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ticks = {i * step: f"{round(i * step, digits):.10g}".replace("-", "−") for i in steps}
    return dict(list(ticks.items())[:: 1 + max(map(len, ticks.values())) // 6])


@dataclass(frozen=True)
class Axis:
    title: str = ""
    low: float = 0
    high: float = 1
    ticks: Mapping[float, str] | None = None  # round numbers, unless they are given

    def along(self, values: Any) -> Any:
        """From 0 at the low end to 1 at the high end."""
        return (values - self.low) / (self.high - self.low)

    def at(self, along: float) -> float:
        return self.low + along * (self.high - self.low)

    def labels(self) -> list[tuple[float, str]]:
        """Each tick's place along the axis, and its words."""
        ticks = round_ticks(self.low, self.high) if self.ticks is None else self.ticks
        return [(self.along(x), escape(words)) for x, words in ticks.items()]


@dataclass(frozen=True)
class Canvas:
    """Two axes. Each kind of mark is a method that takes the data's units and gives SVG."""

    x: Axis
    y: Axis
    height: float = 1  # as a multiple of the width

    def line(
        self, x: Any, y: Any, colour: str = INK, dashed: bool = False, shaded: bool = False
    ) -> str:
        style = f"fill:none;stroke:{themed(colour)};stroke-linejoin:round;stroke-width:"
        style += "1.5;stroke-dasharray:5" if dashed else "2.5"
        steps, fill = self._through(x, y), f"fill:{themed(colour)};opacity:.15"
        return (self._path(f"{steps}V{GRID}", fill) if shaded else "") + self._path(steps, style)

    def area(self, x: Any, y: Any, colour: str, opacity: float) -> str:
        return self._path(self._through(x, y), f"fill:{themed(colour)};opacity:{opacity}")

    def band(self, left: float, right: float, colour: str, opacity: float = 0.15) -> str:
        low, high = self.y.low, self.y.high
        return self.area([left, left, right, right], [low, high, high, low], colour, opacity)

    def dots(self, x: Any, y: Any, colour: str, size: float, square: bool = False) -> str:
        """Many small marks as one element. `size` is a percentage of the plot's width."""
        style = f"stroke:{themed(colour)};stroke-width:calc({size}*var(--pt-percent))"
        style += f";stroke-linecap:{'square' if square else 'round'}"
        return self._path("M%d,%dh.1" * len(x) % tuple(self._steps(x, y).ravel().tolist()), style)

    def dot(self, x: float, y: float, colour: str = INK) -> str:
        place = self._place(x, y, "cx", "cy")
        return place and f'<circle {place} r=".45em" style="fill:{themed(colour)}"/>'

    def label(self, x: float, y: float, words: object, colour: str, nudge: Nudge) -> str:
        """Words beside a point. A long name is cut in the middle."""
        place, (right, up), text = self._place(x, y), nudge, str(words)
        side = "start" if right > 0 else "end" if right < 0 else "middle"
        text = text if len(text) <= 26 else f"{text[:15]}…{text[-10:]}"
        fill = "currentColor" if colour == INK else f"color-mix(in oklab,{colour} 65%,currentColor)"
        look = f'dx="{right}em" dy="{0.35 - up:.2f}em" text-anchor="{side}" style="fill:{fill}"'
        return place and f'<text class="pt-label" {place} {look}>{escape(text)}</text>'

    def handle(self, move: str, low: float, high: float, held_at: float | None = None) -> str:
        """A band that can be dragged. The move's text is how far across it goes, from 0 to 1."""
        top, bottom = (100 - 100 * self.y.along(y) for y in (high, low))
        held = "" if held_at is None else f' data-held="{self.x.along(held_at):.4f}"'
        size = f'y="{top:.1f}%" width="100%" height="{bottom - top:.1f}%"'
        return f'<rect data-drag="{escape(move)}"{held} {size} fill="none" pointer-events="all"/>'

    def figure(self, marks: str, alt: str, live: bool) -> str:
        if live:
            look = f'role="img" aria-label="{escape(alt)}" style="aspect-ratio:1/{self.height}"'
            return f'<div class="pt-chart"><svg {look}>{self._axes}{marks}</svg></div>'
        width = round(STILL_WIDTH * min(0.8 / self.height, 1.3))
        height = round(width * self.height)
        plot = (
            f'<rect width="100%" height="100%" fill="#fff"/><svg x="{LEFT}" y="{TOP}" '
            f'width="{width}" height="{height}" overflow="visible" '
            f'style="--pt-percent:{width / 100}px">{self._axes}{marks}</svg>'
        )
        return image(plot, LEFT + width + RIGHT, TOP + height + BOTTOM, alt, "pt-figure")

    @cached_property
    def _axes(self) -> str:
        text, words, lines = '<text {} text-anchor="{}">{}</text>'.format, [], ""
        for x, label in self.x.labels():
            lines += f"M{GRID * x:.0f},0V{GRID}"
            words.append(text(f'x="{x:.1%}" y="100%" dy="1.3em"', "middle", label))
        for y, label in (up := self.y.labels()):
            lines += f"M0,{GRID * (1 - y):.0f}H{GRID}"
            words.append(text(f'y="{1 - y:.1%}" dx="-.5em" dy=".35em"', "end", label))
        words.append(text('x="50%" y="100%" dy="2.7em"', "middle", escape(self.x.title)))
        words.append(text(f'dx="{-2 if up else 0}em" dy="-.9em"', "start", escape(self.y.title)))
        grid = self._path(lines, f"stroke:{RULE};opacity:.25")
        return f'<g fill="currentColor" fill-opacity=".78">{grid}{"".join(words)}</g>'

    def _place(self, x: float, y: float, across: str = "x", down: str = "y") -> str:
        left, top = 100 * self.x.along(x), 100 - 100 * self.y.along(y)
        return f'{across}="{left:.2f}%" {down}="{top:.2f}%"' if math.isfinite(left + top) else ""

    def _steps(self, x: Any, y: Any) -> Any:
        x, y = np.array([x, y], float)
        points = GRID * np.array([self.x.along(x), 1 - self.y.along(y)]).T
        return np.rint(points[np.isfinite(points[:, 0] + points[:, 1])]).astype(int)

    def _through(self, x: Any, y: Any) -> str:
        points = self._steps(x, y)
        if len(points) > 100:  # a point that repeats, or is on a straight stretch, only costs time
            points = points[np.r_[True, np.diff(points, axis=0).any(axis=1)]]
            before, after = points[1:-1] - points[:-2], points[2:] - points[1:-1]
            straight = (np.sign(before) == np.sign(after)).all(axis=1) & ~before.all(axis=1)
            points = np.delete(points, 1 + np.flatnonzero(straight), axis=0)
        return "M" * bool(len(points)) + "%d,%d " * len(points) % tuple(points.ravel().tolist())

    def _path(self, steps: str, style: str) -> str:
        return (
            f'<svg viewBox="0 0 {GRID} {GRID}" preserveAspectRatio="none" overflow="visible">'
            f'<path d="{steps}" style="{style}" vector-effect="non-scaling-stroke"/></svg>'
        )

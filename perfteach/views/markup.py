"""The small parts that every view is made of.

Styles are inline, because an untrusted notebook drops <style>. Text takes the page's colour, and
a background lets the page show through, so both themes work.
"""

import html
import math
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from perfteach.views.colours import ACCENT, RULE

# For a console that lacks our signs, such as Windows-1252.
SPELT = {
    "−": "-",
    "×": "*",
    "√": "sqrt",
    "β": "beta",
    "κ": "kappa",
    "²": "^2",
    "½": "1/2",
    "…": "...",
    "↓": "v",
    "→": "->",
    "≥": ">=",
    "≤": "<=",
}
SIDES = {"l": "left", "c": "center", "r": "right"}
CONTROLS = {code: repr(chr(code))[1:-1] for code in [*range(0x20), *range(0x7F, 0xA0)]}


@dataclass(frozen=True, repr=False)
class View:
    """Something to show: `print` gives its text, and a notebook shows its HTML."""

    text: str
    html: str
    frame: Callable[[], Any] | None = field(default=None, compare=False)

    def with_frame(self, make: Callable[..., Any], *given: Any, **named: Any) -> "View":
        """The same view, whose `to_frame` calls `make` with these arguments."""
        return View(self.text, self.html, partial(make, *given, **named))

    def to_frame(self) -> Any:
        """The numbers of a table or report, not rounded, as a pandas data frame."""
        if self.frame is None:
            raise TypeError("This is not a table or a report, so it has no data frame.")
        return self.frame()

    def __repr__(self) -> str:
        return encodable(self.text)

    def _repr_html_(self) -> str:
        # The classes stop MathJax from reading a class called $x$ as a formula.
        classes = "pt tex2jax_ignore mathjax_ignore"
        return f'<div class="{classes}" style="line-height:1.4;font-size:14px">{self.html}</div>'


def data_frame(data: Any, **options: Any) -> Any:
    """`pandas.DataFrame(data, **options)`. Nothing else in the course needs pandas."""
    try:
        import pandas
    except ModuleNotFoundError:
        raise ModuleNotFoundError("to_frame() needs pandas. Run `pip install pandas`.") from None
    return pandas.DataFrame(data, **options)


def escape(value: object) -> str:
    return html.escape(str(value))


def printable(value: object) -> str:
    """Text with its control characters spelt out, so that a name cannot steer a terminal."""
    return str(value).translate(CONTROLS)


def encodable(text: str) -> str:
    """Text that `print` can write, whatever the console's encoding."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    spelt = {ord(sign): word for sign, word in SPELT.items() if not sign.encode(encoding, "ignore")}
    return text.translate(spelt).encode(encoding, "backslashreplace").decode(encoding)


def paragraph(words: str) -> View:
    return View(printable(words), f'<div style="margin:6px 0">{escape(words)}</div>')


def stack(*views: View) -> View:
    return View("\n\n".join(view.text for view in views), "".join(view.html for view in views))


def panels(*parts: tuple[int, str]) -> str:
    """Parts side by side where there is room, each with the width in ems that it needs."""
    style = "flex:{0} 1 {0}em;min-width:min-content;max-width:{1:.0f}em"
    boxes = "".join(f'<div style="{style.format(x, 1.3 * x)}">{html}</div>' for x, html in parts)
    return f'<div style="display:flex;flex-wrap:wrap;gap:0.5em 1.5em">{boxes}</div>'


def bar(end: float, height: int = 10, start: float = 0) -> str:
    """A track from 0 to 1, filled between `start` and `end`. The number always stands beside it."""
    filled = 0 if math.isnan(end) else min(max(end - start, 0), 1)
    style = f"margin-left:{start:.1%};width:{filled:.1%};height:{height}px;background:{ACCENT}"
    return (
        '<div style="width:100%;border-radius:9px;background:rgba(128,128,128,0.2)">'
        f'<div class="pt-bar" style="{style};border-radius:9px"></div></div>'
    )


class Cell(NamedTuple):
    """A table cell that needs more than plain text."""

    text: str
    html: str
    style: str = ""


def grid(rows: Iterable[Sequence[object]], align: str = "", padding: str = "0.2em 0.7em") -> View:
    """A table whose first row and first column are headings. `align` has l, c or r a column."""
    table = [[x if isinstance(x, Cell) else Cell(str(x), escape(x)) for x in row] for row in rows]
    sides = [SIDES[letter] for letter in (align or "l").ljust(len(table[0]), "r")]
    widths = [max(len(printable(x.text)) for x in column) for column in zip(*table, strict=True)]
    lines, body = [], ""
    for i, row in enumerate(table):
        texts, cells = [], ""
        for j, (cell, side, width) in enumerate(zip(row, sides, widths, strict=True)):
            texts.append(f"{printable(cell.text):{'<' if side == 'left' else '>'}{width}}")
            tag = "th" if cell.html and 0 in (i, j) else "td"
            style = f"padding:{padding};text-align:{side};"
            style += "font-weight:normal;" * (j == 0) if i else f"border-bottom:1px solid {RULE};"
            cells += f'<{tag} style="{style}{cell.style}">{cell.html}</{tag}>'
        lines.append("  ".join(texts).rstrip())
        body += f'<tr style="background:transparent">{cells}</tr>'
    style = "border-collapse:collapse;table-layout:auto;margin:6px 0;font-size:1em"
    kind = ' class="pt-tinted"' * any("background" in x.style for row in table for x in row)
    kind = kind or ' class="pt-long"' * (len(table) <= 3 and len(widths) >= 6)  # a phone turns it
    return View("\n".join(lines), f'<table{kind} style="{style}">{body}</table>')

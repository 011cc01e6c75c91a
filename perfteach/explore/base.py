"""What all explorers share: controls are read into a value, and the value is drawn as HTML."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import display

from perfteach.views.markup import View, escape
from perfteach.views.pictures import Canvas, Paint

T = TypeVar("T")

STYLE = (Path(__file__).parent / "style.css").read_text(encoding="utf-8")
WAKE = "This is a picture. To use the controls, choose Run ▸ Run All Cells."

# ipywidgets gives a slider's handle no name for screen readers, and Python has no way to set one.
# This one line of JavaScript copies the label across once the controls are on the page.
NAME_SLIDERS = (
    "setTimeout(() => this.closest('.pt-explorer')?.querySelectorAll('.widget-slider').forEach("
    "s => s.querySelector('[role=slider]').ariaLabel = s.querySelector('label').textContent), 100)"
)

# The explorers that each cell made, and in which of its runs.
_made_by: dict[str, tuple[int, list["Explorer[Any]"]]] = {}


def family(widget: Any) -> Iterator[Any]:
    """A widget and every widget that it holds."""
    for child in getattr(widget, "children", ()):
        yield from family(child)
    yield widget


def replace_earlier_run(explorer: "Explorer[Any]") -> None:
    """Close what this cell made when it last ran, or every run would leave widgets behind."""
    shell: Any = get_ipython()
    if shell is None:
        return
    request = shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
    cell = request.get("metadata", {}).get("cellId") or shell.user_ns["In"][-1]
    run, made = _made_by.get(cell, (shell.execution_count, []))
    while made and run != shell.execution_count:
        made.pop().dismantle()
    _made_by[cell] = shell.execution_count, [*made, explorer]


class Explorer(w.VBox, Generic[T]):  # type: ignore[misc]
    """Controls and a view that follows them. `.value` is what the controls say now.

    `read` gives that value, and `draw` turns it into HTML; a ValueError from either is shown in
    the view's place. Each move sends one message, so the view keeps up with the hand.
    """

    def __init__(
        self,
        controls: Sequence[Any],
        read: Callable[[], T],
        draw: Callable[[T, Paint], str],
        canvas: Canvas | None = None,
        grid: Any = None,
    ) -> None:
        self._read, self._draw, self._canvas = read, draw, canvas
        self._paused, self._last_good = False, ""
        self.view = w.HTML()
        if grid is not None:
            grid.children = [*grid.children, self.view]
        self._css = STYLE + (canvas.still_part() if canvas else "") + getattr(grid, "css", "")
        self._sheet = w.HTML(layout={"display": "none"})
        super().__init__([*controls, self.view if grid is None else grid, self._sheet])
        self.add_class("pt-explorer")
        for widget in family(self):
            if widget.has_trait("value") and not isinstance(widget, w.HTML | w.FloatSlider):
                widget.observe(self.refresh, "value")
        self.refresh()
        replace_earlier_run(self)

    @property
    def value(self) -> T:
        """What the controls say now, for use in the next cell."""
        return self._read()

    def _html(self, live: bool) -> str:
        canvas = self._canvas
        paint: Paint = (canvas.overlay if live else canvas.photo) if canvas else lambda _, alt: alt
        try:
            html = self._draw(self._read(), paint)
        except ValueError as error:
            html = f'<div class="pt-stale">{self._last_good}</div>' if live else ""
            html += f'<div class="pt-alert" role="alert">{escape(error)}</div>'
        else:
            self._last_good = html if live else self._last_good
        return View("", html)._repr_html_()

    def refresh(self, _change: object = None) -> None:
        if not self._paused:
            self.view.value = self._html(live=True)

    def set(self, values: Mapping[Any, object]) -> None:
        """Move several controls, and draw once."""
        self._paused = True
        try:
            for control, value in values.items():
                control.value = value
        finally:
            self._paused = False
        self.refresh()

    def dismantle(self) -> None:
        for widget in list(family(self)):
            for part in (widget, widget.layout, getattr(widget, "style", None)):
                if part is not None:
                    part.close()

    def picture(self) -> str:
        """The explorer as it stands, in HTML that needs no kernel."""
        settings = [x.setting for x in family(self) if hasattr(x, "setting")]
        return "".join(f"<div><b>{escape(x)}</b></div>" for x in settings) + self._html(live=False)

    def _ipython_display_(self) -> None:
        # Two outputs: the widget, and a picture that the widget's own CSS hides. So the picture
        # shows wherever the widget does not: on GitHub, on the site, and in a reopened notebook.
        name = "pt-still-" + hashlib.sha256(self._words().encode()).hexdigest()[:8]
        self._sheet.value = (
            f'<style onload="{NAME_SLIDERS}">{self._css}.{name}{{display:none}}</style>'
        )
        display(self._repr_mimebundle_() | {"text/plain": ""}, raw=True)  # type: ignore[no-untyped-call]
        html = f'<div class="pt-still {name}">{self.picture()}<div><i>{WAKE}</i></div></div>'
        display({"text/html": html, "text/plain": WAKE}, raw=True)  # type: ignore[no-untyped-call]

    def _words(self) -> str:
        """What the view says, without its pixels: the same on every machine."""
        try:
            return self._draw(self._read(), lambda _, alt: alt)
        except ValueError as error:
            return str(error)

"""A scene in a notebook: a live widget, and under it a picture for when there is no kernel."""

import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Widget, jsdlink
from traitlets import Dict, Unicode

from perfteach.explore import store
from perfteach.explore.scene import Follower, Frame, Scene, T, alert
from perfteach.views.colours import DARK_FIGURES

HERE = Path(__file__).parent
WAKE = "This is a picture. To use the controls, choose Run ▸ Run All Cells."
INSTALL = "If it stays a picture, install anywidget where Jupyter itself runs, and reload the page."
# The picture stands in for a widget that cannot be shown, so Jupyter's error above it can go.
# The advice to install is for a notebook that has run, and whose widget has not merely outlived
# its kernel. One that has not run is untrusted, and loses these rules.
STILL = (
    ":is(.jp-OutputArea-child,.output_area):has(+* .pt-still):not(:has(.pt-live)){display:none}"
    ".pt-install{display:inline!important}"
    ".jp-OutputArea-child:has(>.jupyter-widgets)+* .pt-install{display:none!important}"
)

# The explorers that each cell made, and in which of its runs.
_made_by: dict[str, tuple[int, list["Explorer[Any]"]]] = {}


class Relay(Widget):  # type: ignore[misc]
    """A second route for frames: an anywidget that takes 2 s to load never hears Python again."""

    frame = Dict().tag(sync=True)


class Explorer(AnyWidget, Generic[T]):
    """Controls and a view that follows them. `.value` is what the controls say now."""

    _esm = (HERE / "explorer.js").read_text(encoding="utf-8")
    _css = (HERE / "explorer.css").read_text(encoding="utf-8") + DARK_FIGURES
    frame = Dict().tag(sync=True, echo_update=False)
    key = Unicode().tag(sync=True)  # the same whenever this cell makes this explorer

    def __init__(self, scene: Scene[T]) -> None:
        shell: Any = get_ipython()
        source = shell.user_ns["In"][-1] if shell else ""
        key = store.key_of(source, scene.name, scene.opening)
        cell = store.request().get("metadata", {}).get("cellId") or source
        before, closed = _made_by_cell(cell, shell.execution_count) if shell else ([], [])
        self.scene, self._output = scene, uuid.uuid4().hex
        self._address = scene.address(cell + "+" * sum(x.scene.name == scene.name for x in before))
        self._relay: list[Widget] = []
        inherited = (x._followers for x in closed if x.scene.name == scene.name)
        self._followers: list[Explorer[Any]] = next(inherited, [])
        kept = store.get(*self._address) if self._address else None
        frame = scene.resume(kept or store.recall(key))
        self._kept = frame["state"] if kept else None
        super().__init__(frame=frame, key=key)
        self._keep(frame)
        self.on_msg(self._hear)
        self._lead()
        before.append(self)

    @property
    def value(self) -> T:
        """What the controls say now, for use in the next cell."""
        return self.scene.value

    def follow(self, view: Callable[[T], str]) -> "Explorer[T]":
        """For a later cell: the HTML that `view` makes of `.value`, drawn again at each move."""
        follower: Explorer[T] = Explorer(Follower(self.scene, view))
        follower._use_relay()  # it sends nothing, so it could never say that it does not hear
        self._followers.append(follower)
        return follower

    def _hear(self, _: object, message: Mapping[str, Any], buffers: Sequence[Any]) -> None:
        if message.get("rest"):
            for explorer in (self, *self._followers):
                explorer._show_picture(update=True)
            return
        if message.get("again"):
            self._use_relay()
        try:
            frame = self.scene.receive(message, buffers)
        except Exception as error:  # ipywidgets would hide it, and the page would wait for ever
            words = f"This explorer has stopped ({error!r}). Run its cell again."
            self._show({"id": message.get("id"), "html": alert(words), "focus": None})
            raise
        self._show(frame)
        self._lead()
        time.sleep(0.01)  # less than a frame. To write the store at once would delay this one
        self._keep(frame)

    def _lead(self) -> None:
        self._followers = [x for x in self._followers if x.comm]  # the rest have been closed
        for follower in self._followers:
            follower.scene.leader = self.scene
            follower._show(follower.scene.frame())

    def _keep(self, frame: Frame) -> None:
        if self._address and frame["state"] != self._kept:
            self._kept = frame["state"]
            store.put(*self._address, self._kept)
        if store.notices:
            self._show(frame | {"note": " ".join(store.notices)})
            store.notices.clear()

    def _use_relay(self) -> None:
        if not self._relay:
            relay = Relay(frame=self.frame)
            self._relay = [relay, jsdlink((relay, "frame"), (self, "frame"))]

    def _show(self, frame: Frame) -> None:
        carrier = self._relay[0] if self._relay else self
        if frame == carrier.frame:  # the page is asking again, so it has missed this
            carrier.send_state("frame")
        carrier.frame = frame

    def _ipython_display_(self, **_: object) -> None:
        data, metadata = self._repr_mimebundle_() or ({}, {})
        display(data | {"text/plain": ""}, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        self._show_picture(update=False)

    def _show_picture(self, update: bool) -> None:
        """The second output, which the live widget hides. A saved notebook shows it."""
        advice = f'<i>{WAKE}</i> <small class="pt-install" style="display:none">{INSTALL}</small>'
        html = f'<div class="pt-still pt-{self.key}"><style>{STILL}{DARK_FIGURES}</style>'
        html += self.scene.picture()
        html += "</div>" if self.scene.leader else f'<div class="pt-wake">{advice}</div></div>'
        display(  # type: ignore[no-untyped-call]
            {"text/html": html, "text/plain": WAKE},
            raw=True,
            display_id=self._output,
            update=update,
        )


def _made_by_cell(cell: str, run: int) -> tuple[list[Explorer[Any]], list[Explorer[Any]]]:
    """In this run, and in its last. Those are closed, or every run would leave widgets behind."""
    last_run, made = _made_by.get(cell, (run, []))
    made, earlier = (made, []) if last_run == run else ([], made)
    for explorer in earlier:
        for widget in (explorer.layout, *reversed(explorer._relay), explorer):
            widget.close()
    _made_by[cell] = run, made
    return made, earlier

"""The explorers. Each has a `.value` for the next cell to use. Start reading at scene.py."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from perfteach.views.markup import View

if TYPE_CHECKING:
    from perfteach.explore.scene import Scene
    from perfteach.explore.widget import Explorer

P = ParamSpec("P")
T = TypeVar("T")


def explorer(scene: "Callable[P, Scene[T]]") -> "Callable[P, Explorer[T]]":
    """The function that shows a kind of scene. It has the arguments and the help of the class."""

    @wraps(scene, assigned=["__doc__"], updated=[])
    def show(*given: Any, **named: Any) -> Any:
        from perfteach.explore.widget import Explorer  # only this needs Jupyter's libraries

        # Until a file is uploaded, a message stands in for the data. Then that is shown.
        message = next((x for x in (*given, *named.values()) if isinstance(x, View)), None)
        return Explorer(scene(*given, **named)) if message is None else message

    return show


# Each explorer is a class in one of these modules, which loads on first use: f_beta is rates.FBeta.
_HOMES = {
    **dict.fromkeys(["more_cars", "resample", "shuffle"], ".experiments"),
    **dict.fromkeys(["balance", "f_beta", "population"], ".rates"),
    **dict.fromkeys(["pairs", "probabilities", "separation"], ".scores"),
    **dict.fromkeys(["chance", "classes", "counts", "formula", "report"], ".tables"),
    **dict.fromkeys(["compare", "costs", "roc_steps", "threshold"], ".thresholds"),
    **dict.fromkeys(["lecture", "slide"], ".companion"),
    "flexibility": ".neighbours",
    "upload": "..own_data.uploading",
}
__all__ = sorted(_HOMES)
__dir__ = __all__.copy


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = import_module(_HOMES[name], __name__)
    if name == "slide":  # this one is a function already
        return getattr(home, name)
    show = explorer(getattr(home, name.title().replace("_", "")))
    show.__name__ = show.__qualname__ = name
    return show

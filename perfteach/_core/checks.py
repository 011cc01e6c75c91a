"""Checks on single arguments, with messages that say what to do."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")
EXAMPLES = {
    "ConfusionMatrix": "pt.ConfusionMatrix(tp=10, fp=1, fn=0, tn=9) or model.at(0.5)",
    "MulticlassMatrix": "pt.MulticlassMatrix.from_labels(actual, predicted)",
    "Scores": "pt.Scores(actual, score)",
}


def plain(value: Any) -> Any:
    """Python's own value for a numpy scalar, so that messages say 3 and not np.int64(3)."""
    return value.item() if isinstance(value, np.generic) else value


def row(index: int | np.integer[Any]) -> str:
    return f"row {index + 1}, index {index}"


def suggestion(value: object, options: Iterable[object]) -> str:
    """A sentence that offers the option most like `value`, or nothing if none is near."""
    from difflib import get_close_matches

    folded = {str(option).strip().casefold(): option for option in options}
    near = get_close_matches(str(value).strip().casefold(), folded, n=1, cutoff=0.75)
    return f" Did you mean {folded[near[0]]!r}?" if near else ""


def among(what: str, value: T, options: Collection[T]) -> T:
    if value not in options:
        hint = suggestion(value, options) or f" Choose from {', '.join(map(str, options))}."
        raise ValueError(f"There is no {what} {value!r}.{hint}")
    return value


def choice(name: str, value: str | None, options: Sequence[str]) -> str:
    if value is None or value not in options:
        raise ValueError(f"`{name}` must be {' or '.join(map(repr, options))}, not {value!r}.")
    return value


def interval_method(measure: str, method: str, is_proportion: bool) -> None:
    choice("method", method, ["exact", "wilson", "bootstrap"])
    if measure.endswith("p_value"):
        raise ValueError(f"{measure!r} has no interval: a p-value has no true value to estimate.")
    if method != "bootstrap" and not is_proportion:
        raise ValueError(
            f"{measure!r} is not a proportion of cases, so it has no {method} interval. "
            'Add method="bootstrap".'
        )


def kind(function: str, value: object, wanted: type) -> None:
    """Say what a function takes, before it fails somewhere inside."""
    if not isinstance(value, wanted):
        raise TypeError(
            f"`{function}` takes a {wanted.__name__}, such as {EXAMPLES[wanted.__name__]}, "
            f"but was given a {type(value).__name__}."
        )


def by_name(models: Mapping[str, T], kind: type[T]) -> dict[str, T]:
    given = dict(models) if isinstance(models, Mapping) else {}
    if not given or not all(isinstance(x, kind) for x in given.values()):
        example = '{"A": a, "B": b}'
        raise ValueError(f"Give the models by name, as in {example}, each a {kind.__name__}.")
    return given


def number(name: str, value: object) -> Any:
    value = plain(value)
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"`{name}` must be a number, not {value!r} ({type(value).__name__}).")
    if value != value:
        raise ValueError(f"`{name}` must be a number, not nan.")
    return value


def number_between(
    name: str, value: object, low: float, high: float = math.inf, ends: bool = True
) -> float:
    x = float(number(name, value))
    if not (low <= x <= high if ends else low < x < high) or math.isinf(x):
        if math.isinf(high):
            wanted = f"a finite number, {low} or more" if ends else f"a finite number above {low}"
        else:
            wanted = f"from {low} to {high}" if ends else f"between {low} and {high}"
        hint = f" For {x:g}%, write {x / 100:g}." if high == 1 and 1 < x <= 100 else ""
        raise ValueError(f"`{name}` must be {wanted}, not {plain(value)!r}.{hint}")
    return x


def count(name: str, value: object) -> int:
    """A count as a Python int, which is exact at any size; numpy's integers overflow."""
    x = number(name, value)
    if x < 0:
        raise ValueError(f"`{name}` is {x}, but a count of cases cannot be negative.")
    if x == math.inf or x != int(x):
        raise ValueError(f"`{name}` is {x}, but a count of cases must be a whole number.")
    return int(x)

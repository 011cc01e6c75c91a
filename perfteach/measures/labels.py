"""Find the classes in columns of labels. Nothing is guessed, merged or dropped."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from perfteach.measures.checks import plain, row, suggestion
from perfteach.measures.columns import Column, is_missing

MAX_CLASSES = 200


def classes_in(name: str, column: Column) -> list[Any]:
    """The different labels in `column`. 1, 1.0 and True are equal, so they are one label."""
    if column.dtype.kind in "biuf":
        # Two comparisons settle the usual two-class column, many times faster than sorting it.
        is_first = column == column[0]
        second = column[np.argmin(is_first)]
        two = (is_first | (column == second)).all()
        values = [column[0], second] if two else np.unique(column).tolist()
    else:
        values = column.tolist()
    try:
        found = [plain(label) for label in dict.fromkeys(values)]
    except TypeError:
        raise TypeError(f"`{name}` must hold one label for each case, not lists.") from None
    if any(map(is_missing, found)):
        at, value = next((i, x) for i, x in enumerate(column.tolist()) if is_missing(x))
        raise ValueError(
            f"`{name}` has a missing label, {value!r} ({row(at)}). Mend that case or leave it out."
        )
    return found


def first_row(column: Column, label: Hashable) -> str:
    return row(column.tolist().index(label))


def find_classes(columns: Mapping[str, Column]) -> list[Any]:
    """The labels of all `columns` together, once it is clear that they can be compared."""
    home: dict[Any, str] = {}
    for name, column in columns.items():
        for label in classes_in(name, column):
            home.setdefault(label, name)
    fractions = [x for x in home if home[x] == "predicted" and isinstance(x, float) and x % 1]
    if fractions and not any(home[x] == "actual" and isinstance(x, float) and x % 1 for x in home):
        raise ValueError(
            f"`predicted` has {fractions[0]} ({first_row(columns['predicted'], fractions[0])}), "
            "which looks like a probability and not a class. For scores, use "
            "Scores(actual, score), whose .at(threshold) gives a confusion matrix."
        )
    kinds = {Real if isinstance(x, Real) else isinstance(x, str): x for x in reversed(home)}
    if len(kinds) > 1:
        clash = " but ".join(
            f"`{home[x]}` has {x!r} ({type(x).__name__}; {first_row(columns[home[x]], x)})"
            for x in kinds.values()
        )
        raise ValueError(f"The labels are of different types: {clash}. Convert them to one type.")
    return list(home)


def class_names(names: Iterable[Any]) -> tuple[Any, ...]:
    """Names that the user gave to classes: none missing, no two the same."""
    names = tuple(map(plain, names))
    for name in names:
        if not isinstance(name, Hashable):
            raise TypeError(f"A class needs a single name, not {name!r}.")
        if is_missing(name):
            raise ValueError(f"A class needs a name, not {name!r}.")
    if twice := [name for name, times in Counter(names).items() if times > 1]:
        raise ValueError(f"Two classes are both called {twice[0]!r}. Give each its own name.")
    return names


def refuse_strays(
    columns: Mapping[str, Column], classes: Sequence[Any], what: str, way_out: str
) -> None:
    for name, column in columns.items():
        for at, label in enumerate(column.tolist()):
            if label not in classes:
                hint = suggestion(label, classes) or way_out
                raise ValueError(f"`{name}` has {what}, {plain(label)!r} ({row(at)}).{hint}")


def two_classes(columns: Mapping[str, Column], positive: Any, negative: Any) -> tuple[Any, Any]:
    """The positive and the negative class of `columns`."""
    found = find_classes(columns)
    listed = ", ".join(map(repr, found[:6])) + (", ..." if len(found) > 6 else "")
    if positive is None:
        if not (set(found) <= {0, 1} or {0, 1} <= set(found)) or negative not in (None, 0):
            raise ValueError(
                f"Say which class is positive, such as positive={found[0]!r}. "
                f"The labels are {listed}."
            )
        positive = True if isinstance(found[0], bool) else 1
    (positive,) = class_names([positive])
    others = [label for label in found if label != positive]
    if positive not in found and (negative is None or negative not in found or len(others) > 1):
        hint = suggestion(positive, found)
        # A sample may hold negatives only; then the name just has to be believable.
        if len(others) > 1 or hint or isinstance(positive, str) != isinstance(found[0], str):
            raise ValueError(f"positive={positive!r} is not among the labels ({listed}).{hint}")
    if negative is None and {positive, *others} >= {0, 1} and positive in (0, 1):
        negative = next(label for label in others if label == 1 - positive)
    elif negative is None and len(others) > 1:
        # The stray is the rare label, wherever it stands.
        seen = Counter(label for column in columns.values() for label in column.tolist())
        negative = max(others, key=seen.__getitem__)
    elif negative is None:
        unseen = type(positive)(not positive) if positive in (0, 1) else f"not {positive}"
        negative = others[0] if others else unseen
    positive, negative = class_names([positive, negative])
    if any(label != negative for label in others):
        way_out = (
            f" The two classes are {positive!r} and {negative!r}; for more, use MulticlassMatrix."
        )
        refuse_strays(columns, [positive, negative], "a third class", way_out)
    return positive, negative

"""Find the classes in columns of labels. Nothing is guessed, merged or dropped."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from perfteach._core.checks import among, plain, row, suggestion
from perfteach._core.columns import Column, as_column, is_missing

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
            f"`{name}` has a missing label, {value!r} ({row(at)}). Fix that case or remove it."
        )
    return found


def first_row(column: Column, label: Hashable) -> str:
    return row(column.tolist().index(label))


def find_classes(columns: Mapping[str, Column]) -> list[Any]:
    """The labels of all `columns` ("actual" first), once it is clear that they can be compared."""
    home: dict[Any, str] = {}
    for name, column in columns.items():
        for label in classes_in(name, column):
            home.setdefault(label, name)
    fractions = [x for x in home if isinstance(x, float) and x % 1]
    if fractions and (name := home[fractions[0]]) != "actual":
        raise ValueError(
            f"`{name}` has {fractions[0]} ({first_row(columns[name], fractions[0])}), "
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


def require_known_classes(actual: Column, name: str, predicted: Column) -> None:
    """A model may predict a class that no case has, but not a misspelling of one that some have."""
    find_classes({"actual": actual, name: predicted})
    classes = classes_in("actual", actual)
    spelt = {str(label).strip().casefold(): label for label in classes}
    for label in classes_in(name, predicted):
        if label not in classes and (meant := spelt.get(str(label).strip().casefold())):
            where = first_row(predicted, label)
            raise ValueError(f"`{name}` has {label!r} ({where}). Did you mean {meant!r}?")


def default_negative(positive: Any, found: Sequence[Any], columns: Mapping[str, Column]) -> Any:
    others = [label for label in found if label != positive]
    if positive in (0, 1) and 1 - positive in others:
        return others[others.index(1 - positive)]
    if len(others) > 1:  # one is a stray: the rare one, wherever it stands
        seen = Counter(label for column in columns.values() for label in column.tolist())
        return max(others, key=seen.__getitem__)
    if others:
        return others[0]
    return type(positive)(not positive) if positive in (0, 1) else f"not {positive}"


def two_classes(columns: Mapping[str, Column], positive: Any, negative: Any) -> tuple[Any, Any]:
    """The positive and the negative class. Only 1 or True is positive without being named."""
    found = find_classes(columns)
    listed = ", ".join(map(repr, found[:6])) + (", ..." if len(found) > 6 else "")
    if positive is None:
        if not (set(found) <= {0, 1} or {0, 1} <= set(found)) or negative not in (None, 0):
            example = f"such as positive={found[0]!r}"
            raise ValueError(f"Say which class is positive, {example}. The labels are {listed}.")
        positive = True if isinstance(found[0], bool) else 1
    (positive,) = class_names([positive])
    if positive not in found and found != [negative]:
        # A sample may hold negatives only, but then `positive` must not look like a typing mistake.
        hint = suggestion(positive, found)
        if len(found) > 1 or hint or isinstance(positive, str) != isinstance(found[0], str):
            raise ValueError(f"positive={positive!r} is not among the labels ({listed}).{hint}")
    if negative is None:
        negative = default_negative(positive, found, columns)
    positive, negative = class_names([positive, negative])
    if not set(found) <= {positive, negative}:
        way = f" The two classes are {positive!r} and {negative!r}; for more, use MulticlassMatrix."
        refuse_strays(columns, [positive, negative], "a third class", way)
    return positive, negative


def many_classes(labels: Iterable[Hashable]) -> tuple[Any, ...]:
    names = as_column("labels", labels).tolist()
    if not 2 <= len(names) <= MAX_CLASSES:
        hint = "Are these ids or scores?" if names[1:] else "Name them all with `labels=`."
        raise ValueError(f"There must be 2 to {MAX_CLASSES} classes, not {len(names)}. {hint}")
    return class_names(names)


def place_of(label: Hashable, labels: Sequence[Any]) -> int:
    return labels.index(among("class", label, labels))


def places_in(labels: Sequence[Any], name: str, column: Column) -> Column:
    """Each case's label as its position in `labels`."""
    place = {label: i for i, label in enumerate(labels)}
    places = np.array([place.get(label, -1) for label in column.tolist()])
    if (places < 0).any():
        refuse_strays({name: column}, labels, "a class that is not in `labels`", "")
    return places


def spacing(grades: Sequence[Any]) -> tuple[int, ...]:
    """Grades as whole steps from the first: 1, 2, 4 leaves room for a 3. Text is even."""
    if not all(isinstance(grade, int | float) and abs(grade) != math.inf for grade in grades):
        return tuple(range(len(grades)))
    gaps = [Fraction(grade) - Fraction(grades[0]) for grade in grades]
    numerators, denominators = zip(*(gap.as_integer_ratio() for gap in gaps), strict=True)
    step = Fraction(math.gcd(*numerators), math.lcm(*denominators))
    return tuple(gap // step for gap in gaps)

"""Turn what a user passes (a list, an array, a pandas or polars column) into checked arrays."""

import math
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perfteach.measures.checks import plain, row

Column = NDArray[Any]
Floats = NDArray[np.float64]


def as_array(name: str, values: Any) -> Column:
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise TypeError(f"`{name}` must be a list or a column, not a {type(values).__name__}.")
    if getattr(values, "mask", None) is not None and isinstance(values, np.ma.MaskedArray):
        values = values.tolist()  # masked entries become None, which is refused as missing
    if hasattr(values, "__array__"):
        return np.asarray(values)
    # dtype=object, or numpy would quietly turn [1, "a", nan] into ["1", "a", "nan"].
    return np.array(list(values), dtype=object)


def as_column(name: str, values: Any) -> Column:
    column = as_array(name, values)
    if column.ndim != 1:
        raise ValueError(
            f"`{name}` must be one column with a value for each case, but its shape is "
            f"{column.shape}. Pick the column you mean, such as `{name}[:, 1]`."
        )
    if len(column) == 0:
        raise ValueError(f"`{name}` is empty. There must be at least one case.")
    return column


def same_length(actual: Column, name: str, other: Column) -> None:
    if len(actual) != len(other):
        raise ValueError(
            f"`actual` has {len(actual)} values and `{name}` has {len(other)}. "
            "They must have the same length, one value for each case."
        )


def is_missing(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    # pandas' NA refuses to be compared, so it is known by its name.
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def as_numbers(name: str, column: Column) -> Floats:
    """A copy of `column` as finite floats."""
    if column.dtype.kind not in "biuf":
        values = column.tolist()
        strange = {t for t in set(map(type, values)) if not issubclass(t, Real | Decimal | np.bool)}
        if strange:
            at = next(i for i, value in enumerate(values) if type(value) in strange)
            what = "a missing value" if is_missing(values[at]) else "something that is no number"
            raise ValueError(f"`{name}` has {what}, {values[at]!r} ({row(at)}).")
    try:
        numbers = column.astype(np.float64)
    except OverflowError:
        raise ValueError(f"`{name}` has a number that is too long for a float.") from None
    if not np.isfinite(numbers).all():
        at = int(np.argmin(np.isfinite(numbers)))
        found = "a missing value, NaN" if math.isnan(numbers[at]) else "an infinite value"
        raise ValueError(f"`{name}` has {found} ({row(at)}). Mend that case or leave it out.")
    if column.dtype.kind != "f":
        for big in np.flatnonzero(np.abs(numbers) >= 2**53):
            if plain(column[big]) != float(numbers[big]):  # rounding could invent a tie
                raise ValueError(f"`{name}` has {column[big]} ({row(big)}): too long for a float.")
    return numbers


def require_probabilities(name: str, numbers: Floats, needed_for: str) -> None:
    outside = (numbers < 0) | (numbers > 1)
    if outside.any():
        at = int(np.argmax(outside))
        raise ValueError(
            f"{needed_for} needs probabilities from 0 to 1, but `{name}` has {numbers[at]} "
            f"({row(at)})."
        )

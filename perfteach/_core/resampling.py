"""The bootstrap's draws, and the interval that carries its caution."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

from perfteach._core.columns import Column, Floats

RESAMPLES, SEED = 2000, 0
MOST_CASES = 10**12  # beyond this, a float loses the small cells beside a large one
AT_ONCE = 4_000_000  # counts held in memory


class Interval(tuple[float, float]):
    """`(low, high)`. `note` says why it may mislead, or is ""."""

    note: str

    def __new__(cls, ends: Sequence[float], note: str = "") -> Self:
        interval = super().__new__(cls, map(float, ends))
        interval.note = note
        return interval

    def warned(self, warn: bool) -> Self:
        if warn and self.note:
            warnings.warn(self.note, stacklevel=3)
        return self


def of_counts(counts: Sequence[int], measure: Callable[[Column], Any]) -> Floats:
    """`measure` of each resample of a table. It is given an array of resamples for each cell.

    Drawing N cases with replacement is one multinomial draw of the counts, whatever N is.
    """
    total = sum(counts)
    if total > MOST_CASES:
        raise ValueError(f"The bootstrap takes up to {MOST_CASES:,} cases, not {total:,}.")
    cells = np.array(counts, dtype=float)
    order = np.argsort(cells, kind="stable")  # numpy gives the last cell whatever is left over
    shares, back = cells[order] / max(total, 1), np.argsort(order)
    rng, batch = np.random.default_rng(SEED), AT_ONCE // len(cells)
    sizes = np.diff([*range(0, RESAMPLES, batch), RESAMPLES])
    draws = (rng.multinomial(total, shares, size).T[back].astype(float) for size in sizes)
    with np.errstate(invalid="ignore"):
        return np.concatenate([measure(drawn) for drawn in draws])


def of_cases(columns: Sequence[Column], measure: Callable[..., float]) -> Floats:
    """`measure` of each resample of the rows of `columns`, in whatever order they were given."""
    order = np.lexsort(np.column_stack(columns).T)
    columns, n = [column[order] for column in columns], len(order)
    rng = np.random.default_rng(SEED)
    draws = (rng.integers(n, size=n) for _ in range(RESAMPLES))
    return np.array([measure(*(column[rows] for column in columns)) for rows in draws])

"""Rows that have the shape of a case and are none: totals, units, and codes for no value."""

import re
from collections.abc import Iterator

import numpy as np

from perfteach.own_data.columns import Columns, Mask, combinations_of, numbers
from perfteach.own_data.errors import FileError
from perfteach.own_data.header import TOP, fold
from perfteach.own_data.spellings import MISSING

TOTAL = re.compile(r"((grand )?totals?|sum|count|mean|average|median|accuracy):?")
CODES = [sign * (10**digits - 1) for sign in (-1, 1) for digits in range(2, 8)]  # such as -999
BY_CHANCE = 9  # a count this small often happens to be the sum of others

Row = list[str]
Found = Iterator[tuple[Mask, FileError]]


def footers(columns: Columns) -> Found:
    """The last rows may hold totals, and the first one units."""
    size = end = len(columns.rows)  # the cases end at the first footer
    last = dict(zip(range(size)[-5:], columns.last_rows, strict=True))
    seen = columns.first_rows + columns.last_rows
    for i, row in ({0: columns.first_rows[0]} | last).items():
        rest = slice(min(i, end)) if i else slice(1, size)
        others, word = columns.first_rows[rest][:TOP], next(filter(None, map(fold, row)))
        # 'Average' is no footer if another row has it too, and no case stands below a footer.
        named = i in last and TOTAL.fullmatch(word) and word not in columns.spellings.listed
        alone = named and not any(word in map(fold, x) for x in seen if x is not row)
        below = [last[j] for j in last if j > i > 0]
        at_an_end = len(others) > max(1, len(below)) and all(_is_odd(x, others) for x in below)
        if alone or (at_an_end and _stands_apart(columns, i, rest, row, others)):
            end = min(end, i or size)
            cause = f"Row {columns.rows[i]} looks like a row of {'totals' if i else 'units'}."
            yield np.arange(size) == i, FileError(cause, "incomplete", check="totals")


def _is_odd(row: Row, others: list[Row]) -> bool:
    """Whether it alone has no id, or has a word where all the others have a number."""
    ids = {other[0].strip() for other in others} - {""}
    return (not row[0].strip() and len(ids) == len(others)) or any(
        np.isnan(numbers([cell])[0]) and np.isfinite(numbers(rest)).all()
        for cell, *rest in zip(row, *others, strict=False)
        if not MISSING.fullmatch(fold(cell))
    )


def _stands_apart(columns: Columns, i: int, rest: slice, row: Row, others: list[Row]) -> bool:
    """It takes two signs, since a case can have any one by chance."""
    if any(column.gaps()[i] for column in columns.needed):
        return False
    new = all(column.classes[i] not in column.classes[rest] for column in columns.classes)
    new &= columns.spellings.key(columns.actual.cell(i)) not in columns.spellings.listed
    pairs = [(x.numbers[i], np.nan_to_num(x.numbers[rest])) for x in columns.needed]
    pairs = [(value, values) for value, values in pairs if not np.isnan(value)]
    made = [(x, [xs.sum()] if columns.counts else [xs.sum(), xs.mean()]) for x, xs in pairs]
    sums = pairs and all(np.isclose(value, totals, 1e-3).any() for value, totals in made)
    high = not columns.counts and any(x > max(1, xs.max()) for x, xs in pairs)
    # A sum means nothing in a few rows that all start alike, or in a score beside a named class.
    telling = i > 5 or (i > 0 and len({x[0].strip("0123456789.-") for x in (row, *others)}) > 1)
    if columns.counts:
        telling &= any(x > BY_CHANCE for x, _ in pairs)
    else:  # a grade is often the mean of a few others
        telling &= len(pairs) == len(columns.needed)
        telling &= any(x % 1 or x == xs.sum() for x, xs in pairs)
    return bool((_is_odd(row, others) and (new or sums)) or (telling and sums and (new or high)))


def margins(columns: Columns) -> Found:
    """In a table of counts, a margin has as many cases as the rest, for each kind of case."""
    for counts in (np.nan_to_num(column.values) for column in columns.counts):
        kinds = [column.classes for column in columns.classes]
        splits = [*kinds, *(x.classes for x in columns.groups), *(x.values for x in columns.others)]
        for values in splits:
            part = combinations_of(values)
            rest = [x for x in kinds if x is not values] + [x.values for x in columns.scores]
            kind = combinations_of(*rest)
            halves = np.flatnonzero(2 * np.bincount(part, counts) == counts.sum())
            for rows in (part == half for half in halves if part.max() > 1 and kind.any()):
                gaps = np.bincount(kind, np.where(rows, counts, -counts))
                if counts[rows].max() > 1 and counts.sum() > BY_CHANCE and not gaps.any():
                    cause = f"Row {columns.rows[rows][0]} is the sum of other rows, not more cases."
                    yield rows, FileError(cause, "incomplete", check="totals")


def missing_codes(columns: Columns, kept: Mask) -> Found:
    """Such as -999 far from every other value, or one whole number far outside probabilities."""
    for column in columns.scores + ([] if columns.spellings.listed else [*columns.classes]):
        values = column.numbers
        beyond = np.unique(values[kept & ((values < 0) | (values > 1))])
        codes = np.intersect1d(beyond, CODES)
        codes = codes[abs(codes) > 10 * abs(np.setdiff1d(beyond, codes)).max(initial=1)]
        if len(beyond) == 1 and not beyond[0] % 1:
            is_rare = np.count_nonzero(values % 1 > 0) > 2 * np.count_nonzero(values == beyond)
            codes = beyond if is_rare else codes
        for i in np.flatnonzero(rows := kept & np.isin(values, codes))[:1]:
            cause = f"{columns.found(column, i)}, which looks like a code for a missing value."
            yield rows, FileError(cause, "incomplete", check="codes")

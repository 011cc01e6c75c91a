"""Signs that a file was meant otherwise than it was read, so that its numbers would be wrong."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import chain, compress, islice, product

import numpy as np

from perfteach._core.checks import suggestion
from perfteach._core.columns import Floats, adds_up
from perfteach.measures import Scores
from perfteach.own_data.cases import Cases
from perfteach.own_data.classes import Classes
from perfteach.own_data.columns import ClassColumn, combinations_of, numbers
from perfteach.own_data.errors import FileError, counted, quoted
from perfteach.own_data.header import fold
from perfteach.own_data.spellings import named_after

CHECKS = ("counts", "totals", "ids", "codes", "drop", "header", "classes", "scores", "order")
COUNT = re.compile(r"n|count\(.*\)|counts?|freq\.?|frequency|(n.|number.of.)?cases|tally")
COMMON = 10  # rows of one class

Errors = Iterator[FileError]


def misreads(classes: Classes) -> Errors:
    cases, names, row = classes.cases, classes.names, classes.cases.columns.table.header_row
    for key, name in ((key, name) for key, name in classes.found.items() if key not in names):
        cause = f"{classes.where(key)}, which is not among the classes listed: "
        cause += f"{quoted(*names.values())}.{suggestion(name, names.values())}"
        yield FileError(cause, *["drop"] * (key in classes.held[0]), label=name)
    if len(names) > 2 and not classes.spellings.listed:
        yield from chain(_unlike_columns(classes), _false_classes(classes))
    if not cases.columns.counts:
        yield from chain(_unused_counts(cases), repeated_cases(cases, cases.columns.groups))
    if above := cases_among(classes, 0, max(row - 1, 0)):  # as after sorting a worksheet
        cause = f"The header is row {row}, but {counted(above)} above it could be cases."
        yield FileError(f"{cause} Move the header to the top.", check="header")


def _unlike_columns(classes: Classes) -> Errors:
    """The predictions are scores, or they write the classes in another way."""
    actual, *predicted = classes.held
    for said in predicted:
        lone = [key for key in classes.names if (key in actual) != (key in said)]
        for key in (key for key in lone if isinstance(key, Decimal) and key != int(key)):
            cause = f"{classes.where(key)}, which does not look like a class."
            way = "drop" if key in actual else "score"
            yield FileError(cause, way, "labels", label=classes.names[key])
        numbered = len(actual) == 2 < len(said) and all(isinstance(key, Decimal) for key in said)
        if numbered and sum(said[key] for key in lone) > 2 + said.total() / 5:
            cause = f"There are 2 actual classes, but {len(said)} different numbers are predicted."
            yield FileError(cause, "score", check="classes")
        # Either column may lack a class by chance, but not if each lacks a common one.
        least = max(COMMON, said.total() / len(actual) / 2) if actual & said else 1
        ours, theirs = ([key for key in lone if held[key] >= least] for held in (actual, said))
        if ours and theirs:
            cause = f"Only {classes.where(ours[0])}, and only {classes.where(theirs[0])}."
            yield FileError(f"{cause} Write the classes alike in both columns.", check="classes")


def _false_classes(classes: Classes) -> Errors:
    """Among many classes, a typing mistake, a row of units or a footer would pass for one more."""
    cases, names, times = classes.cases, classes.names, classes.times
    lone = [key for key in names if sum(key in held for held in classes.held) == 1]
    for key, meant in product(lone, names):
        if times[key] < times[meant] and _is_misspelt(names[key], names[meant]):
            cause = f"{classes.where(key)}. Did you mean {quoted(names[meant])}?"
            yield FileError(cause, check="classes")
    # An id or a count shows that a row is a case. With none, only its classes can tell.
    columns = cases.columns
    bare = not (columns.unused or columns.counts or columns.scores or columns.groups)
    for end in np.flatnonzero(cases.kept)[[0, -1]] if bare else ():
        own = Counter(classes.spellings.key(column.cell(end)) for column in classes.columns)
        key, rest = next(iter(own)), times - own
        is_a_grade = isinstance(key, Decimal) and {key - 1, key + 1} & rest.keys()
        if min(rest.values(), default=0) >= 2 * COMMON and not (own & rest or is_a_grade):
            cause = f"{classes.where(key)}, as no other row has, so it may not be a case."
            yield FileError(cause, "drop", label=names[key], check="classes")


def _is_misspelt(name: str, meant: str) -> bool:
    """Such as 'dgo', 'dog.' or 'malignent'. 'atypical', 'GradeB' and 'A+' are classes."""
    ours, theirs = (re.sub(r"[\s.,'\"_]", "", fold(each)) for each in (name, meant))
    is_word = name.isalpha() and (name.isupper() or name[1:].islower()) and ours[0] == theirs[:1]
    near = is_word and SequenceMatcher(None, ours, theirs).ratio() > 0.88
    return near or (ours.isalpha() and len(ours) > 2 and sorted(ours) == sorted(theirs))


def _unused_counts(cases: Cases) -> Errors:
    """A table of counts has one row for each kind of case, or it has a column named so."""
    columns, top = cases.columns, list(compress(cases.columns.first_rows, cases.kept))
    used, unused = [*columns.needed, *columns.groups], [x for x in columns.unused if x.name]
    cells = {x: [row[x.place] for row in top] for x in used + unused}
    levels = {x: len(set(cells[x])) for x in cells}
    pairs = set(zip(cells[columns.classes[0]], cells[columns.classes[-1]], strict=True))
    has_diagonal = sum(a == b for a, b in pairs) >= 0.75 * levels[columns.actual]
    for column in (x for x in unused if not x.is_id and _could_be_counts(cells[x])):
        named, rest = COUNT.fullmatch(fold(column.name)), [x for x in unused if x is not column]
        kinds = used + [x for x in rest if named and levels[x] <= len(top) / 2]
        each_once = len(set(zip(*(cells[x] for x in kinds), strict=True))) == len(top)
        # A few cases of many kinds can all differ by chance, and so can any scores.
        filled = each_once * len(top) / math.prod(levels[x] for x in kinds) * (not columns.scores)
        follows = column is unused[0] and column.place > max(x.place for x in used)
        has_ids = any(levels[x] == len(top) and (x.is_id or x.place == 0) for x in rest)
        is_table = filled * len(top) > 2 and (filled > 0.5 or has_diagonal)
        if (filled > 0.5 or not has_ids) if named else (follows and is_table):
            cause = f"{column.title} looks like a count of cases."
            yield FileError(cause, "count", label=column.name, check="counts")


def _could_be_counts(cells: Sequence[str]) -> bool:
    """Whole numbers, but not all ones, and not just the rows' numbers."""
    values = numbers([cell.replace(",", "") if "," in cell[-4:-3] else cell for cell in cells])
    whole = np.isfinite(values).all() and (values >= 0).all() and (values % 1 == 0).all()
    return bool(whole and (values > 1).any() and (np.diff(values) != 1).any())


def repeated_cases(cases: Cases, groups: Sequence[ClassColumn] = ()) -> Errors:
    """A whole set of ids comes again and again, as when each model has rows of its own."""
    columns, kept = cases.columns, cases.kept
    others = {x: x.values[kept] for x in columns.others}
    parts = others | {x: x.classes[kept] for x in columns.groups}
    for column, cells in others.items():
        ids, actual = combinations_of(cells), columns.actual.classes[kept]
        times = np.gcd.reduce(np.bincount(combinations_of(ids, *(parts[x] for x in groups))))
        if times == 1 or ids.max() < max(3, len(np.unique(actual))):
            continue
        # The column that says which model a row is from has each id once for each of its values.
        splits = [x for x, values in parts.items() if combinations_of(values).max() < times]
        names = [x.name for x in splits if combinations_of(ids, parts[x]).max() == len(ids) - 1]
        if combinations_of(ids, actual).max() == ids.max() and (names or column.is_id):
            cause = f"Each id in {column.title} is there {times} times or more, so "
            cause += "the rows are not separate cases. They may be from several models."
            yield FileError(cause, "group", label=[*names, "COLUMN"][0], check="ids")


def cases_among(classes: Classes, start: int, stop: int | None) -> int:
    """How many of some rows that were not read are like the cases."""
    columns = classes.cases.columns
    return sum(
        all(column.place < len(row) for column in columns.needed)
        and all(classes.spellings.key(row[x.place]) in classes.names for x in columns.classes)
        and bool(np.isfinite(numbers([row[x.place] for x in columns.scores])).all())
        for row in islice(columns.table.rows(), start, stop)
    )


def confidences(name: str, model: Scores) -> Errors:
    """Probabilities that are never below 0.5, rank badly, and expect far too few negatives."""
    scores = model.score
    if 0.5 <= scores.min() < scores.max() <= 1 and model.auc < 0.85:
        surplus = (scores - model.is_positive).sum()
        if surplus > 4 * math.sqrt((scores * (1 - scores)).sum()):  # standard deviations
            cause = f"No score in {quoted(name)} is below 0.5, so it may be the confidence in the "
            cause += f"predicted class. Give the probability of {quoted(str(model.positive))}."
            yield FileError(cause, check="scores")


def wrong_probabilities(cases: Cases, table: Floats, labels: list[str]) -> Errors:
    """Two neighbouring grades can change places and keep their AUCs, so the names must tell."""
    columns = cases.columns.scores
    namesakes = [named_after(column.name, labels) for column in columns]
    for column, label, namesake in zip(columns, labels, namesakes, strict=True):
        if all(namesakes) and namesake != label:
            cause = f"{column.title} is given as the probability of {quoted(label)}, but it is "
            cause += f"named after {quoted(str(namesake))}."
            yield FileError(cause, "each class", check="order")
    wrong = ~adds_up(table) | ((table < 0) | (table > 1)).any(axis=1)
    for i in np.flatnonzero(wrong & cases.kept)[:1]:
        cause = f"Row {cases.rows[i]} has the probabilities "
        cause += f"{quoted(*(x.cell(i) for x in columns))}, which add up to {table[i].sum():g}. "
        raise FileError(f"{cause}Name a column from 0 to 1 for every class, adding up to 1.")

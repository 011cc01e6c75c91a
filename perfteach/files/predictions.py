"""From a file to a ConfusionMatrix, a MulticlassMatrix or Scores."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import perfteach
from perfteach.files.cases import CaseReader
from perfteach.files.classes import Classes
from perfteach.files.spellings import Spellings
from perfteach.files.table import Source, read_table
from perfteach.measures import ConfusionMatrix, MulticlassMatrix, Scores

if TYPE_CHECKING:
    from perfteach.views.markup import View


@dataclass(frozen=True)
class Predictions:
    """What a file held. `notes` tell of merged spellings and of the `dropped` rows."""

    result: ConfusionMatrix | MulticlassMatrix | Scores
    notes: tuple[str, ...]
    dropped: int

    def report(self, threshold: float | None = None) -> View:
        """The notes and the report. Scores also get their table at `threshold`.

        For probabilities, the threshold is 0.5 unless you give another.
        """
        return perfteach.views.summary.file_report(self, threshold)

    def _repr_html_(self) -> str:
        return self.report()._repr_html_()


def read_predictions(
    file: Source,
    *,
    actual: str,
    predicted: str | None = None,
    score: str | None = None,
    positive: object = None,
    labels: Iterable[object] | None = None,
    drop: Iterable[object] = (),
    drop_incomplete: bool = False,
    worksheet: str | None = None,
) -> Predictions:
    """Read a CSV, TSV or xlsx file, given by its path or as bytes, with one row for each case.

    Name the column of `actual` classes, and a column of `predicted` classes or a `score` column.
    With two classes, name the `positive` one, unless they are 0/1 or false/true. `labels` lists
    all the classes in order. Rows are left out only on request: those that have a class in
    `drop`, and with `drop_incomplete` those that lack a value or are not cases at all.
    """
    other = predicted if score is None else score
    if other is None or (predicted is not None and score is not None):
        raise TypeError("Name one column of predictions: either `predicted` or `score`.")
    spellings = Spellings(_texts(() if labels is None else labels), _texts(drop))
    table = read_table(file, [str(actual), str(other)], worksheet)
    reader = CaseReader(table, str(actual), str(other), score is not None, spellings)
    cases = reader.read(drop_incomplete)
    classes = Classes(reader, cases)

    result: ConfusionMatrix | MulticlassMatrix | Scores
    if score is None and positive is None and len(classes.names) > 2:
        order = list(classes.labels().values()) if spellings.listed else None
        result = MulticlassMatrix.from_labels(classes.column(0), classes.column(1), order)
    else:
        pair = classes.pair(None if positive is None else str(positive))
        named = [None if key is None else classes.labels()[key] for key in pair]
        if score is None:
            result = ConfusionMatrix.from_labels(classes.column(0), classes.column(1), *named)
        else:
            result = Scores(classes.column(0), cases.other, *named)
    return Predictions(result, (*cases.notes, *classes.notes()), cases.dropped)


def _texts(labels: Iterable[object]) -> list[str]:
    """A lone label, as in drop=0.5, is a list of one."""
    lone = isinstance(labels, str) or not isinstance(labels, Iterable)
    return [str(labels)] if lone else [str(label) for label in labels]

"""What a measure is: a formula, its names, and the question it answers."""

from __future__ import annotations

import math
from typing import Any, overload

from perfteach.measures.checks import suggestion
from perfteach.measures.formula import Known, Symbol, Term

TP, FP, FN, TN, N, BETA = map(Symbol, ["TP", "FP", "FN", "TN", "N", "β"])

# Every measure of a two-class table, by attribute name. definitions.py fills it.
MEASURES: dict[str, Measure] = {}


def symbols(table: Any) -> dict[str, Any]:
    """What TP, FP, FN, TN and N stand for in `table`."""
    known = {"TP": table.tp, "FP": table.fp, "FN": table.fn, "TN": table.tn}
    return known | {"N": sum(known.values())}


class Measure(Term):
    """Read from a table, as in `cars.kappa`, it gives a float. It can also stand in a formula."""

    def __init__(
        self, name: str, formula: Term, asks: str, also: str = "", zero: str = "", key: str = ""
    ) -> None:
        self.name, self.formula, self.parts = name, formula, (formula,)
        self.asks = self.__doc__ = asks
        self.also = also  # its other names
        self.zero = zero  # what has happened when it divides by zero
        self.key = key

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.key = self.key or attribute
        MEASURES[attribute] = self

    @overload
    def __get__(self, table: None, owner: type) -> Measure: ...
    @overload
    def __get__(self, table: object, owner: type) -> float: ...
    def __get__(self, table: object, owner: type) -> Measure | float:
        return self if table is None else float(self.value(symbols(table)))

    def value(self, known: Known) -> Any:
        return known[self.key] if self.key in known else self.formula.value(known)

    def why_not_finite(self, known: Known) -> str:
        """The reason for an undefined or infinite value, or "" for an ordinary one."""
        if math.isfinite(self.value(known)):
            return ""
        if known["N"] == 0:
            return "the table is empty"
        inner = (term for term in self.walk() if isinstance(term, Measure))
        return next(term.zero for term in inner if not math.isfinite(term.value(known)))


class Share(Measure):
    """So many cases out of so many. Only a share has a confidence interval."""


def find_measure(name: str) -> Measure:
    if name not in MEASURES:
        hint = suggestion(name, MEASURES) or f" Choose from {', '.join(MEASURES)}."
        raise ValueError(f"There is no measure called {name!r}.{hint}")
    return MEASURES[name]

"""What a measure is: a formula, its names, and the question it answers.

Each kind is a `property`, because that is what makes Jupyter show its help for `cars.kappa?`.
"""

import inspect
import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self, overload

from perfteach._core.checks import T, among, number_between
from perfteach._core.formula import Known, Symbol, Term

TP, FP, FN, TN, N, BETA = map(Symbol, ["TP", "FP", "FN", "TN", "N", "β"])


def symbols(table: Any, beta: float | None = None) -> dict[str, Any]:
    """What TP, FP, FN, TN and N stand for in `table`, and β if it is given."""
    known = counted(table.tp, table.fp, table.fn, table.tn)
    if beta is not None:
        known["β"] = Fraction(number_between("beta", beta, 0, ends=False))
    return known


def counted(tp: Any, fp: Any, fn: Any, tn: Any) -> dict[str, Any]:
    return {"TP": tp, "FP": fp, "FN": fn, "TN": tn, "N": tp + fp + fn + tn}


class Attribute(property):
    """A number that is read like `cars.kappa`, and that knows its name and its question."""

    def __init__(self, read: Callable[[Any], float], name: str, asks: str, formula: str) -> None:
        super().__init__(read)
        self.name, self.asks = name, asks
        self.__doc__ = f"{asks}\n\n{name} = {formula}"

    if TYPE_CHECKING:

        @overload
        def __get__(self, value: None, owner: type, /) -> Self: ...
        @overload
        def __get__(self, value: object, owner: type | None = None, /) -> float: ...
        def __get__(self, value: object, owner: type | None = None, /) -> Self | float: ...


def measure(name: str, asks: str) -> Callable[[Callable[[Any], Any]], Attribute]:
    """Make a method into a measure that is worked out once. Its docstring is the formula."""

    def attribute(method: Callable[[Any], Any]) -> Attribute:
        def read(value: Any) -> float:
            kept: dict[str, float] = vars(value)
            if method.__name__ not in kept:
                kept[method.__name__] = float(method(value))
            return kept[method.__name__]

        return Attribute(read, name, asks, inspect.getdoc(method) or "")

    return attribute


class Measure(Attribute, Term):
    """A measure of a two-class table. It can also stand in the formula of another."""

    def __init__(
        self,
        name: str,
        formula: Term,
        asks: str,
        also: str = "",
        zero: str = "",
        symbol: str = "",
        lower_is_better: bool = False,
    ) -> None:
        super().__init__(self.of, name, asks, formula.written())
        self.formula, self.also, self.zero, self.symbol, self.key = formula, also, zero, symbol, ""
        self.parts, self.lower_is_better = (formula,), lower_is_better
        labelled = {"The lecture's symbol": symbol, "Also called": also}
        self.other_names = " ".join(f"{label}: {x}." for label, x in labelled.items() if x)
        self.__doc__ = f"{self.__doc__}\n\n{self.other_names}".strip()

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.key = self.key or attribute

    def __reduce__(self) -> tuple[Any, ...]:  # a property cannot be pickled as it is
        return type(self), (self.name, self.formula, self.asks), vars(self)

    def __str__(self) -> str:
        """Its name, as it stands in the middle of a sentence."""
        is_word = self.name[1:2].islower() and self.name != self.symbol
        return self.name[0].lower() + self.name[1:] if is_word else self.name

    def of(self, table: Any) -> float:
        return float(self.value(symbols(table)))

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


class Proportion(Measure):
    """So many cases out of so many. Only a proportion has an exact confidence interval."""


def measures_of(owner: type) -> dict[str, Measure]:
    """A class's measures by attribute name, in the order of their definition."""
    members = (item for base in reversed(owner.__mro__) for item in vars(base).items())
    return {key: member for key, member in members if isinstance(member, Measure)}


def find(name: str, measures: Mapping[str, T]) -> T:
    return measures[among("measure called", name, measures)]

"""Formulas that can be both calculated and written out.

`TP / (TP + FN)` divides nothing yet. It builds a small tree, which gives the value for any
counts, and which the views walk to print the symbols, fill in the numbers and light the cells.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

# What the symbols stand for: exact numbers for one table, or arrays for many tables at once.
Known = Mapping[str, Any]


def ratio(top: Any, bottom: Any) -> Any:
    """`top / bottom`, where 0/0 is nan ("undefined") and a positive number over 0 is inf."""
    if isinstance(top, np.ndarray) or isinstance(bottom, np.ndarray):
        with np.errstate(divide="ignore", invalid="ignore"):
            return top / bottom
    if bottom == 0:
        return math.inf if top > 0 else math.nan
    if isinstance(top, float) or isinstance(bottom, float):
        return top / bottom
    return Fraction(top, bottom)


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": ratio,
    "^": pow,
}


class Term:
    """A piece of a formula."""

    parts: tuple[Term, ...] = ()

    def value(self, known: Known) -> Any:
        raise NotImplementedError

    def walk(self) -> Iterator[Term]:
        """Every term inside this one, innermost first, and then this one."""
        for part in self.parts:
            yield from part.walk()
        yield self

    def __add__(self, other: Term | int) -> Operation:
        return Operation(self, "+", other)

    def __radd__(self, other: int) -> Operation:
        return Operation(other, "+", self)

    def __sub__(self, other: Term | int) -> Operation:
        return Operation(self, "−", other)

    def __rsub__(self, other: int) -> Operation:
        return Operation(other, "−", self)

    def __mul__(self, other: Term | int) -> Operation:
        return Operation(self, "×", other)

    def __rmul__(self, other: int) -> Operation:
        return Operation(other, "×", self)

    def __truediv__(self, other: Term | int) -> Operation:
        return Operation(self, "/", other)

    def __pow__(self, other: int) -> Operation:
        return Operation(self, "^", other)


class Symbol(Term):
    """A name such as TP, whose value is looked up."""

    def __init__(self, name: str) -> None:
        self.name = name

    def value(self, known: Known) -> Any:
        return known[self.name]


class Constant(Term):
    def __init__(self, number: int) -> None:
        self.number = number

    def value(self, known: Known) -> int:
        return self.number


class Operation(Term):
    def __init__(self, left: Term | int, sign: str, right: Term | int) -> None:
        self.sign = sign
        self.parts = tuple(Constant(x) if isinstance(x, int) else x for x in (left, right))

    def value(self, known: Known) -> Any:
        left, right = self.parts
        return OPERATORS[self.sign](left.value(known), right.value(known))


class Call(Term):
    """A function of other terms. `pattern` is how it is written, with a {} for each of them."""

    def __init__(self, pattern: str, function: Callable[..., Any], *parts: Term) -> None:
        self.pattern, self.function, self.parts = pattern, function, parts

    def value(self, known: Known) -> Any:
        return self.function(*(part.value(known) for part in self.parts))


def sqrt(term: Term) -> Call:
    def root(whole: int) -> Fraction:
        # Whole-number arithmetic, good to 64 binary places: a float would overflow on huge counts.
        return Fraction(math.isqrt(whole << 128), 1 << 64)

    return Call("√({})", root, term)

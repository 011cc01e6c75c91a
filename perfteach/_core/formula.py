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


OPERATORS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "/": ratio, "^": pow}
BINDS = {"+": 1, "−": 1, "×": 2, "/": 2, "^": 3}  # how tightly each sign holds its neighbours


def sign(symbol: str, mirrored: bool = False) -> Callable[[Any, Term | int], Operation]:
    """The method that makes `term + other`, or if `mirrored` `2 + term`, into an `Operation`."""
    return lambda a, b: Operation(b, symbol, a) if mirrored else Operation(a, symbol, b)


class Term:
    """A piece of a formula."""

    parts: tuple[Term, ...] = ()
    binds = math.inf  # only an operation can need brackets

    def value(self, known: Known) -> Any:
        raise NotImplementedError

    def written(self, word: Callable[[Term], str] = str) -> str:
        """The formula as text. `word` writes each name and number in it."""
        return word(self)

    def walk(self) -> Iterator[Term]:
        """Every term inside this one, innermost first, and then this one."""
        for part in self.parts:
            yield from part.walk()
        yield self

    __add__, __sub__, __mul__ = sign("+"), sign("−"), sign("×")
    __truediv__, __pow__ = sign("/"), sign("^")
    __radd__, __rsub__, __rmul__ = sign("+", True), sign("−", True), sign("×", True)


class Symbol(Term):
    """A name such as TP, whose value is looked up, or a number, which stands for itself."""

    def __init__(self, name: str | int) -> None:
        self.name = name

    def __str__(self) -> str:
        return str(self.name)

    def value(self, known: Known) -> Any:
        return known[self.name] if isinstance(self.name, str) else self.name


class Call(Term):
    """A function of other terms. `pattern` is how it is written, with a {} for each of them."""

    def __init__(self, pattern: str, function: Any, *parts: Term) -> None:
        self.pattern, self.function, self.parts = pattern, function, parts

    def value(self, known: Known) -> Any:
        return self.function(*[part.value(known) for part in self.parts])

    def written(self, word: Callable[[Term], str] = str) -> str:
        return self.pattern.format(*(part.written(word) for part in self.parts))


class Operation(Call):
    """Two terms and a sign, with brackets where they are needed."""

    def __init__(self, left: Term | int, sign: str, right: Term | int) -> None:
        self.sign, self.binds, needed = sign, BINDS[sign], BINDS[sign] + (sign == "/")
        parts = [Symbol(x) if isinstance(x, int) else x for x in (left, right)]
        a, b = ("({})" if x.binds < needed else "{}" for x in parts)
        super().__init__(f"{a}^{b}" if sign == "^" else f"{a} {sign} {b}", OPERATORS[sign], *parts)


def sqrt(term: Term) -> Call:
    def root(x: Any) -> Any:
        if isinstance(x, np.ndarray):
            return np.sqrt(x)
        # Whole-number arithmetic, good to 64 binary places: a float would overflow on huge counts.
        return Fraction(math.isqrt(x << 128), 1 << 64)

    return Call("√({})", root, term)


def largest(*counts: Any) -> Any:
    return np.max(counts, axis=0) if isinstance(counts[0], np.ndarray) else max(counts)

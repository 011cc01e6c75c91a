"""A student's own numbers. They come from SHA-256 alone, so no platform or release moves them."""

import hashlib
import json
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from numbers import Integral
from typing import TypeVar

T = TypeVar("T")
Key = tuple[str | int, ...]

PLACEHOLDER = "your id"
MAX_DRAWS = 1000
NO_NUMBERS = (
    f"found no usable numbers in {MAX_DRAWS} draws. Look for a mistake that always gives the "
    "answer or what another mistake gives, an example that fails its own tests, or a `require` "
    "that never holds."
)


def student_id(student: object) -> str:
    """The id as the draws use it: trimmed and case folded, and empty if it was never set."""
    if student is None or student is ...:
        return ""
    if isinstance(student, bool) or not isinstance(student, str | Integral):
        raise TypeError(f'Write your id in quotes, as in STUDENT = "s1024". It is now {student!r}.')
    # Keyboards differ in whether an accent is a character of its own.
    folded = unicodedata.normalize("NFC", str(student).strip().casefold())
    return "" if folded == PLACEHOLDER else folded


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def variant_of(student: str, pool: int) -> str:
    """The id that draws a student's numbers. With no pool, it is their own."""
    student = student_id(student)
    return f"variant {int(text_digest(student), 16) % pool + 1}" if pool and student else student


class Redraw(Exception):
    """These numbers will not do."""


class Draw:
    """A stream of numbers that depends on nothing but its key. `study` gives `shared` its key."""

    def __init__(self, *key: str | int, study: Callable[[], Key] = tuple) -> None:
        self._study, self.is_part = study, False
        self._opening = json.dumps([*key, 0]).removesuffix("0]")  # the count goes last
        self._drawn = 0

    def integer(self, low: int, high: int, step: int = 1) -> int:
        """One of low, low + step, ... up to and including high."""
        return self.choice(range(low, high + 1, step))

    def choice(self, options: Sequence[T]) -> T:
        """One of the options."""
        if not options:
            raise ValueError(f"There is nothing to draw from in {options!r}.")
        self._drawn += 1
        digest = hashlib.sha256(f"{self._opening}{self._drawn}]".encode()).digest()
        return options[int.from_bytes(digest, "big") % len(options)]

    def sample(self, options: Iterable[T], size: int) -> list[T]:
        """`size` of the options, none of them twice, in a drawn order."""
        pool = list(options)
        if size > len(pool):
            raise ValueError(f"A sample of {size} cannot be drawn from {len(pool)} options.")
        return [pool.pop(self.choice(range(len(pool)))) for _ in range(size)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """All the items, in a drawn order."""
        pool = list(items)
        return self.sample(pool, len(pool))

    def shared(self, study: Callable[["Draw"], T]) -> T:
        """What `study(draw)` gives: the same numbers in every question that names it."""
        self.is_part = True
        name = getattr(study, "func", study).__name__  # it may be a `partial`
        for numbers in Draw("shared", name, *self._study(), study=self._study).usable(study):
            return numbers
        raise ValueError(f"The shared study {name!r} {NO_NUMBERS}")

    def require(self, condition: bool) -> None:
        """Start the question again with new numbers unless `condition` holds.

        Compare whole numbers here. The last digit of a float can differ between computers.
        """
        if not condition:
            raise Redraw

    def usable(self, make: Callable[["Draw"], T], tries: int = MAX_DRAWS) -> Iterator[T]:
        """What `make` gives, each time that it does not reject its numbers."""
        for _ in range(tries):
            with suppress(Redraw):
                yield make(self)

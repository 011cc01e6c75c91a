"""Follow-through: a later part earns its points if it is right for the student's earlier answer."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import product
from types import SimpleNamespace
from typing import Any, NamedTuple

from perfteach.measures.matrix import CELLS, ConfusionMatrix
from perfteach.teaching.questions.answers import read_counts
from perfteach.teaching.questions.forms import RIGHT, Construct, DrawnQuestion, Number, Verdict


class Part(NamedTuple):
    """An earlier part, with the student's answer to it."""

    title: str
    drawn: DrawnQuestion
    answer_json: Any = None


def parts_used(drawn: DrawnQuestion, find: Callable[[str], Part | None]) -> dict[str, Part]:
    """The parts that `follows` reads. Given their right answers, it must give the right answer."""
    used: dict[str, Part] = {}

    class RightAnswers:
        def __getattr__(self, name: str) -> object:
            match find(name):
                case Part(drawn=Number() | Construct(answer=ConfusionMatrix())) as part:
                    return used.setdefault(name, part).drawn.answer
            wanted = "no earlier question of that name asks for a number or for four counts"
            raise ValueError(f"`follows` reads `earlier.{name}`, but {wanted}.")

    if isinstance(drawn, Number) and drawn.follows:
        result = drawn.follows(RightAnswers())
        if not drawn.accepts(result):
            raise ValueError(f"From right answers, `follows` gives {result}, not {drawn.answer}.")
    return used


def judge(drawn: Number, number: float, parts: Mapping[str, Part]) -> Verdict | None:
    """A right verdict, if `number` is what the student's own earlier answers lead to."""
    for values in product(*map(_carried, parts.values())):
        pairs = zip(parts.values(), values, strict=True)
        own = [(part, value) for part, value in pairs if value != part.drawn.answer]
        result = _result(drawn, dict(zip(parts, values, strict=True)))
        # One number copied into every part is no work, though the mean of 0.5 and 0.5 is 0.5.
        copied = all(value == number for _, value in own)
        if not copied and _possible(drawn, number) and drawn.near(number, result):
            titles = " and ".join(f"“{part.title}”" for part, _ in own)
            words = f"This is right for your own answer to {titles}, so it earns the points."
            if any(part.drawn.mark(part.answer_json).status != RIGHT for part, _ in own):
                words += " If you change that answer, work out this part again and check it again."
            return Verdict(RIGHT, words, followed=True)
    return None


def by_hand(drawn: Number, parts: Mapping[str, Part]) -> list[str]:
    """For a paper's key: the rule, and then what each listed mistake leads to."""
    rules, examples = [], []
    right = {name: part.drawn.answer for name, part in parts.items()}
    for name, (title, part, _) in parts.items():
        if not isinstance(part, Number):
            rules.append(f"“{title}” (if no count is 0, and the counts are not all equal)")
            continue
        low, high = _limits(part)
        below = f" and below {high:g}" if high < math.inf else ""
        rules.append(f"“{title}” (if it is above {low:g}{below})")
        for mistake in part.mistakes:
            result = _result(drawn, right | {name: mistake.value})
            if _possible(part, mistake.value) and _possible(drawn, result):
                given, accept = part.written(mistake.value), drawn.written(result)
                examples.append(f"If only “{title}” is wrong, and is {given}, accept {accept}.")
    rule = (
        f"Follow through: repeat the working with the student's own answer to {' and '.join(rules)}"
        ". Give all the points if the result is their answer here, and is not a copied number."
    )
    return [rule, *examples]


def _result(drawn: Number, earlier: Mapping[str, object]) -> float:
    with suppress(ArithmeticError, ValueError):  # the student's values may allow no result
        if drawn.follows:
            return float(drawn.follows(SimpleNamespace(**earlier)))
    return math.nan


def _carried(part: Part) -> list[Any]:
    """What the student may have worked on with. In place of a useless answer, the right one."""
    drawn = part.drawn
    value = part.answer_json.get("value") if isinstance(part.answer_json, dict) else None
    with suppress(ValueError):
        if not isinstance(drawn, Number):
            table = read_counts(value)
            counts = {getattr(table, cell) for cell in CELLS}
            return [table if 0 not in counts and len(counts) > 1 else drawn.answer]
        if _possible(drawn, number := drawn.read(value)):
            # They may have kept more digits than they gave.
            known = [drawn.answer, *(mistake.value for mistake in drawn.mistakes)]
            return [number, *(one for one in known if drawn.near(one, number))]
    return [drawn.answer]


def _possible(drawn: Number, number: float) -> bool:
    """The limits themselves are left out: 0 or 1 takes no thought, and makes the rest trivial."""
    low, high = _limits(drawn)
    return low < number < high and not (drawn.is_count and round(number, 6) % 1)


def _limits(drawn: Number) -> tuple[float, float]:
    end = 1 if 0 <= drawn.answer <= 1 and not drawn.is_count else 10 * drawn.answer
    return drawn.between or (min(0, end), max(0, end))

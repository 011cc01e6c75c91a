"""Turn what a student wrote into plain data, and read numbers back out of that data.

`pack` runs beside the student's code. The rest may run in another process, on any JSON at all.
Notebooks store what `pack` gives, so every later release must read these forms:

    None                                 not answered
    {"value": 0.25}                      JSON has no nan or infinity: they are "nan", "inf", "-inf"
    {"error": "TypeError: ...", "line": 3, "statement": "..."}     the last two only if known
    {"calls": [...], "code": "...", "uses": [...]}     a function: a value or error for each input
    {"text": "..."}                      a written answer, or text inside a function's result
"""

import contextlib
import copy
import io
import math
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from typing import Any

import numpy as np

from perfteach._core.numbers import typed_number
from perfteach.measures import ConfusionMatrix, MulticlassMatrix
from perfteach.measures.matrix import CELLS
from perfteach.teaching.questions.arithmetic import parse, without_thousands

READY_MADE = ("perfteach", "sklearn", "scipy")
MAX_ITEMS, MAX_DEPTH, MAX_TEXT, MAX_WHOLE = 500, 5, 200, 10**18


class Blank(Exception):
    """The answer still holds the `...` that it came with."""


def pack(answer: object, inputs: Sequence[Sequence[object]] | None = None) -> Any:
    """An answer as JSON data, or None if it is blank. A function is called on each of `inputs`."""
    with quietly(), contextlib.suppress(Blank):
        if inputs is None or not callable(answer):
            return None if answer is None else attempt(lambda: answer, tag_text=False)
        results = calls(answer, inputs[:-1])
        last, frames = watch(answer, inputs[-1])  # that is slow, and the last input is the fullest
        modules = {str(frame.f_globals.get("__name__")) for frame in frames} - {__name__}
        uses = sorted({module.partition(".")[0] for module in modules} & {*READY_MADE})
        return {"calls": [*results, last], "code": fingerprint(answer), "uses": uses}
    return None


def library_used(answer_json: Any) -> str:
    """The library of ready-made measures that a packed function called, if it called one."""
    uses = answer_json.get("uses") if isinstance(answer_json, dict) else None
    return next((name for name in READY_MADE if isinstance(uses, list) and name in uses), "")


def calls(function: Callable[..., object], inputs: Sequence[Sequence[object]]) -> list[Any]:
    with quietly():
        return [attempt(function, *copy.deepcopy(one)) for one in inputs]


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """nbgrader gives no marks to a cell that writes to stderr, as a numpy warning does."""
    with (
        warnings.catch_warnings(action="ignore"),
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        yield


def watch(function: Callable[..., object], arguments: Sequence[object]) -> tuple[Any, list[Any]]:
    """A function's result, and a frame of each Python function that ran, with its variables."""
    seen: dict[object, object] = {}
    before, arguments = sys.getprofile(), copy.deepcopy(arguments)
    sys.setprofile(lambda frame, event, _: event == "call" and seen.setdefault(frame.f_code, frame))
    try:
        return attempt(function, *arguments), list(seen.values())
    finally:
        sys.setprofile(before if callable(before) else None)


def fingerprint(function: object) -> str:
    """The names in a function, in order. It shows an edit that leaves the results as they were."""
    code = getattr(function, "__code__", None)
    return " ".join([*code.co_varnames, *code.co_names])[:MAX_TEXT] if code else ""


def attempt(function: Callable[..., object], *arguments: object, tag_text: bool = True) -> Any:
    """A function's text is tagged, so that "nan" cannot pass for math.nan."""
    try:
        return {"value": _plain(function(*arguments), tag_text, iter(range(MAX_ITEMS)))}
    except (Blank, NotImplementedError):  # nbgrader's blank is `raise NotImplementedError()`
        raise Blank from None
    except (Exception, SystemExit) as error:
        return {"error": f"{type(error).__name__}: {error}"[:MAX_TEXT], **_place(error, function)}


def _place(error: BaseException, function: object) -> dict[str, object]:
    """The last line of the student's own code that ran, and not a line of some library."""
    own = getattr(function, "__globals__", None)
    steps = [step for step in traceback.walk_tb(error.__traceback__) if step[0].f_globals is own]
    if not steps or own is globals():
        return {}
    last = traceback.StackSummary.extract(iter(steps[-1:]))[0]
    return {"line": last.lineno, "statement": (last.line or "")[:MAX_TEXT]}


def _plain(value: Any, tag_text: bool, room: Iterator[int], depth: int = 0) -> Any:
    is_array = hasattr(value, "__array__")  # numpy, pandas or polars
    too_large = is_array and np.asarray(value).size > MAX_ITEMS
    if too_large or next(room, None) is None or depth > MAX_DEPTH:
        raise ValueError("this holds far more values than the question asks for")
    if value is ...:
        raise Blank
    if isinstance(value, ConfusionMatrix):
        value = {cell: getattr(value, cell) for cell in CELLS}
    elif isinstance(value, MulticlassMatrix):
        value = value.counts
    elif is_array:
        value = np.asarray(value).tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise ValueError(f"this text is longer than {MAX_TEXT} characters")
        return {"text": str(value)} if tag_text else str(value)
    if isinstance(value, Integral):
        if abs(int(value)) > MAX_WHOLE:
            raise ValueError("this number has more than 18 digits")
        return int(value)
    if isinstance(value, Real | Decimal):
        return float(value) if math.isfinite(value) else str(float(value))  # JSON has no nan
    if isinstance(value, Mapping):
        return {str(k)[:MAX_TEXT]: _plain(value[k], tag_text, room, depth + 1) for k in value}
    if isinstance(value, Sequence | Iterator):
        return [_plain(item, tag_text, room, depth + 1) for item in islice(value, MAX_ITEMS)]
    return f"<{type(value).__name__}>"[:MAX_TEXT]


def quote(value: object, places: int | None = None) -> str:
    """A short copy of plain data as Python code, to show back to the student."""

    def python(value: object, depth: int = 0) -> str:
        match value:
            case "nan" | "inf" | "-inf" | math.inf:
                return str(value).replace("nan", "math.nan").replace("inf", "math.inf")
            case {"text": str(text)}:
                return repr(text)
            case list() | dict() if depth > MAX_DEPTH:
                return "..."
            case list():
                return f"[{', '.join(python(item, depth + 1) for item in value[:40])}]"
            case dict():
                items = (f"{key!r}: {python(value[key], depth + 1)}" for key in islice(value, 40))
                return f"{{{', '.join(items)}}}"
            case float() if places and value != float(f"{value:.3g}"):  # 1e-20 must not become 0
                return repr(round(value, places))
        return repr(value)

    return as_code(python(value))


def as_code(text: object) -> str:
    text = text.replace("`", "'") if isinstance(text, str) else "?"
    return f"`{text if len(text) <= 120 else text[:117] + '...'}`"


def snapped(number: float) -> float:
    """126.00000000000011 is the count 126: floats leave such errors in right work."""
    whole = math.isfinite(number) and abs(number - round(number)) < 1e-6
    return float(round(number)) if whole else number


def read_number(value: object, whole: bool = False) -> float:
    """0.95, "0,95", "95%" and "19/20" are one number, and so is "19/(19+1)".

    If `whole`, or in a calculation, the comma of 1,000 marks thousands.
    """
    if isinstance(value, float) or (type(value) is int and abs(value) <= MAX_WHOLE):
        return float(value)
    if isinstance(value, int | str) and not isinstance(value, bool):
        text = str(value).replace("_", "")  # an answer is Python, which may write 1_000
        with contextlib.suppress(ValueError):
            return typed_number(without_thousands(text) if "/" in text else text, thousands=whole)
        with contextlib.suppress(ValueError):
            return parse(text).value
    if isinstance(value, list) and len(value) == 2 and all(type(part) is int for part in value):
        raise ValueError("Python reads a comma as two values. Write one number, such as `0.25`.")
    raise ValueError(f'{quote(value)} is not a number. Write one such as `0.25` or `"1/4"`.')


def read_counts(value: object) -> ConfusionMatrix:
    """Four counts, each by its name: a bare list would leave the layout to a guess."""
    named = {key.lower(): value[key] for key in value} if isinstance(value, dict) else {}
    if sorted(named) != sorted(CELLS):
        raise ValueError('Name the four counts, as in `{"tp": 1, "fp": 2, "fn": 3, "tn": 4}`.')
    counts = {cell: snapped(read_number(named[cell], whole=True)) for cell in CELLS}
    for cell, count in counts.items():
        if not (0 <= count <= 1e15 and count.is_integer()):
            raise ValueError(
                f"{cell.upper()} is {quote(named[cell])}. A count is a whole number, "
                "from 0 up to 15 digits."
            )
    tp, fp, fn, tn = map(int, counts.values())
    return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)


def read_like(example: object, value: object) -> Any:
    """`value` in the form of `example`: four counts, a finite number, or lists of such."""
    if isinstance(example, ConfusionMatrix):
        return read_counts(value)
    if isinstance(example, list):
        if not isinstance(value, list) or len(value) != len(example):
            raise ValueError(f"{quote(value)} should be {form_of(example)}.")
        return [read_like(model, item) for model, item in zip(example, value, strict=True)]
    number = read_number(value)
    if not math.isfinite(number):
        raise ValueError(f"{quote(value)} is not allowed here. Use an ordinary number.")
    return snapped(number) if isinstance(example, int) else number


def form_of(example: object) -> str:
    """The form of an answer, in words."""
    if isinstance(example, ConfusionMatrix):
        return 'four counts, as in `{"tp": 1, "fp": 2, "fn": 3, "tn": 4}`'
    if not isinstance(example, list):
        return "a number"
    if isinstance(example[0], list):
        return f"a list of {len(example)} rows, each {form_of(example[0])}"
    return f"a list of {len(example)} numbers"


def shape_of(example: object) -> Any:
    """Four counts are "counts". [] is one number, [3] a list and [3, 3] a table."""
    if isinstance(example, ConfusionMatrix):
        return "counts"
    return [len(example), *shape_of(example[0])] if isinstance(example, list) else []

"""The one reader of a number, for a cell of a file, a class's name, an answer and a box."""

import math
import re
from decimal import Decimal

DIGITS = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,4})?", re.IGNORECASE)
THOUSANDS = r"[1-9]\d{0,2}(,\d{3})+"
WORDS = re.compile(r"[-+]?(nan|inf|infinity|infinite)")


def decimal(text: str) -> Decimal | None:
    """The exact value of 0.91, 0,91 or 9.1E-01. None for anything else, such as 1_0 or inf."""
    text = text.strip().replace(",", ".").replace("−", "-")
    return Decimal(text) if DIGITS.fullmatch(text) else None


def number(text: str) -> float:
    """A decimal or a percentage, and nan for anything else."""
    text = text.strip()
    if (value := decimal(text.removesuffix("%"))) is None:
        return math.nan
    # Divided as a Decimal, so that 57.3% is exactly the 0.573 that a threshold is compared with.
    return float(value / 100 if text.endswith("%") else value)


def typed_number(text: str, thousands: bool = False) -> float:
    """What a person may type: a `number`, a fraction, £5, "infinite" or "undefined" (nan).

    With `thousands`, 1,000 is a thousand and not 1. Anything else raises ValueError.
    """
    plain = text.strip().lower().replace("−", "-").removeprefix("£")
    if thousands and re.fullmatch(f"-?{THOUSANDS}", plain):
        plain = plain.replace(",", "")
    above, slash, below = plain.partition("/")
    if plain == "undefined" or WORDS.fullmatch(plain):
        return float(plain.replace("undefined", "nan").replace("infinite", "inf"))
    top, bottom = number(above), number(below.removesuffix("%")) if slash else 1.0
    if math.isnan(top) or math.isnan(bottom) or (slash and "%" in above):
        raise ValueError(f"{text!r} is not a number.")
    ratio = top / bottom if bottom else top * math.inf  # 0/0 is nan, and 1/0 is inf
    return ratio / 100 if below.endswith("%") else ratio

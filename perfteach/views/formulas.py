"""A measure written out: in words, in symbols, and with the counts filled in."""

import math
from functools import lru_cache

from perfteach._core.formula import Call, Known, Operation, Symbol, Term
from perfteach._core.measure import Proportion, symbols
from perfteach.measures import MEASURES, ConfusionMatrix, Measure
from perfteach.measures.definitions import F_BETA, find_measure
from perfteach.views.colours import RULE, tinted
from perfteach.views.markup import View, data_frame, escape, printable, stack
from perfteach.views.tables import NAMES, Light
from perfteach.views.wording import short


def fraction(top: str, bottom: str) -> str:
    # The hidden brackets and slash keep it right on a page that drops the styles.
    hidden = '<span style="display:none">{}</span>'.format
    return (
        '<span style="display:inline-block;vertical-align:middle;text-align:center;margin:2px">'
        f'{hidden("(")}<span style="display:block;padding:2px;border-bottom:1px solid">{top}</span>'
        f'{hidden(") / (")}<span style="display:block;padding:2px">{bottom}</span>'
        f"{hidden(')')}</span>"
    )


def write(term: Term, known: Known | None = None) -> View:
    """`term` in symbols or, if `known` is given, with the numbers in their place."""

    def word(leaf: Term) -> str:
        return str(leaf) if known is None else short(leaf.value(known))

    def html(term: Term) -> str:
        if isinstance(term, Operation) and term.sign == "/":
            return fraction(*map(html, term.parts))
        if isinstance(term, Call):
            return term.pattern.replace("^{}", "<sup>{}</sup>").format(*map(html, term.parts))
        if isinstance(term, Symbol) and term.name in NAMES:
            return f'<span style="padding:0 3px;{tinted(str(term))}">{word(term)}</span>'
        return escape(word(term))

    return View(term.written(word), html(term))


in_symbols = lru_cache(256)(write)


def worked(measure: Measure, known: Known) -> View:
    """One line: name = symbols = numbers = result."""
    steps = [in_symbols(measure.formula), write(measure.formula, known)]
    if isinstance(measure, Proportion):
        top, bottom = (short(part.value(known)) for part in measure.formula.parts)
        steps.append(View(f"{top} / {bottom}", fraction(top, bottom)))
    result = short(value := measure.value(known))
    because = "" if math.isfinite(value) else f", because {measure.why_not_finite(known)}"
    steps.append(View(result + because, f"<b>{escape(result)}</b>{because}"))
    shown = {step.text: step.html for step in steps}  # a step that changes nothing is shown once
    text = " = ".join([measure.name, *shown])
    # On a narrow page, a line breaks before an equals sign, and what follows is indented.
    block = ' <span style="display:inline-block;text-indent:0">=&nbsp;{}</span>'.format
    html = escape(measure.name) + "".join(map(block, shown.values()))
    style = "margin:0.4em 0;padding-left:1em;text-indent:-1em"
    return View(text, f'<div role="math" aria-label="{escape(text)}" style="{style}">{html}</div>')


def explain(cm: ConfusionMatrix, name: str, beta: float | None = None) -> View:
    measure, known = find_measure(name, beta, type(cm)), symbols(cm, beta)
    # The measures that it rests on come first, as they would on paper.
    needed = dict.fromkeys(term for term in measure.walk() if isinstance(term, Measure))
    lines = [worked(entry, known) for entry in needed]
    named = "" if cm.positive == "Positive" else f" (Positive: {cm.positive}.)"
    words = measure.asks + named
    return View(
        "\n".join([f"{measure.name}. {printable(words)}", *(line.text for line in lines)]),
        f'<div style="margin:6px 0"><b>{escape(measure.name)}.</b> {escape(words)}</div>'
        + "".join(line.html for line in lines),
    )


def lights(measure: Measure) -> dict[str, Light]:
    """Each cell's part in `measure`, told by outline and by words as well as by colour."""

    def cells(term: Term) -> set[str]:
        names = {str(part) for part in term.walk() if isinstance(part, Symbol)}
        return set(NAMES) if "N" in names else names

    top = cells(measure.formula.parts[0]) if isinstance(measure, Proportion) else set()
    found = dict.fromkeys(NAMES, ("not used", ""))
    for cell in cells(measure) & set(NAMES):
        caption = "numerator and denominator" if cell in top else "denominator only"
        outline = f"outline:{'2px solid' if cell in top else '2px dashed'};outline-offset:-2px"
        found[cell] = caption if top else "used", f"{tinted(cell)};{outline}"
    return found


def glossary() -> View:
    """Every measure of a two-class table: its names, the question it answers and its formula."""
    entries, rows = [], {}
    for measure in dict.fromkeys([*MEASURES.values(), F_BETA]):  # some go by two names
        formula, also = write(measure.formula), measure.other_names
        lines = f"{measure.name} ({measure.key})", measure.asks, formula.text, also
        rows[measure.key] = measure.name, measure.symbol, measure.asks, formula.text, measure.also
        # Two blocks that wrap, since a table's columns would collide on a narrow page.
        html = (
            '<div style="display:flex;flex-wrap:wrap;align-items:center;gap:4px 16px;'
            f'padding:6px 0;border-top:1px solid {RULE}"><div style="flex:1 1 21em">'
            f"<b>{escape(measure.name)}</b> <code>{measure.key}</code><br>{escape(measure.asks)}"
            f"<br><small>{escape(also)}</small></div>"
            f'<div style="flex:1 1 18em" role="math" aria-label="{escape(formula.text)}">'
            f"{formula.html}</div></div>"
        )
        entries.append(View("\n    ".join(filter(None, lines)), html))
    columns = ["name", "symbol", "question", "formula", "also"]
    return stack(*entries).with_frame(data_frame, [*rows.values()], index=[*rows], columns=columns)

"""A measure written out: in words, in symbols, and with the counts filled in."""

from perfteach.measures import MEASURES, ConfusionMatrix, Measure
from perfteach.measures.definitions import F_BETA
from perfteach.measures.formula import Call, Known, Operation, Symbol, Term
from perfteach.measures.matrix import beta_symbol
from perfteach.measures.measure import Share, find_measure, symbols
from perfteach.views.markup import INK, TINTS, Cell, View, escape, grid, printable, short, tinted
from perfteach.views.tables import NAMES, Light

BINDS = {"+": 1, "−": 1, "×": 2, "/": 2, "^": 3}  # how tightly each sign holds its neighbours


def each_measure() -> list[Measure]:
    """Every measure once, though some go by two attribute names."""
    return list(dict.fromkeys(MEASURES.values()))


def in_sentence(name: str) -> str:
    return name[0].lower() + name[1:] if name[1].islower() else name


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
    if isinstance(term, Call):
        parts = [write(part, known) for part in term.parts]
        fill = term.pattern.format
        return View(fill(*(part.text for part in parts)), fill(*(part.html for part in parts)))
    if isinstance(term, Operation):
        return write_operation(term, known)
    if known is None and isinstance(term, Symbol | Measure):
        words = term.name if isinstance(term, Symbol) else in_sentence(term.name)
    else:
        words = short(term.value(known or {}))
    if isinstance(term, Symbol) and term.name in TINTS:
        return View(words, f'<span style="padding:0 3px;{tinted(term.name)}">{words}</span>')
    return View(words, escape(words))


def write_operation(term: Operation, known: Known | None) -> View:
    bare = [write(part, known) for part in term.parts]
    left, right = (
        View(f"({view.text})", f"({view.html})")
        if isinstance(part, Operation) and BINDS[part.sign] < BINDS[term.sign] + (term.sign == "/")
        else view
        for part, view in zip(term.parts, bare, strict=True)
    )
    if term.sign == "^":
        return View(f"{left.text}^{right.text}", f"{left.html}<sup>{right.html}</sup>")
    text = f"{left.text} {term.sign} {right.text}"
    if term.sign == "/":
        return View(text, fraction(bare[0].html, bare[1].html))
    return View(text, f"{left.html} {term.sign} {right.html}")


def worked(measure: Measure, known: Known) -> View:
    """One line: name = symbols = numbers = result."""
    steps = [write(measure.formula), write(measure.formula, known)]
    if isinstance(measure, Share):
        top, bottom = (short(part.value(known)) for part in measure.formula.parts)
        if f"{top} / {bottom}" != steps[-1].text:
            steps.append(View(f"{top} / {bottom}", fraction(top, bottom)))
    result, why = short(measure.value(known)), measure.why_not_finite(known)
    because = f", because {why}" if why else ""
    steps.append(View(result + because, f"<b>{escape(result)}</b>{because}"))
    text = " = ".join([measure.name, *(step.text for step in steps)])
    html = " = ".join([escape(measure.name), *(step.html for step in steps)])
    return View(text, f'<div role="math" aria-label="{escape(text)}">{html}</div>')


def explain(cm: ConfusionMatrix, name: str, beta: float | None = None) -> View:
    if (name == F_BETA.key) != (beta is not None):
        raise ValueError('"f_beta" needs `beta`, as in explain("f_beta", beta=2); no other does.')
    measure = find_measure(name) if beta is None else F_BETA
    known = symbols(cm) | ({} if beta is None else beta_symbol(beta))
    # The measures that it rests on come first, as they would on paper.
    needed = dict.fromkeys(term for term in measure.walk() if isinstance(term, Measure))
    lines = [worked(entry, known) for entry in needed]
    words = measure.asks + f" (Positive: {cm.positive}.)" * (cm.positive != "Positive")
    return View(
        "\n".join([f"{measure.name}. {printable(words)}", *(line.text for line in lines)]),
        f'<div style="margin:6px 0"><b>{escape(measure.name)}.</b> {escape(words)}</div>'
        + "".join(line.html for line in lines),
    )


def lights(measure: Measure) -> dict[str, Light]:
    """Each cell's part in `measure`, told by outline and by words as well as by colour."""

    def cells(term: Term) -> set[str]:
        names = {part.name for part in term.walk() if isinstance(part, Symbol)}
        return set(NAMES) if "N" in names else names

    top = cells(measure.formula.parts[0]) if isinstance(measure, Share) else set()
    found = {}
    for cell in NAMES:
        if cell not in cells(measure):
            found[cell] = Light("not used", f"background:#fff;color:{INK}")
            continue
        below = "bottom only" if top else "used"
        caption, line = ("top and bottom", "3px solid") if cell in top else (below, "2px dashed")
        found[cell] = Light(caption, f"{tinted(cell)};outline:{line} {INK};outline-offset:-4px")
    return found


def glossary() -> View:
    """Every measure of a two-class table: its names, the question it answers and its formula."""
    lines: list[list[object]] = [["Measure", "Also called", "The question it answers", "Formula"]]
    for measure in [*each_measure(), F_BETA]:
        formula = write(measure.formula)
        name = f"<b>{escape(measure.name)}</b><br><code>{measure.key}</code>"
        html = f'<span role="math" aria-label="{escape(formula.text)}">{formula.html}</span>'
        lines.append(
            [Cell(measure.name, name), measure.also, measure.asks, Cell(formula.text, html)]
        )
    return grid(lines, align="llll")

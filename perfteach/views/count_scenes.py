"""What the explorers of counts show. All of it is HTML, so it needs no matplotlib."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from perfteach.measures import ConfusionMatrix, Measure, MulticlassMatrix
from perfteach.measures.definitions import Measures
from perfteach.measures.formula import ratio
from perfteach.measures.matrix import pooled
from perfteach.measures.measure import symbols
from perfteach.views.formulas import each_measure, worked
from perfteach.views.markup import (
    ACCENT,
    COLOURS,
    INK,
    RULE,
    Cell,
    bar,
    escape,
    grid,
    number,
    paragraph,
    short,
    side_by_side,
    tinted,
)
from perfteach.views.reports import class_by_class, interval_words
from perfteach.views.tables import NAMES, matrix_table

# The shape is the actual class, and it is filled if the test was positive.
ICONS = {"TP": "●", "FN": "○", "FP": "■", "TN": "□"}


def tiles(cm: ConfusionMatrix, measures: Sequence[Measure] = ()) -> str:
    """Each measure with a bar, or with the reason that it has no ordinary value."""
    known, found = symbols(cm), []
    for measure in measures or [m for m in each_measure() if "p_value" not in m.key]:
        value = float(measure.value(known))
        if not math.isfinite(value):
            under = f"<small>{measure.why_not_finite(known)}</small>"
        else:  # a ratio has no upper end to fill a bar towards
            under = "" if measure.key.endswith("ratio") else bar(value, "100%", height=4)
        found.append(
            f'<div class="pt-{measure.key}" style="width:245px;margin:0 16px 6px 0">'
            f'{measure.name} <b style="float:right">{escape(number(value))}</b>'
            f'<div style="clear:both;line-height:1.1">{under}</div></div>'
        )
    return f'<div style="display:flex;flex-wrap:wrap;margin-top:8px">{"".join(found)}</div>'


def with_bar(share: float) -> list[object]:
    return [number(share), Cell("", bar(share, "200px"))]


def balance(models: Mapping[str, ConfusionMatrix]) -> str:
    rows: list[list[object]] = [["Classifier", "Cancers found", "False alarms", "Accuracy", ""]]
    for name, cm in models.items():
        found = Cell("", f"{cm.tp} of {cm.tp + cm.fn}", tinted("TP"))
        alarms = Cell("", f"{cm.fp} of {cm.fp + cm.tn}", tinted("FP"))
        rows.append([name, found, alarms, *with_bar(cm.accuracy)])
    best = max(cm.accuracy for cm in models.values())
    winners = [name for name, cm in models.items() if cm.accuracy == best]
    verdict = f"More accurate here: {winners[0]}." if len(winners) == 1 else "The two are level."
    return grid(rows).html + paragraph(f"1,000 simulated patients. {verdict}").html


def icon_array(cm: ConfusionMatrix) -> str:
    known = symbols(cm)
    people = "".join(icon * known[cell] for cell, icon in ICONS.items())
    rows = [people[start : start + 50] for start in range(0, len(people), 50)]
    html = "<br>".join(
        "".join(
            f'<span style="color:{COLOURS[cell]}">{icon * row.count(icon)}</span>'
            for cell, icon in ICONS.items()
            if icon in row
        )
        for row in rows
    )
    alt = ", ".join(f"{known[cell]} {NAMES[cell]}s" for cell in ICONS)
    font = "font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace;font-size:12px;line-height:1"
    return (
        f'<div role="img" aria-label="{cm.total:,} people: {alt}" '
        f'style="{font};background:#fff;padding:6px;letter-spacing:1px;white-space:nowrap">{html}</div>'
    )


def tree(cm: ConfusionMatrix) -> str:
    known = symbols(cm)

    def fork(words: str, *branches: str) -> str:
        return (
            f'<div style="display:flex;align-items:center;margin:8px 0"><div style="width:64px">'
            f'{words}</div><div style="border-left:2px solid {RULE};padding-left:8px">'
            f"{''.join(branches)}</div></div>"
        )

    def leaf(cell: str, result: str) -> str:
        return (
            f'<div style="margin:6px 0;padding:8px;width:190px;{tinted(cell)}">'
            f"{ICONS[cell]} <b>{known[cell]}</b> test {result} ({cell})</div>"
        )

    sick = f"<b>{cm.tp + cm.fn}</b><br> {escape(cm.positive)}"
    healthy = f"<b>{cm.fp + cm.tn}</b><br> {escape(cm.negative)}"
    return fork(
        f"<b>{cm.total:,}</b><br> people",
        fork(sick, leaf("TP", "positive"), leaf("FN", "negative")),
        fork(healthy, leaf("FP", "positive"), leaf("TN", "negative")),
    )


def population(cm: ConfusionMatrix) -> str:
    lines = "".join(worked(measure, symbols(cm)).html for measure in (Measures.ppv, Measures.npv))
    note = paragraph("A simulated town, rounded to whole people.").html
    return side_by_side(icon_array(cm), tree(cm)) + lines + note


def chance_table(cm: ConfusionMatrix) -> str:
    """What the table would hold, on average, if its predictions were dealt out at random."""
    rows = {"TP": cm.tp + cm.fp, "FP": cm.tp + cm.fp, "FN": cm.fn + cm.tn, "TN": cm.fn + cm.tn}
    columns = {"TP": cm.tp + cm.fn, "FN": cm.tp + cm.fn, "FP": cm.fp + cm.tn, "TN": cm.fp + cm.tn}
    counts = {cell: ratio(rows[cell] * columns[cell], cm.total or 1) for cell in NAMES}
    return matrix_table(cm, counts=counts, corner="By chance").html


def kappa_ruler(cm: ConfusionMatrix) -> str:
    """The road from 0 to perfect accuracy: the part that chance covers, and the part beyond it."""
    measures = [Measures.accuracy, Measures.expected_accuracy, Measures.mcc]
    html = tiles(cm, measures) + worked(Measures.kappa, symbols(cm)).html
    if math.isnan(cm.kappa):
        return html
    low, high = sorted([cm.accuracy, cm.expected_accuracy])
    colour, side = (ACCENT, "beyond") if cm.kappa >= 0 else (COLOURS["FN"], "short of")
    parts = "".join(
        f'<div style="width:{100 * width:.1f}%;height:16px;background:{shade}"></div>'
        for width, shade in ((low, RULE), (high - low, colour))
    )
    words = (
        f"Chance covers {short(cm.expected_accuracy)} of the way and leaves "
        f"{short(1 - cm.expected_accuracy)}. Accuracy is {short(high - low)} {side} chance."
    )
    ruler = f'<div style="display:flex;max-width:760px;border:1px solid {RULE}">{parts}</div>'
    return html + ruler + paragraph(words).html


def shuffles(real: ConfusionMatrix, deals: Sequence[ConfusionMatrix]) -> str:
    def twentieth(cm: ConfusionMatrix) -> int:
        return round(20 * cm.accuracy) if cm.total else 0

    seen = Counter(map(twentieth, deals))
    columns = []
    for step in range(21):
        height = 110 * seen[step] / max(seen.values())
        is_real = step == twentieth(real)
        columns.append(
            f'<div style="width:34px;text-align:center;font-size:12px">'
            f"{'<b>real<br>▼</b><br>' * is_real}{seen[step] or ''}"
            f'<div style="height:{height:.0f}px;margin:0 2px;background:{RULE}"></div>'
            f'<div style="border-top:1px solid">{step / 20:g}</div></div>'
        )
    lucky = sum(deal.accuracy >= real.accuracy for deal in deals)
    words = (
        f"Shuffles so far: {len(deals):,}. Their mean accuracy is {short(pooled(deals).accuracy)}; "
        f"the formula expects {short(real.expected_accuracy)}. The real accuracy is "
        f"{short(real.accuracy)}, and {lucky:,} of the shuffles did as well."
    )
    return (
        f'<div role="img" aria-label="How often each accuracy came up. {escape(words)}" style="'
        f'display:flex;align-items:flex-end;min-height:150px">{"".join(columns)}</div>'
        + paragraph("Accuracy of a shuffle, to the nearest 0.05.").html
        + paragraph(words).html
    )


def samples(batches: Sequence[ConfusionMatrix], truth: float) -> str:
    def row(name: str, cm: ConfusionMatrix) -> list[object]:
        low, high = cm.interval("accuracy")
        span = f"margin-left:{100 * low:.1f}%;width:{100 * (high - low):.1f}%;height:10px"
        html = (
            '<div style="position:relative;width:260px;padding:5px 0;background:#e1e4e8">'
            f'<div style="{span};background:{ACCENT}"></div><div style="position:absolute;top:0;'
            f'left:{100 * truth:.1f}%;width:2px;height:20px;background:{INK}"></div></div>'
        )
        holds = "yes" if low <= truth <= high else "no"
        return [
            name,
            cm.total,
            number(cm.accuracy),
            interval_words(low, high),
            Cell("", html),
            holds,
        ]

    titles = ["Sample", "Cars", "Accuracy", "95% interval", "From 0 to 1", f"Holds {short(truth)}?"]
    named = [(f"Sample {i + 1}" if i else "The lecture's", cm) for i, cm in enumerate(batches)]
    rows: list[Sequence[object]] = [
        titles,
        row("All together", pooled(batches)),
        *(row(*x) for x in named[:-9:-1]),
    ]
    words = (
        "The new cars are simulated, for a classifier whose true accuracy is "
        f"{short(truth)} (the upright line). The latest 8 samples are listed."
    )
    return grid(rows, "lrrrl").html + paragraph(words).html


def many_classes(matrix: MulticlassMatrix, ordered: bool) -> str:
    rows = [
        ["Whole table", "Value"],
        ["Accuracy", number(matrix.accuracy)],
        ["Kappa", number(matrix.kappa)],
    ]
    for weights in ("linear", "quadratic") if ordered else ():
        rows.append([f"Kappa, {weights} weights", number(matrix.weighted_kappa(weights))])
    why = Measures.kappa.zero if matrix.total else "the table is empty"
    note = paragraph(f"Kappa is undefined: {why}.").html if math.isnan(matrix.kappa) else ""
    by_class = class_by_class(matrix, {"Precision": "ppv", "Recall": "sensitivity", "F1": "f1"})
    return side_by_side(by_class.html, grid(rows).html + note)

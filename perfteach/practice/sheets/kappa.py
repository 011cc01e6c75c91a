"""Sheet 6: agreement by chance, kappa, and why it does not follow percent agreement."""

import math
from collections.abc import Callable

from perfteach.measures import ConfusionMatrix
from perfteach.practice import Choice, Construct, Draw, Function, Mistake, Number, Questions, table
from perfteach.practice.sheets import common as c
from perfteach.practice.sheets.common import counts, draw_counts, of_counts, of_labels, share
from perfteach.views.markup import View

questions = Questions("kappa", version=1, title="Kappa")

COIN = "Chance is not a coin here. It depends on how often each side says yes."
NOT_RESCALED = "That is the gain over chance. Divide it by the largest gain that was possible."
ONLY_YES = "Your chance agreement counts only yes with yes. They can also both say no by chance."
N_ONCE = "Your chance agreement is a count of cases, not a share. Each total needs its own N."


def kappa_if(m: ConfusionMatrix, chance: float) -> float:
    """Kappa as it comes out with a wrong figure for chance."""
    return share(m.accuracy - chance, 1 - chance)


def both_yes(m: ConfusionMatrix) -> float:
    return m.prevalence * m.detection_prevalence


def expected_count(m: ConfusionMatrix) -> float:
    return m.expected_accuracy * m.total


def raters(m: ConfusionMatrix, yes: str, no: str) -> View:
    return table(
        [["", f"B: {yes}", f"B: {no}"], [f"A: {yes}", m.tp, m.fp], [f"A: {no}", m.fn, m.tn]]
    )


@questions.add(points=1, kind="compute")
def both_like(draw: Draw) -> Number:
    """An expected count."""
    films, first, second = draw.integer(80, 140), draw.integer(45, 70), draw.integer(20, 42)
    m = counts(second, first - second, 0, films - first)  # any table with these totals will do
    return Number(
        f"Two critics each rate the same {films} films. One likes {first} of them and the other "
        f"likes {second}. Suppose that their tastes are unrelated.",
        "How many films would you expect both of them to like? It need not be a whole number.",
        given={"films": films, "first": first, "second": second},
        answer=both_yes(m) * films,
        decimals=1,
        mistakes=[
            Mistake("a coin as chance", films / 4, COIN),
            Mistake("a share for a count", both_yes(m), "That is a share. How many films is it?"),
            Mistake(
                "both kinds of agreement",
                expected_count(m),
                "That includes the films that both would dislike.",
            ),
            Mistake(
                "mean of the totals",
                (first + second) / 2,
                "That is the mean of the totals. Of the films that one likes, what share would the "
                "other like by chance?",
            ),
        ],
        why="An expected count is row total times column total, over N.",
    )


@questions.add(points=1, kind="compute")
def chance(draw: Draw) -> Number:
    """Agreement by chance."""
    m = draw_counts(draw, (70, 130), (14, 30), (4, 12), (12, 35))
    return Number(
        "Two examiners, A and B, each pass or fail the same essays.",
        raters(m, "pass", "fail"),
        "On what share of the essays would they agree by chance alone? This is the expected "
        "accuracy.",
        given=c.lecture_rows(m),
        answer=m.expected_accuracy,
        mistakes=[
            Mistake("N for N²", expected_count(m), N_ONCE),
            Mistake("a coin as chance", 0.5, COIN),
            Mistake("one kind of agreement", both_yes(m), ONLY_YES),
            Mistake(
                "totals crossed",
                1 - m.expected_accuracy,
                "That is chance disagreement. Pair A's passes with B's passes, and fails "
                "with fails.",
            ),
            c.mixups(m, "expected_accuracy")(
                "accuracy", "That is how often they did agree. Chance uses only the totals."
            ),
        ],
        why="Two generous examiners agree most of the time without reading a word.",
    )


@questions.add(points=2, kind="compute")
def kappa(draw: Draw) -> Number:
    """Kappa from a story."""
    m = draw_counts(draw, (14, 40), (12, 25), (3, 10), (110, 220))
    first, second = m.tp + m.fp, m.tp + m.fn
    return Number(
        f"Two vets read the same {m.total} X-rays. The first sees a fracture in {first} and the "
        f"second in {second}. In {m.tp} of the X-rays, both see one.",
        "What is kappa?",
        given={"x_rays": m.total, "first": first, "second": second, "both": m.tp},
        answer=m.kappa,
        mistakes=[
            c.mixups(m, "kappa")("accuracy", "That is how often they agree, chance included."),
            Mistake("N for N²", kappa_if(m, expected_count(m)), N_ONCE),
            Mistake("a coin as chance", kappa_if(m, 0.5), COIN),
            Mistake("one kind of agreement", kappa_if(m, both_yes(m)), ONLY_YES),
            Mistake("not rescaled", m.accuracy - m.expected_accuracy, NOT_RESCALED),
        ],
        why="Much of their agreement comes from the many X-rays that are plainly clear.",
    )


@questions.add(points=1, kind="choose")
def paradox(draw: Draw) -> Choice:
    """The same agreement, twice."""
    agree, even, skewed = draw.integer(86, 92), draw.integer(45, 55), draw.integer(88, 92)
    shares = dict(zip("XY", draw.shuffled([even, skewed]), strict=True))
    higher, lower = sorted(shares, key=shares.__getitem__)
    return Choice(
        f"Two pairs of inspectors each agree on {agree}% of the kitchens they visit. In town X, "
        f"each inspector passes about {shares['X']}% of the kitchens. In town Y, each passes about "
        f"{shares['Y']}%. Where is kappa higher?",
        given={"pass_rates": {town: percent / 100 for town, percent in shares.items()}},
        answer=f"In town {higher}, where they would agree less often by chance.",
        mistakes=[
            Mistake(
                "kappa taken for percent agreement",
                "In neither town, since the two pairs agree equally often.",
                "Kappa also depends on chance agreement. Work that out for each town.",
            ),
            Mistake(
                "chance counted as credit",
                f"In town {lower}, where they would agree more often by chance.",
                "Kappa takes chance agreement away. More of it leaves less to the "
                "inspectors' credit.",
            ),
            Mistake(
                "chance misjudged",
                f"In town {higher}, where they would agree more often by chance.",
                "If both pass nearly every kitchen, how often do they agree without looking?",
            ),
        ],
        why="This is the kappa paradox. Report the table as well as the kappa.",
    )


@questions.add(points=1, kind="compute")
def mcc(draw: Draw) -> Number:
    """A relative of kappa."""
    m = draw_counts(draw, (25, 50), (45, 90), (2, 9), (200, 400))
    instead = c.mixups(m, "mcc")
    gap = m.tp * m.tn - m.fp * m.fn
    return Number(
        "A model predicts which compounds will bind to a protein.",
        c.lecture_table(m, "binds", "does not"),
        "What is its Matthews correlation coefficient (MCC)?",
        given=c.lecture_rows(m),
        answer=m.mcc,
        mistakes=[
            instead("kappa", "That is kappa. The two part ways when FP and FN differ this much."),
            Mistake(
                "square root left out", m.mcc**2 / gap, "Take the root of the four totals' product."
            ),
            Mistake("sign reversed", -m.mcc, "The product of the right calls comes first."),
            Mistake(
                "products added",
                m.mcc * (gap + 2 * m.fp * m.fn) / gap,
                "Errors count against the model: subtract their product.",
            ),
        ],
        why="Like kappa, MCC is 0 for chance and 1 for a perfect table.",
    )


@questions.add(points=2, kind="construct")
def agree_by_chance(draw: Draw) -> Construct:
    """High accuracy, low kappa."""
    high, low, least = draw.integer(94, 98) / 100, draw.integer(5, 15) / 100, draw.integer(2, 9)
    return Construct(
        f"Build a table with an accuracy above {high} and a kappa below {low}. Every cell must "
        f"hold at least {least} cases.",
        given={"accuracy": high, "kappa": low, "least": least},
        example=counts(least, 30 * least, 30 * least, 10_000 * least),
        mistakes=[
            c.unless(
                "a cell too small",
                lambda m: min(c.cells(m)) >= least,
                f"One of your cells holds fewer than {least} cases.",
            ),
            c.needs("accuracy", lambda x: x > high, "The diagonal must hold nearly everything."),
            c.needs("kappa", lambda x: x < low, "What kind of table makes chance agreement high?"),
        ],
        why="When one class fills the table, chance alone is nearly always right.",
    )


@questions.add(points=3, kind="construct")
def from_kappa(draw: Draw) -> Construct:
    """From kappa back to counts."""
    m = draw_counts(draw, (25, 55), (13, 24), (4, 11), (70, 120))
    first, second, printed = m.tp + m.fp, m.tp + m.fn, round(m.kappa, 3)
    return Construct(
        f"A model and a botanist each label {m.total} leaves as diseased (positive) or healthy. "
        f"The model calls {first} diseased. The botanist, whose labels count as actual, calls "
        f"{second} diseased. To three decimals, kappa is {printed:.3f}.",
        "Recover the table.",
        given={"leaves": m.total, "model": first, "botanist": second, "kappa": printed},
        example=m,
        mistakes=[
            c.exactly(
                "transposed table",
                c.transposed(m),
                "Kappa fits, but the model and the botanist have changed places.",
            ),
            c.needs_total(m.total),
            c.needs_positives(second, "leaves that the botanist calls diseased"),
            c.unless(
                "predicted positives not as asked",
                lambda built: built.tp + built.fp == first,
                "The model's total is off. The leaves that it calls diseased are TP + FP.",
            ),
            c.needs(
                "kappa",
                lambda x: x == m.kappa,
                "The totals fix chance agreement. What accuracy does that kappa then need?",
            ),
        ],
        why="With the totals fixed, one cell is free, and kappa settles it.",
    )


@questions.add(points=3, kind="debug")
def kappa_of(draw: Draw) -> Function:
    """Find the bugs: the transcript's kappa."""
    right = of_counts(lambda m: m.kappa)

    def slipped(crossed: bool, n_once: bool) -> Callable[..., object]:
        def kappa(m: ConfusionMatrix) -> float:
            pairs = round(m.expected_accuracy * m.total**2)
            expected = (m.total**2 - pairs if crossed else pairs) / m.total ** (1 if n_once else 2)
            return math.nan if expected == 1 else kappa_if(m, expected)

        return of_counts(kappa)

    return Function(
        "Someone typed in the formula from the lecture's transcript as `kappa_of(tp, fp, fn, tn)`, "
        "and added a slip of their own. For the cars (10, 1, 0, 9) it gives 1.0056 and should give "
        f"0.9. Take care: the cars show only one of the two faults. {c.UNDEFINED}",
        c.TWO_BUGS,
        answer=right,
        bug=slipped(crossed=True, n_once=True),
        inputs=c.count_inputs(draw),
        mistakes=[
            c.undefined_is_zero(right),
            Mistake(
                "N for N²", slipped(crossed=False, n_once=True), f"One fault is left. {N_ONCE}"
            ),
            Mistake(
                "totals crossed",
                slipped(crossed=True, n_once=False),
                "The cars come out right now, but one fault is left. Which row and which column "
                "meet at TP?",
            ),
            Mistake(
                "a coin as chance",
                of_counts(lambda m: kappa_if(m, 0.5)),
                f"That happens to work for the cars. {COIN}",
            ),
        ],
        why="The cars hid a fault because their classes are the same size. Test on uneven tables.",
    )


@questions.add(points=3, kind="write")
def rater_kappa(draw: Draw) -> Function:
    """Write the function: kappa for two raters."""

    def right(first: list[int], second: list[int]) -> float:
        return ConfusionMatrix.from_labels(first, second).kappa

    def pooled(m: ConfusionMatrix) -> float:
        yes = (m.prevalence + m.detection_prevalence) / 2
        return kappa_if(m, yes**2 + (1 - yes) ** 2)

    return Function(
        "Write `rater_kappa(first, second)` in plain Python. Each argument is one rater's list of "
        f"1 (yes) and 0 (no) for the same cases. {c.UNDEFINED}",
        answer=right,
        inputs=c.label_inputs(draw),
        mistakes=[
            c.undefined_is_zero(right),
            Mistake(
                "accuracy for kappa", of_labels(lambda m: m.accuracy), "That is plain agreement."
            ),
            Mistake("a coin as chance", of_labels(lambda m: kappa_if(m, 0.5)), COIN),
            Mistake("N for N²", of_labels(lambda m: kappa_if(m, expected_count(m))), N_ONCE),
            Mistake(
                "one kind of agreement", of_labels(lambda m: kappa_if(m, both_yes(m))), ONLY_YES
            ),
            Mistake(
                "not rescaled", of_labels(lambda m: m.accuracy - m.expected_accuracy), NOT_RESCALED
            ),
            Mistake(
                "raters pooled",
                of_labels(pooled),
                "You gave both raters the same rate of yes. Cohen's kappa keeps one for each.",
            ),
        ],
        why="Neither rater has to be the truth: exchange them and kappa stays the same.",
    )

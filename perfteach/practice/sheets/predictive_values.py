"""Sheet 4: what a result means for the person who got it, and how prevalence decides that."""

from collections.abc import Callable

from perfteach.measures import ConfusionMatrix
from perfteach.practice import Choice, Construct, Draw, Function, Mistake, Number, Questions
from perfteach.practice.sheets import common as c
from perfteach.practice.sheets.common import counts, draw_counts, of_counts

questions = Questions("predictive-values", version=1, title="Predictive values")


def population(prevalence: float, sensitivity: float, specificity: float) -> ConfusionMatrix:
    """A table with these rates, which have at most four decimals."""
    ill, caught, cleared = (round(x * 10_000) for x in (prevalence, sensitivity, specificity))
    well = 10_000 - ill
    return counts(ill * caught, well * (10_000 - cleared), ill * (10_000 - caught), well * cleared)


@questions.add(points=1, kind="compute")
def ppv(draw: Draw) -> Number:
    """PPV from a table."""
    m = draw_counts(draw, (40, 110), (25, 90), (4, 20), (500, 900))
    instead = c.mixups(m, "ppv")
    return Number(
        "A clinic gives a rapid dengue test to everyone who comes in with a fever.",
        c.lecture_table(m, "dengue", "no dengue"),
        "A patient has tested positive. What is the chance that they have dengue?",
        given=c.lecture_rows(m),
        answer=m.ppv,
        mistakes=[
            instead(
                "sensitivity",
                "That is the chance of a positive result for someone with dengue. You know the "
                "result, and not the disease.",
            ),
            instead("npv", "That is for a patient who tested negative."),
            instead("prevalence", "That was the chance before the test. Now you know the result."),
            Mistake("total as denominator", m.detection_rate, "You divided by all the patients."),
            Mistake(
                "complement", 1 - m.ppv, "That is the chance that the result is a false alarm."
            ),
        ],
        why="A predictive value starts from the result, so it stays inside one row.",
    )


@questions.add(points=1, kind="compute")
def sent_back(draw: Draw) -> Number:
    """Three shares that sound alike."""
    m = draw_counts(draw, (30, 70), (25, 70), (8, 22), (350, 600))
    instead = c.mixups(m, "detection_prevalence")
    cracked, sound = m.tp + m.fn, m.fp + m.tn
    return Number(
        f"A pottery fires {cracked} cracked mugs and {sound} sound ones. Its camera passes "
        f"{m.fn} of the cracked mugs and {m.tn} of the sound ones, and sends the rest back. "
        "Cracked is positive.",
        "What is the detection prevalence?",
        given={"cracked": cracked, "sound": sound, "cracked_passed": m.fn, "sound_passed": m.tn},
        answer=m.detection_prevalence,
        mistakes=[
            instead("prevalence"),
            instead("detection_rate"),
            instead("sensitivity"),
            Mistake("complement", 1 - m.detection_prevalence, "That is the share that was passed."),
        ],
        why="It is the share flagged, rightly or not, so it measures the workload.",
    )


@questions.add(points=2, kind="compute")
def screening(draw: Draw) -> Number:
    """PPV from three rates."""
    ill, caught, cleared = draw.integer(3, 15), draw.integer(88, 99), draw.integer(90, 98)
    prevalence, sensitivity, specificity = ill / 1000, caught / 100, cleared / 100
    m = population(prevalence, sensitivity, specificity)
    return Number(
        f"A liver disease affects {ill} people in every 1,000. A screening test has a sensitivity "
        f"of {sensitivity} and a specificity of {specificity}.",
        "Someone picked at random tests positive. What is the chance that they have the disease?",
        given={"prevalence": prevalence, "sensitivity": sensitivity, "specificity": specificity},
        answer=m.ppv,
        mistakes=[
            c.mixups(m, "ppv")(
                "sensitivity",
                "That is the chance of a positive result given the disease. You are asked the "
                "reverse. Picture 100,000 people and count who tests positive.",
            ),
            Mistake(
                "prevalence ignored",
                population(0.5, sensitivity, specificity).ppv,
                "That would hold if half of all people were ill. Weigh each rate by its class.",
            ),
            Mistake(
                "no division",
                m.detection_rate,
                "That is the share who are ill and test positive. Out of which group?",
            ),
            Mistake(
                "odds for probability",
                m.tp / m.fp,
                "You divided by the false positives alone. The true ones tested positive too.",
            ),
            Mistake(
                "complement", 1 - m.ppv, "That is the chance that the result is a false alarm."
            ),
        ],
        why="The false alarms among the many well people outnumber the few ill ones.",
    )


@questions.add(points=1, kind="choose")
def new_setting(draw: Draw) -> Choice:
    """The same test in another place."""
    hospital, street = draw.integer(25, 45), draw.integer(1, 3)
    first, then = draw.shuffled([hospital, street])
    ppv, npv = ("falls", "rises") if then < first else ("rises", "falls")
    return Choice(
        f"A test moves from a group in which {first}% are ill to one in which {then}% are. It "
        "responds to an ill person, and to a well one, just as before. What happens?",
        given={"before": first / 100, "after": then / 100},
        answer=f"PPV {ppv} and NPV {npv}.",
        mistakes=[
            Mistake(
                "direction reversed",
                f"PPV {npv} and NPV {ppv}.",
                "False alarms come from well people. Are there more of those now, or fewer?",
            ),
            Mistake(
                "prevalence ignored",
                "PPV and NPV both stay as they were.",
                "Sensitivity and specificity stay. A predictive value mixes the two classes, so "
                "their sizes matter.",
            ),
            Mistake(
                "predictive values moved together",
                f"PPV {ppv}, and so does NPV.",
                "Think of a group in which nobody is ill. How far can each result be trusted?",
            ),
        ],
        why="Predictive values belong to a test and a population together.",
    )


@questions.add(points=2, kind="compute")
def all_clear(draw: Draw) -> Number:
    """From a study to a ward."""
    ill, well, percent = draw.integer(40, 60), draw.integer(300, 450), draw.integer(45, 70)
    fn, fp = draw.integer(6, 14), draw.integer(15, 45)
    study = counts(ill - fn, fp, fn, well - fp)
    up, down = percent * well, (100 - percent) * ill  # each class resized, its rates kept
    ward = counts(study.tp * up, study.fp * down, study.fn * up, study.tn * down)
    instead = c.mixups(ward, "npv")
    return Number(
        "A flu test was studied in the autumn.",
        c.lecture_table(study, "flu", "no flu"),
        f"In winter, {percent}% of the patients on a ward have flu. The test's sensitivity and "
        "specificity have not changed. A patient there tests negative. What is the chance that "
        "they are free of flu?",
        given=c.lecture_rows(study) | {"prevalence": percent / 100},
        answer=ward.npv,
        mistakes=[
            Mistake(
                "the study's prevalence kept",
                study.npv,
                "That is the NPV in the study, where flu was rarer. Only the two rates carry over.",
            ),
            instead("specificity", "That is the chance of a negative result for someone well."),
            instead("ppv", "That is for a patient who tested positive."),
            Mistake("complement", 1 - ward.npv, "That is the chance that they have flu after all."),
        ],
        why="Where a disease is common, it is the negative result that you cannot rely on.",
    )


@questions.add(points=3, kind="compute")
def after_two(draw: Draw) -> Number:
    """Two positive results."""
    percent, first, second = draw.integer(1, 4), draw.integer(4, 9), draw.integer(10, 20)

    def chance(likelihood_ratio: int) -> float:
        return counts(percent * likelihood_ratio, 100 - percent, 0, 0).ppv

    return Number(
        f"In one orchard, {percent}% of the trees carry a virus. A leaf test has a positive "
        f"likelihood ratio of {first}, and a sap test one of {second}. Assume that the two tests "
        "make their errors independently.",
        "A tree is positive on both. What is the chance that it carries the virus?",
        given={"prevalence": percent / 100, "leaf": first, "sap": second},
        answer=chance(first * second),
        mistakes=[
            Mistake(
                "probability multiplied",
                percent / 100 * first * second,
                "A likelihood ratio multiplies the odds. You multiplied the probability.",
            ),
            Mistake(
                "odds for probability",
                percent / (100 - percent) * first * second,
                "Those are the odds after both tests. Turn them back into a probability.",
            ),
            Mistake(
                "likelihood ratios added",
                chance(first + second),
                "You added the two ratios. Each result multiplies the odds that came before it.",
            ),
            Mistake("first test only", chance(first), "That is the chance after the leaf test."),
            Mistake("second test only", chance(second), "That uses the sap test alone."),
        ],
        why="This is why a positive screening result is followed by a second, different test.",
    )


@questions.add(points=2, kind="construct")
def good_test(draw: Draw) -> Construct:
    """A good test that is usually wrong."""
    good, low = draw.integer(95, 99) / 100, draw.integer(5, 25) / 100
    return Construct(
        f"Build a table in which sensitivity and specificity are both at least {good}, and yet "
        f"the PPV is below {low}.",
        given={"rates": good, "ppv": low},
        example=counts(1, 100, 0, 9900),
        mistakes=[
            c.needs("sensitivity", lambda x: x >= good),
            c.needs("specificity", lambda x: x >= good, "Each FP needs many TN beside it."),
            c.needs("ppv", lambda x: x < low, "With the rates fixed, what else moves it?"),
        ],
        why="Look at your table's prevalence: that is what did it.",
    )


@questions.add(points=2, kind="debug")
def odds_ratio_of(draw: Draw) -> Function:
    """Find the bug: the diagnostic odds ratio."""

    def over(divisor: Callable[[ConfusionMatrix], float]) -> Callable[..., object]:
        return of_counts(lambda m: m.positive_likelihood_ratio / divisor(m))

    return Function(
        "`odds_ratio_of(tp, fp, fn, tn)` should divide the positive likelihood ratio by the "
        "negative one. For TP = 90, FP = 20, FN = 10 and TN = 80 it gives 20.25, but the odds "
        "ratio of that table is 36. No count will be 0.",
        c.ONE_BUG,
        answer=of_counts(lambda m: m.diagnostic_odds_ratio),
        bug=over(lambda m: 1 / m.positive_likelihood_ratio),
        inputs=[one for one in c.count_inputs(draw) if all(one)],
        mistakes=[
            Mistake(
                "LR− upside down",
                over(lambda m: 1 / m.negative_likelihood_ratio),
                "Your LR− is upside down. Both ratios have the ill above the line.",
            ),
            Mistake(
                "LR− over sensitivity",
                over(lambda m: m.false_negative_rate / m.sensitivity),
                "LR− compares the ill with the well. Yours has the ill above and below the line.",
            ),
        ],
        why="LR− is not 1 over LR+. It is about the other result.",
    )


@questions.add(points=3, kind="write")
def ppv_of(draw: Draw) -> Function:
    """Write the function: Bayes' rule."""

    def of_rates(measure: Callable[[ConfusionMatrix], float]) -> Callable[..., float]:
        return lambda prevalence, sensitivity, specificity: measure(
            population(prevalence, sensitivity, specificity)
        )

    right = of_rates(lambda m: m.ppv)
    edges = [(0, 0.9, 0.9), (0, 0.9, 1), (1, 0.9, 0.9), (0.1, 0, 1), (0.1, 0.5, 1), (0.1, 0.8, 0.7)]
    drawn = [[draw.integer(1, 60), draw.integer(50, 99), draw.integer(55, 99)] for _ in range(18)]
    return Function(
        "Write `ppv_of(prevalence, sensitivity, specificity)` in plain Python. Each argument is a "
        f"number from 0 to 1. {c.UNDEFINED}",
        answer=right,
        inputs=[*edges, *map(c.hundredths, drawn)],
        mistakes=[
            c.undefined_is_zero(right),
            Mistake(
                "specificity for false positive rate",
                of_rates(lambda m: c.share(m.tp, m.tp + m.tn)),
                "Below the line you have the well people who are cleared. You need those flagged.",
            ),
            Mistake(
                "prevalence ignored",
                lambda _, sensitivity, specificity: right(0.5, sensitivity, specificity),
                "Your result does not depend on prevalence. Weigh each rate by its class.",
            ),
            Mistake(
                "no division",
                of_rates(lambda m: m.detection_rate),
                "That is the share who are ill and flagged. Divide by the share who are flagged.",
            ),
        ],
        why="Bayes' rule is TP / (TP + FP), with shares in place of counts.",
    )

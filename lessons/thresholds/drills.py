"""Drills on applying a threshold, pricing it, and choosing it from costs."""

from random import Random

import numpy as np

from coursekit.authoring.drills import Problem, number
from coursekit.i18n import translator
from engine.metrics import Confusion, apply_threshold, confusion_counts
from engine.thresholds import break_even_threshold, total_costs
from lessons._shared.scored_cases import cases_table, scored_cases

_ = translator(__file__)


def _cut(dice: Random) -> tuple[list[int], list[float], float, Confusion, Confusion]:
    """Cases, a threshold equal to one's score, and the counts with that case flagged, and not."""
    labels, scores = scored_cases(dice, 8)
    position = dice.randint(2, 6)
    counts, strict = (
        confusion_counts(labels, apply_threshold(scores, scores[n]))
        for n in (position, position - 1)
    )
    return labels, scores, scores[position], counts, strict


def _on_the_line() -> str:
    return _(
        "That leaves out the case that scores exactly {t}. A score equal to the "
        "threshold is flagged."
    )


def at_a_threshold(dice: Random) -> Problem | None:
    labels, scores, t, counts, strict = _cut(dice)
    return number(
        _("A model has scored eight cases. Class 1 is the positive one.")
        + cases_table(labels, scores),
        _("What is the precision at the threshold {t}?"),
        counts.precision,
        [
            (strict.precision, _on_the_line()),
            (
                counts.recall,
                _("That is the recall. Precision divides by the cases that are flagged."),
            ),
            (
                counts.tp / counts.total,
                _("That divides by all eight cases. Divide by those that are flagged."),
            ),
        ],
        _(
            "A score of {t} or more is flagged: the first {flagged} cases.\n"
            "True 1s among them: {tp}. The precision is {tp} / {flagged} = {answer}."
        ),
        t=t,
        flagged=counts.flagged,
        tp=counts.tp,
    )


def cost(dice: Random) -> Problem | None:
    labels, scores, t, counts, strict = _cut(dice)
    alarm, miss = dice.sample([1, 2, 3, 4, 5, 10], 2)
    total, swapped = (
        total_costs(labels, scores, np.array([t]), *prices).item()
        for prices in ((alarm, miss), (miss, alarm))
    )
    return number(
        _("Class 1 is the positive one. A false alarm costs {alarm}, and a miss costs {miss}.")
        + cases_table(labels, scores),
        _("What is the total cost of the errors at the threshold {t}?"),
        total,
        [
            (
                swapped,
                _(
                    "The prices are swapped. A false alarm is a 0 that is flagged, and a miss is "
                    "a 1 that is not."
                ),
            ),
            (alarm * strict.fp + miss * strict.fn, _on_the_line()),
            (counts.fp + counts.fn, _("That is the number of errors. Give each one its price.")),
        ],
        _(
            "A score of {t} or more is flagged: the first {flagged} cases.\n"
            "Flagged 0s are false alarms: {fp}. The 1s left over are misses: {fn}.\n"
            "The cost is {fp} × {alarm} + {fn} × {miss} = {answer}."
        ),
        alarm=alarm,
        miss=miss,
        t=t,
        flagged=counts.flagged,
        fp=counts.fp,
        fn=counts.fn,
    )


def break_even(dice: Random) -> Problem | None:
    total = dice.choice([10, 20, 25, 40, 50, 100, 200])
    alarm = dice.randint(1, min(total // 2, 40))  # A fraud costs more than a check.
    miss = total - alarm
    return number(
        _(
            "A model gives calibrated probabilities of fraud. Checking an honest payment "
            "costs {alarm}, and missing a fraud costs {miss}."
        ),
        _("Which threshold has the lowest expected cost?"),
        break_even_threshold(alarm, miss),
        [
            (
                break_even_threshold(miss, alarm),
                _("The costs are swapped. The dearer a miss, the lower the threshold."),
            ),
            (
                alarm / miss,
                _(
                    "That is the threshold on the odds. For a probability, divide by the sum of "
                    "the costs."
                ),
            ),
            (0.5, _("That is best only when the two errors cost the same.")),
        ],
        _(
            "At a probability p, flagging costs {alarm} × (1 − p), and passing costs "
            "{miss} × p.\n"
            "They are equal at p = {alarm} / ({alarm} + {miss}) = {answer}."
        ),
        alarm=alarm,
        miss=miss,
    )


DRILLS = {"threshold": at_a_threshold, "error-cost": cost, "break-even": break_even}

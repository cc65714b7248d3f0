"""Drills on expected loss, KL divergence and calibration."""

import math
from random import Random

from coursekit.authoring.drills import Problem, listed, number, shown, table, tenths, twentieths
from coursekit.i18n import translator
from engine.calibration import brier_decomposition
from engine.scoring_rules import entropy, expected_brier, expected_log_loss, kl_divergence
from lessons.scoring_rules.reading import read_diagram

_ = translator(__file__)


def _report() -> str:
    return _("The true probability of rain is q = {q}, and you report p = {p}.")


def expected(dice: Random) -> Problem | None:
    q, p = twentieths(dice), tenths(dice)
    wet, dry = float(expected_brier(1, p)), float(expected_brier(0, p))
    return number(
        _report(),
        _("What is your expected Brier loss?"),
        float(expected_brier(q, p)),
        [
            (
                float(expected_brier(p, p)),
                _("That weighs the losses by your report. The weather follows q."),
            ),
            (
                (p - q) ** 2,
                _(
                    "That is only the extra that you pay for missing q. Even the truth costs "
                    "something."
                ),
            ),
            (
                float(expected_brier(1 - q, p)),
                _("The two losses are swapped: rain costs (1 − p)², and a dry day p²."),
            ),
            (q * wet, _("That is the rainy days alone. The dry ones cost something too.")),
        ],
        _(
            "Rain costs (1 − {p})² = {wet}, and a dry day costs {p}² = {dry}.\n"
            "Weigh them by the truth: {q} × {wet} + {not_q} × {dry} = {answer}."
        ),
        q=q,
        p=p,
        wet=wet,
        dry=dry,
        not_q=1 - q,
    )


def divergence(dice: Random) -> Problem | None:
    q, p = tenths(dice), twentieths(dice)
    extra, paid, floor = (
        float(kl_divergence(q, p)),
        float(expected_log_loss(q, p)),
        float(entropy(q)),
    )
    if extra < 0.1:  # A small difference of two rounded sums would have no digits left.
        return None
    return number(
        _report(),
        _(
            "What is KL(q, p), the log loss that you expect to pay beyond the entropy? "
            "Use natural logarithms."
        ),
        extra,
        [
            (paid, _("That is the whole expected log loss. Subtract the entropy of q.")),
            (floor, _("That is the entropy, which even the true report pays.")),
            (
                float(kl_divergence(p, q)),
                _("That is KL(p, q). It is not symmetric: the weights come from the truth, q."),
            ),
            (extra / math.log(10), _("That is in base 10. Use the natural logarithm: the ln key.")),
        ],
        _(
            "Expected log loss: −{q} log {p} − {not_q} log {not_p} = {paid}.\n"
            "Entropy: −{q} log {q} − {not_q} log {not_q} = {floor}.\n"
            "KL is the difference: {paid} − {floor} ≈ {answer}."
        ),
        is_rough=True,
        q=q,
        p=p,
        not_q=1 - q,
        not_p=1 - p,
        paid=paid,
        floor=floor,
    )


def calibration(dice: Random) -> Problem | None:
    said = [dice.randint(1, 4) / 10, dice.randint(6, 9) / 10]
    days = dice.sample(dice.choice([[10, 40], [20, 30], [10, 30], [20, 80], [40, 60]]), 2)
    shares = [dice.randint(1, 5) / 10, dice.randint(5, 9) / 10]
    rainy = [round(n * share) for n, share in zip(days, shares, strict=True)]
    y = [int(day < wet) for n, wet in zip(days, rainy, strict=True) for day in range(n)]
    term, refinement = brier_decomposition(y, [said[0]] * days[0] + [said[1]] * days[1], bins=2)
    gaps = [abs(p - share) for p, share in zip(said, shares, strict=True)]
    weights = [n / sum(days) for n in days]
    both = " " + _("and") + " "
    return number(
        _("A forecaster only ever gives two forecasts of rain. This is the record.")
        + table([_("forecast"), _("days"), _("rainy days")], *zip(said, days, rainy, strict=True)),
        _("What is the calibration term of the Brier score?"),
        term,
        [
            (
                refinement,
                _(
                    "That is the refinement. Calibration compares each forecast with its share of "
                    "rain."
                ),
            ),
            (
                sum(gap**2 for gap in gaps) / 2,
                _("That weighs the two groups alike. Weigh each by its share of the days."),
            ),
            (weights[0] * gaps[0] + weights[1] * gaps[1], _("The gaps must be squared.")),
            (term * sum(days), _("That weighs by the numbers of days. Divide by all {n} of them.")),
        ],
        _(
            "The shares of rain are {shares}, so the forecasts are off by {gaps}.\n"
            "The groups' shares of the {n} days are {weights}.\n"
            "Weigh the squared gaps: {terms} = {answer}."
        ),
        n=sum(days),
        shares=listed(shares, both),
        gaps=listed(gaps, both),
        weights=listed(weights, both),
        terms=" + ".join(
            f"{shown(w)} × {shown(gap)}²" for w, gap in zip(weights, gaps, strict=True)
        ),
    )


DRILLS = {
    "expected-brier": expected,
    "kl": divergence,
    "calibration": calibration,
    "read-reliability": read_diagram,
}

"""Costs are expected ones, from each payment's true probability, so luck plays little part."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from coursekit.authoring.cases import Case, Group, Judged, Measure, case
from engine.arrays import Flags, Floats
from engine.imbalance import average_precision
from engine.thresholds import break_even_threshold, cost_of_errors

from .tables import PREVALENCE, SHOWN, TABLES, Payments, payments

LEAST_AP, MOST_KEPT, SURE = 0.2, 0.7, 0.8
Result = tuple[Floats, Floats]


class Setting(NamedTuple):
    payments: Payments
    cost_fp: int
    cost_fn: int
    least_saving: float
    """As a share of what the true probabilities would save."""
    leeway: tuple[float, float]
    """The least and the most that the probabilities may add up to, for each real fraud."""

    def run(self) -> Case:
        call = f"screen(past, new, {self.cost_fp}, {self.cost_fn})"
        return case(call, past=self.payments.past, new=self.payments.new)

    def cost(self, flagged: Flags) -> float:
        risk = self.payments.risk
        fp, fn = (1 - risk)[flagged].sum(), risk[~flagged].sum()
        return float(cost_of_errors(fp, fn, self.cost_fp, self.cost_fn))


def ranks_well(setting: Setting, result: Result) -> Measure:
    p, fraud = result[0], setting.payments.fraud
    ap = average_precision(fraud, p)
    are_labels = set(p) <= {0, 1}
    return Measure(
        ap >= LEAST_AP and not are_labels,
        ap=ap,
        least=LEAST_AP,
        chance=PREVALENCE,
        reversed_ap=average_precision(fraud, -p.astype(np.float64)),
        are_labels=are_labels,
    )


def adds_up(setting: Setting, result: Result) -> Measure:
    p, real = result[0], setting.payments.fraud.sum()
    low, high = (real * factor for factor in setting.leeway)
    in_range = p.min() >= 0 and p.max() <= 1
    passed = in_range and low <= p.sum() <= high
    return Measure(passed, total=p.sum(), real=real, low=low, high=high, in_range=in_range)


def saves_money(setting: Setting, result: Result) -> Measure:
    p, decisions = result
    flagged, even = decisions == 1, break_even_threshold(setting.cost_fp, setting.cost_fn)
    ideal = setting.payments.risk >= even
    baseline = min(setting.cost(np.full(len(p), everyone)) for everyone in (False, True))
    most = baseline - setting.least_saving * (baseline - setting.cost(ideal))
    cost, are_decisions = setting.cost(flagged), set(decisions) <= {0, 1}
    return Measure(
        are_decisions and cost <= most,
        cost=cost,
        most=most,
        baseline=baseline,
        cost_fp=setting.cost_fp,
        cost_fn=setting.cost_fn,
        flagged=flagged.sum(),
        ideal=ideal.sum(),
        are_decisions=are_decisions,
        cuts_at_half=_cuts_at(0.5, p, flagged),
        cuts_at_mirror=_cuts_at(1 - even, p, flagged),
    )


def _cuts_at(threshold: float, p: Floats, flagged: Flags) -> bool:
    return bool(flagged[p > threshold].all() and not flagged[p < threshold].any())


def follows_costs(results: tuple[Floats, Result]) -> Measure:
    unequal, (p, equal) = results
    before, after = np.count_nonzero(unequal), np.count_nonzero(equal)
    # By the answer's own probabilities: a rough model may be sure of no payment, and flag none.
    least, most = np.count_nonzero(p >= SURE) // 2, MOST_KEPT * before
    return Measure(least <= after <= most, before=before, after=after, least=least, most=most)


def groups(random: np.random.Generator) -> list[Group]:
    # The table that can be loaded shows each fault plainly. The hidden one must allow for luck.
    settings = (
        Setting(SHOWN, 2, 60, least_saving=0.7, leeway=(0.5, 1.6)),
        Setting(payments(random), 4, int(random.integers(40, 80)), 0.5, leeway=(0.4, 2.5)),
    )
    runs = [setting.run() for setting in settings]
    like = SHOWN.risk, SHOWN.fraud
    both = case("screen(past, new, 2, 60)[1], screen(past, new, 60, 60)", **TABLES)

    def group(name: str, judge: Callable[[Setting, Result], Measure]) -> Group:
        pairs = zip(runs, settings, strict=True)
        return Group(name, [Judged(run, partial(judge, setting), like) for run, setting in pairs])

    return [
        group("ranking", ranks_well),
        group("probabilities", adds_up),
        group("cost", saves_money),
        Group("other-costs", [Judged(both, follows_costs, (SHOWN.fraud, like))]),
    ]

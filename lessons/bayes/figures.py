from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from coursekit.authoring.charts import (
    Panel,
    Plot,
    Rule,
)
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator
from engine.arrays import Floats
from engine.bayes import joint_scores, normalise_logs, posterior
from engine.scoring_rules import expectation
from lessons._shared.figures import numbered
from lessons.bayes.bells import Bells

_ = translator(__file__)

PEOPLE = 2000
ILL_OR_HEALTHY = np.array([0.01, 0.99])
FLAGGED = [[0.9, 0.05]]
SECTIONS = [0.6, 0.3, 0.1]
EVEN = Bells()
RARE = Bells(prior=0.1)
NESTED = Bells(means=(5, 5), spreads=(0.4, 1.2))
PETAL = 5.3
LOW_THRESHOLD = 0.2


def flagged_people() -> Floats:
    counts: Floats = PEOPLE * joint_scores(ILL_OR_HEALTHY, FLAGGED)[0]
    return counts


def values() -> Iterator[tuple[str, float]]:
    petal = EVEN.densities(np.array([PETAL]))
    examples: dict[str, tuple[ArrayLike, ArrayLike]] = {
        "test": (ILL_OR_HEALTHY, FLAGGED),
        "other": (SECTIONS, [[0.9, 0.6, 0.3]]),
        "spam": ([0.3, 0.7], [[0.5, 0.1]]),
        "news": (SECTIONS, [[0.1, 0.4, 0.7]]),
        "petal": (EVEN.priors, petal),
        "rare": (RARE.priors, petal),
    }
    for name, (priors, likelihoods) in examples.items():
        scores = joint_scores(priors, likelihoods)[0]
        yield f"{name}_evidence", scores.sum()
        for k, probability in enumerate(posterior(priors, likelihoods)[0]):
            yield f"{name}_score{k}", scores[k]
            yield f"{name}_posterior{k}", probability
    yield from zip(("flagged_ill", "flagged_healthy"), flagged_people(), strict=True)
    yield "flagged", flagged_people().sum()
    yield from zip(("density0", "density1"), petal[0], strict=True)
    for name, bells in {"even": EVEN, "rare": RARE, "nested": NESTED}.items():
        yield f"{name}_error", bells.bayes_error
        yield from ((f"{name}_boundary{n}", x) for n, x in enumerate(bells.boundaries()))
    yield "low_boundary", EVEN.boundaries(LOW_THRESHOLD)[0]
    yield "low_error", EVEN.error(LOW_THRESHOLD)
    yield "matching_error", float(expectation(0.7, 0.3, 0.7))
    yield from ((f"combinations{features}", 2**features) for features in (10, 20, 30))
    logs = np.log(joint_scores(*examples["spam"])[0])
    yield from numbered("spam_log", logs)
    yield from numbered("spam_gap", logs - logs.max())
    yield from numbered("spam_shifted", np.exp(logs - logs.max()))
    yield "log_product", 400 * np.log(0.1)
    yield from zip(
        ("shifted0", "shifted1"), normalise_logs(np.array([[-921.0, -920]]))[0], strict=True
    )


def scores_and_posterior(bells: Bells) -> Panel:
    charts = bells.overlap_chart(), bells.posterior_chart()
    return [[bells.with_boundaries(chart)] for chart in charts]


def reading_the_bells() -> Interactive:
    chart = EVEN.likelihood_chart()

    def view(x: float) -> tuple[Panel, str]:
        at = np.array([x])
        sentence = _("Heights: {0:.3f} for ○ and {1:.3f} for ▲. So P(▲∣x) = {p:.2f}.")
        plot = Plot(chart, (Rule(x),), x_control="x")
        return [[plot]], sentence.format(*EVEN.densities(at)[0], p=EVEN.posterior(at)[0])

    return Interactive(Slider("x", _("Length x"), 2.5, 7.5, 0.1, PETAL, "{:.1f}"), view)


def changing_prior() -> Interactive:
    def view(prior: float) -> tuple[Panel, str]:
        bells = Bells(prior)
        panel = [[bells.with_boundaries(c)] for c in (bells.joint_chart(), bells.posterior_chart())]
        return panel, _("The boundary is at {0:.2f} cm.").format(*bells.boundaries())

    return Interactive(Slider("prior", _("Prior of ▲"), 0.05, 0.95, 0.05, RARE.prior), view)


def changing_threshold() -> Interactive:
    def view(t: float) -> tuple[Panel, str]:
        plot = replace(EVEN.with_boundaries(EVEN.posterior_chart(t), t), y_control="t")
        sentence = _("Say ▲ from {0:.2f} cm up. The error rate is {error:.3f}.")
        return [[plot]], sentence.format(*EVEN.boundaries(t), error=EVEN.error(t))

    return Interactive(Slider("t", _("Threshold t"), 0.05, 0.95, 0.05, LOW_THRESHOLD), view)


PICTURES = {
    "bells": reading_the_bells,
    "posterior": lambda: [[EVEN.with_boundaries(EVEN.posterior_chart())]],
    "priors": changing_prior,
    "overlap": lambda: [[EVEN.with_boundaries(EVEN.overlap_chart())]],
    "nested": lambda: scores_and_posterior(NESTED),
    "threshold": changing_threshold,
}

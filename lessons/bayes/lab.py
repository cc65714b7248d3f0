from dataclasses import replace
from functools import lru_cache

import numpy as np

from coursekit.authoring.charts import (
    Table,
)
from coursekit.authoring.ink import CLASS_GLYPHS, Ink, Inked
from coursekit.authoring.labs import (
    Challenge,
    Choice,
    Control,
    Lab,
    Settings,
    Slider,
    View,
    shows,
)
from coursekit.i18n import translator
from engine.naive_bayes import gaussian_fit
from lessons.bayes.bells import SHOWN, Bells, petals

_ = translator(__file__)

CLOSE_ENOUGH = 0.1


def bells_of(settings: Settings) -> Bells:
    means = settings["mean0"], settings["mean1"]
    return Bells(settings["prior"], means, (settings["spread0"], settings["spread1"]))


def describe(bells: Bells, with_flowers: bool) -> View:
    boundaries = bells.boundaries()
    figures = {
        _("Boundary, cm"): ", ".join(f"{x:.2f}" for x in boundaries) or "–",
        _("Bayes error"): f"{bells.bayes_error:.3f}",
        _("Error without seeing x"): f"{bells.priors.min():.3f}",
    }
    rows: list[list[str | Inked]] = [[Inked(name, Ink.MUTED), n] for name, n in figures.items()]
    if with_flowers:
        lengths, species = petals()
        is_wrong = bells.predict(lengths) != species
        for k, name in enumerate([_("○ versicolor, wrong"), _("▲ virginica, wrong")]):
            own = is_wrong[species == k]
            rows.append([Inked(name, Ink.MUTED), f"{own.sum()}/{len(own)}"])
    charts = (
        bells.flower_chart() if with_flowers else bells.overlap_chart(),
        bells.posterior_chart(),
    )
    return View(
        [[bells.with_boundaries(chart)] for chart in charts],
        [Table("lr", rows)],
        _sentence(bells, boundaries, _misfit(bells) if with_flowers else ""),
    )


class BayesLab(Lab):
    def __init__(self) -> None:
        self._describe = lru_cache(maxsize=8)(describe)

    def controls(self, settings: Settings) -> list[Control]:
        start = Bells()
        return [
            Slider("prior", _("Prior of ▲"), 0.02, 0.98, 0.02, start.prior),
            Slider("mean0", _("Mean of ○"), 3, 7, 0.1, start.means[0], "{:.1f}"),
            Slider("mean1", _("Mean of ▲"), 3, 7, 0.1, start.means[1], "{:.1f}"),
            Slider("spread0", _("Spread of ○"), 0.2, 1.5, 0.05, start.spreads[0]),
            Slider("spread1", _("Spread of ▲"), 0.2, 1.5, 0.05, start.spreads[1]),
            Choice("flowers", _("Show"), (_("the errors"), _("real irises"))),
        ]

    def view(self, settings: Settings) -> View:
        view = self._describe(bells_of(settings), bool(settings["flowers"]))
        return view if shows(settings, "posterior") else replace(view, panel=view.panel[:1])

    def challenges(self) -> list[Challenge]:
        return [
            Challenge(
                "same-mean",
                _("With equal means and a prior of 0.50, get the Bayes error below 0.20."),
                _("Spread alone tells them apart: the narrow class wins the middle, and no more."),
                lambda s: (
                    s["mean0"] == s["mean1"] and s["prior"] == 0.5 and bells_of(s).bayes_error < 0.2
                ),
                {"mean1": 4, "spread0": 0.2, "spread1": 1.5},
                needs=("mean1", "spread0", "spread1"),
                hints=(
                    _(
                        "Move the mean of ▲ to 4.0. The red area is the error: what would "
                        "shrink it?"
                    ),
                    _("Make one bell as narrow as you can, and the other as wide."),
                ),
            ),
            Challenge(
                "never",
                _("With the means at least 1 cm apart, make ▲ lose at every x, however far out."),
                _("A rare, narrow class can hide under a wide one. Best is never to predict it."),
                lambda s: (
                    round(abs(s["mean0"] - s["mean1"]), 1) >= 1 and not bells_of(s).ever_wins(1)
                ),
                {"prior": 0.04, "mean1": 5, "spread0": 1.5},
                needs=("prior", "mean0", "posterior"),
                hints=(
                    _("The wider bell always wins far out, so ○ must be the wider one."),
                    _(
                        "Put the means 1 cm apart, and make ▲ so rare that its whole bell "
                        "fits under the other."
                    ),
                ),
            ),
            Challenge(
                "fit",
                _("Show the real irises. Fit both bells to them: each mean and spread within 0.1."),
                _("You have trained a classifier by eye. The next lesson does it by averaging."),
                lambda s: bool(s["flowers"]) and not _misfit(bells_of(s)),
                {"flowers": 1, "mean0": 4.3, "mean1": 5.5, "spread0": 0.45, "spread1": 0.55},
                needs=("flowers",),
                hints=(_("Centre each bell on its flowers, then match its width."),),
            ),
        ]


def _misfit(bells: Bells) -> str:
    """What is most wrong with the bells as a picture of the real petals, if anything."""
    lengths, species = petals()
    _priors, means, variances = gaussian_fit(lengths[:, None], species)
    gaps = np.array([bells.means, bells.spreads]) - np.hstack([means, np.sqrt(variances)]).T
    parameter, k = np.unravel_index(np.abs(gaps).argmax(), gaps.shape)
    if abs(gaps[parameter, k]) <= CLOSE_ENOUGH:
        return ""
    faults = [
        [
            _("The {bell} bell is left of its flowers."),
            _("The {bell} bell is right of its flowers."),
        ],
        [
            _("The {bell} bell is too narrow for its flowers."),
            _("The {bell} bell is too wide for its flowers."),
        ],
    ]
    return faults[parameter][int(gaps[parameter, k] > 0)].format(bell=CLASS_GLYPHS[k])


def _sentence(bells: Bells, boundaries: list[float], misfit: str) -> str:
    first = int(bells.predict(SHOWN[:1])[0])
    if len(set(bells.means)) == len(set(bells.spreads)) == 1:
        decision = _("The bells coincide, so x says nothing and the prior decides alone.")
    elif not bells.ever_wins(1 - first):
        decision = _("{left} is the more probable class at every x, however far out.")
    elif not boundaries:
        decision = _("{left} wins across the whole plot, but {right} wins somewhere beyond it.")
    elif len(boundaries) == 1:
        decision = _("In this range, predict {left} below {x[0]:.2f} cm and {right} above.")
    else:
        decision = _("Predict {right} from {x[0]:.2f} to {x[1]:.2f} cm, and {left} on both sides.")
    floor = _("If these bells are true, no rule errs on less than {error:.1%} of flowers.")
    return f"{decision} {misfit or floor}".format(
        left=CLASS_GLYPHS[first],
        right=CLASS_GLYPHS[1 - first],
        x=boundaries,
        error=bells.bayes_error,
    )


LAB = BayesLab

from functools import lru_cache

from coursekit.authoring.charts import Chart, Table
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Challenge, Choice, Control, Lab, Settings, Slider, View, shows
from coursekit.i18n import translator
from engine.arrays import Floats
from lessons.validation import curves, study
from lessons.validation.study import LAMBDAS, PATIENTS

_ = translator(__file__)

FIRST, PICKED_INSIDE, PICKED_FIRST = range(3)
_NEAR_THE_LOWEST = 0.01


def losses(markers: float, folds: float) -> tuple[Floats, Floats, Floats]:
    """At each λ: in training, across the folds, and on new patients."""
    pick = study.first if markers == FIRST else study.best
    training, later = study.training_and_new_losses(pick)
    return training, study.validation_losses(int(folds), pick, leaks=markers == PICKED_FIRST), later


class ValidationLab(Lab):
    def __init__(self) -> None:
        self._drawn = lru_cache(maxsize=16)(_drawn)

    def controls(self, settings: Settings) -> list[Control]:
        picks = (_("the first 20"), _("best, in folds"), _("best, up front"))
        return [
            curves.lambda_slider(0.1),
            Choice("markers", _("Markers"), picks),
            Slider("folds", _("Folds"), 2, 10, 1, default=5, template="{:.0f}"),
        ]

    def view(self, settings: Settings) -> View:
        at = int(settings["lambda"])
        chart, lines = self._drawn(settings["markers"], settings["folds"], shows(settings, "new"))
        rows: list[list[str | Inked]] = [
            [Inked(f"{line.glyph} {line.name}", line.ink), f"{line.values[at]:.3f}"]
            for line in lines
        ]
        rows.append([Inked(_("baseline"), Ink.MUTED), f"{study.baseline_loss():.3f}"])
        return View(
            [[curves.lambda_plot(chart, at, lines)]],
            [Table("lr", rows, fills_width=False)],
            f"{_diagnosis(settings)} {_fold_sizes(int(settings['folds']))}",
        )

    def challenges(self) -> list[Challenge]:
        return [
            Challenge(
                "choose",
                _("Choose λ as in practice, with no new patients to look at."),
                _("The valley of cross-validation. The training loss alone would pick no penalty."),
                _is_in_the_valley,
                {"lambda": LAMBDAS.index(3)},
                needs=("lambda",),
                hints=(_("One of the two curves is measured on patients that the fit never saw."),),
            ),
            Challenge(
                "leak",
                _(
                    "Fool yourself: get a cross-validated loss under 0.35, from a model that does "
                    "worse than the baseline."
                ),
                _("Picked up front, the 20 best of 200 markers had seen every fold's labels."),
                _is_fooled,
                {"markers": PICKED_FIRST, "lambda": LAMBDAS.index(1)},
                needs=("markers", "new"),
                hints=(
                    _("Which choice of markers reads the labels of the fold that is left out?"),
                    _("Pick them up front, then weaken the penalty a little."),
                ),
            ),
            Challenge(
                "mend",
                _(
                    "Still use the best 20 markers, but mend the leak. Then choose λ, with each "
                    "round fitting on 54 of the 60 patients."
                ),
                _("The figure looks worse and is true. It also asks for a stronger penalty."),
                lambda s: (
                    (s["markers"], s["folds"]) == (PICKED_INSIDE, 10) and _is_in_the_valley(s)
                ),
                {"markers": PICKED_INSIDE, "folds": 10, "lambda": LAMBDAS.index(10)},
                needs=("markers", "folds"),
                hints=(
                    _("Picking markers is part of fitting, so each round must do its own."),
                    _("Each round leaves one fold out. More folds are smaller folds."),
                ),
            ),
        ]


def _drawn(markers: float, folds: float, shows_new: bool) -> tuple[Chart, list[curves.Losses]]:
    training, validated, later = losses(markers, folds)
    lines = [curves.on_training(training), curves.on_folds(validated)]
    if shows_new:
        lines.append(curves.on_new(later))
    return curves.lambda_chart(lines), lines


def _is_in_the_valley(settings: Settings) -> bool:
    validated = losses(settings["markers"], settings["folds"])[1]
    is_lowest = validated[int(settings["lambda"])] <= validated.min() + _NEAR_THE_LOWEST
    return bool(is_lowest and settings["markers"] != PICKED_FIRST)


def _is_fooled(settings: Settings) -> bool:
    _training, validated, later = losses(settings["markers"], settings["folds"])
    at = int(settings["lambda"])
    return bool(validated[at] < 0.35 and later[at] > study.baseline_loss())


def _diagnosis(settings: Settings) -> str:
    if settings["markers"] == PICKED_FIRST:
        return _("A leak: all 60 labels chose the markers, so no fold is really unseen.")
    if _is_in_the_valley(settings):
        return _("This λ is at the bottom of the cross-validated curve.")
    if settings["lambda"] < losses(settings["markers"], settings["folds"])[1].argmin():
        return _("Overfitting: a stronger penalty would do better on unseen patients.")
    return _("Underfitting: the penalty is silencing the signal along with the noise.")


def _fold_sizes(folds: int) -> str:
    sentence = _("Each of {folds} rounds fits on about {rows} patients, and checks on the rest.")
    return sentence.format(folds=folds, rows=round(PATIENTS * (folds - 1) / folds))


LAB = ValidationLab

from coursekit.authoring.charts import (
    Table,
)
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import (
    Challenge,
    Control,
    Lab,
    Settings,
    Slider,
    View,
    shows,
)
from coursekit.authoring.percent import percents
from coursekit.i18n import translator
from engine.odds_ratios import odds_ratio
from lessons.coefficients.scales import END, MEME, START, Model

_ = translator(__file__)


class Comparison:
    """The model that the controls describe, at x and at one step beyond."""

    def __init__(self, settings: Settings) -> None:
        self.model = Model(settings["intercept"], settings["slope"])
        self.start, self.end = settings["x"], settings["x"] + settings["step"]
        self.odds_ratio = odds_ratio(settings["slope"], settings["step"])
        self.before = self.model.probability(self.start)
        self.after = self.model.probability(self.end)
        self.probability_ratio = self.after / self.before


def _number(value: float) -> str:
    if 100 <= value < 100_000:
        return f"{value:.0f}"
    return f"{value:.3f}" if value == 0 or 0.001 <= abs(value) < 100 else f"{value:.1e}"


def _probability(p: float) -> str:
    """Finite odds never read as certainty."""
    return ">0.999" if round(p, 3) == 1 else _number(p)


class OddsLab(Lab):
    def controls(self, settings: Settings) -> list[Control]:
        return [
            Slider("x", _("Age x"), 0, 60, 1, default=20, template="{:.0f}"),
            Slider("step", _("Step"), 1, 20, 1, default=10, template="{:+.0f}"),
            Slider("slope", _("Slope"), -0.15, 0.15, 0.01, MEME.slope, template="{:+.2f}"),
            Slider("intercept", _("Intercept"), -4, 4, 0.1, MEME.intercept, template="{:+.1f}"),
        ]

    def view(self, settings: Settings) -> View:
        step = Comparison(settings)
        model, ages = step.model, (step.start, step.end)
        shift = model.log_odds(step.end) - model.log_odds(step.start)
        scales = [
            (_("Log-odds"), model.log_odds, _number, f"{shift:+.3f}"),
            (_("Odds"), model.odds, _number, f"×{_number(step.odds_ratio)}"),
            (
                _("Probability"),
                model.probability,
                _probability,
                f"×{_number(step.probability_ratio)}",
            ),
        ]
        first = 0 if shows(settings, "log-odds") else 1
        heading = ["", f"{START} {step.start:.0f}", f"{END} {step.end:.0f}", _("change")]
        rows: list[list[str | Inked]] = [[Inked(text, Ink.MUTED) for text in heading]]
        rows += [
            [Inked(name, Ink.MUTED), *(write(scale(x)) for x in ages), Inked(change, Ink.ACCENT)]
            for name, scale, write, change in scales[first:]
        ]
        if model.slope == 0:
            sentence = _("With a slope of 0, age changes nothing: the odds ratio is 1.")
        else:
            before, after = percents(step.before, step.after)
            sentence = _(
                "A step of {step:.0f} multiplies the odds by {ratio:.3f}, from any age. What it "
                "does to the probability, here {before} to {after}, depends on the start."
            ).format(step=settings["step"], ratio=step.odds_ratio, before=before, after=after)
        return View(
            [[plot] for plot in model.plots(*ages)[first:]], [Table("lrrr", rows)], sentence
        )

    def challenges(self) -> list[Challenge]:
        def ratios_agree(step: Comparison) -> bool:
            return step.odds_ratio < 0.5 and step.probability_ratio < 1.1 * step.odds_ratio

        return [
            Challenge(
                "rare",
                _("Keep the odds ratio below 0.5, and get the probability ratio within 10% of it."),
                _("For a rare event, odds and probability nearly agree, and so do their ratios."),
                lambda settings: ratios_agree(Comparison(settings)),
                {"x": 60},
                needs=("x",),
                hints=(
                    _(
                        "Odds and probability nearly agree when both are small. At what ages "
                        "is a click rare?"
                    ),
                ),
            ),
            Challenge(
                "double",
                _("Make a step of 10 years double the odds, as nearly as the slope allows."),
                _("The log of 2 is about 0.7, so slope times step must be too, at any intercept."),
                lambda s: s["step"] == 10 and abs(Comparison(s).odds_ratio - 2) < 0.05,
                {"slope": 0.07},
                needs=("slope", "step", "log-odds"),
                hints=(
                    _("The odds ratio is exp(slope × step). Above 1, it needs a positive slope."),
                ),
            ),
            Challenge(
                "ceiling",
                _("Multiply the odds by 3 or more, from a probability above 99%."),
                _("Odds have no ceiling. Probability does, so a large ratio can barely move it."),
                lambda s: Comparison(s).odds_ratio >= 3 and Comparison(s).before > 0.99,
                {"slope": 0.12},
                needs=("slope", "intercept"),
                hints=(
                    _(
                        "Raise the slope until the odds triple. Then start from a higher age,"
                        " or a higher intercept."
                    ),
                ),
            ),
        ]


LAB = OddsLab

from collections.abc import Sequence

from coursekit.authoring.charts import Table
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Challenge, Control, Lab, Settings, Slider, View, shows
from coursekit.i18n import translator
from lessons.confounding.figures import EFFECT, GAP, STUDENTS
from lessons.confounding.plots import odds_ratios, pass_rates
from lessons.confounding.students import Effect, School

_ = translator(__file__)

_CLEARLY_UNEVEN, _ALIKE = 0.8, 0.005


def school_at(settings: Settings) -> School:
    return School.expected(*(settings[key] for key in ("share", "gap", "effect", "students")))


class ConfoundingLab(Lab):
    def controls(self, settings: Settings) -> list[Control]:
        return [
            Slider("share", _("Tutored: behind"), 0.1, 0.9, 0.05, default=0.5, template="{:.0%}"),
            Slider("gap", _("Odds if behind"), 1, 20, 1, default=GAP, template="÷{:.0f}"),
            Slider("effect", _("Odds if tutored"), 0.5, 3, 0.1, default=EFFECT, template="×{:.1f}"),
            Slider("students", _("Students"), 100, 3000, 100, default=STUDENTS, template="{:.0f}"),
        ]

    def view(self, settings: Settings) -> View:
        school = school_at(settings)
        effects = {_("crude"): school.crude, _("adjusted"): school.adjusted}
        columns = 4 if shows(settings, "p-values") else 3
        heading = [Inked(text, Ink.MUTED) for text in ("", _("ratio"), "95%", "p")]
        rows: list[Sequence[str | Inked]] = [heading]
        rows += [[name, *_cells(effect)] for name, effect in effects.items()]
        sentence = _(
            "Of the tutored, {share:.0%} were behind, against {others:.0%} of the rest. "
            "Over all, {tutored:.0%} of the tutored pass, against {rest:.0%}."
        )
        share, (rest, tutored) = settings["share"], school.pass_rates[2]
        if share == 0.5 and not _agree(school):
            sentence = _(
                "Half of each group were behind, so nothing confounds. The crude ratio is "
                "nearer 1 only because it pools unlike students."
            )
        return View(
            [[pass_rates(school)], [odds_ratios(effects)]],
            [Table("lrrr"[:columns], [row[:columns] for row in rows])],
            sentence.format(share=share, others=1 - share, tutored=tutored, rest=rest),
        )

    def challenges(self) -> list[Challenge]:
        return [
            Challenge(
                "paradox",
                _("Tutoring helps everyone. Make it look harmful: a crude odds ratio below 0.5."),
                _("Simpson's paradox: each group's line rises, and the line for all falls."),
                lambda s: s["effect"] > 1 and school_at(s).crude.ratio < 0.5,
                {"share": 0.9},
                needs=("share",),
                hints=(_("Who would have to get the tutoring, for its results to look poor?"),),
            ),
            Challenge(
                "one-arrow",
                _("Keep 80% or more of the tutored behind, yet make the two odds ratios agree."),
                _("A confounder needs both links. Cut the one to passing, and it does no harm."),
                lambda s: s["share"] >= _CLEARLY_UNEVEN and _agree(school_at(s)),
                {"share": 0.8, "gap": 1},
                needs=("gap", "share"),
                hints=(_("What if being behind made no difference to the odds of passing?"),),
            ),
            Challenge(
                "false-discovery",
                _("Make useless tutoring (×1.0) look helpful, with a crude p below 0.001."),
                _("A tiny p-value speaks against luck, not confounding. More rows will not help."),
                lambda s: s["effect"] == 1 and _looks_helpful(school_at(s).crude),
                {"effect": 1, "share": 0.2},
                needs=("effect", "students", "p-values"),
                hints=(
                    _("Set the effect of tutoring to ×1.0, and let being behind matter."),
                    _("This time, give the tutoring to those who would pass anyway."),
                ),
            ),
        ]


def _agree(school: School) -> bool:
    return abs(school.crude.ratio - school.adjusted.ratio) < _ALIKE


def _looks_helpful(effect: Effect) -> bool:
    return effect.ratio > 1 and effect.p_value < 0.001


def _cells(effect: Effect) -> list[str]:
    p = "<0.001" if effect.p_value < 0.001 else f"{effect.p_value:.3f}"
    return [f"{effect.ratio:.2f}", "{:.2f}–{:.2f}".format(*effect.interval), p]


LAB = ConfoundingLab

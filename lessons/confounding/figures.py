import numpy as np

from coursekit.authoring.charts import (
    Area,
    Axis,
    Bar,
    BarList,
    Chart,
    Line,
    Panel,
    Plot,
    Rule,
    Table,
)
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Choice, Interactive, Slider
from coursekit.i18n import translator
from engine.arrays import Floats
from engine.curves import roc_auc
from engine.fitting.weighted import weighted_fit
from engine.intervals import wald_interval, wald_p_value
from engine.logistic import linear_score, sigmoid
from engine.naive_bayes import gaussian_density
from engine.odds_ratios import (
    odds_ratio,
    odds_ratio_interval,
    table_odds_ratio,
    table_standard_error,
)
from lessons._shared.figures import Figures, numbered
from lessons.confounding.plots import intervals, odds_ratios, pass_rates
from lessons.confounding.students import SCHOOL, SHIFTS, Effect, School, fit_shifts, two_quizzes

_ = translator(__file__)

GAP, EFFECT, STUDENTS = 7, 2, 500


def values() -> Figures:
    yield from numbered("n", SCHOOL.counts)
    yield from numbered("all", SCHOOL.counts.sum(axis=0))
    yield from numbered("rate", SCHOOL.pass_rates)
    effects = {"crude": SCHOOL.crude, "adjusted": SCHOOL.adjusted, "behind": SCHOOL.of_being_behind}
    for name, effect in effects.items():
        yield name, effect.ratio
        yield from ((f"{name}_{part}", value) for part, value in effect._asdict().items())
    yield "p", SCHOOL.adjusted.p_value
    yield "not_p", 1 - SCHOOL.adjusted.p_value
    yield "z", SCHOOL.adjusted.beta / SCHOOL.adjusted.standard_error
    for name, counts in zip(("ahead", "late"), SCHOOL.counts, strict=True):
        cells = counts.ravel()[::-1]
        yield f"{name}_ratio", table_odds_ratio(*cells)
        yield f"{name}_error", table_standard_error(*cells)
    ahead = Effect(np.log(EFFECT), table_standard_error(*SCHOOL.counts[0].ravel()))
    yield from numbered("ahead_interval", np.array(ahead.interval))
    yield "ahead_p", ahead.p_value
    yield from numbered("shift_odds", SHIFTS[:, 1] / SHIFTS[:, 0])
    yield "evening_over_afternoon", odds_ratio(fit_shifts(1)[3], 1)
    yield from numbered("asked", np.array(odds_ratio_interval(0.69, 0.32, 1)))
    even = School.expected(0.5, GAP, EFFECT, STUDENTS)
    yield from numbered("even", even.pass_rates)
    yield "even_crude", even.crude.ratio


def simpson() -> Interactive:
    def view(share: float) -> tuple[Panel, str]:
        school = School.expected(share, GAP, EFFECT, STUDENTS)
        sentence = _("The odds ratio is {effect} in each group, and {crude:.2f} over all.")
        return [[pass_rates(school)]], sentence.format(effect=EFFECT, crude=school.crude.ratio)

    label = _("Tutored who are behind")
    return Interactive(Slider("share", label, 0.1, 0.9, 0.05, 0.5, "{:.0%}"), view)


def reference() -> Interactive:
    names = _("morning"), _("afternoon"), _("evening")
    heading = [Inked(text, Ink.MUTED) for text in (_("shift"), _("coefficient"), _("P(pass)"))]

    def view(choice: float) -> tuple[Panel, str]:
        intercept, *betas = fit_shifts(int(choice)).round(9) + 0.0
        ratios = odds_ratio(betas, 1)
        rows = [
            [name, f"{beta:.2f}".replace("-", "−"), f"{sigmoid(intercept + beta):.2f}"]
            for name, beta in zip(names, betas, strict=True)
        ]
        bars = [Bar(name, r, Ink.ACCENT, f"{r:.2f}") for name, r in zip(names, ratios, strict=True)]
        title = _("Odds ratio against the {shift}").format(shift=names[int(choice)])
        panel: Panel = [[BarList(title, bars, reach=3)], [Table("lrr", [heading, *rows])]]
        sentence = _("The intercept is {intercept:.2f}: the log-odds of passing in the {shift}.")
        return panel, sentence.format(intercept=intercept, shift=names[int(choice)])

    return Interactive(Choice("reference", _("Reference"), names), view)


def more_students() -> Interactive:
    def view(students: float) -> tuple[Panel, str]:
        effect = School(SCHOOL.counts * students / SCHOOL.counts.sum()).adjusted
        sentence = _("Standard error {e.standard_error:.2f}: from {i.low:.2f} to {i.high:.2f}.")
        return [[odds_ratios({_("adjusted"): effect})]], sentence.format(
            e=effect, i=effect.interval
        )

    return Interactive(Slider("students", _("Students"), 100, 3000, 100, STUDENTS, "{:.0f}"), view)


def tails() -> Interactive:
    def bell(low: float, high: float) -> tuple[Floats, Floats]:
        z = np.linspace(low, high, 100)
        return z, gaussian_density(z, 0, 1)

    def view(z: float) -> tuple[Panel, str]:
        layers: list[Area | Line] = [Area(*bell(-4, -z), Ink.ACCENT), Area(*bell(z, 4), Ink.ACCENT)]
        axes = Axis(-4, 4, (-4, -2, 0, 2, 4), "z"), Axis(0, 0.4, (0, 0.4))
        chart = Chart(_("z, if the true β is 0"), *axes, [*layers, Line(*bell(-4, 4), Ink.TEXT)])
        sentence = _("The tails beyond the two lines hold p = {p:.3f} of the area.")
        return [[Plot(chart, (Rule(-z), Rule(z)))]], sentence.format(p=wald_p_value(z, 1))

    return Interactive(Slider("z", "z", 0, 3, 0.1, default=1, template="{:.1f}"), view)


def collinear() -> Interactive:
    def view(correlation: float) -> tuple[Panel, str]:
        X, passed = two_quizzes(correlation)
        fit = weighted_fit(X, passed, np.ones(len(X)))
        effects = {_("quiz {n}").format(n=n + 1): Effect.of(fit, n) for n in range(2)}
        rows = {name: (effect.beta, wald_interval(*effect)) for name, effect in effects.items()}
        x = Axis(-2, 3, tuple(range(-2, 4)), _("coefficient"))
        sentence = _("The standard errors are {:.2f} and {:.2f}. The AUC is {auc:.3f}.")
        auc = roc_auc(passed, linear_score(X, fit.beta))
        plot = intervals(_("95% interval"), x, 0, rows)
        return [[plot]], sentence.format(*fit.standard_errors[1:], auc=auc)

    return Interactive(Slider("correlation", _("Correlation"), 0, 0.99, 0.03, default=0), view)


PICTURES = {
    "simpson": simpson,
    "reference": reference,
    "more-students": more_students,
    "tails": tails,
    "collinear": collinear,
}

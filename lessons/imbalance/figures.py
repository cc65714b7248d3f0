import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Marker, Panel, Plot, Points
from coursekit.authoring.ink import CLASS_GLYPHS, CLASS_INKS, Ink, Inked, class_keys
from coursekit.authoring.labs import Choice, Interactive, Slider
from coursekit.i18n import translator
from engine.arrays import Counts, Floats
from engine.curves import roc_auc
from engine.fitting.recalibration import Calibrator, isotonic_regression, platt_scaling
from engine.fitting.weighted import weighted_fit
from engine.imbalance import average_precision, balanced_weights, shift_prior, smote
from engine.logistic import linear_score, sigmoid
from engine.losses import brier_score
from engine.metrics import apply_threshold, confusion_counts
from engine.odds_ratios import probability_after
from engine.thresholds import break_even_threshold, total_costs
from lessons._shared.figures import Figures
from lessons.imbalance.payments import (
    COST_FN,
    COST_FP,
    PREVALENCE,
    ROWS,
    Part,
    Remedy,
    Repair,
    fit,
    fit_with_weight,
    log_odds,
    payments,
    probabilities,
)
from lessons.imbalance.plots import precision_chart, reliability_chart, roc_chart

_ = translator(__file__)

SIX_CASES = np.array([1, 0, 1, 0, 0, 1]), np.array([0.9, 0.8, 0.7, 0.5, 0.4, 0.2])
TIED_CASES = np.array([1, 1, 0, 1, 0]), np.array([0.9, 0.6, 0.6, 0.6, 0.2])
VALIDATION_SIZES = (250, 500, 1000, 2500, 5000)


def values() -> Figures:
    y, plain = payments(Part.TEST).y, probabilities(Remedy.NONE)
    even = break_even_threshold(COST_FP, COST_FN)
    settings = {remedy.name.lower(): (probabilities(remedy), 0.5) for remedy in Remedy}
    for name, (p, t) in (settings | {"low": (plain, PREVALENCE), "even": (plain, even)}).items():
        counts = confusion_counts(y, apply_threshold(p, t))
        for measure in ("tp", "recall", "precision", "accuracy"):
            yield f"{name}_{measure}", getattr(counts, measure)
        yield f"{name}_ap", average_precision(y, p)
        yield f"{name}_mean", p.mean()
    yield from {"rows": ROWS, "frauds": y.sum(), "legitimate": ROWS - y.sum()}.items()
    yield from {"baseline": 1 - y.mean(), "auc": roc_auc(y, plain), "even": even}.items()
    yield "ap_six", average_precision(*SIX_CASES)
    yield "auc_six", roc_auc(*SIX_CASES)
    yield "ap_tied", average_precision(*TIED_CASES)
    yield "fraud_weight", balanced_weights(y)[0]
    yield "legitimate_weight", balanced_weights(y)[-1]
    yield "undone", probability_after(0.9, 1 / 49)
    yield "undone_mean", probabilities(Remedy.WEIGHTS, Repair.PRIOR).mean()
    yield "shifted", shift_prior(0.5, 0.2, 0.1)
    yield "pooled", isotonic_regression([0, 1, 0, 0, 1, 1], range(1, 7))([2])[0]
    yield from _library_values()


def _library_values() -> Figures:
    """What the lesson's code prints, to the two decimals that its penalty and folds leave alone."""
    y = np.tile([1] + [0] * 49, 200)
    X = np.random.RandomState(0).normal(2 * y)[:, None]
    beta = weighted_fit(X[:5000], y[:5000], balanced_weights(y[:5000])).beta
    seen, new = np.split(linear_score(X, beta), 2)
    yield "library_ap", average_precision(y[5000:], new)
    yield "library_mean", sigmoid(new).mean()
    yield "library_repaired", platt_scaling(y[:5000], seen)(new).mean()


def two_curves() -> Interactive:
    beta = fit(Remedy.NONE)

    def view(prevalence: float) -> tuple[Panel, str]:
        y, z = payments(Part.TEST, prevalence).y, log_odds(beta, Part.TEST, prevalence)
        counts = confusion_counts(y, apply_threshold(z, np.quantile(z[y == 1], 0.2)))
        sentence = _("Catching {c.recall:.0%} of the frauds (◆), {wrong:.0%} of alarms are false.")
        roc = Plot(roc_chart(y, z), (Marker(counts.false_positive_rate, counts.recall),))
        precision = Plot(precision_chart(y, z), (Marker(counts.recall, counts.precision),))
        return [[roc], [precision]], sentence.format(c=counts, wrong=1 - counts.precision)

    return Interactive(Slider("prevalence", _("Prevalence"), 0.02, 0.5, 0.02, 0.5, "{:.0%}"), view)


def cost() -> Interactive:
    y, p = payments(Part.TEST).y, probabilities(Remedy.NONE)
    grid = np.arange(2, 101) / 200
    costs = total_costs(y, p, grid, COST_FP, COST_FN)
    axes = Axis(0, 0.5, (0, 0.25, 0.5), _("threshold")), Axis.up_to(costs.max())
    chart = Chart(_("Cost of the errors"), *axes, [Line(grid, costs, Ink.TEXT)])

    def view(threshold: float) -> tuple[Panel, str]:
        counts = confusion_counts(y, apply_threshold(p, threshold))
        paid = costs[np.abs(grid - threshold).argmin()]
        sentence = _("{c.fn} frauds missed and {c.fp} false alarms cost {paid:.0f}.")
        plot = Plot(chart, (Marker(threshold, paid),), x_control="threshold")
        return [[plot]], sentence.format(c=counts, paid=paid)

    return Interactive(Slider("threshold", _("Threshold"), 0.025, 0.5, 0.025, 0.5, "{:.3f}"), view)


def resampled() -> Interactive:
    X, y = payments(Part.TRAINING)
    frauds, legitimate = X[y == 1][:6], X[y == 0][:40]
    lacking = len(legitimate) - len(frauds)
    axes = Axis(-3, 4, (-2, 0, 2, 4), _("amount")), Axis(-3, 4, (-2, 0, 2, 4), _("distance"))
    legend = [*class_keys(_("legitimate"), _("fraud")), Inked(_("+ invented"), Ink.ACCENT)]
    states = [
        (legitimate, frauds[:0], _("A small sample: {many} legitimate payments and {few} frauds.")),
        (legitimate, frauds[:0], _("{many} against {many}, but each copy lies on its original.")),
        (legitimate[: len(frauds)], frauds[:0], _("{few} against {few}: {lacking} rows are lost.")),
        (legitimate, smote(frauds, lacking, 2), _("{lacking} new frauds lie between real ones.")),
    ]

    def view(choice: float) -> tuple[Panel, str]:
        kept, invented, sentence = states[int(choice)]
        layers = [
            Points(kept[:, 0], kept[:, 1], CLASS_INKS[0], CLASS_GLYPHS[0]),
            Points(invented[:, 0], invented[:, 1], Ink.ACCENT, "+"),
            Points(frauds[:, 0], frauds[:, 1], CLASS_INKS[1], CLASS_GLYPHS[1]),
        ]
        chart = Chart(_("Training rows"), *axes, layers, legend[: 3 if len(invented) else 2])
        return [[Plot(chart)]], sentence.format(
            many=len(legitimate), few=len(frauds), lacking=lacking
        )

    options = _("none"), _("oversampling"), _("undersampling"), "SMOTE"
    return Interactive(Choice("resampling", _("Resampling"), options), view)


def inflated() -> Interactive:
    y = payments(Part.TEST).y

    def view(weight: float) -> tuple[Panel, str]:
        p = sigmoid(log_odds(fit_with_weight(weight), Part.TEST))
        sentence = _("The probabilities add up to {expected:.0f} frauds. There are {real}.")
        panel = [[Plot(precision_chart(y, p))], [Plot(reliability_chart(y, p))]]
        return panel, sentence.format(expected=p.sum(), real=y.sum())

    return Interactive(Slider("weight", _("Weight of a fraud"), 1, 49, 2, 1, "×{:.0f}"), view)


def _held_out(rows: int = ROWS) -> tuple[Counts, Floats]:
    """Labels and the weighted model's log-odds, for an even spread of the validation payments."""
    y, z = payments(Part.VALIDATION).y, log_odds(fit(Remedy.WEIGHTS), Part.VALIDATION)
    return y[:: ROWS // rows], z[:: ROWS // rows]


def _mapping(title: str, curves: list[tuple[str, Ink, Calibrator]]) -> Chart:
    z = np.linspace(-2, 8, 201)
    lines = [Line(z, curve(z), ink) for _name, ink, curve in curves]
    legend = [Inked(name, ink) for name, ink, _curve in curves if name]
    axes = Axis(-2, 8, (-2, 0, 2, 4, 6, 8), _("score")), Axis.unit("p")
    return Chart(title, *axes, lines, legend)


def platt() -> Interactive:
    repaired = platt_scaling(*_held_out())
    before, after = (_("○ before"), Ink.MUTED, sigmoid), (_("◆ after"), Ink.ACCENT, repaired)
    chart = _mapping(_("The weighted model"), [before, after])

    def view(score: float) -> tuple[Panel, str]:
        sentence = _("The model said {said:.2f}. Platt scaling makes it {meant:.2f}.")
        said, meant = sigmoid(score), float(repaired(score))
        marks = Marker(score, said, "○", Ink.TEXT), Marker(score, meant)
        plot = Plot(chart, marks, x_control="score")
        return [[plot]], sentence.format(said=said, meant=meant)

    return Interactive(Slider("score", _("Score"), -2, 8, 0.5, 2, "{:.1f}"), view)


def two_repairs() -> Interactive:
    y, z = payments(Part.TEST).y, log_odds(fit(Remedy.WEIGHTS), Part.TEST)

    def view(choice: float) -> tuple[Panel, str]:
        held_out = _held_out(VALIDATION_SIZES[int(choice)])
        smooth, steps = platt_scaling(*held_out), isotonic_regression(*held_out)
        panel = [
            [Plot(_mapping(title, [("", Ink.ACCENT, curve)]))]
            for title, curve in (("Platt", smooth), (_("Isotonic"), steps))
        ]
        sentence = _("From {frauds} frauds. Brier score on the test rows: {:.4f} and {:.4f}.")
        losses = (brier_score(y, curve(z)) for curve in (smooth, steps))
        return panel, sentence.format(*losses, frauds=held_out[0].sum())

    return Interactive(Choice("rows", _("Held-out rows"), tuple(map(str, VALIDATION_SIZES))), view)


PICTURES = {
    "two-curves": two_curves,
    "six-cases": lambda: [[Plot(precision_chart(*SIX_CASES))]],
    "cost": cost,
    "resampled": resampled,
    "inflated": inflated,
    "platt": platt,
    "two-repairs": two_repairs,
}

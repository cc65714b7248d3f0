from functools import cache

import numpy as np

from coursekit.authoring.charts import Axis, Bars, Chart, Line, Panel, Plot, Points
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator
from engine.arrays import Floats
from engine.validation import k_fold
from lessons._shared.figures import Figures
from lessons.validation import curves, leaks, study
from lessons.validation.study import LAMBDAS, TRUE_COEFFICIENTS, USED

_ = translator(__file__)

FOLDS, HOSPITALS = 5, 20
_SIZES = np.arange(1.0, USED + 1)


@cache
def losses_by_markers() -> tuple[Floats, Floats]:
    """With next to no penalty: on the training patients, and on new ones."""
    losses = []
    for size in range(1, USED + 1):
        old = study.patients().markers(np.arange(size))
        new = study.new_patients(study.first).markers(np.arange(size))
        model = study.fit(old, LAMBDAS[0])
        losses.append((study.loss(model, old), study.loss(model, new)))
    training, later = np.transpose(losses)
    return training, later


def values() -> Figures:
    y = study.patients().y
    yield from {"patients": len(y), "used": USED, "markers": study.MARKERS}.items()
    yield from {"telling": len(TRUE_COEFFICIENTS), "hospitals": HOSPITALS}.items()
    yield from {"returning": leaks.RETURNING, "visits": leaks.VISITS}.items()
    yield "fitted_on", len(k_fold(len(y), FOLDS)[0][0])
    yield "baseline", study.baseline_loss()
    training, later = study.training_and_new_losses(study.first)

    def at_lambda(name: str, at: int) -> Figures:
        yield f"{name}_lambda", LAMBDAS[at]
        yield f"{name}_training", training[at]
        yield f"{name}_new", later[at]

    yield from at_lambda("weak", 2)
    yield from at_lambda("strong", -1)
    validated = study.validation_losses(FOLDS, study.first)
    yield from at_lambda("best", int(validated.argmin()))
    yield "best_validated", validated.min()
    yield from zip(("picked_first", "picked_inside"), leaks.picking_first_and_inside(), strict=True)
    yield from zip(
        ("by_visit", "by_patient"), leaks.splitting_by_visit_and_by_patient(), strict=True
    )


def markers() -> Interactive:
    training, later = losses_by_markers()
    both = [curves.on_training(training), curves.on_new(later)]
    axis = Axis(0, USED, (0, 5, 10, 15, 20), _("markers"), least_step=1)
    chart = curves.loss_chart(_SIZES, axis, both)

    def view(size: float) -> tuple[Panel, str]:
        at = int(size) - 1
        sentence = _("The loss is {training:.2f} in training, and {new:.2f} on new patients.")
        plot = Plot(chart, curves.loss_marks(_SIZES, at, both), x_control="markers")
        return [[plot]], sentence.format(training=training[at], new=later[at])

    return Interactive(Slider("markers", _("Markers"), 1, USED, 1, 4, "{:.0f}"), view)


def shrinking() -> Interactive:
    patients = study.patients().markers(np.arange(USED))
    later = study.training_and_new_losses(study.first)[1]
    telling = len(TRUE_COEFFICIENTS)

    def view(position: float) -> tuple[Panel, str]:
        sizes = np.abs(study.fit(patients, LAMBDAS[int(position)]).coefficients_)
        edges, top = np.arange(USED + 1) + 0.5, max(sizes.max(), 1)
        bars = [
            Bars(edges[: telling + 1], sizes[:telling], Ink.ACCENT, solid=True),
            Bars(edges[telling:], sizes[telling:], Ink.MUTED, solid=True),
        ]
        legend = [Inked(_("1 to 4 matter"), Ink.ACCENT), Inked(_("· the rest is noise"), Ink.MUTED)]
        x = Axis(0.5, USED + 0.5, (1, 5, 10, 15, 20), _("marker"), least_step=1)
        chart = Chart(_("Size of each coefficient"), x, Axis.up_to(top), bars, legend)
        sentence = _("The largest is {largest:.2f}. The loss on new patients is {new:.2f}.")
        return [[Plot(chart)]], sentence.format(largest=sizes.max(), new=later[int(position)])

    return Interactive(curves.lambda_slider(0.01), view)


def hospitals() -> Interactive:
    """One patient's risk, as each hospital's model sees it."""
    samples = [study.simulate(seed).markers(np.arange(USED)) for seed in range(HOSPITALS)]
    patient = np.random.RandomState(0).normal(size=(1, USED))
    patient[0, : len(TRUE_COEFFICIENTS)] = 0.5, -0.4, 0.3, -0.3
    truth = study.true_risk(patient)[0]
    x = Axis(0, HOSPITALS + 1, (1, 10, HOSPITALS), _("hospital"), least_step=1)

    def view(position: float) -> tuple[Panel, str]:
        models = (study.fit(sample, LAMBDAS[int(position)]) for sample in samples)
        risks = np.array([model.predict_proba(patient)[0, 1] for model in models])
        layers: list[Line | Points] = [
            Line([x.low, x.high], [truth, truth], Ink.ACCENT),
            Points(np.arange(1, HOSPITALS + 1), risks, Ink.TEXT, "●"),
        ]
        legend = [Inked(_("the truth, {risk:.2f}").format(risk=truth), Ink.ACCENT)]
        chart = Chart(_("Predicted risk"), x, Axis.unit(), layers, legend)
        sentence = _("They average {mean:.2f}, and range from {low:.2f} to {high:.2f}.")
        return [[Plot(chart)]], sentence.format(
            mean=risks.mean(), low=risks.min(), high=risks.max()
        )

    return Interactive(curves.lambda_slider(0.01), view)


def choosing() -> Interactive:
    training = study.training_and_new_losses(study.first)[0]
    validated = study.validation_losses(FOLDS, study.first)
    both = [curves.on_training(training), curves.on_folds(validated)]
    chart = curves.lambda_chart(both)

    def view(position: float) -> tuple[Panel, str]:
        sentence = _("The loss is {training:.3f} in training, and {folds:.3f} across the folds.")
        figures = {"training": training[int(position)], "folds": validated[int(position)]}
        return [[curves.lambda_plot(chart, position, both)]], sentence.format(**figures)

    return Interactive(curves.lambda_slider(0.1), view)


PICTURES = {
    "markers": markers,
    "shrinking": shrinking,
    "hospitals": hospitals,
    "choosing": choosing,
}

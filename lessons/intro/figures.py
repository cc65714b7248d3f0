from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from coursekit.authoring.charts import (
    Axis,
    Chart,
    Line,
    Marker,
    Panel,
    Plot,
)
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator
from engine.losses import zero_one_loss
from lessons._shared.emails import SET_SIZE, draw_emails, emails
from lessons.intro.scenes import ERROR_GLYPHS, Classifier, inbox, points

_ = translator(__file__)

LINE = 45, 0
NEW_EMAIL = 28, 6
MANY = 100_000
STREAM = 1_000


def expected_loss(classifier: Classifier) -> float:
    X, y = draw_emails(MANY, seed=1)
    return zero_one_loss(y, classifier(X))


def values() -> Iterator[tuple[str, float]]:
    scene, data = inbox(), emails()
    yield "size", SET_SIZE
    yield "spam", int(data.y_train.sum())
    yield "wanted", SET_SIZE - int(data.y_train.sum())
    for row in range(3, 6):
        yield from zip((f"capitals{row}", f"links{row}"), data.X_train[row], strict=True)
    classifiers: dict[str, Classifier] = {
        "line": scene.line(*LINE),
        "memoriser": scene.memoriser,
        "baseline": lambda X: np.zeros(len(X), np.int64),
    }
    for name, classifier in classifiers.items():
        loss = zero_one_loss(data.y_train, classifier(data.X_train))
        yield f"{name}_train", loss
        yield f"{name}_errors", loss * SET_SIZE
        yield f"{name}_test", zero_one_loss(data.y_test, classifier(data.X_test))
    yield "line_accuracy", 1 - zero_one_loss(data.y_train, classifiers["line"](data.X_train))
    yield "line_expected", expected_loss(classifiers["line"])


def training_plot(classifier: Classifier | None = None, *extra: Marker) -> Panel:
    data = emails()
    chart = inbox().chart("", classifier)
    return [[Plot(chart, (*points(data.X_train, data.y_train), *extra))]]


def held_out_plots() -> Panel:
    scene, data = inbox(), emails()
    classifiers = {_("Line"): scene.line(*LINE), _("Memoriser"): scene.memoriser}
    return [
        [Plot(scene.chart(title, classifier), points(data.X_test, data.y_test, classifier))]
        for title, classifier in classifiers.items()
    ]


def settling() -> Interactive:
    """The line's loss so far, as fresh emails are added to the test set."""
    line, data = inbox().line(*LINE), emails()
    X_fresh, y_fresh = draw_emails(STREAM, seed=36)
    truth, predicted = np.append(data.y_test, y_fresh), line(np.vstack([data.X_test, X_fresh]))
    sizes, expected = np.arange(SET_SIZE, STREAM + 1, 5), expected_loss(line)
    layers = [
        Line([0, STREAM], [expected, expected], Ink.FAINT),
        Line(sizes, [zero_one_loss(truth[:n], predicted[:n]) for n in sizes], Ink.TEXT),
    ]
    x, y = Axis(0, STREAM, (0, 500, STREAM), _("test emails")), Axis(0.05, 0.25, (0.05, 0.25))
    legend = [Inked(_("flat line: expected loss, {loss:.3f}").format(loss=expected), Ink.MUTED)]
    chart = Chart(_("Test loss"), x, y, layers, legend)

    def view(size: float) -> tuple[Panel, str]:
        loss = zero_one_loss(truth[: int(size)], predicted[: int(size)])
        sentence = _("{errors:.0f} errors in {size:.0f} test emails: a loss of {loss:.3f}.")
        plot = Plot(chart, (Marker(size, loss),), x_control="size")
        return [[plot]], sentence.format(errors=loss * size, size=size, loss=loss)

    return Interactive(Slider("size", _("Emails"), SET_SIZE, STREAM, 20, SET_SIZE, "{:.0f}"), view)


def sliding_line() -> Interactive:
    scene, (X, _X_test, y, _y_test) = inbox(), emails()
    errors = Inked(" ".join([*ERROR_GLYPHS, _("errors")]), Ink.WRONG)

    def view(shift: float) -> tuple[Panel, str]:
        line = scene.line(LINE[0], shift)
        chart, loss = scene.chart("", line), zero_one_loss(y, line(X))
        plot = Plot(replace(chart, legend=[*chart.legend, errors]), points(X, y, line))
        sentence = _("Errors: {errors:.0f} of {size}. Loss {loss:.2f}, accuracy {right:.2f}.")
        return [[plot]], sentence.format(
            errors=loss * len(y), size=len(y), loss=loss, right=1 - loss
        )

    return Interactive(Slider("shift", _("Slide"), -0.6, 0.6, 0.04, LINE[1], "{:+.2f}"), view)


PICTURES = {
    "inbox": lambda: training_plot(None, Marker(*NEW_EMAIL, _("◆ new email"))),
    "line": lambda: training_plot(inbox().line(*LINE)),
    "sliding-line": sliding_line,
    "memoriser": lambda: training_plot(inbox().memoriser),
    "test": held_out_plots,
    "settling": settling,
}

from dataclasses import replace
from functools import lru_cache

import numpy as np

from coursekit.authoring.charts import (
    Chart,
    Marker,
    Plot,
    Table,
)
from coursekit.authoring.ink import Ink, Inked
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
from engine.arrays import Counts, Floats
from engine.losses import zero_one_loss
from lessons.intro.scenes import ERROR_GLYPHS, Classifier, Scene, inbox, points, rings, tumours

_ = translator(__file__)

EMAILS, TUMOURS, RINGS = range(3)


def _charts(scene: Scene, angle: float, shift: float, is_alone: bool) -> tuple[Chart, Chart]:
    test = scene.chart(_("Test"), scene.line(angle, shift))
    errors = Inked(" ".join([*ERROR_GLYPHS, _("errors")]), Ink.WRONG)
    legend = [*test.legend, errors] if is_alone else [errors]
    return replace(test, title=_("Training"), legend=legend), test


class BoundaryLab(Lab):
    def __init__(self) -> None:
        self._scenes = inbox(), tumours(), rings()
        self._charts = lru_cache(maxsize=8)(_charts)

    def controls(self, settings: Settings) -> list[Control]:
        return [
            Slider("angle", _("Turn"), -180, 180, 5, default=90, template="{:.0f}°"),
            Slider("shift", _("Slide"), -0.7, 0.7, 0.02, default=-0.08, template="{:+.2f}"),
            Choice("data", _("Data"), (_("emails"), _("real tumours"), _("rings"))),
            Choice("open", _("Test set"), (_("sealed"), _("opened"))),
        ]

    def view(self, settings: Settings) -> View:
        scene, line = self._scene(settings), self._line(settings)
        X_train, X_test, y_train, y_test = scene.data
        has_test = shows(settings, "open")
        training, test = self._charts(scene, settings["angle"], settings["shift"], not has_test)
        # The baseline is a classifier too, so it may learn only from the training labels.
        commonest = np.bincount(y_train).argmax()
        rows = [
            [Inked(text, Ink.MUTED) for text in ("", _("errors"), _("loss"), _("baseline"))],
            _row(training.title, X_train, y_train, line, commonest),
        ]
        panel = [[Plot(training, points(X_train, y_train, line))]]
        if settings["open"]:
            panel.append([Plot(test, points(X_test, y_test, line))])
            rows.append(_row(test.title, X_test, y_test, line, commonest))
        elif has_test:
            panel.append([Plot(test, tuple(Marker(x1, x2, "?", Ink.MUTED) for x1, x2 in X_test))])
            rows.append([Inked(text, Ink.MUTED) for text in (test.title, "?", "?", "?")])
        return View(
            panel,
            [Table("lrrr", rows)],
            _sentence(scene, line, scene.class_names[commonest], is_open=settings["open"]),
        )

    def challenges(self) -> list[Challenge]:
        def reaches(settings: Settings, data: int, errors: int) -> bool:
            X, _X_test, y, _y_test = self._scene(settings).data
            return settings["data"] == data and _errors(X, y, self._line(settings)) <= errors

        return [
            Challenge(
                "two-errors",
                _("Turn and slide the line until only 2 training emails are wrong."),
                _("You have just trained a classifier: you searched for the line of least loss."),
                lambda settings: reaches(settings, EMAILS, 2),
                {"angle": 55, "shift": 0.14},
                needs=("angle", "shift"),
                hints=(
                    _(
                        "Spam has more capitals and more links, so the line should slant. Try"
                        " a turn between 45° and 60°."
                    ),
                    _(
                        "Now slide it towards the spam, one step at a time, and watch the red"
                        " marks."
                    ),
                ),
            ),
            Challenge(
                "held-out",
                _(
                    "Switch the data to tumours, and get down to 4 training errors. Only then "
                    "open the test set."
                ),
                _("The test loss is higher. Your line was fitted to the luck of these 40 cases."),
                lambda settings: bool(settings["open"]) and reaches(settings, TUMOURS, 4),
                {"data": TUMOURS, "angle": 0, "shift": -0.04, "open": 1},
                needs=("data", "open"),
                hints=(
                    _(
                        "Set Data to the tumours. Which feature tells them apart better: "
                        "radius or texture?"
                    ),
                    _(
                        "Radius does nearly all the work, so stand the line upright, at 0°, "
                        "and slide it."
                    ),
                ),
            ),
            Challenge(
                "rings",
                _("The rings are easy to tell apart by eye. Can a line get down to 12 errors?"),
                _("Still poor: no line can enclose a centre. Lesson 5 draws curved boundaries."),
                lambda settings: reaches(settings, RINGS, 12),
                {"data": RINGS, "angle": -90, "shift": -0.2},
                needs=("data",),
                hints=(
                    _(
                        "A line cannot enclose the centre, but it can cut off a slice that "
                        "holds only outer points."
                    ),
                ),
            ),
        ]

    def _scene(self, settings: Settings) -> Scene:
        return self._scenes[int(settings["data"])]

    def _line(self, settings: Settings) -> Classifier:
        return self._scene(settings).line(settings["angle"], settings["shift"])


def _errors(X: Floats, y: Counts, line: Classifier) -> int:
    return round(zero_one_loss(y, line(X)) * len(y))


def _row(name: str, X: Floats, y: Counts, line: Classifier, commonest: np.intp) -> list[Inked]:
    return [
        Inked(name, Ink.MUTED),
        Inked(f"{_errors(X, y, line)}/{len(y)}", Ink.TEXT),
        Inked(f"{zero_one_loss(y, line(X)):.3f}", Ink.ACCENT),
        Inked(f"{zero_one_loss(y, np.full(len(y), commonest)):.3f}", Ink.TEXT),
    ]


def _sentence(scene: Scene, line: Classifier, commonest: str, *, is_open: bool) -> str:
    X, X_test, y, y_test = scene.data
    errors, by_guessing = _errors(X, y, line), np.bincount(y).min()
    count = _("Your line gets {errors} of the {rows} training cases wrong.")
    if 2 * errors > len(y):
        remark = _("That is more than half: the same line facing the other way would do better.")
    elif errors >= by_guessing:
        remark = _("That is no better than the baseline, which always answers “{commonest}”.")
    elif is_open:
        remark = _("On the test set it gets {test} wrong: a fair count only if you tune no more.")
    else:
        remark = _("That beats the baseline, which always answers “{commonest}”.")
    test_errors = _errors(X_test, y_test, line)
    return f"{count} {remark}".format(
        errors=errors, rows=len(y), commonest=commonest, test=test_errors
    )


LAB = BoundaryLab

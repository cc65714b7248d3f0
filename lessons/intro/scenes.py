"""Two classes on a plane, two ways to classify them, and the plots of both."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Marker
from coursekit.authoring.ink import CLASS_GLYPHS, CLASS_INKS, Ink, class_keys
from coursekit.i18n import translator
from engine import datasets
from engine.arrays import Counts, Floats
from engine.datasets import Split
from lessons._shared.emails import emails

_ = translator(__file__)

Classifier = Callable[[Floats], Counts]
MOST_POINTS = 40
"""A terminal has no room to show more, and every error should be visible."""
ERROR_GLYPHS = "●△"
"""An error keeps the shape of its true class, so the pattern still shows."""
# The plot shades by probability, and with 256 colours only near-certainty gets a class's tint.
_SHADES = np.eye(2)


@dataclass(frozen=True, eq=False)
class Scene:
    data: Split
    x: Axis
    y: Axis
    class_names: tuple[str, str]

    def line(self, degrees: float, shift: float) -> Classifier:
        """Class 1 lies in the direction `degrees`, beyond `shift` plot widths from the centre."""
        direction = [math.cos(math.radians(degrees)), math.sin(math.radians(degrees))]
        # Rounding keeps a point that is on the line in class 1, at every angle.
        return lambda X: ((self._scaled(X) @ direction).round(9) >= shift).astype(np.int64)

    def memoriser(self, X: Floats) -> Counts:
        """Copies the label of the nearest training point."""
        gaps = self._scaled(X)[:, None] - self._scaled(self.data.X_train)
        copied: Counts = self.data.y_train[(gaps**2).sum(axis=2).argmin(axis=1)]
        return copied

    def chart(self, title: str, classifier: Classifier | None = None) -> Chart:
        regions = (lambda X: _SHADES[classifier(X)]) if classifier else None
        return Chart(title, self.x, self.y, [], class_keys(*self.class_names), regions)

    def _scaled(self, X: Floats) -> Floats:
        """The plot as a square of side 1 around the origin, so that neither unit dominates."""
        low, high = np.array([self.x.low, self.y.low]), np.array([self.x.high, self.y.high])
        scaled: Floats = (X - low) / (high - low) - 0.5
        return scaled


def points(X: Floats, y: Counts, judged_by: Classifier | None = None) -> tuple[Marker, ...]:
    """Any errors are marked, and come last so that no other point covers them."""
    is_wrong = judged_by(X) != y if judged_by else np.zeros(len(y), bool)
    right = zip(X[~is_wrong], y[~is_wrong], strict=True)
    wrong = zip(X[is_wrong], y[is_wrong], strict=True)
    return (
        *(Marker(x1, x2, CLASS_GLYPHS[k], CLASS_INKS[k]) for (x1, x2), k in right),
        *(Marker(x1, x2, ERROR_GLYPHS[k], Ink.WRONG) for (x1, x2), k in wrong),
    )


def inbox() -> Scene:
    capitals = Axis(0, 40, (0, 20, 40), _("% capitals"))
    links = Axis(-0.5, 6.5, (0, 3, 6), _("links"), least_step=1)
    return Scene(emails(), capitals, links, (_("wanted"), _("spam")))


def tumours() -> Scene:
    """Mean radius and texture. The labels are reversed, since scikit-learn's 0 is malignant."""
    X_train, X_test, y_train, y_test = _first_rows("breast-cancer")
    data = Split(X_train[:, :2], X_test[:, :2], 1 - y_train, 1 - y_test)
    radius, texture = Axis(6, 26, (10, 20), _("radius")), Axis(10, 30, (10, 20, 30), _("texture"))
    return Scene(data, radius, texture, (_("benign"), _("malignant")))


def rings() -> Scene:
    x, y = (Axis(-2.5, 2.5, (-2, 0, 2), name) for name in ("x₁", "x₂"))
    return Scene(_first_rows("rings"), x, y, (_("outer"), _("inner")))


def _first_rows(name: str) -> Split:
    X_train, X_test, y_train, y_test = datasets.load(name)
    rows = slice(MOST_POINTS)
    return Split(X_train[rows], X_test[rows], y_train[rows], y_test[rows])

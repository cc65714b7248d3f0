"""Gaussian NB fitted to a two-feature data set, and the plots that the lesson and the lab share."""

from functools import cached_property

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Points, scatter
from coursekit.authoring.ink import CLASS_GLYPHS, CLASS_INKS, Inked, class_keys
from coursekit.i18n import translator
from engine import datasets
from engine.arrays import Floats
from engine.metrics import accuracy, baseline_accuracy
from engine.naive_bayes import GaussianNB, gaussian_density

_ = translator(__file__)

Point = tuple[float, float]
IRIS = "iris-lengths"
PROBE: Point = (0.5, -0.3)


class Fitted:
    def __init__(self, name: str) -> None:
        self.name = name
        self.data = datasets.load(name)
        self.model = GaussianNB().fit(self.data.X_train, self.data.y_train)
        self.accuracy = accuracy(self.data.y_test, self.model.predict(self.data.X_test))
        self.baseline = baseline_accuracy(self.data.y_train, self.data.y_test)
        is_iris = name == IRIS
        self.class_names = ["setosa", "versicolor", "virginica"] if is_iris else ["0", "1"]
        self.feature_names = [_("x₁ sepal"), _("x₂ petal")] if is_iris else ["x₁", "x₂"]

    @cached_property
    def axes(self) -> list[Axis]:
        return self._axes_around(self.data.X_test)

    def key(self, label: int) -> Inked:
        return Inked(CLASS_GLYPHS[label], CLASS_INKS[label])

    def densities(self, point: Point) -> Floats:
        """p(x_j | k) at the point: shape (K, 2)."""
        model = self.model
        return gaussian_density(np.array(point), model.means_, model.variances_)

    def posterior(self, point: Point) -> Floats:
        return self.model.predict_proba([point]).ravel()

    @cached_property
    def training_chart(self) -> Chart:
        points = scatter(self.data.X_train, self.data.y_train)
        x, y = self._axes_around(self.data.X_train)
        return Chart(_("Training points"), x, y, points, self.legend)

    @cached_property
    def map_chart(self) -> Chart:
        points = scatter(self.data.X_test, self.data.y_test)
        x, y = self.axes
        return Chart(_("Test points"), x, y, points, self.legend, regions=self.model.predict_proba)

    @cached_property
    def bell_charts(self) -> list[Chart]:
        return self._bells_along(self.axes)

    @cached_property
    def training_bell_charts(self) -> list[Chart]:
        return self._bells_along(self._axes_around(self.data.X_train))

    def _bells_along(self, axes: list[Axis]) -> list[Chart]:
        """For each feature, every class's bell curve, with the class's glyph on its peak."""
        charts = []
        for j, axis in enumerate(axes):
            x = np.linspace(axis.low, axis.high, 300)
            means, variances = self.model.means_[:, [j]], self.model.variances_[:, [j]]
            bells = gaussian_density(x, means, variances)
            # Without their flat tails, the curves do not paint over each other.
            visible = np.where(bells > bells.max(axis=1, keepdims=True) / 50, bells, np.nan)
            layers: list[Line | Points] = [Line(x, y, CLASS_INKS[k]) for k, y in enumerate(visible)]
            layers += [
                Points(means[k], [bell.max()], CLASS_INKS[k], CLASS_GLYPHS[k])
                for k, bell in enumerate(bells)
            ]
            title = _("Density of {feature}").format(feature=axis.label)
            charts.append(Chart(title, axis, Axis.up_to(bells.max()), layers))
        return charts

    @property
    def legend(self) -> list[Inked]:
        return class_keys(*self.class_names)

    def _axes_around(self, X: Floats) -> list[Axis]:
        return list(map(Axis.around, X.T, self.feature_names))

from collections.abc import Callable
from itertools import count

import numpy as np

from coursekit.authoring.charts import (
    Area,
    Axis,
    Chart,
    Line,
    Marker,
    Panel,
    Plot,
)
from coursekit.authoring.ink import Ink
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator
from engine.arrays import Floats
from engine.datasets import Split
from engine.fitting.logistic_regression import LogisticRegression
from engine.logistic import sigmoid
from engine.losses import log_loss
from engine.metrics import accuracy, confusion_counts, majority_baseline
from engine.naive_bayes import GaussianNB, gaussian_density, gaussian_fit, gaussian_log_density
from engine.odds_ratios import log_odds
from lessons._shared.figures import Figures, numbered
from lessons.naive_bayes.fitted import IRIS, PROBE, Fitted

_ = translator(__file__)

DATA = "two-features"


def parameters(prefix: str, model: GaussianNB) -> Figures:
    yield from numbered(f"{prefix}prior", model.priors_)
    yield from numbered(f"{prefix}mean", model.means_)
    yield from numbered(f"{prefix}var", model.variances_)


def weaknesses(data: Split) -> Figures:
    random = np.random.RandomState(0)
    changes: dict[str, Callable[[Floats], Floats]] = {
        "plain": lambda X: X,
        "copies": lambda X: np.tile(X, 5),
        "noise": lambda X: np.hstack([X, random.normal(size=(len(X), 200))]),
        "tiny": lambda X: X * 1e-6,
    }
    for name, change in changes.items():
        X_train, X_test = change(data.X_train), change(data.X_test)
        model = GaussianNB().fit(X_train, data.y_train)
        yield f"{name}_accuracy", accuracy(data.y_test, model.predict(X_test))
        yield f"{name}_loss", log_loss(data.y_test, model.predict_proba(X_test)[:, 1])
        rival = LogisticRegression(l2=1).fit(X_train, data.y_train)
        yield f"{name}_logistic", accuracy(data.y_test, rival.predict(X_test))

    X_train, X_test = changes["tiny"](data.X_train), changes["tiny"](data.X_test)
    fixed = GaussianNB().fit(X_train, data.y_train)
    fixed.variances_ = gaussian_fit(X_train, data.y_train)[2] + 1e-9
    yield "fixed_accuracy", accuracy(data.y_test, fixed.predict(X_test))


def true_probability(claimed: float, correlation: float) -> float:
    """For two Gaussian features with equal gaps and spreads, so correlated within each class."""
    return float(sigmoid(log_odds(claimed) / (1 + correlation)))


def from_scratch(data: Split) -> Figures:
    model = GaussianNB().fit(data.X_train[:20], data.y_train[:20])
    yield from parameters("small_", model)
    yield from numbered("small_count", np.bincount(data.y_train[:20]).astype(float))
    yield from numbered("small_x", data.X_test[:5])
    yield from numbered("small_p", model.predict_proba(data.X_test[:5]))
    yield "small_accuracy", accuracy(data.y_test[:10], model.predict(data.X_test[:10]))


def values() -> Figures:
    fitted, iris = Fitted(DATA), Fitted(IRIS)
    data, model = fitted.data, fitted.model
    yield "train_rows", len(data.y_train)
    yield "test_rows", len(data.y_test)
    yield from parameters("", model)
    yield from numbered("probe", np.array(PROBE))
    yield from numbered("density", fitted.densities(PROBE))
    joint = np.exp(model.joint_log_likelihood(np.array([PROBE])))[0]
    yield from numbered("joint", joint)
    yield "joint_ratio", joint[1] / joint[0]
    yield "evidence", joint.sum()
    yield from numbered("posterior", fitted.posterior(PROBE))
    yield "accuracy", fitted.accuracy
    yield "baseline", fitted.baseline
    yield "hindsight", majority_baseline(data.y_test)
    for name, y in (("train", data.y_train), ("test", data.y_test)):
        yield from ((f"{name}_count{k}", size) for k, size in enumerate(np.bincount(y)))
    for name, correlation in (("repeated", 0.5), ("unrelated", 0), ("opposed", -0.5)):
        yield f"truth_{name}", true_probability(0.9, correlation)
    yield from parameters("iris_", iris.model)
    counts = confusion_counts(data.y_test, model.predict(data.X_test))
    yield from counts._asdict().items()
    yield "iris_accuracy", iris.accuracy
    yield "iris_baseline", iris.baseline
    yield "narrow_peak", gaussian_density(0, 0, 0.1**2)
    yield "hand_variance", gaussian_fit([[1], [3], [3], [9]], [0] * 4)[2].item()
    yield "underflow", next(n for n in count() if 0.25**n == 0)
    far = next(x for x in count() if gaussian_density(x, 0, 1) == 0)
    yield "far", far
    yield "far_log", gaussian_log_density(np.array(far), np.array(0), np.array(1)).item()
    yield from weaknesses(data)
    yield from from_scratch(data)


def changing_width() -> Interactive:
    x = np.linspace(-2, 2, 401)
    axes = Axis(-2, 2, (-2, -1, 0, 1, 2), "x − μ"), Axis(0, 4, (0, 1, 2, 3, 4))

    def view(sigma: float) -> tuple[Panel, str]:
        bell = gaussian_density(x, 0, sigma**2)
        chart = Chart(_("Density"), *axes, [Area(x, bell), Line(x, bell, Ink.CLASS_0)])
        sentence = _("The peak is {peak:.2f} high. The area under the bell is always 1.")
        return [[Plot(chart)]], sentence.format(peak=bell.max())

    return Interactive(Slider("sigma", "σ", 0.1, 1, 0.05, default=0.1), view)


def crossing_the_map() -> Interactive:
    fitted = Fitted(DATA)

    def view(x2: float) -> tuple[Panel, str]:
        point = PROBE[0], x2
        plot = Plot(fitted.map_chart, (Marker(*point),), y_control="x2")
        return [[plot]], _("At ◆, P(○∣x) = {0:.3f} and P(▲∣x) = {1:.3f}.").format(
            *fitted.posterior(point)
        )

    return Interactive(Slider("x2", "◆ x₂", -2, 2, 0.1, PROBE[1], "{:+.1f}"), view)


def copying_features() -> Interactive:
    fitted = Fitted(DATA)
    data, axis = fitted.data, fitted.axes[1]
    x2 = np.linspace(-1.5, 1.5, 121)
    path = np.column_stack([np.full_like(x2, PROBE[0]), x2])
    title = _("P(▲∣x), with x₁ = {x1}").format(x1=PROBE[0])

    def view(copies: float) -> tuple[Panel, str]:
        train, test, along = (np.tile(X, int(copies)) for X in (data.X_train, data.X_test, path))
        model = GaussianNB().fit(train, data.y_train)
        curve = Line(x2, model.predict_proba(along)[:, 1], Ink.CLASS_1)
        chart = Chart(title, Axis(-1.5, 1.5, (-1, 0, 1), axis.label), Axis.unit(), [curve])
        return [[Plot(chart)]], _("Accuracy {right:.3f}, log loss {loss:.3f}.").format(
            right=accuracy(data.y_test, model.predict(test)),
            loss=log_loss(data.y_test, model.predict_proba(test)[:, 1]),
        )

    return Interactive(Slider("copies", _("Copies"), 1, 10, 1, 1, "{:.0f}"), view)


PICTURES = {
    "width": changing_width,
    "copies": copying_features,
    "points": lambda: [[Plot(Fitted(DATA).training_chart, (Marker(*PROBE),))]],
    "bell": lambda: [[Plot(Fitted(DATA).training_bell_charts[1])]],
    "bells": lambda: [[Plot(chart)] for chart in Fitted(DATA).training_bell_charts],
    "map": crossing_the_map,
    "iris": lambda: [[Plot(Fitted(IRIS).map_chart)]],
}

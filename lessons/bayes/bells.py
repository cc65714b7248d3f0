"""Two classes with a bell curve each, and the plots of them that the lesson and the lab share."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from coursekit.authoring.charts import Axis, Bars, Chart, Line, Marker, Plot, Points, Rule
from coursekit.authoring.ink import CLASS_GLYPHS, CLASS_INKS, Ink, Inked
from coursekit.i18n import translator
from engine import datasets
from engine.arrays import Counts, Floats
from engine.bayes import bayes_error, error_rate, joint_scores, normalise_logs
from engine.metrics import apply_threshold
from engine.naive_bayes import gaussian_log_density

_ = translator(__file__)

LOW, HIGH = 2, 8
SHOWN = np.linspace(LOW, HIGH, 201)
# Wide enough for the tails of every bell in the lab. No point falls on a round boundary.
GRID = np.arange(-5, 15, 0.002) + 0.001
FLAT = 0.02

Layer = Line | Points | Bars


@cache
def petals() -> tuple[Floats, Counts]:
    """The petal lengths of all the versicolor (0) and virginica (1) irises."""
    data = datasets.load("iris-lengths")
    lengths = np.append(data.X_train[:, 1], data.X_test[:, 1])
    species = np.append(data.y_train, data.y_test)
    return lengths[species > 0], species[species > 0] - 1


def length_axis() -> Axis:
    return Axis(LOW, HIGH, tuple(range(LOW, HIGH + 1)), "cm")


@dataclass(frozen=True)
class Bells:
    prior: float = 0.5
    """Of class 1."""
    means: tuple[float, float] = (4, 6)
    spreads: tuple[float, float] = (0.8, 0.8)

    @property
    def priors(self) -> Floats:
        return np.array([1 - self.prior, self.prior])

    def log_densities(self, x: Floats) -> Floats:
        means, spreads = np.array(self.means)[:, None], np.array(self.spreads)[:, None]
        return gaussian_log_density(x, means, spreads**2).T

    def densities(self, x: Floats) -> Floats:
        return np.exp(self.log_densities(x))

    def posterior(self, x: Floats) -> Floats:
        """P(1 | x), by way of logs: far from both bells, the densities underflow."""
        return normalise_logs(np.log(self.priors) + self.log_densities(x))[:, 1]

    def predict(self, x: Floats, threshold: float = 0.5) -> Counts:
        return apply_threshold(self.posterior(x), threshold)

    def boundaries(self, threshold: float = 0.5) -> list[float]:
        """Where the decision changes, within the plots' range."""
        x = GRID[(GRID > LOW) & (GRID < HIGH)]
        changes = np.flatnonzero(np.diff(self.predict(x, threshold)))
        return [float(x[n] + x[n + 1]) / 2 for n in changes]

    def ever_wins(self, k: int) -> bool:
        """Whether class k has the higher score at any x at all, on the grid or far beyond it."""
        own, other = self.spreads[k], self.spreads[1 - k]
        gap = self.means[1] - self.means[0]
        lead = np.log(self.priors[k] / own) - np.log(self.priors[1 - k] / other)
        if own >= other:
            return bool(own > other or gap or lead > 0)
        # The narrower bell's lead in log score is a parabola, and this is its top.
        return bool(lead + gap**2 / (2 * (other**2 - own**2)) > 0)

    def error(self, threshold: float) -> float:
        return error_rate(self.priors, self.densities(GRID), GRID, self.predict(GRID, threshold))

    @cached_property
    def bayes_error(self) -> float:
        return bayes_error(self.priors, self.densities(GRID), GRID)

    def likelihood_chart(self) -> Chart:
        densities = self.densities(SHOWN)
        layers = [*_curves(densities), *self._peaks(densities)]
        return Chart(_("Likelihood p(x∣k)"), length_axis(), Axis.up_to(densities.max()), layers)

    def joint_chart(self) -> Chart:
        """On a scale that holds still while the lesson's prior changes."""
        scores = joint_scores(self.priors, self.densities(SHOWN))
        layers = [*_curves(scores), *self._peaks(scores)]
        return Chart(_("Prior × density"), length_axis(), Axis.up_to(0.5), layers)

    def overlap_chart(self) -> Chart:
        """The scores, with the area under the lower one filled: that area is the Bayes error."""
        scores = joint_scores(self.priors, self.densities(SHOWN))
        lower = scores.min(axis=1)[1:]
        # Any height above 0 is drawn as a whole dot, which would inflate the thin tails.
        overlap = Bars(
            SHOWN, np.where(lower > scores.max() * FLAT, lower, 0), Ink.WRONG, solid=False
        )
        layers = [*_curves(scores), overlap, *self._peaks(scores)]
        key = Inked(_("⣿ errors"), Ink.WRONG)
        return Chart(_("Prior × density"), length_axis(), Axis.up_to(scores.max()), layers, [key])

    def flower_chart(self) -> Chart:
        """The scores, with the tops of the real flowers' histograms on the same scale."""
        scores = joint_scores(self.priors, self.densities(SHOWN))
        lengths, species = petals()
        # Petals were measured to 0.1 cm, so the edges fall between possible values.
        edges = np.arange(LOW + 0.05, HIGH, 0.4)
        counted = [np.histogram(lengths[species == k], edges, density=True)[0] for k in (0, 1)]
        tops, middles = (
            joint_scores(self.priors, np.transpose(counted)),
            (edges[1:] + edges[:-1]) / 2,
        )
        layers = _curves(scores) + [
            Points(middles[top > 0], top[top > 0], CLASS_INKS[k], CLASS_GLYPHS[k])
            for k, top in enumerate(tops.T)
        ]
        y, key = Axis.up_to(max(scores.max(), tops.max())), Inked(_("○▲ histogram"), Ink.MUTED)
        return Chart(_("Prior × density"), length_axis(), y, layers, [key])

    def posterior_chart(self, threshold: float = 0.5) -> Chart:
        layers = [
            Line([LOW, HIGH], [threshold, threshold], Ink.FAINT),
            Line(SHOWN, self.posterior(SHOWN), Ink.CLASS_1),
        ]
        return Chart(_("Posterior P(▲∣x)"), length_axis(), Axis.unit(), layers)

    def with_boundaries(self, chart: Chart, threshold: float = 0.5) -> Plot:
        """Each boundary is labelled with the class that is predicted on either side."""
        label = int(self.predict(SHOWN[:1], threshold)[0])
        rules: list[Marker | Rule] = []
        for x in self.boundaries(threshold):
            rules.append(Rule(x, CLASS_GLYPHS[label], CLASS_GLYPHS[1 - label]))
            label = 1 - label
        return Plot(chart, tuple(rules))

    def _peaks(self, heights: Floats) -> list[Layer]:
        return [
            Points([self.means[k]], [bell.max()], CLASS_INKS[k], CLASS_GLYPHS[k])
            for k, bell in enumerate(heights.T)
        ]


def _curves(heights: Floats) -> list[Layer]:
    """Without their flat tails, the curves do not paint over each other."""
    return [
        Line(SHOWN, np.where(bell > bell.max() * FLAT, bell, np.nan), CLASS_INKS[k])
        for k, bell in enumerate(heights.T)
    ]

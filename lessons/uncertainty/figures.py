from functools import cache

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Marker, Panel, Plot, Points
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Choice, Interactive
from coursekit.i18n import translator
from engine import datasets
from engine.arrays import Counts, Floats
from engine.curves import roc_auc
from engine.intervals import Interval, percentile_interval, wald_interval, wilson_interval
from engine.naive_bayes import GaussianNB
from lessons._shared.figures import Figures
from lessons.uncertainty import samples
from lessons.uncertainty.samples import A_IS_RIGHT, B_IS_RIGHT, CELLS, RESAMPLES, SIZES

_ = translator(__file__)

TRUE_ACCURACY, TEST_SETS = 0.8, 20
AGE_GROUPS = {"young": (135, 150), "middle": (171, 190), "old": (24, 40), "unknown": (16, 20)}
"""Of the ill in each group: how many were caught, and how many there were."""
_LEVELS = (0.5, 0.8, 0.95, 0.99)


@cache
def tested() -> tuple[Counts, Floats, int]:
    """Gaussian naive Bayes on the 2-D data: the labels, the scores, and how many are right."""
    data = datasets.load("two-features")
    model = GaussianNB().fit(data.X_train, data.y_train)
    right = int(np.sum(model.predict(data.X_test) == data.y_test))
    return data.y_test, model.predict_proba(data.X_test)[:, 1], right


@cache
def resampled_aucs() -> Floats:
    y, scores, _right = tested()
    draws = np.random.RandomState(0).randint(len(y), size=(2000, len(y)))
    return np.array([roc_auc(y[rows], scores[rows]) for rows in draws])


def resampled_gaps() -> Floats:
    return samples.mean(samples.resampled_cells(CELLS, 2000), B_IS_RIGHT - A_IS_RIGHT)


def standard_error(share: float, n: int) -> float:
    return float(np.sqrt(share * (1 - share) / n))


def _ends(name: str, interval: Interval) -> Figures:
    yield from ((f"{name}_{end}", value) for end, value in interval._asdict().items())


def _share(name: str, right: int, n: int) -> Figures:
    yield from {name: right / n, f"{name}_right": right, f"{name}_n": n}.items()
    yield from _ends(name, wilson_interval(right, n))


def values() -> Figures:
    y, scores, right = tested()
    error = standard_error(right / len(y), len(y))
    yield from _share("nb", right, len(y))
    yield from _ends("simple", wald_interval(right / len(y), error))
    yield from {"error": error, "error_100": standard_error(0.8, 100)}.items()
    yield from _share("perfect", 20, 20)
    yield "auc", roc_auc(y, scores)
    yield "left_out", (1 - 1 / len(y)) ** len(y)
    yield from zip(("both", "only_a", "only_b", "neither"), CELLS, strict=True)
    yield from _share("a", CELLS @ A_IS_RIGHT, CELLS.sum())
    yield from _share("b", CELLS @ B_IS_RIGHT, CELLS.sum())
    yield "gap", float(samples.mean(CELLS, B_IS_RIGHT - A_IS_RIGHT))
    yield from _ends("gap", percentile_interval(resampled_gaps()))
    for name, (caught, ill) in AGE_GROUPS.items():
        yield from _share(name, caught, ill)
    yield from _share("everyone", *np.sum(list(AGE_GROUPS.values()), axis=0))
    yield "some_miss", 1 - 0.95**20


def luck() -> Interactive:
    def view(position: float) -> tuple[Panel, str]:
        n = SIZES[int(position)]
        measured = np.random.RandomState(1).binomial(n, TRUE_ACCURACY, 1000) / n
        middle, axis = percentile_interval(measured), _accuracy_axis(_("measured accuracy"))
        sentence = _("The middle 95% of them measure from {0:.3f} to {1:.3f}.").format(*middle)
        return [[samples.histogram(_("1000 test sets"), measured, axis, middle, 1 / n)]], sentence

    return Interactive(samples.size_slider(_("Test cases"), 100), view)


def _accuracy_axis(label: str = "") -> Axis:
    return Axis(0.6, 1, (0.6, 0.8, 1), label)


def coverage() -> Interactive:
    measured = np.random.RandomState(0).binomial(100, TRUE_ACCURACY, TEST_SETS) / 100

    def view(position: float) -> tuple[Panel, str]:
        layers: list[Line | Points] = [Line([0, TEST_SETS + 1], [TRUE_ACCURACY] * 2, Ink.FAINT)]
        misses = []
        for number, share in enumerate(measured, 1):
            interval = wald_interval(share, standard_error(share, 100), _LEVELS[int(position)])
            covers = interval.low <= TRUE_ACCURACY <= interval.high
            layers.append(samples.upright(number, interval, Ink.ACCENT if covers else Ink.WRONG))
            if not covers:
                misses.append(Marker(number, share, "✗", Ink.WRONG))
        x = Axis(0, TEST_SETS + 1, (1, 10, 20), _("test set"), least_step=1)
        legend = [Inked(_("✗ misses"), Ink.WRONG)]
        chart = Chart(_("Intervals for an accuracy of 0.8"), x, _accuracy_axis(), layers, legend)
        sentence = _("{hits} of these {sets} intervals contain the truth.")
        hits = TEST_SETS - len(misses)
        return [[Plot(chart, tuple(misses))]], sentence.format(hits=hits, sets=TEST_SETS)

    levels = tuple(f"{level:.0%}" for level in _LEVELS)
    return Interactive(Choice("level", _("Confidence"), levels, default=2), view)


def bootstrap() -> Interactive:
    aucs = resampled_aucs()

    def view(position: float) -> tuple[Panel, str]:
        some = aucs[: RESAMPLES[int(position)]]
        interval, axis = percentile_interval(some), Axis(0.7, 1, (0.7, 0.8, 0.9, 1), "AUC")
        sentence = _("The middle 95% runs from {0:.3f} to {1:.3f}.").format(*interval)
        return [[samples.histogram(_("Resamples"), some, axis, interval, 0.001)]], sentence

    most = RESAMPLES.index(len(aucs))
    return Interactive(samples.ResampleSlider("resamples", _("Resamples"), 0, most, 1, 1), view)


def gap() -> Panel:
    gaps, axis = resampled_gaps(), Axis(-0.02, 0.12, (0, 0.04, 0.08, 0.12), _("B minus A"))
    step = 1 / CELLS.sum()
    return [[samples.histogram(_("Resamples"), gaps, axis, percentile_interval(gaps), step)]]


PICTURES = {"luck": luck, "coverage": coverage, "bootstrap": bootstrap, "gap": gap}

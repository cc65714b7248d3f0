from dataclasses import replace
from typing import NamedTuple

from coursekit.authoring.charts import Axis, Marker, Table
from coursekit.authoring.labs import Challenge, Choice, Control, Lab, Settings, Slider, View
from coursekit.i18n import translator
from engine.arrays import Floats
from engine.intervals import Interval, percentile_interval
from lessons.uncertainty import samples
from lessons.uncertainty.samples import A_IS_RIGHT, B_IS_RIGHT, CELLS, RESAMPLES, SIZES

_ = translator(__file__)

ACCURACY, UNPAIRED, PAIRED = range(3)
_FIRST_SEED = 525  # So that the first test set is a typical one, and one of the twenty misses.


class Study(NamedTuple):
    size: int
    truth: float
    measured: float
    resampled: Floats
    interval: Interval

    @property
    def width(self) -> float:
        return self.interval.high - self.interval.low

    @property
    def covers(self) -> bool:
        """As the figures are shown, to three decimals."""
        return round(self.interval.low, 3) <= round(self.truth, 3) <= round(self.interval.high, 3)


def study(settings: Settings) -> Study:
    size, count = SIZES[int(settings["size"])], RESAMPLES[int(settings["resamples"])]
    cells = samples.drawn_cells(_FIRST_SEED + int(settings["sample"]), size)
    worth = A_IS_RIGHT if settings["figure"] == ACCURACY else B_IS_RIGHT - A_IS_RIGHT
    draws = samples.resampled_cells(cells, count)
    resampled = samples.mean(draws, worth)
    if settings["figure"] == UNPAIRED:
        others = samples.resampled_cells(cells, count, seed=1)
        resampled = samples.mean(others, B_IS_RIGHT) - samples.mean(draws, A_IS_RIGHT)
    truth, measured = (float(samples.mean(each, worth)) for each in (CELLS, cells))
    return Study(size, truth, measured, resampled, percentile_interval(resampled))


class UncertaintyLab(Lab):
    def controls(self, settings: Settings) -> list[Control]:
        figures = (_("A's accuracy"), _("B − A, unpaired"), _("B − A, paired"))
        return [
            samples.resample_slider(_("Resamples"), 1000),
            samples.size_slider(_("Test cases"), 100),
            Slider("sample", _("Test set"), 1, 20, 1, default=1, template="{:.0f}"),
            Choice("figure", _("Figure"), figures),
        ]

    def view(self, settings: Settings) -> View:
        found = study(settings)
        axis = Axis(-0.2, 0.3, (-0.2, -0.1, 0, 0.1, 0.2, 0.3), _("B minus A"))
        if settings["figure"] == ACCURACY:
            axis = Axis(0.5, 1, (0.5, 0.6, 0.7, 0.8, 0.9, 1), _("accuracy"))
        title = _("Resamples")
        plot = samples.histogram(title, found.resampled, axis, found.interval, 1 / found.size)
        rows = [
            samples.key(_("measured"), f"{found.measured:.3f}"),
            samples.key(_("95% interval"), _("{0:.3f} to {1:.3f}").format(*found.interval)),
            samples.key(_("width"), f"{found.width:.3f}"),
            samples.key(_("◆ the truth"), f"{found.truth:.3f}"),
        ]
        return View(
            [[replace(plot, marks=(*plot.marks, Marker(found.truth, 0)))]],
            [Table("lr", rows, fills_width=False)],
            _sentence(found, is_a_gap=settings["figure"] != ACCURACY),
        )

    def challenges(self) -> list[Challenge]:
        return [
            Challenge(
                "narrow",
                _(
                    "Make the interval for A's accuracy narrower than 0.05. What helps: more "
                    "resamples, or more cases?"
                ),
                _(
                    "Resamples only steady the ends. A quarter of the width took sixteen times "
                    "the cases."
                ),
                lambda s: s["figure"] == ACCURACY and _is_steady(s) and study(s).width < 0.05,
                {"size": SIZES.index(1600)},
                needs=("resamples", "size"),
                hints=(
                    _("Keep 1000 resamples or more: with few, the ends are a matter of luck."),
                    _("Each doubling of the cases takes off less than a third of the width."),
                ),
            ),
            Challenge(
                "miss",
                _(
                    "With 100 cases and 1000 resamples, find a test set whose interval misses the "
                    "truth."
                ),
                _("About one in twenty does, and nothing in the test set itself tells you so."),
                _misses,
                {"size": SIZES.index(100), "sample": 9},
                needs=("sample", "size"),
                hints=(_("Go through the test sets until ◆ falls outside the two lines."),),
            ),
            Challenge(
                "paired",
                _("On test set 1, show that B beats A with 400 cases or fewer."),
                _("Pairing cancels the luck that the models share, so fewer cases are enough."),
                _shows_a_gap,
                {"figure": PAIRED, "size": SIZES.index(400), "sample": 1},
                needs=("figure",),
                hints=(
                    _("You need an interval for B − A that lies wholly above 0."),
                    _("Both models sat the same exam. Which interval makes use of that?"),
                ),
            ),
        ]


def _is_steady(settings: Settings) -> bool:
    return RESAMPLES[int(settings["resamples"])] >= 1000


def _misses(settings: Settings) -> bool:
    found = study(settings)
    is_asked = settings["figure"] == ACCURACY and found.size == 100
    return is_asked and _is_steady(settings) and not found.covers


def _shows_a_gap(settings: Settings) -> bool:
    found = study(settings)
    is_asked = (settings["figure"], settings["sample"]) == (PAIRED, 1) and found.size <= 400
    return is_asked and _is_steady(settings) and found.interval.low > 0


def _sentence(found: Study, *, is_a_gap: bool) -> str:
    covers = _("This interval contains the truth.")
    if not found.covers:
        covers = _("This interval misses the truth.")
    if not is_a_gap:
        return covers + " " + _("In real life you would see the interval, and never ◆.")
    if found.interval.low <= 0 <= found.interval.high:
        return covers + " " + _("It includes 0, so this test cannot say which model is better.")
    return covers + " " + _("It leaves out 0: a gap like this is hard to put down to luck.")


LAB = UncertaintyLab

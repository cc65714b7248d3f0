from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

import numpy as np

from coursekit.authoring.charts import (
    Figure,
    HeatMap,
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
from engine import datasets
from engine.arrays import Counts
from engine.metrics import Confusion
from engine.multiclass import Report, ReportRow, matrix_report, one_against_rest
from lessons.multiclass.matrices import (
    DIGITS,
    SPECIES,
    always_largest,
    f1_bars,
    heat_map,
    naive_bayes_matrix,
    resized,
    softmax_matrix,
)

_ = translator(__file__)

DATA = ("iris", "wine", "digits")
# Ten columns leave a cell room for two digits.
MOST_CASES = 99
LONGEST_HEADING = 7
MOST_CLASSES_WITH_BARS = 4
NEARLY_EQUAL = 0.01


class Model(IntEnum):
    SOFTMAX = 0
    HALF_THE_FEATURES = 1
    NAIVE_BAYES = 2
    LARGEST_CLASS = 3


def data_name(settings: Settings) -> str:
    return DATA[int(settings.get("data", 0))]


def class_names(name: str) -> tuple[str, ...]:
    wines = tuple(_("wine {letter}").format(letter=letter) for letter in "ABC")
    return {"iris": SPECIES, "wine": wines, "digits": DIGITS}[name]


def matrix_at(settings: Settings) -> Counts:
    """The model stays as it was trained. Only the test set changes size."""
    name, model = data_name(settings), settings["model"]
    if model == Model.SOFTMAX:
        matrix = softmax_matrix(name)
    elif model == Model.HALF_THE_FEATURES:
        matrix = softmax_matrix(name, datasets.load(name).X_test.shape[1] // 2)
    else:
        matrix = naive_bayes_matrix(name)
    matrix = at_chosen_sizes(matrix, settings)
    return always_largest(matrix) if model == Model.LARGEST_CLASS else matrix


def at_chosen_sizes(matrix: Counts, settings: Settings) -> Counts:
    factors = np.full(len(matrix), settings["others"], np.float64)
    factors[int(settings["class"])] = settings["size"]
    return resized(matrix, factors)


def size_sliders(least: float, most: float) -> list[Slider]:
    return [
        Slider("size", _("Its size"), least, most, 0.1, default=1, template="×{:.1f}"),
        Slider("others", _("The rest"), least, most, 0.1, default=1, template="×{:.1f}"),
    ]


class MulticlassLab(Lab):
    def controls(self, settings: Settings) -> list[Control]:
        name = data_name(settings)
        largest = int(np.bincount(datasets.load(name).y_test).max())
        most = 10 * MOST_CASES // largest / 10
        models = (_("softmax"), _("softmax, ½ features"), _("naive Bayes"), _("largest class"))
        return [
            Choice("data", _("Data"), (_("iris"), _("wine"), _("digits"))),
            Choice("model", _("Model"), models),
            Choice("class", _("Class"), class_names(name), default=1),
            *size_sliders(0.2, most),
        ]

    def view(self, settings: Settings) -> View:
        matrix, names = matrix_at(settings), class_names(data_name(settings))
        chosen = int(settings["class"])
        view = self._view_of(matrix, names, chosen, slice(None))
        if shows(settings, "averages"):
            return view
        grid, details = view.panel
        return View(
            [grid, details[:1]], [], _about_class(names[chosen], one_against_rest(matrix)[chosen])
        )

    def _view_of(self, matrix: Counts, names: Sequence[str], chosen: int, shown: slice) -> View:
        """`shown` is the classes that there is room for."""
        report = matrix_report(matrix)
        counts = one_against_rest(matrix)[chosen]
        details: list[Figure] = [_classes(report, names, chosen, shown)]
        if len(names) <= MOST_CLASSES_WITH_BARS:
            details += [Table("l", [[""]]), f1_bars(report, names, chosen)]
        return View(
            [[_grid(matrix, names, chosen, shown)], details],
            [_averages(report), _totals(report, matrix_report(always_largest(matrix)))],
            f"{_about_class(names[chosen], counts)} {_about_averages(report)}",
        )

    def challenges(self) -> list[Challenge]:
        return [
            Challenge(
                "swamped",
                _(
                    "With softmax on iris, bring the chosen class's precision below 0.5 while its "
                    "recall stays above 0.8."
                ),
                _(
                    "Same model: recall moves only by rounding to whole cases. Precision also "
                    "depends on the size of the other classes."
                ),
                _is_swamped,
                {"size": 0.5, "others": 6},
                needs=("others", "size", "class"),
                hints=(
                    _(
                        "Precision reads the class's column. Its false alarms come from the "
                        "other classes."
                    ),
                    _("Make the rest much larger, and the class itself smaller."),
                ),
            ),
            Challenge(
                "flattered",
                _("Get a weighted F1 above 0.9 out of a model whose macro F1 is below 0.4."),
                _(
                    "One large class carries the weighted average. Only the macro average, or the "
                    "baseline, gives the model away."
                ),
                _is_flattered,
                {"model": Model.LARGEST_CLASS, "size": 6, "others": 0.2},
                needs=("model", "averages"),
                hints=(
                    _(
                        "Which model is right about one class only? Then make that class "
                        "nearly all of the cases."
                    ),
                ),
            ),
            Challenge(
                "least-trusted",
                _(
                    "Softmax with ½ the features reads digits. With sizes at ×1.0, set Class "
                    "to the answer that you would trust least."
                ),
                _(
                    "Over a quarter of its 2s are something else. Trust in an answer is "
                    "precision, a column. The worst row belongs to 8."
                ),
                _is_least_trusted,
                {"data": DATA.index("digits"), "model": Model.HALF_THE_FEATURES, "class": 2},
                needs=("data",),
                hints=(
                    _(
                        "To trust an answer is to ask how often it is right when given. Is "
                        "that precision or recall?"
                    ),
                ),
            ),
        ]


def _is_swamped(settings: Settings) -> bool:
    row = matrix_report(matrix_at(settings)).classes[int(settings["class"])]
    is_as_asked = (data_name(settings), settings["model"]) == ("iris", Model.SOFTMAX)
    return is_as_asked and row.precision < 0.5 and row.recall > 0.8


def _is_flattered(settings: Settings) -> bool:
    report = matrix_report(matrix_at(settings))
    return report.weighted.f1 > 0.9 and report.macro.f1 < 0.4


def _is_least_trusted(settings: Settings) -> bool:
    asked = ("digits", Model.HALF_THE_FEATURES, 1, 1)
    if (data_name(settings), settings["model"], settings["size"], settings["others"]) != asked:
        return False
    precisions = [row.precision for row in matrix_report(matrix_at(settings)).classes]
    return precisions[int(settings["class"])] == min(precisions)


def _grid(matrix: Counts, names: Sequence[str], chosen: int, shown: slice) -> HeatMap:
    short = [n if len(n) <= LONGEST_HEADING else f"{n[: LONGEST_HEADING - 1]}." for n in names]
    pointed = [("›" if k == chosen else " ") + name for k, name in enumerate(short)]
    return replace(heat_map(matrix[shown, shown], short[shown]), row_labels=pointed[shown])


def _headings(first: str) -> list[Inked]:
    return [Inked(text, Ink.MUTED) for text in (first, _("prec."), _("recall"), "F1", _("cases"))]


def _row(name: str, row: ReportRow, ink: Ink = Ink.TEXT) -> list[Inked]:
    figures = [f"{value:.3f}" for value in (row.precision, row.recall, row.f1)]
    return [Inked(text, ink) for text in (name, *figures, str(row.support))]


def _classes(report: Report, names: Sequence[str], chosen: int, shown: slice) -> Table:
    rows = [
        _row(name, row, Ink.ACCENT if k == chosen else Ink.TEXT)
        for k, (name, row) in enumerate(zip(names, report.classes, strict=True))
    ]
    # The blank row stands beside the heat map's title, so that each digit's two rows line up.
    return Table("lrrrr", [[""] * 5, _headings(_("class")), *rows[shown]])


def _averages(report: Report) -> Table:
    rows = [_row(_("macro"), report.macro), _row(_("weighted"), report.weighted)]
    return Table("lrrrr", [_headings(_("average")), *rows])


def _totals(report: Report, baseline: Report) -> Table:
    accuracy: list[str | Inked] = [Inked(_("accuracy"), Ink.MUTED), f"{report.accuracy:.3f}"]
    guess: list[str | Inked] = [Inked(_("baseline"), Ink.MUTED), f"{baseline.accuracy:.3f}"]
    return Table("lrlr", [[""] * 4, [*accuracy, *guess]], fills_width=False)


def _about_class(name: str, counts: Confusion) -> str:
    if counts.flagged == 0:
        sentence = _("The model never answers “{name}”, so it misses all {c.positives}.")
    else:
        sentence = _("For “{name}” it catches {c.tp} of {c.positives}; false alarms: {c.fp}.")
    return sentence.format(name=name, c=counts)


def _about_averages(report: Report) -> str:
    gap = report.weighted.f1 - report.macro.f1
    if len({row.support for row in report.classes}) == 1:
        return _("The classes are equal in size, so the macro and weighted averages are the same.")
    if abs(gap) < NEARLY_EQUAL:
        return _("Weighting the classes by size barely changes the average F1.")
    if gap > 0:
        return _("Weighted F1 is above macro F1 because the larger classes score better.")
    return _("Weighted F1 is below macro F1 because the larger classes score worse.")


LAB = MulticlassLab

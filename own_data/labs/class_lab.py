"""The lab of many classes, on someone's own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from coursekit.authoring.labs import Choice, Control, Settings, View
from coursekit.i18n import _
from coursekit.text import shorten
from engine.arrays import Counts
from lessons.multiclass.lab import MulticlassLab, at_chosen_sizes, size_sliders
from own_data.labs.cases import model_choice

_LONGEST_NAME = 10
_GRID_WIDTH = 29
_NARROWEST_CELL = 4


class OwnMulticlassLab(MulticlassLab):
    def __init__(self, classes: Sequence[str], matrices: Mapping[str, Counts]) -> None:
        self._classes, self._matrices = classes, matrices

    def controls(self, settings: Settings) -> list[Control]:
        return [
            Choice("class", _("Class"), tuple(shorten(name, 20) for name in self._classes)),
            *model_choice("model", list(self._matrices)),
            *size_sliders(1, 5),  # Shrinking could leave a small class with no rows.
        ]

    def view(self, settings: Settings) -> View:
        matrix = at_chosen_sizes(list(self._matrices.values())[int(settings["model"])], settings)
        chosen, count = int(settings["class"]), len(matrix)
        room = _GRID_WIDTH // max(len(str(matrix.max())) + 1, _NARROWEST_CELL)
        first = max(min(chosen - room // 2, count - room), 0)
        names = [shorten(name, _LONGEST_NAME) for name in self._classes]
        view = self._view_of(matrix, names, chosen, slice(first, first + room))
        if room >= count:
            return view
        window = _("Showing {room} of {count} classes.")
        shown = window.format(room=room, count=count)
        return replace(view, sentence=f"{view.sentence} {shown}")

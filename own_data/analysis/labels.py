"""The label column: its classes, and which of them is the positive one."""

from typing import NamedTuple

import numpy as np

from coursekit.i18n import _
from engine.arrays import Counts
from own_data.analysis.request import Request
from own_data.reading.categories import GAP, Categories, read_categories
from own_data.reading.problem import DataError, Unclear, listed, shown
from own_data.reading.table import Column

MOST_CLASSES = 30


class Target(NamedTuple):
    names: list[str]
    """With a positive class there are two, and it is the second."""
    y: Counts
    has_positive: bool
    classes: dict[str, int]
    """The rows of each class as the file has them, before any are merged."""

    @property
    def is_one_against_rest(self) -> bool:
        return len(self.classes) > len(self.names)


def read_labels(column: Column, positive: str | None) -> Categories:
    labels = read_categories(column, positive)
    if labels is None or len(labels.keys) > MOST_CLASSES:
        problem = _(
            "Column “{column}” has more than {limit} different values, too many for a label: "
            "{values}."
        )
        values = listed(column.sample[:3])
        raise DataError(
            problem.format(column=shown(column.name), limit=MOST_CLASSES, values=values)
        )
    is_gap, when = labels.codes == GAP, ""
    if is_gap.any():
        row = int(is_gap.argmax())
        when = _(", as the cell “{cell}” on line {line} counts as a gap").format(
            cell=shown(column.cells[row]), line=column.lines[row]
        )
    check_classes(column, labels, labels.codes[~is_gap], when)
    return labels


def check_classes(column: Column, labels: Categories, codes: Counts, when: str) -> None:
    """`when` says which rows have been left out."""
    present = np.flatnonzero(np.bincount(codes))
    if len(present) == 1:
        problem = _("Column “{column}” has only one class, “{name}”{when}. It needs two or more.")
        name = shown(labels.names[present[0]])
        raise DataError(problem.format(column=shown(column.name), name=name, when=when))
    if not len(present):
        problem = _("Column “{column}” has no labels{when}.")
        raise DataError(problem.format(column=shown(column.name), when=when))


def choose_target(column: Column, labels: Categories, rows: Counts, request: Request) -> Target:
    """The classes of these rows. Naming a positive class sets it against all the rest."""
    codes = labels.codes[rows]
    present = np.flatnonzero(np.bincount(codes))
    names = [labels.names[code] for code in present]
    y = np.searchsorted(present, codes)
    used = Categories([labels.keys[code] for code in present], names, y)
    positive, classes = request.positive, dict(zip(names, used.sizes.tolist(), strict=True))
    chosen = used.evident_positive if positive is None else used.find(positive)
    if chosen is None:
        if positive is None and request.score is None and (len(names) > 2 or not request.can_ask):
            return Target(names, y, has_positive=False, classes=classes)
        raise ask_for_positive(_why_unclear(column, used, rows, positive), classes)
    rest = " / ".join(name for code, name in enumerate(names) if code != chosen)
    return Target([rest, names[chosen]], (y == chosen).astype(np.int64), True, classes)


def ask_for_positive(question: str, classes: dict[str, int]) -> Unclear:
    sizes = {name: _("rows: {count}").format(count=size) for name, size in classes.items()}
    return Unclear(question, _("Name it with --positive."), "positive", sizes)


def _why_unclear(column: Column, used: Categories, rows: Counts, typed: str | None) -> str:
    facts = {"column": shown(column.name), "names": listed(used.names)}
    if typed is not None:
        question = _("No usable row has “{typed}” in column “{column}”. Its classes are: {names}.")
        question = question.format(typed=shown(typed), **facts)
    elif len(used.names) == 2:
        question = _("Which class of “{column}” is the positive one: {names}?").format(**facts)
    else:
        rarest = rows[np.argmax(used.codes == used.sizes.argmin())]
        question = _(
            "A score sets one class against the rest, but “{column}” has {count}: {names}. The "
            "rarest begins on line {line}. Which is the positive one?"
        ).format(count=len(used.names), line=column.lines[rarest], **facts)
    return question

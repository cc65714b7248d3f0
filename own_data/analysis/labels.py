"""The label column: its classes, which of them is positive, and the rows that are left out."""

from functools import partial
from typing import NamedTuple

import numpy as np

from coursekit.i18n import _
from engine.arrays import Counts, Flags, Floats
from own_data.columns.choices import Choice
from own_data.reading.categories import GAP, Categories, read_categories
from own_data.reading.problem import DataError, Unclear, listed, shown
from own_data.reading.table import Column
from own_data.request import Request

MOST_CLASSES = 30
FEWEST_IN_A_CLASS = 4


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


class Omitted(NamedTuple):
    lines: Counts
    causes: dict[str, int]
    """How many of the rows each column, or each class, accounts for."""
    before: dict[str, int]
    after: dict[str, int]
    """The rows of each class, with them and without."""


def omit(
    causes: dict[str, Flags], lines: Counts, codes: Counts, names: list[str]
) -> tuple[Counts, Omitted]:
    """The positions of the rows that no cause applies to, and an account of the others."""
    is_out = np.zeros(len(codes), np.bool_)
    for applies in causes.values():
        is_out |= applies
    before, lost = (
        np.bincount(c + 1, minlength=len(names) + 1)[1:] for c in (codes, codes[is_out])
    )
    counts = {name: n for name, applies in causes.items() if (n := int(np.count_nonzero(applies)))}
    sizes = (dict(zip(names, each.tolist(), strict=True)) for each in (before, before - lost))
    return np.flatnonzero(~is_out), Omitted(lines[is_out], counts, *sizes)


def without_gaps(
    label: Column, labels: Categories, needed: dict[str, Floats]
) -> tuple[Counts, Omitted]:
    """The rows that have a label, and a value in each of the needed columns."""
    causes = {label.name: labels.codes == GAP} | {name: np.isnan(v) for name, v in needed.items()}
    rows, gaps = omit(causes, label.lines, labels.codes, labels.names)
    when = _(", once the rows with gaps in {columns} are left out")
    check_classes(label, labels, labels.codes[rows], when.format(columns=listed(gaps.causes)))
    return rows, gaps


def without_rare_classes(
    label: Column, labels: Categories, rows: Counts, *, keep: bool
) -> tuple[Counts, Omitted]:
    codes = labels.codes[rows]
    sizes = np.bincount(codes)
    rare = [] if keep else np.flatnonzero((sizes > 0) & (sizes < FEWEST_IN_A_CLASS)).tolist()
    causes = {labels.names[k]: codes == k for k in rare}
    kept, omitted = omit(causes, label.lines[rows], codes, labels.names)
    if np.count_nonzero(sizes) - len(rare) < 2:
        raise too_few(label, omitted.causes)
    return rows[kept], omitted


def too_few(label: Column, sizes: dict[str, int]) -> DataError:
    problem = _("Fitting needs {fewest} rows in a class. In “{column}”, too few: {sizes}.")
    counted = listed(f"{shown(name, 30)} ({size})" for name, size in sizes.items())
    return DataError(
        problem.format(fewest=FEWEST_IN_A_CLASS, column=shown(label.name), sizes=counted)
    )


def read_labels(column: Column, positive: str | None, choice: Choice) -> Categories:
    read = partial(read_categories, column, positive, case_matters=choice.kind is not None)
    labels = read(choice.gaps)
    if labels and len(labels.keys) < 2 and choice.gaps:
        labels = (
            read()
        )  # A gap code of 0 was meant for the features, and not for labels of 0 and 1.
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


def choose_target(
    column: Column, labels: Categories, rows: Counts, request: Request, *, is_ranked: bool
) -> Target:
    """The classes of these rows. Naming a positive class sets it against all the rest.

    A score that ranks the rows must have one. So must two classes, if there is someone to ask.
    """
    codes = labels.codes[rows]
    present = np.flatnonzero(np.bincount(codes))
    names = [labels.names[code] for code in present]
    y = np.searchsorted(present, codes)
    used = Categories([labels.keys[code] for code in present], names, y)
    positive, classes = request.positive, dict(zip(names, used.sizes.tolist(), strict=True))
    chosen = used.evident_positive if positive is None else used.find(positive)
    if chosen is None:
        is_unasked = request.score is None and not request.can_ask
        if positive is None and not is_ranked and (len(names) > 2 or is_unasked):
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

"""Reads each column as what it is. The labels play no part."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from coursekit.i18n import _
from engine.arrays import Flags, Floats
from engine.fitting.text_bayes import WORD
from own_data.columns.choices import Choice, choices
from own_data.columns.doubts import Doubt, DoubtKind, about_categories, about_numbers
from own_data.columns.kinds import (
    MOST_CATEGORIES,
    NEARLY_ALL,
    Kind,
    Unfit,
    counts_rows,
    first_impression,
    is_numeric,
    names_repeated_subjects,
)
from own_data.reading.categories import Categories, read_categories
from own_data.reading.numbers import Notation, NotNumbers, read_numbers
from own_data.reading.problem import DataError, listed, shown
from own_data.reading.spelling import GAPS, folded, is_number, tidied
from own_data.reading.table import Column, Table
from own_data.reading.times import read_times
from own_data.request import Progress, Request


@dataclass(frozen=True, eq=False)
class TypedColumn:
    name: str
    kind: Kind | Unfit
    values: Floats = field(default_factory=lambda: np.empty(0))
    """NaN marks a gap. A category, a text or a group is given by its position in `levels`."""
    levels: Sequence[str] = ()
    """Of categories, the reference comes first."""
    doubts: Sequence[Doubt] = ()
    problem: DataError | None = None
    """Why it cannot be read as its kind."""
    is_counter: bool = False
    choice: Choice = field(default_factory=Choice)

    @cached_property
    def gap_count(self) -> int:
        return int(np.count_nonzero(self.is_gap))

    @property
    def is_gap(self) -> Flags:
        return np.isnan(self.values)


TypedTable = dict[str, TypedColumn]
"""Every column but the label, by name."""


def settle(
    table: Table, request: Request, progress: Progress, earlier: TypedTable | None = None
) -> TypedTable:
    """A column that `earlier` has, with the same choices, is not read again."""
    label, typed = table.column(request.label), {}
    for position, (column, choice) in enumerate(choices(table, request).items()):
        share = 0.1 + 0.2 * position / len(table.columns)
        on_step = partial(progress, _("Reading the columns"), round(share, 2))
        on_step()
        if earlier and column.name in earlier and earlier[column.name].choice == choice:
            typed[column.name] = earlier[column.name]
        elif column is not label:
            typed[column.name] = replace(
                settle_column(table, column, choice, on_step), choice=choice
            )
    typed.pop(label.name, None)
    # What counts the rows is an identifier, unless there is nothing else to fit.
    has_others = any(c.kind in Kind.features() and not c.is_counter for c in typed.values())
    counter = Unfit.IDENTIFIER if has_others else Kind.NUMBER
    return {name: replace(c, kind=counter) if c.is_counter else c for name, c in typed.items()}


def settle_column(
    table: Table, column: Column, choice: Choice, on_step: Callable[[], None]
) -> TypedColumn:
    if choice.is_used is False:
        return TypedColumn(column.name, Unfit.NOT_CHOSEN)
    kind = choice.kind or first_impression(column, choice.gaps)
    if choice.reference is not None and not choice.kind:
        kind = Kind.CATEGORY
    if kind is Unfit.IDENTIFIER and choice.is_used:
        kind = Kind.NUMBER if is_numeric(column, choice.gaps) else Kind.CATEGORY
    if isinstance(kind, Unfit):
        doubts = [Doubt(DoubtKind.GROUPS, column.name)] if names_repeated_subjects(column) else []
        return TypedColumn(column.name, kind, doubts=doubts)
    try:
        typed = _read(table, column, kind, choice, on_step)
    except DataError as problem:
        if isinstance(problem, NotNumbers) and kind is Kind.NUMBER:
            problem.option += " " + _("Or name the column in --categorical or --ignore.")
        return TypedColumn(column.name, kind, problem=problem)
    if typed.kind not in Kind.features():
        return typed
    known = len(typed.values) - typed.gap_count
    if not known or (known < typed.gap_count and not choice.is_used):
        return replace(typed, kind=Unfit.MOSTLY_GAPS, doubts=(), is_counter=False)
    is_wordless = kind is Kind.TEXT and not any(map(WORD.search, typed.levels))
    if len(typed.levels) == 1 or is_wordless:
        return replace(typed, kind=Unfit.CONSTANT, doubts=())
    return typed


def _read(
    table: Table, column: Column, kind: Kind, choice: Choice, on_step: Callable[[], None]
) -> TypedColumn:
    if kind is Kind.CATEGORY:
        return _as_categories(column, choice)
    if kind in (Kind.TEXT, Kind.GROUP):
        return _as_written(column, kind, choice)
    if kind is Kind.TIME and not is_numeric(column, choice.gaps):
        return TypedColumn(column.name, kind, read_times(column, choice.gaps, on_step))
    values = read_numbers(table, column, Notation(choice.decimal, choice.gaps), on_step)
    ordered = np.sort(values)
    ordered = ordered[: ordered.searchsorted(np.nan)]
    if kind is Kind.TIME or not len(ordered):
        return TypedColumn(column.name, kind, values)
    low, high = ordered[[0, -1]]
    if ordered.searchsorted(low, "right") >= ordered.searchsorted(high):
        # A bell curve fits two values badly.
        levels = list(dict.fromkeys([repr(float(end)).removesuffix(".0") for end in (low, high)]))
        codes = np.where(np.isnan(values), np.nan, values > low)
        return TypedColumn(column.name, Kind.CATEGORY, codes, levels)
    doubts = list(about_numbers(column.name, ordered))
    if choice.kind:
        doubts = [doubt for doubt in doubts if doubt.kind is DoubtKind.GAP_CODE]
    is_counter = not choice.is_used and counts_rows(table, column, values, ordered)
    return TypedColumn(column.name, kind, values, doubts=doubts, is_counter=is_counter)


def _as_categories(column: Column, choice: Choice) -> TypedColumn:
    is_said = choice.kind is not None
    found = read_categories(column, choice.reference, choice.gaps, case_matters=is_said)
    if found is None and is_said:
        problem = _("“{column}” has too many different values to be categories.")
        raise DataError(problem.format(column=shown(column.name)))
    if found is None or (not is_said and len(found.keys) > max(NEARLY_ALL * found.sizes.sum(), 2)):
        return TypedColumn(column.name, Unfit.IDENTIFIER)
    if not is_said and len(found.keys) > MOST_CATEGORIES:
        return TypedColumn(column.name, Unfit.MANY_CATEGORIES)
    first = _reference(column, found, choice.reference)
    order = sorted(range(len(found.keys)), key=lambda code: code != first)
    positions = np.append(np.argsort(order), np.nan)  # A gap, being -1, picks the last.
    levels, doubts = [found.names[code] for code in order], about_categories(column.name, found)
    return TypedColumn(column.name, Kind.CATEGORY, positions[found.codes], levels, list(doubts))


def _reference(column: Column, found: Categories, named: str | None) -> int:
    """The one named; else a plain no, the lowest of some numbers, or the commonest."""
    if named is not None:
        if (code := found.find(named)) is None:
            problem = _("“{column}” has no category “{name}”. It has: {names}.")
            names = listed(found.names)
            raise DataError(
                problem.format(column=shown(column.name), name=shown(named), names=names)
            )
        return code
    if (yes := found.evident_positive) is not None:
        return 1 - yes
    return 0 if all(map(is_number, found.keys)) else int(found.sizes.argmax())


def _as_written(column: Column, kind: Kind, choice: Choice) -> TypedColumn:
    cells, positions = column.cells.distinct()
    levels: dict[str, int] = {}
    gaps = GAPS | choice.gaps
    longest_gap = max(map(len, gaps))
    codes = [
        np.nan
        if len(text) <= longest_gap and folded(text) in gaps
        else levels.setdefault(text, len(levels))
        for text in map(tidied, cells)
    ]
    return TypedColumn(column.name, kind, np.array(codes, np.float64)[positions], list(levels))

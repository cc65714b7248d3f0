"""Which columns can serve as features, and whether as numbers or as categories."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from coursekit.i18n import _
from engine.arrays import Floats
from own_data.analysis.request import Progress, Request
from own_data.reading.categories import GAP, read_categories
from own_data.reading.numbers import Notation, read_numbers
from own_data.reading.problem import DataError, Unclear, listed
from own_data.reading.spelling import unaccented
from own_data.reading.table import SAMPLE_ROWS, Column, Table

MOST_CATEGORIES = 50
_FEW_VALUES = 10
_FEW_WORDS = 3
_NEARLY_ALL = 0.9
_ID_WORDS = {"id", "uuid", "guid", "identifier", "identificador", "folio", "dni", "rut", "curp"}
_DATE_WORDS = {"date", "datetime", "timestamp", "fecha"}
_SUBJECT = (
    r"(customer|cliente?|user|usuario|patient|paciente|passenger|student|alumno|employee|empleado"
    r"|subject|sujeto|participante?|case|caso|record|registro|expediente|historia|row|fila)"
)
_ID_NAMES = re.compile(
    r"|unnamed \d+|index|indice|idx|row ?names?|key|clave|code|codigo|cedula|mrn|nhc|orderid"
    r"|n|no|nro|num|number|numero|.+ (number|num|no|code|key)|(codigo|cod|clave) .+"
    rf"|((n|no|nro|num|numero) (de )?)?{_SUBJECT}(id|number)?"
)
_QUANTITY = re.compile(
    r"[a-hvxz]\d*|feature\d*|time|tiempo|age|edad|(year|ano|month|day|dia|hour|hora)s?|meses"
    r"|income|ingresos?|salary|salario|sueldo|amount|monto|price|precio|cost|costo|score|puntaje"
    r"|dose|dosis|weight|peso|height|altura|talla|size|length|distance|distancia|temp(eratur[ae])?"
)
_FEWEST_COUNTED, _FEWEST_COUNTED_FIRST = 100, 20
"""In a shorter table, a real feature can rise in even steps. Counters tend to come first."""
_DATE = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}"
    r"|\d\d?[-/ ](de )?[a-z]{3,10}\.?[-/ ](de )?\d{2,4}|[a-z]{3,10}\.? \d\d?, \d{4}|\d\d?:\d\d)"
    r"([t :,].*)?"
)
_DAY_NUMBER = re.compile(r"([2-5]\d{4}|(19|20)\d{6}|1\d{9}|1\d{12})([.,]\d+)?")
"""A spreadsheet's count of days, 20240131, or Unix time."""


class Unfit(StrEnum):
    IDENTIFIER = "identifier"
    DATE = "date"
    MANY_CATEGORIES = "many_categories"
    MOSTLY_GAPS = "mostly_gaps"
    CONSTANT = "constant"
    COPIES_LABEL = "copies_label"
    NOT_CHOSEN = "not_chosen"


class Feature(NamedTuple):
    name: str
    values: Floats
    """NaN marks a gap. A category is given by its position."""
    categories: tuple[str, ...] = ()
    reference: int | None = None
    """The category that the others should be compared with, if one plainly says no."""


def choose_features(
    table: Table, request: Request, progress: Progress
) -> tuple[list[Feature], dict[str, Unfit]]:
    """The features, and why each other column is left out. The labels play no part."""
    label, ignored = table.column(request.label), {table.column(name) for name in request.ignore}
    wanted = None if request.features is None else {table.column(n) for n in request.features}
    found: dict[Column, Feature | Unfit] = {}
    for position, column in enumerate(table.columns):
        tell = partial(
            progress, _("Reading the columns"), 0.1 + 0.2 * position / len(table.columns)
        )
        tell()
        if column is label:
            continue
        if column in ignored or (wanted is not None and column not in wanted):
            found[column] = Unfit.NOT_CHOSEN
        else:
            found[column] = _read(
                table, column, request.decimal, tell, is_wanted=wanted is not None
            )
    if wanted is None:
        usable = {column: f for column, f in found.items() if isinstance(f, Feature)}
        counters = [column for column, f in usable.items() if _counts_rows(table, column, f)]
        if len(counters) < len(usable):
            found |= dict.fromkeys(counters, Unfit.IDENTIFIER)
    features = [feature for feature in found.values() if isinstance(feature, Feature)]
    return features, {c.name: why for c, why in found.items() if isinstance(why, Unfit)}


def first_impression(column: Column) -> Unfit | None:
    """Why a column looks unfit from its name and a few rows, which costs almost nothing."""
    cells = column.sampled_numbers
    words = [cell for cell, number in cells.items() if number is None]
    if 2 * sum(bool(_DATE.fullmatch(word)) for word in words) > len(cells):
        return Unfit.DATE
    if _DATE_WORDS & set(_words(column)) and cells and all(map(_DAY_NUMBER.fullmatch, cells)):
        return Unfit.DATE
    if _is_named_as_id(column) and len(cells) > min(_FEW_VALUES, len(column.cells) - 1):
        return Unfit.IDENTIFIER
    if _is_numeric(column):
        return None
    if len(cells) > max(_NEARLY_ALL * min(len(column.cells), SAMPLE_ROWS), 2):
        return Unfit.IDENTIFIER
    return Unfit.MANY_CATEGORIES if len(cells) > MOST_CATEGORIES else None


def _read(
    table: Table,
    column: Column,
    decimal: str | None,
    on_step: Callable[[], None],
    *,
    is_wanted: bool,
) -> Feature | Unfit:
    impression = first_impression(column)
    if impression is Unfit.DATE or (impression is Unfit.IDENTIFIER and not is_wanted):
        return impression
    # A few different IDs, such as those of three shops, name categories.
    if _is_numeric(column) and (impression or not _ID_WORDS & set(_words(column))):
        try:
            feature = Feature(column.name, read_numbers(table, column, Notation(decimal), on_step))
        except Unclear:
            raise
        except DataError as error:
            raise DataError(str(error), _("Mend it, or leave it out with --ignore.")) from error
    else:
        found = read_categories(column)
        if found is None or len(found.keys) > max(_NEARLY_ALL * found.sizes.sum(), 2):
            return Unfit.IDENTIFIER
        if len(found.keys) > MOST_CATEGORIES:
            return Unfit.MANY_CATEGORIES
        codes, yes = np.where(found.codes == GAP, np.nan, found.codes), found.evident_positive
        feature = Feature(column.name, codes, tuple(found.names), None if yes is None else 1 - yes)
    known = feature.values[~np.isnan(feature.values)]
    if not len(known) or (2 * len(known) < len(feature.values) and not is_wanted):
        return Unfit.MOSTLY_GAPS
    return feature if np.ptp(known) else Unfit.CONSTANT


def _is_numeric(column: Column) -> bool:
    """A stray word among many numbers is a slip, but 0, 1, 2 and 3+ are categories."""
    cells = column.sampled_numbers
    words = list(cells.values()).count(None)
    numbers = len(cells) - words
    if numbers <= _FEW_VALUES and len({n.unit for n in cells.values() if n and n.unit}) > 1:
        return False  # Sizes, such as 500 g and 1 kg.
    is_slip = numbers > _FEW_VALUES / 2 and words <= max(_FEW_WORDS, numbers / 10) < numbers
    return numbers > 0 and (not words or is_slip)


def _words(column: Column) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=ID)(?=[A-Z][a-z])", " ", column.heading)
    return re.findall(r"[^\W_]+", unaccented(spaced))


def _is_named_as_id(column: Column) -> bool:
    words = _words(column)
    if _ID_WORDS & set(words):
        return True
    # These names are vaguer, so the cells must agree: no decimals, and no two alike.
    head = list(column.cells.take(slice(SAMPLE_ROWS)))
    is_unique = len(set(head)) == len(head) and not re.search(r"\d[.,]\d*[1-9]", " ".join(head))
    return bool(_ID_NAMES.fullmatch(" ".join(words))) and is_unique


def _counts_rows(table: Table, column: Column, feature: Feature) -> bool:
    """Whether each row has a step of its own, with hardly any skipped, in whatever unit."""
    if feature.categories or any(map(_QUANTITY.fullmatch, _words(column))):
        return False
    values = np.sort(feature.values[~np.isnan(feature.values)])
    fewest = _FEWEST_COUNTED_FIRST if column is table.columns[0] else _FEWEST_COUNTED
    step = np.diff(values).min()
    if (
        len(values) < fewest
        or values[0] < 0
        or np.ptp(values) > step * (11 * len(values) // 10 + 0.5)
    ):
        return False
    return bool(np.isclose(values[0] / step, round(values[0] / step), atol=1e-3))


def reason(why: Unfit) -> str:
    return {
        Unfit.IDENTIFIER: _("identifier"),
        Unfit.DATE: _("date or time"),
        Unfit.MANY_CATEGORIES: _("over {most} different texts").format(most=MOST_CATEGORIES),
        Unfit.MOSTLY_GAPS: _("mostly gaps"),
        Unfit.CONSTANT: _("constant"),
        Unfit.COPIES_LABEL: _("copies the label"),
        Unfit.NOT_CHOSEN: _("not chosen"),
    }[why]


def reasons(left_out: dict[str, Unfit]) -> str:
    groups = {why: [name for name in left_out if left_out[name] is why] for why in Unfit}
    parts = [f"{listed(names)} ({reason(why)})" for why, names in groups.items() if names]
    return _("Left out: {columns}.").format(columns="; ".join(parts)) if parts else ""

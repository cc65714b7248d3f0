"""What a column can be, and a guess at which it is from its name and some of its cells."""

import re
from enum import StrEnum

import numpy as np

from coursekit.i18n import _
from engine.arrays import Floats
from own_data.reading.problem import listed
from own_data.reading.spelling import key_of, unaccented
from own_data.reading.table import SAMPLE_ROWS, Column, Table

MOST_CATEGORIES = 50
NEARLY_ALL = 0.9
_FEW_VALUES = 10
_FEW_WORDS = 3
_LONG_NUMBER = 10**7
_ID_WORDS = {"id", "uuid", "guid", "identifier", "identificador", "folio", "dni", "rut", "curp"}
_DATE_WORDS = {"date", "datetime", "timestamp", "fecha"}
_SUBJECT = (
    r"(customer|cliente?|user|usuario|patient|paciente|passenger|student|alumno|employee|empleado"
    r"|subject|sujeto|participante?|person|persona|case|caso|record|registro|expediente|historia|row|fila)"
)
_ID_NAMES = re.compile(
    r"|unnamed \d+|index|indice|idx|row ?names?|key|clave|code|codigo|cedula|mrn|nhc|orderid"
    r"|n|no|nro|num|number|numero|.+ (number|num|no|code|key)|(codigo|cod|clave) .+"
    rf"|((n|no|nro|num|numero) (de )?)?{_SUBJECT}(id|number)?"
)
_SURE_ID_NAMES = re.compile(rf"unnamed \d+|level 0|{_SUBJECT}(id| ?(number|num|no|code))?")
_SUBJECTS = re.compile(rf"\b(id|{_SUBJECT}(id)?)\b")
_AMOUNT = re.compile(
    r"time|tiempo|age|edad|(year|ano|month|day|dia|hour|hora)s?|meses"
    r"|income|ingresos?|salary|salario|sueldo|amount|monto|price|precio|cost|costo|score|puntaje"
    r"|dose|dosis|weight|peso|height|altura|talla|size|length|distance|distancia|temp(eratur[ae])?"
)
_QUANTITY = re.compile(rf"[a-hvxz]\d*|feature\d*|{_AMOUNT.pattern}")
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


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    TEXT = "text"
    GROUP = "group"
    TIME = "time"

    @classmethod
    def features(cls) -> tuple["Kind", ...]:
        return cls.NUMBER, cls.CATEGORY, cls.TEXT


def first_impression(column: Column, gaps: frozenset[str]) -> Kind | Unfit:
    cells, name = column.sampled_cells, words_of(column.heading)
    if 2 * sum(bool(_DATE.fullmatch(word)) for word in column.sampled_words) > len(cells):
        return Unfit.DATE
    if _DATE_WORDS & set(name) and cells and all(map(_DAY_NUMBER.fullmatch, cells)):
        return Unfit.DATE
    if len(cells) > min(_FEW_VALUES, len(column.cells) - 1) and _is_named_as_id(column):
        return Unfit.IDENTIFIER
    if is_numeric(column, gaps):
        # A few different IDs, such as those of three shops, name categories.
        return Kind.CATEGORY if _ID_WORDS & set(name) else Kind.NUMBER
    rows = min(len(column.cells), SAMPLE_ROWS)
    if len(cells) > min(max(rows // 3, _FEW_VALUES), MOST_CATEGORIES) and _is_prose(column):
        return Kind.TEXT
    if len(cells) > max(NEARLY_ALL * rows, 2):
        return Unfit.IDENTIFIER
    return Unfit.MANY_CATEGORIES if len(cells) > MOST_CATEGORIES else Kind.CATEGORY


def is_numeric(column: Column, gaps: frozenset[str]) -> bool:
    """A stray word among many numbers is a slip, but 0, 1, 2 and 3+ are categories."""
    words = sum(key_of(word) not in gaps for word in column.sampled_words)
    numbers = len(column.sampled_cells) - len(column.sampled_words)
    if numbers <= _FEW_VALUES:
        units = {number.unit for number in column.sampled_numbers.values() if number}
        if len(units - {""}) > 1:
            return False  # Sizes, such as 500 g and 1 kg.
    is_slip = numbers > _FEW_VALUES / 2 and words <= max(_FEW_WORDS, numbers / 10) < numbers
    return numbers > 0 and (not words or is_slip)


def names_repeated_subjects(column: Column) -> bool:
    """Whether it says whose each row is, and some have several rows."""
    if not column.heading or not _SUBJECTS.search(" ".join(words_of(column.heading))):
        return False
    rows = min(len(column.cells), 100 * SAMPLE_ROWS)
    cells = [cell for cell in column.cells.take(slice(rows)) if cell.strip()]
    return len(set(cells)) < NEARLY_ALL * len(cells) and _is_named_as_id(column)


def counts_rows(table: Table, column: Column, values: Floats, ordered: Floats) -> bool:
    """Whether these numbers only tell the rows apart. `ordered` is sorted, and has no gaps."""
    is_first = column is table.columns[0]
    if len(ordered) < (_FEWEST_COUNTED_FIRST if is_first else _FEWEST_COUNTED) or ordered[0] < 0:
        return False
    if any(map(_QUANTITY.fullmatch, words_of(column.heading))):
        return False
    changes = np.diff(values[: 100 * SAMPLE_ROWS])
    if np.count_nonzero(changes == 1) > NEARLY_ALL * len(changes):
        return True  # It may start again, where tables were joined.
    if not (step := np.diff(ordered).min()):
        return False
    is_long = ordered[0] >= _LONG_NUMBER and ordered[-1] < 10 * ordered[0]
    if (is_long or (is_first and (changes > 0).all())) and not (ordered % 1).any():
        return True
    # Each row has a step of its own, with hardly any skipped, in whatever unit.
    is_dense = ordered[-1] - ordered[0] <= step * (11 * len(ordered) // 10 + 0.5)
    return bool(is_dense and np.isclose(ordered[0] / step, round(ordered[0] / step), atol=1e-3))


def is_named_as_amount(name: str) -> bool:
    return any(map(_AMOUNT.fullmatch, words_of(name)))


def _is_prose(column: Column) -> bool:
    """Names and addresses have several words too, but mostly with capitals."""
    words = re.findall(r"(?<!\S)[^\W\d_]+(?![\w@/])", " ".join(c[:200] for c in column.sample))
    has_enough = len(words) >= _FEW_WORDS * len(column.sampled_cells)
    return has_enough and 2 * sum(map(str.istitle, words)) < len(words)


def words_of(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=ID)(?=[A-Z][a-z])", " ", heading)
    return re.findall(r"[^\W_]+", unaccented(spaced))


def _is_named_as_id(column: Column) -> bool:
    words = words_of(column.heading)
    if _ID_WORDS & set(words) or column.is_row_names:
        return True
    if not _ID_NAMES.fullmatch(name := " ".join(words)):
        return False
    # These names are vaguer, so the cells must agree: no decimals, and mostly no two alike.
    head = list(column.cells.take(slice(SAMPLE_ROWS)))
    has_name = bool(words) or column.name == "#1"
    if re.search(r"\d[.,]\d*[1-9]", " ".join(head)):
        return False
    return bool(_SURE_ID_NAMES.fullmatch(name)) or (len(set(head)) == len(head) and has_name)


def kind_name(kind: Kind | Unfit) -> str:
    if isinstance(kind, Unfit):
        return reason(kind)
    return {
        Kind.NUMBER: _("number"),
        Kind.CATEGORY: _("categories"),
        Kind.TEXT: _("free text"),
        Kind.GROUP: _("group"),
        Kind.TIME: _("time"),
    }[kind]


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

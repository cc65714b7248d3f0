"""A class list as a school's system saves it: which columns say who someone is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from classroom.learner.names import name_parts, plain_name
from coursekit.i18n import _
from own_data.reading.problem import DataError, listed, shown
from own_data.reading.spelling import tidied
from own_data.reading.table import Column, read_table

MOST_PEOPLE = 10_000


class Role(Enum):
    LEARNER = auto()
    """The name that they use in Clasifica, which the instructor has added."""
    KEY = auto()
    """Something that only they have: an ID, a user name or an address."""
    NAME = auto()
    GROUP = auto()


# Headings, without case, accents, spaces or punctuation. The first that fits decides.
_HEADINGS = {
    Role.LEARNER: "learner",
    Role.KEY: (
        r"(sis|user|student|participant|org|orgdefined|studentsis|integration)?(user|login)?id(number)?"
        r"|(student|matriculation)(number|no)|identifier|netid|user(name)?|login"
        r"|(student|school)?e?mail(address)?|(direccion(de)?)?(correo|email)(electronico)?"
        r"|(nombre(de)?)?usuario|correoinstitucional|identificador|identificacion"
        r"|((numero|num|no|n)(de)?)?"
        r"(id|matricula|codigo|cuenta|control|legajo|carnet?|cedula|documento|dni|rut|curp)"
        r"((del?)?(alumno|estudiante|usuario))?"
    ),
    Role.NAME: (
        r"(student)?(first|last|given|family|middle|full|sur|fore|sortable)?names?|student"
        r"|(primer|segundo)?(nombre|apellido)s?(completo|paterno|materno)?"
        r"((del?)?(alumno|estudiante))?|nombres?y?apellidos?|apellidos?y?nombres?"
        r"|alumn[oa]a?|estudiante"
    ),
    Role.GROUP: r"section(s|name)?|groups?|seccion|grupos?|rootaccount",
}
# Canvas takes these only in this order and spelling.
_CANVAS_HEADINGS = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
# Canvas puts these rows among the people.
_NOT_PEOPLE = ("pointspossible", "studenttest", "teststudent", "")


@dataclass(frozen=True, eq=False)
class Person:
    cells: dict[str, str]
    """By heading."""
    roles: dict[str, Role]

    def said(self, role: Role) -> list[str]:
        return [
            cell for heading, cell in self.cells.items() if cell and self.roles[heading] is role
        ]

    @property
    def name(self) -> str:
        return " ".join(self.said(Role.NAME)) or next(iter(self.said(Role.KEY)), "")

    @cached_property
    def parts(self) -> list[str]:
        return name_parts(" ".join(self.said(Role.NAME)))

    @cached_property
    def keys(self) -> set[str]:
        keys = {plain_name(key) for key in self.said(Role.KEY)}
        return keys | {key.partition("@")[0] for key in keys}

    @cached_property
    def joined_names(self) -> set[str]:
        """As in analopez and lopezana."""
        return {"".join(self.parts[n:] + self.parts[:n]) for n in range(len(self.parts))}


@dataclass(frozen=True)
class Roster:
    roles: dict[str, Role]
    """Of the columns that are kept, by heading."""
    people: list[Person]
    is_from_canvas: bool

    @property
    def headings(self) -> list[str]:
        return [heading for heading, role in self.roles.items() if role is not Role.LEARNER]

    def called(self, name: str) -> list[Person]:
        """Those whose ID, user name, address or whole name this is."""
        plain, parts = plain_name(name), sorted(name_parts(name))
        return (
            [p for p in self.people if plain in map(plain_name, p.said(Role.LEARNER))]
            or [p for p in self.people if plain in p.keys]
            or [p for p in self.people if parts and parts == sorted(p.parts)]
            or [p for p in self.people if "".join(name_parts(name)) in p.joined_names]
        )

    def partly_called(self, name: str) -> list[Person]:
        """Those in whose name all its words are: ana.lopez for Ana María López Ruiz."""
        parts = set(name_parts(name))
        return [person for person in self.people if parts and parts <= set(person.parts)]


def read_roster(path: Path) -> Roster:
    """Raises DataError."""
    table = read_table(path)
    if len(table.lines) > MOST_PEOPLE:
        raise DataError(_("a roster can have at most {count} rows.").format(count=MOST_PEOPLE))
    canvas = _canvas_columns(table.columns)
    columns = {
        column.name: column
        for column in table.columns
        if (role := _role(column.heading)) and (role is Role.LEARNER or not canvas)
    } | canvas
    roles = {name: role for name, column in columns.items() if (role := _role(column.heading))}
    if {Role.KEY, Role.NAME}.isdisjoint(roles.values()):
        problem = _(
            "{file} needs a column headed ID, Email, Username or Name. Its headings are: {names}."
        )
        names = listed(column.name for column in table.columns)
        raise DataError(problem.format(file=table.name, names=names))
    rows = (
        {name: _clean(c.cells[n]) for name, c in columns.items()} for n in range(len(table.lines))
    )
    people = [Person(cells, roles) for cells in _without_repeats(rows)]
    people = [p for p in people if _letters(p.name) not in _NOT_PEOPLE]
    if not people:
        raise DataError(_("{file} lists nobody.").format(file=shown(path.name)))
    return Roster(roles, people, bool(canvas))


def _canvas_columns(columns: list[Column]) -> dict[str, Column]:
    """Empty unless this is Canvas's gradebook. Its other columns are assignments."""
    found = {_letters(column.heading): column for column in reversed(columns)}
    own = {name: found[_letters(name)] for name in _CANVAS_HEADINGS if _letters(name) in found}
    is_whole = own.keys() >= {"ID", "Section"} and not own.keys().isdisjoint(
        {"Student", "LastName"}
    )
    # For someone who may not see its SIS columns, it writes only these three.
    is_bare = [column.heading for column in columns[:3]] == ["Student", "ID", "Section"]
    return own if is_whole and ("SIS Login ID" in own or is_bare) else {}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, plain_name(text)))


def _role(heading: str) -> Role | None:
    letters = _letters(heading)
    return next((role for role, form in _HEADINGS.items() if re.fullmatch(form, letters)), None)


def _clean(cell: str) -> str:
    """Some systems write ="007" to keep an ID's zeros in Excel."""
    return tidied(cell).removeprefix('="')


def _without_repeats(rows: Iterable[dict[str, str]]) -> Iterable[dict[str, str]]:
    return {tuple(cells.values()): cells for cells in rows}.values()

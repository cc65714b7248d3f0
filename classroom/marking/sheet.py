"""The marks as CSV. Its headings are the same in every language."""

from collections.abc import Iterator, Sequence

from classroom.marking.entries import Entry
from classroom.marking.roster import Role, Roster
from classroom.spreadsheet import as_csv
from coursekit.course.contents import Item

_OWN_HEADINGS = ("learner", "total", "notes")
# Moodle gives a row whose ID is blank to the person in the row above. This it refuses instead.
_UNKNOWN_KEY = "?"
# Canvas takes every column after Section for an assignment, unless its points are these words.
_NO_ASSIGNMENT = "(read only)"


def sheet(entries: Sequence[Entry], items: Sequence[Item], roster: Roster | None) -> bytes:
    # Canvas looks for "Student" within the first cell, but "LastName" must be all of it.
    is_split = roster is not None and roster.is_from_canvas and roster.headings[0] == "LastName"
    return as_csv(_rows(entries, items, roster), may_have_bom=not is_split)


def written(mark: float | None) -> str:
    return "" if mark is None else f"{mark:.4f}".rstrip("0").removesuffix(".")


def total(entry: Entry) -> float | None:
    """The sum of the marks as they are written, so that a spreadsheet's own sum agrees."""
    return sum(float(written(mark)) for mark in entry.marks.values()) if entry.marks else None


def _rows(
    entries: Sequence[Entry], items: Sequence[Item], roster: Roster | None
) -> Iterator[list[str]]:
    is_for_canvas = roster is not None and roster.is_from_canvas

    def row(learner: str, who: list[str], *rest: str) -> list[str]:
        return [*who, learner, *rest] if is_for_canvas else [learner, *who, *rest]

    headings = roster.headings if roster else []
    names = [item.id if item.name in _OWN_HEADINGS else item.name for item in items]
    yield row("learner", headings, *names, "total", "notes")
    if is_for_canvas:
        lead = ["Points Possible", *[""] * (len(headings) - 1)]
        yield row(_NO_ASSIGNMENT, lead, *["1"] * len(items), str(len(items)), _NO_ASSIGNMENT)
    for entry in entries:
        marks = [*(entry.marks.get(item.id) for item in items), total(entry)]
        who = _identity(entry, roster) if roster else []
        yield row(entry.name, who, *map(written, marks), " ".join(entry.notes))


def _identity(entry: Entry, roster: Roster) -> list[str]:
    cells = entry.person.cells if entry.person else {}
    if roster.is_from_canvas:  # It would match a stranger by name, so it is given none of theirs.
        cells = cells or {roster.headings[0]: f"{_UNKNOWN_KEY} {entry.name}"}
        return [cells.get(heading, "") for heading in roster.headings]
    return [
        cells.get(heading) or (_UNKNOWN_KEY if roster.roles[heading] is Role.KEY else "")
        for heading in roster.headings
    ]

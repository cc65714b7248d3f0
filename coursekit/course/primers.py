"""Where the course's primers are offered. A primer's front matter says: see docs/authoring.md."""

from collections.abc import Iterable

from coursekit.course.contents import Item, Kind, Lesson, primer_items
from coursekit.course.manifest import per_course, resolve
from coursekit.i18n import _


def all_primers() -> list[Item]:
    return [item for item in primer_items() if item.kind is Kind.LESSON]


def links_of(primer: Lesson, table: str) -> dict[str, str]:
    """`places` or `findings`: for each, the ID of the step to open."""
    links = primer.folder.get(f"primer.{table}", dict, {})
    return {key: primer.folder.get(f"primer.{table}.{key}", str) for key in links}


def offer_of(primer: Lesson) -> str:
    """A short question to whoever may need it."""
    return primer.folder.get("primer.offer", str, _("New to this?"))


@per_course
def offered_at(place: str) -> list[str]:
    """`primer/step` for each primer that asks to be offered at this exercise or `lesson/step`."""
    return [
        f"{item.id}/{step}"
        for item in all_primers()
        for written, step in links_of(item.lesson, "places").items()
        if resolve(item.folder, written) == place
    ]


def offered_for(findings: Iterable[str]) -> list[str]:
    """`primer/step` for each of these kinds of the tutor's findings that a primer explains."""
    steps = (
        f"{item.id}/{step}"
        for kind in findings
        for item in all_primers()
        if (step := links_of(item.lesson, "findings").get(kind))
    )
    return list(dict.fromkeys(steps))

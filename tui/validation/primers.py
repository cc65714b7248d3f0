"""The checks of a primer's links."""

from collections.abc import Iterator

from coursekit.course.contents import Kind, Lesson, available_items, has_step
from coursekit.course.manifest import nearest_id, resolve
from coursekit.course.primers import links_of
from coursekit.course.source import CourseError
from coursekit.i18n import SOURCE_LANGUAGE, _
from coursekit.tutor.error_messages import OF_ERRORS
from coursekit.tutor.fact_messages import OF_FACTS
from tui.validation.text import link_faults


def primer_problems(primer: Lesson) -> Iterator[CourseError]:
    folder, page = primer.folder, primer.folder.page(SOURCE_LANGUAGE)
    places, findings = links_of(primer, "places"), links_of(primer, "findings")
    exercises = {item.id for item in available_items().values() if item.kind is Kind.EXERCISE}
    for name in folder.get("primer.exercises", list, []):
        if resolve(folder, name) not in exercises:
            yield page.error(_("There is no exercise “{name}”.").format(name=name), name)
    for place in places:
        address = resolve(folder, place)
        if not (has_step(address) if "/" in address else address in exercises):
            message = _("“{place}” is neither an exercise nor a `lesson/step`.")
            yield page.error(message.format(place=place), "places", place)
    kinds = OF_ERRORS | OF_FACTS
    for kind in findings:
        if kind not in kinds:
            message = _("The tutor has no finding “{kind}”. Did you mean {nearest}?")
            yield page.error(message.format(kind=kind, nearest=nearest_id(kind, kinds)), kind)
    for key, step in [*places.items(), *findings.items()]:
        yield from (page.error(fault, key) for fault in link_faults(f"{primer.id}/{step}"))
